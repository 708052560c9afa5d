"""The creatures and random tables in a spreadsheet."""

import re
from collections.abc import Sequence

from sawbones.readers.findings import Findings
from sawbones.readers.grids import Grid, read_table_grid
from sawbones.readers.opening import Rows, Sheet, check_size, delimited_rows
from sawbones.readers.passages import read_passages
from sawbones.readers.rolls import DIE, add_table, die_in, read_span, weighted, with_our_rolls, without_die
from sawbones.readers.rosters import is_roster_header, read_roster
from sawbones.text.cells import unquoted

_TABLE_HEADER = re.compile(
    rf'"?(?:{DIE.pattern}|roll|weight)"?[,;]\S|"?1(?:-\d)?"?[,;]\S.*\n"?\d[-\d]*"?[,;]\S', re.IGNORECASE
)


def squared(rows: Rows) -> Grid:
    """Without empty rows or columns, and with every row as long as the longest."""
    rows = [(line, cells) for line, cells in rows if any(cells)]
    used = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell})
    check_size(len(rows) * len(used))
    return [(line, [cells[index] if index < len(cells) else "" for index in used]) for line, cells in rows]


def _grid(rows: Rows) -> Grid:
    return squared([(line, [unquoted(with_our_rolls(cell)) for cell in cells]) for line, cells in rows])


def read_delimited(found: Findings, text: str, title: str, certain: bool) -> bool:
    """Whether `text` was CSV or TSV. With no file name to go by, it must start with a header."""
    top = [line for line in text[:5000].split("\n") if line.strip()][:4]
    if not certain and not (
        _TABLE_HEADER.match("\n".join(top))
        or any(is_roster_header(re.split(r'"?[,;]"?', line.strip('"'))) for line in top)
    ):
        return False
    rows, fault = delimited_rows(text)
    if fault:
        found.report(fault[0], f"The rest of the file was left out: {fault[1]}")
    _read_sheet(found, _grid(rows), title)
    return True


def read_workbook(found: Findings, sheets: Sequence[Sheet], title: str) -> None:
    for sheet in sheets:
        known = len(found.problems)
        _read_sheet(found, _grid(sheet.rows), sheet.title or title)
        if len(sheets) > 1:
            found.problems[known:] = [
                problem._replace(message=f"{sheet.name}: {problem.message}") for problem in found.problems[known:]
            ]


def _read_sheet(found: Findings, grid: Grid, title: str) -> None:
    if not grid:
        return
    if read_roster(found, grid, title):
        return
    known = len(found.drafts)
    found.used = {line for line, _ in grid}  # a row is accounted for whole, below
    read_passages(found, [(line, text) for line, cells in grid for text in (*cells, "")])
    found.used = set()
    if read_table_grid(found, grid, title):
        return
    if len(found.drafts) > known:
        taken = {line for line, _ in found.drafts[known:]}
        for line, cells in grid:
            if line not in taken:
                found.pass_over(line, " ".join(filter(None, cells)))
        return
    # No numbers at all: each column is a list under its heading.
    for column, heading in enumerate(grid[0][1]):
        entries = weighted([(line, 1, cells[column]) for line, cells in grid[1:] if cells[column]])
        if die_in(heading) and all(read_span(entry.text) for entry in entries):
            found.leave_out(grid[0][0], f'"{heading[:40]}"', "It has rolls, but no results beside them.")
        elif len(entries) > 1:
            add_table(found, grid[0][0], without_die(heading), "", entries)
            if not die_in(heading):
                message = f'No column of rolls was found, so "{heading[:40]}" was read as the name of a plain list.'
                found.report(grid[0][0], message)
