"""What the simulator keeps, beyond what the decisions in `combat` need."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sawbones import limits
from sawbones.combat.decisions import battle
from sawbones.combat.decisions.battle import NOBODY
from sawbones.rules.machine.body import NEVER, Body
from sawbones.rules.machine.modifiers import Modifier
from sawbones.rules.machine.program import Program
from sawbones.rules.terms import TO_HIT

# How much the optimizer may add to a program.
VALUES = limits.RULE_VALUES
CODE = 4 * limits.RULE_INSTRUCTIONS
NO_TROUBLE, FULL, ENDLESS = range(3)
LEVELS = 41
WHOLE_CHANCE = 2**24
BY_LEVEL = ("HD", TO_HIT)  # the game's saves follow these
SHARED = ("AC", "#shield", "level", *BY_LEVEL)
ARMOUR_CLASS, SHIELD, LEVEL, HIT_DICE = range(4)


@dataclass(slots=True)
class Column:
    """Of an alias table: `change` is added for a 32-bit fraction below `split`."""

    split: int
    usual: int
    change: int


@dataclass(slots=True)
class Die:
    first: int = 0  # column
    size: int = 0
    lowest: int = 0
    is_even: bool = False  # each total from the lowest up is as likely as the next


@dataclass(slots=True)
class Score:
    """The slots of a score, of whether it is known, and of what it was at first."""

    slot: int
    known: int
    first: int


@dataclass(slots=True)
class ScoreBonus:
    """As a game's `Bonus`. The machine adds those to saves and checks."""

    score: int  # its place in `shared`
    rival: int
    number: int
    when: int
    amounts: list[int]
    is_in_stat_line: bool
    strength_base: int
    strength_step: int  # as in a `StandIn`, or 0 if "melee STR" does not bear on it


@dataclass(slots=True)
class Loan:
    """One of the helper's scores, in the patient's values."""

    shared: int  # its place in every ruleset's `shared`
    slot: int
    known: int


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
    only: int
    once: int
    each: int
    treatment: int  # the one of the same name, or NOBODY


@dataclass(slots=True)
class Level:
    """What follows from one."""

    attack_change: int
    scores: list[int]


@dataclass(slots=True, kw_only=True)
class Ruleset:
    """A program, and what is known about it."""

    alarm: int  # a blow that leaves more hit points than this does nothing else
    grave: int  # one that leaves no more than this kills
    attentive: bool  # it acts on creatures that no blow has touched
    aid_watches_clock: bool
    reads_clock: bool
    rests_unhurt: bool  # it has `resting.own_steps`
    may_restore_scores: bool
    heeds_blows: bool
    changes_level: bool
    changes_arms: bool  # some condition is on a weapon, or takes armour away
    is_idle: bool  # nothing more happens to a creature that has no conditions, until it is acted on again
    changes_numbers: bool  # other than by conditions
    skills: list[int]  # the shared scores that make a good helper
    own: Reaction
    on_first_hit: int
    value_count: int
    reactions: list[Reaction]
    treatments: list[Treatment]
    aids: list[int]  # the treatments to try as first aid
    actions: list[ActionEntries]
    guesses: list[int]  # at each fighter's scores as a helper, if unknown
    kept: list[int]  # the slots that a fight can change, and the next must not inherit
    scores: list[Score]  # those that it can change
    returning: list[Score]  # those of them that come back with rest
    taken: list[int]  # for each of those, the slot of what the death rule keeps of it, or -1
    shared: list[Score]  # the same scores in every ruleset, starting with SHARED
    counters: list[int]  # those that any blow resets
    loans: list[Loan]
    dice: list[Die]
    program: Program


@dataclass(slots=True, kw_only=True)
class Blow(battle.Blow):
    die: Die  # of no size if it does no damage
    dice: list[Die]  # that one and the others, by their kind
    to_hit: int = 0
    bonus: int = 0
    missile: int  # 0 or 1
    bonus_dice: int = 0
    multiplier: int = 0
    base_to_hit: int  # these two have no modifiers but the weapon's own
    base_bonus: int
    has_finesse: bool
    name: int  # among its first rule's texts, if that changes arms
    plus: int
    is_metal: bool


@dataclass(slots=True, kw_only=True)
class Start:
    """A fighter as each fight finds it."""

    fighter: battle.Fighter  # without its lists
    rule: int
    later_rule: int  # once the fall that it is in is over
    kind_offset: int = 0  # where the first rule's conditions and places stand in the later one
    place_offset: int = 0
    helper: int = NOBODY
    aid_at: int = 0
    treatment: int = 0
    wound: int = NOBODY
    ac: int
    suit: int  # how much of that is armour that it can lose
    magic_shield: int
    aim_over_melee: int
    modifiers: list[Modifier]  # of its own powers and scores
    levels: list[Level]  # only if something can change its level
    injuries: int
    open_to: list[int]  # 1 or 0 for each action, or NOBODY if that can change
    hp_die: Die  # of no size for fixed hit points
    band_die: Die  # for the first of a band whose size is rolled
    place_in_band: int  # NOBODY in any other band
    body: Body
    later_body: Body


