"""Rewrites a program to do the same in fewer instructions. Only the simulator runs often enough to gain by it."""

from dataclasses import replace

from sawbones.lab import flow, ranges
from sawbones.rules import machine, ops, slots
from sawbones.rules.body import NEVER
from sawbones.rules.program import IDLE, Instruction, Program

_WIDEST_TABLE = 128


def streamlined(program: Program, most_code: int, most_values: int) -> Program:
    """It rolls the same dice to the same effect, from the same entries. Old instructions keep their positions."""
    rewrite = _Rewrite(program, most_code, most_values)
    rewrite.skip_quiet_watch()
    rewrite.leave_conditions_early()
    rewrite.make_tables()
    rewrite.shorten_jumps()
    return replace(program, code=rewrite.code, initial=rewrite.initial)


class _Rewrite:
    def __init__(self, program: Program, most_code: int, most_values: int) -> None:
        self.program, self.most_code, self.most_values = program, most_code, most_values
        self.code, self.initial = program.code.copy(), program.initial.copy()
        self.fixed = ranges.constants(program)

    def constant(self, value: int) -> int | None:
        slot = next((slot for slot, held in self.fixed.items() if held == value), None)
        if slot is None and len(self.initial) < self.most_values:
            slot = len(self.initial)
            self.initial.append(value)
            self.fixed[slot] = value
        return slot

    def skip_quiet_watch(self) -> None:
        """Most "as soon as" triggers wait for hit points to come back, so below that the conditions are not asked."""
        program, lasting = self.program, ranges.lasting_slots(self.program)
        for hp in reversed(ranges.hp_levels(program)) if program.on_change != IDLE else ():
            reached = ranges.reachable_with(program, program.on_change, {slots.HP: (-NEVER, hp)})
            steps = [program.code[pc] for pc in reached]
            if any(ranges.acts(step, lasting) or step.op in (ops.ROLL, ops.ASK) for step in steps):
                continue
            if (level := self.constant(hp)) is not None:
                self.code[program.on_change] = Instruction(ops.JUMP, len(self.code))
                self.code += [
                    Instruction(ops.JUMP_IF_AT_MOST, IDLE, slots.HP, level),
                    program.code[program.on_change],
                    Instruction(ops.JUMP, program.on_change + 1),
                ]
            return

    def leave_conditions_early(self) -> None:
        """After one kind's steps, the tests for the other kinds must all fail."""
        for pc, kind in enumerate(flow.owners(self.program)):
            step = self.code[pc]
            if kind != flow.RULE and ops.JUMP <= step.op < ops.NEXT_CONDITION:
                self.code[pc] = replace(step, target=self.landing(step.target, slots.KIND, kind))

    def landing(self, pc: int, slot: int = -1, value: int = 0) -> int:
        """Where jumps lead from here when one slot holds a value."""
        known = self.fixed | {slot: value}
        while True:
            step = self.code[pc]
            if step.op == ops.JUMP:
                pc = step.target
            elif flow.compares(step) and step.left in known and step.right in known:
                pc = step.target if machine.jumps(step.op, known[step.left], known[step.right]) else pc + 1
            else:
                return pc

    def make_tables(self) -> None:
        """A run of comparisons of one value with fixed numbers becomes one look-up."""
        tables, covered = {}, set()
        for pc, step in enumerate(self.code):
            open_ = {step.left, step.right} - self.fixed.keys()
            if not flow.compares(step) or len(open_) != 1 or pc in covered:
                continue
            (slot,) = open_
            inside, waiting, numbers = set(), [pc], []
            while waiting:
                each = self.code[at := waiting.pop()]
                sides = {each.left, each.right}
                if at not in inside and (
                    each.op == ops.JUMP or (flow.compares(each) and sides - {slot} <= self.fixed.keys())
                ):
                    inside.add(at)
                    waiting += flow.successors(each, at)
                    numbers += [self.fixed[side] for side in sides - {slot} if each.op != ops.JUMP]
            low, high = min(numbers) - 1, max(numbers) + 1
            if len(numbers) > 1 and high - low <= _WIDEST_TABLE:
                tables[pc] = slot, low, [self.landing(pc, slot, value) for value in range(low, high + 1)]
                covered |= inside
        for pc, (slot, low, landings) in tables.items():
            lowest = self.constant(low)
            if lowest is not None and len(self.code) + len(landings) < self.most_code:
                self.code[pc] = Instruction(ops.JUMP_BY_TABLE, len(self.code), slot, lowest)
                self.code += [Instruction(ops.JUMP, landing, len(landings) - 1) for landing in landings]

    def shorten_jumps(self) -> None:
        code = self.code
        for pc, step in enumerate(code):
            if ops.JUMP <= step.op <= ops.NEXT_CONDITION:
                code[pc] = replace(step, target=self.landing(step.target))
        for pc, step in enumerate(code):
            if step.op == ops.JUMP and not step.left:  # one with a `left` is the row of a table
                there = code[step.target]
                if there.op in (ops.STOP, ops.DIE, ops.JUMP_BY_TABLE):
                    code[pc] = there
