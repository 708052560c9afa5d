"""First aid: who gives it, to whom, and when."""

from sawbones.durations import DAY
from sawbones.lab.arena import driving
from sawbones.lab.arena.state import AID_AT_ONCE, NO_AID, NOBODY, Field, Fighter, Setup, Team
from sawbones.rules import events
from sawbones.rules.body import NEVER


def treat(setup: Setup, field: Field, patient: Fighter, helper: Fighter, started: int, probe: bool) -> bool:
    """The helper's scores are lent to the patient's rule, and the helper keeps any that had to be rolled."""
    rule, skills = setup.rules[patient.rule], setup.rules[helper.rule].skills
    values, own = patient.body.values, helper.body.values
    for at in range(rule.loan_count):
        loan = rule.loans[at]
        values[loan.slot] = own[skills[loan.skill].slot]
        values[loan.known] = own[skills[loan.skill].other]
    events.treat(patient.body, rule.aid_entry, started, field.now, field.in_fight, NOBODY)
    applied = driving.play(setup, field, patient, probe)
    for at in range(rule.loan_count):
        loan, skill = rule.loans[at], skills[rule.loans[at].skill]
        if values[loan.known] and not own[skill.other]:
            lender = setup.rules[helper.rule]
            for score in range(lender.score_count):
                if lender.scores[score].slot == skill.slot:
                    own[lender.scores[score].other] = values[loan.slot] - own[skill.slot]
            own[skill.slot] = values[loan.slot]
            own[skill.other] = 1
    return applied


def seek(setup: Setup, field: Field, patient: Fighter, team: Team) -> None:
    """The team's best free helper starts on the patient. Failing that, notes when it is worth asking again."""
    rule, now = setup.rules[patient.rule], field.now
    patient.watching, patient.aid_at = True, NEVER
    if patient.body.dead or not patient.treatable:
        return
    soonest, slow = NEVER, rule.aid_takes > 0 and not field.in_fight
    for at in range(team.first, team.end):
        helper = field.fighters[setup.healers[at]]
        side = field.sides[helper.side]
        if helper.body.dead or not helper.present or helper.fled or helper.number == patient.number:
            continue
        if side.aid == NO_AID or (helper.team != patient.team and not side.tends_foes):
            continue
        if field.in_fight:
            if side.aid != AID_AT_ONCE:
                continue
        elif min(helper.due, helper.rest_at) <= now:
            driving.pass_time(setup, field, helper, now, events.HARMLESS_TIES)
        if not helper.up or helper.free_at > now:
            soonest = min(soonest, helper.free_at if helper.up else max(min(helper.due, helper.rest_at), now + 1))
        elif (slow and patient.always_treatable) or treat(setup, field, patient, helper, now, slow):
            patient.watching = False
            patient.aid_at = helper.free_at = now + max(rule.aid_takes, setup.round_seconds)
            if not field.in_fight:
                patient.rest_at = now + rule.aid_takes + DAY
                if rule.aid_takes:
                    patient.helper, patient.aid_at = helper.number, now + rule.aid_takes
            return
        elif patient.body.dead or not rule.choosy:
            soonest = NEVER
            break
    patient.aid_at = min(soonest, now + setup.round_seconds) if rule.polls and patient.body.count else soonest


def finish(setup: Setup, field: Field, patient: Fighter) -> None:
    """The end of an attempt that took time."""
    helper, started = field.fighters[patient.helper], field.now - setup.rules[patient.rule].aid_takes
    patient.helper, patient.aid_at = NOBODY, max(field.now, started + setup.round_seconds)
    if min(helper.due, helper.rest_at) <= field.now:
        driving.pass_time(setup, field, helper, field.now, events.HARMLESS_TIES)
    if helper.up and not patient.body.dead:
        treat(setup, field, patient, helper, started, False)


def give_at_once(setup: Setup, field: Field, team: Team) -> None:
    """On the team's go, the dying each take one comrade's attack. Aid that is longer than a round waits."""
    while True:
        best, soonest = NOBODY, NEVER + 1
        for at in range(team.first, team.end):
            patient = field.fighters[at]
            rule = setup.rules[patient.rule]
            waiting = patient.marked and patient.present and not patient.fled and not patient.body.dead
            ready = patient.aid_at <= field.now and rule.aid_takes <= setup.round_seconds
            if waiting and ready and patient.urgency < soonest:
                best, soonest = at, patient.urgency
        if best == NOBODY:
            return
        patient = field.fighters[best]
        seek(setup, field, patient, team)
        patient.aid_at = field.now + (1 if patient.watching else setup.round_seconds)
