"""Does slow work, in a web worker of its own. `shell/lab-worker.js` calls it."""

import pickle
import traceback
from collections.abc import Callable
from functools import partial
from importlib import invalidate_caches
from typing import Any

from pyodide.ffi import to_js

from sawbones.browser import caches, drawing
from sawbones.errors import Refusal
from sawbones.lab import charts, simulation, tasks


def start(tell: Callable[[str, Any], None], play: Callable[..., None], layout: str) -> Callable[[Any], None]:
    """Gives the function that does a task. `play` is the compiled simulator, and `layout` its record's."""
    caches.use()
    invalidate_caches()  # a snapshot has seen fewer libraries
    tasks.on_report = lambda progress: tell("progress", to_js(pickle.dumps(progress)))
    charts.host_draw = drawing.draw
    simulation.host_engine = simulation.Engine(partial(_record, layout), partial(_play, play))

    def do(task: Any) -> None:
        try:
            work, arguments = pickle.loads(task.to_bytes())
            kind, outcome = "result", pickle.dumps(work(*arguments))
        except Exception as error:
            if not isinstance(error, Refusal):
                traceback.print_exc()
            kind, outcome = "error", pickle.dumps(error)
        tell(kind, to_js(outcome))

    return do


def _record(layout: str, battle: Any) -> Any:
    from sawbones.browser import record

    if record.layout() != layout:
        raise Refusal("This site's simulator was compiled for other records. Build the site again.")
    return record.of(battle)


def _play(play: Callable[..., None], array: Any, seed: int, first: int, end: int) -> None:
    play(array.__array_interface__["data"][0], str(seed), first, end)
