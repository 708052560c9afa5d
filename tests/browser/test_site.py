"""The static site's start, its versions and its addresses."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
from hosting import FOLDER, hosting, wait_for_snapshot
from mirroring import SHOWN
from playwright.sync_api import expect
from visiting import SITE, commands_in, needs_the_site, play, saved_copy, visit, worker_of

from sawbones.rules import Rule
from sawbones.web.lab import rule_links

pytestmark = needs_the_site
FROM_SNAPSHOT = """import(location.href).then(({ running }) => running)
    .then(({ pyodide }) => pyodide.runPython("import sys; 'sawbones.browser.rehearsal' in sys.modules"))"""


def test_one_visit_shows_progress_asks_no_one_else_and_then_needs_no_network(launch, tmp_path):
    with hosting(SITE) as host, launch() as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        context.add_init_script("""window.said = new Set(); new MutationObserver(() =>
            said.add(document.querySelector("#starting p")?.textContent))
            .observe(document, {subtree: true, childList: true})""")
        page = visit(context, host.link)
        assert sum("MB" in (each or "") for each in page.evaluate("[...said]")) > 2
        expect(page.locator("#site-notes")).to_have_text("Sawbones is ready for use offline.")
        assert context.new_cdp_session(page).send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        play(page, "example", "hit Rolf 9")
        assert {urlsplit(each).netloc for each in asked} == {urlsplit(host.link).netloc}
        assert [each for each in host.asked if not each.startswith(FOLDER)] == []
        wait_for_snapshot(page, host.link)

    with launch() as context:
        page = visit(context, host.link)
        expect(page.locator("#fallen")).to_contain_text("55% with first aid now")
        play(page, "next")
        assert page.locator("#site-notes").inner_text() == ""
        page.locator("#menu").click()
        page.get_by_role("button", name="Campaigns").click()
        expect(page.locator("#open-campaign p", has_text="offline")).to_have_text(
            "Sawbones is ready for use offline.", use_inner_text=True
        )
        assert worker_of(page).evaluate(FROM_SNAPSHOT)
        page.goto(f"{host.link}#/odds?ask=fight&count=1000")
        expect(page.locator("#result")).to_contain_text("1,000 fights")
        book = openpyxl.Workbook()
        for row in (["Name", "AC", "HP", "CON"], ["Ada", 7, 3, 9]):
            book.active.append(row)
        book.save(tmp_path / "party.xlsx")
        page.goto(f"{host.link}#/import")
        page.set_input_files(f"{SHOWN} #chosen", tmp_path / "party.xlsx")
        expect(page.get_by_role("button", name="Import 1 character")).to_be_visible()


def test_progress_does_not_cover_a_first_visit_that_failed(browser, tmp_path):
    site = Path(shutil.copytree(SITE, tmp_path / "site"))
    files = json.loads((site / "version.json").read_text(encoding="utf-8"))["files"]
    missing, *others = sorted(
        (each for each in files if not each["later"]), key=lambda each: "kit.css" not in each["path"]
    )
    (site / missing["source"]).unlink()
    with hosting(site) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.link)
        page.wait_for_selector("#starting [role=alert]")
        count = "(site) => caches.open(`sawbones ${site}`).then((cache) => cache.keys()).then((keys) => keys.length)"
        while page.evaluate(count, host.link) < len(others):
            page.wait_for_timeout(50)
        assert "kit.css is missing" in page.locator("#starting p").inner_text()


def test_the_table_that_is_shown_while_python_starts_is_never_an_old_one(host, context):
    def rounds_shown_on_a_visit():
        page.goto("about:blank")
        page.goto(host.link)
        page.wait_for_selector("html[data-offline] .clock")
        return page.evaluate("[...rounds].filter(Boolean)")

    context.add_init_script("""window.rounds = new Set(); new MutationObserver(() =>
        rounds.add(document.querySelector(".clock strong")?.textContent))
        .observe(document, {subtree: true, childList: true})""")
    page = visit(context, host.link)
    play(page, "example")
    assert rounds_shown_on_a_visit() == ["Round 1"]
    page.goto(f"{host.link}#/graveyard")
    page.wait_for_selector("a[aria-current]:text('Graveyard')")
    page.evaluate("""() => fetch("/do", {method: "POST", headers: {"Content-Type": "application/json"},
        body: JSON.stringify({command: "next", revision: document.getElementById("page").dataset.revision})})""")
    page.wait_for_selector(".clock:has-text('Round 2')")
    assert rounds_shown_on_a_visit() == ["Round 2"]


def test_a_new_version_waits_for_the_end_of_the_fight_and_for_a_tap(host, launch, tmp_path):
    with launch() as context:
        play(visit(context, host.link), "example")
    host.site = Path(shutil.copytree(SITE, tmp_path / "newer"))
    version = json.loads((host.site / "version.json").read_text(encoding="utf-8"))
    old = version["folders"]["static"]
    (host.site / old).rename(host.site / "files/static-newer")
    for name in ("version.json", "index.html"):
        text = (host.site / name).read_text(encoding="utf-8")
        text = text.replace(old, "files/static-newer/").replace(version["id"], "newer")
        (host.site / name).write_text(text, encoding="utf-8")

    def running():
        return json.loads(page.locator("#version").text_content())["id"]

    with launch() as context:
        page = visit(context, host.link)
        while sum("static-newer" in each for each in host.asked) < len(list(host.site.glob("files/static-newer/*"))):
            page.wait_for_timeout(50)
        play(page, "next", "next")
        workers = []
        page.on("worker", lambda worker: workers.append(worker.url))
        with page.expect_event("load"):
            context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
        page.wait_for_selector("html[data-offline] .clock")
        assert running() == version["id"] and sum(each.endswith("/worker.js") for each in workers) == 1
        assert page.locator("#site-notes").inner_text() == ""
        play(page, "kill foes", "end")
        page.get_by_role("button", name="Not now").click()
    with launch() as context:
        page = visit(context, host.link)
        assert running() == version["id"]
        with page.expect_event("load"):
            page.get_by_role("button", name="Use it now").click()
        page.wait_for_selector("html[data-offline]")
        assert running() == "newer" and commands_in(saved_copy(page))[-1] == "end"


def test_the_sheet_of_an_unsaved_rule_is_the_same_after_a_reload_and_back(host, context):
    page = visit(context, host.link)
    page.goto(f"{host.link}#/workshop?rule=bx")
    page.locator(f"{SHOWN} [name=view][value=text]").check()
    page.get_by_label("The rule’s text").fill('rule "Coin"\n\nwhen hit and hp <= 0:\n    if d6 <= 3: die "bad luck"\n')
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Print or send").click()
        page.get_by_role("button", name="Printable sheet").click()
    sheet = opened.value
    title = sheet.locator(".handout h1")
    expect(title).to_have_text("Coin")
    sheet.reload()
    expect(title).to_have_text("Coin")
    sheet.get_by_role("link", name="Workshop").click()
    expect(sheet.locator(".is-dead dd")).to_have_text("50.0% 1/2")
    sheet.go_back()
    expect(title).to_have_text("Coin")


def test_one_tab_follows_links_to_two_rules_and_goes_back(host, context):
    def link(title):
        return rule_links.link(
            host.link, Rule("coin", f'rule "{title}"\n\nwhen hit and hp <= 0:\n    die "bad luck"\n')
        )

    page = visit(context, host.link)
    title = page.locator("#rule h1")
    page.goto(link("First"))
    expect(title).to_have_text("First")
    page.goto(link("Second").replace("/rule#", "/rule%23"))
    expect(title).to_have_text("Second")
    page.go_back()
    expect(title).to_have_text("First")
    page.go_back()
    expect(page.locator("#welcome")).to_be_visible()
