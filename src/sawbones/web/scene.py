"""What the table offers: every tool, and between fights the few steps that suit where the party is."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from sawbones.campaign import kept_dungeons, kit_state
from sawbones.campaign.adventure import experience
from sawbones.campaign.game import Game
from sawbones.campaign.naming import is_in_play
from sawbones.campaign.play import fighting
from sawbones.campaign.state import PARTY, Timer
from sawbones.campaign.town import location, roster
from sawbones.campaign.views.care import Care
from sawbones.campaign.views.kit import AtHand
from sawbones.rules import games
from sawbones.text.durations import counted
from sawbones.text.sentences import capital
from sawbones.web import controls

_MOST_STEPS = 5  # the rest wait among the tools
_KEY = "/panel/kit/dungeon?kept=1"


@dataclass(frozen=True)
class Step:
    """A button that opens a panel, sends a command, or both; or else one that opens the tools, or a link to a page."""

    label: str
    icon: str
    about: str = ""
    panel: str = ""
    verb: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    key: str = ""
    link: str = ""
    opens_tools: bool = False


Moment = Literal["empty", "fighting", "exploring", "town"]


class Scene(NamedTuple):
    moment: Moment
    title: str
    steps: list[Step]
    tools: dict[str, list[Step]]  # by their headings


def moment(game: Game) -> Moment:
    """A campaign is empty, and shows the first screen, until it has something for the table to show."""
    table, where, delve = game.table, kit_state.whereabouts(game), kit_state.present_delve(game)
    if table.fight:
        return "fighting"
    is_under_way = where.journey or (delve and delve.at) or game.keys(kit_state.MEETING)
    if not (table.creatures_made or table.timers or table.ran_out or is_under_way):
        return "empty"
    # A party that has never been placed counts as at home, wherever its referee really has it.
    has_been_placed = where.in_town or location.village(game) is not None
    return "town" if has_been_placed and location.is_in_town(game) and not where.journey else "exploring"


def scene(game: Game, hand: AtHand, care: Care) -> Scene:
    now, tools = moment(game), _tools(game, hand)
    if now == "fighting":
        return Scene(now, "", [], _with_first(list(_clearing(game)), tools))
    named = {each.label: each for group in tools.values() for each in group}
    in_town, triage = now == "town", _buttons_of_triage(game, care)
    room = 0 if hand.meeting else max(0, _MOST_STEPS - triage - bool(roster.unreplaced(game)))
    due = [*_pending(hand), *_onward(game, hand, named), *_clearing(game)]
    if 0 < room < len(due):
        waiting = due[room - 1 :]
        more = Step(f"{len(waiting)} more", "more", ", ".join(each.label for each in waiting), opens_tools=True)
        steps = [*due[: room - 1], more]
    else:
        is_busy = (triage and not in_town) or hand.here or hand.journey or hand.entrance
        steps, waiting = [*due, *([] if is_busy else _suggested(game, in_town, named))][:room], due[room:]
    return Scene(now, _title(game, hand, in_town), steps, _with_first(waiting, tools))


def _buttons_of_triage(game: Game, care: Care) -> int:
    """Treat; and leave or finish the foes. They count among the steps."""
    can_leave = bool(care.triage or care.crowds) and not controls.refusal(game, "leave")
    return any(case.remedies for case in care.triage) + 2 * can_leave


def light(game: Game) -> Timer | None:
    """The one that will go out first."""
    lights = games.in_play().time.lights
    burning = [each for each in game.table.timers if each.name.lower() in lights]
    return min(burning, key=lambda each: each.ends, default=None)


def _with_first(steps: list[Step], tools: dict[str, list[Step]]) -> dict[str, list[Step]]:
    return {"Here and now": steps, **tools} if steps else tools


def _title(game: Game, hand: AtHand, in_town: bool) -> str:
    if hand.here:
        return ": ".join(filter(None, [f"Room {hand.here.label}", hand.here.room.name]))
    if hand.journey:
        return f"On the way to {hand.goal}" if hand.goal else "On the way"
    if hand.entrance:
        return f"Outside {hand.entrance}"
    if in_town:
        return f"In {location.name_of(game, location.town_at_hand(game))}"
    return "After the fight" if hand.unsearched or hand.scattered else "Exploring"


def _pending(hand: AtHand) -> Iterator[Step]:
    """What the last fight has left to do."""
    if hand.scattered:
        about = f"{len(hand.scattered)} of the party fled, and cannot travel or be treated yet"
        yield Step("Regroup", "people", about, verb="regroup")
    if hand.unsearched:
        yield Step("Loot", "sack", f"{counted(hand.unsearched, 'beaten foe')} to search", verb="loot")


def _clearing(game: Game) -> Iterator[Step]:
    gone = [each for each in fighting.finished_with(game) if not each.standing.is_out_of_sight]
    if not all(map(game.is_ally, gone)):  # a dead character stays, until their player has the next
        yield Step("Clear away the beaten foes", "skull", verb="clear", fields={"foes": True})
    elif gone:
        yield Step("Clear away the dead and gone", "skull", verb="clear")


def _onward(game: Game, hand: AtHand, tools: dict[str, Step]) -> Iterator[Step]:
    if hand.meeting:
        return
    if hand.journey:
        yield Step("Travel on", "boot", hand.progress, verb="journey")
    if hand.here:
        contents = "This room has treasure to take" if hand.here.room.treasure else "What is in this room"
        yield Step("Key" if hand.here.has_map else "Map and key", "key", contents, _KEY)
        for way in hand.here.ways:
            yield Step(capital(way.words), "door", panel=_KEY, verb="room", fields={"number": way.to})
        yield from _lighting(game)
        if hand.here.has_map:
            yield Step("Map", "map", panel="/panel/dungeon/map")
        yield Step("Come out", "boot", "Leave the dungeon", verb="dungeon leave")
    if hand.entrance:
        yield replace(tools["Dungeon"], label="Map and key", about="Go in, room by room")
        yield Step("Travel…", "boot", "Back to the village, or elsewhere", "/panel/kit/village")


def _suggested(game: Game, in_town: bool, tools: dict[str, Step]) -> Iterator[Step]:
    if experience.is_owed(game):
        yield Step("Give experience", "book", "In the journal, to those who earned it", link="/journal")
    if in_town:
        yield from (tools[name] for name in ("Town", "Hirelings", "Prices", "Village", "Dungeon"))
        return
    yield from (tools[name] for name in ("Encounter", "Dungeon"))
    yield from _lighting(game)
    yield tools["Town"]


def _lighting(game: Game) -> Iterator[Step]:
    kind = next(iter(games.in_play().time.lights), None)
    if kind and not light(game):
        yield Step(f"Light a {kind}", "torch", "No light is burning", verb="timer", fields={"name": kind.capitalize()})


def _tools(game: Game, hand: AtHand) -> dict[str, list[Step]]:
    def rolled(label: str, icon: str, about: str, kind: str, count: int = 1) -> Step:
        """One tap both rolls and opens, unless there is already something to look at."""
        step = Step(label, icon, about, f"/panel/kit/{kind}")
        fields = {"kind": kind, "count": count, "quietly": True}
        return step if kind in hand.ready else replace(step, verb="generate", fields=fields)

    has_party = any(each.side == PARTY for each in game.creatures)
    dungeon = capital(kept_dungeons.overview(game).name) if kit_state.whereabouts(game).delve else ""
    checks = f"Journeys; wandering checks are {'on' if hand.watching else 'off'}"
    orders = [Step("Combat", "sword", "Initiative, tactics, play it for me", "/panel/combat", key="c")]
    if not game.table.fight:
        sides = dict.fromkeys(each.side for each in game.creatures if is_in_play(each))
        about = "Damage or a save for several"
        orders = [Step(f"Orders for {each}", "list", about, f"/panel/group?side={quote(each)}") for each in sides]
    return {
        "At the table": [
            *orders,
            Step("Dice", "die", "Roll anything, or say who rolls", "/panel/dice", key="d"),
            Step("Timers", "hourglass", "Torches, spells and waiting", "/panel/time", key="t"),
            Step("Ranks", "ranks", "The marching order", "/panel/ranks"),
            Step("Who is here tonight?", "people", "Players and spare characters", "/panel/roster"),
            Step("Tables", "scroll", "Reactions, and your own tables", "/panel/kit/table"),
        ],
        "People and monsters": [
            rolled("Characters", "quill", "Roll new ones, with gear", "character", 1 if has_party else 4),
            rolled("Hirelings", "torch", "Who is looking for work", "hireling", 6),
            Step("Monsters", "skull", "Look one up", "/panel/kit/monster"),
            rolled("Encounter", "eye", "Roll someone to meet", "encounter"),
            rolled("Prepared", "list", "Twenty encounters, in advance", "prepared", 20),
        ],
        "Places and things": [
            rolled("Dungeon", "door", dungeon or "Roll one, or run your own", "dungeon"),
            rolled("Village", "map", "Its people and surroundings", "village"),
            Step("Travel", "boot", checks, "/panel/kit/travel"),
            Step("Town", "house", "The healer, the temple and upkeep", "/panel/town"),
            Step("Prices", "coin", "Buy weapons and gear", "/panel/kit/prices"),
            rolled("Treasure", "chest", "Roll a hoard", "treasure"),
            rolled("Oddments", "sack", "Trinkets for pockets and shelves", "oddment", 5),
        ],
    }
