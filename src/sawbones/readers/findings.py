"""What a file holds: gathered piece by piece, then settled as a whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.statlines import STYLES, AcStyle, Style, contract_shape, example_line
from sawbones.catalog.statlines.armour import is_ambiguous
from sawbones.catalog.statlines.by_game import draft_from, finish
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.labels import Field
from sawbones.catalog.statlines.leftovers import check_leftovers
from sawbones.catalog.statlines.reading import check_length
from sawbones.catalog.undead import is_undead
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.rules import games

_FIGHTING_NUMBER = re.compile(
    r"\b(?:a?ac|armou?r class|hd|hit dice|hp|thac0|morale|ml|atk|att|dmg)\b ?[:=]? ?[-+]?\d", re.IGNORECASE
)


class Note(NamedTuple):
    """Words that belong to no creature and no table."""

    line: int
    text: str


class Problem(NamedTuple):
    line: int  # from 1; in a spreadsheet, the row
    message: str


@dataclass
class Reading:
    creatures: list[StatBlock] = field(default_factory=list)
    tables: list[RandomTable] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    is_party: bool = False  # every creature is a character from a sheet
    lines: list[int] = field(default_factory=list, compare=False)  # where each creature was found
    table_lines: list[int] = field(default_factory=list, compare=False)
    notes: list[Note] = field(default_factory=list, compare=False)
    styles: list[Style | None] = field(default_factory=list, compare=False)  # of each creature
    sides: dict[int, str] = field(default_factory=dict, compare=False)  # the side that each character joins, by place
    skipped: set[int] = field(default_factory=set, compare=False)  # places of the creatures that the referee left out
    skipped_tables: set[int] = field(default_factory=set, compare=False)
    refused: list[Problem] = field(default_factory=list, compare=False)  # corrections that could not be read
    ac_in_doubt: bool = field(default=False, compare=False)  # worth asking which scale the file uses

    @property
    def style_names(self) -> str:
        """Such as "Shadowdark", with the commonest first."""
        game = games.in_play()
        usual = game.title if game.stat_lines.has_own_form else STYLES["bx"].title
        tally = Counter(STYLES[style].title if style else usual for style in self.styles)
        return ", ".join(title for title, _ in tally.most_common())

    def contract_shape(self) -> dict[str, object]:
        styles = zip_longest(self.creatures, self.styles)
        return {
            "creatures": [contract_shape(block) | {"style": style or "bx"} for block, style in styles],
            "tables": [table.model_dump() for table in self.tables],
            "problems": [problem._asdict() for problem in self.problems],
            "notes": [note._asdict() for note in self.notes],
            "party": self.is_party,
        }


class Findings:
    def __init__(self, style: Style | None = None) -> None:
        self.style = style  # the referee's choice
        self.drafts: list[tuple[int, Draft]] = []
        self.used: set[int] = set()  # the lines of tables
        self.notes: list[Note] = []
        self.tables: list[tuple[RandomTable, str]] = []  # each with its column's heading
        self.table_lines: list[int] = []
        self.problems: list[Problem] = []

    def report(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message))

    def pass_over(self, line: int, text: str) -> None:
        """Words that nothing took. If they hold a creature's numbers, that is a problem."""
        if line in self.used or not any(map(str.isalnum, text)):
            return
        self.notes.append(Note(line, text))
        if number := _FIGHTING_NUMBER.search(text):
            shown = text[max(0, number.start() - 25) : number.end() + 25].strip()
            self.report(line, f'"{shown}" has a number for a fight, but is in no whole stat block. It was not used.')

    @contextmanager
    def reporting(self, line: int, name: str = "") -> Iterator[None]:
        """One bad entry does not stop the rest."""
        try:
            yield
        except Refusal as refusal:
            self.leave_out(line, name, refusal)

    def leave_out(self, line: int, name: str, cause: object) -> None:
        self.report(line, f"{name[:80].strip(' :,.(') or 'This'} was left out. {cause}")

    def add_creature(
        self, line: int, head: str, fields: Sequence[Field], side: str = "", style: Style | None = None
    ) -> Draft | None:
        try:
            check_length("".join(field.value for field in fields))
            draft = draft_from(head, fields, self.style or style)
        except Refusal as refusal:
            self.leave_out(line, head, refusal)
            return None
        self.drafts.append((line, draft))
        draft.side = side
        return draft

    def withdraw(self, draft: Draft, cause: str) -> None:
        for line, _ in [each for each in self.drafts if each[1] is draft]:
            self.drafts.remove((line, draft))
            self.leave_out(line, draft.values.get("name", ""), cause)

    def settle(self, ac: AcStyle | None) -> Reading:
        self.drafts.sort(key=lambda found: found[0])
        for _, draft in self.drafts:
            if not (draft.is_own or draft.is_all_totals):
                check_leftovers(draft, bool(draft.side))
            if not draft.side and "tags" not in draft.values and is_undead(draft.values.get("name", "")):
                draft.values["tags"] = ["undead"]
        creatures = finish([draft for _, draft in self.drafts], ac)
        for line, draft in self.drafts:
            for message in draft.conflicts + draft.doubts:
                self.report(line, message)
        if not (creatures or self.tables or self.problems):
            self.report(1, f"No stat line or random table was found. Try: {example_line()}")
        problems = sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line)
        drafts = [draft for _, draft in self.drafts]
        sides = {at: draft.side for at, draft in enumerate(drafts) if draft.side}
        return Reading(
            creatures,
            self._named_apart(),
            problems,
            is_party=0 < len(sides) == len(creatures),
            lines=[line for line, _ in self.drafts],
            table_lines=self.table_lines,
            notes=sorted(self.notes),
            styles=[draft.style for draft in drafts],
            sides=sides,
            ac_in_doubt=ac is None and is_ambiguous(drafts),
        )

    def _named_apart(self) -> list[RandomTable]:
        """Tables under one title take their column's heading, and then a number."""
        titles = Counter(table.name.casefold() for table, _ in self.tables)
        seen: Counter[str] = Counter()
        for table, column in self.tables:
            if column and titles[table.name.casefold()] > 1 and column.casefold() != table.name.casefold():
                table.name = f"{table.name}: {column}".removeprefix(": ")
            name = table.name = table.name or column or "Table"
            seen[name.casefold()] += 1
            while seen[name.casefold()] > 1 and (table.name == name or table.name.casefold() in titles):
                table.name = f"{name} {seen[name.casefold()]}"
                seen[name.casefold()] += table.name.casefold() in titles
        return [table for table, _ in self.tables]
