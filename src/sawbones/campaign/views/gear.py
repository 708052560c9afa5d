"""What a creature or the party carries, for the sheet and the Journal."""

from typing import NamedTuple

from sawbones.campaign.game import Game
from sawbones.campaign.play import packs
from sawbones.campaign.play.attacking import supply_for
from sawbones.campaign.play.packs import Holder
from sawbones.campaign.play.using import is_a_spell
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import armour, weapons
from sawbones.combat.stats.statblock import Attack
from sawbones.text.durations import counted
from sawbones.text.sentences import capital


def amount(owner: Holder, name: str) -> str:
    """Such as "× 3" or "7 charges". Nothing for one thing."""
    count, unit = owner.items.get(name, 0), packs.record(owner, name).unit
    if unit:
        return counted(count, unit)
    return f"× {count:,}" if count > 1 else ""


def entry(owner: Holder, name: str) -> str:
    """Such as "Torch × 3" or "Wand of fear (7 charges)"."""
    how_many = amount(owner, name)
    return f"{capital(name)} {f'({how_many})' if packs.record(owner, name).unit else how_many}".strip()


class Weapon(NamedTuple):
    name: str
    damage: str
    attack_bonus: int
    remarks: str


def weapons_of(game: Game, creature: Creature) -> list[Weapon]:
    """Each of its routines, the one in hand first, and then the weapons that lie in its pack."""
    held = sorted(numbers.routines(creature), key=is_a_spell)
    names = [each.name.lower() for routine in held for each in routine]
    stowed = [name for called, name in packs.carried(creature).items() if called not in names]
    found = []
    for at, routine in enumerate([*held, *([weapons.attack_with(creature, creature.item_records[n])] for n in stowed)]):
        where = "in the pack" if at >= len(held) else "in hand" if at == 0 and (held[1:] or stowed) else ""
        found.append(_weapon(game, creature, routine, where))
    return found


def _weapon(game: Game, creature: Creature, routine: list[Attack], where: str) -> Weapon:
    first = routine[0]
    weapon, supply = first.weapon, supply_for(game, creature, first)
    remarks = [
        where,
        "cannot be used" * numbers.is_lost(creature, first),
        weapon.against and f"{weapon.against_plus:+d} against {weapon.against}",
        weapon.damage_type,
        "cursed" * (weapon.seems is not None),
        "two hands" * weapon.needs_both_hands,
        f"{supply.left(creature):,} left" if supply else "",
        *dict.fromkeys(each.effect for each in routine),
    ]
    return Weapon(
        ", ".join(each.name or "weapon" for each in routine),
        " / ".join(filter(None, (numbers.damage(creature, each) for each in routine))),
        numbers.whole_attack(creature, first),
        ", ".join(filter(None, remarks)),
    )


class Thing(NamedTuple):
    """One in a pack, or an attack that only a stat line has."""

    name: str
    words: str  # with how many
    is_worn: bool
    plays_as: str
    details: dict[str, str]  # what the referee can correct


def things_of(creature: Creature) -> list[Thing]:
    from sawbones.campaign.adventure.correcting import things  # the kit is slow to import
    from sawbones.catalog import item_details

    found, worn = [], [armour.worn(creature, kind) for kind in ("armour", "shield")]
    for name, item in things(creature).items():
        is_carried = name in creature.item_records
        details = item_details.bearing_on(item if is_carried else item.but(kind="weapon"))
        if not is_carried:
            details = {each: value for each, value in details.items() if each not in ("kind", "price", "cursed")}
        elif item.kind not in ("other", "food", "coins") or item.grants:
            details["ready"] = "no" if name in creature.outfit.stowed else "yes"
        if is_carried and (item.unit or item.kind == "other"):
            details["charges"] = str(creature.items.get(name, "")) if item.unit else ""
        is_worn = name in worn or bool(item.seen.grants and not item.called and name not in creature.outfit.stowed)
        found.append(Thing(name, entry(creature, name), is_worn, item_details.in_words(name, item), details))
    return found
