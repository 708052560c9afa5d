"""Turns fights into the battle that the simulator plays."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from sawbones.catalog import bestiary
from sawbones.combat.creatures import ability_scores, numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import armour, weapons
from sawbones.combat.creatures.patient import Patient
from sawbones.combat.decisions.battle import FRIENDS, NOBODY, PARTY_TEAM, UNCOUNTED
from sawbones.combat.lineups import attacks, round_setup
from sawbones.combat.lineups.fights import Fight
from sawbones.combat.lineups.lineup import Lineup
from sawbones.combat.lineups.recruits import Recruit
from sawbones.combat.lineups.repertoire import Ability
from sawbones.combat.stats import attack_arithmetic, hit_dice, mustering
from sawbones.errors import Refusal
from sawbones.lab.simulator import rulesets, state
from sawbones.lab.simulator.dice_tables import DiceTables
from sawbones.lab.simulator.state import Battle, Blow, Fighter, Group, Level, Side, Start, Tally, Team
from sawbones.rules import Rule, games
from sawbones.rules.games.formulas import Test
from sawbones.rules.machine import modifiers
from sawbones.rules.machine.body import NEVER, Body, copy
from sawbones.rules.machine.modifiers import Modifier
from sawbones.rules.machine.program import GIVER_FALLS, NO_TEXT, Action, Program, Shared

_ALTERING = (
    modifiers.ATTACKERS,
    modifiers.EXTRA_ATTACKS,
    modifiers.NO_ACTIONS,
    modifiers.TURNCOAT,
)


def load(fights: Sequence[Fight], career: int = 0, rest: int = 0, shortcuts: bool = True) -> tuple[Lineup, Battle]:
    """The party is the first fight's. In a career it meets the other teams of each fight in turn."""
    loader = Loader(Lineup(*fights, muster=bestiary.muster), career, shortcuts)
    return loader.lineup, loader.battle(len(fights), rest)


def _fields(source: Any) -> dict[str, Any]:
    return {each.name: getattr(source, each.name) for each in fields(source)}


def _score_bonuses(shared: Shared) -> list[state.ScoreBonus]:
    found = []
    for term in rulesets.bonuses_followed():
        strength = ability_scores.melee_strength(term)
        scale = (strength.base, strength.step) if strength else (0, 0)
        places, amounts = (shared.index((term.reads,)), shared.index((term.rival,))), list(term.amounts)
        found.append(state.ScoreBonus(*places, term.number, term.when, amounts, term.is_in_stat_line, *scale))
    return found


def _levels(creature: Creature) -> list[Level]:
    """One that is drained to nothing, or is far above the tables, keeps the numbers of the last level on them."""
    found = []
    for level in range(min(creature.level + 3, state.LEVELS)):
        other = creature.model_copy()
        other.level = level
        scores = numbers.scores(other)
        by_level = [scores[name] for name in rulesets.by_level()]
        found.append(Level(numbers.base_attack(other) - numbers.base_attack(creature), by_level))
    return found + found[-1:] * (state.LEVELS - len(found))


def _alters_attacks(modifier: Modifier) -> bool:
    """It counts only on the slow path."""
    is_of_the_moment = modifier.when & modifiers.OF_THE_MOMENT and modifier.number != modifiers.MORALE
    has_edge = modifier.number == modifiers.ATTACKS and modifier.way != modifiers.PLUS
    return bool(modifier.number in _ALTERING or has_edge or is_of_the_moment or modifier.per)


