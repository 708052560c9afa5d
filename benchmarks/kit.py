"""How long each generator takes, as the page calls it: a new Kit for each request. Run: python benchmarks/kit.py"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

from sawbones.catalog.bestiary import search
from sawbones.kit.generators import generate
from sawbones.kit.kit import Kit

CASES = (
    ("character", {}, 1),
    ("character", {"class": "magic-user", "level": 14}, 1),
    ("hireling", {}, 6),
    ("encounter", {}, 1),
    ("encounter", {"terrain": "forest", "groups": 2}, 1),
    ("encounter", {"terrain": "swamp"}, 20),
    ("treasure", {"type": "H"}, 1),
    ("dungeon", {}, 1),
    ("dungeon", {"rooms": 14, "level": 8}, 1),
    ("village", {}, 1),
    ("oddment", {}, 1),
)
FIRST_MUSTER = """
import time, sawbones.dice, sawbones.combat.statblock
start = time.perf_counter()
from sawbones.catalog.bestiary import muster
muster("6 goblins")
print(time.perf_counter() - start)
"""


def report(label: str, seconds: list[float]) -> None:
    print(f"{label:<62} median {median(seconds) * 1000:6.1f} ms   worst {max(seconds) * 1000:6.1f} ms")


def timed(action: Callable[[int], object], runs: int = 50) -> list[float]:
    action(runs)
    seconds = []
    for seed in range(runs):
        start = perf_counter()
        action(seed)
        seconds.append(perf_counter() - start)
    return seconds


def request(name: str, options: dict[str, object], count: int, seed: int) -> list[str]:
    return [str(result) for result in generate(Kit(seed), name, options, count)]


def python(*arguments: str) -> bytes:
    return subprocess.check_output([sys.executable, *arguments])


if __name__ == "__main__":
    for name, options, count in CASES:
        report(f"{count} × {name} {options or ''}", timed(partial(request, name, options, count)))
    report("the whole bestiary", timed(lambda _: search(), 10))
    report("first muster in a process, with imports", [float(python("-c", FIRST_MUSTER)) for _ in range(5)])
    report(
        "sawbones generate dungeon, whole process", timed(lambda _: python("-m", "sawbones", "generate", "dungeon"), 3)
    )
