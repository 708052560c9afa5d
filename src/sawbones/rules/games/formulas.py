"""Arithmetic in a game's lines. It is the rule language's, with names that each line supplies."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce

from lark import Tree

from sawbones.dice.tree import COMPARISONS
from sawbones.rules.machine import interpreter, ops
from sawbones.rules.syntax import Mistake, Node, plain, sign_of

ARITHMETIC = {"+": ops.ADD, "-": ops.SUBTRACT, "*": ops.MULTIPLY, "x": ops.MULTIPLY, "/": ops.DIVIDE}
_STEPS = ("brackets", "positive", "negative", "arithmetic", "extreme", "comparison", "either", "both", "negation")
Values = Mapping[str, int]


@dataclass(frozen=True)
class Formula:
    """It has no dice, and no settings: those have been put in."""

    text: str
    tree: Node = field(compare=False, repr=False)

    @property
    def names(self) -> set[str]:
        """In lower case. "STR modifier" is one name."""
        return {name_of(each) for each in names_in(self.tree)}

    def __call__(self, values: Values) -> int:
        return evaluate(self.tree, values)


@dataclass(frozen=True)
class Scale:
    """A number that depends on one other, in steps: "-1, 0 from 9, +1 from 13"."""

    name: str  # of that other
    starts: tuple[float, ...]  # of each step but the first
    steps: tuple[Formula, ...]

    def __call__(self, number: float) -> int:
        return self.steps[bisect_right(self.starts, number)]({self.name: int(number)})


@dataclass(frozen=True)
class Test:
    """A roll against a number. However it was written, the dice stand alone on one side."""

    dice: str
    is_high: bool  # it passes at or above `needed`. Otherwise at or under.
    needed: Formula

    def passes(self, rolled: int, values: Values) -> bool:
        return rolled >= self.needed(values) if self.is_high else rolled <= self.needed(values)


def names_in(tree: Node) -> Iterator[Node]:
    return (each for each in tree.iter_subtrees_topdown() if each.data in ("name", "phrase"))


def name_of(node: Node) -> str:
    return our_spelling(" ".join(plain(word) for word in node.children if word))


def our_spelling(words: str) -> str:
    """Of words in lower case. Most of the books are American."""
    return re.sub(r"\bdefense\b", "defence", re.sub(r"\b(un)?armor(ed)?\b", r"\1armour\2", words))


def check_is_arithmetic(tree: Node) -> None:
    for node in tree.iter_subtrees_topdown():
        if node.data in ("dice", "counted_dice"):
            raise Mistake(node, "Dice cannot be rolled here.")
        if node.data not in (*_STEPS, "number", "name", "phrase"):
            raise Mistake(node, "Only numbers, names, arithmetic, comparisons, min and max can be used here.")


def evaluate(node: Node, values: Values) -> int:
    if node.data == "number":
        return int(node.children[0])
    if node.data in ("name", "phrase"):
        return values[name_of(node)]
    if node.data == "comparison":
        left, sign, right = node.children
        return COMPARISONS[sign_of(sign)](evaluate(left, values), evaluate(right, values))
    operands = [evaluate(each, values) for each in node.children if isinstance(each, Tree)]
    match node.data:
        case "arithmetic":
            return interpreter.calculate(ARITHMETIC[node.children[1]], *operands)
        case "extreme":
            return reduce(min if plain(node.children[0]) == "min" else max, operands)
        case "negative":
            return -operands[0]
        case "negation":
            return int(not operands[0])
        case "either":
            return int(any(operands))
        case "both":
            return int(all(operands))
    return operands[0]


def terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What a sum adds up, each with its sign."""
    if node.data == "arithmetic" and node.children[1] in "+-":
        yield from terms(node.children[0], sign)
        yield from terms(node.children[2], sign if node.children[1] == "+" else -sign)
    elif node.data in ("brackets", "positive", "negative"):
        yield from terms(node.children[-1], -sign if node.data == "negative" else sign)
    else:
        yield sign, node
