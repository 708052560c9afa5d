"""A creature's fighting numbers as they stand: a base, or the referee's overrule, and then its modifiers.

A roll has a number to reach and a bonus, and only the bonus has modifiers in it. AC and movement have them in already.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from sawbones.combat.creatures import ability_scores
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.creatures.gear import armour, pack, weapons
from sawbones.combat.stats import attack_arithmetic, defence, hit_dice, nature, progression, scales, statblock
from sawbones.combat.stats.statblock import Attack, StatBlock
from sawbones.rules.games import in_play, score_bonuses, stats, throws
from sawbones.rules.games.score_bonuses import Bonus
from sawbones.rules.machine import modifiers
from sawbones.rules.machine.d20 import Throw
from sawbones.rules.machine.modifiers import (
    ALWAYS,
    ARMOUR,
    ATTACKS,
    DAMAGE,
    INITIATIVE,
    IS,
    MORALE,
    MOVEMENT,
    PLUS,
    SAVING_THROWS,
    WITH_THAT_WEAPON,
    Modifier,
)
from sawbones.rules.machine.program import Stat
from sawbones.rules.terms import ABILITIES, ARMOUR_PLUS, ARMOUR_WORN, FIXED_STATS, HD_BONUS, HIT_DIE, TO_HIT


def names() -> tuple[str, ...]:
    """What the referee can overrule. `overrules.called` has the game's words for them."""
    return ("AC", "attack", *map(name_of_save, in_play().saves.names), "morale", "movement", "XP value")


def name_of_save(column: str) -> str:
    return column if column == "save" else f"{column} save"


def base(block: StatBlock, name: str) -> int:
    """One of `names`, from the stat line, or else from the class, the hit dice or what is usual."""
    match name:
        case "AC":
            return attack_arithmetic.UNARMOURED if block.ac is None else block.ac
        case "attack":
            return hit_dice.attack_bonus(block)
        case "morale":
            return FIXED_STATS["morale"] if block.morale is None else block.morale
        case "movement":
            return armour.WALKING_PACE if block.movement is None else block.movement
        case "XP value":
            return max(0, hit_dice.experience(block))
    return hit_dice.saves(block)[name.removesuffix(" save")]


def unmodified(creature: "Creature", name: str) -> int:
    if name in creature.overrules:
        return creature.overrules[name]
    return armour.pace(creature) if name == "movement" else base(creature.block, name)


def _of_score(creature: Creature, term: Bonus, given: list[Modifier]) -> int:
    """Some modifier that is `given` may stand in for the score."""
    value = armour.suit(creature)[0] if term.reads == ARMOUR_WORN else None
    stated = given and modifiers.total(0, given, modifiers.MELEE_STR, IS, ALWAYS, 0)
    if stated and (strength := ability_scores.melee_strength(term)):
        value = strength.as_score(stated)
    return ability_scores.added(creature, term, value)


def of_armour(creature: "Creature") -> int:
    """What it wears, over and above its stat line. An overrule stands in place of that too."""
    return 0 if "AC" in creature.overrules else armour.bonus(creature)


def has_finesse(attack: Attack) -> bool:
    """It takes what scores add to missiles, where that is more than they add in melee. A stated total stands."""
    return attack.weapon.finesse and not attack.missile and attack.bonus is None


def aim_over_melee(creature: Creature, given: list[Modifier]) -> int:
    """How much more its scores add to missiles than in melee."""
    aim = sum(_of_score(creature, each, given) for each in ability_scores.terms("missiles"))
    return aim - sum(_of_score(creature, each, given) for each in ability_scores.terms("melee"))


def _own_bonus(creature: Creature, attack: Attack, given: list[Modifier]) -> int:
    """What one attack has over the creature's others, beside its weapon's plus."""
    return max(0, aim_over_melee(creature, given)) if has_finesse(attack) else attack.bonus or 0


def _of_weapon(creature: Creature, attack: Attack, number: int, given: list[Modifier]) -> list[Modifier]:
    """Its plus to that number, and the conditions that are on it."""
    plus = attack.weapon.secret_plus if number == DAMAGE else 0
    if number == ATTACKS:
        plus = attack.weapon.plus + _own_bonus(creature, attack, given)
    found = [Modifier(number, plus)] if plus else []
    for condition in creature.conditions:
        for each in condition.modifiers:
            if each.when & WITH_THAT_WEAPON and condition.place.lower() == weapons.name_of(attack):
                found.append(replace(each, when=each.when & ~WITH_THAT_WEAPON))
    return found


