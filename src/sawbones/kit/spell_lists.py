"""The spell files as random tables, such as "cleric spell 1", so that there is no second list."""

from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.table_files import weighted
from sawbones.rules import library


@library.cached(4)
def tables() -> list[RandomTable]:
    """A reversed spell is learnt with its usual form, and is not listed."""
    lists: dict[str, list[str]] = {}
    for spell in library.of_sort("spell").values():
        for name, level in () if spell.heading.instead_of else spell.heading.lists.items():
            lists.setdefault(f"{name} spell {level}", []).append(spell.heading.title.lower())
    return [weighted(name, [(1, title) for title in titles]) for name, titles in sorted(lists.items())]
