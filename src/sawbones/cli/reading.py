"""`sawbones read`."""

import sys
from collections.abc import Iterable
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from sawbones import files, limits
from sawbones.catalog.statlines import STYLES, AcStyle, Style, write_stat_line
from sawbones.cli.options import answer, game_option, json_option, output_option, play_by_option, print_json
from sawbones.errors import Refusal, did_you_mean
from sawbones.text.durations import counted

if TYPE_CHECKING:
    from sawbones.catalog.random_table import RandomTable
    from sawbones.combat.stats.statblock import StatBlock
    from sawbones.readers import Reading

_ALL_DESCRIBED, _FIRST_DESCRIBED = 500, 20  # in a file of up to so many creatures, and in a longer one

ac_option = click.option(
    "--ac", type=click.Choice(get_args(AcStyle)), help="How to read an armour class that stands alone."
)
style_option = click.option(
    "--style", type=click.Choice(list(STYLES)), help="The game that the stat blocks are from, if it was told wrongly."
)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@ac_option
@style_option
@game_option
@click.option("--as", "kind", type=click.Choice(["key", "monsters"]), help="What it holds, if it was told wrongly.")
@click.option("--table", "table_name", metavar="NAME", help="Only this table.")
@click.option(
    "--to", type=click.Choice(["stat-lines", "markdown", "csv", "foundry"]), help="Print it in another format."
)
@click.option("--as-rule", is_flag=True, help="Print a death table, or a post's rule, as a rule file.")
@click.option("--roll", default="", help='With --as-rule: what is rolled, such as "1d12 + damage".')
@click.option("--kills", multiple=True, metavar="ROLLS", help="With --as-rule: rows that kill, such as 2-3.")
@click.option("--dying", multiple=True, metavar="ROLLS=TIME", help='Rows that kill unless aid comes: "4=1d6 turns".')
@click.option("--disables", multiple=True, metavar="ROLLS=TIME", help='Rows that put out of action: "5=2d6 rounds".')
@click.option("--maims", multiple=True, metavar="ROLLS", help="Rows that leave a wound for good.")
@click.option("--tells", multiple=True, metavar="ROLLS", help="Rows that only show their text, as unmarked ones do.")
@json_option
@output_option
def read(
    file: Path,
    ac: AcStyle | None,
    style: Style | None,
    game: str | None,
    kind: str | None,
    roll: str,
    table_name: str | None,
    to: str | None,
    as_rule: bool,
    as_json: bool,
    **marks: tuple[str, ...],
) -> None:
    """Show the creatures, tables, rooms or posted rule in FILE, and store nothing.

    It takes text, Markdown, CSV, Excel and OpenDocument sheets, and other tools' JSON. - is standard input.

    \b
    sawbones read wounds.txt --as-rule --kills 2 --dying "3=1d6 turns" --maims 4 -o ours.rule
    """
    from sawbones import readers
    from sawbones.keys import reading as keys
    from sawbones.posts import codes

    if game:
        play_by_option(game)
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if str(file) == "-" else files.read_bytes(file)
    filename = "" if str(file) == "-" else file.name
    if codes.is_a_post(data):
        from sawbones.cli.posts import show_post

        show_post(codes.read_post(data, filename or "That"), as_rule, as_json)
        return
    wants_a_part = as_rule or to or roll or table_name is not None or any(marks.values()) or kind == "monsters"
    if not wants_a_part and (key := keys.read_key(data, filename, None, ac, style, kind == "key")):
        if as_json:
            parts = readers.Reading() if key.dungeon.plan else readers.read(data, filename, ac, style)
            print_json(parts.contract_shape() | keys.contract_shape(key))
        else:
            click.echo(f"{keys.summary(key)}\n{counted(len(key.dungeon.rooms), 'room')}. Nothing was stored.")
        return
    reading = readers.read(data, filename, ac, style)
    if table_name is not None:
        reading.tables = [_named(reading, table_name)]
    if (roll or any(marks.values())) and not as_rule:
        raise Refusal(f"{'--roll' if roll else 'Marking rows'} needs --as-rule.")
    if not (as_rule or to):
        if as_json:
            print_json(reading.contract_shape())
        else:
            click.echo(_summary(reading))
        return
    text = _as_rule(_only_table(reading), marks, roll) if as_rule else _converted(reading, to)
    answer(as_json, {"text": text}, text.rstrip("\n"))
    for line, message in reading.problems:
        click.echo(f"Line {line}: {message}", err=True)


