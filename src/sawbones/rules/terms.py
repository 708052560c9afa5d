"""The scores, treatments and targets that every rule knows."""

from typing import Literal, get_args

ABILITIES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")
ABILITY_WORDS = {
    word: word[:3].upper() for word in ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
}
SAVES = ("death", "wands", "paralysis", "breath", "spells")
DANGERS = (*SAVES, "poison")  # what a rule can call for a save against, in any game

HD_BONUS = "HD bonus"  # the 1 of 4+1 hit dice
ARMOUR_WORN, ARMOUR_PLUS = "armour worn", "armour plus"  # the 4 and the 1 of chain mail +1
TO_HIT = "THAC0"  # the rule language's word, in every game, for 19 less the attack bonus
HIT_DIE = "hit die"  # its number of sides
TAKEN = "{} taken"  # the counter of what a death rule has taken off a score, which rest does not bring back
BROUGHT = "brought"  # the counter of the creatures that it has brought into being

# Every creature in a campaign has these, and a rule can change only the level. The numbers are a first-level fighter's.
FIXED_STATS = {"level": 1, "HD": 1, HD_BONUS: 0, "AC": 9, TO_HIT: 19, "morale": 7}
FIXED_STATS |= {ARMOUR_WORN: 0, ARMOUR_PLUS: 0, HIT_DIE: 8}
FIXED_STATS |= {f"{save}_save": 12 + at for at, save in enumerate(SAVES)}

# Every program knows these, in this order, so that their numbers are the same everywhere.
DAMAGE_TYPES = ("fire", "cold", "lightning", "acid", "poison", "gas")
IMMUNE = "immune to "  # starts a tag

FIST = "fist"  # the weapon of one who has none
FIRST_AID = "first aid"
KIT = "healer's kit"

Whom = Literal[
    "itself", "foes", "friends", "a hit", "its victim", "its victim's friends", "an attacker", "whoever hits it"
]
WHOM: dict[str, Whom] = {each: each for each in get_args(Whom)}  # by how a file says it
WHOM |= {"one foe": "foes", "one friend": "friends"}
