"""The one reader of an item's or an attack's name. What it does not understand is only a label."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from sawbones.combat.creatures.gear import item_files
from sawbones.combat.stats.attack_arithmetic import WEAPON
from sawbones.combat.stats.item import Item
from sawbones.combat.stats.statblock import Attack
from sawbones.errors import Refusal
from sawbones.rules.games import in_play, money
from sawbones.rules.games.coins import WHOLE, Coins
from sawbones.rules.games.parts.wares import Ware
from sawbones.rules.terms import DAMAGE_TYPES, KIT
from sawbones.text.plurals import singular

_MISSILES = r"(?:long|short|cross)? ?bow|sling|dart|javelin|arrow|bolt|thrown|boulder|rock\b"
ARMS = (
    rf"{_MISSILES}|weapon|sword|axe|mace|spear|dagger|knife|club|staff|hammer|flail|pole ?arm|halberd|lance|"
    r"scimitar|whip|pike|pick|maul|rapier|morning ?star|cudgel|cutlass|sab(?:re|er)|trident|scythe|sickle|cleaver|"
    r"glaive|blade|falchion"
)
_AGAINST = re.compile(r"[,/ (]*\+ ?(\d) (?:against|versus|vs?\.?) ([a-z][a-z', -]*)\)?")
_PLUS = re.compile(r"\(?(?<![\d+-])(\+ ?\d|(?:(?<![a-z])-|-(?=\d$))\d)(?![^\s,)])\)?")
_DICE = re.compile(r" ?\((\d{0,2}d[1-9]\d{0,2}(?:[+-]\d{1,2})?)(?:, ([^()]*))?\)")

_COUNT_LAST = re.compile(r"(?i)(.+?)(?:(?: x| ?×) ?([1-9]\d{0,5})| \(x?([1-9]\d{0,5})(?: charges?)?\))")
# What follows is another thing, as in "map to the magic sword".
_ANOTHER_THING = re.compile(r" (?:with|in|on|to|for|from|about|by|under) [^,(+]*")
_SOUNDS_MAGIC = re.compile(r"(?:potion|scroll|wand|rod|ring)s?(?: of |:)")
_CURSED = re.compile(r"[ ,(]*\bcursed\b\)?")
_MAGIC = re.compile(r"\b(?:magic|magical|enchanted)\b")
_MATERIALS = {
    "cold iron": r"cold[ -](?:wrought |forged )?iron",
    "silver": r"silver(?:ed)?(?:[ -](?:tipped|plated|edged))?",
    "wood": r"wood(?:en)?",
    "stone": r"stone|flint|obsidian",
    "bone": r"bone",
    "metal": r"iron|steel|bronze",
}
_TYPES = {"torch": "fire", "flaming": "fire", "flame": "fire", "burning": "fire", "magma": "fire", "frost": "cold"}
_TYPES |= {name: name for name in DAMAGE_TYPES}
SORTS = r"long|short|broad|bastard|great|war|battle|hand|quarter|pole|light|heavy|(?:two|2)[ -]?hand(?:ed)?"
_AN_ARM = re.compile(rf"(?:^|[ -])(?:{SORTS})?({ARMS})s?$")
_NOT_HELD = re.compile(r"\b(?:arrow|bolt|boulder|rock|thrown)s?$")
_OF_METAL = re.compile(
    r"sword|axe|dagger|knife|mace|hammer|spear|javelin|pole[- ]?arm|halberd|glaive|\bpike|flail|lance|blade|scimitar"
    r"|sabre|saber|cutlass|rapier|trident|morning ?star|sickle|scythe|falchion|cleaver|\bweapon"
)
_SLOW = re.compile(
    r"\b((two|2)[- ]?hand(ed|er)|(great ?(sword|axe)|battle[- ]?axe|pole[- ]?(arm|axe)|halberd|pike|glaive|maul"
    r"|(quarter ?)?staff|cross[- ]?bow)s?)\b"
)
_BLADE = re.compile(
    r"(sword|dagger|knife|(?<!pick)axe|blade|pole ?arm|halberd|glaive|scimitar|sab(re|er)|cutlass|rapier|falchion"
    r"|sickle|scythe|cleaver)s?$"
)
_THROWN = re.compile(r"\b(?:javelins?|darts?|throw(?:n|ing))\b")
_SHOOTS = {"crossbow bolt": r"cross ?-?bows?\b", "arrow": r"bows?\b"}
_AMMUNITION = {"crossbow bolt": r"(?:crossbow )?(?:bolt|quarrel)s?", "arrow": r"arrows?"}
# The kinds of foe that are not simply a word of a creature's name or tags.
_FOES = {
    r"were ?(beast|creature)|lycanthrope": ("were*", "lycanthrop*"),
    r"spell[- ]?(caster|user)": ("caster",),
    r"regenerating": ("regenerat*",),
    r"enchanted": ("undead", "construct", "elemental"),
}


def is_missile(name: str) -> bool:
    return bool(re.search(rf"\b(?:{_MISSILES})", name, re.IGNORECASE))


def refuse_foreign_coin(text: str) -> None:
    """Or "30 gp" would be so many things called "gp", in a game that counts in silver."""
    found = re.search(r"(?i)(?:^|\d ?)([pgesc]p)\b", text)
    if found and not money().called(found[1]):
        raise Refusal(f'{in_play().title} has no "{found[1]}". Its money is: {", ".join(money().worth)}.')


def _price_pattern() -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:,? ?\(| ?, ?| |^)(?:worth )?(\d[\d,]{{0,11}}) ?({money().pattern})\b(?: each)?\)?")


def usual_name(name: str) -> str:
    """Of a coin, a kit, or an item that has a file, by any of its names. Empty for anything else."""
    if re.fullmatch(r"(healer'?s )?kits?", name):
        return KIT
    source = item_files.find(name) or item_files.find(re.sub(r"s( of |$)", r"\1", name, count=1))
    return money().called(name) or (source.heading.title.lower() if source else "")


def split_price(name: str) -> tuple[str, float]:
    """A name without the price in it, and that price in the main coin."""
    found = _price_pattern().search(name)
    if not (found and money().called(found[2])):
        return name, 0
    rest = " ".join(f"{name[: found.start()]} {name[found.end() :]}".split())
    return rest, int(found[1].replace(",", "")) * money().worth[money().called(found[2])] / WHOLE


def split_count(name: str) -> tuple[str, int | None]:
    """In "potion x3", "arrows (20)" and "wand of fear (7 charges)"."""
    found = _COUNT_LAST.fullmatch(name)
    return (found[1], int(found[2] or found[3])) if found else (name, None)


def read_foes(words: str) -> tuple[str, ...]:
    """Such as "goblins and orcs"."""
    found: list[str] = []
    for kind in filter(None, re.split(r",? (?:and|or) |, ", words.replace("-", " ").strip(" ,"))):
        found += next((meant for said, meant in _FOES.items() if re.match(said, kind)), [singular(kind)])
    return tuple(found)


def disguise(name: str) -> str:
    """What players are told of a cursed thing that has no disguise of its own. Any other name comes back as it is."""
    if not _CURSED.search(_about_itself(name.lower())):
        return name
    return re.sub(r"(?i)[ ,(]*\bcursed\b\)?| ?\(?[-−]\d+\)?", "", name).strip(" ,") or "curious thing"


def _about_itself(name: str) -> str:
    """Words in brackets or after a comma count, as in "sword in a sheath (cursed)"."""
    return _ANOTHER_THING.sub(" ", name).strip()


def read_attack(name: str, damage: str = "", effect: str = "", missile: bool = False) -> Attack:
    weapon = _read_weapon(name, missile, money())
    return Attack(name=name, damage=damage, effect=effect, missile=missile, weapon=weapon)


@lru_cache(maxsize=1024)
def _read_weapon(name: str, missile: bool, _coins: Coins) -> Item:
    """A price in the name is read in the game's coins, so they are part of the key."""
    fields, head = _read_words(name)
    return Item(**fields | _as_weapon(head, missile) | (_as_arm(name, head, missile) if _is_arm(head) else {}))


