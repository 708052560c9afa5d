"""The numbers down the side of a random table, its die, and the rolls inside its rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sawbones import dice, limits
from sawbones.catalog.random_table import RandomTable, Row
from sawbones.catalog.statlines.text import plain, without_markup
from sawbones.dice.ranges import even_die
from sawbones.errors import Refusal
from sawbones.readers.findings import Findings

_N = r"[-−]?\d{1,5}"
SPAN = (
    rf"(?:(?P<sign><=?|>=?|≤|≥|up to|under|over) ?)?(?P<low>{_N})(?: ?(?:--?|[‐-―−~]|to|\.\.) ?(?P<high>{_N}))?"
    r"(?: ?(?P<up>\+|\(?(?:or|and|&) (?:more|higher|above|up|over|greater|better)\)?)"
    r"|(?P<down> ?\(?(?:or|and|&) (?:less|lower|below|under|fewer|worse)\)?|[-–](?=$|[:.\t])))?"
)
_SPAN = re.compile(rf"{SPAN}[.):%]?", re.IGNORECASE)
_NEIGHBOURS = re.compile(r"\d{1,3}(?:(?:, ?| or | ?/ ?)\d{1,3})+")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = "|".join(_MONTHS)
DATE = re.compile(
    rf"(\d\d?)[-. ]+({_MONTH})[a-z]*|({_MONTH})[a-z]*[- ](\d\d?)|20\d\d-(\d\d)-(\d\d)|(\d\d?)[./](\d\d?)[./]20\d\d",
    re.IGNORECASE,
)
_AROUND_A_TITLE = " :|"  # a heading row keeps the edges of its cells when it is pasted
DIE = re.compile(r"(?<![\w\[{])\d{0,3}d(?:\d{1,5}|%)(?: ?[+-] ?(?:\d{0,3}d)?\d{1,5}\b)*(?!\w)", re.IGNORECASE)
# What a referee adds to the die. A number is part of the die itself.
_AMOUNT = (
    r"(?:damage|dmg|hit points?|hp|points?|modifier|mod|bonus|level|hd|hit dice|injuries|wounds|scars|score|"
    r"str|int|wis|dex|con|cha|strength|constitution|wisdom|dexterity|charisma|intelligence|overkill|excess|"
    r"(?<=\+ )(?-i:[A-Z])[a-z]{2,}(?=$|[):]| \|))\b"  # a game's own score, at the end of a heading
)
_MORE = rf"{_AMOUNT}|(?:of|taken|dealt|lost|(?:you are |they are )?(?:below|under|past|beyond|over) (?:0|zero))\b"
_SIGN = r" ?[-+−–] ?|,? (?:and |then )?(?:plus|minus|add(?:ing)?|subtract(?:ing)?) "
MODIFIER = rf"(?:(?:{_SIGN})(?:[a-z'’]+ ){{0,4}}?{_AMOUNT}(?: (?:{_MORE}))*)"
_MODIFIED = re.compile(rf"{DIE.pattern}({MODIFIER}+)", re.IGNORECASE)
USUAL_DICE = (3, 4, 6, 8, 10, 12, 20, 30, 100)

_FORMULA = r"[\d (]*d[\d%][-+*x×/\d ()dkhl!%,]*"
_INLINE = re.compile(
    rf"\[\[ ?(?:/[a-z]+ )?({_FORMULA})(?:#[^\[\]]*)?\]\](?:\{{[^{{}}]*\}})?|\{{({_FORMULA})\}}"
    rf"|`dice: ?(?:({_FORMULA})|\[\[([^\[\]]+)\]\][^`]*)`|\{{@ ?([^{{}}]+)\}}",
    re.IGNORECASE,
)


class Span(NamedTuple):
    low: int
    high: int
    open_end: str = ""  # "low" in "2 or less", "high" in "11+"


class Entry(NamedTuple):
    line: int
    span: Span
    text: str


def span_from(match: re.Match[str]) -> Span:
    low, high = (
        10 ** len(text) if text in ("00", "000") else int(text.replace("−", "-"))
        for text in (match["low"], match["high"] or match["low"])
    )
    low = 0 if low > high and not match["low"].strip("0") else low
    high = 10 if high == 0 < low < 10 else high  # "9-0" on a d10
    sign = (match["sign"] or "").lower()
    step = {"<": -1, "under": -1, ">": 1, "over": 1}.get(sign, 0)
    open_end = ""
    if match["up"] or sign[:1] in (">", "≥", "o"):
        open_end = "high"
    elif sign or match["down"]:
        open_end = "low"
    return Span(min(low, high) + step, max(low, high) + step, open_end)


def read_span(cell: str) -> Span | None:
    if len(cell) > 30:
        return None
    if match := _SPAN.fullmatch(cell):
        return span_from(match)
    if date := DATE.fullmatch(cell):  # a spreadsheet took "1-2" for the 2nd of January
        low, high = sorted(int(p) if p.isdigit() else _MONTHS.index(p.lower()) + 1 for p in date.groups() if p)
        return Span(low, high)
    if _NEIGHBOURS.fullmatch(cell):
        numbers = [int(number) for number in re.findall(r"\d+", cell)]
        if all(after == before + 1 for before, after in pairwise(numbers)):
            return Span(numbers[0], numbers[-1])
    return None


def with_our_rolls(text: str) -> str:
    """Other tools' inline rolls and references, as [2d6] and [table name]."""
    if "[[" in text or "{" in text or "`" in text:
        text = _INLINE.sub(lambda match: f"[{next(filter(None, match.groups())).strip()}]", text)
    return " ".join(text.split())


