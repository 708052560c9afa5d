"""The fields that hold one simple value. Each reader returns how much of the text it understood."""

import re
from collections.abc import Callable
from functools import lru_cache

from sawbones.catalog.statlines.clauses import (
    CALLING_WORDS,
    CLASSES,
    class_name,
    race_and_class,
    score_for,
    set_calling,
    set_score,
)
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.forms import ALIGNMENTS
from sawbones.catalog.statlines.labels import SAVE_RUN
from sawbones.catalog.statlines.text import BRACKETS, DICE, RANGE, Pattern, as_dice
from sawbones.combat.stats import classes
from sawbones.combat.stats.statblock import SAVES
from sawbones.errors import Refusal

_WHOLE = r"(?![\d%]|d\d|\.\d)"
_THAC0 = Pattern(rf"(-?\d\d?){_WHOLE}(?: ?[\[(/] ?[+-]?\d\d? ?[\])]?(?![\w ]*\)))?|\[?([+-]\d\d?)\]?")
_BONUS = Pattern(rf"([+-]? ?\d\d?){_WHOLE}")
_MORALE = Pattern(rf"(?:- )?(\d{{1,3}}){_WHOLE}(?: -$)?")
_MORALE_WORD = Pattern(r"[a-z]+(?: to [a-z]+)? ?\((\d\d?)(?:-\d\d?)?\)")
# For each morale from 2 to 20 on AD&D's 2d10, the one on 2d6 that holds about as often.
_MORALE_ON_2D6 = (2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8, 8, 9, 9, 10, 11, 11, 12, 12)
_XP = Pattern(r"(\d{1,3}(?:[,.' ]\d{3}){1,2}(?!\d)|\d{1,9})(?![\dk]|\.\d)(?: ?(?:each|ea\b\.?|xp))?")
_CHALLENGE = Pattern(r"[\w<]{1,4} ?/ ?")
_FEET = r" ?(?:'|ft\b\.?|feet)"
_MOVEMENT = Pattern(
    rf"(?:- )?((?:fly|swim|burrow|climb|walk|roll|slither|crawl|hover|float)\w*:? )?"
    rf"(?:(\d{{1,4}})(?![\dd])({_FEET}| ?\"| ?m\b)?"
    rf"(?: ?\(\d{{1,3}}(?:{_FEET})?\))?"
    rf"|\((\d{{1,3}})(?:{_FEET})?\))"
)
_SAVE_RUN = Pattern(rf"{SAVE_RUN}|(\d\d?)[/, ]+(\d\d?)[/, ]+(\d\d?)[/, ]+(\d\d?)[/, ]+(\d\d?)\b")
_SAVE_AS = Pattern(
    r"(?:as )?(?:(n[mh]\b|normal (?:hu)?man|0[- ](?:level )?human)|(magic.user|[a-z]{1,11})[-: ]{0,2}(\d\d?)\b)"
)
_SAVE_NOTE = Pattern(r" ?\(([^()]{1,20})\)")
_ONE_SAVE = Pattern(rf"(\d\d?){_WHOLE}\+?")
_NAMED_SAVE = Pattern(rf"({'|'.join(SAVES)}) (\d\d?)\b ?")
_ALIGNMENT = Pattern(r"(?:lawful|neutral|chaotic|true)[ -](?:good|evil|neutral)|[a-z]+(?:(?: or |/)[a-z]+)*")
_PHRASE = Pattern(rf"(?:{BRACKETS}|,(?=\d{{3}})|[,;] (?=(?-i:[A-Z])\b(?! ?\d))|[^,;.|])+")
_TREASURE = Pattern(rf"{_PHRASE.source}(?:, (?=[^,;.|:]{{0,60}}\d ?[pgesc]p\b){_PHRASE.source})*")
_APPEARING = Pattern(rf"(?:{BRACKETS}|, ?(?=wild|lair)| ,|[^,;.|])+")
_AMOUNT = Pattern(rf"\b(?:{DICE}|(?<![d+]){RANGE}(?!d))")
_LEVEL = Pattern(r"(\d\d?)\b(?: (?!and\b|or\b|spell|helm|shield)(magic user|[a-z][a-z-]+)(?= ?(?:[,;.:]|$)))?")
_LEVEL_AND_CALLING = Pattern(rf"(\d\d?) ({CALLING_WORDS})(?= ?(?:[,;.:]|$))")
_SCORE = Pattern(rf"([+-]?\d{{1,3}}){_WHOLE}(?:/\d\d\b)?(?: ?\([+-]?\d\))?")


