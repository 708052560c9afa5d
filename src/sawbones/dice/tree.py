"""What a dice expression is made of."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from sawbones.errors import Refusal


class Dice(NamedTuple):
    number: int
    sides: int
    keep: int
    lowest: bool = False
    explodes: bool = False


class Operation(NamedTuple):
    sign: str
    left: "Expression"
    right: "Expression"


Expression = int | Dice | Operation


def divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That can divide by zero.")
    return left // right


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
}
COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
    "=": lambda left, right: int(left == right),
    "!=": lambda left, right: int(left != right),
}
OPERATIONS = ARITHMETIC | COMPARISONS
