"""Numbered names, such as "Kobold 7", put briefly."""

from collections.abc import Iterable

from sawbones.text.sentences import listed


def split(name: str) -> tuple[str, int | None]:
    kind, _, number = name.rpartition(" ")
    return (kind, int(number)) if kind and number.isdecimal() else (name, None)


def from_to(first: int, last: int) -> range:
    """Both ends count, and it may run downwards."""
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def runs(numbers: Iterable[int]) -> str:
    """As in "1–4, 7, 8"."""
    found: list[list[int]] = []
    for number in sorted(set(numbers)):
        if found and found[-1][-1] == number - 1:
            found[-1].append(number)
        else:
            found.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in found)


def in_brief(names: Iterable[str]) -> str:
    """As in "Kobold 1–4, 7 and Troll"."""
    kinds: dict[tuple[str, bool], list[int]] = {}
    for kind, number in map(split, names):
        kinds.setdefault((kind, number is None), []).extend([] if number is None else [number])
    return listed(f"{kind} {runs(numbers)}".strip() for (kind, _), numbers in kinds.items())
