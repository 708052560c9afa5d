"""Creatures and tables in other tools' formats. Each reads back the same."""

import csv
import html
import io
import json
import re
from collections.abc import Sequence

from sawbones.catalog.random_table import RandomTable, Row
from sawbones.catalog.statlines import write_stat_line
from sawbones.combat.statblock import StatBlock
from sawbones.readers.rolls import DIE, row_text
from sawbones.readers.spreadsheets import FORMULA_STARTS


def as_stat_lines(creatures: Sequence[StatBlock]) -> str:
    return "".join(f"{write_stat_line(block)}\n" for block in creatures)


def _roll(row: Row) -> str:
    # A spreadsheet would take 1-2 for a date, but leaves an en dash alone.
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def _literal(text: str) -> str:
    """Text that no reader of Markdown or HTML takes for markup."""
    text = " ".join(text.split())
    risky = r"[<>&]" if row_text(text) == text and "\\" not in text else r"[<>&*_`\\{(]|\[(?=\[)"
    return re.sub(risky, lambda mark: html.escape(mark[0]) if mark[0] in "<>&" else f"&#{ord(mark[0])};", text)


def as_markdown(tables: Sequence[RandomTable]) -> str:
    parts = []
    for table in tables:
        rows = [f"| {_roll(row)} | {_literal(row.text).replace('|', chr(92) + '|')} |" for row in table.rows]
        parts.append("\n".join([f"## {_literal(table.name)}", "", f"| {table.die} | Result |", "|---|---|", *rows, ""]))
    return "\n".join(parts)


def as_csv(tables: Sequence[RandomTable]) -> str:
    """Each table under its name. Save it as "utf-8-sig", or Excel misreads all but plain letters."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for table in tables:
        rows = [(table.name, ""), (table.die, "Result"), *((_roll(row), row.text) for row in table.rows), ("", "")]
        for row in rows:
            cells = (" ".join(cell.split()) for cell in row)
            writer.writerow([f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell for cell in cells])
    return out.getvalue()


def as_foundry(table: RandomTable) -> str:
    """One RollTable, as Foundry's Import Data takes it. Foundry shows a [reference] as text."""
    results = []
    for row in table.rows:
        text = re.sub(
            rf"\[({DIE.pattern.partition(')')[2]}[-+*\d ]*)\]", r"[[\1]]", _literal(row.text), flags=re.IGNORECASE
        )
        text = re.sub(r"@(?=\w+\[)", "&#64;", text)
        weight = row.high - row.low + 1
        results.append(
            {"type": "text", "text": text, "description": text, "weight": weight, "range": [row.low, row.high]}
        )
    formula = "1d6*10+1d6" if table.die in ("d66", "1d66") else table.die
    document = {"name": table.name, "formula": formula, "replacement": True, "displayRoll": True, "results": results}
    return json.dumps(document, indent=2, ensure_ascii=False)
