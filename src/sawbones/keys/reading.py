"""A key, read into a dungeon."""

import re
from dataclasses import dataclass, field

from sawbones import limits
from sawbones.catalog.bestiary import Bestiary
from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.statlines import AcStyle, Style
from sawbones.catalog.statlines import contract_shape as stat_shape
from sawbones.catalog.statlines.names import NUMBER_WORDS
from sawbones.errors import Refusal
from sawbones.keys import creatures, passages, words
from sawbones.keys.cast import Cast
from sawbones.keys.documents import text_of
from sawbones.keys.exits import read_exits
from sawbones.keys.naming import stated_in
from sawbones.keys.one_page import is_one_page, read_one_page
from sawbones.keys.outline import Outline, Part, outline
from sawbones.keys.passages import Sentence
from sawbones.keys.traps import read_traps
from sawbones.keys.treasure import read_hoard
from sawbones.kit.dungeon_key import Dungeon, Wanderers
from sawbones.kit.rooms import Room
from sawbones.kit.traps import as_played
from sawbones.kit.words import indented
from sawbones.readers.findings import Problem
from sawbones.readers.opening import open_file

_EVERY = {"other": 2, "second": 2, "third": 3, "fourth": 4, "sixth": 6}
UNTITLED = "The dungeon"


@dataclass
class Key:
    dungeon: Dungeon
    problems: list[Problem] = field(default_factory=list)
    ac_in_doubt: bool = False


@dataclass
class _Sorted:
    """The text of one part."""

    part: Part
    name: str
    aloud: list[str]
    private: list[str]
    tables: list[tuple[str, RandomTable]]
    sentences: list[Sentence]


def _sorted(part: Part) -> _Sorted:
    name = part.head.name if part.head else ""
    lines = "\n".join(part.lines).split("\n")
    aloud, private = passages.read_aloud_apart(lines) if part.head else ([], lines)
    tables, listed = passages.take_tables(private, name or (part.head and f"Room {part.label}") or "")
    sentences = [*passages.sentences(aloud, set(), True), *passages.sentences(private, listed)]
    return _Sorted(part, name, aloud, private, tables, sentences)


def _learn(text: _Sorted, cast: Cast) -> None:
    for sentence in text.sentences:
        for named in stated_in(sentence, cast, text.name):
            if named.block and named.is_sure:
                cast.learn(named.block, text.part.label)


def _room(number: int, text: _Sorted, cast: Cast) -> Room:
    room = Room(number=number, label=text.part.label, level=text.part.level, name=text.name)
    room.description, room.text = ("\n".join(lines).strip() for lines in (text.aloud, text.private))
    room.tables = [table for _, table in text.tables]
    for at, table in enumerate(room.tables[1:], start=2):
        table.name = f"{table.name} {at}"
    _learn(text, cast)
    # A name such as "Ogre's Den" may be all that the key says of who is there.
    is_all_there_is = not any(each.text for each in text.sentences)
    title = Sentence(text.name, is_listed=not is_all_there_is)
    room.creatures, named = creatures.read_creatures([*text.sentences, title], cast, text.name)
    room.stance = "friendly" if creatures.are_friendly(text.sentences, room.creatures) else ""
    said = [Sentence(text.name), *text.sentences] if words.holds(text.name, "traps") else text.sentences
    room.traps, traps = read_traps(said)
    if room.traps or len(traps) > 1:
        traps = [each for each in traps if each.words != text.name]
    room.treasure, treasure = read_hoard(text.sentences)
    room.mentions = [*named, *traps, *treasure]
    return room


def _wanderers(lead: str, table: RandomTable, part: Part, cast: Cast, problems: list[Problem]) -> Wanderers:
    rows = [passages.sentences([row.text.replace("[", "").replace("]", "")], set()) for row in table.rows]
    written = [passages.sentences([row.text], set()) for row in table.rows]
    rows = [own if any(each.stats for each in own) else row for row, own in zip(rows, written, strict=True)]
    cast.read_stat_lines(line for row in rows for sentence in row for line in sentence.stats)
    found = Wanderers(table=table, bands=[], level=part.level if part.is_under_a_level else None)
    for row, sentences in zip(table.rows, rows, strict=True):
        bands, mentions = creatures.read_creatures(sentences, cast, is_a_row=True)
        found.bands.append(bands)
        if mentions or (not bands and re.match(r"\[?\d", row.text)):
            message = f'In the wanderers, "{row.text[:60]}" was not read whole. It is shown when it is rolled.'
            problems.append(Problem(part.line, message))
    if chance := re.search(r"\b([1-9])[- ]in[- ](\d{1,2})\b", lead):
        found.chance, found.die = (int(chance[1]), int(chance[2])) if int(chance[1]) <= int(chance[2]) else (0, 6)
    if every := re.search(r"(?i)\b(?:every|each|per) (?:(\w+) )?turns?\b", lead):
        said = (every[1] or "1").lower()
        found.every_turns = int(said[:3]) if said.isdecimal() else (NUMBER_WORDS | _EVERY).get(said, 0)
    return found


