"""Attacks, initiative and morale."""

import re

from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields, SideName
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_many, living, names, plain, split_who
from sawbones.campaign.play import casting, d20, fighting, giving_up, initiative, morale, ranks, readiness, using
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import PARTY
from sawbones.campaign.town import roster
from sawbones.combat.creatures import skills
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.rules import games


def _check_fight(game: Game, **_: object) -> None:
    initiative.the_fight(game)


@command("initiative", check=_check_fight)
def roll_initiative(play: Play) -> None:
    """Roll initiative, as the game has it. `option initiative yes` rolls it unasked."""
    initiative.roll_afresh(play)


def _check_surprise(game: Game, side: str = "") -> None:
    initiative.the_fight(game)
    if not side and not games.in_play().surprise.surprised_on:
        raise Refusal(f'{games.in_play().title} has no roll for surprise. Say who is surprised, as in "surprise foes".')


@command("surprise [SIDE]", check=_check_surprise)
def surprise(play: Play, side: SideName = "") -> None:
    """Roll for the party and for its foes, or say which side is surprised. It loses this round. Name sides of foes one
    after another to surprise several.
    """
    _check_surprise(play, side)
    already = initiative.the_fight(play).surprised
    if not side:
        surprised = initiative.roll_surprise(play)
    elif play.table.sides[side].ally:
        surprised = [PARTY]
    else:
        surprised = [each for each in already if each not in (PARTY, side)] + [side]
    initiative.settle_surprise(play, surprised)


def _read_edge(text: str) -> tuple[str, str]:
    """Also by the game's own words for it."""
    rules = games.in_play().attack
    for edge, called in (("advantage", rules.advantage_is_called), ("disadvantage", rules.disadvantage_is_called)):
        rest, is_said = words.flag(text, re.escape(called)) if called else (text, False)
        if is_said:
            return rest, edge
    return words.edge(text)


def _read_attack(game: Game, text: str) -> Fields:
    who, rest = split_who(game, text, in_play=True)
    rest, edge = _read_edge(rest)
    rest, missile = words.flag(rest, "(?:with (?:a )?)?missiles?")
    rest, backstab = words.flag(rest, "back-?stab")
    rest, weapon = words.part(rest, "with")
    rest, bonus = words.bonus(rest)
    if weapon and not bonus and not any(using.routine_named(each, weapon) is not None for each in who):
        weapon, bonus = words.bonus(weapon)
    rest = re.sub(r"(?i)^(at|on|against|vs\.?) ", "", rest)
    at = find_many(game, rest, in_play=True) if rest else None
    how = {"weapon": weapon, "missile": missile, "backstab": backstab, "edge": edge, "bonus": bonus}
    return {"who": who, "at": at, **how}


def _check_attack(
    game: Game,
    who: list[Creature],
    at: list[Creature] | None = None,
    weapon: str = "",
    missile: bool = False,
    **_: object,
) -> None:
    """The command itself tries first, since a power or a condition may act where no weapon could."""
    roster.check_take_part([*who, *(at or [])])
    aimed, ready = living(at or []), _ready(game, who, weapon)
    if not readiness.can_any_strike(game, ready, aimed, weapon, missile):
        using.check_ammunition(game, ready, weapon, missile)
        raise Refusal(_why_no_blow(game, ready, aimed))


@command(
    "attack WHO [at TARGET] [with WEAPON] [missile] [backstab] [advantage|disadvantage] [+N]",
    _read_attack,
    _check_attack,
)
def attack(
    play: Play,
    who: list[Creature],
    at: list[Creature] | None = None,
    weapon: str = "",
    missile: bool = False,
    backstab: bool = False,
    edge: d20.Edge = "",
    bonus: int = 0,
) -> None:
    """Roll each attack, its damage and its powers: `attack goblins at Rolf, Wren`. Of several targets each picks one at
    random; with none named, it keeps its last target or goes by its side's tactics. With no weapon named, each uses
    whichever would do most.
    """
    roster.check_take_part([*who, *(at or [])])
    aimed, ready = living(at or []), _ready(play, who, weapon)
    if backstab and games.in_play().attack.backstab is None and not all(map(skills.backstab, who)):
        raise Refusal(f"{games.in_play().title} has no backstab among its rules for attacks.")
    if backstab and (missile or not aimed):
        raise Refusal("A backstab is made in melee, at a target whom you name.")
    for attacker in ready:
        attacker.hidden = False
        if attacker.standing is Standing.POSSUM:
            attacker.standing = Standing.ACTIVE
    before = len(play.facts)
    using.attack(play, ready, aimed, weapon, missile, bonus, backstab, edge)
    if len(play.facts) == before:
        using.check_ammunition(play, ready, weapon, missile)
        raise Refusal(_why_no_blow(play, ready, aimed))


