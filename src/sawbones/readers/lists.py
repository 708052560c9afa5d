"""Random tables written as lists: numbered, bulleted, or bare lines under a die."""

import re
from itertools import pairwise
from typing import NamedTuple

from sawbones import dice
from sawbones.catalog.statlines.labels import CORE, cut
from sawbones.catalog.statlines.text import plain
from sawbones.readers.findings import Findings
from sawbones.readers.hoards import read_hoard
from sawbones.readers.rolls import (
    DIE,
    SPAN,
    USUAL_DICE,
    Entry,
    Span,
    add_table,
    die_of_title,
    read_span,
    row_text,
    span_from,
    without_die,
)
from sawbones.readers.room_keys import are_rooms

_NUMBERED = re.compile(
    rf"\s*(?:[-*•] )?[*_(]{{0,3}}{SPAN}[*_]{{0,2}}(?P<mark> ?[.):=|][*_]{{0,2}}(?!\d)|\t| [-–—] |\s|$"
    r"|(?-i:(?=[A-Z][a-z]|[AI] ))(?<=[\w+]))\s*(?P<text>.*)",  # a pasted web table has no space after the roll
    re.IGNORECASE,
)
_ODD_ROLL = re.compile(r"(\s*)(?:(\d{1,3}(?:(?:, ?| or |/)\d{1,3})+)|\[([\d–-]{1,7})\]|#([\d–-]{1,7}))(?=[\s.:)])")
_FIRST_IN_LINE = re.compile(r":[*_]{0,2} (?=[12]\b)")
_NEXT_IN_LINE = re.compile(r"(?<=[,;]) (?=\d)| (?=[\d–-]{1,7}[.):] )")
_DASHED = re.compile(r"(\s*(\d{1,3})(?:[-–]\d{1,3})?) [-–—] (?=(\d*)( [-–—] )?)")
BULLET = re.compile(r"\s*[-*+•] +(.*)")
_NOT_ROLLED = re.compile(r"\b(?:sequence|steps?|procedure|contents|how to|order|instructions)\b", re.IGNORECASE)


class Above(NamedTuple):
    """What the text before a table says about it."""

    title: str
    die: str  # named in its title
    mentioned_die: str  # named in the prose, perhaps for something else
    prose: str = ""


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _numbered(line: str) -> re.Match[str] | None:
    """`5, 6`, `1 or 2`, `[3]` and `#4` are rolls too."""
    if odd := _ODD_ROLL.match(line):
        span = read_span(odd[2] or odd[3] or odd[4])
        line = f"{odd[1]}{span.low}-{span.high}{line[odd.end() :]}" if span and not span.open_end else line
    return _NUMBERED.fullmatch(line)


def _unfolded(entries: list[Entry]) -> list[Entry]:
    """A list printed in columns: each row ends with a row that carries on from the last."""
    left, right, top = [], list[Entry](), entries[-1].span.high
    for entry in entries:
        start = re.search(rf" (?=0?{top + 1}(?:[-–]\d+)?[.):]? )", entry.text)
        if start and (match := _numbered(entry.text[start.end() :])):
            left.append(entry._replace(text=entry.text[: start.start()]))
            right.append(Entry(entry.line, span_from(match), match["text"]))
            top = right[-1].span.high
        elif entry is entries[-1] and len(right) > 1:
            left.append(entry)
        else:
            return entries
    return left + _unfolded(right) if len(right) > 1 and len(entries) > 2 else entries


def _is_marked(row: re.Match[str]) -> bool:
    return row["mark"] not in (" ", "")


def _ends_the_row(lines: list[str], at: int) -> bool:
    """Whether a line right under the last row is more of it, and no title or stat block of what comes next."""
    text = lines[at].strip()
    following = "".join(lines[at + 1 : at + 2]).strip()
    heads_a_list = is_row(following) or bool(die_of_title(text) and len(text) < 80 and not text.endswith("."))
    if heads_a_list or is_row(text) or {field.kind for field in cut(plain(text[:400]))[1]} & CORE:
        return False
    return text.endswith((".", "!", "?", ")", '"', "”")) or following[:1].islower()


