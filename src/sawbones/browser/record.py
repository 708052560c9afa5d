"""The simulator's record, as a phone can afford it."""

from typing import Any

import numpy as np

from sawbones.lab.simulator import records
from sawbones.lab.simulator.state import Battle

_PAGE = 4096  # bytes


def layout() -> str:
    """Every field's type and place. The module is compiled on one kind of processor and run on another."""
    return repr(records.dtype(Battle).descr)


def of(battle: Battle) -> Any:
    """As `records.of`, less the unused room in the last list: WebAssembly has few addresses to spare."""
    whole = records.dtype(Battle)
    assert whole.names and whole.fields
    formats = [whole[name] for name in whole.names]
    offsets = [whole.fields[name][1] for name in whole.names]
    formats[-1] = np.dtype((formats[-1].base, (len(getattr(battle, whole.names[-1])),)))
    array = _zeros(np.dtype({"names": whole.names, "formats": formats, "offsets": offsets}))
    records._fill(array, [battle])
    return array


def _zeros(kind: np.dtype[Any]) -> Any:
    """Most of a record is never used, and a page costs nothing until it is written. `np.zeros` writes them all."""
    pages = np.empty((kind.itemsize // _PAGE + 1, _PAGE // 8), np.uint64)
    pages[pages.max(axis=1) != 0] = 0
    return pages.reshape(-1).view(np.uint8)[: kind.itemsize].view(kind)
