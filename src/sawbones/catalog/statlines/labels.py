"""Cutting a stat line into its labelled fields."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sawbones.catalog.statlines.text import BRACKETS, DICE, RANGE, Pattern

_SPELLINGS = {
    "ac": "ac, armor class, armour class, armor, armour, defense, defence, def",
    "aac": "aac, ascending ac",
    "dac": "dac, descending ac",
    "hd": "hd, hit dice, hit die, hitdice",
    "hp": "hp, hps, hit points, hit-points, hit point, hitpoints, hits, htk, max hp",
    "attacks": "at, att, atts, atk, atks, attk, attack, attacks, #at, #att, #atk, #attacks, #a, no of attacks, "
    "no attacks, number of attacks, #of attacks, weapon, weapons",
    "damage": "d, dm, dg, dam, dmg, damage, damage/attack, attack/damage, dmg/att, d/a",
    "thac0": "thac0, thaco, thacø, to hit ac 0",
    "bonus": "ab, bab, bhb, thb, attack bonus, atk bonus, to hit, to-hit",
    "movement": "mv, move, movement, movement rate, speed, spd, mov",
    "saves": "sv, sav, save, saves, save as, saves as, saving throw, saving throws, st",
    "morale": "ml, morale, moral, mor, mrl",
    "alignment": "al, align, alignment",
    "xp": "xp, exp, xpv, xp value, experience, experience points, cl/xp, hde/xp, level/xp, challenge level/xp, "
    "level/xp value",
    "treasure": "tt, trs, treasure, treasure type, hoard class, hc",
    "appearing": "na, #app, #appearing, no appearing, number appearing, no enc, no encountered, #enc, #e, enc, "
    "encounters, number encountered",
    "level": "level, lvl, lv",
    "class": "class",
    "tags": "tags, tag",
    "special": "sa, sd, sp, special, specials, special attacks, special defenses, special defences, special abilities, "
    "special attack, special defense, special defence, special qualities, critical damage",
    "aside": "cr, cl, mr, sz, size, frequency, magic resistance, % in lair, psionic ability, init, act, crit, diet, "
    "equipment, gear, possessions",
    "spells": "spells, spell, spells memorised, spells memorized, memorised spells, memorized spells, "
    "spells prepared, prepared spells",
    "inventory": "inventory",
    "note": "note, notes",
    "name": "name",
    "game": "converted from",
    "player": "player, player name, played by",
    "STR": "str, strength",
    "INT": "int, intelligence",
    "WIS": "wis, wisdom",
    "DEX": "dex, dexterity",
    "CON": "con, constitution",
    "CHA": "cha, chr, charisma",
}
FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
CORE = frozenset(("ac", "aac", "dac", "hd", "hp"))
# These are no English words, so they are labels even in lower case in the middle of a clause.
_SHORT = frozenset(("ac", "aac", "hd", "hp", "thac0", "thaco", "#at", "dmg", "atk", "att", "mv", "ml", "xp", "sv"))
# A clause that starts with one of these must have a value that can be read.
_STRICT = frozenset(("ac", "aac", "hd", "hp", "thac0", "ml", "xp", "ab", "dmg", "str", "wis", "dex", "con", "cha"))

_PLAINLY_NUMBERED = frozenset(
    (*("AC", "HD", "hp", "HP", "Att", "ATK", "#AT", "#At", "THAC0"), *("MV", "Mv", "ML", "Ml", "XP", "NA", "Dam", "LV"))
)

SAVE_RUN = r"d:? ?(\d\d?)[ ,/]*[wr]:? ?(\d\d?)[ ,/]*[ph]:? ?(\d\d?)[ ,/]*[bd]:? ?(\d\d?)[ ,/]*[sr]:? ?(\d\d?)"
MODIFIER_RUN = r"\bs:? ?[+-]? ?\d(?:[ ,;]+(?:d|c|i|w|ch|x|z):? ?[+-]? ?\d\b){3,5}"
SCORE_RUN = rf"(?:s:? ?\d\d?(?:/\d\d)?(?:[ ,]+(?:i|w|d|c|co|cn|ch):? ?\d\d?\b){{5}}|{MODIFIER_RUN})"
# The writer puts an ability in quotes if its words could be taken for fields.
QUOTED = r'(?:(?<=Special: )|(?<="; ))"(?:[^"]|"(?!; "|; Note: |$))*"'
_PLAYER = r'(?<=Player: )"[^"]*"'
_FREE_TEXT = ("special", "aside", "spells", "inventory")


def _any_of(words: list[str]) -> str:
    """A pattern that tries each first letter once, and the longest word first."""
    groups = [
        {" ": r"\.? ", "#": "# ?", "/": " ?/ ?"}.get(letter, re.escape(letter)) + _any_of([word[1:] for word in group])
        for letter, group in groupby(sorted(filter(None, words)), key=lambda word: word[0])
    ]
    optional = "?" if "" in words and groups else ""
    return f"(?:{'|'.join(groups)}){optional}" if optional or len(groups) > 1 else "".join(groups)


_WORD = rf"(?<![\w'])(?=[a-z#%])(?:{SAVE_RUN}|{SCORE_RUN}|(?P<word>{_any_of(list(FIELDS))})(?![^\W\d]))"
_TOKEN = Pattern(rf'(?=["()\[\]a-z#%])(?:{QUOTED}|{_PLAYER}|{BRACKETS}|(?P<close>[)\]])|{_WORD})')
_FIRST_TOKEN = Pattern(_WORD)

_NUMBER = r"[-+(\[<~ ]{0,3}\.?\d"
_NOTHING = r"(?:n/?a|nil|none|special|varies|variable|see|no)\b|(?:[-?]|(?<= )\*) ?(?:[,;]|$)"
_LOOKS = {
    "ac": rf"{_NUMBER}|(?:as |like )?(?:leather|chain|plate|unarmou?red)|{_NOTHING}",
    "hd": rf"{_NUMBER}|d\d|{_NOTHING}",
    "hp": rf"{_NUMBER}|d\d|{_NOTHING}",
    "attacks": r"[-+ ]{0,3}[\w\[(]",
    "damage": rf"[-( ]{{0,2}}(?:\d|d\d|(?:by|as|per) weap|weapon|poison|paraly)|{_NOTHING}",
    "movement": rf"{_NUMBER}|(?:fly|swim|burrow|climb|"
    rf"(?:double |triple )?(?:near|close|far)\b|[a-z]+ \d\d+')|{_NOTHING}",
    "saves": rf"{_NUMBER}|(?:as )?(?:[a-z]{{1,3}}[-: ]?\d|n[mh]\b|normal|fight|cleric|thief|magic.user|dwarf|elf|"
    rf"halfling|(?:fort|ref|will)\w* ?[+-]|death|wands|paralysis \d|breath \d|spells \d)|{_NOTHING}",
    "alignment": r"(?:[lnc][gne]?|n\(\w\)|tn|law\w*|neutral\w*|chao\w*|any|good|evil|none|unaligned)\b",
    "treasure": rf"(?-i:[A-Z]{{1,5}})\b|\d|{_NOTHING}",
    "morale": rf"{_NUMBER}|[a-z]+ \(\d|-[ ,;]|-$",
    "xp": rf"{_NUMBER}|[ab] ?/ ?\d",
    "appearing": rf"{_NUMBER}|d\d",
    "class": r"[a-z]",
    "tags": r"\w",
    "special": r"[\w+-]",
    "aside": r"(?-i:[\dA-Z+-])",
    "spells": r"[\w(]",
    "inventory": r"$^",
    "note": r"$^",
    "name": r"$^",
    "game": r"$^",
    "player": r"$^",
    "level": r"\d{1,2}\b(?!')",
}
_LOOKS = {field: _LOOKS.get(field, _NUMBER) for field in _SPELLINGS}
_VALUE = {field: Pattern(looks) for field, looks in _LOOKS.items()}
_GAP = Pattern(r"\.? ?([:=])? ?")
_DOTTED = Pattern(r"\b(?:a\.c|h\.[dp]|x\.p)\b\.?")
_TIGHT_DAMAGE = Pattern(rf"-?(?:\d+d\d|{RANGE})")
_BACKWARDS = Pattern(
    rf"(^|[,;:] ?|\((?=[^()]{{1,12}}[,;])|(?<=\dh[dp]) | (?=[\d+]{{1,5}}hd ))"
    rf"((?:{DICE}|-?\d{{1,4}}(?:[/+-]\d{{1,2}})?)\**)"
    r"(?: ?(hp|hd|ac|hit points?|hit dic?e|armou?r|str|dex|con|wis|int|cha|wil|xp|dmg|damage|attacks?)"
    r"(?= ?(?:[,;.)|]|$|each\b|ac ?\d|(?:for|at) \d*d\d|(?<=k)s? ?\(\d|(?<=ks) ?\(\d))|(hp|hd)(?= ))"
)
_REMARKS = Pattern(r'(?-i:; (?:Note: |Special: "))')
_SENTENCE = Pattern(r"[a-z']+ [a-z']+ [a-z]")
_OF_DCC = ("Init", "Act", "Crit")
_DCC_VALUE = Pattern(r"[+-]\d|\d|[a-z]{1,3}/\d?d|always|surprise|special")
_NAMED_BLOW = Pattern(r"[a-z ]{1,30}\((?:[+-]\d|\d*d\d)")
_SPELL_LEVEL = Pattern(r" ?(?:[1-9] ?)?[:-] ?(?=\D|\d ?[x×])")
_MAYBE_BACKWARDS = Pattern(
    r"[\d*] ?(?=[hasdcwix])(?:h[pdi]|ac|armo|str|dex|con|wi[sl]|int|cha|xp|dmg|damage|attack)(?!\), Att| ?-?\d)"
)


class Field(NamedTuple):
    kind: str  # a key of _SPELLINGS, or "" for the text after a closing bracket
    label: str  # as written
    value: str  # up to the next label
    start: int


def labels_first(text: str) -> str:
    """Turn `2 HD, 9 hp` into `HD 2, hp 9`."""
    if "Note: " in text or 'Special: "' in text:
        numbers = before_remarks(text)
        if numbers != text:
            return labels_first(numbers) + text[len(numbers) :]
    if "." in text:
        text = _DOTTED.re.sub(lambda label: label[0].replace(".", ""), text)
    return _BACKWARDS.re.sub(_label_first, text) if _MAYBE_BACKWARDS.re.search(text) else text


def before_remarks(text: str) -> str:
    """A line without its note and its quoted abilities, whose words are never fields."""
    remarks = _REMARKS.re.search(text)
    return text[: remarks.start()] if remarks else text


def _label_first(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 20) : match.start()].split(" ")
    if match[1][:1] in (":", " ") and (field_of(before[-1]) or field_of(" ".join(before[-2:]))):
        return match[0]
    if (match[3] or "").lower() == "damage" and "Special:" in match.string[max(0, match.start() - 400) : match.start()]:
        return match[0]  # a power's, as in "Special: Shock: 2d6 damage"
    return f"{match[1]}{match[3] or match[4]} {match[2]}"


@lru_cache(maxsize=4096)
def field_of(label: str) -> str:
    return FIELDS.get(
        " ".join(label.lower().replace(".", "").replace("# ", "#").replace("_", " ").split())
        .replace(" /", "/")
        .replace("/ ", "/"),
        "",
    )


def leading_field(text: str) -> str:
    """The kind of field that a line starts with, whatever its value looks like."""
    label, colon, _ = text[:40].partition(":")
    if colon and len(label) > 1 and (kind := field_of(label)):
        return kind
    first = _FIRST_TOKEN.re.match(text)
    kind = field_of(first["word"] or "") if first else ""
    return kind if first and kind and _value_start(text, kind, first["word"], *first.span(), True) else ""


def _value_start(text: str, kind: str, label: str, start: int, end: int, first: bool) -> int:
    """Where the value of this label starts, or 0 if it is only a word."""
    if label in _PLAINLY_NUMBERED and text[end : end + 1] == " " and text[end + 1 : end + 2].isdigit():
        return end + 1
    gap = _GAP.re.match(text, end)
    assert gap
    at, colon, spelling = gap.end(), bool(gap[1]), label.lower()
    before = text[max(0, start - 2) : start].rstrip()[-1:]
    opens_clause = before in ",;:.|([/"
    if kind == "note":
        return at if colon and (not first or (before == ":" and start > 0)) else 0
    if kind == "spells":
        named = first and (not opens_clause or field_of(text[at:].partition(" ")[0]) in CORE)  # "Air Spell: AC 2"
        return at if colon and not named and (opens_clause or not before.isalpha() or label[0] == "S") else 0
    if kind in ("name", "player"):
        return at if colon and opens_clause and not first else 0
    if colon and not first and len(label) > 1:
        return at if opens_clause or label[0] != spelling[0] or spelling in _SHORT or not before.isalpha() else 0
    if at == end and text[at : at + 1].isalpha():
        return 0
    if label in _OF_DCC and opens_clause and _DCC_VALUE.re.match(text, at):
        return at
    if first and start == 0 and not field_of(text[at:].partition(" ")[0]) and colon and kind in _FREE_TEXT:
        return at
    if first and start == 0 and kind == "attacks" and spelling[0] == "a" and _NAMED_BLOW.re.match(text, at):
        return at
    if not _VALUE[kind].re.match(text, at):
        if (
            kind == "damage"
            and label in ("D", "Dam", "DAM", "Dmg", "DMG")
            and not first
            and text[at : at + 1].isalpha()
        ):
            return at if opens_clause or len(label) > 1 else 0
        if first and start == 0 and colon:
            return at if kind in CORE and len(text) > at and not field_of(text[at:].partition(" ")[0]) else 0
        if _SENTENCE.re.match(text, at) or text.endswith((" by ", " per "), 0, start):  # "STR comes back", "by HD"
            return 0
        shouted = label.isupper() and kind in CORE and not before.isdigit() and not first
        named = start == 0 and not label.isupper()
        return at if spelling in _STRICT and (opens_clause or shouted) and not named else 0
    if spelling == "d" and at == end and not _TIGHT_DAMAGE.re.match(text, at):
        return 0
    if kind in CORE and not text[at : at + 1].isdigit() and before.isdigit() and spelling == "hp":
        return 0  # "HD 1 hp (1 HD)"
    if spelling in ("armor", "armour") and text[max(0, start - 3) : start].lower() == "no ":
        return 0
    if spelling in _SHORT:
        return at
    if kind in ("tags", "class") and not colon:
        return 0
    if not colon and not label.isupper():
        numbered = text[at : at + 1].isdigit()
        counts = numbered and (spelling == "at" or (label == "Hits" and opens_clause and not first))
        if spelling in ("at", "weapon", "weapons", "hits", "st", "act") and not counts:
            return 0
        if kind in ("attacks", "special", "aside") and not numbered and (first or label.islower() or before == "/"):
            return at if spelling == "attack" and opens_clause and not first else 0
        if label.islower() and (kind == "special" or spelling == "at"):
            return 0
    if kind == "special" and not opens_clause and not label.isupper() and not colon:
        return 0
    return at if opens_clause or label[0] != spelling[0] or not (before.isalpha() or before in "+-") else 0


def _is_mention(text: str, label: re.Match[str], kind: str, marks: list[tuple[str, str, int, int]]) -> bool:
    """Whether a label among an ability's words is only spoken of, as in "Special: drains STR 2, AC 3 in water"."""
    before = text[marks[-1][3] : label.start()].rstrip()
    if text[label.end() : label.end() + 1] == ":" or before.endswith((":", "(")):
        return False
    given = kind not in _FREE_TEXT and any(mark[0] == kind for mark in marks[:30])
    if given:
        return not before.endswith((";", "."))
    parted = text[: marks[-1][2]].rstrip().endswith((",", ";", "."))  # this line parts its fields by marks
    return parted and before[-1:].isalnum() and kind not in _FREE_TEXT


