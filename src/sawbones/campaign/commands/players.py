"""Players and the roster."""

import re

from sawbones.campaign.adventure import keeping
from sawbones.campaign.commands.fields import Anyone, Fields, Name
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.commands.roster import make, warn_of_what_is_not_played
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_many, living, plain
from sawbones.campaign.play import fighting, prospects
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.state import PARTY, Tone
from sawbones.campaign.town import healing, roster
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.rules.machine.body import NEVER


@command("player WHO NAME|none")
def player(play: Play, who: Anyone, name: Name = "") -> None:
    """Say who plays a character."""
    name = "" if name.lower() == "none" else name
    for creature in who:
        if creature.side != PARTY:
            raise Refusal(f"Only the party's characters have players. First: move {creature.name} to party")
        creature.was_last_played &= plain(creature.player) == plain(name)
        creature.player = name
    play.say([f"{name or 'Nobody'} plays ", Several(who), "."])


def _check_away(game: Game, who: list[Creature], **_: object) -> None:
    for creature in living(who):
        if creature.standing.has_departed or not game.is_ally(creature):
            raise Refusal(f'{creature.name} is not with the party. To keep them out of a fight, use "hide".')
        roster.check_can_leave(game, creature)


@command("away WHO [sharing]", check=_check_away)
def away(play: Play, who: list[Creature], sharing: bool = False) -> None:
    """Send a character to wait in the roster, where they earn no experience. With `sharing`, as on the page, they keep
    their share of what is owed.
    """
    _check_away(play, who)
    for creature in who:
        roster.enter(play, creature)
        if not sharing:
            play.table.earners[creature.id] = False
    play.say([Several(who, " sits", " sit"), " out."], True)
    for creature in (each for each in who if each.state == "dying"):
        if (deadline := prospects.deadline(play, creature)) != NEVER:
            play.say([creature, f" may die in the roster, from {play.when(deadline)}."], tone="warning")


def _those_who_are_out(members: list[Creature]) -> list[Creature]:
    """A spare comes in only by name. Those who left for good come only if there is nobody else."""
    alive = [each for each in members if each.state != "dead" and not each.is_spare]
    staying = [each for each in alive if not each.standing.has_departed]
    return [each for each in staying if not each.standing.is_active] or staying or alive


def _read_back(game: Game, text: str) -> Fields:
    if not text:
        raise Misworded
    return {"who": find_many(game, text, choose=_those_who_are_out)}


@command("back WHO", _read_back)
def back(play: Play, who: Anyone) -> None:
    """Take part again, after being away, fleeing, surrendering, playing possum, or being left or removed."""
    for creature in living(who):
        gist = (" joins the party.", " join the party.") if creature.is_spare else (" is back.", " are back.")
        tone: Tone = "story" if creature.is_spare else "plain"
        _bring_in(play, creature)
        play.say([creature, gist[0]], True, tone, gist=gist)


def _bring_in(play: Play, creature: Creature) -> None:
    fighting.seat(play, creature)
    if creature.is_in_roster:
        healing.end_a_stay_in_the_roster(play, creature)
    creature.standing, creature.is_spare = Standing.ACTIVE, False


def _read_spare(_: Game, text: str) -> Fields:
    if found := re.fullmatch(r"(?i)for ([^:]+)(?::(.*))?", text):
        return {"player": found[1], "line": found[2]}
    if text and ":" not in text:  # "spare goblin" is mercy, and "spare Sam" may be either name
        raise Misworded
    return {"line": text}


@command("spare [for PLAYER:] [STAT-LINE]", _read_spare)
def spare(play: Play, player: Name = "", line: str = "") -> None:
    """Put a character in the roster, ready for a death: `spare for Sam: Odo: hp 5`. With no line, one is rolled."""
    made = make(play, PARTY, line) if line else [keeping.new_character(play)]
    for creature in made:
        creature.player, creature.is_spare = player or creature.player, True
        roster.enter(play, creature)
        play.table.earners[creature.id] = False
    told = "" if line else _as_rolled(made[0])
    play.say([Several(made, " waits", " wait"), f" in the roster{player and f', for {player}'}{told}."])
    warn_of_what_is_not_played(play, made[0])


def _as_rolled(creature: Creature) -> str:
    """As in ": level 1 thief, hp 4, STR 9, DEX 16"."""
    calling = [f"level {creature.level} {creature.block.calling}"] if creature.block.character_class else []
    scores = [f"{name} {creature.stats[name]}" for name in games.in_play().scores.names if name in creature.stats]
    return ": " + ", ".join([*calling, f"hp {creature.max_hp}", *scores])


def _check_replace(game: Game, who: Creature, successor: Creature | None = None) -> None:
    if who.state != "dead" or who.side != PARTY:
        raise Refusal(f'{who.name} is not one of the party\'s dead. To change characters, use "away" and "back".')
    if who.successor and (taken := game.creature(who.successor)).state != "dead" and taken is not successor:
        raise Refusal(f"{taken.name} has taken the place of {who.name} already.")
    if successor and (successor.state == "dead" or successor.standing.has_departed or not game.is_ally(successor)):
        raise Refusal(f"{successor.name} is neither with the party nor in the roster.")


@command("replace WHO [with CHARACTER]", check=_check_replace)
def replace(play: Play, who: Creature, successor: Creature | None = None) -> None:
    """Bring in the next character of a dead one's player: one from the roster, or else a newly rolled one."""
    _check_replace(play, who, successor)
    successor, told = successor or roster.next_for(play, who), ""
    if not successor:
        successor = keeping.new_character(play)
        play.table.earners[successor.id], told = False, _as_rolled(successor)
    _bring_in(play, successor)
    successor.side, successor.player, who.successor = PARTY, who.player or successor.player, successor.id
    joins = " joins the party, in place of "
    play.say([successor, joins, who, f"{told}."], [successor, joins, who, "."], "story")
