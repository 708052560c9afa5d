"""The parts of a stat line that have no label: tags, class and level, other scores and bare damage."""

import re

from sawbones import limits
from sawbones.catalog.items import ARMS, SORTS
from sawbones.catalog.statlines.attacks import ROLL, WEAPONS
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.labels import SAVE_RUN, SCORE_RUN
from sawbones.catalog.statlines.spells import spells_cast
from sawbones.catalog.statlines.text import BRACKETS, Pattern
from sawbones.combat.stats import classes
from sawbones.combat.stats.statblock import SAVES
from sawbones.errors import Refusal
from sawbones.rules import library

CLASSES = {
    "f": "fighter",
    "c": "cleric",
    "t": "thief",
    "m": "magic-user",
    "mu": "magic-user",
    "d": "dwarf",
    "e": "elf",
    "h": "halfling",
    "ftr": "fighter",
    "cl": "cleric",
    "th": "thief",
    "dw": "dwarf",
    "clr": "cleric",
    "thf": "thief",
    "wiz": "magic-user",
    "pal": "paladin",
    "rgr": "ranger",
    "rng": "ranger",
    "drd": "druid",
    "asn": "assassin",
    "mnk": "monk",
    "brd": "bard",
    "ill": "illusionist",
}
_CLASS = (
    r"fighter|fighting.man|cleric|thief|magic.?user|mage|wizard|dwarf|elf|halfling|ranger|paladin|druid|bard|"
    r"assassin|illusionist|monk|barbarian|knight|acrobat|specialist"
)
_TAGS = {tag: tag for tag in ("helm", "shield", "undead", "mindless", "construct", "leader", "retainer", "hireling")}
_TAGS |= {"helmet": "helm", "un-dead": "undead", "detachment": "detachment", "mirror": "mirror"}

CLAUSES = Pattern(rf"{BRACKETS}|\b(?:{SCORE_RUN}|{SAVE_RUN.replace('(', '(?:')})|(,(?!\d\d\d)|[;|]|(?<!\bvs)\.(?= |$))")
_CODE = r"(?-i:(?:MU|[FCTMDEH])\d\d?|N[MH])"
CODE_LAST = Pattern(rf"(?:^| )({_CODE})$")
DWARF_FIRST = Pattern(r"(?-i:D)\d\d?(?=,|$)")
DWARF_AND_NO_DIE = Pattern(r"(?-i:D)(?:1|5|7|9|11)")
_SPACED_CODE = Pattern(r"(?-i:(MU|[FCT])) (\d\d?)")
_CALLING = Pattern(
    rf"(?:(\d\d?)(?:st|nd|rd|th)[- ](?:level|lvl) |l(\d\d?) )?({_CLASS})(?: ?(\d\d?))?|(\d\d?)(?:st|nd|rd|th)[- ]level"
)
CALLING_WORDS = r"[^\W\d_][\w'-]{0,30}?(?: [^\W\d_][\w'-]{0,30}?){0,3}"
_ANY_CALLING = Pattern(rf"(?:(\d\d?)(?:st|nd|rd|th)[- ](?:level|lvl) |l(\d\d?) )?({CALLING_WORDS})(?: (\d\d?))?")
_NOT_A_SCORE = r"(?:or|and|to|with|vs|if|in|on|at|of|x|d|see|page|p|pg|room|area|fly|swim|climb|burrow|web|range)\b"
_SCORE = Pattern(
    rf"(?!{_NOT_A_SCORE})([^\W\d_]{{2,30}})(?: ?[:=] ?| )([+-]?\d{{1,3}}(?:,\d{{3}})+|[+-]?\d{{1,9}})(?: |$)"
)
_SCORE_RUN = Pattern(SCORE_RUN)
_SAVE_RUN = Pattern(SAVE_RUN)
_LETTER_SCORE = Pattern(r"([a-z]+):? ?([+-]?) ?(\d+)")
_CLASS_AND_LEVEL = rf"(?:{'|'.join(CLASSES)}|{_CLASS}) ?\d\d?"
_IN_THE_NAME = Pattern(
    rf" ?\((?:[a-z -]+ )??(?:({_CLASS_AND_LEVEL})((?: ?/ ?{_CLASS_AND_LEVEL})*)"
    rf"|(?:(?:level|lvl) (\d\d?)|(\d\d?)(?:st|nd|rd|th)[- ]level) (?:[a-z-]+ )??({_CLASS}))\)"
)
_AFTER_THE_NAME = Pattern(r'([^":]{1,80}?)(?:(?:,| -) (?:an? )?([^,():]{3,40})| \(([^,():]{3,40})\))(?= ?(?::|$))')
_SCORE_FOR_MODIFIER = {-3: 3, -2: 5, -1: 8, 0: 10, 1: 13, 2: 16, 3: 18}
_LETTERS = {"s": "STR", "i": "INT", "w": "WIS", "d": "DEX", "c": "CON", "co": "CON", "cn": "CON", "ch": "CHA"}
_LETTERS |= {"x": "CHA", "z": "CHA"}
_UNDEAD = Pattern(r"(?:^|, )un-?dead(?: traits| immunities)?(?:$|[,:.])")
WITH_SHIELD = Pattern(r"\((?:[a-z ]+(?:,| and| &| ?\+) ?)?shield\)")
BARE_DAMAGE = Pattern(rf"(?:\d\d? ?[x×] ?)?{ROLL}|\d\d?×")
BARE_ATTACK = Pattern(
    rf"(?:\d\d? ?[x×]? ?)?(?:[a-z-]+ ){{0,2}}?[a-z]*?(?:{WEAPONS})[a-z]*(?: ?\+\d)?:? ?\(?{ROLL}[^:]{{0,40}}"
    rf"|{ROLL}(?: ?/ ?{ROLL})*(?: (?:{WEAPONS})[a-z]*| ?\+ ?[a-z]+)?"
)
_SORT_OF_ARM = rf"silver|silvered|cold iron|magic|{SORTS}"
BARE_WEAPON = Pattern(
    rf"(?:\+\d )?(?:(?:{_SORT_OF_ARM})[ -]?){{0,3}}(?!arrow|bolt|boulder|rock|thrown|weapon|pick)(?:{ARMS})(?: ?\+\d)?"
    r"(?:(?:[,/] ?| \()\+\d (?:against|versus|vs?\.?) [a-z' -]{1,40}\)?)?"
)
_MAGIC_GEAR = Pattern(rf"[a-z -]{{0,30}}?(?:{ARMS}|shield|plate|mail|chain|leather|ring|cloak)s? ?\+\d")
_ROOM = limits.STAT_LINE_TEXT * 4 // 5  # so that the creature can be written as a stat line again
_NO_ROOM = f"Its text is past the limit of {_ROOM:,} characters, so some was passed over."


