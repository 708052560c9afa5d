"""When rest counts, and what it gives. Written in the subset of Python that Numba compiles."""

from sawbones.rules.analysis import flow, ranges
from sawbones.rules.machine import effects, ops, slots
from sawbones.rules.machine.body import Body
from sawbones.rules.machine.modifiers import NO_REST
from sawbones.rules.machine.program import RULE, Instruction, Program
from sawbones.text.durations import DAY

_HEALING = Instruction(ops.MAX, slots.HP, slots.HP, slots.HP_HEALED)  # which ends every rest


def next_day(since: int) -> int:
    """Rest counts for each full day, from the end of the fight or of the last first aid. No timer breaks it."""
    return since + DAY


def first_day_from(day: int, time: int) -> int:
    """The end of that day, or of the first one after it that does not end before this time."""
    return day + max(0, time - day + DAY - 1) // DAY * DAY


def mended(hp: int, max_hp: int, amount: int) -> int:
    """By a rest that is too short for a rule's "when resting". It takes nothing from one who is above the maximum."""
    return max(hp, min(max_hp, hp + amount))


def is_hurt(hp: int, max_hp: int) -> bool:
    """Only the hurt roll for hit points."""
    return hp < max_hp


def heals(program: Program, body: Body) -> bool:
    return is_hurt(body.values[slots.HP], body.values[slots.MAX_HP]) and not effects.has(program, body, NO_REST)


def is_needed(body: Body) -> bool:
    """Otherwise only `own_steps` can come of it."""
    return body.count > 0 or is_hurt(body.values[slots.HP], body.values[slots.MAX_HP])


def own_steps(program: Program) -> set[int]:
    """The instructions of a "when resting" that is in no condition, and so are for the unhurt too. Not compiled."""
    found, lasting = set(), flow.lasting_slots(program)
    for pc in flow.reachable(program, [program.on_rest], barrier=program.on_change):
        step = program.code[pc]
        if program.owners[pc] == RULE and step != _HEALING and (step.op == ops.ROLL or ranges.acts(step, lasting)):
            found.add(pc)
    return found


def may_restore_scores(program: Program) -> bool:
    """Then the fate of one who has lost some is still open once its hit points are back. Not compiled."""
    return not own_steps(program).isdisjoint(program.changes)
