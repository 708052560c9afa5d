"""What has been understood of a stat line, before the rest of its file has had its say."""

from typing import Any, NamedTuple


class Armour(NamedTuple):
    value: int
    scale: str  # "descending", "ascending", or "" for a bare number


class Draft:
    __slots__ = ("armour", "basic_fantasy", "bonus", "conflicts", "doubts", "notes", "paces_in_feet", "title", "values")

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}  # the StatBlock fields that were given
        self.armour: Armour | None = None
        self.bonus: int | None = None  # to hit
        self.basic_fantasy = False
        self.paces_in_feet = False  # Basic Fantasy counts them by the round, and the others by the turn
        self.title = ""  # words among the fields that could be its name
        self.notes: list[str] = []
        self.doubts: list[str] = []  # a choice was made: an import says so
        self.conflicts: list[str] = []  # an import says so, and a typed line is refused
