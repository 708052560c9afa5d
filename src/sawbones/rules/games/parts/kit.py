"""What the kit needs to roll a game's people and places: money, gear, tables, and growth without classes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.coins import WHOLE, Coins
from sawbones.rules.games.formulas import Formula, Scale, Test
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.parts.characters import unknown_name
from sawbones.rules.games.parts.wares import read_ware
from sawbones.rules.games.values import Written
from sawbones.text.durations import MINUTE

ROLES = ("torch-bearer", "man-at-arms")
_role = values.one_of(*ROLES)


def _coin(written: Written) -> str:
    """One word."""
    if not re.fullmatch(r"[^\W\d_]{1,20}", name := values.name(written)):
        raise Refusal("A coin's name is one word, like gp or silver.")
    return name


def _worth(written: Written) -> int:
    """A number, such as 5 or 0.1."""
    if not re.fullmatch(r"\d{1,6}(\.\d\d?)?", written.text) or not float(written.text):
        raise Refusal("Give its worth in the main coin, from 0.01 up, like 5 or 0.1")
    return round(float(written.text) * WHOLE)


def _bounds(written: Written) -> tuple[int, ...]:
    """The lowest and the highest."""
    found = values.list_of(values.number)(written)
    if len(found) != 2 or found[0] >= found[1]:
        raise Refusal("Give the lowest and then the highest, like: 3, 18")
    return found


@dataclass(frozen=True, kw_only=True)
class KitRules:
    """Money, the price list, growth without a class, and the people and places that the kit rolls.

    - `coin` gives the coin that purses are counted in, and then any other names for it.
    - `sells` adds to the list of a game that yours starts from, or replaces an entry. A weapon that is on no list needs
      its dice in its name: `pike (1d10)`.
    - In `starting gear`, brackets hold dice, choices or a table's name, and `nothing` is no thing. A new character buys
      arms and armour, then what it `shops for`, then from the table `useful gear`.
    - A game with no classes needs `hit points` to roll characters. `level WHO` plays the lines on rising. For levels
      with experience, write one class and have everybody take it.
    - A hireling with `hit dice of` or `attack of` fights as a monster does. Otherwise its scores count.
    - Without `wandering every` and `miles a day`, they are B/X's. `priests` cast the table `temple prices`. What is
      `counted` changes by `spend` and `renew`, and a simulation names it as left out.

    | After a price | Means |
    |---|---|
    | `damage d8`, `missile`, `two hands` | A weapon |
    | `finesse` | In a character's pack, it hits by what scores add to missiles, if that is more. |
    | `armour 2`, or `AC 13` | A suit, in points or on the game's scale. Only the best counts. |
    | `alone` | Scores add nothing to this suit. |
    | `armour +1` | It is worn as well as a suit, as a helmet may be. |
    | `shield` | It is one, whatever its name. It gives 1 point, or what `armour +2` says. |
    | `20 to a lot` | How many the price buys |

    A table's rows are parted by bars: `table reaction (2d6): 2-6: hostile | 7-12: wary`. These names have a use:

    | Table | Gives | Without it |
    |---|---|---|
    | `reaction` | An encounter's mood | None |
    | `dungeon level N`, `boss level N`, `terrain NAME` | Who is met | Monsters by hit dice, and tags like `forest` |
    | `treasure level N`, `boss treasure` | Hoards: `50% 2d6 pips; 1 valuable oddment` | Coins and curios |
    | `pocket money` | What a band that talks carries | Coins |
    | `town prices` | `care`, `treatment` and `board`, as in `board: 5 pips` | Sawbones's own, in your coin |
    | `level find` | What is found on growing with no class | Nothing |
    """

    coin: tuple[str, ...] = line(values.list_of(_coin), "Money is counted in {value}.", ("gp",))
    other_coins: dict[str, int] = lines("coin", _coin, _worth, "One {key} is worth {value} of those.")
    sells: dict[str, str] = lines("sells", values.name, values.words, "On the price list, {key}: {value}.")
    pace_in_armour: Scale | None = line(values.scale("armour"), "By its points, armour sets movement at {value}.", None)
    tables: dict[str, str] = lines("table", values.name, values.words, 'The table "{key}" has: {value}.')

    hit_points: str = line(values.dice, "One with no class starts with {value} hit points.", "")
    first_hit_die_at_least: int = line(values.between(1, 100), "A first hit die under {value} is rolled again.", 1)
    starting_hit_points_add: Formula | None = line(
        values.formula(any_other=True), "A new character adds {value} to hit points, once.", None
    )
    money: str = line(values.dice, "A new character has {value} in money.", "0")
    money_a_level: int = line(values.between(0, 100_000), "Each level after the first adds {value}.", 0)
    starting_gear: str = line(values.words, "A new character carries: {value}.", "")
    shops_for: tuple[str, ...] = line(values.names, "A new character buys arms, and: {value}.", ())
    alignments: tuple[str, ...] = line(values.list_of(values.words), "Alignment is drawn from: {value}.", ())
    counted: dict[str, str] = lines(
        "counted", values.words, values.dice, "A character has {value} {key}, which are spent by hand."
    )

    hit_points_rise: str = line(values.dice, "With no class, a new level adds {value} hit points.", "")
    hit_points_rise_on: Test | None = line(values.test("max hp"), "But only on {value}.", None)
    rerolls_hit_dice: bool = line(
        values.yes_or_no,
        "At a new level all hit dice are rolled again, for a gain of at least 1.|A new level adds its hit die.",
        False,
    )
    scores_rise_on: Test | None = line(values.test("score"), "At a new level, a score rises by 1 on {value}.", None)
    scores_otherwise: int = line(values.between(-10, 0), "Otherwise it changes by {value}.", 0)
    scores_that_rise: int | None = line(values.between(1, 100), "At most {value} scores rise.", None)
    scores_stay_within: tuple[int, ...] = line(_bounds, "That keeps scores within {value}.", ())

    hit_dice_of: dict[str, str] = lines("hit dice of", _role, values.words, "A {key} has {value} hit dice.")
    hit_points_of: dict[str, str] = lines("hit points of", _role, values.dice, "A {key} has {value} hit points.")
    attack_of: dict[str, int] = lines("attack of", _role, values.between(-20, 20), "A {key} attacks at {value}.")
    morale_of: dict[str, str] = lines("morale of", _role, values.dice, "A {key} has morale {value}.")
    wage_of: dict[str, str] = lines("wage of", _role, values.words, "A {key} asks about {value} a day.")

    distance: str = line(values.dice, "Underground, an encounter is {value} feet away.", "")
    distance_outdoors: str = line(values.dice, "Outdoors, it is {value} yards away.", "")
    distance_in_surprise: str = line(values.dice, "With surprise, it is {value}.", "")
    wandering_every: int = line(values.time, "Underground, there is a wandering check every {value}.", 0)
    miles_a_day: int = line(values.between(1, 500), "At an ordinary pace, a day's march is {value} miles.", 0)
    priests: str = line(values.name, "A temple's spells are cast by a {value}.", "")

    @cached_property
    def coins(self) -> Coins:
        return Coins(self.coin, {name: worth for name, worth in self.other_coins.items() if name not in self.coin})

    def score_changes(self, scores: Mapping[str, int], roll: Callable[[str, str], int]) -> dict[str, int]:
        """At a new level. `roll` takes dice, and the score that they are for."""
        changes: dict[str, int] = {}
        for name, score in scores.items():
            test = self.scores_rise_on
            if not test or sum(each > 0 for each in changes.values()) == self.scores_that_rise:
                break
            change = 1 if test.passes(roll(test.dice, name), {"score": score}) else self.scores_otherwise
            lowest, highest = self.scores_stay_within or (score + change, score + change)
            if change := min(max(score + change, min(lowest, score)), max(highest, score)) - score:
                changes[name] = change
        return changes

    @property
    def grows_without_class(self) -> bool:
        return bool(self.hit_points_rise or self.scores_rise_on)

    def check(self, game: Any) -> None:
        for name, terms in self.sells.items():
            try:
                read_ware(name, terms, self.coins, game.armour)
            except Refusal as refusal:
                raise Misfit("kit", "sells", str(refusal), name) from None
        if self.wandering_every % MINUTE:
            raise Misfit("kit", "wandering_every", "Give a whole number of minutes, turns or hours.")
        if self.starting_hit_points_add and (problem := unknown_name(self.starting_hit_points_add, game.scores.names)):
            raise Misfit("kit", "starting_hit_points_add", problem)
        for name in filter(game.scores.named, self.counted):
            raise Misfit("kit", "counted", f"{name} is a score already.", name)
        for role, wage in self.wage_of.items():
            try:
                self.coins.read_price(wage)
            except Refusal as refusal:
                raise Misfit("kit", "wage_of", str(refusal), role) from None
