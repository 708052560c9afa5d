"""What a party meets on its way through a dungeon, whether that is kept, drafted or read from a key."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel

from sawbones import dice, limits
from sawbones.campaign import kept_dungeons, kit_state
from sawbones.campaign.adventure.travel import is_watching
from sawbones.campaign.game import Game
from sawbones.campaign.kept_dungeons import Entry, Labels
from sawbones.combat.specials.general import GeneralPower
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.keys.reading import read_key
from sawbones.kit import groups, rooms, travel
from sawbones.kit.dungeon_key import Dungeon, Wanderers
from sawbones.kit.encounters import Encounter
from sawbones.kit.floor_plan import FloorPlan
from sawbones.kit.kit import Kit
from sawbones.kit.traps import read_chance
from sawbones.kit.travel import WanderingCheck
from sawbones.text.durations import counted
from sawbones.text.numbered import from_to
from sawbones.text.sentences import capital, listed, one_line

_CHECKS_ARE_OFF = "No wanderers come while wandering checks are off."


class Foes(BaseModel):
    bands: list[StatBlock]
    together: bool = True  # on one side, for morale and initiative
    surprised: tuple[bool, bool] | None = None  # the party, and these; None if it is rolled each time

    @classmethod
    def of(cls, met: Encounter) -> "Foes":
        bands = [group.block for group in met.groups]
        return cls(bands=bands, together=met.together, surprised=(met.party_surprised, met.monsters_surprised))

    @property
    def title(self) -> str:
        return listed(map(groups.title, self.bands))


class Trap(BaseModel):
    name: str = "trap"
    power: GeneralPower
    chance: tuple[int, int] = (1, 1)  # so many in so many


class Room(BaseModel):
    number: int | str  # as a command takes it: 4, "4a" or "2:1"
    identity: int = 0  # its number in the dungeon, and on the floor plan
    name: str = ""
    level: int = 1
    foes: Foes | None = None
    traps: list[Trap] = []
    mentions: list[str] = []  # of creatures and traps, that are still open
    turns: int = 1  # to come here from the room before
    way_out: int = 1  # turns

    @property
    def is_dangerous(self) -> bool:
        return bool(self.foes or self.traps)


class Wandering(BaseModel):
    check: WanderingCheck
    wanderers: list[tuple[float, Foes]]  # each with its chance; the rest of the time it comes to nothing


class Adventure(BaseModel):
    name: str
    rooms: list[Room]  # in the order that they are entered
    wandering: dict[int, Wandering] = {}  # by level
    plan: FloorPlan | None = None
    not_fought: list[str] = []
    left_out: list[str] = []

    @property
    def monsters(self) -> list[StatBlock]:
        met = [room.foes for room in self.rooms if room.foes]
        met += [foes for each in self.wandering.values() for _, foes in each.wanderers]
        return [block for foes in met for block in foes.bands]

    @property
    def why_it_is_safe(self) -> str:
        """For one in which no room is dangerous."""
        lines = [f"{self.name} has no monsters to fight or traps to spring in these rooms.", *self.not_fought]
        if mentions := [f'"{words}" in room {room.number}' for room in self.rooms for words in room.mentions]:
            lines.append(f"It has {counted(len(mentions), 'open mention')}, such as {mentions[0]}.")
        return " ".join([*lines, 'In a key, give a number and a name, as in "4 orcs", or a stat line.'])

    def let_wanderers_come(self, in_six: int) -> None:
        """In place of each level's own chance."""
        for each in self.wandering.values():
            each.check = each.check._replace(in_six=in_six, die=6)
        self.not_fought = [each for each in self.not_fought if each != _CHECKS_ARE_OFF]


