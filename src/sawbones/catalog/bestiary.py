"""Monsters by name: the campaign's own first, then the referee's files, then those built in."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from string import capwords

from sawbones import dice
from sawbones.catalog import game_monsters
from sawbones.catalog.game_monsters import BuiltIn
from sawbones.catalog.monster_files import FILES, Entry
from sawbones.catalog.statlines import example_line, example_numbers, read_stat_line
from sawbones.catalog.statlines.converting import NoConversion
from sawbones.catalog.statlines.names import read_heading
from sawbones.catalog.statlines.reading import check_length
from sawbones.combat.stats import classes, hit_dice, nature, scales
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import games
from sawbones.text.plurals import singular

Listed = BuiltIn | Entry | StatBlock
_LEADERS = ("chief", "chieftain", "leader", "boss", "captain", "king", "queen", "champion", "alpha", "elder")
_LISTS = ("tags", "abilities")


@lru_cache(maxsize=4096)
def name_key(name: str, built_in: bool = False) -> tuple[str, ...]:
    """The same for "Fire Beetle", "fire beetles" and "Beetles, Fire". Built-in names are singular, which saves time."""
    words = re.findall(r"[^\W_]+", name.casefold())
    stems = (word if built_in and word[-1] != "s" else singular(word) for word in words if word not in ("of", "the"))
    return tuple(sorted(stems))


def split_count(text: str) -> tuple[StatBlock, str]:
    """The number in "6 goblins", "2d4 rats" or "Orc (1-6)", as a block with nothing else in it, and the name."""
    heading = StatBlock.model_validate(read_heading(re.sub(r"^an? ", "1 ", text, flags=re.IGNORECASE)))
    if heading.count == 0:
        raise Refusal(f'"{text}" is nobody at all. Give a number from 1 up.')
    return heading.model_copy(update={"name": ""}), heading.name


def read_count(text: str) -> StatBlock:
    """The same for a number that stands alone."""
    number, _ = split_count(f"{text.strip()} x")
    if not (number.count or number.count_dice):
        raise Refusal(f'Cannot read "{text[:20]}" as how many. Write it like 6, or 2d4.')
    return number


class Bestiary:
    def __init__(self, own: Iterable[StatBlock] = ()) -> None:
        self._own = list(own)

    @cached_property
    def _index(self) -> dict[tuple[str, ...], Listed]:
        index: dict[tuple[str, ...], Listed] = {}
        converted = [each for each in game_monsters.in_play() if each.is_converted]
        native = [each for each in game_monsters.in_play() if not each.is_converted]
        lists: list[Sequence[BuiltIn | Entry]] = [converted, native, FILES.referees()]
        for entries, built_in in zip(lists, (True, True, False), strict=True):
            index |= {name_key(name, built_in): entry for entry in entries for name in entry.other_names}
            index |= {name_key(entry.name, built_in): entry for entry in entries}
        return index | {name_key(block.name): block for block in self._own if name_key(block.name)}

    @cached_property
    def built_in_tags(self) -> dict[tuple[str, ...], list[str]]:
        entries = game_monsters.in_play()
        return {name_key(name, True): each.tags for each in entries for name in (*each.other_names, each.name)}

    @cached_property
    def _words(self) -> set[str]:
        return {word for key in self._index for word in key}

    def has_word(self, word: str) -> bool:
        """Whether it is part of any monster's name."""
        return not self._words.isdisjoint(name_key(word))

    def _current(self) -> list[Listed]:
        """Each monster once, without those that have been replaced."""
        return [each for key, each in self._index.items() if key == name_key(each.name)]

    def _listed(self, name: str) -> StatBlock | None:
        """As its list has it. An imported skeleton with no tags of its own is still undead."""
        found = self._index.get(name_key(name))
        if found is None:
            return None
        found = self._index.get(name_key(found.name), found)
        block = (found if isinstance(found, StatBlock) else found.block).model_copy(deep=True)
        if block.tags in ([], ["undead"]):
            block.tags = list(self.built_in_tags.get(name_key(block.name), block.tags))
        return block

    def find(self, name: str) -> StatBlock | None:
        """One of a kind, with no count. Any monster has a leader: "gnoll chief" has two more hit dice."""
        block = self._listed(name)
        if block is None:
            kind, _, rank = name.rpartition(" ")
            rank = singular(rank.casefold())
            follower = self._listed(kind) if rank in _LEADERS else None
            if follower is None:
                return None
            chief = self._listed(f"{kind} chief") or leader(_one(follower))
            block = chief.model_copy(update={"name": f"{follower.name} {rank.title()}"})
        return _one(block)

    def muster(self, text: str) -> StatBlock:
        """The creatures that a stat line or a name stands for. Dice for their number and hit points stay unrolled."""
        check_length(text)
        text = " ".join(text.split())
        if not text:
            raise Refusal(f'Name a monster, as in "6 goblins", or give a stat line, as in "{example_line()}".')
        number, name = split_count(text.rstrip("."))
        if known := self.find(name):
            listed = self._listed(name)
            if listed and listed.count and number == StatBlock() and singular(name) != name:
                return _complete(listed)  # an imported band, called up whole
            return _complete(_overlay(_called(known, name), number))
        head, colon, fields = text.partition(":")
        kind, rest = re.split(r"[,;]|$", fields, maxsplit=1)
        if known := self.find(kind):  # "Grub: goblin, hp 7"
            number, name = split_count(head.strip())
            given = read_stat_line(f"{head}: {rest}") if rest.strip() else number
            if not (classes.find(kind) and _stands_alone(given)):
                name = given.name or (singular(name) if number != StatBlock() else name)
                return _complete(_overlay(known, given).model_copy(update={"name": name, "kind": known.name}))
        if not colon and not re.search(r"\d", name):
            raise self._unknown(name)
        return self.filled_in(read_stat_line(text), name)

    def filled_in(self, given: StatBlock, name: str = "") -> StatBlock:
        """A stat line that has been read, with whatever the bestiary or its class adds."""
        known = self.find(given.name)
        if known and not _stands_alone(given) and not given.character_class:
            return _complete(_overlay(_called(known, given.name), given))
        if known and not given.character_class:
            given.tags += [tag for tag in known.tags if tag in nature.NATURES and tag not in given.tags]
        described = given.character_class or given.ac is not None or given.hp or given.hp_dice or given.stats
        if not described and (not given.hd or self._suggestion(given.name)):
            raise self._unknown(given.name or name)
        return classes.with_class_numbers(given)

    def _suggestion(self, name: str) -> str:
        return did_you_mean(singular(name), [each.name.lower() for each in self._current()])

    def _unknown(self, name: str) -> Refusal:
        hint = self._suggestion(name)
        numbers = example_numbers() or "AC 7, HD 1, D 1d6"
        fix = f'{"Otherwise give" if hint else "Give"} its numbers, as in "{name[:40] or "Rolf"}: {numbers}".'
        return Refusal(f'There is no "{name[:40]}" in the bestiary.{hint} {fix}')

    def _usable(self, name: str) -> StatBlock | None:
        """The referee's files serve every campaign, so one may be of a game that this one cannot convert."""
        try:
            return self.find(name)
        except NoConversion:
            return None

    def of_the_game(self) -> list[StatBlock]:
        """Those that come with the game in play and are not converted. Each has hit dice, and a number appearing."""
        names = dict.fromkeys(each.name for each in game_monsters.in_play() if not each.is_converted)
        return [_complete(block) for name in names if (block := self._usable(name))]

    def search(self, query: str = "") -> list[StatBlock]:
        """Those with every word of the query in their name, tags, abilities or note; names first, weakest first."""
        words = name_key(query)
        found = []
        for each in self._current():
            names = " ".join((each.name, *getattr(each, "other_names", ()))).casefold()
            rest = name_key(" ".join((*each.tags, *each.abilities, each.note))) if words else ()
            if all(word in names or word in rest for word in words) and (block := self._usable(each.name)):
                block = _complete(block)
                by_name = all(word in names for word in words)
                found.append(((not by_name, hit_dice.hit_dice(block).rank, block.xp, block.name), block))
        return [block for _, block in sorted(found, key=lambda pair: pair[0])]


