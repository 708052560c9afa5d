"""Exact odds against the plainest method there is: every die of every path, with nothing merged or skipped."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones import dice
from sawbones.combat.decisions import timeline
from sawbones.lab.odds import Fall, odds
from sawbones.lab.odds.branching import copy
from sawbones.rules import Rule, load_rule
from sawbones.rules.machine import events, interpreter, ops
from sawbones.rules.machine.body import load_scores, new_body
from sawbones.rules.programs import program_of
from sawbones.rules.terms import FIXED_STATS

SCORES = {"CON": 4, "STR": 6, "INT": 12, "Luck": 9}


def branches(program, body):
    while (stop := interpreter.run(program, body)) != ops.STOP:
        if stop == ops.ROLL:
            for total, chance in (
                dice.distribution(program.rolls[interpreter.waiting_on(program, body)].expression).chances().items()
            ):
                branch = copy(body)
                interpreter.answer(program, branch, total)
                yield from ((end, chance * share) for end, share in branches(program, branch))
            return
    yield body, Fraction(1)


def dies(program, body, aid):
    """First aid every round from `aid` for a minute, and then only the timers."""
    helping = aid is not None and aid <= 60
    at = timeline.next_timer(program, body, timeline.instant(aid if helping else 10**6, timeline.AID), False)
    if at >= 0:
        events.fire_timer(program, body, at, False)
    elif helping and body.count and not body.dead:
        events.treat(body, program.treatments[0].entry, aid, aid, False, -1)
        aid += 10
    else:
        return int(body.dead)
    return sum(chance * dies(program, each, aid) for each, chance in branches(program, body))


def brute_force(rule, hp, aid):
    program = program_of(rule, narrated=False)
    body = new_body(program, 8, 8, FIXED_STATS | SCORES)
    load_scores(body, program.helper_stats, SCORES)
    events.hit(program, body, 0, False, 8 - hp, 0, False)
    return sum(chance * dies(program, each, aid) for each, chance in branches(program, body))


@pytest.mark.parametrize(
    ("name", "hp", "aid"),
    [
        *(("staunching", -2, 40), ("bleeding", -3, 30), ("bleeding", -5, None), ("trossley", -8, 50)),
        *(("save-or-die", 0, 50), ("trollsmyth", 0, 60), ("broken", 0, None), ("death-timer", 0, 10)),
        *(("roll-the-body", 0, 0), ("scars", -2, None), ("minus-ten", -7, 40)),
    ],
)
def test_built_in_rules(name, hp, aid):
    rule = load_rule(name)
    stats = {name: score for name, score in SCORES.items() if name != "Luck" or "Luck" in rule.text}
    assert odds(rule, Fall(hp, aid, stats, {"INT": 12})).dies == brute_force(rule, hp, aid)


TESTS = st.sampled_from(["hp < -2", "n > 1", "d3 > n", "1-in-2", "CON + hp < 1", "sore", "d2 + hp >= 0"])
STEPS = st.sampled_from(
    ["n += d2", "hp -= d2", "CON -= 1", "n = 0", "gain sore for 1 round", "lose sore", "die", "lose dying", "hp = 1"]
)
LINES = st.one_of(STEPS, st.builds("if {}: {}".format, TESTS, STEPS))
BLOCKS = st.lists(LINES, min_size=1, max_size=2).map("\n        ".join)


@settings(max_examples=40)
@given(st.tuples(BLOCKS, BLOCKS, BLOCKS, TESTS), st.integers(-3, 0), st.sampled_from([None, 10, 20]))
def test_random_rules(parts, hp, aid):
    text = """rule "Random"
counter n for one fall
when hit:
        gain dying for d2 rounds
        {}
condition sore "Sore"
condition dying "Dying", deadly:
    every round:
        {}
    when given "first aid":
        {}
    when time runs out:
        if {}: die
"""
    rule = Rule("random", text.format(*parts))
    assert odds(rule, Fall(hp, aid, {"CON": 4})).dies == brute_force(rule, hp, aid)
