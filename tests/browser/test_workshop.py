import re

import pytest
from playwright.sync_api import expect

from sawbones.rules import rule_files

COIN = """rule "Coin"
setting fatal = 3 "Dies on this or less"

when hit and hp <= 0:
    if d6 <= fatal: die "bad luck"
"""
HOLD_AN_ANSWER = """(address) => {
    const real = fetch;
    window.fetch = async (url, options) => {
        if (url !== address) return real(url, options);
        window.fetch = real;
        const answer = await real(url, options);
        const whole = new Response(await answer.blob(), answer);
        document.documentElement.dataset.holding = "";
        await new Promise((resolve) => (window.letGo = resolve));
        return whole;
    };
}"""


def settle(screen):
    screen.page.wait_for_selector("#answers:not([aria-busy]) .answer:not(:empty)", state="attached")


@pytest.fixture
def bench(open_screen):
    screen = open_screen("/workshop?rule=bx")
    screen.editor, screen.dead = screen.page.get_by_label("The rule’s text"), screen.page.locator(".is-dead dd")
    screen.page.get_by_label("Code", exact=True).check()
    settle(screen)
    return screen


def test_a_mistake_is_pointed_at_and_the_odds_follow_the_text(bench):
    bench.editor.fill(COIN.replace("<= fatal", "<= fatl"))
    expect(bench.page.locator("#verdict")).to_contain_text('Did you mean "fatal"?')
    expect(bench.page.locator("#held")).to_be_visible()
    assert bench.text("#verdict pre").split("\n") == ['    if d6 <= fatl: die "bad luck"', " " * 13 + "^"]
    bench.tap("Go to line 5")
    bench.page.keyboard.type("2")
    bench.page.keyboard.press("ArrowRight")
    bench.page.keyboard.press("Enter")
    assert bench.editor.input_value().endswith('if d6 <= 2:\n         die "bad luck"\n')
    expect(bench.dead).to_have_text("33.3% 1/3")


def test_a_late_answer_does_not_replace_a_newer_one(bench):
    bench.page.evaluate(HOLD_AN_ANSWER, "/workshop/odds")
    bench.editor.fill(COIN)
    bench.page.wait_for_selector("html[data-holding]")
    bench.editor.fill(COIN.replace("= 3", "= 1"))
    expect(bench.dead).to_have_text("16.7% 1/6")
    bench.page.evaluate("letGo()")
    bench.page.wait_for_timeout(200)
    expect(bench.dead).to_have_text("16.7% 1/6")


def test_a_draft_outlasts_a_live_update_a_reload_and_a_visit_to_the_table(bench, referee):
    bench.editor.fill(COIN)
    referee.do("example")
    expect(bench.page.locator(".clock")).to_contain_text("Round 1")
    expect(bench.editor).to_have_value(COIN)
    bench.page.reload()
    expect(bench.editor).to_have_value(COIN)
    for link in ("Table", "Workshop"):
        bench.visit(link)
    expect(bench.editor).to_have_value(COIN)
    bench.page.on("dialog", lambda question: question.accept())
    bench.tap("Discard")
    expect(bench.editor).to_have_value(re.compile("Dead at zero"))


def test_from_the_settings_form_to_the_table(bench, referee, home):
    bench.page.get_by_label("Start from").select_option("bleeding")
    expect(bench.dead).to_have_text("0%")
    bench.page.get_by_label("Settings", exact=True).check()
    bench.page.get_by_label("Dead at this many").fill("-3")
    bench.tap("Use it")
    expect(bench.page.locator("#side")).to_contain_text("party (now on Minus ten, 1d4 a round, but with")
    expect(bench.dead).to_have_text("100%")
    assert "dead_at = -3 " in (home / "rules" / "our-bleeding.rule").read_text(encoding="utf-8")
    referee.do("add party Rolf: AC 4, hp 4", "hit Rolf 7")
    assert referee["Rolf"].state == "dead"


def test_saving_over_another_rule_asks_first(bench, home):
    (home / "rules").mkdir(parents=True)
    (file := home / "rules" / "our-bx.rule").write_text(COIN, encoding="utf-8")
    bench.tap("Save")
    expect(bench.page.locator("#conflict")).to_be_visible()
    assert file.read_text(encoding="utf-8") == COIN
    bench.tap("Replace it")
    expect(bench.page.locator("#said")).to_have_text("Saved as our-bx.")
    assert "Dead at zero" in file.read_text(encoding="utf-8")
    bench.editor.fill(edited := f"{bench.editor.input_value()}# ours\n")
    bench.tap("Save")
    expect(bench.page.locator("#unsaved")).to_be_hidden()
    assert file.read_text(encoding="utf-8") == edited


def test_opening_downloading_and_printing_a_draft(bench):
    file = {"name": "coin.rule", "mimeType": "text/plain", "buffer": COIN.replace("\n", "\r\n").encode("utf-16")}
    bench.page.get_by_label("Open a file").set_input_files(file)
    expect(bench.dead).to_have_text("50.0% 1/2")
    with bench.page.expect_download() as download:
        bench.tap("Download")
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == ("coin.rule", COIN.encode())
    with bench.page.expect_popup() as sheet:
        bench.tap("Printable sheet")
    expect(sheet.value.locator("main")).to_contain_text("If a roll of d6 is 3 or less: you die (bad luck).")


