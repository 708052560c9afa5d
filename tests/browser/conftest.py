"""With SAWBONES_SITE set to the folder of a built site, these fixtures use that in place of the local server."""

import os
import shutil
from functools import partial

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from forking import forking
from hosting import hosting, wait_for_snapshot
from mirroring import SHOWN, Mirror, StandIn, wait_as_for_real_pages
from playwright.sync_api import expect, sync_playwright
from serving import QUIET_BROWSER, find_chromium
from visiting import SITE, launched, visit

from sawbones.web.links import Keys

LAPTOP, TABLET, PHONE = (1280, 720), (820, 1180), (390, 844)
MENU_WITH = """(page, name) => {
    const all = [...page.getRootNode().querySelectorAll("button, a")];
    const named = all.filter((each) => (each.ariaLabel ?? each.textContent) === name);
    if (page.getRootNode().querySelector("dialog:modal") || named.some((each) => each.checkVisibility())) return null;
    const openers = [...page.querySelectorAll("[popovertarget]")].filter((each) => each.checkVisibility());
    const menus = openers.map((each) => each.popoverTargetElement);
    return menus.find((menu) => named.some((each) => menu.contains(each)))?.id;
}"""
SERIOUS_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false });
    const serious = violations.filter((each) => ["serious", "critical"].includes(each.impact));
    return serious.map((each) => [each.id, each.nodes.map((node) => node.html)]);
}"""


# Not for the whole session, since Playwright's event loop would upset other tests.
@pytest.fixture(scope="package")
def browser():
    # The shell is the same engine with no window round it, and opens a page in half the time.
    path = os.environ.get("SAWBONES_CHROMIUM") or shutil.which("chromium-headless-shell") or find_chromium()
    if path is None:
        message = "No Chromium or Chrome on PATH. Set SAWBONES_CHROMIUM to run the browser tests."
        pytest.fail(message) if os.environ.get("SAWBONES_REQUIRE_BROWSER") else pytest.skip(message)
    expect.set_options(timeout=60_000)  # slow work starts a Python of its own, at low priority
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET_BROWSER, "--disable-gpu"])


@pytest.fixture(scope="package")
def serving():
    with forking() as serve:
        yield serve


@pytest.fixture(scope="package")
def stand_in(browser):
    with hosting(SITE, Mirror) as host:
        yield StandIn(host)


@pytest.fixture
def server(referee, request, monkeypatch):
    """Serves the `referee` fixture's campaign, so a test can set up and check through either."""
    if not SITE:
        with request.getfixturevalue("serving")(referee.campaign.path) as running:
            yield running
        return
    site = request.getfixturevalue("stand_in")
    wait_as_for_real_pages(monkeypatch)
    Keys().players(referee.campaign.id)  # as the server does at its start, or the test and the site may each make one
    site.start_test(referee.campaign.path)
    yield site
    site.end_test()
    assert site.errors == []


@pytest.fixture(scope="package")
def visited(browser, tmp_path_factory):
    """A host, and the profile of a browser that has been there once. A first visit takes five times as long."""
    profile = tmp_path_factory.mktemp("visited")
    with hosting(SITE) as running:
        with launched(browser, profile) as context:
            wait_for_snapshot(visit(context, running.link), running.link)
        yield running, profile


@pytest.fixture
def host(visited, tmp_path):
    running, profile = visited
    running.site, running.asked = SITE, []
    shutil.copytree(profile, tmp_path / "profile", symlinks=True)
    yield running
    shutil.rmtree(tmp_path / "profile", ignore_errors=True)


@pytest.fixture
def launch(browser, tmp_path):
    """Starts a browser, each time with the same profile."""
    return partial(launched, browser, tmp_path / "profile")


@pytest.fixture
def context(host, launch):
    with launch() as running:
        yield running


class Screen:
    """A page, driven as a referee would drive it. `taps` counts taps and typed numbers."""

    def __init__(self, page):
        self.page, self.taps, self.errors = page, 0, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("response", lambda answer: answer.status >= 500 and self.errors.append(answer.url))

    def settle(self):
        self.page.wait_for_selector(f"{SHOWN}:not([aria-busy])")

    def tap(self, name, within="body"):
        self.open_menu_with(name)
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()
        self.taps += 1
        self.settle()

    def touch(self, x, y):
        """Playwright's own touchscreen is a context's, and on the site screens of all sizes share one."""
        device = self.page.context.new_cdp_session(self.page)
        device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def open_menu_with(self, name):
        """The tools and the other pages are in menus."""
        opener = self.page.locator("#page").evaluate(MENU_WITH, name) if self.page.locator("#menu").count() else None
        if opener:
            self.page.locator(f"[popovertarget={opener}]").click()
            self.taps += 1

    def visit(self, name):
        self.open_menu_with(name)
        self.page.get_by_role("link", name=name, exact=True).click()
        self.page.wait_for_selector(f"{SHOWN} #pages [aria-current][aria-label='{name}']", state="attached")
        self.page.wait_for_load_state()

    def choose_rule(self, side, name):
        """With the house rules open."""
        self.page.locator(f"#rule-of-{side}").click()
        self.page.locator(f".picks [data-fields*='\"{name}\"']").click()
        self.settle()

    def pick(self, creature):
        self.page.locator(".creature", has=self.page.get_by_text(creature, exact=True)).click()
        self.taps += 1
        self.settle()
        self.page.wait_for_selector("dialog[open]")

    def answer(self, number):
        self.page.locator(".question input").fill(str(number))
        self.page.keyboard.press("Enter")
        self.taps += 1
        self.settle()

    def type(self, *commands):
        for command in commands:
            self.page.locator("#command input").fill(command)
            self.page.keyboard.press("Enter")
            self.settle()

    def text(self, selector="body"):
        return self.page.locator(selector).inner_text()

    def serious_findings(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        return self.page.evaluate(SERIOUS_FINDINGS)

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]


@pytest.fixture
def open_screen(browser, server):
    """open_screen(path or link, size="laptop" | "tablet" | "phone", dark=False). A script error fails the test."""
    screens = []

    def open_(path="", size="laptop", dark=False):
        width, height = {"laptop": LAPTOP, "tablet": TABLET, "phone": PHONE}[size]
        touch = size != "laptop"
        if SITE:
            page = server.new_page(browser, width, height, touch, dark)
        else:
            looks = {"viewport": {"width": width, "height": height}, "color_scheme": "dark" if dark else "light"}
            page = browser.new_context(**looks, has_touch=touch, is_mobile=touch).new_page()
        screens.append(Screen(page))
        screens[-1].page.goto(path if "://" in path else server.link + path.lstrip("/"))
        screens[-1].page.evaluate("document.fonts.ready.then(() => true)")
        return screens[-1]

    yield open_
    for screen in [] if SITE else screens:
        screen.page.context.close()
    assert [error for screen in screens for error in screen.errors] == []