def read_item(name: str, wares: Mapping[str, Ware], seems: str = "") -> Item:
    """`seems` is what a cursed thing passes for."""
    if seems and seems != name:
        truth, seen = read_item(name, wares), read_item(seems, wares)
        if truth.called or truth.armour or truth.ammunition:
            truth = truth.but(called=truth.called and (seen.called or seems))
            seen = truth.but(plus=seen.plus, magic=seen.magic, grants=(), file="")
        return truth.but(seems=seen)
    if coin := money().called(name.lower()):
        return Item(kind="coins", price=money().worth[coin] / WHOLE)
    fields, head = _read_words(name)
    item = Item(**_by_kind(name.lower(), head, fields, wares) | item_files.read(name))
    if item.kind == "weapon" and (given := stated_dice(name)):
        return item.but(damage=given.removesuffix(f"{item.plus:+d}"))
    if item.kind in ("armour", "other") and not item.plus and (points := _points_in(name)) is not None:
        return item.but(kind="armour", armour=points)
    return item


def stated_dice(name: str) -> str:
    """As in "falchion (2d4)" and "longbow (d8, bulky)"."""
    found = _DICE.search(name)
    return re.sub("^0*d", "1d", found[1]) if found else ""


def _points_in(name: str) -> int | None:
    """Of the armour that a name gives on the game's scale, as in "scale (AC 6)"."""
    scale = in_play().armour
    found = re.search(rf"\b{re.escape(scale.called.lower())} (\d\d?)\b", name)
    return points if found and (points := scale.points(int(found[1]))) >= 0 else None


