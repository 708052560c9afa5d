"""Looking into JSON and YAML of any shape."""

from sawbones.catalog.statlines.text import plain


def dig(value: object, *paths: str) -> object:
    """What the first of these dotted paths holds, or None."""
    for path in paths:
        inner = value
        for key in path.split("."):
            inner = inner.get(key) if isinstance(inner, dict) else None
        if inner not in (None, ""):
            return inner
    return None if paths else value


def items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def raw_at(value: object, *paths: str) -> str:
    """The first text or number at these paths, or ""."""
    found = (dig(value, path) for path in paths) if paths else (value,)
    return next((str(each) for each in found if isinstance(each, str | int | float)), "")


def text_at(value: object, *paths: str) -> str:
    return plain(raw_at(value, *paths))


def number_at(value: object, *paths: str) -> int | None:
    text = raw_at(value, *paths).removesuffix(".0")
    return int(text) if len(text) < 10 and text.removeprefix("-").isdecimal() else None
