"""From the end of a fight until every fate is settled."""

from sawbones import limits
from sawbones.combat.decisions import aid, resting, rounds, timeline
from sawbones.combat.decisions.battle import NOBODY, PARTY_TEAM, SOMEONE
from sawbones.lab.simulator import driving, host, timers, treating
from sawbones.lab.simulator.state import Battle, Fighter
from sawbones.rules.machine import events
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.program import IDLE


def end_fight(battle: Battle) -> None:
    now = battle.now
    rounds.finish_off_losers(host, battle, battle.winner)
    for at in range(battle.marked_count):
        fighter = battle.fighters[battle.marked[at]]
        if fighter.due <= now:
            timers.pass_time(battle, fighter, now, timeline.END)
        if fighter.dead:
            continue
        program = battle.rules[fighter.rule].program
        events.end_fight(program, fighter.body, now)
        if program.on_fight_end != IDLE:
            driving.play(battle, fighter, False)
        fighter.captive |= battle.winner != NOBODY and rounds.is_at_mercy(fighter, battle.winner)
        await_help(battle, fighter)
    battle.in_fight = False


def await_help(battle: Battle, fighter: Fighter) -> None:
    fighter.tender = tender(battle, fighter)
    fighter.steps, fighter.rest_at = 0, resting.next_day(battle.now)
    if fighter.helper != NOBODY:
        fighter.rest_at = resting.next_day(fighter.aid_at)
    else:
        fighter.watching = fighter.tender != NOBODY
        fighter.aid_at = max(fighter.aid_at, battle.now) if fighter.watching & fighter.treatable else NEVER


def tender(battle: Battle, fighter: Fighter) -> int:
    """The team that may tend it: the winners, or after a stalemate its own."""
    if battle.winner == NOBODY:
        return fighter.team if battle.stalemate else NOBODY
    return battle.winner if fighter.present and not fighter.fled else NOBODY


def settle(battle: Battle, horizon: int) -> None:
    """Follows all whose fate can still change, and the party in any case up to the horizon."""
    count, battle.latest = 0, battle.now
    for at in range(battle.marked_count):
        fighter = battle.fighters[battle.marked[at]]
        when = next_event(battle, fighter, horizon)
        # One who can neither be helped nor help need not wait for the others.
        while (
            battle.shortcuts
            and not battle.has_givers
            and when < NEVER
            and fighter.aid_at == NEVER
            and not may_help(fighter)
        ):
            timers.pass_time(battle, fighter, when, timeline.END)
            fighter.busy_until, battle.latest = max(fighter.busy_until, when), max(battle.latest, when)
            when = next_event(battle, fighter, horizon)
        battle.open[count] = fighter.number
        count += when < NEVER
    while count:
        best = whose_turn(battle, count) if count > 1 else 0
        fighter = battle.fighters[battle.open[best]]
        when = next_event(battle, fighter, horizon)
        if when < NEVER:
            step(battle, fighter, when)
        if when == NEVER or fighter.dead or not (fighter.unsettled or horizon >= 0):
            count -= 1
            for at in range(best, count):
                battle.open[at] = battle.open[at + 1]
    battle.now = max(battle.now, battle.latest)


def may_help(fighter: Fighter) -> bool:
    return fighter.up and fighter.tender == fighter.team


def next_event(battle: Battle, fighter: Fighter, horizon: int) -> int:
    """NEVER once there is no need to follow it."""
    when = min(fighter.due, fighter.rest_at, fighter.aid_at)
    if fighter.dead or when > battle.cutoff:
        return NEVER
    if not (is_unsettled(battle, fighter) or (fighter.team == PARTY_TEAM and when <= horizon)):
        return NEVER
    fighter.steps += 1
    battle.tally.unsettled += fighter.steps == limits.TIMERS_IN_A_COMMAND
    return when if fighter.steps < limits.TIMERS_IN_A_COMMAND else NEVER


