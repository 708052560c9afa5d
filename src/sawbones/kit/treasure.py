"""Treasure by type or dungeon level, and oddments."""

import re
from collections import Counter
from collections.abc import Callable, Mapping

from pydantic import BaseModel, Field, computed_field

from sawbones import limits
from sawbones.catalog import items
from sawbones.combat.creatures.gear import item_files
from sawbones.combat.stats.item import Item
from sawbones.errors import Refusal
from sawbones.kit import game_tables
from sawbones.kit.kit import Kit, one_of
from sawbones.kit.words import sentence, so_many
from sawbones.rules import library
from sawbones.rules.games import in_play, money
from sawbones.rules.games.coins import WHOLE
from sawbones.rules.games.parts.wares import Ware
from sawbones.text.plurals import singular
from sawbones.text.sentences import capital

_A_TYPE = re.compile(r"^[A-Z]\b(?! [a-z])|\d")  # as in "E + 5,000 gp", which lies in a lair
_XP = re.compile(r"(?i)(?:^|[,;] | and |(?<=[.:]) | (?=\())\(?(\d{1,4}) ?XP(?:\)|(?=[,;.]|$))")
_NEEDS_NO_ARTICLE = re.compile(r"(?i)^(an?|the|half|two|three|\d+) |\b(mail|armour|boots|gauntlets|chalk)\b")

# In these, COIN is any of the game's. The first is a comma or an "and" that is not in brackets, in a number, or in
# "sword +1, +2 against goblins and orcs".
_BETWEEN_THINGS = (
    r"(?:;|,(?!\d{3}| ?\+\d (?:against|versus|vs?\.?) )| and (?=an? |\d)|(?<=.\)) and |(?<=\0) and )(?![^()]*\))"
)
_SO_MANY = r"(?is)(?:and )?(?:(\d*d\d+(?:[+*×x]\d[\d,]*)?|\d[\d,]*)(?: ?[x×] | |(?=COIN$))|an? )?(.*)"
_FIND = r"(?s)(.*?)(?: ?\(seems ([^()]+)\))?(?: ?\((\d[\d,]{0,11}) ?COIN\))?(?:: (.*))?\Z"


def _in_coins(pattern: str) -> str:
    return pattern.replace("COIN", money().pattern)


def _things_in(text: str) -> list[str]:
    """A mark follows each sum of money, since a pattern cannot look behind for names of several lengths."""
    marked = re.sub(_in_coins(r"(\d ?COIN)(?= and )"), "\\1\0", text)
    return [each.replace("\0", "").strip() for each in re.split(_BETWEEN_THINGS, marked)]


class Find(BaseModel):
    name: str
    kind: str  # "gem", "jewellery", "magic" or "oddment"
    count: int = 1
    gp: int = 0  # for each; magic has no price, and gives no XP
    note: str = ""
    seems: str = ""  # what a cursed thing passes for
    charges: int = 0  # of a wand or a staff
    item: Item | None = Field(default=None, exclude=True)  # if it has been read already, as a foe's weapon has

    @property
    def known_as(self) -> str:
        """What the players may be told. A cursed thing with no disguise of its own just drops the word."""
        name = self.seems or items.disguise(self.name)
        return f"{name} ({money().sum(self.gp)})" if self.gp and not items.split_price(name)[1] else name

    @property
    def spoken(self) -> str:
        """In a sentence that players may read."""
        if self.count > 1:
            return f"{self.known_as} ×{self.count}"
        return self.known_as if _NEEDS_NO_ARTICLE.search(self.known_as) else so_many(1, self.known_as)

    @property
    def label(self) -> str:
        """Its name in a pack."""
        return _as_label(self.known_as)

    def record(self, wares: Mapping[str, Ware]) -> Item:
        seems = _as_label(self.seems or items.disguise(self.name))
        item = self.item or items.read_item(_as_label(self.name), wares, seems)
        return item.but(price=self.gp or item.price)

    def __str__(self) -> str:
        value = f" ({money().sum(self.gp)}{' each' if self.count > 1 else ''})" if self.gp else ""
        disguise = self.seems and f"passes for {so_many(1, self.seems)}"
        note = "; ".join(filter(None, (disguise, self.note, f"{self.charges} charges" if self.charges else "")))
        return self.name + (f" ×{self.count}" if self.count > 1 else "") + value + (f": {note}" if note else "")


