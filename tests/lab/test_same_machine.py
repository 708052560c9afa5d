"""One rule, three uses: the machine in plain Python, compiled, and at the table."""

import ctypes
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest

from sawbones import dice
from sawbones.combat.decisions import timeline
from sawbones.errors import Refusal
from sawbones.lab.odds import Fall, odds
from sawbones.lab.simulator import records, state
from sawbones.lab.simulator.dice_tables import alias_table
from sawbones.rules import load_rule
from sawbones.rules.analysis.optimizer import optimized
from sawbones.rules.machine import events, interpreter, ops, slots
from sawbones.rules.machine.body import Body, new_body
from sawbones.rules.machine.program import Program
from sawbones.rules.programs import program_of
from sawbones.rules.rule import BUILT_IN

RULES = sorted(path.stem for path in BUILT_IN.glob("*.rule"))
HIT, TIMER, AID, REST, END = range(5)


def happen(program, body, event, now, number, first_aid, faces):
    """One event, with each roll's face fixed beforehand."""
    if event == HIT:
        events.hit(program, body, now, True, number, 0, number == 6)
    elif event == AID:
        events.treat(body, first_aid, now, now, False, -1)
    elif event == REST:
        events.heal(body, program.on_rest, now, False, number)
    elif event == END:
        events.end_fight(program, body, now)
    else:
        at = timeline.next_timer(program, body, timeline.instant(now, timeline.END), True)
        if at >= 0:
            events.fire_timer(program, body, at, False)
    stop = ops.NOTE
    while stop != ops.STOP:
        stop = interpreter.run(program, body)
        if stop == ops.ROLL:
            interpreter.answer(program, body, faces[interpreter.waiting_on(program, body)])


@dataclass
class Faces:
    rolled: list[int]


def happen_to_records(program: Program, body: Body, event: int, now: int, number: int, first_aid: int, faces: Faces):
    happen(program, body, event, now, number, first_aid, faces.rolled)
    return 0


@pytest.fixture(scope="module")
def native():
    pytest.importorskip("numba")
    from sawbones.lab.compiler import native

    return native


@pytest.fixture(scope="module")
def happen_compiled(native):
    address, number = ctypes.c_void_p, ctypes.c_int64
    return native.loaded(native.compiled(happen_to_records), address, address, number, number, number, number, address)


def lives(program, rng):
    """Runs of events, each for a fresh body."""
    totals = [list(dice.distribution(roll.expression).weights) for roll in program.rolls]
    for _ in range(60):
        now, life = 0, []
        for _ in range(12):
            now += rng.choice([0, 10, 10, 600, 90_000])
            life.append((rng.choice([HIT, HIT, TIMER, TIMER, AID, REST, END]), now, rng.randint(1, 6)))
        yield [(*event, [rng.choice(each) for each in totals]) for event in life]


@pytest.mark.parametrize("name", RULES)
def test_numba_gives_what_python_gives(name, native, happen_compiled):
    program = program_of(load_rule(name), narrated=False)
    packed = native.in_memory(program)
    first_aid = program.treatments[0].entry
    for life in lives(program, Random(1)):
        body = new_body(program, 5, 5, {})
        memory = native.in_memory(body)
        for *event, faces in life:
            happen(program, body, *event, first_aid, faces)
            happen_compiled(packed, memory, *event, first_aid, native.in_memory(Faces(faces)))
            found = records.Record(bytearray(memory), ctypes.addressof(memory)).read(Body)
            assert found.values == body.values
            assert (found.dead, found.cause, found.count) == (body.dead, body.cause, body.count)
            assert found.conditions[: body.count] == [body.conditions[at] for at in range(body.count)]


@pytest.mark.parametrize("name", RULES)
def test_an_optimized_program_does_the_same(name):
    plain = program_of(load_rule(name), narrated=False)
    programs = plain, optimized(plain, state.CODE, state.VALUES).program
    assert programs[1].code != programs[0].code

    def summary(program, body):
        kept = [slots.HP, slots.MAX_HP, *(each.slot for each in (*program.stats.values(), *program.counters))]
        kept += [stat.first for stat in plain.changed_stats]
        held = [body.conditions[at] for at in range(body.count)]
        held = [(c.kind, program.kinds[c.kind].disabling and c.place, c.ends, c.repeats) for c in held]
        return body.dead, body.cause, [body.values[slot] for slot in kept], held

    for life in lives(plain, Random(2)):
        pairs = [(program, new_body(program, 5, 5, {})) for program in programs]
        for *event, faces in life:
            for program, body in pairs:
                happen(program, body, *event, program.treatments[0].entry, faces)
            assert summary(*pairs[0]) == summary(*pairs[1])


@pytest.mark.parametrize("expression", ["d20", "3d6", "4d6kh3", "2-in-6", "d6!", "d66", "1d4-3", "5"])
def test_alias_tables_hold_the_exact_chances(expression):
    columns = [(each.split, each.usual, each.change) for each in alias_table(expression)]
    for total, chance in dice.distribution(expression).chances().items():
        below = sum(split for split, usual, change in columns if usual + change == total)
        above = sum(2**32 - split for split, usual, _ in columns if usual == total)
        assert (below + above) / len(columns) / 2**32 == pytest.approx(float(chance), abs=1e-9)


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("aid", [None, 20])
def test_play_at_the_table_agrees_with_exact_odds(name, aid, referee):
    tries, hp, healer = 40, 0 if name == "broken" else -2, {"Healing": 4, "INT": 12, "WIS": 13}
    exact = odds(load_rule(name), Fall(hp, aid, {"CON": 9}, healer))
    referee.do(f"rule party {name}", "add party Doc: AC 5, hp 8, Healing 4, INT 12, WIS 13")
    seeds, dead = iter(range(10**6)), 0

    def do(command):
        referee.do(command, seed=next(seeds))

    for number in range(tries):
        victim = f"Victim{number}"
        for command in (f"add party {victim}: AC 9, hp 8, CON 9", "fight", f"hit {victim} {8 - hp}", "end", "wait 20s"):
            do(command)
        for _ in range(6 if aid else 0):
            if referee[victim].state == "dying":
                with suppress(Refusal):  # first aid is no use for this wound
                    do(f"aid {victim} by Doc")
                do("wait 1 round")
        do("wait 1 day")
        dead += referee[victim].state == "dead"
        do(f"remove {victim}")
    assert dead == pytest.approx(tries * exact.dies, abs=3 * float(tries * exact.dies * (1 - exact.dies)) ** 0.5)
