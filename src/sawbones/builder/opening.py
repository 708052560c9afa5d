"""The design of a rule file, read from its steps.

A file opens only if its design writes the very same file, so the builder can never drop a line that it does not know.
"""

import re
from typing import NamedTuple

from sawbones import limits
from sawbones.builder import design as names
from sawbones.builder import row_words, values
from sawbones.builder.design import Design, Effect, Row, Term
from sawbones.builder.effects import KINDS, read_step
from sawbones.builder.writing import INDENT, STOP_AT_ZERO, write_unchecked
from sawbones.errors import Refusal

_TERM = re.compile(rf"(?:^|(?<= ))([+-]?) ?({'|'.join(sorted(names.TERMS, key=len, reverse=True))})\b")


class _Line(NamedTuple):
    text: str
    under: list["_Line"]


def open_design(text: str) -> Design | None:
    """None for a rule that says more than the builder can show."""
    if len(text) > limits.RULE_TEXT:
        return None
    design = _design(_outline(text))
    try:
        return design if write_unchecked(design).split("\n")[:-1] == text.rstrip().splitlines() else None
    except Refusal:
        return None


def _outline(text: str) -> list[_Line]:
    top: list[_Line] = []
    for line in filter(str.strip, text.splitlines()):
        siblings = top
        for _ in range(min(limits.RULE_NESTING, (len(line) - len(line.lstrip())) // len(INDENT))):
            siblings = siblings[-1].under if siblings else siblings
        siblings.append(_Line(line.strip(), []))
    return top


def _design(lines: list[_Line]) -> Design:
    design = Design()
    for text, under in lines:
        steps = [each.text for each in under]
        if found := re.fullmatch(r'(rule|about) "(.*)"', text):
            setattr(design, "title" if found[1] == "rule" else "about", found[2])
        elif (text, *steps) == STOP_AT_ZERO and (design.rows or design.first):
            design.stops_at_zero = True
        elif steps == ['die "slain"'] and (found := re.fullmatch(r"when hit and hp <= (-\d+):", text)):
            design.dead_at = found[1]
        elif found := re.fullmatch(r"when hit and (.*):", text):
            design.trigger = found[1]
            _read_trigger(design, under)
    return design


def _read_trigger(design: Design, steps: list[_Line]) -> None:
    steps = [each for each in steps if each.text != f"{names.EARLIER_ROLLS} += 1"]
    roll = steps and re.fullmatch(rf'roll (.*) "{re.escape(design.title)}":|look up (.*):', steps[-1].text)
    if roll:
        total = roll[1] or roll[2] or ""
        design.dice, design.rows = _TERM.sub("", total).strip(), _rows(steps.pop().under)
        for sign, what in _TERM.findall(total):
            design.terms.append(Term(what=what, subtracts=(sign == "-") != (what == names.BELOW_ZERO)))
    design.first = _effects(steps, "", {})


def _rows(lines: list[_Line]) -> list[Row]:
    rows = []
    for key, steps in lines:
        row, formulas = Row(rolls=values.typed_rolls(key.removesuffix(":"))), {}
        for text, _ in steps:
            if found := re.fullmatch(r"let (roll_\d+) = (.*)", text):
                formulas[found[1]] = re.sub(r' "[^"]*"', "", found[2])
            elif found := re.fullmatch(r'say "(.*)"', text):
                row.words = row_words.as_typed(found[1], formulas)
            elif text.startswith("# "):
                row.remark = text[2:]
        row.effects = _effects(steps, row.words, formulas)
        rows.append(row)
    return rows


def _effects(steps: list[_Line], words: str, formulas: dict[str, str], test: str = "") -> list[Effect]:
    effects = []
    for text, under in steps:
        if found := re.fullmatch(r"if (.*):", text):
            effects += _effects(under, words, formulas, found[1])
        elif step := read_step(text):
            kind, typed = step
            for key, box in KINDS[kind].boxes.items():
                if box.is_rolled:
                    typed[key] = re.sub(r"roll_\d+", lambda name: formulas.get(name[0], ""), typed[key])
                is_usual = box.is_words and typed[key] == values.summary(words)
                typed[key] = "" if is_usual else box.read(typed[key])
            effects.append(Effect(kind=kind, test=test, values=typed, rows=_rows(under)))
    return effects
