"""A class's file or a race's, read whole for one game."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import library
from sawbones.rules.games import levels, values
from sawbones.rules.games.formulas import Formula
from sawbones.rules.games.game_rules import GameRules
from sawbones.rules.games.lines import Misfit, Reading
from sawbones.rules.games.parts.characters import Skill, skill, unknown_name
from sawbones.rules.games.parts.members import Members, OfClass, OfRace, StartingGear
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import Mistake, Node, mistakes_in, parse, plain
from sawbones.rules.terms import FIXED_STATS, TO_HIT

EXPERIENCE, ATTACK, SPELLS, POWERS = "experience", "attack", "spells a day", "powers"
_OTHER_NAMES = {"xp": EXPERIENCE, "attack bonus": ATTACK, "spells known": SPELLS}
_CHANCE = re.compile(r"(?i)[0-9]{1,3}(?: *%|[- ]+in[- ]+[1-9][0-9]{0,2})")


class Gain(NamedTuple):
    """A power, or words for the referee to play."""

    level: int
    name: str
    settings: tuple[tuple[str, str], ...]
    is_power: bool
    node: Node

    @property
    def power(self) -> Rule | None:
        found = library.find(self.name, "power") if self.is_power else None
        return found and replace(found, settings=self.settings)


@dataclass(frozen=True, eq=False)
class Race:
    file: Rule
    lines: OfRace
    gear: StartingGear
    gains: tuple[Gain, ...]
    in_words: list[str]

    @property
    def name(self) -> str:
        return self.file.heading.title.lower()

    def may_be(self, class_name: str) -> bool:
        return not self.lines.classes or class_name in (*self.lines.classes, *self.lines.highest_level)


@dataclass(frozen=True, eq=False)
class CharacterClass:
    """With the race of the character in question, if it has one."""

    file: Rule
    game: GameRules
    lines: OfClass
    gear: StartingGear
    tables: tuple[levels.Table, ...]
    in_words: list[str]
    # These are for level 1, 2, ...
    xp: tuple[int, ...]
    attack_bonuses: tuple[int, ...]
    save_rows: tuple[dict[str, int], ...]
    slots: tuple[tuple[int, ...], ...]
    gains: tuple[Gain, ...]
    other_columns: dict[str, levels.Table] = field(repr=False)
    race: Race | None = None

    @cached_property
    def name(self) -> str:
        return self.file.heading.title.lower()

    @property
    def label(self) -> str:
        return f"{self.race.name} {self.name}" if self.race else self.name

    @property
    def _members(self) -> list[Members]:
        return [self.race.lines, self.lines] if self.race else [self.lines]

    @property
    def hit_die(self) -> int:
        return min(self.lines.hit_die, self.race.lines.largest_hit_die) if self.race else self.lines.hit_die

    @property
    def hit_die_roll(self) -> str:
        is_lucky = any(each.gear.hit_dice_with_advantage for each in (self, self.race) if each)
        return f"2d{self.hit_die}kh1" if is_lucky else f"1d{self.hit_die}"

    @property
    def prime(self) -> tuple[str, ...]:
        return self.lines.prime

    @property
    def needs(self) -> dict[str, int]:
        pairs = [pair for each in self._members for pair in (each.needs or {}).items()]
        return dict(sorted(pairs, key=lambda pair: pair[1]))

    @property
    def level_limit(self) -> int:
        own = len(self.xp)
        return min(own, self.race.lines.highest_level.get(self.name, own)) if self.race else own

    @property
    def spell_list(self) -> str:
        """Empty for one who casts none."""
        return self.lines.spell_list or (self.name if any(self.slots) or self.lines.spells else "")

    def _row(self, level: int) -> int:
        return min(max(level, 1), len(self.xp)) - 1

    def saves(self, level: int) -> dict[str, int]:
        row = self.save_rows[self._row(level)]
        better = self.race.lines.saves if self.race else {}
        test = self.game.saves.passes_on
        way = -1 if test and test.is_high else 1
        return {name: target + way * better.get(name, 0) for name, target in row.items()}

    def attack_bonus(self, level: int) -> int:
        return self.attack_bonuses[self._row(level)]

    def hit_dice(self, level: int) -> tuple[int, int]:
        """How many dice, and the fixed hit points on top of them."""
        lines = self.lines
        dice = min(level, lines.last_hit_die) + lines.extra_hit_dice * (level > 0)
        return dice, max(0, level - lines.last_hit_die) * lines.hit_points_after

    def hit_points_gained(self, level: int, before: int, roll: Callable[[], int]) -> int:
        """On reaching this level. `roll` gives the hit points of one die."""
        (dice, fixed), (dice_before, fixed_before) = self.hit_dice(level), self.hit_dice(level - 1)
        if level > 1 and self.game.kit.rerolls_hit_dice:
            return max(1, sum(roll() for _ in range(dice)) + fixed - before)
        return sum(roll() for _ in range(dice - dice_before)) + fixed - fixed_before

    def xp_for(self, level: int) -> int | None:
        """That it takes to reach the level, as a sheet counts it. None past the level limit."""
        spent = self.xp[self._row(level - 1)] if self.game.experience.starts_again else 0
        return self.xp[self._row(level)] - spent if level <= self.level_limit else None

    def xp_on_reaching(self, level: int) -> int:
        return 0 if self.game.experience.starts_again else self.xp_for(level) or 0

    def spell_slots(self, level: int) -> list[int]:
        """How many spells a day of the first level, the second, and so on."""
        return list(self.slots[self._row(level)])

    def spell_level(self, spell: Rule) -> int | None:
        """None if it is not on its list."""
        for level, listed in self.lines.spells.items():
            if spell in (library.find(each, "spell") for each in listed):
                return level
        usual_form = library.find(spell.heading.instead_of[0], "spell") if spell.heading.instead_of else None
        if self.lines.spells and usual_form and not usual_form.heading.instead_of:
            return self.spell_level(usual_form)
        return spell.heading.lists.get(self.spell_list)

    def allows(self, stats: Mapping[str, int]) -> bool:
        most = [pair for each in self._members for pair in (each.at_most or {}).items()]
        is_enough = all(stats.get(score, least) >= least for score, least in self.needs.items())
        return is_enough and all(stats.get(score, highest) <= highest for score, highest in most)

    def may_wear(self, armour: str) -> bool:
        """A suit, a shield or a helm, by its name in the price list."""
        return all(each.armour is None or armour in each.armour for each in self._members)

    def may_wield(self, weapon: str) -> bool:
        return all(each.weapons is None or weapon in each.weapons for each in self._members)

    def xp_bonus(self, stats: Mapping[str, int]) -> int:
        """In per cent. Unless it has its own formula, the lowest of its prime scores counts."""
        known = formula_values(self.game, stats, 1)
        total = sum(each.experience_bonus(known) for each in self._members if each.experience_bonus)
        scale = self.game.experience.prime_bonus
        if scale and self.prime and not self.lines.experience_bonus:
            total += scale(min(known[score.lower()] for score in self.prime))
        return total

    def gains_by(self, level: int) -> list[Gain]:
        """A power that is gained again takes its later settings."""
        gains = (*(self.race.gains if self.race else ()), *self.gains)
        return list({library.key(each.name): each for each in gains if each.level <= max(level, 1)}.values())

    def cell(self, column: str, level: int) -> str:
        """Of a column that Sawbones does not play by itself. Empty if there is none."""
        table = self.other_columns.get(column)
        return table.cell(column, max(level, 1)) if table else ""

    def columns_at(self, level: int) -> dict[str, str]:
        return {name: cell for name in self.other_columns if (cell := self.cell(name, level))}

    def tables_at(self, level: int) -> dict[str, dict[str, str]]:
        """Its row of each table that has a title."""
        rows = {
            table.title: {name: cell for name in table.columns if (cell := table.cell(name, max(level, 1)))}
            for table in self.tables
            if table.title
        }
        return {title: row for title, row in rows.items() if row}

    def skills(self, level: int) -> dict[str, Skill]:
        """Those of its columns that are chances, and those that it has at any level."""
        columns = self.columns_at(level).items()
        found = {name.lower(): skill(values.Written(cell, {})) for name, cell in columns if _CHANCE.fullmatch(cell)}
        return {name: chance for each in self._members for name, chance in each.skills.items()} | found

    @property
    def knacks(self) -> dict[str, str]:
        return {name: words for each in self._members for name, words in each.knacks.items()}

    def with_race(self, race: Race | None) -> "CharacterClass":
        return _with_race(self, race) if race else self


@lru_cache(maxsize=256)
def _with_race(kind: CharacterClass, race: Race) -> CharacterClass:
    return replace(kind, race=race)


def read(file: Rule, game: GameRules) -> CharacterClass | Race:
    return read_class(file, game) if file.heading.sort == "class" else read_race(file, game)


@lru_cache(maxsize=128)
def acts_as_power(file: Rule) -> bool:
    """Whether it has actions, effects or triggers of its own, which its members then have."""
    return any(node.data not in ("title", "about", "heading", "part", "setting") for node in parse(file.text).children)


def formula_values(game: GameRules, stats: Mapping[str, int], level: int) -> dict[str, int]:
    """What a skill or an experience bonus may use. A score that is not given counts as average."""
    scores = {name.lower(): stats.get(name, game.scores.average) for name in game.scores.names}
    modifiers = {f"{name} modifier": game.scores.modifier_of(score) for name, score in scores.items()}
    return scores | modifiers | {"level": level}


class _Reading(Reading):
    def __init__(self, file: Rule, model: type) -> None:
        self.tables: list[levels.Table] = []
        super().__init__([file], {"characters": model, "kit": StartingGear}, dict(file.settings))

    def _read_part(self, source: Rule, title: Node, *nodes: Node) -> None:
        if plain(title) == "levels" and source.heading.sort == "class":
            self.tables.append(levels.read_table(title, *nodes))
        else:
            super()._read_part(source, title, *nodes)

    @property
    def sentences(self) -> list[str]:
        return [sentence for part in self.in_words().values() for sentence in part]


@contextmanager
def _reading(file: Rule, model: type) -> Iterator[_Reading]:
    """Raises RuleError for a mistake in its text, or for what does not fit the game."""
    reading = _Reading(file, model)
    try:
        with mistakes_in(file.name, file.text):
            yield reading
    except Misfit as misfit:
        raise reading.error(misfit) from None


@lru_cache(maxsize=64)
def read_race(file: Rule, game: GameRules) -> Race:
    with _reading(file, OfRace) as reading:
        lines = _fitted(reading.part("characters", OfRace), game)
        saves = {_spelt(name, game.saves.names, "saves", name): bonus for name, bonus in lines.saves.items()}
        said = reading.said.get(("characters", "powers", None))
        gains = _gains(1, lines.powers, said.node) if said else []
        gear = reading.part("kit", StartingGear)
        return Race(file, replace(lines, saves=saves), gear, tuple(gains), reading.sentences)


@lru_cache(maxsize=128)
def read_class(file: Rule, game: GameRules) -> CharacterClass:
    with _reading(file, OfClass) as reading:
        return _class(file, game, reading)


def _class(file: Rule, game: GameRules, reading: _Reading) -> CharacterClass:
    lines = _fitted(reading.part("characters", OfClass), game)
    lines = replace(lines, prime=tuple(_spelt(each, game.scores.names, "prime") for each in lines.prime))
    if not reading.tables:
        raise Mistake(None, 'A class needs a table under "levels:".')
    columns = _Columns(reading.tables)
    for name in (*game.saves.names, *[EXPERIENCE] * game.experience.is_kept):
        columns.require(name, game)
    xp = columns.take(EXPERIENCE, _whole_number, 0)
    if game.experience.is_kept:
        columns.check_experience(xp)
    saves = {name: columns.take(name, _whole_number, None) for name in game.saves.names}
    if TO_HIT.lower() in columns.left and ATTACK not in columns.left:
        attack = tuple(FIXED_STATS[TO_HIT] - each for each in columns.take(TO_HIT.lower(), _whole_number, None))
    else:
        attack = columns.take(ATTACK, _whole_number, 0)
    return CharacterClass(
        file=file,
        game=game,
        lines=lines,
        gear=reading.part("kit", StartingGear),
        tables=tuple(reading.tables),
        in_words=reading.sentences,
        xp=xp,
        attack_bonuses=attack,
        save_rows=tuple({name: row[at] for name, row in saves.items()} for at in range(len(xp))),
        slots=columns.take(SPELLS, _slots, ()),
        gains=tuple(gain for row, cell in columns.cells(POWERS) for gain in _gains(row.level, cell, row.node)),
        other_columns=dict(columns.left.values()),
    )


def column_key(name: str) -> str:
    return _OTHER_NAMES.get(name.lower(), name.lower())


class _Columns:
    """Those of a class's tables that have not yet been read."""

    def __init__(self, tables: list[levels.Table]) -> None:
        self._first, self._highest = tables[0], max(table.rows[-1].level for table in tables)
        self.left: dict[str, tuple[str, levels.Table]] = {}
        self._xp_rows: dict[int, Node] = {}
        for table in (each for each in tables if not each.title):
            for name in table.columns:
                if column_key(name) in self.left:
                    raise Mistake(table.node, f'There is a column "{name}" already.')
                self.left[column_key(name)] = name, table
                if column_key(name) == EXPERIENCE:
                    self._xp_rows = {row.level: row.node for row in table.rows}

    def require(self, name: str, game: GameRules) -> None:
        if name.lower() not in self.left:
            raise Mistake(self._first.node, f'In {game.title}, a class needs a column "{name}".')

    def cells(self, key: str) -> list[tuple[levels.Row, str]]:
        if key.lower() not in self.left:
            return []
        name, table = self.left.pop(key.lower())
        return table.column(name)

    def take(self, key: str, read: Callable[[str], Any], otherwise: Any) -> tuple[Any, ...]:
        """A value for each level. With nothing `otherwise`, each must have one."""
        given = {}
        for row, cell in self.cells(key):
            try:
                given[row.level] = read(cell) if cell or otherwise is None else otherwise
            except Refusal as refusal:
                raise Mistake(row.node, f'At level {row.level}, under "{key}": {refusal}') from None
        found = [given.get(1, otherwise)]
        if found[0] is None:
            raise Mistake(self._first.rows[0].node, f'Level 1 needs a number under "{key}".')
        for level in range(2, self._highest + 1):
            found.append(given.get(level, found[-1]))
        return tuple(found)

    def check_experience(self, xp: tuple[int, ...]) -> None:
        for level in range(2, len(xp) + 1):
            if xp[level - 1] <= xp[level - 2]:
                where = self._xp_rows.get(level, self._first.node)
                raise Mistake(where, f"Level {level} needs more experience than level {level - 1}.")


