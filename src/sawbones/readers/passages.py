"""Finding stat blocks in running text: one to a line, one field to a line, or wrapped in the middle of prose."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from sawbones import limits
from sawbones.catalog.statlines import example_line
from sawbones.catalog.statlines.by_game import whole_line
from sawbones.catalog.statlines.labels import CORE, Field, before_remarks, cut, field_of, labels_first, leading_field
from sawbones.catalog.statlines.names import read_heading
from sawbones.catalog.statlines.styles import STYLES, style_of
from sawbones.catalog.statlines.text import BRACKETS, plain
from sawbones.catalog.statlines.unlabelled import keep_aside
from sawbones.readers.findings import Findings, Note
from sawbones.readers.headings import is_title, is_whole, name_in
from sawbones.readers.remarks import Block, Line, share_out
from sawbones.readers.sides import side_under
from sawbones.rules.games import in_play

_MARKER = re.compile(r"(?:(?:[-*+>;|.]|#+) )+|\|$")
_ARMOUR = re.compile(r"[Aa](?<!\w.)(?i:a?c|rmou?r class)\b[:. ]*-?\d")
_HEALTH = re.compile(r"\b(?:hd|hp|hit dice)\b[:. ]*[\d<]|\d ?h[dp]\b", re.IGNORECASE)
_STARTS_AFRESH = re.compile(r"[A-Z](?!\d)|\d+[.)] [A-Z]|[^\x00-\x7f×a-zà-ÿ]")
_NAMED = re.compile(r"[^:;]{1,80}: ?")
_BRACKETED = re.compile(BRACKETS)
_FIGHTING = frozenset(("attacks", "damage", "thac0", "bonus", "morale", "movement", "saves"))
_WORDED = _FIGHTING | {"appearing", "treasure"}  # their values may be words
_FREE_TEXT = frozenset(("special", "aside", "spells", "note"))
_SENTENCE = re.compile(
    r"[A-Z][a-z][^.:;,]{0,40}[.:] \S|[A-Z][a-z']+(?: [a-z']{2,}){2}|An? [a-z]{2}|\d+ [a-z]+ [a-z ]+\. [A-Z]"
)
_WORDS = re.compile(r"(?!(?:as|like|see|by) )[A-Za-z']+ [a-z']+ [a-z]")
_RUNS_ON = re.compile(r"(?: [a-z]+,?){4}(?: \d+)?$")
_LOOK_AHEAD = 6  # lines
_OWN_LABEL = re.compile(r"[A-Z%][\w /%.'-]{1,30}: \S")
_ARMS_AND_ARMOUR = re.compile(r"[^.:]{0,40}(?:\b\d?d\d|[Nn]o armou?r)[^.]{0,40}\.?")
_BEFORE_ARMS = ({"hp", "morale"}, {"hp", "STR"})  # in Mörk Borg, which gives arms and armour no labels
_CALLING = re.compile(r"\d\d?(?:st|nd|rd|th)[- ]level [a-z-]+(?='s)")  # "this 9th level fighter's vital stats are"
_UNFINISHED = (",", ";", ":", "(", "[", "/", "+", "-", "×", "&", " or", " and")


@dataclass(slots=True)
class _Passage:
    line: int
    text: str
    head: str
    fields: list[Field]
    earlier: list[str]  # the lines above it, back to the last stat block
    kinds: set[str]
    breaks: list[tuple[int, int]] = field(default_factory=list)  # where each later line starts, and its number
    lines: list[Line] = field(default_factory=list)
    side: str = ""
    asides: list[Line] = field(default_factory=list)  # lines among its fields, with labels that are not known

    def is_whole(self) -> bool:
        vital = len(self.kinds & CORE)
        return vital >= 2 or bool(vital and self.kinds & {*_FIGHTING, "STR"})

    def in_brackets(self) -> bool:
        return self.text.count("(") > self.text.count(")")

    def awaits_value(self) -> bool:
        last = self.text[-30:].rpartition(" ")[2].lstrip("(")
        is_treasure = last == "D" and not self.text.endswith((", D", "; D"))
        return field_of(last) not in ("", *self.kinds & CORE) and not is_treasure and not last.endswith(".")

    def is_open(self) -> bool:
        return self.in_brackets() or self.text.endswith(_UNFINISHED) or self.awaits_value()

    def wraps_into(self, marker: str, line_above: str) -> bool:
        """Whether a line's first "+ " or "- " is the middle of a value, and no bullet."""
        listed = line_above.lstrip().startswith(marker) or self.text.endswith((".", ":"))
        return not listed and (marker == "+ " or (marker == "- " and self.awaits_value()))

    def take(self, line: Line, fields: list[Field]) -> None:
        text = line.text
        self.lines.append(line)
        if self.text[-2:-1].isalpha() and self.text.endswith("-") and text[0].islower():
            self.text = self.text[:-1]
        else:
            self.text += "; " if fields and fields[0].start == 0 and not self.is_open() else " "
        self.breaks.append((len(self.text), line.number))
        self.text += text
        self.kinds |= {field.kind for field in fields}

    def line_at(self, place: int) -> int:
        return max((line for start, line in self.breaks if start <= place), default=self.line)