def steady_modifiers(creature: "Creature") -> list[Modifier]:
    """Those of its powers, its armour and its own scores."""
    terms = (each for each in score_bonuses.listed() if each.number != score_bonuses.HIT_POINTS)
    own = (Modifier(each.number, _of_score(creature, each, []), each.when) for each in terms)
    return modifiers.merged([*creature.powers.modifiers, Modifier(ARMOUR, of_armour(creature)), *own])


class Modifiers:
    """A creature's, gathered once for several totals. They hold until it changes."""

    def __init__(self, creature: Creature) -> None:
        self._creature, self._terms = creature, score_bonuses.by_number()
        self._given = [*creature.powers.modifiers, *creature.modifiers]

    def to(self, number: int, attack: Attack | None = None) -> list[Modifier]:
        """From its powers, conditions, scores and gear, among those to other numbers. An attack adds its weapon's."""
        creature, found = self._creature, self._given
        for term in self._terms.get(number, ()):
            if amount := _of_score(creature, term, found):
                found = [*found, Modifier(number, amount, term.when)]
        if number == ARMOUR and (worn := of_armour(creature)):
            found = [*found, Modifier(ARMOUR, worn)]
        return found + _of_weapon(creature, attack, number, found) if attack else found

    def total(self, so_far: int, number: int, way: int, circumstances: int, attack: Attack | None = None) -> int:
        # Scores and armour give only pluses, and most totals are of numbers that they leave alone.
        has_more = attack or (way == PLUS and (number in self._terms or number == ARMOUR))
        given, creature = self.to(number, attack) if has_more else self._given, self._creature
        return (
            modifiers.total(so_far, given, number, way, circumstances, creature.max_hp - creature.hp)
            if given
            else so_far
        )


def modifiers_to(creature: "Creature", number: int, attack: Attack | None = None) -> list[Modifier]:
    return Modifiers(creature).to(number, attack)


def total(
    creature: "Creature",
    number: int,
    circumstances: int = ALWAYS,
    way: int = PLUS,
    attack: Attack | None = None,
    so_far: int = 0,
) -> int:
    """One of `modifiers.NUMBERS`, with all that it has."""
    return Modifiers(creature).total(so_far, number, way, circumstances, attack)


def is_lost(creature: "Creature", attack: Attack) -> bool:
    return total(creature, modifiers.NO_ATTACKS, modifiers.of_a_blow(attack.missile), attack=attack) > 0


def has(creature: "Creature", state: int) -> bool:
    return total(creature, state) > 0


def base_attack(creature: "Creature") -> int:
    """Its attack bonus, with no modifiers."""
    return unmodified(creature, "attack")


def whole_attack(creature: Creature, attack: Attack) -> int:
    """Its attack bonus, with every modifier to that attack."""
    return base_attack(creature) + to_hit(creature, attack)


def attack_bonus(creature: "Creature", missile: bool) -> int:
    return total(creature, ATTACKS, modifiers.of_a_blow(missile))


def to_hit(creature: "Creature", attack: Attack, circumstances: int = ALWAYS) -> int:
    return total(creature, ATTACKS, circumstances | modifiers.of_a_blow(attack.missile), attack=attack)


def damage_bonus(creature: "Creature", missile: bool) -> int:
    return total(creature, DAMAGE, modifiers.of_a_blow(missile))


def routine(creature: "Creature") -> list[Attack]:
    return routines(creature)[0]


def routines(creature: "Creature") -> list[list[Attack]]:
    """The main one first."""
    return weapons.routines(creature)


def damage(creature: "Creature", attack: Attack) -> str:
    """An attack's dice with its bonus, to show."""
    bonus = total(creature, DAMAGE, modifiers.of_a_blow(attack.missile), attack=attack)
    return in_play().stat_lines.dice_as_written(ability_scores.plus(attack.damage, bonus))


def save_target(creature: "Creature", column: str) -> int:
    return unmodified(creature, name_of_save(column))


def save_number(creature: Creature, column: str) -> int:
    """With any bonus in it that counts whatever the harm."""
    return save_target(creature, column) + throws.in_the_number(column, modifiers_to(creature, SAVING_THROWS))