def _as_label(name: str) -> str:
    return re.sub(r"^an? ", "", " ".join(name.replace("’", "'").casefold().split()))


class Treasure(BaseModel):
    source: str = ""  # "type A"
    coins: dict[str, int] = Field(default_factory=dict)
    coin_note: str = ""  # what is odd about the coins
    finds: list[Find] = Field(default_factory=list)
    xp: int = 0  # that it is said to be worth

    @computed_field  # type: ignore[prop-decorator]
    @property
    def gp(self) -> float:
        """What it is all worth."""
        copper = sum(money().worth.get(coin, 0) * number for coin, number in self.coins.items())
        return copper / WHOLE + sum(find.gp * find.count for find in self.finds)

    def __bool__(self) -> bool:
        return bool(self.coins or self.finds or self.xp)

    def __add__(self, other: "Treasure") -> "Treasure":
        finds: dict[tuple[object, ...], Find] = {}
        for find in self.finds + other.finds:
            key = (find.name, find.gp, find.note, find.charges, find.seems, find.item)
            finds.setdefault(key, find.model_copy(update={"count": 0})).count += find.count
        coins = Counter(self.coins) + Counter(other.coins)
        in_order = {coin: coins[coin] for coin in money().worth if coins[coin]}
        return self.model_copy(update={"coins": in_order, "finds": list(finds.values()), "xp": self.xp + other.xp})

    def parts(self) -> list[str]:
        coins = ", ".join(f"{number:,} {coin}" for coin, number in self.coins.items())
        if coins and self.coin_note:
            coins += f" ({self.coin_note})"
        return [part for part in (coins, *map(str, self.finds), f"{self.xp} XP" * bool(self.xp)) if part]

    def __str__(self) -> str:
        worth = f", worth {self.gp:,.2f}".removesuffix(".00") + f" {money().main}" if self.gp else ""
        return "\n  ".join((capital(f"treasure, {self.source}".strip(", ")) + worth, *(self.parts() or ["nothing"])))


def find(kit: Kit, table: str, kind: str) -> Find:
    found = read_find(kit.tables.deal(table), kind)
    if source := item_files.find(found.name):
        found.note = " ".join([*source.heading.about, *([sentence(found.note)] if found.note else [])]).rstrip(".")
    if charges := item_files.charges(found.name):
        found.charges = kit.roll(charges)
    return found


def read_find(text: str, kind: str) -> Find:
    name, seems, gp, note = re.findall(_FIND.replace("COIN", re.escape(money().main)), text)[0]
    return Find(name=name, kind=kind, gp=int(gp.replace(",", "") or 0), note=note, seems=seems)


def split_xp(text: str) -> tuple[str, int]:
    """The rest, and the "1 XP" in it. That counts in a game which awards experience, and not for the price as well."""
    earned_by = in_play().experience.earned_by
    if "awards" not in earned_by or "treasure" in earned_by:
        return text, 0
    return _XP.sub("", text).lstrip(",; "), sum(map(int, _XP.findall(text)))


def read_treasure(text: str, roll: Callable[[str], int]) -> Treasure:
    """Such as "300 gp, 2d6 sp and 2 rubies (50 gp each)"."""
    text, xp = split_xp(text)
    found = Treasure(xp=xp)
    for part in filter(None, _things_in(text)):
        number, name = re.findall(_in_coins(_SO_MANY), part)[0]
        if re.match(_in_coins(r"(?i)COIN .|(ft|foot|feet)\b"), name) and not money().called(name):  # "500 gp ruby"
            number, name = "", part
        name, stated = (name, None) if number else items.split_count(name)
        count = roll(number.replace(",", "")) if number else stated or 1
        if not (0 <= count <= limits.NUMBER and re.search(r"[^\W\d]", name) and len(name) <= limits.NAME_TEXT):
            example = f"{money().sum(300)}, 2 rubies ({money().sum(50)} each), sword +1"
            raise Refusal(f'Cannot read "{part[:40]}". Write treasure like: {example}')
        if coin := money().called(name.lower()):
            found += Treasure(coins={coin: count})
            continue
        items.refuse_foreign_coin(part)
        bare, price = items.split_price(name)
        if price and count > 1 and " each" not in name:
            example = f"2 rubies ({money().sum(50)} each)"
            raise Refusal(f'Is the price in "{part[:60]}" for each of them? Write it like: {example}')
        if price != int(price) or (price and re.search(r"^\(| (?:of|with|holding|containing)$", bare)):
            bare = name  # it makes no sense without its price, as in "bag of 200 sp"
        thing = read_find(items.usual_name(bare.lower()) or (singular(bare) if count > 1 else bare), "oddment")
        if stated and item_files.charges(thing.name):
            count, thing.charges = 1, stated
        found += Treasure(finds=[thing.model_copy(update={"count": count, "gp": int(price)})] * bool(count))
    return found


