"""Drives the machine on one fighter, and keeps the battle in step with what it did."""

from sawbones.combat.decisions import resting, totals
from sawbones.combat.decisions.battle import DAMAGE_TYPE, NOBODY, describe_blow, fall, rise
from sawbones.combat.stats import defence
from sawbones.combat.stats.attack_arithmetic import UNARMOURED
from sawbones.lab.simulator import chance, sums, wearing
from sawbones.lab.simulator.state import (
    ARMOUR_CLASS,
    FULL,
    HIT_DICE,
    LEVEL,
    LEVELS,
    Battle,
    Fighter,
)
from sawbones.rules.machine import effects, events, interpreter, modifiers, ops, slots
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.program import IDLE, NO_TEXT


def play(battle: Battle, fighter: Fighter, probe: bool) -> bool:
    """Plays out the event that has begun. Says whether a treatment applied; a probe stops as soon as one does."""
    offered = run_machine(battle, fighter, probe)
    if battle.has_givers:
        lose_givers(battle)
    return offered


def lose_givers(battle: Battle) -> None:
    """Tells each condition whose giver has fallen, in the order that the table would."""
    at = 0
    while at < battle.fighter_count:
        fighter = battle.fighters[battle.arrivals[at]]
        place = with_fallen_giver(battle, fighter) if fighter.marked and not fighter.dead else NOBODY
        if place == NOBODY:
            at += 1
        else:
            events.lose_giver(battle.rules[fighter.rule].program, fighter.body, place, battle.now, battle.in_fight)
            run_machine(battle, fighter, False)
            at = 0  # it may have fallen in its turn


def with_fallen_giver(battle: Battle, fighter: Fighter) -> int:
    """The position of the first such condition, or NOBODY."""
    for at in range(fighter.body.count):
        if effects.awaits_giver(battle.rules[fighter.rule].program, fighter.body.conditions[at]):
            giver = battle.fighters[fighter.body.conditions[at].giver - 1]
            if giver.fled or giver.lets_go or not effects.can_act(battle.rules[giver.rule].program, giver.body):
                return at
    return NOBODY


def run_machine(battle: Battle, fighter: Fighter, probe: bool) -> bool:
    rule, body = battle.rules[fighter.rule], fighter.body
    offered, battle.machine_has_run = False, True
    while True:
        stop = interpreter.run(rule.program, body)
        if stop == ops.STOP:
            break
        if stop == ops.ROLL:
            die = rule.dice[interpreter.waiting_on(rule.program, body)]
            total = 0
            for _ in range(interpreter.dice_wanted(rule.program, body)):
                total += chance.roll(battle, die)
            interpreter.answer(rule.program, body, total)
        elif stop == ops.OFFER:
            offered = True
            if probe:
                body.pc = IDLE
                return True
        elif stop == ops.FULL:
            battle.trouble = FULL
            break
    if body.dead:
        note_death(battle, fighter)
    elif (
        body.altered
        or fighter.changes_rule
        or (battle.in_fight and (rule.changes_numbers or not fighter.up))
        or (not fighter.marked and not (battle.in_fight and rule.is_idle))
    ):
        review(battle, fighter)
    return offered


