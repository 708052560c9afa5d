"""Movement in the feet that the game's books give. It is stored in feet a turn."""

from sawbones.rules.games import in_play
from sawbones.rules.games.parts.stat_lines import FEET_A_ROUND


def shown(stored: int) -> int:
    return stored // _scale()


def stored(shown: int) -> int:
    return shown * _scale()


def _scale() -> int:
    from sawbones.catalog.statlines.styles import STYLES  # stat lines are slow to import

    own = in_play().stat_lines.styles[:1]
    is_by_the_round = any(style.feet_a_round for name, style in STYLES.items() if name in own)
    return FEET_A_ROUND if is_by_the_round else 1
