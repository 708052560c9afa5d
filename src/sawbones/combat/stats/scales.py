"""Armour, between how it is stored, what it is, and how the game in play writes it.

In every game a stat block stores 9 less the points of armour.
"""

from sawbones.combat.stats.attack_arithmetic import UNARMOURED
from sawbones.rules import games


def armour_points(stored: int | None) -> int:
    return 0 if stored is None else UNARMOURED - stored


def stored_armour(points: int) -> int:
    return UNARMOURED - points


def armour_number(stored: int | None) -> int:
    """As the game counts it."""
    return games.in_play().armour.number(armour_points(stored))


def read_armour(number: int) -> int:
    """From the game's number to the stored one."""
    return stored_armour(games.in_play().armour.points(number))


def armour_shown(stored: int | None, has_shield: bool = False) -> str:
    """Without its name, which is `game.armour.called`."""
    return games.in_play().armour.shown(armour_points(stored), has_shield)