def _settle_dashes(lines: list[str], start: int) -> None:
    """In "2 - 3 goblins" the dash is no range, if other rows have one before their words, or would overlap."""
    above = next((line for line in reversed(lines[max(0, start - 9) : start]) if line.strip()), "")
    if _DASHED.match(above):
        return  # the whole run was settled at its first row
    rows: dict[int, re.Match[str]] = {}
    for at in range(start, len(lines)):
        if row := _DASHED.match(lines[at]):
            rows[at] = row
        elif lines[at].strip():
            break
    overlap = any(int(row[2]) < int(after[2]) <= int(row[3] or 0) for row, after in pairwise(rows.values()))
    if overlap or not all(row[3] for row in rows.values()):
        for at, row in rows.items():
            if not row[4]:
                lines[at] = f"{row[1]}: {lines[at][row.end() :]}"


def numbered_run(lines: list[str], start: int) -> tuple[list[Entry], bool, int]:
    """The numbered rows from `start`, whether their numbers are set off by a mark, and the line after them."""
    _settle_dashes(lines, start)
    first = _numbered(lines[start])
    if first is None:
        return [], False, start
    marked = _is_marked(first)
    rows = [(start, span_from(first), [first["text"]])]
    lazy = all(line.startswith("1. ") for line in lines[start : start + 3])  # Markdown numbers "1. 1. 1." itself
    waiting: list[int] = []
    for at in range(start + 1, len(lines)):
        line, last, after_gap = lines[at], rows[-1][1], not lines[at - 1].strip()
        if not line.strip():
            continue
        match = _numbered(line) if _indent(line) <= _indent(lines[rows[-1][0]]) + 2 else None
        if match:
            span, alike = span_from(match), _is_marked(match) == marked
            if (lazy and span == (1, 1, "") and not waiting) or (span == (0, 0, "") and last.high == 9):
                span = Span(last.high + 1, last.high + 1)
            follows = span.low == last.high + 1 or (last.high % 10 == 6 and span.low == last.high + 5)
            if follows and (marked and not alike):  # "4 goblins" may be the wrapped end of row 3
                follows = not any(re.match(rf"\W*{span.low}[-–.):]", later) for later in lines[at + 1 : at + 12])
            if follows or (alike and (marked or not waiting) and span.low > rows[0][1].low):
                rows[-1][2].extend(lines[each] for each in waiting)
                rows.append((at, span, [match["text"]]))
                waiting = []
                continue
            if (alike and marked) or (span.low <= 2 and after_gap):
                break
        if len(waiting) > 12 or re.match(r"#+ |\|", line) or (after_gap and len(line) < 80 and die_of_title(line)):
            break
        waiting.append(at)
    end = rows[-1][0] + 1
    for at in waiting:  # only a wrapped line belongs to the last row
        wrapped = lines[at][0].islower() or not rows[-1][2][-1] or rows[-1][2][-1].endswith((",", ";"))
        if not (_indent(lines[at]) > _indent(lines[start]) or (at == end and (wrapped or _ends_the_row(lines, at)))):
            break
        rows[-1][2].append(lines[at])
        end = at + 1
    return [Entry(at + 1, span, row_text(" ".join(text)).strip("| ")) for at, span, text in rows], marked, end


