"""The stored AC of one with no armour, and the dice that are the same in every game."""

UNARMOURED = 9
WEAPON = "1d6"
BONUS_DIE = "1d6"
