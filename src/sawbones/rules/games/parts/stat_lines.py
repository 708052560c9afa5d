"""How a creature is written in one line, and what one from another game becomes."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from sawbones import limits
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.rules.games.values import Written

STYLES = ("bx", "ose", "basic-fantasy", "swords-wizardry", "dcc", "shadowdark", "dolmenwood", "cairn", "mork-borg")
FEET_A_ROUND = 3  # to feet a turn, which is what is stored
_HIGHEST = re.compile(r"(\d)(d\d+)kh1|max\(([\dd,]+)\)")
_NUMBER = ("n", "+n")
# The blanks that each field's patterns may have. A score's or a save's own name is a field too.
BLANKS = {
    "hit points": _NUMBER,
    "hit dice": _NUMBER,
    "level": (*_NUMBER, "name"),
    "class": ("name",),
    "armour": (*_NUMBER, "dice", "name", "words"),
    "attack bonus": _NUMBER,
    "attack": ("count", "name", "range", "bonus", "damage", "effect"),
    "morale": _NUMBER,
    "movement": (*_NUMBER, "range"),
    "alignment": ("name",),
    "experience": _NUMBER,
    "appearing": ("words",),
    "treasure": ("words",),
    "note": (*_NUMBER, "dice", "words"),
    "score": (*_NUMBER, "modifier", "score"),
    "save": (*_NUMBER, "save"),
}
_VALUES = {"n", "+n", "dice", "modifier", "range"}
_FROM_BX = ("HD", "hp", "armour", "bonus", "morale")
_CONVERTED = ("hit points", "hit dice", "armour", "attack bonus", "morale")


class Blank(NamedTuple):
    name: str


class Optional(NamedTuple):
    pieces: tuple["Piece", ...]


Piece = str | Blank | Optional


class Pattern(NamedTuple):
    """One way to write a field, such as "{name} ({damage}[, {effect}])"."""

    text: str
    pieces: tuple[Piece, ...]

    @property
    def blanks(self) -> list[str]:
        return re.findall(r"\{([^{}]*)\}", self.text.lower())

    @property
    def needed(self) -> set[str]:
        """The blanks that are not optional."""
        return {each.name for each in self.pieces if isinstance(each, Blank)}


def read_pattern(text: str) -> Pattern:
    if not text or len(text) > limits.PATTERN_TEXT:
        raise Refusal(f'Give a pattern of 1 to {limits.PATTERN_TEXT} characters, like "HP {{n}}".')
    open_parts: list[list[Piece]] = [[]]
    for token in re.findall(r"\{[^{}]*\}|[^\[\]{}]+|.", text):
        if token == "[":
            open_parts.append([])
        elif token == "]" and open_parts[1:]:
            inside = open_parts.pop()
            open_parts[-1].append(Optional(tuple(inside)))
        elif token in ("]", "{", "}"):
            break
        else:
            open_parts[-1].append(Blank(token[1:-1].lower()) if token[0] == "{" else token)
    else:
        if len(open_parts) == 1:
            return Pattern(text, tuple(open_parts[0]))
    raise Refusal(f'The brackets in "{text}" do not match. A blank is in {{ }}, and what may be left out is in [ ].')


def _patterns(written: Written) -> tuple[Pattern, ...]:
    """A list of patterns."""
    found = values.list_of(lambda each: read_pattern(values.words(each)))(written)
    if len(found) > limits.PATTERNS_OF_A_FIELD:
        raise Refusal(f"That is too many patterns: the limit is {limits.PATTERNS_OF_A_FIELD} for a field.")
    return found


def _with_pluses(highest: re.Match[str]) -> str:
    return "+".join(highest[3].split(",") if highest[3] else [f"1{highest[2]}"] * int(highest[1]))


def _range(written: Written) -> tuple[str, int]:
    if not (found := re.fullmatch(r"([^\W\d][^\d]{0,30}) ([0-9]{1,4})", values.words(written))):
        raise Refusal("Give each a name and its feet, like: close 5, near 30, far 120")
    return found[1].lower(), int(found[2])


def _ranges(written: Written) -> tuple[tuple[str, int], ...]:
    """A list of names, each with its feet.

    They are given with the nearest first.
    """
    return tuple(sorted(values.list_of(_range)(written), key=lambda each: each[1]))


@dataclass(frozen=True, kw_only=True)
class StatLines:
    """How creatures are read wherever they are typed or imported, and how they are written back.

    A field's line gives its patterns: the words as your book prints them, with a blank in `{ }` for each value. A part
    in `[ ]` may be left out, and `{+n}` is `{n}` with its sign. Fields are written in the order of your lines, by the
    first pattern that fits.

    | Field | Blanks |
    |---|---|
    | `hit points` | `{n}`: a number or dice. `4/6/3` is one for each of a band. |
    | `hit dice` | `{n}`: a monster's hit dice, level or danger. With a class, it is the level. |
    | `level`, `class` | `{n}`, `{name}` |
    | `armour` | `{n}` on the game's scale or the `{dice}` that it stops, and `{name}` or `{words}`. No blank is none. |
    | `attack` | `{name}`, `{damage}`, `{count}`, `{bonus}`, `{range}`, and an `{effect}` that is read for powers |
    | `score`, or a score's name | `{n}` or `{modifier}`; for `score`, also `{score}` |
    | `save`, or a save's name | `{n}`; for `save`, also `{save}`, without which one number stands for all |
    | `attack bonus`, `morale`, `experience` | `{n}` |
    | `movement` | `{n}` in feet a round, or `{range}` |
    | `alignment` | `{name}` |
    | `appearing`, `treasure` | `{words}` |
    | `note` | `{n}`, `{dice}` or `{words}`. It is kept as written, and not played. |
    | `tag NAME`, `power NAME` | None: `power fearless: "Morale -"` |

    - Only a creature's first attack has the pattern's opening label. `and` joins the attacks of one round, and `or`
      gives a choice. An attack at the farthest of the `ranges` is a missile.
    - A `{modifier}` becomes the lowest score that has it, or the average one. A bonus or an armour number is a total,
      so scores are not added to it again.
    - Capitals, spaces, a label's colon, the order of the fields and the commas between them do not matter.
    - Every game also reads `hp 6`, a score or its armour by name (`Might 12`), `level 2 thief`, `morale 8`, `XP 25`,
      `NA: 1d6`, `attack: bite (d6)`, and one word with a number as a further score (`Luck 3`). A line can end with
      `spells:`, `tags:`, `Special:` and `Note:`.
    - Other words are kept as abilities. Any other number is refused in a typed line, and is listed as a problem in an
      import.
    - `styles` are the published styles that are the game's own. With those and no patterns it is a relative of B/X,
      whose lines are read however they are written. `one die` is how to write a single die.
    - Another game's line is first given B/X's numbers, and a relative of B/X takes those. Any other game needs
      `converted` lines, or else refuses such creatures and has none of B/X's bestiary.
    - `converted` is followed by `hit points` or `hit dice`, which otherwise stay, or by `armour` (in points: chain is
      4), `attack bonus`, `morale` or a score, which are otherwise lost. A score of the same name stays.
    """

    forms: dict[str, tuple[Pattern, ...]] = lines("", values.field_name, _patterns, "")
    styles: tuple[str, ...] = line(values.list_of(values.one_of(*STYLES)), "", ())
    example: str = line(values.words, "One looks like this: {value}", "")
    ranges: tuple[tuple[str, int], ...] = line(_ranges, "Distances in feet are {value}.", ())
    listed_attacks: str = line(
        values.one_of("one", "all"), "Of attacks with commas between, a creature makes {value}.", "one"
    )
    one_die: str = line(values.one_of("d6", "1d6"), "", "1d6")
    two_dice: str = line(values.one_of("highest", "sum"), "Damage such as d8+d8 is the {value}.", "sum")

    armour_in_bx: Formula | None = line(
        values.formula("armour"), "In another game, its armour is {value} points of B/X's.", None, "armour in B/X"
    )
    converted: dict[str, Formula] = lines(
        "converted", values.field_name, values.formula(*_FROM_BX), "For a creature from another game, {key} is {value}."
    )
    converted_damage: tuple[tuple[float, ...], tuple[str, ...]] | None = line(
        values.steps_of(values.dice), "It has one attack a round, by the most that it did before: {value}.", None
    )

    @property
    def has_own_form(self) -> bool:
        """Otherwise the game is a relative of B/X, whose lines are read however they are written."""
        return bool(self.forms) or not self.styles

    def dice_as_written(self, dice: str) -> str:
        """Such as "d8+d8", in a game where that is the higher of the two."""
        return _HIGHEST.sub(_with_pluses, dice) if self.two_dice == "highest" else dice

    @property
    def attacks_have_bonus(self) -> bool:
        """Each is written with its own, as a total."""
        return any("bonus" in each.blanks for each in self.forms.get("attack", ()))

    def range_within(self, feet: int) -> str:
        """The name of the furthest, or nothing."""
        return next((name for name, far in reversed(self.ranges) if far <= feet), "")

    def check(self, game: Any) -> None:
        scores = [each.lower() for each in game.scores.names]
        saves = [each.lower() for each in game.saves.names]
        if len(self.forms) > limits.FIELDS_OF_A_FORM:
            raise Misfit("stat lines", "forms", f"That is too many lines: the limit is {limits.FIELDS_OF_A_FORM}.")
        for key, patterns in self.forms.items():
            for pattern in patterns:
                if problem := self._problem(key, pattern, scores, saves, game):
                    raise Misfit("stat lines", "forms", problem, key)
        for key in self.converted:
            if key not in (known := (*_CONVERTED, *scores)):
                problem = f'"{key}" cannot be converted. These can: {", ".join(known)}, damage.'
                raise Misfit("stat lines", "converted", problem, key)

    def _problem(self, key: str, pattern: Pattern, scores: list[str], saves: list[str], game: Any) -> str:
        blanks = set(pattern.blanks)
        if key.startswith(("tag ", "power ")):
            return "A tag's or a power's pattern has no blanks." if blanks else ""
        named = dict.fromkeys(saves, _NUMBER) | dict.fromkeys(scores, (*_NUMBER, "modifier"))
        if (allowed := (named | BLANKS).get(key)) is None:
            known = [*BLANKS, *named, "tag …", "power …"]
            return f'A stat line has no "{key[:40]}".{did_you_mean(key, known)} It can have: {", ".join(known)}.'
        if blanks - set(allowed) or len(blanks) < len(pattern.blanks):
            return f'"{pattern.text}" can have these blanks, once each: {" ".join(f"{{{b}}}" for b in allowed)}'
        if "range" in blanks and not self.ranges:
            return "{range} needs a line such as: ranges: close 5, near 30, far 120"
        if "modifier" in blanks and not game.scores.modifier:
            return '{modifier} needs a line "modifier:" under "scores:".'
        wanted = {"name", "damage"} if key == "attack" else _VALUES & set(allowed) or set(allowed)
        if not pattern.needed & wanted and (blanks or key != "armour") and key != "note":
            return f'"{pattern.text}" needs {{{next(each for each in allowed if each in wanted)}}}, outside [ ].'
        return f'"{pattern.text}" needs {{score}}.' if key == "score" and key not in pattern.needed else ""