def _dungeon_from(found: Outline, cast: Cast, name: str = "") -> Key:
    if len(found.rooms) > limits.ROOMS_IN_A_KEY:
        raise Refusal(f"That key has {len(found.rooms):,} rooms: the limit is {limits.ROOMS_IN_A_KEY}.")
    texts = [_sorted(part) for part in found.parts]
    cast.read_stat_lines(line for text in texts for sentence in text.sentences for line in sentence.stats)
    key = Key(Dungeon(name=(found.title or name or UNTITLED)[: limits.NAME_TEXT]), found.problems, cast.ac_in_doubt)
    outside = [text for text in texts if not text.part.head]
    for text in [*reversed(texts), *outside]:  # the first room to state a creature counts, unless an appendix does
        _learn(text, cast)
    dungeon, is_at_the_end = key.dungeon, False
    for text in outside:
        for lead, table in text.tables:
            is_met = words.holds(lead, "wanderers") or re.match(r"(?i)\W*encounters\b", lead)
            level = text.part.level if text.part.is_under_a_level else None
            if is_met and all(each.level != level for each in dungeon.wanderers):
                is_at_the_end = text.part.line > found.rooms[-1].line and not re.search(r"(?i)\blevel\b", lead)
                dungeon.wanderers.append(_wanderers(lead, table, text.part, cast, key.problems))
            else:
                dungeon.tables.append(table)
    if len(dungeon.wanderers) == 1 and is_at_the_end:
        dungeon.wanderers[0].level = None  # the last level's heading is above it only by chance
    inside = [text for text in texts if text.part.head]
    dungeon.rooms = [_room(number, text, cast) for number, text in enumerate(inside, start=1)]
    numbers = {(room.level, room.label.casefold()): room.number for room in dungeon.rooms}
    for room, text in zip(dungeon.rooms, inside, strict=True):
        room.exits = read_exits(text.sentences, room.level, numbers)
    dungeon.text = "\n\n".join(filter(None, ("\n".join(text.private).strip() for text in outside)))
    return key


def read_key(
    data: bytes | str,
    filename: str = "",
    bestiary: Bestiary | None = None,
    ac: AcStyle | None = None,
    style: Style | None = None,
    is_certain: bool = False,
) -> Key | None:
    """None if it is not plainly a key, unless the referee `is_certain` that it is."""
    plan = None
    try:
        file = open_file(data, filename)
        text = text_of(file)
        found = None if is_one_page(text) else outline(text[: limits.ROOM_KEY_TEXT])
    except Refusal:
        if is_certain:
            raise
        return None
    if found and not (found.is_plainly_a_key or is_certain):
        return None
    if len(text) > limits.ROOM_KEY_TEXT:
        raise Refusal(f"That key is too long: the limit is {limits.ROOM_KEY_TEXT:,} characters.")
    if found is None:
        found, plan = read_one_page(text)
    key = _dungeon_from(found, Cast(bestiary or Bestiary(), ac, style), file.title)
    key.dungeon.plan = plan
    if plan:
        key.dungeon.rooms.sort(key=lambda room: (room.number != 1, room.label.zfill(4)))
    return key


def contract_shape(key: Key) -> dict[str, object]:
    """As `sawbones read --json` prints it."""

    def room_shape(room: Room) -> dict[str, object]:
        bands = [{"name": each.name.lower(), "count": each.count or each.count_dice} for each in room.creatures]
        return {
            "number": room.label,
            "level": room.level,
            "title": room.name,
            "text": room.text,
            "read_aloud": room.description,
            "creatures": [stat_shape(each) | band for each, band in zip(room.creatures, bands, strict=True)],
            "friendly": room.stance == "friendly",
            "mentions": [each.words for each in room.mentions if each.kind == "creature"],
            "traps": [{"text": each.words, "played": as_played(each)} for each in room.traps],
            "treasure": room.treasure.parts(),
            "offered": [{"kind": each.kind, "text": each.words} for each in room.mentions if each.kind != "creature"],
            "tables": [table.model_dump() for table in room.tables],
        }

    return {
        "name": key.dungeon.name,
        "rooms": list(map(room_shape, key.dungeon.rooms)),
        "wanderers": [each.model_dump(exclude={"bands"}) for each in key.dungeon.wanderers],
        "problems": [problem._asdict() for problem in key.problems],
    }


def summary(key: Key) -> str:
    """What was read in each room, without its text."""
    dungeon = key.dungeon
    lines, has_levels = [dungeon.name], dungeon.has_levels
    for room in dungeon.rooms:
        lines.append(f"{room.level}:{room.heading}" if has_levels else room.heading)
        lines += map(indented, room.key())
    lines += [f"Wanderers: {each.table.name} ({each.table.roll})" for each in dungeon.wanderers]
    lines += [f"Line {line}: {message}" for line, message in key.problems]
    if key.ac_in_doubt:
        lines.append("Its armour classes could be on either scale. If they were read wrongly, give --ac.")
    return "\n".join(lines)
