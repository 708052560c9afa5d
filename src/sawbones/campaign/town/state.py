"""What a campaign keeps of town life. Campaigns store these, so a field or key is never renamed."""

from typing import Literal

from pydantic import BaseModel

from sawbones.campaign.game import Game

TOWN = "town"
HOME, SITE, ELSEWHERE = 0, 1, -1  # places on the map: the village, its dungeon, and none
Cost = Literal["wages", "board", "rations"]
Remains = Literal["carried", "lying here", "in town", "left behind", "buried"]


class Hire(BaseModel):
    wage: int  # copper pieces a day
    owed: int = 0


class Town(BaseModel):
    place: int | None = None  # the party's, on the village's map; with None, it follows from the last journey
    road: tuple[int, int] | None = None  # from where to where the last journey ran, if that is on the map
    bound_for: int | None = None  # at the end of its last leg
    prices: dict[str, int | None] = {}  # the referee's, in copper pieces; None takes a thing off the list
    temple_level: int = 9
    in_care: list[int] = []
    bodies: dict[int, Remains] = {}  # of dead friends
    upkeep: dict[Cost, bool] = {}  # one that was never switched is off
    paid_until: int = 0  # a count of midnights
    hires: dict[int, Hire] = {}
    days_without: dict[int, int] = {}  # in a row, for each hireling who goes unpaid or unfed


def seen(game: Game) -> Town:
    """Only to be read. A campaign that has no use for it stores none."""
    return game.get(TOWN, Town) or Town()


def kept(game: Game) -> Town:
    """To be changed."""
    return game.get_or_add(TOWN, Town)
