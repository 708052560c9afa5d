"""The static site simulates as a computer does."""

import csv

from own_texts import EEL, FROZEN, IDA, MILD, NUMB, ZAP
from playwright.sync_api import expect
from serving import serving
from visiting import needs_the_site, visit

from sawbones.rules import Rule
from sawbones.web.lab import rule_links

pytestmark = needs_the_site
SIMULATING = 300_000


def simulated(page, link, question):
    page.goto("about:blank" if "#" not in link else f"{link}graveyard")
    page.wait_for_selector("#result", state="detached")
    page.goto(link + question)
    with page.expect_download(timeout=SIMULATING) as download:
        page.locator("#result").get_by_role("link", name="as CSV").click(timeout=SIMULATING)
    return download.value.path().read_text(encoding="utf-8")


def test_a_seed_gives_the_same_results_as_on_a_computer(host, context, referee):
    questions = ["odds?ask=fight&count=200000&seed=999999999999", "odds?ask=career&count=2000&seed=7&rule1=trossley"]
    page = visit(context, host.link)
    with serving(referee.campaign.path) as server:
        on_the_site = [simulated(page, f"{host.link}#/", each) for each in questions]
        assert on_the_site == [simulated(page, server.link, each) for each in questions]


def test_a_game_from_a_link_is_what_the_sites_workers_play_by(host, context):
    ours = Rule("ours", 'game "Ours"\nstarts from "bx"\nattack:\n    hits on: d20 + bonus >= 99\n    on 20: miss\n')
    page = visit(context, host.link)
    page.goto(rule_links.link(host.link, ours))
    expect(page.locator("#odds")).to_contain_text("Game: Ours")
    page.get_by_role("button", name="Adopt it for this campaign").click()
    expect(page.locator("#game-title")).to_have_text("Ours")
    rows = list(csv.DictReader(simulated(page, f"{host.link}#/", "odds?ask=fight&count=20").splitlines()))
    assert {(row["game"], float(row["dies"])) for row in rows} == {("Ours", 0)}


def test_own_files_in_a_saved_copy_give_the_same_results_as_on_a_computer(host, context, referee, home):
    (home / "rules").mkdir(parents=True)
    for name, text in {"zap": ZAP, "numb": NUMB, "frozen": FROZEN, "poison": MILD}.items():
        (home / "rules" / f"{name}.rule").write_text(text, encoding="utf-8")
    referee.do(IDA, EEL, "add foes Asp: AC 7, HD 1, D 1d4 + poison", "memorise Ida: zap", "adopt poison replace")
    question = "odds?ask=fight&count=5000&seed=7"
    page = visit(context, host.link)
    page.locator("#menu").click()
    page.get_by_role("button", name="Campaigns").click()
    page.get_by_label("A saved copy").set_input_files(referee.campaign.path)
    page.get_by_role("button", name="Open the file").click()
    expect(page.locator(".brand")).to_have_text("test")
    on_the_site = simulated(page, f"{host.link}#/", question)
    with serving(referee.campaign.path) as server:
        assert simulated(page, server.link, question) == on_the_site
        referee.do("adopt poison off")
        assert simulated(page, server.link, question) != on_the_site
