"""A Cairn character, as Kettlewright exports one."""

import re

from sawbones.catalog.items import is_missile, read_attack
from sawbones.catalog.statlines.inventory import ONE_FOR_EACH_USE, add_thing
from sawbones.combat.stats import scales
from sawbones.readers.exports import add_export, damage_dice, give_routines, named_draft, needed, thing_name
from sawbones.readers.findings import Findings
from sawbones.readers.nested import dig, items, number_at, text_at

_SCORES = {"STR": "strength", "DEX": "dexterity", "WIL": "willpower"}
_MOST_ARMOUR = 3
_DAMAGE = re.compile(r"(d\d\d?)( ?\+ ?\1)?")
_ARMOUR = re.compile(r"([123]) armor")


def is_kettlewright(document: object) -> bool:
    return dig(document, "willpower_max", "willpower") is not None


def read_kettlewright(found: Findings, line: int, sheet: object) -> None:
    draft = named_draft(text_at(sheet, "custom_name", "name"), "cairn", True)
    scores = {name: needed(sheet, name, f"{key}_max", key) for name, key in _SCORES.items()}
    draft.values["hp"] = [needed(sheet, "HP", "hp_max", "hp")]
    draft.values["stats"] = scores | ({"Gold": gold} if (gold := number_at(sheet, "gold")) else {})
    draft.notes += filter(None, [text_at(sheet, "custom_background", "background")])
    for name, key in _SCORES.items():
        if (now := number_at(sheet, key)) not in (None, scores[name]):
            draft.doubts.append(f"{draft.values['name']} has {name} {now} of {scores[name]}, and was taken as unhurt.")
    armour, weapons = 0, []
    for thing in items(dig(sheet, "items")):
        name, tags = thing_name(thing), [text_at(tag).lower() for tag in items(dig(thing, "tags"))]
        if number_at(thing, "location"):
            draft.notes.append(f"Not carried: {name}")
        elif dig(thing, "carrying") is None:  # or it only stands for the slots that a container takes
            uses = number_at(thing, "uses") if name.startswith(ONE_FOR_EACH_USE) else None
            add_thing(draft, name, 1 if uses is None else uses)
            armour += sum(int(worn[1]) for worn in map(_ARMOUR.fullmatch, tags) if worn)
            if harm := next(filter(None, map(_DAMAGE.fullmatch, tags)), None):
                damage = damage_dice(f"2{harm[1]}kh1" if harm[2] else harm[1])
                weapons.append(read_attack(name, damage, "blast" * ("blast" in tags), is_missile(name)))
    draft.values["ac"] = scales.stored_armour(min(armour, _MOST_ARMOUR))
    give_routines(draft, [[(each, None)] for each in sorted(weapons, key=lambda each: each.missile)])
    add_export(found, line, draft)
