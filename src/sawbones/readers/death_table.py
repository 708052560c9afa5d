"""A pasted death and dismemberment table, as a design for the builder."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from sawbones.builder import design, values
from sawbones.builder.design import Design, Effect, Term
from sawbones.builder.writing import write
from sawbones.catalog.random_table import RandomTable, Row
from sawbones.catalog.statlines.text import DICE, plain
from sawbones.errors import Refusal
from sawbones.readers.rolls import read_span
from sawbones.readers.row_effects import read_row
from sawbones.rules import games
from sawbones.text.sentences import slug


class Fate(NamedTuple):
    """What the referee says a row does. `Fate()` only shows the row's text."""

    kills: bool = False
    dying: str = ""  # dies after this time, such as "1d6 turns", unless given first aid or healed
    disables: str = ""  # cannot act for this time
    maims: bool = False


_OPTIONS = {"dies": "kills", "dying": "dying", "out": "disables", "loses": "maims", "maimed": "maims"}
_WHOSE = r"(?:the |your |their |his |her |its |total |current |number of |amount of |(?:victim|character|pc)'s )*"
_ABILITY = re.compile(rf"{_WHOSE}(str|int|wis|dex|con|cha)\w*(?: (?:mod|modifier|bonus|score))?")
_POINTS = r"(?:hit points?|hp|points?(?: of damage)?|damage|dmg)"
_VALUES = [
    (re.compile(_WHOSE + words), value)
    for words, value in (
        (rf"(?:{_POINTS} (?:\w+ )*?(?:below|under|past|beyond|over) (?:0|zero)|(?:excess|negative|leftover|remaining|"
         rf"overflow|lethal|overkill) {_POINTS}|overkill|excess)", "-hp"),
        (rf"(?:(?:points? of )?(?:damage|dmg)(?: taken| dealt)?|{_POINTS} lost)", "damage"),
        (r"(?:hit points?|hp)", "hp"),
        (r"level", "level"),
        (r"(?:(?:previous|earlier|prior|major|lasting|permanent) )*(?:wounds|injuries)", design.EARLIER_WOUNDS),
        (r"(?:hd|hit dice)", "HD"),
    )
]  # fmt: skip


def _read_roll(table: RandomTable, roll: str) -> tuple[str, list[Term]]:
    """The dice, and what is added. `roll` overrules the table's: "1d12 + damage", or "damage" for no die at all."""
    words = plain(roll or table.roll).lower()
    if not roll and not table.modifier:
        return table.die, []
    if not roll and table.modifier.startswith("by "):
        words = table.modifier[3:].lower()
    dice, terms = "", []
    for sign, term in re.findall(r"([+-]?) ?([^+-]+)", words.replace(" plus ", " + ").replace(" minus ", " - ")):
        if re.fullmatch(rf"{DICE}|\d{{1,4}}", term.strip()):
            dice += f"{sign or '+'}{values.amount(term)}"
        elif value := _value(term.strip()):
            is_turned = value == design.BELOW_ZERO  # hit points are the points below 0, with the sign turned
            terms.append(Term(what=value.lstrip("-"), subtracts=(sign == "-") != is_turned))
        else:
            known = "dice, damage, points below 0, hp, level, HD, earlier wounds, or a modifier such as CON modifier"
            raise Refusal(f'Sawbones cannot add "{term.strip()[:40]}" to the roll. Give the roll with {known}.')
    return (f"0{dice}" if dice.startswith("-") else dice[1:]), terms


def _value(term: str) -> str | None:
    scores = games.in_play().scores
    own = scores.named(term.removesuffix(" modifier"))
    if stands_for := [name for name, each in scores.stand_ins.items() if each.score == own]:
        return f"{stands_for[0]} modifier"
    if ability := _ABILITY.fullmatch(term):
        return ability[1].upper() + ("" if "score" in term else " modifier")
    return next((value for words, value in _VALUES if words.fullmatch(term)), None)


