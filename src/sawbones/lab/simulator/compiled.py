"""Hands the machine, the decisions of a fight and the simulator to Numba. This is the only module that imports it."""

import gc
import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import event
from numba.extending import register_jitable

from sawbones import limits
from sawbones.combat import actions, aid, attacks, battle, blows, morale, resting, rounds, targets
from sawbones.combat import mustering as bands
from sawbones.lab.simulator import (
    acting,
    aftermath,
    chance,
    delving,
    driving,
    host,
    mustering,
    records,
    runs,
    state,
    timers,
    treating,
)
from sawbones.rules.machine import body, effects, events, interpreter, ops, program, slots
from sawbones.text import durations

_CODE = (
    *(interpreter, events, effects),
    *(actions, aid, attacks, bands, battle, blows, morale, resting, rounds, targets),
    *(acting, aftermath, chance, delving, driving, host, mustering, runs, timers, treating),
)
_CONSTANTS = (ops, slots, body, program, limits, durations, state, records)
# Nothing here allocates, so Numba's reference counting is off. The machine guards its own division.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED = (
    *(interpreter.run, interpreter.take_up_condition, interpreter.gain, interpreter.remove),
    *(
        rounds.play_round,
        rounds.roll_initiative,
        rounds.take_go,
        rounds.take_simple_go,
        blows.attack_simply,
        blows.strike_simply,
        targets.choose,
        targets.nth_foe,
    ),
    *(
        timers.end_round,
        host.attack,
        mustering.renew,
        mustering.bring_back,
        mustering.line_up,
        driving.kill,
        driving.note_death,
        battle.fall,
    ),
)
Runner = Callable[[Any, int, int, int], None]


def digest() -> str:
    paths = [__file__, *map(inspect.getfile, (*_CODE, *_CONSTANTS))]
    return hashlib.sha256(b"".join(Path(path).read_bytes() for path in paths)).hexdigest()


def is_switched_off() -> bool:
    return bool(numba.config.DISABLE_JIT)


@cache
def register() -> None:
    for module in _CODE:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                register_jitable(**OPTIONS, forceinline=function in _INLINED)(function)


_ready: list[Runner] = []


def runner(announce: Callable[[], None]) -> Runner:
    """The compiled `runs.player`. Calls `announce` first if it is not in the cache."""
    if not _ready:
        register()
        # The loops here run a few times each, so vectorising them only makes them slower to compile and to run.
        before = numba.config.LOOP_VECTORIZE, numba.config.OPT
        numba.config.LOOP_VECTORIZE, numba.config.OPT = False, type(before[1])(2)
        collecting = gc.isenabled()
        gc.disable()  # Numba makes many objects and frees few
        try:
            _ready.append(_compile(announce))
        finally:
            numba.config.LOOP_VECTORIZE, numba.config.OPT = before
            if collecting:
                gc.enable()
    return _ready[0]


def _compile(announce: Callable[[], None]) -> Runner:
    """A cache that is spoilt is emptied and filled again. One that cannot be written is done without."""
    dispatcher = numba.njit(runs.player(digest()), nogil=True, **OPTIONS)

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"] is dispatcher:
                announce()

        def on_end(self, ended: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        try:
            dispatcher.enable_caching()
            return _started(dispatcher)
        except Exception:  # a cache is unpickled, which can raise anything
            if dispatcher.signatures:  # it was compiled, and only could not be saved
                return _started(dispatcher)
        with suppress(Exception):
            dispatcher.recompile()  # this empties the cache
            return _started(dispatcher)
        if not dispatcher.signatures:
            dispatcher = numba.njit(runs.player(digest()), nogil=True, **OPTIONS)
        return _started(dispatcher)


def _started(dispatcher: Runner) -> Runner:
    dispatcher(records.new(state.Battle), 0, 0, 0)
    return dispatcher
