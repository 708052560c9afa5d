"""Text and numbers as they come out of books, blogs and PDFs."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from sawbones import limits
from sawbones.dice.ranges import dice_for_range
from sawbones.errors import Refusal


class Pattern:
    """A regular expression that ignores case and is compiled on first use: a short line needs few of them."""

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def re(self) -> re.Pattern[str]:
        return re.compile(self.source, re.IGNORECASE)


_PLAIN = {
    **dict.fromkeys("‐‑‒–—―−﹣－", "-"),
    **dict.fromkeys("‘’′´ʹ", "'"),
    **dict.fromkeys("“”″", '"'),
    **dict.fromkeys("▶►▸◆■●◦‣", ";"),
    **dict.fromkeys("☐□❏❑▢⬜\u00ad\u200b\u200c\u200d\u2060\ufeff", ""),
    **dict(zip("⁄∗✕✖，；：（）＋•·▪", "/*××,;:()+;;;", strict=True)),
    "¼": "1/4",
    "½": "1/2",
    "¾": "3/4",
    "⅓": "1/3",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬀ": "ff",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
}
_FANCY = Pattern(f"[{''.join(_PLAIN)}]")
_FEET_TICK = Pattern(r"(?<=[ (]\d0)`|(?<=[ (]\d\d0)`")
_SCANNED_ONE = Pattern(r"\b(?-i:[lI])(?=d\d)")  # a scanned book has ld6 for 1d6
_AND_A_HALF = Pattern(r"(?<=\d)½")
_TAG = Pattern(r"</?(?:a|b|i|u|p|em|br|hr|h\d|ul|ol|li|div|span|strong|font|su[bp]|t[rdh]|table|tbody)\b[^<>]*>")
_ADDRESS = r"(?=[/#.]|https?:|[^\s()]+\.(?:md|html?)\b)(?:[^()]++|\([^()]*+\))*+"
_LINK = Pattern(rf"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]|\[([^\[\]]*+)\]\({_ADDRESS}\)")
# An opening mark starts a word, so the asterisks of "HD 6**" never open a pair.
_EMPHASIS = Pattern(r"(?<![\w*)\\½])(\*{1,3}|_{1,3})(?![\s*_,;)])(.{1,400}?)(?<!\\)\1")
_ANCHOR = Pattern(r" ?\{(?::? ?[#.][a-z][\w.:-]*)++ ?\}")  # "### Moor {#moor}"
_ENTITY = Pattern(r"&#?\w{1,8};")
_ESCAPED = Pattern(r"\\([*_#\[\]()+.|-])")

BRACKETS = r"\((?:[^()]++|\([^()]*+\))*+\)|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]"
DICE = r"\d{0,4}d(?:\d{1,5}|%)"
RANGE = r"\d{1,4} ?- ?\d{1,4}"
SOME_DICE = Pattern(rf"\b{DICE}\b")
SEMICOLONS = Pattern(rf"{BRACKETS}|(;)")
_AMOUNT = Pattern(r"(\d*)d(\d+|%)|^(\d+)-(\d+)")


def without_emphasis(text: str) -> str:
    return _EMPHASIS.re.sub(lambda pair: _EMPHASIS.re.sub(r"\2", pair[2]), text)


def without_markup(text: str) -> str:
    """Drop HTML tags, links and Markdown emphasis, and keep their words."""
    if "<" in text:
        text = _TAG.re.sub(lambda tag: " " if tag[0].lower().startswith(("<br", "</p", "</li", "</t")) else "", text)
    if "](" in text or "[[" in text:
        text = _LINK.re.sub(r"\1\2", text)
    if "*" in text or "_" in text:
        text = without_emphasis(text)
    if "{" in text:
        text = _ANCHOR.re.sub("", text)
    if "\\" in text:
        text = _ESCAPED.re.sub(r"\1", text)
    if "&" in text:
        from html import unescape

        text = _ENTITY.re.sub(lambda entity: unescape(entity[0]), text)
    return text


def plain(text: str) -> str:
    """One line, with no markup and a keyboard's punctuation."""
    text = without_markup(text)
    if not text.isascii():
        text = _AND_A_HALF.re.sub(" ½", text) if "½" in text else text
        text = _FANCY.re.sub(lambda mark: _PLAIN[mark[0]], text)
    text = _FEET_TICK.re.sub("'", text) if "`" in text[1:] else text
    text = _SCANNED_ONE.re.sub("1", text) if "ld" in text or "Id" in text else text
    return " ".join(text.replace("--", "-").replace("''", '"').replace("`", "").split())


_GREATER_PLUS = Pattern(r"(?<=\+\d)[,/] ?\+\d (?:against|versus|vs?\.?) ")  # one weapon, in "sword +1, +3 vs undead"


def split_outside_brackets(text: str, separator: Pattern) -> Iterator[tuple[str, str]]:
    """Each piece, after the separator that came before it. `separator` is BRACKETS or a group."""
    start, before = 0, ""
    for match in separator.re.finditer(text):
        if match[1] is not None and not _GREATER_PLUS.re.match(text, match.start()):
            yield before, text[start : match.start()].strip()
            start, before = match.end(), match[1].strip().lower()
    yield before, text[start:].strip()


@lru_cache(maxsize=1024)
def as_dice(text: str) -> str:
    """`d8` is `1d8`, and the range `2-7` is `1d6+1`."""
    if not text.replace("×", "").isascii():
        raise Refusal(f'Cannot read "{text}" as dice. Write them like 2d6+1.')
    return _AMOUNT.re.sub(_dice, text.replace(" ", "").replace("×", "*").lower().replace("x", "*"))


def _dice(match: re.Match[str]) -> str:
    if match[3]:
        return dice_for_range(int(match[3]), int(match[4]))
    number = int(match[1] or 1)
    sides = 100 if match[2] in ("%", "00") else int(match[2])
    if not (1 <= number <= limits.DICE_IN_A_ROLL and 1 <= sides <= limits.SIDES_OF_A_DIE):
        most = f"1 to {limits.DICE_IN_A_ROLL:,} dice of 1 to {limits.SIDES_OF_A_DIE:,} sides"
        raise Refusal(f"{match[0]} cannot be rolled. Use {most}.")
    return f"{number}d{sides}"
