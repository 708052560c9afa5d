"""On a first visit the table opens before every library has arrived. An import of one of those waits for it here."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder

from sawbones.errors import Refusal


@dataclass
class Latecomers:
    names: list[str]
    add: Callable[[], bool]  # fetches and unpacks them all

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name not in self.names:
            return None
        if not self.add():
            raise Refusal("That part of Sawbones has not been fetched yet. Try again with a network.")
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def expect(names: str, add: Callable[[], bool]) -> None:
    sys.meta_path.append(Latecomers(names.split(), add))
