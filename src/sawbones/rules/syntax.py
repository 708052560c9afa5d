"""Parsing rule text, and pointing at mistakes in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.indenter import DedentError, Indenter

from sawbones import limits
from sawbones.dice.notation import SIGNS
from sawbones.errors import Refusal, did_you_mean
from sawbones.files import cache_folder

Node = Any  # a lark Tree or Token; the grammar, not the type checker, fixes the shape of each

_ONE_AT_A_TIME = Lock()
_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "„": '"', "’": "'", "\u00a0": " ", "\t": "    ", "\ufeff": ""})
_OPENERS = "rule extra power spell item action always about words setting"
_OPENERS += " stat counter define without table steps treatment condition when every"
_STEPS = "gain lose die say let do stop if else roll look choose repeat take heal bring flee revive dispel overrule"
_STEPS += " fizzle"
_TRIGGERS = "hit, struck, healed, resting, own go, round ends, fight starts, fight ends, time runs out"
_RARER = "also list reads detail instead granted leaves immune only once each library game class race starts"
_PART_NAMES = (
    "scores, bonuses, checks, saves, armour, attack, defence, initiative, surprise, morale, rest, time, casting"
)
_PART_NAMES += ", characters, experience, monsters, stat lines, kit, falling, levels"
_PARTS = _PART_NAMES.split(", ")
_OUR_WORDS = {
    r"\bmax(imum)? +hit[ -]points?\b": "max hp",
    r"\bhit[ -]points?\b": "hp",
    r"\b(elif|elsif|elseif|otherwise +if)\b": "else if",
    r"&&": "and",
    r"\|\|": "or",
    r"=<": "<=",
    r"=>": ">=",
}
_SPELT = {"is": "=", "==": "=", "is not": "!="}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_WANTED = {
    "TRIGGER": f'Say what happens: {_TRIGGERS}, or given "first aid".',
    "WHOM": "Say whom it is on: itself, one foe, one friend, up to 6 foes, up to 6 friends, a hit, or its victim.",
    "HABIT": "Next comes: 3 uses a day, 1 use a fight, chance 2-in-6, first go, free, by hand, or even the dead.",
    "_EACH": 'Inside an action come "only if", "once:" and "each:", in that order.',
    "LASTS": "Say how long it lasts: for one fall, for one fight or for ever.",
    "_INDENT": "The lines under a colon must be indented.",
    "KEY": 'Inside a part, a line is a name, a colon and a value, like "rolled: 3d6".',
    "VALUE": "A value should follow the colon, on the same line.",
    "NUMBER": "A number, dice or a name should come here.",
    "SORT": f"A line at the margin starts with one of: {_OPENERS.replace(' ', ', ')}.",
    "_COLUMNS": 'A table with two dice starts with its columns, like "columns: 1 | 2-5 | 6".',
    "RANGE": 'A row starts like "3:", "5-6:", "2 or less:" or "11 or more:".',
    "GAIN": f"A step starts with one of: {_STEPS.replace(' ', ', ')}; or it sets a value, like hp = 1.",
    "WHEN": 'Inside a condition, a line starts with "when", "every" or "as soon as".',
    "STRING": 'Words in "double quotes" should come here.',
}


class Mistake(Exception):
    """Raised inside the compiler, which turns it into a RuleError."""

    def __init__(self, where: Node, message: str) -> None:
        super().__init__(message)
        position = where.meta if isinstance(where, Tree) else where
        self.line, self.column = getattr(position, "line", None) or 1, getattr(position, "column", None) or 1


class RuleError(Refusal):
    """A mistake in a rule file, with its line and a caret."""

    def __init__(self, name: str, text: str, line: int, column: int, problem: str) -> None:
        shown = "".join(tidy(text).split("\n")[line - 1 : line])
        start = max(0, column - 100)
        self.excerpt = (shown[start:][:200], f"{'^':>{column - start}}")  # the line, over a caret
        super().__init__("\n    ".join([f"{name}, line {line}: {problem}", *self.excerpt]))
        self.text, self.line, self.column, self.problem = text, line, column, problem


@contextmanager
def mistakes_in(name: str, text: str) -> Iterator[None]:
    """A Mistake is one in that file."""
    try:
        yield
    except Mistake as mistake:
        raise RuleError(name, text, mistake.line, mistake.column, str(mistake)) from None


class _Blocks(Indenter):
    NL_type, INDENT_type, DEDENT_type = "_NL", "_INDENT", "_DEDENT"
    OPEN_PAREN_types: list[str] = []  # noqa: RUF012
    CLOSE_PAREN_types: list[str] = []  # noqa: RUF012
    tab_len = 4

    def handle_NL(self, token: Token) -> Any:
        try:
            yield from super().handle_NL(token)
        except DedentError:
            where = Token("", "", line=token.end_line, column=token.end_column)
            raise Mistake(where, "This line does not line up with any line above it.") from None


@cache
def _parser() -> Lark:
    # Building the tables takes longer than a whole table command. Lark does without a cache that it cannot write.
    return Lark(
        files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=["start", "expression", "effect"],
        postlex=_Blocks(),
        propagate_positions=True,
        cache=str(cache_folder() / "rule-grammar"),
    )


def tidy(text: str) -> str:
    """Undo what word processors do to quotes, and outside quotes, to signs."""
    text = text.replace("\r\n", "\n").translate(_TYPOGRAPHY)
    return re.sub(r'("[^"\n]*")|[^"]+', lambda part: part[1] or part[0].translate(SIGNS), text)


@lru_cache(maxsize=1024)
def parse(text: str, start: str = "start") -> Node:
    source = tidy(text) + ("\n" if start == "start" else "")
    try:
        # The indenter keeps its state on the parser, and the page parses on several threads.
        with _ONE_AT_A_TIME:
            tree = _parser().parse(source, start=start)
    except UnexpectedInput as error:
        raise _explain(error, source, is_a_file=start == "start") from None
    level = [tree]
    for _ in range(4 * limits.RULE_NESTING):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        raise Mistake(level[0], f"This is nested too deeply: the limit is {limits.RULE_NESTING} levels.")
    for grid in list(tree.find_data("grid")):
        grid.data, grid.children = "rows", _rows_of_grid(*grid.children)
    return tree


def _rows_of_grid(across: Node, label: Node, columns: Node, *rows: Node) -> list[Node]:
    """A table with two dice is one in which every row rolls for its column."""

    def row(keys: Node, step: Node) -> Node:
        return Tree("row", [*keys.children, Tree("body", [step], step.meta)], step.meta)

    found = []
    for keys, *cells in (each.children for each in rows):
        if len(cells) != len(columns.children):
            raise Mistake(
                keys, f'This row needs {len(columns.children)} results, one for each column, with "|" between.'
            )
        inner = Tree("rows", list(map(row, columns.children, cells)), keys.meta)
        found.append(row(keys, Tree("lookup", [across, label, inner], keys.meta)))
    return found


def readable(text: str) -> Node:
    """The file's tree, or if it has a mistake, a tree of the lines that are sound by themselves."""
    text, found = text[: limits.RULE_TEXT], []
    with suppress(Mistake):
        return parse(text)
    for line in tidy(text).split("\n"):
        with suppress(UnexpectedInput, Mistake), _ONE_AT_A_TIME:
            found += _parser().parse(line.strip() + "\n", start="start").children
    return Tree("start", found)


