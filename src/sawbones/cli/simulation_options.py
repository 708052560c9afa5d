"""What `simulate` and `tune` share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from sawbones.cli.options import imports_of, play_by, play_by_files_of
from sawbones.combat.lineups.fights import Fight
from sawbones.errors import Refusal
from sawbones.lab import simulation
from sawbones.lab.fight_files import read_fight
from sawbones.rules.games import finding
from sawbones.rules.variants import split_game

workers_option = click.option("--workers", type=int, help="How many cores to use, if not all. The result is the same.")
native_option = click.option("--native", is_flag=True, help="For a long run: compile for this processor. Needs Numba.")


def read_fights(paths: Sequence[Path], campaign: str | None, games: Sequence[str]) -> list[Fight]:
    """A file that names no game is read in the campaign's, or else in that of --game. The first one's stays in play."""
    if campaign:
        play_by_files_of(campaign)
    elif games:
        name, settings = split_game(games[0])
        if name:
            play_by(finding.find(name, {} if games[1:] else settings), name)
    own = imports_of(campaign)[1]
    fights = [read_fight(path, own) for path in paths]
    if fights:
        play_by(fights[0].game)
    return fights


def on_the_table(campaign: str | None) -> Fight:
    if campaign is None:
        raise Refusal("Name a fight file, or give --campaign to play the fight that is on its table.")
    from sawbones.campaign import Campaign
    from sawbones.lab.fights import from_table

    with Campaign(campaign) as opened, opened.reading() as game:
        return from_table(game)


@contextmanager
def progress_line() -> Iterator[simulation.Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield lambda done, total: click.echo(f"\r{done / total:4.0%} of {total:,}", nl=False, err=True)
    finally:
        click.echo(f"\r{' ' * 30}\r", nl=False, err=True)
