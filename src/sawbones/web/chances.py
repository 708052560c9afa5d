"""A fallen creature's chance to live, in words."""

from fractions import Fraction

from sawbones.campaign.state import Table
from sawbones.combat.creature import Creature
from sawbones.errors import Refusal
from sawbones.rules import Rule


def _percent(chance: Fraction) -> str:
    """Only what is certain shows as 0% or 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{float(chance):.0%}"


def chances(table: Table, creature: Creature, rule: Rule, helper: Creature | None) -> str:
    from sawbones.lab.odds import chance_to_live

    try:
        found = chance_to_live(creature, rule, table.options.round_seconds, table.clock, bool(table.fight), helper)
    except Refusal:
        return "This rule has too many outcomes for odds at the table."
    if len(set(found)) == 1:
        return f"Lives: {_percent(found.now)}, with first aid or without"
    return "Lives: aid now {}, next round {}, never {}".format(*map(_percent, found))
