"""One attack, from its roll to its damage. Written in the subset of Python that Numba compiles.

Every roll is seen as the attacker's, and hits at or above what is needed. Hosts roll the dice as the game has them.
"""

from sawbones.combat.decisions import attack_rules
from sawbones.combat.decisions.attack_rules import NO_STEPS, Roll
from sawbones.combat.decisions.battle import MISSILE, NOBODY, PARTY_TEAM, Battle, Fighter
from sawbones.combat.decisions.host import Host
from sawbones.rules.games.parts.attack import LEVELS
from sawbones.rules.machine import modifiers

MISSED, NO_ROLL = 0, -1  # in place of the die of a hit


def is_defended(battle: Battle, attacker: Fighter, target: Fighter) -> bool:
    """The target rolls, and the attacker does not."""
    return battle.attacks.has_defence and target.team == PARTY_TEAM and attacker.team != PARTY_TEAM


def roll_for(battle: Battle, attacker: Fighter, target: Fighter) -> Roll:
    return battle.attacks.rolls[int(is_defended(battle, attacker, target))]


def attack(
    host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter, bonus: int, edge: int, is_sure: bool
) -> int:
    """Gives the die of a hit, or NO_ROLL for one that needs none. One that is stopped, or held back, has MISSED."""
    die = NO_ROLL
    if roll_for(battle, attacker, target).is_made and not is_sure:
        die = roll_to_hit(host, battle, attacker, blow, target, edge)
    return play_out(host, battle, attacker, blow, target, die, bonus, edge)


def play_out(
    host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter, die: int, bonus: int, edge: int
) -> int:
    roll, margin, results = roll_for(battle, attacker, target), 0, 0
    if die != NO_ROLL:
        margin, results = die + bonus - needed(host, battle, attacker, blow, target), roll.naturals[die].results
    lands = (margin >= 0 or results & attack_rules.HIT != 0) and results & attack_rules.MISS == 0
    host.tell_attack(attacker, blow, target, die, bonus, edge, lands, lands and results & attack_rules.MORE_DAMAGE != 0)
    attacker.margin, attacker.gave_an_opening = margin, results & attack_rules.FREE_ATTACK != 0
    is_felt = lands and hit(host, battle, attacker, blow, target, die, edge, results)
    if battle.attacks.harms_on_a_miss and not lands and results & attack_rules.MISS == 0:
        graze(host, battle, attacker, blow, target)
    if die != NO_ROLL and roll.naturals[die].target_suffers != NO_STEPS and not target.dead:
        target.wielded = 0
        host.suffer(battle, target, roll.naturals[die].target_suffers, attacker)
    if die != NO_ROLL and roll.naturals[die].attacker_suffers != NO_STEPS and not attacker.dead:
        attacker.wielded = blow
        host.suffer(battle, attacker, roll.naturals[die].attacker_suffers, target)
    return die if is_felt else MISSED


