"""A room's text, sorted into what is read aloud, its tables, its stat lines and its sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import wrap

from sawbones import limits, readers
from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.statlines.labels import CORE, cut, field_of
from sawbones.catalog.statlines.text import plain
from sawbones.combat.specials import clauses, vocabulary
from sawbones.keys import words
from sawbones.keys.outline import die_in, heading_depth, lead_of
from sawbones.text.number_words import A_NUMBER

STATS = "\N{SECTION SIGN}"  # stands in a sentence where a stat line was
NEXT_LINE = "\n"  # between the lines of a stat block
_ROW = re.compile(r"[\s*_•-]{0,8}(\d{1,3})(?: ?[-–] ?\d{1,3})?\+?[*_]{0,2}(?:[.):]|\t| [-–—] )")
_RULED = re.compile(r"[\s|:+=-]+")
_BULLET = re.compile(r"\s*(?:[-*+•>] +|#{1,6} +)+")
_FIRST_NUMBER = re.compile(
    r"(?<![\w-])(?:(?:A?AC|HD|HP|Hp|hp|hd|ac|(?i:armou?r class|hit dice|hit points))[:=.]? ?"
    r"(?:[-<]?[\d½¼]|n/a|d\d|(?:-+|nil|none|special)[,;])"
    r"|\d{1,3} ?(?:HP|HD|hp)\b)"
)
_OTHER_NUMBER = re.compile(r"(?i)\b(?:morale|ml|str|dex|armou?r|att?k?|mv|dmg|dam|damage)\b|#AT|\(d\d")
_STOP = re.compile(
    r"(?<!\b(?:vs|St|ST|Mr|Dr|ft|No|no|cf|lb|pg))(?<!\bMrs)(?<!\b[ei]\.[ge])(?<!\blbs)[.!?]+[\"')]? +(?![a-z])"
)
_NEXT_BAND = re.compile(rf"[;,] (?:and|with|plus|led by) (?=(?!one )(?:\d+|an?|{A_NUMBER}) [A-Za-z]{{3}})")
_EMPTY_LABEL = re.compile(r"(?i)(?:monsters?|treasures?|traps?|encounters?)[\w &]{0,12}:(?: ?(?:none|nil|-)\.?)?")
_ABILITY = re.compile(r"([A-Z][\w' -]{2,30}): ")


@dataclass
class Sentence:
    text: str  # plain, with STATS for each stat line
    stats: list[str] = field(default_factory=list)
    lead: str = ""  # what it stands under: a heading, or the line that a list hangs from
    title: str = ""  # a line just above that could be a creature's name
    is_listed: bool = False  # it places nothing: such as a row of a table, which may never be rolled
    is_read_aloud: bool = False
    is_under: bool = False  # of a paragraph: no gap or heading parts it from the one above

    @property
    def words(self) -> str:
        return re.sub(rf"[:,]? ?\(?{STATS}\)?", "", self.text).strip()


def read_aloud_apart(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """What is plainly set apart for the players, and the rest. A quotation that holds a secret is private."""
    aloud: list[str] = []
    private: list[str] = []
    label = words.pattern(r"[\s>#*_\[(]{0,8}<read_aloud>[*_\])]{0,3}(?:[:.]|\s*$| [-–—])[*_]{0,3}\s*(.*)")
    at = 0
    while at < len(lines):
        end, labelled = at + 1, label.match(lines[at])
        if labelled and not lines[at].lstrip().startswith(">"):
            while not labelled[1] and end < len(lines) and not lines[end].strip():
                end += 1
            first = end - bool(labelled[1])
            while end < len(lines) and lines[end].strip() and (end == first or _wraps(lines[end - 1], lines[end])):
                end += 1
            block = [labelled[1], *lines[at + 1 : end]]
        elif lines[at].lstrip().startswith(">"):
            while end < len(lines) and lines[end].lstrip().startswith(">"):
                end += 1
            block = [labelled[1] if labelled else lines[at], *lines[at + 1 : end]]
        else:
            block = []
        block = [line.strip().removeprefix(">").strip() for line in block]
        quoted = labelled and re.fullmatch(r'(?s)(["“][^"“”]+["”])\s*([^"“”]*\w[^"“”]*)', "\n".join(block))
        block = [quoted[1]] if quoted else block
        if block and not _is_secret(block):
            aloud += [*block, ""]
            private += [quoted[2]] if quoted else []
        else:
            private += lines[at:end]
        at = end
    return aloud, private


def _is_secret(block: Sequence[str]) -> bool:
    text = plain(" ".join(block))
    if _FIRST_NUMBER.search(text) or re.search(r"(?i)\b\d*d\d+\b|\bsaves? (?:vs|against)|\d-in-\d|\bDC \d|^\[!", text):
        return True
    is_labelled = words.pattern(r"<private>(?:'s)?(?: notes?| only)?\W{0,3}:").search(text)
    has_an_aside = re.search(r"[(\[][^()\[\]]* \w+ \w+ \w|\d ?[gsc]p\b", text)
    return bool(is_labelled or has_an_aside) or words.holds(text, "secrets")


def _wraps(above: str, line: str) -> bool:
    """Whether a line carries on the sentence above, as text from a PDF does."""
    above, line = above.rstrip(), line.strip()
    if not above or not line or _BULLET.match(line) or heading_depth(above) or "|" in line[:1] + above[-1:]:
        return False
    is_in_brackets = above.count("(") > above.count(")") or above.rfind("(") > above.rfind(")")
    if is_in_brackets or above.endswith((",", ";")) or line[0].islower():
        return True
    if above.rstrip("*_\"”')").endswith((".", "!", "?", ":")) or _ROW.match(line):
        return False
    last = above.rpartition(" ")[2]
    if last.islower() and words.is_one(last, "grammar", "prepositions"):
        return True
    if _FIRST_NUMBER.search(above) and not _STOP.search(above) and ")" not in above[-1:]:
        return not line[0].isupper()
    return len(above) > 40 and not _ABILITY.match(plain(line[:60])) and not _FIRST_NUMBER.search(line[:40])


def _cells(line: str) -> list[str]:
    return [plain(cell).replace(STATS, "") for cell in line.strip().strip("|").split("|")]


def _as_stat_lines(grid: Sequence[str]) -> list[str]:
    """A table of creatures' numbers, whichever way round it is. None, if it is another table."""
    rows = [_cells(line) for line in grid if not _RULED.fullmatch(line)]
    for table in (rows, [list(column) for column in zip(*rows, strict=False)]):
        kinds = [field_of(label.rstrip(":")) for label in table[0]] if table else []
        if len(CORE.intersection(kinds)) < 2 or len(table) < 2:
            continue
        lines = []
        for row in table[1:]:
            pairs = list(zip(kinds, table[0], row, strict=False))
            name = "" if kinds[0] in CORE else row[0]
            count = next((value for kind, label, value in pairs if kind == "appearing" or label in ("#", "No.")), "")
            numbers = [f"{label} {value}" for kind, label, value in pairs if value and kind not in ("", "name")]
            numbers.sort(key=lambda each: not _FIRST_NUMBER.match(each))
            lines.append(f"{count} {name}: {', '.join(numbers)}.".lstrip(" :"))
        return lines
    return []


