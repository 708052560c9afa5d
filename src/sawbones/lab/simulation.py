"""Simulates fights and careers, on every core."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from threading import Event, Lock, Thread
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel

from sawbones import limits
from sawbones.combat.lineups.fights import Fight
from sawbones.errors import Refusal, too_many_conditions
from sawbones.lab import own_files
from sawbones.lab.reports import CareerReport, FightReport
from sawbones.rules import Rule, library
from sawbones.rules.explain.titles import rule_titles
from sawbones.rules.variants import game_differences, rule_label, told_apart
from sawbones.text.durations import DAY

if TYPE_CHECKING:
    from sawbones.lab.engines import Engine, Player
    from sawbones.lab.simulator.state import Battle, Tally

FIGHTS = 100_000
REST_DAYS = 7
_SLICE = 0.02  # seconds that a thread works before it looks up

Progress = Callable[[int, int], None]  # done, out of


host_engine: "Engine | None" = None  # a host with no wasmtime and no threads sets it


class Cancelled(Exception):
    pass


class Settings(BaseModel):
    """How any simulation is run. Only the seed changes its result."""

    seed: int | None = None
    workers: int | None = None
    compiled: bool = True  # or else plain Python, which takes a breakpoint
    native: bool = False  # compiled for this processor, which needs Numba

    def check(self) -> None:
        if self.workers is not None:
            check_number("workers", self.workers, 1, limits.WORKERS)


class Job(Settings):
    """One fight, played `count` times; or with `career`, `count` runs of that many fights, taking `fights` in turn."""

    fights: list[Fight]
    count: int = FIGHTS
    rules: list[Rule] = []  # for the party, one report each; with none, its own
    games: list[Rule] = []  # one report each, under each of those rules; with none, the fight's own
    career: int = 0
    rest_days: int = REST_DAYS
    shortcuts: bool = True  # without them it is slower, and rolls just the dice that the table would

    def check(self) -> None:
        check_number("fights in a career", self.career, 0, limits.FIGHTS_IN_A_CAREER)
        check_number("careers" if self.career else "fights", self.count, 1, limits.FIGHTS // max(1, self.career))
        check_number("days of rest", self.rest_days, 0, limits.WAIT_DAYS)
        check_number("rules to compare", max(1, len(self.rules)) * max(1, len(self.games)), 1, limits.RULES_COMPARED)
        super().check()
        if not 1 <= len(self.fights) <= max(1, self.career):
            raise Refusal("Give one fight, or a career that is long enough for each of them.")


def check_number(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"The number of {name} must be from {least} to {most:,}, not {value:,}.")


def seed_or_any(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def simulate(fight: Fight, fights: int = FIGHTS, seed: int | None = None, workers: int | None = None) -> FightReport:
    (report,) = run(Job(fights=[fight], count=fights, seed=seed, workers=workers))
    assert isinstance(report, FightReport)
    return report


def run(job: Job, progress: Progress | None = None, cancel: Event | None = None) -> list[FightReport | CareerReport]:
    """A report for each game and rule. `progress` is called in this thread; setting `cancel` raises Cancelled."""
    job.check()
    from sawbones.lab.simulator import tallies
    from sawbones.lab.simulator.loading import load

    variants, loaded = _variants(job), []
    for variant in variants:  # so that a refusal comes before any waiting
        with library.using(variant.files):
            loaded.append(load(variant.fights, job.career, job.rest_days * DAY, job.shortcuts))
    seed = seed_or_any(job.seed)
    reports = []
    labels = told_apart([each.label for each in variants])
    titles = told_apart([each.title for each in variants])
    for at, (lineup, battle) in enumerate(loaded):

        def report(done: int, before: int = at * job.count) -> None:
            if cancel and cancel.is_set():
                raise Cancelled
            if progress:
                progress(before + done, len(loaded) * job.count)

        with library.using(variants[at].files):
            played = play(battle, seed, job.count, job, report)
            reports.append(
                tallies.report(lineup, played, (labels[at], titles[at]), seed, job.count, job.career, job.rest_days)
            )
    return reports


class _Variant(NamedTuple):
    fights: list[Fight]
    files: library.Own
    label: str
    title: str


def _variants(job: Job) -> list[_Variant]:
    found = []
    in_each_game = [[fight.played_by(game) for fight in job.fights] for game in job.games] or [job.fights]
    differences = game_differences([fights[0].game for fights in in_each_game])
    for (first, *later), difference in zip(in_each_game, differences, strict=True):
        files = own_files.of([first, *later], job.rules)
        fights = [first.under(rule) for rule in job.rules] or [first]
        with library.using(files):
            titles = rule_titles([fight.party.rule for fight in fights])
        for fight, title in zip(fights, titles, strict=True):
            label = ", ".join(filter(None, [rule_label(fight.party.rule), difference]))
            found.append(_Variant([fight, *later], files, label, ", ".join(filter(None, [title, difference]))))
    return found


def play(battle: "Battle", seed: int, count: int, settings: Settings, report: Callable[[int], None]) -> list["Tally"]:
    """Gives each thread's tally. `report` hears how many have been played."""
    return play_on(players_of(battle, count, settings), seed, range(count), report)


