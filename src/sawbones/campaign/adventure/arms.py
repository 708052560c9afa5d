"""Weapons as things: which items they are, which of them is in hand, and what the fallen leave."""

import re
from collections.abc import Iterable

from sawbones import dice, limits
from sawbones.campaign.adventure import armour, state
from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain
from sawbones.campaign.play import gear
from sawbones.catalog.statlines.attacks import ARMS, is_missile
from sawbones.combat import abilities, attacks, weapons
from sawbones.combat.creature import Creature
from sawbones.combat.statblock import Attack
from sawbones.errors import Refusal
from sawbones.kit import equipment
from sawbones.kit.equipment import FIST, Ware

_ARM = re.compile(rf"(?:{ARMS})\b")
_NOT_HELD = re.compile(r"\b(arrow|bolt|boulder|rock|thrown|spike)s?\b")


def _is_an_arm(name: str) -> bool:
    return bool(_ARM.search(name)) and not _NOT_HELD.search(name)


def _wares(game: Game) -> dict[str, Ware]:
    return equipment.price_list(state.kit_of(game))


def weapons_among(game: Game, items: Iterable[str]) -> dict[str, Attack]:
    """Each with its own plus, and no STR. One that neither the price list nor a foe has dice for does the usual."""
    wares, taken, found = _wares(game), state.spoils(game).arms, {}
    for item in items:
        ware = gear.ware_in(item, wares)
        if ware and ware.damage:
            found[item] = gear.as_weapon(item, ware)
        elif item in taken:
            found[item] = taken[item]
        elif _is_an_arm(item) and not ware:
            usual = Attack(name=item.partition(",")[0], damage=attacks.WEAPON, missile=is_missile(item))
            found[item] = abilities.with_damage(usual, usual.plus)
    return found


def within_reach(game: Game, creature: Creature) -> dict[str, str]:
    """What it could wield, by name, and the item to fetch from the party's store for each; "" for its own."""
    stored = weapons_among(game, game.table.items if game.is_ally(creature) else ())
    own = [*ready(creature), *(each.name for each in weapons_among(game, creature.items).values())]
    return dict.fromkeys(own, "") | {each.name: item for item, each in stored.items() if each.name not in own}


def _carried(game: Game, creature: Creature) -> dict[str, Attack]:
    return {each.name: each for each in weapons_among(game, creature.items).values()}


def left_by(game: Game, foe: Creature) -> list[str]:
    """The arms in its stat line, as items. A bare "weapon" is the cheapest on the price list that does as much."""
    wares, found = _wares(game), []
    for attack in (each for routine in foe.block.routines for each in routine if each.damage):
        name = plain(attack.name)
        if name in ("weapon", "by weapon"):
            melee = [ware for ware in wares.values() if ware.damage and not ware.missile]
            alike = [ware for ware in melee if ware.damage == attack.damage]
            alike = alike or [ware for ware in melee if ware.damage == attacks.WEAPON]
            found += [ware.name for ware in sorted(alike, key=lambda ware: (ware.two_hands, ware.gp))[:1]]
        elif _is_an_arm(name):
            if not ((ware := gear.ware_in(name, wares)) and ware.damage):
                state.spoils(game).arms[name] = Attack(name=name, damage=attack.damage, missile=attack.missile)
            found.append(name)
    return [name for name in dict.fromkeys(found) if name not in foe.items]


def _name(routine: list[Attack]) -> str:
    return plain(routine[0].name) if len({each.name for each in routine}) == 1 else ""


def ready(creature: Creature) -> dict[str, list[Attack]]:
    """Its routines that are one weapon each, by name."""
    return {_name(each): each for each in reversed(creature.block.routines) if _name(each)}


def _needs_both_hands(game: Game, attack: Attack) -> bool:
    ware = gear.ware_in(plain(attack.name), _wares(game))
    return not attack.missile and (ware.two_hands if ware else weapons.is_slow_weapon(attack))


def _clashes(game: Game, creature: Creature, attack: Attack) -> bool:
    return "shield" in creature.items and _needs_both_hands(game, attack)


def _with_strength(creature: Creature, attack: Attack) -> list[Attack]:
    """As its stat line would have it. A hireling's holds no modifiers."""
    counts = creature.block.character_class and not attack.missile
    return [abilities.with_damage(attack, abilities.built_in(creature, "damage") if counts else 0)]


def _set(game: Game, creature: Creature, routines: list[list[Attack]]) -> None:
    creature.block.attacks, *creature.block.other_routines = routines
    if game.table.fight and (aim := game.table.fight.aims.get(creature.id)):
        aim.weapon, aim.missile = "", False


def wield(game: Game, creature: Creature, name: str) -> None:
    """One of its own becomes the main routine. The others stay ready, but a two-hander goes back in the pack."""
    carried = _carried(game, creature)
    routine = ready(creature).get(name) or _with_strength(creature, carried[name])
    if creature.replaced_attacks is not None:
        raise Refusal(f'{creature.name}’s damage is overruled. First say "unset {creature.name} damage".')
    if _clashes(game, creature, routine[0]):
        raise Refusal(f"That takes both hands, and {creature.name} has a shield. Hand it to the party first.")
    others = [each for each in creature.block.routines if each != routine and _name(each) != FIST.name]
    others = [each for each in others if not (_name(each) in carried and _needs_both_hands(game, each[0]))]
    if len(others) >= limits.ROUTINES:
        raise Refusal(f"{creature.name} has too many weapons: the limit is {limits.ROUTINES}.")
    _set(game, creature, [routine, *others])


def after_buying(game: Game, creature: Creature, item: str) -> None:
    """A weapon is kept ready, and taken in hand if it is better. One that the referee typed stays in hand."""
    block, bought = creature.block, weapons_among(game, [item]).get(item)
    if len(block.routines) >= limits.ROUTINES:
        return
    melee = {name: each for name, each in _carried(game, creature).items() if not each.missile}
    in_hand = melee.get(_name(block.attacks))
    if creature.replaced_attacks is None and (in_hand or not block.attacks or _name(block.attacks) == FIST.name):
        choice = list(melee.values()) if in_hand and _clashes(game, creature, in_hand) else [in_hand, bought]
        free = [each for each in choice if each and not each.missile and not _clashes(game, creature, each)]
        if free and (best := max(free, key=lambda each: sum(dice.bounds(each.damage)))) != in_hand:
            wield(game, creature, best.name)
    if bought and bought.name not in ready(creature) and not _needs_both_hands(game, bought):
        block.other_routines = [*block.other_routines, _with_strength(creature, bought)]


def after_gaining(game: Game, creature: Creature, item: str) -> None:
    """Its first shield, helm or suit of a kind is put on, if its class may wear that."""
    if armour.is_worn(game, item) and equipment.may_wear(creature.block.character_class, item):
        after_buying(game, creature, item)
        armour.wear(game, creature, [each for each in creature.items if each != item])


def after_losing(game: Game, creature: Creature, item: str) -> None:
    """One who has parted with a thing no longer wears it, or attacks with it."""
    armour.after_losing(game, creature, item)
    lost = weapons_among(game, [item]).get(item)
    if not lost or lost.name not in ready(creature) or lost.name in _carried(game, creature):
        return
    block = creature.block
    left = [each for each in block.other_routines if _name(each) != lost.name]
    if _name(block.attacks) != lost.name:
        in_hand = block.attacks
    else:
        fist = _with_strength(creature, Attack(name=FIST.name, damage=FIST.damage))
        in_hand = next((each for each in left if not each[0].missile), fist)
    _set(game, creature, [in_hand, *(each for each in left if each is not in_hand)])
