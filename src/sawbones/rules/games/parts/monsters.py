"""What follows from hit dice, for a creature whose stat line does not say."""

import re
from dataclasses import dataclass
from typing import Any

from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Scale
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.values import name

_by_hit_dice = values.scale("HD")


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
    attack: Scale | None = line(_by_hit_dice, "Its attack bonus, by hit dice, is {value}.", None)
    armour: Scale | None = line(_by_hit_dice, "Its points of armour, by hit dice, are {value}.", None)
    damage: tuple[tuple[float, ...], tuple[str, ...]] | None = line(
        values.steps_of(values.dice), "Its damage, by hit dice, is {value}.", None
    )
    scores: dict[str, Scale] = lines("score", name, _by_hit_dice, "Its {key}, by hit dice: {value}.")
    saves: dict[str, Scale] = lines("save", name, _by_hit_dice, "Its {key} save, by hit dice, is {value}.")
    experience: Scale | None = line(_by_hit_dice, "Its experience, by hit dice, is {value}.", None)
    each_asterisk: Scale | None = line(_by_hit_dice, "Each special ability adds {value}.", None)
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
