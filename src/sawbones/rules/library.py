"""Finds extras, powers, spells, items and common conditions, among the built-in files and the referee's own.

Which own files are in force is a value. A campaign gives those that it holds, and a job those that it carries.
Where nobody has said, they are those of the data folder. The game in play is among them, unless it is the usual one.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from sawbones import files, limits
from sawbones.errors import Refusal
from sawbones.rules import headings
from sawbones.rules.rule import BUILT_IN, Rule, own_rules_folder

FOLDERS = {"extra": "extras", "power": "powers", "spell": "spells", "item": "items", "library": "conditions"}
FOLDERS |= {"class": "classes", "race": "races"}
SORTS = tuple(FOLDERS)
GAME = "game"
CALLINGS = ("class", "race")
_KNOWN_BY_TITLE = ("spell", "item", "library", "class", "race")  # a creature holds the title, so two cannot share one

Own = frozenset[Rule]  # which keeps its hash, and so is a quick key for a cache
_in_force: ContextVar[Own | None] = ContextVar("own files", default=None)
_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")


def key(name: str) -> str:
    """The same for "Fire Ball", "fireball" and "fire-ball", but not for "ring +1" and "ring -1"."""
    return re.sub(r"[\W_]", "", re.sub(r" [-−](?=\d)", "minus", name.casefold()))


def in_force() -> Own:
    own = _in_force.get()
    return _of_folder(_listing()) if own is None else own


def given() -> Own | None:
    """None where nobody has said."""
    return _in_force.get()


def game() -> Rule:
    return game_among(given())


@lru_cache(maxsize=32)
def game_among(own: Own | None) -> Rule:
    return next((each for each in own or () if each.heading.sort == GAME), games()[0])


def with_game(own: Iterable[Rule], chosen: Rule) -> Own:
    return frozenset([chosen, *(each for each in own if each.heading.sort != GAME)])


def playing(chosen: Rule) -> AbstractContextManager[None]:
    """That game, with the files that are in force."""
    return using(with_game(in_force(), chosen))


@contextmanager
def using(own: Iterable[Rule]) -> Iterator[None]:
    before = _in_force.get()
    switch_to(own)
    try:
        yield
    finally:
        _in_force.set(before)


def switch_to(own: Iterable[Rule]) -> None:
    """Only inside `using`, and until that ends. The game stays, unless they have one among them."""
    _in_force.set(_with_a_game(frozenset(own), game()))


@lru_cache(maxsize=64)
def _with_a_game(own: Own, otherwise: Rule) -> Own:
    chosen = next((each for each in own if each.heading.sort == GAME), otherwise)
    return _shared(with_game(own, chosen) - {games()[0]})


def call_using(own: Own, work: Callable[..., _Result], *arguments: Any) -> _Result:
    with using(with_game(own, game_among(own))):
        return work(*arguments)


@lru_cache(maxsize=16)
def _shared(own: Own) -> Own:
    """Equal sets become one object, which a cache compares at once."""
    headings.keep(rule.text for rule in own)
    return own


def cached(most: int) -> Callable[[Callable[_Given, _Result]], Callable[_Given, _Result]]:
    """`lru_cache`, for a function whose answer depends on the files in force."""

    def decorate(work: Callable[_Given, _Result]) -> Callable[_Given, _Result]:
        @lru_cache(maxsize=most)
        def remembered(own: Own, /, *arguments: Any, **named: Any) -> _Result:
            with using(own):
                return work(*arguments, **named)

        @wraps(work)
        def ask(*arguments: Any, **named: Any) -> _Result:
            return remembered(in_force(), *arguments, **named)

        vars(ask)["cache_clear"] = remembered.cache_clear
        return ask

    return decorate


_Listing = tuple[tuple[str, int, int], ...]


def _listing(folder: Path | None = None) -> _Listing:
    """Changes when any file in that folder, or the data folder, does."""
    try:
        with os.scandir(folder or own_rules_folder()) as entries:
            found = [(each.path, each.stat()) for each in entries if each.name.endswith(".rule")]
    except OSError:
        found = []
    return tuple(sorted((path, stat.st_mtime_ns, stat.st_size) for path, stat in found))


def in_folder(folder: Path | None = None) -> list[Rule]:
    """Every file in that folder or the data folder, death rules too."""
    return _read_folder(_listing(folder))


@lru_cache(maxsize=4)
def _read_folder(listing: _Listing) -> list[Rule]:
    found = []
    for path in (Path(each[0]) for each in listing):
        rule = Rule(path.stem, "")  # listed as a death rule, so that opening it says what is wrong
        with suppress(Refusal):
            rule = Rule(path.stem, files.read_text(path, 4 * limits.RULE_TEXT))
        found.append(rule)
    headings.keep(rule.text for rule in found)
    return found


@lru_cache(maxsize=4)
def _of_folder(listing: _Listing) -> Own:
    return _shared(frozenset(rule for rule in _read_folder(listing) if rule.heading.sort in SORTS))


@cache
def games() -> list[Rule]:
    """Those built in, the usual one first."""
    order = (BUILT_IN / "games/order.txt").read_text(encoding="utf-8").split()
    return sorted(_files_in(BUILT_IN / "games"), key=lambda each: order.index(each.name))


def game_folders(chosen: Rule | None = None) -> list[Path]:
    """What comes with a game, or with the one in play, and with those that it starts from. The oldest is first."""
    chosen = chosen or game()
    chain = [Rule(each.name, each.text) for each in (*chosen.extras, chosen)]
    return [BUILT_IN / "games" / each.name for each in chain if each in games()]


def built_in(sort: str) -> list[Rule]:
    return _files_in(BUILT_IN) if sort == "rule" else _built_in(sort, game())


@lru_cache(maxsize=64)
def _built_in(sort: str, chosen: Rule) -> list[Rule]:
    """A game's own file takes the place of a common one of the same name."""
    folders = (each / FOLDERS[sort] for each in (BUILT_IN, *game_folders(chosen)))
    return list({rule.name: rule for folder in folders for rule in _files_in(folder)}.values())


