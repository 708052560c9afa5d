"""What the simulator keeps, beyond what the decisions in `combat` need."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from sawbones import limits
from sawbones.combat import aid, battle
from sawbones.combat.battle import MOST, NOBODY, Index, Small
from sawbones.rules.machine import effects
from sawbones.rules.machine.body import NEVER, Body
from sawbones.rules.machine.program import Program
from sawbones.rules.terms import SAVES

Bits = Annotated[Any, "u8"]

# With room for the conditions, places and losses that a creature brings from other rules.
KINDS = 2 * limits.RULE_CONDITION_KINDS + 2 * limits.CONDITIONS
# With room for what the optimizer adds.
VALUES = limits.RULE_VALUES + 24
CODE = 4 * limits.RULE_INSTRUCTIONS
NO_TROUBLE, FULL, ENDLESS = range(3)
LEVELS = 41
WHOLE_CHANCE = 2**24
BY_LEVEL = ("HD", "THAC0", *(f"{save}_save" for save in SAVES))
SHARED = ("STR", "DEX", "AC", "#shield", "level", *BY_LEVEL)
STRENGTH, DEXTERITY, ARMOUR_CLASS, SHIELD, LEVEL, HIT_DICE = range(6)


@dataclass(slots=True)
class Column:
    """Of an alias table: `change` is added for a 32-bit fraction below `split`."""

    split: Index
    usual: Small
    change: int


@dataclass(slots=True)
class Die:
    first: Index = 0  # column
    size: Index = 0
    lowest: Small = 0
    is_even: bool = False  # each total from the lowest up is as likely as the next


@dataclass(slots=True)
class Score:
    """The slots of a score, of whether it is known, and of what it was at first."""

    slot: Index
    known: Index
    first: Index


@dataclass(slots=True)
class Loan:
    """One of the helper's scores, in the patient's values."""

    shared: Index  # its place in every ruleset's `shared`
    slot: Index
    known: Index


@dataclass(slots=True)
class Reaction:
    """What a kind of condition, or a rule's own triggers, can do."""

    hears_blows: bool
    unsettling: bool  # it may yet kill or maim
    treatable: bool
    always_treatable: bool


@dataclass(slots=True)
class Treatment:
    entry: int
    takes: int
    supply: int  # the place in a team's supplies of what it uses, or NOBODY


@dataclass(slots=True)
class ActionEntries:
    only: Small
    once: Small
    each: Small
    treatment: Small  # the one of the same name, or NOBODY


@dataclass(slots=True)
class Level:
    """What follows from one."""

    thac0_change: Small
    scores: Annotated[list[Small], len(BY_LEVEL)]


@dataclass(slots=True, kw_only=True)
class Ruleset:
    """A program, and what is known about it."""

    alarm: int  # a blow that leaves more hit points than this does nothing else
    grave: int  # one that leaves no more than this kills
    attentive: bool  # it acts on creatures that no blow has touched
    aid_watches_clock: bool
    reads_clock: bool
    heeds_blows: bool
    changes_level: bool
    changes_arms: bool  # some condition is on a weapon, or takes armour away
    is_idle: bool  # nothing more happens to a creature that has no conditions, until it is acted on again
    changes_numbers: bool  # other than by conditions
    aid_count: int
    skill_count: int
    skills: Annotated[list[Index], aid.SCORES_COMPARED]  # the shared scores that make a good helper
    own: Reaction
    on_first_hit: int
    kept_count: int
    score_count: int
    counter_count: int
    loan_count: int
    value_count: int
    reactions: Annotated[list[Reaction], KINDS]
    treatments: Annotated[list[Treatment], limits.RULE_INSTRUCTIONS]
    aids: Annotated[list[Index], limits.KINDS_OF_SUPPLIES + 1]  # the treatments to try as first aid
    actions: Annotated[list[ActionEntries], limits.ACTIONS_IN_A_FIGHT]
    guesses: Annotated[list[Small], MOST * aid.SCORES_COMPARED]  # at each fighter's scores as a helper, if unknown
    kept: Annotated[list[Index], VALUES]  # the slots that a fight can change, and the next must not inherit
    scores: Annotated[list[Score], VALUES]  # those that it can change
    shared: Annotated[list[Score], VALUES]  # the same scores in every ruleset, starting with STRENGTH and so on
    counters: Annotated[list[Index], VALUES]  # those that any blow resets
    loans: Annotated[list[Loan], VALUES]
    dice: Annotated[list[Die], limits.RULE_INSTRUCTIONS]
    program: Program


