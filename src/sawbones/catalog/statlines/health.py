"""Hit dice and hit points."""

import re

from sawbones import limits
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.text import DICE, RANGE, Pattern, as_dice
from sawbones.errors import Refusal

_POINTS = r"(?:hps?|hit ?points?|points?)\b"
_ROLLED = rf"{DICE}(?: ?[+-] ?\d{{1,4}}(?![\dd]))?|{RANGE}"
_ONLY_POINTS = Pattern(rf"(?:({_ROLLED})|(\d{{1,4}})) ?{_POINTS}(\*{{0,9}})")
_AS_DICE = Pattern(r"(\d{0,3})d(\d{1,3})(?!\d)(?: ?([+-]) ?(\d{1,3})(?![\dd]))?(\*{0,9})")
_HIT_DICE = Pattern(
    r"(?:(?P<half>0?[.,]5|< ?1|(?:\d )?[13]/[2348](?![\d/])|3/2)|(?P<number>\d{1,3})(?![\d]|\.\d))(?P<early>\*{0,9})"
    r"(?:(?: ?(?P<sign>[+-]) ?| (?P<to>to) )(?P<plus>\d{1,3})(?![\d']|d\d| ?-\d| to hit))?(?P<stars>\*{0,9})"
)
_OTHER_SIZES = Pattern(r"(?:(?: ?/ ?|, ?| or )\d{1,3}(?:\+\d)?\**(?= ?(?:[/,;(]|or |$)))+")
_AFTER_HIT_DICE = Pattern(
    rf"(?<=/\d)d(?P<of>\d\d?)| ?(?:\(\+(?P<bonus>\d\d?)\)|\(d(?P<die>\d\d?)\)|(?:→|->) ?(?P<arrow>{_ROLLED})"
    rf"|\(? ?(?P<rolled>{_ROLLED}) ?{_POINTS}\)?"
    rf"|\( ?(?:hp:? ?(?P<listed>[\d ,/x×]+)|(?P<points>[\d ,/x×]+){_POINTS})(?P<each> ?each)? ?\)"
    rf"|(?P<bare>\d{{1,4}}) ?{_POINTS})"
)
_ENTRY = r"(?:\d{1,3} ?[x×@] ?)?\d{1,5}(?: ?\([x×] ?\d{1,3}\))?"
_ENDS = r"(?= ?(?:[,;/|(&]|\.(?!\d)|- |$|each|ea\b|and |resp)| \d)"
_HIT_POINTS = Pattern(
    rf"({_ENTRY}(?![\d]|[.d]\d)(?:(?:,? (?:and|&) | ?[,/] ?| |; (?=[\d; ]+$)){_ENTRY}{_ENDS})*)"
    r"(?: ?\(?(each|ea\b\.?|apiece)\)?| respectively)?"
)
_GROUP = Pattern(r"(?:(\d+) ?[x×@] ?)?(\d+)(?: ?\([x×] ?(\d+)\))?")
_AVERAGE = Pattern(r" ?\((\d{1,4})(?: ?hp)?\)")
_ROLLED_AFTER = Pattern(rf" ?\(({DICE}(?: ?[+-] ?\d{{1,4}})?)\)")
_ROLLED_POINTS = Pattern(_ROLLED)


