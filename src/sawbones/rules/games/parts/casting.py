"""How spells are cast."""

from dataclasses import dataclass

from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.parts.called_checks import check_can_be_rolled
from sawbones.rules.games.parts.saves import HasChecks

MEMORISED, KNOWN = "memorised", "known"


@dataclass(frozen=True, kw_only=True)
class Casting:
    """How spells are cast. A game has the spells of the games that it starts from, and any that you write.

    - A spell that is `memorised` is spent as it is cast, as it is with no line. One that is `known` takes a check, and
      is kept until one fails. A night's rest brings both back.
    - `known` needs a `check for` each list of spells. The effects `casting +1` and `advantage on casting` count in it.
      Without `difficulty`, it is that of `checks`.
    """

    spells: str = line(values.one_of(MEMORISED, KNOWN), "Spells are {value}.", "")
    level_called: str = line(values.words, "A spell's level is called its {value}.", "level")
    checks: dict[str, str] = lines("check for", values.name, values.words, "To cast, a {key} rolls {value}.")
    difficulty: Formula | None = line(values.formula("level"), "The difficulty is {value}, by the spell's level.", None)
    spoiled_by_wounds: bool = line(
        values.yes_or_no, "A caster who is hurt first loses the spell.|A wound spoils no spell.", False
    )

    def __post_init__(self) -> None:
        if (self.spells == KNOWN) != bool(self.checks):
            problem = 'These lines go together: "spells: known" and one like "check for wizard: INT".'
            raise Misfit("casting", "spells", problem)

    def check(self, game: HasChecks) -> None:
        if self.difficulty and not game.checks.has_difficulty:
            raise Misfit("casting", "difficulty", "This game's checks have no difficulty.")
        for name, score in self.checks.items():
            check_can_be_rolled(game, score, "casting", "checks", name)