def rewritten(text: str, token: Node, new: str) -> str:
    """The text with something else in place of one token of its tree. Other lines stay as they were typed."""
    lines, start = text.split("\n"), token.column - 1
    line = tidy(lines[token.line - 1])
    lines[token.line - 1] = line[:start] + new + line[start + len(token.rstrip()) :]
    return "\n".join(lines)


def _explain(error: UnexpectedInput, source: str, is_a_file: bool) -> Mistake:
    token: Node = getattr(error, "token", None)
    found = getattr(token, "type", "")
    expected = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    where = Token("", "", line=error.line, column=error.column)
    if found in ("_INDENT", "_DEDENT") or ("_INDENT" in expected and found == "_NL"):
        where = Token("", "", line=token.end_line, column=token.end_column)
    line = "".join(source.split("\n")[(where.line or 1) - 1 :][:1])
    first = "".join(re.findall(r"^\s*([a-z]+)", line.lower()))
    words = f"{_OPENERS} {_STEPS} otherwise as player referee {_RARER}".split()
    if found == "_INDENT":
        return Mistake(where, "This line is indented too far, or the line above needs a colon at its end.")
    if line.split("#")[0].count('"') % 2:
        return Mistake(where, "A closing quote is missing on this line.")
    if hint := _slip_in_parts(source, line, expected) or _other_wording(line, where, expected):
        return Mistake(where, hint)
    if found == "_NL" and "COLON" in expected:
        return Mistake(where, "This line needs a colon at its end.")
    if found == "_NL" and "RPAR" in expected:
        return Mistake(where, "A closing bracket is missing.")
    if change := re.match(r"(?i)\s*(lose|gain) +(\d\S*) +(\w+)", line):
        sign = "-=" if change[1].lower() == "lose" else "+="
        return Mistake(
            where, f'"{change[1]}" is for conditions. To change a number, write: {change[3]} {sign} {change[2]}'
        )
    if spaced := re.match(r"(?i)\s*(?:counter|setting|define|let|condition) +(\w+ (?!for\b)\w+)", line):
        return Mistake(where, f"A name is one word. Write it like: {spaced[1].replace(' ', '_')}")
    if is_a_file and first and first not in words and "=" not in line and (hint := did_you_mean(first, words)):
        where.column = line.lower().index(first) + 1
        return Mistake(where, f'No line starts with "{first}".{hint}')
    word = "".join(line[(where.column or 1) - 1 :].split()[:1]).rstrip(":,")
    problem = f'"{word[:30]}" does not belong here.' if word and found != "_NL" else "This line stops too soon."
    if "UNIT" in expected:
        problem += did_you_mean(word, ["seconds", "rounds", "minutes", "turns", "hours", "days", "weeks"])
    return Mistake(where, " ".join([problem, *[hint for name, hint in _WANTED.items() if name in expected][:1]]))