def read_hit_dice(draft: Draft, text: str) -> int:
    """Returns how much of `text` was understood."""
    values, stars, sizes, spans = draft.values, "", None, False
    if match := _ONLY_POINTS.re.match(text):
        stars = match[3]
        if match[1]:
            dice = values["hp_dice"] = as_dice(match[1])
            values["hd"] = {"1d3": "1/2", "1d4": "1/2", "1d6": "1", "1d7": "1-1", "1d8": "1"}.get(dice, "0")
        else:
            values["hd"] = "0"
            values.setdefault("hp", [int(match[2])] * _count(draft))
        if int(match[2] or 0) > 8 or (match[1] and values["hd"] == "0" and dice != "1d2"):
            del values["hd"]  # "HD 45 hp" is no creature of less than one die
    elif match := _AS_DICE.re.match(text):
        number, _, sides = as_dice(f"{match[1]}d{match[2]}").partition("d")
        values["hd"], values["hit_die"] = f"{number}{match[3] or ''}{match[4] or ''}", int(sides)
        stars = match[5]
    elif match := _HIT_DICE.re.match(text):
        half, stars = match["half"], match["stars"] or match["early"]
        if not half:
            number = match["number"]
        elif half == "1 1/2":
            number = "3/2"
        else:
            number = half if half[1] == "/" else "1/2"
        if half and half[1] == " " and half[0] not in "1<":
            return 0
        values["hd"] = f"{number}{match['sign'] or '-'}{match['plus']}" if match["plus"] else number
        spans = bool(match["to"]) or (match["sign"] == "-" and not half and int(match["plus"]) > int(number))
        sizes = _OTHER_SIZES.re.match(text, match.end())
    else:
        return 0
    at = understood = match.end()
    if sizes:
        at, draft.has_sizes = sizes.end(), True
        stars = stars or "*" * (len(sizes[0]) - len(sizes[0].rstrip("*")) if "or" not in sizes[0] else 0)
        draft.doubts.append(f"HD {text[:at]} gives several sizes. The first was taken; write a line for each other.")
    if stars:
        values["asterisks"] = len(stars)
    while more := _AFTER_HIT_DICE.re.match(text, at):
        points = more["listed"] or more["points"] or more["bare"]
        if points and (spans or sizes):
            if sizes and (first := _GROUP.re.search(points)):
                values.setdefault("hp", [int(first[2])] * _count(draft))
            break
        if points and "hp" not in values:
            read_hit_points(draft, points.strip())
        elif more["bonus"]:
            draft.bonus = int(more["bonus"])
        elif die := more["die"] or more["of"]:
            values["hit_die"] = int(as_dice(f"d{die}")[2:])
        elif not points:
            values["hp_dice"] = as_dice(more["arrow"] or more["rolled"])
        at = more.end()
        understood = understood if sizes else at
    return understood


def _count(draft: Draft) -> int:
    count: int = draft.values.get("count", 1)
    if count > limits.COMBATANTS:
        raise Refusal(f"That is hit points for {count:,} creatures: the limit is {limits.COMBATANTS}.")
    return count


def read_hit_points(draft: Draft, text: str) -> int:
    """Returns how much of `text` was understood."""
    values = draft.values
    if rolled := _ROLLED_POINTS.re.match(text):
        values["hp_dice"] = as_dice(rolled[0])
        if average := _AVERAGE.re.match(text, rolled.end()):
            values["hp"] = [int(average[1])] * _count(draft)
        return (average or rolled).end()
    match = _HIT_POINTS.re.match(text)
    if match is None:
        return 0
    count, groups = _count(draft), _GROUP.re.findall(match[1])
    points = _spread([(int(times or after or 1), int(hp)) for times, hp, after in groups])
    if "count" in values and len(points) != count:
        turned = [(int(hp), int(times)) if times else (int(after or 1), int(hp)) for times, hp, after in groups]
        if sum(times for times, _ in turned) == count:  # "4x3" as three creatures of 4 hp
            points = _spread(turned)
    if count == 1 and re.fullmatch(r"\d+ ?/ ?\d+", match[1]):
        now, most = sorted(points)
        points = [most]
        if now != most:
            draft.conflicts.append(
                f'"hp {match[1]}" could be one wounded creature or two whole ones. For one, write hp {most} and then '
                f"hit it for {most - now}; for two, put 2 before the name."
            )
    if len(points) == 1:
        points *= count
    elif "count" in values and len(points) != count:
        creatures = "1 creature" if count == 1 else f"{count} creatures"
        raise Refusal(f"hp has {len(points)} values for {creatures}. Give one for each, or one for all.")
    elif "count_dice" not in values:
        values["count"] = len(points)
    values["hp"] = points
    if rolled := _ROLLED_AFTER.re.match(text, match.end()):
        values["hp_dice"] = as_dice(rolled[1])
    return (rolled or match).end()


def _spread(groups: list[tuple[int, int]]) -> list[int]:
    total = sum(times for times, _ in groups)
    if not 1 <= total <= limits.COMBATANTS:
        raise Refusal(f"That is hit points for {total:,} creatures: give from 1 to {limits.COMBATANTS}.")
    return [hp for times, hp in groups for _ in range(times)]
