"""Reads the stat lines of B/X and its relatives, however they are written, and other games' lines as B/X."""

import re
from collections.abc import Sequence

from sawbones import limits
from sawbones.catalog.statlines import clauses, inventory, unlabelled
from sawbones.catalog.statlines.armour import AcStyle, read_armour, settle_armour
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.health import read_hit_dice, read_hit_points
from sawbones.catalog.statlines.labels import CORE, QUOTED, Field
from sawbones.catalog.statlines.leftovers import is_aside
from sawbones.catalog.statlines.monster_levels import level_as_hit_dice
from sawbones.catalog.statlines.names import read_heading
from sawbones.catalog.statlines.routines import attacks_in_a_sentence, give_attacks
from sawbones.catalog.statlines.spells import read_spells
from sawbones.catalog.statlines.styles import STYLES, Style, style_of, usual_style
from sawbones.catalog.statlines.text import BRACKETS, DICE, SOME_DICE, Pattern, split_outside_brackets
from sawbones.catalog.statlines.values import READERS, read_ability, settle_lone_save
from sawbones.combat.stats.statblock import ABILITIES
from sawbones.errors import Refusal

# The fields that are refused when they cannot be read, each with an example.
_EXAMPLES = {
    **dict.fromkeys(("ac", "aac", "dac"), "AC 6, or AC 6 [13]"),
    "hd": "HD 2, HD 1-1 or HD 1/2",
    "hp": "hp 4, or hp 4, 6, 3",
    "thac0": "THAC0 19",
    "bonus": "AB +1",
    "morale": "ML 7",
    "xp": "XP 25",
    **{ability: f"{ability} 12" for ability in ABILITIES},
}
_NO_NUMBER = Pattern(
    r"$|[-?*]+ ?(?:[,;]|$)|(?:n/?a|nil|none|no|not|special|varies|variable|see|by|as|per|can|always|any|immune|same|hd|"
    r"average|low|high|very|semi|animal|non|exceptional|genius|steady|elite|fearless|fanatic|unsteady|champion|"
    r"unreliable)\b|\d+ ?(?:%|hd\b)|\d+-\d"
)
_FURTHER_HEADING = Pattern(r".*[a-z].*: ?| ?\d[\dd+-]* [a-z][^:]*\(")
_DCC_SAVE = Pattern(r"(?:fort|ref|will)\w* ?[+-]")
LISTS = ("special", "note", "tags", "spells", "inventory", "game", "player")  # any game's lines can end with these
_MAY_REPEAT = ("", "special", "aside", "tags", "spells", "inventory", *ABILITIES)
_ROLLED = Pattern(DICE)
_DAMAGE = Pattern(r"d\d|\d-\d|\(\d")
_MISPRINT = Pattern(r"[+-]?(?-i:[lIOS])+\d*\b")  # a scan's letters for digits: "hp 2O", "HD 4+l"
_TITLE = Pattern(r"(?:\d\d? )?(?-i:[A-Z][a-z])[a-z'-]{1,20}(?: [a-z'-]{1,20}){0,2}")
_ABILITIES = Pattern(rf"{QUOTED.replace('(?<=Special: )', '^')}|{BRACKETS}|(;)")
_ABILITIES_IN_A_LIST = Pattern(rf"{BRACKETS}|([;,])")
# Fields whose unread words bear on a fight.
_FIGHTING = (*CORE, "thac0", "bonus", "morale", "level", "")


def check_length(text: str) -> None:
    if len(text) > limits.STAT_LINE_TEXT:
        raise Refusal(f"That is too long for a stat line: the limit is {limits.STAT_LINE_TEXT:,} characters.")


def settle(drafts: Sequence[Draft], ac: AcStyle | None) -> None:
    """What depends on the other lines of the file: the style, and so the scales of armour and movement."""
    usual = usual_style(draft.style for draft in drafts)
    for draft in drafts:
        if draft.style is None and usual and _could_follow(draft, usual):
            draft.style = usual
        draft.basic_fantasy |= draft.style == "basic-fantasy"
    settle_armour(drafts, ac)
    for draft in drafts:
        if draft.basic_fantasy:
            draft.style = "basic-fantasy"
        if draft.pace is not None and STYLES[draft.style or "bx"].feet_a_round:
            draft.values["movement"] = draft.pace * 3
        elif draft.pace is not None and "movement" not in draft.values:
            draft.notes.append(f"MV {draft.pace}")


