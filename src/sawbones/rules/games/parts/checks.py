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
        needed_within("checks", self.passes_on, self.on)


def needed_within(part: str, test: Test, naturals: dict[int, str]) -> tuple[int | None, int | None]:
    """The least and the most that the dice can need, if these naturals are to pass or fail whatever is added."""
    (lowest, highest), left = dice.bounds(test.dice), dict(naturals)
    at_bottom, at_top = ("fails", "passes") if test.is_high else ("passes", "fails")
    bottom, top = lowest, highest  # of the totals that are in doubt
    while left.get(bottom) == at_bottom:
        del left[bottom]
        bottom += 1
    while left.get(top) == at_top:
        del left[top]
        top -= 1
    for natural in left:
        problem = (
            f'Only the ends of the dice can be sure, like "on {lowest}: {at_bottom}" and "on {highest}: {at_top}".'
        )
        raise Misfit(part, "on", f'{problem} "none" takes away a line that is inherited.', natural)
    least, most = (bottom, top + 1) if test.is_high else (bottom - 1, top)
    return least if bottom > lowest else None, most if top < highest else None
