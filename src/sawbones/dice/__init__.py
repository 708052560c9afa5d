"""Dice: notation, rolling and exact distributions."""

from sawbones.dice.distributions import Distribution, bounds, distribution
from sawbones.dice.notation import parse
from sawbones.dice.rolling import Roll, roll

__all__ = ["Distribution", "Roll", "bounds", "distribution", "parse", "roll"]