def _could_follow(draft: Draft, style: Style) -> bool:
    """An AC under 7 is from no game that counts upwards, and any AC is from none without one."""
    low = draft.armour is not None and (draft.armour.value < 7 or draft.armour.scale == "descending")
    return not (STYLES[style].scale and low) and (STYLES[style].hit_dice or draft.armour is None)


def draft_from(head: str, fields: Sequence[Field], style: Style | None = None) -> Draft:
    """`style` overrules what the fields show."""
    draft = Draft(style or style_of(fields))
    head, fields = _whole_name(head, fields)
    if STYLES[draft.style or "bx"].has_levels:
        fields = level_as_hit_dice(draft, fields)
    head = clauses.class_from_name(draft, head, any(field.kind == "hd" for field in fields))
    name, loose = _name_and_rest(clauses.scores_from_name(draft, head))
    draft.values |= read_heading(name)
    check_heading(draft)
    routine = {"attacks": "", "damage": ""}
    open_routine = None if any(field.kind in routine for field in fields) else routine
    if (dwarf := clauses.DWARF_FIRST.re.match(loose)) and not any(field.kind == "hd" for field in fields):
        clauses.read_code(draft, dwarf[0])  # it stands where F5 would, so it is no die
        loose = loose[dwarf.end() :].lstrip(", ")
    _read_rest(draft, "", f", {loose}" if loose else "", open_routine)
    seen: dict[str, str] = {}
    # A dash before every value is no minus sign.
    dashed = len(fields) > 1 and all(field.value[:1] == "-" for field in fields[:3] if field.kind)
    for kind, label, value, _ in fields:
        value = value.strip() if kind == "note" else value.removeprefix("-" if dashed else "").strip(" ,;|/")
        rolled_too = kind == "hp" and "hp_dice" not in draft.values and _ROLLED.re.match(value)
        if kind in seen and not rolled_too and kind not in _MAY_REPEAT:
            if kind in _EXAMPLES and value.rstrip(".") != seen[kind].rstrip(".") and value.lstrip("-").isdigit():
                raise Refusal(f"{label} is given twice, as {seen[kind]} and {value}. Keep one, or use two lines.")
            draft.notes.append(f"{label} {value}")
            if kind in (*_FIGHTING, *routine) and value.rstrip(".") != seen[kind].rstrip("."):
                draft.unread.append(draft.notes[-1])
            continue
        seen[kind] = value
        if kind == "attacks" and label.lower().startswith("weapon"):
            routine[kind] = inventory.weapons_among(draft, value)
        elif kind in routine:
            routine[kind] = _peel(draft, value, routine["attacks"])
        else:
            _read_field(draft, kind, label, value, open_routine)
    if not (routine["attacks"] or routine["damage"]) and draft.unread:
        routine["attacks"] = attacks_in_a_sentence(draft)
    if routine["attacks"] or routine["damage"]:
        draft.notes += draft.weapons
    else:
        routine["attacks"] = " or ".join(draft.weapons)
    if routine["attacks"] or routine["damage"]:
        actions = next((field.value for field in fields if field.label.lower() == "act"), "")
        give_attacks(draft, inventory.as_a_choice(draft, routine["attacks"]), routine["damage"], actions)
    unlabelled.take_from_notes(draft)
    if "saves" in seen:
        settle_lone_save(draft, seen["saves"])
    if draft.title in draft.notes and "name" not in draft.values:
        draft.values |= read_heading(draft.title)
        draft.notes.remove(draft.title)
        draft.doubts.append(f'"{draft.title}" was taken as the name. If that is wrong, put a name first.')
    return draft


def check_heading(draft: Draft) -> None:
    if len(name := draft.values.get("name", "")) > limits.NAME_TEXT:
        raise Refusal(f'The name "{name[:30]}…" is too long: the limit is {limits.NAME_TEXT} characters.')
    if draft.values.get("count") == 0:
        raise Refusal("The count is 0. Give 1 or more.")


