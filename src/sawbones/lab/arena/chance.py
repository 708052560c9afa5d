"""Random numbers: SplitMix64 (Steele, Lea and Flood), and one look-up in an alias table for any dice."""

import numpy as np

from sawbones.lab.arena.state import Die, Field, Setup

LOW = 2**32 - 1
_STEP, _FIRST, _SECOND = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_27, _30, _31 = np.uint64(27), np.uint64(30), np.uint64(31)


def draw(field: Field) -> int:
    """64 random bits."""
    bits = np.uint64(field.random) + _STEP
    field.random = bits  # type: ignore[assignment]
    bits = (bits ^ (bits >> _30)) * _FIRST
    bits = (bits ^ (bits >> _27)) * _SECOND
    return np.int64(bits ^ (bits >> _31))  # type: ignore[return-value]


def reseed(field: Field, seed: int, fight: int) -> None:
    """Each fight has its own stream, so it does not matter which thread plays it."""
    field.random = np.uint64(seed) + np.uint64(fight) * _STEP  # type: ignore[assignment]
    field.random = draw(field)


def below(field: Field, limit: int) -> int:
    return (draw(field) & LOW) * limit >> 32


def total(setup: Setup, die: Die, bits: int) -> int:
    """What the low 32 of these bits roll."""
    scaled = (bits & LOW) * die.size
    column = setup.columns[die.first + (scaled >> 32 & LOW)]
    low, high = column.low, column.high
    return high + (low - high) * ((scaled & LOW) < column.split)


def roll(setup: Setup, field: Field, die: Die) -> int:
    return total(setup, die, draw(field))
