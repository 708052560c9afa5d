"""An attack and its damage, at the table."""

from sawbones import dice
from sawbones.campaign.facts.kinds import Attacked, Blow, Struck
from sawbones.campaign.play import wounds
from sawbones.campaign.play.play import Play
from sawbones.combat import attacks, battle, numbers, powers, weapons
from sawbones.combat.creature import Condition, Creature
from sawbones.combat.statblock import Attack
from sawbones.rules.machine import effects, events
from sawbones.rules.terms import DAMAGE_TYPES


def swing(
    play: Play, attacker: Creature, target: Creature, blow: Attack, bonus: int = 0, backstab: bool = False
) -> int:
    """Gives the d20 if it hits and is not stopped, or else 0."""
    real, criticals = play.has_real_dice(attacker), play.table.options.criticals
    players = play.is_ally(attacker) and not target.hidden
    thac0, ac = numbers.thac0(attacker), numbers.armour_against(target, blow)
    bonus += numbers.to_hit(attacker, blow) + weapons.BACKSTAB_BONUS * backstab
    what = f"{attacker.name} attacks {target.name}{f' ({blow.name})' if blow.name else ''}"
    d20 = play.roll("1d20", what, real, players, by=[attacker])
    lands, most = attacks.lands(d20, thac0, ac, bonus), attacks.does_most_damage(d20, criticals)
    play.record(
        Attacked(
            who=play.who(attacker),
            target=play.who(target),
            weapon=", ".join(filter(None, [blow.name, "backstab" * backstab])),
            d20=d20,
            bonus=bonus,
            needed=thac0 - ac,
            ac=ac,
            result="critical hit" if most else "hit" if lands else "miss",
            effect=blow.effect if lands and blow.effect in powers.of(attacker.block).unknown else "",
        )
    )
    if not lands:
        return 0
    sort = weapons.sort_of(blow) | battle.MAGIC * (numbers.modifier(attacker, "enchanted") > 0)
    damage_type = ("", *DAMAGE_TYPES)[sort // battle.DAMAGE_TYPE]
    if not blow.damage:
        return 0 if _is_touch_stopped(play, attacker, target, sort, damage_type) else d20
    falls = most and _would_rather_fall(play, target)
    if most and not falls:
        rolled = dice.bounds(blow.damage)[1]
    else:
        rolled = play.roll(blow.damage, "damage", real, players, attacker)
    damage = attacks.damage_dealt(rolled, numbers.damage_with(attacker, blow))
    for _ in range(numbers.modifier(attacker, "bonus_dice")):
        damage += play.roll(attacks.BONUS_DIE, "more damage", real, players, attacker)
    damage = attacks.multiplied(
        damage, numbers.modifier(attacker, "multiplier") + weapons.BACKSTAB_MULTIPLIER * backstab
    )
    is_stopped = strike(play, target, damage, damage_type, attacks.is_critical(d20), attacker, sort)
    if falls and target.state != "dead":
        ends = play.table.clock + play.table.options.round_seconds
        setback = Condition(name="setback", label="Knocked down", ends=ends, modifiers={"melee": -2, "armour": -2})
        wounds.afflict(play, target, setback)
    return 0 if is_stopped else d20


def come_to(play: Play, creature: Creature, moment: int, other: Creature, sort: int) -> bool:
    """As `Host.come_to`."""
    if creature.state == "dead" or not any(each.rule for each in creature.conditions):
        return False
    event = wounds.RuleEvent(play, creature, actor=other)
    if not effects.notices(event.program, event.body, moment):
        return False
    battle.describe_blow(event.body, sort)
    events.come_to(event.program, event.body, moment, event.now, event.in_fight)
    event.finish()
    return events.was_stopped(event.body)


def _is_touch_stopped(play: Play, attacker: Creature, target: Creature, sort: int, damage_type: str) -> bool:
    event = wounds.RuleEvent(play, target, actor=attacker)
    if not event.program.stops_blows:
        return False
    battle.describe_blow(event.body, sort)
    events.touch(event.program, event.body, event.now, event.in_fight, event.patient.text(damage_type))
    event.finish()
    return events.was_stopped(event.body)


def counts_ammunition(play: Play, creature: Creature) -> bool:
    return play.table.options.ammunition and play.is_ally(creature)


def spend_ammunition(play: Play, attacker: Creature, blow: Attack, special: str) -> None:
    """`special` is the silver or magic kind that is shot, if any."""
    kind = weapons.ammunition(blow) if counts_ammunition(play, attacker) else ""
    for name in [special] if special else weapons.quivers(attacker, kind)[:1] if kind else ():
        attacker.items[name] -= 1
        if not attacker.items[name]:
            del attacker.items[name]
        if special and special not in attacker.items:
            play.say([attacker, f" shoots the last of their {special}."], play.is_ally(attacker), "warning")
        elif not special and not weapons.shots(attacker, kind):
            play.say([attacker, f" shoots their last {kind}."], True, "warning")


def _would_rather_fall(play: Play, target: Creature) -> bool:
    if play.plays_itself(target):
        return False
    options = ["Take maximum damage", "Take ordinary damage and fall"]
    for_player = play.is_ally(target) and not target.hidden
    return play.choose(f"{target.name} takes a critical hit", options, 0, for_player, [target]) == 1


def strike(
    play: Play,
    creature: Creature,
    damage: int,
    damage_type: str = "",
    critical: bool = False,
    by: Creature | None = None,
    sort: int | None = None,
) -> bool:
    """True if the blow is stopped. `sort` is a weapon's. With none, it is the referee's word."""
    # A rule may count a natural 20, but it is a critical hit only at a table that plays them.
    called_critical = critical and (by is None or play.table.options.criticals)
    blow = Blow(damage=damage, type=damage_type, critical=called_critical, by=play.who(by) if by else None)
    if damage <= 0:
        play.record(Struck(who=play.who(creature), blow=blow, hp=creature.hp))
        return False
    event = wounds.RuleEvent(play, creature, blow=blow, actor=by)
    if sort is not None:
        battle.describe_blow(event.body, sort)
    type_ = event.patient.text(damage_type)
    events.strike(event.program, event.body, event.now, event.in_fight, damage, type_, critical)
    event.finish()
    return events.was_stopped(event.body)
