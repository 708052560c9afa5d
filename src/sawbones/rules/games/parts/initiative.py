"""Who acts first in a round, and who loses the first."""

from dataclasses import dataclass

from sawbones import dice
from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Test
from sawbones.rules.games.lines import Misfit, line
from sawbones.rules.games.parts.called_checks import check_can_be_rolled
from sawbones.rules.games.parts.saves import HasChecks

SIDES, EACH_CREATURE, EACH_CHARACTER, THE_PARTY, NOBODY = ROLLERS = (
    "sides",
    "each creature",
    "each character",
    "the party",
    "nobody",
)
TOGETHER, ROLLED_AGAIN, PARTY_FIRST, FOES_FIRST = TIES = ("together", "rolled again", "party first", "foes first")
HIGHEST_FIRST, LOWEST_FIRST, ROUND_THE_TABLE = ORDERS = ("highest first", "lowest first", "round the table")


_ROLLERS_IN_WORDS = {
    SIDES: "Each side rolls initiative.",
    EACH_CREATURE: "Each creature rolls initiative.",
    EACH_CHARACTER: "Each character rolls initiative.",
    THE_PARTY: "The party makes one roll for initiative.",
    NOBODY: "Nobody rolls initiative.",
}
_TIES_IN_WORDS = {
    TOGETHER: "Those who tie act at the same time.",
    ROLLED_AGAIN: "A tie is rolled again.",
    PARTY_FIRST: "The party wins a tie.",
    FOES_FIRST: "The foes win a tie.",
}


def _die(written: values.Written) -> str:
    """Dice."""
    lowest, highest = dice.bounds(found := values.dice(written))
    if lowest == highest:
        raise Refusal("Everybody would roll the same. Give a die, like d6 or d10.")
    return found


@dataclass(frozen=True, kw_only=True)
class Initiative:
    """Who acts first in a round. Allies count as characters.

    - With `each character`, the foes make one roll. One who rolls alone adds the `initiative` line of `bonuses`. `die`
      is needed unless `foes first on` or `check to go first` decides.
    - `foes first on` goes with `rolled by: the party`, and `check to go first` with `each character`.
    - `order` is `highest first` unless you say. With `round the table` the highest starts, and play follows the party's
      list, with the foes after its last. With `rolled by: nobody`, it is `party first` or `foes first`.
    - With `rolled: once`, one who comes late rolls for a place, or round the table goes last. With `ties: together`,
      one who is felled still strikes.
    """

    rolled_by: str = line(values.one_of(*ROLLERS), _ROLLERS_IN_WORDS.__getitem__, NOBODY)
    die: str = line(_die, "It is rolled on {value}.", "")
    rolled: str = line(values.one_of("each round", "once"), "It is rolled {value}.", "each round")
    a_side_adds: str = line(values.one_of("nothing", "its best bonus"), "A side adds {value} to its roll.", "nothing")
    order: str = line(values.one_of(*ORDERS, PARTY_FIRST, FOES_FIRST), "Play goes {value}.", "")
    ties: str = line(values.one_of(*TIES), _TIES_IN_WORDS.__getitem__, TOGETHER)
    foes_first_on: Test | None = line(values.test(), "The foes go first on {value}, and otherwise the party.", None)
    check_to_go_first: str = line(
        values.words, "A character who passes a roll of {value} goes before the foes, and any other after them.", ""
    )
    check_to_act: str = line(
        values.words, "In the first round, a character who fails a roll of {value} loses the go.", ""
    )

    def __post_init__(self) -> None:
        rolls_a_die = self.rolled_by in (SIDES, EACH_CREATURE, EACH_CHARACTER) and not self.check_to_go_first
        if rolls_a_die and not self.die:
            raise Misfit("initiative", "rolled_by", 'Say what is rolled, in a line like "die: d6".')
        if (self.rolled_by == THE_PARTY) != bool(self.foes_first_on):
            problem = 'These lines go together: "rolled by: the party" and one like "foes first on: d6 <= 3".'
            raise Misfit("initiative", "foes_first_on", problem)
        if self.check_to_go_first and self.rolled_by != EACH_CHARACTER:
            raise Misfit("initiative", "check_to_go_first", 'This needs the line "rolled by: each character".')
        fitting = ORDERS if rolls_a_die else (PARTY_FIRST, FOES_FIRST) if self.rolled_by == NOBODY else ()
        if self.order and self.order not in fitting:
            problem = f"With these rolls, the order can be: {', '.join((*fitting, 'none'))}."
            raise Misfit("initiative", "order", problem)

    def check(self, game: HasChecks) -> None:
        check_can_be_rolled(game, self.check_to_go_first, "initiative", "check_to_go_first")
        check_can_be_rolled(game, self.check_to_act, "initiative", "check_to_act")

    @property
    def dice(self) -> str:
        return self.foes_first_on.dice if self.foes_first_on else self.die


@dataclass(frozen=True, kw_only=True)
class Surprise:
    """Each side rolls. Without this part, only the referee says who is surprised."""

    surprised_on: Test | None = line(values.test(), "A side is surprised on {value}, and loses a round.", None)
