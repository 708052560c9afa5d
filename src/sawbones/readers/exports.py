"""A creature from another tool's export, which gives it in its own game's numbers, as totals."""

import re
from collections.abc import Sequence

from sawbones import dice, limits
from sawbones.catalog.statlines import Style
from sawbones.catalog.statlines.by_game import take_as_totals
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.text import as_dice
from sawbones.combat.lineups.fights import PARTY
from sawbones.combat.stats.statblock import Attack
from sawbones.errors import Refusal
from sawbones.readers.findings import Findings
from sawbones.readers.nested import number_at, text_at

Aimed = tuple[Attack, int | None]  # with its whole bonus to hit, if it has one


def needed(value: object, called: str, *paths: str, least: int = 0, most: int = 999) -> int:
    number = number_at(value, *paths)
    if number is None or not least <= number <= most:
        raise Refusal(f"Its {called} must be a whole number from {least} to {most}. Export it again.")
    return number


def damage_dice(written: str) -> str:
    rolled = as_dice(written)
    dice.parse(rolled or "0")
    return rolled


def named_draft(name: str, style: Style, is_character: bool) -> Draft:
    draft = Draft(style)
    draft.values["name"] = name[: limits.NAME_TEXT]
    draft.side = PARTY if is_character else ""
    return draft


def name_of(thing: object) -> str:
    return text_at(thing, "name").lower()[: limits.NAME_TEXT]


def thing_name(thing: object) -> str:
    """A list of things is parted by commas, so "Rope, 60'" is "rope (60')"."""
    name = name_of(thing).replace("oil, flask", "flask of oil")
    return re.sub(r"^([^(),]+), ([^()]+)$", r"\1 (\2)", name)


def give_routines(draft: Draft, routines: Sequence[Sequence[Aimed]]) -> None:
    """The first bonus is the creature's, and each attack keeps how far its own is from that."""
    routines = [each[: limits.ATTACKS_IN_A_ROUND] for each in routines if each][: limits.ROUTINES]
    first = next((total - attack.plus for each in routines for attack, total in each if total is not None), None)
    for attack, total in (aimed for each in routines for aimed in each):
        if total is not None and first is not None:
            draft.values["attack_bonus"], attack.bonus = first, total - attack.plus - first
    if routines:
        draft.values["attacks"], *draft.values["other_routines"] = ([each for each, _ in run] for run in routines)


def add_export(found: Findings, line: int, draft: Draft) -> None:
    take_as_totals(draft)
    found.drafts.append((line, draft))