@dataclass(slots=True, kw_only=True)
class Blow(battle.Blow):
    die: Die  # of no size if it does no damage
    thac0: Small = 0  # with every bonus to hit
    bonus: Small = 0
    most: Small
    missile: Index  # 0 or 1
    base_thac0: Small  # these two leave out conditions, and scores that change in the fight
    base_bonus: Small
    name: Small  # among its first rule's texts, if that changes arms
    plus: Small
    is_metal: bool


@dataclass(slots=True, kw_only=True)
class Start:
    """A fighter as each fight finds it."""

    rule: Index
    later_rule: Index  # once the fall that it is in is over
    kind_offset: Small = 0  # where the first rule's conditions and places stand in the later one
    place_offset: Small = 0
    joined: bool = True
    free_at: int = 0
    helper: Small = NOBODY
    aid_at: int = 0
    treatment: Small = 0
    wound: Small = NOBODY
    ac: Small
    suit: Small  # how much of that is armour that it can lose
    has_had_a_go: bool = False
    hp_at_start: Small = 0
    aim: Small = NOBODY
    victim: Small = NOBODY
    hold: Small = 0
    modifiers: Annotated[list[Small], len(effects.NAMES)]  # of its own powers
    levels: Annotated[list[Level], LEVELS]  # only if something can change its level
    injuries: Small
    open_to: Annotated[list[Small], limits.ACTIONS_IN_A_FIGHT]  # 1 or 0 for each action, or NOBODY if that can change
    hp_die: Die  # of no size for fixed hit points
    band_die: Die  # for the first of a band whose size is rolled
    place_in_band: Small  # NOBODY in any other band
    body: Body
    later_body: Body


@dataclass(slots=True, kw_only=True)
class Fighter(battle.Fighter):
    rule: Index
    ac: Annotated[list[Small], 2]  # in melee, and against missiles
    multiplier: Small = 0
    bonus_dice: Small = 0
    has_plain_damage: bool = False  # each blow does its dice and its bonus, and no more
    alarm: int = 0
    grave: int = 0
    due: int = NEVER
    rest_at: int = NEVER
    enlisted: bool = True  # not left out of a band whose size was rolled
    counts: bool = True  # towards its team's size and its dead
    captive: bool = False
    marked: bool = False  # the machine has run on it, and left it alive
    stale: bool = True  # its numbers may not be those that it starts with
    changes_rule: bool = False
    watching: bool = False  # first aid will be tried again when anything changes
    # What its conditions add up to, as in Reaction.
    unsettled: bool = False
    treatable: bool = False
    always_treatable: bool = False
    tender: Small = NOBODY  # the team that tends it after the fight
    treatment: Small = 0  # the one under way
    wound: Small = NOBODY  # the kind of condition that it is for, if that was said
    steps: Small = 0
    hurt_in: Small = 0  # the place on a route that its death would count against
    blows: Annotated[Sequence[Blow], limits.ATTACKS_IN_A_ROUND]
    body: Body


@dataclass(slots=True, kw_only=True)
class Side(battle.Side):
    plain: bool = False  # always all there, and starts each fight with nothing for the machine to do
    lost_before: Small = 0
    checks_before: Small = 0


@dataclass(slots=True, kw_only=True)
class Group(battle.Group):
    # As a fight that is under way finds it.
    first_surprised: bool = False
    first_initiative: Small = 0
    first_bonus: Small = 0
    first_in_order: Index = 0  # the group that stands at this one's number in the order


@dataclass(slots=True, kw_only=True)
class Team(battle.Team):
    stage: Small  # the fight of a career that it takes part in; NOBODY for all
    size: Small = 0
    dead: Small = 0
    prisoners: Small = 0
    escaped: Small = 0  # before the simulation starts
    first_surprised_at: int = NOBODY
    stealth: Small = 0  # as for `rounds.is_surprised`
    vigilance: Small = 0
    first_supplies: Annotated[list[Small], limits.KINDS_OF_SUPPLIES]


@dataclass(slots=True)
class Stop:
    """A room on a route."""

    stage: Small  # of its monsters, or NOBODY
    turns: Small  # from the stop before
    way_out: Small


@dataclass(slots=True)
class Meeting:
    """How the foes of one stage are met."""

    surprises_in_six: Small
    surprised_in_six: Small
    chance_to_wander: int = 0  # out of WHOLE_CHANCE, when wanderers come


