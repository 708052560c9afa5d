"""Brings a format 1 campaign up to format 2: every thing and every event, so that undo reaches as far as it did.

An event holds only the fields that changed, which is too little to convert. So the history is wound back to its start
and played forward again, and a conversion always gets a whole thing. What changed is then worked out afresh.
"""

import json
import re
import sqlite3
from collections import ChainMap
from collections.abc import Callable, MutableMapping
from itertools import cycle, islice
from typing import Any, NamedTuple

from sawbones.campaign.storage import format_1_log, store
from sawbones.campaign.storage.store import Event, Thing, to_json
from sawbones.combat import items
from sawbones.rules import library


class Moment:
    """The campaign at one point in its history, in format 1."""

    def __init__(self, texts: MutableMapping[str, str | None]) -> None:
        self.texts = texts

    def get(self, key: str) -> Thing | None:
        """A fresh copy of a thing, such as "table" or "creature/3"."""
        text = self.texts.get(key)
        return None if text is None else json.loads(text)


class OldEvent(NamedTuple):
    changed: list[str]  # the keys of the things that it changed
    before: Moment
    after: Moment


def _mark_own_rules(table: Thing, _: Moment) -> Thing:
    """Format 1 did not say whether a side had been given its rule. One that is on the default is taken not to have."""
    for name, side in table["sides"].items():
        side["has_own_rule"] = name == "party" or side["rule"] != table["rule_for_others"]
    return table


def _link_conditions(creature: Thing, _: Moment) -> Thing:
    """Format 1 knew the helpless conditions by name. Now each carries the file that says what ends it."""
    for condition in creature.get("conditions", []):
        is_plain = not any(condition.get(trait) for trait in ("rule", "modifiers", "secret", "lasting"))
        if not (is_plain and condition.get("helpless")):
            continue
        for source in library.built_in("library"):
            if condition["name"] in (source.name, *source.heading.other_names) and source.program().kinds[-1].helpless:
                condition["name"] = condition["rule"] = source.name
                condition["source"] = {"name": source.name, "text": source.text}
    return creature


def _drop_spell_notes(creature: Thing, _: Moment) -> Thing:
    """Format 1 listed what a caster's spells do among their abilities, where the words would be read as powers."""
    block, spells = creature["block"], creature.get("spells", [])
    if spells and "abilities" in block:
        block["abilities"] = [each for each in block["abilities"] if each.partition(": ")[0] not in spells]
    return creature


def _count_charges(holder: Thing, moment: Moment) -> Thing:
    """Format 1 counted wands, and had their charges in a note for the referee. Now a pack counts the charges."""
    notes = (moment.get("kit/spoils") or {}).get("notes", {})
    pack = holder.get("items", {})
    for name, wands in pack.items():
        charges = [int(each) for each in re.findall(r"(\d+) charges", " ".join(notes.get(name, [])))]
        if charges and items.charges(name):
            pack[name] = sum(islice(cycle(charges), wands))
    return holder


# Each kind of thing, by its key up to and with the first slash, and the conversions that it passes through in turn.
# A conversion gets a whole thing, which it may change, and the moment that the thing belongs to.
THING_CONVERSIONS: dict[str, list[Callable[[Thing, Moment], Thing]]] = {
    "table": [format_1_log.convert_table, _mark_own_rules, _count_charges],
    "creature/": [format_1_log.convert_creature, _link_conditions, _drop_spell_notes, _count_charges],
}

# What each event's lines of the log pass through, the oldest event first.
LINE_CONVERSIONS: list[Callable[[list[Any], OldEvent], list[Any]]] = [format_1_log.convert_lines]


def migrate(db: sqlite3.Connection, campaign_id: str) -> None:
    """Call inside a transaction. Data that makes no sense raises one of store.NONSENSE."""
    held = dict(db.execute("SELECT key, value FROM things"))
    old: dict[str, str | None] = {key: text for key, text in held.items() if key not in store.LABELS}
    for (changes,) in db.execute("SELECT changes FROM events WHERE status = 'done' ORDER BY id DESC"):
        old.update(_stepped(old, changes, back=True))
    new = {key: _converted(key, Moment(old)) for key in old}

    db.execute("ALTER TABLE events ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0")
    # Events that are undone come last. They build on the present, and must leave it as it is.
    future_old, future_new = ChainMap({}, old), ChainMap({}, new)
    for (id_,) in db.execute("SELECT id FROM events ORDER BY id").fetchall():
        event = Event._make(db.execute("SELECT * FROM events WHERE id = ?", (id_,)).fetchone()[:-1])
        if event.status == "done":
            store.put_event(db, _play_forward(event, old, new))
        elif event.status == "undone":
            store.put_event(db, _play_forward(event, future_old, future_new))
        else:
            # It is never shown or redone, and the file does not say which state it started from. It stays as it was.
            store.put_event(db, event)

    for key, text in (new | store.new_labels(campaign_id)).items():
        store.put_thing(db, key, text)
    db.execute(f"PRAGMA user_version = {store.FORMAT_VERSION}")


def _stepped(texts: MutableMapping[str, str | None], changes: str, back: bool) -> dict[str, str | None]:
    return {key: store.stepped(texts.get(key), change, back) for key, change in json.loads(changes).items()}


def _converted(key: str, moment: Moment) -> str | None:
    conversions = THING_CONVERSIONS.get(store.kind_of(key))
    thing = moment.get(key) if conversions else None
    if not conversions or thing is None:
        return moment.texts[key]
    for convert in conversions:
        thing = convert(thing, moment)
    return to_json(thing)


def _play_forward(event: Event, old: MutableMapping[str, str | None], new: MutableMapping[str, str | None]) -> Event:
    """Moves both states past the event, and gives the event in format 2."""
    changed = _stepped(old, event.changes, back=False)
    before, after = Moment(old), Moment(ChainMap(changed, old))
    lines = json.loads(event.lines)
    for convert in LINE_CONVERSIONS:
        lines = convert(lines, OldEvent(list(changed), before, after))
    converted = {key: _converted(key, after) for key in changed}
    changes = {key: store.difference(new.get(key), text) for key, text in converted.items()}
    old.update(changed)
    new.update(converted)
    return event._replace(lines=to_json(lines), changes=to_json(changes))
