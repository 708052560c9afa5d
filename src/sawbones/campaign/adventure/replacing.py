"""A new weapon or suit of armour takes the place of one that rust or acid has ruined."""

from sawbones.campaign.adventure import arms, state
from sawbones.campaign.play import gear, wounds
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import Table
from sawbones.combat import arms as materials
from sawbones.combat import attacks, numbers
from sawbones.combat.creature import Condition, Creature
from sawbones.kit import equipment
from sawbones.kit.equipment import Ware


def before_gaining(play: Play, creature: Creature | Table, item: str) -> None:
    """The ruined one leaves the pack, so that the new one is taken up as the first of its kind would be."""
    if not isinstance(creature, Creature) or not creature.conditions or creature.state == "dead":
        return
    wares = equipment.price_list(state.kit_of(play))
    ware = gear.ware_in(item, wares)
    if weapon := arms.weapons_among(play, [item]).get(item):
        replace_weapon(play, creature, weapon.name)
    elif ware and ware.ac is not None and equipment.may_wear(creature.block.character_class, ware.name):
        _replace_suit(play, creature, ware, wares)


def is_lost(creature: Creature, weapon: str) -> bool:
    return any(each.modifiers.get("weapon", 0) < 0 for each in _on_weapon(creature, weapon))


def _on_weapon(creature: Creature, weapon: str) -> list[Condition]:
    on_it = (each for each in creature.conditions if each.place.lower() == weapon.lower())
    return [each for each in on_it if any(name.startswith("weapon") for name in each.modifiers)]


def _in_pack(play: Play, creature: Creature, weapon: str) -> list[str]:
    """One entry for each that it carries, with the ruined one."""
    carried = arms.weapons_among(play, creature.items)
    return [item for item, each in carried.items() if each.name == weapon for _ in range(min(2, creature.items[item]))]


def has_spare(play: Play, creature: Creature, weapon: str) -> bool:
    return len(_in_pack(play, creature, weapon)) > 1


def replace_weapon(play: Play, creature: Creature, weapon: str) -> None:
    if is_lost(creature, weapon):
        _discard(creature, _in_pack(play, creature, weapon)[:1])
        _end(play, creature, _on_weapon(creature, weapon), weapon)


def _replace_suit(play: Play, creature: Creature, new: Ware, wares: dict[str, Ware]) -> None:
    ruin = [each for each in creature.conditions if each.modifiers.get("suit", 0) < 0]
    if not ruin or new.ac is None:
        return
    suits = {item: ware.ac for item in creature.items if (ware := gear.ware_in(item, wares)) and ware.ac is not None}
    worn = sorted(suits, key=lambda item: (not creature.gear.get(item), suits[item]))[:1]
    ac = numbers.base(creature.block, "AC") + sum(materials.suit(creature)) - (attacks.UNARMOURED - new.ac)
    creature.block = creature.block.model_copy(update={"ac": ac})
    if "AC" not in creature.overrules and creature.block.character_class:
        creature.block.movement = equipment.equipped(state.kit_of(play), creature.block, [new.name]).movement
    creature.gear = {item: gain for item, gain in creature.gear.items() if item not in worn}
    _discard(creature, worn)
    _end(play, creature, ruin, "armour")


def _discard(creature: Creature, items: list[str]) -> None:
    left = {item: count - (item in items) for item, count in creature.items.items()}
    creature.items = {item: count for item, count in left.items() if count}


def _end(play: Play, creature: Creature, conditions: list[Condition], what: str) -> None:
    creature.conditions = [each for each in creature.conditions if each not in conditions]
    play.say([creature, f" replaces their {what}."], play.is_ally(creature))
    wounds.override(play, creature)
