"""What foes carry, and how treasure comes to the party."""

from sawbones import limits
from sawbones.campaign import kit_state
from sawbones.campaign.game import Game
from sawbones.campaign.kit_state import Pockets
from sawbones.campaign.naming import find_many, find_one, kind_name, plain
from sawbones.campaign.play import packs
from sawbones.campaign.play.packs import Holder
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.state import PARTY, Table
from sawbones.campaign.storage.queries import allies_ever
from sawbones.campaign.store import Store
from sawbones.campaign.town import location
from sawbones.campaign.town.bodies import whereabouts
from sawbones.catalog.items import read_attack, read_item
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import item_files, pack, weapons
from sawbones.combat.creatures.standing import Standing
from sawbones.combat.stats import attack_arithmetic
from sawbones.combat.stats.item import Item
from sawbones.errors import Refusal
from sawbones.kit import groups
from sawbones.kit.equipment import inventory
from sawbones.kit.treasure import Find, Treasure, shares
from sawbones.rules.games import money
from sawbones.rules.games.coins import WHOLE
from sawbones.rules.games.parts.wares import Ware
from sawbones.text.plurals import plural
from sawbones.text.sentences import capital, listed

_FINDS_NAMED = 12
_NOBODY = "There is nobody to search: only prisoners and the fallen can be, where they lie, and each only once."


def read_holder(game: Game, text: str) -> Creature | None:
    """None is the party's common store."""
    return None if plain(text) in ("", PARTY, "the party") else find_one(game, text)


def name_of(owner: Holder) -> str:
    return owner.name if isinstance(owner, Creature) else "the party"


def report(play: Play, *words: str | Holder | Several, story: bool = False) -> None:
    """Players hear of it only if the holders are all friends whom they can see."""
    parts = ["the party" if isinstance(each, Table) else each for each in words]
    if isinstance(parts[0], str):
        parts[0] = capital(parts[0])
    seen = all(play.is_ally(each) for each in words if isinstance(each, Creature))
    play.say(parts, seen, "story" if story else "plain")


def worth(item: Item, count: int) -> int:
    """In copper. A wand's price is for the wand, and not for each charge."""
    return round(item.price * WHOLE) * (1 if item.unit else count)


def pocket(play: Play, owner: Holder, copper: int) -> int:
    """Gives the gold that it makes. Small change is kept until it makes a piece."""
    spoils = kit_state.spoils(play)
    gold, spoils.copper = divmod(spoils.copper + copper, WHOLE)
    owner.gold += gold
    return gold


def fill_pockets(play: Play, band: list[Creature], carrying: Treasure) -> None:
    for creature, own in zip(band, shares(carrying, len(band)), strict=True):
        play.put(f"{kit_state.POCKETS}{creature.id}", Pockets(treasure=own))


def leave_foes(play: Play) -> None:
    """The party is about to go somewhere else. The beaten can be searched again if it comes back."""
    where, here = kit_state.whereabouts(play), location.spot(play)
    left = [each for each in _beaten(play, earlier=True) if not is_taken_along(each)]
    where.foes_left_at = {each.id: where.foes_left_at.get(each.id, here) for each in left}


def is_taken_along(foe: Creature) -> bool:
    return foe.can_act or (foe.standing is Standing.PRISONER and foe.state != "dead")


def _is_at_hand(game: Game, foe: Creature) -> bool:
    left_at = kit_state.whereabouts(game).foes_left_at.get(foe.id)
    return left_at is None or is_taken_along(foe) or left_at.is_at(location.spot(game))


def _was_left(game: Game, friend: Creature) -> bool:
    return whereabouts(game).get(friend.id) == "left behind"


def _can_be_searched(game: Game, foe: Creature) -> bool:
    if game.is_ally(foe):
        return not foe.can_act and bool(foe.items or foe.gold) and not _was_left(game, foe)
    at_mercy = not foe.can_act or foe.standing.has_yielded
    pockets = game.get(f"{kit_state.POCKETS}{foe.id}", Pockets) if at_mercy else None
    in_reach = foe.standing.is_here or foe.standing is Standing.LEFT
    return at_mercy and in_reach and not (pockets and pockets.searched)


def unsearched(game: Game, earlier: bool = True) -> list[Creature]:
    return [each for each in _beaten(game, earlier) if _is_at_hand(game, each)]


def _beaten(game: Game, earlier: bool) -> list[Creature]:
    """Beaten foes on the table and, with `earlier`, the last tableful cleared from it since experience was given."""
    ids = sorted({*game.table.present, *(game.table.defeated[-limits.COMBATANTS :] if earlier else ())})
    foes = [each for each in map(game.creature, ids) if not game.is_ally(each) and not each.hidden]
    return [each for each in foes if _can_be_searched(game, each)]


def unclaimed(game: Game, store: Store) -> list[Creature]:
    """Dead friends who still have their things, also once they are cleared from the table."""
    friends = map(game.glance, allies_ever(store, game.table))
    return [each for each in friends if each.state == "dead" and _can_be_searched(game, each)]


def read_bodies(game: Game, text: str) -> list[Creature]:
    """A side or a kind takes in the dead, and those cleared from the table."""
    bodies = unsearched(game)
    if plain(text) in game.table.sides:
        found = [each for each in bodies if each.side == plain(text)]
    else:
        found = [each for each in bodies if plain(text) == plain(plural(kind_name(each)))] or find_many(game, text)
    if not found:
        raise Refusal(_NOBODY)
    return found


