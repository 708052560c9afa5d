"""The referee's words for a row: the dice in them, and which effect takes which roll."""

import re
from contextlib import suppress
from dataclasses import dataclass

from sawbones.builder import values
from sawbones.builder.values import ROLL, UNIT
from sawbones.errors import Refusal
from sawbones.text.durations import unit_name, unit_seconds

_RANGE = r"\d\d?[-–]\d\d?"
_DICE_IN_TEXT = re.compile(
    rf"\[([\d (]*d[\d%][-+*x×/\d ()dkhl!%]*)\]|(?<!\w)({ROLL}|{_RANGE}(?= {UNIT}))(?!\w)", re.IGNORECASE
)
_DIE = re.compile(r"d[\d%][\d!dkhl]*")
_DEADLY = re.compile(r"\b(?:dies?|dying|dead|death|kill\w*|slain|fatal|decapitat\w+|behead\w+|bleeds? out|perish\w*)\b")
_NOT_DEADLY = re.compile(
    r"\b(?:(?:hit|damage|action|an?|one|the|per|extra|this|that) die|die roll"
    r"|sav\w+ (?:throw )?(?:vs\.?|versus|against) death"
    r"|(?:cheat|escap|avoid|def[yi]|dodg|elud|evad|surviv|brush|near|close|fear|feign|play|left|stav)\w*"
    r"(?: (?:with|to|of|for|off|from|certain))*[ -](?:death|dead)|death(?:'s|’s)? (?:door|saves?|saving|ray|and dis\w+)"
    r"|dead (?:arm|leg|weight)"
    r"|(?:not|never|nearly|almost|half|no|\w+n['’]t)(?: \w+){0,2}?[ -](?:dead|dies?|dying|fatal|kill\w*))\b"
)
_HELPLESS = re.compile(
    r"unconscious|knocked|stunned|incapacitated|coma\b|helpless|senseless|out cold|out of action|down for"
)
_CLAUSE_END = re.compile(r"(?<!\bvs)[.;!]|,(?= (?:and|then|but|dies?|dead)\b)|(?<=s) (?=and |then )")


def _clauses(text: str) -> list[str]:
    """In lower case, with the phrases that only sound deadly blanked out."""
    return _CLAUSE_END.split(_NOT_DEADLY.sub(lambda phrase: "_" * len(phrase[0]), text.lower()))


@dataclass
class _Roll:
    name: str
    formula: str
    next_word: str  # such as a unit of time or a score
    times: str  # the kind of effect, if the words around say which
    is_taken: bool = False  # by an effect

    @property
    def unit(self) -> str:
        return unit_name(self.next_word) if self.next_word and unit_seconds(self.next_word) else ""

    def labelled(self, said: str) -> str:
        """The formula, with what the table says when it asks for the dice."""
        about = re.split(rf"[,.;:{{]|{_RANGE} \(\{{", said)[0].strip(" (")[:40]
        if self.unit:
            about = {"dying": "Dying", "out": "Out of action"}.get(self.times, about)
        elif found := re.search(rf"([^,.;:{{}}()]*) \(\{{{self.name}\}}\)( ?(?:points? of )?[^\W\d]*)", said):
            # Its own words, since a row may have two such dice: "lose 1d4 STR", and then "1d4 DEX".
            about = re.sub(r"^.*\b(?:and|then) ", "", "".join(found.groups())).strip()[-40:]
        label = ": ".join(filter(None, (about, self.unit and f"how many {self.unit}s")))
        return _DIE.sub(lambda die: f'{die[0]} "{label}"', self.formula) if label else self.formula


class RowWords:
    """Each of the dice in the words is rolled once, for the log and for the effect that repeats it."""

    def __init__(self, typed: str) -> None:
        self.rolls: list[_Roll] = []
        self.said = _DICE_IN_TEXT.sub(self._shown, values.words(typed)).rstrip(". ")

    def _shown(self, match: re.Match[str]) -> str:
        try:
            formula = values.amount(match[1] or match[2])
        except Refusal:
            return match[0]
        after = match.string[match.end() : match.end() + 30].lower()
        next_word = re.findall(r"^ ?(?:points? of )?([a-z]*)", after)[0]
        clause = _clauses(match.string)[len(_clauses(match.string[: match.end()])) - 1]
        if _DEADLY.search(clause):
            times = "dying"
        elif _HELPLESS.search(clause):
            times = "out"
        else:
            times = ""
        name = f"roll_{len(self.rolls) + 1}"
        self.rolls.append(_Roll(name, formula, next_word, times))
        # A range stays beside its roll, since the dice alone could not be told as it was typed.
        is_a_time_in_dice = re.match(rf" ?{UNIT}", after) and not re.fullmatch(_RANGE, match[0])
        return f"{{{name}}}" if match[1] or is_a_time_in_dice else f"{match[2]} ({{{name}}})"

    def reusing(self, code: str, kind: str, score: str) -> str:
        """An effect's amount or time, by the name of the roll in the words if there is one.

        Of equal dice it takes those that the words tie to it, or else the first that no other effect has.
        """
        formula, unit = re.findall(rf"^\(?(.*?)\)?(?: ({UNIT})s?)?$", code)[0]
        alike = [each for each in self.rolls if (each.formula, each.unit) == (formula, unit)]
        if not alike:
            return code

        def misfit(roll: _Roll) -> tuple[bool, ...]:
            names_the_score = bool(score) and roll.next_word[:3] == score[:3].lower()
            return roll.times != kind, not names_the_score, roll.is_taken, roll.times != ""

        roll = min(alike, key=misfit)
        roll.is_taken = True
        return f"{roll.name} {unit}s" if unit else roll.name


def as_typed(said: str, formulas: dict[str, str]) -> str:
    """The words with their dice back in place of the rolls' names."""

    def dice_of(found: re.Match[str]) -> str:
        formula = formulas.get(found[1], found[0])
        stands_apart = not re.search(r"[\w}]$", found.string[: found.start()][-1:])
        return formula if stands_apart and found[2] and re.fullmatch(ROLL, formula) else f"[{formula}]"

    def range_of(found: re.Match[str]) -> str:
        with suppress(Refusal):
            if values.amount(found[1]) == formulas.get(found[2]):
                return found[1]
        return found[0]

    said = re.sub(rf"(?<!\w)({_RANGE}) \(\{{(roll_\d+)\}}\)(?= {UNIT})", range_of, said, flags=re.IGNORECASE)
    said = re.sub(rf"(?<!\w)({ROLL}) \(\{{roll_\d+\}}\)", r"\1", said, flags=re.IGNORECASE)
    return re.sub(rf"\{{(roll_\d+)\}}(?=( {UNIT})?)", dice_of, said, flags=re.IGNORECASE)
