"""What has been understood of a stat line, before the rest of its file has had its say."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from sawbones.catalog.statlines.styles import Style

USUAL_THAC0 = 19  # of one with no attack bonus


class Armour(NamedTuple):
    value: int
    scale: str  # "descending", "ascending", or "" for a bare number


@dataclass(slots=True, eq=False)
class Draft:
    style: "Style | None" = None
    values: dict[str, Any] = field(default_factory=dict)  # the StatBlock fields that were given, with any "thac0"
    is_own: bool = False  # it was read by the patterns of the game in play
    is_all_totals: bool = False  # even dice with no plus
    side: str = ""  # for a character, the side to join
    armour: Armour | None = None
    bonus: int | None = None  # to hit
    basic_fantasy: bool = False
    has_sizes: bool = False  # "HD 8/12/16", of which the first is taken
    pace: int | None = None  # movement that some games count by the round, and others by the turn
    title: str = ""  # words among the fields that could be its name
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # those of the notes that stood among the numbers
    weapons: list[str] = field(default_factory=list)  # named with no label and no dice
    doubts: list[str] = field(default_factory=list)  # a choice was made: an import says so
    conflicts: list[str] = field(default_factory=list)  # an import says so, and a typed line is refused