class _Reader:
    """Takes a text line by line."""

    def __init__(self, found: Findings) -> None:
        self.found = found
        self.blocks: list[Block] = []
        self.loose: list[Line] = []  # those of no stat block
        self.current: _Passage | None = None
        self.earlier: list[str] = []
        self.between: list[Line] = []  # lines with labels of their own, after which the fields may go on
        self.side = ""

    def take(self, line: Line, following: str) -> None:
        text, current = line.text, self.current
        head, fields = cut(text) if len(text) <= limits.STAT_LINE_TEXT else (text, [])
        if current and not current.head and not fields and (kind := leading_field(text)) in _WORDED - current.kinds:
            head, fields = "", [Field(kind, "", "", 0)]  # its value is in words: "Damage: Energy drain"
        if current and line.marker != "#":
            if line.number in self.found.used and current.lines[0].number not in self.found.used:
                goes_on = False  # a table starts
            elif self.between:
                is_labelled = bool(fields) and not head and ":" in text[:40]
                goes_on = is_labelled and not {each.kind for each in fields} & current.kinds - _FREE_TEXT
            elif current.is_whole() and _is_remark(current, text, head, fields) and not current.is_open():
                goes_on, head, fields = False, text, []
            else:
                goes_on = _continues(current, text, head, fields, line.after_gap, line.marker == "-", following)
            if goes_on:
                current.asides += self.between
                self.between = []
                current.take(line, fields)
                return
            labelled = _OWN_LABEL.match(text) or (self.between and text[0].islower())
            is_alike = line.marker == current.lines[-1].marker
            if (
                labelled
                and is_alike
                and not current.head
                and len(self.between) < 12
                and not any(f.kind in CORE for f in fields)
            ):
                self.between.append(line)
                return
        self.close()
        if line.marker == "#":
            self.side = side_under(text)
        if fields or text.endswith(("AC", "HD", "AC:")) or (len(text) > limits.STAT_LINE_TEXT and _ARMOUR.search(text)):
            kinds = {field.kind for field in fields}
            self.current = _Passage(line.number, text, head, fields, self.earlier, kinds, [], [line], self.side)
        else:
            self._set_aside([line])

    def take_title(self, line: Line) -> None:
        self.close()
        self._set_aside([line._replace(text=line.words)])

    def take_own_form(self, line: Line, following: str) -> bool:
        """A line in the form of the game in play, whose labels may be ones that `cut` does not know."""
        draft = whole_line(line.words)
        if draft is None:
            return False
        head, fields = cut(line.text)
        kinds = {field.kind for field in fields}
        next_head, next_fields = cut(plain(following[: limits.STAT_LINE_TEXT]))
        goes_on = kinds & CORE and next_fields and not next_head
        carries_on = self.current and fields and not (head or line.after_gap or kinds & self.current.kinds & CORE)
        if goes_on or carries_on or (kinds & {"hp", "hd"} and _is_creature(head, fields, kinds)):
            return False
        self.close()
        title = "" if "name" in draft.values else name_in("", self.earlier).text
        draft.values |= read_heading(title)
        draft.side, self.earlier = self.side, []
        self.found.drafts.append((line.number, draft))
        self.blocks.append(Block(line.number, line.number, draft, title, False))
        return True

    def _set_aside(self, lines: list[Line]) -> None:
        self.loose += lines
        self.earlier = [*self.earlier[-20:], *(f"# {line.text}" if line.marker == "#" else line.text for line in lines)]

    def close(self) -> None:
        passage, self.current = self.current, None
        if passage is None:
            return
        problems, blocks = len(self.found.problems), len(self.blocks)
        is_a_bullet_of_one = passage.lines[0].marker == "-" and self.follows_a_block(passage) and self.blocks[-1].title
        _read_passage(self, passage)
        if blocks < len(self.blocks):
            for line in passage.asides:
                keep_aside(self.blocks[blocks].draft, line.words)
        if is_a_bullet_of_one and blocks < len(self.blocks) and self.blocks[-1].in_prose:
            del self.blocks[blocks:]  # the bullets after it are still about the creature above
        elif blocks < len(self.blocks) or (problems < len(self.found.problems) and passage.kinds & CORE):
            # After a block in brackets, the next name may have begun.
            prose = passage.text.rpartition(")")[2].strip() if passage.head.endswith("(") else ""
            self.earlier = [prose] if prose else []
            if blocks == len(self.blocks):
                self.found.notes += [Note(line.number, line.text) for line in (*passage.lines[1:], *passage.asides)]
        else:
            self._set_aside(sorted(passage.lines + passage.asides))
        if self.between:
            self._set_aside(self.between)
            self.between = []

    def follows_a_block(self, passage: _Passage) -> bool:
        """Whether it stands among the lines right under a stat block."""
        block = self.blocks[-1] if self.blocks else None
        if block is None or block.in_prose or passage.line - block.last > 30:
            return False
        lines = [line for line in self.loose[-30:] if line.number > block.last] + passage.lines[:1]
        return not any(line.marker == "#" or (line.after_gap and not (block.title or line.marker)) for line in lines)


