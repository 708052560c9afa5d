"""Lays a fight out as a battle, for the table and the simulator alike."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from sawbones import limits
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import weapons
from sawbones.combat.decisions import aid, initiative, targets
from sawbones.combat.decisions.battle import NOBODY, PARTY_TEAM, SOMEONE, Battle, Fighter, Group, Side, Team, fall, rise
from sawbones.combat.lineups import attacks, fights, round_setup
from sawbones.combat.lineups.fights import Fight
from sawbones.combat.lineups.loadouts import Loadouts
from sawbones.combat.lineups.recruits import Recruit, of_member, too_many, with_reserves
from sawbones.combat.specials import broods
from sawbones.combat.stats import hit_dice, nature
from sawbones.combat.stats.statblock import StatBlock
from sawbones.rules import games
from sawbones.rules.games.parts import initiative as orders
from sawbones.rules.games.parts.morale import LEADER_FALLS
from sawbones.rules.machine import modifiers
from sawbones.rules.machine.body import NEVER

_TIES = {None: "", "simultaneous": orders.TOGETHER, "reroll": orders.ROLLED_AGAIN}


class Lineup:
    """`recruits` and `sides` are in the battle's order. The party is the first fight's, and meets the foes of all."""

    def __init__(self, *stages: Fight, muster: broods.Muster | None, in_turn: bool = False) -> None:
        """With a bestiary's `muster`, there is room for all whom a power may bring in.

        With `in_turn`, each fight has one team of foes, and the host makes that the second team when it is met.
        """
        self._in_turn = in_turn
        fight = self.fight = stages[0]
        self._muster, self.game = muster, games.rules_of(fight.game)
        rules = round_setup.of(self.game, _TIES[fight.ties])
        self.scores_checked = round_setup.scores_checked(self.game)
        self.recruits: list[Recruit] = []
        self.sides: list[fights.Side] = []
        self.team_names: list[str] = []
        self.stages: list[int] = []  # of each team; NOBODY for the party's
        self._fighters: list[Fighter] = []
        self._sides: list[Side] = []
        self._teams: list[Team] = []
        self._groups: list[Group] = []
        for stage, each in enumerate(stages):
            party, *foes = each.teams().values()
            if stage == 0:
                self._add_team(each, party, NOBODY)
            for sides in foes:
                self._add_team(each, sides, stage)
        size = len(self._fighters)
        self.battle = Battle(
            now=fight.now,
            round_seconds=fight.round_seconds,
            first_round_at=fight.now if fight.round == 1 else NEVER,
            team_count=2 if in_turn else len(self._teams),
            side_count=len(self._sides),
            group_count=len(self._groups),
            round_rules=rules,
            settles_places=rules.initiative.rerolls_ties or not round_setup.is_a_bare_die(self.game, rules.initiative),
            checks_to_act=rules.initiative.checks_to_act and not fight.has_checked_to_act,
            simultaneous=not rules.initiative.rerolls_ties,
            checks_morale=any(side.morale for side in self.sides),
            attacks=attacks.rules_of(self.game),
            has_ranks=any(team.width for team in self._teams),
            has_focus=any(fighter.focus != NOBODY for fighter in self._fighters),
            has_risers=any(fighter.gets_up for fighter in self._fighters),
            has_head_starts=any(group.head_start for group in self._groups),
            has_reserves=any(fighter.in_reserve for fighter in self._fighters),
            picked=[0] * size,
            order=[0] * len(self._groups),
            line=[0] * size,
            actors=[0] * (size + 1),
            helpers=[0] * (size + 1),
            teams=self._teams,
            sides=self._sides,
            groups=self._groups,
            fighters=self._fighters,
        )
        self.numbers = {each.creature.id: number for number, each in enumerate(self.recruits) if each.creature.id}
        self.arrivals = sorted(range(size), key=lambda number: self.recruits[number].creature.id or inf)
        for arrival, number in enumerate(self.arrivals):
            self._fighters[number].arrival = arrival
        self.loadouts = Loadouts(fight, self.battle, self.recruits, self.sides, self.numbers, in_turn)
        self._resume_round()
        self._resume_attempts()

    def _add_team(self, fight: Fight, sides: Sequence[fights.Side], stage: int) -> None:
        first = len(self._fighters)
        for side in sides:
            rolls_alone = side.rolls_alone and self.game.initiative.rolled_by == orders.SIDES
            self._add_side(fight, side, joins_group=side is not sides[0] and not rolls_alone)
        at_once = any(side.aid == "at once" for side in sides)
        self._teams.append(Team(first=first, end=len(self._fighters), aids_at_once=at_once))
        if any(side.surprised for side in sides):
            self._teams[-1].surprised_at = self.fight.now
        self._form_ranks(self._teams[-1], sides)
        self.team_names.append(sides[0].team_name)
        self.stages.append(stage)

    def _form_ranks(self, team: Team, sides: Sequence[fights.Side]) -> None:
        """Sides stand abreast. In a team with ranks, all of a side that has none are at the front."""
        places, counted = {}, Counter[str]()
        for number in range(team.first, team.end):
            member, side = self.recruits[number].member, self.recruits[number].side
            if self.recruits[number].in_reserve:
                places[number] = (limits.COMBATANTS, number)
            elif member.rank is not None:
                places[number] = (member.rank, member.place_in_rank)
            else:
                places[number] = (counted[side.name] // side.width if side.width else 0, number)
                counted[side.name] += 1
        if any(side.width for side in sides):
            team.width = sum(side.width or counted[side.name] for side in sides)
        for place, number in enumerate(sorted(places, key=places.__getitem__)):
            self._fighters[number].place = place

    def _add_side(self, fight: Fight, side: fights.Side, joins_group: bool) -> None:
        first, team = len(self._fighters), len(self._teams)
        recruits = [each for member in side.members for each in of_member(member, side, fight.usual_rule(side, member))]
        for recruit in with_reserves(fight, recruits, self._muster) if self._muster else recruits:
            self._add_fighter(recruit, joins_group or len(self._fighters) > first)
        self._sides.append(
            Side(
                first=first,
                end=len(self._fighters),
                team=team,
                aid=aid.TACTICS.index(side.aid),
                tends_foes=team == PARTY_TEAM if side.tends_foes is None else side.tends_foes,
                checks_morale=side.morale,
                size=sum(each.joined for each in self._fighters[first:]) + side.lost,
                checks=side.morale_checks,
            )
        )
        self.sides.append(side)
        if side.morale and LEADER_FALLS in self.game.morale.occasions:
            self._find_leader(self._sides[-1], side.lost_blocks)

    def _find_leader(self, side: Side, lost: list[StatBlock]) -> None:
        joined = [each.number for each in self._fighters[side.first : side.end] if each.joined]
        at = round_setup.leader_among([*(self.recruits[number].creature.block for number in joined), *lost])
        if at is not None:
            side.leader, side.has_lost_leader = (joined[at], False) if at < len(joined) else (NOBODY, True)

    def _add_fighter(self, recruit: Recruit, joins_group: bool) -> None:
        creature, number, team = recruit.creature, len(self._fighters), len(self._teams)
        in_other_fights = self._teams[-1].end - self._teams[PARTY_TEAM].end if self._in_turn and self._teams else 0
        if number - in_other_fights == limits.COMBATANTS:
            raise too_many()
        is_slow = self.fight.slow_weapons and weapons.is_slow(creature)
        quickness = numbers.quickness(creature)
        bonus = initiative.STRIKES_FIRST * (-1 if is_slow else quickness)
        rolled_by = self.game.initiative.rolled_by
        is_alone = rolled_by == orders.EACH_CREATURE or (rolled_by == orders.EACH_CHARACTER and team == PARTY_TEAM)
        last = self._groups[-1] if self._groups and joins_group and not is_alone else None
        head_start = initiative.STRIKES_FIRST * (numbers.quickness(creature, modifiers.IN_THE_FIRST_ROUND) - quickness)
        if not last or (last.team, last.usual_bonus, last.head_start) != (team, bonus, head_start):
            leader = last.leader if last and last.team == team else len(self._groups)
            group = Group(first=number, end=number, team=team, leader=leader, usual_bonus=bonus, head_start=head_start)
            group.bonus = bonus + head_start * (self.fight.round == 1)
            group.is_alone = is_alone
            self._groups.append(group)
        self._groups[-1].end += 1
        fighter = Fighter(
            number=number,
            side=len(self._sides),
            team=team,
            group=len(self._groups) - 1,
            grade=_grade(creature.block),
            joined=recruit.member.joined,
            has_had_a_go=recruit.member.has_had_a_go,
            hp_at_start=recruit.member.hp_at_start,
            targets=targets.TACTICS.index(recruit.side.targets),
            is_person=nature.is_person(creature.block),
            gets_up=bool(creature.powers.finished_as),
            usual_morale=numbers.unmodified(creature, "morale"),
            brings=recruit.brings,
            in_reserve=recruit.in_reserve,
            present=not recruit.in_reserve,
        )
        if focus := creature.focus:
            fighter.focus, fighter.focus_ease, *_ = round_setup.to_cast(self.game, creature, focus.spell)
            fighter.focus_due, fighter.focus_hp = focus.due, focus.hp
        self._fighters.append(fighter)
        self.recruits.append(recruit)

    def _resume_round(self) -> None:
        """Who is surprised, who has had their go, and the order if it has been rolled."""
        battle, rolled, late = self.battle, {}, []
        for fighter, recruit in zip(battle.fighters, self.recruits, strict=True):
            battle.groups[fighter.group].surprised |= recruit.side.surprised
            if recruit.member.has_acted or recruit.side.surprised:
                fighter.go_spent_at = battle.now
            if recruit.member.kept_place is not None:
                leader = battle.groups[battle.groups[fighter.group].leader]
                leader.has_place, leader.place = True, recruit.member.kept_place
            if recruit.member.initiative is not None:
                rolled[fighter.group] = recruit.member.initiative
            elif fighter.present and recruit.creature.can_act and not recruit.side.surprised:
                late.append(fighter.group)
        if not rolled:
            return
        rolled = dict.fromkeys(late, min(rolled.values()) - 1) | rolled  # any who came after the roll go last
        for number, group in enumerate(battle.groups):
            group.surprised, group.initiative = False, rolled.get(number, 0)
            group.bonus = group.usual_bonus
        battle.order[: len(rolled)] = sorted(rolled, key=lambda number: (-rolled[number], number))
        battle.order_count, battle.order_is_known = len(rolled), True

    def _resume_attempts(self) -> None:
        for attempt in self.fight.attempts:
            number = self.numbers.get(attempt.helper or 0, SOMEONE)
            if attempt.patient in self.numbers:
                patient = self.battle.fighters[self.numbers[attempt.patient]]
                patient.helper, patient.aid_at = number, attempt.ends
            if number != SOMEONE:
                helper = self.battle.fighters[number]
                helper.busy_until = max(helper.busy_until, attempt.ends)

    def bring_in(self, creature: Creature, is_ally: bool) -> int:
        """At the table: a new creature takes the place of one in reserve. Gives its number, or NOBODY."""
        for fighter, recruit in zip(self.battle.fighters, self.recruits, strict=True):
            is_on_its_side = fighter.team == PARTY_TEAM if is_ally else recruit.side.name == creature.side
            is_alike = is_on_its_side and recruit.creature.block.name == creature.block.name
            if is_alike and not fighter.present:
                self.recruits[fighter.number] = recruit._replace(creature=creature)
                self.numbers[creature.id] = fighter.number
                fighter.present, fighter.go_spent_at = True, self.battle.now
                return fighter.number
        return NOBODY

    def total(
        self, so_far: int, battle: Battle, fighter: Fighter, number: int, way: int, circumstances: int, blow: int
    ) -> int:
        """With the next three, it gives the table's `Readings`."""
        return self.loadouts.sums(fighter).total(so_far, battle, fighter, number, way, circumstances, blow)

    def hit_points(self, fighter: Fighter) -> int:
        return self.recruits[fighter.number].creature.hp

    def most_hit_points(self, fighter: Fighter) -> int:
        return self.recruits[fighter.number].creature.max_hp

    def score(self, battle: Battle, fighter: Fighter, purpose: int) -> int:
        stats = self.recruits[fighter.number].creature.stats
        return stats.get(self.scores_checked[purpose], battle.round_rules.checks[purpose].average)

    def refresh(self, number: int) -> None:
        """At the table: brings a fighter up to date with its creature."""
        creature, fighter = self.recruits[number].creature, self.battle.fighters[number]
        fighter.dead, fighter.dying = creature.state == "dead", creature.state == "dying"
        fighter.fled = not creature.standing.is_active
        fighter.urgency = creature.first_danger
        self.loadouts.work_out(self.battle, fighter)
        is_up = fighter.present and creature.can_act and not fighter.fled
        if is_up and not fighter.up:
            rise(self.battle, fighter)
        elif fighter.up and not is_up:
            fall(self.battle, fighter)


def _grade(block: StatBlock) -> int:
    """Below GRADES. So 1-1 hit dice come before 1 and 1+1, and a zombie's 2 before a ghoul's 2*."""
    plus = hit_dice.hit_dice(block).plus
    return 3 * bool(block.asterisks) + (plus >= 0) + (plus > 0)
