"""`sawbones new`, `do`, `play` and `show`."""

import sys
from contextlib import ExitStack
from random import Random

import click

from sawbones.campaign import Campaign, Result
from sawbones.campaign.campaign import read_rolls
from sawbones.campaign.views import summary
from sawbones.cli.options import answer, json_option, print_json, seed_option
from sawbones.errors import Refusal


def _print(result: Result, as_json: bool) -> None:
    if as_json:
        question = result.question and result.question.model_dump()
        print_json({"log": [line.model_dump() for line in result.lines], "question": question})
    elif result.lines or result.question:
        click.echo(f"Waiting: {result.question.text}" if result.question else str(result))


@click.command()
@click.argument("campaign")
@click.option("--game", metavar="GAME", help="A game's name or file, if not B/X. See `sawbones rules list games`.")
@json_option
def new(campaign: str, game: str | None, as_json: bool) -> None:
    """Make an empty campaign. A bare title goes in your data folder. It never overwrites."""
    with Campaign.create(campaign, game) as made:
        answer(as_json, {"path": str(made.path)}, f"Made {made.path}")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("campaign")
@click.argument("command", nargs=-1, required=True)
@click.option(
    "--rolls",
    default="",
    metavar="5,3",
    help="The totals of real dice, in the order they are needed. When they run out Sawbones rolls, and any left over "
    "are an error.",
)
@seed_option
@json_option
def do(campaign: str, command: tuple[str, ...], rolls: str, seed: int | None, as_json: bool) -> None:
    """Play one table command. `sawbones do CAMPAIGN help` lists them.

    A choice takes its default, and a wait runs through. Dice are needed creature by creature, in the order they were
    added: a table's roll, then the place of the wound, then times.

    \b
    sawbones do CAMPAIGN hit Rolf 7 --rolls 5,3
    """
    if unknown := [word for word in command if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    with Campaign(campaign) as opened:
        _print(opened.do(" ".join(command), read_rolls(rolls), seed=seed), as_json)


@click.command()
@click.argument("campaign")
@seed_option
@json_option
def play(campaign: str, seed: int | None, as_json: bool) -> None:
    """Play table commands at a prompt, or one a line from standard input.

    The prompt has completion and history. Standard input stops at a bad line. Both also take `show` and `quit`.
    """
    seeds = Random(seed)
    with Campaign(campaign) as opened, ExitStack() as at_the_end:
        at_the_end.callback(opened.finish)
        if sys.stdin.isatty():
            from sawbones.cli.prompt import converse

            converse(opened, seeds)
            return
        for number, line in enumerate(map(str.strip, sys.stdin), 1):
            if line.lower() in ("quit", "exit"):
                return
            if line.lower() == "show":
                _show(opened, as_json)
            elif line and not line.startswith("#"):
                try:
                    _print(opened.do(line, seed=seeds.getrandbits(63)), as_json)
                except Refusal as refusal:
                    raise Refusal(f"Line {number}: {refusal}\nThe lines before it were played.") from None


@click.command()
@click.argument("campaign")
@json_option
def show(campaign: str, as_json: bool) -> None:
    """Show the clock, the game and every creature.

    In JSON, a creature's `state` is `up` (can act), `down` (cannot act, and is in no danger), `dying` (a timer or an
    undecided roll may kill) or `dead`.
    """
    with Campaign(campaign) as opened:
        _show(opened, as_json)


def _show(campaign: Campaign, as_json: bool) -> None:
    with campaign.reading() as game:
        if as_json:
            print_json(summary.as_data(game))
        else:
            click.echo(summary.as_text(game))
