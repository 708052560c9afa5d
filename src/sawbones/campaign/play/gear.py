"""Silver and magic arms, armour and rings work for whoever has them in their own pack."""

import re
from typing import TYPE_CHECKING

from sawbones.campaign.play.play import Play
from sawbones.combat import abilities, items, mustering, numbers
from sawbones.combat.creature import Creature
from sawbones.combat.enchantments import PLUS
from sawbones.combat.statblock import Attack

if TYPE_CHECKING:
    from sawbones.kit.equipment import Ware


_SILVER = re.compile(r"\bsilver(ed)?\b")
_VALUABLE = " gp)"  # how the name of a thing that is only treasure ends


def follow_packs(play: Play) -> None:
    """After each command, for those whose special things have come or gone."""
    for creature in play.looked_at():
        special = [name for name in creature.items if _is_special(name)]
        if set(special) != set(creature.gear) and creature.state != "dead" and mustering.is_person(creature.block):
            _refit(play, creature, special)


def _is_special(name: str) -> bool:
    return not name.endswith(_VALUABLE) and bool(PLUS.search(name) or _SILVER.search(name) or items.worn_file(name))


def _refit(play: Play, creature: Creature, special: list[str]) -> None:
    from sawbones.campaign.adventure import arms
    from sawbones.campaign.adventure.state import kit_of
    from sawbones.kit.equipment import price_list

    wares, before = price_list(kit_of(play)), _summary(creature)
    creature.block = creature.block.model_copy(deep=True)
    for name in [each for each in creature.gear if each not in special]:
        _put_down(creature, name)
        arms.after_losing(play, creature, name)
    for name in special:
        if name not in creature.gear:
            _take_up(creature, name, ware_in(name, wares))
    _wear_the_best(creature, wares)
    if _summary(creature) != before:
        play.say([creature, f" now has {_summary(creature)}."], play.is_ally(creature))


def _summary(creature: Creature) -> str:
    held = (f"{each[0].name or 'weapon'} ({numbers.damage(creature, each[0])})" for each in numbers.routines(creature))
    return f"AC {numbers.armour_class(creature)}, and {' or '.join(held)}"


def ware_in(name: str, wares: dict[str, "Ware"]) -> "Ware | None":
    """The longest name that fits, so that a short sword is not a sword. What it is good against does not count."""
    head = re.split(r",| against | vs\b", name)[0]
    plain = [each for each in wares if not _SILVER.search(each) and re.search(rf"\b{re.escape(each)}\b", head)]
    return wares[max(plain, key=len)] if plain else None


def _plus(name: str) -> int:
    found = PLUS.search(name)
    return int(found[0]) if found else 0


def as_weapon(name: str, ware: "Ware") -> Attack:
    plus = _plus(name)
    title = "silver " * bool(_SILVER.search(name)) + ware.name + (f" {plus:+d}" if plus else "")
    return abilities.with_damage(Attack(name=title, damage=ware.damage, missile=ware.missile), plus)


def _take_up(creature: Creature, name: str, ware: "Ware | None") -> None:
    block, creature.gear[name] = creature.block, 0
    if worn := items.worn_file(name):
        block.tags = list(dict.fromkeys([*block.tags, *worn.heading.granted_to]))
    elif ware and ware.damage:
        weapon = as_weapon(name, ware)
        if not weapon.missile and block.character_class:
            weapon = abilities.with_damage(weapon, abilities.built_in(creature, "damage"))
        if all(each.name != weapon.name for routine in block.routines for each in routine):
            block.other_routines.append([weapon])


def _put_down(creature: Creature, name: str) -> None:
    block = creature.block
    _better_armour(creature, -creature.gear.pop(name))
    if worn := items.worn_file(name):
        block.tags = [tag for tag in block.tags if tag not in worn.heading.granted_to]


def _wear_the_best(creature: Creature, wares: dict[str, "Ware"]) -> None:
    """One suit, if it is better than what the stat line has, and one shield."""
    _better_armour(creature, -sum(creature.gear.values()))
    creature.gear = dict.fromkeys(creature.gear, 0)
    has_shield = "shield" in creature.block.tags or "shield" in creature.items
    dexterity = abilities.built_in(creature, "armour") if creature.block.character_class else 0
    suit_now = numbers.base(creature.block, "AC") + has_shield + dexterity
    suits, shields = {}, {}
    for name in creature.gear:
        ware = ware_in(name, wares) if _plus(name) else None
        if ware and ware.ac is not None:
            suits[name] = suit_now - (ware.ac - _plus(name))
        elif ware and ware.name == "shield":
            shields[name] = _plus(name) + (not has_shield)
    for gains in (suits, shields):
        best = max(gains, key=gains.__getitem__, default="")
        if best and gains[best] > 0:
            creature.gear[best] = gains[best]
            _better_armour(creature, gains[best])


def _better_armour(creature: Creature, by: int) -> None:
    if by:
        creature.block.ac = numbers.base(creature.block, "AC") - by