def _slip_in_parts(source: str, line: str, expected: set[str]) -> str:
    """For a file that is made of parts, as a game is."""
    code = line.split("#")[0].rstrip()
    if not re.search(r'(?im)^(game|class|race) +"', source) or '"' in code.partition(":")[0]:
        return ""
    if code.startswith(" "):
        is_an_entry = "COLON" in expected and ":" not in code and not re.match(r"(?i) *(if|else|when|every)\b", code)
        above = re.findall(r"(?m)^[^\s#][^:\n]*", source[: source.find(line)])
        return _WANTED["KEY"] if is_an_entry and above and plain(above[-1]) in _PARTS else ""
    name, _, value = map(plain, code.partition(":"))
    if name == "starts from":
        return 'This line has quotes and no colon, like: starts from "bx"'
    if name in _PARTS:
        return "" if ":" in code else "This line needs a colon at its end."
    if ":" not in code or name.partition(" ")[0] in (*_OPENERS.split(), "as"):
        return ""
    if value:
        return "Indent this line under the name of its part."
    return f'There is no part called "{name[:30]}".{did_you_mean(name, _PARTS) or f" They are: {_PART_NAMES}."}'


def _other_wording(line: str, where: Node, expected: set[str]) -> str:
    """For a line that says it as a book or another language would. Moves `where` to the words in question."""
    code = re.sub(r'"[^"]*"|#.*', lambda part: '"' * len(part[0]), line)
    for pattern, ours in _OUR_WORDS.items():
        found = re.search(pattern, code, re.IGNORECASE)
        if found and found.start() < where.column:
            where.column = found.start() + 1
            return f'Write "{ours}" in place of "{found[0]}".'
    if "RANGE" in expected and (key := re.match(r"\s*([^\W\d][\w ]*?) *[:,]", code)):
        if hint := did_you_mean(key[1], ["otherwise"]):
            return f'No row starts with "{key[1]}".{hint} Other words go in double quotes.'
        if key[1].lower() == "else":
            return 'The row for every other result starts "otherwise:".'
        return f'A row starts with a number, or with words in double quotes, like: "{key[1]}":'
    row = re.match(r'\s*(?:-?[0-9][^:]*|"+|otherwise) *: *([^\W\d][^="]*)', code, re.IGNORECASE)
    is_step = row and row[1].split()[0].lower() in _STEPS.split() and not re.match(r"(?i)\w+ (an?|the|your) ", row[1])
    if row and row.start(1) < where.column and not is_step and "=" not in code:
        where.column, told = row.start(1) + 1, row[1].strip()
        return f'Words in a row go in double quotes, like: "{told}". Or give a step, such as "die" or "gain".'
    return ""


def words_of(string: Node) -> str:
    return str(string)[1:-1].strip()


def plain(token: Node) -> str:
    """Keywords, whatever their case and spacing."""
    return " ".join(token.lower().split())


def plain_name(name: str) -> str:
    """Of a built-in value: "time since the fight ended" is "time since fight"."""
    words = [word for word in name.lower().split() if word not in ("the", "a", "ended")]
    return " ".join(words).replace("maximum", "max")


def sign_of(token: Node, holds: bool = True) -> str:
    """Of a comparison, or of its opposite, as `dice.tree.COMPARISONS` has it."""
    sign = _SPELT.get(plain(token), plain(token))
    return sign if holds else _OPPOSITES[sign]


def plain_setting(value: str) -> str:
    """Take the spellings of a command line too: on, false, 30m."""
    value = value.strip().lower()
    if short := re.fullmatch(r"([0-9]+) *(s|m|min|h)", value):
        return f"{short[1]} {dict(s='seconds', h='hours').get(short[2], 'minutes')}"  # noqa: C408
    return {"on": "yes", "true": "yes", "off": "no", "false": "no"}.get(value, value)
