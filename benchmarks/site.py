"""Builds the static site and measures it in Chromium: python benchmarks/site.py [start|taps|simulation|memory]"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from time import sleep
from timeit import timeit

import psutil
from playwright.sync_api import sync_playwright
from taps import make, open_campaign, time_taps

from sawbones.browser.build import node
from sawbones.browser.build.site import build
from sawbones.lab import charts, simulation
from sawbones.lab.fight_files import parse_fight

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from hosting import hosting, wait_for_snapshot
from serving import QUIET_BROWSER, find_chromium

VISITS = 5
SETTLING = 12  # seconds
BARE_PAGE = """<script>window.started = new Promise((resolve) =>
    (new Worker("worker.js", { type: "module" }).onmessage = () => resolve(performance.now())))</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; (await loadPyodide()).runPython("1"); postMessage(0);'
# Taps as soon as there is a table. The times are from the start of the navigation.
FIRST_TAP = """window.times = (async () => {
    const { setTimeout } = window; // the site's own ends with each page
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const until = async (met) => { while (!met()) await frame(); await frame(); return performance.now(); };
    const drawn = await until(() => document.querySelector(".creature"));
    await until(() => !document.body.inert);
    const revision = () => document.getElementById("page").dataset.revision, before = revision();
    document.getElementById("next").click();
    return [drawn, await until(() => revision() !== before)];
})()"""
SIMULATE = """async (fields) => {
    const began = performance.now();
    const { run } = await (await fetch("/odds/runs", { method: "POST", body: new URLSearchParams(fields) })).json();
    for (;;) {
        const status = await (await fetch(`/odds/runs/${run}`)).json();
        if (!status.finished) continue;
        if (status.state !== "done") throw new Error(status.message);
        const seconds = (performance.now() - began) / 1000;
        return [seconds, await (await fetch(status.html.match(/href="([^"]*[.]csv)"/)[1])).text()];
    }
}"""
FIGHT = """[[side]]
name = "party"
rule = "{}"
members = ["2 Fighters: AC 4, HD 1, hp 6, D 1d8, CON 12", "Cleric: AC 5, HD 1, hp 5, D 1d6, CON 11", "Thief: AC 7, HD 1, hp 3, D 1d6, CON 10"]
[[side]]
name = "foes"
rule = "{}"
members = ["5 goblins"]
"""  # noqa: E501


def downloads(site):
    files = json.loads((site / "version.json").read_text(encoding="utf-8"))["files"]
    table, everything = (sum(each["bytes"] for each in files if later or not each["later"]) for later in (False, True))
    print(f"download: {table / 1e6:.1f} MB for the table, {everything / 1e6:.1f} MB for everything")


def memory(what, link, profile):
    """With no debugger, which would keep a copy of every file."""
    options = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={profile}", *QUIET_BROWSER]
    with psutil.Popen([find_chromium(), *options, link], stderr=DEVNULL) as browser:
        sizes = []
        try:
            sleep(SETTLING)
            tabs = [each for each in browser.children(recursive=True) if "--type=renderer" in " ".join(each.cmdline())]
            tab = max(tabs, key=lambda each: each.memory_info().rss)
            tab.cpu_percent()
            for _ in range(5):
                sleep(1)
                info = tab.memory_full_info()
                sizes.append((info.uss / 1e6, getattr(info, "pss", info.uss) / 1e6))
            own, with_shared = max(sizes)
            print(f"memory of the tab's process, {what}, at {tab.cpu_percent():.0f}% of a core:", end=" ")
            print(f"{own:.0f} MB of its own, {with_shared:.0f} MB with its share of the browser's code")
        finally:
            browser.terminate()


