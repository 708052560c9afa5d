"""The one error that users are meant to see."""

from collections.abc import Iterable

from sawbones import limits


class Refusal(Exception):
    """Bad input, or input past a limit. The message names the cause and the fix; nothing was changed."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append that names the closest known word, or "" if none is close."""
    from rapidfuzz import fuzz, process

    match = process.extractOne(word, list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60)
    return f' Did you mean "{match[0]}"?' if match else ""


def too_many_conditions() -> Refusal:
    return Refusal(
        f"This rule gives one creature more than {limits.CONDITIONS} conditions at once, which is the limit. Guard"
        ' the step that gains them, like "if not bleeding: gain bleeding".'
    )