def row_text(marked_up: str) -> str:
    return " ".join(without_markup(with_our_rolls(marked_up)).split())


def die_in(text: str) -> str:
    """The first die that `text` names, as "1d6", or ""."""
    match = DIE.search(plain(text[:400]))
    if match is None:
        return ""
    die = re.sub(r"d(%|00)(?!\d)", "d100", re.sub(r"(?<!\d)d", "1d", match[0].lower().replace(" ", "")))
    try:
        dice.bounds(die)
    except Refusal:
        return ""
    return "d66" if die == "1d66" else die


def roll_in(text: str) -> str:
    """The first die that `text` names, with what is added to it: "1d12 + damage"."""
    die, first = die_in(text), DIE.search(text := plain(text[:400]))
    modified = _MODIFIED.match(text, first.start()) if first and die else None
    if modified is None:
        return die
    return die + re.sub(
        f"(?i){_SIGN}", lambda sign: " + " if re.search(r"(?i)\+|plus|add", sign[0]) else " - ", modified[1]
    )


def without_die(title: str) -> str:
    """`d6 Things in a sack` and `Things in a sack (roll 1d6)` have the same name."""
    die = rf"(?:roll (?:an? )?)?{DIE.pattern}{MODIFIER}*"
    title = title[:200].strip(" |")
    name = re.sub(rf"^{die}(?: for)?[ :.-]*| ?[(\[]{die}[)\]]|[ ,:–—-]+{die}:?$", "", title, flags=re.IGNORECASE)
    return name.strip(_AROUND_A_TITLE)


def die_of_title(title: str) -> str:
    """The die at either end of a title, or in its brackets."""
    return roll_in(title) if without_die(title) != title[:200].strip(_AROUND_A_TITLE) else ""


