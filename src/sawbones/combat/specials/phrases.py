"""The phrases by which a power is known in a stat line. docs/writing-a-power.md gives their notation."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from sawbones import limits
from sawbones.combat.specials.matching import GAP, Fork, Found, Mark, Skip, Step, Take, find_all
from sawbones.dice.ranges import dice_for_range
from sawbones.errors import Refusal
from sawbones.text.number_words import NUMBERS

_NUMBERS = NUMBERS | {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_DIGITS = r"\d{1,12}"
_WHOLE = rf"[+-]?{_DIGITS}|(?:{'|'.join(_NUMBERS)})\b"
_PLAIN_DICE = rf"[+-]?\d{{0,12}}d{_DIGITS}"
_DICE = (rf"{_PLAIN_DICE}[+-]{_DIGITS}", _PLAIN_DICE, rf"{_DIGITS}-{_DIGITS}(?![\d-])")
_AMOUNTS = (*_DICE, _WHOLE)
UNIT = r"(?:second|round|minute|turn|hour|day|week|month|year)s?"
_AND = r",? and |,? or |, ?|/"
_ENDS = {"^": "^", "$": r"\W{0,80}$"}

# Books say one thing in many ways. Text and phrases alike are brought to one of them.
_SPELLINGS = {
    r"\b(?:vs?\b\.?|versus\b) ?": "against ",
    r"\b(?:saving throws?|saves|sv)(?= (?:against|vs?|versus|at)\b)": "save",
    r"\be\.g\.": "such as",
    r"\bparalyz": "paralys",
    r"\bmagical\b": "magic",
    r"\b(?:frost|ice)\b": "cold",
    r"\belectric(?:ity|al)?\b": "lightning",
    r"\bhit[ -]points?\b|\bhps\b": "hp",
    r"(?:\b(?:per|each|every) | ?/ ?)(?:round|rnd|rd|r)\b": " a round",
    r"(?: ?[x×]| times)?(?:\bper | per | ?/ ?)day\b": " times a day",
    r"(?<=\d) ?h(?:rs?)?\b": " hours",
    r"(?<=\d) ?mins?\b": " minutes",
    r"(?<=\d) ?(?:rnds?|rds?)\b": " rounds",
    r"(?<=\d)(?=hp\b)": " ",
    r"(?<=\d) in (?=\d)": "-in-",
    r"\bto-hit\b": "to hit",
    r"½|\b1/2\b": "half",
    r"[−–]": "-",
    r"’": "'",
    r"(?<![^\s(])[_*]+|[_*]+(?![^\s.,;:)])": "",
    r"(?<=[a-z])-based\b": "",
    r"\bnon-?magic(?:al)?\b": "non-magic",
    r"\bfire (?:and|or) heat\b|(?<=\d )heat$": "fire",
}
_SPELLING = re.compile("|".join(f"({each})" for each in _SPELLINGS))
_STANDARD = list(_SPELLINGS.values())
_DICE_ONLY = (("dice",),)
_SEVERAL = "__several"  # ends the name of a group that takes a list
_TOKEN = re.compile(r"(\{\w+\}|\{\w+: ?|[(|)}^$]|\.\.\.)")


class _Choice(NamedTuple):
    setting: str  # that takes the words, if any
    options: tuple["_Parts", ...]  # none, for a hole that takes whatever looks like the setting's default


_Parts = tuple[str | _Choice, ...]


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    return " ".join(_SPELLING.sub(lambda found: _STANDARD[(found.lastindex or 1) - 1], text.lower()).split())


@lru_cache(maxsize=2048)
def _parse(phrase: str) -> _Parts:
    tokens = filter(None, _TOKEN.split(plain(phrase)))
    return _options(tokens, "", phrase, 0)[0]


def _options(tokens: Iterator[str], closer: str, phrase: str, depth: int) -> tuple[_Parts, ...]:
    if depth > limits.RULE_NESTING:
        raise Refusal(f"A phrase has too many brackets inside each other: the limit is {limits.RULE_NESTING}.")
    options: list[_Parts] = [()]
    for token in tokens:
        if token == closer:
            return tuple(options)
        if token in ")}" or (token == "|" and not closer):
            break
        if token == "|":
            options.append(())
        elif token == "(":
            options[-1] += (_Choice("", _options(tokens, ")", phrase, depth + 1)),)
        elif token[0] == "{":
            inside = () if token[-1] == "}" else _options(tokens, "}", phrase, depth + 1)
            options[-1] += (_Choice(token.strip("{}: "), inside),)
        else:
            options[-1] += (token,)
    else:
        if not closer:
            return tuple(options)
    raise Refusal(f'The brackets in the phrase "{phrase}" do not match. Write a choice like (this|that).')


def _may_fit(parts: _Parts, text: str) -> bool:
    """Compiling every phrase of every power would slow each start."""
    for part in parts:
        if isinstance(part, str):
            if part not in text and part not in ("^", "$", "..."):
                return False
        elif part.options not in ((), _DICE_ONLY) and not any(
            _may_fit(each, text) for each in part.options if each != ("...",)
        ):
            return False
    return True


def search(phrase: str, settings: Mapping[str, str], text: str) -> Iterator[Found]:
    """In text that has been made `plain`. `settings` has each one's default."""
    return find_all(compiled(phrase, settings), text) if _may_fit(_parse(phrase), text) else iter(())


