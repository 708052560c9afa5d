"""Finding stat blocks in running text: one to a line, one field to a line, or wrapped in the middle of prose."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from sawbones import limits
from sawbones.catalog.statlines.labels import CORE, Field, cut, field_of, labels_first
from sawbones.catalog.statlines.text import BRACKETS, plain
from sawbones.readers.findings import Findings
from sawbones.readers.headings import is_title, is_whole, name_in

_MARKER = re.compile(r"(?:(?:[-*+>;|.]|#+) )+|\|$")
_ARMOUR = re.compile(r"[Aa](?<!\w.)(?i:a?c|rmou?r class)\b[:. ]*-?\d")
_HEALTH = re.compile(r"\b(?:hd|hp|hit dice)\b[:. ]*[\d<]|\d ?h[dp]\b", re.IGNORECASE)
_STARTS_AFRESH = re.compile(r"[A-Z](?!\d)|\d+[.)] [A-Z]|[^\x00-\x7f×a-zà-ÿ]")
_NAMED = re.compile(r"[^:;]{1,80}: ?")
_BRACKETED = re.compile(BRACKETS)
_FIGHTING = frozenset(("attacks", "damage", "thac0", "bonus", "morale", "movement", "saves"))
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

    def in_brackets(self) -> bool:
        return self.text.count("(") > self.text.count(")")

    def awaits_value(self) -> bool:
        last = self.text[-30:].rpartition(" ")[2].lstrip("(")
        is_treasure = last == "D" and not self.text.endswith((", D", "; D"))
        return bool(field_of(last)) and not is_treasure and not last.endswith(".")

    def is_open(self) -> bool:
        return self.in_brackets() or self.text.endswith(_UNFINISHED) or self.awaits_value()

    def wraps_into(self, marker: str, line_above: str) -> bool:
        """Whether a line's first "+ " or "- " is the middle of a value, and no bullet."""
        listed = line_above.lstrip().startswith(marker) or self.text.endswith((".", ":"))
        return not listed and (marker == "+ " or (marker == "- " and self.awaits_value()))

    def take(self, line: int, text: str, fields: list[Field]) -> None:
        if self.text[-2:-1].isalpha() and self.text.endswith("-") and text[0].islower():
            self.text = self.text[:-1]
        else:
            self.text += "; " if fields and fields[0].start == 0 and not self.is_open() else " "
        self.breaks.append((len(self.text), line))
        self.text += text
        self.kinds |= {field.kind for field in fields}

    def line_at(self, place: int) -> int:
        return max((line for start, line in self.breaks if start <= place), default=self.line)


def read_passages(found: Findings, lines: list[tuple[int, str]]) -> None:
    current: _Passage | None = None
    earlier: list[str] = []
    gap = False
    for index, (line, written) in enumerate(lines):
        if written.startswith('"') and written.endswith('"') and '":' not in written:  # as a spreadsheet saves text
            written = re.sub(r'"[,;\t]"', ", ", written[1:-1]).replace('""', '"')
        text = labels_first(plain(written))
        marker = _MARKER.match(text)
        if marker and current and not gap and current.wraps_into(marker[0], lines[index - 1][1]):
            marker = None
        text = text[marker.end() :] if marker else text
        if not text or (gap and text.isdigit()):  # a page number
            gap = gap or not marker
            continue
        is_heading = bool(marker and "#" in marker[0])
        head, fields = cut(text) if len(text) <= limits.STAT_LINE_TEXT else (text, [])
        if current and not is_heading:
            following = lines[index + 1][1] if index + 1 < len(lines) else ""
            if _continues(current, text, head, fields, gap, bool(marker and marker[0][0] != "."), following):
                current.take(line, text, fields)
                gap = False
                continue
        if current:
            _read_passage(found, current)
            if current.kinds & CORE:  # after a block in brackets, the next name may have begun
                prose = current.text.rpartition(")")[2].strip() if current.head.endswith("(") else ""
                earlier = [prose] if prose else []
            current = None
        if fields or text.endswith(("AC", "HD", "AC:")) or (len(text) > limits.STAT_LINE_TEXT and _ARMOUR.search(text)):
            current = _Passage(line, text, head, fields, earlier, {field.kind for field in fields})
            earlier = [] if current.kinds & CORE else [*earlier[-12:], text]
        else:
            earlier = [*earlier[-12:], f"# {text}" if is_heading else text]
        gap = False
    if current:
        _read_passage(found, current)


