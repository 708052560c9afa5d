"""Things coming into a pack and leaving it. This is the door: a name is read here, and its record then goes with it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sawbones.campaign.game import Game
from sawbones.campaign.play import wounds
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import Table
from sawbones.catalog import movement
from sawbones.combat.creatures import numbers, overrules
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.creatures.gear import armour, pack, weapons
from sawbones.combat.stats import classes, nature
from sawbones.combat.stats.item import PLAIN, Item
from sawbones.rules import games
from sawbones.rules.games import money
from sawbones.rules.machine import modifiers

if TYPE_CHECKING:
    from sawbones.rules.games.parts.wares import Ware

Holder = Creature | Table


def wares(game: Game) -> dict[str, "Ware"]:
    from sawbones.kit.equipment import price_list  # the kit is slow to import
    from sawbones.kit.kit import Kit

    return price_list(Kit(0, game.own_tables))


def read(game: Game, name: str) -> Item:
    from sawbones.catalog.items import read_item

    return read_item(name, wares(game))


def record(owner: Holder, name: str) -> Item:
    return owner.item_records.get(name, PLAIN)


def stack_for(owner: Holder, name: str, item: Item) -> tuple[str, Item]:
    """Things of one name that differ are kept apart, as "sword" and "sword (2)"."""
    own = _in_stat_line(owner, item) if name not in owner.item_records else None
    number = 2 if own and _nature(own) != _nature(item) else 1
    first = own or owner.item_records.get(name)
    looks_the_same = first and (first.seems or item.seems) and _nature(first.seen) == _nature(item.seen)
    while True:
        mark = f" ({number})" if number > 1 else ""
        marked = renamed(item, item.called + mark) if item.called else item
        marked = marked.but(secret_mark=mark) if mark and looks_the_same else marked
        held = owner.item_records.get(name + mark, marked)
        # A cursed potion is the referee's to play, so it lies among those that it passes for.
        if held == marked or (held.seen == item.seen and item.kind == "other" and not (held.grants or item.grants)):
            return name + mark, marked if item.seems else held
        number += 1


def _in_stat_line(owner: Holder, item: Item) -> Item | None:
    """The weapon of that name that its stat line gives it."""
    routines = owner.block.routines if isinstance(owner, Creature) and item.called else []
    return next((each[0].weapon for each in routines if weapons.sole_name(each) == item.called), None)


def _nature(weapon: Item) -> tuple[object, ...]:
    return weapon.plus, weapon.material, weapon.damage_type, weapon.seems


def renamed(weapon: Item, called: str) -> Item:
    return weapon.but(called=called, seems=weapon.seems and weapon.seems.but(called=called))


def put(play: Play, owner: Holder, name: str, count: int, item: Item | None = None, is_loot: bool = False) -> str:
    """Gives the name of its stack. With no record it joins the stack of that name, or else its name is read.

    A thing that comes with no record has come from nowhere, so it may be one that its owner has had all along.
    """
    may_be_own, known = item is None, owner.item_records.get(name)
    name, item = stack_for(owner, name, item or (known if known and not known.seems else read(play, name)))
    if not isinstance(owner, Creature):
        owner.items[name], owner.item_records[name] = owner.items.get(name, 0) + count, item
        return name
    is_one_more = not (may_be_own or name in owner.item_records or is_lost(owner, item.called))
    count += bool(is_one_more and _in_stat_line(owner, item))  # or it would lose its own by passing this one on
    is_wanted = _is_wanted(play, owner, item, is_loot)
    if owner.state != "dead" and (is_wanted or item.called):
        _clear_away_ruins(play, owner, item)
    is_first = name not in owner.items
    owner.items[name], owner.item_records[name] = owner.items.get(name, 0) + count, item
    if is_wanted and (is_first or item.armour):
        _take_up(play, owner, name, may_be_own and is_first)
    elif is_first:
        stow(owner, name, True)
    return name


def wear(play: Play, creature: Creature, name: str) -> None:
    _clear_away_ruins(play, creature, record(creature, name))
    _take_up(play, creature, name, False)


def take(play: Play, owner: Holder, name: str, count: int) -> Item:
    item = record(owner, name)
    owner.items = {each: left for each, left in (owner.items | {name: owner.items[name] - count}).items() if left > 0}
    if name not in owner.items:
        _forget(play, owner, name)
    return item


def move(play: Play, giver: Holder, taker: Holder, name: str, count: int) -> str:
    return put(play, taker, name, count, take(play, giver, name, count))


def equip(play: Play, creature: Creature, items: Mapping[str, int]) -> None:
    """For one whose stat line was made from these very things."""
    from sawbones.catalog.items import read_item

    known, in_line = wares(play), set(map(weapons.sole_name, creature.block.routines))
    creature.items, creature.item_records = dict(items), {name: read_item(name, known) for name in items}
    records = creature.item_records.items()
    creature.outfit.stowed = [name for name, item in records if item.called and item.called not in in_line]
    if "shield" not in creature.block.tags:  # both hands are on its weapon
        creature.outfit.stowed += [name for name, item in records if item.kind == "shield"]
    armour.take_stat_line(creature)


def deal_out(play: Play, band: list[Creature], treasure: str) -> None:
    """What their stat line says they have, such as "300 gp" for the band or "2d6 sp each"."""
    from sawbones.kit.treasure import carried

    for creature, share in zip(band, carried(treasure, len(band), play.roll_unasked), strict=True):
        creature.gold += share.coins.pop(money().main, 0)
        for coin, count in share.coins.items():
            put(play, creature, coin, count)
        for find in share.finds:
            put(play, creature, find.label, find.count, find.record(wares(play)))


def follow(play: Play) -> None:
    """After each command, for what was used up, and for what a rule gave or took."""
    owners: list[Holder] = [play.table, *play.looked_at()]
    for owner in owners:
        if owner.items.keys() == owner.item_records.keys():
            continue
        for name in [each for each, item in owner.item_records.items() if each not in owner.items and not item.thrown]:
            _forget(play, owner, name)
        for name in [each for each in owner.items if each not in owner.item_records]:
            put(play, owner, name, owner.items.pop(name))


def _is_wanted(game: Game, creature: Creature, item: Item, is_loot: bool) -> bool:
    """A person keeps ready a weapon that is silver, magic or for throwing, and wears what their class may.

    Plain armour is only carried if it is loot, and so is a suit that is given to a foe who has armour already.
    """
    if _in_stat_line(creature, item) or not (item.called or item.armour or item.grants):
        return True
    if not nature.is_person(creature.block):
        return False
    if item.called:
        return (item.seen.is_special or item.thrown) and not clashes(creature, item)
    is_a_foes_spare = item.kind == "armour" and not game.is_ally(creature) and armour.points(creature) > 0
    if item.armour and not item.seen.enchantment and (is_loot or is_a_foes_spare):
        return False
    kind = classes.of(creature.block)
    return not (item.armour and kind) or kind.may_wear(item.base)


def _take_up(play: Play, creature: Creature, name: str, may_be_own: bool) -> None:
    item = record(creature, name)
    stow(creature, name, False)
    if item.armour and not item.enchantment and may_be_own:
        _know_again(play, creature, item)
    if name in armour.plain_shields(creature) and "shield" not in creature.block.tags:
        creature.outfit.shield = 0  # it stands for one that a rule took
    if item.kind == "shield":
        _free_a_hand(play, creature)
    if creature.conditions and creature.state != "dead":  # one may have been waiting for this
        wounds.override(play, creature)


def _free_a_hand(game: Game, creature: Creature) -> None:
    """Two-handers go back in the pack, if it has any other melee weapon."""
    if all(each[0].missile or each[0].weapon.needs_both_hands for each in weapons.held(creature)):
        return
    in_hand = weapons.sole_name(numbers.routine(creature))
    for name, item in creature.item_records.items():
        if item.needs_both_hands:
            stow(creature, name, True)
            if item.called == in_hand:
                _draw_another(game, creature)


def _draw_another(game: Game, creature: Creature) -> None:
    melee = [each for each in weapons.held(creature) if not each[0].missile]
    creature.outfit.in_hand = weapons.sole_name(max(melee, key=weapons.force, default=[weapons.fists(creature)]))
    stop_aiming(game, creature)


def _know_again(play: Play, creature: Creature, item: Item) -> None:
    """A plain piece that is just what its stat line's AC stands for is that piece, and not one more."""
    outfit = creature.outfit
    may_hold_one = not games.in_play().armour.shield_stops  # otherwise a stat line names its shield apart
    if item.kind == "shield" and may_hold_one and not outfit.shield and "shield" not in creature.block.tags:
        suits = [0, *(each.armour for each in wares(play).values() if each.is_suit)]
        outfit.suit -= item.armour * (outfit.suit - item.armour in suits)
    suit = record(creature, armour.best(creature, "armour"))
    if suit.armour == outfit.suit and not suit.enchantment:
        outfit.suit = 0


