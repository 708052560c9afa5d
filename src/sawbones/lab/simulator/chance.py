"""Random numbers: the top half of a 64-bit congruential generator, and one look-up in an alias table for any dice."""

from typing import Any

import numpy as np

from sawbones.lab.simulator.state import Battle, Die

LOW = 2**32 - 1
_MULTIPLIER = np.uint64(0xF1357AEA2E62A9C5)  # from Steele and Vigna's tables of spectrally good multipliers
_STEP, _FIRST, _SECOND = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_1, _27, _30, _31, _32 = np.uint64(1), np.uint64(27), np.uint64(30), np.uint64(31), np.uint64(32)


def draw(battle: Battle) -> int:
    """32 random bits. They were made on the call before, so nothing waits for them."""
    bits = battle.random
    battle.random = bits * battle.multiplier
    return int(np.int64(bits >> _32))


def reseed(battle: Battle, seed: int, fight: int) -> None:
    """Each fight has its own short stream, seeded by SplitMix64, so it does not matter which thread plays it."""
    battle.random = scramble(scramble(np.uint64(seed)) + np.uint64(fight) * _STEP) | _1
    battle.multiplier = _MULTIPLIER  # one instruction to load, where the constant takes four to build


def scramble(bits: Any) -> Any:
    bits = (bits ^ (bits >> _30)) * _FIRST
    bits = (bits ^ (bits >> _27)) * _SECOND
    return bits ^ (bits >> _31)


def position(battle: Battle) -> int:
    """Differs after any roll."""
    return int(np.int64(battle.random >> _32))


def below(battle: Battle, limit: int) -> int:
    return draw(battle) * limit >> 32


def d20(battle: Battle) -> int:
    return (draw(battle) * 20 >> 32) + 1


def roll(battle: Battle, die: Die) -> int:
    scaled = draw(battle) * die.size
    column = battle.columns[die.first + (scaled >> 32 & LOW)]
    return column.usual + (column.change & ((scaled & LOW) - column.split) >> 32)


def roll_often(battle: Battle, die: Die) -> int:
    """The same as `roll`. It is quicker where one kind of dice comes again and again, and slower elsewhere."""
    if die.is_even:
        return die.lowest + below(battle, die.size)
    return roll(battle, die)
