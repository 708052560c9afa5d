"""How an attack is rolled and what it does, and the roll that players make when they are attacked."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from sawbones import dice, limits
from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula, Test
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.parts import checks
from sawbones.rules.games.parts.armour import Armour
from sawbones.rules.games.values import Written
from sawbones.text.sentences import listed, signed

MORE_DAMAGE = ("double dice", "double damage", "maximum damage", "victim's choice")
_IN_WORDS = {
    "hit": "the attack hits",
    "miss": "the attack misses",
    "critical hit": "the attack hits, and is critical for any death rule that asks",
    "double dice": "rolls twice as many dice for damage",
    "double damage": "does double damage",
    "maximum damage": "does maximum damage",
    "victim's choice": "its victim chooses between maximum damage and being knocked down",
    "free attack": "its target attacks back at once",
}
RESULTS = tuple(_IN_WORDS)
LEVELS = limits.CLASS_LEVELS + 1  # from 0; in a roll, a higher one counts as the last
MOST_TOTALS = 200  # of the dice of an attack
_STEP = re.compile(r"(?i)(target|attacker) +(gains|does|rolls +on) +([^\W\d]\w*)")
_NAMES = ("bonus", "AC", "armour", "level", "foe_level")


class Step(NamedTuple):
    """What a natural result does to one of the two, in the rule language."""

    whom: str  # "target" or "attacker"
    verb: str  # "gain", "do" or "roll on"
    name: str


Results = tuple[str | Step, ...]


def _result(written: Written) -> str | Step:
    if found := _STEP.fullmatch(written.text):
        verb = {"g": "gain", "d": "do", "r": "roll on"}[found[2][0].lower()]
        return Step(found[1].lower(), verb, found[3].lower())
    text = written.text.replace("’", "'")
    return values.one_of(*RESULTS, "target gains …", "attacker gains …")(written.piece(text))


def _results(written: Written) -> Results:
    """A list of results."""
    found = values.list_of(_result)(written)
    whom = [each.whom for each in found if isinstance(each, Step)]
    if ("miss" in found and not {"hit", "critical hit"}.isdisjoint(found)) or any("…" in each for each in found):
        raise Refusal("Say what happens, like: hit, double damage, target gains dented")
    if len(whom) > len(set(whom)):
        raise Refusal('Each of the two can have one such result. For more, declare "steps" and say: target does NAME')
    return found


def _results_in_words(results: Results) -> str:
    return f"On a natural {{key}}, {listed(list(map(_result_in_words, results)))}."


def _result_in_words(result: str | Step) -> str:
    if isinstance(result, str):
        return _IN_WORDS[result]
    verb = {"gain": "gains", "do": "undergoes", "roll on": "rolls on"}[result.verb]
    return f"the {result.whom} {verb} “{result.name.replace('_', ' ')}”"


class Roll(NamedTuple):
    """A test as the attacker's die, which hits at or above what is needed. Each point of bonus makes that 1 less."""

    dice: str
    mirror: int  # if it is not 0, the die that is rolled is this less the attacker's
    needed: int
    per_armour: int  # so much more for each point
    by_levels: tuple[int, ...]  # and this more, in a row for each of the attacker's levels; empty if they do not count

    def as_rolled(self, face: int) -> int:
        """Or the other way round."""
        return self.mirror - face if self.mirror else face


@lru_cache(maxsize=64)
def _reduced(test: Test, armour: Armour, is_defence: bool) -> Roll:
    lowest, highest = dice.bounds(test.dice)
    mirror = (lowest + highest) * (test.is_high == is_defence)

    def needed(bonus: int = 0, points: int = 0, level: int = 0, target_level: int = 0) -> int:
        own, other = (target_level, level) if is_defence else (level, target_level)
        given = {"bonus": -bonus if is_defence else bonus, "ac": armour.number(points), "armour": points}
        number = test.needed(given | {"level": own, "foe_level": other})
        return (mirror - number if test.is_high == is_defence else number) + is_defence

    usual = needed()
    levels = product(range(LEVELS), repeat=2) if test.needed.names & {"level", "foe_level"} else ()
    found = Roll(test.dice, mirror, usual, needed(0, 1) - usual, tuple(needed(0, 0, *pair) - usual for pair in levels))
    if needed(1) != usual - 1:
        raise Refusal('It must count "bonus" once, in favour of whoever rolls, like: d20 + bonus >= 12')
    for bonus, points, level, target_level in product((-9, 0, 25), (-3, 0, 15), (0, 1, 20), (0, 1, 20)):
        if (
            needed(bonus, points, level, target_level)
            != needed(0, 0, level, target_level) - bonus + found.per_armour * points
        ):
            raise Refusal('Armour and the bonus can only be added or taken away. Put anything else under "bonuses:".')
    if highest - lowest >= MOST_TOTALS or lowest < 1:
        raise Refusal(f"Its dice must give 1 or more, and at most {MOST_TOTALS} totals.")
    return found


def _check_roll(part: str, name: str, test: Test | None, naturals: dict[int, Results], armour: Armour) -> None:
    try:
        roll = _reduced(test, armour, part == "defence") if test else None
    except Refusal as refusal:
        raise Misfit(part, name, str(refusal)) from None
    for face in naturals:
        if not roll:
            raise Misfit(part, "naturals", f'There is no roll: "{name.replace("_", " ")}:" is missing.', face)
        if face not in dice.distribution(roll.dice).weights:
            raise Misfit(part, "naturals", f"{roll.dice} cannot give {face}.", face)