def _thac0(draft: Draft, label: str, text: str) -> int:
    match = _THAC0.re.match(text)
    if match and match[2]:
        draft.bonus = int(match[2])
    elif match:
        draft.values["thac0"] = int(match[1])
    return match.end() if match else 0


def _bonus(draft: Draft, label: str, text: str) -> int:
    match = _BONUS.re.match(text)
    if match and label.lower().startswith("to") and match[1][0].isdigit() and int(match[1]) >= 10:
        draft.values["thac0"] = int(match[1])
    elif match:
        draft.bonus = int(match[1].replace(" ", ""))
    return match.end() if match else 0


def _morale(draft: Draft, label: str, text: str) -> int:
    if (worded := _MORALE_WORD.re.match(text)) and 2 <= int(worded[1]) <= 20:
        morale = draft.values["morale"] = _MORALE_ON_2D6[int(worded[1]) - 2]
        draft.doubts.append(f"Morale {worded[0]} is on AD&D's 2d10. It became {morale}, which holds as often on 2d6.")
        return worded.end()
    match = _MORALE.re.match(text)
    if match is None:
        return 0
    morale = draft.values["morale"] = int(match[1])
    if morale > 20:
        raise Refusal(f"Morale {morale} is past the scale. Give a number from 2 to 12.")
    if morale > 12:
        draft.doubts.append(f"Morale {morale} is past the 2d6 scale, so this creature never flees.")
    return match.end()


def _xp(draft: Draft, label: str, text: str) -> int:
    challenge = _CHALLENGE.re.match(text) if "/" in label else None
    match = _XP.re.match(text, challenge.end() if challenge else 0)
    if match is None or text[match.end() :].lower().startswith(" hd"):
        return 0
    draft.values["xp"] = int("".join(filter(str.isdigit, match[1])))
    return match.end()


def _movement(draft: Draft, label: str, text: str) -> int:
    match = _MOVEMENT.re.match(text)
    if match is None:
        return 0
    number = int(match[2] or match[4])
    unit = (match[3] or "").strip().lower()
    if unit == "m":
        return 0
    inches = unit == '"' or (not unit and number < 50 and "(" not in match[0])
    if unit or number not in (10, 20, 30, 40) or "(" in match[0]:  # those could be on any scale
        draft.values["movement"] = number * (3 if match[4] else 10 if inches else 1)
    if unit != '"' and not match[4] and (f"({number // 3}" not in match[0] or draft.style == "basic-fantasy"):
        draft.pace = number
    return match.end(2) if match[1] else match.end()


@lru_cache(maxsize=512)
def _save_code(text: str) -> tuple[str, int]:
    match = _SAVE_AS.re.match(text)
    if match is None:
        return "", 0
    if match[1]:
        return "NH" if match[1].lower() in ("nh", "normal human") else "NM", match.end()
    name = class_name(match[2])
    letters = next((code for code, each in CLASSES.items() if each == name), match[2])
    return f"{(match[2] if len(match[2]) <= 2 else letters).upper()}{match[3]}", match.end()