def _continues(
    current: _Passage, text: str, head: str, fields: list[Field], gap: bool, bullet: bool, following: str
) -> bool:
    if len(current.text) > limits.STAT_LINE_TEXT:
        return False
    kinds = {field.kind for field in fields}
    repeats = kinds & current.kinds & CORE
    if current.in_brackets() and ")" in _BRACKETED.sub("", text):
        return True
    if kinds & CORE and _NAMED.fullmatch(head):
        return False
    if current.in_brackets() and not bullet:
        return not (_is_block(text) or (gap and not fields))
    if repeats:  # unless this line ends one block before it starts the next
        carries_on = fields[0].kind not in current.kinds | CORE and not head[:1].isupper()
        return carries_on and current.is_open() and not gap
    if fields and not head:
        return bool(current.kinds & CORE) or len(current.head) <= 40
    if bullet or (kinds & CORE and not current.kinds & CORE and len(current.head) > 20 and not current.is_open()):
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


def _read_passage(found: Findings, passage: _Passage) -> None:
    text = passage.text
    if len(_ARMOUR.findall(text)) < 2 and len(text) <= limits.STAT_LINE_TEXT:
        head, fields = cut(labels_first(text)) if passage.breaks else (passage.head, passage.fields)
        if not (
            fields and fields[0].kind not in CORE and any(map(_is_block, _BRACKETED.findall(text, fields[0].start)))
        ):
            return _read_block(found, passage.line_at(len(head)), head, fields, passage.earlier)
    # Several creatures: those in brackets, and then those in the text that is left.
    earlier, start, rest = passage.earlier, 0, ""
    for bracket in _BRACKETED.finditer(text):
        if _is_block(bracket[0]):
            head, fields = cut(labels_first(bracket[0][1:-1]))
            before = text[start : bracket.start()]
            _read_block(found, passage.line_at(bracket.start()), head or f"{before}(", fields, earlier)
            rest, start, earlier = rest + before + " " * len(bracket[0]), bracket.end(), []
    rest += text[start:]
    if start and not _is_block(rest):
        return None
    if len(rest) > limits.STAT_LINE_TEXT:
        cause = f"It is too long for a stat line: the limit is {limits.STAT_LINE_TEXT:,} characters."
        return found.leave_out(passage.line, "This line", cause)
    earlier = passage.earlier
    for start, end in pairwise([0, *_later_blocks(rest), len(rest)]):
        head, fields = cut(rest[start:end].lstrip(" .;"))
        _read_block(found, passage.line_at(start + len(head)), head, fields, earlier)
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


def _read_block(found: Findings, line: int, head: str, fields: list[Field], earlier: list[str]) -> None:
    kinds = {field.kind for field in fields}
    vital = len(kinds & CORE)
    typed = ":" in head[:60] and is_title(head.partition(":")[0])
    if not (vital >= 2 or (vital and (typed or kinds & _FIGHTING)) or (typed and len(kinds & _FIGHTING) >= 2)):
        if len(kinds & _FIGHTING) >= 2 or (vital and not head):
            found.leave_out(line, head, "It looks like part of a stat block, but has no AC with HD or hp.")
        return
    name, sure = name_in(head, earlier)
    if len(name) != len(head) and (closed := next((at for at, each in enumerate(fields) if not each.kind), 0)):
        fields = fields[:closed]  # the prose goes on after the bracket
    draft = found.add_creature(line, name, fields)
    if draft and not (sure and is_whole(draft.values.get("name", ""))):
        draft.doubts.append(f'The name "{name.strip(" :(")}" was taken from the sentence before the numbers. Check it.')
