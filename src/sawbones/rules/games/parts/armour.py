"""What armour is called, how it is counted, and what it stops.

Code counts armour in points, from 0 for none, and a shield is one of them. Only what is typed or shown is on the
game's own scale.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass

from sawbones import dice
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula
from sawbones.rules.games.lines import line
from sawbones.rules.games.values import Written
from sawbones.text.sentences import signed

MOST_POINTS = 40  # more stops no more
Steps = tuple[tuple[float, ...], tuple[Formula | str, ...]]


def _dice_or_points(written: Written) -> Formula | str:
    """Dice or a formula of `armour`."""
    has_dice = re.search(r"(?i)(?<![a-z])d[0-9%]", written.text)
    return values.dice(written) if has_dice else values.formula("armour")(written)


@dataclass(frozen=True, kw_only=True)
class Armour:
    """Armour is counted in points, from 0 for none. In a line, `armour` is the points, and `AC` is the number as
    your game writes it.

    - `stops` comes off after any doubling. Its steps go by points.
    - Without `shield stops`, a shield is armour like any other.
    - In a rule's steps, `AC` is always 9 less the points.
    """

    called: str = line(values.words, "Armour is called {value}.", "Armour")
    unarmoured: int = line(values.between(-100, 100), "With no armour it is {value}.", 0)
    better: str = line(values.one_of("higher", "lower"), "The {value} it is, the better.", "higher")
    also_shown: Formula | None = line(
        values.formula("armour"), "The number in brackets is {value}, counting points of armour from none.", None
    )
    most: int | None = line(values.between(0, MOST_POINTS), "At most {value} points of armour count.", None)
    stops: Steps | None = line(values.steps_of(_dice_or_points), "Armour takes this off damage: {value}.", None)
    shield_stops: int = line(values.between(0, 100), "A shield is no part of that, and takes off {value} more.", 0)

    @property
    def direction(self) -> int:
        return 1 if self.better == "higher" else -1

    def number(self, points: int) -> int:
        """On the game's scale."""
        return self.unarmoured + self.direction * points

    def points(self, number: int) -> int:
        """Of a number on the game's scale."""
        return self.direction * (number - self.unarmoured)

    def stopped(self, points: int) -> str:
        """Dice, or a number, for the points that count."""
        if not self.stops:
            return "0"
        starts, steps = self.stops
        step = steps[bisect_right(starts, points)]
        return step if isinstance(step, str) else str(max(0, step({"armour": points})))

    def shown(self, points: int, has_shield: bool = False, both_ways: bool = True) -> str:
        """Without its name: "5 [14]", "15", or where it is only dice off damage, "−d4"."""
        shield = self.shield_stops * has_shield
        points -= bool(shield)
        points = points if self.most is None else min(points, self.most)
        if self.stops and not self.unarmoured and any(isinstance(step, str) for step in self.stops[1]):
            parts = [each for each in (self.stopped(max(0, points)), str(shield)) if dice.bounds(each)[1]]
            return " ".join(f"−{each.replace('1d', 'd', each.startswith('1d'))}" for each in parts) or "0"
        beside = f" [{self.also_shown({'armour': points})}]" if self.also_shown and both_ways else ""
        return signed(self.number(points)) + beside + (f" and {shield}" if shield else "")
