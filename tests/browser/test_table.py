import re

import pytest
from hearing import hear
from playwright.sync_api import expect

SIX_HIRELINGS = [f"add hirelings {name}: AC 7, hp 4" for name in ("Odo", "Maud", "Piers", "Tam", "Hodge", "Sib")]


def row(screen, name):
    return screen.page.locator(".creature", has=screen.page.get_by_text(name, exact=True))


def hit(screen, name, damage):
    screen.pick(name)
    screen.tap(str(damage), within="dialog")


@pytest.mark.parametrize("size", ["laptop", "tablet", "phone"])
def test_tap_budgets(open_screen, referee, size):
    screen = open_screen(size=size)

    def taps():
        spent, screen.taps = screen.taps, 0
        return spent

    screen.tap("Play the example fight")
    assert (taps() <= 5, referee.table.fight.round) == (True, 1)
    hit(screen, "Rolf", 9)
    assert (taps(), referee["Rolf"].hp) == (2, -2)
    expect(screen.page.locator("#fallen")).to_contain_text("11 rounds (1:50)")
    expect(screen.page.locator("#fallen")).to_contain_text("55% with first aid now or next round, and 0% without")
    assert re.findall(r"\d+%", screen.text("#fallen")) == ["55%"]
    screen.tap("Next round")
    assert (taps(), referee.table.fight.round) == (1, 2)
    screen.tap("First aid")
    screen.answer(11)
    assert (taps() <= 3, referee["Rolf"].state) == (True, "up")
    screen.tap("Undo")
    assert (taps(), referee["Rolf"].state) == (1, "dying")
    assert not screen.scrolls_sideways()


def test_staunched_twice_and_reached_too_late(open_screen, referee):
    screen = open_screen()
    screen.tap("Bring your own party")
    for name, stats in (("Rolf", "AC 4, hp 4, CON 11"), ("Francis", "hp 8"), ("Wren", "hp 3")):
        screen.page.get_by_label("Name", exact=True).fill(name)
        screen.page.get_by_label("Stat line").fill(stats)
        screen.tap("Add", within="dialog")
    screen.tap("Close")
    screen.tap("Start fight")
    for roll in (11, 10):
        hit(screen, "Rolf", 7)
        screen.tap("First aid")
        screen.tap(str(roll), within=".question")
    assert "CON 10 → 9" in screen.text("#log")
    hit(screen, "Wren", 3)
    assert "What is Wren’s CON?" in screen.text(".question")
    screen.answer(3)
    for _ in range(4):
        screen.tap("Next round")
    expect(row(screen, "Wren")).to_contain_text("dead: blood loss")
    screen.visit("Graveyard")
    assert "Wren" in screen.text(".graves")


def test_three_fates_under_trossley(open_screen, referee):
    referee.do(*(f"add party {name}: hp 4" for name in ("Ada", "Bo", "Cy", "Di")), "fight")
    screen = open_screen()
    screen.tap("House rules")
    screen.choose_rule("party", "trossley")
    for name, damage, rolls in (("Ada", 4, [7]), ("Bo", 7, [7, 2, 3, 4, 9]), ("Cy", 5, [9, 3, 6, 2, 7])):
        hit(screen, name, damage)
        for roll in rolls:
            screen.answer(roll)
    assert "Bo" in screen.page.locator(".case").first.inner_text()
    expect(row(screen, "Ada")).to_contain_text("Knocked out")
    screen.tap("Tourniquet")
    screen.tap("End fight")
    screen.type("wait 6 days")
    expect(row(screen, "Cy")).to_contain_text("Right arm useless")
    screen.type("wait 1 day")
    expect(row(screen, "Cy")).not_to_contain_text("useless")
    screen.pick("Bo")
    screen.page.get_by_role("link", name="Sheet").click()
    expect(screen.page.locator(".sheet")).to_contain_text("Left hand severed: no shield for good")