def take_tables(lines: Sequence[str], name: str) -> tuple[list[tuple[str, RandomTable]], set[int]]:
    """Each random table with the words above it, and the lines of every numbered list."""
    tables, listed = [], set[int]()
    at = 0
    while at < len(lines):
        is_inside_a_grid = at and all(line.lstrip().startswith("|") for line in lines[at - 1 : at + 1])
        end = at if is_inside_a_grid else _end_of_list(lines, at)
        if end - at < 2:
            at += 1
            continue
        listed.update(range(at, end))
        lead, first = (
            lead_of(lines, at),
            re.search(r"\d+", "".join(lines[at:end][-1:] if "|" in lines[at] else lines[at])),
        )
        die = die_in(lead, int(first[0][:3]) if first and "|" not in lines[at] else 1)
        title = name if name else re.split(r"[(:.]", lead.strip("# "))[0].strip()[: limits.NAME_TEXT] or "Table"
        if die or words.holds(lead, "lists") or "|" in lines[at]:
            heading = f"# Table ({die})" if die else "# Table"
            for table in readers.read("\n".join([heading, *lines[at:end]])).tables[:1]:
                tables.append((lead, table.model_copy(update={"name": title, "stands_in": False})))
        at = end
    return tables, listed


def _end_of_list(lines: Sequence[str], start: int) -> int:
    end = start
    if lines[start].lstrip().startswith("|"):
        while end < len(lines) and lines[end].lstrip().startswith("|"):
            end += 1
        is_rolled = re.match(r"[\s|*]*\d+(?: ?[-–] ?\d+)?\+?[\s.*]*\|", lines[end - 1])
        return end if is_rolled else start
    is_bare = re.match(r"\s*[12](?:[-–]\d+)? ", lines[start]) and words.holds(lead_of(lines, start), "lists")
    row = re.compile(r"\s*\d{1,3}(?:[-–]\d+)? ") if is_bare else _ROW
    if not row.match(lines[start]):
        return start
    for at in range(start, len(lines)):
        if row.match(lines[at]) or (at == end and _wraps(lines[at - 1], lines[at])):
            end = at + 1
        elif lines[at].strip():
            break
    return end


