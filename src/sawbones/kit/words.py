"""Small pieces of English."""

from collections.abc import Iterable

from sawbones.catalog.statlines import plural


def counted(number: int, name: str) -> str:
    """ "an orc", "6 goblins"."""
    return f"{number} {plural(name)}" if number != 1 else f"{'an' if name[:1].lower() in 'aeio' else 'a'} {name}"


def listed(things: Iterable[str]) -> str:
    *others, last = list(things) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capital(text) + ("" if text.endswith((".", "!", "?")) else ".")


def indented(text: str) -> str:
    return "\n".join(f"  {line}" for line in text.split("\n"))