def read_marks(table: RandomTable, marks: Mapping[str, Iterable[str]]) -> dict[int, Fate]:
    """Fates by row index from what was typed, such as {"kills": ["2-3"], "dying": ["4=1d6 turns"], "tells": ["12"]}."""
    fates: dict[int, Fate] = {}
    for kind, typed in marks.items():
        for mark in typed:
            rolls, _, time = mark.partition("=")
            if bool(time.strip()) != (kind in ("dying", "disables")):
                example = rolls if time else f'"{rolls}=1d6 turns"'
                raise Refusal(f"--{kind} takes {'no' if time else 'a'} time. Write --{kind} {example}.")
            for index in _rows_for(table, rolls):
                change: dict[str, Any] = {} if kind == "tells" else {kind: time.strip() or True}
                fates[index] = fates.get(index, Fate())._replace(**change)
    return fates


def _rows_for(table: RandomTable, rolls: str) -> list[int]:
    indexes = []
    for part in rolls.split(","):
        span = read_span(part.strip())
        if span is None:
            raise Refusal(f'Cannot read "{part}" as rolls. Write them like 2, 3-4 or 11+.')
        low = min(span.low, table.rows[0].low) if span.open_end == "low" else span.low
        high = max(span.high, table.rows[-1].high) if span.open_end == "high" else span.high
        hit = [index for index, row in enumerate(table.rows) if row.low <= high and low <= row.high]
        if not hit:
            raise Refusal(f'"{table.name}" has no row for {part.strip()}.')
        indexes += hit
    return indexes


def rule_from_table(table: RandomTable, fates: Mapping[int, Fate], name: str = "", roll: str = "") -> str:
    """A checked rule that rolls on `table` at every blow to 0 hp or below. `fates` is by row index, from 0."""
    return write(_design(table, fates, name, roll))


def pasted_design(table: RandomTable) -> tuple[Design, str]:
    """With what to tell the referee. A row that is not wholly understood is marked, and does nothing."""
    note, roll = "Check every row before you use the rule.", ""
    try:
        _read_roll(table, "")
    except Refusal:
        roll, note = table.die, f"{note} The roll leaves out “{table.modifier[:60]}”."
    pasted = _design(table, dict.fromkeys(range(len(table.rows)), Fate()), roll=roll)
    for row in pasted.rows[: len(table.rows)]:
        reading = read_row(row.words)
        row.effects, row.needs_a_look = reading.effects if reading.is_whole else [], not reading.is_whole
    return pasted, note


def _design(table: RandomTable, fates: Mapping[int, Fate], name: str = "", roll: str = "") -> Design:
    if stray := set(fates) - set(range(len(table.rows))):
        raise Refusal(f'"{table.name}" has no row number {min(stray) + 1}.')
    rows = []
    for index, row in enumerate(table.rows):
        low = row.low if index else None
        high = row.high if index < len(table.rows) - 1 else None
        rows.append(design.Row(rolls=values.typed_rolls(values.row_key(low, high)), words=row.text))
        if index in fates:
            rows[-1].effects = _effects(row, fates[index])
        else:
            rows[-1].remark = f"NOT MARKED.{_hint(row)}"
    if any(after.low > before.high + 1 for before, after in pairwise(table.rows)):
        rows.append(design.Row(rolls=design.ANY_OTHER, words="the table has no row for this roll"))
    dice, terms = _read_roll(table, roll)
    return Design(title=name or table.name or "Death and dismemberment", dice=dice, terms=terms, rows=rows)


def _effects(row: Row, fate: Fate) -> list[Effect]:
    if fate.kills:
        if fate != Fate(kills=True):
            raise Refusal(f"The row for {row.low} is marked both to kill at once and to do more. Keep one.")
        return [Effect(kind="dies")]
    effects = [Effect(kind="maimed")] if fate.maims else []
    if fate.disables:
        effects.append(Effect(kind="out", values={"time": fate.disables}))
    if fate.dying:
        effects.append(Effect(kind="dying", values={"time": fate.dying, "state": "dying"}))
    return effects


def file_name(title: str) -> str:
    """One word, as the `rule` command takes it."""
    return slug(title, 40) or "our-table"


def _hint(row: Row) -> str:
    options = []
    for effect in read_row(row.text).effects:
        option = None if effect.test else _OPTIONS.get(effect.kind)
        if option in ("dying", "disables"):
            options.append(f'--{option} "{row.low}={effect.values["time"] or "TIME"}"')
        elif option:
            options.append(f"--{option} {row.low}")
    return f" Perhaps {' '.join(options)}" if options else ""