def attack_plainly(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
    """What `attack` comes to for one who `attacks_plainly`, at a foe who is up.

    The processor cannot guess whether a blow lands, so it is quicker to roll damage for a miss too.
    """
    d20 = host.roll_d20(battle)
    lands = (d20 == 20) | ((d20 > 1) & (d20 >= plainly_needed(host, battle, attacker, blow, target)))
    bonus, _, _ = host.damage_modifiers(attacker, blow)
    rolled = host.roll_damage(battle, attacker, blow, target, attack_rules.USUAL)
    damage = max(battle.attacks.least_damage, rolled + bonus) * lands
    if host.takes_unnoticed(target, damage):
        return d20 * lands
    return MISSED if host.strike(battle, attacker, blow, target, damage, d20 == 20) else d20


def attack_quickly(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
    """The same for one who `has_plain_damage`, where attacks are `is_quick`. A d20 is as good as its mirror."""
    d20 = host.roll_d20(battle)
    if roll_for(battle, attacker, target).naturals[d20].is_named:
        return play_out(host, battle, attacker, blow, target, d20, 0, 0)
    attacker.margin = d20 - needed(host, battle, attacker, blow, target)
    bonus, _, _ = host.damage_modifiers(attacker, blow)
    damage = max(
        battle.attacks.least_damage, host.roll_damage(battle, attacker, blow, target, attack_rules.USUAL) + bonus
    )
    damage = max(0, damage - stopped(host, battle, attacker, blow, target)) * (attacker.margin >= 0)
    if host.takes_unnoticed(target, damage):
        return d20 * (damage > 0)
    return MISSED if host.strike(battle, attacker, blow, target, damage, False) else d20


def plainly_needed(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
    return battle.attacks.usual_need + host.armour(target, attacker, blow) - host.attack_bonus(attacker, blow)


def roll_to_hit(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter, edge: int) -> int:
    mirror = roll_for(battle, attacker, target).mirror
    die = host.roll_to_hit(battle, attacker, blow, target)
    if edge:
        die = modifiers.kept(die, host.roll_to_hit(battle, attacker, blow, target), -edge if mirror else edge)
    return mirror - die if mirror else die


def needed(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
    """The die that hits, but for natural results."""
    roll = roll_for(battle, attacker, target)
    found = roll.needed - host.attack_bonus(attacker, blow)
    if roll.per_armour:
        found += roll.per_armour * armour(host, battle, attacker, blow, target)
    if len(roll.by_levels):
        row = max(0, min(host.level(battle, attacker), LEVELS - 1))
        found += roll.by_levels[row * LEVELS + max(0, min(host.level(battle, target), LEVELS - 1))]
    return found + host.defence(target, attacker, blow) if is_defended(battle, attacker, target) else found


def armour(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
    """The points that count. A shield that stops damage by itself is not among them."""
    rules = battle.attacks
    shield = rules.shield_stops > 0 and host.has_shield(target)
    return min(host.armour(target, attacker, blow) - shield, rules.most_armour)


def hit(
    host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter, die: int, edge: int, results: int
) -> bool:
    """False if it is stopped, or held back."""
    if attacker.blows[blow].is_touch:
        return not host.touch(battle, attacker, blow, target)
    has_a_choice = results & attack_rules.VICTIMS_CHOICE != 0
    falls = has_a_choice and host.would_rather_fall(target)
    if has_a_choice and not falls:
        results |= attack_rules.MAXIMUM_DAMAGE
    damage = roll_damage(host, battle, attacker, blow, target, edge, results)
    is_critical, is_felt = results & (attack_rules.CRITICAL | attack_rules.MORE_DAMAGE) != 0, False
    if not battle.attacks.only_highest:
        is_felt = wound(host, battle, attacker, blow, target, damage, is_critical, 0)
    elif target.highest.by == NOBODY or damage > target.highest.damage:
        held = target.highest
        held.by, held.blow, held.damage = attacker.number, blow, damage
        held.die, held.margin, held.is_critical = die, attacker.margin, is_critical
    if falls and not target.dead:
        host.knock_down(battle, target)
    return is_felt


def roll_damage(
    host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter, edge: int, results: int
) -> int:
    rules, dice = battle.attacks, attack_rules.USUAL
    bonus, bonus_dice, multiplier = host.damage_modifiers(attacker, blow)
    if edge > 0 and rules.has_dice_for_advantage:
        dice = attack_rules.WITH_ADVANTAGE
    elif edge < 0 and rules.has_dice_for_disadvantage:
        dice = attack_rules.WITH_DISADVANTAGE
    elif results & attack_rules.DOUBLE_DICE:
        dice, bonus_dice = attack_rules.DOUBLED, 2 * bonus_dice
    if results & attack_rules.MAXIMUM_DAMAGE:
        rolled = attacker.blows[blow].highest_rolls[dice]
    else:
        rolled = host.roll_damage(battle, attacker, blow, target, dice)
    damage = max(rules.least_damage, rolled + bonus + max(0, attacker.margin) * rules.adds_margin)
    for _ in range(bonus_dice):
        damage += host.roll_bonus_die(battle, attacker, target)
    damage *= max(1, 1 + multiplier)  # it is a modifier, so 1 doubles
    return damage * (2 if results & attack_rules.DOUBLE_DAMAGE else 1)


def graze(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> None:
    """The damage of a miss."""
    if attacker.blows[blow].is_touch or host.sort_of(attacker, blow) & MISSILE:
        return
    if armour(host, battle, attacker, blow, target) <= battle.attacks.miss_harms_up_to:
        damage = host.roll_damage(battle, attacker, blow, target, attack_rules.ON_A_MISS)
        wound(host, battle, attacker, blow, target, damage, False, 0)


def wound(
    host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter, damage: int, critical: bool, taken: int
) -> bool:
    """Armour has its say. `taken` is a lower blow that this one replaces. False if all of it is stopped."""
    turned = stopped(host, battle, attacker, blow, target)
    host.tell_armour(min(turned, damage))
    damage = max(0, damage - max(turned, taken))
    return not host.strike(battle, attacker, blow, target, damage, critical) and damage > 0


def stopped(host: Host, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
    """By the target's armour and shield."""
    rules, found = battle.attacks, 0
    if len(rules.stopped):
        points = max(0, min(armour(host, battle, attacker, blow, target), len(rules.stopped) - 1))
        found = rules.stopped[points]
        if found == attack_rules.ROLLED:
            found = max(0, host.roll_armour(battle, attacker, target, points))
    return found + rules.shield_stops if rules.shield_stops and host.has_shield(target) else found
