"""What a campaign keeps of the kit. Campaigns store these, so a field or key is never renamed."""

from typing import Generic, TypeVar

from pydantic import BaseModel

from sawbones.campaign.game import Game
from sawbones.campaign.imported import CampaignBestiary
from sawbones.campaign.places import HOME, Place, Spot, Way
from sawbones.campaign.play.fighting import takes_part
from sawbones.campaign.play.play import Play
from sawbones.kit.encounters import Encounter
from sawbones.kit.kit import Kit
from sawbones.kit.treasure import Treasure

Result = TypeVar("Result", bound=BaseModel)
DRAFTS, MEETING, VILLAGE, DELVES, POCKETS = "kit/draft/", "kit/meeting", "kit/village", "kit/dungeon/", "kit/pockets/"
ROUSED, WHEREABOUTS, SPOILS = "kit/roused", "kit/whereabouts", "kit/spoils"
NO_DUNGEON = (
    'The campaign has no dungeon yet. Import a key, type "dungeon new NAME", or "generate dungeon" and keep it.'
)


class Draft(BaseModel, Generic[Result]):
    """Results that the referee is looking over. Keeping one adds these very results, and rolls nothing."""

    options: dict[str, str]
    seed: int | None  # None once a result has been changed
    results: list[Result]


class Meeting(BaseModel):
    """The encounter at hand."""

    encounter: Encounter
    room: int = 0  # of the present dungeon, if it lives there
    told: bool = False


class Roused(BaseModel):
    """The monsters of a room in the present dungeon, from when they are put on the table until the party leaves."""

    room: int
    encounter: Encounter  # as the key had it
    bands: list[list[int]]  # the creatures made for each of its groups


class Delve(BaseModel):
    """How far the party has come in a dungeon. `kept_dungeons` has the dungeon itself."""

    at: int = 0  # the party's room
    seen: list[int] = []
    began_checks: bool = False  # wandering checks came on as the party entered, and so go off as it leaves


class Journey(BaseModel):
    """The one that is under way."""

    goal: Place  # which may lie beyond the end of the way that the party is on
    stretcher: bool = False  # carried even if everyone can walk
    began_at: float = 0  # miles along that way


class Whereabouts(BaseModel):
    terrain: str = ""  # empty underground
    level: int = 1  # of the dungeon
    table: str = ""  # the referee's own, for wandering monsters
    chance: int = 0  # in 6, if not the terrain's
    chosen_at: int | None = None  # when that table or chance was set
    in_town: bool = False  # from arriving there until the party, or the referee, names another place
    checks_wait: bool = False  # wandering checks are on, and go on when the party leaves town
    delve: int = 0
    site_delve: int = 0  # the dungeon that lies at the village's site; any other is wherever the party enters it
    foes_left_at: dict[int, Spot] = {}  # of unsearched foes
    position: Way | Place = HOME
    towns: list[Place] = []  # off the map
    journey: Journey | None = None
    country: str = ""  # the terrain that the party last walked
    day_began: int = 0  # of the march, which journeys share
    walked: int = 0  # seconds, since then


class Pockets(BaseModel):
    treasure: Treasure = Treasure()
    searched: bool = False


class Spoils(BaseModel):
    copper: int = 0  # small change, until it makes a gold piece
    notes: dict[str, list[str]] = {}  # what items really are, for the referee


def whereabouts(game: Game) -> Whereabouts:
    return game.get_or_add(WHEREABOUTS, Whereabouts)


def spoils(game: Game) -> Spoils:
    return game.get_or_add(SPOILS, Spoils)


def delves(game: Game) -> dict[int, Delve]:
    """The dungeons that the campaign keeps, by number."""
    kept = {int(key.removeprefix(DELVES)): each for key, each in game.all(DELVES, Delve).items()}
    return {number: kept[number] for number in sorted(kept)}


def present_delve(game: Game) -> Delve | None:
    return game.get(f"{DELVES}{whereabouts(game).delve}", Delve)


def wandering_table(game: Game) -> str:
    """The referee's own, while the campaign still has it."""
    name = whereabouts(game).table
    return name if name and name in kit_of(game).tables else ""


def kit_of(game: Game, seed: int | None = None) -> Kit:
    """With the campaign's own tables and monsters and, unless seeded, the dice of the command being played."""
    party = [each for each in game.creatures if game.is_ally(each) and takes_part(each)]
    dice = game.rng if seed is None and isinstance(game, Play) else seed
    return Kit(dice, game.own_tables, CampaignBestiary(game), party)
