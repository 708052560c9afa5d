"""Options and output that commands share."""

import functools
import io
import json
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sawbones import files
from sawbones.errors import Refusal

if TYPE_CHECKING:
    from sawbones.catalog.random_table import RandomTable
    from sawbones.combat.stats.statblock import StatBlock
    from sawbones.rules import Rule

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
seed_option = click.option("--seed", type=int, help="Roll the same dice every time.")
game_option = click.option(
    "--game", metavar="GAME", help='A game\'s name or file, with any house rules: cairn, "bx cleave=yes".'
)
campaign_option = click.option(
    "--campaign", metavar="CAMPAIGN", help="Use this campaign's game, and the monsters and tables imported into it."
)


def check_output(file: Path, force: bool) -> None:
    if file.suffix.lower() == ".sawbones":
        raise Refusal(f"{file} is the name of a campaign file. Choose one with another ending.")
    if file.exists() and not force:
        raise Refusal(f"{file} already exists. Choose another name, or give --force.")


def output_option(command: Callable[..., None]) -> Callable[..., None]:
    """Saves what a command prints. PowerShell's > would garble it, and any shell's empties the file first."""

    @click.option("--output", "-o", type=click.Path(path_type=Path), help="Save it in this file. Safer than >.")
    @click.option("--force", is_flag=True, help="Overwrite the --output file.")
    @functools.wraps(command)
    def saving(output: Path | None, force: bool, **given: Any) -> None:
        if output is None or str(output) == "-":
            command(**given)
            return
        check_output(output, force)
        with redirect_stdout(io.StringIO()) as printed:
            command(**given)
        files.write(output, printed.getvalue())
        click.echo(f"Wrote {output}", err=True)

    return saving


def play_by_files_of(campaign: str) -> None:
    """For the rest of the command, the campaign's own files are in force, and those that it could take in."""
    from sawbones.campaign import Campaign
    from sawbones.rules import library

    with Campaign(campaign) as opened, opened.reading(), library.with_offers():
        at_hand = library.in_force()
    click.get_current_context().with_resource(library.using(at_hand))


def play_by(game: "Rule", name: str = "") -> None:
    """For the rest of the command. If its `name` is a path, the classes beside it come too."""
    from sawbones.combat.creatures import named_files
    from sawbones.rules.games import finding

    click.get_current_context().with_resource(named_files.playing(game, finding.files_beside(name) if name else []))


def play_by_option(text: str) -> None:
    """As --game has it. With no name, it changes the settings of the game in play."""
    from sawbones.rules import library
    from sawbones.rules.variants import read_game_variant, split_game

    play_by(read_game_variant(text, library.game()), split_game(text)[0])


def imports_of(campaign: str | None) -> "tuple[list[RandomTable], list[StatBlock]]":
    if campaign is None:
        return [], []
    from sawbones.campaign import Campaign

    with Campaign(campaign) as opened, opened.reading() as game:
        return game.own_tables, game.own_monsters


def answer(as_json: bool, for_scripts: object, for_people: str) -> None:
    click.echo(json.dumps(for_scripts) if as_json else for_people)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))
