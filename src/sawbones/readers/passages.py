"""Finding stat blocks in running text: one to a line, one field to a line, or wrapped in the middle of prose."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from sawbones import limits
from sawbones.catalog.statlines.labels import CORE, Field, cut, field_of, labels_first
from sawbones.catalog.statlines.text import BRACKETS, plain
from sawbones.readers.findings import Findings
from sawbones.readers.headings import is_title, name_in

_MARKER = re.compile(r"(?:(?:[-*+>;|.]|#+) )+|\|$")
_ARMOUR = re.compile(r"\b(?:a?ac|armou?r class)\b[:. ]*-?\d", re.IGNORECASE)
_HEALTH = re.compile(r"\b(?:hd|hp|hit dice)\b[:. ]*[\d<]|\d ?h[dp]\b", re.IGNORECASE)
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

    def is_open(self) -> bool:
        text = self.text
        return (
            text.count("(") > text.count(")") or text.endswith(_UNFINISHED) or bool(field_of(text.rpartition(" ")[2]))
        )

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


def read_passages(found: Findings, lines: list[tuple[int, str]], title: str) -> None:
    current: _Passage | None = None
    earlier: list[str] = []
    gap = False
    for index, (line, written) in enumerate(lines):
        text = labels_first(plain(written))
        marker = _MARKER.match(text)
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
    if fields and not head:
        if not current.kinds & CORE and len(current.head) > 40:
            return False
        return not repeats or (fields[0].kind not in current.kinds and "" not in kinds and current.is_open())
    if kinds & CORE and re.match(r"[^:;()]{1,80}: ?$", head) and not current.text.count("(") > current.text.count(")"):
        return False
    unclosed = current.text.count("(") > current.text.count(")") and text.count(")") >= text.count("(") - bool(repeats)
    if repeats:
        return unclosed and 0 <= text.find(")") < max(text.find("("), fields[-1].start)
    if not current.kinds & CORE and kinds & CORE and len(current.head) > 20 and not current.is_open():
        return False
    if bullet:
        return False
    if unclosed or current.is_open():
        return not gap or bool(fields)
    if gap or current.text.endswith("."):
        return False
    if fields:
        return not kinds <= current.kinds or not text[0].isupper()
    next_head, next_fields = cut(plain(following[: limits.STAT_LINE_TEXT]))
    if next_fields and not next_head.strip("( "):
        return not {field.kind for field in next_fields} & current.kinds & CORE
    return text[0].islower() or text[0] in "([" or bool(re.match(r"\d+(?:[,;)'\"]|$)|[A-Z]\d", text))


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
    """Where each further creature's name starts: in the last value before a second AC, HD or hp."""
    starts, seen, fields = [], set[str](), cut(text)[1]
    for index, each in enumerate(fields):
        if each.kind in CORE and each.kind in seen and _is_block(text[each.start :]):
            named = next((at for at in range(index, 0, -1) if re.search(r"[.;] .*[a-z]", fields[at - 1].value)), index)
            end = len(text[: fields[named].start].rstrip(" :;,.("))
            start = max(
                text.rfind(". ", 0, end),
                text.rfind("; ", 0, end),
                text.rfind(", ", 0, end)
                * (named == index and "." not in fields[named - 1].value and ";" not in fields[named - 1].value),
            )
            starts.append(start if start > fields[named - 1].start else each.start)
            seen = set()
        seen.add(each.kind)
    return sorted(set(starts))


def _read_block(found: Findings, line: int, head: str, fields: list[Field], earlier: list[str]) -> None:
    kinds = {field.kind for field in fields}
    vital = len(kinds & CORE)
    typed = head.rstrip().endswith(":") or ": " in head[: limits.NAME_TEXT]
    if not (
        vital >= 2
        or (vital and kinds & _FIGHTING)
        or (vital and typed and is_title(head.partition(":")[0]) and len(head) < 60)
    ):
        if len(kinds & _FIGHTING) >= 2 or (vital and not head):
            found.leave_out(line, head, "It looks like part of a stat block, but has no AC with HD or hp.")
        return
    name, sure = name_in(head, earlier)
    if len(name) != len(head) and (closed := next((at for at, each in enumerate(fields) if not each.kind), 0)):
        fields = fields[:closed]  # the prose goes on after the bracket
    draft = found.add_creature(line, name, fields)
    if draft and not sure:
        draft.doubts.append(f'The name "{name.strip(" :(")}" was taken from the sentence before the numbers. Check it.')