@dataclass(slots=True, kw_only=True)
class Fighter(battle.Fighter):
    rule: int
    armour: list[int]  # in points: in melee, and against missiles
    defence: list[int]
    has_shield: bool = False
    modified: int = 0  # the numbers that it has modifiers to, one bit each
    alarm: int = 0
    grave: int = 0
    due: int = NEVER
    rest_at: int = NEVER
    enlisted: bool = True  # not left out of a band whose size was rolled
    counts: bool = True  # towards its team's size and its dead
    captive: bool = False
    lets_go: bool = False  # just now, of a spell that it was keeping up
    marked: bool = False  # the machine has run on it, and left it alive
    stale: bool = True  # its numbers may not be those that it starts with
    changes_rule: bool = False
    watching: bool = False  # first aid will be tried again when anything changes
    # What its conditions add up to, as in Reaction.
    unsettled: bool = False
    treatable: bool = False
    always_treatable: bool = False
    tender: int = NOBODY  # the team that tends it after the fight
    treatment: int = 0  # the one under way
    wound: int = NOBODY  # the kind of condition that it is for, if that was said
    steps: int = 0
    hurt_in: int = 0  # the place on a route that its death would count against
    blows: Sequence[Blow]
    body: Body


@dataclass(slots=True, kw_only=True)
class Side(battle.Side):
    plain: bool = False  # always all there, and starts each fight with nothing for the machine to do
    lost_before: int = 0
    checks_before: int = 0


@dataclass(slots=True, kw_only=True)
class Group(battle.Group):
    at_start: battle.Group  # as a fight that is under way finds it
    first_in_order: int = 0  # the group that stands at this one's number in the order


@dataclass(slots=True, kw_only=True)
class Team(battle.Team):
    stage: int  # the fight of a career that it takes part in; NOBODY for all
    size: int = 0
    dead: int = 0
    prisoners: int = 0
    escaped: int = 0  # before the simulation starts
    first_surprised_at: int
    first_supplies: list[int]


@dataclass(slots=True)
class Trap:
    ability: int  # of the fighter who stands for all traps
    chances: int
    out_of: int


@dataclass(slots=True)
class Stop:
    """A room on a route."""

    stage: int  # of its monsters, or NOBODY
    turns: int  # from the stop before
    way_out: int
    wandering: int  # that of its level
    traps: list[Trap]


@dataclass(slots=True)
class Meeting:
    """The foes of one stage, and how they are met. Their sides and groups are numbered on from the party's."""

    rolls_surprise: bool  # or else it is as the next two say
    party_surprised: bool
    foes_surprised: bool
    team: Team
    sides: list[Side]
    groups: list[Group]


@dataclass(slots=True)
class Wanderer:
    stage: int
    chance: int  # out of WHOLE_CHANCE, when wanderers come


@dataclass(slots=True)
class Wandering:
    chances: int
    out_of: int
    every: int
    wanderers: list[Wanderer]


@dataclass(slots=True, kw_only=True)
class Route:
    """An expedition. It has no stops in a plain fight or a career."""

    at: int = NOBODY  # the last stop that was entered
    place: int = 0  # of the latest fight or trap
    fights: int = 0
    wanderers_met: int = 0  # since that stop
    wandering: int = 0
    turns_left: int = 0  # to the next stop, or to the way out
    next_check: int = 0
    able: int = 0  # how many could act at the start, and their most hit points
    full_hp: int = 0
    flights: int = 0  # the party's tally of them, before the latest fight
    only_stop: int = NOBODY  # for a fresh party, which enters no other
    is_leaving: bool = False
    has_turned_back: bool = False
    has_run: bool = False
    is_beaten: bool = False
    has_met_wanderers: bool = False

    # These never change.
    stop_count: int = 0
    last_danger: int = 0  # the last stop that has monsters or a trap
    expeditions: int = 0  # each run after these is a fresh party's, to the next of `fresh_stops`
    party_sides: int = 0
    party_groups: int = 0
    trapper: int = NOBODY  # the fighter who stands for all traps
    most_losses: int = 0
    hp_percent: int = 0
    marching_order: list[int] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    fresh_stops: list[int] = field(default_factory=list)
    meetings: list[Meeting] = field(default_factory=list)
    wanderings: list[Wandering] = field(default_factory=list)


@dataclass(slots=True)
class PlaceTally:
    entries: int = 0
    bereavements: int = 0
    wipe_outs: int = 0
    turnings_back: int = 0
    flights: int = 0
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
    fighters: list[FighterTally]
    teams: list[TeamTally]
    stages: list[StageTally]
    places: list[PlaceTally] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Battle(battle.Battle):
    """All that one thread needs."""

    random: int = 0
    multiplier: int = 0
    due: int = NEVER  # no timer or attempt ends before this
    marked_count: int = 0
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
    has_givers: bool  # some condition notices its giver's fall. A giver is a fighter's number plus 1
    all_plain: bool  # every side is, and no fight opens with a head start
    rolls_surprise: bool
    under_way: bool
    first_round_of_start: int  # `first_round_at`, for a fight that is under way
    first_checks_to_act: bool
    first_order_count: int  # 0 unless initiative had been rolled
    start: int
    fighter_count: int
    stage_count: int
    career: int  # fights in a row, or 0
    rest: int  # seconds between them
    surprise_die: Die
    initiative_die: Die
    morale_die: Die
    surrender_die: Die
    check_die: Die
    scores_checked: list[int]  # by what each check is for, a place in every ruleset's `shared`
    rest_die: Die
    breather_die: Die
    bonus_die: Die
    attack_dice: list[Die]  # of the attack, and of the defence
    armour_dice: list[Die]  # by points
    score_bonuses: list[ScoreBonus]

    marked: list[int]
    open: list[int] = field(default_factory=list)  # those whose fate is being followed
    arrivals: list[int]  # the fighters, in the order they were added to the table
    teams: Sequence[Team]
    sides: Sequence[Side]
    groups: Sequence[Group]
    fighters: Sequence[Fighter]
    tally: Tally
    route: Route = field(default_factory=Route)
    carried: list[int]  # scratch, for a change of rule
    starts: list[Start]
    columns: list[Column]
    rules: list[Ruleset]
