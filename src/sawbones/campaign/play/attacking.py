"""What an attack does to a creature and to a quiver, at the table."""

from types import SimpleNamespace
from typing import Any

from sawbones.campaign.facts.kinds import Blow, Struck
from sawbones.campaign.game import Game
from sawbones.campaign.play import wounds
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import weapons
from sawbones.combat.decisions import attack_roll, battle
from sawbones.combat.lineups import attacks
from sawbones.combat.stats.statblock import Attack
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.rules.machine import effects, events
from sawbones.text.plurals import singular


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
    return events.was_foiled(event.body)


def touch(play: Play, attacker: Creature, target: Creature, sort: int, damage_type: str) -> bool:
    """True if it is stopped."""
    event = wounds.RuleEvent(play, target, actor=attacker)
    if not event.program.stops_blows:
        return False
    battle.describe_blow(event.body, sort)
    events.touch(event.program, event.body, event.now, event.in_fight, event.patient.text(damage_type))
    event.finish()
    return events.was_stopped(event.body)


def supply_for(game: Game, creature: Creature, attack: Attack) -> weapons.Supply | None:
    return weapons.supply(creature, attack, game.is_ally(creature), game.table.options.ammunition)


def use_up(play: Play, attacker: Creature, supply: weapons.Supply) -> None:
    supply.use(attacker)
    if not supply.left(attacker):
        play.say([attacker, f" has used their last {singular(supply.what)}."], play.is_ally(attacker), "warning")


def stopped_by_armour(play: Play, creature: Creature) -> int:
    """Of a blow that the referee has rolled."""
    rules = games.in_play().armour
    if not (rules.stops or rules.shield_stops):
        raise Refusal(f"In {games.in_play().title}, armour takes nothing off damage.")
    real, for_player = play.has_real_dice(creature), play.is_ally(creature) and not creature.hidden

    def roll_armour(_battle: object, _attacker: object, _target: object, points: int) -> int:
        return play.roll(rules.stopped(points), rules.called.lower(), real, for_player, creature)

    # Nobody strikes, and there may be no fight, so this one object stands for the host, the battle and the fighters.
    alone: Any = SimpleNamespace(
        attacks=attacks.rules_of(games.in_play()),
        armour=lambda *_: numbers.armour_points(creature),
        has_shield=lambda _: numbers.has_shield(creature),
        roll_armour=roll_armour,
    )
    return attack_roll.stopped(alone, alone, alone, 0, alone)


def land(play: Play, creature: Creature, blow: Blow, critical: bool, by: Creature | None, sort: int | None) -> bool:
    """`critical` is what its rule hears, and `sort` is a weapon's."""
    if blow.damage <= 0:
        play.record(Struck(who=play.who(creature), blow=blow, hp=creature.hp))
        return False
    event = wounds.RuleEvent(play, creature, blow=blow, actor=by)
    if sort is not None:
        battle.describe_blow(event.body, sort)
    type_ = event.patient.text(blow.type)
    events.strike(event.program, event.body, event.now, event.in_fight, blow.damage, type_, critical)
    event.finish()
    return events.was_stopped(event.body)
