"""The table commands. A module holds those of one topic, and its docstring is their heading in the manual."""

from importlib import import_module

TOPICS = (
    "example",
    "roster",
    "harm",
    "time",
    "timers",
    "combat",
    "tactics",
    "saves",
    "magic",
    "conditions",
    "values",
    "aftermath",
    "items",
    "rewards",
    "players",
    "town",
    "exploring",
    "rooms",
    "maps",
    "generating",
    "notes",
    "house",
    "adopting",
)


def register() -> None:
    for module in TOPICS:
        import_module(f"{__name__}.{module}")
