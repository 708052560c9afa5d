"""The parts of a class's file, or a race's: what its members are, and what the kit gives them."""

import re
from dataclasses import dataclass

from sawbones.errors import Refusal
from sawbones.rules.games import values
from sawbones.rules.games.formulas import Formula, Scale
from sawbones.rules.games.lines import line, lines
from sawbones.rules.games.parts.characters import Skill, skill
from sawbones.rules.games.parts.monsters import die
from sawbones.rules.games.values import name, names

_LEVEL = values.between(1, 99)


def _scores(written: values.Written) -> dict[str, int]:
    """A list of scores, each with a number."""
    found = [re.fullmatch(r"(.+?) +([+-]?[0-9]{1,3})", each) for each in values.list_of(values.words)(written)]
    if not all(found):
        raise Refusal("Give each score with a number, like: CON 9, DEX 9")
    return {each[1]: int(each[2]) for each in found if each}


def _faces(written: values.Written) -> str:
    """A roll or a range."""
    if not re.fullmatch(r"[0-9]{1,3}(-[0-9]{1,3})?", written.text):
        raise Refusal("Give the roll, like: talent on 3-6")
    return written.text


def _powers(written: values.Written) -> str:
    """Powers, as in a class's column."""
    return written.text


@dataclass(frozen=True, kw_only=True)
class Members:
    """The lines that a class and a race both have."""

    needs: dict[str, int] | None = line(_scores, "It needs at least {value}.", None)
    at_most: dict[str, int] | None = line(_scores, "It has at most {value}.", None)
    experience_bonus: Formula | None = line(
        values.formula(any_other=True), "It earns this many per cent more experience: {value}.", None
    )
    skills: dict[str, Skill] = lines("skill", name, skill, "It can {key}: {value}.")
    knacks: dict[str, str] = lines("knack", values.words, values.words, "Its knack, {key}: {value}.")
    armour: tuple[str, ...] | None = line(names, "The armour that it may use: {value}.", None)
    weapons: tuple[str, ...] | None = line(names, "The weapons that it may use: {value}.", None)


@dataclass(frozen=True, kw_only=True)
class OfClass(Members):
    """The lines under `characters:` in a file that starts `class "Its name"`.

    - `armour` and `weapons` go by the price list's names, with any shield or helm, or are `nothing`. With no line, any
      will do.
    - Without `spell list`, it is the class's own name. Without `experience bonus`, it is the game's `prime bonus`.
    - Its members have the file's own actions, triggers and `always` lines, as a power.

    A class also needs a part `levels:`, with a line such as `columns: experience | attack` and then a row for each
    level, as `2: 2,000 | +1`. The last row is the highest level. An empty cell, or a row that is left out, is as the
    one above it, and `-` is nothing. There can be several such parts. One that starts `called: Turn undead` is only
    shown, under that name.

    | Column | Holds |
    |---|---|
    | `experience` | The total that the level needs. It is needed if the game has experience. |
    | `attack`, or `THAC0` | The bonus, or 19 less that. Without either, +0. |
    | Each save's name | It is needed for each of the game's `names` under `saves`. |
    | `spells a day` | Of each level of spell, as `2/1` |
    | `powers` | Those gained, as `good aim bonus=2`. A repeat gives new settings. Words in quotes are only shown. |
    | Any other | It is shown on the sheet. `25%` or `2-in-6` is a skill, and `find or remove traps` is two. |
    """

    hit_die: int = line(die, "Its hit die is a {value}.")
    extra_hit_dice: int = line(values.between(0, 9), "At first level it has {value} more.", 0)
    last_hit_die: int = line(_LEVEL, "It gains a hit die for each level up to {value}.", 99)
    hit_points_after: int = line(values.between(0, 99), "After that, its hit points rise by {value} a level.", 0)
    prime: tuple[str, ...] = line(values.list_of(values.words), "Its experience bonus goes by {value}.", ())
    spell_list: str = line(name, "It casts from the {value} list.", "")
    spells: dict[int, tuple[str, ...]] = lines(
        "spells of level", values.between(1, 9), names, "Its spells of level {key} are {value}."
    )
    spell_book: bool = line(values.yes_or_no, "It keeps its spells in a book.|It needs no spell book.", False)
    reverses_spells: bool = line(
        values.yes_or_no, "It can reverse a spell as it casts it.|It memorises a spell one way round.", False
    )
    backstab: Scale | None = line(values.scale("level"), "Its backstab multiplies the damage by {value}.", None)
    reads_scrolls: dict[str, int] = lines(
        "reads scrolls of", name, _LEVEL, "It can read {key} scrolls from level {value}."
    )


@dataclass(frozen=True, kw_only=True)
class OfRace(Members):
    """The lines under `characters:` in a file that starts `race "Its name"`.

    A race has no `levels:`. It is typed before the class, as in `level 2 dwarf cleric`, and a rule can ask `has
    "dwarf"`.
    """

    classes: tuple[str, ...] = line(names, "Its classes are {value}.", ())
    highest_level: dict[str, int] = lines("highest level as", name, _LEVEL, "As a {key} it stops at level {value}.")
    largest_hit_die: int = line(die, "Its hit die is at most a {value}.", 100)
    saves: dict[str, int] = lines("save", values.words, values.number, "Its {key} save is better by {value}.")
    powers: str = line(_powers, "Its powers: {value}.", "")


@dataclass(frozen=True, kw_only=True)
class StartingGear:
    """The lines under `kit:` in a class's file or a race's: what the kit buys and rolls for one.

    - `starting gear` comes as well as the game's. A weapon that is named twice is twice as likely, and without
      `weapons` it buys any that it may use.
    - A talent is `+2 STR`, `another spell`, `item NAME`, or else words for a power to read. Brackets in it are rolled,
      and two of `+1 to …` add up.
    """

    tools: tuple[str, ...] = line(names, "A new one buys first: {value}.", ())
    weapons: tuple[str, ...] = line(names, "It buys one of: {value}.", ())
    cheap_weapon: str = line(name, "If that is too dear, it buys a {value}.", "")
    missiles: tuple[str, ...] = line(names, "It buys the first that it can afford of: {value}.", ())
    tends_wounds: bool = line(values.yes_or_no, "It always buys a healer's kit.|It may lack a healer's kit.", False)
    starting_gear: str = line(values.words, "A new one carries: {value}.", "")
    knows: tuple[str, ...] = line(names, "Besides its other spells, it knows {value}.", ())
    talent_levels: tuple[int, ...] = line(
        values.list_of(_LEVEL), "It rolls a talent at levels {value}.", (), "talents at levels"
    )
    talent_die: str = line(values.dice, "Talents are rolled on {value}.", "")
    talents: dict[str, str] = lines("talent on", _faces, values.words, "On {key}, the talent is: {value}.")
    more_talents: int = line(values.between(0, 9), "It starts with this many more talents: {value}.", 0)
    more_hit_points: int = line(values.between(0, 99), "It starts with {value} more hit points.", 0)
    hit_dice_with_advantage: bool = line(
        values.yes_or_no, "Each hit die is the higher of two.|Each hit die is rolled once.", False
    )
