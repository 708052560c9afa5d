"""A fighter's numbers: what it starts with, and what its scores and conditions have added since."""

from sawbones.combat.decisions.battle import NOBODY
from sawbones.lab.simulator.state import Battle, Fighter, ScoreBonus
from sawbones.rules.machine import effects, lookups, modifiers, slots
from sawbones.rules.machine.modifiers import ALWAYS, IS, PLUS
from sawbones.rules.machine.program import NO_TEXT


def total(so_far: int, battle: Battle, fighter: Fighter, number: int, way: int, circumstances: int, blow: int) -> int:
    """As `Sums.total`, while the fighter's `modified` is up to date."""
    if not fighter.modified >> number & 1:
        return so_far
    return full_total(so_far, battle, fighter, number, way, circumstances, blow)


def full_total(so_far: int, battle: Battle, fighter: Fighter, number: int, way: int, holding: int, blow: int) -> int:
    if way == PLUS:
        so_far += of_scores(battle, fighter, number, holding)
    return given(so_far, battle, fighter, number, way, holding, blow)


def given(so_far: int, battle: Battle, fighter: Fighter, number: int, way: int, holding: int, blow: int) -> int:
    """By what it started with, and by its conditions."""
    program, body = battle.rules[fighter.rule].program, fighter.body
    hp_lost = body.values[slots.MAX_HP] - body.values[slots.HP]
    so_far = modifiers.total(so_far, battle.starts[fighter.number].modifiers, number, way, holding, hp_lost)
    return effects.total(so_far, program, body, number, way, holding, weapon_name(battle, fighter, blow))


def weapon_name(battle: Battle, fighter: Fighter, blow: int) -> int:
    """As its present rule knows it."""
    if blow == NOBODY or fighter.blows[blow].name == NO_TEXT:
        return NO_TEXT
    start = battle.starts[fighter.number]
    return fighter.blows[blow].name + start.place_offset * (fighter.rule != start.rule)


def of_score(battle: Battle, fighter: Fighter, bonus: ScoreBonus) -> int:
    """How far the score's modifier has moved in this fight. What it started as is among the fighter's modifiers."""
    values, shared = fighter.body.values, battle.rules[fighter.rule].shared
    score, rival = shared[bonus.score], shared[bonus.rival]
    stated = given(0, battle, fighter, modifiers.MELEE_STR, IS, ALWAYS, NOBODY) if bonus.strength_step else 0
    if not (stated or values[score.known]):
        return 0
    value = _higher(values[score.slot], values[rival.slot], values[rival.known])
    if stated:
        value = (stated - bonus.strength_base) // bonus.strength_step
    first, was_known = _higher(values[score.first], values[rival.first], values[rival.known]), values[score.known]
    if not bonus.is_in_stat_line:  # so a score that is rolled late counts in full
        start = battle.starts[fighter.number]
        before, shared = start.body.values, battle.rules[start.rule].shared
        score, rival = shared[bonus.score], shared[bonus.rival]
        first, was_known = _higher(before[score.slot], before[rival.slot], before[rival.known]), before[score.known]
    return lookups.read(bonus.amounts, 0, value) - lookups.read(bonus.amounts, 0, first) * was_known


def _higher(score: int, rival: int, is_rival_known: int) -> int:
    return max(score, rival) if is_rival_known else score


def of_scores(battle: Battle, fighter: Fighter, number: int, holding: int) -> int:
    """How far all the game's bonuses to a number have moved in this fight."""
    moved = 0
    for at in range(len(battle.score_bonuses)):
        bonus = battle.score_bonuses[at]
        if bonus.number == number and not bonus.when & ~holding:
            moved += of_score(battle, fighter, bonus)
    return moved


def of_finesse(battle: Battle, fighter: Fighter) -> int:
    """See `numbers.has_finesse`."""
    aim = of_scores(battle, fighter, modifiers.ATTACKS, modifiers.WITH_MISSILES)
    melee = of_scores(battle, fighter, modifiers.ATTACKS, modifiers.IN_MELEE)
    return max(0, battle.starts[fighter.number].aim_over_melee + aim - melee)


def modified(battle: Battle, fighter: Fighter) -> int:
    """The numbers that have any modifier, one bit each."""
    found = modifiers.numbers_in(battle.starts[fighter.number].modifiers)
    found |= effects.modified(battle.rules[fighter.rule].program, fighter.body)
    for at in range(len(battle.score_bonuses)):
        bonus = battle.score_bonuses[at]
        found |= (of_score(battle, fighter, bonus) != 0) << bonus.number
    return found
