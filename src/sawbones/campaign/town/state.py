"""What a campaign keeps of town life. Campaigns store these, so a field or key is never renamed."""

from typing import Literal

from pydantic import BaseModel

from sawbones.campaign.game import Game
from sawbones.campaign.places import Place

TOWN = "town"
Cost = Literal["wages", "board", "rations"]
Remains = Literal["carried", "lying here", "in town", "left behind", "buried"]


class Hire(BaseModel):
    wage: int  # copper pieces a day
    owed: int = 0


class Town(BaseModel):
    prices: dict[str, int | None] = {}  # the referee's, in copper pieces; None takes a thing off the list
    temple_level: int = 9
    in_care: list[int] = []
    rested: dict[int, int] = {}  # seconds, towards the return of each one's lost scores
    rested_until: int = 0  # a rest that begins then goes on from those
    bodies: dict[int, Remains] = {}  # of dead friends
    laid_in: dict[int, Place] = {}  # the town where each body was put down, if not the village
    upkeep: dict[Cost, bool] = {}  # one that was never switched is off
    paid_until: int = 0  # a count of midnights
    board_owed: dict[int, int] = {}  # copper pieces, for days in the roster; below 0, it is change that is held
    hires: dict[int, Hire] = {}
    days_without: dict[int, int] = {}  # in a row, for each hireling who goes unpaid or unfed


def seen(game: Game) -> Town:
    """Only to be read. A campaign that has no use for it stores none."""
    return game.get(TOWN, Town) or Town()


def kept(game: Game) -> Town:
    """To be changed."""
    return game.get_or_add(TOWN, Town)
