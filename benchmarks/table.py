"""Times the table through the library and the page, with players watching: python benchmarks/table.py [library|page]"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from threading import Thread

import httpx
from platformdirs import user_cache_path
from taps import make, report, time_taps

from sawbones.campaign import Campaign

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from serving import QUIET_BROWSER, find_chromium, serving


def timed(action, times):
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        action()
        spans.append((time.perf_counter() - start) * 1000)
    return spans


def library(name, path):
    report(f"library, {name}: open", timed(lambda: Campaign(path).close(), 10))
    with Campaign(path) as campaign:
        campaign.do("hit Hero 1 1")
        for command in ("hit Hero 1 20", "next", "hit orcs 9"):
            pairs = [
                (timed(lambda c=command: campaign.do(c), 1)[0], timed(lambda: campaign.do("undo"), 1)[0])
                for _ in range(40)
            ]
            report(f"library, {name}: {command}", [done for done, _ in pairs])
        report(f"library, {name}: undo of that", [undone for _, undone in pairs])


def watch(link):
    try:
        with httpx.Client(timeout=None, trust_env=False) as phone:
            seen = ""
            while True:
                seen = phone.get(f"{link}/board", params={"seen": seen}).json()["version"]
    except httpx.HTTPError:
        pass  # the server has been stopped


def page(name, path):
    from playwright.sync_api import sync_playwright

    def first_page():
        with serving(path) as server:
            client.get(server.link).raise_for_status()

    client = httpx.Client(trust_env=False)
    report(f"page, {name}: command to first page", timed(first_page, 5))
    with serving(path) as server, sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_BROWSER).new_page()
        tab.goto(server.link)
        tab.click("#menu")
        tab.click("text='Players'")
        for _ in range(8):
            Thread(target=watch, args=[tab.get_attribute("dialog a[target]", "href")], daemon=True).start()
        tab.click("[data-close]")
        time_taps(tab, f"page, {name}, 8 viewers")
        for other in ("journal", "journal/log", "graveyard"):
            report(f"page, {name}: fetch /{other}", timed(lambda at=other: client.get(server.link + at), 3))
        if (status := Path(f"/proc/{server.process.pid}/status")).exists():
            peak = next(line.split()[1] for line in status.read_text().splitlines() if line.startswith("VmHWM"))
            print(f"page, {name}: the server's peak memory is {int(peak) / 1000:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SAWBONES_HOME"] = folder
        sizes = {"16 combatants": (16, 0), "40 combatants": (40, 0), "160 combatants": (160, 0)}
        for name, size in (sizes | {"100,000 events": (40, 100_000)}).items():
            # The largest takes minutes to play, so it is made once and copied.
            made = user_cache_path("Sawbones", appauthor=False) / "benchmark-{}-{}.sawbones".format(*size)
            if not made.exists():
                made.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(make(Path(folder, made.name), *size), made)  # so that a stopped run leaves no half
            path = Path(shutil.copy(made, folder))
            print(f"\n{name}: {path.stat().st_size / 1e6:.1f} MB")
            for part in (library, page):
                if part.__name__ in (sys.argv[1:] or [part.__name__]):
                    part(name, path)
