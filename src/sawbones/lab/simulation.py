"""Simulates fights and careers, on every core. Numba is loaded on the first run."""

import os
import secrets
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event, Lock
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel

from sawbones import limits
from sawbones.combat.fights import Fight
from sawbones.errors import Refusal
from sawbones.lab.reports import CareerReport, FightReport
from sawbones.rules import Rule
from sawbones.rules.variants import rule_labels
from sawbones.text.durations import DAY

if TYPE_CHECKING:
    from sawbones.lab.simulator.compiled import Runner
    from sawbones.lab.simulator.state import Battle

FIGHTS = 100_000
REST_DAYS = 7
COMPILING = "Preparing the simulator. This happens once, and can take a minute."
_SLICE = 0.02  # seconds that a thread works before it looks up

Progress = Callable[[int, int], None]  # done, out of


class Engine(NamedTuple):
    """The compiled simulator: how a battle becomes its record, and what plays fights on that."""

    record_of: Callable[["Battle"], Any]
    play: "Runner"


host_engine: Engine | None = None  # a host with no Numba and no threads sets it


class Cancelled(Exception):
    pass


class Job(BaseModel):
    """One fight, played `count` times; or with `career`, `count` runs of that many fights, taking `fights` in turn."""

    fights: list[Fight]
    count: int = FIGHTS
    rules: list[Rule] = []  # for the party, one report each; with none, its own
    career: int = 0
    rest_days: int = REST_DAYS
    seed: int | None = None
    workers: int | None = None
    shortcuts: bool = True  # without them it is slower, and rolls just the dice that the table would
    compiled: bool = True  # or else plain Python, which gives the same result and takes a breakpoint

    def check(self) -> None:
        check_number("fights in a career", self.career, 0, limits.FIGHTS_IN_A_CAREER)
        check_number("careers" if self.career else "fights", self.count, 1, limits.FIGHTS // max(1, self.career))
        check_number("days of rest", self.rest_days, 0, limits.WAIT_DAYS)
        check_number("rules to compare", len(self.rules), 0, limits.RULES_COMPARED)
        if self.workers is not None:
            check_number("workers", self.workers, 1, limits.WORKERS)
        if not 1 <= len(self.fights) <= max(1, self.career):
            raise Refusal("Give one fight, or a career that is long enough for each of them.")


def check_number(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"The number of {name} must be from {least} to {most:,}, not {value:,}.")


def seed_or_any(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def say_it_is_compiling() -> None:
    print(COMPILING, file=sys.stderr)


def simulate(fight: Fight, fights: int = FIGHTS, seed: int | None = None, workers: int | None = None) -> FightReport:
    (report,) = run(Job(fights=[fight], count=fights, seed=seed, workers=workers))
    assert isinstance(report, FightReport)
    return report


def run(
    job: Job,
    progress: Progress | None = None,
    cancel: Event | None = None,
    announce: Callable[[], None] = say_it_is_compiling,
) -> list[FightReport | CareerReport]:
    """A report for each of the job's rules. `progress` is called in this thread; setting `cancel` raises Cancelled."""
    from sawbones.lab.simulator import tallies
    from sawbones.lab.simulator.loading import load

    job.check()
    first, *later = job.fights
    variants = [first.under(rule) for rule in job.rules] or [first]
    loaded = [load([fight, *later], job.career, job.rest_days * DAY, job.shortcuts) for fight in variants]
    seed = seed_or_any(job.seed)
    reports = []
    labels = rule_labels([each.party.rule for each in variants])
    for at, (lineup, battle) in enumerate(loaded):

        def report(done: int, before: int = at * job.count) -> None:
            if cancel and cancel.is_set():
                raise Cancelled
            if progress:
                progress(before + done, len(loaded) * job.count)

        played = play(battle, seed, job.count, job.workers, job.compiled, report, announce)
        reports.append(tallies.report(lineup, played, labels[at], seed, job.count, job.career, job.rest_days))
    return reports


def play(
    battle: "Battle",
    seed: int,
    count: int,
    workers: int | None,
    compiled: bool,
    report: Callable[[int], None],
    announce: Callable[[], None],
) -> list[Any]:
    """Gives each thread's record of the battle, with its tally. `report` hears how many have been played."""
    engine = (host_engine or _compiled(announce)) if compiled else None
    threads = (workers or _cores()) if engine and not host_engine else 1
    return _play(engine, battle, seed % 2**63, count, threads, report)


def _compiled(announce: Callable[[], None]) -> Engine | None:
    from sawbones.lab.simulator import compiled, records

    return None if compiled.is_switched_off() else Engine(records.of, compiled.runner(announce))


def _plain(battles: Any, seed: int, first: int, end: int) -> None:
    import numpy as np

    from sawbones.lab.simulator import runs

    with np.errstate(over="ignore"):  # the random numbers wrap round on purpose
        runs.play(battles[0], seed, first, end)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, limits.WORKERS)


def _play(
    engine: Engine | None, battle: "Battle", seed: int, count: int, workers: int, report: Callable[[int], None]
) -> list[Any]:
    """Each thread takes the next few fights, as many as fill a slice of time, and adds them to its own tally."""
    from sawbones.lab.simulator import records

    lock, stop = Lock(), Event()
    taken = done = 0

    def work(between: Callable[[], None] = lambda: None) -> Any:
        nonlocal taken, done
        own: Any = engine.record_of(battle) if engine else [battle]
        size, played = 1, 0
        while not stop.is_set():
            with lock:
                done += played
                first, taken = taken, min(count, taken + size)
                played = taken - first
            if not played:
                break
            began = perf_counter()
            (engine.play if engine else _plain)(own, seed, first, first + played)
            if own[0]["trouble"] if engine else battle.trouble:
                stop.set()
            size = max(1, int(size * min(8, _SLICE / max(perf_counter() - began, 1e-6))))
            between()
        return (own if engine else records.of(battle))[0]

    report(0)
    if host_engine:
        return [work(lambda: report(taken))]
    with ThreadPoolExecutor(workers) as pool:
        try:
            threads = [pool.submit(work) for _ in range(min(workers, count))]
            while wait(threads, timeout=0.1).not_done:
                report(done)
        finally:
            stop.set()
    report(done)
    return [thread.result() for thread in threads]
