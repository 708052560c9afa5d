"""Actors of Foundry's Shadowdark system. It exports a player's numbers without the effects that add to them."""

import re
from collections.abc import Iterator

from sawbones import limits
from sawbones.catalog.items import read_attack
from sawbones.catalog.statlines.by_patterns import take_modifier
from sawbones.catalog.statlines.clauses import add_if_room, add_tag
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.inventory import add_thing
from sawbones.catalog.statlines.text import BRACKETS
from sawbones.combat.creatures.ability_scores import plus
from sawbones.combat.stats import scales
from sawbones.combat.stats.statblock import ABILITIES
from sawbones.readers import shadowdark_characters as characters
from sawbones.readers.exports import (
    Aimed,
    add_export,
    damage_dice,
    give_routines,
    name_of,
    named_draft,
    needed,
    thing_name,
)
from sawbones.readers.findings import Findings
from sawbones.readers.foundry_text import as_ability, description
from sawbones.readers.nested import dig, items, number_at, raw_at, text_at
from sawbones.readers.shadowdark_characters import Bonuses, Weapon, modifier, slug
from sawbones.rules.games.parts.stat_lines import FEET_A_ROUND

# An actor has only the ids of these in the system's compendiums.
_NAMES = {
    "hO7KrvqDRH6kvftJ": "fighter",
    "oZWzXx1WRLg286zD": "priest",
    "C6wkCa2w5dlgSq7f": "thief",
    "035nuVkU9q2wtMPs": "wizard",
    "6LEKsG1HEw3dbo27": "",  # level 0
    "80h0XXptGDZvGAIZ": "dwarf",
    "mpqXJtii4nj4ukKk": "elf",
    "QG1lAZeLfBtXR6zh": "goblin",
    "0lJ8Pj0UPsbSSUTm": "half-orc",
    "rglUPGtBSAAG3dhK": "halfling",
    "w3gbUH2DOBxfZPHO": "human",
}
_FINESSE = "rqQwpoeWEqi0ZcYK"
_BEFORE_VERSION_4 = {
    "bonuses.attackBonus": "roll.attack.bonus.this",
    "bonuses.damageBonus": "roll.attack.damage.this",
    "bonuses.meleeAttackBonus": "roll.melee.bonus.all",
    "bonuses.meleeDamageBonus": "roll.melee.damage.all",
    "bonuses.rangedAttackBonus": "roll.ranged.bonus.all",
    "bonuses.rangedDamageBonus": "roll.ranged.damage.all",
    "bonuses.spellcastingCheckBonus": "roll.spell.bonus.all",
    "bonuses.acBonus": "attributes.ac.value",
    "attributes.hp.bonus": "attributes.hp.max",
}
_IN_TOTALS = re.compile(
    r"abilities\.|attributes\.(?:ac|hp)\.|roll\.(?:attack|melee|ranged)\.(?:bonus|damage)\.|roll\.spell\.bonus\.all"
)
_AMOUNT = re.compile(r"([+-]?\d{1,3})(\+floor\(@level\.value/2\))?")
_ADD, _UPGRADE, _OVERRIDE = ("2", "add"), ("4", "upgrade"), ("5", "override")
_CARRIED = ("Weapon", "Armor", "Basic", "Potion", "Scroll", "Wand", "Gem")


def is_shadowdark(actor: object) -> bool:
    return dig(actor, "type") in ("Player", "NPC") and dig(actor, "system.abilities", "system.level") is not None


def read_shadowdark(found: Findings, line: int, actor: object) -> None:
    is_player = dig(actor, "type") == "Player"
    draft = named_draft(text_at(actor, "name") or "Actor", "shadowdark", is_player)
    draft.values["alignment"] = text_at(actor, "system.alignment").capitalize()
    (_read_player if is_player else _read_npc)(draft, actor)
    add_export(found, line, draft)


def _of_type(actor: object, *types: str) -> list[object]:
    return [each for each in items(dig(actor, "items")) if dig(each, "type") in types]


def _is_in_use(item: object) -> bool:
    must_be_equipped = dig(item, "type") in ("Weapon", "Armor")
    return not dig(item, "system.stashed") and bool(dig(item, "system.equipped") or not must_be_equipped)


