"""The blows that an attacks field or a damage field lists."""

import re
from functools import lru_cache
from typing import NamedTuple

from sawbones.catalog.items import ARMS, SORTS, is_missile
from sawbones.catalog.statlines.text import BRACKETS, DICE, RANGE, Pattern, as_dice, split_outside_brackets
from sawbones.text.number_words import A_NUMBER, NUMBERS
from sawbones.text.plurals import singular


class Blow(NamedTuple):
    """One kind of attack, made `times` times."""

    times: int = 1
    name: str = ""
    damage: str = ""
    effect: str = ""
    missile: bool = False
    bonus: int | None = None  # to hit


LIMBS = r"bite|claw|talon|fist|slam|sting|gore|tusk|horn|hoo[fv]|kick|beak|tail|tentacle|pincer|punch|butt|melee"
WEAPONS = rf"{ARMS}|{LIMBS}|touch"
_NOT_A_BONUS = r"(?![\d%/']|d\d|-\d| ?(?:points?|pts?|hp|levels?|str|con|dex|wis|per|to hit|vs)\b| stren)"
ROLL = rf"(?:{DICE}(?:kh\d)?|{RANGE}(?!\d|d\d))(?: ?[+-] ?\d{{1,3}}{_NOT_A_BONUS}|\+{DICE}(?![\d/]| [a-z])){{0,5}}"
ROLL += r"(?: ?[x×*] ?100?\b)?"
A_ROLL = Pattern(rf"(?<![\w+-]){ROLL}")
_FIXED = Pattern(
    r"(\d{1,3})(?: ?(?:hp|hit points?|points?|pts?|damage|dmg)\b(?! (?:of )?(?:str|con))|(?= ?(?:$|[+,]|or |plus)))"
)
_POINTS = Pattern(r"(?<= )(\d{1,3}) ?(?:hp|points?|damage|dmg)$")
PIECES = Pattern(
    rf"{BRACKETS}|((?<!natural \d\d),? or |,? and |[,;&]"
    r"|(?<!\bw)/(?! ?(?:round|rd|rnd|turn|day|hour|level|hd|head|hit|touch$)\b)"
    rf"|(?<=\)) ?\+ (?=[a-z ]+\(\d)| \+ (?=\d\d? ?[x×]? (?:{WEAPONS})))"
)
_TIMES = Pattern(
    rf"(?:up to )?(?:(\d{{1,4}})((?: ?- ?| to | or )\d{{1,3}})?(?: ?[x×*](?![a-z]{{2}}) ?|[x×]| |$|(?=\())"
    rf"|({A_NUMBER}) )"
)
_DAMAGE_TIMES = Pattern(r"(\d{1,4}) ?[x×] ?(?=\D|\d+[d-])")
_TIMES_AFTER = Pattern(r" ?\(?(?<![a-z])[x×] ?(?!10)(\d\d?)\b\)?")
CHOICE_OF_TIMES = Pattern(r"^(\d\d?) or (?=\d\d? ?[x×])|^([1-9])/[12] ?(?![\d/])")
# A plus that is not a magic weapon's.
_NO_PLUS = Pattern(r"\+(?![1-5](?: [a-z]|[,/] ?\+|$))|(?<=[^\s,/])\+(?=. )")
_OTHER_SIZE = Pattern(rf"(?:/{ROLL})+$")
AN_ARM = Pattern(rf"(?:{ARMS})s?\b")
FOR_ALL = Pattern(r"(?:(?:all|each|plus|\+) )+(?=[a-z])(?![^()]*\(\d)")
_BRACKET = Pattern(r"\(((?:[^()]++|\([^()]*+\))*+)\)")
_FILLER = Pattern(r"^(?:[ ,&:]|[+-](?!\d)|(?:plus|and|each|all|damage|dmg|points?|hp|for|at)\b)+|[ ,:@-]+$")
_NAMED_AFTER = Pattern(rf"\((?!weapon)((?:(?:{SORTS}) ?)?(?:{ARMS}|{LIMBS})s?(?: \+\d)?)\)")  # "1d8 (sword)"
_REACH = Pattern(r"(?:^|,? )(ranged|missile|melee|thrown)$")
TO_HIT = Pattern(
    r"(?<![\w)])(?<!\d )([+-] ?\d\d?)(?:/[+-]\d\d?)*(?:\+d\d)?(?: ?(melee|missile fire|missile|ranged|to hit))?"
    r"(?= ?(?:$|[(,;]|\d*d\d|or |and |melee|x\d))"
)
_TO_HIT_INSIDE = Pattern(r"\(([+-]\d\d?)(?: to hit)?(?:[,;] ?|(?=\)))")
_RANGE_BAND = Pattern(r" ?\((close|near|far|close/near|close/far|near/far)\)")