def read_passages(found: Findings, lines: list[tuple[int, str]], in_grids: Mapping[int, Block] = {}) -> None:
    reader, gap = _Reader(found), False
    for index, (number, written) in enumerate(lines):
        if number in in_grids:
            reader.close()
            reader.blocks.append(in_grids[number])
            reader.earlier = []
        if written.startswith('"') and written.endswith('"') and '":' not in written:  # as a spreadsheet saves text
            written = re.sub(r'"[,;\t]"', ", ", written[1:-1]).replace('""', '"')
        text = plain(written)
        marker = _MARKER.match(text)
        if marker and reader.current and not gap and reader.current.wraps_into(marker[0], lines[index - 1][1]):
            marker = None
        as_written = text[marker.end() :] if marker else text
        text = labels_first(as_written)
        if not text or (gap and text.isdigit()):  # a page number
            found.pass_over(number, text)
            gap = gap or not marker
            continue
        if not marker or marker[0][0] == ".":
            mark = ""
        elif "#" in marker[0]:
            mark = "#"
        else:
            mark = "-"
        line = Line(number, text, mark, gap, as_written, marker[0].count("#") if marker else 0)
        following = lines[index + 1][1] if index + 1 < len(lines) else ""
        if _is_numbered_title(line, lines[index + 1 : index + _LOOK_AHEAD]):
            reader.take_title(line)
        elif not reader.take_own_form(line, following):
            reader.take(line, following)
        gap = False
    reader.close()
    share_out(found, reader.blocks, reader.loose)


def _is_numbered_title(line: Line, below: list[tuple[int, str]]) -> bool:
    """Such as "Hellhound, 3 HD" or "Level 3 Acolyte": it names one field, which the lines under it give again."""
    if ":" in line.text or not is_title(line.words):
        return False
    head, fields = cut(line.text.replace("(", ", ").replace(")", ""))
    if len(fields) != 1 or not (head or fields[0].kind == "level"):
        return False
    texts = filter(None, (plain(text[:400]).lstrip("-*+> ") for _, text in below))
    rows = list(takewhile(lambda text: leading_field(labels_first(text)), texts))
    return any(each.kind == fields[0].kind for row in rows for each in cut(labels_first(row))[1])


def _is_remark(current: _Passage, text: str, head: str, fields: list[Field]) -> bool:
    """Whether a line under a whole stat block is about the creature, though it may use the word for a field."""
    if not fields:
        return bool(_SENTENCE.match(text)) and not _ARMS_AND_ARMOUR.fullmatch(text)
    if not head:  # "Armour: They wear rags, and have AC 9 without them."
        first = fields[0]
        return first.kind in current.kinds - _FREE_TEXT and bool(_WORDS.match(first.value))
    kinds = {field.kind for field in fields if field.kind}
    start = text if head.endswith((". ", "(")) else head  # a label may be in a title, or right after it
    return not kinds & CORE and len(kinds - current.kinds - _FREE_TEXT) < 2 and bool(_SENTENCE.match(start))


