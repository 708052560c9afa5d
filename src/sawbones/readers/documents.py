"""Plain text and Markdown: finding the tables and notes in it, and passing the rest on as prose."""

import re

from sawbones.catalog.statlines.labels import CORE, cut
from sawbones.readers import lists, obsidian
from sawbones.readers.findings import Findings
from sawbones.readers.grids import read_table_grid
from sawbones.readers.lists import Above
from sawbones.readers.passages import read_passages
from sawbones.readers.rolls import DIE, die_in, die_of_title, row_text
from sawbones.readers.rosters import read_roster
from sawbones.readers.spreadsheets import squared

_HEADING = re.compile(r"#{1,6}\s+(.*)")
_RULED = re.compile(r"[\s|:+=-]*")
_CELL_EDGE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
_HTML_CELL = re.compile(r"\s*</t[dh]>\s*(?:<t[dh]\b[^<>]*>\s*)?", re.IGNORECASE)
_HTML = (
    (r"<tr\b[^<>]*>\s*<t[dh]\b[^<>]*>\s*", "| "),
    (r"</tr>[ \t]*\n?", "\n"),
    (r"<h[1-6]\b[^<>]*>", "# "),
    (r"(?:</h[1-6]>|</?t(?:able|body|head)\b[^<>]*>)(?!\n)", "\n"),
)
_COLUMN_HEADS = re.compile(rf"(?:roll )?{DIE.pattern}(?:\W+(?:result|effect|roll|encounter)s?)*\W*", re.IGNORECASE)
_OTHER_TOOLS_ROLLS = re.compile(r"\{(?:@|\d*d\d)")


def read_document(found: Findings, text: str, title: str) -> None:
    if "</tr>" in text:
        text = _HTML_CELL.sub(" | ", text)
        for pattern, replacement in _HTML:
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    lines = text.split("\n")
    obsidian.take_notes(found, lines, title)
    filled = [line.strip() for line in lines if line.strip()]
    only_lists = all(line[0] in "#-*+•<" for line in filled[1:])
    bullets_are_rolled = only_lists or bool(_OTHER_TOOLS_ROLLS.search(text))
    heading, before, at, no_list_until = title, "", 0, 0
    while at < len(lines):
        line, end = lines[at].strip(), at + 1
        if match := _HEADING.match(line):
            heading, before = row_text(match[1].rstrip("# ")), ""
        elif not line or _RULED.fullmatch(line) or (line[0] == "<" and not row_text(line)):
            pass
        elif (after := _read_grid(found, lines, at, heading, before)) > at:
            end, before = after, ""
        elif before and len(before) < 80 and _COLUMN_HEADS.fullmatch(line):
            before = line if before.endswith(".") else f"{before} ({die_in(line)})"
        elif lists.read_one_line(found, at + 1, line):
            before = ""
        elif at < no_list_until or not (lists.is_row(line) or (len(before) < 80 and DIE.search(before or heading))):
            before = line
        else:
            by_heading = bullets_are_rolled and heading != title and line[0] in "-*+•" and not DIE.search(before)
            above = _above(heading, "" if by_heading else before)
            taken, no_list_until = _read_list(found, lines, at, above, len(filled), bullets_are_rolled)
            end, before = (no_list_until, "") if taken else (end, line)
        at = end
    read_passages(found, list(enumerate(lines, start=1)))


def _above(heading: str, before: str) -> Above:
    caption = row_text(before[:400])
    instruction = re.match(r"(?i)roll\b", caption) or _COLUMN_HEADS.fullmatch(caption)
    if any(field.kind in (*CORE, "attacks", "appearing") or "/" in field.value for field in cut(caption)[1]):
        caption = ""
    if caption and len(caption) <= 80 and not caption.endswith(".") and not (instruction and heading):
        return Above(caption, die_of_title(caption) or die_of_title(heading), die_in(caption))
    return Above(
        heading, die_of_title(heading) or (die_in(caption) if instruction else ""), die_in(f"{caption} {heading}")
    )


def _cells(line: str) -> list[str]:
    if "\t" in line.strip() and "|" not in line:
        return line.split("\t")
    return _CELL_EDGE.split(line.strip().removeprefix("|")) if "|" in line else []


def _read_grid(found: Findings, lines: list[str], start: int, heading: str, before: str) -> int:
    """The line after a table of pipes or tabs that starts here, or `start`."""
    piped = lines[start].lstrip().startswith("|")
    ruled = start + 1 < len(lines) and "|" in lines[start + 1] and _RULED.fullmatch(lines[start + 1])
    if not (piped or ruled or "\t" in lines[start].strip()):
        return start
    rows, end = [], start
    for at in range(start, len(lines)):
        if len(cells := _cells(lines[at])) > 1:
            end = at + 1
            if not _RULED.fullmatch(lines[at]):
                rows.append((at + 1, [row_text(cell) for cell in cells]))
        elif lines[at].strip() or (at + 2 < len(lines) and "-" in lines[at + 2] and _RULED.fullmatch(lines[at + 2])):
            break
    grid, above = squared(rows), _above(heading, before)
    if len(grid) < 2:
        return start
    if read_roster(found, grid, above.title):
        lines[start:end] = [""] * (end - start)
    elif read_table_grid(found, grid, above.title, above.die):
        for line, cells in grid:  # its rows may hold stat lines
            lines[line - 1] = "- " + ", ".join(cell for cell in cells[1:] if cell)
    return end


def _read_list(found: Findings, lines: list[str], at: int, above: Above, size: int, rolled: bool) -> tuple[bool, int]:
    """Whether a table starts here, and the line after the list."""
    entries, marked, end = lists.numbered_run(lines, at)
    if lists.read_numbered(found, entries, marked, above, alone=end - at >= size - 2):
        for entry in entries:  # the roll is no count of creatures
            lines[entry.line - 1] = f"- {lists.without_number(lines[entry.line - 1])}"
        return True, end
    bulleted = bool(lists.BULLET.match(lines[at]))
    if len(entries) > 1 or not (bulleted or above.die):
        return False, end if len(entries) > 1 else at + 1
    if not bulleted and sum(lists.without_number(line) != line for line in lines[at + 1 : at + 4]) > 1:
        return False, at + 1  # a line of prose between the title and the rows
    rows, end = lists.unnumbered_run(lines, at)
    stats = "{" not in lines[at] and any(re.search(r"\b(?:AC|HD|hp|Armou?r Class)\b", text) for _, text in rows)
    if stats and not (above.die and bulleted):
        return False, end
    return lists.read_unnumbered(found, rows, above, rolled and bulleted), end
