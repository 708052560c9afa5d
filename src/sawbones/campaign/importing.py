"""Taking what a reader found into a campaign: first as a plan to show, and then as one undoable event."""

import re
from bisect import insort
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_uppercase
from typing import Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel

from sawbones import limits
from sawbones.campaign import updating
from sawbones.campaign.adventure import experience
from sawbones.campaign.campaign import Campaign, NothingNew, Result
from sawbones.campaign.game import OWN_MONSTERS, OWN_TABLES, Game
from sawbones.campaign.imported import ORIGINS, SHEETS, Origin, key_for
from sawbones.campaign.naming import new_side_name, plain
from sawbones.campaign.play import own_files
from sawbones.campaign.play.fighting import announce, enlist
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import PARTY
from sawbones.catalog.bestiary import name_key
from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.row_text import brackets, parts
from sawbones.catalog.statlines import armed
from sawbones.combat.creatures import named_files
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.stats.classes import with_class_numbers
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.kit.kit import Kit
from sawbones.readers import Problem, Reading
from sawbones.readers.corrections import Correction, corrected
from sawbones.text.durations import counted
from sawbones.text.sentences import listed

Item = TypeVar("Item", StatBlock, RandomTable)
Outcome = Literal["new", "held", "replaces", "renamed", "updates"]
_LETTER = re.compile(r" \([A-Z]{1,4}\)(?=$|\])")
_REFERENCE = re.compile(r"\[([^\[\]|]+)\]")
_WORD = re.compile(r"[^\W\d_]")


class Source(NamedTuple):
    """One file or paste, with the referee's answers about it."""

    name: str
    reading: Reading
    origin: str = ""  # the same for each version of one file; a paste has none
    party: bool | None = None  # None leaves it to the reader
    names: Mapping[int, str] = {}  # for nameless creatures, by their place in the reading
    creatures: Mapping[int, Correction] = {}  # by place too
    tables: Mapping[int, Correction] = {}
    stand_ins: Collection[int] = ()  # the tables that the generators are to use in place of built-in ones


class Entry(NamedTuple, Generic[Item]):
    item: Item
    outcome: Outcome
    key: str
    clashes: bool = False  # the campaign had another of its name
    place: int = 0  # in the reading
    side: str = ""  # that a character joins
    changes: str = ""  # how a character's sheet differs from the campaign's creature
    who: int = 0  # that creature's id


@dataclass
class Plan:
    source: Source
    party: list[Entry[StatBlock]] = field(default_factory=list)
    monsters: list[Entry[StatBlock]] = field(default_factory=list)
    tables: list[Entry[RandomTable]] = field(default_factory=list)
    nameless: list[int] = field(default_factory=list)  # places in the reading
    problems: list[Problem] = field(default_factory=list)
    built_in: list[int] = field(default_factory=list)  # places of the tables that have a built-in one's name


def _lettered(name: str) -> Iterator[str]:
    """The name, then with (B), (C) and so on. A number there would be read as a count."""
    yield name
    stem = _LETTER.sub("", name)[: limits.NAME_TEXT - 12]
    for length in count(1):
        yield from (f"{stem} ({''.join(each)})" for each in product(ascii_uppercase, repeat=length) if each != ("A",))