def stow(creature: Creature, name: str, is_stowed: bool) -> None:
    creature.outfit.stowed = [each for each in creature.outfit.stowed if each != name] + [name] * is_stowed


def _forget(play: Play, owner: Holder, name: str) -> None:
    """One who has parted with a thing no longer wears it, or attacks with it."""
    if not isinstance(owner, Creature):
        owner.item_records.pop(name, None)
        return
    block, item = owner.block, owner.item_records.pop(name, PLAIN)
    stow(owner, name, False)
    if name != "shield" or not owner.outfit.shield:
        block.tags = [tag for tag in block.tags if tag != name]
    if not item.called or any(each.called == item.called for each in owner.item_records.values()):
        return
    was_in_hand = item.called == (owner.outfit.in_hand or weapons.sole_name(block.attacks))
    block.attacks = [] if weapons.sole_name(block.attacks) == item.called else block.attacks
    block.other_routines = [each for each in block.other_routines if weapons.sole_name(each) != item.called]
    if was_in_hand:
        _draw_another(play, owner)
    stop_aiming(play, owner)


def stop_aiming(game: Game, creature: Creature) -> None:
    if game.table.fight and (aim := game.table.fight.aims.get(creature.id)):
        aim.weapon, aim.missile = "", False


def clashes(creature: Creature, weapon: Item) -> bool:
    return weapon.needs_both_hands and bool(armour.worn(creature, "shield"))


