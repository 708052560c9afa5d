"""The finer points of a death table's row, guessed from its words for the referee to check in the builder."""

import re

from sawbones.builder import row_words
from sawbones.builder.design import Effect
from sawbones.builder.values import ROLL

_NO_HELM, _HELM, _FAILED_SAVE = 'not has "helm"', 'has "helm"', "not save against death"
_WITHOUT_A_HELM = re.compile(r"\b(?:unless|without|no|not)\b[\w ]{0,25}\bhelm")
_SAVE_OR_DIE = re.compile(r"\bsav\w+\b.*\bor (?:you )?die\b")
_PART = r"(?:(left|right) )?(limb|arm|leg|eye|ear|nose)\b"
_LOST_PART = re.compile(
    rf"\b(?:severed|severs|amputated|los[et]s?) (?:an? |one |your |their )?{_PART}"
    rf"|\b{_PART} (?:is )?(?:severed|amputated|lost|cut off)"
)
_BROKEN = re.compile(r"\b(?:broken|breaks?|fractured?|shattered)\b")
_MENDS = re.compile(r"\b(?:to (?:heal|mend)|(?:heals|mends) in)\b")
_GETS_UP = re.compile(rf"\b(?:regains?|recovers?|returns?|back (?:on|at|to|with)) \[?({ROLL}|\d\d?)\]? ?(?:hp|hit p)")
_BY_LEVEL = re.compile(r"\b(?:per|a|each|every)(?: \w+)? (?:levels?|hd|hit di[ec]e?)\b")
_RESCUE = re.compile(r"\b(?:unless|if|until|without|aid|heal\w*|cure\w*|magic\w*|tend\w*|treat\w*|stabili\w+)\b")


def refined(text: str, effects: list[Effect]) -> list[Effect]:
    """`effects` say only that the row kills, maims, disables or leaves the victim dying."""
    text = text.lower()
    found = []
    for effect in effects:
        if effect.kind == "maimed":
            found.append(_loss(text) or effect)
        elif effect.kind == "out":
            found += _knockouts(text) or [effect]
        elif effect.kind == "dying" and "fatal" in text and not _RESCUE.search(text):
            found.append(Effect(kind="dying", values=effect.values | {"help": "_beyond_help"}))
        else:
            found.append(effect)
    if _SAVE_OR_DIE.search(text) and not any(each.kind in ("dies", "dying") for each in found):
        found.insert(0, Effect(kind="dies", test=_FAILED_SAVE))
    if any(each.kind == "dies" and not each.test for each in found):
        return found
    return found + _mending(text) + _recovery(text)


def _part(side: str | None, name: str) -> str:
    """As the builder's list of parts has it."""
    if side and name in ("arm", "leg"):
        return f'"{side} {name}"'
    return f"roll on {name}" if name in ("limb", "arm", "leg") else f'"{name}"'


def _loss(text: str) -> Effect | None:
    lost = _LOST_PART.search(text)
    if not lost:
        return None
    return Effect(kind="loses", values={"part": _part(lost[1] or lost[3], lost[2] or lost[4])})


def _knockouts(text: str) -> list[Effect]:
    """Only where a helm has a bearing on them."""
    found = []
    for clause in row_words.clauses(text):
        time = row_words.time_in(clause)
        if time and row_words.HELPLESS.search(clause):
            found.append(Effect(kind="out", test=_helm_test(clause), values={"time": time}))
    tests = {each.test for each in found} - {""}
    for each in found:
        each.test = each.test or (_NO_HELM if _HELM in tests else _HELM)
    return found if tests else []


def _helm_test(clause: str) -> str:
    if _WITHOUT_A_HELM.search(clause):
        return _NO_HELM
    return _HELM if "helm" in clause else ""


def _mending(text: str) -> list[Effect]:
    for clause in row_words.clauses(text):
        time = row_words.time_in(clause)
        if not time or row_words.HELPLESS.search(clause) or row_words.DEADLY.search(clause):
            continue
        if _BROKEN.search(text) and (part := re.search(rf"\b{_PART}", text)):
            return [Effect(kind="breaks", values={"part": _part(part[1], part[2]), "time": time})]
        if _BROKEN.search(clause) or _MENDS.search(clause):
            return [Effect(kind="hurt", values={"time": time})]
    return []


def _recovery(text: str) -> list[Effect]:
    gets_up = _GETS_UP.search(text)
    if not gets_up:
        return []
    if gets_up[1] == "1d4" and _BY_LEVEL.search(text):
        return [Effect(kind="surge")]
    return [Effect(kind="recovers", values={"amount": gets_up[1]})]
