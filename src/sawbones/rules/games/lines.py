"""Reads the parts of a file into dataclasses, whose fields say which lines there are.

To add a line, add a field. Its check, its plain words, inheritance, settings and its row in the manual follow.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple, TypeVar

from sawbones import limits
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import settings, values, wording
from sawbones.rules.games.formulas import our_spelling
from sawbones.rules.games.values import Reader, Written
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import Mistake, Node, RuleError, mistakes_in, parse, plain
from sawbones.text.durations import ROUND

Part = TypeVar("Part")
Place = tuple[str, str, object]  # of a line: its part, its field and any key
NONE = "none"  # takes away the line that was inherited


@dataclass(frozen=True)
class Kind:
    """Of line."""

    key: str  # or how its key starts, if there can be many
    read: Reader[Any]
    words: wording.Words
    read_key: Reader[Any] | None = None

    @property
    def shown(self) -> str:
        return f"{self.key} …".strip() if self.read_key else self.key


def line(read: Reader[Any], words: wording.Words, default: Any = MISSING, key: str = "") -> Any:
    """Unless a `key` is given, it is the field's name. With no default, every game must have it."""
    return field(default=default, metadata={"kind": Kind(key, read, words)})


def lines(start: str, read_key: Reader[Any], read: Reader[Any], words: wording.Words) -> Any:
    """A dict of the lines whose keys start so, as "on 1" and "on 20" do. "on 19, 20" is two. "" takes any other."""
    return field(default_factory=dict, metadata={"kind": Kind(start, read, words, read_key)})


class Misfit(Exception):
    """Raised by a part whose lines do not fit together, or with the rest of the game."""

    def __init__(self, part: str, field_name: str, problem: str, key: object = None) -> None:
        super().__init__(problem)
        self.place = (part, field_name, key)


class Said(NamedTuple):
    """A line that counts."""

    value: Any
    words: str
    source: Rule
    node: Node


class Reading:
    def __init__(
        self, chain: Sequence[Rule], parts: Mapping[str, type], changed: Mapping[str, str], round_seconds: int = ROUND
    ) -> None:
        """`chain` is a file and those that it starts from, the oldest first. A later line replaces an earlier."""
        self._chain, self._parts, self._round_seconds = chain, parts, round_seconds
        trees = [_tree(each) for each in chain]
        self.settings: dict[str, settings.Setting] = {}
        choices = settings.choices_in(trees)
        for source, tree in zip(chain, trees, strict=True):
            with mistakes_in(source.name, source.text):
                settings.declare(self.settings, tree, choices)
        settings.change(self.settings, changed)
        self.said: dict[Place, Said] = {}
        for source, tree in zip(chain, trees, strict=True):
            with mistakes_in(source.name, source.text):
                for part in tree.find_data("part"):
                    self._read_part(source, *part.children)

    def _read_part(self, source: Rule, title: Node, *nodes: Node) -> None:
        if (part := our_spelling(plain(title))) not in self._parts:
            raise Mistake(title, f'This file cannot have "{part}". Its parts are: {", ".join(self._parts)}.')
        for node in nodes:
            is_proviso = node.data == "proviso"
            counts = not is_proviso or settings.holds(node.children[0], self.settings)
            for entry in node.children[1:] if is_proviso else [node]:
                found = dict(self._read_entry(source, part, entry))  # a mistake shows whatever the settings are
                self.said |= found if counts else {}

    def _read_entry(self, source: Rule, part: str, entry: Node) -> Iterator[tuple[Place, Said]]:
        key, text = entry.children
        name, kind, rest = kind_of(self._parts[part], part, key)
        written = Written("", self.settings, self._round_seconds).piece(text)
        value = None if written.text.lower() == NONE else _read(kind.read, written, text)
        said = Said(value, wording.sentence(kind.words, value, written.text, rest, self.settings), source, entry)
        if kind.read_key is None:
            yield (part, name, None), said
        else:
            for each in _read(values.list_of(kind.read_key), Written(rest, {}), key):
                yield (part, name, each), said

    def part(self, title: str, model: type[Part]) -> Part:
        given: dict[str, Any] = {}
        for (part, name, key), said in self.said.items():
            if part == title and said.value is not None:
                given[name] = said.value if key is None else given.get(name, {}) | {key: said.value}
        for each in fields(model):  # type: ignore[arg-type]
            if each.name not in given and each.default is MISSING and each.default_factory is MISSING:
                key = kinds_of(model)[each.name].key  # type: ignore[arg-type]
                raise self.error(Misfit(title, each.name, f'A line "{key}:" is needed under "{title}:".'))
        return model(**given)

    def error(self, misfit: Misfit) -> RuleError:
        """It points at the line in question, or else at another of its part."""
        near = [said for place, said in self.said.items() if place[0] == misfit.place[0]]
        said = self.said.get(misfit.place) or next(reversed(near), None)
        if said and said.source is not self._chain[-1]:  # an inherited line fitted until this file changed its part
            said = next((each for each in reversed(near) if each.source is self._chain[-1]), said)
        source, where = (said.source, said.node) if said else (self._chain[-1], None)
        mistake = Mistake(where, str(misfit))
        return RuleError(source.name, source.text, mistake.line, mistake.column, str(mistake))

    def in_words(self) -> dict[str, list[str]]:
        """By part, a sentence for each line that counts."""
        found: dict[str, dict[str, None]] = {part: {} for part in self._parts}
        for (part, _, _), said in self.said.items():
            if said.value is not None and said.words:
                found[part][said.words] = None
        return {part: list(sentences) for part, sentences in found.items() if sentences}


@cache
def kinds_of(model: type) -> dict[str, Kind]:
    """By field."""
    found = {}
    for each in fields(model):
        kind: Kind = each.metadata["kind"]
        is_named = kind.key or kind.read_key
        found[each.name] = kind if is_named else Kind(each.name.replace("_", " "), kind.read, kind.words)
    return found


def kind_of(model: type, part: str, key: Node) -> tuple[str, Kind, str]:
    """With the name of its field, and the rest of its key."""
    kinds, typed = kinds_of(model), " ".join(key.split())
    spelt = our_spelling(typed.lower())
    for name, kind in sorted(kinds.items(), key=lambda pair: -len(pair[1].key)):
        if spelt == kind.key.lower() and not kind.read_key:
            return name, kind, ""
        if kind.read_key and spelt.startswith(f"{kind.key.lower()} ".lstrip()):
            return name, kind, typed[len(kind.key) :].strip()
    if any(spelt == kind.key.lower() for kind in kinds.values()):
        raise Mistake(key, f'Say which, in a name or a number after "{typed}" and before the colon.')
    known = [kind.shown for kind in kinds.values()]
    hint = did_you_mean(typed, known) or f" Its lines are: {', '.join(known)}."
    raise Mistake(key, f'"{part}" has no line "{typed[:40]}".{hint}')


def _tree(source: Rule) -> Node:
    if len(source.text) > limits.RULE_TEXT:
        raise Refusal(f"{source.name} is too long: the limit is {limits.RULE_TEXT:,} characters.")
    with mistakes_in(source.name, source.text):
        return parse(source.text)


def _read(reader: Reader[Any], written: Written, where: Node) -> Any:
    try:
        return reader(written)
    except (Mistake, Refusal) as problem:
        raise Mistake(where, str(problem)) from None