def set_score(draft: Draft, name: str, score: int) -> None:
    if draft.values.setdefault("stats", {}).setdefault(name, score) != score:
        raise Refusal(f"{name} is given twice, as {draft.values['stats'][name]} and {score}. Keep one.")


def score_for(draft: Draft, modifier: int) -> int:
    """A score that has this modifier. Shadowdark has a step for every two points."""
    if draft.style == "shadowdark":
        return max(1, 10 + 2 * modifier)
    return _SCORE_FOR_MODIFIER[max(-3, min(3, modifier))]


def add_tag(draft: Draft, tag: str) -> None:
    tags = draft.values.setdefault("tags", [])
    if tag not in tags:
        tags.append(tag)


def add_ability(draft: Draft, ability: str) -> None:
    if cast := spells_cast(ability):
        draft.values.setdefault("spells", []).extend(cast)
    elif ability.lower() not in ("", "none", "nil", "-"):
        draft.values.setdefault("abilities", []).append(ability)
    if _UNDEAD.re.search(ability):
        add_tag(draft, "undead")


def has_room(draft: Draft, text: str) -> bool:
    return sum(map(len, (*draft.notes, *draft.values.get("abilities", ()), text))) <= _ROOM


def add_if_room(draft: Draft, ability: str) -> None:
    """Whole or not at all, since its last words may limit it."""
    if has_room(draft, ability):
        add_ability(draft, ability)
    elif _NO_ROOM not in draft.doubts:
        draft.doubts.append(_NO_ROOM)


def class_name(text: str) -> str:
    name = text.lower()
    return "magic-user" if name in ("magic user", "magicuser") else CLASSES.get(name, name)


def race_and_class(text: str) -> tuple[str, str]:
    """A race that the game lacks is only a label, and does not hide the class after it."""
    race, name = classes.split(class_name(text))
    if not (race or classes.find(name)):
        for gap in re.finditer(" ?/ ?| ", name):
            before, after = name[: gap.start()], class_name(name[gap.end() :])
            if classes.find(after) and not ("/" in name and classes.find(before)):
                return before, after
    return race, name


def set_calling(draft: Draft, text: str) -> None:
    race, name = race_and_class(text)
    draft.values |= {"race": race} if race else {}
    draft.values |= {"character_class": class_name(name)} if name else {}