def players_of(battle: "Battle", most: int, settings: Settings) -> list["Player"]:
    from sawbones.lab import engines

    engine = host_engine or engines.in_wasmtime
    if not settings.compiled:
        engine = engines.in_python
    elif settings.native:
        engine = engines.native
    return engine(battle, min(settings.workers or limits.WORKERS, _cores(), most))


def play_on(players: list["Player"], seed: int, runs: range, report: Callable[[int], None]) -> list["Tally"]:
    """The runs with these numbers. Gives each thread's tally of all that it has played so far."""
    shares = _Shares(seed % 2**63, runs)
    report(runs.start)
    if host_engine:
        shares.work(players[0], report)
    else:
        _in_threads(shares, players, report)
    _refuse(shares.trouble)
    return [player.tally() for player in players]


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


class _Shares:
    """Each player takes the next few fights, as many as fill a slice of time, and adds them to its own tally."""

    def __init__(self, seed: int, runs: range) -> None:
        self.seed, self.count, self.trouble = seed, runs.stop, 0
        self.taken = self.done = runs.start
        self.is_stopped = False
        self._lock = Lock()

    def work(self, player: "Player", report: Callable[[int], None] | None = None) -> None:
        size = 1
        while not (self.is_stopped or self.trouble):
            with self._lock:
                first = self.taken
                end = self.taken = min(self.count, first + size)
            if first == end:
                return
            began = perf_counter()
            trouble = player.play(self.seed, first, end)
            size = max(1, int(size * min(8, _SLICE / max(perf_counter() - began, 1e-6))))
            with self._lock:
                self.done += end - first
                self.trouble = self.trouble or trouble
            if report:
                report(self.done)


def _in_threads(shares: _Shares, players: list["Player"], report: Callable[[int], None]) -> None:
    """Compiled code cannot be stopped within a fight or a career, so Ctrl+C does not wait for the threads."""
    threads: list[Future[None]] = []
    try:
        threads.extend(_in_a_daemon(partial(shares.work, player)) for player in players)
        while wait(threads, timeout=0.1).not_done:
            report(shares.done)
    except Exception:
        shares.is_stopped = True
        wait(threads)
        raise
    finally:
        shares.is_stopped = True
    for thread in threads:
        thread.result()
    report(shares.done)


def _in_a_daemon(work: Callable[[], None]) -> Future[None]:
    """Python would wait for the threads of a ThreadPoolExecutor before it exits."""
    outcome: Future[None] = Future()

    def attempt() -> None:
        try:
            work()
        except BaseException as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    Thread(target=attempt, daemon=True).start()
    return outcome


def _refuse(trouble: int) -> None:
    from sawbones.lab.simulator import state

    if trouble == state.FULL:
        raise too_many_conditions()
    if trouble == state.ENDLESS:
        raise Refusal(
            f"A rule's timers go off more than {limits.TIMERS_IN_A_COMMAND:,} times in one wait, which is the limit."
            " Give its repeating conditions an end, or a slower pace."
        )