def _harm(text: str, fixed: bool) -> tuple[str, str, str]:
    """The words before the dice, the dice, and the words after them."""
    match = _FIXED.re.match(text) if fixed else None
    match = match or A_ROLL.re.search(text) or _POINTS.re.search(text)
    if match is None or text[: match.start()].rstrip().endswith(("+", "plus", " in", " on")):
        return text, "", ""
    return text[: match.start()], str(int(match[1])) if match.lastindex else as_dice(match[0]), text[match.end() :]


def _blow(times: int, name: str, damage: str, effect: str) -> Blow:
    name = _FILLER.re.sub("", name)
    effect = _FILLER.re.sub("", effect)
    if damage and not name and re.fullmatch(rf"(?:{LIMBS})s?", effect):  # "1d6 claw"
        name, effect = effect, ""
    elif damage and not name and (named := _NAMED_AFTER.re.fullmatch(effect)):
        name, effect = named[1], ""
    reach = _REACH.re.search(effect)
    missile = reach[1].lower() != "melee" if reach else is_missile(name) or name.lower() in ("ranged", "missile")
    return Blow(times, name, damage, effect[: reach.start()] if reach else effect, missile)


def main_pieces(text: str) -> tuple[list[tuple[str, str]], list[str]]:
    """The pieces of the first routine, and those that follow an "or"."""
    pieces = [(mark, piece) for mark, piece in split_outside_brackets(text, PIECES) if piece]
    pieces = [(mark, piece) for mark, piece in pieces if not piece.lower().startswith("see ")]
    main: list[tuple[str, str]] = []
    others: list[str] = []
    for index, (mark, piece) in enumerate(pieces):
        if not mark.endswith("or") or not main:
            if others and piece in (earlier for _, earlier in main):  # "bite, sting or 2 talons, sting"
                return main, others
            whole = piece[0] == "[" and piece[-1] == "]" and "[" not in piece[1:]
            main += main_pieces(piece[1:-1])[0] if whole else [(mark, piece)]
            continue
        others.append(piece)
        if mark.startswith(",") and not A_ROLL.re.search(text):  # "bite, web, or spell"
            return main[:1], others
        if piece[0] == "[" or A_ROLL.re.search(piece):
            return main, others + [later for _, later in pieces[index + 1 :]]
    return main, others


def read_damage(text: str) -> tuple[list[Blow], bool, list[str]]:
    """The blows, whether the text says more than they do, and its pieces that are no damage."""
    main, others = main_pieces(text)
    blows: list[Blow] = []
    partial = bool(others)
    left_out: list[str] = []
    leaving_out = False
    if len(main) == len(others) == 1 and not _harm(main[0][1], True)[1] and "weapon" in main[0][1].lower():
        main = [("", others[0])] if A_ROLL.re.match(others[0]) else main  # "by weapon or 1d6"
    for mark, piece in main:
        if leaving_out and mark == "/" and piece.isdigit():  # "1d8, Shock 2/13"
            left_out[-1] += f"/{piece}"
            continue
        times, leaving_out = 1, False
        if many := _DAMAGE_TIMES.re.match(piece) or _TIMES_AFTER.re.search(piece):
            times = int(many[1])
            piece = piece[: many.start()] + piece[many.end() :]
        before, damage, after = _harm(piece, True)
        if not damage and blows and mark != "/":
            if for_all := FOR_ALL.re.match(piece):
                blows = [with_effect(blow, _FILLER.re.sub("", piece[for_all.end() :])) for blow in blows]
            else:
                partial = leaving_out = True
                left_out.append(piece)
        elif damage and blows and mark != "/" and " vs" in after:
            partial = True
        elif before.endswith("(") and damage:
            blows.append(_blow(times, before[:-1], damage, after.replace(")", "", 1)))
        else:
            blows.append(_blow(times, before, damage, after) if damage else _blow(times, "", "", piece))
    alike = len({(blow.name, blow.damage) for blow in blows}) == 1
    if alike and blows[-1].damage and not any(blow.effect for blow in blows[:-1]) and main[-1][0] == "/":
        blows = [blow._replace(effect=blows[-1].effect) for blow in blows]  # "1-3/1-3/1-3 plus paralysis"
    return blows, partial, left_out


