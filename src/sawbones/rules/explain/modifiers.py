"""Modifiers in words, for a sheet and for a rule's explanation."""

from collections.abc import Iterable

from sawbones.rules.games import throws
from sawbones.rules.machine import modifiers
from sawbones.rules.machine.modifiers import NUMBERS, WAYS, Modifier
from sawbones.text.sentences import signed


def in_words(given: Iterable[Modifier], joint: str = ", ") -> str:
    """Such as "−4 to hit, +2 saves against fire, no shield"."""
    return joint.join(map(_one, given))


def _one(modifier: Modifier) -> str:
    limits = [*throws.limits_of(modifier), modifier.harm and f"against {modifier.harm}"]
    limits.append(f"for each {modifier.per} hit points lost" if modifier.per else "")
    return " ".join(filter(None, [_change(modifier), *limits]))


def _change(modifier: Modifier) -> str:
    number, amount, way = NUMBERS[modifier.number], modifier.amount, modifier.way
    if number.is_state:
        return number.words if amount > 0 else f"an end to “{number.words}”"
    if way in (modifiers.ADVANTAGE, modifiers.DISADVANTAGE):
        return f"{WAYS[way]} {'on' if number.better > 0 else 'for'} {number.name}"
    if modifier.number == modifiers.MULTIPLIER and amount > 0:
        return {1: "double damage", 2: "triple damage"}.get(amount, f"damage × {amount + 1}")
    if way == modifiers.PLUS:
        return number.words.format(signed(max(amount, -100) if "%" in number.words else amount, "+"))
    if modifiers.PLUS in number.ways:
        return f"{number.name} {WAYS[way]} {signed(amount)}"
    return number.words.format(signed(amount))
