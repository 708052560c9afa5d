"""Foundry's actors. The Old-School Essentials system works numbers out as it runs, and exports stale ones."""

import re

from sawbones.catalog.items import is_missile, read_attack
from sawbones.catalog.statlines.clauses import add_if_room, add_tag
from sawbones.catalog.statlines.draft import Draft
from sawbones.combat.creatures.ability_scores import plus
from sawbones.combat.lineups.fights import PARTY
from sawbones.combat.stats.classes import modifier
from sawbones.combat.stats.statblock import ABILITIES, SAVES, Attack
from sawbones.errors import Refusal
from sawbones.readers.exports import damage_dice, name_of
from sawbones.readers.findings import Findings
from sawbones.readers.foundry_text import LINK, as_ability
from sawbones.readers.nested import dig, items, number_at, text_at
from sawbones.readers.rosters import creature_fields

_NATURAL = re.compile(r"claw|bite|talon|hoo[fv]|horn|sting|tail|tentacle|beak|gore|tusk", re.IGNORECASE)
_MOST_ATTACKS = 20

Item = tuple[object, object]  # the document, and its system's data


def read_actor(found: Findings, line: int, actor: object, system: object) -> None:
    character = dig(actor, "type") == "character"
    things = [(item, dig(item, "system", "data")) for item in items(dig(actor, "items"))]
    known = dig(system, "thac0", "ac", "aac", "hp.hd", "combat.acManual") is not None
    pairs = _numbers(system, things, character) if known else _numbers_of_another_system(system)
    head = f'"{text_at(actor, "name") or "Actor"}":'
    draft = found.add_creature(line, head, creature_fields(pairs), PARTY if character else "")
    if draft is None:
        return
    if not known:
        draft.doubts.append("This actor is not from the Old-School Essentials system. Check its numbers.")
    _arm(draft, system, [thing for thing in things if dig(thing[0], "type") == "weapon"], character)
    for item, data in things:
        name = text_at(item, "name")
        if dig(item, "type") in ("ability", "power"):
            add_if_room(draft, name if character else as_ability(item))
        elif dig(item, "type") == "spell":
            times = min(number_at(data, "memorized") or 0, _MOST_ATTACKS)
            draft.values.setdefault("spells", []).extend([name.lower()] * times)
        if dig(data, "equipped") and (worn := re.search(r"helm|shield", name.lower())):
            add_tag(draft, worn[0])


def _numbers(system: object, things: list[Item], character: bool) -> list[tuple[str, str]]:
    pace = number_at(system, "movement.base")
    by_round = number_at(system, "movement.base.value")
    pace = pace if by_round is None else by_round * 3
    dungeon, wilderness = (text_at(system, f"details.appearing.{where}") for where in "dw")
    treasure = text_at(system, "details.treasure.type") or LINK.sub(r"\3", text_at(system, "details.treasure.table"))
    hd = text_at(system, "hp.hd", "hd")
    thac0 = number_at(system, "thac0.value")
    bonus = number_at(system, "thac0.bba")
    if thac0 == 19 and bonus:  # 19 is what an unused one is left at
        thac0 = None
    return [
        ("AC", _worn_armour(system, things) if character and dig(system, "scores") else _given_armour(system)),
        ("HD", "" if character else "1/2 (1d4 hp)" if hd == "1d4" else hd),
        ("hp", text_at(system, "hp.max", "hp.value", "hp")),
        ("THAC0", "" if thac0 is None else str(thac0)),
        ("AB", text_at(system, "thac0.bba", "combat.ab")),
        ("MV", "" if pace is None else f"{pace}' ({pace // 3}')"),
        ("ML", "" if number_at(system, "details.morale") == 0 else text_at(system, "details.morale")),
        ("AL", text_at(system, "details.alignment")),
        ("XP", text_at(system, "details.xp.value", "details.xp")),
        ("NA", f"{dungeon or 0} ({wilderness})" if wilderness else dungeon),
        ("TT", treasure.removeprefix("Treasure ").removeprefix("Type ")),
        ("Class", text_at(system, "details.class")),
        ("Level", text_at(system, "details.level")),
        ("Gold", str(sum(_gold(*thing) for thing in things) or "") if character else ""),
        *((save, text_at(system, f"saves.{save}.value", f"saves.{save[:-1]}.value")) for save in SAVES),
        *((score, str(number_at(system, f"scores.{score.lower()}.value") or "")) for score in ABILITIES),
    ]


