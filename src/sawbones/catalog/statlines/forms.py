"""The patterns by which a game's stat lines are read: its file's, and then those that every game has."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sawbones.catalog.statlines.patterns import Form, form_of
from sawbones.rules.games import GameRules
from sawbones.rules.games.parts.stat_lines import Pattern, read_pattern

_END = r"(?![\d%]|d\d|\.\d)"
_WHOLE = rf"(?<![\dd])[+-]?\d{{1,6}}{_END}|(?<=[^\W\d]{{2}})\d{{1,6}}{_END}"
_DIE = r"\d{0,3}d\d{1,3}(?:kh\d)?(?!\d)"
_ROLL = rf"(?<![^\W\d]){_DIE}"
_ROLL += rf"(?:\+{_DIE}| ?\+ ?{_DIE}(?! (?!or |and )[^\W\d])){{0,5}}"  # "d6 + 1d4 fire" has an effect
_ROLL += rf"(?:[+-]\d{{1,3}}{_END}| [+-] \d{{1,3}}(?= ?(?:[,;)+]|$)))?"
_NUMBERS = {
    "hit points": rf"{_ROLL}|(?<![\d+-])\d{{1,5}}(?:/\d{{1,5}}){{0,250}}{_END}",
    "hit dice": rf"(?<!\d)\d{{1,3}}(?:/\d|[+-]\d\d?)?{_END}\*{{0,9}}",
}
_COMMON = {
    "hit points": ("hp {n}", "hit points {n}"),
    "level": ("level {n}[ {name}]",),
    "class": ("class: {name}",),
    "score": ("{score} {n}",),
    "morale": ("morale {n}",),
    "movement": ("movement {n}[']",),
    "alignment": ("alignment: {name}",),
    "experience": ("XP {n}",),
    "appearing": ("NA: {words}",),
    "treasure": ("treasure: {words}",),
    "attack": ("attack: [{count} × ]{name} ({damage}[ + {effect}])", "attack: [{count} × ]{name} ({effect})"),
}
ALIGNMENTS = {"l": "Lawful", "n": "Neutral", "c": "Chaotic", "law": "Lawful", "chaos": "Chaotic"}


class Forms(NamedTuple):
    labelled: list[Form]
    unlabelled: list[Form]
    further_attacks: list[Form]  # without the label, which only the first attack has


@lru_cache(maxsize=16)
def patterns_of(game: GameRules) -> dict[str, tuple[Pattern, ...]]:
    """By field, in the order of writing."""
    common: dict[str, tuple[str, ...]] = _COMMON | {"armour": (f"{_literal(game.armour.called)} {{n}}",)}
    if game.saves.names:
        common["save"] = ("{save} {n}",)
    if game.attack.hits_on:
        common["attack bonus"] = (f"{_literal(game.attack.called)} {{+n}}",)
        common["attack bonus"] += ("AB {+n}",) * (game.attack.counts_down_from is None)
    own = game.stat_lines.forms
    aimed = "[ {bonus}]" * game.stat_lines.attacks_have_bonus
    blow = f"[{{count}} ]{{name}}{aimed} ({{damage}}[ + {{effect}}])"
    common["attack"] += tuple(f"{label}: {blow}" for label in ("attack", "attacks", "weapon", "weapons"))
    if not own:
        common["hit dice"] = ("HD {n}",)
    for field, patterns in own.items():  # the search of a file for stat blocks turns "4 HP" into "HP 4"
        turned = (re.fullmatch(r"\{n\} ?([^\W\d][\w ]*)", each.text) for each in patterns)
        common[field] = (*common.get(field, ()), *(f"{each[1]} {{n}}" for each in turned if each))
    return {field: (*own.get(field, ()), *map(read_pattern, common.get(field, ()))) for field in (*own, *common)}


def _literal(words: str) -> str:
    return re.sub(r"[\[\]{}]", "", words)[:40]


def score_names(game: GameRules) -> dict[str, str]:
    """By each way to write one, in lower case. Its first three letters will do, unless another has them too."""
    starts = [name[:3].lower() for name in game.scores.names]
    short = {start: name for start, name in zip(starts, game.scores.names, strict=True) if starts.count(start) == 1}
    return short | {name.lower(): name for name in game.scores.names}


def _any_of(words: Iterable[str]) -> str:
    """What is matched is looked up, so "ſ" must not pass for "s", as it does when case is ignored."""
    longest_first = map(re.escape, sorted(words, key=len, reverse=True))
    choices = "|".join(f"(?a:{each})" if each.isascii() else each for each in longest_first) or "(?!)"
    return rf"(?<![^\W\d])(?:{choices})(?![^\W\d])"


@lru_cache(maxsize=16)
def forms_of(game: GameRules) -> Forms:
    a_range = _any_of(dict(game.stat_lines.ranges))
    blanks = {
        "modifier": rf"[+-] ?\d\d?{_END}|0{_END}",
        "bonus": rf"[+-] ?\d\d?{_END}",
        "count": r"(?<![\d+-])\d\d?(?![\d]|d\d)(?: ?[x×](?![^\W\d]))??",
        "dice": rf"{_DIE}|\d\d?{_END}",
        "damage": rf"max\({_DIE}(?:, ?{_DIE}){{1,5}}\)|{_ROLL}|(?<=\()\d{{1,3}}(?= ?[)+]|, [^\W\d][^()]{{0,60}}\))",
        "range": rf"{a_range}(?: ?/ ?{a_range})?",
        "score": f"{_any_of(score_names(game))}(?::(?= ?[+-]?\\d))?",
        "save": f"{_any_of(game.saves.names)}:?",
    }
    found = Forms([], [], [])
    for field, patterns in patterns_of(game).items():
        fits = blanks | dict.fromkeys(("n", "+n"), _NUMBERS.get(field, _WHOLE))
        for pattern in patterns:
            form = form_of(field, pattern.pieces, fits)
            if form.steps:
                (found.labelled if form.has_label else found.unlabelled).append(form)
            if field == "attack" and isinstance(pattern.pieces[0], str):
                found.further_attacks.append(form_of(field, pattern.pieces[1:], fits))
    return found
