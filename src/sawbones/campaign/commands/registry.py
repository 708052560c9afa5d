"""The table commands, by name. docs/architecture.md says how to declare one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any, TypeVar

from sawbones.campaign.commands import TOPICS, fields, usage
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.usage import Part
from sawbones.campaign.commands.words import Misworded
from sawbones.campaign.game import Game
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import Order
from sawbones.errors import Refusal, did_you_mean

__all__ = ["Misworded"]

Action = TypeVar("Action", bound=Callable[..., None])
Reader = Callable[[Game, str], Fields]


@dataclass
class Command:
    usage: str
    action: Callable[..., None]
    reader: Reader | None
    check: Callable[..., object] | None = None

    @property
    def help(self) -> str:
        return " ".join((self.action.__doc__ or "").split())

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.action).parameters.values())[1:]

    @cached_property
    def kinds(self) -> dict[str, Any]:
        return {each.name: each.annotation for each in self._parameters}

    @cached_property
    def parts(self) -> list[Part] | None:
        return usage.parts_of(self.usage, self.kinds)

    def read(self, game: Game, text: str) -> Fields:
        if self.reader:
            return self.reader(game, text)
        if self.parts is None:
            raise TypeError(f'"{self.usage}" does not list the fields of {self.action.__name__}. Give it a reader.')
        return usage.read(game, self.parts, text)

    def load(self, game: Game, given: Fields) -> Fields:
        required = [each.name for each in self._parameters if each.default is each.empty]
        return fields.load_all(game, self.kinds, required, given)


_LOADED: dict[str, Command] = {}
# These act on the record of events and not on the game, so the campaign carries them out itself.
STEERING = {
    "undo": "Take back the last command.",
    "redo": "Bring back what was undone.",
    "answer NUMBER": "Answer the waiting question; the number alone will do. `roll` or `roll the rest` lets Sawbones.",
    "cancel": "Drop the command that is waiting for an answer.",
    "help [COMMAND]": "List the commands, or explain one.",
}
VERBS = (*" ".join(TOPICS.values()).split(), *map(usage.verb_of, STEERING))  # their first words

_SPELLINGS = {"memorize": "memorise"}
_OTHER_WORDS = {"start": "fight", "damage": "hit", "wound": "hit", "bandage": "aid", "treat": "aid", "round": "next"}


def command(
    how_typed: str, read: Reader | None = None, check: Callable[..., object] | None = None
) -> Callable[[Action], Action]:
    """Registers a table command. Its parameters after `play` are its fields, and its docstring is its help.

    A `check` takes the game and the same fields, changes nothing, and refuses what the command would.
    """

    def register(action: Action) -> Action:
        _LOADED[usage.verb_of(how_typed)] = Command(how_typed, action, read, check)
        return action

    return register


def find(verb: str) -> Command | None:
    if verb not in _LOADED:
        for name in (name for name, words in TOPICS.items() if verb.partition(" ")[0] in words.split()):
            import_module(f"{__package__}.{name}")
    return _LOADED.get(verb)


@cache
def topics() -> dict[str, dict[str, str]]:
    """Each heading, with the usage and the help of each command under it."""
    found = {}
    for name in TOPICS:
        module = import_module(f"{__package__}.{name}")
        own = (each for each in _LOADED.copy().values() if each.action.__module__ == module.__name__)
        found[(module.__doc__ or "").rstrip(".")] = {each.usage: each.help for each in own}
    return found | {"Undo, questions and help": STEERING}


def usages() -> dict[str, str]:
    return {how_typed: help_ for topic in topics().values() for how_typed, help_ in topic.items()}


def named(verb: str) -> Command:
    if (found := find(verb)) is None:
        hint = did_you_mean(_OTHER_WORDS.get(verb, verb), VERBS)
        raise Refusal(f'There is no command "{verb[:40]}".{hint} "help" lists them.')
    return found


def read(game: Game, text: str) -> Order:
    """Typed words as the fields that a tap would send. It changes nothing."""
    typed = text.split()
    length = 2 if find(" ".join(typed[:2]).lower()) else 1
    verb = " ".join(typed[:length]).lower()
    verb = _SPELLINGS.get(verb, verb)
    found = named(verb)
    try:
        given = found.read(game, " ".join(typed[length:]))
    except Misworded:
        raise Refusal(f"Write it like this: {found.usage}") from None
    return fields.order(verb, given)


def carry_out(play: Play, order: Order) -> None:
    found = named(order.verb)
    try:
        found.action(play, **found.load(play, order.fields))
    except Misworded:
        raise Refusal(f"Write it like this: {found.usage}") from None


def run(play: Play, text: str) -> None:
    carry_out(play, read(play, text))


def describe(game: Game, order: Order) -> str:
    """What a tap did, for people to read. Nothing reads it back."""
    found = named(order.verb)
    given = found.load(game, order.fields)
    if found.parts is not None:
        written = usage.write(found.parts, given)
    else:
        who_first = sorted(found.kinds, key=lambda name: not (name == "who" and found.usage.split()[1] == "WHO"))
        written = [_in_words(found.usage, name, given[name]) for name in who_first if given.get(name)]
    return " ".join(filter(None, [order.verb, *written]))


def _in_words(how_typed: str, name: str, value: object) -> str:
    """A flag that cannot be typed is the page's own business."""
    word = name.replace("_", " ")
    if value is True:
        return word if word in how_typed else ""
    return f"{word} " * (f"[{word} " in how_typed) + fields.in_words(value)