def _whole_name(head: str, fields: Sequence[Field]) -> tuple[str, Sequence[Field]]:
    """A name may have a label of its own. In `Level 3 Acolyte: AC 2`, the first label is part of it."""
    if named := next((field for field in fields if field.kind == "name"), None):
        name, *rest = re.split(r"[,;|]", named.value, maxsplit=1)
        others = [Field("", "", "".join(rest), 0) if field is named else field for field in fields]
        return f"{name.strip()}: {head}", others
    if len(fields) > 1 and fields[0].kind not in CORE and ":" not in head and "(" not in head:
        first = fields[0]
        if first.value.rstrip().endswith(":"):
            return f"{head}{first.label} {first.value}", fields[1:]
    return head, fields


def _name_and_rest(head: str) -> tuple[str, str]:
    quoted = head.rfind('":') + 1
    colon = head.find(":", quoted)
    if colon > 0 and not quoted and _FURTHER_HEADING.re.fullmatch(head, colon + 1):  # "Room 3: 4 orcs: AC 6"
        return head[colon + 1 :].rstrip(": ").rpartition(":")[2], ""
    name, _, inside = head.rpartition("(")
    if colon < 0 and name and ")" not in inside and inside.rstrip().endswith((",", ";")):  # "Chief (F4, AC 3)"
        return name, inside.strip(" ,;")
    if colon < 0 or head.count("(", 0, colon) > head.count(")", 0, colon) + 1:
        return head, ""
    return head[:colon], head[colon + 1 :].strip(" ([,;")


def _read_field(draft: Draft, kind: str, label: str, value: str, routine: dict[str, str] | None) -> None:
    if reader := READERS.get(kind):
        end = reader(draft, label, value)
    elif kind in ("ac", "aac", "dac"):
        end = read_armour(draft, kind, value)
    elif kind == "hd":
        end = read_hit_dice(draft, value)
    elif kind == "hp":
        end = read_hit_points(draft, value)
    elif kind in ABILITIES:
        end = read_ability(draft, kind, value)
    elif kind == "":
        return _read_rest(draft, "", f", {value.lstrip(':')}", None)
    else:
        return read_list(draft, kind, label, value)
    if end == len(value) and end:
        return None
    if not end and kind in _EXAMPLES and not _NO_NUMBER.re.match(value):
        shown = value.partition(",")[0][:40]
        raise Refusal(f'Cannot read "{label} {shown}". Write it like {_EXAMPLES[kind]}.')
    attached = end > 0 and (kind in CORE or kind in ("thac0", "bonus", "movement", "morale"))
    return _read_rest(draft, f"{label} {value[:end]}", value[end:], routine, attached, kind in _FIGHTING)


def read_list(draft: Draft, kind: str, label: str, value: str) -> None:
    if kind == "note":
        if value:
            draft.notes.append(value)
    elif kind == "game":
        draft.values["game"] = value[: limits.NAME_TEXT]
    elif kind == "player":
        draft.values["player"] = value.strip('"')[: limits.NAME_TEXT]
    elif kind == "aside" and label.lower() == "magic resistance" and re.search(r"[1-9]", value):
        clauses.add_ability(draft, f"{label}: {value.rstrip('.')}")
    elif kind == "aside":
        first, *_ = split_outside_brackets(value, _ABILITIES)
        is_gear = label.lower() in inventory.GEAR
        if not (is_gear and inventory.read_gear(draft, first[1])):
            _read_rest(draft, f"{label} ", first[1], None, bears=None if is_gear else False)
        _read_rest(draft, "", value[len(first[1]) :], None)
    elif kind == "spells":
        spells, rest = read_spells(value)
        draft.values.setdefault("spells", []).extend(spells)
        _read_rest(draft, "" if spells else f"{label} ", rest, None, bears=None)
    elif kind == "inventory":
        inventory.read_things(draft, value)
    elif kind == "tags":
        listed, _, rest = value.partition(";")
        for tag in filter(None, (tag.strip(" .").lower() for tag in listed.split(","))):
            clauses.add_tag(draft, tag)
        _read_rest(draft, "", f", {rest}", None)
    else:
        commas = draft.style in ("dcc", "swords-wizardry") and not value.startswith('"') and ". " not in value
        for _, ability in split_outside_brackets(value, _ABILITIES_IN_A_LIST if commas else _ABILITIES):
            quoted = len(ability) > 1 and ability[0] == ability[-1] == '"'
            ability = ability[1:-1] if quoted else ability.strip(" .")
            clauses.add_ability(draft, f"{label}: {ability}" if label.lower() == "critical damage" else ability)


