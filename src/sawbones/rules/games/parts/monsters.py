"""What follows from hit dice, for a creature whose stat line does not say."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.values import name

_STEP = re.compile(r"(?i)(.*?)(?: from +([0-9]{1,3})(\+)?)?")


@dataclass(frozen=True)
class ByHitDice:
    """As "5, 10 from 1, 15 from 1+". A plus counts as half a die."""

    starts: tuple[float, ...]
    steps: tuple[Formula, ...]

    def __call__(self, rank: float) -> int:
        return self.steps[bisect_right(self.starts, rank)]({"hd": int(rank)})


def by_hit_dice(written: values.Written) -> ByHitDice:
    """A formula of `HD`, or steps."""
    found = [step for each in values.list_of(lambda piece: piece.text)(written) if (step := _STEP.fullmatch(each))]
    starts = tuple(int(each[2]) + 0.5 * bool(each[3]) for each in found if each[2])
    if found[0][2] or len(starts) != len(found) - 1 or list(starts) != sorted(set(starts)):
        raise Refusal("Give the lowest step alone, and the others in order, like: 5, 10 from 1, 15 from 1+, 20 from 2")
    return ByHitDice(starts, tuple(values.formula("HD")(written.piece(each[1])) for each in found))


def die(written: values.Written) -> int:
    """One die.

    It is given as its sides.
    """
    if not (found := re.fullmatch(r"(?i)1?d([1-9][0-9]?|100)", written.text)):
        raise Refusal("Give one die, like d8.")
    return int(found[1])


@dataclass(frozen=True, kw_only=True)
class Monsters:
    """What a stat line leaves out, also for a character with a level and no class.

    - In steps, `from 2+` starts at two dice and a plus. Less than one die is 0.
    - Each of the `names` under `saves` needs its `save` line. An asterisk is a special ability.
    """

    hit_die: int = line(die, "A monster's hit die is a {value}.", 8)
    attack: ByHitDice | None = line(by_hit_dice, "Its attack bonus, by hit dice, is {value}.", None)
    armour: ByHitDice | None = line(by_hit_dice, "Its points of armour, by hit dice, are {value}.", None)
    damage: tuple[tuple[int, ...], tuple[str, ...]] | None = line(
        values.steps_of(values.dice), "Its damage, by hit dice, is {value}.", None
    )
    scores: dict[str, ByHitDice] = lines("score", name, by_hit_dice, "Its {key}, by hit dice: {value}.")
    saves: dict[str, ByHitDice] = lines("save", name, by_hit_dice, "Its {key} save, by hit dice, is {value}.")
    experience: ByHitDice | None = line(by_hit_dice, "Its experience, by hit dice, is {value}.", None)
    each_asterisk: ByHitDice | None = line(by_hit_dice, "Each special ability adds {value}.", None)
    asterisk_counts_as: int = line(
        values.between(0, 10), "For experience, each special ability counts as {value} more hit dice.", 0
    )

    def check(self, game: Any) -> None:
        """A game that starts from another, and has other saves, leaves that game's tables unused."""
        for strange in (each for each in self.scores if not game.scores.named(each)):
            raise Misfit("monsters", "scores", f"Name one of the scores: {', '.join(game.scores.names)}.", strange)
        for missing in (each for each in game.saves.names if each not in self.saves):
            problem = f'Under "monsters:", give the {missing} save by hit dice, like "save {missing}: 15, 13 from 4".'
            raise Misfit("saves", "names", problem)
