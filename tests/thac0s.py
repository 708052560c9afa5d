"""Attack and save bonuses as B/X's tables give them, which is where the tests' right answers come from."""

from sawbones.combat.creatures import numbers
from sawbones.combat.stats.statblock import StatBlock
from sawbones.rules.games import throws
from sawbones.rules.machine.modifiers import SAVING_THROWS


def thac0_of(holder):
    """Of a stat block, which may have none, or of a creature with no modifiers."""
    bonus = holder.attack_bonus if isinstance(holder, StatBlock) else numbers.base_attack(holder)
    return None if bonus is None else 19 - bonus


def save_bonus(creature, column):
    return throws.save(column).total(numbers.modifiers_to(creature, SAVING_THROWS))
