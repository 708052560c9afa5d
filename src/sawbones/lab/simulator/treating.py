"""Gives a treatment, once `decisions.aid` has said who gives it to whom."""

from sawbones.combat.decisions import aid, resting
from sawbones.combat.decisions.battle import NOBODY, SOMEONE
from sawbones.lab.simulator import driving
from sawbones.lab.simulator.state import Battle, Fighter
from sawbones.rules.machine import events


def start(battle: Battle, patient: Fighter, helper: Fighter) -> int:
    """Gives the seconds that it takes, or `aid.NO_USE`."""
    rule, supplies = battle.rules[patient.rule], battle.teams[helper.team].supplies
    for at in range(len(rule.aids) if patient.treatable else 0):
        number = rule.aids[at]
        treatment = rule.treatments[number]
        if not aid.can_start(treatment.takes, battle.round_seconds, battle.in_fight):
            continue
        if treatment.supply != NOBODY and not aid.has_supplies(supplies[treatment.supply]):
            continue
        is_slow = treatment.takes > 0
        is_sure = is_slow and patient.always_treatable and number == 0
        if not is_sure and not give(battle, patient, helper.number, number, NOBODY, battle.now, is_slow):
            continue
        patient.treatment, patient.wound = number, NOBODY
        if treatment.supply != NOBODY:
            supplies[treatment.supply] = aid.use_supply(supplies[treatment.supply])
        if not battle.in_fight:
            patient.rest_at = resting.next_day(battle.now + treatment.takes)
        elif is_slow:
            battle.due = min(battle.due, battle.now + treatment.takes)
        return treatment.takes
    return aid.NO_USE


def finish(battle: Battle, patient: Fighter) -> None:
    """The end of an attempt that took time."""
    helper = patient.helper
    takes = battle.rules[patient.rule].treatments[patient.treatment].takes
    started = battle.now - takes
    patient.helper, patient.aid_at = NOBODY, aid.next_attempt(started, takes, battle.round_seconds)
    if not patient.dead and (helper == SOMEONE or battle.fighters[helper].up):
        give(battle, patient, helper, patient.treatment, patient.wound, started, False)


def give(battle: Battle, patient: Fighter, helper: int, treatment: int, wound: int, started: int, probe: bool) -> bool:
    """Says whether it applied. `wound` is a kind of condition, or NOBODY for the most urgent."""
    rule, body = battle.rules[patient.rule], patient.body
    if helper == SOMEONE:
        for at in range(len(rule.loans)):
            body.values[rule.loans[at].slot] = body.values[rule.loans[at].known] = 0
    else:
        driving.lend(battle, battle.fighters[helper], patient)
    only = NOBODY
    for at in range(body.count if wound != NOBODY else 0):
        if body.conditions[at].kind == wound and only == NOBODY:
            only = at
    events.treat(body, rule.treatments[treatment].entry, started, battle.now, battle.in_fight, only)
    changes_rule, patient.changes_rule = patient.changes_rule, False  # not while the loans are out
    applied = driving.play(battle, patient, probe)
    if helper != SOMEONE:
        keep_scores(battle, battle.fighters[helper], patient)
    if changes_rule and not patient.dead:
        patient.changes_rule = True
        driving.review(battle, patient)
    return applied


def keep_scores(battle: Battle, helper: Fighter, patient: Fighter) -> None:
    """A helper keeps a score that had to be rolled."""
    rule, lent, own = battle.rules[patient.rule], patient.body.values, helper.body.values
    for at in range(len(rule.loans)):
        loan = rule.loans[at]
        score = battle.rules[helper.rule].shared[loan.shared]
        if lent[loan.known] and not own[score.known]:
            own[score.first] = lent[loan.slot] - own[score.slot]
            own[score.slot], own[score.known] = lent[loan.slot], 1