@dataclass(frozen=True, kw_only=True)
class Attack:
    """How an attack is rolled, and what it does. Without `hits on`, every attack hits.

    - `hits on` takes any dice, high or low: `2d6 + bonus > AC`, `d20 <= bonus - armour`. It must count `bonus`, the
      attacker's whole bonus. It can add or take away `AC` or `armour`, and any formula of the levels. To roll under a
      score, write `d20 < bonus`, and `attacks in melee: STR` under `bonuses`.
    - `least damage` counts before armour. Without `usual weapon`, it is as `unarmed`. Under `weapons`, claws and a
      giant's club keep their own dice.
    - `damage on a miss` is not done on a natural `miss`. `cleavers` are classes or tags, and with none, all cleave.
      Without `backstab`, a backstab is refused.

    | A natural roll's result | Is |
    |---|---|
    | `hit`, `miss` | So, whatever was needed. |
    | `critical hit` | A hit that rules hear as `critical`. So are the next four, if the roll hits or has `hit`. |
    | `double dice` | Twice the dice, with any flat bonus once. |
    | `double damage`, `maximum damage` | Twice the total; the most that the dice can give. |
    | `victim's choice` | Maximum damage, or ordinary damage and -2 in melee and to armour for a round. |
    | `free attack` | The target attacks the attacker at once. That earns no other. |
    | `target gains NAME` | A condition, after the damage. One with an effect on a weapon is put on that in hand. |
    | `target does NAME`, `target rolls on NAME` | Named `steps`, or a `table`. |

    The last three can start with `attacker`. Each of the two creatures can have one such result.
    """

    hits_on: Test | None = line(values.test(*_NAMES), "An attack hits on {value}.", None)
    naturals: dict[int, Results] = lines("on", values.number, _results, _results_in_words)
    called: str = line(values.words, "The number for attacks is called {value}.", "Attack")
    counts_down_from: int | None = line(values.between(0, 100), "It is {value} less the attack bonus.", None)
    helpless: str = line(values.one_of("hit"), "Melee hits the helpless with no roll.", "")
    backstab: int | None = line(values.between(0, 100), "A backstab has {value} to hit.", None)
    backstab_times: int = line(values.between(1, 100), "A backstab does {value} times the damage.", 1)

    least_damage: int = line(values.between(0, 100), "A hit does at least {value} damage.", 0)
    usual_weapon: str = line(values.dice, "One whose attack is not given does {value}.", "")
    unarmed: str = line(values.dice, "Bare hands do {value}.", "1")
    weapons: str = line(values.dice, "Every weapon does {value}, with its usual bonuses.", "")
    adds_margin: bool = line(
        values.yes_or_no, "Damage adds what the roll had to spare.|Damage adds nothing for a good roll.", False
    )
    miss_damage: str = line(values.dice, "A miss in melee still does {value}.", "", "damage on a miss")
    miss_harms_up_to: int | None = line(values.number, "But not to one whose armour is better than {value}.", None)
    damage_with_advantage: str = line(values.dice, "With advantage, damage is {value}.", "")
    damage_with_disadvantage: str = line(values.dice, "With disadvantage, damage is {value}.", "")
    advantage_is_called: str = line(values.words, "An attack with advantage is called {value}.", "")
    disadvantage_is_called: str = line(values.words, "An attack with disadvantage is called {value}.", "")
    together: str = line(values.one_of("highest"), "Of a side's attacks on one target, only the highest counts.", "")

    cleaves: Formula | None = line(
        values.formula("level"), "One who fells a foe in melee attacks again, up to {value} times a round.", None
    )
    cleavers: tuple[str, ...] = line(values.list_of(values.words), "That is only for the {value}.", ())

    def check(self, game: Any) -> None:
        _check_roll("attack", "hits_on", self.hits_on, self.naturals, game.armour)
        if self.adds_margin and not self.hits_on:
            raise Misfit("attack", "adds_margin", 'There is no roll: "hits on:" is missing.')

    def roll(self, armour: Armour) -> Roll | None:
        return _reduced(self.hits_on, armour, False) if self.hits_on else None

    def needed_within(self) -> tuple[int | None, int | None]:
        """The least and the most that the dice can need, where the naturals at their ends are sure."""
        assert self.hits_on
        sure = {face: "fails" for face, results in self.naturals.items() if "miss" in results}
        sure |= {face: "passes" for face, results in self.naturals.items() if {"hit", "critical hit"} & set(results)}
        return checks.needed_within(self.hits_on, sure)

    def number(self, bonus: int) -> int:
        """On the game's scale. It also gives the bonus of a number on that scale."""
        return bonus if self.counts_down_from is None else self.counts_down_from - bonus

    def shown(self, bonus: int) -> str:
        """Without its name: "+2", or for one that counts down, "17"."""
        if self.counts_down_from is None:
            return signed(bonus, "+")
        return signed(self.number(bonus))

    def named(self, bonus: int) -> str:
        """With its name. Nothing, if attacks are not rolled."""
        return f"{self.called} {self.shown(bonus)}" if self.hits_on else ""


@dataclass(frozen=True, kw_only=True)
class Defence:
    """A roll that the party's team makes when attacked. Its foes then roll only damage.

    - `bonus` is the bonus to `defence`, less the foe's attack bonus. `AC`, `armour` and `level` are the defender's, and
      `foe_level` is the attacker's.
    - `on` goes by the defender's die, and takes an attack's results. `hit`, `target` and `attacker` still speak of the
      foe's attack.
    """

    dodges_on: Test | None = line(
        values.test(*_NAMES), "Foes do not roll to hit the party, who dodge on {value}.", None
    )
    naturals: dict[int, Results] = lines("on", values.number, _results, _results_in_words)

    def check(self, game: Any) -> None:
        _check_roll("defence", "dodges_on", self.dodges_on, self.naturals, game.armour)

    def roll(self, armour: Armour) -> Roll | None:
        return _reduced(self.dodges_on, armour, True) if self.dodges_on else None
