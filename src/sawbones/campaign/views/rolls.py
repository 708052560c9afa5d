"""Scores, and the saves and checks that a page offers, in the game's words."""

from typing import NamedTuple

from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.rules.games import in_play, throws
from sawbones.text.sentences import capital, signed


class Offer(NamedTuple):
    name: str  # as a command takes it
    words: str  # "save against breath", "DEX save"


def score(name: str, value: int) -> str:
    """With its modifier, where that is what gets rolled."""
    game = in_play()
    if not game.scores.named(name):
        return signed(value)
    if game.scores.are_modifiers:
        return signed(value, "+")
    is_rolled = game.checks.passes_on and "modifier" in game.checks.passes_on.needed.names
    return f"{value} ({signed(game.scores.modifier_of(value), '+')})" if is_rolled else signed(value)


def on_row(creature: Creature) -> str:
    """Such as "STR 10", where the game shows a score beside hit points."""
    scores = in_play().scores
    names = (name for name in map(scores.named, scores.on_rows) if name in creature.stats)
    return " ".join(f"{name} {score(name, creature.stats[name])}" for name in names)


def example(ability: str, value: int) -> str:
    """Such as "CON 11", as the game has it."""
    stand_in = in_play().scores.stand_ins.get(ability)
    return f"{stand_in.score} {stand_in.as_score(value)}" if stand_in else f"{ability} {value}"


def save(creature: Creature, name: str) -> str:
    """Its number for one of `throws.offered`: what it must roll, or else what it adds."""
    throw = throws.save(name)
    if throw.column:
        return str(numbers.save_number(creature, name))
    if name not in creature.stats:
        return "?"
    passing, own, bonus = throw.passing, creature.stats[name], throw.total(numbers.modifiers_of(creature, throw))
    return signed(passing.added(own) + bonus, "+") if passing.is_high else signed(passing.target(own) + bonus)


def saves() -> list[Offer]:
    game = in_play()
    if game.saves.names:
        return [Offer(name, f"save against {name}" if name != "save" else name) for name in game.saves.names]
    return [Offer(name, throws.check(name).title) for name in throws.offered()]


def against(danger: str) -> str:
    """The one of `saves` that meets it."""
    return next((name for name in throws.offered() if name.lower() == in_play().saves.meeting(danger).lower()), "")


def scores() -> list[str]:
    return list(in_play().scores.names)


def save_numbers() -> list[str]:
    """As `set` takes them."""
    return list(map(numbers.name_of_save, in_play().saves.names))


def heading() -> str:
    """Over a player's buttons."""
    game = in_play()
    return "Save against" if len(game.saves.names) > 1 else "Save" if game.saves.names else capital(game.checks.called)


def scores_checked() -> tuple[str, ...]:
    return in_play().scores.names if in_play().checks.passes_on else ()


def difficulty(of_save: bool) -> int | None:
    """The usual one, where the roll can have one."""
    game = in_play()
    return game.checks.difficulty if game.checks.has_difficulty and not (of_save and game.saves.names) else None
