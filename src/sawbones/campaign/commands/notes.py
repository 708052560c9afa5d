"""Dice and notes."""

import re

from sawbones import dice
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import command
from sawbones.campaign.game import Game
from sawbones.campaign.kit_state import kit_of
from sawbones.campaign.play.play import Play
from sawbones.dice.labels import split_label


@command("roll DICE [open]")
def roll(play: Play, notation: str, public: bool = False) -> None:
    """Roll any dice: `3d6`, `d%`, `2-in-6`. Players see the result only if you add `open`."""
    rolled = dice.roll(notation, play.rng)
    chance, label = (each.strip() for each in split_label(notation))
    if re.fullmatch(r"(?i)\d+\W*in\W*\d+", chance):
        play.say(f"{label}{label and ': '}{chance} [{rolled.dice[0]}]: {'yes' if rolled.total else 'no'}", public)
    else:
        play.say(str(rolled), public)


@command("note TEXT")
def note(play: Play, text: str) -> None:
    """A note in the log, for the referee alone."""
    play.say(text, tone="story")


@command("say TEXT")
def say(play: Play, text: str) -> None:
    """A line of the story, for the players and the write-up."""
    play.say(text, True, "story")


def _read_table(game: Game, text: str) -> Fields:
    name, public = (text, False) if text in kit_of(game).tables else words.flag(text, "open$")
    return {"name": name, "public": public}


@command("table NAME [open]", _read_table)
def table(play: Play, name: str = "", public: bool = False) -> None:
    """Roll on any table, built in, your own or imported: `table weather`. Players see it only if you add `open`.
    `table` alone lists them.
    """
    tables = kit_of(play).tables
    if not name:
        play.say(f"The tables: {', '.join(tables.names())}.")
    else:
        play.say(f"{tables.get(name).name}: {tables.roll(name)}", public)
