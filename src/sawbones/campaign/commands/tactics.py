"""Ranks and tactics."""

import re
from typing import NamedTuple

from sawbones import limits
from sawbones.campaign import self_play
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields, SideName
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_many, living
from sawbones.campaign.play import goes, initiative, readiness, rounds
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.play.ranks import marches_with
from sawbones.campaign.state import PARTY
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.lineups.fights import Aid, Targets
from sawbones.errors import Refusal
from sawbones.text.sentences import listed


def _sides(game: Game, side: str) -> list[str]:
    return list(game.table.sides) if side.lower() in ("all", "everyone") else [words.side_name(game, side)]


def _check_auto(game: Game, side: str, to_the_end: bool = False, stop: bool = False) -> None:
    fight, sides, standing = initiative.the_fight(game), _sides(game, side), readiness.sides_standing(game)
    if stop:
        if not set(sides) & set(fight.automatic):
            raise Refusal("No such side is playing itself.")
    elif len(readiness.teams_standing(game)) < 2 and not (to_the_end and len(sides) > 1 and standing):
        raise Refusal('Nobody is left to fight. "end" ends the fight.')
    elif not set(sides) & standing:
        raise Refusal(f"Nobody on the side {side} is still fighting.")
    elif len(sides) == 1 and not to_the_end and not readiness.has_a_go_left(game, sides[0]):
        raise _no_go_left(side)


def _no_go_left(side: str) -> Refusal:
    return Refusal(f'The side {side} has no go left in this round. "next" ends the round.')


@command("auto SIDE|all [to the end] [stop]", check=_check_auto)
def auto(play: Play, side: str, to_the_end: bool = False, stop: bool = False) -> None:
    """A side plays itself by its tactics, with Sawbones rolling its dice: for this round, or `to the end` of the fight.
    `stop` gives it back to you. `auto all to the end` plays the fight out, and one `undo` takes that back.
    """
    fight = initiative.the_fight(play)
    if to_the_end and stop:
        raise Misworded
    _check_auto(play, side, to_the_end, stop)
    sides = _sides(play, side)
    if stop:
        _stop(play, sides)
        return
    play.automatic |= set(sides)
    if to_the_end and play.automatic.issuperset(readiness.sides_standing(play)):
        play.automatic |= set(play.table.sides)
        self_play.play_out(play)
    elif to_the_end:
        fight.automatic = sorted(play.automatic)
        play.say(f"From now on {listed(sides)} will play without you.")
        goes.take_present_go(play)
    elif len(sides) > 1:
        if self_play.play_round(play).battle.teams_standing > 1:
            play.automatic = set(fight.automatic)  # the next round's dice are theirs again
            rounds.pass_time(play, play.table.options.round_seconds)
    else:
        before = len(play.facts)
        goes.take_go(play, sides)
        if len(play.facts) == before:
            raise _no_go_left(side)


def _stop(play: Play, sides: list[str]) -> None:
    fight = initiative.the_fight(play)
    stopped = [side for side in fight.automatic if side in sides]
    fight.automatic = [side for side in fight.automatic if side not in sides]
    play.say(f"You play {listed(stopped)} again.")


@command("tactics SIDE [random|weakest|strongest|focus] [aid never|after|at once]")
def tactics(play: Play, side: SideName, targets: Targets | None = None, aid: Aid | None = None) -> None:
    """Say whom a side attacks and when it gives first aid, when it plays itself or is simulated. `aid after` waits
    until the fight is over.
    """
    if not targets and not aid:
        raise Misworded
    chosen = play.table.sides[side]
    chosen.targets, chosen.aid = targets or chosen.targets, aid or chosen.aid
    play.say(f"Tactics of {side}: {chosen.targets} targets, aid {chosen.aid}.")


class Placed(NamedTuple):
    who: Creature
    rank: int  # from 1 at the front

    def __str__(self) -> str:
        return f"{self.who.name} {self.rank}"


def _read_rank(game: Game, text: str) -> Fields:
    side, _, rest = (part.strip() for part in text.partition(":" if ":" in text else " "))
    if rest.lower() in ("none", "off"):
        return {"side": side}
    if not all(rank.strip(", ") for rank in rest.split("/")):
        raise Misworded
    order = [
        {"who": creature, "rank": number}
        for number, rank in enumerate(rest.split("/"), 1)
        for name in filter(str.strip, rank.split(","))
        for creature in find_many(game, name, in_play=True)
    ]
    return {"side": side, "order": order}


@command("rank SIDE: WHO / WHO / …|none", _read_rank)
def rank(play: Play, side: SideName, order: list[Placed] | None = None) -> None:
    """Set a side's ranks, front to back: `rank party: Brand, Thora / Pip`. Only the front rank strikes and is struck in
    melee, and when one falls the next steps up. Naming one attacker and one target overrules the ranks.
    """
    _check_marches_alone(play, side)
    ranks: dict[int, list[Creature]] = {}
    placed = set()
    for who, number in sorted(order or [], key=lambda each: each.rank):
        living([who])
        if marches_with(play, who) != side:
            raise Refusal(f"{who.name} is not with {side}.")
        if who.id in placed:
            raise Refusal(f"{who.name} is named twice.")
        placed.add(who.id)
        ranks.setdefault(number, []).append(who)
    play.table.sides[side].ranks = [[each.id for each in rank] for rank in ranks.values()]
    if not ranks:
        play.say(f"No ranks for {side}.", side == PARTY)
        return
    told = [part for rank in ranks.values() for part in (" / ", Several(rank))][1:]
    play.say([f"Ranks of {side}, front to back: ", *told, "."], side == PARTY)


def _check_marches_alone(play: Play, side: str) -> None:
    if side != PARTY and play.table.sides[side].ally:
        raise Refusal(f"Allies march with the party, so say party and not {side}.")


@command("width NUMBER|none [for SIDE]")
def width(play: Play, number: str, side: SideName = "") -> None:
    """Say how many can fight abreast in a corridor or on a stair: on every side, or on one. It ends with the fight."""
    abreast = 0 if re.fullmatch("(?i)none|off|open", number) else words.whole_number(number)
    if not 0 <= abreast <= limits.COMBATANTS:
        raise Refusal(f'A width is from 1 to {limits.COMBATANTS}, or "none".')
    if side:
        _check_marches_alone(play, side)
    (play.table.sides[side] if side else play.table).width = abreast
    whose = f" for {side}" if side else ""
    play.say(f"Room{whose}: {abreast} abreast." if abreast else f"Room{whose}: no limit.", not side)
