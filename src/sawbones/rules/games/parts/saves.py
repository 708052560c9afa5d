"""A game's saving throws, and which of them or of its checks meets each kind of danger."""

from dataclasses import dataclass
from typing import Protocol

from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Test
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.parts.checks import RESULT, Checks, check_naturals
from sawbones.rules.games.parts.scores import HasScores
from sawbones.rules.machine.modifiers import MOST_SAVES
from sawbones.rules.terms import DANGERS


class HasChecks(HasScores, Protocol):
    @property
    def checks(self) -> Checks: ...


def _name(written: values.Written) -> str:
    """One word."""
    name = values.words(written).lower()
    if not name.isidentifier():
        raise Refusal(f'A save\'s name is one word, and "{name[:40]}" is not. Use its first, like: breath')
    return name


@dataclass(frozen=True, kw_only=True)
class Saves:
    """Up to 8 saving throws. Without this part, a rule or a power that calls for a save is refused.

    - With `names`, `passes on` is needed, and `save` in it is the creature's number: `d20 <= save`, `d20 + save >= 15`.
      Classes and `monsters` give the numbers. Call a single one `save`.
    - `against` names the save that meets a danger, or the score that is checked. Effects on both saves and checks count
      in such a check. With no line, it is the save of the same name, or the only save, and poison goes with death. Any
      other danger needs a line.
    - `on` is for totals at either end of the dice. Advantage rolls the dice twice and keeps the better total.
    """

    names: tuple[str, ...] = line(values.list_of(_name), "The saving throws are called {value}.", ())
    passes_on: Test | None = line(values.test("save"), "A save passes on {value}.", None)
    on: dict[int, str] = lines("on", values.number, RESULT, "A natural {key} always {value}.")
    against: dict[str, str] = lines(
        "against", values.one_of(*DANGERS), values.words, "Against {key}, the roll is for {value}."
    )

    def meeting(self, danger: str) -> str:
        """The save or the score that is rolled against it, as it was written, or ""."""
        if danger in self.against or danger in self.names:
            return self.against.get(danger, danger)
        if danger == "poison":
            return self.meeting("death")
        return self.names[0] if len(self.names) == 1 else ""

    def check(self, game: HasChecks) -> None:
        if len(set(self.names)) < len(self.names) or len(self.names) > MOST_SAVES:
            raise Misfit("saves", "names", f"A game can have up to {MOST_SAVES} saves, each with its own name.")
        for name in filter(game.scores.named, self.names):
            raise Misfit(
                "saves", "names", f'{name} is a score. To save by it, write a line like "against death: {name}".'
            )
        if self.names and not self.passes_on:
            raise Misfit("saves", "names", 'Say how a save is made, like "passes on: d20 >= save".')
        if self.passes_on:
            check_naturals("saves", self.passes_on, self.on)
        for danger in DANGERS if self.names or self.against else ():
            self._check_meeting(danger, game)

    def _check_meeting(self, danger: str, game: HasChecks) -> None:
        rolled, known = self.meeting(danger), [*self.names, *game.scores.names]
        if not rolled:
            problem = f'Say what is rolled against {danger}, like "against {danger}: {known[0]}".'
            raise Misfit("saves", "names", f"{problem} The dangers are: {', '.join(DANGERS)}.")
        if rolled.lower() not in map(str.lower, known):
            hint = did_you_mean(rolled, known) or f" There are: {', '.join(known)}."
            raise Misfit("saves", "against", f'"{rolled[:40]}" is not a save or a score.{hint}', danger)
        if game.scores.named(rolled) and not game.checks.passes_on:
            raise Misfit("saves", "against", 'To save by a score, give "checks:" a line "passes on:".', danger)