def players_name(name: str) -> str:
    """As it follows "Player:", in quotes if any of it could be taken for a field."""
    words = name.split()
    return name if all(each.isalpha() and not field_of(each) for each in words) else '"' + name.replace('"', "'") + '"'


def cut(text: str) -> tuple[str, list[Field]]:
    """The text before the first label, and the fields. A label in brackets belongs to the value around it."""
    marks: list[tuple[str, str, int, int]] = []
    at = 0
    for match in _FIRST_TOKEN.re.finditer(text):
        label = match["word"]
        if label and (kind := field_of(label)) and (at := _value_start(text, kind, label, *match.span(), True)):
            marks.append((kind, label, match.start(), at))
            break
    else:
        return text, []
    head = text[: marks[0][2]]
    if kind == "note":
        return head, [Field(kind, label, text[at:], len(head))]
    bracketed = head.count("(") + head.count("[") > head.count(")") + head.count("]")
    for match in _TOKEN.re.finditer(text, at):
        if label := match["word"]:
            kind = field_of(label)
            # The first word of a value is no label: "AL N", "D special", "Att weapon".
            if not kind or (match.start() == at and kind not in CORE and not (label.isupper() and label[1:])):
                continue
            if marks[-1][0] == "special" and label.islower() and label not in _SHORT and kind != "tags":
                continue  # "Special: hug, damage 2d8"
            ends_a_list = ("; ", ". ", ", ") if text.startswith(":", match.end()) else ("; ", ". ")
            if marks[-1][0] == "inventory" and not text.endswith(ends_a_list, 0, match.start()):
                continue
            if marks[-1][0] in _FREE_TEXT and _is_mention(text, match, kind, marks):
                continue
            if marks[-1][0] == "spells" and kind == "level" and _SPELL_LEVEL.re.match(text, match.end()):
                continue
            if kind == "hd" and marks[-1][0] == "xp" and any(mark[0] == "hd" for mark in marks[:20]):
                continue  # "XP 3 HD 175, 4 HD 280"
            if start := _value_start(text, kind, label, *match.span(), False):
                marks.append((kind, label, match.start(), at := start))
                if kind == "note":
                    break
        elif bracketed and match["close"]:
            bracketed = False
            marks.append(("", "", match.start(), match.end()))
    ends = [mark[2] for mark in marks[1:]] + [len(text)]
    return head, [
        Field(kind, label, text[at:end], start) for (kind, label, start, at), end in zip(marks, ends, strict=True)
    ]