def from_campaign(game: Game, number: int, route: Sequence[str] = ()) -> Adventure:
    """A kept dungeon as it stands, from where the party is in it, with the wanderers that it would have there."""
    kept, where = kit_state.delves(game), kit_state.whereabouts(game)
    if not kept:
        raise Refusal(kit_state.NO_DUNGEON)
    if number not in kept:
        known = ", ".join(f"{at} ({name})" for at, name in kept_dungeons.names(game).items())
        raise Refusal(f"There is no dungeon {number}. The campaign has: {known}.")
    is_below = number == where.delve and not where.terrain
    table = kit_state.wandering_table(game) if is_below else ""
    dungeon = kept_dungeons.whole(game, number)
    adventure = from_dungeon(dungeon, kit_state.kit_of(game, seed=0), route, kept[number].at, table)
    if is_below and where.chance:
        adventure.let_wanderers_come(where.chance)
    # As at the table, checks come on at a level with wanderers of its own, unless the referee has stopped them since.
    are_on = is_watching(game) and not any(each.began_checks for at, each in kept.items() if at != number)
    for level, wandering in adventure.wandering.items():
        are_on |= bool(dungeon.wanderers_on(level)) and not kept[number].began_checks
        if not are_on:
            wandering.check = wandering.check._replace(in_six=0)
    if not all(each.check.in_six for each in adventure.wandering.values()):
        adventure.not_fought.append(_CHECKS_ARE_OFF)
    return adventure


def from_key(text: str, kit: Kit | None = None, route: Sequence[str] = (), level: int = 1) -> Adventure:
    """Wanderers come from the key's own table, or else from the usual ones. Its first level is `level` down."""
    kit = kit or Kit(seed=0)
    key = read_key(text, bestiary=kit.bestiary, is_certain=True)
    assert key
    deeper = max(0, level - min((room.level for room in key.dungeon.rooms), default=1)) if level > 1 else 0
    adventure = from_dungeon(key.dungeon, kit, route, deeper=deeper)
    adventure.left_out += [each.message for each in key.problems]
    return adventure


def from_dungeon(
    dungeon: Dungeon, kit: Kit, route: Sequence[str] = (), start: int = 0, table: str = "", deeper: int = 0
) -> Adventure:
    """`start` is the party's room, or 0 outside. The usual wanderers are those of a level so much `deeper`."""
    labels, by_number = (
        Labels([Entry.of(room) for room in dungeon.rooms]),
        {room.number: room for room in dungeon.rooms},
    )
    adventure = Adventure(name=capital(dungeon.name), rooms=[], plan=dungeon.plan)
    asked = _named(dungeon, labels, route, start)
    goals = [number for number in asked if by_number[number].stance != "avoided"]
    steps = _along_the_plan(dungeon, goals, start, bool(route))
    on_the_way = {step.room for step in steps}
    steps += [_Step(number, int(number != start), 1) for number in goals if number not in on_the_way]
    for step in steps:
        room = as_it_stands(by_number[step.room], labels.of(step.room), adventure.left_out)
        room.turns, room.way_out = step.turns, step.way_out
        adventure.rooms.append(room)
    for stance in ("friendly", "avoided"):
        if marked := [labels.of(each) for each in sorted({*asked, *on_the_way}) if by_number[each].stance == stance]:
            rooms_are = f"Rooms {listed(marked)} are" if marked[1:] else f"Room {marked[0]} is"
            adventure.not_fought.append(f"{rooms_are} {stance}.")
    for level in dict.fromkeys(room.level for room in adventure.rooms):
        own = dungeon.wanderers_on(level)
        usual = kit.table_for_level("dungeon level", max(1, min(level + deeper, limits.DEEPEST_LEVEL)))
        wanderers = _own_wanderers(own) if own and not table else _wanderers(kit, table or usual, adventure.left_out)
        adventure.wandering[level] = Wandering(
            check=own.check if own else travel.wandering_check(), wanderers=wanderers
        )
    adventure.left_out = list(dict.fromkeys(adventure.left_out))
    return adventure


