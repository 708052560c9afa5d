"""Timing Python, the command line and Chromium. Each timer gives milliseconds, and the words that were shown."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter

from playwright.sync_api import sync_playwright
from taps import open_campaign

from sawbones.campaign import Campaign

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from hosting import hosting
from serving import QUIET_BROWSER, find_chromium, serving

SETTLED = "html:not([data-loading]) > body:not([inert], [aria-busy], :has(#starting))"
# From the user's first event to the frame that shows what is awaited. Storage carries both over to another page.
STOPWATCH = """{
    const { setTimeout } = window; // the site's own ends with each page
    const now = () => performance.timeOrigin + performance.now();
    for (const type of ["click", "input", "keydown"]) addEventListener(type, () => (sessionStorage.began ||= now()), true);
    new MutationObserver(() => {
        const { began, awaited } = sessionStorage;
        if (!began || !awaited || !document.querySelector(awaited)) return;
        sessionStorage.awaited = "";
        requestAnimationFrame(() => setTimeout(() => (sessionStorage.took = now() - began)));
    }).observe(document, { attributes: true, childList: true, subtree: true });
}"""  # noqa: E501
LEAVE = """(_, address) => {
    document.body.dataset.left = "";
    (window.pageLocation ?? location).assign(address);
}"""
PASTE = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true }));
}"""


def timed(action, *arguments, **options):
    start = perf_counter()
    result = action(*arguments, **options)
    return 1000 * (perf_counter() - start), str(result)


def sawbones(*words):
    """A whole process."""
    return timed(subprocess.check_output, [sys.executable, "-m", "sawbones", *map(str, words)], encoding="utf-8")


class Tab:
    """The referee's page, from the local server or on the static site."""

    def __init__(self, page, start_again):
        self.page, self.start_again = page, start_again

    def go(self, address, until="#page"):
        self.page.wait_for_selector(f"{SETTLED} #page", state="attached").evaluate(LEAVE, address)
        self.page.wait_for_selector(f"{SETTLED}:not([data-left]) {until}", state="attached")
        self.page.wait_for_load_state()  # until then, its scripts would miss a tap

    def open(self, path):
        self.go("/")
        open_campaign(self.page, path)

    def time(self, action, until, pause=50):
        """`until` selects something that is on the page only once the work is done."""
        self.page.wait_for_timeout(pause)
        awaited = f"{SETTLED} :is({until}, #problem:not([hidden]), #trouble:not([hidden]))"
        self.page.evaluate("(awaited) => void Object.assign(sessionStorage, {awaited, began: '', took: ''})", awaited)
        action()
        took = float(self.page.wait_for_function("() => sessionStorage.took").json_value())
        assert not (trouble := self.page.locator("#problem:visible, #trouble:visible, .question").all_inner_texts()), (
            trouble
        )
        return took, self.page.text_content("body")

    def tap(self, selector, until):
        return self.time(lambda: self.page.locator(selector).first.evaluate("(control) => control.click()"), until)

    def changed(self):
        return f'#page:not([data-revision="{self.page.get_attribute("#page", "data-revision")}"])'

    def do(self, command):
        self.page.fill("#command input", command)
        return self.time(lambda: self.page.keyboard.press("Enter"), self.changed())

    def undo(self):
        if not self.page.locator("body:not(:has(dialog[open])) #undo").count():
            self.go("/", "#undo")
        self.time(lambda: self.page.dispatch_event("#undo", "click"), self.changed(), pause=0)

    def paste(self, text, until="#store"):
        self.go("/import", "#pasted")
        return self.time(lambda: self.page.locator("#pasted").evaluate(PASTE, text), until)


@contextmanager
def in_chromium(site=None):
    with sync_playwright() as playwright, ExitStack() as running:
        page = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_BROWSER).new_page()
        page.set_default_timeout(60_000)
        page.add_init_script(STOPWATCH)
        with Campaign.create("Empty") as empty:
            empty.do("add party Rolf: hp 4")

        def serve():
            running.close()
            page.goto(running.enter_context(serving(empty.path)).link)

        if site:
            page.goto(running.enter_context(hosting(site)).link)
            page.wait_for_selector("html[data-offline]")
        else:
            serve()
        page.wait_for_timeout(4000)  # for what is loaded in the background
        yield Tab(page, page.reload if site else serve)