def _without_bonus(piece: str, plus_is_bonus: bool) -> tuple[str, int | None, bool | None]:
    """One attack without its bonus to hit; that bonus; and whether it is a missile, if the words with it say."""
    missile = None
    if band := _RANGE_BAND.re.search(piece):
        piece = piece[: band.start()] + piece[band.end() :]
        missile = band[1].lower().endswith("far") or None
    inside = _TO_HIT_INSIDE.re.search(piece)
    if inside and (plus_is_bonus or not inside[0].endswith("hit")):  # "(+2 to hit)" alone is on top of the usual
        return f"{piece[: inside.start()]}({piece[inside.end() :]}".replace("()", "").strip(), int(inside[1]), missile
    name = piece.partition("(")[0]
    found = next((each for each in TO_HIT.re.finditer(name) if not A_ROLL.re.search(name, 0, each.start())), None)
    if found is None:
        return piece, None, missile
    bonus = int(found[1].replace(" ", ""))
    reach = (found[2] or "").lower()
    is_cursed = bonus < 0 and ("cursed" in name.lower() or f"{bonus})" in piece)  # its damage has the minus too
    if not (reach or plus_is_bonus) and (1 <= bonus <= 5 or is_cursed) and AN_ARM.re.search(name):
        return piece, None, missile  # a magic weapon
    missile = missile if reach in ("", "to hit") else reach != "melee"
    return f"{piece[: found.start()].rstrip()} {piece[found.end() :].lstrip()}".strip(), bonus, missile


def read_attacks(text: str, plus_is_bonus: bool = False) -> tuple[list[Blow], int, bool]:
    """The blows, how many alternatives follow them, and whether something was left out."""
    text, choices = CHOICE_OF_TIMES.re.subn(lambda match: f"{match[1]}-" if match[1] else "1 ", text)
    main, others = main_pieces(text.strip())
    blows: list[Blow] = []
    partial, carried = bool(others or choices), ""
    aims: dict[int, tuple[int | None, bool | None]] = {}
    for index, (mark, piece) in enumerate(main):
        piece, carried, times = carried + piece, "", 1
        if blows and (for_all := FOR_ALL.re.match(piece)):
            blows = [with_effect(blow, piece[for_all.end() :]) for blow in blows]
            continue
        if "+" in piece or "-" in piece or "r)" in piece or "e)" in piece:
            piece, bonus, missile = _without_bonus(piece, plus_is_bonus)
            aims[len(blows)] = bonus, missile
        next_mark, next_piece = main[index + 1] if index + 1 < len(main) else ("", "")
        shares_dice = "×" in piece or (
            "(" in next_piece
            and "/" not in next_piece
            and index == 0
            and piece[:1].isalpha()
            and "/" not in text.partition(next_piece)[2]
        )
        if shares_dice and "(" not in piece and next_mark == "/" and not A_ROLL.re.search(piece):
            carried = piece + "/"  # "1 × tongue/bite (2d4)"
            continue
        many = _TIMES.re.match(piece)
        if many and many[2] and "-" in many[2] and many.end() == len(piece) and blows and blows[-1].damage:
            many = None  # "claws 1-4/1-4"
        if many:
            times = int(many[1] or NUMBERS.get(many[3].lower(), 1))
            piece = piece[many.end() :]
            partial |= bool(many[2])
        elif many := _TIMES_AFTER.re.search(piece):
            times = int(many[1])
            piece = piece[: many.start()] + piece[many.end() :]
        brackets = list(_BRACKET.re.finditer(piece))
        inside = next((each for each in brackets if _harm(each[1], True)[1]), None)
        if inside and A_ROLL.re.search(piece, 0, inside.start()):
            inside = None
        if inside is None and brackets and not _harm(piece[: brackets[0].start()], False)[1]:
            inside = brackets[0]
        if inside is None:
            name, damage, effect = _harm(piece, False)
            if not damage and others and index == len(main) - 1 and times == 1 and not others[0][0].isdigit():
                damage = _harm(others[0], False)[1]  # "talons or beak (1d6)"
            if not damage:
                name, effect = (*_NO_PLUS.re.split(name, maxsplit=1), "")[:2]
            name = name or (blows[-1].name if blows and mark != "," and damage else "")
            blows.append(_blow(times, name, damage, effect))
            continue
        name, tail = piece[: inside.start()], piece[inside.end() :]
        listed = [blow for blow in read_damage(inside[1])[0] if blow.damage] if "/" in inside[1] else []
        waiting = [*blows, _blow(times, name, "", "")]
        if len(listed) > 1 and not any(blow.damage for blow in blows) and (paired := pair(waiting, listed, 0)):
            blows = paired  # "claw/claw/bite (1d4/1d4/1d8)"
            continue
        before, damage, after = _harm(inside[1], True)
        if (
            not (name or damage)
            and re.search(WEAPONS, before.lower())
            and not before.lower().startswith(("by ", "as "))
        ):  # "3 (2 claws, bite)"
            named = read_attacks(before)[0]
            blows += named if sum(blow.times for blow in named) == times else [Blow(times)]
            continue
        if damage and after.startswith((" or ", " /", "/ ")):
            partial, after = partial or after.lower() != " or by weapon", ""
        elif damage and _OTHER_SIZE.re.match(after):
            partial, after = True, ""
        if (again := _TIMES_AFTER.re.match(after)) and times == 1:
            times, after = int(again[1]), after[again.end() :]
        blows.append(_blow(times, name, damage, f"{before.removesuffix('or ')}{after}{tail}"))
    for at, (bonus, missile) in aims.items():
        if at < len(blows):
            blows[at] = blows[at]._replace(bonus=bonus, missile=blows[at].missile if missile is None else missile)
    return blows, len(others), partial


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return singular(word.lower())[:5]


