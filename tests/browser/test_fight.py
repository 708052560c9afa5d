"""The fight screen: how few taps a round takes, what fits, and that nothing moves."""

import pytest
from playwright.sync_api import expect

PARTY = [f"add party {name}: AC 4, hp 40, CON 12" for name in ("Brand", "Thora", "Osk", "Pip")]
PARTY += ["add party Ida: level 3 magic-user, hp 30, spells: sleep"]
PARTY += ["add party Malice: hp 30, Att 1 × sword (1d8) or 1 × short bow (1d6)"]
FOES = ["add foes 25 kobolds", "add foes troll"]
PLACES = """() => [...document.querySelectorAll(".side button, #bar > button")]
    .filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round))"""


@pytest.fixture
def fight(referee):
    referee.do(*PARTY, *FOES, "fight")


def open_panel(screen, name, within="body"):
    screen.tap(name, within)
    screen.page.wait_for_selector("dialog[open]")


def taps(screen):
    spent, screen.taps = screen.taps, 0
    return spent


def last_blows(referee):
    return [detail for line in referee.campaign.log(1) for detail in line.details if " attacks " in detail]


@pytest.mark.parametrize("size", ["laptop", "phone"])
def test_an_attack_with_any_weapon_takes_four_taps_then_three_and_a_sides_one(open_screen, referee, fight, size):
    screen, hp = open_screen(size=size), referee["Troll"].hp
    open_panel(screen, "Attack with Malice")
    screen.tap("Troll", "[aria-label='With short bow']")
    screen.tap("19", ".question")
    screen.tap("6", ".question")
    assert (taps(screen), referee["Troll"].hp) == (4, hp - 6)
    screen.tap("Next round")
    screen.taps, hp = 0, referee["Troll"].hp
    screen.tap("Malice attacks Troll again")
    assert "short bow" in screen.text(".question h2")
    screen.tap("18", ".question")
    screen.tap("2", ".question")
    assert (taps(screen), referee["Troll"].hp) == (3, hp - 2)
    screen.tap("All attack", "#side-foes")
    assert (taps(screen), len(last_blows(referee))) == (1, 28)
    summary = screen.page.locator("#log li" if size == "laptop" else "#latest span").filter(has_text="of 28 hit")
    expect(summary).to_contain_text("Kobolds 1–25 and Troll attack")
    expect(summary).to_be_in_viewport()


def test_a_casters_row_opens_their_spells(open_screen, referee, fight):
    screen = open_screen()
    assert screen.page.locator(".magic-deed").count() == 1
    open_panel(screen, "Cast: Ida")
    expect(screen.page.locator("dialog").get_by_role("button", name="Sleep")).to_be_visible()


def test_some_of_a_mob_attack_and_then_the_rest(open_screen, referee, fight):
    screen = open_screen()
    open_panel(screen, "Pick some of the Kobolds")
    screen.page.get_by_label("A range, or how many").fill("k5-k16")
    screen.page.get_by_label("at Brand").check()
    screen.tap("Attack", "dialog")
    assert [each.split(" (")[0] for each in last_blows(referee)] == [f"Kobold {n} attacks Brand" for n in range(5, 17)]
    open_panel(screen, "Pick some of the Kobolds")
    screen.page.get_by_label("A range, or how many").fill("6")
    screen.tap("Flee", "dialog")
    fled = [each.name for each in referee.campaign.creatures() if each.standing]
    assert fled == [f"Kobold {number}" for number in (1, 2, 3, 4, 17, 18)]
    screen.tap("Attack with the Kobolds")
    assert len(last_blows(referee)) == 7
    open_panel(screen, "Pick some of the Kobolds")
    screen.tap("None", "dialog")
    screen.page.locator("dialog").get_by_label("Kobold 9", exact=True).check()
    screen.tap("Morale", "dialog")
    assert "Morale of Kobold 9: 2d6" in screen.text()


def test_a_marching_order_is_set_by_taps_and_gaps_fill(open_screen, referee, fight):
    screen = open_screen(size="phone")
    open_panel(screen, "Ranks")
    for place in ("Ida in rank 2", "Pip in rank 3", "Brand in rank 2", "Osk in rank 2", "2 abreast"):
        screen.tap(place, "dialog")
    screen.tap("Close")
    front = screen.page.locator("#side-party [data-rank='1'] .name")
    assert (front.all_inner_texts(), screen.page.locator(".members .front").count()) == (["Thora", "Malice"], 2)
    screen.type("give Thora paralysed")
    assert front.all_inner_texts() == ["Malice", "Osk"]
    screen.type("kill foes", "end", "cure Thora paralysed")
    assert front.all_inner_texts() == ["Thora", "Malice"]


def test_six_against_25_kobolds_and_a_troll_fit_a_laptop(open_screen, referee, fight):
    referee.do("rank party: Brand, Thora / Osk", "timer Torch", "initiative", "hit k1-k9 9", "hit Pip 41")
    screen = open_screen()
    page = screen.page
    assert page.locator(".creature").count() == 32
    for each in page.locator(".side button, #fallen, #next, #log li:first-child").all():
        expect(each).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("[...document.querySelectorAll('html, .column')].every(e => e.scrollHeight <= e.clientHeight)")
    for fact in ("16 of 25 up", "THAC0 19", "1d4", "morale 6", "regains 3 hp"):
        assert fact in " ".join(screen.text("#side-foes").split())
    expect(page.get_by_role("button", name="Village")).to_be_hidden()
    open_panel(screen, "Village")


