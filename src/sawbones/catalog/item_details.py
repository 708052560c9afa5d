"""An item's record as the referee sees it: in words, and as details that can be corrected."""

import re
from typing import Any, get_args

from sawbones import dice, limits
from sawbones.catalog.items import idle_words, read_foes, usual_name
from sawbones.combat.creatures.gear import item_files
from sawbones.combat.stats.attack_arithmetic import WEAPON
from sawbones.combat.stats.item import Item, Kind, Material
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import in_play, money
from sawbones.rules.terms import DAMAGE_TYPES

_NONE, _YES_OR_NO = "none", ("no", "yes")
CHOICES = {
    "kind": get_args(Kind),
    "material": (_NONE, *get_args(Material)[1:]),
    "type": (_NONE, *DAMAGE_TYPES),
    "hands": ("0", "1", "2"),
    "range": ("melee", "missile", "thrown"),
    **dict.fromkeys(("magic", "slow", "blade", "cursed", "ready"), _YES_OR_NO),
}
_OF_A_WEAPON = ("damage", "type", "hands", "slow", "blade", "range", "ammunition", "against")
_OF_KIND = {"weapon": _OF_A_WEAPON, "ammunition": ("type", "ammunition"), "armour": ("ac",), "shield": ("hands",)}
_MOST_PLUS, _MOST_POINTS = 9, 18


def details(item: Item) -> dict[str, str]:
    """All that any kind of thing has."""
    return {
        "kind": item.kind,
        "plus": str(item.plus),
        "magic": _YES_OR_NO[bool(item.enchantment)],
        "material": item.material or _NONE,
        "damage": item.damage,
        "type": item.damage_type or _NONE,
        "hands": str(item.hands),
        "slow": _YES_OR_NO[item.slow],
        "blade": _YES_OR_NO[item.blade],
        "range": "thrown" if item.thrown else "missile" if item.missile else "melee",
        "ammunition": item.ammunition,
        "against": f"{item.against} {item.against_plus:+d}" if item.against else "",
        "ac": str(in_play().armour.number(item.armour)),
        "price": f"{item.price:.2f}".rstrip("0").rstrip("."),
        "file": item.file,
        "cursed": _YES_OR_NO[item.seems is not None],
    }


def bearing_on(item: Item) -> dict[str, str]:
    """The details that matter for its kind."""
    if item.kind in ("other", "food", "coins"):
        names: tuple[str, ...] = ("kind", "file", "price", "cursed")
    else:
        names = ("kind", "plus", "magic", "material", *_OF_KIND.get(item.kind, ()), "price", "cursed")
    found = details(item)
    return {name: found[name] for name in names}


def in_words(name: str, item: Item) -> str:
    """How it plays, such as "1d10, +1, silver, two hands"."""
    parts = [
        item.damage,
        f"{in_play().armour.called} {in_play().armour.number(item.armour)}" if item.kind == "armour" else "",
        f"{item.armour:+d} armour" if item.kind == "piece" else "",
        f"plays as {item.file}" if item.file not in ("", name) else "",
        f"{item.plus:+d}" if item.plus else "magic" * (item.magic and not item.file),
        "yours to play" * (item.kind == "other" and item.magic and not item.file),
        f"{item.against_plus:+d} against {item.against}" if item.against else "",
        item.material * (item.material != "metal"),
        item.damage_type and f"{item.damage_type} damage",
        "two hands" * item.needs_both_hands,
        "thrown" if item.thrown else "missile" * item.missile,
        f"worth {item.price:,.2f}".removesuffix(".00") + f" {money().main} each"
        if item.price and item.kind != "coins"
        else "",
        "cursed" * (item.seems is not None),
    ]
    played, idle = ", ".join(filter(None, parts)).replace("-", "−"), idle_words(name, item)
    return ", ".join(filter(None, [played, idle and f'"{idle}" is only a name']))


def choice(name: str, value: str) -> str:
    if value not in CHOICES[name]:
        raise Refusal(f'"{value[:40]}" will not do for {name}. Give one of: {", ".join(CHOICES[name])}.')
    return "" if value == _NONE else value


def corrected(item: Item, changes: dict[str, str]) -> Item:
    """A form sends every detail, so those that are as they were change nothing."""
    now, fields = details(item), dict[str, Any]()
    for name, value in changes.items():
        if name not in now:
            raise Refusal(f'An item has no "{name[:40]}".{did_you_mean(name, now)} It has: {", ".join(now)}.')
        if value.lower() != now[name]:
            fields |= _read(name, choice(name, value.lower()) if name in CHOICES else value.lower())
    is_cursed = fields.pop("cursed", item.seems is not None)
    new = item.but(**fields, seems=None)
    if "kind" in fields:
        damage = (new.damage or WEAPON) * (new.kind == "weapon")
        new = new.but(
            damage=damage, armour=1 if new.kind in ("shield", "piece") else new.armour * (new.kind == "armour")
        )
    if not is_cursed:
        return new
    # Players go on believing what they did, but for a minus.
    believed = item.seems or Item(plus=max(0, item.plus), magic=item.magic, file=item.file)
    return new.but(seems=new.but(plus=believed.plus, magic=believed.magic, grants=believed.grants, file=believed.file))


def _read(name: str, value: str) -> dict[str, Any]:
    match name:
        case "plus":
            return {"plus": _number(name, value, -_MOST_PLUS, _MOST_PLUS)}
        case "ac":
            scale = in_play().armour
            return {"armour": scale.points(_number(name, value, *sorted(map(scale.number, (0, _MOST_POINTS)))))}
        case "price":
            if not re.fullmatch(rf"(\d[\d,]{{0,11}}(\.\d\d?)?( ?{money().main})?)?", value):
                raise Refusal(f"Give the price in {money().main}, as in price=500.")
            return {"price": float(re.sub(r"[^\d.]", "", value) or 0)}
        case "damage":
            if not 0 <= dice.bounds(value)[1] <= limits.POINTS:
                raise Refusal(f"Damage runs from 0 to {limits.POINTS:,}.")
            return {"damage": value}
        case "range":
            return {"missile": value != "melee", "thrown": value == "thrown"}
        case "against":
            found = re.fullmatch(r"([a-z][a-z' ,-]{0,80}?) ?\+(\d)|(?:none)?", value)
            if not found:
                raise Refusal("Give the foes and then the greater plus, as in against=undead +3.")
            return {"against": found[1] or "", "against_plus": int(found[2] or 0), "foes": read_foes(found[1] or "")}
        case "file":
            found_in_file = item_files.read(usual_name(value) or value)
            if value not in ("", _NONE) and not found_in_file["file"]:
                raise Refusal(f'No item has a file called "{value[:40]}". Write it like file=healing potion.')
            return found_in_file
        case "hands":
            return {"hands": int(value)}
        case "magic" | "slow" | "blade" | "cursed":
            return {name: value == "yes"}
        case "ammunition":
            return {"ammunition": "" if value == _NONE else value[: limits.NAME_TEXT]}
    return {"damage_type" if name == "type" else name: value}


def _number(name: str, value: str, least: int, most: int) -> int:
    value = value.replace("−", "-") or "0"
    if not (re.fullmatch(r"[+-]?[0-9]{1,3}", value) and least <= int(value) <= most):
        raise Refusal(f"Give a whole number from {least} to {most} for {name}.")
    return int(value)
