"""Gives a battle's fighters their blows, abilities and supplies, and remembers what each of those stands for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from sawbones import dice, limits
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import weapons
from sawbones.combat.decisions import targets, totals
from sawbones.combat.decisions.battle import (
    KINDS_OF_AMMUNITION,
    NOBODY,
    PARTY_TEAM,
    UNCOUNTED,
    Ability,
    Battle,
    Blow,
    Fighter,
    Routine,
)
from sawbones.combat.lineups import attacks, fights, harm_sorts, repertoire, round_setup
from sawbones.combat.lineups.fights import Fight
from sawbones.combat.lineups.recruits import Recruit
from sawbones.combat.specials import powers
from sawbones.combat.stats.statblock import Attack
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.rules.games import declarations
from sawbones.rules.machine import modifiers
from sawbones.rules.machine.program import IDLE, RIDERS, Action
from sawbones.rules.programs import program_of

_MOST_KINDS = 31  # the bits of a fighter's `kinds`


class Loadouts:
    def __init__(
        self,
        fight: Fight,
        battle: Battle,
        recruits: Sequence[Recruit],
        sides: Sequence[fights.Side],
        numbers_: Mapping[int, int],
        in_turn: bool,
    ) -> None:
        """These are a `Lineup`'s own, so it sees whoever is brought in."""
        self.fight, self.battle, self.recruits, self.sides, self.numbers = fight, battle, recruits, sides, numbers_
        size, self._in_turn = len(recruits), in_turn
        self.actions: list[Action] = repertoire.of_natural_rolls()
        self._has_steps = bool(self.actions)
        battle.actions += [repertoire.for_tactics(repertoire.Ability(each)) for each in self.actions]
        self._places: dict[object, int] = {}  # among those
        self.abilities: list[list[repertoire.Ability]] = [[] for _ in range(size)]
        self.attacks: list[list[Attack]] = [[] for _ in range(size)]  # one for each blow
        self.shots: dict[tuple[int, int], weapons.Supply] = {}  # by fighter and blow, where that is counted
        self._kinds: list[tuple[str, ...]] = []  # of foes that some weapon is made against
        self.items: list[str] = []  # in the order of each team's supplies

    def arm(self, numbers_: Iterable[int]) -> None:
        """Works out what these fighters can do. That takes their files to be compiled, so it is done only at need."""
        battle = self.battle
        for fighter, recruit in zip(battle.fighters, self.recruits, strict=True):
            fighter.harm = harm_sorts.let_through(recruit.creature.powers.all)
            fighter.reacts = _acts_on(recruit.creature, "an attacker")
            fighter.retorts = _acts_on(recruit.creature, "whoever hits it")
        reacting = [fighter.number for fighter in battle.fighters if fighter.reacts or fighter.retorts]
        has_retorts = any(fighter.retorts for fighter in battle.fighters)
        # A natural roll may give any target an attack, or ask after its weapon.
        may_answer = range(len(battle.fighters) if battle.attacks.has_free_attacks or self._has_steps else 0)
        supplies = [self.supplies(team) or Counter() for team in range(len(battle.teams))]
        for number in dict.fromkeys([*numbers_, *reacting, *may_answer]):
            fighter, recruit = battle.fighters[number], self.recruits[number]
            creature = recruit.creature
            for ability in repertoire.abilities(creature, supplies[fighter.team]):
                self.add_ability(number, ability)
            self._add_attacks(fighter, creature)
            may_be_disarmed = has_retorts or any(each.number == modifiers.NO_ATTACKS for each in creature.modifiers)
            if may_be_disarmed or _game_breaks_weapons():
                self._add_fists(fighter, creature)
            fighter.routine_count, fighter.blow_count = len(fighter.routines), len(fighter.blows)
            fighter.main_blows, fighter.may_cleave = fighter.routines[0].end, _may_cleave(creature)
            self.work_out(battle, fighter)
            self._count_shots(fighter, creature, fighter.team == PARTY_TEAM and bool(recruit.member.creature))
            variants = fighter.blows[fighter.routines[-1].end :]
            has_choices = fighter.counts_shots or not all(each.is_bare_handed for each in variants)
            has_choices |= any(each.action.whom != "a hit" for each in self.abilities[number])
            fighter.aim = self.numbers.get(recruit.member.aim or 0, NOBODY)
            is_free = fighter.aim == NOBODY and not battle.has_ranks
            fighter.is_simple = fighter.routine_count == 1 and not has_choices and is_free
            fighter.is_simple &= not (reacting or may_be_disarmed or battle.has_reserves)
            blows = zip(fighter.blows, self.attacks[number], strict=True)
            fighter.is_unarmed = not any((blow.average or blow.riders) and not powers.casts(its) for blow, its in blows)
            fighter.is_simple &= not fighter.is_unarmed
            battle.has_harmless_blows |= fighter.is_unarmed
            battle.wounds_spoil_actions |= bool(creature.spells)
            battle.wounds_spoil_actions |= any(each.action.whom == "foes" for each in self.abilities[number])
            victim, held_by = recruit.member.victim or (0, "")
            for at, ability in enumerate(self.abilities[number]):
                if victim in self.numbers and (ability.action.name, ability.action.whom) == (held_by, "its victim"):
                    fighter.victim, fighter.hold = self.numbers[victim], at
        for fighter, recruit in zip(battle.fighters, self.recruits, strict=True):
            is_of = (weapons.is_among(recruit.creature, kind) for kind in self._kinds)
            fighter.kinds = sum(fits << at for at, fits in enumerate(is_of))
        battle.aids_at_once = any(team.aids_at_once for team in battle.teams)
        sorts = {blow.sort for fighter in battle.fighters for blow in fighter.blows}
        battle.has_harmless_blows |= not all(fighter.harm[sort] for fighter in battle.fighters for sort in sorts)
        for group in battle.groups:
            team, members = battle.teams[group.team], battle.fighters[group.first : group.end]
            # A power's own steps may fell its owner.
            is_steady = all(each.is_simple for each in members) and not any(map(self._acts_on_itself, members))
            is_steady &= not battle.attacks.harms_attackers
            is_whole = battle.team_count == 2 and (group.first, group.end) == (team.first, team.end)
            group.is_simple = is_steady and is_whole and all(each.targets == targets.RANDOM for each in members)

    def let_conditions_alter_attacks(self) -> None:
        """After `arm`. It takes everybody off the quick path, so the simulator does it only at need."""
        self.battle.alters_attacks = True
        for fighter in self.battle.fighters:
            fighter.is_simple = False
        for group in self.battle.groups:
            group.is_simple = False

    def _add_attacks(self, fighter: Fighter, creature: Creature) -> None:
        """Those of every routine, one after another, and then their variants."""
        held = numbers.routines(creature)
        made = [attack for routine in held for attack in routine]
        variants = list(weapons.variants(creature, made))
        made = self.attacks[fighter.number] = [*made, *(each.attack for each in variants)]
        if len(made) > limits.ATTACKS_IN_A_ROUND:
            raise Refusal(f"{creature.name} has too many attacks: the limit is {limits.ATTACKS_IN_A_ROUND}.")
        if len(held) > limits.ROUTINES:
            raise Refusal(f"{creature.name} has too many weapons: the limit is {limits.ROUTINES}.")
        fighter.routines = []
        for routine in held:
            first = fighter.routines[-1].end if fighter.routines else 0
            only_shoots = all(each.missile for each in routine)
            fighter.routines.append(Routine(first=first, end=first + len(routine), only_shoots=only_shoots))
        fighter.blows = _blows(creature, self.abilities[fighter.number], made)
        for at, variant in enumerate(variants, fighter.routines[-1].end):
            fighter.blows[at].stands_for = variant.of
            if variant.supply:
                self.shots[fighter.number, at] = variant.supply
            if variant.foes:
                self._kinds += [variant.foes] * (variant.foes not in self._kinds)
                if len(self._kinds) > _MOST_KINDS:
                    raise Refusal(f"This fight has weapons against too many kinds of foe: the limit is {_MOST_KINDS}.")
                fighter.blows[at].against = 1 << self._kinds.index(variant.foes)

    def _add_fists(self, fighter: Fighter, creature: Creature) -> None:
        made, fists = self.attacks[fighter.number], weapons.fists(creature)
        for at in range(fighter.routines[-1].end):
            if weapons.has_fists_for(creature, made[at]) and len(made) < limits.ATTACKS_IN_A_ROUND:
                (blow,) = _blows(creature, [], [fists])
                blow.stands_for, blow.is_bare_handed = at, True
                fighter.blows = [*fighter.blows, blow]
                made.append(fists)

    def _count_shots(self, fighter: Fighter, creature: Creature, is_ally: bool) -> None:
        """Silver and magic ammunition is counted even at a table that does not count the plain."""
        made, supplies = self.attacks[fighter.number], list[weapons.Supply]()
        for at, blow in enumerate(fighter.blows):
            usual = made[at if blow.stands_for == NOBODY or blow.is_bare_handed else blow.stands_for]
            special = self.shots.get((fighter.number, at))
            if supply := special or weapons.supply(creature, usual, is_ally, self.fight.ammunition):
                self.shots[fighter.number, at] = supply
                supplies += [supply] * (supply not in supplies)
                blow.ammunition, fighter.counts_shots = supplies.index(supply), True
        if len(supplies) > KINDS_OF_AMMUNITION:
            raise Refusal(f"{creature.name} has too many kinds of missile: the limit is {KINDS_OF_AMMUNITION}.")
        unused = [0] * (KINDS_OF_AMMUNITION - len(supplies))
        fighter.first_shots = [*(min(each.left(creature), limits.POINTS) for each in supplies), *unused]
        fighter.shots = list(fighter.first_shots)

    def _acts_on_itself(self, fighter: Fighter) -> bool:
        return any(each.action.once != IDLE for each in self.abilities[fighter.number])

    def add_ability(self, number: int, ability: repertoire.Ability) -> int:
        """Gives its place among the fighter's."""
        battle, fighter, described = self.battle, self.battle.fighters[number], repertoire.for_tactics(ability)
        place = self._places.setdefault((ability.action.identity, described), len(self.actions))
        if place == len(self.actions):
            whole = "adventure" if self._in_turn else "fight"
            most = limits.ACTIONS_IN_AN_ADVENTURE if self._in_turn else limits.ACTIONS_IN_A_FIGHT
            if place == most:
                raise Refusal(f"This {whole} has too many different spells and powers: the limit is {most:,}.")
            self.actions.append(ability.action)
            battle.actions.append(described)
        to_cast = round_setup.to_cast(games.in_play(), self.recruits[number].creature, ability.cast_as)
        battle.has_focus |= described.needs_focus
        fighter.abilities.append(
            Ability(
                action=place,
                left=ability.left,
                first_left=ability.left,
                when_rested=ability.when_rested,
                shares_uses=ability.shares_uses,
                supply=self.item(ability.supply or ability.item),
                least_level=ability.least_level,
                check=to_cast.purpose,
                ease=to_cast.ease,
                edge=to_cast.edge,
                difficulty=to_cast.difficulty,
            )
        )
        self.abilities[number].append(ability)
        fighter.ability_count += 1
        return fighter.ability_count - 1

    def supplies(self, team: int) -> Counter[str] | None:
        """None if nobody keeps count."""
        sides = [named for named, side in zip(self.sides, self.battle.sides, strict=True) if side.team == team]
        counted = [Counter(side.supplies) for side in sides if side.supplies is not None]
        return sum(counted, Counter()) if counted else None

    def item(self, name: str, is_taken_for_granted: bool = False) -> int:
        """Its place in each team's supplies. Where nobody keeps count, there is none unless it is taken for granted."""
        if not name:
            return NOBODY
        if name not in self.items:
            if len(self.items) == limits.KINDS_OF_SUPPLIES:
                raise Refusal(f"This fight has too many kinds of item: the limit is {limits.KINDS_OF_SUPPLIES}.")
            self.items.append(name)
            for number, team in enumerate(self.battle.teams):
                supplies = self.supplies(number)
                team.supplies.append(UNCOUNTED * is_taken_for_granted if supplies is None else supplies[name])
        return self.items.index(name)

    def sums(self, fighter: Fighter) -> "Sums":
        return Sums(self.recruits[fighter.number].creature, self.attacks[fighter.number])

    def work_out(self, battle: Battle, fighter: Fighter) -> None:
        totals.work_out(self.sums(fighter), battle, fighter)