def _why_no_blow(game: Game, ready: list[Creature], aimed: list[Creature]) -> str:
    if len(ready) == len(aimed) == 1:
        return f"{ready[0].name} has nothing that can strike {aimed[0].name} now."
    foes = [each for each in game.creatures if game.is_ally(each) != game.is_ally(ready[0])]
    if not aimed and not any(map(fighting.takes_part, foes)):
        return "There is nobody standing within reach. Name a target."
    fix = "Change the ranks, or overrule them: name one attacker and one target."
    return f"There is nobody standing within reach. {fix if ranks.are_kept(game) else 'Name a target.'}"


def _ready(game: Game, attackers: list[Creature], weapon: str) -> list[Creature]:
    if len(attackers) == 1:
        (one,) = attackers
        is_in_time = readiness.may_have_struck_first(game, one) or readiness.strikes_as_it_falls(game, one)
        ready = attackers if one.can_act or is_in_time else []
    else:
        lurking = [each for each in attackers if each.can_act and (each.hidden or each.standing is Standing.POSSUM)]
        ready = [each for each in attackers if fighting.takes_part(each) or readiness.strikes_as_it_falls(game, each)]
        lost_the_go = game.table.fight.lost_the_go if game.table.fight else []
        ready = [each for each in ready or lurking if each.id not in lost_the_go]
    if not ready:
        raise Refusal(f"{names(attackers)} cannot act.")
    if armed := [each for each in ready if not using.can_only_cast(each, weapon)]:
        return armed
    caster = ready[0]
    known = [*caster.spells, *(each.cast_as for each in casting.own_powers(caster) if each.cast_as), "SPELL"]
    raise Refusal(f"A spell is not rolled as an attack. Say which: cast {caster.name} {known[0]} on TARGETS")


def _read_morale(game: Game, text: str) -> Fields:
    text, bonus = words.bonus(text)
    text, skip = words.flag(text, "skip$")
    if not text:
        raise Misworded
    named = {"side": text} if plain(text) in game.table.sides else {"who": find_many(game, text, in_play=True)}
    return named | {"skip": skip, "bonus": bonus}


def _check_morale(game: Game, side: str = "", who: list[Creature] | None = None, **_: object) -> None:
    if not games.in_play().morale.is_rolled:
        raise Refusal(f'{games.in_play().title} has no roll for morale. Use "flee" or "surrender".')
    if who:
        roster.check_take_part(who)
        morale.able_to_check(living(who))
    else:
        initiative.the_fight(game)
        readiness.check_fighting(game, side)


@command("morale SIDE|WHO [skip] [+N]", _read_morale, _check_morale)
def check_morale(
    play: Play, side: SideName = "", who: list[Creature] | None = None, skip: bool = False, bonus: int = 0
) -> None:
    """Roll for the best morale of a side, a group or one hireling. If it breaks, they flee or surrender. `skip` waives
    a check that a side owes.
    """
    if bool(side) == bool(who) or (skip and (bonus or who)):
        raise Misworded
    _check_morale(play, side, who)
    if who:
        morale.check_some(play, who, bonus)
    else:
        morale.check(play, side, bonus, skip)


def _check_giving_up(_: Game, who: list[Creature]) -> None:
    roster.check_take_part(who)
    giving_up.able_to_give_up(who)


@command("flee WHO", check=_check_giving_up)
def flee(play: Play, who: list[Creature]) -> None:
    """Those who can act run away."""
    _check_giving_up(play, who)
    giving_up.give_up(play, who, flee=True)


@command("surrender WHO", check=_check_giving_up)
def surrender(play: Play, who: list[Creature]) -> None:
    """Those who can act give up, and can be captured."""
    _check_giving_up(play, who)
    giving_up.give_up(play, who, flee=False)
