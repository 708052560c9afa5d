"""A command's fields: from what a tap sends or a campaign stores, to what its function takes, and back."""

from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import JsonValue

from sawbones import limits
from sawbones.campaign.commands import words
from sawbones.campaign.game import Game
from sawbones.campaign.state import Order, Timer
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal, did_you_mean
from sawbones.text.numbered import in_brief
from sawbones.text.sentences import in_lines, one_line

Fields = dict[str, Any]
SideName = Annotated[str, "a side that exists"]
Name = Annotated[str, "a text that is short enough for a name"]
Lines = Annotated[str, "a text that keeps its lines"]
# In a plain list of creatures, a typed side or kind means those in play. Here prisoners and the gone count too.
Anyone = Annotated[list[Creature], "in play or not"]


def stored(value: Any) -> JsonValue:
    """Creatures and timers become their ids."""
    if isinstance(value, Creature | Timer):
        return value.id
    if isinstance(value, dict):
        return {name: stored(each) for name, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [stored(each) for each in value]
    plain: JsonValue = value
    return plain


def order(verb: str, given: Fields) -> Order:
    return Order(verb=verb, fields={name: stored(value) for name, value in given.items()})


def without_none(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) in (Union, UnionType) else kind


def load_all(game: Game, kinds: dict[str, Any], required: list[str], given: Fields) -> Fields:
    """An empty field counts as left out, since a form sends all its boxes."""
    loaded = {}
    for name, value in given.items():
        if _is_empty(value):
            continue
        if name not in kinds:
            raise Refusal(f'This command takes no "{name[:40]}". Leave that empty.')
        loaded[name] = _load(game, without_none(kinds[name]), name, value)
    for name in required:
        if name not in loaded:
            raise Refusal("Say who." if name == "who" else f"Give the {name.replace('_', ' ')}.")
    return loaded


def _is_empty(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_empty, value))
    return value is None or (isinstance(value, str) and not one_line(value))


def _load(game: Game, kind: Any, name: str, value: Any) -> Any:
    if kind == Anyone or get_origin(kind) is list:
        return _load_list(game, Creature if kind == Anyone else get_args(kind)[0], name, value)
    if get_origin(kind) is dict and isinstance(value, dict):
        return {clean(key): _load(game, get_args(kind)[1], key, each) for key, each in value.items()}
    if hasattr(kind, "_fields") and isinstance(value, dict):
        required = [each for each in kind._fields if each not in kind._field_defaults]
        return kind(**load_all(game, get_type_hints(kind), required, value))
    if not isinstance(value, str | int) or get_origin(kind) is dict or hasattr(kind, "_fields"):
        raise Refusal(f'Cannot read the field "{name[:40]}".')
    return _clean_lines(str(value)) if kind == Lines else _load_one(game, kind, name, clean(str(value)))


def _load_list(game: Game, kind: Any, name: str, value: Any) -> list[Any]:
    # A form sends one tick as a value, and numbered rows as a mapping.
    if isinstance(value, dict):
        value = list(value.values())
    values = value if isinstance(value, list) else [value]
    loaded = [_load(game, kind, name, each) for each in values if not _is_empty(each)]
    if kind is Creature:
        return sorted({each.id: each for each in loaded}.values(), key=lambda each: each.id)
    return loaded


def _load_one(game: Game, kind: Any, name: str, text: str) -> Any:
    if kind is Creature:
        creature = game.get(f"creature/{words.whole_number(text)}", Creature)
        if creature is None:
            raise Refusal("That creature is no longer in the campaign.")
        return creature
    if kind is Timer:
        timer = next((each for each in game.table.timers if each.id == words.whole_number(text)), None)
        if timer is None:
            raise Refusal("That timer is no longer running.")
        return timer
    if kind == SideName:
        return words.side_name(game, text)
    if kind == Name:
        if len(text) > limits.NAME_TEXT:
            raise Refusal(f'"{text[:20]}…" is too long: a name has up to {limits.NAME_TEXT} characters.')
        return text
    if kind is int:
        return words.whole_number(text)
    if kind is bool:
        return words.yes_or_no(text)
    if get_origin(kind) is Literal:
        choices = get_args(kind)
        if text.lower() not in choices:
            hint = did_you_mean(text, choices)
            raise Refusal(f'"{text[:40]}" is not one of: {", ".join(filter(None, choices))}.{hint}')
        return text.lower()
    if kind is not str:
        raise TypeError(f"The field {name} has a type that no command can be sent: {kind}")
    return text


def clean(text: str) -> str:
    if len(text) > limits.COMMAND_TEXT:
        raise Refusal(f"That command is too long: the limit is {limits.COMMAND_TEXT:,} characters.")
    return one_line(text)


def _clean_lines(text: str) -> str:
    if len(text) > limits.ROOM_KEY_TEXT:
        raise Refusal(f"That text is too long: the limit is {limits.ROOM_KEY_TEXT:,} characters.")
    return in_lines(text)


def in_words(value: Any) -> str:
    """For people to read, in what undo would take back."""
    if isinstance(value, Creature | Timer):
        return value.name
    if isinstance(value, list) and len(value) > 2 and isinstance(value[0], Creature):
        return in_brief(each.name for each in value)
    if isinstance(value, list):
        return ", ".join(map(in_words, value))
    if isinstance(value, dict):
        return " ".join(f"{name}={one_line(each)[: limits.NAME_TEXT]}" for name, each in value.items() if each)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return one_line(str(value))