class Loader:
    def __init__(self, lineup: Lineup, career: int, shortcuts: bool, traps: Sequence[Action] = ()) -> None:
        """The last fighter does what `traps` do."""
        if len(lineup.team_names) < 2 or any(team.first == team.end for team in lineup.battle.teams):
            raise Refusal("A fight needs two teams, and members on each.")
        self.lineup, self.fight, self.career, self.shortcuts = lineup, lineup.fight, career, shortcuts
        lineup.loadouts.arm(range(len(lineup.recruits)))
        self.traps = [lineup.loadouts.add_ability(len(lineup.recruits) - 1, Ability(each)) for each in traps]
        self.dice = DiceTables()
        self.rules = rulesets.Rulesets(lineup, self.dice, career, shortcuts)
        self._weapon_names: dict[int, list[int]] = {}  # by fighter
        self._named: dict[tuple[Program, tuple[str, ...]], Program] = {}
        self.starts = [self._start(number, recruit) for number, recruit in enumerate(lineup.recruits)]
        programs = [each.program for each in self.rules.all]
        given = {each for program in programs for each in (*program.modifiers, *program.of_conditions)}
        given = {each for each in given if each.number != modifiers.INITIATIVE}
        lineup.battle.has_moments = any(each.when & modifiers.OF_THE_MOMENT or each.per for each in given)
        if any(map(_alters_attacks, given)) or any(kind.notices for program in programs for kind in program.kinds):
            lineup.loadouts.let_conditions_alter_attacks()

    def battle(self, stage_count: int, rest: int) -> Battle:
        lineup, fight, plan = self.lineup, self.fight, self.lineup.battle
        size, sides = len(plan.fighters), [self._side(number) for number in range(plan.side_count)]
        fighters = [self._fighter(number) for number in range(size)]
        for team in plan.teams:
            team.keeps_order = not self._are_interchangeable(fighters[team.first : team.end])
        is_even = not any(group.usual_bonus or group.head_start or group.is_alone for group in plan.groups)
        if self.shortcuts and is_even and round_setup.is_a_bare_die(lineup.game, plan.round_rules.initiative):
            plan.shuffles_order, plan.settles_places = not plan.simultaneous, False
        larger: dict[str, Any] = {
            "teams": [self._team(number) for number in range(len(plan.teams))],
            "sides": sides,
            "groups": [self._group(number) for number in range(plan.group_count)],
            "fighters": fighters,
        }
        return Battle(
            **_fields(plan) | larger,
            shortcuts=self.shortcuts,
            has_givers=any(kind.notices >> GIVER_FALLS & 1 for each in self.rules.all for kind in each.program.kinds),
            has_cures=any(action.whom == FRIENDS and not action.by_hand for action in plan.actions),
            all_plain=all(side.plain for side in sides) and not plan.has_head_starts,
            rolls_surprise=fight.surprise,
            under_way=fight.under_way,
            first_checks_to_act=plan.checks_to_act,
            first_order_count=plan.order_count,
            start=fight.now,
            fighter_count=size,
            stage_count=stage_count,
            career=self.career,
            rest=rest,
            surprise_die=self._die_of(lineup.game.surprise.surprised_on),
            initiative_die=self.dice.die(lineup.game.initiative.dice),
            morale_die=self._die_of(lineup.game.morale.holds_on),
            surrender_die=self._die_of(lineup.game.morale.surrender_on),
            check_die=self._die_of(lineup.game.checks.passes_on),
            scores_checked=[self.rules.shared.index((name,)) if name else 0 for name in lineup.scores_checked],
            score_bonuses=_score_bonuses(self.rules.shared),
            rest_die=self.dice.die(lineup.game.rest.each_day),
            breather_die=self.dice.die(lineup.game.rest.breather_heals),
            bonus_die=self.dice.die(attack_arithmetic.BONUS_DIE),
            attack_dice=list(map(self.dice.die, attacks.attack_dice(games.in_play()))),
            armour_dice=list(map(self.dice.die, map(games.in_play().armour.stopped, range(len(plan.attacks.stopped))))),
            first_round_of_start=plan.first_round_at,
            marked=[0] * (size + 1),
            open=[0] * size,
            arrivals=lineup.arrivals,
            tally=Tally(
                fighters=[state.FighterTally() for _ in range(size)],
                teams=[state.TeamTally() for _ in plan.teams],
                stages=[state.StageTally() for _ in range(self.career)],
            ),
            carried=[0] * max(each.value_count for each in self.rules.all),
            starts=self.starts,
            columns=self.dice.columns,
            rules=self.rules.all,
        )

    def _die_of(self, test: Test | None) -> state.Die:
        return self.dice.die(test.dice if test else "")

    def _are_interchangeable(self, fighters: Sequence[Fighter]) -> bool:
        """Everybody attacks at random and these all strike alike, so it cannot matter who stands where."""
        if not (self.shortcuts and all(group.is_simple for group in self.lineup.battle.groups)):
            return False
        first = fighters[0]
        for fighter in fighters:
            start = self.starts[fighter.number]
            strikes_alike = (fighter.blows, fighter.abilities) == (first.blows, first.abilities)
            strikes_alike &= not fighter.may_cleave
            if not strikes_alike or start.body.count or start.modifiers != self.starts[first.number].modifiers:
                return False
        return True

    def _team(self, number: int) -> Team:
        lineup, team = self.lineup, self.lineup.battle.teams[number]
        sides = zip(lineup.sides, lineup.battle.sides, strict=True)
        escaped = sum(named.escaped for named, side in sides if side.team == number)
        return Team(
            **_fields(team),
            stage=lineup.stages[number],
            escaped=escaped,
            first_supplies=team.supplies.copy(),
            first_surprised_at=team.surprised_at,
        )

    def _side(self, number: int) -> Side:
        side = self.lineup.battle.sides[number]
        has_ranks = self.lineup.battle.teams[side.team].width > 0
        plain = self.shortcuts and not has_ranks and all(map(self._is_plain, range(side.first, side.end)))
        return Side(**_fields(side), plain=plain, lost_before=self.lineup.sides[number].lost, checks_before=side.checks)

    def _is_plain(self, number: int) -> bool:
        start = self.starts[number]
        for ability in self.lineup.loadouts.abilities[number]:
            if ability.action.whom != "a hit" or ability.left != UNCOUNTED:
                return False
        fighter = self.lineup.battle.fighters[number]
        if fighter.counts_shots or fighter.in_reserve or self.lineup.recruits[number].side.summoned:
            return False
        is_occupied = fighter.go_spent_at != NEVER or fighter.busy_until or start.helper != NOBODY
        if start.body.count or is_occupied or fighter.focus != NOBODY or start.place_in_band != NOBODY:
            return False
        return start.rule == start.later_rule and not self.rules.all[start.rule].attentive

    def _group(self, number: int) -> Group:
        plan = self.lineup.battle
        group = plan.groups[number]
        return Group(**_fields(group), at_start=group, first_in_order=plan.order[number])

    def _fighter(self, number: int) -> Fighter:
        start, creature = self.starts[number], self.lineup.recruits[number].creature
        whole = numbers.without(creature, creature.conditions)
        fighter = self.lineup.battle.fighters[number]
        blows = [
            Blow(
                **_fields(blow),
                die=self.dice.die(attack.damage),
                missile=int(attack.missile),
                dice=list(map(self.dice.die, attacks.damage_dice(games.in_play(), attack.damage))),
                base_to_hit=numbers.base_attack(whole) + attack.weapon.plus + (attack.bonus or 0),
                has_finesse=numbers.has_finesse(attack),
                base_bonus=attack.weapon.secret_plus,
                name=name,
                plus=attack.weapon.enchantment,
                is_metal=weapons.is_metal(creature, attack),
            )
            for blow, attack, name in zip(
                fighter.blows, self.lineup.loadouts.attacks[number], self._weapon_names[number], strict=True
            )
        ]
        body = copy(start.body)
        body.values += [0] * (len(start.later_body.values) - len(body.values))
        fields: dict[str, Any] = _fields(fighter) | {"blows": blows}
        counts = not (self.lineup.recruits[number].side.summoned or (fighter.in_reserve and fighter.team == PARTY_TEAM))
        return Fighter(**fields, counts=counts, rule=start.rule, armour=[0, 0], defence=[0, 0], body=body)

    def _start(self, number: int, recruit: Recruit) -> Start:
        creature, block, fighter = recruit.creature, recruit.member.block, self.lineup.battle.fighters[number]
        whole, first_rule = numbers.without(creature, creature.conditions), recruit.member.fell_under or recruit.rule
        patient = self._patient(number, recruit, first_rule)
        self._weapon_names[number] = self._name_weapons(number, patient)
        rule = self.rules.number(patient.program, first_rule)
        is_rolled = recruit.member.creature is None and mustering.count(block) is None
        start = Start(
            fighter=replace(fighter, routines=[], blows=(), abilities=[], shots=[], first_shots=(), harm=()),
            rule=rule,
            later_rule=rule,
            ac=numbers.unmodified(whole, "AC"),
            suit=sum(armour.suit(creature)),
            magic_shield=armour.magic_shield(creature),
            aim_over_melee=numbers.aim_over_melee(whole, []),
            modifiers=numbers.steady_modifiers(whole),
            levels=[],
            injuries=sum(condition.lasting for condition in creature.conditions),
            open_to=self.rules.open_to(patient.program, self.rules.all[rule], patient.body),
            hp_die=self.dice.die(hit_dice.hp_dice(block) if recruit.rolls_hp else ""),
            band_die=self.dice.die(block.count_dice if is_rolled and recruit.place_in_band == 0 else ""),
            place_in_band=recruit.place_in_band if is_rolled else NOBODY,
            body=self._body(patient, rule),
            later_body=Body([]),
        )
        if first_rule != recruit.rule:
            later = self._patient(number, recruit._replace(creature=whole), recruit.rule)
            start.kind_offset, start.place_offset = len(later.program.kinds), len(later.program.texts)
            start.later_rule = self.rules.number(rulesets.after(patient.program, later.program), recruit.rule)
            start.later_body = self._body(later, start.later_rule)
            start.open_to = [NOBODY] * len(start.open_to)
        if self.rules.all[rule].changes_level or self.rules.all[start.later_rule].changes_level:
            start.levels = _levels(whole)
        if fighter.helper != NOBODY:
            self._resume_attempt(start, patient, fighter.helper)
        return start

    def _name_weapons(self, number: int, patient: Patient) -> list[int]:
        """Adds their names to its program, if a condition may be put on one. Those who are alike still share it."""
        names, unnamed = tuple(map(weapons.name_of, self.lineup.loadouts.attacks[number])), patient.program
        if not (rulesets.changes_arms(unnamed) or any(each.retorts for each in self.lineup.battle.fighters)):
            return [NO_TEXT] * len(names)
        found = list(map(patient.text, names))
        patient.program = self._named.setdefault((unnamed, names), patient.program)
        return found

    def _patient(self, number: int, recruit: Recruit, rule: Rule) -> Patient:
        others = self.rules.met_by(number)
        patient = Patient(recruit.creature, rule, self.fight.round_seconds, False, self.rules.shared, others)
        patient.program = self.rules.as_named_by(patient.program, recruit.creature)
        return patient

    def _body(self, patient: Patient, rule: int) -> Body:
        body = patient.body
        body.values += self.rules.all[rule].program.initial[len(body.values) :]  # the optimizer's constants
        for condition in body.conditions.values():
            if condition.giver:  # one who is not in this fight cannot fall in it
                condition.giver = self.lineup.numbers.get(condition.giver, NOBODY) + 1
        return body

    def _resume_attempt(self, start: Start, patient: Patient, helper: int) -> None:
        attempt = next(each for each in self.fight.attempts if each.patient == patient.creature.id)
        if found := patient.resumed(attempt.treatment, attempt.wound):
            start.helper, start.aid_at = helper, attempt.ends
            start.treatment, start.wound = found