def is_unsettled(battle: Battle, fighter: Fighter) -> bool:
    """One who is whole again is followed no further, whatever more days of rest might bring."""
    if not fighter.unsettled:
        return False
    if resting.is_needed(fighter.body) or fighter.aid_at != NEVER:
        return True
    return battle.rules[fighter.rule].may_restore_scores and has_lost_a_score(battle, fighter)


def has_lost_a_score(battle: Battle, fighter: Fighter) -> bool:
    scores, values, found = battle.rules[fighter.rule].scores, fighter.body.values, False
    for at in range(len(scores)):
        found |= values[scores[at].slot] < values[scores[at].first]
    return found


def step_of_aid(fighter: Fighter) -> int:
    """The one in `timeline` that its `aid_at` is for."""
    if fighter.helper != NOBODY:
        return timeline.ATTEMPTS_END
    return timeline.AID if fighter.tender == fighter.team else timeline.AID_TO_FOES


def whose_turn(battle: Battle, count: int) -> int:
    """The soonest, and of those the most urgent. Early timers are played only when something waits on them."""
    best, first, soonest = 0, NEVER, NEVER
    for at in range(count):
        fighter = battle.fighters[battle.open[at]]
        helped = timeline.instant(fighter.aid_at, step_of_aid(fighter))
        turn = min(helped, timeline.instant(min(fighter.due, fighter.rest_at), timeline.REST))
        # Of equals the first listed, whatever the order that they fell in.
        urgency = min(fighter.urgency, NEVER // limits.COMBATANTS - 1) * limits.COMBATANTS + fighter.number
        if (turn < first) | ((turn == first) & (urgency < soonest)):
            best, first, soonest = at, turn, urgency
    return best


def step(battle: Battle, fighter: Fighter, when: int) -> None:
    battle.now = max(battle.now, when)
    helped = fighter.aid_at == when
    catch_up(battle, fighter, when, step_of_aid(fighter) if helped else timeline.END)
    if helped and fighter.helper != NOBODY:
        if fighter.helper != SOMEONE:
            catch_up(battle, battle.fighters[fighter.helper], battle.now, timeline.ATTEMPTS_END)
        treating.finish(battle, fighter)
    elif helped:
        seek_help(battle, fighter)


def catch_up(battle: Battle, fighter: Fighter, second: int, step_: int) -> None:
    """One whose fate is settled is not followed, but may come round in time to help."""
    if min(fighter.due, fighter.rest_at) <= second:
        timers.pass_time(battle, fighter, second, step_)


def seek_help(battle: Battle, patient: Fighter) -> None:
    """Failing that, notes when it is worth asking again."""
    now = battle.now
    patient.watching, patient.aid_at = patient.tender != NOBODY, NEVER
    if patient.dead or not patient.treatable or not patient.watching:
        return
    team = battle.teams[patient.tender]
    for number in range(team.first, team.end):
        helper = battle.fighters[number]
        if min(helper.due, helper.rest_at) <= now and aid.would_help(battle, helper, patient, False):
            catch_up(battle, helper, now, timeline.AID)
    if aid.offer(host, battle, patient, team.first, team.end, False):
        patient.watching = False
        return
    patient.aid_at = next_free_helper(battle, patient)
    if battle.rules[patient.rule].aid_watches_clock and patient.body.count:
        patient.aid_at = min(patient.aid_at, now + battle.round_seconds)


def next_free_helper(battle: Battle, patient: Fighter) -> int:
    """The soonest that one who is busy or down may be able to help."""
    team, soonest = battle.teams[patient.tender], NEVER
    for number in range(team.first, team.end):
        helper = battle.fighters[number]
        when = helper.busy_until if helper.up else max(min(helper.due, helper.rest_at), battle.now + 1)
        is_awaited = (when > battle.now) & aid.would_help(battle, helper, patient, False)
        soonest = min(soonest, when if is_awaited else NEVER)
    return soonest
