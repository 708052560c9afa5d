"""Reading and writing the dungeons that a campaign keeps. Nothing else knows how they are stored.

Each room is a thing of its own, so a command reads and rewrites only those that it touches. Beside them lie the rest of
the dungeon, an index of the rooms, and the party's progress.
"""

from collections import Counter
from functools import cached_property

from pydantic import BaseModel

from sawbones import limits
from sawbones.campaign import kept_maps, kit_state
from sawbones.campaign.game import Game
from sawbones.campaign.kit_state import Delve
from sawbones.errors import Refusal
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.rooms import Room

OVERVIEWS, INDEXES, ROOMS = "kit/overview/", "kit/index/", "kit/room/"
AS_READ = "key-as-read/"  # each dungeon's key as it was last pasted, by which the next paste's changes are told


class Entry(BaseModel):
    number: int
    label: str
    level: int

    @classmethod
    def of(cls, room: Room) -> "Entry":
        return cls(number=room.number, label=room.label, level=room.level)


class Index(BaseModel):
    rooms: list[Entry] = []  # in the key's order


class Labels:
    """What each room is called in a command."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries

    @cached_property
    def _by_number(self) -> dict[int, Entry]:
        return {each.number: each for each in self.entries}

    @cached_property
    def _shared(self) -> Counter[str]:
        return Counter(each.label.casefold() for each in self.entries)

    def __contains__(self, number: int) -> bool:
        return number in self._by_number

    def of(self, number: int) -> str:
        """Its label, after its level if another room shares that."""
        entry = self._by_number[number]
        return entry.label if self._shared[entry.label.casefold()] == 1 else f"{entry.level}:{entry.label}"

    def find(self, text: str, level: int | None) -> int:
        """The number of "4a" or "2:1". Of rooms that share a label, the one on `level` is meant."""
        wanted = text.casefold()
        found = [each for each in self.entries if each.label.casefold() == wanted]
        found = found or [each for each in self.entries if f"{each.level}:{each.label}".casefold() == wanted]
        found = [each for each in found if each.level == level] or found
        if not self.entries:
            raise Refusal('The dungeon has no rooms yet. "room add 1 Gatehouse" makes one.')
        if not found:
            first, last = (self.of(self.entries[at].number) for at in (0, -1))
            raise Refusal(f"There is no room {text[:20]}: the rooms run from {first} to {last}.")
        if found[1:]:
            choices = " or ".join(self.of(each.number) for each in found[:5])
            raise Refusal(f"Several levels have a room {text}. Say which: {choices}.")
        return found[0].number


def present(game: Game) -> int:
    """The number of the one in play."""
    if not (number := kit_state.whereabouts(game).delve):
        raise Refusal(kit_state.NO_DUNGEON)
    return number


def names(game: Game) -> dict[int, str]:
    """Of every kept dungeon, by its number."""
    return {number: overview(game, number).name for number in kit_state.delves(game)}


def overview(game: Game, number: int = 0) -> Dungeon:
    """All but its rooms, to read or to change in place. With no number, of the one in play."""
    return game.need(f"{OVERVIEWS}{number or present(game)}", Dungeon)


def _index(game: Game, number: int = 0) -> Index:
    return game.need(f"{INDEXES}{number or present(game)}", Index)


def labels(game: Game) -> Labels:
    return Labels(_index(game).rooms)


def find_room(game: Game, number: int) -> Room | None:
    """Of the dungeon in play, to read or to change in place. A new label or level needs `put_room`."""
    return game.get(f"{ROOMS}{present(game)}/{number}", Room)


def room(game: Game, number: int) -> Room:
    return game.need(f"{ROOMS}{present(game)}/{number}", Room)


def room_called(game: Game, text: str) -> Room:
    """On the party's level, if several have one. From outside, that is the level of the way in."""
    known, delve = labels(game), kit_state.present_delve(game)
    near = room(game, delve.at) if delve and delve.at else next(iter(known.entries), None)
    return room(game, known.find(text, near.level if near else None))


def put_room(game: Game, new: Room) -> None:
    """In place of the one of its number, or else after the last on its level."""
    entries = _index(game).rooms
    place = (new.level, new.label.casefold())
    if any(each.number != new.number and (each.level, each.label.casefold()) == place for each in entries):
        raise Refusal(f"Level {new.level} has a room {new.label} already.")
    numbers = [each.number for each in entries]
    if new.number in numbers:
        entries[numbers.index(new.number)] = Entry.of(new)
    else:
        _check_size(len(entries) + 1)
        above = [at for at, each in enumerate(entries, 1) if each.level <= new.level]
        entries.insert(max(above, default=0), Entry.of(new))
    game.put(f"{ROOMS}{present(game)}/{new.number}", new)


def whole(game: Game, number: int) -> Dungeon:
    """With every room, so not for a tap at the table. To change it, change this and `put` it back."""
    kept = game.all(f"{ROOMS}{number}/", Room)
    rooms = [kept[f"{ROOMS}{number}/{each.number}"] for each in _index(game, number).rooms]
    return overview(game, number).model_copy(update={"rooms": rooms})


def put(game: Game, number: int, dungeon: Dungeon) -> None:
    """In place of the one of that number, if any. The party stays where it is, unless that room is gone."""
    _check_size(len(dungeon.rooms))
    rooms = {each.number: each for each in dungeon.rooms}
    index = game.get_or_add(f"{INDEXES}{number}", Index)
    for each in [*(entry.number for entry in index.rooms), *rooms]:
        game.put(f"{ROOMS}{number}/{each}", rooms.get(each))
    index.rooms = [Entry.of(each) for each in dungeon.rooms]
    kept_maps.keep_only_pins_of(game, number, rooms)
    game.put(f"{OVERVIEWS}{number}", dungeon.model_copy(update={"rooms": []}))
    delve = game.get_or_add(f"{kit_state.DELVES}{number}", Delve)
    delve.seen = [each for each in delve.seen if each in rooms]
    delve.at = delve.at if delve.at in rooms else 0


def _check_size(rooms: int) -> None:
    if rooms > limits.ROOMS_IN_A_DUNGEON:
        raise Refusal(f"That is too many rooms: the limit is {limits.ROOMS_IN_A_DUNGEON:,}.")