def test_every_built_in_rule_prints_on_one_page(open_screen, server):
    page = open_screen().page
    for name in rule_files():
        page.goto(f"{server.link}workshop/sheet?rule={name}")
        expect(page.locator("main")).to_contain_text("Your chance to die")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (name, paper)


@pytest.mark.parametrize(("size", "dark"), [("laptop", False), ("phone", True)])
def test_it_is_accessible(open_screen, server, size, dark):
    screen = open_screen("/workshop?rule=staunching", size, dark)
    settle(screen)
    screen.page.get_by_text("Cheat sheet").click()
    for view in ("Settings", "Builder", "Plain words", "Code"):
        screen.page.get_by_label(view, exact=True).check()
        assert (screen.serious_findings(), screen.scrolls_sideways()) == ([], False)
    screen.page.get_by_label("The rule’s text").fill(COIN + "x" * 200)
    expect(screen.page.locator("#jump")).to_be_visible()
    assert (screen.serious_findings(), screen.scrolls_sideways()) == ([], False)
    screen.page.goto(f"{server.link}workshop/sheet?rule=trossley")
    assert (screen.serious_findings(), screen.scrolls_sideways()) == ([], False)


def test_a_new_text_does_not_replace_your_own_rule_unasked(bench, home):
    bench.editor.fill(COIN)
    bench.tap("Save")
    expect(bench.page.locator("#said")).to_have_text("Saved as our-bx.")
    bench.editor.fill(COIN.replace("Coin", "Something else"))
    bench.tap("Save")
    expect(bench.page.locator("#conflict")).to_be_visible()
    bench.page.get_by_role("link", name="New rule").click()
    expect(bench.dead).to_have_text("27.8% 5/18")  # 2d6 − 3 is 2 or less
    bench.tap("Save")
    expect(bench.page.locator("#said")).to_have_text("Saved as our-rule.")
    assert (home / "rules" / "our-bx.rule").read_text(encoding="utf-8") == COIN


@pytest.mark.parametrize("second_opens", ["before the draft", "on the draft"])
def test_two_tabs_keep_a_draft_each(bench, server, second_opens):
    other, theirs = bench.page.context.new_page(), COIN.replace("Coin", "Theirs")
    if second_opens == "on the draft":
        bench.editor.fill(COIN)
    other.goto(f"{server.link}workshop?rule=bx")
    if second_opens == "before the draft":
        bench.editor.fill(COIN)
    other.get_by_label("The rule’s text").fill(theirs)
    for page, text in ((bench.page, COIN), (other, theirs)):
        expect(page.locator("#other-drafts a")).to_have_count(1)
        page.reload()
        expect(page.get_by_label("The rule’s text")).to_have_value(text)
    other.close()
    bench.page.locator("#other-drafts a").click()
    expect(bench.editor).to_have_value(theirs)


def test_nothing_is_saved_while_a_setting_is_refused(open_screen, home):
    screen = open_screen("/workshop?rule=bleeding")
    page = screen.page
    page.get_by_label("Settings", exact=True).check()
    page.get_by_label("Dead at this many").fill("lots")
    for _ in range(2):
        screen.tap("Save")
        expect(page.locator("#problem")).to_contain_text('Not saved. The setting dead_at cannot be "lots"')
    assert not (home / "rules").exists()
    page.get_by_label("Dead at this many").fill("-4")
    screen.tap("Save")
    expect(page.locator("#said")).to_have_text("Saved as our-bleeding.")
    assert "dead_at = -4 " in (home / "rules" / "our-bleeding.rule").read_text(encoding="utf-8")


def test_settings_go_from_the_odds_page_through_the_workshop_to_the_table(open_screen, referee):
    screen = open_screen("/odds?rule=bleeding")
    screen.page.get_by_text("Settings and extra rules").click()
    screen.page.get_by_label("Dead at this many").fill("-3")
    expect(screen.page.locator(".is-dead dd")).to_have_text("100%")
    screen.page.get_by_role("link", name="Edit this rule").click()
    screen.page.wait_for_url("**/workshop?*")
    screen.page.reload()
    expect(screen.page.get_by_label("The rule’s text")).to_have_value(re.compile("dead_at = -3 "))
    screen.tap("Use it")
    expect(screen.page.locator("#side")).to_contain_text("party (now on Minus ten, 1d4 a round, but with")
    referee.do("add party Rolf: AC 4, hp 4", "hit Rolf 7")
    assert referee["Rolf"].state == "dead"


def test_a_draft_of_the_partys_rule_is_set_aside_when_they_change_rule(open_screen, referee):
    referee.do("rule party bleeding bleed=2")
    page = open_screen("/workshop?rule=side:party").page
    page.get_by_label("Code", exact=True).check()
    editor = page.get_by_label("The rule’s text")
    editor.fill(COIN)
    page.reload()
    expect(editor).to_have_value(COIN)
    referee.do("rule party minus-ten dead_at=-5")
    page.reload()
    expect(editor).to_have_value(re.compile("dead_at = -5 "))
    page.locator("#other-drafts a").click()
    expect(editor).to_have_value(COIN)
