"""Runs a simulation in a child process, so that a server never loads Numba and is never kept waiting."""

import os
import subprocess
import sys
from contextlib import suppress
from threading import Event, Thread
from typing import Literal

from pydantic import BaseModel

from sawbones.errors import Refusal
from sawbones.lab import simulation
from sawbones.lab.reports import CareerReport, FightReport
from sawbones.lab.simulation import Job


class Status(BaseModel):
    state: Literal["starting", "compiling", "running", "done", "cancelled", "failed"] = "starting"
    done: int = 0
    total: int = 0
    message: str = ""  # for the referee: why it is compiling, or why it failed
    reports: list[FightReport | CareerReport] = []

    @property
    def finished(self) -> bool:
        return self.state in ("done", "cancelled", "failed")


class Running:
    """Starts the job at once. Read `status` at any time. The child ends with its parent."""

    def __init__(self, job: Job) -> None:
        job.check()
        self.status, self._cancelled = Status(), False
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self._reader = Thread(target=self._follow, args=(job.model_dump_json().encode(),), daemon=True)
        self._reader.start()

    def _follow(self, job: bytes) -> None:
        # A child that is killed breaks the pipe, or leaves half a line.
        with suppress(OSError, ValueError), self._child as child:
            assert child.stdin and child.stdout
            child.stdin.write(job + b"\n")
            child.stdin.flush()
            for line in child.stdout:
                self.status = Status.model_validate_json(line)
        if not self.status.finished:
            failed = Status(state="failed", message="The simulator stopped unexpectedly. Try again.")
            self.status = Status(state="cancelled") if self._cancelled else failed

    def cancel(self) -> None:
        self._cancelled = True
        self._child.kill()

    def wait(self, seconds: float | None = None) -> Status:
        self._reader.join(seconds)
        return self.status


def _serve() -> None:
    def say(status: Status) -> None:
        sys.stdout.buffer.write(status.model_dump_json().encode() + b"\n")
        sys.stdout.buffer.flush()

    def watch_parent() -> None:
        with suppress(OSError):
            os.read(sys.stdin.fileno(), 1)
        orphaned.set()

    if hasattr(os, "nice"):
        os.nice(10)
    job, orphaned = Job.model_validate_json(sys.stdin.buffer.readline()), Event()

    def progress(done: int, total: int) -> None:
        # Not sooner: on Windows, loading a library can hang while another thread waits on standard input.
        if watcher.ident is None:
            watcher.start()
        say(Status(state="running", done=done, total=total))

    watcher = Thread(target=watch_parent, daemon=True)
    with suppress(simulation.Cancelled, BrokenPipeError):
        try:
            compiling = Status(state="compiling", message=simulation.COMPILING)
            reports = simulation.run(job, progress, orphaned, lambda: say(compiling))
            total = job.count * len(reports)
            say(Status(state="done", done=total, total=total, reports=reports))
        except Refusal as refusal:
            say(Status(state="failed", message=str(refusal)))


if __name__ == "__main__":
    _serve()