def _continues(
    current: _Passage, text: str, head: str, fields: list[Field], gap: bool, bullet: bool, following: str
) -> bool:
    if len(current.text) > limits.STAT_LINE_TEXT:
        return False
    kinds = {field.kind for field in fields}
    repeats = kinds & current.kinds & CORE
    if current.in_brackets() and ")" in _BRACKETED.sub("", text):
        return True
    if (kinds & CORE or kinds & current.kinds & _FIGHTING) and _NAMED.fullmatch(head):
        return False
    if current.in_brackets() and not bullet:
        return not (_is_block(text) or (gap and not fields))
    if fields and not head and fields[0].kind in _FREE_TEXT and current.is_whole():
        return not _is_block(text) and not (gap and fields[0].kind == "aside")
    if repeats:  # unless this line ends one block before it starts the next
        carries_on = fields[0].kind not in current.kinds | CORE and not head[:1].isupper()
        return carries_on and current.is_open() and not gap
    if fields and not head:
        return bool(current.kinds & CORE) or len(current.head) <= 40
    only_prose = len(current.head) > 20 and not current.kinds & CORE and len(current.kinds) < 2
    if bullet or (kinds & CORE and only_prose and not current.is_open()):
        return False
    if not gap and current.kinds in _BEFORE_ARMS and _ARMS_AND_ARMOUR.fullmatch(text):
        return True
    if _OWN_LABEL.match(head) and not current.is_open() and (not fields or not current.head):
        return False
    if current.is_open():
        return not gap or bool(fields)
    if gap or current.text.endswith("."):
        return False
    if fields:
        return not kinds <= current.kinds or not text[0].isupper()
    next_head, next_fields = cut(plain(following[: limits.STAT_LINE_TEXT]))
    if next_fields and not next_head.strip("( "):
        untitled = text[0].islower() and not (current.head or current.earlier)
        return untitled or not {field.kind for field in next_fields} & current.kinds & CORE
    return not (_STARTS_AFRESH.match(text) or (current.text[-1].isdigit() and re.match(r"\d+ [a-z]{2}", text)))


def _is_block(text: str) -> bool:
    return bool(_ARMOUR.search(text) and _HEALTH.search(text))


def _read_passage(reader: _Reader, passage: _Passage) -> None:
    text = passage.text
    if len(_ARMOUR.findall(before_remarks(text))) < 2 and len(text) <= limits.STAT_LINE_TEXT:
        head, fields = cut(labels_first(text)) if passage.breaks else (passage.head, passage.fields)
        led_by_prose = bool(fields) and fields[0].kind not in CORE
        if not (led_by_prose and any(map(_is_block, _BRACKETED.findall(before_remarks(text), fields[0].start)))):
            return _read_block(reader, passage, len(head), head, fields, passage.earlier)
    # Several creatures: those in brackets, and then those in the text that is left.
    earlier, start, rest = passage.earlier, 0, ""
    for bracket in _BRACKETED.finditer(text):
        if _is_block(bracket[0]):
            head, fields = cut(labels_first(bracket[0][1:-1]))
            before = text[start : bracket.start()]
            _read_block(reader, passage, bracket.start(), head or f"{before}(", fields, earlier)
            rest = rest + before + " " * len(bracket[0])
            start = bracket.end()
            earlier = []
    rest += text[start:]
    if start and not _is_block(rest):
        return reader.found.pass_over(passage.line_at(start), text[start:].strip())
    if len(rest) > limits.STAT_LINE_TEXT:
        cause = f"It is too long for a stat line: the limit is {limits.STAT_LINE_TEXT:,} characters."
        return reader.found.leave_out(passage.line, "This line", cause)
    earlier = passage.earlier
    for start, end in pairwise([0, *_later_blocks(rest), len(rest)]):
        head, fields = cut(rest[start:end].lstrip(" .;"))
        _read_block(reader, passage, start + len(head), head, fields, earlier)
        earlier = []
    return None