def _whole_number(cell: str) -> int:
    if not re.fullmatch(r"[+-]?(?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})", cell):
        raise Refusal(f'"{cell[:20]}" is not a whole number.')
    return int(cell.replace(",", ""))


def _slots(cell: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9-]{1,2}(?: */ *[0-9-]{1,2}){0,8}", cell) or re.search(r"-[0-9-]|[0-9]-", cell):
        raise Refusal("give the spells a day of each level, like 2/1.")
    found = [int(each.replace("-", "0")) for each in cell.split("/")]
    while found and not found[-1]:
        found.pop()
    return tuple(found)


def _gains(level: int, cell: str, node: Node) -> list[Gain]:
    """As: turn undead lower=2, "tracks in the wild"."""
    try:
        pieces = values.list_of(lambda piece: piece.text)(values.Written(cell, {})) if cell else ()
    except Refusal as refusal:
        raise Mistake(node, str(refusal)) from None
    found = []
    for piece in pieces:
        if piece.startswith('"'):
            found.append(Gain(level, piece.strip('"'), (), False, node))
        else:
            name, *rest = re.split(r" (\w+) ?= ?", piece)
            settings = sorted((key.lower(), value.strip()) for key, value in zip(rest[::2], rest[1::2], strict=True))
            found.append(Gain(level, name, tuple(settings), True, node))
    return found


_Lines = TypeVar("_Lines", bound=Members)


def _fitted(lines: _Lines, game: GameRules) -> _Lines:
    """With its scores spelt as the game spells them."""
    formulas: list[tuple[str, object, Formula]] = [("skills", key, each.at_most) for key, each in lines.skills.items()]
    formulas += [("experience_bonus", None, lines.experience_bonus)] if lines.experience_bonus else []
    for field_name, key, formula in formulas:
        if problem := unknown_name(formula, game.scores.names):
            raise Misfit("characters", field_name, problem, key)
    needs = {_spelt(name, game.scores.names, "needs"): least for name, least in (lines.needs or {}).items()}
    most = {_spelt(name, game.scores.names, "at_most"): highest for name, highest in (lines.at_most or {}).items()}
    return replace(lines, needs=needs, at_most=most)


def _spelt(name: str, among: Iterable[str], field_name: str, key: object = None) -> str:
    known = {each.lower(): each for each in among}
    if name.lower() not in known:
        hint = did_you_mean(name, known.values()) or f" It has: {', '.join(known.values()) or 'none'}."
        raise Misfit("characters", field_name, f'This game has no "{name[:40]}".{hint}', key)
    return known[name.lower()]
