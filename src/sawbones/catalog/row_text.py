"""The brackets in a table's row: [2d6], [another table] and [this|that]."""

import re
from functools import lru_cache
from typing import NamedTuple

from sawbones import limits
from sawbones.errors import Refusal

_DICE = re.compile(r"[-+\d\s(*×x]*d[\d%][-+−–*×x/\d\s,()dkhl!%]*", re.IGNORECASE)


class Bracket(NamedTuple):
    """Dice, or the name of a table."""

    text: str

    @property
    def is_dice(self) -> bool:
        return _DICE.fullmatch(self.text) is not None


class Choice(NamedTuple):
    options: list["Parts"]


Parts = list[str | Bracket | Choice]


@lru_cache(maxsize=8192)
def parts(text: str) -> Parts:
    """Brackets that do not pair up, or hold no word (as in "AC 7 [12]"), are plain text."""
    if "[" not in text:
        return [text]
    open_brackets: list[list[Parts]] = [[[]]]
    for token in filter(None, re.split(r"([\[\]|])", text)):
        if token == "[":
            if len(open_brackets) > limits.TABLE_NESTING:
                raise Refusal(f"A row has brackets more than {limits.TABLE_NESTING} deep.")
            open_brackets.append([[]])
        elif token == "|" and len(open_brackets) > 1:
            open_brackets[-1].append([])
        elif token == "]" and len(open_brackets) > 1:
            closed = _closed(open_brackets.pop())
            open_brackets[-1][-1] += closed
        else:
            open_brackets[-1][-1].append(token)
    whole = open_brackets[0][0]
    for unclosed in open_brackets[1:]:
        for at, option in enumerate(unclosed):
            whole += ["|" if at else "[", *option]
    return whole


def _closed(options: list[Parts]) -> Parts:
    if len(options) > 1:
        return [Choice(options)]
    match options[0]:
        case [str(word)] if any(letter.isalpha() for letter in word):
            return [Bracket(word.strip())]
    return ["[", *options[0], "]"]