def modifiers_of(creature: Creature, throw: Throw) -> list[Modifier]:
    return [each for number in throw.numbers for each in modifiers_to(creature, number) if each.number == number]


class _Wearing:
    """Gathers a creature's modifiers once, for the several totals in its AC."""

    def __init__(self, creature: Creature) -> None:
        self._given = modifiers_to(creature, ARMOUR)

    def total_of(self, so_far: int, wearer: Creature, number: int, way: int, circumstances: int) -> int:
        given = self._given
        return (
            modifiers.total(so_far, given, number, way, circumstances, wearer.max_hp - wearer.hp) if given else so_far
        )

    def suit(self, wearer: Creature) -> int:
        return sum(armour.suit(wearer))

    def shields(self, wearer: Creature) -> tuple[int, int]:
        return armour.magic_shield(wearer), armour.shields_for_rules(wearer)


def armour_class(creature: Creature, circumstances: int = ALWAYS) -> int:
    return defence.armour_class(_Wearing(creature), creature, unmodified(creature, "AC"), circumstances)


def armour_points(creature: Creature, circumstances: int = ALWAYS) -> int:
    return scales.armour_points(armour_class(creature, circumstances))


def has_shield(creature: Creature) -> bool:
    return defence.has_shield(_Wearing(creature), creature)


def armour_shown(creature: Creature, circumstances: int = ALWAYS) -> str:
    """On the game's own scale, without its name. Only a stat line, which may go elsewhere, has a second."""
    worn = in_play().armour
    counts_shield = bool(worn.shield_stops) and has_shield(creature)
    return worn.shown(armour_points(creature, circumstances), counts_shield, both_ways=False)


def quickness(creature: "Creature", circumstances: int = ALWAYS) -> int:
    """Above 0 it strikes first, and below 0, last. Only its own powers count."""
    return modifiers.total(0, creature.powers.modifiers, INITIATIVE, PLUS, circumstances, 0)


def morale(creature: "Creature") -> int:
    """The score. Its bonus is kept apart, since 2 and 12 take none."""
    return total(creature, MORALE, way=IS, so_far=unmodified(creature, "morale"))


def morale_bonus(creature: "Creature") -> int:
    return total(creature, MORALE)


