"""Which score adds to which number."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Protocol

from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import formulas, values
from sawbones.rules.games.formulas import Formula
from sawbones.rules.games.lines import Misfit, lines
from sawbones.rules.games.parts import circumstances
from sawbones.rules.games.parts.saves import Saves
from sawbones.rules.games.parts.scores import HasScores, Scores
from sawbones.rules.machine import lookups, modifiers
from sawbones.rules.machine.modifiers import NUMBERS, PLUS
from sawbones.rules.syntax import Node
from sawbones.rules.terms import ARMOUR_WORN

HIT_POINTS = -1  # in place of one of the machine's numbers: what is added to each hit die that is rolled
LEVEL = "level"
Terms = list[tuple[int, Node]]  # each with its sign
# Campaigns store these lines under shorter names.
_STORED = {
    "attacks in melee": "melee",
    "damage in melee": "damage",
    "attacks with missiles": "missiles",
    "saves against magic": "saves",
}


class HasSaves(HasScores, Protocol):
    @property
    def saves(self) -> Saves: ...


@dataclass(frozen=True, eq=False)
class Bonus:
    """One term of a line's sum."""

    key: str  # under which a creature keeps how much of it is built in
    number: int  # one of `modifiers.NUMBERS`, or HIT_POINTS
    when: int
    reads: str  # a score, LEVEL or ARMOUR_WORN
    rival: str  # a score that is read in its place where it is higher, or the same again
    amounts: lookups.Lookup
    is_in_stat_line: bool  # its number is one that a stat line gives as a total

    @property
    def name(self) -> str:
        return self.reads if self.rival == self.reads else f"{self.reads} or {self.rival}"

    @property
    def stat(self) -> str:
        """The name under which the machine is told how much of it is built in."""
        return f"{self.reads} in {self.key}"

    def value(self, known: Mapping[str, int]) -> int | None:
        return max(known[self.reads], known.get(self.rival, known[self.reads])) if self.reads in known else None

    def of(self, value: int) -> int:
        return lookups.read(self.amounts, 0, value)

    def counts(self, number: int, holding: int) -> bool:
        return self.number == number and not self.when & ~holding


@dataclass(frozen=True, kw_only=True)
class Bonuses:
    """A line for each number that scores add to. With no line, they add nothing.

    - A line's name is `attacks`, `damage`, `armour`, `defence`, `saves`, `checks`, `initiative`, `morale`, `hit points`
      (for each hit die), or another number among a rule's effects.
    - Limits may follow it: `in melee`, `with missiles`, `against missiles`, `against magic`, `against poison` or
      another danger, `against` one of your saves, `with` one of your scores.
    - Its value is a sum. Each term is a formula of one thing: a score (`Might`), its modifier (`Might modifier`), the
      better of two (`max(STR, DEX)`), `level` or `armour worn`. A plus always helps.
    - A monster's attack bonus, damage, armour and saves are totals, which move only when a score does. So is a
      character's armour, an attack bonus that is not its class's own, and damage that is written with a plus.
    """

    sums: dict[str, Formula] = lines("", values.field_name, values.formula(any_other=True), "Add {value} to {key}.")

    def terms(self, game: HasSaves) -> Iterator[Bonus]:
        """Raises Misfit."""
        scores = game.scores
        known = {words.lower(): bit for words, bit in circumstances.written(scores, game.saves).items()}
        totalled = [modifiers.ATTACKS, modifiers.DAMAGE, modifiers.ARMOUR]
        totalled += [modifiers.SAVING_THROWS] if game.saves.names else []
        for line, formula in self.sums.items():
            try:
                number, when = _number(line, known)
                for place, (read, terms) in enumerate(_by_what_they_read(formula, scores).items()):
                    reads, amounts = read[0], _tabulated(terms, read, scores)
                    key = _STORED.get(line, line) + f", {reads}" * (place > 0)
                    is_totalled = number in totalled and reads != ARMOUR_WORN
                    yield Bonus(key, number, when, reads, read[-1], amounts, is_totalled)
            except Refusal as refusal:
                raise Misfit("bonuses", "sums", str(refusal), line) from None

    def check(self, game: HasSaves) -> None:
        list(self.terms(game))


def _number(line: str, known: Mapping[str, int]) -> tuple[int, int]:
    """With the circumstances that follow its name."""
    if line == "hit points":
        return HIT_POINTS, modifiers.ALWAYS
    able = {name: at for name, at in modifiers.BY_NAME.items() if _takes_a_bonus(at)}
    able["initiative"] = modifiers.INITIATIVE_ROLL
    name = max((each for each in able if f"{line} ".startswith(f"{each} ")), key=len, default="")
    if not name:
        names = ["hit points", *able]
        raise Refusal(f'"{line[:40]}" is not a number.{did_you_mean(line, names)} Use one of: {", ".join(names)}.')
    fitting = {words: bit for words, bit in known.items() if bit & NUMBERS[able[name]].circumstances}
    when, rest = modifiers.ALWAYS, line.removeprefix(name).strip()
    while rest:
        if not (words := next((each for each in fitting if f"{rest} ".startswith(f"{each} ")), "")):
            choices = f"It can be limited to: {', '.join(fitting)}." if fitting else "It always counts."
            raise Refusal(f'"{name}" cannot be "{rest[:40]}". {choices}')
        when, rest = when | fitting[words], rest.removeprefix(words).strip()
    return able[name], when


def _takes_a_bonus(number: int) -> bool:
    return PLUS in NUMBERS[number].ways and not NUMBERS[number].is_state and number != modifiers.MAX_HP


def _by_what_they_read(formula: Formula, scores: Scores) -> dict[tuple[str, ...], Terms]:
    """A plain number goes with the first that reads anything."""
    known = {name.lower() + end: name for name in scores.names for end in ("", " modifier")}
    known |= {LEVEL: LEVEL, ARMOUR_WORN: ARMOUR_WORN}
    found: dict[tuple[str, ...], Terms] = {}
    for sign, term in formulas.terms(formula.tree):
        names = {formulas.name_of(each) for each in formulas.names_in(term)}
        for name in sorted(names - known.keys()):
            raise Refusal(
                f'This line cannot use "{name}".{did_you_mean(name, known)} It can use {LEVEL}, {ARMOUR_WORN},'
                f' a score or its modifier: {", ".join(scores.names)}. "none" takes away a line that is inherited.'
            )
        found.setdefault(tuple(sorted({known[name] for name in names})), []).append((sign, term))
    if plain := found.pop((), []):
        found.setdefault(next(iter(found), (LEVEL,)), []).extend(plain)
    return found


def _tabulated(terms: Terms, read: tuple[str, ...], scores: Scores) -> lookups.Lookup:
    """By the one thing that they read, or by the higher of two scores."""

    def amount(*values: int) -> int:
        given = {name.lower(): value for name, value in zip(read, values, strict=False)}
        given |= {f"{name} modifier": scores.modifier_of(value) for name, value in given.items()}
        return sum(sign * formulas.evaluate(term, given) for sign, term in terms)

    if len(read) > 1:
        pairs = product(scores.possible, repeat=2)
        are_two_scores = len(read) == 2 and all(map(scores.named, read))
        if not are_two_scores or any(amount(*pair) != amount(max(pair), max(pair)) for pair in pairs):
            example = "max(STR modifier, DEX modifier) + level / 2"
            raise Refusal(f"Each part of the sum can read one score, or the better of two, like: {example}")
    return lookups.tabulated(lambda value: amount(value, value))