class _Stock(Generic[Item]):
    """The monsters or the tables, as they will stand after each file."""

    def __init__(self, prefix: str, held: dict[str, Item], known_as: Callable[[str], object]) -> None:
        self.prefix, self.known_as = prefix, known_as
        self.held: dict[object, tuple[str, Item]] = {known_as(item.name): (key, item) for key, item in held.items()}
        self.by_content: dict[tuple[object, str], tuple[str, Item]] = {}
        self.claimed: set[object] = set()  # by this import, and so not to be replaced
        self.outdated: list[str] = []  # the keys of those replaced under another spelling
        for key, item in held.items():
            self._note(key, item)

    def _mark(self, item: Item, name: str) -> tuple[object, str]:
        return self.known_as(name), _LETTER.sub("", item.model_dump_json(exclude={"name", "stands_in"}))

    def _note(self, key: str, item: Item) -> None:
        for name in {item.name, _LETTER.sub("", item.name)}:
            self.by_content[self._mark(item, name)] = key, item

    def _find(self, item: Item) -> tuple[str, Item] | None:
        found = self.by_content.get(self._mark(item, item.name))
        return found if found and self.held[self.known_as(found[1].name)][1] is found[1] else None

    def place(self, items: list[Item], replaceable: Callable[[str], bool]) -> list[Entry[Item]]:
        self.claimed |= {self.known_as(same[1].name) for item in items if (same := self._find(item))}
        entries: list[Entry[Item]] = []
        free_names: dict[str, Iterator[str]] = {}
        for item in items:
            if same := self._find(item):
                if getattr(item, "stands_in", False) > getattr(same[1], "stands_in", False):
                    entries.append(Entry(same[1].model_copy(update={"stands_in": True}), "replaces", same[0]))
                else:
                    entries.append(Entry(same[1], "held", same[0]))
                continue
            clashes = False
            for name in free_names.setdefault(item.name, _lettered(item.name)):
                slot = self.known_as(name)
                old = self.held.get(slot)
                clashes |= bool(old) and slot not in self.claimed
                if old is None or (slot not in self.claimed and replaceable(old[0])):
                    break
            outcome: Outcome = "replaces" if old else "new" if name == item.name else "renamed"
            key, item = key_for(self.prefix, name), item.model_copy(update={"name": name})
            entries.append(Entry(item, outcome, key, clashes))
            self.held[slot] = key, item
            self.claimed.add(slot)
            self._note(key, item)
            if old and old[0] != key:
                self.outdated.append(old[0])
        return entries