def test_triage_saves_one_of_three_and_takes_him_prisoner(open_screen, referee):
    referee.do("add party Rolf: hp 4", "add party Francis: hp 8, Healing 12")
    referee.do(*(f"add foes {name}: hp 1" for name in ("Uno", "Dos", "Tres")), "fight")
    screen = open_screen(size="phone")
    screen.tap("Orders for foes")
    screen.page.get_by_label("Real dice for foes").check()
    screen.settle()
    screen.tap("Close")
    for name, damage in (("Uno", 5), ("Dos", 9), ("Tres", 2)):
        hit(screen, name, damage)
    screen.tap("End fight")
    for roll in (19, 27, 76):
        screen.answer(roll)
    assert (screen.text("#triage").count("Mortally wounded"), screen.text("#triage").count("Needs a healer")) == (2, 1)
    screen.tap("Treat (10 minutes)")
    screen.answer(13)
    assert "−1 for delay now; −2 for delay in 10 minutes" in screen.text("#triage")
    screen.tap("Treat (10 minutes)")
    screen.answer(11)
    screen.tap("Take prisoner")
    screen.tap("Finish them off")
    assert [(each.state, each.standing) for each in referee.campaign.creatures()[2:]] == [
        ("dead", ""),
        ("dead", ""),
        ("down", "prisoner"),
    ]


def test_a_changed_rule_plays_and_mistakes_change_nothing(open_screen, referee, tmp_path, sawbones):
    text = sawbones("rules", "show", "staunching")
    (tmp_path / "ours.rule").write_text(text.replace("CON * 10 seconds", "2 rounds"), "utf-8")
    (tmp_path / "broken.rule").write_text(text.replace("CON * 10 seconds", "2"), "utf-8")
    screen = open_screen()
    screen.type(f"rule party {tmp_path / 'ours.rule'}", "add party Rolf: hp 4, CON 11", "hit Rolf 5")
    assert "2 rounds (0:20)" in screen.text("#fallen")
    before = referee.state()
    for command, message in (
        ("hit Ralf 3", 'Did you mean "Rolf"?'),
        (f"rule party {tmp_path / 'broken.rule'}", "needs a unit"),
    ):
        screen.type(command)
        assert message in screen.text("#problem")
        assert screen.page.locator("#command input").input_value() == command
    screen.tap("First aid")
    screen.answer(25)
    assert "d20 gives 1 to 20" in screen.text("#problem")
    screen.tap("Cancel")
    assert referee.state() == before


def test_a_wait_stops_short_of_a_death(open_screen, referee):
    referee.do("add party Rolf: hp 4, CON 11", "hit Rolf 5")
    screen = open_screen()
    screen.tap("Wait or rest")
    screen.tap("1 hour")
    screen.tap("Stop after 11 rounds, in time to help")
    assert referee["Rolf"].state == "dying"
    assert "now" in screen.text("#fallen .deadly")


def test_ten_allies_and_six_goblins_fit_a_laptop(open_screen, referee):
    referee.do("example", *SIX_HIRELINGS, "hit Rolf 9", "hit g1 20", "initiative")
    page = open_screen().page
    assert page.locator(".creature").count() == 16
    for each in page.locator(".creature, #fallen, #next").all():
        expect(each).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 720


def test_several_are_hit_at_once_and_the_keyboard_is_enough(open_screen, referee):
    referee.do("add foes 3 goblins: hp 9")
    screen = open_screen()
    keys = screen.page.keyboard
    for key in "fn":
        keys.press(key)
        screen.settle()
    row(screen, "Goblin 1").focus()
    keys.press("Enter")
    expect(screen.page.locator("dialog [name=amount]").first).to_be_focused()
    screen.page.get_by_text("Several at once").click()
    screen.page.get_by_label("Goblin 3").check()
    screen.page.locator("dialog input[name=amount]").press_sequentially("4\n")
    screen.settle()
    keys.type("/hit Gob\t2 1\n")
    screen.settle()
    assert ([each.hp for each in referee.campaign.creatures()], referee.table.fight.round) == ([5, 8, 5], 2)


