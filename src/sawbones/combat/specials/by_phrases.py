"""Reads a clause by the phrases in the powers' files. A built-in power is read only if no word that matters is left."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sawbones import limits
from sawbones.combat.specials import phrases, tokens, vocabulary
from sawbones.combat.specials.matching import Found
from sawbones.errors import Refusal
from sawbones.rules import Rule, library
from sawbones.rules.programs import program_of

_SETTING = re.compile(r"(\w+) ?= ?(.+?)(?= \w+ ?=|$)")
_SEPARATOR = re.compile(r"[,+]|\b(?:and|plus)\b")
_MOST_VARIANTS = 12
_MOST_MENTIONS = 12  # of one power in a clause, since each is compared with all the others
_USED = "·"  # stands for a letter that a phrase has taken


class _Match(NamedTuple):
    power: Rule
    found: Found


class Reading(NamedTuple):
    powers: tuple[Rule, ...] = ()
    is_whole: bool = False


@lru_cache(maxsize=256)
def mistake_in(power: Rule) -> str:
    """A file that has one in its phrases is known by its name alone."""
    heading = power.heading
    written = (*heading.reads, *heading.details, *heading.unless)
    if sum(map(len, written)) > limits.PHRASE_TEXT:
        return f"{power.name}: its phrases are too long: the limit is {limits.PHRASE_TEXT:,} characters in all."
    try:
        for phrase in written:
            phrases.compiled(phrase, heading.settings)
    except Refusal as refusal:
        return f"{power.name}: {refusal}"
    return ""


def compiles(power: Rule) -> bool:
    """Text can give a setting that makes no sense, and the referee's own file can have a mistake."""
    if power.settings or power not in library.built_in(power.heading.sort):
        try:
            program_of(power)
        except Refusal:
            return False
    return True


def read(text: str) -> Reading:
    """In text that has been made `plain`. The referee's own phrase is their word, so it counts even if more is said."""
    if found := named(text):
        return Reading(tuple(found), True)
    found = mentioned(text)
    own = tuple(each for each in found if _claim(each) and compiles(each))
    if own:
        rest = _without(text, [each for power in found for each in _used_by(power, found, text)])
        title, body = tokens.split_title(text)
        if _USED in rest[: len(title)] and not vocabulary.holds(body, "denials"):
            return Reading(own, True)
        if not re.search(r"\d", rest) and not vocabulary.holds(rest, "hedges", "rules"):
            return Reading(tuple(filter(compiles, found)), True)
        return Reading(own)
    if found and _is_whole(text, found) and all(map(compiles, found)):
        return Reading(_as_the_body_says(text, found), True)
    return Reading()


def named(text: str) -> list[Rule]:
    found = [each for power in library.of_sort("power").values() if (each := _by_name(power, text))]
    return list(filter(compiles, sorted(found, key=_claim)[:1]))


def mentioned(text: str, among: Iterable[Rule] | None = None) -> list[Rule]:
    """Whatever else is said. A phrase that lies inside a longer one is not read on its own."""
    known = library.of_sort("power").values() if among is None else among
    matches = [_Match(power, found) for power in known for found in _mentions(power, text)]
    longest = [one for one in matches if not any(_gives_way(one, other) for other in matches)]
    found: list[Rule] = []
    for power, mention in sorted(longest, key=lambda each: (each.found.start, each.power.name)):
        for variant in _with_settings(power, mention):
            merge(found, variant, overrules=False)
    replaced = {name for power in found for name in power.heading.instead_of}
    found = [power for power in found if power.name not in replaced]
    for power in found.copy() if len({each.name for each in found}) > 1 else ():
        # "Poison" is only the save's name in "its spit blinds, save against poison".
        rest = _without(text, [use for each in found if each.name != power.name for use in _details(each, text)])
        if all(not rest[each.start : each.end].strip(_USED) for each in _mentions(power, text)):
            found.remove(power)
    return found


def merge(found: list[Rule], power: Rule, overrules: bool = True) -> None:
    """What is said of one power in two places is put together. Other words, as in "fire" and "cold", make it two."""
    new = dict(power.settings)
    worded = [name for name in new if power.heading.settings[name].startswith('"')]
    for at, other in enumerate(found):
        old = dict(other.settings)
        if other.name == power.name and all(old.get(name, new[name]) == new[name] for name in worded):
            found[at] = Rule(power.name, power.text, tuple(sorted((old | new if overrules else new | old).items())))
            return
    found.append(power)


@library.cached(16)
def _built_in_texts() -> frozenset[str]:
    return frozenset(each.text for sort in ("power", "item") for each in library.built_in(sort))


@library.cached(16)
def _built_in_names() -> frozenset[str]:
    return frozenset(each.name for sort in ("power", "item") for each in library.built_in(sort))


def _claim(power: Rule) -> str:
    """The least has the best. Built-in powers are equal, since some are meant to share their words."""
    return "" if power.name.lower() in _built_in_names() else power.name


def _by_name(power: Rule, text: str) -> Rule | None:
    """Its name counts only as the whole text, with any settings."""
    settings = power.heading.settings
    for name in (power.name.lower().replace("-", " "), power.heading.title.lower()):
        if text.startswith(name) and re.match(r"$| \w+ ?=", text[len(name) :]):
            given = dict(_SETTING.findall(text[len(name) :]))
            if given.keys() <= settings.keys():
                values = ((each, phrases.as_value(words.strip(" ,"), settings[each])) for each, words in given.items())
                return Rule(power.name, power.text, tuple(sorted(values)))
    return None


