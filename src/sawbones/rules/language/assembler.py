"""Lays out a program's code and values."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sawbones import limits
from sawbones.rules.machine import ops, slots
from sawbones.rules.machine.program import RULE, Instruction, Note, Program
from sawbones.rules.syntax import Mistake, Node
from sawbones.rules.terms import DAMAGE_TYPES


@dataclass
class Label:
    """A place in the code that jumps can name before it is reached."""

    pc: int | None = None
    jumps: list[Instruction] = field(default_factory=list)


class Assembler:
    def __init__(self, program: Program, narrated: bool, room: int) -> None:
        """It may be `room` times as large as the limits allow one rule to be."""
        self.program, self.room = program, room
        self.narrated = narrated
        self.where: Node = None
        self.live = True
        self.owner = RULE
        self._work = 0
        self._constants: dict[int, int] = {}
        self._busy: list[int] = []
        self._free: list[int] = []
        program.initial = [0] * slots.COUNT
        for words in ("", *DAMAGE_TYPES):
            self.text(words)
        self.emit(ops.STOP)

    @property
    def pc(self) -> int:
        return len(self.program.code)

    def spend(self) -> None:
        """Tables and steps are copied into each use, so a short file can ask for any amount of work."""
        self._work += 1
        most = self.room * limits.RULE_INSTRUCTIONS
        if self._work > 10 * most or self.pc >= most:
            raise Mistake(self.where, f"This rule is too long: the limit is {most:,} instructions.")

    def emit(self, op: int, target: int = 0, left: int = 0, right: int = 0) -> Instruction:
        self.spend()
        instruction = Instruction(op, target, left, right)
        if self.live:
            self.program.code.append(instruction)
            self.program.owners.append(self.owner)
        return instruction

    def jump(self, label: Label, op: int = ops.JUMP, left: int = 0, right: int = 0) -> None:
        instruction = self.emit(op, label.pc or 0, left, right)
        if self.live:
            label.jumps.append(instruction)

    def place(self, label: Label) -> Label:
        label.pc = self.pc
        for jump in label.jumps:
            jump.target = self.pc
        return label

    def note(self, note: Note) -> None:
        if self.narrated and self.live:
            self.program.notes.append(note)
            self.emit(ops.NOTE, left=len(self.program.notes) - 1)

    @contextmanager
    def only_if(self, reachable: bool) -> Iterator[None]:
        """Steps that a setting has switched off are still checked, but leave no code."""
        before = self.live
        self.live = before and reachable
        yield
        self.live = before

    def slot(self, initial: int = 0) -> int:
        if len(self.program.initial) == (most := self.room * limits.RULE_VALUES):
            raise Mistake(self.where, f"This rule has too many names and numbers: the limit is {most}.")
        self.program.initial.append(initial)
        return len(self.program.initial) - 1

    def constant(self, value: int) -> int:
        if value not in self._constants:
            self._constants[value] = self.slot(value)
        return self._constants[value]

    def text(self, words: str) -> int:
        known = [text.lower() for text in self.program.texts]
        if words.lower() in known:
            return known.index(words.lower())
        self.program.texts.append(words)
        self.program.loss_of_text.append(-1)
        return len(known)

    def scratch(self) -> int:
        self._busy.append(self._free.pop() if self._free else self.slot())
        return self._busy[-1]

    @contextmanager
    def scratch_space(self) -> Iterator[None]:
        held = len(self._busy)
        yield
        self._free += reversed(self._busy[held:])
        del self._busy[held:]
