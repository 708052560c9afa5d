"""Dice as referees type them."""

import re
from functools import cache, lru_cache
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from sawbones import limits
from sawbones.dice.tree import Dice, Expression, Operation
from sawbones.errors import Refusal

SIGNS = str.maketrans(
    {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "—": "-", "‑": "-", "≤": "<=", "≥": ">=", "≠": "!="}
)
DICE = r"([0-9]*)d([0-9]+|%)(!(?!=))?(?:(k[hl]?|d[hl])([0-9]*))?"

_GRAMMAR = rf"""
?start: sum | sum COMPARE sum -> operation | NUMBER _IN NUMBER -> chance
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | MINUS signed -> negative | PLUS signed -> positive
?atom: DICE -> dice | NUMBER -> number | "(" start ")" | "[" start "]"
DICE.2: /{DICE}/
NUMBER: /[0-9]{{1,3}}(,[0-9]{{3}})+|[0-9]+/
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
        return Operation("<=", self.dice(f"d{sides}"), self.number(chances))

    def dice(self, text: str) -> Expression:
        if text in ("d66", "1d66"):
            return Operation("+", Operation("*", Dice(1, 6, 1), 10), Dice(1, 6, 1))
        count, faces, explodes, pick, picked = re.findall(DICE, text.replace(",", ""))[0]
        number, sides = int(count or 1), 100 if faces in ("%", "00") else int(faces)
        if not 1 <= number <= limits.DICE_IN_A_ROLL:
            raise Refusal(f"{text}: roll from 1 to {limits.DICE_IN_A_ROLL:,} dice.")
        if not 1 + bool(explodes) <= sides <= limits.SIDES_OF_A_DIE:
            raise Refusal(f"{text}: that die needs from {1 + bool(explodes)} to {limits.SIDES_OF_A_DIE:,} sides.")
        keep = number if not pick else int(picked or 1) if pick[0] == "k" else number - int(picked or 1)
        if not 1 <= keep <= number:
            raise Refusal(f"{text}: keep from 1 to {number} of the dice.")
        return Dice(number, sides, keep, pick in ("kl", "dh"), bool(explodes))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    """Read dice notation, or refuse with the place of the mistake."""
    if len(text) > limits.DICE_TEXT:
        raise Refusal(f"That is too long for dice: the limit is {limits.DICE_TEXT} characters.")
    plain = re.sub(r"\s*(k[hl]?|d[hl]?|!(?!=))\s*", r"\1", text.lower().translate(SIGNS))
    try:
        return cast(Expression, _parser().parse(plain))
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "it stops too soon" if ended else f'"{plain[error.pos_in_stream :][:12]}" does not fit'
        raise Refusal(f'Cannot read "{text}" as dice: {where}. Try 2d6+1, d%, 4d6kh3 or 2-in-6.') from None
