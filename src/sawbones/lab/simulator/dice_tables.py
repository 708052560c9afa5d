"""Any dice as an alias table, so that a roll is one look-up."""

from sawbones import dice, limits
from sawbones.errors import Refusal
from sawbones.lab.simulator.state import Column, Die


class DiceTables:
    def __init__(self) -> None:
        self.columns: list[Column] = []
        self.dice: dict[str, Die] = {"": Die()}

    def die(self, expression: str) -> Die:
        if expression not in self.dice:
            columns = alias_table(expression)
            if len(self.columns) + len(columns) > limits.DICE_TOTALS:
                raise Refusal(f"The dice of this fight have too many totals: the limit is {limits.DICE_TOTALS:,}.")
            lowest = columns[0].usual
            is_even = columns == [Column(0, lowest + at, 0) for at in range(len(columns))]
            self.dice[expression] = Die(len(self.columns), len(columns), lowest, is_even)
            self.columns += columns
        return self.dice[expression]


def alias_table(expression: str) -> list[Column]:
    """Walker's alias method, in whole numbers."""
    weights, ways = dice.distribution(expression)
    if max(map(abs, weights)) > limits.NUMBER:
        raise Refusal(f"{expression} is too large to simulate: the limit is {limits.NUMBER:,}.")
    shares = {total: weight * len(weights) for total, weight in weights.items()}
    short = [total for total, share in shares.items() if share < ways]
    tall = [total for total, share in shares.items() if share >= ways]
    columns = []
    while short:
        low, high = short.pop(), tall[-1]
        columns.append(Column((shares[low] << 32) // ways, high, low - high))
        shares[high] -= ways - shares[low]
        if shares[high] < ways:
            short.append(tall.pop())
    return columns + [Column(0, total, 0) for total in tall]
