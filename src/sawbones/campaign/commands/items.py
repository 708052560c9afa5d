"""Gear."""

import re

from sawbones import limits
from sawbones.campaign.adventure import correcting, loot, trading
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Anyone, Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import living, plain, split_who
from sawbones.campaign.play import packs
from sawbones.campaign.play.packs import Holder
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import PARTY
from sawbones.catalog.item_details import in_words
from sawbones.catalog.items import disguise, refuse_foreign_coin, split_count, usual_name
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import item_files, pack
from sawbones.combat.stats.item import Item
from sawbones.errors import Refusal
from sawbones.kit.treasure import read_find
from sawbones.rules.games import money
from sawbones.rules.terms import KIT
from sawbones.text.plurals import singular

KIT_USES = 10
_MEASURE = r"(?i)(ft|foot|feet|inch|yard)\b"


def _read_item(game: Game, text: str) -> Fields:
    """The number in "+1 sword", "50' rope", "10 foot pole" and "500 gp ruby" is part of the name."""
    common = re.match(rf"(?i){PARTY} ", text)
    who, rest = ([], text[common.end() :]) if common else split_who(game, text, in_play=True)
    if not re.search(r"[^\W\d]", rest):
        raise Misworded
    counted = re.fullmatch(rf"(?i)([+−-]?\d[\d,]*)(?: ?[x×] | |(?={money().pattern}$))(.+)", rest)
    if counted and not _is_a_measure(counted[2]) and not _is_a_plus(*counted.groups()):
        return {"who": who, "number": counted[1], "name": counted[2]}
    if re.match(r"(?i)[+−-]?\d*d\d+ |-", rest):
        raise Refusal(f'Cannot read a number and a name in "{rest[:40]}". Write it like 3 torches, or -1 rope.')
    return {"who": who, "name": re.sub(r"(?i)^an? ", "", rest)}


def _is_a_measure(name: str) -> bool:
    """A coin that is named for its metal may be what a thing is made of, as in "2 silver daggers"."""
    is_a_price = re.match(r"(?i)[pgesc]p .", name)
    return bool(is_a_price or re.match(_MEASURE, name))


def _is_a_plus(number: str, name: str) -> bool:
    """Coins and potions have none, so "+2 gp" is two more."""
    usual = usual_name(plain(name))
    return number[0] == "+" and (not usual or (number != "+1" and bool(item_files.read(usual)["grants"])))


def _kept_as(play: Play, owner: Holder, typed: str) -> tuple[str, Item | None]:
    """The stack that it joins: "torches" go with "torch". A cursed thing comes with its record."""
    refuse_foreign_coin(typed)
    name = usual_name(plain(typed)) or plain(typed)
    if source := item_files.find(name):
        return next((each for each in owner.items if item_files.find(each) == source), name), None
    if name == money().main or name in owner.items:
        return name, None
    if (found := read_find(name, "oddment")).seems or disguise(name) != name:
        return found.label, found.record(packs.wares(play))
    known = (*owner.items, *packs.wares(play))
    return next((each for each in known if singular(plain(each)) == singular(name)), name), None


@command("item WHO|party [-]NUMBER NAME", _read_item)
def item(play: Play, who: Anyone | None = None, number: int | None = None, name: str = "") -> None:
    """Give an item, or with a minus take it away: `item Rolf 3 torches`, `item party -20 gp`. The number may be left
    out, and that in `+1 sword` or `10 foot pole` is part of the name. A wand's number is its charges, which are
    otherwise rolled.
    """
    if number == 0 or not 0 < len(plain(name)) <= limits.NAME_TEXT:
        raise Refusal(f"Give a number other than 0, and a name of up to {limits.NAME_TEXT} characters.")
    owners: list[Holder] = [*(who or ())] or [play.table]
    for owner in owners:
        bare, count = (name, number) if number or plain(name) in owner.items else split_count(name)
        kept_as, cursed = _kept_as(play, owner, bare)
        count = count or play.roll_unasked(item_files.charges(pack.file_of(owner, kept_as)) or "1", "Charges")
        with packs.telling(play, owner):
            _change(play, owner, kept_as, count, cursed)


def _change(play: Play, owner: Holder, name: str, number: int, cursed: Item | None) -> None:
    creature = owner if isinstance(owner, Creature) else None
    name = packs.stack_for(owner, name, cursed)[0] if cursed and number < 0 else name
    had = owner.gold if name == money().main else owner.items.get(name, 0)
    is_kit = pack.file_of(owner, name) == KIT
    if had == 0 > number or (not is_kit and had + number < 0):
        raise Refusal(f"{creature.name if creature else 'The party'} has only {had:,} of that.")
    number *= KIT_USES if is_kit else 1
    if name == money().main:
        owner.gold += number
        told = played = f" has {money().sum(owner.gold)}"
    else:
        if number < 0:
            record = packs.take(play, owner, name, -number)
        else:
            name = packs.put(play, owner, name, number, cursed)
            record = packs.record(owner, name)
            if not record.seems and (fresh := item_files.read(pack.file_of(owner, name)))["file"]:
                record = owner.item_records[name] = record.but(**fresh)  # its file may be newer than its stack
        of, known = f"{record.unit}s of a" if record.unit else "×", record.as_known(name)
        played = f" has {owner.items.get(name, 0):,} {of} {name}"
        told = f" has {pack.as_known(owner)[known]:,} {of} {known}"
        is_stowed = creature is not None and name in creature.outfit.stowed
        plays_as = ", ".join(filter(None, [in_words(name, record), "not in use" * is_stowed]))
        played += f": {plays_as}" if plays_as and number > 0 else ""
    is_open = creature is None or play.is_ally(creature)
    play.say([creature or "The party", f"{played}."], [creature or "The party", f"{told}."] if is_open else False)


@command("wield WHO WEAPON")
def wield(play: Play, who: list[Creature], weapon: str) -> None:
    """Take a weapon in hand: one of their own, or from the party's store."""
    for creature in living(who):
        trading.wield(play, creature, weapon)


@command("wear WHO ITEM")
def wear(play: Play, who: Creature, item: str) -> None:
    """Put on armour, a shield or a ring that is only being carried."""
    trading.wear(play, who, item)


def _read_correct(game: Game, text: str) -> Fields:
    who, _, rest = text.partition(":")
    what, *details = re.split(r"(?:^|,? )(\w+) ?= ?", rest)
    if not (what.strip() and details):
        raise Misworded
    owner = loot.read_holder(game, who.strip())
    changes = {name.lower(): value.strip() for name, value in zip(details[::2], details[1::2], strict=True)}
    return {"owner": owner, "item": correcting.read_thing(owner or game.table, what.strip()), "changes": changes}


@command("correct WHO|party: ITEM DETAIL=VALUE …", _read_correct)
def correct(play: Play, item: str, changes: dict[str, str], owner: Creature | None = None) -> None:
    """Change what an item or an attack is: `correct Rolf: sword plus=1`. The details are its name, kind, plus,
    material, damage, hands, price, charges and curse.
    """
    count = words.whole_number(charges) if (charges := changes.pop("charges", "")) else None
    correcting.correct(play, owner or play.table, item, changes, count)