def as_it_stands(room: rooms.Room, label: str, left_out: list[str]) -> Room:
    number = int(label) if label.isdecimal() and label == str(int(label)) else label
    found = Room(number=number, identity=room.number, name=room.name, level=room.level)
    if room.cleared or room.stance == "avoided":
        return found
    for trap in room.traps:
        if trap.power and not trap.sprung:
            chance = read_chance(trap.chance) if trap.chance else (1, 1)
            # Without its title, so that traps which do the same are compiled once.
            found.traps.append(Trap(name=trap.name or "trap", power=replace(trap.power, title="Trap"), chance=chance))
        elif not trap.sprung:
            left_out.append(f"The trap in room {label}, which is yours to play: {one_line(trap.words)[:100]}")
    is_hostile = room.stance != "friendly"
    kinds = ("creature", "trap") if is_hostile else ("trap",)
    found.mentions = [each.words for each in room.open_mentions if each.kind in kinds]
    if is_hostile and room.bands:
        found.foes = Foes.of(room.encounter) if room.encounter else Foes(bands=room.bands)
    elif is_hostile and room.encounter:
        left_out.append(f"Room {label}: {room.encounter.summary} It names nothing in the bestiary.")
    return found


def read_route(text: str) -> list[str]:
    """From "1, 2, 5-8, 2:1-4"."""
    route: list[str] = []
    for part in re.sub(r" *(?:[-–]|\.\.) *", "-", text.lower()).replace(",", " ").split():
        if ends := re.fullmatch(r"([0-9]{1,3}:|)([0-9]{1,4})-\1?([0-9]{1,4})", part):
            route += (f"{ends[1]}{each}" for each in from_to(int(ends[2]), int(ends[3])))
        else:
            route.append(part)
        if len(route) > limits.ROOMS_IN_A_DUNGEON:
            raise Refusal(f"That route is too long: the limit is {limits.ROOMS_IN_A_DUNGEON:,} rooms.")
    return route


def _named(dungeon: Dungeon, labels: Labels, route: Sequence[str], start: int) -> list[int]:
    """The rooms of a route, each looked for on the level of the one before. With none, all, from the party's on."""
    levels = {room.number: room.level for room in dungeon.rooms}
    numbers = list(levels)
    if not route:
        first = numbers.index(start) if start else 0
        return numbers[first:] + numbers[:first]
    found, level = [], levels.get(start, next(iter(levels.values()), None))
    for label in route:
        found.append(labels.find(str(label), level))
        level = levels[found[-1]]
    return list(dict.fromkeys(found))


class _Step(NamedTuple):
    room: int
    turns: int
    way_out: int


def _along_the_plan(dungeon: Dungeon, goals: list[int], start: int, in_order: bool) -> list[_Step]:
    """To those that are on it. Unless they are `in_order`, the nearest new room each time, and the boss's last."""
    plan, known = dungeon.plan, {room.number for room in dungeon.rooms}
    if plan is None:
        return []
    size = len(plan.places)
    here = start if 0 < start <= size else 1
    goals, entered = [each for each in goals if each <= size], {here: int(here != start)}
    while waiting := [each for each in goals if each not in entered]:
        goal = waiting[0]
        if not in_order:
            goal = min(waiting, key=lambda room: (room == size, len(plan.path(here, room)), room))
        turns = 0
        for step in plan.path(here, goal):
            turns += 1
            if step not in entered:
                entered[step], turns = turns, 0
        here = goal
    return [_Step(room, turns, len(plan.path(room, 1)) + 1) for room, turns in entered.items() if room in known]


def _own_wanderers(own: Wanderers) -> list[tuple[float, Foes]]:
    weights, ways = dice.distribution(own.table.die)
    found = []
    for row, bands in zip(own.table.rows, own.bands, strict=True):
        weight = sum(weights.get(total, 0) for total in range(row.low, min(row.high, max(weights)) + 1))
        if weight and bands:
            found.append((weight / ways, Foes(bands=bands)))
    return found


def _wanderers(kit: Kit, table: str, left_out: list[str]) -> list[tuple[float, Foes]]:
    found = []
    for chance, row in kit.tables_by_name.each_row(table):
        if bands := groups.bands_in(kit, row):
            found.append((chance, Foes(bands=bands)))
        else:
            left_out.append(f'The wanderers "{row[:60]}", which names nothing in the bestiary.')
    return found