def _likely_die(entries: Sequence[Entry]) -> tuple[str, bool]:
    """The die for these rows, and whether it is beyond doubt."""
    first, last = entries[0].span, entries[-1].span
    low, high = first.low, last.high
    if (low, high) == (11, 66) and not any(entry.span.low % 10 in (0, 7, 8, 9) for entry in entries):
        return "d66", True
    if low == 1 and not (last.open_end and high not in USUAL_DICE):
        return even_die(high), True
    if 1 < low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}", True
    for number, sides in ((2, 6), *((1, sides) for sides in USUAL_DICE), (3, 6)):
        starts = number == low or (first.open_end and number <= high)
        if starts and (number * sides == high or (last.open_end and number * sides >= high)):
            return f"{number}d{sides}", False
    return f"{even_die(high - low + 1)}{low - 1:+d}".removesuffix("+0"), low == 0


def add_table(found: Findings, line: int, name: str, die: str, entries: Sequence[Entry], column: str = "") -> None:
    """Check the rows against each other and the die. `die` may be empty, or have words added: "1d6 + damage"."""
    die, _, modifier = die.partition(" ")
    with found.reporting(line, f'The table "{name or column}"'):
        if len(entries) > limits.TABLE_ROWS:
            raise Refusal(f"It has {len(entries):,} rows: the limit is {limits.TABLE_ROWS:,}.")
        if not entries:
            raise Refusal("It has no rows.")
        if entries[0].span[:2] == (100, 100) and len(entries) > 1 and entries[1].span.low == 1:
            ends_on_99 = entries[-1].span.high == 99  # "00" is 100 wherever it is listed
            entries = entries if ends_on_99 else [entries[0]._replace(span=Span(0, 0)), *entries[1:]]
        entries = sorted(entries, key=lambda entry: entry.span.low)
        first, last = entries[0].span, entries[-1].span
        if die and not modifier and first.low == 0 and not first.open_end and dice.bounds(die) == (1, last.high + 1):
            die += "-1"
        if not die:
            die, sure = _likely_die(entries)
            if not sure:
                found.report(line, f'"{name or column}" names no die, so {die} was taken. Put the die in its heading.')
        rows = _rows(found, name or column or "Table", die, entries, bool(modifier))
        found.tables.append((RandomTable(name=name, die=die, rows=rows, modifier=modifier), column))
        if modifier:
            uses = "A death rule made from it counts that. Any other roll on it is the die alone."
            how = f"looked up {modifier}" if modifier.startswith("by ") else f"rolled on {die} {modifier}"
            found.report(line, f'"{name or column or "Table"}" is {how}. {uses}')
        found.table_lines.append(line)


def _rows(found: Findings, name: str, die: str, entries: Sequence[Entry], modified: bool) -> list[Row]:
    lowest, highest = dice.bounds(die)
    rows: list[Row] = []

    def report_gap(line: int, low: int, high: int) -> None:
        if low <= high and not (die == "d66" and low % 10 == 7 and high - low == 3):
            missing = f"{low}-{high}" if high > low else low
            found.report(line, f'"{name}" has no row for {missing} on {die}. Add one, or widen a neighbour.')

    for line, (low, high, open_end), text in entries:
        low = min(low, lowest) if open_end == "low" else low
        high = max(high, highest) if open_end == "high" else high
        reached = rows[-1].high if rows else min(low, lowest) - 1
        if low <= reached:
            fate = f'"{text[:40]}" was left out' if high <= reached else "The earlier row keeps it"
            found.report(line, f'"{name}" has two rows for {low}. {fate}.')
        if rows or not modified:
            report_gap(line, reached + 1, low - 1)
        if high > reached:
            rows.append(Row(low=max(low, reached + 1), high=high, text=text))
    report_gap(entries[-1].line, rows[-1].high + 1, highest)
    if rows[-1].low > highest and not modified and not entries[-1].span.open_end:
        found.report(entries[-1].line, f'"{name}" has rows past {highest}, which {die} reaches only with a modifier.')
    return rows


def weighted(rows: Sequence[tuple[int, int, str]]) -> list[Entry]:
    """Ranges for (line, weight, text)."""
    entries, top = [], 0
    for line, weight, text in rows:
        if weight > 0:
            entries.append(Entry(line, Span(top + 1, top + weight), text))
            top += weight
    return entries
