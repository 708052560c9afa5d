"""What a file holds: gathered piece by piece, then settled as a whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.statlines import AcStyle, contract_shape
from sawbones.catalog.statlines.armour import is_ambiguous
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.labels import Field
from sawbones.catalog.statlines.reading import check_length, draft_from, finish
from sawbones.combat.statblock import StatBlock
from sawbones.errors import Refusal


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
    ac_in_doubt: bool = field(default=False, compare=False)  # worth asking which scale the file uses

    def contract_shape(self) -> dict[str, object]:
        return {
            "creatures": [contract_shape(block) for block in self.creatures],
            "tables": [table.model_dump() for table in self.tables],
            "problems": [problem._asdict() for problem in self.problems],
            "party": self.is_party,
        }


class Findings:
    def __init__(self) -> None:
        self.drafts: list[tuple[int, Draft]] = []
        self.characters = 0
        self.tables: list[tuple[RandomTable, str]] = []  # each with its column's heading
        self.table_lines: list[int] = []
        self.problems: list[Problem] = []

    def report(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message))

    @contextmanager
    def reporting(self, line: int, name: str = "") -> Iterator[None]:
        """One bad entry does not stop the rest."""
        try:
            yield
        except Refusal as refusal:
            self.leave_out(line, name, refusal)

    def leave_out(self, line: int, name: str, cause: object) -> None:
        self.report(line, f"{name[:80].strip(' :,.(') or 'This'} was left out. {cause}")

    def add_creature(self, line: int, head: str, fields: Sequence[Field], character: bool = False) -> Draft | None:
        try:
            check_length("".join(field.value for field in fields))
            draft = draft_from(head, fields)
        except Refusal as refusal:
            self.leave_out(line, head, refusal)
            return None
        self.drafts.append((line, draft))
        self.characters += character
        return draft

    def settle(self, ac: AcStyle | None) -> Reading:
        self.drafts.sort(key=lambda found: found[0])
        creatures = finish([draft for _, draft in self.drafts], ac)
        for line, draft in self.drafts:
            for message in draft.conflicts + draft.doubts:
                self.report(line, message)
        if not (creatures or self.tables or self.problems):
            self.report(1, "No stat line or random table was found. Try: Goblin: AC 6, HD 1-1, D 1d6")
        problems = sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line)
        is_party, lines = 0 < self.characters == len(creatures), [line for line, _ in self.drafts]
        in_doubt = ac is None and is_ambiguous([draft for _, draft in self.drafts])
        return Reading(creatures, self._named_apart(), problems, is_party, lines, self.table_lines, in_doubt)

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
