"""The classes and races that a game has, and the skills that anybody has."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.values import name, names

_CHANCE = re.compile(r"(?i)(.+?)(?: *%|[- ]+in[- ]+([1-9][0-9]{0,2}))")


class Skill(NamedTuple):
    """A roll of `at_most` or under succeeds. It may use the level, scores and their modifiers."""

    sides: int
    at_most: Formula
    text: str


def skill(written: values.Written) -> Skill:
    """A chance: `25%`, `1-in-6` or `2 + STR modifier in 6`."""
    if not (found := _CHANCE.fullmatch(written.text)):
        raise Refusal("Give a chance like 25% or 2-in-6.")
    return Skill(int(found[2] or 100), values.formula(any_other=True)(written.piece(found[1])), written.text)


def unknown_name(formula: Formula, scores: tuple[str, ...]) -> str:
    """What is wrong with a formula that may use the level, scores and their modifiers. Empty if nothing is."""
    known = {"level", *(each.lower() + end for each in scores for end in ("", " modifier"))}
    strange = min(formula.names - known, default="")
    return strange and f'This line cannot use "{strange}". It can use the level, and {", ".join(scores)}.'


@dataclass(frozen=True, kw_only=True)
class Characters:
    """The game's classes and races, by their titles, and the skills that anybody has for `check`.

    - Each class or race is a file. The referee's own are there too, whatever these lines list.
    - Without `usual class`, the exact odds use a creature of so many hit dice. Without the `rolled` lines, the kit
      picks any class and no race.
    """

    classes: tuple[str, ...] = line(names, "The classes are {value}.", ())
    races: tuple[str, ...] = line(names, "The races are {value}.", ())
    usual_class: str = line(name, "Where the odds need a character, it is a {value}.", "")
    rolled_classes: tuple[str, ...] = line(names, "Unless asked for another, the kit rolls: {value}.", ())
    rolled_races: tuple[str, ...] = line(names, "The kit gives each a race: {value}.", ())
    skills: dict[str, Skill] = lines("skill", name, skill, "Anybody can {key}: {value}.")
    secret_skills: tuple[str, ...] = line(names, "The referee rolls in secret for: {value}.", ())
    noticed_skills: tuple[str, ...] = line(names, "A roll of over twice the chance is noticed in: {value}.", ())

    def check(self, game: Any) -> None:
        for key, each in self.skills.items():
            if problem := unknown_name(each.at_most, game.scores.names):
                raise Misfit("characters", "skills", problem, key)
