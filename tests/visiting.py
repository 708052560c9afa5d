"""Visiting the static site with the browser's real storage. SAWBONES_SITE names a built site."""

import os
from contextlib import contextmanager, suppress

import pytest
from mirroring import SHOWN
from playwright.sync_api import Error, expect
from serving import QUIET_BROWSER, find_chromium

from sawbones.campaign import Campaign

SITE = os.environ.get("SAWBONES_SITE")
pytestmark = pytest.mark.skipif(not SITE, reason="Build the site, and set SAWBONES_SITE to its folder.")
needs_the_site = pytest.mark.skipif(not SITE, reason="Build the site, and set SAWBONES_SITE to its folder.")
SLOW = 120_000  # milliseconds, for starting Python on a busy machine
# Gives what the page then says is wrong, if anything.
TYPE = """async (command) => {
    const box = document.querySelector("#command input");
    box.value = command;
    box.form.requestSubmit();
    while (document.body.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 2));
    return document.getElementById("problem").hidden ? "" : document.getElementById("problem").textContent;
}"""
FILES = "import(location.href).then(({ running }) => running).then(({ disk }) => [...disk.files().keys()])"


@contextmanager
def launched(browser, profile, **device):
    expect.set_options(timeout=SLOW)
    context = browser.browser_type.launch_persistent_context(
        profile, executable_path=find_chromium(), args=QUIET_BROWSER, **device
    )
    context.set_default_timeout(SLOW)
    try:
        yield context
    finally:
        with suppress(Error):
            context.close()


def visit(context, link):
    page = context.new_page()
    page.goto(link)
    page.wait_for_selector("html[data-offline]")
    # The table is first drawn as it was last seen.
    revision = page.evaluate("fetch('/').then((answer) => answer.headers.get('Sawbones-Revision'))")
    page.wait_for_selector(f"#page[data-revision='{revision}']")
    return page


def play(page, *commands):
    page.wait_for_selector(SHOWN)
    for command in commands:
        assert page.evaluate(TYPE, command) == "", command


def saved_copy(page):
    page.locator("#menu").click()
    page.get_by_role("button", name="Campaigns").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a copy").click()
    page.keyboard.press("Escape")
    return Campaign(download.value.path())


def commands_in(campaign):
    with campaign, campaign.reading():
        campaign.store.check(whole=True)
        return [event.command for event in campaign.store.history()]


def worker_of(page):
    return next(each for each in page.workers if each.url.endswith("/worker.js"))