def later_visits(launch, link, bare_link):
    bare, drawn, tapped = [], [], []
    for _ in range(VISITS + 1):
        with launch() as context:
            page = context.new_page()
            page.goto(bare_link)
            bare.append(page.evaluate("started"))
        with launch() as context:
            page = context.new_page()
            page.add_init_script(FIRST_TAP)
            page.goto(link)
            for times, taken in zip((drawn, tapped), page.evaluate("times"), strict=True):
                times.append(taken)
            page.wait_for_timeout(500)
    bare, drawn, tapped = (median(each[1:]) for each in (bare, drawn, tapped))
    print(f"a later visit, in a browser just started: the table is drawn in {drawn:.0f} ms")
    print(f"the first tap has worked in {tapped:.0f} ms: {tapped / bare:.2f} times bare Pyodide's {bare:.0f} ms")


def simulations(page):
    """The best of two, in turn. The site's times include the requests, and working out the report."""
    for rules, count in ((("bx", "bx"), 6_000_000), (("staunching", "mortal-wounds"), 2_000_000)):
        text = FIGHT.format(*rules)
        fields, fight = {"source": "file", "file": text, "seed": "1"}, parse_fight(text, "The fight")
        page.evaluate(SIMULATE, fields | {"count": 100_000})
        simulation.simulate(fight, 1000)
        on_site, on_one, on_all = [], [], []
        for _ in range(2):
            seconds, figures = page.evaluate(SIMULATE, fields | {"count": count})
            on_site.append(seconds)
            on_one.append(timeit(partial(simulation.simulate, fight, count, 1, 1), number=1))
            on_all.append(timeit(partial(simulation.simulate, fight, count, 1), number=1))
        on_site, on_one, on_all = map(min, (on_site, on_one, on_all))
        print(
            f"simulation, {' and '.join(rules)}: {count / on_site:,.0f} fights a second, which is"
            f" {on_one / on_site:.0%} of native on one core and {on_all / on_site:.0%} of native on {os.cpu_count()}"
        )
        native = charts.of_reports([simulation.simulate(fight, count, 1)]).csv().decode("utf-8-sig")
        print(f"the same seed gives {'the same' if figures == native else 'OTHER'} figures", flush=True)


def measure(folder, playwright):
    def launch():
        chromium = {"executable_path": find_chromium(), "args": QUIET_BROWSER}
        context = playwright.chromium.launch_persistent_context(profile, **chromium)
        context.set_default_timeout(90_000)
        return context

    @contextmanager
    def visit():
        with launch() as context:
            page = context.new_page()
            page.goto(host.link)
            page.wait_for_selector("html[data-offline]")
            yield page

    profile, parts = folder / "profile", sys.argv[1:] or ["start", "taps", "simulation", "memory"]
    build(folder / "site")
    downloads(folder / "site")
    bare = Path(shutil.copytree(node.pyodide(), folder / "bare"))
    (bare / "index.html").write_text(BARE_PAGE, encoding="utf-8")
    (bare / "worker.js").write_text(BARE_WORKER, encoding="utf-8")
    with hosting(folder / "site") as host, hosting(bare) as bare_host:
        with launch() as context:
            page = context.new_page()
            page.goto(host.link)
            page.wait_for_selector("#command")
            print(f"the first visit, from this machine: {page.evaluate('performance.now()'):.0f} ms")
            page.wait_for_selector("html[data-offline]")
            open_campaign(page, make(folder / "Forty.sawbones", 40))
            wait_for_snapshot(page, host.link)
            page.wait_for_timeout(1000)
        if "start" in parts:
            later_visits(launch, host.link, bare_host.link)
        if "memory" in parts:
            memory("at the table", host.link, profile)
            memory("with a simulation running", f"{host.link}#/odds?ask=fight&count=1000000000", profile)
        if "simulation" in parts:
            with visit() as page:
                simulations(page)
        if "taps" in parts:
            with visit() as page:
                time_taps(page, "site, 40 combatants")
                open_campaign(page, make(folder / "Long.sawbones", 40, 5000))
                time_taps(page, "site, 40 combatants, 5,000 events")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as running:
        os.environ["SAWBONES_HOME"] = scratch
        measure(Path(scratch), running)