def _called(known: StatBlock, typed: str) -> StatBlock:
    """One that was found by another of its names keeps the referee's."""
    if name_key(typed) == name_key(known.name):
        return known
    name = singular(typed)
    return known.model_copy(update={"name": capwords(name) if name.islower() else name, "kind": known.name})


def _stands_alone(block: StatBlock) -> bool:
    """Where no armour is 0, a line leaves that out."""
    is_unarmoured = not games.in_play().armour.unarmoured and bool(block.attacks)
    return (block.ac is not None or is_unarmoured) and bool(block.hd or block.hp or block.hp_dice)


def _one(block: StatBlock) -> StatBlock:
    """Hit points that the whole kind shares are kept, as a fixed roll; those of particular creatures are not."""
    if block.hp and (len(set(block.hp)) == 1 or not (block.hd or block.hp_dice)):
        block.hp_dice = str(round(sum(block.hp) / len(block.hp)))
    if (block.count or 1) > 1 or block.count_dice:
        block.name = singular(block.name)
    block.hp, block.count, block.count_dice = [], None, ""
    return block


def _overlay(known: StatBlock, given: StatBlock) -> StatBlock:
    blank = StatBlock()
    changes = {field: value for field, value in given if value != getattr(blank, field) and field != "name"}
    changes |= {field: list(dict.fromkeys(getattr(known, field) + getattr(given, field))) for field in _LISTS}
    changes["stats"] = known.stats | given.stats
    outdated: list[str] = []
    game = games.in_play()
    if given.hd and not game.stat_lines.has_own_form:
        outdated += ["hit_die", "hp_dice"]
    if given.hd and given.hd != known.hd:
        outdated += ["xp", "saves", "save_as", *["attack_bonus"] * bool(game.monsters.attack)]
    if given.asterisks:
        outdated.append("xp")
    if given.save_as:
        outdated.append("saves")
    return known.model_copy(update={field: getattr(blank, field) for field in outdated} | changes)