def _read_npc(draft: Draft, actor: object) -> None:
    game = characters.game()
    paces = {words.replace(" ", ""): feet for words, feet in game.stat_lines.ranges} | {"none": 0}
    feet = paces.get(text_at(actor, "system.move").lower())
    modifiers = {each: number_at(actor, f"system.abilities.{each.lower()}.mod") or 0 for each in ABILITIES}
    draft.values |= {
        "ac": scales.stored_armour(needed(actor, "AC", "system.attributes.ac.value", most=40) - 10),
        "hp": [needed(actor, "hit points", "system.attributes.hp.max", most=limits.POINTS)],
        "hd": str(needed(actor, "level", "system.level.value", most=99)),
        "movement": feet and FEET_A_ROUND * feet,
        "stats": {name: take_modifier(draft, name, each, game) for name, each in modifiers.items()},
    }
    # Only the stat line in its notes says which attacks are made together.
    line = re.search(r"\bATK (.{1,400}?), MV\b", text_at(actor, "system.notes"))
    ways = re.sub(BRACKETS, "", line[1].lower()).split(" or ") if line else []
    routines: dict[int, list[Aimed]] = {}
    for at, item in enumerate(_of_type(actor, "NPC Attack", "NPC Special Attack")):
        name = name_of(item)
        place = next((place for place, way in enumerate(ways) if name in way), len(ways) + at)
        times = min(number_at(item, "system.attack.num") or 1, limits.ATTACKS_IN_A_ROUND)
        routines.setdefault(place, []).extend(_npc_attack(item, name) for _ in range(times))
    if len(routines) > 1 and not line:
        draft.doubts.append(
            f"{draft.values['name']} was given a choice of its attacks. If it makes several, correct it."
        )
    give_routines(draft, [routines[place] for place in sorted(routines)])
    described = _of_type(actor, "NPC Special Attack", "NPC Feature")
    for item in {text_at(each, "name"): each for each in described if description(each)}.values():
        add_if_room(draft, as_ability(item))
    score = text_at(actor, "system.spellcasting.ability", "system.spellcastingAbility").upper()
    for spell in _of_type(actor, "Spell", "NPC Spell"):
        difficulty = number_at(spell, "system.dc") or 10 + (number_at(spell, "system.tier") or 1)
        title = f"{text_at(spell, 'name')} ({score} Spell)".replace("( ", "(")
        add_if_room(draft, f"{title}: DC {difficulty}. {description(spell)}")


def _npc_attack(item: object, name: str) -> Aimed:
    damage = plus(damage_dice(text_at(item, "system.damage.value")), number_at(item, "system.bonuses.damageBonus") or 0)
    ranges = [text_at(each) for each in items(dig(item, "system.ranges"))]
    attack = read_attack(name, damage, text_at(item, "system.damage.special").lower(), "far" in ranges)
    attack.range = "" if ranges == ["close"] else "/".join(ranges[:2])
    bonus = number_at(item, "system.bonuses.attackBonus") or 0
    return attack, bonus if bonus or dig(item, "type") == "NPC Attack" else None


def _read_player(draft: Draft, actor: object) -> None:
    draft.values["level"] = needed(actor, "level", "system.level.value", most=99)
    for field, key in (("character_class", "class"), ("race", "ancestry")):
        known_by = text_at(actor, f"system.{key}").rpartition(".")[2]
        draft.values[field] = _NAMES.get(known_by, "")
        if known_by and known_by not in _NAMES:
            draft.doubts.append(f"The export does not name the {key} of {draft.values['name']}, so it has none.")
    bonuses, fixed = _take_effects(draft, actor)
    scores = draft.values["stats"] = {}
    for name in ABILITIES:
        key = f"abilities.{name.lower()}"
        added = bonuses[f"{key}.value"] or number_at(actor, f"system.{key}.bonus") or 0
        rolled = needed(actor, name, f"system.{key}.base", f"system.{key}.value")
        scores[name] = fixed.get(f"{key}.value", rolled + added)
    hp = number_at(actor, "system.attributes.hp.base") or needed(actor, "hit points", "system.attributes.hp.max")
    draft.values["hp"] = [hp + bonuses["attributes.hp.max"]]
    ac = fixed.get("attributes.ac.value") or _armour_class(draft, actor, bonuses)
    draft.values["ac"] = scales.stored_armour(min(ac, 40) - 10)
    draft.values["spells"] = [text_at(each, "name").lower() for each in _of_type(actor, "Spell")]
    characters.give_experience(draft, number_at(actor, "system.level.xp"))
    characters.give_coins(draft, *(number_at(actor, f"system.coins.{coin}") for coin in ("gp", "sp", "cp")))
    carried = [each for each in _of_type(actor, *_CARRIED) if not dig(each, "system.stashed")]
    weapons = []
    for item in sorted(carried, key=lambda each: not dig(each, "system.equipped")):
        weapons += [_weapon(draft, item)] if dig(item, "type") == "Weapon" else []
        name = weapons[-1].name if dig(item, "type") == "Weapon" else thing_name(item)
        if dig(item, "type") == "Armor" and not dig(item, "system.equipped"):
            draft.notes.append(f"Not worn: {name}")  # in the pack, it would be put on
        else:
            add_thing(draft, name, number_at(item, "system.quantity") or 0)
    characters.give_totals(draft, weapons, bonuses)


