"""What a simulation found. Every interval is a 95% confidence interval."""

from math import sqrt
from typing import Literal

from pydantic import BaseModel, Field

from sawbones.rules import games

_Z = 1.959964
Measure = Literal["any_death", "wiped_out", "wins"]
MEASURES = {"any_death": "Somebody in the party dies", "wiped_out": "The whole party dies", "wins": "The party wins"}


class Estimate(BaseModel):
    value: float
    low: float
    high: float


def share(count: int, tries: int) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1 too."""
    if tries == 0:
        return Estimate(value=0, low=0, high=1)
    middle = (count + _Z**2 / 2) / (tries + _Z**2)
    half = _Z * sqrt(count * (tries - count) / tries + _Z**2 / 4) / (tries + _Z**2)
    return Estimate(value=count / tries, low=middle - half if count else 0, high=middle + half if count < tries else 1)


def mean(total: int, squares: int, tries: int, out_of: float = 1) -> Estimate:
    half = _Z * sqrt((tries * squares - total**2) / max(1, tries - 1)) / tries
    value = total / tries
    return Estimate(value=value / out_of, low=max(0, value - half) / out_of, high=(value + half) / out_of)


class CharacterReport(BaseModel):
    name: str
    side: str
    team: str
    id: int | None = None  # of a creature from the table
    dies: Estimate
    maimed: Estimate  # alive, with a lasting loss that it did not start with
    captured: Estimate


class TeamReport(BaseModel):
    name: str
    wins: Estimate
    flees: Estimate
    any_death: Estimate
    wiped_out: Estimate  # all dead
    deaths: Estimate  # a fight
    prisoners: Estimate  # of its own, taken alive, a fight


class Fought(BaseModel):
    """By the game that is in play as it is made."""

    game: str = Field(default_factory=lambda: games.in_play().name)
    game_settings: dict[str, str] = Field(default_factory=lambda: dict(games.in_play().file.settings))  # those changed
    game_label: str = Field(default_factory=lambda: games.in_play().label)  # both, for people


class Report(Fought):
    label: str  # the party's rule and settings, and what sets its game apart from others that it is compared with
    title: str  # the same, as people call it
    seed: int
    left_out: list[str]  # special abilities that played no part
    unsettled: int  # creatures whose timers never came to an end; they count as alive
    characters: list[CharacterReport]


class FightReport(Report):
    """The party's team comes first."""

    fights: int
    wins: dict[str, float]
    draws: float
    mean_rounds: float
    teams: list[TeamReport]


class Stage(BaseModel):
    """Shares of the party, after so many fights and the rest that follows."""

    fights: int
    alive: Estimate
    unharmed: float  # alive and not maimed
    carrying_on: Estimate  # the chance that anybody is left to go on


class CareerReport(Report):
    """`characters` are the party, at the end. Prisoners are taken to be ransomed in time for the next fight."""

    careers: int
    rest_days: int
    curve: list[Stage]


class Trial(BaseModel):
    """How the party fares with one value."""

    value: int | str
    any_death: Estimate
    wiped_out: Estimate
    wins: Estimate
    deaths: Estimate  # a fight

    def rate(self, measure: Measure) -> Estimate:
        return {"any_death": self.any_death, "wiped_out": self.wiped_out, "wins": self.wins}[measure]


class TuningReport(Fought):
    best: int | str  # of equals, the first
    tried: list[Trial]
    vary: str
    is_side: bool
    measure: Measure
    wanted: float
    fights: int  # for each value
    label: str
    title: str
    seed: int
    left_out: list[str]

    @property
    def closest(self) -> Trial:
        return next(trial for trial in self.tried if trial.value == self.best)


class FreshDanger(BaseModel):
    """What one room's traps and monsters do to the party as it sets out, with nothing before or after."""

    any_death: Estimate
    wiped_out: Estimate
    ran: Estimate
    beaten: Estimate


class RoomReport(BaseModel):
    """Shares of all expeditions. A death counts where the wound was taken, however much later it comes."""

    room: int | str
    name: str
    foes: str
    traps: list[str] = []
    fresh: FreshDanger | None = None  # None for the wanderers
    entered: Estimate
    any_death: Estimate
    any_death_if_entered: Estimate  # of those that got there, in the state that they came in
    turns_back: Estimate  # straight after it
    ran: Estimate  # from it
    beaten: Estimate

    @property
    def dangers(self) -> str:
        return "; ".join(filter(None, [*self.traps, self.foes]))


class OpenMention(BaseModel):
    """Words of a key that may name a creature or a trap, and count in no odds."""

    room: int | str
    words: str


class ExpeditionReport(Report):
    """`characters` are the party. Each expedition is `finished`, `turned_back` or `beaten`."""

    name: str
    open_mentions: list[OpenMention]
    expeditions: int
    turn_back: str
    any_death: Estimate
    wiped_out: Estimate
    deaths: Estimate
    finished: Estimate
    turned_back: Estimate
    ran: Estimate  # from a fight, even on the way out. This is part of `turned_back`.
    beaten: Estimate  # with nobody left standing, even on the way out
    deadliest: int | str | None  # the room where somebody most often dies
    rooms: list[RoomReport]  # those with monsters or traps, in the order that they are entered
    wanderers: RoomReport  # `entered` is how often any are met
    route: list[int | str]
    not_fought: list[str]  # in words: the rooms that are friendly or avoided, and wanderers that do not come


class Threat(Fought):
    """What one fight does to the party."""

    any_death: Estimate
    wiped_out: Estimate
    wins: Estimate
    runs: Estimate
    left_out: list[str]  # of the foes' abilities, and what the game has players spend by hand
