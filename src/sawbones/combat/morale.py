"""Morale for the table and the simulator. Written in the subset of Python that Numba compiles."""

DICE = "2d6"


def checks_due(size: int, lost: int) -> int:
    """How many checks a side owes by now: one at its first loss, and one at half. Both at once are one roll."""
    return 0 if lost == 0 else 2 if 2 * lost >= size else 1


def holds(rolled: int, morale: int, bonus: int) -> bool:
    """Morale 12 never breaks and morale 2 never stands, whatever the bonus."""
    return morale >= 12 or (morale > 2 and rolled <= morale + bonus)