def read_numbered(found: Findings, entries: list[Entry], marked: bool, above: Above, alone: bool) -> bool:
    """Whether the rows were a table. `alone`: the file holds little else."""
    if len(entries) < 2:
        return False
    entries = _unfolded(entries)
    spans = [entry.span for entry in entries]
    bounds = spans[0].low, spans[-1].high
    mentioned, _, modifier = above.mentioned_die.partition(" ")
    die = above.die or (above.mentioned_die if modifier or (mentioned and dice.bounds(mentioned) == bounds) else "")
    in_order = sum(after.low == before.high + 1 for before, after in pairwise(spans)) >= 2 * (len(spans) - 1) / 3
    worded = sum(bool(each.text if die else re.search(r"[^\W\d]", each.text)) for each in entries)
    if not in_order or 2 * worded < len(entries):
        return False
    if not die:
        ranged = any(span.low != span.high or span.open_end for span in spans)
        counted = not marked and not ranged and any(re.search(r"(?i)\b(?:ac|hd|hp)\b", each.text) for each in entries)
        if (
            _NOT_ROLLED.search(above.title)
            or counted
            or (bounds[0] > 3 and bounds != (11, 66) and not spans[0].open_end)
        ):
            return False
        if marked and not ranged and are_rooms([entry.text for entry in entries]):
            fix = f"To play it, import it by itself. To roll on it, add (d{bounds[1]})."
            found.report(entries[0].line, f"This list looks like a room key, so it was not read as a table. {fix}")
            return False
        usual = (bounds[0] == 1 and bounds[1] in USUAL_DICE[1:]) or bounds in ((2, 12), (3, 18), (11, 66), (2, 8))
        if not (ranged or usual or alone):
            if marked and len(entries) > 3:
                fix = f"If it is one, put (d{bounds[1]}) in its heading."
                found.report(entries[0].line, f"This list names no die, so it was not read as a table. {fix}")
            return False
    add_table(found, entries[0].line, without_die(above.title), die, entries)
    if mentioned and not die and re.search(r"(?i)\b(?:roll|throw)", above.prose):
        found.report(entries[0].line, f"The text above names {mentioned}, which does not fit the rows. Check the die.")
    return True


def read_one_line(found: Findings, line: int, text: str) -> bool:
    """Whether `text` was a whole table: `Omens (d4): 1. crows, 2. comet, 3-4. silence`."""
    start = _FIRST_IN_LINE.search(text, 0, 100)
    die = die_of_title(title := row_text(text[: start.start()])) if start else ""
    if not die or start is None or ": " in title:  # that is a titled paragraph
        return False
    entries: list[Entry] = []
    for piece in _NEXT_IN_LINE.split(text[start.end() :]):
        match = _numbered(piece)
        if match and (not entries or span_from(match).low == entries[-1].span.high + 1):
            entries.append(Entry(line, span_from(match), row_text(match["text"])))
        elif entries:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {row_text(piece)}")
    if len(entries) < 2 or entries[-1].span.high != dice.bounds(die.partition(" ")[0])[1]:
        return False
    add_table(found, line, without_die(title), die, [each._replace(text=each.text.rstrip(",;")) for each in entries])
    return True


def unnumbered_run(lines: list[str], start: int) -> tuple[list[tuple[int, str]], int]:
    """Bullets with their wrapped lines, or else bare lines up to a blank one; and the line after them."""
    bulleted = bool(BULLET.match(lines[start]))
    rows = list[tuple[int, list[str]]]()
    end = start
    for at in range(start, len(lines)):
        line = lines[at]
        if not line.strip() and bulleted:
            continue
        bullet = BULLET.match(line)
        if bulleted and rows and _indent(line) > _indent(lines[start]):
            rows[-1][1].append(line.strip().strip("|"))
        elif bulleted == bool(bullet) and line.strip() and not line.startswith("#"):
            rows.append((at + 1, [bullet[1] if bullet else line]))
        else:
            break
        end = at + 1
    return [(line, row_text(" ".join(text))) for line, text in rows], end


def read_unnumbered(found: Findings, rows: list[tuple[int, str]], above: Above, rolled: bool) -> bool:
    """Whether the rows were a table. `rolled`: in this file, a list needs no die to be one."""
    lowest, highest = dice.bounds(above.die.partition(" ")[0]) if above.die else (1, len(rows))
    if not above.die and read_hoard(found, rows, above.title):
        return True
    if not rows or not (above.die or (rolled and not _NOT_ROLLED.search(above.title))):
        return False
    if highest - lowest + 1 != len(rows):
        if len(rows) > 2 and 2 * sum(bool(DIE.fullmatch(text)) for _, text in rows) < len(rows):  # or it is a column
            cause = f"Its {len(rows)} rows do not fit {above.die}. Number them, or take the die out of the title."
            found.leave_out(rows[0][0], f'"{above.title}"', cause)
        return False
    entries = [Entry(line, Span(roll, roll), text) for roll, (line, text) in enumerate(rows, start=lowest)]
    add_table(found, rows[0][0], without_die(above.title), above.die, entries)
    return True


def is_row(line: str) -> bool:
    return bool(BULLET.match(line) or _numbered(line))


def without_number(line: str) -> str:
    match = _numbered(line)
    return match["text"] if match else line
