"""When foes may break, and the roll that holds them."""

import re
from dataclasses import dataclass
from fractions import Fraction

from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Test
from sawbones.rules.games.lines import Misfit, line
from sawbones.rules.games.parts.called_checks import check_can_be_rolled
from sawbones.rules.games.parts.saves import HasChecks
from sawbones.text.sentences import listed

FIRST_LOSS, HALF, LEADER_FALLS = OCCASIONS = ("first loss", "half", "leader falls")
_IN_WORDS = {FIRST_LOSS: "at its first loss", HALF: "when half are lost", LEADER_FALLS: "when its leader falls"}


def _occasions_in_words(occasions: tuple[str, ...]) -> str:
    return f"A side rolls {listed([_IN_WORDS[each] for each in occasions])}."


def _share(written: values.Written) -> Fraction:
    """A fraction, or 0."""
    found = re.fullmatch(r"0|([0-9]{1,2})/([1-9][0-9]?)", written.text.replace(" ", ""))
    if not found or Fraction(found[0]) >= 1:
        raise Refusal("Give a share of its hit points, like 1/2, 1/3 or 0.")
    return Fraction(found[0])


@dataclass(frozen=True, kw_only=True)
class Morale:
    """When foes may break. Give `holds on` or `check`; with neither, nobody breaks.

    - `morale` is the number in a stat line, or 7. A side uses its best. With a `check`, morale 12, or +10 to it, means
      fearless.
    - Without `rolled at`, it is rolled only at the referee's word. The leader has the tag `leader`, or is the only one
      of its kind and the mightiest of its side.
    - Without `surrender on`, those who break flee, or the referee chooses.
    """

    holds_on: Test | None = line(values.test("morale"), "Morale holds on {value}.", None)
    score: str = line(values.words, "Morale is a roll of {value}.", "", key="check")
    difficulty: int | None = line(values.between(-100, 100), "Its difficulty is {value}.", None)
    never_breaks_from: int | None = line(values.number, "Morale of {value} or more never breaks.", None)
    never_holds_up_to: int | None = line(values.number, "Morale of {value} or less never holds.", None)
    occasions: tuple[str, ...] = line(
        values.list_of(values.one_of(*OCCASIONS)), _occasions_in_words, (), key="rolled at"
    )
    lone_foe_at: Fraction | None = line(_share, "A lone foe rolls when it has {value} of its hit points left.", None)
    surrender_on: Test | None = line(values.test(), "Those who break surrender on {value}, and otherwise flee.", None)

    def __post_init__(self) -> None:
        if self.holds_on and self.score:
            raise Misfit("morale", "score", 'Morale is either a check or a roll of its own. Add "holds on: none".')
        if (self.occasions or self.lone_foe_at is not None) and not self.is_rolled:
            problem = 'Say what is rolled, in a line like "holds on: 2d6 <= morale" or "check: WIS".'
            raise Misfit("morale", "occasions", problem)

    def check(self, game: HasChecks) -> None:
        if self.difficulty is not None and not (self.score and game.checks.has_difficulty):
            raise Misfit("morale", "difficulty", "Only a check that has a difficulty can be given one.")
        check_can_be_rolled(game, self.score, "morale", "score")

    @property
    def is_rolled(self) -> bool:
        return bool(self.holds_on or self.score)
