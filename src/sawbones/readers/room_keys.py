"""Telling a numbered list of rooms from a table. `sawbones.keys` reads one."""

import re
from collections.abc import Sequence

_NAME = re.compile(r"([^.:(]{2,50}?)[*_]*(?:[.:]| [-–—] | ?\||\t|$)")
_PLACE = re.compile(
    r"\b(?:entrance|entry|\w*rooms?|chamber|hall|hallway|corridor|passage|cave|cavern|crypt|tomb|cells?|cellar|lair|den"
    r"|vault|shrine|chapel|kitchen|pantry|larder|barracks|stairs?|armou?ry|library|gate|gatehouse|well|pit|empty)\b",
    re.IGNORECASE,
)


def are_rooms(rows: Sequence[str]) -> bool:
    """Whether the rows of a numbered list are mostly the name of a place, and then what is in it."""
    names = [_NAME.match(row) for row in rows]
    places = [name for name in names if name and name.end() < len(name.string) and _PLACE.search(name[1])]
    return 2 * len(places) >= len(rows)
