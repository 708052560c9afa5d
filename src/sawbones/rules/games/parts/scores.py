"""What a score is."""

from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import NamedTuple, Protocol

from sawbones import dice
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula, Scale
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.machine import lookups
from sawbones.rules.machine.modifiers import MOST_SCORES
from sawbones.rules.terms import ABILITIES, ABILITY_WORDS, FIXED_STATS

_USUAL = 10  # a rule takes an ability to be about this, and scores that cannot reach it are moved up
_TAKEN = ("hp", "damage", "critical", "place", "yes", "no", "modifier", *map(str.lower, FIXED_STATS))


class StandIn(NamedTuple):
    """Where a rule reads one of the language's six abilities, it gets `base` plus `step` times the game's `score`."""

    score: str
    base: int = 0
    step: int = 1

    @property
    def is_scaled(self) -> bool:
        return (self.base, self.step) != (0, 1)

    def as_score(self, ability: int) -> int:
        return (ability - self.base) // self.step


def _name(written: values.Written) -> str:
    """One word."""
    name = values.words(written)
    if not name.isidentifier():
        raise Refusal(f'A score\'s name is one word, and "{name[:40]}" is not. Put commas between, or _ inside one.')
    if name.lower() in _TAKEN:
        raise Refusal(f'"{name}" already has a meaning in rules. Give the score another name.')
    return name.upper() if name.upper() in ABILITIES else name


def _ability(written: values.Written) -> str:
    """`STR`, `INT`, `WIS`, `DEX`, `CON` or `CHA`."""
    return values.one_of(*map(str.lower, ABILITIES))(written).upper()


_of_a_score = values.taking("a score, or a formula of one", values.formula(any_other=True))


@dataclass(frozen=True, kw_only=True)
class Scores:
    """What a score is. A game has up to 10.

    - `rolled` is for a new character, and for a score that a creature turns out to lack. Without `becomes`, the roll is
      the score.
    - Without `modifier`, every modifier is 0. Where scores are themselves modifiers, write `modifier: score`.
    - Death rules and powers ask for the usual six scores. Without `in place of`, they get your score of that name
      (`CON` or `Constitution`). If there is none, it is an extra score that is asked for, or rolled on 3d6.
    - They take those six to run from 3 to 18. With `in place of CON: 11 + 2 * Toughness`, Toughness +1 reads as CON 13,
      and each 2 CON lost take 1 Toughness. An odd point is kept as "CON in rules". `CON modifier` and `check against
      CON` use Toughness as it is. Without such a line, one of the six that cannot be rolled as high as 10 is moved up
      to average 10.
    """

    names: tuple[str, ...] = line(values.list_of(_name), "The scores are {value}.")
    rolled: str = line(values.dice, "Each is rolled on {value}.", "3d6")
    becomes: Scale | None = line(values.scale("roll"), "The roll becomes a score of {value}.", None)
    modifier: Scale | None = line(values.scale("score"), "A score's modifier is {value}.", None)
    in_place_of: dict[str, Formula] = lines(
        "in place of", _ability, _of_a_score, "A rule that reads {key} gets {value}."
    )
    on_rows: tuple[str, ...] = line(values.list_of(values.words), "Beside hit points is shown {value}.", ())

    def check(self, game: object) -> None:
        if len({name.lower() for name in self.names}) < len(self.names):
            raise Misfit("scores", "names", "Two scores have the same name.")
        if len(self.names) > MOST_SCORES:
            raise Misfit("scores", "names", f"A game can have up to {MOST_SCORES} scores.")
        for ability in self.in_place_of:
            self._read_stand_in(ability)
        for word in (each for each in self.on_rows if not self.named(each)):
            hint = did_you_mean(word, self.names) or f" They are: {', '.join(self.names)}."
            raise Misfit("scores", "on_rows", f"Name one of the game's scores here.{hint}")

    def named(self, word: str) -> str:
        """The game's own score of that name, in any case, or ""."""
        return next((name for name in self.names if name.lower() == word.lower()), "")

    def find(self, word: str) -> str:
        """As `named`, or else the score that stands in for "CON" or "constitution"."""
        stand_in = self.stand_ins.get(ABILITY_WORDS.get(word.lower(), word.upper()))
        return self.named(word) or (stand_in.score if stand_in else "")

    @cached_property
    def stand_ins(self) -> dict[str, StandIn]:
        """For each of the language's abilities that the game has, under that name or another."""
        shift = _USUAL - self.average if self.possible[-1] < _USUAL else 0
        own = {ABILITY_WORDS.get(name.lower(), name): StandIn(name, shift) for name in self.names}
        given = own | {ability: self._read_stand_in(ability) for ability in self.in_place_of}
        return {ability: given[ability] for ability in ABILITIES if ability in given}

    def _read_stand_in(self, ability: str) -> StandIn:
        formula = self.in_place_of[ability]
        word = min(formula.names, default="")
        if len(formula.names) != 1 or not self.named(word):
            hint = did_you_mean(word, self.names) or f" They are: {', '.join(self.names)}."
            raise Misfit("scores", "in_place_of", f"Name one of the game's scores here.{hint}", ability)
        base = formula({word: 0})
        step = formula({word: 1}) - base
        if step < 1 or any(formula({word: score}) != base + step * score for score in lookups.RANGE):
            problem = f"This must rise evenly with the score, like: 10 + 2 * {self.named(word)}"
            raise Misfit("scores", "in_place_of", problem, ability)
        return StandIn(self.named(word), base, step)

    @cached_property
    def modifiers(self) -> lookups.Lookup:
        return lookups.tabulated(self.modifier or (lambda score: 0))

    def modifier_of(self, score: int) -> int:
        """0 in a game that has no modifiers."""
        return lookups.read(self.modifiers, 0, score)

    def from_roll(self, total: int) -> int:
        """The score that a total of the `rolled` dice gives."""
        return self.becomes(total) if self.becomes else total

    @cached_property
    def possible(self) -> list[int]:
        """The scores that can be rolled, the lowest first."""
        return sorted(set(map(self.from_roll, dice.distribution(self.rolled).weights)))

    @cached_property
    def average(self) -> int:
        return self.from_roll(floor(dice.distribution(self.rolled).mean()))

    @cached_property
    def are_modifiers(self) -> bool:
        """Such scores are written with a sign, and can be below 0."""
        return all(self.modifier_of(score) == score for score in self.possible)


class HasScores(Protocol):
    @property
    def scores(self) -> Scores: ...
