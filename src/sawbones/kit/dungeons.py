"""Generates a small dungeon, and restocks any."""

from sawbones import limits
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.kit.activities import Activity, activity
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.encounters import all_of, encounter, meeting
from sawbones.kit.floor_plan import floor_plan
from sawbones.kit.groups import Phrase, creatures_in, title
from sawbones.kit.kit import Kit, one_of
from sawbones.kit.rooms import Room
from sawbones.kit.traps import trap
from sawbones.kit.treasure import Treasure, find, from_table, treasure

# Dealt in this order to the rooms between the entrance and the boss, so that even a small dungeon has variety.
_CONTENTS = (
    "followers",
    "trap",
    "weird",
    "monster",
    "empty",
    "monster",
    "empty",
    "followers",
    "trap",
    "empty",
    "weird",
)
_TREASURE_IN_SIX = {"followers": 3, "monster": 3, "trap": 2, "empty": 1, "weird": 0}


def dungeon(kit: Kit, level: int = 1, rooms: int = 9, kind: str = "", name: str = "") -> Dungeon:
    if not limits.FEWEST_ROOMS <= rooms <= limits.MOST_ROOMS:
        raise Refusal(f"A dungeon has from {limits.FEWEST_ROOMS} to {limits.MOST_ROOMS} rooms.")
    kind = one_of(kind, kit.rows("dungeon kind"), "kind of dungeon") if kind else kit.tables.deal("dungeon kind")
    court = _court(kit, level)
    contents = [_CONTENTS[at % len(_CONTENTS)] for at in range(rooms - 2)]
    kit.rng.shuffle(contents)
    keyed = [_room(kit, 1, f"{kind} entrance", [])]
    for content in contents:
        keyed.append(_room(kit, len(keyed) + 1, f"{kind} room", keyed))
        _stock(kit, keyed[-1], content, level, court[1:])
    lair = _room(kit, rooms, f"{kind} heart", keyed)
    boss = _enthrone(kit, lair, court, level)
    site = Dungeon(
        name=name or kit.tables.deal(f"{kind} name"),
        kind=kind,
        level=level,
        history=kit.tables.deal(f"{kind} history"),
        boss=boss,
        plan=floor_plan(kit.rng, rooms),
        rooms=[*keyed, lair],
    )
    for room in site.rooms:
        room.level = level
        _keep_within_walls(site, room)
    return site


def _keep_within_walls(site: Dungeon, room: Room) -> None:
    if room.encounter and (place := site.place_of(room)):
        room.encounter.distance = min(room.encounter.distance, place.width, place.depth)


def _court(kit: Kit, level: int) -> list[StatBlock]:
    """The boss, and then its guards."""
    bosses = kit.table_for_level("boss level", level)
    court = creatures_in(kit, row := kit.tables.deal(bosses))
    if not court:
        raise Refusal(f'"{row}" in the table "{bosses}" names nothing in the bestiary.')
    return court


def _room(kit: Kit, number: int, table: str, others: list[Room]) -> Room:
    for _ in range(100):
        name, _, description = kit.tables.deal(table).partition(": ")
        if all(name != other.name for other in others):
            break
    detail = kit.tables.deal("room detail") if others and kit.chance(2) else ""
    return Room(number=number, name=name, description=f"{description} {detail}".strip())


def _stock(kit: Kit, room: Room, content: str, level: int, followers: list[StatBlock]) -> None:
    if content == "followers" and followers:
        band = followers[0].model_copy(update={"count": (followers[0].count or 1) + kit.roll("1d2"), "hp": []})
        doing = activity(kit, band, False, list, company=False)
        room.encounter = meeting(kit, "", [0, ", ", *doing.phrase], doing, [band], False)
    elif content in ("monster", "followers"):
        room.encounter = encounter(kit, level, groups=1)
    elif content == "trap":
        room.traps = [trap(kit, level)]
    elif content == "weird":
        room.weird = kit.tables.deal("weird magic")
    if kit.chance(_TREASURE_IN_SIX[content]):
        room.treasure = treasure(kit, level=level)
    elif content == "empty":
        room.treasure = Treasure(finds=[find(kit, "valuable oddment", "oddment")])
    if room.treasure:
        room.hiding_place = kit.tables.deal("hiding place" if room.treasure.coins else "small hiding place")


def _enthrone(kit: Kit, lair: Room, court: list[StatBlock], level: int) -> str:
    """Put the boss in its room, and say who it is and what it wants."""
    boss, *guards = court
    talks = "talks" in boss.tags
    name = kit.tables.deal("boss name" if talks else "silent boss name")
    who = f"{name}, {title(boss)}"
    if talks:
        scheme = kit.tables.deal("boss scheme")
    else:
        scheme = kit.tables.deal("dead boss scheme" if "undead" in boss.tags else "beast boss scheme")
    phrase: Phrase = [f"{name}, ", 0, ", with " if guards else "", *all_of(range(1, len(court)))]
    lair.encounter = meeting(kit, "", phrase, Activity([]), court, False)
    lair.encounter.together = True
    if lair.encounter.reaction == "friendly":
        lair.encounter.reaction = "all smiles, and planning treachery"
    lair.treasure = treasure(kit, level=level) + from_table(kit, "boss treasure")
    lair.hiding_place = "heaped in plain view"
    return f"Now it is held by {who}, who {scheme}."


def _empty(room: Room) -> None:
    """Its words, notes and tables stay."""
    room.encounter, room.met, room.stance, room.traps = None, True, "", []
    room.treasure, room.hiding_place, room.sign, room.cleared = Treasure(), "", "", False


def _depth(room: Room) -> int:
    return max(1, min(room.level, limits.DEEPEST_LEVEL))


def refill(kit: Kit, site: Dungeon, number: int) -> None:
    """Roll again for what is in one room. In the last of a generated dungeon, that is the boss."""
    room = site.room(number)
    _empty(room)
    room.weird = ""
    if site.kind and site.plan and number == len(site.plan.places):
        site.boss = _enthrone(kit, room, _court(kit, site.level), site.level)
    else:
        _stock(kit, room, kit.rng.choice(_CONTENTS), _depth(room), [])
    _keep_within_walls(site, room)


def restock_room(kit: Kit, site: Dungeon, room: Room) -> None:
    """2-in-6 a monster moves in, and 1-in-6 a trap is set."""
    _empty(room)
    if content := kit.rng.choice(("monster", "monster", "trap", "", "", "")):
        _stock(kit, room, content, _depth(room), [])
    else:
        room.sign, room.cleared = kit.tables.deal("restock sign"), True
    _keep_within_walls(site, room)
