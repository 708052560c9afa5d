"""A fight as its decisions see it: who is on which team, and who is up.

The table makes these objects from its creatures. The simulator adds fields of its own, and packs them into a record,
which is why they hold only numbers and lists.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sawbones import limits
from sawbones.combat.decisions.attack_rules import AttackRules
from sawbones.combat.decisions.round_rules import RoundRules
from sawbones.rules.machine import events, slots
from sawbones.rules.machine.body import NEVER, Body
from sawbones.rules.terms import DAMAGE_TYPES

MOST = limits.COMBATANTS
NOBODY = -1
SOMEONE = -2  # a helper who is not in the fight
PARTY_TEAM = 0


ITSELF, FOES, FRIENDS, A_HIT, ITS_VICTIM, AN_ATTACKER, VICTIMS_FRIENDS, WHOEVER_HITS = range(8)  # whom an action is on
UNCOUNTED = -1  # uses or supplies that nobody keeps track of
# A blow's sort is the sum of these, with its type of damage times the last.
MISSILE, SILVER, MAGIC, BLADE, DAMAGE_TYPE = 1, 2, 4, 8, 16
GRADES = 6
KINDS_OF_AMMUNITION = 8  # the plain kinds, and then a fighter's silver and magic ones
SORTS_OF_BLOW = DAMAGE_TYPE * (len(DAMAGE_TYPES) + 1)
# After those come the damage of a power and of a spell, each plus its type.
OF_A_POWER = SORTS_OF_BLOW
OF_A_SPELL = OF_A_POWER + len(DAMAGE_TYPES) + 1
SORTS_OF_HARM = OF_A_SPELL + len(DAMAGE_TYPES) + 1


@dataclass(slots=True, kw_only=True)
class Blow:
    """One attack of a routine."""

    riders: int  # the abilities that follow a hit, one bit each
    sort: int
    average: int  # twice its average damage
    highest_rolls: Sequence[int]  # of its damage dice, by their kind
    is_touch: bool  # it has none
    is_blast: bool = False  # it strikes every foe
    ammunition: int = NOBODY  # its place in the fighter's shots, if they are counted
    stands_for: int = NOBODY  # one that is in no routine takes the place of this blow, when it does more
    against: int = 0  # as a bit of a fighter's `kinds`: the only foes that it counts against
    is_lost: bool = False  # a condition has taken the weapon away
    is_bare_handed: bool = False  # it stands for a blow only once that is lost


@dataclass(slots=True, kw_only=True)
class HeldBlow:
    """The highest of a go's blows at one target, where no other counts."""

    by: int = NOBODY
    blow: int = 0
    damage: int = 0
    die: int = 0
    margin: int = 0
    is_critical: bool = False


@dataclass(slots=True, kw_only=True)
class Routine:
    first: int  # blow
    end: int
    only_shoots: bool


@dataclass(slots=True, kw_only=True, frozen=True)
class Action:
    """What tactics need to know of a spell, a power or an item."""

    whom: int
    most: int
    chances: int
    out_of: int
    first_go: bool
    free: bool
    by_hand: bool
    by_surprise: bool
    together: int
    sort: int  # of its harm, if it does nothing but damage; or NOBODY
    heals: bool
    even_the_dead: bool
    is_guarded: bool
    is_spell: bool
    needs_focus: bool
    is_item: bool
    is_cast: bool  # a spell, even from a scroll, or anything else that is aimed at foes
    lasts_a_fight: bool  # its uses come back for each fight, and not only after a night's rest


@dataclass(slots=True, kw_only=True)
class Ability:
    """An action that a fighter has."""

    action: int
    left: int = UNCOUNTED
    first_left: int = UNCOUNTED
    when_rested: int = UNCOUNTED
    shares_uses: bool = False  # it spends those of the ability before it
    supply: int = NOBODY  # for an item, its place in the team's supplies
    check: int = NOBODY  # for a spell that is rolled for, these four are a `round_setup.ToCast`
    ease: int = 0
    edge: int = 0
    difficulty: int = 0
    least_level: int = 0  # for a spell: one who is drained below this loses it


