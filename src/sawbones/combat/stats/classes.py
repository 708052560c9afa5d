"""Finds the classes and races of the game in play, and fills in what they imply."""

import re
from collections.abc import Mapping

from sawbones.combat.stats import hit_dice
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import Rule, games, library
from sawbones.rules.games import score_bonuses
from sawbones.rules.games.classes import CharacterClass, Gain, Race, acts_as_power, read_class, read_race

__all__ = ["CharacterClass", "Race"]


def modifier(score: int) -> int:
    return games.in_play().scores.modifier_of(score)


def hit_points(roll: int, stats: Mapping[str, int]) -> int:
    """What one hit die gives a character."""
    return max(1, roll + score_bonuses.total(score_bonuses.HIT_POINTS, stats))


@library.cached(32)
def files(sort: str) -> dict[str, Rule]:
    """The classes or the races that the game lists, and then the referee's own, by name. None of them is parsed."""
    characters, own = games.in_play().characters, library.in_force()
    listed = (library.find(name, sort) for name in (characters.classes if sort == "class" else characters.races))
    found = [*filter(None, listed), *(each for each in library.of_sort(sort).values() if each in own)]
    return {each.heading.title.lower(): each for each in found}


def names() -> list[str]:
    return list(files("class"))


def _file(name: str, sort: str) -> Rule | None:
    found = library.find(name, sort)
    return found if found in files(sort).values() else None


def find(name: str, race: str = "") -> CharacterClass | None:
    """By its name, or another that its file gives, however it is spelt: "Magic User", "MU", "F"."""
    return _find(name, race) if name else None


@library.cached(256)
def _find(name: str, race: str) -> CharacterClass | None:
    file = _file(name, "class")
    return read_class(file, games.in_play()).with_race(find_race(race)) if file else None


def find_race(name: str) -> Race | None:
    return _find_race(name) if name else None


@library.cached(64)
def _find_race(name: str) -> Race | None:
    file = _file(name, "race")
    return read_race(file, games.in_play()) if file else None


def of(block: StatBlock) -> CharacterClass | None:
    return find(block.character_class, block.race)


def powers(name: str, race_name: str, level: int) -> list[Rule]:
    """What a class has gained by that level, and what its race has."""
    kind, race = find(name, race_name), find_race(race_name)
    gains: list[Gain] = kind.gains_by(level) if kind else list(race.gains if race else ())
    own = [each.file for each in (race, kind) if each and acts_as_power(each.file)]
    return [*filter(None, (each.power for each in gains)), *own]


def split(calling: str) -> tuple[str, str]:
    """The race and the class in "dwarf cleric". With no race that is known, it is all the class."""
    words = calling.split()
    if not _file(calling, "class"):
        for place in range(len(words), 0, -1):
            if race := _file(" ".join(words[:place]), "race"):
                return race.heading.title.lower(), " ".join(words[place:])
    return "", calling


def is_calling(text: str) -> bool:
    """Whether it is a class, a race, or a race and then a class."""
    race, name = split(text)
    return bool(_file(name, "class") if name else race)


def named(name: str) -> CharacterClass:
    """It may have a race before it."""
    race, calling = split(name)
    found = find(calling, race)
    if found is None:
        calling, known = calling or name, names()
        choice = f"Choose from {', '.join(known)}." if known else f"{games.in_play().title} has none."
        raise Refusal(f'There is no class "{calling}".{did_you_mean(calling, known)} {choice}')
    return found


def with_class_numbers(block: StatBlock) -> StatBlock:
    """Fill in what a class and level imply, or a save such as "C3". Numbers that were given stay."""
    saves_as = re.fullmatch(r"(\D+?)\s*([1-9]\d*)", block.save_as)
    # The monsters' own table is that of the usual class, and goes further.
    if saves_as and (like := find(saves_as[1])) and like.name != games.in_play().characters.usual_class:
        block = block.model_copy(update={"saves": like.saves(int(saves_as[2])) | block.saves})
    kind, die = of(block), games.in_play().monsters.hit_die
    if kind is None or block.level == 0:
        is_unsaid = "hit_die" not in block.model_fields_set and block.hit_die != die
        return hit_dice.with_usual_numbers(block.model_copy(update={"hit_die": die}) if is_unsaid else block)
    level = block.level or 1
    filled: dict[str, object] = {"character_class": kind.name, "level": level}
    if not block.save_as:
        filled["saves"] = kind.saves(level) | block.saves
    if block.attack_bonus is None:
        filled["attack_bonus"] = kind.attack_bonus(level)
    if block.hit_die == StatBlock().hit_die:
        filled["hit_die"] = kind.hit_die
    if not block.hd and not block.hp_dice:
        number, plus = kind.hit_dice(level)
        plus += number * score_bonuses.total(score_bonuses.HIT_POINTS, block.stats)
        if plus or number != level:
            filled["hp_dice"] = f"{number}d{kind.hit_die}{plus:+d}" if plus else f"{number}d{kind.hit_die}"
    return block.model_copy(update=filled)
