"""The saves and checks of the game in play."""

from collections.abc import Iterable
from functools import lru_cache

from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games.formulas import Test
from sawbones.rules.games.game_rules import GameRules, in_play
from sawbones.rules.games.parts import circumstances
from sawbones.rules.games.parts.checks import needed_within
from sawbones.rules.machine import lookups
from sawbones.rules.machine.d20 import Passing, Throw
from sawbones.rules.machine.modifiers import AGAINST_MAGIC, CHECKS, SAVING_THROWS, Modifier
from sawbones.rules.terms import DANGERS, SAVES
from sawbones.text.sentences import capital

_MAGIC, _NEVER_MAGIC = ("wands", "spells"), "breath"


def circumstances_by_words() -> dict[str, int]:
    """All that a modifier can be limited to. The dict is shared."""
    return _circumstances(in_play())


@lru_cache(maxsize=32)
def _circumstances(game: GameRules) -> dict[str, int]:
    return circumstances.written(game.scores, game.saves)


def limits_of(modifier: Modifier) -> list[str]:
    """Its circumstances, in the game's words."""
    words = {bit: each for each, bit in reversed(circumstances_by_words().items())}
    return [words[bit] for bit in sorted(words) if modifier.when & bit]


def offered() -> tuple[str, ...]:
    """What a page offers to save by: the game's saves, or with none, its scores."""
    game = in_play()
    return game.saves.names or (game.scores.names if game.checks.passes_on else ())


def check(score: str) -> Throw:
    """Of one of the game's scores, or of any other that a creature has."""
    game = in_play()
    passing, holding = _passing_a_check(game), _circumstances(game).get(f"with {game.scores.named(score)}", 0)
    title = f"{score} {game.checks.called}"
    # Where a game has no other word for it, what helps a save helps this.
    counted = [(CHECKS, holding), *([(SAVING_THROWS, 0)] if game.checks.called == "save" else [])]
    return Throw(title, passing, tuple(counted), score=score)


def save(name: str, harm: str = "", is_magic: bool = False) -> Throw:
    """Against one of the language's dangers, or by one of the game's saves or scores."""
    return _save(in_play(), name.lower(), harm, is_magic)


@lru_cache(maxsize=512)
def _save(game: GameRules, name: str, harm: str, is_magic: bool) -> Throw:
    if not (game.saves.names or game.checks.passes_on) or (name in DANGERS and not game.saves.meeting(name)):
        raise Refusal(f'{game.title} has no save against {name}. Its file would give one under "saves:".')
    rolled = game.saves.meeting(name).lower() if name in DANGERS else name
    score = game.scores.find(rolled) if not game.saves.names or name in DANGERS else ""
    if not (score or rolled in game.saves.names):
        known = list(dict.fromkeys([*(game.saves.names or game.scores.names), *SAVES]))
        raise Refusal(f"Save against one of: {', '.join(known)}.{did_you_mean(name, known)}")
    dangers = _dangers(game, name, rolled)
    words = _circumstances(game)
    holding = sum({words.get(f"against {each}", 0) for each in (*dangers, rolled, "" if harm in SAVES else harm)})
    by_magic = is_magic or bool(holding & AGAINST_MAGIC) or any(each in _MAGIC for each in dangers)
    holding = holding | AGAINST_MAGIC if by_magic and _NEVER_MAGIC not in dangers else holding & ~AGAINST_MAGIC
    saving = (SAVING_THROWS, holding)
    harmless = _save(game, name, "", is_magic) if harm else None
    if rolled in game.saves.names:
        against = name if len(game.saves.names) == 1 and name in DANGERS else rolled
        title = f"Save against {against}" if against != "save" else "Save"
        return Throw(title, _passing_a_save(game), (saving,), rolled, "", against, harm, harmless)
    title = f"{score} {game.checks.called}" + (f" against {name}" if name in DANGERS else "")
    counted = (saving, (CHECKS, words[f"with {score}"]))
    against = name if name in DANGERS else score
    return Throw(capital(title), _passing_a_check(game), counted, "", score, against, harm, harmless)


def _dangers(game: GameRules, name: str, rolled: str) -> list[str]:
    """Poison is a kind of death, and a save that meets only one danger is against that."""
    if name in DANGERS:
        return [name, "death"] if name == "poison" and game.saves.meeting("death").lower() == rolled else [name]
    met = [each for each in SAVES if game.saves.meeting(each).lower() == rolled and rolled in game.saves.names]
    return met if len(met) == 1 else []


def in_the_number(column: str, given: Iterable[Modifier]) -> int:
    """What the modifiers that count for every roll of this save do to a creature's number for it."""
    throw = save(column)
    is_a_bonus = throw.passing.better * (throw.passing.target(1) - throw.passing.target(0)) < 0
    return throw.total(given) * (1 if is_a_bonus else -1)


def check_difficulty(throw: Throw, difficulty: int | None = None) -> None:
    if throw.passing.difficulty is None:
        what = "save" if throw.column else in_play().checks.called
        raise Refusal(f"In {in_play().title} a {what} has no difficulty. Give it a plus or a minus instead.")
    if difficulty is not None and difficulty not in lookups.RANGE:
        raise Refusal(f"A difficulty can be from {lookups.LOWEST} to {lookups.HIGHEST}.")


@lru_cache(maxsize=32)
def _passing_a_save(game: GameRules) -> Passing:
    test = game.saves.passes_on
    assert test
    to_target = lookups.tabulated(lambda number: test.needed({"save": number}))
    least, most = needed_within(test, game.saves.on)
    return Passing(dice_of(test), test.is_high, least, most, None, lookups.NOTHING, lookups.NOTHING, to_target)


@lru_cache(maxsize=32)
def _passing_a_check(game: GameRules) -> Passing:
    checks = game.checks
    if not (test := checks.passes_on):
        raise Refusal(f'{game.title} has no way to roll a score. Its file would give one under "checks:".')

    def needed(score: int = 0, modifier: int = 0, difficulty: int = 0) -> int:
        return test.needed({"score": score, "modifier": modifier, "difficulty": difficulty})

    own = lookups.tabulated(lambda score: needed(score, game.scores.modifier_of(score)) - needed())
    sides = (tuple(-each for each in own), lookups.NOTHING) if test.is_high else (lookups.NOTHING, own)
    by_difficulty = lookups.tabulated(lambda difficulty: needed(difficulty=difficulty))
    least, most = needed_within(test, checks.on)
    usual = checks.difficulty if checks.has_difficulty else None
    return Passing(dice_of(test), test.is_high, least, most, usual, by_difficulty, *sides)


def dice_of(test: Test) -> str:
    return test.dice[1:] if test.dice.startswith("1d") else test.dice
