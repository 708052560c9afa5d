"""Exact odds: of one fall, over a grid of falls, and for a creature as it lies on the table."""

from sawbones.lab.odds.exact import grid, odds
from sawbones.lab.odds.falls import Fall, Odds
from sawbones.lab.odds.table import Chances, chance_to_live

__all__ = ["Chances", "Fall", "Odds", "chance_to_live", "grid", "odds"]