@dataclass(slots=True, kw_only=True)
class Route:
    """An expedition. It has no stops in a plain fight or a career."""

    at: int = NOBODY  # the last stop that was entered
    place: int = 0  # of the latest fight
    fights: int = 0
    turns_left: int = 0  # to the next stop, or to the way out
    next_check: int = 0
    able: int = 0  # how many could act at the start, and their most hit points
    full_hp: int = 0
    is_leaving: bool = False
    has_turned_back: bool = False
    is_beaten: bool = False
    has_met_wanderers: bool = False

    # These never change.
    stop_count: int = 0
    last_fight: int = 0  # the last stop that has monsters
    wanderers_in_six: int = 0
    check_every: int = 0
    most_losses: int = 0
    hp_percent: int = 0
    stops: Annotated[list[Stop], limits.ROOMS_IN_A_KEY] = field(default_factory=list)
    meetings: Annotated[list[Meeting], MOST] = field(default_factory=list)


@dataclass(slots=True)
class PlaceTally:
    entries: int = 0
    bereavements: int = 0
    turnings_back: int = 0
    defeats: int = 0


@dataclass(slots=True)
class FighterTally:
    absences: int = 0
    deaths: int = 0
    maimings: int = 0
    captures: int = 0


@dataclass(slots=True)
class TeamTally:
    wins: int = 0
    flights: int = 0
    wipe_outs: int = 0
    bereavements: int = 0
    deaths: int = 0
    deaths_squared: int = 0
    prisoners: int = 0
    prisoners_squared: int = 0


@dataclass(slots=True)
class StageTally:
    """The party after so many fights of a career."""

    alive: int = 0
    alive_squared: int = 0
    whole: int = 0
    carrying_on: int = 0


@dataclass(slots=True, kw_only=True)
class Tally:
    """Whole numbers only, so that the order in which fights are added cannot matter."""

    rounds: int = 0
    draws: int = 0
    unsettled: int = 0
    fighters: Annotated[list[FighterTally], MOST]
    teams: Annotated[list[TeamTally], MOST]
    stages: Annotated[list[StageTally], limits.FIGHTS_IN_A_CAREER]
    places: Annotated[list[PlaceTally], limits.ROOMS_IN_A_KEY + 2] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Battle(battle.Battle):
    """All that one thread needs."""

    random: Bits = 0
    multiplier: Bits = 0
    due: int = NEVER  # no timer or attempt ends before this
    marked_count: int = 0
    open_count: int = 0
    stage: int = 0  # which foes a career has come to
    latest: int = 0  # the time of the last thing that was played ahead of the clock
    cutoff: int = NEVER  # no fate is followed past this, for now
    winner: int = NOBODY
    trouble: int = NO_TROUBLE
    in_fight: bool = True
    stalemate: bool = False
    machine_has_run: bool = True  # since the last muster

    # These never change.
    shortcuts: bool
    has_cures: bool
    all_plain: bool  # every side is, and no fight opens with surprise or a head start
    rolls_surprise: bool
    under_way: bool
    first_order_count: int  # 0 unless initiative had been rolled
    criticals: bool
    start: int
    fighter_count: int
    stage_count: int
    supply_count: int
    shared_count: int
    career: int  # fights in a row, or 0
    rest: int  # seconds between them
    initiative_die: Die
    morale_die: Die
    rest_die: Die
    bonus_die: Die

    marked: Annotated[list[Index], MOST + 1]
    open: Annotated[list[Index], MOST] = field(default_factory=list)  # those whose fate is being followed
    arrivals: Annotated[list[Index], MOST]  # the fighters, in the order they were added to the table
    teams: Annotated[Sequence[Team], MOST]
    sides: Annotated[Sequence[Side], MOST]
    groups: Annotated[Sequence[Group], MOST]
    fighters: Annotated[Sequence[Fighter], MOST]
    tally: Tally
    modifiers: Annotated[list[int], len(effects.NAMES)]  # scratch, for working out numbers
    route: Route = field(default_factory=Route)
    carried: Annotated[list[int], VALUES]  # scratch, for a change of rule
    starts: Annotated[list[Start], MOST]
    columns: Annotated[list[Column], limits.DICE_TOTALS]
    rules: Annotated[list[Ruleset], 2 * MOST]  # last, so that the room which a fight does not use is all at the end