@cache
def _files_in(folder: Path) -> list[Rule]:
    found = [Rule(path.stem, path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.rule"))]
    headings.keep(rule.text for rule in found)
    return found


def _names(rule: Rule) -> set[str]:
    return {key(rule.name), key(rule.heading.title if rule.heading.sort in _KNOWN_BY_TITLE else rule.name)}


@lru_cache(maxsize=16)
def _built_in_phrases(chosen: Rule) -> frozenset[str]:
    return frozenset(phrase for each in _built_in("power", chosen) for phrase in each.heading.reads)


def _known_by(rule: Rule) -> set[str]:
    """Its names, and the phrases that it reads. It leaves a built-in power's phrases to that."""
    phrases, built_in_ones = rule.heading.reads, _built_in_phrases(game())
    return _names(rule) | {f"reads {each}" for each in phrases if each not in built_in_ones}


def displaced(rule: Rule, among: Iterable[Rule]) -> list[Rule]:
    """Those whose place it would take."""
    sort, names = rule.heading.sort, _known_by(rule)
    return [each for each in among if each.heading.sort == sort and not names.isdisjoint(_known_by(each))]


def built_in_replaced_by(rule: Rule) -> Rule | None:
    return _replaced_by(rule, game()) if rule.heading.sort in SORTS else None


@lru_cache(maxsize=512)
def _replaced_by(rule: Rule, chosen: Rule) -> Rule | None:
    return next(iter(displaced(rule, _built_in(rule.heading.sort, chosen))), None)


def offers(among: Own | None = None) -> Own:
    """The data folder's files, or those given, that could join the files in force and replace none."""
    return _offers(_of_folder(_listing()) if among is None else among, in_force())


@lru_cache(maxsize=8)
def _offers(among: Own, own: Own) -> Own:
    files_ = (each for each in among - own if each.heading.sort != GAME)
    return frozenset(each for each in files_ if not (built_in_replaced_by(each) or displaced(each, own)))


@contextmanager
def with_offers() -> Iterator[None]:
    """For showing what the referee could name, and what it would do."""
    with using(in_force() | offers()):
        yield


def to_choose_from(sort: str) -> dict[str, Rule]:
    with with_offers():
        return of_sort(sort)


def of_sort(sort: str) -> dict[str, Rule]:
    """By file name, or that of the built-in file which it replaces."""
    return _of_sort(sort, in_force())


@lru_cache(maxsize=32)
def _of_sort(sort: str, own: Own) -> dict[str, Rule]:
    found = {rule.name: rule for rule in built_in(sort)}
    for rule in sorted((each for each in own if each.heading.sort == sort), key=lambda each: each.name):
        found[(built_in_replaced_by(rule) or rule).name.lower()] = rule
    if sort == "power":  # a ring or the like is a power of whoever wears it
        found |= {name: item for name, item in _of_sort("item", own).items() if item.heading.granted_to}
    return found


@lru_cache(maxsize=32)
def _by_any_name(sort: str, own: Own) -> dict[str, Rule]:
    """A copy that keeps its original's other names, or a power's title, does not take them from it."""
    rules = list(_of_sort(sort, own).values())
    found = {key(name): rule for rule in reversed(rules) for name in rule.heading.other_names}
    found |= {key(rule.heading.title): rule for rule in reversed(rules)}
    found |= {key(name): rule for name, rule in _of_sort(sort, own).items()}
    return found | {name: rule for rule in rules for name in _names(rule)}


def find(name: str, *sorts: str) -> Rule | None:
    """By its file's name, its title, or another name that it gives."""
    own = in_force()
    for sort in sorts:
        if rule := _by_any_name(sort, own).get(key(name)):
            return rule
    return None
