"""Finding a creature's name in the words before its numbers."""

import re

from sawbones.catalog.statlines.labels import SCORE_RUN
from sawbones.catalog.statlines.names import COUNT, NUMBER_WORDS

_LINKING = (
    "is|are|was|were|has|have|holds?|contains?|lurks?|lives?|waits?|sleeps?|hides?|stands?|sits?|guards (?=the|a)|"
    "there|here|inside|within|will|who|which|that|led|by|and|with|in|on|from|to|into|attacks?"
)
_PROSE = re.compile(rf"\b(?:{_LINKING})\b(?!-)")
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bMrs)[.!?]\"? (?![SIWDC]\d)")
_COUNTED = re.compile(
    rf"(?<![\w'-])(?:({COUNT}|{'|'.join(NUMBER_WORDS)})|an?|the|their|his|her|its) "
    r"(?!feet|ft|foot|gp|rounds?|turns?)(?=[^\W\d])",
    re.IGNORECASE,
)
_WORDED = re.compile(r"(?![/+×)\]]).*[^\W\d]{2}|[^\W\d]")
_SCORES = re.compile(rf"{SCORE_RUN}\.?$", re.IGNORECASE)
_NAME_ENDS = re.compile(rf",| (?:{_LINKING}|at|behind|under|armed|wearing|carrying)\b(?!-)")


def is_title(text: str) -> bool:
    worded = len(text) <= 60 and _WORDED.match(text)
    return bool(worded) and text[-1] not in ".!?,;" and len(text.split()) <= 7 and not _PROSE.search(text)


def name_in(head: str, earlier: list[str]) -> tuple[str, bool]:
    """A heading for the stat line reader, and whether it is beyond doubt. `earlier` holds the lines above."""
    words = head.strip(" :;,.-([|")
    above = earlier[-1] if earlier else ""
    if re.match(r"(?:[IWDC]|Ch)\d", words) or (not words and _SCORES.search(above)):
        return f"{above} {head}", True  # the name and ability scores stand on the line above
    if len(above + head) <= 80 and any(
        _unclosed(above, *pair) and _unclosed(head, *pair[::-1]) for pair in ("()", "[]")
    ):
        return f"{above} {head}", True
    wrapped = (
        (len(above) > 25 or above[:1].islower()) and above[0] != "#" and above[-1] not in ".!?:" and not is_title(above)
    )
    if (
        wrapped
        and (not words[:1].isupper() or _COUNTED.search(f"{above.rpartition(' ')[2]} x"))
        and (words or "(" in head)
    ):
        words = f"{above[:-1]}{words}" if above.endswith("-") else f"{above} {words}".strip()
    elif not words:
        return _title_above(earlier), True
    elif (
        len(words) <= 80
        and not _SENTENCE_END.search(words, 5)
        and (not _PROSE.search(words.partition(":")[0]) or _is_typed(head))
    ):
        return head, True
    sentence = _SENTENCE_END.split(words[-400:])[-1].rpartition(": ")[2].strip(" ,;")
    starts = list(_COUNTED.finditer(sentence))
    if not starts and is_title(sentence):
        return sentence, True
    for start in reversed(starts):  # the last count or article, unless it only names a place: "4 rats in the straw"
        count, noun = start[1], sentence[start.end() :]
        if (
            count
            or start is starts[0]
            or not re.search(r"\b(?:in|on|at|of|under|behind|with|from|near) $", sentence[: start.start()])
        ):
            name = _NAME_ENDS.split(noun)[0]
            sure = name == noun and len(name.split()) <= 4
            return f"{count.lower() if count else ''} {' '.join(name.split()[:5])}".strip(), sure
    return " ".join(_PROSE.split(sentence.removesuffix(" has"))[-1].split()[-4:]), False


def is_whole(name: str) -> bool:
    """False for what a line break has left of one, such as `hit dice)`."""
    return not (name.startswith("/") or _unclosed(name, ")", "(") or _unclosed(name, "]", "["))


def _unclosed(text: str, opener: str, closer: str) -> bool:
    return text.count(opener) > text.count(closer)


def _is_typed(head: str) -> bool:
    """`Man with a lantern:` is a name, and `There are three orcs:` is not."""
    return ":" in head and not re.search(r"\b(?:is|are|has|have|holds?|contains?|there|here)\b", head.lower())


def _title_above(earlier: list[str]) -> str:
    for text in reversed(earlier):
        if text.startswith("# "):
            return text[2:]
        if is_title(text) and (text is earlier[-1] or not text[0].islower()):
            return text
        if text.endswith(":"):
            return name_in(text, [])[0]
    return ""