@dataclass(slots=True, kw_only=True)
class Fighter:
    number: int  # the fighters of a side are numbered together, and so are the sides of a team
    side: int
    team: int
    group: int
    arrival: int = 0  # its place in the order that the fighters were added to the table
    grade: int = 0  # among those with as many hit dice, the weakest have the lowest
    kinds: int = 0  # of those that some weapon in the fight is made against, one bit each
    place: int = 0  # in its team's marching order
    spot: int = 0  # in the line, if its team keeps no order
    blow_count: int = 0
    main_blows: int = 0  # those of its first routine
    routine_count: int = 0
    ability_count: int = 0
    extra_routines: int = 0
    is_simple: bool = False  # it has one routine, no choice of actions and no aim, and nobody keeps ranks
    is_unarmed: bool = False  # no blow of its does anything
    has_plain_damage: bool = False  # a shortcut: each blow does its dice and its bonus, and no more
    attacks_plainly: bool = False  # and the game's attacks are plain too
    counts_shots: bool = False
    in_front: bool = True
    enchanted: bool = False  # any weapon of its counts as magic
    silenced: bool = False
    # These two count only in a battle that `alters_attacks`.
    is_idle: bool = False  # it loses its go, but is still in the fight
    is_turncoat: bool = False  # it attacks its own team
    disrupted: bool = False  # it was hurt before its go in this round
    has_had_a_go: bool = False  # in this fight
    hp_at_start: int = 0  # of the round
    hp_at_go: int = 0
    last_hit: int = NOBODY  # whom, in this routine, and how often
    hits: int = 0
    victim: int = NOBODY  # whom it has hold of, and by which ability
    hold: int = 0
    faced: int = NOBODY  # whose powers against attackers it has met, in this routine
    halted: bool = False  # they have stopped the routine
    margin: int = 0  # that its last attack had to spare
    gave_an_opening: bool = False  # that attack earned its target a free one
    may_cleave: bool = False
    cleaved: int = 0  # how often, in this go
    is_spared: bool = False  # the referee has left it out of a blast
    highest: HeldBlow = field(default_factory=HeldBlow)
    reacts: bool = False  # it has such a power
    retorts: bool = False  # it has one against whoever hits it
    wielded: int = 0  # the blow that it has just hit such a one with
    brings: int = 0  # the kind of reserves that it can bring in, counted from 1
    in_reserve: int = 0  # it is of that kind, and is not present until it is brought in
    gets_up: bool = False  # from 0 hit points, unless it is finished off
    aim: int = NOBODY  # whom the referee sent it at
    targets: int = 0
    go_spent_at: int = NEVER  # the start of a round in which it has no go left
    busy_until: int = 0  # with a patient
    present: bool = True  # alive or dead, it is in this fight
    joined: bool = True  # it has been up in this fight, and so counts for morale
    up: bool = False  # present, able to act, and not fled
    fled: bool = False
    dead: bool = False
    dying: bool = False
    waiting: bool = False  # for its turn, while aid is being shared out
    rating: int = 0  # while targets or helpers are being put in order
    is_person: bool = True  # it can give aid, and take prisoners
    morale: int = 0
    morale_bonus: int = 0
    focus: int = NOBODY  # the check and the ease of the spell that it is keeping up
    focus_ease: int = 0
    focus_due: int = 0  # the start of the round in which it next checks
    focus_hp: int = 0  # with fewer, it checks at once
    usual_morale: int = 0
    initiative_bonus: int = 0
    pack: int = 0  # how many of its side make one
    moment: int = 0  # the circumstances of the moment that its numbers were worked out in
    urgency: int = 0  # when its first deadly timer is due
    helper: int = NOBODY  # who is treating it
    aid_at: int = 0  # when that ends; with no helper, when it can be treated again
    routines: list[Routine] = field(default_factory=list)
    blows: Sequence[Blow] = ()
    abilities: list[Ability] = field(default_factory=list)
    shots: list[int] = field(default_factory=list)
    first_shots: Sequence[int] = ()
    harm: Sequence[int] = ()  # how much of each sort it takes, in per cent


@dataclass(slots=True, kw_only=True)
class Side:
    """It checks morale, and flees, as one."""

    first: int  # fighter
    end: int
    team: int
    aid: int
    tends_foes: bool
    checks_morale: bool
    size: int = 0  # with those that it has lost
    standing: int = 0
    checks: int = 0  # of morale, so far
    leader: int = NOBODY  # in a game where its fall matters
    has_lost_leader: bool = False  # before this battle was laid out


@dataclass(slots=True, kw_only=True)
class Team:
    """Sides that fight together."""

    first: int  # fighter, and place in the line
    end: int
    aids_at_once: bool = False
    keeps_order: bool = True  # the simulator does without, where the order of the line cannot matter
    surprised_at: int = NEVER  # the start of the round that it lost
    width: int = 0  # of its front rank; 0 if it keeps no ranks
    standing: int = 0
    supplies: list[int] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Group:
    """Those who act on one initiative. The quick and the slow are groups of their own, but share their side's roll."""

    first: int  # fighter
    end: int
    team: int
    leader: int  # the first of the groups that share its roll
    is_alone: bool = False  # it is one creature, which rolls for itself
    has_place: bool = False  # these four are kept on a leader, in a battle that `settles_places`
    place: int = 0
    tied_at: int = 0
    reroll: int = 0
    bonus: int = 0
    usual_bonus: int = 0
    head_start: int = 0  # is added to that until initiative has been rolled once
    surprised: bool = False
    initiative: int = 0
    standing: int = 0
    is_simple: bool = False  # it is one of two teams, and all its fighters are simple and attack at random


