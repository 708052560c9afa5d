"""Installs the peers in a temporary folder, and times things by the processor's clock."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time


def best_of(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        began = process_time()
        work()
        times.append(process_time() - began)
    return min(times)


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@contextmanager
def python_peer(package: str) -> Iterator[Callable[[str, str], float | None]]:
    """Gives a timer of one statement, after a set-up. Never beside Sawbones: d20's lark-parser would replace Lark."""
    with TemporaryDirectory() as folder:
        output(sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, package)
        yield lambda setup, statement: time_alone(f"import sys; sys.path.insert(0, {folder!r}); {setup}", statement)


_TIMER = """
import sys, time, timeit, warnings
warnings.simplefilter("ignore")
exec(sys.argv[1])
timer = timeit.Timer(sys.argv[2], timer=time.process_time, globals=globals())
once = timer.timeit(1)
number = max(1, min(20_000, int(0.2 / max(timer.timeit(1), 1e-6)))) if once < 1 else 0
print(min(timer.repeat(5, number)) / number if number else once)
"""


def time_alone(setup: str, statement: str) -> float | None:
    """Seconds for a statement in a new process, or None if it takes more than a minute."""
    try:
        command = [sys.executable, "-c", _TIMER, setup, statement]
        return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=60).stdout)
    except subprocess.TimeoutExpired:
        return None


def combat_peer(fights: int = 100_000) -> dict[str, float]:
    """Fights a second in npm's dnd-combat-simulator, with its own choice of targets and with random ones."""
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        sys.exit("This benchmark needs Node and npm, to run its peer.")
    with TemporaryDirectory() as folder:
        output(npm, "install", "--silent", "--ignore-scripts", "--prefix", folder, "dnd-combat-simulator@0.3.15")
        script, package = (
            Path(__file__).with_name("peer_combat.js"),
            Path(folder, "node_modules", "dnd-combat-simulator"),
        )
        return {
            targets: max(json.loads(output(node, script, package, fights, targets))["rate"] for _ in range(2))
            for targets in ("own", "random")
        }
