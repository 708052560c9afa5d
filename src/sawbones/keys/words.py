"""The words that a key is read by, from `key-words.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("key-words.toml").read_text(encoding="utf-8"))


def _any_of(name: str) -> str:
    return rf"(?<![\w'-])(?:{'|'.join(filter(None, _lists()[name].splitlines()))})(?![\w-])"


@cache
def pattern(text: str) -> re.Pattern[str]:
    """In `text`, <name> stands for any word of that list."""
    return re.compile(re.sub(r"(?<!P)<([a-z_]+)>", lambda name: _any_of(name[1]), text), re.IGNORECASE)


def holds(text: str, *names: str) -> bool:
    return any(pattern(f"<{name}>").search(text) for name in names)


def is_one(text: str, *names: str) -> bool:
    return any(pattern(f"<{name}>").fullmatch(text) for name in names)
