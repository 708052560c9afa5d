"""Giving and taking away items and gold."""

import re

from sawbones import limits
from sawbones.campaign.commands.fields import Anyone, Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain, split_who
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import PARTY, Table
from sawbones.combat import items
from sawbones.combat.creature import Creature
from sawbones.errors import Refusal
from sawbones.rules.terms import KIT

KIT_USES = 10
_GOLD = "gp"
_SPELLINGS = {r"gp|gold": _GOLD, r"(healer'?s )?kits?": KIT}
_MEASURE = r"(?i)(ft|foot|feet|inch|yard)\b"


def _respelt(name: str) -> str | None:
    """Gold, a kit, or an item that has a file, by any of its names."""
    usual = next((usual for pattern, usual in _SPELLINGS.items() if re.fullmatch(pattern, plain(name))), None)
    source = items.find(name) or items.find(re.sub(r"(?i)s( of |$)", r"\1", name, count=1))
    return usual or (source.heading.title.lower() if source else None)


def _read_item(game: Game, text: str) -> Fields:
    """The number in "+1 sword", "50' rope" and "10 foot pole" is part of the name."""
    common = re.match(rf"(?i){PARTY} ", text)
    who, rest = ([], text[common.end() :]) if common else split_who(game, text, in_play=True)
    if not re.search(r"[^\W\d]", rest):
        raise Misworded
    counted = re.fullmatch(r"([+−-]?\d[\d,]*)(?: ?[x×] | |(?=gp$))(.+)", rest, re.IGNORECASE)
    if counted and not re.match(_MEASURE, counted[2]) and (counted[1][0] != "+" or _respelt(counted[2])):
        return {"who": who, "number": counted[1], "name": counted[2]}
    if re.match(r"(?i)[+−-]?\d*d\d+ |-", rest):
        raise Refusal(f'Cannot read a number and a name in "{rest[:40]}". Write it like 3 torches, or -1 rope.')
    return {"who": who, "name": re.sub(r"(?i)^an? ", "", rest)}


def _kept_as(play: Play, owner: Creature | Table, typed: str) -> str:
    """The name of the stack that it joins: "torches" go with "torch"."""
    name = _respelt(typed) or plain(typed)
    if source := items.find(name):
        return next((each for each in owner.items if items.find(each) == source), name)
    if name == _GOLD or name in owner.items:
        return name
    from sawbones.campaign.adventure.state import kit_of
    from sawbones.catalog.statlines import singular
    from sawbones.kit.equipment import price_list

    known = (*owner.items, *price_list(kit_of(play)))
    return next((each for each in known if singular(plain(each)) == singular(name)), name)


@command("item WHO|party [-]NUMBER NAME", _read_item)
def item(play: Play, who: Anyone | None = None, number: int | None = None, name: str = "") -> None:
    """Give an item, or with a minus take it away. The number may be left out; "gp" is gold.

    A wand's number is its charges, which are rolled if it is left out.
    """
    if number == 0 or not 0 < len(plain(name)) <= limits.NAME_TEXT:
        raise Refusal(f"Give a number other than 0, and a name of up to {limits.NAME_TEXT} characters.")
    owners: list[Creature | Table] = [*(who or ())] or [play.table]
    for owner in owners:
        kept_as = _kept_as(play, owner, name)
        _change(play, owner, kept_as, number or play.roll_unasked(items.charges(kept_as) or "1", "Charges"))


def _change(play: Play, owner: Creature | Table, name: str, number: int) -> None:
    creature = owner if isinstance(owner, Creature) else None
    if creature and creature.conditions and number > 0:
        from sawbones.campaign.adventure import replacing  # the kit is slow to import

        replacing.before_gaining(play, creature, name)
    had = owner.gold if name == _GOLD else owner.items.get(name, 0)
    if had == 0 > number or (name != KIT and had + number < 0):
        raise Refusal(f"{creature.name if creature else 'The party'} has only {had:,} of that.")
    left = max(0, had + number * (KIT_USES if name == KIT else 1))
    if name == _GOLD:
        owner.gold = left
    else:
        owner.items = {each: count for each, count in (owner.items | {name: left}).items() if count}
    if creature and not (had and left) and name != _GOLD:
        from sawbones.campaign.adventure import arms  # the kit is slow to import

        if left:
            arms.after_gaining(play, creature, name)
        else:
            arms.after_losing(play, creature, name)
    unit = "" if name == _GOLD else "× "
    if items.unit(name):
        unit = f"{items.unit(name)}s of a "
    play.say([creature or "The party", f" has {left:,} {unit}{name}."], creature is None or play.is_ally(creature))
