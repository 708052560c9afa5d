"""A roll of a score, and what it has in common with a saving throw."""

from dataclasses import dataclass

from sawbones import dice
from sawbones.rules.games import formulas, values
from sawbones.rules.games.formulas import Test
from sawbones.rules.games.lines import Misfit, line, lines

RESULT = values.one_of("passes", "fails")


@dataclass(frozen=True, kw_only=True)
class Checks:
    """A roll of a score. Without `passes on`, checks are refused.

    - `difficulty` is needed if `passes on` has one. The referee (`check Nim DEX 15`) or a power (`check against CON
      difficulty 15`) can give another.
    - `on` is for totals at either end of the dice.
    - With `called: save`, effects on saves count in every check.
    """

    called: str = line(values.words, "A roll of a score is called a {value}.", "check")
    passes_on: Test | None = line(
        values.test("score", "modifier", "difficulty"), "A roll of a score passes on {value}.", None
    )
    difficulty: int | None = line(values.number, "Unless another is given, the difficulty is {value}.", None)
    on: dict[int, str] = lines("on", values.number, RESULT, "A natural {key} always {value}.")

    @property
    def has_difficulty(self) -> bool:
        return self.passes_on is not None and "difficulty" in self.passes_on.needed.names

    def check(self, game: object) -> None:
        if not self.passes_on:
            return
        if self.has_difficulty and self.difficulty is None:
            raise Misfit("checks", "passes_on", 'Give the usual one on a line of its own, like "difficulty: 12".')
        for _, term in formulas.terms(self.passes_on.needed.tree):
            names = set(map(formulas.name_of, formulas.names_in(term)))
            if "difficulty" in names and len(names) > 1:
                raise Misfit("checks", "passes_on", "Add the difficulty to the rest, or take it away.")
        check_naturals("checks", self.passes_on, self.on)


def needed_within(test: Test, naturals: dict[int, str]) -> tuple[int | None, int | None]:
    """The least and the most that the dice can need, if the naturals at their ends pass or fail whatever is added."""
    (lowest, highest), (bottom, top) = dice.bounds(test.dice), _in_doubt(test, naturals)
    least, most = (bottom, top + 1) if test.is_high else (bottom - 1, top)
    return least if bottom > lowest else None, most if top < highest else None


def check_naturals(part: str, test: Test, naturals: dict[int, str]) -> None:
    (lowest, highest), (bottom, top) = dice.bounds(test.dice), _in_doubt(test, naturals)
    for natural in naturals:
        if bottom <= natural <= top or not lowest <= natural <= highest:
            at_bottom, at_top = _ends(test)
            example = f'"on {lowest}: {at_bottom}" and "on {highest}: {at_top}"'
            problem = f"Only the ends of the dice can be sure, like {example}."
            raise Misfit(part, "on", f'{problem} "none" takes away a line that is inherited.', natural)


def _ends(test: Test) -> tuple[str, str]:
    return ("fails", "passes") if test.is_high else ("passes", "fails")


def _in_doubt(test: Test, naturals: dict[int, str]) -> tuple[int, int]:
    """The lowest and the highest of the totals that are not sure."""
    (bottom, top), (at_bottom, at_top) = dice.bounds(test.dice), _ends(test)
    while naturals.get(bottom) == at_bottom:
        bottom += 1
    while naturals.get(top) == at_top:
        top -= 1
    return bottom, top
