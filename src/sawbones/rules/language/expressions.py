"""Compiles expressions, and checks their types and units."""

import re
from dataclasses import replace

from lark import Tree

from sawbones import dice, limits
from sawbones.dice.pools import DIGIT_DICE
from sawbones.dice.ranges import even_die
from sawbones.errors import Refusal
from sawbones.rules.games.formulas import ARITHMETIC
from sawbones.rules.language.assembler import Label
from sawbones.rules.language.names import EACH, ONCE, Names
from sawbones.rules.language.values import Value, bounds
from sawbones.rules.machine import interpreter, ops
from sawbones.rules.machine.program import Note, RollSpec, ShownValue, Type, Words
from sawbones.rules.syntax import Mistake, Node, sign_of, words_of
from sawbones.text.durations import unit_seconds

# Each comparison as a jump, and whether its sides are swapped.
_COMPARISONS = {
    "<": (ops.JUMP_IF_LESS, False),
    ">": (ops.JUMP_IF_LESS, True),
    "<=": (ops.JUMP_IF_AT_MOST, False),
    ">=": (ops.JUMP_IF_AT_MOST, True),
    "=": (ops.JUMP_IF_EQUAL, False),
    "!=": (ops.JUMP_IF_UNEQUAL, False),
}
THROWS = ("save", "check", "save_under", "attack")