def _changes(holder: object) -> Iterator[tuple[str, str, str]]:
    """The key, mode and value of each that always holds."""
    for effect in items(dig(holder, "effects")):
        if not dig(effect, "disabled") and not dig(effect, "flags.shadowdark.situational"):
            for change in items(dig(effect, "changes", "system.changes")):
                key = re.sub(r"(abilities\.\w+)\.\w+", r"\1.value", raw_at(change, "key").removeprefix("system."))
                mode, value = (raw_at(change, *keys).removesuffix(".0") for keys in (("mode", "type"), ("value",)))
                yield _BEFORE_VERSION_4.get(key, key), mode, value


def _take_effects(draft: Draft, actor: object) -> tuple[Bonuses, dict[str, int]]:
    """What they add, and what they set. A talent that is in no total and not of its class is an ability."""
    bonuses, fixed, level = Bonuses(), {}, draft.values["level"]
    given = {"class": draft.values["character_class"], "ancestry": draft.values["race"]}
    for holder in (actor, *items(dig(actor, "items"))):
        kind = dig(holder, "type")
        if not _is_in_use(holder):
            continue
        changes = list(_changes(holder))
        is_counted = bool(changes)
        for key, mode, value in changes:
            amount = _AMOUNT.fullmatch(value.replace(" ", "")) if _IN_TOTALS.match(key) else None
            if key == "bonuses.weaponMastery":
                characters.add_mastery(bonuses, value, level)
            elif key == "bonuses.armorMastery":
                bonuses[f"attributes.ac.{slug(value)}"] += 1
            elif amount and mode in _ADD:
                bonuses[key] += int(amount[1]) + (level // 2 if amount[2] else 0)
            elif amount and mode in (*_UPGRADE, *_OVERRIDE) and not key.startswith("roll"):
                fixed[key] = int(amount[1])
            else:
                is_counted = False
        is_talent = kind in ("Talent", "Boon", "Class Ability") and not given.get(text_at(holder, "system.talentClass"))
        is_talent |= any("spell.advantage" in key for key, _, _ in changes)  # a roll, though filed under the class
        if not is_counted and (is_talent or (changes and kind in (*_CARRIED, "Effect"))):
            add_if_room(draft, as_ability(holder))
    return bonuses, fixed


def _armour_class(draft: Draft, actor: object, bonuses: Bonuses) -> int:
    """The best suit that is worn, and every other piece."""
    scores = draft.values["stats"]
    worn = list(filter(_is_in_use, _of_type(actor, "Armor")))
    suits, pieces = [10 + modifier(scores["DEX"])], 0 if worn else bonuses["attributes.ac.unarmored"]
    for item in worn:
        names = {slug(text_at(item, "name")), text_at(item, "system.baseArmor")}
        more = (number_at(item, "system.ac.modifier") or 0) + sum(bonuses[f"attributes.ac.{each}"] for each in names)
        if base := number_at(item, "system.ac.base"):
            suits.append(base + more + modifier(scores.get(text_at(item, "system.ac.attribute").upper(), 10)))
        else:
            pieces += more
        if any("shield" in each for each in names):
            add_tag(draft, "shield")
    return max(suits) + pieces + bonuses["attributes.ac.value"]


def _weapon(draft: Draft, item: object) -> Weapon:
    own = {key: int(value) for key, _, value in _changes(item) if re.fullmatch(r"[+-]?[0-9]{1,2}", value)}
    to_hit = own.get("roll.attack.bonus.this") or number_at(item, "system.bonuses.attackBonus") or 0
    to_damage = own.get("roll.attack.damage.this") or number_at(item, "system.bonuses.damageBonus") or 0
    name = thing_name(item)
    name += f" +{to_hit}" if to_hit > 0 and "+" not in name else ""
    hands = ("system.damage.oneHanded", "system.damage.twoHanded")
    dice = text_at(item, *(hands if "shield" in draft.values.get("tags", ()) else reversed(hands)))
    finesse = any(text_at(each).endswith((_FINESSE, "finesse")) for each in items(dig(item, "system.properties")))
    base = text_at(item, "system.baseWeapon") or thing_name(item)
    return Weapon(name, dice, dig(item, "system.type") == "ranged", finesse, base, to_hit, to_damage)
