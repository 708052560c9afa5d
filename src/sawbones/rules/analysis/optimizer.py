"""Rewrites a program to do the same in fewer instructions. Only the simulator runs often enough to gain by it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sawbones.rules.analysis import flow, ranges
from sawbones.rules.machine import interpreter, ops, slots
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.modifiers import WITH_THAT_WEAPON
from sawbones.rules.machine.program import IDLE, NO_TEXT, UNTIMED, Instruction, Program

_ENTRIES = ("on_struck", "on_hit", "on_fight_start", "on_fight_end", "on_timeout", "on_repeat", "on_rest", "on_moment")
_OF_ACTIONS = ("only", "once", "each")
_WIDEST_TABLE = 128
_PASSES = 3  # each can drop one more level of nested tables
_MOST_VERSIONS = 6  # of one instruction, each for different things known


class Optimized(NamedTuple):
    """It has the same effects, if every choice takes its default and nobody asks where a wound is."""

    program: Program
    on_first_hit: int  # for a blow in a fight on one who has no conditions


class _Place(NamedTuple):
    """An instruction, and what is known on the way to it."""

    pc: int
    known: frozenset[tuple[int, int]] = frozenset()
    bare: bool = False  # there are no conditions


@dataclass(eq=False)
class _Node:
    """It goes on to the first of `onward`, and jumps to the second; a table jumps to any."""

    step: Instruction
    onward: list["_Node"] = field(default_factory=list)
    live: int = 0  # the slots that may be read from here on, one bit each


def optimized(program: Program, most_code: int, most_values: int) -> Optimized:
    graph, quick = _Graph(program, most_values), replace(program, actions=[replace(each) for each in program.actions])
    named: list[tuple[object, str]] = [(quick, name) for name in _ENTRIES]
    named += [(each, name) for each in quick.actions for name in _OF_ACTIONS]
    places = [_Place(getattr(holder, name)) for holder, name in named]
    places += [_Place(each.entry) for each in program.treatments]
    entries = graph.explore([*places, _Place(program.on_hit, frozenset({(slots.IN_FIGHT, 1)}), bare=True)])
    for _ in range(_PASSES):
        entries = _without_waste(graph.nodes, entries, graph.scratch)
    code, (*starts, first_hit) = _lay_out(entries)
    if len(code) > most_code:
        return Optimized(program, program.on_hit)
    for (holder, name), start in zip(named, starts, strict=False):
        setattr(holder, name, start)
    quick.treatments = [
        each._replace(entry=at) for each, at in zip(quick.treatments, starts[len(named) :], strict=True)
    ]
    quick.code, quick.initial = code, graph.initial
    return Optimized(quick, first_hit)


class _Graph:
    """The program with every jump whose way is known left out, and runs of comparisons made into tables."""

    def __init__(self, program: Program, most_values: int) -> None:
        self.program = program
        self.most_values, self.initial = most_values, program.initial.copy()
        self.fixed = flow.constants(program)
        self.stop = _Node(Instruction(ops.STOP))
        self.nodes = [self.stop]
        # A value that is read only by the events that write it.
        written = {step.target for step in program.code if flow.writes(step)}
        self.scratch = written - flow.lasting_slots(program) - flow.helper_slots(program) - set(range(slots.COUNT))
        owner = program.owners
        self.placed = {owner[pc] for pc, step in enumerate(program.code) if slots.PLACE in flow.reads(step)}
        self.placed |= {at for at, kind in enumerate(program.kinds) if kind.disabling}
        for at, kind in enumerate(program.kinds):
            if any(each.when & WITH_THAT_WEAPON for each in kind.modifiers):
                self.placed.add(at)
        self._modified = {(each.number, each.way) for each in program.of_conditions}
        self._found: dict[_Place, _Node] = {}
        self._versions: dict[int, int] = {}
        self._waiting: list[tuple[_Node, _Place]] = []
        self._watch_level = self._quiet_level()

    def _constant(self, value: int) -> int | None:
        slot = next((slot for slot, held in self.fixed.items() if held == value), None)
        if slot is None and len(self.initial) < self.most_values:
            self.fixed[slot := len(self.initial)] = value
            self.initial.append(value)
        return slot

    def _quiet_level(self) -> int | None:
        """Most "as soon as" triggers wait for hit points to come back, so below that no condition need be asked."""
        program, lasting = self.program, flow.lasting_slots(self.program)
        for hp in reversed(ranges.hp_levels(program)) if program.on_change != IDLE else ():
            reached = ranges.reachable_with(program, program.on_change, {slots.HP: (-NEVER, hp)})
            if not any(ranges.acts(program.code[pc], lasting) or program.code[pc].op == ops.ROLL for pc in reached):
                return self._constant(hp)
        return None

    def explore(self, places: list[_Place]) -> list[_Node]:
        entries = [self._node(place) for place in places]
        while self._waiting:
            self._link(*self._waiting.pop())
        return entries

    def _node(self, place: _Place) -> _Node:
        pc, known, bare = place
        pc = self._landing(pc, dict(known), bare)
        step = self.program.code[pc]
        if step.op == ops.STOP:
            return self.stop
        if step.op == ops.NEXT_CONDITION or self._versions.get(pc, 0) >= _MOST_VERSIONS:
            known, bare = frozenset(), False
        if (place := _Place(pc, known, bare)) not in self._found:
            self._versions[pc] = self._versions.get(pc, 0) + 1
            self._found[place] = _Node(replace(step))
            self.nodes.append(self._found[place])
            self._waiting.append((self._found[place], place))
        return self._found[place]

    def _landing(self, pc: int, known: dict[int, int], bare: bool) -> int:
        known = self.fixed | known
        while True:
            step = self.program.code[pc]
            if step.op == ops.JUMP or (bare and step.op == ops.NEXT_CONDITION):
                pc = step.target
            elif flow.compares(step) and step.left in known and step.right in known:
                pc = step.target if interpreter.jumps(step.op, known[step.left], known[step.right]) else pc + 1
            elif step.op == ops.ALERT_CONDITIONS and self._only_watch_follows(pc, known):
                pc += 1
            else:
                return pc

    def _only_watch_follows(self, pc: int, known: dict[int, int]) -> bool:
        after = self._landing(pc + 1, known, False)
        return self.program.code[after].op in (ops.STOP, ops.ALERT_CONDITIONS)

    def _link(self, node: _Node, place: _Place) -> None:
        (pc, before, bare), step = place, node.step
        known = dict(before)
        if flow.compares(step):
            self._branch(node, place)
            return
        if step.op == ops.DIE:
            return
        value = None
        if step.op == ops.GAIN and step.target not in self.placed and self.fixed.get(step.right) != UNTIMED:
            step.left = self._constant(NO_TEXT) or step.left
        if step.op == ops.ASK:
            step.op, step.left = ops.COPY, step.right
        is_unmodified = step.op == ops.MODIFIER and divmod(step.left, 8) not in self._modified
        if is_unmodified and (zero := self._constant(0)) is not None:
            step.op, step.left, step.right = ops.COPY, zero, 0
        if step.op == ops.HAS and bare:
            value = 0
        elif step.op == ops.COPY:
            value = self.fixed.get(step.left, known.get(step.left))
        if flow.writes(step):
            known.pop(step.target, None)
        # Places are many and are only copied, so knowing them would multiply the code for nothing.
        if value is not None and value <= 0 and step.target in self.scratch:
            known[step.target] = value
        after = _Place(pc + 1, frozenset(known.items()), bare and step.op != ops.GAIN)
        node.onward = [self._node(after)]
        if step.op == ops.NEXT_CONDITION:
            node.onward.append(self._node(after._replace(pc=step.target)))
        elif pc == self.program.on_change and self._watch_level is not None:
            alert = _Node(step, node.onward)
            self.nodes.append(alert)
            node.step = Instruction(ops.JUMP_IF_AT_MOST, 0, slots.HP, self._watch_level)
            node.onward = [alert, self.stop]

    def _branch(self, node: _Node, place: _Place) -> None:
        step, known = node.step, self.fixed | dict(place.known)
        slot, *others = {step.left, step.right} - known.keys()
        numbers = [] if others else self._compared(place.pc, slot, known)
        low, high = min(numbers, default=0) - 1, max(numbers, default=0) + 1
        tabled = len(set(numbers)) > 1 and high - low <= _WIDEST_TABLE
        if tabled and (lowest := self._constant(low)) is not None:
            node.step = Instruction(ops.JUMP_BY_TABLE, 0, slot, lowest)
            for value in range(low, high + 1):
                pc = self._landing(place.pc, known | {slot: value}, False)
                # Knowing the kind leads from its steps straight to the next condition.
                kind = {(slot, value)} if slot == slots.KIND and low < value < high else set()
                node.onward.append(self._node(_Place(pc, place.known | kind, place.bare)))
        else:
            node.onward = [self._node(place._replace(pc=pc)) for pc in (place.pc + 1, step.target)]

    def _compared(self, pc: int, slot: int, known: dict[int, int]) -> list[int]:
        """All that a slot is compared with, from here until anything else is done."""
        seen, waiting, numbers = set(), [pc], []
        while waiting:
            step = self.program.code[pc := waiting.pop()]
            others = {step.left, step.right} - {slot}
            if pc not in seen and (step.op == ops.JUMP or (flow.compares(step) and others <= known.keys())):
                seen.add(pc)
                waiting += flow.successors(step, pc)
                numbers += [known[other] for other in others if step.op != ops.JUMP]
        return numbers


def _without_waste(nodes: list[_Node], entries: list[_Node], scratch: set[int]) -> list[_Node]:
    """Drops dice and sums that nobody reads, and copies that can be avoided by putting the result there at once."""

    pure = {node for node in nodes if flow.writes(node.step) and node.step.target in scratch}
    idle_tables = {node for node in nodes if node.step.op == ops.JUMP_BY_TABLE and len(set(node.onward)) == 1}

    def unread(node: _Node) -> bool:
        return node in idle_tables or (node in pure and not node.onward[0].live >> node.step.target & 1)

    masks = [(node, ~(flow.writes(node.step) << node.step.target), _bits_read(node.step)) for node in reversed(nodes)]
    for node in nodes:
        node.live = 0
    changed = True
    while changed:
        changed = False
        for node, unwritten, read in masks:
            live = 0
            for after in node.onward:
                live |= after.live
            if not unread(node):
                live = live & unwritten | read
            changed |= live != node.live
            node.live = live
    wasted = {node for node in nodes if unread(node)}

    def onward(node: _Node) -> _Node:
        while node in wasted:
            node = node.onward[0]
        return node

    for node in nodes:
        node.onward = [onward(after) for after in node.onward]
    for node in (each for each in nodes if flow.writes(each.step) and each.step.target in scratch):
        copy, result = node.onward[0], node.step.target
        if (copy.step.op, copy.step.left) == (ops.COPY, result) and not copy.onward[0].live >> result & 1:
            node.step.target, node.onward = copy.step.target, copy.onward
    return [onward(entry) for entry in entries]


def _bits_read(step: Instruction) -> int:
    bits = 0
    for slot in (step.left,) if step.op == ops.JUMP_BY_TABLE else flow.reads(step):
        bits |= 1 << slot
    return bits


def _lay_out(entries: list[_Node]) -> tuple[list[Instruction], list[int]]:
    code, waiting = [Instruction(ops.STOP)], entries[::-1]
    at: dict[_Node, int] = {}
    jumps: list[tuple[Instruction, _Node]] = []
    tables: list[tuple[Instruction, _Node]] = []
    while waiting:
        node = waiting.pop()
        if node.step.op == ops.STOP:
            at[node] = IDLE
        while node not in at:
            at[node] = len(code)
            code.append(step := replace(node.step))
            waiting += node.onward[::-1]
            if step.op == ops.JUMP_BY_TABLE:
                tables.append((step, node))
            if step.op in (ops.DIE, ops.JUMP_BY_TABLE):
                break
            jumps += [(step, other) for other in node.onward[1:]]
            node = node.onward[0]
            if node.step.op in (ops.STOP, ops.DIE):
                code.append(node.step)
                break
            if node in at:
                code.append(Instruction(ops.JUMP, at[node]))
    for step, node in jumps:
        step.target = at[node]
    for step, node in tables:
        step.target = len(code)
        code += [Instruction(ops.JUMP, at[row], len(node.onward) - 1) for row in node.onward]
    return code, [at[entry] for entry in entries]
