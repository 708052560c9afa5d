"""The creatures and tables that a campaign was given: their keys, and finding them among thousands."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from pydantic import BaseModel

from sawbones.campaign.game import OWN_MONSTERS, Game
from sawbones.catalog.bestiary import Bestiary, muster, name_key, read_count
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.text.plurals import plural, singular

ORIGINS = "imported-from/"
SHEETS = "imported-sheet/"  # each character's last, by its id


class Origin(BaseModel):
    """The things that one file brought. Campaigns store this, so a field is never renamed."""

    keys: list[str] = []


_WORD = re.compile(r"[^\W_]+")


def words_of(name: str) -> list[str]:
    return _WORD.findall(name.casefold())


def key_for(prefix: str, name: str) -> str:
    """Keys are stored, so they rest on nothing that a later release could inflect differently."""
    return prefix + " ".join(name.casefold().replace("_", " ").split())


def matching(game: Game, prefix: str, query: str) -> list[str]:
    """The keys whose names hold every word of the query."""
    words = [word if len(word) < 4 else singular(word) for word in words_of(query)]
    return [key for key in game.keys(prefix) if all(word in key[len(prefix) :] for word in words)]


class CampaignBestiary(Bestiary):
    """With the campaign's monsters, of which it loads only those that a name could mean."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    @cached_property
    def _waiting(self) -> dict[str, list[str]]:
        """The names not yet loaded, by their first word."""
        names: dict[str, list[str]] = defaultdict(list)
        for key in self._game.keys(OWN_MONSTERS):
            name = key[len(OWN_MONSTERS) :]
            first = _WORD.search(name)
            names[first[0] if first else ""].append(name)
        return names

    def _load(self, names: Iterable[str]) -> None:
        for name in sorted(names):
            block = self._game.need(OWN_MONSTERS + name, StatBlock)
            self._index[name_key(block.name)] = block

    def _load_named(self, name: str) -> None:
        said = {form for word in words_of(name) for form in (word, singular(word), plural(word))} | {"of", "the"}
        for word in said & self._waiting.keys():
            self._load(each for each in self._waiting[word] if said.issuperset(words_of(each)))

    def _listed(self, name: str) -> StatBlock | None:
        if self._waiting:
            self._load_named(name)
            if known := self._index.get(name_key(name)):  # another name for a monster that an import replaced
                self._load_named(known.name)
        return super()._listed(name)

    def _suggestion(self, name: str) -> str:
        from rapidfuzz import fuzz, process

        names = [each for alike in self._waiting.values() for each in alike]
        self._load(near for near, _, _ in process.extract(name.casefold(), names, scorer=fuzz.ratio, limit=10))
        return super()._suggestion(name)

    def search(self, query: str = "") -> list[StatBlock]:
        self._load(each for alike in self._waiting.values() for each in alike)
        return super().search(query)


def call_up(game: Game, key: str, count: str) -> StatBlock:
    """So many of one imported kind; with no count, as its stat line has them."""
    block = game.get(key, StatBlock) if key.startswith(OWN_MONSTERS) else None
    if block is None:
        raise Refusal("The campaign no longer holds that creature.")
    number = read_count(count) if count.strip() else block
    ready = muster(f'1 "{block.name}"', [block])
    hp = block.hp if number.count == block.count and not number.count_dice else []
    return ready.model_copy(update={"count": number.count, "count_dice": number.count_dice, "hp": hp})
