"""A creature's numbers for its sheet, each with its causes."""

from typing import NamedTuple

from sawbones.catalog import movement
from sawbones.combat.creatures import ability_scores, numbers, overrules
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.stats import classes, progression
from sawbones.rules.games import in_play, score_bonuses, throws
from sawbones.rules.machine.modifiers import DEFENCE, Modifier
from sawbones.text.sentences import signed

_EFFECTS = {"AC": "armour", "attack": "melee"}


class Figure(NamedTuple):
    value: int
    causes: list[str]  # the base or the overrule, then what moves it, such as ["level 3 fighter: 19", "STR: −2"]
    overruled: bool


def figures(creature: Creature) -> dict[str, Figure]:
    """By `numbers.names`, and "missiles" for the attack with those. Each is as the game counts it."""
    found = {name: _figure(creature, name) for name in numbers.names()}
    missiles = numbers.base_attack(creature) + numbers.attack_bonus(creature, missile=True)
    return found | {"missiles": _with_causes(creature, "attack", "missiles", overrules.on_scale("attack", missiles))}


def armour_label() -> str:
    called = in_play().armour.called
    return "Armour class" if called == "AC" else called


def defence(creature: Creature) -> str:
    """What one of the party adds to dodge, where players roll for that."""
    return signed(numbers.total(creature, DEFENCE), "+") if in_play().defence.dodges_on else ""


def _figure(creature: Creature, name: str) -> Figure:
    return _with_causes(creature, name, _EFFECTS.get(name, ""), overrules.shown(creature, name))


def _with_causes(creature: Creature, name: str, effect: str, value: int) -> Figure:
    start, overruled = numbers.unmodified(creature, name), name in creature.overrules
    base = start if overruled else numbers.base(creature.block, name)
    start -= numbers.of_armour(creature) if name == "AC" else 0
    start, base = overrules.on_scale(name, start), overrules.on_scale(name, base)
    if name == "movement":
        start, base, value = map(movement.shown, (start, base, value))
    causes = [f"{'overruled' if overruled else _source(creature, name)}: {signed(base)}"]
    if start != base:
        causes.append(f"armour: {signed(start - base, '+')}")
    of_scores = _of_scores(creature, name, effect)
    causes += [f"{score}: {signed(amount, '+')}" for score, amount in of_scores if amount]
    by_score = sum(amount for _, amount in of_scores)
    if by_conditions := value - start - by_score:
        causes.append(f"{_what_else(creature)}: {signed(by_conditions, '+')}")
    return Figure(value, causes, overruled)


def _what_else(creature: Creature) -> str:
    if not creature.powers.modifiers:
        return "conditions"
    return "powers and conditions" if creature.modifiers else "powers"


def _of_scores(creature: Creature, name: str, effect: str) -> list[tuple[str, int]]:
    """What each score does to the number."""
    if effect:
        game = in_play()
        better = game.armour.direction if name == "AC" else game.attack.number(1) - game.attack.number(0)
        return [(each.name, better * ability_scores.added(creature, each)) for each in ability_scores.terms(effect)]
    found = []
    for column in (each for each in in_play().saves.names if numbers.name_of_save(each) == name):
        for term in score_bonuses.in_saves():
            added = Modifier(term.number, ability_scores.added(creature, term), term.when)
            found.append((term.name, throws.in_the_number(column, [added])))
    return found


def _source(creature: Creature, name: str) -> str:
    block = creature.block
    given = {"AC": block.ac, "morale": block.morale, "movement": block.movement}
    if name in given:
        return "usual" if given[name] is None else "stat line"
    if numbers.base(block, name) != numbers.base(progression.by_the_tables(block), name):
        return "stat line"
    if kind := classes.of(block):
        return f"{kind.label} {creature.level}"
    if block.hd:
        return f"HD {block.hd}"
    return f"level {creature.level}" if classes.names() else "usual"
