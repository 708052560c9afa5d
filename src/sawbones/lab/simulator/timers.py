"""Passing time: timers, the end of a round, and days of rest."""

from sawbones import limits
from sawbones.combat.decisions import resting, timeline
from sawbones.combat.decisions.battle import NOBODY
from sawbones.lab.simulator import chance, driving, setting_up, treating
from sawbones.lab.simulator.state import ENDLESS, Battle, Fighter
from sawbones.rules.machine import events, slots
from sawbones.rules.machine.body import NEVER

_MASK = 2**40 - 1


def start_go(battle: Battle, first: int, end: int) -> None:
    for place in range(first, end):
        for at in range(battle.marked_count):
            fighter = battle.fighters[battle.marked[at]]
            if fighter.due <= battle.now and fighter.group == battle.order[place]:
                pass_time(battle, fighter, battle.now, timeline.AID)


def end_round(battle: Battle) -> None:
    """The timers of the next round's last second wait for its end. An attempt that ends then is finished."""
    until = battle.now + battle.round_seconds
    if battle.due <= until:
        fire_until(battle, until)
    battle.now = until


def fire_until(battle: Battle, until: int) -> None:
    while battle.due <= until and not battle.trouble:
        battle.now = max(battle.now, battle.due)
        for at in range(battle.marked_count):
            patient = battle.fighters[battle.marked[at]]
            if patient.helper != NOBODY and patient.aid_at <= battle.now:
                treating.finish(battle, patient)
        if battle.now == until:
            break
        due = NEVER
        for at in range(battle.marked_count):
            fighter = battle.fighters[battle.marked[at]]
            if fighter.due <= battle.now:
                pass_time(battle, fighter, battle.now, timeline.END)
            due = min(due, fighter.due, NEVER if fighter.helper == NOBODY else fighter.aid_at)
        battle.due = due


def pass_time(battle: Battle, fighter: Fighter, second: int, step: int) -> None:
    """Its timers and days of rest, in order, up to that step of `timeline`."""
    body, until = fighter.body, timeline.instant(second, step)
    for _ in range(limits.TIMERS_IN_A_COMMAND):
        rule, when = battle.rules[fighter.rule], fighter.rest_at
        rested = timeline.instant(when, timeline.REST)
        rests = not body.dead and rested < until
        at = timeline.next_timer(rule.program, body, min(rested, until), battle.in_fight)
        before = 0
        if at >= 0:
            when = events.due(body, at)
            events.fire_timer(rule.program, body, at, battle.in_fight)
        elif rests and (rule.rests_unhurt or resting.is_needed(body)):
            fighter.rest_at = resting.next_day(when)
            healed = 0
            if resting.heals(rule.program, body):
                healed = chance.roll(battle, battle.rest_die)
            elif not rule.reads_clock:
                before = fingerprint(battle, fighter)
            events.heal(body, rule.program.on_rest, when, False, healed)
        elif rests:
            fighter.rest_at = NEVER
            continue
        else:
            return
        driving.play(battle, fighter, False)
        if battle.has_reserves and battle.in_fight and body.values[slots.BRINGS]:
            setting_up.bring_in(battle, fighter)
        if before and before == fingerprint(battle, fighter):
            # That day rolled nothing and changed nothing, and so would each until a timer goes off.
            fighter.rest_at = min(NEVER, resting.first_day_from(fighter.rest_at, fighter.due))
        if fighter.watching:
            fighter.aid_at = min(fighter.aid_at, when)
    battle.trouble = ENDLESS


def fingerprint(battle: Battle, fighter: Fighter) -> int:
    rule, body = battle.rules[fighter.rule], fighter.body
    mixed = chance.position(battle)
    for value in (body.values[slots.HP], body.values[slots.MAX_HP], body.count):
        mixed = (mixed * 1_000_003 + value) & _MASK
    for at in range(len(rule.kept)):
        mixed = (mixed * 1_000_003 + body.values[rule.kept[at]]) & _MASK
    for at in range(body.count):
        mixed = (mixed * 1_000_003 + body.conditions[at].kind + events.due(body, at)) & _MASK
    return mixed + 1