class Import:
    """What these sources would do to this game. A changed thing replaces one from the same file, or with `replace`
    any of its name; otherwise both are kept."""

    def __init__(
        self, game: Game, sources: Sequence[Source], replace: bool | None = None, update: bool = False
    ) -> None:
        """`update`: whether a character who is here already takes the numbers of a changed sheet."""
        self._game, self._replace, self._update = game, replace, update
        wanted = any(each.reading.creatures for each in sources), any(each.reading.tables for each in sources)
        self._monsters = _Stock(OWN_MONSTERS, game.all(OWN_MONSTERS, StatBlock) if wanted[0] else {}, name_key)
        self._tables = _Stock(OWN_TABLES, game.all(OWN_TABLES, RandomTable) if wanted[1] else {}, _table_key)
        self._built_in = Kit().tables if wanted[1] else ()
        self._joining: set[str] = set()
        self.plans = [self._plan(source) for source in sources]
        if wanted[1]:
            self._try_tables()

    def _try_tables(self) -> None:
        """Say now, and not in the middle of a game, that a row calls for a table which is not there."""
        for plan in self.plans:
            for entry in plan.tables:
                line, table = plan.source.reading.table_lines[entry.place], entry.item
                try:
                    calls = [call for row in table.rows if "[" in row.text for call in brackets(parts(row.text))]
                except Refusal as refusal:
                    insort(plan.problems, Problem(line, f'"{table.name}" cannot be rolled. {refusal}'))
                    continue
                names = (call.text for call in calls if not call.can_be_rolled and call.text not in self._built_in)
                if missing := next((name for name in names if _table_key(name) not in self._tables.held), ""):
                    fix = "It is shown as text until you import a table of that name."
                    insort(plan.problems, Problem(line, f'"{table.name}" calls for [{missing[:80]}]. {fix}'))

    def _plan(self, source: Source) -> Plan:
        reading = corrected(source.reading, source.creatures, source.tables)
        plan = Plan(source._replace(reading=reading), problems=reading.problems + reading.refused)
        origin = self._game.get(ORIGINS + source.origin, Origin) if source.origin else None
        earlier = set(origin.keys if origin else ())

        def replaceable(key: str) -> bool:
            return key in earlier if self._replace is None else self._replace

        blocks = _usable(plan)
        sides = {at: reading.sides.get(at, PARTY if source.party else "") for at in blocks if source.party is not False}
        plan.party = self._party({at: block for at, block in blocks.items() if sides.get(at)}, sides)
        monsters = {at: block for at, block in blocks.items() if not sides.get(at)}
        plan.monsters = _placed(monsters, self._monsters.place(list(monsters.values()), replaceable))
        tables = {at: table for at, table in enumerate(reading.tables) if at not in reading.skipped_tables}
        plan.built_in = [at for at, table in tables.items() if table.name in self._built_in]
        for at in plan.built_in:
            tables[at] = tables[at].model_copy(update={"stands_in": bool(self._replace) or at in source.stand_ins})
            held = self._tables.held.get(_table_key(tables[at].name))
            tables[at].stands_in |= bool(held and held[1].stands_in and replaceable(held[0]))
        plan.tables = _placed(tables, self._tables.place(list(tables.values()), replaceable))
        _follow_renames(list(tables.values()), plan.tables)
        plan.problems.sort(key=lambda problem: problem.line)
        return plan

    def _party(self, blocks: dict[int, StatBlock], sides: dict[int, str]) -> list[Entry[StatBlock]]:
        """One who has ever been in the campaign does not join again, even if renamed, gone or dead."""
        game = self._game
        allies = [each for each in game.everyone() if game.is_ally(each)] if blocks else []
        known = {plain(each.block.name): each for each in allies} | {plain(each.name): each for each in allies}
        taken = {plain(each.name) for each in game.creatures} - known.keys()
        entries: list[Entry[StatBlock]] = []
        names: dict[str, Iterator[str]] = {}
        for at, block in blocks.items():
            free = names.setdefault(block.name, _lettered(block.name))
            name = next(each for each in free if plain(each) not in taken)
            held = plain(name) in known or plain(name) in self._joining
            outcome: Outcome = "held" if held else "new" if name == block.name else "renamed"
            entry = Entry(block.model_copy(update={"name": name}), outcome, "", place=at, side=sides[at])
            if plain(name) in known and plain(name) not in self._joining:
                entry = self._compared(entry, known[plain(name)])
            taken.add(plain(name))
            self._joining.add(plain(name))
            entries.append(entry)
        return entries

    def _compared(self, entry: Entry[StatBlock], creature: Creature) -> Entry[StatBlock]:
        """A sheet that is as it was last time has nothing to offer, whatever play has changed since."""
        if creature.state == "dead" or self._game.get(f"{SHEETS}{creature.id}", StatBlock) == entry.item:
            return entry
        changes = updating.changes(creature, entry.item)
        return entry._replace(
            changes=changes, who=creature.id, outcome="updates" if changes and self._update else "held"
        )

    @property
    def changed(self) -> list[Entry[StatBlock]]:
        """The characters whose sheets differ from what the campaign has."""
        return [entry for plan in self.plans for entry in plan.party if entry.changes]

    def check_corrections(self) -> None:
        for plan in self.plans:
            for line, message in plan.source.reading.refused:
                raise Refusal(f"Line {line}: {message}")

    def outcomes(self) -> dict[str, list[Outcome]]:
        return {
            "character": [entry.outcome for plan in self.plans for entry in plan.party],
            "creature": [entry.outcome for plan in self.plans for entry in plan.monsters],
            "table": [entry.outcome for plan in self.plans for entry in plan.tables],
        }

    @property
    def news(self) -> str:
        """Such as "3 creatures and 1 table"; empty if there is nothing to store."""
        numbers = {noun: len(each) - each.count("held") for noun, each in self.outcomes().items()}
        return listed(counted(number, noun) for noun, number in numbers.items() if number)

    @property
    def clashes(self) -> list[str]:
        """The names that the campaign has for something else."""
        names = [entry.item.name for plan in self.plans for entry in plan.monsters if entry.clashes]
        names += [entry.item.name for plan in self.plans for entry in plan.tables if entry.clashes]
        return list(dict.fromkeys(_LETTER.sub("", name) for name in names))

    def _store(self, play: Play) -> None:
        for key in self._monsters.outdated + self._tables.outdated:
            play.put(key, None)
        for plan in self.plans:
            things: dict[str, BaseModel] = {each.key: each.item for each in plan.monsters if each.outcome != "held"}
            things |= {each.key: each.item for each in plan.tables if each.outcome != "held"}
            for key, thing in things.items():
                play.put(key, thing)
            if things and plan.source.origin:
                origin = play.get(ORIGINS + plan.source.origin, Origin) or Origin()
                play.put(ORIGINS + plan.source.origin, Origin(keys=sorted({*origin.keys, *things})))
            for entry in plan.party:
                if entry.outcome == "updates":
                    creature = play.creature(entry.who)
                    updating.update(creature, entry.item)
                    play.put(f"{SHEETS}{creature.id}", entry.item)
                    play.say([creature, f": {entry.changes}."])
                elif entry.outcome != "held":
                    _join(play, entry.item, entry.side)
        monsters = [each.item for plan in self.plans for each in plan.monsters if each.outcome != "held"]
        own_files.take_named(play, [mention for each in monsters for mention in named_files.in_block(each)])
        play.say(f"Imported {self.news}.")


