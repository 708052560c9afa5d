"""Limits on what the lab is asked."""

from sawbones import limits
from sawbones.errors import Refusal

GRID_CELLS = 2_000
ODDS_STATES_AT_THE_TABLE = 5_000
DICE_TOTALS = 200_000  # of all the dice in a simulated fight
FIGHTS_IN_A_CAREER = 200
RULES_COMPARED = 20
WORKERS = 128


def too_many_conditions() -> Refusal:
    return Refusal(
        f"This rule gives one creature more than {limits.CONDITIONS} conditions at once, which is the limit. Guard"
        ' the step that gains them, like "if not bleeding: gain bleeding".'
    )
