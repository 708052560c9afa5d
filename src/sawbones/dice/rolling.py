"""Rolling an expression, and showing each die."""

from random import Random
from typing import NamedTuple

from sawbones import limits
from sawbones.dice.notation import parse
from sawbones.dice.tree import OPERATIONS, Dice, Expression

_UNSEEDED = Random()


class Roll(NamedTuple):
    """`dice` has every die thrown, in order; `dropped` has the positions of those that do not count."""

    expression: str
    total: int
    dice: list[int]
    dropped: list[int]

    def __str__(self) -> str:
        faces = ", ".join(f"({face})" if at in self.dropped else str(face) for at, face in enumerate(self.dice))
        shown = f" [{faces}]" if self.dice and self.dice != [self.total] else ""
        return f"{self.expression}{shown} = {self.total}"


def roll(expression: str, rng: Random | None = None) -> Roll:
    """Roll dice notation. Pass a seeded `random.Random` to repeat a result."""
    dice: list[int] = []
    dropped: list[int] = []
    return Roll(expression, _total(parse(expression), rng or _UNSEEDED, dice, dropped), dice, dropped)


def _total(part: Expression, rng: Random, thrown: list[int], dropped: list[int]) -> int:
    if isinstance(part, int):
        return part
    if not isinstance(part, Dice):
        return OPERATIONS[part.sign](_total(part.left, rng, thrown, dropped), _total(part.right, rng, thrown, dropped))
    faces = [_throw(part, rng) for _ in range(part.number)]
    total = sum(faces)
    if part.keep < part.number:
        for at in sorted(range(part.number), key=faces.__getitem__, reverse=not part.lowest)[part.keep :]:
            dropped.append(len(thrown) + at)
            total -= faces[at]
    thrown += faces
    return total


def _throw(dice: Dice, rng: Random) -> int:
    total = rng.randrange(dice.sides) + 1
    while dice.explodes and total % dice.sides == 0 and total <= dice.sides * limits.EXPLOSIONS:
        total += rng.randrange(dice.sides) + 1
    return total