def _named(reading: "Reading", name: str) -> "RandomTable":
    for table in reading.tables:
        if table.name.casefold() == name.casefold():
            return table
    raise Refusal(f'The file has no table "{name}".{did_you_mean(name, (table.name for table in reading.tables))}')


def _only_table(reading: "Reading") -> "RandomTable":
    if not reading.tables:
        cause = "".join(f" Line {line}: {message}" for line, message in reading.problems[:1] if "table" in message)
        raise Refusal(f"The file holds no random table.{cause}")
    if len(reading.tables) > 1:
        names = ", ".join(f'"{table.name}"' for table in reading.tables[:10])
        raise Refusal(f"The file holds {len(reading.tables)} tables. Pick one with --table: {names}.")
    return reading.tables[0]


def _as_rule(table: "RandomTable", marks: dict[str, tuple[str, ...]], roll: str) -> str:
    from sawbones.readers.death_table import read_marks, rule_from_table

    return rule_from_table(table, read_marks(table, marks), roll=roll)


def _converted(reading: "Reading", to: str | None) -> str:
    from sawbones import readers

    if to == "foundry":
        return readers.as_foundry(_only_table(reading))
    if not (reading.creatures if to == "stat-lines" else reading.tables):
        raise Refusal(f"The file holds no {'creature' if to == 'stat-lines' else 'random table'}.")
    if to == "stat-lines":
        return readers.as_stat_lines(reading.creatures, reading.sides)
    return readers.as_markdown(reading.tables) if to == "markdown" else "\ufeff" + readers.as_csv(reading.tables)


def table_text(table: "RandomTable") -> str:
    rolls = (row.low if row.low == row.high else f"{row.low}-{row.high}" for row in table.rows)
    rows = "".join(f"{roll:>8}  {row.text}\n" for roll, row in zip(rolls, table.rows, strict=True))
    return f"{table.name} ({table.roll})\n{rows}"


def creature_lines(blocks: "list[StatBlock]", marks: Iterable[str] = ()) -> list[str]:
    """Each one's stat line after its mark, and under the first so many, how it will play."""
    from sawbones.catalog import how_it_plays

    lines, described = [], _FIRST_DESCRIBED if blocks[_ALL_DESCRIBED:] else len(blocks)
    for place, (block, mark) in enumerate(zip(blocks, chain(marks, repeat("")), strict=False)):
        lines.append(mark + write_stat_line(block))
        if place < described:
            lines += [f"    {line}" for line in how_it_plays.of_block(block)]
    if blocks[described:]:
        lines.append(f"Only the first {described} are told as they will play.")
    return lines


def passed_over(reading: "Reading") -> str:
    lines = list(dict.fromkeys(note.line for note in reading.notes))
    listed = ", ".join(map(str, lines[:20])) + (" and more" if lines[20:] else "")
    return f"Words of no creature or table were passed over on line{'s' if lines[1:] else ''} {listed}."


def _summary(reading: "Reading") -> str:
    parts = ["".join(f"{line}\n" for line in creature_lines(reading.creatures))] if reading.creatures else []
    parts += map(table_text, reading.tables)
    if reading.creatures:
        parts.append(f"Read as {reading.style_names}.\n")
    if reading.notes:
        parts.append(passed_over(reading) + "\n")
    if reading.problems:
        parts.append("".join(f"Line {line}: {message}\n" for line, message in reading.problems))
    found = counted(len(reading.creatures), "character" if reading.is_party else "creature")
    totals = f"{found}, {counted(len(reading.tables), 'table')}, {counted(len(reading.problems), 'problem')}."
    return "\n".join([*parts, f"{totals} Nothing was stored."])
