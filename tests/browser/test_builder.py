"""Making a rule with no code, on a phone."""

import pytest
from playwright.sync_api import expect

PASTED = "Our wounds (d6)\n1 Beheaded: dead.\n2-3 Gutted: dies in 1d6 turns.\n4-6 Knocked out for 2d6 rounds."


@pytest.fixture
def phone(open_screen):
    screen = open_screen("/workshop", "phone")
    screen.dead, screen.glance = screen.page.locator(".is-dead dd"), screen.page.locator("#glance")
    screen.box = lambda path: screen.page.locator(f'[data-path="{path}"]')
    screen.add = lambda path, label: screen.page.locator(f'[data-add="{path}"]').select_option(label=label)
    screen.press = lambda selector: screen.page.locator(selector).click()
    expect(screen.dead).to_have_text("27.8% 5/18")  # 2d6 − 3 is 2 or less
    return screen


def test_the_odds_move_in_sight_as_a_row_is_edited(phone):
    phone.add("rows.1.effects", "Dies")
    expect(phone.glance).to_contain_text("kills 58% of the time")  # 2d6 − 3 is 4 or less
    expect(phone.glance).to_be_in_viewport()
    phone.box("dice").fill("2d6+3")
    expect(phone.dead).to_have_text("16.7% 1/6")
    assert (phone.serious_findings(), phone.scrolls_sideways()) == ([], False)


def test_a_published_table_is_entered_saved_played_and_opened_again(phone, referee):
    """Industrial Potato's, which is credited in tests/builder."""
    for part in ("terms.0", "rows.2", "rows.1", "rows.2.effects.0"):
        phone.press(f'[data-remove="{part}"]')
    phone.box("dice").fill("d20")
    phone.box("rows.0.rolls").fill("1")
    phone.box("rows.1.rolls").fill("2-10")
    phone.add("rows.1.effects", "Dies")
    phone.box("rows.1.effects.1.test").select_option(label="on a failed death save")
    phone.add("rows.2.effects", "Is out for a time")
    phone.box("rows.2.rolls").fill("11-19")
    for row in (1, 2):
        phone.box(f"rows.{row}.effects.0.values.time").fill("2d6 turns")
    phone.press('[data-add="rows"]')
    expect(phone.box("rows.3.rolls")).to_have_value("20")
    phone.add("rows.3.effects", "Is back on some hit points")
    phone.box("rows.3.effects.0.values.amount").fill("1d6")
    phone.press("#use")  # at once, so the last thing typed must still get in
    expect(phone.page.locator("#side")).to_contain_text("party (now on Our death rule)")
    expect(phone.dead).to_contain_text("29.8%")
    referee.do("add party Rolf: hp 4", "hit Rolf 7 --rolls 20,5")
    assert referee["Rolf"].hp == 4  # of the 5 that were rolled
    phone.page.goto(phone.page.url.partition("?")[0])
    expect(phone.box("rows.1.effects.1.test")).to_have_value("not save against death")


def test_a_mistake_is_marked_blocks_saving_and_outlasts_a_reload(phone, home):
    time = phone.box("rows.2.effects.0.values.time")
    time.fill("soon")
    expect(time).to_have_attribute("aria-invalid", "true")
    phone.press("#save")
    expect(phone.page.locator("#problem")).to_contain_text('Not saved. Cannot read "soon" as a time')
    assert not (home / "rules").exists()
    phone.page.reload()
    expect(time).to_have_value("soon")
    time.fill("5 seconds")
    expect(phone.dead).to_have_text("61.1% 11/18")  # 5 to 7 now die before aid comes


def test_a_pasted_table_lands_in_the_builder_and_follows_the_code(phone):
    phone.page.get_by_text("Paste a table").click()
    phone.page.get_by_label("The table to paste").fill(PASTED)
    phone.press("#read-table")
    expect(phone.dead).to_have_text("16.7% 1/6")
    expect(phone.box("rows.1.effects.0.values.time")).to_have_value("1d6 turns")
    phone.page.get_by_label("Code", exact=True).check()
    code = phone.page.get_by_label("The rule’s text")
    assert code.evaluate("box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight")
    code.fill(code.input_value().replace("= 1d6", "= 3d4"))
    expect(phone.box("rows.1.words")).to_have_value("Gutted: dies in 3d4 turns")
    code.fill(code.input_value() + "# ours\n")
    expect(phone.page.locator("#design")).to_contain_text("more than the builder can show")


def test_rows_are_moved_and_a_removal_is_undone(phone):
    phone.press('[data-add="rows.0.down"]')
    expect(phone.box("rows.1.words")).to_have_value("Killed outright")
    expect(phone.box("rows.1.down")).to_be_focused()
    expect(phone.dead).to_have_text("30.6% 11/36")  # 2d6 − 3 is 3 or 4
    phone.press('[data-remove="rows.1"]')
    expect(phone.page.locator("#misfilled")).to_contain_text("no row covers")
    phone.box("rows.3.words").fill("Rattled")
    phone.press('[data-add="undo"]')
    expect(phone.box("rows.1.words")).to_have_value("Killed outright")
    phone.press('[data-add="undo"]')
    expect(phone.dead).to_have_text("27.8% 5/18")
    expect(phone.box("rows.4.words")).to_have_value("Rattled")
    expect(phone.page.locator('[data-add="undo"]')).to_be_disabled()


def test_a_pasted_row_needs_a_look_until_the_referee_says_what_it_does(phone):
    phone.page.get_by_text("Paste a table").click()
    phone.page.get_by_label("The table to paste").fill("Wounds (d6)\n1 Dead.\n2-3 Dying.\n4-6 Your ears ring.")
    phone.press("#read-table")
    verdict = phone.page.locator("#verdict")
    expect(verdict).to_contain_text("2 rows need a look (2-3, 4+)")
    expect(phone.dead).to_have_text("16.7% 1/6")
    assert (phone.serious_findings(), phone.scrolls_sideways()) == ([], False)
    phone.press('[data-add="rows.2.settle"]')
    phone.page.get_by_role("button", name="Make it: Dies in").click()
    expect(phone.page.locator("#misfilled")).to_contain_text("Say how long")
    phone.box("rows.1.effects.0.values.time").fill("5 secs")
    expect(verdict).to_contain_text("No mistakes")
    expect(phone.dead).to_have_text("50.0% 1/2")


def test_trying_a_fall_tells_it_and_changes_nothing(phone, referee):
    before = referee.campaign.revision
    phone.page.get_by_label("Hit points after the blow").fill("-12")
    phone.tap("Try a fall")
    expect(phone.page.locator("#tried")).to_contain_text("Rolf takes 20 damage")
    expect(phone.page.locator("#tried .ending")).to_have_text("Rolf is dead: Killed outright.")
    assert referee.campaign.revision == before


def test_a_new_rule_is_still_there_after_a_look_at_the_table(phone):
    phone.box("dice").fill("2d6+3")
    expect(phone.dead).to_have_text("2.8% 1/36")
    phone.visit("Table")
    phone.page.locator("#command").wait_for()
    phone.open_menu_with("Workshop")
    phone.page.get_by_role("link", name="Workshop").click()
    expect(phone.box("dice")).to_have_value("2d6+3")
    phone.page.get_by_role("link", name="New rule").click()
    expect(phone.box("dice")).to_have_value("2d6")
