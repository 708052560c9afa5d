"""Maps."""

import re

from sawbones.campaign import kept_dungeons
from sawbones.campaign.adventure import mapping, visits
from sawbones.campaign.commands.registry import command
from sawbones.campaign.kit_state import kit_of
from sawbones.campaign.play.play import Play
from sawbones.errors import Refusal
from sawbones.kit.level_maps import EVERYTHING, WHOLE, Area, Point
from sawbones.text.sentences import capital

_SHARE = r"([0-9]{1,3}(?:\.[0-9]{1,9})?) ?%?"


def _point(text: str) -> Point:
    found = re.fullmatch(f"{_SHARE} ?, ?{_SHARE}", text)
    if not found or max(map(float, found.groups())) > 100:
        raise Refusal(f'Cannot read the place "{text[:40]}". Give it in per cent across and down, as in 25,60.')
    return Point(*(round(float(each) * WHOLE / 100) for each in found.groups()))


def _set_cover(play: Play, corners: str, level: int | None, covered: bool) -> None:
    one, to, other = corners.lower().partition(" to ")
    if not to and one != "all":
        raise Refusal('Give two opposite corners, as in 10,20 to 35,40, or say "all".')
    area = Area.between(_point(one), _point(other)) if to else EVERYTHING
    mapping.set_cover(play, mapping.usual_level(play) if level is None else level, area, covered)


@command("map pin ROOM at PLACE")
def pin(play: Play, room: str, place: str) -> None:
    """Pin a room on its level's picture, or move its pin: `map pin 4 at 25,60`, in per cent across and down."""
    mapping.pin(play, kept_dungeons.room_called(play, room), _point(place))


@command("map unpin ROOM")
def unpin(play: Play, room: str) -> None:
    """Take a room's pin off the map."""
    mapping.unpin(play, kept_dungeons.room_called(play, room))


@command("map uncover CORNERS [level N]")
def uncover(play: Play, corners: str, level: int | None = None) -> None:
    """Show players a rectangle of the level's picture: `map uncover 10,20 to 35,40`, or `map uncover all`."""
    _set_cover(play, corners, level, covered=False)


@command("map cover CORNERS [level N]")
def cover(play: Play, corners: str, level: int | None = None) -> None:
    """Hide a rectangle of the picture from players again, or `all`."""
    _set_cover(play, corners, level, covered=True)


@command("map remove [level N]")
def remove(play: Play, level: int | None = None) -> None:
    """Remove a level's picture, with its pins."""
    mapping.remove(play, mapping.usual_level(play) if level is None else level)


@command("village")
def village(play: Play) -> None:
    """Show the village that the campaign keeps. `edit village` changes it."""
    play.shown = str(visits.the_village(play))


@command("map")
def show_map(play: Play) -> None:
    """List the places round the village, and the ways between them."""
    play.shown = str(visits.the_village(play).map())


@command("map draw")
def draw_map(play: Play) -> None:
    """Fill in the country round a village that has only its dungeon."""
    village = visits.the_village(play)
    if village.places:
        raise Refusal('The map is drawn already. Change a place with "edit village".')
    village.survey(kit_of(play))
    play.say(str(village.map()))


def _mark(play: Play, place: str, known: bool) -> None:
    village = visits.the_village(play)
    number = visits.find(play, place).number
    if number is None:
        raise Refusal(f"{place[:40]} is off the map.")
    found = village.map().places[number]
    if found not in village.places:
        raise Refusal(f"The players always know the way to {found.name}.")
    found.known = known
    play.say(f"{capital(found.name)} is {'on' if known else 'off'} the players’ map.", known)


@command("map show PLACE")
def show_place(play: Play, place: str) -> None:
    """Put a place round the village on the players' map. Going there also does."""
    _mark(play, place, True)


@command("map hide PLACE")
def hide_place(play: Play, place: str) -> None:
    """Take a place off the players' map."""
    _mark(play, place, False)
