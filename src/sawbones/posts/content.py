"""What a post says. Each of its forms is laid out from these same parts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from sawbones.lab.odds import Fall, Odds, grid
from sawbones.lab.odds.budget import TooManyStates
from sawbones.lab.summaries import odds_text
from sawbones.lab.summaries.figures import game_of, percent
from sawbones.posts import codes
from sawbones.posts.parcels import Parcel
from sawbones.rules import Rule
from sawbones.rules.explain.lines import Line
from sawbones.rules.explain.phrases import BOLD
from sawbones.rules.explain.prose import in_plain_words
from sawbones.rules.explain.titles import heading
from sawbones.rules.games.hardiness import hardiness
from sawbones.text.durations import TURN, spell_duration
from sawbones.text.sentences import signed

_DEPTHS = (0, -1, -3, -6, -9)
_BAR = 20  # characters
DEAD, MAIMED, REST = "█▒░"


class Heading(NamedTuple):
    rank: int
    text: str


class Paragraph(NamedTuple):
    text: str  # with BOLD on both sides of a name
    depth: int = 0  # above 0, it is an item of a list


class Bar(str):
    """A chart's bar, drawn in characters: every editor keeps those, and few keep a picture or a style."""


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


class Code(NamedTuple):
    text: str


Part = Heading | Paragraph | Table | Code


def parts_of(rule: Rule, parcel: Parcel, compared: Sequence[Rule], fall: Fall) -> list[Part]:
    """For a rule that has been checked. The parcel has it with its settings written in."""
    title = heading(rule).title
    parts: list[Part] = [Heading(1, title), *map(Paragraph, heading(rule).about)]
    for name, lines in in_plain_words(rule).items():
        parts += [Heading(2, name), *(part for line in lines for part in _told(line))]
    if rule.heading.sort == "rule":
        try:
            parts += _odds(rule, title, compared, fall)
        except TooManyStates:
            parts += [Heading(2, "The odds"), Paragraph("There are too many outcomes for exact odds.")]
    return parts + _files(parcel)


def _told(top: Line) -> list[Part]:
    """No editor keeps a table inside a list, so the tables come after it."""
    if top.table and not top.is_short_table:
        return [Paragraph(top.as_shown()[0]), _table(top)]
    parts: list[Part] = []
    tables: list[Part] = []

    def add(line: Line, depth: int) -> None:
        text, under = line.as_shown()
        if line.is_short_table:
            text, under = _flat(line), []
        elif line.table:
            number = len(tables) // 2 + 1
            text, under = f"{text.removesuffix(':')}, on {f'table {number}' if tables else 'the table'} below.", []
            tables.extend([Paragraph(f"Table {number}:" if tables else ""), _table(line)])
        parts.append(Paragraph(text, depth))
        for each in under:
            add(each, depth + 1)

    add(top, 0)
    return parts + tables


def _flat(line: Line) -> str:
    """In one run of text, since a cell can hold no more."""
    text, under = line.as_shown()
    if line.is_short_table:
        return f"{text} {', '.join(f'({row.text}) {row.lines[0].text}' for row in under)}."
    inner = " ".join(map(_flat, under))
    return f"{text} ({inner})" if under[1:] and not line.table else f"{text} {inner}".rstrip()


def _table(table: Line) -> Table:
    """The author's own words for a row stand apart from what it does."""
    rows = []
    for row in table.lines:
        typed = [_flat(each) for each in row.lines if each.is_typed]
        played = [_flat(each) for each in row.lines if not each.is_typed]
        rows.append([row.text, " ".join(typed), " ".join(played)])
    if sum(bool(typed and played) for _, typed, played in rows) > len(rows) / 2:
        return Table(["Roll", "Result", "In play"], rows)
    first = "Roll" if rows[0][0].lstrip("−")[:1].isdigit() else "If"
    return Table([first, "Result"], [[rolls, f"{typed} {played}".strip()] for rolls, typed, played in rows])