class Sums:
    """The totals of one fighter as it is just now."""

    def __init__(self, creature: Creature, attacks_: list[Attack]) -> None:
        self._total, self._attacks = numbers.Modifiers(creature).total, attacks_

    def total(
        self, so_far: int, battle: Battle, fighter: Fighter, number: int, way: int, circumstances: int, blow: int
    ) -> int:
        return self._total(so_far, number, way, circumstances, None if blow == NOBODY else self._attacks[blow])


def _acts_on(creature: Creature, whom: str) -> bool:
    likely = (power for power in creature.powers.all if whom in power.heading.acts_on)
    return any(action.whom == whom for power in likely for action in repertoire.chosen_actions(power))


def _game_breaks_weapons() -> bool:
    power = declarations.power(games.in_play())
    return power is not None and any(each.number == modifiers.NO_ATTACKS for each in program_of(power).of_conditions)


def _may_cleave(creature: Creature) -> bool:
    attack, block = games.in_play().attack, creature.block
    if not attack.cleaves or not attack.cleavers:
        return bool(attack.cleaves)
    return not {each.lower() for each in attack.cleavers}.isdisjoint([block.character_class.lower(), *block.tags])


def _is_blast(attack: Attack, creature: Creature) -> bool:
    """A power that some attack's effect names counts for those attacks, and any other for all."""
    read = creature.powers
    for power in read.all if any(each.number == modifiers.BLAST for each in read.modifiers) else ():
        if any(each.number == modifiers.BLAST for each in program_of(power).modifiers):
            named_by = [effect for effect, names in read.by_effect.items() if power.name in names]
            if not named_by or powers.effect_of(attack) in named_by:
                return True
    return False