def _starts_with_a_field(text: str) -> bool:
    head, fields = cut(text[:400])
    return bool(fields) and not head.strip() and fields[0].kind not in ("treasure", "aside", "note")


def _paragraphs(lines: Sequence[str], listed: set[int]) -> list[Sentence]:
    """Wrapped lines are joined, and so are the lines of a stat block."""
    found: list[Sentence] = []
    leads: list[tuple[int, str]] = []  # each with its indent
    heading, at, in_block = "", 0, False
    while at < len(lines):
        end = at + 1
        if lines[at].lstrip().startswith("|") and at not in listed:
            while end < len(lines) and lines[end].lstrip().startswith("|"):
                end += 1
            rows = _as_stat_lines(lines[at:end])
            title = found[-1].text if found else ""
            found += [Sentence(row, lead=heading, title=title) for row in rows]
            found += [] if rows else [Sentence(". ".join(_cells(row)), is_listed=True) for row in lines[at:end]]
            at = end
            continue
        while end < len(lines) and (end in listed) == (at in listed) and _wraps(lines[end - 1], lines[end]):
            end += 1
        marker = _BULLET.match(lines[at])
        wrapped = "\n".join([lines[at][marker.end() if marker else 0 :], *lines[at + 1 : end]])
        text = plain(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", wrapped).replace("\n", " ")).replace(STATS, "")
        if text and not _RULED.fullmatch(text):
            indent = len(lines[at].expandtabs(4)) - len(lines[at].expandtabs(4).lstrip()) + 1 if marker else 0
            is_under = at > 0 and bool(lines[at - 1].strip()) and not heading_depth(lines[at])
            is_indented = bool(leads) and indent > leads[-1][0]
            if in_block and (joint := _joint(found[-1].text, text, is_under, is_indented)):
                found[-1].text = found[-1].text.rstrip(".,;" if joint == ", " else "") + joint + text
            else:
                if heading_depth(lines[at]):
                    heading, leads = text, []
                above = found[-1].text if found else ""
                while leads and leads[-1][0] >= indent:
                    leads.pop()
                hung_from = [each[-200:] for depth, each in leads[-3:] if depth or each.endswith(":")]
                lead = " ".join([heading, *(hung_from or [above[-200:]] * above.endswith(":"))])
                found.append(Sentence(text, lead=lead, title=above, is_listed=at in listed, is_under=is_under))
                leads.append((indent, text))
                start = _FIRST_NUMBER.search(text)
                in_block = bool(start and start.start() < 60 and "(" not in text[: start.start()][-1:])
                in_block = in_block and at not in listed and not _STOP.search(text)
        at = end
    return found


def _joint(block: str, line: str, is_under: bool, is_indented: bool) -> str:
    """What joins a line to the stat block above it. Nothing, if it is no part of that."""
    if len(block) > limits.STAT_LINE_TEXT // 2 or _repeats(block, line):
        return ""
    if is_under and line.isdigit() and re.search(r"(?i)\bhp:? [\d, ]+$", block):
        return ", "  # each creature's hit points have a line, with boxes to tick
    if _starts_with_a_field(line):
        return NEXT_LINE if NEXT_LINE in block else ", "
    title = re.match(r"([A-Z][\w'-]*(?: [\w'()/-]+){0,2})[.:] \S", line)
    is_the_rooms = words.holds(line, "traps", "valuables") or re.search(r"(?i)\d ?[a-z]p\b", line)
    if not is_under or is_the_rooms or _FIRST_NUMBER.search(line):
        return ""
    if title and words.holds(title[1], "things", "places", "labels", "containers", "private", "relics", "pictures"):
        return ""
    if title and words.holds(title[1], "grammar", "presence", "actions") and " " in title[1]:
        return ""  # a short sentence
    is_a_weapon = len(line) < 60 and re.search(r"\b\d?d\d+\)?$", line)
    acts = vocabulary.holds(line.lower(), "mechanics")
    return (
        NEXT_LINE
        if is_a_weapon or _is_a_power(line) or ((title or is_indented) and acts) or (is_indented and len(line) < 30)
        else ""
    )


def _repeats(block: str, line: str) -> bool:
    kinds = [{each.kind for each in cut(text[:400])[1]} & CORE for text in (block, line)]
    return bool(kinds[0] & kinds[1])


def _is_a_power(text: str) -> bool:
    title = _ABILITY.match(text)
    return bool(title and re.match(r"(?i)special|critical", title[1]))


def _adds_to(stats: str, sentence: str, is_in_its_paragraph: bool) -> bool:
    """Whether the next sentence gives a creature's power. One that only acts, as "Save or die" does, may be a trap."""
    if _is_a_power(sentence):
        return True
    found = clauses.of(sentence)
    if found and all(each.is_played and not each.acts for each in found):
        return True
    says_more = is_in_its_paragraph and re.search(r"(?i)\b(?:special|critical damage):", stats)
    return bool(says_more and found) and not words.holds(sentence, "traps", "valuables", "things")


def _end_of_stats(text: str, start: int) -> int:
    """At the bracket or the stop that closes them, or where another band begins."""
    depth, stop = 0, min(len(text), start + limits.STAT_LINE_TEXT)
    for mark in re.compile(rf"[()\[\].;,{NEXT_LINE}]").finditer(text, start, stop):
        at = mark.start()
        if mark[0] == NEXT_LINE:
            return stop
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth < 0:
            return at
        if depth:
            continue
        if _NEXT_BAND.match(text, at) and (mark[0] == ";" or _FIRST_NUMBER.search(text, at, at + 60)):
            return at
        if mark[0] == ";" and re.match(r"; [^:;,()]{3,40}(?: \(\d+\))?(?::| \() ?(?:A?AC|HD)\b", text[at : at + 60]):
            return at
        if (ending := _STOP.match(text, at)) and not _goes_on(text[start:at], text[ending.end() : ending.end() + 400]):
            return at
    return stop - text[start:stop].endswith(".")


def _goes_on(stats: str, rest: str) -> bool:
    """More fields may follow a stop, and so may a power that the line has named."""
    title = _ABILITY.match(rest)
    if title and (title[1].lower() in stats.lower() or _is_a_power(rest)):
        return not _FIRST_NUMBER.match(rest, title.end())
    return _starts_with_a_field(rest) and bool(re.match(r"\S+ ?\S* ?[\d+-]", rest)) and not _repeats(stats, rest)


def _without_stats(text: str) -> tuple[str, list[str]]:
    kept, stats, at, sought = [], [], 0, 0
    while found := _FIRST_NUMBER.search(text, sought):
        start, sought = found.start(), found.end()
        before = text[max(at, start - 80) : start]
        opened = re.search(r"\([^()]*$", before)
        if opened and _starts_with_a_field(opened[0][1:]):
            start -= len(opened[0]) - 1
        elif not re.search(r"(?:^|[:(\[,;.=-]) ?$", before) and found[0][0].isdigit():
            continue  # "heals 3 hp"
        end = _end_of_stats(text, start)
        line = text[start:end]
        is_short = len(_FIRST_NUMBER.findall(line)) < 2 and not _OTHER_NUMBER.search(line)
        if is_short and not (opened and len(line) < 80 and re.search(r"(?i)h[pd]|hit", line)):
            continue
        if re.match(r"(?i)\d+ ?hp (?:of )?damage", line):
            continue
        kept += [text[at:start], STATS]
        stats.append(line)
        at = sought = end
    return "".join([*kept, text[at:]]).replace(NEXT_LINE, ". "), stats


def sentences(lines: Sequence[str], listed: set[int], is_read_aloud: bool = False) -> list[Sentence]:
    found: list[Sentence] = []
    for paragraph in _paragraphs(lines, listed):
        text, stats = _without_stats(paragraph.text)
        waiting = iter(stats)
        title, start, depth = paragraph.title, 0, 0
        ends: list[int] = []
        for stop in _STOP.finditer(text):
            depth += text.count("(", start, stop.end()) - text.count(")", start, stop.end())
            start = stop.end()
            if depth <= 0 or start - (ends[-1] if ends else 0) > 400:
                ends.append(start)
                depth = 0
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
            whole = text[start:end].strip()
            is_too_long = len(whole) > limits.SENTENCE_OF_A_KEY
            for piece in wrap(whole, limits.SENTENCE_OF_A_KEY) if is_too_long else filter(None, [whole]):
                if _EMPTY_LABEL.fullmatch(piece):
                    continue
                own = [next(waiting) for _ in range(piece.count(STATS))]
                follows_stats = (start or paragraph.is_under) and found and len(found[-1].stats) == 1
                if follows_stats and not own and _adds_to(found[-1].stats[0], piece, start > 0):
                    found[-1].stats[0] += NEXT_LINE + piece
                    continue
                found.append(
                    Sentence(piece, own, paragraph.lead, title, paragraph.is_listed or is_too_long, is_read_aloud)
                )
                title = piece
    return found
