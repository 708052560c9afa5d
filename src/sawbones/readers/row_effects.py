"""What a death table's row does, read from its words. Each clause is read whole or not at all."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sawbones.builder import values
from sawbones.builder.design import Effect
from sawbones.catalog.statlines.text import plain
from sawbones.errors import Refusal

_NO_HELM, _HELM, _FAILED_SAVE = 'not has "helm"', 'has "helm"', "not save against death"
_MOST_WORDS = 2_000  # characters; a longer row is never wholly understood
_BREAK = r"(?:(?<!\bvs)[.;:!,()]+ ?| [-(] ?| (?=and |then ))+(?:and |then )*"
_WHO = r"(?:(?:you|they|he|she|(?:the )?(?:character|victim|pc))(?: are| is| will)? |you're |is )?(?:only )?"
_A_HELM = r"(?:(?:you are |you're )?wearing )?(?:an? )?helm(?:et)?"
_AMOUNT = rf"\[?(?P<amount>{values.COUNT})\]?"
_TIME = rf"(?P<time>(?:\[?(?:{values.COUNT})\]? ?|an? |one )[a-z]+)"
_PART = r"(?:an? |one |your |their )?(?:(?P<side>left|right) (?=arm|leg))?(?P<part>limb|arm|leg|eye|ear|nose)"
_OUT = r"(?:knocked (?:out|unconscious|senseless)|unconscious|stunned|incapacitated|helpless|senseless|out(?: cold)?)"
_DIES_IN = rf"(?:dies?|dead|death|bleeds? out) (?:in|after) {_TIME}"
_AID = r"(?:healed|treated|tended|given first aid|stabili[sz]ed)"
_SCORE = r"(?P<score>str(?:ength)?|int(?:elligence)?|wis(?:dom)?|dex(?:terity)?|con(?:stitution)?|cha(?:risma)?)"
_HP = r"(?:hp|hit points?)"
# Words that name the blow, and leave it to the rest of the row to say what comes of it.
_A_BLOW = r"(?:an?|the|to|in|through|badly|nasty|terrible|hard|heavy|blow|hit|hurt|wound(?:ed)?|gutted|impaled|stabbed"
_A_BLOW += (
    r"|run|(?:neck|skull) (?:broken|crushed)|(?:broken|crushed) (?:neck|skull)|head|chest|belly|heart"
    r"|ha?emorrhage)"
)
_NAMES_THE_BLOW = re.compile(rf"{_A_BLOW}(?: {_A_BLOW})*(?:{_BREAK}|$)")
_NOTHING = re.compile(
    rf"(?:no (?:effect|injury|harm)|nothing(?: happens)?|unharmed|unhurt|fine|(?:just |only )?a scratch)(?:{_BREAK}|$)"
)


class RowReading(NamedTuple):
    effects: list[Effect]  # only offered to the referee, unless the row `is_whole`
    is_whole: bool


class _Clause(NamedTuple):
    pattern: re.Pattern[str]
    effect: Callable[[re.Match[str]], Effect]
    is_whole: bool


def _clause(words: str, kind: str, is_whole: bool = True, test: str = "", **usual: str) -> _Clause:
    """It is not whole if the effect needs more than the words say, such as a time."""

    def effect(found: re.Match[str]) -> Effect:
        said = {name: text for name, text in found.groupdict().items() if text}
        typed = {name: read(said) for name, read in _BOXES.items() if name in said}
        helm = _HELM if "helm" in said else _NO_HELM if said.keys() & {"bare", "unless"} else ""
        if helm and (test or ("helm" in said and "unless" in said)):
            raise Refusal("An effect takes one test.")
        return Effect(kind=kind, test=test or helm, values=usual | typed)

    before = rf"(?:(?:(?P<helm>with|if)|(?P<bare>without|with no|if not)) {_A_HELM}[,:]? )?"
    after = rf"(?P<unless>,? unless {_A_HELM})?"
    return _Clause(re.compile(rf"{before}{_WHO}(?:{words}){after}(?:{_BREAK}|$)"), effect, is_whole)


def _part(said: dict[str, str]) -> str:
    """As the builder's list of parts has it."""
    if "side" in said:
        return f'"{said["side"]} {said["part"]}"'
    return f"roll on {said['part']}" if said["part"] in ("limb", "arm", "leg") else f'"{said["part"]}"'


