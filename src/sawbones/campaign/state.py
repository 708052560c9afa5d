"""What a campaign keeps beside its creatures. Campaigns store these, so a field is never renamed."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, JsonValue

from sawbones.combat.lineups import fights as combat
from sawbones.combat.stats.item import Item
from sawbones.rules import Rule
from sawbones.text.dates import Calendar
from sawbones.text.durations import HOUR, ROUND

PARTY, HIRELINGS, FOES = combat.PARTY, "hirelings", combat.FOES
SUMMONED = "summoned"  # the side of what the party calls up


class KeptRule(BaseModel):
    name: str
    text: str
    settings: dict[str, str] = {}
    extras: list["KeptRule"] = []

    @classmethod
    def of(cls, rule: Rule) -> "KeptRule":
        return cls(name=rule.name, text=rule.text, settings=dict(rule.settings), extras=list(map(cls.of, rule.extras)))

    @cached_property
    def rule(self) -> Rule:
        return Rule(self.name, self.text, tuple(self.settings.items()), tuple(each.rule for each in self.extras))


class Side(BaseModel):
    rule: str  # the key of a KeptRule
    ally: bool = False
    real_dice: bool = False
    has_own_rule: bool = True  # an allied side that has not is given whatever rule the party is given
    targets: combat.Targets = "random"  # these are for when it plays itself, or is simulated
    aid: combat.Aid = "after"
    ranks: list[list[int]] = []  # its marching order, front to back; the party's takes in its allies
    width: int = 0  # how many fight abreast; with 0, as many as its first rank


class Go(BaseModel):
    """Those who act together, on one initiative roll."""

    roll: int
    sides: list[str] = []  # none, if each creature rolled for itself
    creatures: list[int]
    words: str | None = None  # for its roll

    @property
    def shown(self) -> str:
        return spell_initiative(self.roll, self.words)


def spell_initiative(roll: int, words: str | None) -> str:
    """Format 2 kept no words. In it, the quick and the slow have a number far beyond a d6."""
    if words is not None:
        return words
    return "first" if roll > 12 else "last" if roll < -6 else str(roll)


class Aim(BaseModel):
    """Whom the referee last had a creature attack, and with what."""

    target: int
    weapon: str = ""
    missile: bool = False


class Fight(BaseModel):
    round: int = 1
    joined: list[int] = []
    able: list[int] = []  # could act as the round began, and so may still strike in it
    up_for_the_go: list[int] = []  # could act as the present go began, and it is theirs
    acted: list[int] = []  # have had their go in it
    have_had_a_go: list[int] = []  # in this fight
    hp_at_start: dict[int, int] = {}  # of each caster, when initiative was rolled
    victims: dict[int, tuple[int, str]] = {}  # whom each has hold of, and by which action
    drained: dict[int, int] = {}  # the level that each had before losing any in this fight
    aims: dict[int, Aim] = {}
    highest_blows: dict[int, int] = {}  # at each target in this round, where no other counts
    automatic: list[str] = []  # the sides that play themselves
    order: list[Go] = []
    go: int = 0
    places: dict[int, int] = {}  # each creature's in the order, in a game where that holds from round to round
    has_checked_to_act: bool = False
    lost_the_go: list[int] = []  # to that check, in this round
    surprised: list[str] = []
    morale_checks: dict[str, int] = {}


class Reveal(BaseModel):
    kind: Literal["reveal"] = "reveal"
    creatures: list[int]


class Dismissal(BaseModel):
    kind: Literal["dismissal"] = "dismissal"
    creatures: list[int]


class WanderingCheck(BaseModel):
    kind: Literal["wandering check"] = "wandering check"


TimerAction = Reveal | Dismissal | WanderingCheck


class Timer(BaseModel):
    id: int
    name: str
    ends: int
    secret: bool = False
    action: TimerAction | None = None  # done when it runs out
    left: int | None = None  # seconds, while it is paused; it then never ends
    is_real: bool = False  # it also runs by the clock on the wall
    real_ends: int | None = None  # by that clock, in Unix time, unless it is paused

    @property
    def is_wandering_check(self) -> bool:
        return isinstance(self.action, WanderingCheck)


class Options(BaseModel):
    round_seconds: int = ROUND
    rolls_initiative: bool = False  # unasked. How it is rolled is the game's to say.
    morale: bool = True
    feud: bool = False  # different sides of foes fight each other too
    players_see_timers: bool = False
    players_see_hp: bool = True  # each other's
    surprise: bool = False  # it is rolled as each fight starts
    slow_weapons: bool = False
    ammunition: bool = False


class Table(BaseModel):
    game: KeptRule | None = None  # as `games.finding.to_store` gives it. With none, it is the usual one.
    clock: int = 8 * HOUR
    calendar: Calendar = Calendar()
    options: Options = Options()
    sides: dict[str, Side] = {}
    rule_for_others: str = ""
    rule_for_mindless: str = ""
    present: list[int] = []  # the creatures on the table, in the order they were added
    creatures_made: int = 0
    fight: Fight | None = None
    fights: int = 0
    width: int = 0  # of the corridor or the stair, for every side; 0 in the open
    attempts: list[combat.Attempt] = []
    tended_at: int = 0  # when the latest treatment took effect
    tended: dict[int, bool] = {}  # those who were treated then, and whether each had been dying
    timers: list[Timer] = []
    timers_made: int = 0
    ran_out: list[str] = []  # the timers that have, until the referee has seen that
    last_heard_names: dict[int, str] = {}  # what players still call those who were renamed out of their sight
    items: dict[str, int] = {}  # the party's common store
    item_records: dict[str, Item] = {}  # what each of those is
    counts_rations: bool = False  # since a night's rest first used one
    gold: int = 0
    defeated: list[int] = []  # foes whose experience has not been awarded
    gold_won: int = 0  # treasure whose experience has not been awarded
    xp_found: int = 0  # that treasure was said to be worth, likewise
    earners: dict[int, bool] = {}  # whether each friend played for any of that; one not listed shares if playing now


Tone = Literal["plain", "time", "fight", "hit", "fall", "saved", "injury", "death", "story", "warning"]


class Line(BaseModel):
    """A fact in words. Players get `public` and nothing else."""

    text: str
    public: str = ""
    tone: Tone = "plain"
    clock: int = 0
    who: int | None = None
    dice: list[str] = []
    details: list[str] = []  # the lines that it sums up


class Question(BaseModel):
    """What a command is waiting for: a die or a score from `low` to `high`, or one of `options`, counted from 1."""

    kind: Literal["die", "score", "choice"]
    text: str
    dice: str = ""
    low: int = 1
    high: int = 1
    options: list[str] = []
    default: str = "Roll for me"
    for_player: bool = False
    rollers: list[int] = []  # the creatures whose roll or choice it is
    so_far: list[str] = []
    heard: list[str] = []  # the end of that, as a player may be told it


class Order(BaseModel):
    """A command by its fields, as a tap sends it and as typed words are read. Creatures and timers are ids."""

    verb: str
    fields: dict[str, JsonValue] = {}


class Pending(BaseModel):
    """A command that is waiting. It is played again from the start with each new answer; None takes the default."""

    command: str  # in words, for people
    order: Order | None = None  # format 1 kept only the words
    seed: int
    rolls: list[int] = []
    answers: list[int | None] = []
    question: Question | None = None
    puts_dice_away: bool = False  # once it is done, Sawbones rolls for every side