def _by_kind(name: str, head: str, fields: dict[str, Any], wares: Mapping[str, Ware]) -> dict[str, Any]:
    listed = {_run_together(each.name): each for each in wares.values()}
    words, arm = head.split(), _AN_ARM.search(head)
    endings = [*(_run_together(" ".join(words[at:])) for at in range(len(words))), arm[1] if arm else ""]
    ware = next((listed[each] for each in endings if each in listed), None)
    if suit := ware if ware and ware.is_suit else _suit_called(words, wares, bool(fields["plus"])):
        points, pace = suit.armour or 0, in_play().kit.pace_in_armour
        movement = pace(points) if pace and points > 0 else None
        return fields | {
            "kind": "armour",
            "base": suit.name,
            "armour": points,
            "movement": movement,
            "alone": suit.alone,
        }
    if ware and ware.armour is not None:
        return fields | {"kind": "shield" if ware.shield else "piece", "base": ware.name, "armour": ware.armour}
    if words[-1:] in (["shield"], ["shields"]):
        return fields | {"kind": "shield", "base": "shield", "armour": 1}
    for kind, spelling in _AMMUNITION.items():
        if re.fullmatch(spelling, head) and " of " not in name:
            return fields | {"kind": "ammunition", "ammunition": kind}
    if ware and ware.damage:
        fields |= _as_weapon(head, ware.missile) | _as_arm(name, head, ware.missile)
        return fields | {"base": ware.name, "damage": ware.damage, "hands": 1 + ware.two_hands, "finesse": ware.finesse}
    if _is_arm(head) and not (ware and ware.name == name):
        fields |= _as_weapon(head, is_missile(head)) | _as_arm(name, head, is_missile(head))
        return fields | {"damage": in_play().attack.usual_weapon or WEAPON}
    kind = "food" if re.search(r"\brations?\b", name) else "other"
    is_magic = fields["magic"] or _SOUNDS_MAGIC.match(name) or (head and fields["plus"])
    return {"kind": kind, "price": fields["price"], "magic": bool(is_magic)}


def _run_together(name: str) -> str:
    return singular(re.sub(r"[ -]", "", name.lower()).replace("armor", "armour"))


def _suit_called(words: list[str], wares: Mapping[str, Ware], has_plus: bool) -> Ware | None:
    """By its first word, as in "plate armor" and "chain +1". A bare "chain" is no suit."""
    found = re.search(r"([a-z]+?) ?(mail|armou?r)?$", " ".join(words))
    if not found or not (found[2] or has_plus):
        return None
    return next(
        (each for each in wares.values() if each.is_suit and re.split(r" |mail", each.name)[0] == found[1]), None
    )