def stems(text: str) -> set[str]:
    return set(map(_stem, re.findall(r"[a-zA-Z]{3,}", text)))


def with_harm(blow: Blow, harm: Blow, times: int) -> Blow:
    named = stems(blow.name)
    words, bracket, rest = harm.effect.partition("(")
    if not words.lower().startswith(("by weap", "as weap", "per weap")):
        words = " ".join(word for word in words.split() if _stem(word) not in named)
    effect = _FILLER.re.sub("", f"{words} {bracket}{rest}")
    effect = re.sub(r"\b(?:per|by)$", "", effect).strip()  # "1d10 per bite"
    missile = blow.missile or harm.missile
    armed = Blow(times, blow.name or harm.name, harm.damage, blow.effect, missile, blow.bonus)
    return with_effect(armed, effect) if effect else armed


def with_effect(blow: Blow, effect: str) -> Blow:
    """As well as any that it has, unless that says no more."""
    says_more = stems(blow.effect) - {"see", "below"} <= stems(effect)
    return blow._replace(effect=effect if says_more else f"{blow.effect} + {effect}")


def pair(blows: list[Blow], harms: list[Blow], alternatives: int, slashed: bool = True) -> list[Blow]:
    """Give each attack its damage: by place, or the same for all. Empty if they do not fit."""
    single = [blow._replace(times=1) for blow in blows for _ in range(blow.times)]
    each = [harm for harm in harms for _ in range(harm.times)]
    if len(each) == len(single) and (slashed or not alternatives):
        return [with_harm(blow, harm, 1) for blow, harm in zip(single, each, strict=True)]
    if len(each) == 1:
        kinds = [not index or bool(re.search(WEAPONS, blow.name.lower())) for index, blow in enumerate(blows)]
        return [with_harm(blow, each[0], blow.times) if kind else blow for blow, kind in zip(blows, kinds, strict=True)]
    if len(blows) <= len(harms) <= len(blows) + alternatives and (blows[0].name or alternatives):
        return [with_harm(blow, harm, blow.times) for blow, harm in zip(blows, harms, strict=False)]
    return []
