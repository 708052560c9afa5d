"""The creatures that a key can name: those that it gives numbers for, and then the bestiary's."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate

from sawbones import dice, readers
from sawbones.catalog.bestiary import Bestiary, name_key
from sawbones.catalog.statlines import AcStyle, Style, armed, totals
from sawbones.catalog.statlines.clauses import class_from_name
from sawbones.catalog.statlines.draft import Draft
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.text.plurals import singular


def numbered(block: StatBlock, count: str) -> StatBlock | None:
    """So many of them. None if the key gives hit points for another number."""
    band = block.model_copy(deep=True)
    band.hp = band.hp if count.isdigit() or len(set(band.hp)) == 1 else []  # which of them come is not known
    band.count, band.count_dice = (int(count), "") if count.isdigit() else (None, count)
    if band.count == 0 or (band.count and len(band.hp) not in (0, 1, band.count)):
        return None
    if band.count_dice:
        try:
            dice.bounds(band.count_dice)
        except Refusal:
            return None
        band.hp_dice, band.hp = str(band.hp[0]) if band.hp else band.hp_dice, []
    elif len(band.hp) == 1:
        band.hp *= min(band.count or 1, 1000)
    return band


class Cast:
    def __init__(self, bestiary: Bestiary, ac: AcStyle | None = None, style: Style | None = None) -> None:
        self.bestiary, self.ac, self.style = bestiary, ac, style
        self.ac_in_doubt = False
        self._numbers: dict[str, StatBlock] = {}  # by the text of the stat line
        self._stated: dict[tuple[str, ...], StatBlock] = {}
        self._by_room: dict[tuple[str, tuple[str, ...]], StatBlock] = {}
        self._words: set[str] = set()
        self._found: dict[str, StatBlock | None] = {}

    def read_stat_lines(self, lines: Iterable[str]) -> None:
        """All at once, since they settle each other's armour class."""
        texts = list(dict.fromkeys(lines))
        starts = dict(zip(accumulate((text.count("\n") + 2 for text in texts), initial=1), texts, strict=False))
        reading = readers.read("".join(f"Creature: {text}\n\n" for text in texts), "", self.ac, self.style)
        self.ac_in_doubt = reading.ac_in_doubt
        for line, block in zip(reading.lines, reading.creatures, strict=True):
            if line in starts:
                self._numbers.setdefault(starts[line], block)

    def stated(self, name: str, kind: str, stat_line: str, room: str, heading: str) -> StatBlock | None:
        """The creature of a stat line, with whatever its kind or class adds. None if that is not enough to fight."""
        given = self._numbers.get(stat_line)
        if given is None:
            return None
        given = given.model_copy(deep=True, update={"name": name})
        named = Draft()
        class_from_name(named, heading, bool(given.hd))
        if "level" in named.values and not given.character_class:
            given = given.model_copy(update=named.values)
            if games.in_play().stat_lines.has_own_form and not given.game:
                totals.take_out_powers(given)
        known = self.find(name, room) or self.find(kind, room)
        only_hp = not (given.hd or given.attacks or given.character_class) and given.ac is None
        if only_hp:
            if known is None or not (given.hp or given.hp_dice):
                return None
            changes = {"hp": given.hp, "count": given.count, "hp_dice": given.hp_dice or known.hp_dice}
            return known.model_copy(update=changes | ({} if self.find(name) else {"name": name, "kind": known.name}))
        try:
            own_kind = self._in_bestiary(kind) if not self._in_bestiary(name) else None
            given.name = own_kind.name if own_kind else name
            block = self.bestiary.filled_in(given)
        except Refusal:
            return None
        return armed(block.model_copy(update={"name": name, "kind": own_kind.name if own_kind else block.kind}))

    def learn(self, block: StatBlock, room: str = "") -> None:
        """From here on, its name means these numbers. The hit points of particular creatures stay with them."""
        one = block.model_copy(update={"hp": [], "count": None, "count_dice": ""})
        is_of_the_kind = games.in_play().stat_lines.has_own_form  # there, hit points do not follow hit dice
        if block.hp and (is_of_the_kind or not (block.hd or block.hp_dice)):
            one.hp_dice = str(round(sum(block.hp) / len(block.hp)))
        key = name_key(block.name)
        self._stated[key] = self._by_room[room, key] = one
        self._words.update(key)

    def has_word(self, word: str) -> bool:
        return self.bestiary.has_word(word) or not self._words.isdisjoint(name_key(word))

    def find(self, name: str, room: str = "") -> StatBlock | None:
        key = name_key(name)
        return self._by_room.get((room, key)) or self._stated.get(key) or self._in_bestiary(name) if key else None

    def _in_bestiary(self, name: str) -> StatBlock | None:
        if name not in self._found:
            self._found[name] = None
            with suppress(Refusal):
                if re.search(r"[^\W\d]", name) and (known := self.bestiary.find(name)):
                    self._found[name] = self.bestiary.muster(singular(known.name))
        return self._found[name]
