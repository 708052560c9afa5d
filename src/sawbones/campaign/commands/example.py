"""Quick starts."""

from pydantic import BaseModel

from sawbones.campaign.commands import generating
from sawbones.campaign.commands.registry import command, run
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import PARTY
from sawbones.catalog.bestiary import example_foes
from sawbones.errors import Refusal
from sawbones.rules import games, library

EXAMPLE = "example"
_PARTY = (
    "add party Rolf: level 1 fighter, AC 4, hp 7, D 1d8, STR 14, CON 11, shield, helm",
    "add party Francis: level 1 cleric, AC 5, hp 5, D 1d6, WIS 14, CON 12, Healing 12, healer's kit",
    "add party Wren: level 1 thief, AC 7, hp 3, D 1d6, DEX 16, CON 9",
    "add party Ysolde: level 1 magic-user, AC 9, hp 3, D 1d4, INT 15, CON 13",
)


class Example(BaseModel):
    """Kept from the command that starts a guided example. Campaigns store this, so a field is never renamed."""

    party: list[int]
    last_creature: int  # no two examples have the same, so it marks the event that began this one
    fights: int
    is_guided: bool = True


@command("example [guided]")
def example(play: Play, guided: bool = False) -> None:
    """Set up a ready fight: four adventurers against six foes. With `guided`, the page leads you through it."""
    if play.table.present:
        raise Refusal("The example needs an empty table. Start a new campaign for it.")
    if _reads_the_party():
        for line in _PARTY:
            run(play, line)
    else:
        roll_party(play)
    run(play, f"add foes 6 {example_foes()}")
    run(play, "fight")
    party = [each.id for each in play.creatures if play.is_ally(each)]
    kept = Example(party=party, last_creature=play.table.creatures_made, fights=play.table.fights)
    play.put(EXAMPLE, kept if guided else None)
    if guided:  # the prompts say what to roll, so that luck has no part
        play.table.sides[PARTY].real_dice = True


@command("example alone")
def example_alone(play: Play) -> None:
    """Play on with the example, without its prompts."""
    kept = play.get(EXAMPLE, Example)
    if not (kept and kept.is_guided):
        raise Refusal("No prompts are showing.")
    kept.is_guided = False
    play.say("No more prompts. Until the next fight, Help can clear the example away.")


@command("roll party [COUNT]")
def roll_party(play: Play, count: int = len(_PARTY)) -> None:
    """Roll four characters, or so many, and seat them as the party."""
    generating.generate(play, "character", count, quietly=True)
    generating.keep(play, "character")


def _reads_the_party() -> bool:
    """Its lines are written for the usual game, and would mean something else on another scale."""
    game, usual = games.in_play(), games.rules_of(library.games()[0])
    return _way_of_reading(game) == _way_of_reading(usual)


def _way_of_reading(game: games.GameRules) -> tuple[object, ...]:
    armour, lines = game.armour, game.stat_lines
    return (
        armour.unarmoured,
        armour.better,
        lines.styles,
        lines.has_own_form,
        game.scores.names,
        game.characters.classes,
    )