@dataclass(slots=True, kw_only=True)
class Battle:
    round_rules: RoundRules
    now: int = 0
    round_seconds: int = 0
    first_round_at: int = NEVER
    standing: int = 0
    teams_standing: int = 0
    team_count: int = 0
    side_count: int = 0
    group_count: int = 0
    order_count: int = 0
    settles_places: bool = False  # initiative is more than a bare die for each side or creature
    shuffles_order: bool = False  # a shortcut, where it is one for each side and ties are rolled again
    checks_to_act: bool = False  # the party has still to roll for its first go
    simultaneous: bool = True  # tied groups act together; otherwise they roll again
    order_is_known: bool = False  # initiative has been rolled for this round
    shaken: bool = False  # somebody has fallen or got up since morale was last looked at
    checks_morale: bool = False  # some side does
    aids_at_once: bool = False  # some team does
    has_ranks: bool = False
    wounds_spoil_actions: bool = False  # somebody has a spell to lose, or an action that its hit points may weaken
    has_head_starts: bool = False
    has_focus: bool = False  # somebody may be keeping up a spell
    has_moments: bool = True  # some modifier may depend on the round, the size of a side or the hit points lost
    has_reserves: bool = False
    has_risers: bool = False  # somebody gets up from 0 hit points
    has_harmless_blows: bool = False  # to somebody
    alters_attacks: bool = False  # some condition may change who is attacked, or notice an attack
    attacks: AttackRules
    # Set by the host as an action begins.
    most_targets: int = 0
    fewest_targets: int = 0
    hit_dice_in_all: int = 0
    picked: list[int] = field(default_factory=list)  # the targets of that action
    actions: list[Action] = field(default_factory=list)
    order: list[int] = field(default_factory=list)  # groups, the first to act first
    line: list[int] = field(default_factory=list)  # each team's fighters who are up, in order
    actors: list[int] = field(default_factory=list)  # those who act in the present go
    helpers: list[int] = field(default_factory=list)  # those who are free to give aid
    teams: Sequence[Team] = ()
    sides: Sequence[Side] = ()
    groups: Sequence[Group] = ()
    fighters: Sequence[Fighter] = ()


def is_free(battle: Battle, fighter: Fighter) -> bool:
    """To act in this round."""
    return (fighter.go_spent_at != battle.now) & (fighter.busy_until <= battle.now)


def rise(battle: Battle, fighter: Fighter) -> None:
    team = battle.teams[fighter.team]
    place = team.first + team.standing
    while team.keeps_order and place > team.first and battle.fighters[battle.line[place - 1]].place > fighter.place:
        battle.line[place] = battle.line[place - 1]
        place -= 1
    battle.line[place], fighter.spot = fighter.number, place
    battle.sides[fighter.side].size += not fighter.joined
    fighter.up = fighter.joined = battle.shaken = True
    battle.teams_standing += team.standing == 0
    _count(battle, fighter, 1)


def fall(battle: Battle, fighter: Fighter) -> None:
    team = battle.teams[fighter.team]
    if team.keeps_order:
        step_up(battle, team, fighter.number)
    else:
        last = battle.line[team.first + team.standing - 1]
        battle.line[fighter.spot], battle.fighters[last].spot = last, fighter.spot
    fighter.up = False
    _count(battle, fighter, -1)
    battle.teams_standing -= team.standing == 0
    battle.shaken = True


def step_up(battle: Battle, team: Team, fallen: int) -> None:
    """Those behind it in the line fill its place."""
    found = False
    # Going on past the last who is up does no harm, and a loop of one length is easier for the processor to foresee.
    for place in range(team.first, team.end - 1):
        this, behind = battle.line[place], battle.line[place + 1]
        found |= this == fallen
        battle.line[place] = behind if found else this


def _count(battle: Battle, fighter: Fighter, change: int) -> None:
    battle.standing += change
    battle.teams[fighter.team].standing += change
    battle.sides[fighter.side].standing += change
    battle.groups[fighter.group].standing += change


def describe_blow(body: Body, sort: int) -> None:
    """Tells the machine what a weapon is."""
    manner = slots.BY_MISSILE if sort & MISSILE else slots.BY_MELEE
    events.describe(body, manner, sort & SILVER != 0, sort & MAGIC != 0, sort & BLADE != 0)
