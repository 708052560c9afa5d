"""Movement in the feet that the game's books give. It is stored in feet a turn."""

from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.rules.games import in_play
from sawbones.rules.games.parts.stat_lines import FEET_A_ROUND


def shown(stored: int) -> int:
    return stored // _scale()


def stored(shown: int) -> int:
    return shown * _scale()


def in_words(creature: Creature) -> str:
    """As the game's stat lines have it. If they have none, only a change from the usual is shown."""
    lines, pace = in_play().stat_lines, numbers.movement(creature)
    if not lines.has_own_form:
        return f"{shown(pace)}′"
    if "movement" not in lines.forms:
        usual = numbers.base(creature.block, "movement")
        return f"{100 * pace // usual}%" if usual and pace != usual else ""
    feet = pace // FEET_A_ROUND
    return lines.range_within(feet) or f"{feet}′"


def _scale() -> int:
    from sawbones.catalog.statlines.styles import STYLES  # stat lines are slow to import

    own = in_play().stat_lines.styles[:1]
    is_by_the_round = any(style.feet_a_round for name, style in STYLES.items() if name in own)
    return FEET_A_ROUND if is_by_the_round else 1
