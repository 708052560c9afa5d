"""The simulator as a `decisions.host.Host`."""

from sawbones.combat.decisions import aid, attack_roll, attack_rules
from sawbones.combat.decisions.battle import MAGIC
from sawbones.lab.simulator import acting, chance, driving, setting_up, sums, timers, treating
from sawbones.lab.simulator.state import HIT_DICE, LEVEL, Battle, Fighter
from sawbones.rules.machine import effects, slots

can_affect, begin_action, affect, cure = acting.can_affect, acting.begin, acting.affect, acting.cure
total, work_out = sums.full_total, driving.work_out_numbers
treat, finish_off, suffer = treating.start, driving.kill, acting.suffer


def work_out_fallen(battle: Battle, fighter: Fighter) -> None:
    if battle.machine_has_run:
        driving.work_out_numbers(battle, fighter)


def pick(battle: Battle, count: int) -> int:
    return chance.below(battle, count)


def hit_points(fighter: Fighter) -> int:
    return fighter.body.values[slots.HP]


def most_hit_points(fighter: Fighter) -> int:
    return fighter.body.values[slots.MAX_HP]


def roll_surprise(battle: Battle, team: int) -> int:
    return chance.roll(battle, battle.surprise_die)


def roll_initiative(battle: Battle, group: int) -> int:
    return chance.roll(battle, battle.initiative_die)


def score(battle: Battle, fighter: Fighter, purpose: int) -> int:
    held, values = battle.rules[fighter.rule].shared[battle.scores_checked[purpose]], fighter.body.values
    return values[held.slot] if values[held.known] else battle.round_rules.checks[purpose].average


def roll_check(battle: Battle, fighter: Fighter, purpose: int, is_second: bool) -> int:
    return chance.roll(battle, battle.check_die)


def roll_morale(battle: Battle, best: Fighter) -> int:
    return chance.roll(battle, battle.morale_die)


def roll_surrender(battle: Battle, best: Fighter) -> int:
    return chance.roll(battle, battle.surrender_die)


def start_go(battle: Battle, first: int, end: int) -> None:
    if battle.due <= battle.now:
        timers.start_go(battle, first, end)


def can_act(battle: Battle, fighter: Fighter) -> bool:
    return effects.can_act(battle.rules[fighter.rule].program, fighter.body)


def roll_to_hit(battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
    return chance.roll_often(battle, battle.attack_dice[int(attack_roll.is_defended(battle, attacker, target))])


def roll_d20(battle: Battle) -> int:
    return chance.d20(battle)


def roll_damage(battle: Battle, attacker: Fighter, blow: int, target: Fighter, kind: int) -> int:
    if kind == attack_rules.USUAL:
        return chance.roll_often(battle, attacker.blows[blow].die)
    return chance.roll(battle, attacker.blows[blow].dice[kind])


def roll_armour(battle: Battle, attacker: Fighter, target: Fighter, points: int) -> int:
    return chance.roll_often(battle, battle.armour_dice[points])


def roll_bonus_die(battle: Battle, attacker: Fighter, target: Fighter) -> int:
    return chance.roll(battle, battle.bonus_die)


def damage_modifiers(attacker: Fighter, blow: int) -> tuple[int, int, int]:
    return attacker.blows[blow].bonus, attacker.blows[blow].bonus_dice, attacker.blows[blow].multiplier


def takes_unnoticed(target: Fighter, damage: int) -> bool:
    hp = target.body.values[slots.HP]
    if damage >= max(1, hp - target.alarm):
        return False
    target.body.values[slots.HP] = hp - damage
    return True


def strike(battle: Battle, attacker: Fighter, blow: int, target: Fighter, damage: int, critical: bool) -> bool:
    if takes_unnoticed(target, damage):
        return False
    if hit_points(target) - damage <= target.grave:
        driving.kill(battle, target)
        return False
    return driving.strike(battle, attacker, sort_of(attacker, blow), target, damage, critical)


def touch(battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> bool:
    return driving.is_touch_stopped(battle, attacker, sort_of(attacker, blow), target)


def sort_of(attacker: Fighter, blow: int) -> int:
    return attacker.blows[blow].sort | MAGIC * attacker.enchanted


def come_to(battle: Battle, fighter: Fighter, moment: int, other: Fighter, sort: int) -> bool:
    return battle.alters_attacks and acting.come_to(battle, fighter, moment, other, sort)


def attack_bonus(attacker: Fighter, blow: int) -> int:
    return attacker.blows[blow].to_hit


def armour(target: Fighter, attacker: Fighter, blow: int) -> int:
    return target.armour[attacker.blows[blow].missile]


def defence(target: Fighter, attacker: Fighter, blow: int) -> int:
    return target.defence[attacker.blows[blow].missile]


def has_shield(fighter: Fighter) -> bool:
    return fighter.has_shield


def taken_already(target: Fighter, damage: int) -> int:
    return 0


def level(battle: Battle, fighter: Fighter) -> int:
    return fighter.body.values[battle.rules[fighter.rule].shared[LEVEL].slot]


def hit_dice(battle: Battle, fighter: Fighter) -> int:
    return fighter.body.values[battle.rules[fighter.rule].shared[HIT_DICE].slot]


def healing_could_help(battle: Battle, fighter: Fighter) -> bool:
    return effects.healing_could_help(battle.rules[fighter.rule].program, fighter.body)


def bring(battle: Battle, fighter: Fighter) -> None:
    if fighter.body.values[slots.BRINGS]:
        setting_up.bring_in(battle, fighter)


def give_up(battle: Battle, side: int, surrenders: bool) -> None:
    for number in range(battle.sides[side].first, battle.sides[side].end):
        driving.flee(battle, battle.fighters[number])
    if battle.has_givers:
        driving.lose_givers(battle)


def let_go(battle: Battle, caster: Fighter) -> None:
    caster.lets_go = True
    driving.lose_givers(battle)
    caster.lets_go = False


def skill(battle: Battle, patient: Fighter, helper: Fighter) -> int:
    rule, shared, own = battle.rules[patient.rule], battle.rules[helper.rule].shared, helper.body.values
    found = 0
    for at in range(len(rule.skills)):
        score, guess = shared[rule.skills[at]], rule.guesses[helper.number * aid.SCORES_COMPARED + at]
        found = aid.with_score(found, own[score.slot] if own[score.known] else guess)
    return found


def would_rather_fall(fighter: Fighter) -> bool:
    return False


# The rest only tell, or keep what the table keeps. There is no log here.


def use_go(fighter: Fighter, blow: int) -> None: ...
def tell_attack(
    attacker: Fighter, blow: int, target: Fighter, die: int, bonus: int, edge: int, lands: bool, critical: bool
) -> None: ...
def tell_armour(stopped: int) -> None: ...
def note_extra_attack(fighter: Fighter, is_free: bool) -> None: ...
def end_extra_attack() -> None: ...
def waste(attacker: Fighter, target: Fighter, kept_off: bool) -> None: ...
def knock_down(battle: Battle, fighter: Fighter) -> None: ...
def tell_check(battle: Battle, fighter: Fighter, purpose: int, rolled: int, needed: int, passed: bool) -> None: ...
def tell_morale(battle: Battle, best: Fighter, rolled: int, bonus: int, held: bool) -> None: ...
def do_nothing(battle: Battle, fighter: Fighter) -> None: ...
def announce(battle: Battle, actor: Fighter, ability: int, count: int) -> None: ...
def lose_spell(battle: Battle, actor: Fighter, ability: int, to_a_check: bool) -> None: ...
def note_focus(caster: Fighter, ability: int) -> None: ...