def _read_rest(
    draft: Draft,
    read: str,
    rest: str,
    routine: dict[str, str] | None,
    attached: bool = False,
    bears: bool | None = False,
) -> None:
    """What follows a value. `routine` takes damage that has no label, if the line has none that has.

    `bears` says whether words that run on from the value could bear on a fight. None says that no later ones do either.
    """
    if not rest:
        return
    kept = ""
    unread = read.endswith(" ")
    for index, (mark, clause) in enumerate(split_outside_brackets(rest, clauses.CLAUSES)):
        if not index and attached and (code := clauses.CODE_LAST.re.search(clause)):
            clauses.read_code(draft, code[1])
            clause = clause[: code.start()]
        if not clause.strip(" -"):
            continue
        other_size = read[:2].lower() == "xp" and clause[-3:].isdigit()
        runs_on = mark == "," and (other_size or _DCC_SAVE.re.match(clause))
        if not (unread and not index) and not runs_on:
            if (
                clauses.DWARF_AND_NO_DIE.re.fullmatch(clause)
                and "hd" not in draft.values
                and clauses.read_clause(draft, clause)
            ):
                continue
            if routine is not None and not index and attached and clauses.BARE_DAMAGE.re.match(clause):
                routine["damage"] = routine["damage"] or clause
                continue
            if routine is not None and not kept and not routine["damage"] and clauses.BARE_ATTACK.re.fullmatch(clause):
                field = "damage" if clauses.BARE_DAMAGE.re.match(clause) and not routine["attacks"] else "attacks"
                routine[field] = f"{routine[field]}, {clause}".lstrip(", ")
                continue
            if routine is not None and clauses.BARE_WEAPON.re.fullmatch(clause):
                draft.weapons.append(clause)
                continue
            if unlabelled.take_from_scores(draft, clause) or clauses.read_clause(draft, clause):
                continue
        if not index:
            if bears and attached and _MISPRINT.re.match(rest):
                draft.doubts.append(f'"{read}{clause[:40]}" was read as {read}. Check it.')
            elif (bears or (bears is not None and not unread and SOME_DICE.re.search(clause))) and not is_aside(clause):
                draft.unread.append(read + clause if unread else clause)
            kept = read + (rest[: rest.index(clause)] + clause)
            if read[:2].lower() == "ac" and "shield" in clause.lower() and clauses.WITH_SHIELD.re.fullmatch(clause):
                clauses.add_tag(draft, "shield")
        else:
            if bears is not None and not runs_on:
                draft.unread.append(clause)
            kept += f"{'' if not kept else mark + ' '}{clause}"
    if kept:
        draft.notes.append(kept)
        if not draft.title and "name" not in draft.values and kept not in read + rest[: len(kept)]:
            draft.title = kept if _TITLE.re.fullmatch(kept) else ""


def _peel(draft: Draft, value: str, named: str) -> str:
    """The part of an attacks or damage field that is about attacks."""
    if "," not in value and ";" not in value and "." not in value and "|" not in value:
        return value
    parts = list(split_outside_brackets(value, clauses.CLAUSES))
    kept = parts[0][1]
    for index, (mark, clause) in enumerate(parts[1:], start=1):
        if mark != "," and not clauses.BARE_ATTACK.re.fullmatch(clause):
            _read_rest(draft, "", "".join(f"{mark} {clause}" for mark, clause in parts[index:]), None)
            break
        if _DAMAGE.re.search(kept) and unlabelled.take_from_attacks(draft, clause, named):
            continue
        if clause[-1:] == ")" or not clauses.read_clause(draft, clause):
            kept += f", {clause}"
    return kept