class Expressions(Names):
    told_apart: set[str]  # the treatments that some step or trigger names

    def value_number(self, node: Node, digits: Node) -> Value:
        return self.fixed(int(digits))

    def value_text(self, node: Node, string: Node) -> Value:
        return self.fixed(self.asm.text(words_of(string)), "text")

    def value_brackets(self, node: Node, inner: Node) -> Value:
        return self.value(inner)

    def value_positive(self, node: Node, sign: Node, inner: Node) -> Value:
        return self.value(inner)

    def value_negative(self, node: Node, sign: Node, inner: Node) -> Value:
        value = self.value(inner)
        self.expect(inner, value, "time" if value.type == "time" else "number")
        return self.calculate(ops.SUBTRACT, self.fixed(0), value, "time" if value.type == "time" else "number")

    def value_using(self, node: Node, string: Node) -> Value:
        self.told_apart.add(self.rule.treatment(string))
        return self.fixed(int(self.rule.treatment(string) == self.scope.treatment), "yes or no")

    def value_dice(self, node: Node, secret: Node, notation: Node, label: Node) -> Value:
        if self.scope.no_dice:
            raise Mistake(node, f'{self.scope.no_dice} cannot roll dice. Roll them in an "if" among the steps.')
        text = notation.lower().replace(" ", "-")
        if "-in-" in text:
            return self._chance(node, secret, text, label)
        try:
            totals = dice.distribution(text).weights
        except Refusal as refusal:
            raise Mistake(node, str(refusal)) from None
        title = words_of(label) if label else self.scope.label
        of_action = self.scope.event in (ONCE, EACH)
        self.program.rolls.append(
            RollSpec(text, title, bool(secret), of_action=of_action, for_score=self.scope.for_score)
        )
        slot, at = self.asm.scratch(), len(self.program.rolls) - 1
        self.asm.emit(ops.ROLL, slot, at)
        working = (f"{text} = ", ShownValue(slot, "number"))
        return Value(slot, "number", min(totals), max(totals), working=working, rolls=(at,), dice=text)

    def value_counted_dice(self, node: Node, how_many: Node, notation: Node, label: Node) -> Value:
        if not re.fullmatch(r"d[0-9]+", notation.lower()) or int(notation[1:]) in DIGIT_DICE:
            raise Mistake(notation, "After a number of dice in brackets comes one plain die, like (level)d6.")
        count = self.calculate(ops.MAX, self.value(how_many, "number"), self.fixed(0))
        count = self.calculate(ops.MIN, count, self.fixed(limits.REPEATS))
        die = self.value_dice(node, None, notation, label)
        if self.asm.live:
            self.program.code[-1].right = count.slot
        self.asm.emit(ops.MAX, die.slot, die.slot, count.slot)  # shows exact odds that the roll depends on the count
        working = (count.field, *die.working)
        return replace(die, low=count.low, high=count.high * die.high, working=working)

    def value_half(self, node: Node, whole: Node) -> Value:
        """Rounded down, to at least 1."""
        half = self.calculate(ops.DIVIDE, self.value(whole, "number"), self.fixed(2))
        return self.calculate(ops.MAX, half, self.fixed(1))

    def _chance(self, node: Node, secret: Node, text: str, label: Node) -> Value:
        """The table is asked for the die's face, and not for a yes or no."""
        chances, sides = text.split("-in-")
        die = self.value_dice(node, secret, even_die(int(sides)).replace("1d", "d"), label)
        happens, done = self.asm.scratch(), Label()
        self.asm.emit(ops.COPY, happens, self.asm.constant(1))
        self.asm.jump(done, ops.JUMP_IF_AT_MOST, die.slot, self.asm.constant(int(chances)))
        self.asm.emit(ops.COPY, happens, self.asm.constant(0))
        self.asm.place(done)
        working = (f"{text}, ", *die.working, ": ", ShownValue(happens, "yes or no"))
        return Value(happens, "yes or no", 0, 1, working=working, rolls=die.rolls)

    def value_measure(self, node: Node, amount: Node, unit: Node) -> Value:
        seconds = unit_seconds(unit, self.program.round_seconds) or 0
        return self.calculate(ops.MULTIPLY, self.value(amount, "number"), self.fixed(seconds), "time")

    def value_extreme(self, node: Node, which: Node, first: Node, *others: Node) -> Value:
        result = self.value(first)
        type_: Type = "time" if result.type == "time" else "number"
        self.expect(first, result, type_)
        for other in others:
            result = self.calculate(ops.MIN if which.lower() == "min" else ops.MAX, result, self.value(other, type_))
        return replace(result, type=type_)

    def value_arithmetic(self, node: Node, left_node: Node, sign: Node, right_node: Node) -> Value:
        op, left = ARITHMETIC[sign], self.value(left_node)
        if left.type != "time":
            self.expect(left_node, left, "number")
            # "2d4 + 9 weeks" is a number of weeks.
            amount, unit = _without_unit(right_node)
            if unit and op != ops.MULTIPLY:
                total = self.calculate(op, left, self.value(amount, "number"))
                seconds = unit_seconds(unit, self.program.round_seconds) or 0
                return self.calculate(ops.MULTIPLY, total, self.fixed(seconds), "time")
        right = self.value(right_node)
        if op in (ops.ADD, ops.SUBTRACT):
            self.expect(right_node, right, "time" if left.type == "time" else "number")
            return self.add(op, left, right)
        if not (right.type == "time" and (left.type == "time") == (op == ops.DIVIDE)):
            self.expect(right_node, right, "number")
        if op == ops.DIVIDE and right.constant == 0:
            raise Mistake(right_node, "This divides by zero.")
        return self.calculate(op, left, right, "time" if (left.type == "time") != (right.type == "time") else "number")

    def add(self, op: int, left: Value, right: Value) -> Value:
        total = self.calculate(op, left, right, "time" if left.type == "time" else "number")
        term: Words = (ShownValue(right.slot, total.type, 1 if op == ops.ADD else -1, right.name),)
        if right.dice:
            term = (", plus " if op == ops.ADD else ", less ", *right.working)
        return replace(
            total, working=(*left.told(), *term), first_term=left.slot if left.first_term < 0 else left.first_term
        )

    def calculate(self, op: int, left: Value, right: Value, type_: Type = "number") -> Value:
        if left.constant is not None and right.constant is not None:
            return self.fixed(interpreter.calculate(op, left.constant, right.constant), type_)
        slot = self.asm.scratch()
        self.asm.emit(op, slot, left.slot, right.slot)
        value = Value(slot, type_, *bounds(op, left, right), rolls=left.rolls + right.rolls)
        rolled = [side for side in (left, right) if side.rolls and side.working]
        if not rolled:
            return value
        working = (*left.working, ", ", *right.working) if len(rolled) == 2 else rolled[0].working
        return replace(value, working=working, first_term=max(rolled[0].first_term, 0) or rolled[0].slot)

    def truth(self, node: Node, *_: Node) -> Value:
        slot, done = self.asm.scratch(), Label()
        self.asm.emit(ops.COPY, slot, self.asm.constant(0))
        known = self.test(node, False, done)
        self.asm.emit(ops.COPY, slot, self.asm.constant(1))
        self.asm.place(done)
        return Value(slot, "yes or no", 0, 1) if known is None else self.fixed(int(known), "yes or no")

    value_either = value_both = value_negation = value_comparison = truth
    value_save = value_check = value_save_under = value_attack = truth

    def test(self, node: Node, when: bool, label: Label) -> bool | None:
        """Jump to `label` if the test comes out as `when`. Gives its result, if settings alone decide it."""
        with self.deeper(node):
            if node.data == "brackets":
                return self.test(node.children[0], when, label)
            if node.data == "negation":
                known = self.test(node.children[0], not when, label)
                return None if known is None else not known
            if node.data in ("either", "both"):
                return self._test_pair(node, when, label)
            left, sign, right = self._sides(node)
        self.tell(left, right if node.data in ("comparison", *THROWS) else None)
        op, swapped = _COMPARISONS[sign_of(sign, when)]
        if swapped:
            left, right = right, left
        if left.constant is None or right.constant is None:
            self.asm.jump(label, op, left.slot, right.slot)
            return None
        if taken := interpreter.jumps(op, left.constant, right.constant):
            self.asm.jump(label)
        return taken == when

    def _test_pair(self, node: Node, when: bool, label: Label) -> bool | None:
        decisive, past = node.data == "either", Label()
        first = self.test(node.children[0], decisive, label if when == decisive else past)
        with self.asm.only_if(first != decisive):
            second = self.test(node.children[1], when, label)
        self.asm.place(past)
        return decisive if decisive in (first, second) else first if first == second else None

    def _sides(self, node: Node) -> tuple[Value, str, Value]:
        if node.data in THROWS:
            return self.d20_test(node)
        if node.data != "comparison":
            return self.value(node, "yes or no"), "!=", self.fixed(0)
        left_node, written, right_node = node.children
        sign = sign_of(written)
        left, right = self.value(left_node), self.value(right_node)
        if left.type == "text" and sign not in ("=", "!="):
            raise Mistake(written, 'Words can only be compared with "is" or "is not".')
        if right.type == "time" and left.constant != 0:
            self.expect(left_node, left, "time")
        elif left.type != "time" or right.constant != 0:
            self.expect(right_node, right, "number" if left.type == "yes or no" else left.type)
        return left, sign, right

    def d20_test(self, node: Node) -> tuple[Value, str, Value]:
        raise NotImplementedError

    def tell(self, value: Value, against: Value | None = None, table: bool = False) -> None:
        """Put a roll in the log, with what it was compared with."""
        if against and against.working and against.rolls and not (value.working and value.rolls):
            value, against = against, value
        if self.scope.quiet or not value.rolls or not value.working:
            return
        label = "" if table else self.program.rolls[value.rolls[0]].label
        words: Words = (f"{label}: " if label else "", *value.told_with_total())
        target: Words = (" against ", *against.told_with_total()) if against else ()
        rolls = value.rolls + (against or value).rolls
        spec, save = self.program.rolls[rolls[0]], None
        if against and spec.save and spec.test:
            save = (value.slot, against.slot) if spec.test.passing.is_high else (against.slot, value.slot)
        self.asm.note(Note("table" if table else "dice", words + target, words + target, rolls, target, save))


def _without_unit(node: Node) -> tuple[Node, Node]:
    """Splits "2 * level rounds" into "2 * level" and "rounds". With no unit at its end, the unit is None."""
    if node.data == "measure":
        return node.children[0], node.children[1]
    if node.data == "arithmetic" and node.children[1] != "/":
        amount, unit = _without_unit(node.children[2])
        return Tree("arithmetic", [*node.children[:2], amount], node.meta), unit
    return node, None
