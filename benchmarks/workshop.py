"""Times the workshop and the odds page in Chromium, and a tap at the table while they work hard."""

import os
import statistics
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from sawbones.campaign import Campaign

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from serving import QUIET_BROWSER, find_chromium, serving

SETTLED = "document.querySelector('#answers:not([aria-busy]) .answer:last-of-type:not(:empty)')"
# Too many outcomes for exact odds, so it runs until the budget is spent.
HEAVY = """rule "Heavy"
counter luck for ever
when hit and hp <= 0: gain dying
condition dying "Dying", helpless:
    every round:
        luck += d100
        hp -= d20
        if d100 = 1 and luck + hp = 77: die
"""
TYPE = """async (text) => {
  const box = document.querySelector("[name=text]"), began = performance.now();
  box.value = text;
  box.dispatchEvent(new Event("input"));
  while (document.querySelector("#answers[aria-busy]")) await new Promise((go) => setTimeout(go, 2));
  return performance.now() - began;
}"""
TAP = """async () => {
  const began = performance.now();
  document.querySelector("#next").click();
  while (document.body.hasAttribute("aria-busy")) await new Promise((go) => setTimeout(go, 1));
  return performance.now() - began;
}"""


def say(name: str, times: list[float]) -> None:
    print(f"{name:48} median {statistics.median(times):6.0f} ms, worst {max(times):6.0f} ms", flush=True)


def opening(page: Page, link: str) -> float:
    began = perf_counter()
    page.goto(link)
    page.wait_for_function(f"() => {SETTLED}", timeout=120_000)
    return 1000 * (perf_counter() - began)


def saving(page: Page) -> float:
    began = perf_counter()
    with page.expect_download():
        page.get_by_text("PNG").first.click()
    return 1000 * (perf_counter() - began)


def time_pages(page: Page, link: str) -> None:
    say("open the workshop, first time", [opening(page, f"{link}workshop")])
    for rule in ("staunching", "trossley", "scars", "death-saves"):
        opening(page, f"{link}workshop?rule={rule}")
        text = page.input_value("[name=text]")
        say(f"keystroke to odds: {rule}", [page.evaluate(TYPE, f"{text}# {at}\n") for at in range(5)])
    say("keystroke to mistake", [page.evaluate(TYPE, f"{text}x{at}\n") for at in range(5)])
    for question in ("fall", "compare", "compare&all=yes", "dice&dice=100d6", "fight", "career"):
        say(f"open odds?ask={question}", [opening(page, f"{link}odds?ask={question}") for _ in range(3)])
    say("save a PNG", [saving(page) for _ in range(4)])


def time_taps(table: Page, page: Page, link: str) -> None:
    opening(page, f"{link}workshop?rule=staunching")
    page.check("[name=view][value=text]")
    say("tap, nothing running", [table.evaluate(TAP) for _ in range(20)])
    times = []
    for at in range(4):
        page.fill("[name=text]", f"{HEAVY}# {at}\n")
        page.wait_for_timeout(300)
        times += [table.evaluate(TAP) for _ in range(5)]
        assert page.locator("#answers[aria-busy]").count(), "the odds were over too soon"
    say("tap, heavy odds in the workshop", times)
    opening(page, f"{link}odds")
    chart = page.get_by_text("PNG").first.get_attribute("href")
    page.evaluate("(link) => void (async () => { for (;;) await fetch(link); })()", chart)
    say("tap, drawing charts", [table.evaluate(TAP) for _ in range(20)])
    page.goto(f"{link}odds?ask=fight&count=1000000000")
    page.locator("#progress-words", has_text="Played").wait_for()
    say("tap, simulating on every core", [table.evaluate(TAP) for _ in range(20)])


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["SAWBONES_HOME"] = home
        with Campaign.create(Path(home) / "timed.sawbones") as campaign:
            campaign.do("example")
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_BROWSER)
        with serving(campaign.path) as server:
            page, table = browser.new_page(), browser.new_page()
            table.goto(server.link)
            time_pages(page, server.link)
            time_taps(table, page, server.link)


if __name__ == "__main__":
    main()
