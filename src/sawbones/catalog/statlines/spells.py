"""A list of memorised spells."""

from sawbones import limits
from sawbones.catalog.statlines.text import BRACKETS, Pattern, split_outside_brackets
from sawbones.errors import Refusal
from sawbones.rules import library

_BETWEEN = Pattern(rf"{BRACKETS}|([;|/]|,(?! ?\d\d' ?r)|\.(?= |$)| & )")  # "silence, 15' radius" is one spell
_LEVEL = Pattern(
    r"(?:^|(?<= ))(?:\(?[1-9](?:st|nd|rd|th)(?:[- ]level)?\)?"
    r"|(?:first|second|third|fourth|fifth|sixth)(?:[- ]level|(?=:))"
    r"|(?:level|lvl|l) ?[1-9]\b|[1-9](?=[:)] ))(?: spells)? ?[:)-]? ?"
)
_TIMES_FIRST = Pattern(r"(\d\d?)(?: ?× ?| ?x | )(?=[a-z])")
_TIMES_LAST = Pattern(r" ?\((?:[x×] ?)?(\d\d?)[x×]?\)$|(?: x| ?×) ?(\d\d?)$")
_NAME = Pattern(r"[^\W\d][^:=]*(?<!\d)")
_NO_SPELL = Pattern(r"none|nil|n/a|(?:see|as|casts?|has|any|no)\b.*|helm(?:et)?|undead|leader|retainer|hireling")
_CASTS = Pattern(r"(?:casts|can cast):? (.+?)(?:,? once each| 1/day| once (?:a|per) day)?")


def spells_cast(ability: str) -> list[str]:
    """Those of "casts sleep and web", if every one is a known spell."""
    casts = _CASTS.re.fullmatch(ability)
    names = read_spells(casts[1].replace(" and ", ", "))[0] if casts else []
    is_whole = casts and len(names) > casts[1].count(",") + casts[1].count(" and ")
    return names if is_whole and all(library.find(each, "spell") for each in names) else []


def read_spells(text: str) -> tuple[list[str], str]:
    """The spells, and the rest of the text: whatever is no spell, and whatever follows the end of the list."""
    spells: list[str] = []
    rest: list[str] = []
    by_level = bool(_LEVEL.re.match(text))
    ended = False
    for mark, piece in split_outside_brackets(text, _BETWEEN):
        levelled = bool(_LEVEL.re.match(piece))
        ended = (ended or (mark in (";", ".", "|") and (by_level or "," in text))) and not levelled
        name, times = _LEVEL.re.sub("", piece, count=1) if levelled else piece, 1
        name = name.removeprefix("and ")
        if many := _TIMES_FIRST.re.match(name) or _TIMES_LAST.re.search(name):
            name = name[: many.start()] + name[many.end() :]
            times = int(many[many.lastindex or 1])
        if not ended and _NAME.re.fullmatch(name) and not _NO_SPELL.re.fullmatch(name):
            spells += [name] * times
        elif name and name.lower() not in ("none", "nil"):
            rest.append(f"{mark} {piece}" if mark != "/" else mark + piece)
        if len(spells) > limits.SPELLS_IN_A_STAT_LINE:
            raise Refusal(f"That is too many spells: the limit is {limits.SPELLS_IN_A_STAT_LINE}.")
    return spells, "".join(rest).strip()