def _odds(rule: Rule, title: str, compared: Sequence[Rule], fall: Fall) -> list[Part]:
    cells = grid([rule, *compared], [fall.hp], [fall.aid_after], base=fall, lives=True)
    cells[0] = replace(cells[0], title=title)
    delays = {"First aid after a round": fall.round_seconds, "After a turn": TURN, "No aid": None}
    # A score is refused unless one of the rules knows it.
    are_usual = not fall.healer and fall.stats.keys() <= {hardiness().name}
    every = grid([rule, *(() if are_usual else compared)], _DEPTHS, list(delays.values()), base=fall)
    rows = [[f"{signed(hp)} hp", *(percent(each.dies) for each in every if each.fall.hp == hp)] for hp in _DEPTHS]
    who = ", ".join(filter(None, [f"{fall.from_hp} hit points", odds_text.stats_text(cells[0])]))
    parts: list[Part] = [
        Heading(2, "The odds"),
        Paragraph(odds_text.answer(cells[:1])),
        Paragraph("The chance to die, by where the blow leaves you:"),
        Table(["Hit to", *delays], [row[: len(delays) + 1] for row in rows]),
    ]
    if compared:
        parts += [Heading(2, "Beside other rules"), Paragraph(odds_text.answer(cells))]
        names = [f"{BOLD}{title}{BOLD}", *(each.title for each in cells[1:])]
        parts += _chart("Rule", names, cells)
    else:
        by_depth = grid(rule, _DEPTHS, [fall.aid_after], base=fall)
        parts += _chart("Hit to", [f"{signed(hp)} hp" for hp in _DEPTHS], by_depth)
    parts += _life(cells)
    terms = f"These odds are exact, for one blow to a character with {who}, and no healing magic."
    return [*parts, Paragraph(f"{terms} A round is {spell_duration(fall.round_seconds)}. {game_of(cells)}.")]


def _life(cells: Sequence[Odds]) -> list[Part]:
    """Where earlier falls count under any of the rules."""
    life = cells[0].life
    if not life:
        return []
    parts: list[Part] = [Heading(2, "Over a life"), Paragraph(odds_text.life_answer(cells))]
    if len(set(life.survives)) > 1:
        rows = [
            [str(number), bar(1 - alive), percent(survives), percent(alive)]
            for number, survives, alive in zip(life.numbers, life.survives, life.alive, strict=False)
            if survives is not None
        ]
        parts.append(Paragraph(f"Under {BOLD}{cells[0].title}{BOLD}, fall by fall: {DEAD} dead by then."))
        parts.append(Table(["Fall", "Chart", "Lives through it", "Still alive"], rows))
    if cells[1:]:
        known = [[each.title, odds_text.falls_expected(each.life)] for each in cells if each.life and each.life.alive]
        parts += [Paragraph("The falls that a character can expect to live through:"), Table(["Rule", "Falls"], known)]
    return [*parts, Paragraph(odds_text.LIFE_ASSUMED)]


def _chart(across: str, names: list[str], cells: Sequence[Odds]) -> list[Part]:
    dead, maimed, rest = cells[0].fates
    key = f"{DEAD} {dead.lower()}, {MAIMED} {maimed.lower()}, {REST} {rest.lower()}"
    rows = [
        [name, bar(cell.dies, cell.maimed), percent(cell.dies), percent(cell.maimed)]
        for name, cell in zip(names, cells, strict=True)
    ]
    return [Paragraph(f"With {odds_text.aid_text(cells[0])}: {key}."), Table([across, "Chart", dead, maimed], rows)]


def bar(dead: Fraction, maimed: Fraction = Fraction(0)) -> Bar:
    ends = round(dead * _BAR), round((dead + maimed) * _BAR)
    return Bar(DEAD * ends[0] + MAIMED * (ends[1] - ends[0]) + REST * (_BAR - ends[1]))


def _files(parcel: Parcel) -> list[Part]:
    how = "To play this or change it, paste the whole post into Sawbones, a free companion for referees"
    parts: list[Part] = [Heading(2, "The file"), Paragraph(f"{how}. Copy it down to {codes.END}.")]
    parts.append(Code(parcel.rule.text))
    for each in parcel.others:
        parts += [Paragraph(f"With it comes {BOLD}{each.heading.title}{BOLD}:"), Code(each.text)]
    return [*parts, Paragraph("The same again, in a code that no blog can garble:"), Code(codes.code_of(parcel))]
