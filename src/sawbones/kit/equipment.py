"""The price list, and the numbers that gear gives."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import lru_cache

from pydantic import BaseModel, field_serializer

from sawbones.catalog import movement
from sawbones.catalog.items import read_attack, read_item
from sawbones.combat.creatures import ability_scores
from sawbones.combat.creatures.gear import armour
from sawbones.combat.creatures.gear.item_files import unit
from sawbones.combat.specials import powers
from sawbones.combat.stats import scales
from sawbones.combat.stats.item import PLAIN, Item
from sawbones.combat.stats.statblock import Attack, StatBlock
from sawbones.errors import Refusal
from sawbones.kit.game_tables import PRICE_LIST, inherited
from sawbones.kit.kit import Kit
from sawbones.kit.words import so_many
from sawbones.rules import games, library
from sawbones.rules.games import GameRules, score_bonuses
from sawbones.rules.games.parts.wares import Ware, read_ware
from sawbones.rules.machine import modifiers
from sawbones.rules.terms import ARMOUR_WORN, FIST
from sawbones.text import durations

_WORN = ("helm", "shield")  # beside armour


@lru_cache(maxsize=1024)
def _ware(row: str, game: GameRules) -> Ware:
    name, _, terms = row.rpartition(":")
    try:
        if name.strip():
            return read_ware(name.strip(), terms, game.kit.coins, game.armour, allows_remarks=True)
    except Refusal:
        pass
    example = f"sword: {game.kit.coins.sum(10)}, damage 1d8"
    raise Refusal(f'Cannot read "{row}" in the price list. Write it as "{example}".')


def price_list(kit: Kit) -> dict[str, Ware]:
    return {ware.name: ware for ware in (_ware(row, kit.game) for row in kit.rows(PRICE_LIST))}


def effect_of(ware: Ware) -> str:
    scale = games.in_play().armour
    if ware.armour is None or (ware.shield and ware.armour == 1):
        return ware.damage
    if not ware.is_suit:
        return f"{scale.called} {ware.armour:+d}"
    return f"{scale.called} {scale.number(ware.armour) if scale.also_shown else scale.shown(ware.armour)}"


class Prices(BaseModel):
    wares: list[Ware]
    note: str = ""

    @field_serializer("wares")
    def _with_ac(self, wares: list[Ware]) -> list[dict[str, object]]:
        """Scripts read a suit's AC."""
        scale = games.in_play().armour
        return [asdict(each) | {"ac": scale.number(each.armour or 0) if each.is_suit else None} for each in wares]

    def __str__(self) -> str:
        rows = ((inventory({each.name: each.lot}), games.money().price(each.price), each) for each in self.wares)
        lines = [f"{name:<26}{price:>9}  {effect_of(ware)}".rstrip() for name, price, ware in rows]
        return "\n".join(filter(None, [*lines, self.note]))


def prices(kit: Kit) -> Prices:
    if not (wares := list(price_list(kit).values())):
        raise Refusal(f'{kit.game.title} has no price list. Under "kit:", add lines like: sells sword: 10, damage d8')
    return Prices(wares=wares, note=borrowed_prices(kit))


def borrowed_prices(kit: Kit) -> str:
    """For the referee, if the game's price list starts from another game's."""
    if PRICE_LIST not in kit.tables or not kit.tables.comes_from(PRICE_LIST, inherited(kit.game)):
        return ""
    return f"Where the file for {kit.game.title} gives no price, it is {library.games()[0].heading.title}’s."


def held_by_scores(block: StatBlock, number: int, when: int = modifiers.ALWAYS, armour_worn: int = 0) -> int:
    """What the game adds to one of its numbers. A score that it lacks adds nothing."""
    known = block.stats | {score_bonuses.LEVEL: block.level or 1, ARMOUR_WORN: armour_worn}
    terms = (each for each in score_bonuses.listed() if each.counts(number, when) and each.reads in known)
    return sum(each.of(known[each.reads]) for each in terms)


def equipped(kit: Kit, block: StatBlock, items: Iterable[str]) -> StatBlock:
    """The block with the armour, weapons, movement and tags that these things give, and what its scores add."""
    wares = price_list(kit)
    read = {name: read_item(name, wares) for name in items}
    held = [item for name, item in read.items() if name in wares or "(" in name]
    suit = max((each for each in held if each.kind == "armour"), key=armour.points_of, default=PLAIN)
    has_shield = any(each.kind == "shield" for each in held)
    melee = [each for each in held if each.called and not each.missile]
    missiles = [each for each in held if each.called and each.missile]
    weapon = next(iter(melee or missiles), Item(called=FIST, damage=kit.game.attack.unarmed))
    has_shield &= not weapon.needs_both_hands
    spares = [each for each in held if each.called and each is not weapon and not each.needs_both_hands]

    def routine(item: Item) -> list[Attack]:
        strength = 0 if item.missile else held_by_scores(block, modifiers.DAMAGE, modifiers.IN_MELEE)
        return [read_attack(item.called, ability_scores.plus(item.damage, strength), missile=item.missile)]

    worn = suit.armour + sum(each.armour for each in held if each.kind == "piece")
    worn += max(each.armour for each in held if each.kind == "shield") if has_shield else 0
    nimbleness = 0 if suit.alone else held_by_scores(block, modifiers.ARMOUR, armour_worn=suit.armour)
    changes = {
        "ac": scales.stored_armour(worn + nimbleness),
        "attacks": routine(weapon),
        "other_routines": list(map(routine, spares)),
        "movement": (suit.movement or armour.WALKING_PACE) if kit.game.kit.pace_in_armour else None,
        "tags": [tag for tag in block.tags if tag not in _WORN] + ["shield"] * has_shield + ["helm"] * ("helm" in read),
    }
    return block.model_copy(update=changes)


def fighting_numbers(block: StatBlock, is_a_card: bool = False) -> list[str]:
    """With what its powers always add. They are in the game's own words, without those that it has no use for."""
    always, scale = powers.of(block).modifiers, games.in_play().armour

    def added(number: int, when: int = modifiers.ALWAYS) -> int:
        return modifiers.total(0, always, number, modifiers.PLUS, when, 0)

    def weapon(attack: Attack) -> str:
        more = added(modifiers.DAMAGE, modifiers.of_a_blow(attack.missile))
        return f"{attack.name} {ability_scores.plus(attack.damage, more)}"

    points = scales.armour_points(block.ac) + added(modifiers.ARMOUR)
    shown = scale.number(points) if scale.also_shown and not is_a_card else scale.shown(points, "shield" in block.tags)
    attacks = [each for routine in block.routines for each in routine]
    bonus = block.attack_bonus
    found = [
        f"{scale.called} {shown}",
        f"hp {block.hp[0]}",
        "" if bonus is None else games.in_play().attack.named(bonus + added(modifiers.ATTACKS, modifiers.IN_MELEE)),
        " or ".join(map(weapon, attacks[: 1 if is_a_card else None])),
        "" if block.morale is None else f"morale {block.morale}",
        "" if block.movement is None else f"moves {movement.shown(block.movement)}'",
    ]
    return list(filter(None, found))


def inventory(items: Mapping[str, int]) -> str:
    return ", ".join(_stack(name, count) for name, count in items.items())


def _stack(name: str, count: int) -> str:
    if measure := unit(name):
        return f"{name} ({durations.counted(count, measure)})"
    return name if count == 1 else so_many(count, name)
