"""From the end of a fight until every fate is settled."""

from sawbones import limits
from sawbones.durations import DAY
from sawbones.lab.arena import aid, driving
from sawbones.lab.arena.state import NOBODY, Field, Fighter, Ruleset, Setup
from sawbones.rules import events
from sawbones.rules.body import NEVER, Body
from sawbones.rules.program import IDLE

# At the same second: attempts end, then comrades get help, then foes, and only then do timers go off.
_FINISH, _COMRADE, _FOE, _TIMER = range(4)


def unsettled(rule: Ruleset, body: Body) -> bool:
    found = rule.own.unsettling
    for at in range(body.count):
        found |= rule.habits[body.conditions[at].kind].unsettling
    return found


def end_fight(setup: Setup, field: Field) -> None:
    now = field.now
    for at in range(field.marked_count):
        fighter = field.fighters[field.marked[at]]
        program = setup.rules[fighter.rule].program
        if fighter.due <= now:
            driving.pass_time(setup, field, fighter, now, events.ALL_TIES)
        if not fighter.body.dead:
            events.end_fight(program, fighter.body, now)
            if program.on_fight_end != IDLE:
                driving.play(setup, field, fighter, False)
        lost = field.winner != NOBODY and field.winner != fighter.team
        fighter.captive |= lost and fighter.present and not fighter.up and not fighter.fled
        fighter.rest_at = now + DAY
        fighter.aid_at = now if fighter.watching else max(fighter.aid_at, now)
        fighter.helper, fighter.steps = NOBODY, 0
    field.in_fight = False


def settle(setup: Setup, field: Field, horizon: int) -> None:
    """Follows all whose fate can still change, and the party in any case up to the horizon."""
    count = 0
    for at in range(field.marked_count):
        fighter = field.fighters[field.marked[at]]
        rule = setup.rules[fighter.rule]
        if not fighter.body.dead and (unsettled(rule, fighter.body) or (horizon > field.now and fighter.team == 0)):
            if tender(field, fighter) == NOBODY or not aid.treatable(rule, fighter.body):
                fighter.watching, fighter.aid_at = tender(field, fighter) != NOBODY, NEVER
            field.open[count] = fighter.number
            count += 1
    while count:
        best, first, soonest, foremost = 0, NEVER, NEVER, _TIMER + 1
        for at in range(count):
            fighter = field.fighters[field.open[at]]
            when, turn, urgent = min(fighter.due, fighter.rest_at), _TIMER, 0
            if fighter.aid_at <= when:
                when = fighter.aid_at
                turn = (
                    _FINISH
                    if fighter.helper != NOBODY
                    else _COMRADE
                    if tender(field, fighter) == fighter.team
                    else _FOE
                )
                urgent = aid.urgency(setup.rules[fighter.rule], fighter.body) if when <= first and count > 1 else 0
            if when < first or (when == first and (turn < foremost or (turn == foremost and urgent < soonest))):
                best, first, soonest, foremost = at, when, urgent, turn
        fighter = field.fighters[field.open[best]]
        rule, body = setup.rules[fighter.rule], fighter.body
        followed = fighter.team == 0 and first <= horizon
        if first < NEVER and not body.dead and (followed or unsettled(rule, body)):
            step(setup, field, fighter, first, foremost)
            fighter.steps += 1
            if fighter.steps == limits.TIMERS_IN_A_COMMAND:
                field.tally.unsettled += 1
            elif not body.dead and (followed or unsettled(rule, body)):
                continue
        count -= 1
        for at in range(best, count):
            field.open[at] = field.open[at + 1]


def tender(field: Field, fighter: Fighter) -> int:
    """The team that tends it: the winners, or after a stalemate its own."""
    if field.winner == NOBODY:
        return int(fighter.team) if field.stalemate else NOBODY
    return field.winner if fighter.present and not fighter.fled else NOBODY


def step(setup: Setup, field: Field, fighter: Fighter, when: int, turn: int) -> None:
    field.now = max(field.now, when)
    if min(fighter.due, fighter.rest_at) <= when:
        driving.pass_time(setup, field, fighter, when, events.ALL_TIES if turn == _TIMER else events.HARMLESS_TIES)
    if turn == _FINISH:
        aid.finish(setup, field, fighter)
    elif turn != _TIMER:
        aid.seek(setup, field, fighter, field.teams[tender(field, fighter)])