def compiled(phrase: str, settings: Mapping[str, str]) -> list[Step]:
    return _compiled(phrase, tuple(settings.items()))


@lru_cache(maxsize=1024)
def _compiled(phrase: str, settings: tuple[tuple[str, str], ...]) -> list[Step]:
    writer = _Writer(phrase, dict(settings))
    writer.add(Fork([writer.parts(_parse(phrase), writer.any_of([r"(?!\w)|(?<!\w)"], writer.add(None)))]))
    return writer.steps


class _Writer:
    """Writes a phrase's steps from its end. Each method is told the step that follows, and gives its own first."""

    def __init__(self, phrase: str, settings: dict[str, str]) -> None:
        self.phrase, self.unused = phrase, settings
        self.steps: list[Step] = []

    def add(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1

    def any_of(self, patterns: Iterable[str], then: int) -> int:
        return self.add(Fork([self.add(Take(re.compile(each), then)) for each in patterns]))

    def parts(self, parts: _Parts, then: int) -> int:
        for part in reversed(parts):
            if isinstance(part, _Choice):
                then = self.hole(part, then) if part.setting else self.options(part.options, then)
            elif part in _ENDS:
                then = self.any_of([_ENDS[part]], then)
            elif part == GAP:
                then = self.add(Mark(GAP, self.add(Skip(self.add(Mark(GAP, then))))))
            else:
                then = self.add(Take(part, then))
        return then

    def options(self, options: tuple[_Parts, ...], then: int) -> int:
        return self.add(Fork([self.parts(each, then) for each in options]))

    def hole(self, choice: _Choice, then: int) -> int:
        default = self.unused.pop(choice.setting, None)
        if default is None:
            raise Refusal(f'In the phrase "{self.phrase}", each name in braces must be one of the settings, once.')
        is_list = choice.options[-1:] == (("...",),) if choice.options else default.startswith('"')
        group = choice.setting + _SEVERAL * is_list
        after = Fork([self.add(Mark(group, then))])
        then = self.add(after)
        if choice.options == _DICE_ONLY:
            first = self.any_of([rf"(?<![\w+-]){each}" for each in _DICE], then)
        elif choice.options:
            first = self.options(choice.options[: -1 if is_list else None], then)
        else:
            first = self.like(default, then)
        if is_list:
            after.ways.insert(0, self.any_of(_AND.split("|"), first))
        return self.add(Mark(group, first))

    def like(self, default: str, then: int) -> int:
        if default.startswith('"'):
            after = Fork([then])
            after.ways.insert(0, self.any_of(["[a-z]"], self.add(after)))
            return after.ways[0]
        if re.search(UNIT, default):
            return self.any_of(_AMOUNTS, self.any_of([f" {UNIT}"], then))
        return self.any_of([f"{_DIGITS}-in-{_DIGITS}"] if "-in-" in default else _AMOUNTS, then)


def given(found: Found, settings: Mapping[str, str]) -> dict[str, list[str]]:
    """The settings that a phrase took. A list, as in "fire and cold", gives several values."""
    values = {}
    for group, words in found.groups.items():
        name = group.removesuffix(_SEVERAL)
        if words and settings[name] in ("yes", "no"):
            values[name] = ["yes"]
        elif words:
            values[name] = re.split(_AND, words) if name != group else [as_value(words, settings[name])]
    return values


def as_value(words: str, default: str) -> str:
    """As a rule writes it: "ten days" is "10 days", and "2-8 turns" is "2d4 turns"."""
    if default.startswith('"'):
        return words
    amount, space, unit = words.partition(" ")
    amount = str(_NUMBERS.get(amount, amount)).removeprefix("+")
    if (spread := re.fullmatch(r"(\d{1,4})-(\d{1,4})", amount)) and int(spread[1]) < int(spread[2]):
        amount = dice_for_range(int(spread[1]), int(spread[2]))
    return amount + space + unit