def _numbers_of_another_system(system: object) -> list[tuple[str, str]]:
    """Those that most systems keep under the same names."""
    attack = text_at(system, "attack.name", "attack")
    damage = text_at(system, "attack.dice", "damage")
    pairs = [
        ("hp", text_at(system, "hp.max", "hp.value", "attributes.hp.max", "attributes.hp.value", "hp")),
        ("Morale", text_at(system, "morale.value", "morale")),
        ("AAC", text_at(system, "attributes.ac.value")),
        ("HD", text_at(system, "attributes.hitDice.value")),
        ("Armor", text_at(system, "armor.name", "armor")),
        ("Attack", attack if damage in attack else f"{attack} {damage}"),
        ("Special", text_at(system, "special")),
    ]
    return [pair for pair in pairs if pair[1]]


def _gold(item: object, data: object) -> int:
    coins = re.fullmatch(r"gp|gold(?: pieces?| coins?)?(?: \(gp\))?", text_at(item, "name").lower())
    return (number_at(data, "quantity.value") or 0) if coins else 0


def _score_modifier(system: object, score: str) -> int:
    return modifier(number_at(system, f"scores.{score}.value") or 10)


def _given_armour(system: object) -> str:
    down = number_at(system, "ac.value")
    up = number_at(system, "aac.value", "combat.acManual.melee")
    if up is not None and down in (None, 9):  # 9 is what an unused scale is left at
        return f"{up} ascending" if down is None or up > 10 else "9 descending"
    return "" if down is None else f"{down} descending"


def _worn_armour(system: object, things: list[Item]) -> str:
    """The first suit that is equipped, or 9, less the first shield, DEX and the sheet's own modifier."""
    worn = [data for item, data in things if dig(item, "type") == "armor" and dig(data, "equipped")]
    shield = next((number_at(data, "ac.value", "aac.value") or 0 for data in worn if dig(data, "type") == "shield"), 0)
    suit = next((_given_armour(data) for data in worn if dig(data, "type") != "shield"), "") or "9 descending"
    number, scale = suit.split()
    better = (
        shield + _score_modifier(system, "dex") + (number_at(system, "ac.mod") or number_at(system, "aac.mod") or 0)
    )
    return f"{(int(number) if scale == 'descending' else 19 - int(number)) - better} descending"


def _arm(draft: Draft, system: object, weapons: list[Item], character: bool) -> None:
    routines = _routines(weapons, character)
    strength = _score_modifier(system, "str") if character else 0
    to_damage = not dig(system, "config.ignoreBonusDamage")
    attacks = [
        [each for weapon in routine for each in _attacks(draft, weapon, strength, to_damage)] for routine in routines
    ]
    if attacks:
        draft.values["attacks"], draft.values["other_routines"] = attacks[0], attacks[1:]
    better = strength + (number_at(system, "thac0.mod.melee") or 0)
    if routines and not attacks[0][0].plus:  # a plus in its name counts in play
        better += number_at(routines[0][0][1], "bonus") or 0
    if "thac0" in draft.values:
        draft.values["thac0"] -= better
    elif draft.bonus is not None:
        draft.bonus += better


def _attacks(draft: Draft, weapon: Item, strength: int, bonus_to_damage: bool) -> list[Attack]:
    item, data = weapon
    name = name_of(item)
    damage = text_at(data, "damage")
    bonus = number_at(data, "bonus") or 0
    missile = not dig(data, "melee") if dig(data, "missile") else is_missile(name)
    own = bonus if bonus_to_damage else 0
    try:
        damage = "" if damage == "0" else damage_dice(damage)
        # Dice with no plus gain STR in play, so where the two cancel out, only the weapon's is written.
        damage = plus(damage, own if missile else (own + strength) or own)
    except Refusal:
        draft.doubts.append(f'The damage of "{name}" was left out: "{damage[:40]}" is not dice.')
        damage = ""
    if bonus > 0 and "+" not in name and not _NATURAL.search(name):
        name += f" +{bonus}"
    times = min(max(number_at(data, "counter.max") or 1, 1), _MOST_ATTACKS)
    return [read_attack(name, damage, missile=missile)] * times


def _routines(weapons: list[Item], character: bool) -> list[list[Item]]:
    """Weapons of one colour strike together. Without colours, claws and bites do, and carried weapons are a choice."""
    weapons = weapons[:_MOST_ATTACKS]
    if character:
        weapons = sorted(weapons, key=lambda weapon: (not dig(weapon[1], "equipped"), dig(weapon[1], "melee") is False))
    routines: dict[object, list[Item]] = {}
    for at, weapon in enumerate(weapons):
        colour = "" if character else text_at(weapon[1], "pattern").replace("transparent", "")
        natural = not character and _NATURAL.search(text_at(weapon[0], "name"))
        routines.setdefault(colour or ("natural" if natural else at), []).append(weapon)
    if "natural" in routines and isinstance(next(iter(routines)), int):
        return [routines.pop("natural"), *routines.values()]
    return list(routines.values())
