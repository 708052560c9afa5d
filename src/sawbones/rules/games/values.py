"""Readers of what follows the colon in a game's line. Each takes all of it, or refuses.

The first line of a reader's docstring says what it takes, for the manual.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from lark import Token, Tree

from sawbones import dice as rolls
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import formulas, settings
from sawbones.rules.games.formulas import Formula, Scale, Test
from sawbones.rules.syntax import Node, parse, plain, plain_setting
from sawbones.text.durations import ROUND, read_duration
from sawbones.text.sentences import listed

Value = TypeVar("Value")
_STEP = re.compile(r"(?i)(.*?)(?: from +([+-]?[0-9]{1,6})(\+)?)?")
_HIGH = {">=": 0, ">": 1}  # each with what it adds to the number that is needed
_LOW = {"<=": 0, "<": -1}


@dataclass(frozen=True)
class Written:
    """A value, or a part of one, with the game's settings at hand."""

    text: str
    settings: Mapping[str, settings.Setting]
    round_seconds: int = ROUND

    def piece(self, text: str) -> "Written":
        """One that is just a setting's name stands for its value."""
        setting = self.settings.get(text.strip().lower())
        return replace(self, text=setting.value if setting else text.strip())

    def expression(self) -> Node:
        return settings.put_in(parse(self.text, "expression"), self.settings)


Reader = Callable[[Written], Value]


def taking(what: str, reader: Reader[Value]) -> Reader[Value]:
    """For a reader that a function makes."""
    reader.__doc__ = what
    return reader


def takes(reader: Reader[object]) -> str:
    first = (reader.__doc__ or "").partition("\n")[0].removesuffix(".")
    return first[:1].lower() + first[1:]


def words(written: Written) -> str:
    """Words."""
    return " ".join(written.text.strip('"').split())


def name(written: Written) -> str:
    """A name."""
    return words(written).lower().replace("’", "'")


def field_name(written: Written) -> str:
    """One of the names below."""
    return formulas.our_spelling(name(written))


def number(written: Written) -> int:
    """A number."""
    return formula()(written)({})


def between(lowest: int, highest: int) -> Reader[int]:
    def read(written: Written) -> int:
        if not lowest <= (found := number(written)) <= highest:
            raise Refusal(f"This must be from {lowest:,} to {highest:,}.")
        return found

    return taking(f"{lowest:,} to {highest:,}", read)


def yes_or_no(written: Written) -> bool:
    """`yes` or `no`."""
    return one_of("yes", "no")(written.piece(plain_setting(written.text))) == "yes"


def one_of(*choices: str) -> Reader[str]:
    def read(written: Written) -> str:
        if (word := words(written).lower()) not in choices:
            raise Refusal(f'"{word[:40]}" cannot come here.{did_you_mean(word, choices)} Choose: {", ".join(choices)}.')
        return word

    return taking(listed((f"`{each}`" for each in choices), "or"), read)


def dice(written: Written) -> str:
    """Dice or a number.

    "d6" is given as "1d6".
    """
    text = re.sub(r"(?<![0-9])d(?=[0-9%])", "1d", written.text.lower().replace(" ", ""))
    if re.search(r"[a-z]{3}", re.sub("min|max", "", text)):
        raise Refusal(f'This line takes dice or a number, like 2d6+1, and no names such as in "{written.text[:40]}".')
    rolls.distribution(text)
    return text


def time(written: Written) -> int:
    """A time.

    It is given in seconds.
    """
    return read_duration(written.text, written.round_seconds)


def list_of(reader: Reader[Value]) -> Reader[tuple[Value, ...]]:
    """With commas between."""

    def read(written: Written) -> tuple[Value, ...]:
        pieces = split_at_commas(written.text)
        if not all(each.strip() for each in pieces):
            raise Refusal("Something is missing beside a comma.")
        return tuple(reader(written.piece(each)) for each in pieces)

    return taking(f"a list ({takes(reader)})", read)


names = list_of(name)


def split_at_commas(text: str) -> list[str]:
    """Those outside quotes and brackets."""
    pieces, depth = [""], 0
    for token in re.findall(r'"[^"]*"|[^",()]+|.', text):
        depth += (token == "(") - (token == ")")
        if token == "," and not depth:
            pieces.append("")
        else:
            pieces[-1] += token
    return pieces


def formula(*names: str, any_other: bool = False) -> Reader[Formula]:
    """It may use these names. With `any_other`, its part must check the rest."""

    def read(written: Written) -> Formula:
        return _formula(written.text, written.expression(), names, any_other)

    return taking("a formula of scores and `level`" if any_other else f"a formula{_of(names)}", read)


def _of(names: Collection[str], word: str = "of") -> str:
    return f" {word} {listed(f'`{each}`' for each in names)}" if names else ""


def _formula(text: str, tree: Node, names: Collection[str], any_other: bool) -> Formula:
    formulas.check_is_arithmetic(tree)
    found = Formula(text, tree)
    for name in () if any_other else sorted(found.names - {each.lower() for each in names}):
        hint = f" It can use: {', '.join(names)}." if names else " It takes a number."
        raise Refusal(f'This line cannot use "{name}".{did_you_mean(name, names)}{hint}')
    return found


def steps_of(reader: Reader[Value]) -> Reader[tuple[tuple[float, ...], tuple[Value, ...]]]:
    """ "A, B from 4, C from 7+" gives (4, 7.5) and (A, B, C). The plus is that of hit dice, and means above."""

    def read(written: Written) -> tuple[tuple[float, ...], tuple[Value, ...]]:
        found = [step for each in list_of(lambda piece: piece.text)(written) if (step := _STEP.fullmatch(each))]
        starts = tuple(int(each[2]) + 0.5 * bool(each[3]) for each in found if each[2])
        if found[0][2] or len(starts) != len(found) - 1 or list(starts) != sorted(set(starts)):
            raise Refusal("Give the lowest step alone, and the others in order, like: -1, 0 from 9, +1 from 13")
        return starts, tuple(reader(written.piece(each[1])) for each in found)

    return taking(f"steps ({takes(reader)})", read)


def scale(name: str) -> Reader[Scale]:
    read_steps = steps_of(formula(name))
    return taking(f"a formula of `{name}`, or steps", lambda written: Scale(name.lower(), *read_steps(written)))


def test(*names: str) -> Reader[Test]:
    """Dice, with anything added to them, compared with a number."""

    def read(written: Written) -> Test:
        tree = written.expression() if re.search("[<>]", written.text) else None
        if tree is None or tree.data != "comparison" or (sign := plain(tree.children[1])) not in _HIGH | _LOW:
            raise Refusal("Compare a roll with a number by >=, >, <= or <, like: d20 >= 12")
        left, _, right = tree.children
        terms = [*formulas.terms(left, -1), *formulas.terms(right)]
        rolled = [term for term in terms if term[1].data == "dice"]
        if len(rolled) != 1 or rolled[0][0] != -1:
            raise Refusal("Start with the dice, and name them once, like: 2d6 + 1 >= 8")
        needed = parse(str((_HIGH | _LOW)[sign]), "expression")
        for direction, term in (each for each in terms if each is not rolled[0]):
            operator = Token("PLUS", "+") if direction > 0 else Token("MINUS", "-")
            needed = Tree("arithmetic", [needed, operator, term], term.meta)
        notation = dice(written.piece(rolled[0][1].children[1]))
        return Test(notation, sign in _HIGH, _formula(written.text, needed, names, False))

    return taking(f"a roll against a number{_of(names, 'that can use')}", read)
