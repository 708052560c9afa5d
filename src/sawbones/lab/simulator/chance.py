"""Random numbers: the top half of a 64-bit congruential generator, and one look-up in an alias table for any dice."""

from sawbones.lab.simulator.state import Battle, Die

# Python's integers never wrap round, and compiled ones have a sign. With these masks, both keep the same bits.
_LOW, _WHOLE = 2**32 - 1, 2**64 - 1
_MULTIPLIER = 0xF1357AEA2E62A9C5  # from Steele and Vigna's tables of spectrally good multipliers
_STEP, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def draw(battle: Battle) -> int:
    """32 random bits. They were made on the call before, so nothing waits for them."""
    bits = battle.random
    battle.random = bits * battle.multiplier & _WHOLE
    return bits >> 32 & _LOW


def reseed(battle: Battle, seed: int, fight: int) -> None:
    """Each fight has its own short stream, seeded by SplitMix64, so it does not matter which thread plays it."""
    battle.random = scramble(scramble(seed) + fight * _STEP & _WHOLE) | 1
    battle.multiplier = _MULTIPLIER  # one instruction to load, where the constant takes four to build


def scramble(bits: int) -> int:
    bits = fold(bits, 30) * _FIRST & _WHOLE
    bits = fold(bits, 27) * _SECOND & _WHOLE
    return fold(bits, 31)


def fold(bits: int, places: int) -> int:
    return bits ^ (bits >> places & (1 << 64 - places) - 1)


def position(battle: Battle) -> int:
    """Differs after any roll."""
    return battle.random >> 32 & _LOW


def below(battle: Battle, limit: int) -> int:
    return draw(battle) * limit >> 32


def d20(battle: Battle) -> int:
    return (draw(battle) * 20 >> 32) + 1


def roll(battle: Battle, die: Die) -> int:
    scaled = draw(battle) * die.size
    column = battle.columns[die.first + (scaled >> 32)]
    return column.usual + (column.change & ((scaled & _LOW) - column.split) >> 32)


def roll_often(battle: Battle, die: Die) -> int:
    """The same as `roll`. It is quicker where one kind of dice comes again and again, and slower elsewhere."""
    if die.is_even:
        return die.lowest + below(battle, die.size)
    return roll(battle, die)
