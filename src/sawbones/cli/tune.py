"""`sawbones tune`."""

from pathlib import Path

import click

from sawbones.cli.options import campaign_option, seed_option
from sawbones.cli.results import Results, results_options
from sawbones.cli.simulation_options import native_option, on_the_table, progress_line, read_fights, workers_option
from sawbones.errors import Refusal
from sawbones.lab import charts, tuning
from sawbones.lab.reports import Measure, TuningReport
from sawbones.lab.summaries import tuning_text
from sawbones.rules.loading import read_settings
from sawbones.rules.programs import with_settings
from sawbones.rules.variants import read_game_variant, read_variant


@click.command()
@click.argument("file", metavar="[FIGHT.toml]", required=False, type=click.Path(path_type=Path))
@click.option(
    "--vary",
    required=True,
    metavar="NAME=VALUES",
    help="A setting of the party's rule or of the game, or a side's number. VALUES are a range (-20..-1) or a list "
    "(1d4,1d6). With none, it tries those near the present one.",
)
@click.option("--any-death", help='How often somebody in the party should die: 10%, or "1 in 10".')
@click.option("--wiped-out", help="Or how often all of the party should die.")
@click.option("--wins", help="Or how often the party should win.")
@click.option("--fights", type=int, default=tuning.FIGHTS, show_default=True, help="How many fights for each value.")
@click.option("--rule", help='The party\'s rule, like "bleeding bleed=1".')
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="Another setting of the party's rule.")
@click.option("--game", help='The game or its house rules: "cleave=yes".')
@workers_option
@native_option
@campaign_option
@seed_option
@results_options
def tune(
    file: Path | None,
    vary: str,
    any_death: str | None,
    wiped_out: str | None,
    wins: str | None,
    fights: int,
    rule: str | None,
    settings: tuple[str, ...],
    game: str | None,
    workers: int | None,
    native: bool,
    campaign: str | None,
    seed: int | None,
    results: Results,
) -> None:
    """Find the setting, or the number of foes, that makes a fight as deadly as you want.

    Give one of --any-death, --wiped-out and --wins. With --campaign and no file, it tunes the fight that is on that
    campaign's table.

    \b
    sawbones tune ambush.toml --rule minus-ten --vary dead_at=-20..-1 --any-death 10%
    sawbones tune --campaign CAMPAIGN --vary foes --wiped-out 1%
    """
    rates: dict[Measure, str | None] = {"any_death": any_death, "wiped_out": wiped_out, "wins": wins}
    given = [(measure, rate) for measure, rate in rates.items() if rate is not None]
    if len(given) != 1:
        raise Refusal("Say what you want with one of --any-death, --wiped-out and --wins, as in: --any-death 10%")
    ((measure, rate),) = given
    read = read_fights([file] if file else [], campaign, [game] if game else [])
    fight = read[0] if read else on_the_table(campaign)
    if game:
        fight = fight.played_by(read_game_variant(game, fight.game))
    if rule or settings:
        changes = read_settings(settings)
        fight = fight.under(read_variant(rule, changes) if rule else with_settings(fight.party.rule, changes))
    name, has_values, listed = vary.partition("=")
    values = tuning.read_values(listed)
    if has_values and not values:
        raise Refusal(f"Give the values to try, as in: --vary {name[:80]}=1..10")
    asked = tuning.Tuning(
        fight=fight,
        vary=name,
        values=values,
        wanted=tuning.read_rate(rate),
        measure=measure,
        count=fights,
        seed=seed,
        workers=workers,
        native=native,
    )
    with progress_line() as progress:
        report = tuning.tune(asked, progress)
    results.show(report, charts.of_tuning, TuningReport.model_dump, tuning_text.of_tuning)
