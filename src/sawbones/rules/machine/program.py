"""A compiled rule: flat integers for the machine, and the words that go with them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sawbones.rules.machine.d20 import Throw
from sawbones.rules.machine.modifiers import MAX_HP, Modifier
from sawbones.rules.rule import Rule
from sawbones.rules.terms import Whom

Type = Literal["number", "time", "text", "yes or no"]

Shared = tuple[tuple[str, ...], ...]  # stats, each by its names

IDLE = 0  # the code at 0 is STOP
RULE = -1  # owns the code that belongs to no condition
NO_TEXT = 0
NO_GIVER = 0
LASTING = -1  # in place of a kind of condition: any lasting wound
UNTIMED = -2_000_000_001
UNANSWERED = -2_000_000_002
# Of a fight, which only conditions notice. A creature is approached by a foe who would like to strike it in melee.
MOMENTS = ("approached", "attacked", "attacking", "casting", "giver falls")
APPROACHED, ATTACKED, ATTACKING, CASTING, GIVER_FALLS = range(len(MOMENTS))


@dataclass(slots=True)
class Instruction:
    op: int
    target: int = 0
    left: int = 0
    right: int = 0


@dataclass(slots=True)
class Kind:
    """A kind of condition."""

    name: str
    label: str  # may hold {place}
    modifiers: list[Modifier] = field(default_factory=list)
    helpless: bool = False
    deadly: bool = False  # left alone, it may kill
    lasting: bool = False
    is_prosthesis: bool = False  # it lasts, and is no wound
    disabling: bool = False  # its place is out of use
    secret: bool = False
    waits_for_aid: bool = False  # on a tie, aid comes before its timer
    every: int = 0
    on_own_go: bool = False
    magical: bool = False  # it can be dispelled
    heeds_healing: bool = False
    notices: int = 0  # the MOMENTS that it has steps for, one bit each
    keeps_giver: bool = False  # it notices its giver's fall, or leads to a condition that does
    of_rule: bool = True  # of a death rule, and not of a power, a spell or the referee's own
    source: "Rule | None" = None  # the file that declares it, if that is not the death rule
    always_treatable: bool = False  # it takes first aid from anybody, at any time


@dataclass(slots=True)
class Loss:
    """What it costs to be without some places. It counts once, however many of them are hurt."""

    modifiers: list[Modifier]


@dataclass(slots=True)
class RollSpec:
    expression: str
    label: str
    secret: bool = False
    sets_timer: bool = False
    place: int = 0  # the slot of the place that the label names, if it names one
    of_action: bool = False
    for_score: bool = False  # it stands in for a score that a creature lacks
    save: str = ""  # what it is a saving throw against
    is_second: bool = False  # of two, for advantage or disadvantage
    test: Throw | None = None  # that these are the dice of
    granted: tuple[int, ...] = ()  # advantage or disadvantage, where the test has it whatever the conditions


class Stat(NamedTuple):
    """Until it is known, `slot` holds only what the rule has added to it or taken away."""

    names: tuple[str, ...]  # the rule's name for it, then others that a creature may have it under
    slot: int
    known: int
    first: int  # holds what it was when the body was made, or when it became known; `slot` if it cannot change


class Counter(NamedTuple):
    name: str
    slot: int
    lasts: str  # "fall", "fight" or "ever"


class Question(NamedTuple):
    """A choice among `options`, or with none, a missing stat whose default is `offer`."""

    text: str
    options: tuple[str, ...] = ()
    offer: str = ""
    of_helper: bool = False
    for_player: bool = False


class Treatment(NamedTuple):
    name: str
    entry: int
    takes: int
    magic: bool
    uses: str
    improves_on_first_aid: bool = False  # it counts as first aid, and the rule tells the two apart


RIDERS = ("a hit", "its victim", "its victim's friends")  # these follow a hit of its own
AFTER_A_HIT = (*RIDERS, "whoever hits it")  # and none of these can be used at will


@dataclass(slots=True)
class Action:
    """What a spell, a power or an item does."""

    name: str
    source: "Rule"
    whom: Whom
    most: int = 1  # how many an area catches in simulation
    weapon: str = ""  # a word in the name of the attacks that it rides on
    uses: int = 0  # 0 for no limit
    uses_last: str = "day"  # or "fight"
    chance: tuple[int, int] = (1, 1)  # that tactics choose it
    first_go: bool = False  # they always do on the first go
    free: bool = False  # it happens each round, beside the attacks
    cast_with: str = ""  # the score that a power is rolled for with, as a spell is. Only a failure spends a use.
    difficulty: int = 0  # of that check
    focus: bool = False  # what it gives lasts while its caster passes the checks to keep it up
    by_hand: bool = False  # tactics never choose it
    by_surprise: bool = False  # they choose it only in a round that its foes have lost to surprise
    together: int = 1  # how many give up their go to one use of it
    even_the_dead: bool = False
    heals: bool = False
    only_deals: str | None = None  # the type of its damage, or "", if it does nothing else to a target
    counted_as: str = ""  # the name that its uses are counted under
    only: int = IDLE  # on a target: stops at OFFER if it can be affected
    once: int = IDLE  # on the actor
    each: int = IDLE  # on a target
    is_guarded: bool = False  # `only` asks more than whether the target is alive

    def as_treatment(self, program: "Program") -> int:
        """The place of the treatment that has its name and takes no time or item, or -1."""
        for at, each in enumerate(program.treatments):
            if each.name == self.name and not each.takes and not each.uses:
                return at
        return -1

    @property
    def identity(self) -> tuple["Rule", str, str, str]:
        """The same in every program."""
        return self.source, self.name, self.whom, self.weapon


class ShownValue(NamedTuple):
    """A value shown in the log. With a `sign` it is a term of a sum, and is left out when it is 0."""

    slot: int
    type: Type
    sign: int = 0
    reason: str = ""
    total_of: int = -1  # the slot of a sum's first term; a total that equals it is left out


Words = tuple[str | ShownValue, ...]


class Note(NamedTuple):
    role: Literal["table", "dice", "gain", "lose", "change", "say", "die", "wound", "heal", "bring"]
    words: Words
    public: Words = ()
    rolls: tuple[int, ...] = ()
    against: Words = ()  # the end of `words`, for a roll that is compared with something
    save: tuple[int, int] | None = None  # the slots of a saving throw's two sides; it passes unless the first is less


class Setting(NamedTuple):
    name: str
    type: Type
    default: str
    value: str
    help: str


@dataclass(slots=True, eq=False)
class Program:
    round_seconds: int
    title: str = ""
    about: list[str] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    flaw: tuple[int, int, str] | None = None  # the line, column and words of a mistake that does not stop it running

    code: list[Instruction] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)  # the kind whose steps each instruction is among, or RULE
    initial: list[int] = field(default_factory=list)  # a fresh body's values
    lookups: list[int] = field(default_factory=list)  # laid end to end
    kinds: list[Kind] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    loss_of_text: list[int] = field(default_factory=list)  # for each text, its Loss as a place, or -1

    modifiers: list[Modifier] = field(default_factory=list)  # that it always has
    tags: list[str] = field(default_factory=list)  # that its own powers give it
    actions: list[Action] = field(default_factory=list)
    caster_levels: dict[int, int] = field(default_factory=dict)  # a slot for each magical kind; only at the table

    on_struck: int = IDLE  # before the damage comes off; it goes on to `on_hit`
    on_hit: int = IDLE
    on_healing: int = IDLE
    on_rest: int = IDLE
    on_fight_start: int = IDLE
    on_fight_end: int = IDLE
    on_timeout: int = IDLE
    on_repeat: int = IDLE
    on_change: int = IDLE
    on_moment: int = IDLE  # one of MOMENTS, which is in its slot
    on_meeting: int = IDLE  # reads each of the helper's stats; only where there are notes
    treatments: list[Treatment] = field(default_factory=list)  # first aid comes first

    texts: list[str] = field(default_factory=list)
    rolls: list[RollSpec] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    stats: dict[str, Stat] = field(default_factory=dict)  # by lower-case name; a tag is the stat "#helm"
    helper_stats: dict[str, Stat] = field(default_factory=dict)
    shared: dict[tuple[str, ...], Stat] = field(default_factory=dict)  # those that it was asked to have room for
    changed_stats: list[Stat] = field(default_factory=list)  # those that its steps change, maximum hit points too
    changes: set[int] = field(default_factory=set)  # the instructions that do so
    harms: set[int] = field(default_factory=set)  # the instructions that deal it damage
    changes_max_hp: bool = field(init=False, default=False)  # some condition does
    stops_blows: bool = False  # it has a "when struck"
    reads_blow: bool = False  # it asks how a blow was dealt, or by whom

    def __post_init__(self) -> None:
        self.changes_max_hp = any(each.number == MAX_HP for each in self.of_conditions)

    @property
    def of_conditions(self) -> list[Modifier]:
        """Every modifier that some condition can bring."""
        return [each for holders in (self.kinds, self.losses) for holder in holders for each in holder.modifiers]
