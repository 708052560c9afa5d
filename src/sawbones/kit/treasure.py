"""Treasure by type or dungeon level, and oddments."""

import re
from collections import Counter

from pydantic import BaseModel, Field, computed_field

from sawbones import limits
from sawbones.combat import items
from sawbones.errors import Refusal
from sawbones.kit.kit import Kit, one_of
from sawbones.kit.words import sentence, so_many
from sawbones.text.sentences import capital

COPPER_IN = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
_FIND = re.compile(r"(.*?)(?: ?\(seems ([^()]+)\))?(?: ?\((\d[\d,]{0,11}) ?gp\))?(?:: (.*))?\Z", re.DOTALL)


class Find(BaseModel):
    name: str
    kind: str  # "gem", "jewellery", "magic" or "oddment"
    count: int = 1
    gp: int = 0  # for each; magic has no price, and gives no XP
    note: str = ""
    seems: str = ""  # what a cursed thing passes for
    charges: int = 0  # of a wand or a staff

    @property
    def known_as(self) -> str:
        """What the players may be told. A cursed thing with no disguise of its own just drops the word."""
        name = self.seems or self.name
        if not self.seems and "cursed" in name.lower():
            name = re.sub(r"(?i)[ ,(]*\bcursed\b\)?| [-−]\d+", "", name).strip(" ,") or "curious thing"
        return name + (f" ({self.gp:,} gp)" if self.gp else "")

    def __str__(self) -> str:
        value = f" ({self.gp:,} gp{' each' if self.count > 1 else ''})" if self.gp else ""
        disguise = self.seems and f"passes for {so_many(1, self.seems)}"
        note = "; ".join(filter(None, (disguise, self.note, f"{self.charges} charges" if self.charges else "")))
        return self.name + (f" ×{self.count}" if self.count > 1 else "") + value + (f": {note}" if note else "")


class Treasure(BaseModel):
    source: str = ""  # "type A"
    coins: dict[str, int] = Field(default_factory=dict)
    coin_note: str = ""  # what is odd about the coins
    finds: list[Find] = Field(default_factory=list)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def gp(self) -> float:
        """What it is all worth."""
        copper = sum(COPPER_IN[coin] * number for coin, number in self.coins.items())
        return copper / 100 + sum(find.gp * find.count for find in self.finds)

    def __bool__(self) -> bool:
        return bool(self.coins or self.finds)

    def __add__(self, other: "Treasure") -> "Treasure":
        finds: dict[tuple[str, int, str, int], Find] = {}
        for find in self.finds + other.finds:
            key = (find.name, find.gp, find.note, find.charges)
            finds.setdefault(key, find.model_copy(update={"count": 0})).count += find.count
        coins = Counter(self.coins) + Counter(other.coins)
        in_order = {coin: coins[coin] for coin in COPPER_IN if coins[coin]}
        return self.model_copy(update={"coins": in_order, "finds": list(finds.values())})

    def parts(self) -> list[str]:
        coins = ", ".join(f"{number:,} {coin}" for coin, number in self.coins.items())
        if coins and self.coin_note:
            coins += f" ({self.coin_note})"
        return [part for part in (coins, *map(str, self.finds)) if part]

    def __str__(self) -> str:
        worth = f", worth {self.gp:,.2f}".removesuffix(".00") + " gp" if self.gp else ""
        return "\n  ".join((capital(f"treasure, {self.source}".strip(", ")) + worth, *(self.parts() or ["nothing"])))


def find(kit: Kit, table: str, kind: str) -> Find:
    found = read_find(kit.tables.deal(table), kind)
    if source := items.find(found.name):
        found.note = " ".join([*source.heading.about, *([sentence(found.note)] if found.note else [])]).rstrip(".")
    if charges := items.charges(found.name):
        found.charges = kit.roll(charges)
    return found


def read_find(text: str, kind: str) -> Find:
    name, seems, gp, note = _FIND.findall(text)[0]
    return Find(name=name, kind=kind, gp=int(gp.replace(",", "") or 0), note=note, seems=seems)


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
            if what not in COPPER_IN and what not in kit.tables:
                raise Refusal(f'Cannot read "{thing.strip()}" in "{table}". Write it as "25% 1d6*100 gp" or "1d4 gem".')
            number = max(0, kit.roll(amount))
            if what in COPPER_IN:
                coins[what] += number
            elif len(finds) + number > limits.TABLE_ROLLS:
                raise Refusal(f'"{table}" gives too many things: the limit is {limits.TABLE_ROLLS:,}.')
            else:
                kind = next((kind for kind in ("gem", "jewellery", "oddment") if kind in what), "magic")
                finds += [find(kit, what, kind) for _ in range(number)]
    return Treasure(source=table.removeprefix("treasure ")) + Treasure(coins=coins, finds=finds)


def treasure(kit: Kit, treasure_type: str = "", level: int = 1) -> Treasure:
    """By type, at the book's odds, which may give nothing. With no type, a cache fit for the dungeon level."""
    if treasure_type:
        found = from_table(kit, f"treasure type {one_of(treasure_type, kit.kinds('treasure type'), 'treasure type')}")
    else:
        extra = find(kit, "cache oddment", "oddment")
        found = _weathered(kit, from_table(kit, kit.table_for_level("treasure level", level))) + Treasure(finds=[extra])
        found.source = f"level {level}"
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
