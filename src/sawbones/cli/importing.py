"""`sawbones import` and `sawbones export`."""

import os
import re
import sys
import zlib
from pathlib import Path
from typing import cast, get_args

import click

from sawbones import files, limits, readers
from sawbones.campaign import Campaign, archive, exporting, importing
from sawbones.campaign.importing import Import, Plan, Source
from sawbones.campaign.storage.paths import campaign_path
from sawbones.catalog.bestiary import Bestiary
from sawbones.catalog.statlines import AcStyle, Style, contract_shape, write_stat_line
from sawbones.cli.options import answer, check_output, imports_of, json_option, play_by_files_of, print_json
from sawbones.cli.posts import import_post
from sawbones.cli.reading import ac_option, creature_lines, passed_over, style_option, table_text
from sawbones.cli.room_keys import import_key
from sawbones.errors import Refusal
from sawbones.keys.reading import read_key
from sawbones.posts import codes
from sawbones.readers.corrections import Correction, field_called, labels
from sawbones.text.durations import counted

_BY_SUFFIX: dict[str, exporting.Format] = {".txt": "stat-lines", ".md": "markdown", ".csv": "csv"}
_MARKS = {
    "new": "",
    "held": "(already here) ",
    "replaces": "(replaces the old one) ",
    "renamed": "(renamed) ",
    "updates": "(updated) ",
}
_AC_QUESTION = "{}: which scale is a lone AC on? Unarmoured is 9 descending, 10 ascending, or 11 in basic-fantasy"
_NAMES_ASKED = 20