def _read_words(name: str) -> tuple[dict[str, Any], str]:
    """All that words round the noun say, and then what is left of the name up to that noun."""
    text, price = split_price(name.lower().replace("−", "-"))
    fields: dict[str, Any] = {"price": price}

    def take(pattern: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal text
        if found := pattern.search(text):
            text = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
        return found

    if against := take(_AGAINST):
        fields |= {"against": against[2].strip(" ,"), "against_plus": int(against[1]), "foes": read_foes(against[2])}
    text = _about_itself(text)
    plus = take(_PLUS)
    fields |= {"plus": int(plus[1].replace(" ", "")) if plus else 0, "magic": bool(take(_MAGIC) or take(_CURSED))}
    for material, spelling in _MATERIALS.items():
        if take(re.compile(rf"\b(?:{spelling})(?![\w'-])(?! giant)")):
            fields.setdefault("material", material)
    head, _, of = re.split(r"[,(:]", text)[0].strip().partition(" of ")
    # A type stands next to the noun, so a frost giant's axe has none.
    words = re.sub(rf"\b(?:{SORTS})\b", "", head).split()[-2:] + of.split()[-1:]
    is_steel = fields.get("material") == "metal"  # "cold steel"
    types = [_TYPES[word] for word in words if word in _TYPES and not (is_steel and word == "cold")]
    fields["damage_type"] = types[0] if types else ""
    if _OF_METAL.search(head):
        fields.setdefault("material", "metal")
    return fields, head


def idle_words(name: str, item: Item) -> str:
    """Those in the name of a weapon or armour that its record does not bear out, as "vorpal" in "vorpal sword +1"."""
    if not (item.base or item.kind == "ammunition") or item.file:
        return ""
    text = _DICE.sub(r" \2", split_price(item.as_known(name).lower().replace("−", "-"))[0])
    played = [_PLUS.pattern, r"\(\d+\)", rf"\b{re.escape(in_play().armour.called.lower())} \d+"]
    played = [_AGAINST.pattern] * bool(item.against) + played
    played += [_MAGIC.pattern] * bool(item.enchantment) + [_CURSED.pattern]
    words = [word for word, type_ in _TYPES.items() if type_ == item.damage_type]
    words += [_MATERIALS.get(item.material, "(?!)"), *_AMMUNITION.values()]
    words += [rf"(?:{SORTS})?(?:{ARMS}|shield|mail|armou?r)s?", SORTS]
    for pattern in (*played, *(rf"(?<![\w'-])(?:{each})(?![\w'-])" for each in words)):
        text = re.sub(pattern, " ", text)
    is_listed = item.base in in_play().kit.sells or not _AN_ARM.search(item.base)
    base = _run_together(item.base) if is_listed else ""
    idle = [word for word in re.findall(r"[\w'-]+", text) if _run_together(word) not in base]
    return " ".join(idle).removeprefix("of ") if set(idle) - {"of", "a", "an", "the", "and"} else ""


def _is_arm(head: str) -> bool:
    return bool(_AN_ARM.search(head)) and not _NOT_HELD.search(head)


def _as_weapon(head: str, missile: bool) -> dict[str, Any]:
    shoots = next((kind for kind, spelling in _SHOOTS.items() if missile and re.search(spelling, head)), "")
    return {"slow": bool(_SLOW.search(head)), "blade": bool(_BLADE.search(head)), "ammunition": shoots}


def _as_arm(name: str, head: str, missile: bool) -> dict[str, Any]:
    """One that is held, and so can change hands."""
    called = _price_pattern().sub("", _AGAINST.sub("", _DICE.sub("", name.lower())))
    called = re.sub(r" ?\([^(),]*,[^()]*\)", "", called).partition(",")[0].strip()
    thrown, hands = bool(missile and _THROWN.search(head)), 2 if _SLOW.search(head) and not missile else 1
    return {"kind": "weapon", "base": head, "called": called, "missile": missile, "thrown": thrown, "hands": hands}