def test_an_update_from_elsewhere_keeps_focus_text_and_scroll(open_screen, referee):
    referee.do("example", *SIX_HIRELINGS, "add foes 20 rats")
    screen = open_screen(size="phone")
    box = screen.page.locator("#command input")
    box.fill("hit Wr")
    screen.page.evaluate("scrollTo(0, 500)")
    top = row(screen, "Goblin 1").bounding_box()["y"]
    referee.do("hit Rolf 9")
    referee.do("aid Rolf", ask=True)
    expect(screen.page.locator(".question")).to_be_visible()
    assert row(screen, "Goblin 1").bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(box).to_be_focused()
    expect(box).to_have_value("hit Wr")


def test_a_double_tap_counts_once(open_screen, referee):
    referee.do("example", "rule party trossley")
    screen = open_screen()
    screen.page.get_by_role("button", name="Next round").dblclick(delay=60)
    screen.type("hit Rolf 8")
    screen.page.locator(".question").get_by_role("button", name="5", exact=True).dblclick(delay=60)
    screen.settle()
    assert (referee.table.fight.round, referee.campaign.question.text) == (2, "Rolf: Which limb")


def test_a_stale_tab_is_refused_and_catches_up(open_screen, referee):
    referee.do("example")
    screen = open_screen()
    hear(screen, False)
    referee.do("next")
    screen.tap("Next round")
    assert "table had changed" in screen.text("#problem")
    assert (referee.table.fight.round, "Round 2" in screen.text(".clock")) == (2, True)


def test_the_page_says_when_the_server_is_gone(open_screen, referee, server):
    referee.do("example")
    screen = open_screen()
    server.process.kill()
    expect(screen.page.locator("#offline")).to_be_visible()
    screen.tap("Next round")
    assert "Round 1" in screen.text(".clock")
    assert "may not have been done" in screen.text("#problem")


def test_a_player_follows_the_fight_makes_their_roll_and_reconnects(open_screen, referee):
    referee.do("example")
    table = open_screen()
    table.tap("Players")
    player = open_screen(table.page.locator("dialog a[target]").get_attribute("href"), size="phone")
    table.tap("Close")
    hit(table, "Rolf", 9)
    table.tap("First aid")
    player.tap("4", within=".question")
    expect(table.page.locator("#log")).to_contain_text("d20 = 4 against CON 11")
    sleep = "(hidden) => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true}); "
    sleep += "document.dispatchEvent(new Event('visibilitychange')) }"
    player.page.evaluate(sleep, True)
    table.tap("Next round")
    player.page.evaluate(sleep, False)
    expect(player.page.locator(".clock")).to_contain_text("Round 2")
    assert player.serious_findings() == []


def test_a_name_stays_text(open_screen, referee):
    name = "<img src=x onerror=alert(1)> {amount}"
    referee.do("add party Rolf: hp 4, CON 9", f"rename Rolf to {name}")
    screen = open_screen()
    hit(screen, name, 5)
    assert (screen.page.locator("main img").count(), referee[name].hp) == (0, -1)


@pytest.mark.parametrize(("size", "dark"), [("laptop", False), ("phone", True)])
def test_no_serious_accessibility_findings(open_screen, referee, size, dark):
    screen = open_screen(size=size, dark=dark)
    found = screen.serious_findings()
    screen.type("example", "hit Rolf 9", "hit g1 20", "kill Wren", "initiative --rolls 2,5", "aid Rolf")
    found += screen.serious_findings()
    screen.tap("Cancel")
    for opener in ("Combat", "Dice", "Timers", "House rules", "Players", "Add to foes", "Campaigns"):
        screen.tap(opener)
        screen.page.wait_for_selector("dialog[open]")
        found += screen.serious_findings()
        screen.tap("Close")
    screen.type("set g2 hp 1", "hit g2 2", "end --rolls 1,99")
    found += screen.serious_findings()
    screen.pick("Rolf")
    screen.page.get_by_text("Attack, save").click()
    found += screen.serious_findings()
    for path in ("/sheet/1", "/graveyard"):
        found += open_screen(path, size, dark).serious_findings()
    assert found == []