@click.command("import")
@click.argument("campaign")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path, allow_dash=True))
@ac_option
@style_option
@click.option(
    "--as", "kind", type=click.Choice(["party", "monsters", "key"]), help="What the file holds, if it was told wrongly."
)
@click.option("--name", default="", metavar="NAME", help="A name for stat lines that have none, or they are left out.")
@click.option("--replace/--keep-both", default=None, help="When the campaign has another of the same name.")
@click.option("--update", is_flag=True, help="Bring characters who are here already up to their sheets.")
@click.option(
    "--correct",
    multiple=True,
    metavar="LINE:WHAT=VALUE",
    help='Change what starts on a line, as in "12:hp=9". WHAT is name, count, ac, hd, hp, morale, damage, '
    "attacks, class, level, the game's own label, or a table's name or die.",
)
@click.option("--skip", multiple=True, type=int, metavar="LINE", help="Leave out the creature or table on this line.")
@click.option("--yes", "-y", is_flag=True, help="Ask nothing.")
@click.option("--dry-run", is_flag=True, help="Show what would be stored, and stop.")
@json_option
def import_(
    campaign: str,
    paths: tuple[Path, ...],
    ac: AcStyle | None,
    style: Style | None,
    kind: str | None,
    name: str,
    replace: bool | None,
    update: bool,
    correct: tuple[str, ...],
    skip: tuple[int, ...],
    yes: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Take creatures, tables, a party, a dungeon's key or a posted rule into a campaign.

    A key becomes a dungeon, and a sheet of characters joins the party. Other creatures go in the campaign's bestiary.
    The JSON of a whole campaign makes CAMPAIGN anew. A FILE of - is standard input.

    At a terminal it shows what it read, and asks. In a script it stores what it can and prints the problems.
    """
    if len(paths) > limits.FILES_IN_AN_IMPORT:
        raise Refusal(f"That is {len(paths):,} files: the limit is {limits.FILES_IN_AN_IMPORT:,} at a time.")
    asks = sys.stdin.isatty() and sys.stdout.isatty() and not (yes or as_json or Path("-") in paths)
    sources: list[Source] = []
    for path in paths:
        data = _bytes(path)
        if archive.is_archive(data):
            if paths[1:]:
                raise Refusal(f"{path} is a whole campaign. Import it by itself.")
            _whole(campaign_path(campaign), archive.read_archive(data, str(path)), dry_run, as_json)
            return
        if codes.is_a_post(data):
            if paths[1:]:
                raise Refusal(f"{path} is a post with a rule in it. Import it by itself.")
            with Campaign(campaign) as opened:
                import_post(
                    opened, codes.read_post(data, _filename(path) or "That"), bool(replace), asks, dry_run, as_json
                )
            return
        if not sources:
            play_by_files_of(campaign)
        if kind == "key" and paths[1:]:
            raise Refusal("Import one key at a time.")
        if not (paths[1:] or correct or skip or kind in ("party", "monsters")):
            own = Bestiary(imports_of(campaign)[1] if campaign_path(campaign).exists() else ())
            if key := read_key(data, _filename(path), own, ac, style, kind == "key"):
                with Campaign(campaign) as opened:
                    import_key(opened, key, replace is False, asks, dry_run, as_json)
                return
        elif paths[1:] and not kind and read_key(data, _filename(path)):
            raise Refusal(f"{path} is a dungeon's key. Import it by itself, or give --as monsters for its creatures.")
        sources.append(_source(path, data, ac, style, name, asks)._replace(party=kind == "party" if kind else None))
    if correct or skip:
        if sources[1:]:
            raise Refusal("--correct and --skip go by line, so they take one file at a time.")
        sources = [_with_corrections(sources[0], [*correct, *(f"{line}:skip=yes" for line in skip)])]
    with Campaign(campaign) as opened:
        if asks or dry_run:
            with opened.reading() as game:
                planned = Import(game, sources, replace, update)
            planned.check_corrections()
            _check_something_was_found(planned)
            if dry_run:
                _report(planned, False, as_json)
                return
            click.echo(_understood(planned))
            if planned.clashes and replace is None:
                question = f"The campaign has another {', '.join(planned.clashes[:5])}. Replace (y), or keep both (n)?"
                replace = click.confirm(question, any("replaces" in each for each in planned.outcomes().values()))
            if planned.changed and not update and click.confirm("Update the characters whose sheets have changed?"):
                update = True
                with opened.reading() as game:
                    planned = Import(game, sources, replace, update)
            if planned.news and not click.confirm(f"Import {planned.news}?", default=True):
                click.echo("Nothing was stored.")
                return
        done, result = importing.store(opened, sources, replace, update)
    _check_something_was_found(done)
    if asks:
        click.echo(str(result) or "Nothing is new.")
    else:
        _report(done, True, as_json)


def _bytes(path: Path) -> bytes:
    if str(path) == "-":
        return sys.stdin.buffer.read(limits.CAMPAIGN_JSON_BYTES + 1)
    return files.read_bytes(path, limits.CAMPAIGN_JSON_BYTES if path.suffix.lower() == ".json" else limits.FILE_BYTES)


def _filename(path: Path) -> str:
    return "" if str(path) == "-" else os.fsencode(path.name).decode(errors="replace")


def _source(path: Path, data: bytes, ac: AcStyle | None, style: Style | None, name: str, asks: bool) -> Source:
    filename = _filename(path)
    reading = readers.read(data, filename, ac, style)
    if reading.ac_in_doubt and asks:
        scales = click.Choice(["as-read", *get_args(AcStyle)])
        scale = click.prompt(_AC_QUESTION.format(filename), "as-read", type=scales)
        reading = reading if scale == "as-read" else readers.read(data, filename, cast(AcStyle, scale), style)
    names = {at: name for at, block in enumerate(reading.creatures) if not block.name}
    if asks and not name:
        for at in list(names)[:_NAMES_ASKED]:
            click.echo(f"Line {reading.lines[at]}: {write_stat_line(reading.creatures[at])}")
            names[at] = click.prompt("Its name (Enter leaves it out)", "", show_default=False)
    origin = filename and f"{filename} {zlib.crc32(os.fsencode(path.resolve())):08x}"
    return Source(filename or "pasted text", reading, origin, names=names)


def _with_corrections(source: Source, typed: list[str]) -> Source:
    reading = source.reading
    creatures: dict[int, Correction] = {}
    tables: dict[int, Correction] = {}
    for text in typed:
        match = re.fullmatch(r"(\d{1,9}) ?: ?(\w[\w ]{0,30}?) ?= ?(.+)", text)
        if not match or not (what := field_called(match[2])):
            known = f"{', '.join(labels().values()).lower()} or die"
            raise Refusal(f'Cannot read the correction "{text[:40]}". Write it like 12:hp=9, with {known}.')
        lines, corrections = (
            (reading.lines, creatures) if int(match[1]) in reading.lines else (reading.table_lines, tables)
        )
        if int(match[1]) not in lines:
            there = ", ".join(map(str, sorted({*reading.lines, *reading.table_lines})[:30]))
            raise Refusal(f"No creature or table starts on line {match[1]}. They start on: {there}.")
        correction = corrections.setdefault(lines.index(int(match[1])), Correction())
        setattr(correction, what, True if what == "skip" else match[3])
    return source._replace(creatures=creatures, tables=tables)


def _whole(path: Path, whole: archive.Archive, dry_run: bool, as_json: bool) -> None:
    made = not dry_run and archive.make_campaign(path, whole)
    if made:
        told = f"Made {path}"
    elif dry_run:
        told = "Nothing was stored."
    else:
        told = f"{path} is that campaign already."
    if as_json:
        print_json({"stored": made, "path": str(path), "events": whole.events})
    else:
        click.echo(f"A whole campaign, with {counted(whole.events, 'event')}. {told}")


def _check_something_was_found(planned: Import) -> None:
    if not any(planned.outcomes().values()):
        causes = [line for plan in planned.plans for line in _problems(plan)]
        raise Refusal("\n".join(["Nothing was imported.", *causes[:20]]))


def _problems(plan: Plan) -> list[str]:
    lines = [f"{plan.source.name}, line {line}: {message}" for line, message in plan.problems]
    if any(not plan.source.names.get(at) for at in plan.nameless):
        lines.append("Put a name and a colon before each nameless stat line, or give --name.")
    return lines


def _understood(planned: Import) -> str:
    lines = []
    for plan in planned.plans:
        entries = plan.party + plan.monsters
        lines += creature_lines([each.item for each in entries], (_MARKS[each.outcome] for each in entries))
        lines += [_MARKS[entry.outcome] + table_text(entry.item) for entry in plan.tables]
        reading = plan.source.reading
        if reading.creatures:
            lines.append(f"{plan.source.name} was read as {reading.style_names}.")
        if reading.notes:
            lines.append(passed_over(reading))
        for entry in plan.party:
            if entry.changes and entry.outcome == "held":
                lines.append(f"{entry.item.name}'s sheet differs: {entry.changes}. --update takes it.")
        for table in (entry.item for entry in plan.tables if entry.place in plan.built_in):
            fate = "Yours is used" if table.stands_in else "That one is still used, unless you give --replace,"
            lines.append(f'Sawbones has a table "{table.name}" too. {fate} wherever the program rolls by itself.')
        lines += _problems(plan)
    return "\n".join(lines)


def _report(planned: Import, stored: bool, as_json: bool) -> None:
    plans = planned.plans
    in_doubt = [plan.source.name for plan in plans if plan.source.reading.ac_in_doubt]
    if as_json:
        creatures = [
            contract_shape(entry.item) | {"outcome": entry.outcome, "party": bool(entry.side), "changes": entry.changes}
            for plan in plans
            for entry in plan.party + plan.monsters
        ]
        tables = [entry.item.model_dump() | {"outcome": entry.outcome} for plan in plans for entry in plan.tables]
        problems = [each._asdict() | {"file": plan.source.name} for plan in plans for each in plan.problems]
        found = {"creatures": creatures, "tables": tables, "problems": problems, "ac_in_doubt": in_doubt}
        print_json({"stored": stored and bool(planned.news)} | found)
        return
    click.echo(_understood(planned))
    for name in in_doubt:
        click.echo(f"{name} does not say which scale its AC is on. Check the lines above; --ac sets it.")
    verb = "Imported" if stored else "Nothing was stored. An import would take"
    nothing = "Nothing was stored." if planned.changed else "Nothing is new."
    click.echo(f"{verb} {planned.news}." if planned.news else nothing)


@click.command()
@click.argument("campaign")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--to",
    type=click.Choice(get_args(exporting.Format)),
    help="The default is stat-lines for a .txt FILE, markdown for .md, csv for .csv, and otherwise json.",
)
@click.option("--table", metavar="NAME", help="Only this table.")
@click.option("--force", is_flag=True, help="Overwrite FILE.")
@json_option
def export(
    campaign: str, file: Path | None, to: exporting.Format | None, table: str | None, force: bool, as_json: bool
) -> None:
    """Write out the whole campaign, its creatures, its tables or its dungeon. With no FILE, print it.

    json is the whole campaign, which `sawbones import` makes again. stat-lines is the living party and the imported
    creatures. key is the dungeon in play. markdown, csv and foundry are the imported tables.
    """
    to = to or _BY_SUFFIX.get(file.suffix.lower() if file else "", "json")
    with Campaign(campaign) as opened:
        if file is None or str(file) == "-":
            text = exporting.export(opened, to, table).text
            if as_json and to not in ("json", "foundry"):
                print_json({"text": text})
            else:
                click.echo(text, nl=False)
            return
        if file.exists() and file.samefile(opened.path):
            raise Refusal(f"{file} is the campaign file itself. Choose another name.")
        check_output(file, force)
        if to == "json" and table is None:
            archive.save_json(opened, file)
        else:
            files.write(file, exporting.export(opened, to, table).text)
    answer(as_json, {"path": str(file)}, f"Wrote {file}")