def _saves(draft: Draft, label: str, text: str) -> int:
    end = 0
    if match := _SAVE_RUN.re.match(text):
        draft.values["saves"] = dict(zip(SAVES, map(int, filter(None, match.groups())), strict=True))
        end = match.end()
    while match := _NAMED_SAVE.re.match(text, end):
        draft.values.setdefault("saves", {})[match[1].lower()] = int(match[2])
        end = match.end()
    if end:
        if note := _SAVE_NOTE.re.match(text, end):
            code, length = _save_code(f"F{note[1]}" if note[1].isdigit() else note[1])
            if code and length >= len(note[1]):
                draft.values["save_as"], end = code, note.end()
        return end
    code, end = _save_code(text)
    if code:
        draft.values["save_as"] = code
    elif match := _ONE_SAVE.re.match(text):  # Swords & Wizardry has one number for all five
        draft.values["saves"], end = dict.fromkeys(SAVES, int(match[1])), match.end()
    return end


def settle_lone_save(draft: Draft, written: str) -> None:
    """One number is the roll to reach, about 18 less the hit dice, or else the level to save as, about the hit dice."""
    lone = _ONE_SAVE.re.match(written)
    if not lone or len(set(draft.values.get("saves", {}).values())) != 1 or lone[0].endswith("+"):
        return
    number = int(lone[1])
    given = re.match(r"\d+(?!/)", str(draft.values.get("hd") or draft.values.get("level") or ""))
    dice = int(given[0]) if given else 1
    nearer_the_level = abs(number - dice) + 2 < abs(number - max(3, 18 - dice)) and number <= dice + 2
    if number <= 2 or (nearer_the_level and draft.style != "swords-wizardry"):
        del draft.values["saves"]
        draft.values["save_as"] = f"F{number}" if number else "NM"
        draft.doubts.append(f"The save {number} was taken as a level. If it is the roll to reach, write {number}+.")


def _alignment(draft: Draft, label: str, text: str) -> int:
    match = _ALIGNMENT.re.match(text)
    if match:
        draft.values["alignment"] = ALIGNMENTS.get(match[0].lower(), match[0])
    return match.end() if match else 0


def _treasure(draft: Draft, label: str, text: str) -> int:
    match = _TREASURE.re.match(text)
    if match and match[0].strip().lower() not in ("none", "nil"):
        draft.values["treasure"] = match[0].strip()
    return match.end() if match else 0


def _appearing(draft: Draft, label: str, text: str) -> int:
    match = _APPEARING.re.match(text)
    if match:
        draft.values["appearing"] = _AMOUNT.re.sub(lambda amount: as_dice(amount[0]), match[0].strip())
    return match.end() if match else 0


def _level(draft: Draft, label: str, text: str) -> int:
    match = _LEVEL_AND_CALLING.re.match(text)
    if not (match and (classes.is_calling(match[2]) or race_and_class(match[2])[0])):
        match = _LEVEL.re.match(text)
    if match:
        draft.values["level"] = int(match[1])
        if match[2]:
            set_calling(draft, match[2])
    return match.end() if match else 0


def _class(draft: Draft, label: str, text: str) -> int:
    match = re.match(r"([^\W\d][^\d,;.(]*)(\d\d?\b)?", text)
    if match:
        set_calling(draft, match[1].strip())
        if match[2]:
            draft.values["level"] = int(match[2])
    return match.end() if match else 0


def read_ability(draft: Draft, ability: str, text: str) -> int:
    match = _SCORE.re.match(text)
    if match is None or re.match(r"-\d", text[match.end() :]):  # a monster's "Int 8-10" is no score
        return 0
    signed = match[1][0] in "+-" or (draft.style == "shadowdark" and match[1] == "0")
    set_score(draft, ability, score_for(draft, int(match[1])) if signed else int(match[1]))
    return match.end()


READERS: dict[str, Callable[[Draft, str, str], int]] = {
    "thac0": _thac0,
    "bonus": _bonus,
    "morale": _morale,
    "xp": _xp,
    "movement": _movement,
    "saves": _saves,
    "alignment": _alignment,
    "treasure": _treasure,
    "appearing": _appearing,
    "level": _level,
    "class": _class,
}
