"""A newcomer's first minutes, with no manual."""

import pytest
from playwright.sync_api import expect


def follow_the_outline(screen):
    """Taps or fills whatever is outlined, until the example offers to clear itself away."""
    page = screen.page
    while not page.locator("#guide form").count():
        assert screen.taps < 10
        marks = page.locator("#guide [data-meant], #panel[open] [data-meant]")
        control = page.locator(marks.last.get_attribute("data-meant"))
        expect(control).to_have_css("outline-width", "3px")
        if control.get_attribute("type") == "number":
            screen.answer(page.locator("#guide strong").inner_text())
        else:
            control.click()
            screen.taps += 1
            screen.settle()


@pytest.mark.parametrize(
    ("size", "game", "rule", "taps"),
    [("phone", "B/X", "Elementary Staunching", 4), ("laptop", "Shadowdark", "Fallen foes and triage", 7)],
)
def test_from_the_first_screen_to_a_rescue_and_back(open_screen, referee, size, game, rule, taps):
    screen = open_screen(size=size)
    page = screen.page
    assert page.locator(":is(button, a, select, input):visible").count() <= 12
    for picker, title in (("#pick-game", game), ("#rule-of-party", rule)):
        page.locator(picker).click()
        page.locator("#panel .pick", has=page.get_by_text(title, exact=True)).click()
        screen.settle()
    expect(page.locator("#rule-of-party")).to_contain_text(rule)
    expect(page.locator("#rule-of-party")).to_contain_text("% die")
    assert (screen.serious_findings(), screen.scrolls_sideways()) == ([], False)

    screen.tap("Play the example fight")
    screen.taps = 0
    follow_the_outline(screen)
    assert ("will live" in screen.text("#guide"), screen.taps <= taps) == (True, True)
    assert screen.serious_findings() == []
    screen.tap("Clear the example away")
    expect(page.locator("#rule-of-party")).to_contain_text(rule)
    assert referee.campaign.creatures() == []


def test_a_pasted_party_goes_to_the_table_and_help_lists_the_keys(open_screen):
    screen = open_screen()
    page = screen.page
    screen.tap("Bring your own party")
    page.get_by_role("link", name="Paste or import a whole party").click()
    page.locator("#pasted").fill("Odo: AC 4, hp 7\nMab: AC 7, hp 3")
    expect(page.get_by_label("The party, now")).to_be_checked()

    page.locator("[data-key='?']").click()
    page.get_by_text("Keys that work here").click()
    expect(page.locator("#panel .keys")).to_contain_text("Help")
    page.get_by_role("link", name="Read on").click()
    expect(page.get_by_role("heading", name="Bring your own monsters")).to_be_in_viewport()


def test_clearing_asks_first_about_the_referees_own_work(open_screen, referee):
    referee.do("example guided", "add party Odo: hp 4", "hit Wren 3", "aid Wren --rolls 1")
    screen = open_screen(size="phone")
    assert not screen.scrolls_sideways()
    screen.tap("Clear the example away…")
    assert screen.text("#own-work") == "add party Odo: hp 4"
    screen.tap("Clear it all away")
    expect(screen.page.locator("#welcome")).to_be_visible()
