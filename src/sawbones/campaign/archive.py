"""A whole campaign as JSON, and back: every thing and every event, so undo reaches as far as it did."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sawbones import dice, files
from sawbones.campaign import imported, kept_dungeons, kit_state, store
from sawbones.campaign.adventure import drafts
from sawbones.campaign.campaign import Campaign
from sawbones.campaign.commands.example import EXAMPLE, Example
from sawbones.campaign.facts.log import read_facts
from sawbones.campaign.game import OWN_FILES, OWN_MONSTERS, OWN_TABLES, RULINGS, Game
from sawbones.campaign.kept_maps import MAPS
from sawbones.campaign.state import PARTY, KeptRule, Pending, Table
from sawbones.campaign.storage import copies, pictures
from sawbones.campaign.store import Store, Thing, to_json
from sawbones.campaign.town.state import TOWN, Town
from sawbones.catalog.random_table import RandomTable
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.specials.rulings import Ruling
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.level_maps import LevelMap
from sawbones.kit.pictures import id_of
from sawbones.kit.rooms import Room
from sawbones.kit.villages import Village
from sawbones.rules import games, library
from sawbones.rules.programs import program_of

_MARK = "sawbones_campaign"
_MODELS: dict[str, type[BaseModel]] = {
    "table": Table,
    "pending": Pending,
    "creature/": Creature,
    "rule/": KeptRule,
    OWN_FILES: KeptRule,
    RULINGS: Ruling,
    OWN_MONSTERS: StatBlock,
    OWN_TABLES: RandomTable,
    MAPS: LevelMap,
    EXAMPLE: Example,
    TOWN: Town,
    imported.ORIGINS: imported.Origin,
    imported.SHEETS: StatBlock,
    kit_state.MEETING: kit_state.Meeting,
    kit_state.VILLAGE: Village,
    kit_state.DELVES: kit_state.Delve,
    kit_state.POCKETS: kit_state.Pockets,
    kit_state.ROUSED: kit_state.Roused,
    kit_state.WHEREABOUTS: kit_state.Whereabouts,
    kit_state.SPOILS: kit_state.Spoils,
    kept_dungeons.OVERVIEWS: Dungeon,
    kept_dungeons.AS_READ: Dungeon,
    kept_dungeons.INDEXES: kept_dungeons.Index,
    kept_dungeons.ROOMS: Room,
    **{kit_state.DRAFTS + kind: drafts.model_of(kind) for kind in drafts.KINDS},
}


class _Event(BaseModel):
    id: int = Field(ge=1, lt=2**62)
    at: str
    command: str
    status: Literal["done", "undone", "replaced"]
    lines: list[Thing]
    changes: dict[str, tuple[Thing | None, Thing | None]]


class _Document(BaseModel):
    model_config = ConfigDict(extra="forbid")
    sawbones_campaign: int = Field(ge=1)
    revision: str | None = Field(None, pattern=r"^[0-9a-f]{1,64}$")
    things: dict[str, Thing]
    events: list[_Event | None]  # None stands for one that is in the store already
    pictures: dict[str, str] = {}  # in base 64, by their ids


class Archive:
    """A campaign that has been read and checked. It waits in a temporary store, and not in memory."""

    def __init__(self, held: Store) -> None:
        self.store = held
        self.events: int = held.db.execute("SELECT count(*) FROM events").fetchone()[0]

    def __del__(self) -> None:
        self.store.close()


def _things(held: Store) -> dict[str, str]:
    return {key: text for key, text in held.things("").items() if key not in store.LABELS}


def as_json(campaign: Campaign) -> str:
    with campaign.reading():
        campaign.store.check(whole=True)
        return "".join(_pieces(campaign.store))


def save_json(campaign: Campaign, path: Path) -> None:
    """The same, without holding it all in memory."""
    with campaign.reading(), files.replacing(path) as partial:
        campaign.store.check(whole=True)
        with partial.open("w", encoding="utf-8", newline="") as file:
            file.writelines(_pieces(campaign.store))


def _pieces(held: Store) -> Iterator[str]:
    """One thing or event to a line. What the file keeps as JSON goes out as it is."""
    yield f'{{"{_MARK}": {store.FORMAT_VERSION},\n"things": {{\n'
    yield ",\n".join(f"{to_json(key)}: {text}" for key, text in _things(held).items())
    yield '\n},\n"events": ['
    for place, each in enumerate(held.history()):
        yield ",\n" if place else "\n"
        yield f'{{"id": {each.id}, "at": {to_json(each.at)}, "command": {to_json(each.command)}, '
        yield f'"status": "{each.status}", "lines": {each.lines}, "changes": {each.changes}}}'
    yield "\n]"
    for place, id_ in enumerate(pictures.ids(held)):
        yield ",\n" if place else ',\n"pictures": {\n'
        yield f'"{id_}": "{b64encode(pictures.need(held, id_)).decode()}"'
    yield "\n}}\n" if pictures.ids(held) else "}\n"


def is_archive(data: bytes) -> bool:
    """Its keys may have been sorted, and it may have been saved as UTF-16."""
    opens = re.match(rb'[\xef\xbb\xbf\xfe\xff\s]*\{\s*"', data[:200].replace(b"\0", b""))
    return bool(opens) and any(f'"{_MARK}"'.encode(code) in data for code in ("utf-8", "utf-16-le", "utf-16-be"))


def read_archive(data: bytes, name: str) -> Archive:
    held = store.temporary(Path(name))
    try:
        version = _load(held, files.decode(data, name))
        if version == 1:
            held.db.execute("ALTER TABLE events DROP COLUMN checksum")
        held.db.execute(f"PRAGMA user_version = {version}")
        copies.upgrade(held, store.new_id())
        _check(held)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join([error.title.strip("_").lower(), *map(str, first["loc"])])[:120]
        cause = f"{place}: {first['msg'].lower()}. Export it again"
    except (*store.NONSENSE, RecursionError) as error:
        at = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        cause = f"it is broken or cut short{at}. Export it again"
    except store.Damaged:
        cause = "it is broken. Export it again"
    except Refusal as refusal:
        cause = str(refusal).rstrip(".")
    else:
        return Archive(held)
    held.close()
    raise Refusal(f"{name} was not imported: {cause}. Nothing was changed.")


def _load(held: Store, text: str) -> int:
    """Gives the format. JSON can spell half a surrogate pair, which raises ValueError when it is saved."""

    def put_away(found: Thing) -> Thing | None:
        # Each event is stored as soon as it is parsed. All of them as objects would take many times the file's size.
        if not (isinstance(found.get("lines"), list) and found.keys() == _Event.model_fields.keys()):
            return found
        try:
            event = _Event.model_validate(found)
        except ValidationError:
            return found  # and is reported in its place, unless a newer format is the cause
        lines, changes = to_json(event.lines), to_json(event.changes)
        store.put_event(held.db, store.Event(event.id, event.at, event.command, event.status, lines, changes))
        return None

    with held.db:
        held.db.execute("BEGIN")
        parsed = json.loads(text, object_hook=put_away)
        if isinstance(version := parsed.get(_MARK), int) and version > store.FORMAT_VERSION:
            raise Refusal("it was saved by a newer Sawbones. Upgrade to open it")
        document = _Document.model_validate(parsed)
        for event in filter(None, document.events):
            put_away(event.model_dump())
        if held.db.execute("SELECT count(*) FROM events").fetchone() != (len(document.events),):
            raise Refusal("two of its events have one number. Export it again")
        for key, thing in document.things.items():
            held.put(key, to_json(thing))
        for id_, encoded in document.pictures.items():
            if id_of(data := b64decode(encoded)) != id_:
                raise Refusal("one of its pictures is damaged. Export it again")
            pictures.put(held, id_, data)
        for key, label in store.new_labels(store.new_id()).items():
            held.put(key, label)
    return document.sawbones_campaign


def _checked(key: str, thing: Thing) -> BaseModel | None:
    model = next((each for start, each in _MODELS.items() if key.startswith(start)), None)
    return model.model_validate(thing) if model else None


def _check(held: Store) -> None:
    things = {key: json.loads(text) for key, text in _things(held).items()}
    found = {key: _checked(key, thing) for key, thing in things.items()}
    table = found.get("table")
    if not isinstance(table, Table) or PARTY not in table.sides:
        raise Refusal("it has no table with a party. Export it again")
    creatures = {key: each for key, each in found.items() if isinstance(each, Creature)}
    rules = {table.rule_for_others, table.rule_for_mindless, *(side.rule for side in table.sides.values())}
    rules |= {key for each in creatures.values() for key in (each.rule, each.fell_under) if key}
    ids = [*table.present, *table.defeated, *(attempt.patient for attempt in table.attempts)]
    if table.fight:
        ids += [*table.fight.joined, *table.fight.able]
    for each in found.values():
        if isinstance(each, Town):
            ids += [*each.in_care, *each.bodies, *each.hires]
        elif isinstance(each, kit_state.Roused):
            ids += [id_ for band in each.bands for id_ in band]
    missing = [key for key in rules if not isinstance(found.get(key), KeptRule)]
    missing += [f"creature/{id_}" for id_ in ids if f"creature/{id_}" not in creatures]
    missing += [f"the side {each.side}" for each in creatures.values() if each.side not in table.sides]
    maps = [each for each in found.values() if isinstance(each, LevelMap)]
    missing += ["a map's picture" for each in maps if each.picture.id not in pictures.ids(held)]
    if missing:
        raise Refusal(f"it lacks {missing[0][:80]}. Export it again")
    if any(key != f"creature/{each.id}" or each.id > table.creatures_made for key, each in creatures.items()):
        raise Refusal("its creatures are misnumbered. Export it again")
    game = Game(held)
    own_files = game.files
    games.rules_of(game.game_file)
    delves = kit_state.delves(game)
    for number in {*delves, kit_state.whereabouts(game).delve} - {0}:
        rooms = {each.number for each in kept_dungeons.whole(game, number).rooms}
        if not rooms >= {*delves[number].seen, delves[number].at} - {0}:
            raise Refusal("it lacks a room that the party has seen. Export it again")
    for key, thing in found.items():
        if isinstance(thing, KeptRule) and (key in rules or key.startswith(OWN_FILES)):
            library.call_using(own_files, program_of, thing.rule)
        elif isinstance(thing, RandomTable):
            dice.parse(thing.die)
    for event in held.history():
        if event.status == "replaced":
            continue
        read_facts(event.lines)
        for key, sides in json.loads(event.changes).items():
            if key in store.LABELS:
                raise Refusal("it is broken. Export it again")
            # An event holds only the fields that changed.
            now = {} if None in sides else things.get(key)
            for side in sides:
                if side is not None and now is not None:
                    _checked(key, now | side)


def make_campaign(path: Path, archive: Archive) -> bool:
    """False if `path` is this very campaign already. One that has never been played is filled; no other is touched."""
    if not path.exists():
        copies.write_new(archive.store, path)
        return True
    with Campaign(path) as campaign:
        held = campaign.store
        with campaign.reading():
            if all(ours == theirs for ours, theirs in zip_longest(_pieces(held), _pieces(archive.store))):
                return False
        with campaign.writing():
            if next(held.history(), None) or held.thing("pending"):
                raise Refusal(f"{path} has been played, and a whole campaign would overwrite it. Give a new name.")
            for key, text in (dict.fromkeys(_things(held)) | _things(archive.store)).items():
                held.put(key, text)
            for event in archive.store.history():
                store.put_event(held.db, event)
            for id_ in pictures.ids(archive.store):
                pictures.put(held, id_, pictures.need(archive.store, id_))
    return True