def read_code(draft: Draft, code: str) -> None:
    """`F5` is how a monster saves, or a character's class and level."""
    letters = code.rstrip("0123456789")
    if "hd" in draft.values or letters == code:
        draft.values.setdefault("save_as", code)
    else:
        draft.values |= {"character_class": class_name(letters), "level": int(code[len(letters) :])}


@library.cached(1024)
def _any_calling(clause: str) -> re.Match[str] | None:
    """One of the game's own classes, or the referee's. A word such as "human" alone may only describe."""
    found = _ANY_CALLING.re.fullmatch(clause)
    name = classes.split(found[3])[1] if found else ""
    return found if len(name) > 2 and classes.is_calling(name) else None


def _take_calling(draft: Draft, calling: re.Match[str]) -> None:
    if calling[3]:
        set_calling(draft, calling[3])
    if level := next((each for each in calling.groups("") if each.isdigit()), ""):
        draft.values["level"] = int(level)


def read_clause(draft: Draft, clause: str) -> bool:
    """Whether the whole clause was understood."""
    words = clause.lower().replace("&", " ").replace("+", " ").replace(" and ", " ").split()
    if words and all(word in _TAGS for word in words):
        for word in words:
            add_tag(draft, _TAGS[word])
    elif (code := CODE_LAST.re.match(clause)) and "character_class" not in draft.values:
        read_code(draft, code[1])
    elif (code := _SPACED_CODE.re.fullmatch(clause)) and not {"hd", "hp", "character_class"} & draft.values.keys():
        read_code(draft, code[1] + code[2])  # AD&D modules put "MU 3" in place of the hit dice
    elif (calling := _CALLING.re.fullmatch(clause) or _any_calling(clause)) and "character_class" not in draft.values:
        _take_calling(draft, calling)
    elif _SCORE_RUN.re.fullmatch(clause):
        scores = _LETTER_SCORE.re.findall(clause.lower())
        modifiers = any(sign for _, sign, _ in scores)
        for letters, sign, digits in scores:
            score = score_for(draft, int(sign + digits)) if modifiers else int(digits)
            again = letters == "c" and "CON" in draft.values.get("stats", {})
            set_score(draft, "CHA" if again else _LETTERS.get(letters, letters.capitalize()), score)
    elif saves := _SAVE_RUN.re.fullmatch(clause):
        draft.values["saves"] = dict(zip(SAVES, map(int, saves.groups()), strict=True))
    elif words[:1] == ["shield"] and _MAGIC_GEAR.re.fullmatch(clause):
        add_tag(draft, "shield")
    elif clause[-1:].isdigit() and not _SCORE.re.sub("", clause) and not _MAGIC_GEAR.re.fullmatch(clause):
        for name, score in _SCORE.re.findall(clause):
            set_score(draft, "WIL" if name.lower() == "wil" else name.capitalize(), int(score.replace(",", "")))
    else:
        return False
    return True


def scores_from_name(draft: Draft, head: str) -> str:
    """Take `S9 I15 W17 D10 C8 Ch15` out of the text before the first label."""
    run = _SCORE_RUN.re.search(head)
    if run is None or head[: run.start()][-1:].isalnum():
        return head
    read_clause(draft, run[0])
    return head[: run.start()].rstrip(" ,") + head[run.end() :]


def _take_own_class(draft: Draft, words: str, has_hit_dice: bool) -> bool:
    """With no level, "Goblin, Thief" is only a monster's name."""
    calling = _ANY_CALLING.re.fullmatch(words)
    if not calling or (has_hit_dice and calling[3] == words):
        return False
    race, name = race_and_class(calling[3])
    is_class = len(name) > 2 and bool(classes.find(name)) and len(race.split()) < 2
    if is_class:
        _take_calling(draft, calling)
    return is_class


def class_from_name(draft: Draft, head: str, has_hit_dice: bool) -> str:
    """Take `(Ftr8)`, `(level 3 thief)` or `, Dwarf Fighter 1` out of the text before the first label."""
    if (after := _AFTER_THE_NAME.re.match(head)) and _take_own_class(draft, after[2] or after[3], has_hit_dice):
        return after[1] + head[after.end() :]
    found = _IN_THE_NAME.re.search(head) if "(" in head else None
    if found is None:
        return head
    written = found[1] or found[5] + (found[3] or found[4])
    letters = written.rstrip("0123456789 ")
    if len(letters) == 1 and (has_hit_dice or letters.islower()):  # "(C2)" may be a room, and "(d6)" is a count
        return head
    draft.values |= {"character_class": class_name(letters), "level": int(written[len(letters) :])}
    if found[2]:
        draft.notes.append(found[0].strip(" ()"))
        draft.doubts.append(f"{found[0].strip()} has several classes. The first was taken.")
    return head[: found.start()] + head[found.end() :]
