"""What a creature's armour and weapons are made of, as far as its stat line and its pack tell."""

import re
from typing import TYPE_CHECKING

from sawbones.combat import abilities, attacks, mustering, progression
from sawbones.combat.statblock import Attack

if TYPE_CHECKING:
    from sawbones.combat.creature import Creature

FIST = Attack(name="fist", damage="1d2")
_METAL = re.compile(
    r"sword|axe|dagger|knife|mace|hammer|spear|javelin|pole[- ]?arm|halberd|glaive|pike|flail|lance|blade|scimitar"
    r"|sabre|cutlass|rapier|trident|morning ?star|sickle|scythe|\bweapon"
)
_PLUS = re.compile(r"(?<!\S)\+\d(?![^\s,])")
_LEVEL_OF_OGRES = 4  # from here up, a monster's AC is its hide


def name_of(attack: Attack) -> str:
    """As the place of a condition that is on it."""
    return attack.name.lower() or "weapon"


def is_metal(creature: "Creature", attack: Attack) -> bool:
    """A person's weapon that has no name is taken to be."""
    return mustering.is_person(creature.block) and bool(_METAL.search(name_of(attack)))


def plus_of(attack: Attack) -> int:
    """One that is only called magic counts as +1."""
    return abs(attack.plus) or int(bool(re.search(r"\b(magic|magical|enchanted)\b", name_of(attack))))


def fists(creature: "Creature") -> Attack:
    return abilities.with_damage(FIST, abilities.built_in(creature, "damage"))


def in_hand(creature: "Creature", attack: Attack) -> Attack:
    """The attack, or a fist in place of a person's melee weapon that is lost."""
    on_it = [each for each in creature.conditions if each.place.lower() == name_of(attack)]
    is_lost = any(each.modifiers.get("weapon", 0) < 0 for each in on_it)
    return fists(creature) if is_lost and not attack.missile and mustering.is_person(creature.block) else attack


def suit(creature: "Creature") -> tuple[int, int]:
    """The points of AC that it has from a suit of armour, and then from that suit's magic."""
    block = creature.block
    is_small = progression.level(block) < _LEVEL_OF_OGRES
    if block.ac is None or not mustering.is_person(block) or not (is_small or abilities.is_character(block)):
        return 0, 0
    shield, plus = int("shield" in block.tags or "shield" in creature.items or creature.lost_shield), 0
    for name in (name for name, gain in creature.gear.items() if gain):
        found = _PLUS.search(name)
        if found and "shield" in name:
            shield = 1 + int(found[0])
        elif found:
            plus = int(found[0])
    return max(0, attacks.UNARMOURED - block.ac - shield - abilities.built_in(creature, "armour") - plus), plus