def strike(battle: Battle, attacker: Fighter, sort: int, target: Fighter, damage: int, critical: bool) -> bool:
    """True if it is stopped."""
    rule, body = battle.rules[target.rule], target.body
    if rule.heeds_blows:
        lend(battle, attacker, target)
        describe_blow(body, sort)
        events.strike(rule.program, body, battle.now, True, damage, sort // DAMAGE_TYPE, critical)
    else:
        events.hit(rule.program, body, battle.now, True, damage, sort // DAMAGE_TYPE, critical)
        if body.count == 0:
            body.pc = rule.on_first_hit
    play(battle, target, False)
    return events.was_stopped(body)


def is_touch_stopped(battle: Battle, attacker: Fighter, sort: int, target: Fighter) -> bool:
    program, body = battle.rules[target.rule].program, target.body
    if not program.stops_blows:
        return False
    lend(battle, attacker, target)
    describe_blow(body, sort)
    events.touch(program, body, battle.now, True, sort // DAMAGE_TYPE)
    play(battle, target, False)
    return events.was_stopped(body)


def lend(battle: Battle, helper: Fighter, patient: Fighter) -> None:
    """The scores of a helper, an attacker or a caster, to where the other's rule reads them."""
    rule, scores = battle.rules[patient.rule], battle.rules[helper.rule].shared
    for at in range(len(rule.loans)):
        loan = rule.loans[at]
        patient.body.values[loan.slot] = helper.body.values[scores[loan.shared].slot]
        patient.body.values[loan.known] = helper.body.values[scores[loan.shared].known]


def kill(battle: Battle, fighter: Fighter) -> None:
    """Without the machine."""
    fighter.body.dead, fighter.body.cause = True, NO_TEXT
    fighter.body.values[slots.DIED_AT] = battle.now
    note_death(battle, fighter)
    if battle.has_givers:
        lose_givers(battle)


def note_death(battle: Battle, fighter: Fighter) -> None:
    if fighter.dead:
        return
    fighter.dead, fighter.dying, fighter.due = True, False, NEVER
    battle.teams[fighter.team].dead += fighter.counts
    battle.tally.fighters[fighter.number].deaths += 1
    if fighter.up:
        fall(battle, fighter)


def note_revival(battle: Battle, fighter: Fighter) -> None:
    fighter.dead, fighter.helper = False, NOBODY
    fighter.aid_at, fighter.tender, fighter.steps = NEVER, NOBODY, 0
    fighter.rest_at = resting.next_day(battle.now)
    battle.teams[fighter.team].dead -= fighter.counts
    battle.tally.fighters[fighter.number].deaths -= 1


def flee(battle: Battle, fighter: Fighter) -> None:
    if fighter.up:
        fighter.fled = True
        fall(battle, fighter)
        battle.tally.teams[fighter.team].flights += battle.teams[fighter.team].standing == 0


def review(battle: Battle, fighter: Fighter) -> None:
    """Notes what its conditions now add up to."""
    body = fighter.body
    if fighter.dead:
        note_revival(battle, fighter)
    if fighter.changes_rule and not effects.is_down_by_rule(battle.rules[fighter.rule].program, body):
        change_rule(battle, fighter)
    rule = battle.rules[fighter.rule]
    if not (fighter.marked or battle.in_fight):  # untouched until the fight was over, so nobody need tend it
        fighter.aid_at, fighter.tender, fighter.steps = NEVER, NOBODY, 0
        fighter.rest_at = min(fighter.rest_at, resting.next_day(battle.now))
    battle.marked[battle.marked_count] = fighter.number
    battle.marked_count += not fighter.marked
    fighter.marked, body.altered = True, False
    due, urgency = NEVER, NEVER + 1
    unsettled, treatable, always = rule.own.unsettling, rule.own.treatable, False
    for at in range(body.count):
        reaction = rule.reactions[body.conditions[at].kind]
        due = min(due, events.due(body, at))
        urgency = min(urgency, interpreter.urgency(rule.program, body, at))
        unsettled |= reaction.unsettling
        treatable |= reaction.treatable
        always |= reaction.always_treatable
    fighter.due, fighter.urgency, fighter.dying = due, urgency, urgency <= NEVER
    fighter.unsettled, fighter.treatable, fighter.always_treatable = unsettled, treatable, always
    battle.due = min(battle.due, due)
    if body.flees:
        body.flees = False
        flee(battle, fighter)
    can_act = effects.can_act(rule.program, body)
    if (can_act and battle.in_fight) or rule.changes_level:
        work_out_numbers(battle, fighter)
    if not can_act:
        if fighter.up:
            fall(battle, fighter)
    elif fighter.present and not fighter.up and not fighter.fled:
        rise(battle, fighter)


def work_out_numbers(battle: Battle, fighter: Fighter) -> None:
    """Those that every attack reads: what it came with, and what its scores and conditions have added since."""
    rule, body, start = battle.rules[fighter.rule], fighter.body, battle.starts[fighter.number]
    fighter.alarm, fighter.grave, fighter.stale = rule.alarm, rule.grave, True
    for at in range(len(rule.counters)):
        if body.values[rule.counters[at]]:
            fighter.alarm = NEVER
    attack_change = follow_level(battle, fighter) if rule.changes_level else 0
    for at in range(body.count):
        if rule.reactions[body.conditions[at].kind].hears_blows:
            fighter.alarm, fighter.grave = NEVER, -NEVER
    fighter.modified = sums.modified(battle, fighter)
    totals.work_out(sums, battle, fighter)
    wearer, moment = (battle, fighter), fighter.moment
    body.values[rule.shared[ARMOUR_CLASS].slot] = defence.armour_class(wearing, wearer, start.ac, modifiers.ALWAYS)
    for missile in range(2):
        holding = moment | modifiers.of_a_blow(missile == 1)
        fighter.armour[missile] = UNARMOURED - defence.armour_class(wearing, wearer, start.ac, holding)
        fighter.defence[missile] = sums.total(0, battle, fighter, modifiers.DEFENCE, modifiers.PLUS, holding, NOBODY)
    fighter.has_shield = defence.has_shield(wearing, wearer)
    work_out_blows(battle, fighter, attack_change)


def work_out_blows(battle: Battle, fighter: Fighter, attack_change: int) -> None:
    fighter.has_plain_damage = battle.shortcuts and not fighter.may_cleave
    for at in range(fighter.blow_count):
        blow = fighter.blows[at]
        holding = totals.of_blow(fighter, blow.sort)
        to_hit = sums.total(0, battle, fighter, modifiers.ATTACKS, modifiers.PLUS, holding, at)
        to_hit += sums.of_finesse(battle, fighter) if blow.has_finesse else 0
        blow.to_hit = blow.base_to_hit + attack_change + to_hit
        blow.bonus = sums.total(blow.base_bonus, battle, fighter, modifiers.DAMAGE, modifiers.PLUS, holding, at)
        blow.bonus_dice = sums.total(0, battle, fighter, modifiers.BONUS_DICE, modifiers.PLUS, holding, at)
        blow.multiplier = sums.total(0, battle, fighter, modifiers.MULTIPLIER, modifiers.PLUS, holding, at)
        fighter.has_plain_damage &= not (blow.is_touch or blow.is_lost or blow.is_blast)
        fighter.has_plain_damage &= blow.bonus_dice <= 0 and blow.multiplier <= 0
    fighter.attacks_plainly = fighter.has_plain_damage and battle.attacks.is_plain


def follow_level(battle: Battle, fighter: Fighter) -> int:
    """Sets its hit dice and saves, and gives what has been added to its attack bonus."""
    shared, values = battle.rules[fighter.rule].shared, fighter.body.values
    level = battle.starts[fighter.number].levels[max(0, min(values[shared[LEVEL].slot], LEVELS - 1))]
    for at in range(len(level.scores)):
        values[shared[HIT_DICE + at].slot] = level.scores[at]
    return level.attack_change


def change_rule(battle: Battle, fighter: Fighter) -> None:
    """Its fall is over. It takes its scores to the later rule, where the conditions that are left have no steps."""
    start, values = battle.starts[fighter.number], fighter.body.values
    old, new = battle.rules[fighter.rule], battle.rules[start.later_rule]
    for slot in range(old.value_count):
        battle.carried[slot] = values[slot]
    for slot in range(slots.COUNT, new.value_count):
        values[slot] = start.later_body.values[slot]
    for at in range(len(old.shared)):
        source, target = old.shared[at], new.shared[at]
        if battle.carried[source.slot] != start.body.values[source.slot]:
            values[target.slot] = battle.carried[source.slot]
            values[target.known] = battle.carried[source.known]
            values[target.first] = battle.carried[source.first]
    for at in range(fighter.body.count):
        condition = fighter.body.conditions[at]
        condition.kind += start.kind_offset
        condition.place += start.place_offset
        condition.repeats = NEVER
    fighter.rule, fighter.changes_rule = start.later_rule, False