def _complete(block: StatBlock) -> StatBlock:
    block = classes.with_class_numbers(block)
    worked_out = {
        "attack_bonus": hit_dice.attack_bonus(block),
        "saves": hit_dice.saves(block),
        "xp": hit_dice.experience(block),
    }
    return block.model_copy(update=worked_out)


def leader(follower: StatBlock) -> StatBlock:
    """The biggest of its kind: two more hit dice, and better armour and morale."""
    number, plus = hit_dice.hit_dice(follower)
    better = StatBlock(hd=f"{int(number) + 2}{f'+{plus}' if plus > 0 else ''}", hit_die=follower.hit_die)
    game, points = games.in_play(), scales.armour_points(follower.ac)
    if points != game.armour.most and (follower.ac is not None or game.stat_lines.has_own_form):
        better.ac = scales.stored_armour(points + 1)
    if game.stat_lines.has_own_form and follower.hp_dice:  # they are stated there, and do not follow hit dice
        better.hp_dice = str(round(sum(dice.bounds(follower.hp_dice)) / 2 * (number + 2) / max(1, number)))
    if game.attack.hits_on and not (game.monsters.attack or game.defence.dodges_on):
        better.attack_bonus = hit_dice.attack_bonus(follower) + 2
    better.morale = follower.morale and min(12, follower.morale + 1)
    return _overlay(follower, better)


def muster(text: str, own: Iterable[StatBlock] = ()) -> StatBlock:
    """What `add` and fight files take: "6 goblins", "3 skeletons: HD 1d12", "Grub: goblin, hp 7", or a stat line."""
    return Bestiary(own).muster(text)


def search(query: str = "", own: Iterable[StatBlock] = ()) -> list[StatBlock]:
    return Bestiary(own).search(query)


def example_foes() -> str:
    """Weak ones that the game in play can read, to follow a number."""
    if any(each.name.lower() == "goblin" for each in search("goblin")):
        return "goblins"
    return f"Goblins: {example_line().partition(': ')[2]}"
