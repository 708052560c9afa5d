"""Handing things over, buying, selling and sharing out."""

import re

from sawbones.campaign.adventure import armour, arms, experience, replacing, state
from sawbones.campaign.adventure.loot import Holder, add, name_of, report
from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain
from sawbones.campaign.play.play import Play
from sawbones.catalog.statlines import singular
from sawbones.combat import numbers
from sawbones.combat.creature import Creature
from sawbones.errors import Refusal, did_you_mean
from sawbones.kit import equipment
from sawbones.kit.equipment import inventory
from sawbones.rules.terms import KIT
from sawbones.text.sentences import capital

GOLD = "gp"


def _pick(text: str, known: list[str], missing: str) -> tuple[int | None, str]:
    """The number, if one is given, and the item in "2 torches". Some words of its name will do."""
    names = {plain(name): name for name in known}
    if plain(text) in names:
        return None, names[plain(text)]
    number, name = re.findall(r"(?:([1-9][\d,]{0,10}) ?|an? |the )?(.*)", plain(text))[0]
    name = GOLD if name == "gold" else name
    exact = [each for each in names if each in (name, singular(name))]
    found = exact or [each for each in names if name and f" {singular(name)}" in f" {each}"]
    if len(found) != 1:
        hint = f" It could be {' or '.join(found[:6])}." if found else did_you_mean(name, names)
        raise Refusal(f'{missing} "{name[:60]}".{hint}')
    return int(number.replace(",", "")) if number else None, names[found[0]]


def read_owned(owner: Holder, text: str) -> tuple[int | None, str]:
    return _pick(text, [*owner.items, GOLD], f"{capital(name_of(owner))} has no one thing called")


def read_ware(game: Game, text: str) -> tuple[int | None, str]:
    return _pick(text, list(equipment.price_list(state.kit_of(game))), "The price list has no one thing called")


def _owned(owner: Holder, number: int | None, item: str) -> tuple[int, str]:
    """One, unless a number is given; but all of a kit's uses."""
    label = capital(name_of(owner))
    if item != GOLD and item not in owner.items:
        raise Refusal(f'{label} has no "{item[:60]}".')
    has = owner.gold if item == GOLD else owner.items[item]
    if item == GOLD and not number:
        raise Refusal(f"Say how much gold. {label} has {has:,} gp.")
    if number is None:
        number = has if item == KIT else 1
    if not 0 < number <= has:
        raise Refusal(f"{label} has only {has:,} of that.")
    return number, item


def hand(play: Play, giver: Holder, taker: Holder, number: int | None, item: str) -> None:
    if giver is taker:
        raise Refusal("Hand it to someone else.")
    number, item = _owned(giver, number, item)
    if item == GOLD:
        giver.gold, taker.gold = giver.gold - number, taker.gold + number
    else:
        _part_with(play, giver, item, number)
        replacing.before_gaining(play, taker, item)
        add(taker, item, number)
        if isinstance(taker, Creature) and taker.items[item] == number:
            arms.after_gaining(play, taker, item)
    what = f"{number:,} gp" if item == GOLD else item + (f" ×{number}" if number > 1 else "")
    report(play, "From ", giver, " to ", taker, f": {what}.")
    for holder in (giver, taker):
        if isinstance(holder, Creature) and armour.is_worn(play, item):
            _tell_gear(play, holder)


def worth(item: str) -> int:
    """Treasure carries its price in its name."""
    found = re.search(r"\((\d[\d,]{0,11}) gp\)$", item)
    return int(found[1].replace(",", "")) if found else 0


def sell(play: Play, owner: Holder, count: int | None, name: str) -> None:
    goods = [_owned(owner, count, name)] if name else [(number, item) for item, number in owner.items.items()]
    goods = [(number, item) for number, item in goods if worth(item)]
    if not goods:
        raise Refusal('Only treasure with a price can be sold. For anything else, name your own with "item".')
    price = sum(number * worth(item) for number, item in goods)
    for number, item in goods:
        _part_with(play, owner, item, number)
    owner.gold += price
    report(play, owner, f" sells {goods[0][1] if name else 'valuables'} for {price:,} gp.")


def buy(play: Play, owner: Holder, lots: int, name: str) -> None:
    kit = state.kit_of(play)
    wares = equipment.price_list(kit)
    if name not in wares or lots < 1:
        raise Refusal("Buy one or more of something on the price list.")
    ware = wares[name]
    price = lots * ware.gp
    purses: list[Holder] = [owner, play.table] if isinstance(owner, Creature) else [owner]
    if (funds := sum(max(0, purse.gold) for purse in purses)) < price:
        raise Refusal(f"That costs {price:,} gp, and there is only {funds:,} gp to hand.")
    replacing.before_gaining(play, owner, plain(name))
    owing, before = price, list(owner.items)
    for purse in purses:
        paid = min(owing, max(0, purse.gold))
        purse.gold, owing = purse.gold - paid, owing - paid
    add(owner, plain(name), lots * ware.lot)
    report(play, owner, f" buys {inventory({name: lots * ware.lot})}, for {price:,} gp.")
    if isinstance(owner, Creature) and (ware.effect or name in equipment.WORN):
        arms.after_buying(play, owner, plain(name))
        armour.wear(play, owner, before)
        _tell_gear(play, owner)


def wield(play: Play, creature: Creature, typed: str) -> None:
    known = arms.within_reach(play, creature)
    number, name = _pick(typed, list(known), f"{creature.name} can reach no one weapon called")
    if number not in (None, 1):
        raise Refusal("Wield one weapon at a time.")
    if replacing.is_lost(creature, name):
        known[name] = _spare(play, creature, name)
    if known[name]:
        hand(play, play.table, creature, 1, known[name])
    arms.wield(play, creature, name)
    report(play, creature, f" wields {creature.block.attacks[0].name}.")
    _tell_gear(play, creature)


def _spare(play: Play, creature: Creature, name: str) -> str:
    """For a weapon that is lost: the item to fetch from the party's store, or "" once its own spare is out."""
    if replacing.has_spare(play, creature, name):
        replacing.replace_weapon(play, creature, name)
        return ""
    for item, weapon in arms.weapons_among(play, play.table.items if play.is_ally(creature) else ()).items():
        if weapon.name == name:
            return item
    raise Refusal(f"{creature.name} has lost their {name}, and there is no other within reach.")


def _part_with(play: Play, owner: Holder, item: str, number: int) -> None:
    add(owner, item, -number)
    if isinstance(owner, Creature) and item not in owner.items:
        arms.after_losing(play, owner, item)


def _tell_gear(play: Play, creature: Creature) -> None:
    damage = ", ".join(numbers.damage(creature, each) for each in numbers.routine(creature))
    play.say([creature, f": AC {numbers.armour_class(creature)}, {damage} damage."])


def share(play: Play) -> None:
    """Fractions are dropped once, and what is left stays in the common store."""
    halves, gold = experience.halves(play), play.table.gold
    due = {number: gold * number // sum(halves.values()) for number in halves.values()}
    if not due or min(due.values()) < 1:
        raise Refusal(f"The party's {gold:,} gp will not go round.")
    for id_, number in halves.items():
        play.creature(id_).gold += due[number]
        play.table.gold -= due[number]
    shares = [f"{due[number]:,} gp a {name}" for number, name in ((2, "share"), (1, "half share")) if number in due]
    left = f" The party keeps the odd {play.table.gold:,} gp." if play.table.gold else ""
    play.say(f"The gold is shared out: {', and '.join(shares)}.{left}", True, "story")