def _later_blocks(text: str) -> list[int]:
    """Where each further creature starts: at the last stop before a second AC, HD or hp."""
    starts, seen, last_stop = [], set[str](), 0
    for before, each in pairwise(cut(text)[1]):
        seen.add(before.kind)
        words = before.value.rstrip(" :;,.(")
        stop = max(words.rfind(". "), words.rfind("; "))
        stop = words.rfind(", ") if stop < 0 and before.value.rstrip().endswith(":") else stop
        if stop > 0:
            last_stop = each.start - len(before.value) + stop
        elif before.kind in CORE:
            last_stop = 0
        if each.kind in CORE and each.kind in seen and _is_block(text[each.start :]):
            starts.append(last_stop or each.start)
            seen, last_stop = set(), 0
    return starts


def _is_creature(head: str, fields: list[Field], kinds: set[str]) -> bool:
    vital = len(kinds & CORE)
    if vital >= 2 or (vital and kinds & _FIGHTING) or ({"hp", "STR"} <= kinds and in_play().stat_lines.has_own_form):
        return True
    name, colon, rest = head.partition(":")
    typed = bool(colon) and len(name) < 60 and is_title(name) and (not rest.strip() or rest.rstrip()[-1] in ",;(")
    return (typed and (vital > 0 or len(kinds & _FIGHTING) >= 2)) or not STYLES[style_of(fields) or "bx"].hit_dice


def _only_speaks_of_numbers(above: Block, passage: _Passage, head: str, kinds: set[str]) -> bool:
    """Whether a passage under a stat block is one of its abilities, and not another creature."""
    is_a_titled_paragraph = len(head.partition(": ")[2].split()) > 4 and is_title(head.partition(": ")[0])
    if above.title and is_a_titled_paragraph and not head.rstrip().endswith("("):
        return True
    has_its_own = _is_block(passage.text) or (not kinds.isdisjoint(("STR", "morale")) and "hp" in kinds)
    if has_its_own and (kinds & {"attacks", "damage"} or head.rstrip().endswith("(")):
        return False
    if len(head.split()) > 2 and not (_NAMED.fullmatch(head) or is_title(head.partition(":")[0].strip(" ,("))):
        return not head.rstrip().endswith("(") or bool(above.title)
    is_under_it = bool(above.title) or (passage.lines[0].marker == "-" and not above.is_bullet)
    return is_under_it and not (has_its_own or passage.side) and bool(_WORDS.search(before_remarks(passage.text)))


def _read_block(
    reader: _Reader, passage: _Passage, at: int, head: str, fields: list[Field], earlier: list[str]
) -> None:
    found, line = reader.found, passage.line_at(at)
    kinds = {field.kind for field in fields if field.kind not in CORE or not _WORDS.match(field.value)}
    if head and reader.follows_a_block(passage) and _only_speaks_of_numbers(reader.blocks[-1], passage, head, kinds):
        return
    if not _is_creature(head, fields, kinds):
        is_wrapped = not passage.lines[0].after_gap and bool(_RUNS_ON.search("".join(earlier[-1:])))
        if (len(kinds & _FIGHTING) >= 2 or (kinds & CORE and not head)) and not is_wrapped:
            is_own = in_play().stat_lines.has_own_form
            lack = f". A whole one is like: {example_line()}" if is_own else ", but has no AC with HD or hp."
            found.leave_out(line, head, f"It looks like part of a stat block{lack}")
        return
    heading = name_in(head, earlier)
    in_prose = heading.text != head and not heading.above and bool(head.strip(" ("))
    if in_prose:
        found.pass_over(line, head.strip(" ("))
    if heading.text != head and (closed := next((at for at, each in enumerate(fields) if not each.kind), 0)):
        found.pass_over(line, " ".join(f"{each.label} {each.value}" for each in fields[closed:]).strip(" .,;"))
        fields = fields[:closed]  # the prose goes on after the bracket
    if calling := _CALLING.search(head) if "stat" in head else None:
        fields = [*fields, Field("", "", calling[0], 0)]
    draft = found.add_creature(line, heading.text, fields, passage.side)
    if draft is None:
        return
    if heading.doubt or not is_whole(draft.values.get("name", "")):
        draft.doubts.append(heading.doubt or f'The name "{draft.values["name"]}" looks cut short. Check it.')
    title = heading.text if heading.above else ""
    reader.blocks.append(
        Block(passage.line, passage.lines[-1].number, draft, title, in_prose, passage.lines[0].marker == "-")
    )
