"""Encounters and journeys."""

import re
from typing import Literal, get_args

from sawbones import limits
from sawbones.campaign import kit_state
from sawbones.campaign.adventure import drafts, keeping, meetings, travel, visits
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain
from sawbones.campaign.play.play import Play
from sawbones.campaign.town import location
from sawbones.errors import Refusal

_MILES = r"\d{1,3}(?:,\d{3})+|\d{1,9}(?:\.\d{1,3})?"
Wandering = Literal["on", "off", "check", "now", "from"]


def _read_encounter(_: Game, text: str) -> Fields:
    return {"options": drafts.read_options("encounter", text)}


@command("encounter [TERRAIN] [OPTION=VALUE …]", _read_encounter)
def encounter(play: Play, options: dict[str, str] | None = None) -> None:
    """Roll an encounter for where the party is, and put it at hand: `encounter swamp groups=2`."""
    drafts.generate(play, "encounter", 1, options or {})
    keeping.keep(play, "encounter", None)


@command("encounter fight")
def fight_them(play: Play) -> None:
    """Fight the encounter at hand, with surprise as it was rolled. Groups at odds get a side each."""
    meetings.fight(play)


@command("encounter pass")
def pass_by(play: Play) -> None:
    """Pass by the encounter at hand."""
    meetings.at_hand(play)
    meetings.move_on(play)


@command("encounter tell")
def tell_players(play: Play) -> None:
    """Tell the players what they see of the encounter at hand."""
    meetings.tell(play)


def _read_wander(_: Game, text: str) -> Fields:
    verb, _space, rest = text.partition(" ")
    if verb.lower() not in get_args(Wandering):
        raise Misworded
    place, options = drafts.settings(rest, travel.WANDERING_OPTIONS)
    return {"verb": verb, "place": place, "options": options}


@command("wander on|off|check|now|from [TERRAIN|dungeon|town] [level=N] [chance=N] [table=NAME]", _read_wander)
def wander(play: Play, verb: Wandering, place: str = "", options: dict[str, str] | None = None) -> None:
    """Switch wandering checks `on` or `off`: `wander on dungeon level=2`. They follow the clock, and can cut a rest
    short. `check` makes one, `now` skips the die, and `from` changes only where they come from.
    """
    travel.set_place(play, place, options or {})
    if verb in ("on", "off"):
        if travel.is_watching(play) != (verb == "on"):
            travel.watch(play, verb == "on")
        play.say(f"Wandering checks are on: {travel.describe(play)}." if verb == "on" else "Wandering checks are off.")
        if verb == "on":
            travel.tell_what_is_borrowed(play)
    elif verb == "from":
        play.say(f"Wandering monsters: {travel.describe(play)}.")
    elif verb == "now" or travel.check_comes_up(play):
        travel.wanderer(play)
    else:
        play.say("Wandering check: nothing comes.")


def _read_journey(_: Game, text: str) -> Fields:
    if text.lower() in ("", "on"):
        return {}
    text, to = words.part(text, "to")
    text, stretcher = words.flag(text, "(?:with (?:a )?)?stretchers?")
    found = re.fullmatch(rf"(?i)({_MILES}) ?(?:miles?\b|mi\b)?,? ?(?:of |by |through )?(.*)", text)
    if not found:
        raise Misworded
    return {"miles": found[1], "terrain": found[2], "stretcher": stretcher, "to": to}


@command("journey [MILES] [TERRAIN] [stretcher] [to PLACE]", _read_journey)
def journey(play: Play, miles: str = "", terrain: str = "", stretcher: bool = False, to: str = "") -> None:
    """Travel at the pace of the slowest, until the party arrives or is stopped: `journey 12 forest to the mill`. Add
    `stretcher` to carry something. `journey` alone goes on after an interruption.
    """
    where = kit_state.whereabouts(play)
    if not (miles or terrain or stretcher or to):
        visits.go_on(play)
        return
    distance = float(miles.replace(",", "")) if re.fullmatch(_MILES, miles) else 0
    if not 0 < distance <= limits.JOURNEY_MILES:
        raise Refusal(f"A journey is more than 0 miles, and up to {limits.JOURNEY_MILES:,}.")
    terrain = travel.terrain_named(play, terrain or where.terrain or "plains")
    visits.go(play, distance, terrain, location.named(play, to), stretcher)


@command("journey back")
def turn_back(play: Play) -> None:
    """Turn round, and go back to the place that the party last left."""
    visits.turn_back(play)


@command("journey stop")
def give_up_journey(play: Play) -> None:
    """Give up the journey that is under way."""
    visits.under_way(play)
    kit_state.whereabouts(play).journey = None
    play.say("The party gives up its journey.", True, "story")


@command("visit PLACE")
def visit(play: Play, place: str) -> None:
    """Travel to a place on the village's map, by the quickest way that the players know."""
    visits.visit(play, visits.find(play, place))


@command("arrive [PLACE]")
def arrive(play: Play, place: str = "town") -> None:
    """Put the party at a place on the map at once, with no journey. `arrive` alone says that they are in town: the
    village, or off its map, the place where they are.
    """
    name = re.sub(r"(?i)^(at|in) ", "", place)
    is_town = plain(name) == "town"
    found = location.town_at_hand(play) if is_town else visits.find(play, name)
    travel.set_down(play, found, is_town)
    inside = "in" if location.is_in_town(play) else "at"
    play.say(f"The party is {inside} {location.name_of(play, found) or 'town'}.", True)