def movement(creature: "Creature") -> int:
    """Feet a turn."""
    return max(0, unmodified(creature, "movement") * (100 + total(creature, MOVEMENT)) // 100)


def experience(creature: "Creature") -> int:
    """What beating it is worth."""
    return unmodified(creature, "XP value")


def scores(creature: "Creature", wanted: Collection[str] | None = None) -> dict[str, int]:
    """These numbers, under the names that a rule reads them by. Some may be left out unless `wanted`, in lower case."""
    dice = hit_dice.hit_dice(creature.block)
    found = {
        "level": creature.level,
        "HD": int(dice.number),
        HD_BONUS: dice.plus,
        HIT_DIE: creature.block.hit_die,
    }
    for name, work_out in (("AC", armour_class), (TO_HIT, _to_hit_in_rules), ("morale", morale)):
        if wanted is None or name.lower() in wanted:
            found[name] = work_out(creature)
    found[ARMOUR_WORN], found[ARMOUR_PLUS] = armour.suit(creature)
    if wanted is None or any(name.endswith(stats.of_save("")) for name in wanted):
        found |= _saves_in_rules(creature)
    for term in score_bonuses.in_saves():
        if term.reads in creature.stats or term.reads in found:
            found[term.stat] = ability_scores.held(creature, term)
    return found


def _to_hit_in_rules(creature: Creature) -> int:
    return FIXED_STATS[TO_HIT] - base_attack(creature)


def _saves_in_rules(creature: Creature) -> dict[str, int]:
    innate, columns, found = creature.powers.modifiers, in_play().saves.names, {}
    for save, target in hit_dice.saves(creature.block).items():
        number = creature.overrules.get(name_of_save(save), target)
        found[stats.of_save(save)] = number + (throws.in_the_number(save, innate) if innate and save in columns else 0)
    return found


def stat_block(creature: "Creature") -> StatBlock:
    """The creature when whole, as a stat line that reads back with the same numbers."""
    block = creature.block.model_copy(update={"name": creature.name, "hp": [creature.max_hp], "hp_dice": ""})
    block.stats = creature.stats
    if armour.bonus(creature):
        block.ac = base(block, "AC") - armour.bonus(creature)
    if armour.worn(creature, "shield"):
        block.tags = list(dict.fromkeys([*block.tags, "shield"]))
    if armour.pace(creature) != base(block, "movement"):
        block.movement = armour.pace(creature)
    if weapons.held(creature) or creature.overruled_attacks:
        block.attacks, *block.other_routines = weapons.as_written(creature)
    fields = {"AC": "ac", "attack": "attack_bonus", "morale": "morale", "movement": "movement", "XP value": "xp"}
    for name, number in creature.overrules.items():
        if name in fields:
            setattr(block, fields[name], number)
        else:
            block.saves = block.saves | {name.removesuffix(" save"): number}
    if better := ability_scores.bonus(creature, "armour"):
        block.ac = base(block, "AC") - better
    # A character's bare attack bonus and dice gain STR as they are read. Any others are read as totals.
    is_counted = any(creature.built_in.get(each.key) == 0 for each in ability_scores.terms("melee"))
    adds_strength = is_counted and ability_scores.is_character(block)
    better = ability_scores.bonus(creature, "melee")
    gives_totals = in_play().stat_lines.has_own_form
    is_bare = adds_strength and better and base_attack(creature) == progression.by_the_tables(block).attack_bonus
    if gives_totals or (better and not is_bare):
        block.attack_bonus = base_attack(creature) + better

    def as_written(attack: Attack) -> Attack:
        if attack.missile or (adds_strength and not ability_scores.is_total(attack)):
            return attack
        return ability_scores.with_damage(attack, ability_scores.bonus(creature, "damage"))

    def with_total(attack: Attack) -> Attack:
        own = ability_scores.bonus(creature, "missiles") - better if attack.missile else 0
        return attack.model_copy(update={"bonus": _own_bonus(creature, attack, []) + own})

    statblock.change_attacks(block, as_written)
    if gives_totals:
        statblock.change_attacks(block, with_total)
    return block


def without(creature: "Creature", conditions: "list[Condition]") -> "Creature":
    """A copy to ask for numbers, as if it did not have these of its conditions."""
    if not conditions:
        return creature
    kept = [each for each in creature.conditions if each not in conditions]
    undone = [replace(each, amount=-each.amount) for gone in conditions for each in gone.modifiers if each.way == PLUS]
    # Two wounds in one place count once, so the sum is not always that of its parts.
    held = {each.but_for_amount for condition in kept for each in condition.modifiers}
    left = [each for each in modifiers.merged([*creature.modifiers, *undone]) if each.but_for_amount in held]
    return creature.model_copy(update={"conditions": kept, "modifiers": left})


def as_seen(creature: "Creature") -> "Creature":
    """A copy without its secret conditions and curses, for any number that players are shown."""
    seen = without(pack.as_seen(creature), [each for each in creature.conditions if each.secret])
    if creature.state == "dead":  # it keeps the modifiers of conditions that ended with it
        lasting = modifiers.merged(each for condition in seen.conditions for each in condition.modifiers)
        seen = seen.model_copy(update={"modifiers": lasting})
    if not creature.max_hp_change:
        return seen
    max_hp = max(1, creature.max_hp - creature.max_hp_change + total(seen, modifiers.MAX_HP))
    return seen.model_copy(update={"max_hp": max_hp, "hp": min(creature.hp, max_hp)})


def for_rules(creature: Creature, read: Iterable[Stat] | None = None) -> dict[str, int]:
    """All that a rule can read, or enough for one that has these stats. A tag or an item is the score "#name"."""
    if read is None:
        return scores(creature) | _things(creature) | creature.stats
    missing = {name for stat in read for name in stat.names}.difference(creature.stats, ABILITIES)
    wanted = {name.lower() for name in missing if not name.startswith("#")}
    things = _things(creature) if any(name.startswith("#") for name in missing) else {}
    return (scores(creature, wanted) if wanted else {}) | things | creature.stats


def _things(creature: Creature) -> dict[str, int]:
    tags = {f"#{tag.lower()}": 1 for tag in nature.tags(creature.block)}
    items = {f"#{name.lower()}": count for name, count in creature.items.items()}
    return tags | items | {"#shield": armour.shields_for_rules(creature)}