def _search(power: Rule, written: Iterable[str], text: str) -> list[Found]:
    return [each for phrase in written for each in phrases.search(phrase, power.heading.settings, text)]


def _details(power: Rule, text: str) -> list[Found]:
    return _search(power, power.heading.details, text)


def _mentions(power: Rule, text: str) -> list[Found]:
    if power.text not in _built_in_texts() and mistake_in(power):
        return []
    found = _search(power, power.heading.reads, text)
    if found and _search(power, power.heading.unless, text):
        return []
    return [each for each in found[:_MOST_MENTIONS] if not _is_denied(power, each)]


def _is_denied(power: Rule, found: Found) -> bool:
    """As in "no numbing", "immune to sleep and numbing" and "numbing immunity"."""
    if not (_claim(power) or power.heading.acts_on) and re.search("[ :]", found.text[found.start : found.end]):
        return False  # "half damage from cold" may follow an immunity
    before = re.split(r"[.;]", found.text[: found.start])[-1]
    return vocabulary.holds(before, "denials") or bool(
        re.match(r"[ -](?:immun|resistan|proof)", found.text[found.end :])
    )


def _gives_way(one: _Match, other: _Match) -> bool:
    """To a longer phrase around it. A copy of a file reads the very same words, and leaves them to the original."""
    inner, outer = one.found, other.found
    if one.power is other.power or inner.start < outer.start or outer.end < inner.end:
        return False
    if (inner.start, inner.end) != (outer.start, outer.end):
        return True
    return _claim(other.power) < _claim(one.power)


def _with_settings(power: Rule, mention: Found) -> list[Rule]:
    """A list of words, as in "fire and cold", gives the power once for each."""
    heading = power.heading
    details = [next(phrases.search(each, heading.settings, mention.text), None) for each in reversed(heading.details)]
    given: dict[str, list[str]] = {}
    for found in filter(None, (*details, mention)):
        given |= phrases.given(found, heading.settings)
    variants: list[dict[str, str]] = [{}]
    for name, values in given.items():
        variants = [each | {name: one} for each in variants for one in values][:_MOST_VARIANTS]
    return [Rule(power.name, power.text, tuple(sorted(each.items()))) for each in variants]


def _used_by(power: Rule, found: list[Rule], text: str) -> list[Found]:
    """The places where its phrases fit, and give no value but those that it has."""
    heading = power.heading
    held = {pair for each in found if each.name == power.name for pair in each.settings}

    def agrees(match: Found) -> bool:
        given = phrases.given(match, heading.settings)
        return all((name, value) in held for name, values in given.items() for value in values)

    return list(filter(agrees, _search(power, (*heading.reads, *heading.details), text)))


def _without(text: str, used: list[Found]) -> str:
    letters = list(text)
    for start, end in (span for each in used for span in each.spans):
        letters[start:end] = _USED * (end - start)
    return re.sub(rf"(?<={_USED})[a-z]+", lambda ending: _USED * len(ending[0]), "".join(letters))


def _is_whole(text: str, found: list[Rule]) -> bool:
    used = {power.name: _used_by(power, found, text) for power in found}
    acting = [used[name] for name in dict.fromkeys(each.name for each in found if each.heading.acts_on)]
    title, _ = tokens.split_title(text)
    rest = _without(text, [each for matches in used.values() for each in matches])
    in_title, in_body = rest[: len(title)], rest[len(title) :]
    if not vocabulary.is_all(in_body, "filler", "asides", *(("of_a_hit", "victims", "weapons") if acting else ())):
        return False
    if re.search(rf"\d {vocabulary.either('victims')}", text) and vocabulary.holds(in_body, "victims"):
        return False  # "squeezes 1d4 foes"
    if not acting:
        return not re.search(r"\d", in_title) and (tokens.is_a_label(in_title) or vocabulary.holds(title, "denials"))
    if not tokens.is_only_a_name(in_title):
        return False
    is_another_title = title and _USED not in in_title and not vocabulary.holds(title, "weapons")
    if is_another_title and not (re.search(r"\d|\bsave", text) or vocabulary.holds(text, "victims", "weapons")):
        return False  # "Eggs: poisonous"
    if len(used) > 1 and any(all(each.end <= len(title) for each in matches) for matches in acting):
        return False
    return len(acting) == 1 or _is_a_list(text, acting)


def _as_the_body_says(text: str, found: list[Rule]) -> tuple[Rule, ...]:
    """In "Fire immunity: unharmed by normal fire", the title gives no power. A nature, as "Undead", does."""
    start = len(tokens.split_title(text)[0])
    told = [power for power in found if any(each.end > start + 1 for each in _used_by(power, found, text))]
    return tuple(power for power in found if not told or power in told or power.heading.granted_to)


def _is_a_list(text: str, acting: list[list[Found]]) -> bool:
    """As "poison, paralysis" is. In "poison drains 1 STR", one power tells what the other does."""
    places = sorted((min(each.start for each in used), max(each.end for each in used)) for used in acting)
    is_parted = all(_SEPARATOR.search(text, end, start) for (_, end), (start, _) in pairwise(places))
    return is_parted and not re.search(r"\bsave", text[places[1][0] :])
