"""A room's traps: each is read whole, or offered."""

import re
from collections.abc import Sequence

from sawbones.combat.specials.general import GeneralPower
from sawbones.errors import Refusal
from sawbones.keys import presence, words
from sawbones.keys.passages import Sentence
from sawbones.kit.rooms import Mention, Trap
from sawbones.kit.traps import read_effect

_LONGEST = 600
_DICE = r"\d{0,2}d\d{1,3}(?:[+-]\d{1,2})?"
_SAVE = (
    r"\b(?:(?:[Tt]est \w+ )?(?:DC|DR) ?\d+|[A-Z]{3} (?:save|check)"
    r"|(?i:saves?(?= vs| v\.| versus| against| or| for half| [a-z]{3} or)|saving throw))"
)
_HARM = re.compile(
    rf"{_SAVE}|(?i:\b(?:{_DICE}|\d+(?:-\d+)?) (?:\w+ ){{0,3}}(?:damage|dmg)\b|\bfalls?\b[^.]{{0,30}}\b{_DICE})"
    rf"|(?i:\b{_DICE} (?:per|each|a) (?:round|turn)\b)"
)
_EFFECT = re.compile(rf"(?:{_SAVE}|(?i:\b{_DICE}\b))(?:(?! from an? )[^.()]|(?<=vs)\.)*")
_CHANCE = re.compile(
    r"(?:(?P<in>\d)[- ]in[- ](?P<die>\d{1,2})|(?P<percent>\d{1,2}) ?%)(?: chance)?"
    r"(?:(?: (?:to|of|that it|it))? (?:trigger|spring|collaps|fall|open|go(?:es|ing)? off|activat)\w*"
    r"|(?=[,;)]| chance[,;)]))"
    r"|(?:opens|springs|triggers) on (?:a )?(?:1[-–])?(?P<top>(?<=[-–])\d|1) on (?:a |1)?d(?P<sides>\d{1,2})",
    re.IGNORECASE,
)
_BEARS_ON_IT = re.compile(
    rf"(?i)\d-in-\d|\d ?%|\b(?:victims?|disarm\w*|disabl\w+|half|trigger\w*|sprung|{_DICE}(?! [a-z]+s\b| ?[a-z]p\b))\b"
    r"|^(?:it|this|but|however|hits|strikes|catches|affects)\b"
)
_MEASURE = re.compile(r"\b\d+(?:'|[- ]?(?:ft|foot|feet)\b)")


def _effect(clause: str) -> GeneralPower | None:
    clause = re.sub(r"(?i)\bfalls? (?:in )?for\b", "take", clause.strip(" ,;"))
    try:
        effect = read_effect(re.sub(r"(?i)\bfall(?:ing)? damage", "damage", clause))
    except Refusal:
        return None
    return None if effect.chance else effect


def _trap(text: str) -> Trap:
    """With an effect only if no word that matters is left over."""
    name = words.pattern("<trap_names>").search(text)
    trap = Trap(words=text, name=name[0].lower() if name else "")
    chance = _CHANCE.search(text)
    rest = text.replace(chance[0], "") if chance else text
    clause = _EFFECT.search(rest) if len(text) <= _LONGEST else None
    if clause is None:
        return trap
    is_a_fall = re.fullmatch(_DICE, clause[0]) and re.search(r"(?i)\b(?:fall|pit|drop)", rest)
    effect = _effect(f"{clause[0]} damage" if is_a_fall else clause[0])
    rest = _MEASURE.sub("", rest.replace(clause[0], ""))
    if effect and effect.save == "poison":
        rest = re.sub(r"(?i)\bpoison(?:ed)?\b", "", rest)
    rest = re.sub(r"(?i)\b(?:holds|contains) .*", "", rest) if "()" in re.sub(r"\([^()]*\)", "()", rest) else rest
    if not (re.search(r"\d", rest) or words.holds(rest, "trap_rules")):
        trap.effect = effect
        if chance:
            ways = chance["percent"] or chance["in"] or chance["top"]
            trap.chance = f"{ways}-in-{chance['die'] or chance['sides'] or 100}"
    return trap


def read_traps(sentences: Sequence[Sentence]) -> tuple[list[Trap], list[Mention]]:
    """A trap's words run on through the sentences that give its numbers."""
    runs: list[list[Sentence]] = []
    last = -2
    for at, sentence in enumerate(sentences):
        text = sentence.words
        text = words.pattern(r"\btrap ?doors?|<lacking>(?:[\w,]* ){1,4}(?:traps?|trapped)\b").sub("", text)
        is_named, harms = words.holds(text, "traps"), bool(_HARM.search(text))
        carries_on = runs and at <= last + 3 and not re.match(r"(?i)trap\b", text) and len(runs[-1]) < 8
        bears_on_it = _BEARS_ON_IT.search(text) and (at == last + 1 or not re.match(r"(?i)it|this|but|however", text))
        if sentence.is_listed or re.match(r"(?i)critical damage:", text):
            continue
        if carries_on and (is_named or harms or bears_on_it):
            runs[-1] += sentences[last + 1 : at + 1]
        elif is_named or harms:
            runs.append([sentence])
        else:
            continue
        last = at
    traps, mentions = [], []
    for run in runs:
        trap = _trap(text := " ".join(each.words for each in run))
        is_plain = words.holds(text, "traps") and not words.holds(trap.words, "denials", "pictures")
        is_chosen = re.search(r"(?i)\b(?:if|when|anyone|whoever)\b", trap.words) and not trap.chance
        is_here = not presence.names_a_room(re.sub(r"\b(?:holds|contains) .*", "", trap.words))
        if trap.effect and is_plain and is_here and not is_chosen and not words.holds(run[0].lead, "conditions"):
            traps.append(trap)
        else:
            mentions.append(Mention(kind="trap", words=text, trap=trap))
    return traps, mentions