def search(play: Play, who: list[Creature] | None, owner: Holder) -> None:
    if left := next((each for each in who or () if _was_left(play, each)), None):
        raise Refusal(f'{left.name} was left behind. If the party has gone back for them: "carry {left.name}".')
    bodies = [each for each in who or unsearched(play) if _can_be_searched(play, each) and each is not owner]
    bodies = [each for each in bodies if _is_at_hand(play, each)]
    if not bodies:
        raise Refusal(_NOBODY)
    # Foes that were added by name have their pockets filled now.
    bands: dict[str, list[Creature]] = {}
    for body in bodies:
        if not play.is_ally(body) and not play.get(f"{kit_state.POCKETS}{body.id}", Pockets):
            bands.setdefault(kind_name(body), []).append(body)
    kit = kit_state.kit_of(play)
    for band in bands.values():
        block = band[0].block.model_copy(update={"count": len(band), "hp": [each.max_hp for each in band]})
        fill_pockets(play, band, groups.group(kit, block).carrying)
    with packs.telling(play, owner):
        found = sum((_strip(play, body, owner) for body in bodies), Treasure())
        if not all(map(play.is_ally, bodies)):
            gain(play, found, owner, "searches the fallen, and finds")


def _strip(play: Play, body: Creature, owner: Holder) -> Treasure:
    """Its pack goes to the owner. Gives what else a foe has, since a friend's has earned its experience already."""
    key = f"{kit_state.POCKETS}{body.id}"
    found = (play.get(key, Pockets) or Pockets()).treasure
    if not play.is_ally(body):
        found += Treasure(coins={money().main: max(0, body.gold)}, finds=_arms_of(body, packs.wares(play)))
        body.gold = 0
        for name, count in list(body.items.items()):
            item = packs.record(body, name)
            if item.kind == "coins" and name in money().worth:
                found += Treasure(coins={name: count})
                packs.take(play, body, name, count)
            else:
                play.table.gold_won += worth(item, count) // WHOLE
        play.put(key, Pockets(searched=True))
    if body.items or body.gold:
        things = ", ".join(filter(None, (inventory(pack.as_known(body)), money().sum(body.gold) if body.gold else "")))
        report(play, owner, " takes from ", Several([body]), f": {things}.")
        for name, count in list(body.items.items()):
            packs.put(play, owner, name, count, packs.take(play, body, name, count), is_loot=True)
        owner.gold, body.gold = owner.gold + body.gold, 0
    return found


def _arms_of(foe: Creature, wares: dict[str, Ware]) -> list[Find]:
    """Those in its stat line. A bare "weapon" is the cheapest on the price list that does as much."""
    found = {}
    for attack in (each for routine in foe.block.routines for each in routine if each.damage and each.weapon.called):
        name, item = plain(attack.name), weapons.record_of(foe, attack)
        if item.called in ("weapon", "by weapon"):
            melee = [ware for ware in wares.values() if ware.damage and not ware.missile]
            alike = [ware for ware in melee if ware.damage == attack.damage]
            alike = alike or [ware for ware in melee if ware.damage == attack_arithmetic.WEAPON]
            for ware in sorted(alike, key=lambda ware: (ware.two_hands, ware.gp))[:1]:
                found[ware.name] = read_item(ware.name, wares)
        else:
            usual, as_read = read_item(name, wares), read_attack(name, missile=attack.missile).weapon
            found[name] = usual if usual.damage and usual.base in wares and attack.weapon == as_read else item
    carried = {each.called for each in foe.item_records.values()}
    return [Find(name=name, kind="weapon", item=item) for name, item in found.items() if item.called not in carried]


def gain(play: Play, found: Treasure, owner: Holder, verb: str) -> None:
    """Coins are changed into gold. They and anything with a price count for experience."""
    gold = pocket(play, owner, sum(money().worth[coin] * number for coin, number in found.coins.items()))
    play.table.gold_won += gold + sum(find.gp * find.count for find in found.finds)
    play.table.xp_found += found.xp
    coins = listed(f"{number:,} {coin}" for coin, number in found.coins.items())
    things = [each for each in (coins, *(find.spoken for find in found.finds)) if each]
    things += [f"{found.xp} XP"] * bool(found.xp)
    if len(things) > _FINDS_NAMED + 1:
        things[_FINDS_NAMED:] = [f"{len(things) - _FINDS_NAMED} things more"]
    if any(", " in each or " and " in each for each in things[:-1]):
        haul = f"{'; '.join(things[:-1])}; and {things[-1]}"
    else:
        haul = listed(things)
    report(play, owner, f" {verb} {haul or 'nothing'}.", story=True)
    notes, wares = kit_state.spoils(play).notes, packs.wares(play)
    for find in found.finds:
        count = find.count * (find.charges or play.roll_unasked(item_files.charges(find.label) or "1", "Charges"))
        name = packs.put(play, owner, find.label, count, find.record(wares), is_loot=True)
        if find.note or not find.known_as.startswith(find.name):
            truth = str(find.model_copy(update={"count": 1, "charges": 0}))
            notes[name] = list(dict.fromkeys([*notes.get(name, []), truth]))
            play.say(f"For the referee: {truth}.")