def shares(whole: Treasure, count: int) -> list[Treasure]:
    """So that one who runs away takes only their own."""
    return [
        Treasure()
        + Treasure(
            coins={coin: len(range(at, number, count)) for coin, number in whole.coins.items()},
            finds=whole.finds[at::count],
        )
        for at in range(count)
    ]


def carried(text: str, count: int, roll: Callable[[str], int]) -> list[Treasure]:
    """What a stat line's treasure gives each of a band. Nothing unless it is all coins and things with a price."""
    text, is_for_each = re.subn(r"(?i) (?:each|apiece)$", "", text)
    if re.search(_in_coins(r"(?i)\d ?COIN (?!and |each)\w"), text):  # "300 gp in its lair"
        return shares(Treasure(), count)
    try:
        found = [read_treasure(text, roll) for _ in range(count if is_for_each else 1)]
    except Refusal:
        found = []
    if not found or any(not each.gp or _A_TYPE.search(each.name) for each in found[0].finds):
        return shares(Treasure(), count)
    return found if is_for_each else shares(found[0], count)


def from_table(kit: Kit, table: str) -> Treasure:
    """Roll a row such as "25% 1d6*1000 cp; 30% 2 magic item and 1 potion"."""
    coins: Counter[str] = Counter()
    finds: list[Find] = []
    for part in kit.tables.roll(table).split(";"):
        chance, things = re.findall(r"(?s)\s*(?:(\d{1,3})\s*%)?(.*)", part)[0]
        if chance and kit.rng.randrange(100) >= int(chance):
            continue
        for thing in things.split(" and "):
            amount, _, what = thing.strip().partition(" ")
            if what not in money().worth and what not in kit.tables:
                raise Refusal(f'Cannot read "{thing.strip()}" in "{table}". Write it as "25% 1d6*100 gp" or "1d4 gem".')
            number = max(0, kit.roll(amount))
            if what in money().worth:
                coins[what] += number
            elif len(finds) + number > limits.TABLE_ROLLS:
                raise Refusal(f'"{table}" gives too many things: the limit is {limits.TABLE_ROLLS:,}.')
            else:
                kind = next((kind for kind in ("gem", "jewellery", "oddment") if kind in what), "magic")
                finds += [find(kit, what, kind) for _ in range(number)]
    return Treasure(source=table.removeprefix("treasure ")) + Treasure(coins=coins, finds=finds)


def treasure(kit: Kit, treasure_type: str = "", level: int = 1) -> Treasure:
    """By type, at the book's odds, which may give nothing. With no type, a cache fit for the dungeon level."""
    if treasure_type and not kit.kinds("treasure type"):
        raise Refusal(f"{kit.game.title} has no treasure types. Leave the type out, for a cache to suit the level.")
    if treasure_type:
        table = f"treasure type {one_of(treasure_type, kit.kinds('treasure type'), 'treasure type')}"
        found = from_table(kit, table)
    else:
        extra = find(kit, "cache oddment", "oddment")
        table = kit.table_for_level("treasure level", level)
        found = _weathered(kit, from_table(kit, table)) + Treasure(finds=[extra])
        found.source = f"level {level}"
    if kit.tables.comes_from(table, game_tables.inherited(kit.game)):
        found.source += f" of {library.games()[0].heading.title}"
    if sum(found.coins.values()) >= 100 and kit.chance(4):
        found.coin_note = kit.tables.deal("coin detail")
    return found


def _weathered(kit: Kit, cache: Treasure) -> Treasure:
    """Nobody buries exactly 500 coins: each heap is moved by up to a tenth, either way."""
    cache.coins = {coin: n + kit.rng.randint(-(n // 10), n // 10) for coin, n in cache.coins.items()}
    return cache


def oddment(kit: Kit, container: str = "") -> Find:
    """Something from a pocket, a sack or a grave."""
    table = f"{one_of(container, CONTAINERS, 'container')} oddment" if container else "oddment"
    return find(kit, table, "oddment")


CONTAINERS = ("pocket", "sack", "grave")
