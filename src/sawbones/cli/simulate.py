"""`sawbones simulate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from sawbones.cli.options import campaign_option, seed_option
from sawbones.cli.results import Results, results_options
from sawbones.cli.simulation_options import native_option, on_the_table, progress_line, read_fights, workers_option
from sawbones.errors import Refusal
from sawbones.lab import charts, simulation
from sawbones.lab.reports import CareerReport, FightReport
from sawbones.lab.summaries import fight_text
from sawbones.rules import library
from sawbones.rules.loading import read_settings
from sawbones.rules.programs import with_settings
from sawbones.rules.variants import read_game_variant, read_variant


@click.command()
@click.argument("files", metavar="[FIGHT.toml]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--fights", type=int, help="How many fights or careers (100,000), or expeditions (10,000).")
@click.option("--rule", "rules", multiple=True, help='The party\'s rule, like "bleeding bleed=1". Repeat to compare.')
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A setting of the party's rule.")
@click.option("--game", "games", multiple=True, help='The game or its house rules: "cleave=yes". Repeat to compare.')
@click.option("--career", type=int, help="Play this many fights in a row, taking the foes from each file in turn.")
@click.option("--rest", type=int, default=simulation.REST_DAYS, show_default=True, help="Days between those fights.")
@click.option("--dungeon", type=int, help="Send the party through the campaign's dungeon of this number, as it stands.")
@click.option("--key", type=click.Path(path_type=Path), help="Send the party through the numbered rooms in this file.")
@click.option(
    "--turn-back",
    multiple=True,
    help="Leave the dungeon with so many dead or down (2), at a share of the party's hit points (50%), or never. "
    "The default is both 2 and 50%.",
)
@click.option(
    "--route", help='The rooms to enter, in order: "1-4, 7a, 2:1-5", where 2: is a level. The default is all.'
)
@click.option("--wanderers", type=int, help="The chance in 6 of wandering monsters, in place of the dungeon's.")
@click.option("--level", type=int, help="The dungeon level of a --key, for its wanderers. The default is 1.")
@workers_option
@native_option
@campaign_option
@seed_option
@results_options
def simulate(
    files: tuple[Path, ...],
    fights: int | None,
    rules: tuple[str, ...],
    settings: tuple[str, ...],
    games: tuple[str, ...],
    career: int | None,
    rest: int,
    dungeon: int | None,
    key: Path | None,
    turn_back: tuple[str, ...],
    route: str | None,
    wanderers: int | None,
    level: int | None,
    workers: int | None,
    native: bool,
    campaign: str | None,
    seed: int | None,
    results: Results,
) -> None:
    """Play a fight, a career or a whole dungeon many times, until every fate is settled.

    With --campaign and no file, it plays the fight that is on that campaign's table. Several files make a career.
    With --dungeon or --key, the campaign's party or the file's goes through room after room. Ctrl+C stops it.

    \b
    sawbones simulate ambush.toml --rule bx --rule trossley --chart rules.png
    sawbones simulate ambush.toml ogre.toml --career 10 --rest 3
    sawbones simulate --campaign CAMPAIGN --dungeon 1
    """
    read, changes = read_fights(files, campaign, games), read_settings(settings)
    played_by = [read_game_variant(text, library.game()) for text in games]
    compared = [read_variant(text, changes) for text in rules]
    running = simulation.Settings(seed=seed, workers=workers, native=native)
    if dungeon is not None or key:
        from sawbones.cli import exploring

        if career is not None or read[1:] or compared[1:] or played_by[1:]:
            raise Refusal("An adventure takes one party under one rule, and no --career.")
        party = read[0] if read else exploring.party_of(campaign)
        if played_by:
            party = party.played_by(played_by[0])
        if compared or changes:
            party = party.under(compared[0] if compared else with_settings(party.party.rule, changes))
        adventure = exploring.adventure(campaign, dungeon, key, route or "", level, wanderers)
        exploring.explore(party, adventure, turn_back, fights, running, results)
        return
    if turn_back or (route, wanderers, level) != (None, None, None):
        raise Refusal("--turn-back, --route, --wanderers and --level go with --dungeon or --key.")
    read = read or [on_the_table(campaign)]
    if changes and not rules:
        compared = [with_settings(read[0].party.rule, changes)]
    if career is None:
        career = len(files) if len(files) > 1 else 0
    count = simulation.FIGHTS if fights is None else fights
    job = simulation.Job(
        fights=read, count=count, rules=compared, games=played_by, career=career, rest_days=rest, **running.model_dump()
    )
    with progress_line() as progress:
        reports = simulation.run(job, progress)
    results.show(reports, charts.of_reports, _as_json, fight_text.of_reports)


def _as_json(reports: Sequence[FightReport | CareerReport]) -> object:
    dumped = [report.model_dump() for report in reports]
    return dumped[0] if len(dumped) == 1 else {"reports": dumped}
