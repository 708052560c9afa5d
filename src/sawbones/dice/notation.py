"""Dice as referees type them."""

import re
from functools import cache, lru_cache, reduce
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from sawbones import files, limits
from sawbones.dice.pools import POOL, read_pool
from sawbones.dice.ranges import read_range
from sawbones.dice.tree import Expression, Operation
from sawbones.errors import Refusal

SIGNS = str.maketrans(
    {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "—": "-", "‑": "-", "≤": "<=", "≥": ">=", "≠": "!="}
)
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"

_GRAMMAR = rf"""
?start: held | held COMPARE held -> operation | NUMBER _IN NUMBER -> chance
?held: sum | held LIMIT NUMBER -> limited
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | MINUS signed -> negative | PLUS signed -> positive
?atom: POOL -> pool | NUMBER -> number | NUMBER _TO NUMBER -> range | "(" start ")" | "[" start "]"
     | EXTREME "(" held ("," held)+ ")" -> extreme
POOL.2: /{POOL}/
EXTREME.2: /min|max/
LIMIT.3: /,?\s*(min|max)(imum)?\b(?!\s*\()|\s(min|max)(?=[0-9])/
_TO: "to"
NUMBER: /{_NUMBER}/
_IN.2: /-?\s*in\s*-?/
COMPARE: /[<>!=]=|[<>=]/
PLUS: "+"
MINUS: "-"
TIMES: /[*x\/]/
%ignore /\s+/
"""


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def number(self, text: str) -> int:
        number = int(text.replace(",", ""))
        if number > limits.NUMBER:
            raise Refusal(f"{text} is too large: the limit is {limits.NUMBER:,}.")
        return number

    def operation(self, left: Expression, sign: str, right: Expression) -> Expression:
        return Operation({"x": "*", "==": "="}.get(sign, str(sign)), left, right)

    def negative(self, _: str, value: Expression) -> Expression:
        return -value if isinstance(value, int) else Operation("-", 0, value)

    def positive(self, _: str, value: Expression) -> Expression:
        return value

    def chance(self, chances: str, sides: str) -> Expression:
        return Operation("<=", read_pool(f"d{sides.replace(',', '')}", as_digits=False), self.number(chances))

    def pool(self, text: str) -> Expression:
        return read_pool(text)

    def range(self, low: str, high: str) -> Expression:
        return read_range(self.number(low), self.number(high))

    def extreme(self, which: str, *parts: Expression) -> Expression:
        return reduce(lambda left, right: Operation(str(which), left, right), parts)

    def limited(self, total: Expression, limit: str, number: str) -> Expression:
        """A minimum of 1 is the higher of the total and 1."""
        return Operation("max" if "min" in limit else "min", total, self.number(number))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder(), cache=str(files.cache_folder() / "dice-grammar"))


def _with_ranges(text: str) -> str:
    """Two rising numbers are a range, as in an old module, except as modifiers to dice: 1d6+2-3."""

    def spelt(found: re.Match[str]) -> str:
        low, high = (int(end.replace(",", "")) for end in found.groups())
        is_modifier = "d" in text and text[: found.start()].rstrip().endswith(tuple("+-*x/"))
        return found[0] if is_modifier or low >= high else f"{low} to {high}"

    return re.sub(rf"(?<![0-9a-wyz%!<>=])({_NUMBER})\s*-\s*({_NUMBER})(?![0-9d])", spelt, text)


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    """Read dice notation, or refuse with the place of the mistake."""
    if len(text) > limits.DICE_TEXT:
        raise Refusal(f"That is too long for dice: the limit is {limits.DICE_TEXT} characters.")
    plain = re.sub(r"\s*(k[hl]?|d[hl]?)\s*", r"\1", text.lower().translate(SIGNS))
    plain = _with_ranges(re.sub(r"\s+(?=!(?!=)|r[ro]?[0-9<>=])|(?<=!)\s+(?=[kd])", "", plain))
    try:
        return cast(Expression, _parser().parse(plain))
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "it stops too soon" if ended else f'"{plain[error.pos_in_stream :][:12]}" does not fit'
        raise Refusal(f'Cannot read "{text}" as dice: {where}. Try 2d6+1, d%, 4d6kh3 or 2-in-6.') from None