@pytest.mark.parametrize("size", ["laptop", "phone"])
def test_no_control_moves_in_a_fight(open_screen, referee, fight, size):
    referee.do("option initiative side", "dice party auto", "rank party: Brand, Thora / Osk", "next")
    screen = open_screen(size=size)
    places = screen.page.evaluate(PLACES)
    events = ["attack Brand at troll", "hit k1-k13 9", "morale foes skip", "timer Light for 1 round", "hit Thora 41"]
    events += ["give k20-k25 asleep", "surprise foes", "attack foes", "next", "next", "kill k14", "flee k15", "undo"]
    for command in events:
        screen.type(command)
        assert (screen.page.is_visible("#problem"), screen.page.evaluate(PLACES)) == (False, places), command


def test_on_a_phone_menus_take_a_sixth_and_the_last_result_stays_in_view(open_screen, referee, fight):
    referee.do("timer Light for 1 round")
    screen = open_screen(size="phone")
    page = screen.page
    for command in ("next", "next", "hit Brand 3", "end", "hit Brand 4"):
        screen.type(command)
        menus = [each.bounding_box() for each in page.locator("#top, #tools, #pages, #bar").all()]
        assert sum(box["height"] for box in menus if box) <= 844 / 6
    for scroll in (0, 9999):
        page.evaluate(f"scrollTo(0, {scroll})")
        expect(page.locator("#latest").get_by_text("Brand takes 4")).to_be_in_viewport(ratio=1)
        expect(page.locator("#latest button")).to_be_in_viewport(ratio=1)
    screen.tap("Time is up: Light")
    expect(page.locator("#latest button")).to_have_count(0)
    screen.open_menu_with("Journal")
    expect(page.get_by_role("link", name="Journal")).to_be_in_viewport()
    assert not screen.scrolls_sideways()


def test_25_burnt_kobolds_are_one_line_and_once_left_are_gone(open_screen, referee):
    referee.do(*PARTY, "add foes 25 kobolds: hp 3", "fight", "hit kobolds 20 fire", "end")
    screen = open_screen()
    (line,) = screen.page.locator("#triage .case").all()
    assert "Kobolds −17 hp" in line.inner_text().replace("\n", " ") and line.bounding_box()["height"] < 100
    screen.tap("Leave the foes")
    screen.type("add foes 2 orcs", "fight")
    assert "Kobold" not in screen.text("#enemies") and not screen.page.locator(".case").count()


def test_some_of_a_crowd_are_treated_and_an_interrupted_treatment_goes_on(open_screen, referee):
    referee.do("add party Osk: hp 9, Healing 18", "add foes 8 kobolds: hp 3", "dice party auto", "fight")
    referee.do("hit kobolds 4", "end --rolls " + ",".join(["99"] * 8))
    screen = open_screen()
    open_panel(screen, "Treat some…")
    assert screen.serious_findings() == []
    screen.tap("Close")
    referee.do("fight", "aid k1 by Osk", "next", "end")
    screen.page.reload()
    (attempt,) = referee.table.attempts
    screen.tap("Go on treating Kobold 1")
    assert (referee.table.attempts, referee.table.clock) == ([], attempt.ends)
    open_panel(screen, "Treat some…")
    screen.tap("Treat", "dialog")
    assert referee.table.clock == attempt.ends + 600


@pytest.mark.parametrize(("size", "dark"), [("laptop", True), ("phone", False)])
def test_the_fight_screen_has_no_serious_accessibility_findings(open_screen, referee, fight, size, dark):
    referee.do("rank party: Brand / Osk", "width 2", "timer Light for 1 round", "next", "next", "initiative")
    referee.do("hit k1-k3 9", "kill k4", "give k5 asleep", "hit Pip 41", "attack Brand at troll", "attack foes")
    screen = open_screen(size=size, dark=dark)
    found = screen.serious_findings()
    for opener in ("Another target or weapon for Malice", "Pick some of the Kobolds", "Ranks"):
        open_panel(screen, opener)
        found += screen.serious_findings()
        screen.tap("Close")
    assert found == []


def test_on_a_phone_first_aid_is_under_the_thumb_and_each_patients_keeps_its_place(open_screen, referee, fight):
    referee.do("hit Brand, Thora 41")
    screen = open_screen(size="phone")
    buttons = screen.page.locator("#aid-at-hand button")
    places = [each.bounding_box() for each in buttons.all()]
    for each in buttons.all():
        expect(each).to_be_in_viewport(ratio=1)
    screen.tap("First aid for Brand")
    middle = [places[0]["x"] + places[0]["width"] / 2, places[0]["y"] + places[0]["height"] / 2]
    assert screen.page.evaluate("(at) => document.elementFromPoint(...at).tagName", middle) != "BUTTON"
    screen.answer(1)
    assert (referee["Brand"].state != "dying", referee["Thora"].state) == (True, "dying")
    assert [each.bounding_box() for each in buttons.all()] == places and buttons.first.is_disabled()


def test_on_a_laptop_many_cards_leave_the_last_result_in_view(open_screen, referee, fight):
    referee.do("hit party 41")
    expect(open_screen().page.locator("#log li").first).to_be_in_viewport(ratio=1, timeout=5000)
