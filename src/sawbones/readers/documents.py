"""Plain text and Markdown: finding the tables and notes in it, and passing the rest on as prose."""

import re

from sawbones.readers import lists, obsidian
from sawbones.readers.findings import Findings
from sawbones.readers.grids import read_table_grid
from sawbones.readers.lists import Above
from sawbones.readers.passages import read_passages
from sawbones.readers.rolls import die_in, row_text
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
        elif not line or _RULED.fullmatch(line) or row_text(line[:80]) == "":
            pass
        elif (end := _read_grid(found, lines, at, heading, before)) > at:
            before = ""
        elif at >= no_list_until and (
            line[0] in "-*+•(<≤_0123456789" or (len(before) < 80 and die_in(before or heading))
        ):
            above = _above(heading, before)
            taken, no_list_until = _read_list(found, lines, at, above, len(filled), bullets_are_rolled)
            end, before = (no_list_until, "") if taken else (at + 1, line)
        else:
            end, before = at + 1, line
        at = end
    read_passages(found, list(enumerate(lines, start=1)), title)


def _above(heading: str, before: str) -> Above:
    caption = row_text(before[:400])
    instruction = re.match(r"(?i)roll\b|(?:\d*d[\d%]+)(?:$|\W+(?:result|effect|roll))", caption)
    if caption and len(caption) <= 80 and not caption.endswith(".") and not (instruction and heading):
        return Above(caption, die_in(caption) or die_in(heading), "")
    return Above(heading, die_in(heading) or (die_in(caption) if instruction else ""), die_in(caption))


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
    if not bulleted and any(
        lists.numbered_run(lines[each : each + 1], 0)[0] for each in range(at + 1, at + 4)[: len(lines) - at - 1]
    ):
        return False, at + 1
    rows, end = lists.unnumbered_run(lines, at)
    stats = "{" not in lines[at] and any(re.search(r"\b(?:AC|HD|hp|Armou?r Class)\b", text) for _, text in rows)
    return lists.read_unnumbered(found, rows, above, rolled and bulleted and not stats), end
