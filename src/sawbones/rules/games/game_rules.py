"""A game's file, read whole."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from sawbones.rules import library
from sawbones.rules.games.coins import Coins
from sawbones.rules.games.lines import Misfit, Reading
from sawbones.rules.games.parts.armour import Armour
from sawbones.rules.games.parts.attack import Attack, Defence
from sawbones.rules.games.parts.bonuses import Bonuses
from sawbones.rules.games.parts.casting import Casting
from sawbones.rules.games.parts.characters import Characters
from sawbones.rules.games.parts.checks import Checks
from sawbones.rules.games.parts.experience import Experience
from sawbones.rules.games.parts.falling import Falling
from sawbones.rules.games.parts.initiative import Initiative, Surprise
from sawbones.rules.games.parts.kit import KitRules
from sawbones.rules.games.parts.monsters import Monsters
from sawbones.rules.games.parts.morale import Morale
from sawbones.rules.games.parts.rest import Rest, Time
from sawbones.rules.games.parts.saves import Saves
from sawbones.rules.games.parts.scores import Scores
from sawbones.rules.games.parts.stat_lines import StatLines
from sawbones.rules.games.settings import Setting
from sawbones.rules.rule import Rule
from sawbones.text.durations import ROUND


@dataclass(frozen=True, eq=False, kw_only=True)
class GameRules:
    """There is one object for a file and its settings, so a cache can take it as a key."""

    file: Rule
    settings: dict[str, Setting]
    in_words: dict[str, list[str]]  # by part

    # The parts, under the names that the grammar has for them.
    scores: Scores
    bonuses: Bonuses
    checks: Checks
    saves: Saves
    armour: Armour
    attack: Attack
    defence: Defence
    initiative: Initiative
    surprise: Surprise
    morale: Morale
    rest: Rest
    time: Time
    casting: Casting
    characters: Characters
    experience: Experience
    monsters: Monsters
    stat_lines: StatLines
    kit: KitRules

    falling: Falling

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def title(self) -> str:
        return self.file.heading.title

    @property
    def label(self) -> str:
        """Its title, with the settings that are not as its file has them."""
        changed = [each for each in self.settings.values() if each.value != each.default]
        told = ", ".join(f"{each.name.replace('_', ' ')} = {each.value}" for each in changed)
        return f"{self.title} ({told})" if told else self.title


_OTHERS = ("file", "settings", "in_words")
PARTS: dict[str, Any] = {
    each.name.replace("_", " "): each.type for each in fields(GameRules) if each.name not in _OTHERS
}


def in_play() -> GameRules:
    """The game of the campaign, the fight or the job at hand."""
    return _among(library.given())


def money() -> Coins:
    return in_play().kit.coins


@lru_cache(maxsize=32)
def _among(own: library.Own | None) -> GameRules:
    return rules_of(library.game_among(own))


@lru_cache(maxsize=64)
def rules_of(file: Rule) -> GameRules:
    """Raises RuleError for a mistake in its text, and Refusal for a setting that it cannot take."""
    reading = Reading([*file.extras, file], PARTS, dict(file.settings))
    try:
        if (round_seconds := reading.part("time", Time).round) != ROUND:  # its other times may be given in rounds
            reading = Reading([*file.extras, file], PARTS, dict(file.settings), round_seconds)
        parts = {title.replace(" ", "_"): reading.part(title, model) for title, model in PARTS.items()}
        offered = {name: each for name, each in reading.settings.items() if each.is_offered}
        rules = GameRules(file=file, settings=offered, in_words=reading.in_words(), **parts)
        for part in parts.values():
            if hasattr(part, "check"):
                part.check(rules)
    except Misfit as misfit:
        raise reading.error(misfit) from None
    return rules
