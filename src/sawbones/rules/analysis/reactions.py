"""Finds what a program never notices or always does, so that the simulator need not ask it."""

from typing import NamedTuple

from sawbones.rules.analysis import flow, ranges
from sawbones.rules.machine import ops, slots
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.program import RULE, Instruction, Program


class Reactions(NamedTuple):
    """The sets hold kinds of condition, and RULE for the rule's own triggers."""

    alarm: int  # a blow that leaves more hit points than this only takes them, unless a listener is there
    grave: int  # one that leaves no more than this always kills
    listeners: set[int]
    treatable: set[int]
    always_treatable: set[int]
    attentive: bool  # something can happen to a creature that no blow has brought to the alarm
    reads_clock: bool
    heeds_blows: bool  # it needs to be told all about a blow, before the damage comes off
    kept: set[int]  # the slots that last from event to event and can change, besides hit points


def unknown(program: Program) -> Reactions:
    """As if the program might do anything at any time."""
    everything = set(range(RULE, len(program.kinds)))
    return of(program)._replace(
        alarm=NEVER,
        grave=-NEVER,
        listeners=everything,
        treatable=everything,
        always_treatable=set(),
        attentive=True,
        heeds_blows=True,
    )


def _is_a_step(step: Instruction) -> bool:
    """And not a part of going through the conditions."""
    return flow.writes(step) or ranges.acts(step, set())


def is_constant(program: Program, guard: int, changing: set[int]) -> bool:
    """Whether a guard gives one living creature the same answer all through a fight, where `changing` slots change."""
    steps = [program.code[pc] for pc in flow.reachable(program, [guard], ops.OFFER)]
    steady = {
        slots.DEAD,
        *flow.constants(program),
        *(stat.slot for stat in program.stats.values() if stat.names[0][0] == "#"),
    }
    steady |= {stat.slot for stat in program.stats.values() if stat.names[0] == "HD"}
    steady = (steady - changing) | {step.target for step in steps if flow.writes(step)}
    is_pure = all(step.op <= ops.JUMP or flow.compares(step) or step.op in (ops.OFFER, ops.STOP) for step in steps)
    return is_pure and all(slot in steady for step in steps for slot in flow.reads(step))


def of(program: Program) -> Reactions:
    owner, code, lasting = program.owners, program.code, flow.lasting_slots(program)
    clocks = {slot for step in code for slot in flow.reads(step)} & {slots.FELL_AT, slots.FIGHT_ENDED_AT}
    acting = {pc for pc, step in enumerate(code) if owner[pc] == RULE and ranges.acts(step, lasting)}
    levels = ranges.hp_levels(program)

    def quiet_above(hp: int) -> bool:
        # The resetting of counters is passed over. The simulator sees that they are 0 already.
        known = {slots.HP: (hp + 1, NEVER), slots.IN_FIGHT: (1, 1), slots.NEW_FALL: (0, 0)}
        return hp >= 0 and not acting & ranges.reachable_with(program, program.on_hit, known)

    def kills_at(hp: int) -> bool:
        reached = ranges.reachable_with(program, program.on_hit, {slots.HP: (-NEVER, hp)})
        return all(code[pc].op != ops.STOP for pc in reached)

    attentive = bool(acting & flow.reachable(program, [program.on_fight_start, program.on_fight_end]))
    # Every blow on one who is not fallen sets the clocks. That shows only if steps run before the next blow does.
    idle = acting & flow.reachable(program, flow.aftermath_entries(program), barrier=program.on_struck)
    wakeful = attentive or any(code[pc].op == ops.GAIN for pc in idle)
    wakeful |= any(owner[pc] == RULE and clocks & set(flow.reads(step)) for pc, step in enumerate(code))
    first_aid = program.treatments[0].entry
    guards = flow.reachable(program, [first_aid], ops.OFFER)
    offers = [pc for pc in guards if code[pc].op == ops.OFFER]
    before_blow = {owner[pc] for pc in flow.reachable(program, [program.on_struck], ops.WOUND) if _is_a_step(code[pc])}
    listeners = {owner[pc] for pc in flow.reachable(program, [program.on_struck])}
    turns_blows = RULE in before_blow
    changes = {slots.MAX_HP_CHANGE} if program.changes_max_hp else set()
    return Reactions(
        NEVER if turns_blows or (clocks and wakeful) else next(filter(quiet_above, levels), NEVER),
        -NEVER if turns_blows else next(filter(kills_at, reversed(levels)), -NEVER),
        set(range(len(program.kinds))) if clocks else listeners,
        {owner[pc] for pc in offers},
        flow.always_treatable(program),
        attentive,
        bool(clocks),
        bool(before_blow) or program.reads_blow,
        (lasting & {step.target for step in code if flow.writes(step)} | clocks | changes) - {slots.HP, slots.MAX_HP},
    )