def carried(owner: Holder) -> dict[str, str]:
    """Its weapons by what attacks call them, each with its name in the pack."""
    return {item.called: name for name, item in owner.item_records.items() if item.called and name in owner.items}


@contextmanager
def telling(play: Play, *holders: Holder, always: bool = False) -> Iterator[None]:
    """Says afterwards how they are armed, if that has changed."""
    creatures = [each for each in holders if isinstance(each, Creature)]
    before = [(each, _summary(each), _summary(numbers.as_seen(each))) for each in creatures]
    yield
    for creature, told_before, seen_before in before:
        told, seen = _summary(creature), _summary(numbers.as_seen(creature))
        is_news = always or seen != seen_before  # to players, or the line itself would give a secret away
        if creature.state != "dead" and (is_news or told != told_before):
            play.say([creature, told], [creature, seen] if is_news and play.is_ally(creature) else False)


def _summary(creature: Creature) -> str:
    held = (f"{each[0].name or 'weapon'} ({numbers.damage(creature, each[0])})" for each in numbers.routines(creature))
    armour_now = f"{overrules.called('AC')} {numbers.armour_shown(creature)}"
    pace = movement.in_words(creature)
    return f": {armour_now}{pace and f', movement {pace}'}, {' or '.join(held)}."


def _clear_away_ruins(play: Play, creature: Creature, new: Item) -> None:
    """A new weapon or suit takes the place of one that is dented, or that rust or acid has ruined."""
    if new.called:
        replace_weapon(play, creature, new.called)
    ruin = [each for each in creature.conditions if spoils_armour(each)]
    if ruin and new.kind == "armour":
        if worn := armour.worn(creature, "armour"):
            take(play, creature, worn, 1)
        creature.outfit.suit = 0
        _end(play, creature, ruin, "armour")


def spoils_armour(condition: Condition) -> bool:
    return condition.place == "armour" or any(each.number == modifiers.NO_ARMOUR for each in condition.modifiers)


def is_of_gear(condition: Condition) -> bool:
    is_on_a_weapon = any(each.when & modifiers.WITH_THAT_WEAPON for each in condition.modifiers)
    return is_on_a_weapon or spoils_armour(condition) or condition.place == "shield"


def is_lost(creature: Creature, weapon: str) -> bool:
    return any(
        each.number == modifiers.NO_ATTACKS for on_it in _on_weapon(creature, weapon) for each in on_it.modifiers
    )


def _on_weapon(creature: Creature, weapon: str) -> list[Condition]:
    on_it = (each for each in creature.conditions if each.place.lower() == weapon)
    return [each for each in on_it if any(one.when & modifiers.WITH_THAT_WEAPON for one in each.modifiers)]


def replace_weapon(play: Play, creature: Creature, called: str) -> None:
    """If it is lost. It stays in hand, since another is about to be."""
    if is_lost(creature, called):
        if name := carried(creature).get(called):
            pack.use_one(creature, name)
        _end(play, creature, _on_weapon(creature, called), called)


def _end(play: Play, creature: Creature, conditions: list[Condition], what: str) -> None:
    creature.conditions = [each for each in creature.conditions if each not in conditions]
    play.say([creature, f" replaces their {what}."], play.is_ally(creature))
    wounds.override(play, creature)
