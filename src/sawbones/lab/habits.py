"""Finds what a program never notices, so that the simulator need not tell it."""

from typing import NamedTuple

from sawbones.lab import flow
from sawbones.lab.flow import RULE
from sawbones.rules import machine, ops, slots
from sawbones.rules.body import NEVER
from sawbones.rules.program import Instruction, Program


class Habits(NamedTuple):
    alarm: int  # a blow that leaves more hit points than this only takes them, unless a listener is there
    listeners: set[int]
    treatable: set[int]
    attentive: bool  # something can happen to a creature that no blow has brought to the alarm
    choosy: bool
    reads_clock: bool
    kept: list[int]  # the slots that last from event to event and can change, besides hit points


def habits(program: Program) -> Habits:
    owner, code = flow.owners(program), program.code
    stats = {slot for stat in program.stats.values() for slot in stat[1:]}
    lasting = stats | {counter.slot for counter in program.counters} | {slots.HP, slots.MAX_HP}
    written = {step.target for step in code if flow.writes(step)}
    helpers = {slot for stat in program.helper_stats.values() for slot in stat[1:]}
    constants = set(range(slots.COUNT, len(program.initial))) - written - lasting - helpers
    clocks = {slot for step in code for slot in flow.reads(step)} & {slots.FELL_AT, slots.FIGHT_ENDED_AT}

    def acts(pc: int) -> bool:
        step = code[pc]
        changes = step.op in (ops.GAIN, ops.LOSE, ops.DIE) or (flow.writes(step) and step.target in lasting)
        return changes and owner[pc] == RULE

    def quiet_above(hp: int) -> bool:
        seen, waiting = set(), [program.on_hit]
        while waiting:
            if (pc := waiting.pop()) in seen:
                continue
            seen.add(pc)
            step = code[pc]
            if acts(pc):
                return False
            taken = _decided(program, step, hp, constants)
            waiting += flow.successors(step, pc) if taken is None else [step.target if taken else pc + 1]
        return True

    attentive = any(map(acts, flow.reachable(program, [program.on_fight_start, program.on_fight_end])))
    levels = sorted({0} | {program.initial[slot] for slot in constants if program.initial[slot] > 0})
    listeners = {owner[pc] for pc in flow.reachable(program, [program.on_hit])}
    guards = flow.reachable(program, [program.treatments[0].entry], ops.OFFER)
    # Every blow on one who is not fallen sets the clocks. That shows only if steps run before the next blow does.
    idle = flow.reachable(program, flow.aftermath_entries(program))
    wakeful = attentive or any(acts(pc) for pc in idle if code[pc].op == ops.GAIN)
    wakeful |= any(owner[pc] == RULE and clocks & set(flow.reads(step)) for pc, step in enumerate(code))
    return Habits(
        NEVER if clocks and wakeful else next(filter(quiet_above, levels), NEVER),
        set(range(len(program.kinds))) if clocks else listeners,
        {owner[pc] for pc in guards if code[pc].op == ops.OFFER},
        attentive,
        any(helpers & set(flow.reads(code[pc])) for pc in guards),
        bool(clocks),
        sorted((lasting & written | clocks) - {slots.HP, slots.MAX_HP}),
    )


def _decided(program: Program, step: Instruction, above: int, constants: set[int]) -> bool | None:
    """Which way a jump goes for a blow in a fight that leaves more than `above`, if that is certain."""
    if not ops.JUMP < step.op < ops.NEXT_CONDITION:
        return None
    if step.left == slots.NEW_FALL:
        return True  # past the resetting of counters; the simulator sees that they are 0 already
    sides = []
    for slot in (step.left, step.right):
        if slot == slots.HP:
            sides.append((above + 1, NEVER))
        elif slot == slots.IN_FIGHT or slot in constants:
            sides.append((1, 1) if slot == slots.IN_FIGHT else (program.initial[slot],) * 2)
        else:
            return None
    lefts, rights = sides
    within = [(each, each) for each in lefts + rights if max(lefts[0], rights[0]) <= each <= min(lefts[1], rights[1])]
    results = {machine.jumps(step.op, *pair) for pair in [(a, b) for a in lefts for b in rights] + within}
    return results.pop() if len(results) == 1 else None
