"""A Shadowdark character, as Shadowdarklings exports one. Its scores, AC and hit points are totals already."""

import re

from sawbones.catalog.items import is_missile, read_item
from sawbones.catalog.statlines.clauses import add_if_room, add_tag
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.inventory import add_thing
from sawbones.catalog.statlines.spells import read_spells
from sawbones.combat.stats import scales
from sawbones.combat.stats.statblock import ABILITIES
from sawbones.readers import shadowdark_characters as characters
from sawbones.readers.exports import add_export, named_draft, needed, thing_name
from sawbones.readers.findings import Findings
from sawbones.readers.nested import dig, items, number_at, text_at
from sawbones.readers.shadowdark_characters import Bonuses, Weapon
from sawbones.rules.games.parts.wares import read_ware

_FINESSE = ("dagger", "handaxe", "razor chain", "scimitar", "whip")
_IN_ONE_HAND = {"bastard sword": "d8", "greataxe": "d8"}
_TO_ROLLS = {
    "Plus1ToHit": ("bonus",),
    "AttackBonus": ("bonus",),
    "Plus1ToDamage": ("damage",),
    "Plus1ToHitAndDamage": ("bonus", "damage"),
}
# Those that the totals hold, that the class gives, or that only lead to another.
_COUNTED = re.compile(r"StatBonus|ArmorMastery|Grit|Spell:|ExtraLanguage|PickExtraSpell|GrantSpecialTalent")


def is_shadowdarkling(document: object) -> bool:
    return dig(document, "maxHitPoints") is not None and dig(document, "ancestry") is not None


def read_shadowdarkling(found: Findings, line: int, sheet: object) -> None:
    draft = named_draft(text_at(sheet, "name") or "Unnamed", "shadowdark", True)
    draft.values |= {
        "stats": {score: needed(sheet, score, f"stats.{score}", least=1) for score in ABILITIES},
        "hp": [needed(sheet, "hit points", "maxHitPoints")],
        "ac": scales.stored_armour(needed(sheet, "AC", "armorClass", most=40) - 10),
        "level": needed(sheet, "level", "level", most=99),
        "character_class": text_at(sheet, "class").lower().removeprefix("level 0"),
        "race": text_at(sheet, "ancestry").lower(),
        "alignment": text_at(sheet, "alignment"),
        "spells": read_spells(text_at(sheet, "spellsKnown").lower())[0],
    }
    characters.give_experience(draft, number_at(sheet, "XP", "xp"))
    characters.give_coins(draft, *(number_at(sheet, coin) for coin in ("gold", "silver", "copper")))
    weapons = _take_gear(draft, sheet)
    characters.give_totals(draft, weapons, _take_talents(draft, sheet))
    add_export(found, line, draft)


def _take_gear(draft: Draft, sheet: object) -> list[Weapon]:
    """The export names a weapon, and the game's price list has its dice."""
    game, magic = characters.game(), items(dig(sheet, "magicItems"))
    wares = {name: read_ware(name, terms, game.kit.coins, game.armour) for name, terms in game.kit.sells.items()}
    things = items(dig(sheet, "gear")) + magic + items(dig(sheet, "treasures"))
    has_shield = any(read_item(thing_name(each), wares).kind == "shield" for each in things)
    if has_shield:
        add_tag(draft, "shield")
    weapons = []
    for thing in things:
        name = thing_name(thing)
        item, count = read_item(name, wares), number_at(thing, "totalUnits", "quantity")
        add_thing(draft, name, 0 if name == "coins" else 1 if count is None else count)
        if text_at(thing, "type") == "weapon" or (item.kind == "weapon" and (item.base in wares or thing in magic)):
            if item.base not in wares:
                draft.doubts.append(f'The export gives no dice for "{name}", so it does 1d6. Correct its damage.')
            dice = (has_shield and _IN_ONE_HAND.get(item.base)) or (item.damage if item.base in wares else "d6")
            finesse = any(each in name for each in _FINESSE)
            weapons.append(Weapon(name, dice, is_missile(name), finesse, item.base, item.plus, item.plus))
        elif thing in magic:
            draft.doubts.append(f'"{name}" is in the pack. If it adds to attacks, that is not counted.')
    return weapons


def _take_talents(draft: Draft, sheet: object) -> Bonuses:
    bonuses = Bonuses()
    if draft.values["race"] == "half-orc":  # the export lists only what was chosen or rolled
        bonuses.update(("roll.melee.bonus.all", "roll.melee.damage.all"))
    for talent in items(dig(sheet, "bonuses")):
        name, what, to = (text_at(talent, key) for key in ("name", "bonusName", "bonusTo"))
        kinds = [kind for kind in ("melee", "ranged") if kind in to.lower()] or ["ranged"] * (name == "FarSight")
        if what == "Plus1AttackAndDamagePlusHalfLevel":
            characters.add_mastery(bonuses, to, draft.values["level"])
        elif what == "Plus1ToCastingSpells":
            bonuses["roll.spell.bonus.all"] += 1
        elif what in _TO_ROLLS and kinds:
            bonuses.update(f"roll.{kind}.{roll}.all" for kind in kinds for roll in _TO_ROLLS[what])
        elif not (_COUNTED.match(name) or _COUNTED.match(what)):
            words = dict.fromkeys(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", each) for each in (name, what, to) if each)
            add_if_room(draft, ", ".join(words))
    return bonuses
