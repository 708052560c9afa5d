"""A dungeon as a key in Markdown, which can be pasted in again."""

from itertools import groupby

from sawbones.catalog.bestiary import name_key
from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.statlines import write_stat_line
from sawbones.combat.stats.statblock import StatBlock
from sawbones.kit import traps
from sawbones.kit.dungeon_key import Dungeon, Wanderers
from sawbones.kit.rooms import Room, Trap
from sawbones.kit.treasure import Treasure
from sawbones.kit.words import sentence
from sawbones.rules.games import money
from sawbones.text.plurals import plural
from sawbones.text.sentences import capital, one_line


def is_written_in(table: RandomTable, text: str) -> bool:
    words = one_line(text)
    return all(one_line(row.text) in words for row in table.rows)


def table_in_words(table: RandomTable, more: str = "") -> str:
    rows = (f"{row.low}{f'-{row.high}' * (row.high > row.low)}. {one_line(row.text)}" for row in table.rows)
    return "\n".join([f"{table.name} ({table.roll}{more})", *rows])


def treasure_in_words(hoard: Treasure) -> list[str]:
    """Each part as `read_treasure` takes it."""
    lines = [f"{number} {coin}" for coin, number in hoard.coins.items()]
    for find in hoard.finds:
        price = f" ({money().sum(find.gp)}{' each' * (find.count > 1)})" if find.gp else ""
        lines.append(f"{find.count} × {find.name}{price}" if find.count > 1 else find.name + price)
    return lines


def _wanderers(own: Wanderers) -> str:
    """Under the usual title, by which a reader knows them."""
    chance = f", {own.chance}-in-{own.die}" * bool(own.chance)
    every = f" every {own.every_turns} turns" * bool(own.every_turns)
    return table_in_words(own.table.model_copy(update={"name": "Wandering monsters"}), chance + every)


def _stat_line(block: StatBlock) -> str:
    """Without the bestiary's prose, which a reader would take for the room's."""
    name = plural(block.name) if block.count_dice or (block.count or 1) > 1 else block.name
    return sentence(write_stat_line(block.model_copy(update={"name": name, "note": "", "appearing": ""})))


def _trap(trap: Trap) -> list[str]:
    """What is rolled stands by itself, since prose about it may not be understood."""
    if not trap.effect:
        return [f"Trap: {trap.words}"]
    chance = f" ({trap.chance.replace('-in-100', '%')} to trigger)" * bool(trap.chance)
    lead = f"Trap: {trap.name}{chance};" if trap.name else f"Trap{chance}:"
    victims = f" up to {trap.effect.targets} victims," * (trap.effect.targets > 1)
    return [f"{lead}{victims} {traps.effect_in_words(trap).removesuffix(', no save')}."]


def _unsaid(room: Room, said: Room) -> list[str]:
    """The traps, treasure and tables that are not in `said`, which is the room as its words alone would be read."""
    lines = []
    known = [(each.chance, traps.effect_in_words(each)) for each in said.traps]
    for trap in room.traps:
        if (trap.chance, traps.effect_in_words(trap)) not in known and (trap.effect or not _says(room, trap.words)):
            lines += _trap(trap)
    read = treasure_in_words(said.treasure)
    # A line to each, so that an oddity which must be asked about does not hold up the coins.
    lines += [sentence(f"Treasure: {each}") for each in treasure_in_words(room.treasure) if each not in read]
    return lines + [table_in_words(each) for each in room.tables if not is_written_in(each, room.text)]


def _says(room: Room, words: str) -> bool:
    return one_line(words) in one_line(room.text)


def _room(dungeon: Dungeon, room: Room, labels: dict[int, str], said: Room | None) -> list[str]:
    parts = [f"### {room.heading}", "\n".join(f"> {line}" for line in room.description.splitlines()), room.text]
    if said is None:
        return parts
    # They come before the text, whose doubts about a creature of that name would otherwise cover them too.
    named = [name_key(each.name) for each in said.creatures]
    parts[2:2] = [_stat_line(each) for each in room.bands if name_key(each.name) not in named]
    parts += _unsaid(room, said)
    exits = ", ".join(
        f"{each.way} to {labels[each.to].removeprefix(f'{room.level}:')}".strip()
        for each in dungeon.ways_from(room)
        if each not in said.exits
    )
    asides = {
        "Hidden": room.hiding_place,
        "Magic": room.weird,
        "Changed": room.sign,
        "Exits": exits,
        "Notes": room.notes,
    }
    return parts + [sentence(f"{title}: {words}") for title, words in asides.items() if words]


def as_key(dungeon: Dungeon, said: Dungeon | None) -> str:
    """With no `said`, only the referee's words. Given those as they are read, it adds whatever they leave out."""
    by_place = {(room.level, room.label.casefold()): room for room in said.rooms} if said else {}
    labels = {room.number: f"{room.level}:{room.label}" for room in dungeon.rooms}
    about = dungeon.about
    parts = [f"# {capital(dungeon.name)}", f"{dungeon.history} {dungeon.boss}".strip(), about.strip()]
    parts += [table_in_words(each) for each in dungeon.tables if not is_written_in(each, dungeon.text)]
    unwritten = {each.level: _wanderers(each) for each in dungeon.wanderers if not is_written_in(each.table, about)}
    parts.append(unwritten.pop(None, ""))
    for level, rooms in groupby(dungeon.rooms, lambda room: room.level):
        parts += [f"## Level {level}", unwritten.pop(level, "")]
        for room in rooms:
            as_read = by_place.get((level, room.label.casefold()), Room(number=0)) if said else None
            parts += _room(dungeon, room, labels, as_read)
    return "\n\n".join(filter(None, parts)) + "\n"
