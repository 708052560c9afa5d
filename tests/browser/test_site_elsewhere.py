"""The static site in Firefox and in WebKit, which Safari is built on."""

import os
import shutil
import time

import drivers
import pytest
from hosting import hosting
from mirroring import SHOWN
from visiting import SITE, needs_the_site

pytestmark = needs_the_site
TYPE = """async (command) => {
    const box = document.querySelector("#command input");
    box.value = command;
    box.form.requestSubmit();
}"""
READY = f"html[data-offline]{SHOWN.removeprefix('html')}"


def wait_for(browser, selector):
    """Gives the page's words."""
    until = time.monotonic() + drivers.SECONDS
    while True:
        found, words = browser.run("async (it) => [!!document.querySelector(it), document.body.textContent]", selector)
        if found:
            return words
        assert "Sawbones has stopped" not in words and "could not start" not in words, words
        assert time.monotonic() < until, f"No {selector} in: {words}"
        time.sleep(0.3)


def play(browser, *commands):
    wait_for(browser, READY)
    for command in commands:
        browser.run(TYPE, command)
        words = wait_for(browser, "body:not([aria-busy])")
    return words


@pytest.mark.parametrize(("start", "name"), [(drivers.firefox, "firefox-esr"), (drivers.webkit, "WebKitWebDriver")])
def test_a_fight_a_reload_and_an_offline_start(start, name, tmp_path):
    if not (program := shutil.which(name)):
        (pytest.fail if os.environ.get("SAWBONES_REQUIRE_BROWSER") else pytest.skip)(f"No {name} on PATH.")

    def load(link):
        time.sleep(1)  # or the table that is shown while Python starts is not yet the latest
        browser.open("about:blank")
        browser.open(link)

    with start(program, tmp_path) as browser:
        with hosting(SITE) as host:
            load(host.link)
            assert "11 rounds (1:50)" in play(browser, "example", "hit Rolf 9")
            load(host.link)
            assert "10 rounds (1:40)" in play(browser, "next")
        load(host.link)
        assert "CON 11 → 10" in play(browser, "aid Rolf --rolls 3")
        browser.open(f"{host.link}#/odds?ask=fight&count=1000")
        assert "1,000 fights" in wait_for(browser, "#result .boxes")