_BOXES: dict[str, Callable[[dict[str, str]], str]] = {
    "part": _part,
    "time": lambda said: values.typed_time(values.time(said["time"])),
    "amount": lambda said: values.amount(said["amount"]),
    "score": lambda said: said["score"][:3].upper(),
}
# Where two begin alike, the longer comes first.
_CLAUSES = [
    _clause(
        rf"{_DIES_IN},? unless (?:magically healed|healed by magic)", "dying", state="dying", help="_unless_healed"
    ),
    _clause(rf"(?:fatal wound[.;:,] {_WHO})?{_DIES_IN},? (?:unless|if not) {_AID}", "dying", state="dying"),
    _clause(rf"fatal wound[.;:,] {_WHO}{_DIES_IN}", "dying", state="dying", help="_beyond_help"),
    _clause(_DIES_IN, "dying", state="dying"),
    _clause(r"save (?:vs\.?|versus|against) death or die", "dies", test=_FAILED_SAVE),
    _clause(
        r"(?:instant(?:ly)? )?(?:dies?|dead|death|killed|slain|beheaded|decapitated)(?: instantly| outright| at once)?",
        "dies",
    ),
    _clause(rf"{_OUT}(?: of action)? for {_TIME}", "out"),
    _clause(
        rf"{_OUT} until (?:the end of the (?:fight|combat)|the (?:fight|combat) ends)", "out_until", until="felled"
    ),
    _clause(rf"{_OUT} until healed", "out_until", until="unconscious"),
    _clause(rf"(?:severed|los[et]s?) {_PART}", "loses"),
    _clause(rf"{_PART} (?:is )?(?:severed|amputated|lost|cut off)", "loses"),
    _clause(rf"broken {_PART}[.;:,] (?:useless for|(?:heals|mends) in) {_TIME}", "breaks"),
    _clause(rf"broken {_PART}[.;:,] {_TIME} to (?:heal|mend)", "breaks"),
    _clause(rf"broken (?:bones?|ribs?)[.;:,] (?:(?:heals|mends) in )?{_TIME}(?: to (?:heal|mend))?", "hurt"),
    _clause(rf"loses? {_AMOUNT} (?:points? of )?{_SCORE}(?: permanently| for good)", "loses_score"),
    _clause(rf"back (?:on|at|to|with) {_AMOUNT} ?{_HP}", "recovers"),
    _clause(r"a permanent (?:scar|wound|injury)|maimed", "maimed"),
    _clause(rf"loses? {_AMOUNT} (?:points? of )?{_SCORE}", "loses_score", is_whole=False),
    _clause(rf"(?:re)?gains? 1d4 {_HP} (?:per|a) level", "surge", is_whole=False),
    _clause(rf"(?:(?:re)?gains?|recovers?) {_AMOUNT} ?{_HP}", "recovers", is_whole=False),
    _clause(r"a permanent [a-z]+", "maimed", is_whole=False),
    _clause(r"dying|(?:fatal|mortal) wound|mortally wounded", "dying", is_whole=False, time=""),
    _clause(r"bleeding(?: out)?|bleeds?", "bleeds", is_whole=False),
    _clause(_OUT, "out", is_whole=False, time=""),
]


def read_row(words: str) -> RowReading:
    text = plain(words[:_MOST_WORDS]).lower()
    effects: list[Effect] = []
    is_whole, names_a_blow = len(words) <= _MOST_WORDS, False
    while text:
        if read := _first_clause(text):
            effect, clause, end = read
            effects += [effect] * (effect.kind != "dies" or effect not in effects)
            is_whole &= clause.is_whole
        elif found := _NOTHING.match(text):
            end = found.end()
        elif found := _NAMES_THE_BLOW.match(text):
            end, names_a_blow = found.end(), True
        else:
            found = re.search(_BREAK, text)
            end, is_whole = found.end() if found else len(text), False
        text = text[end:]
    timed = {effect.kind for effect in effects if effect.values.get("time")}
    effects = [effect for effect in effects if effect.values.get("time") or effect.kind not in timed]
    return RowReading(effects, is_whole and _fit_together(effects) and bool(effects or not names_a_blow))


def _first_clause(text: str) -> tuple[Effect, _Clause, int] | None:
    for clause in _CLAUSES:
        if found := clause.pattern.match(text):
            try:
                return clause.effect(found), clause, found.end()
            except Refusal:
                return None
    return None


def _fit_together(effects: list[Effect]) -> bool:
    """Not where one may stand in place of another, or follow it: "dead; with a helm, stunned for 1 round"."""
    if len(effects) < 2:
        return True
    if {effect.test for effect in effects} == {_HELM, _NO_HELM} and len(effects) == 2:
        return True
    kinds = [effect.kind for effect in effects if effect.kind not in ("loses", "loses_score")]
    is_alone = "dies" in kinds or "recovers" in kinds
    return not (is_alone or any(effect.test for effect in effects) or len(set(kinds)) < len(kinds))