def _join(play: Play, sheet: StatBlock, side: str) -> None:
    block, xp, gold = updating.split_purse(sheet)
    is_new = side not in play.table.sides
    side = new_side_name(play, side)
    play.side(side).ally |= is_new
    made = enlist(play, with_class_numbers(block), side)
    for creature in made:
        creature.xp = experience.at_the_start(block) if xp is None else xp
        creature.gold = gold or 0
        play.put(f"{SHEETS}{creature.id}", sheet)
    announce(play, made)


def _usable(plan: Plan) -> dict[int, StatBlock]:
    """The creatures that can be taken, by place. One that cannot does not hold up the rest."""
    reading, blocks = plan.source.reading, {}
    for at, block in enumerate(reading.creatures):
        if at in reading.skipped:
            continue
        if not _is_name(block.name):
            plan.nameless.append(at)
            block = block.model_copy(update={"name": " ".join(plan.source.names.get(at, "").split())})
        if not _is_name(block.name):
            cause = "This was left out. A creature needs a name, with a letter in it."
        elif min(block.hp, default=1) < 1:
            cause = f"{block.name} was left out, with {min(block.hp)} hp. Give the hit points when unhurt."
        else:
            blocks[at] = armed(block)
            continue
        plan.problems.append(Problem(reading.lines[at], cause))
    return blocks


def _placed(places: Collection[int], entries: list[Entry[Item]]) -> list[Entry[Item]]:
    return [entry._replace(place=at) for at, entry in zip(places, entries, strict=True)]


def _is_name(name: str) -> bool:
    return len(name) <= limits.NAME_TEXT and bool(_WORD.search(name)) and not name.startswith("#")


def _table_key(name: str) -> str:
    return key_for("", name)


def _follow_renames(tables: list[RandomTable], entries: list[Entry[RandomTable]]) -> None:
    """A row that calls for a table of its own file still means that one."""
    pairs = zip(tables, entries, strict=True)
    renamed = {_table_key(old.name): new.item.name for old, new in pairs if _LETTER.search(new.item.name)}

    def follow(call: re.Match[str]) -> str:
        name = renamed.get(_table_key(call[1]))
        return f"[{call[1]}{name[name.rindex(' (') :]}]" if name and not _LETTER.search(call[1]) else call[0]

    for at, entry in enumerate(entries if renamed else ()):
        if entry.outcome != "held":
            rows = [row.model_copy(update={"text": _REFERENCE.sub(follow, row.text)}) for row in entry.item.rows]
            entries[at] = entry._replace(item=entry.item.model_copy(update={"rows": rows}))


def store(
    campaign: Campaign, sources: Sequence[Source], replace: bool | None = None, update: bool = False
) -> tuple[Import, Result]:
    """With nothing new, no event is recorded."""
    made: list[Import] = []

    def action(play: Play) -> None:
        made.append(Import(play, sources, replace, update))
        made[0].check_corrections()
        if not made[0].news:
            raise NothingNew
        made[0]._store(play)

    names = ", ".join(source.name for source in sources[:3]) + (" and more" if sources[3:] else "")
    result = campaign.apply(f"import {names}", action)
    return made[0], result


def forget(campaign: Campaign, key: str) -> Result:
    """Remove an imported monster or table. Creatures already on the table stay."""

    def action(play: Play) -> None:
        thing: StatBlock | RandomTable | None = play.get(key, StatBlock) if key.startswith(OWN_MONSTERS) else None
        thing = play.get(key, RandomTable) if key.startswith(OWN_TABLES) else thing
        if thing is None:
            raise Refusal("The campaign no longer holds that.")
        play.put(key, None)
        play.say(f"Removed {thing.name} from the imports.")

    return campaign.apply(f"remove the import {key.partition('/')[2]}", action)
