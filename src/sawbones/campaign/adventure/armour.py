"""Armour, shields and helms as things. AC follows them, but one that the referee set by hand is left alone."""

from sawbones.campaign.adventure.state import kit_of
from sawbones.campaign.game import Game
from sawbones.combat import abilities, numbers
from sawbones.combat.creature import Creature
from sawbones.kit import equipment


def is_worn(game: Game, item: str) -> bool:
    ware = equipment.price_list(kit_of(game)).get(item)
    return item in equipment.WORN or (ware is not None and ware.ac is not None)


def after_losing(game: Game, creature: Creature, item: str) -> None:
    if is_worn(game, item):
        wear(game, creature, [*creature.items, item])
        creature.block.tags = [tag for tag in creature.block.tags if tag != item]


def wear(game: Game, creature: Creature, before: list[str]) -> None:
    """`before` are the items that it had until now."""
    block, kit = creature.block, kit_of(game)
    bare = block.model_copy(update={"stats": {}})
    old = equipment.equipped(kit, bare, before)
    new = equipment.equipped(kit, bare, creature.items)
    # A hireling's stat line holds no modifiers.
    dexterity = abilities.built_in(creature, "armour") if block.character_class else 0
    if block.ac == numbers.base(old, "AC") - dexterity:
        block.ac = numbers.base(new, "AC") - dexterity
        block.movement = new.movement
    block.tags = list(dict.fromkeys(block.tags + new.tags))