def _blows(creature: Creature, held: list[repertoire.Ability], made: list[Attack]) -> list[Blow]:
    whole, found = numbers.without(creature, creature.conditions), []
    for attack in made:
        riders = sum(1 << at for at, each in enumerate(held) if _rides_on(each.action, attack, made, creature))
        average = (
            sum(dice.bounds(attack.damage)) + 2 * numbers.damage_bonus(whole, attack.missile) if attack.damage else 0
        )
        # An effect that no power reads may be harmful, so its owner does not flee for want of a weapon.
        is_unknown = powers.effect_of(attack) in creature.powers.unplayed_effects
        average = min(max(average, 2), limits.POINTS) if attack.damage else int(is_unknown)
        blow = Blow(
            riders=riders,
            sort=harm_sorts.sort_of(attack),
            average=average,
            highest_rolls=[dice.bounds(each or "0")[1] for each in attacks.damage_dice(games.in_play(), attack.damage)],
            is_touch=not attack.damage,
            is_blast=_is_blast(attack, creature),
        )
        found.append(blow)
    return found


def _rides_on(action: Action, attack: Attack, made: list[Attack], creature: Creature) -> bool:
    """On the attacks whose effect names its power, or else on those that its clause or file says, or else on all."""
    if action.whom not in RIDERS:
        return False
    by_effect = creature.powers.by_effect
    # In "2 claws, 1 bite + hug", the hug comes with the pair of claws.
    is_of_a_pair = action.weapon and sum(action.weapon in each.name.lower() for each in made) > 1
    if not is_of_a_pair and any(action.source.name in names for names in by_effect.values()):
        return action.source.name in by_effect.get(powers.effect_of(attack), ())
    for words in (creature.powers.weapons.get(action.source.name, []), [action.weapon]):
        if any(word and word in each.name.lower() for word in words for each in made):
            return any(word in attack.name.lower() for word in words)
    return True
