"""A tap reaches what its control names, and controls stay where they are."""

from hearing import hear
from playwright.sync_api import expect

from sawbones.campaign import Campaign


def open_other_campaign(screen):
    with Campaign.create("Friday") as other:
        other.do("add party Zed: hp 9")
    screen.tap("Campaigns")
    with screen.page.expect_navigation():
        screen.page.get_by_role("button", name="Open Friday").click()


def test_a_panel_of_a_closed_campaign_hurts_nobody(open_screen, referee):
    referee.do("add party Alric: hp 9")
    asleep, sheet = open_screen(), open_screen("/sheet/1")
    asleep.pick("Alric")
    hear(asleep, False)
    open_other_campaign(open_screen())
    asleep.tap("7", "dialog")
    expect(asleep.page.locator("#problem")).to_contain_text("Another campaign")
    expect(asleep.page.locator("dialog")).to_be_hidden()
    with Campaign("Friday") as other:
        assert (other.creatures()[0].hp, referee["Alric"].hp) == (9, 9)
    expect(sheet.page.locator(".creature")).to_contain_text("Zed")


def test_text_typed_for_one_campaign_is_not_left_for_the_next(open_screen, referee):
    awake, asleep = open_screen(), open_screen()
    awake.page.locator("#command input").fill("kill party")
    hear(asleep, False)
    open_other_campaign(open_screen())
    asleep.type("kill party")
    for screen in (awake, asleep):
        expect(screen.page.locator(".creature")).to_contain_text("Zed")
        expect(screen.page.locator("#command input")).to_have_value("")


def test_remove_takes_the_condition_that_it_stands_by(open_screen, referee):
    referee.do("add party Wren: hp 9", "give Wren cursed", "give Wren blind", "give Wren deaf")
    screen = open_screen()
    screen.pick("Wren")
    hear(screen, False)
    referee.do("cure Wren cursed")
    screen.tap("Remove Blind")
    assert "had changed" in screen.text("#problem") and "Cursed" not in screen.text("dialog")
    screen.tap("Remove Blind")
    assert [each.label for each in referee["Wren"].conditions] == ["Deaf"]


def test_the_second_torch_is_paused_changed_and_stopped(open_screen, referee):
    referee.do("timer Torch", "timer Torch")
    screen = open_screen(size="phone")
    screen.tap("Timers")
    screen.tap("Pause", "#timer-2")
    screen.page.locator("#timer-2 input").fill("2 turns")
    screen.tap("Change", "#timer-2")
    assert [each.left for each in referee.table.timers] == [None, 1200]
    screen.tap("Stop", "#timer-2")
    assert [each.id for each in referee.table.timers] == [1]


def test_several_at_once_counts_for_every_deed(open_screen, referee):
    referee.do("add foes 3 orcs: hp 40, HD 1", "dice foes real")
    screen = open_screen()

    def pick_two(section):
        screen.pick("Orc 1")
        for summary in ("Several at once", section):
            screen.page.get_by_text(summary).click()
        screen.page.get_by_label("Orc 3", exact=True).check()

    pick_two("Save for half or none")
    screen.page.get_by_label("Save against the damage").select_option("breath")
    screen.page.get_by_label("Damage taken").select_option("half")
    screen.tap("15", "dialog")
    screen.answer(20)
    screen.answer(1)
    assert [each.hp for each in referee.campaign.creatures()] == [33, 40, 25]
    referee.do("dice foes auto")
    screen.page.reload()
    for deed, word in (("breath", "Orc 3"), ("Flee", "flee"), ("Kill", "dies")):
        pick_two("Attack, save, conditions and more")
        screen.tap(deed, "dialog")
        told = " ".join(line.text for line in referee.campaign.log(1))
        assert word in told and "Orc 1" in told and "Orc 3" in told and "Orc 2" not in told
        screen.tap("Undo")


def test_the_add_panel_keeps_its_side_and_takes_a_name_as_it_is(open_screen, referee):
    screen = open_screen()
    screen.tap("Bring your own party")
    screen.page.get_by_label("Fights for", exact=True).fill("hirelings")
    for name in ("Ten Bears", "Pip"):
        screen.page.get_by_label("Name", exact=True).fill(name)
        screen.page.get_by_label("Stat line").fill("hp 5")
        screen.tap("Add", "dialog")
    added = [(each.name, each.side) for each in referee.campaign.creatures()]
    assert added == [("Ten Bears", "hirelings"), ("Pip", "hirelings")]


def test_ransom_puts_the_cursor_in_gold(open_screen, referee):
    referee.do("add foes Grub: hp 5", "capture Grub")
    screen = open_screen()
    screen.tap("Ransom…")
    screen.page.wait_for_selector("dialog[open]")
    screen.page.keyboard.type("150\n")
    screen.settle()
    assert (referee["Grub"].standing, referee["Grub"].hp, referee.table.gold) == ("ransomed", 5, 150)


def test_the_bars_buttons_keep_their_places(open_screen, referee):
    referee.do("option initiative individual", "dice party auto")
    for size in ("laptop", "phone"):
        referee.do("example")
        screen, places = open_screen(size=size), {}
        for command in (*["go"] * 6, *["undo"] * 7, "redo", "undo"):
            screen.type(command)
            for button in screen.page.locator("#bar > button").all():
                places.setdefault(button.text_content().strip(), set()).add(round(button.bounding_box()["x"]))
        assert {"Undo", "Redo", "Next go", "End fight", "Next round"} <= set(places)
        assert [name for name, xs in places.items() if len(xs) > 1] == []


def test_a_phone_shows_whole_names_the_ac_and_a_torch_going_out(open_screen, referee):
    referee.do("add foes 3 giant centipedes", "give Giant Centipede 1 entangled", "timer Torch")
    referee.do(*(f"give Giant Centipede {number} dazed for 90 minutes" for number in (1, 2, 3)))
    screen = open_screen(size="phone")
    assert screen.page.locator(".mob .title .name").evaluate("name => name.scrollWidth <= name.clientWidth")
    expect(screen.page.locator(".mob .ac")).to_be_visible()
    screen.type("wait 2 hours")
    expect(screen.page.locator("#latest button")).to_contain_text("Time is up: Torch")


def test_the_chosen_foe_comes_off_the_tally_and_then_the_next(open_screen, referee):
    referee.do("add party Rolf: hp 5", "add foes 2 orcs", "add foes ogre", "kill foes", "clear")
    screen = open_screen("/journal")
    screen.page.get_by_text("Take a foe off the tally").click()
    for foe, left in (("Orc 2", [2, 4]), ("Ogre", [2])):
        screen.page.get_by_label("The foe to take off").select_option(label=foe)
        screen.tap("Take off")
        assert referee.table.defeated == left


def test_choosing_where_wanderers_come_from_counts_at_once_and_starts_no_checks(open_screen, referee):
    referee.do("add party Rolf: hp 5")
    screen = open_screen()
    screen.tap("Travel")
    for box, choice, said in (("place", "forest", "forest, 2-in-6"), ("options.chance", "5", "forest, 5-in-6")):
        screen.page.locator(f"dialog select[name='{box}']").select_option(choice)
        expect(screen.page.locator("#notices")).to_contain_text(f"Wandering monsters: {said}")
        screen.settle()
    screen.tap("Switch on", "dialog")
    expect(screen.page.locator("dialog")).to_contain_text("on: forest, 5-in-6")


def test_a_refused_form_leaves_the_panel_open_with_what_was_typed(open_screen):
    screen, too_long = open_screen(), "é" * 150
    screen.tap("Campaigns")
    screen.page.get_by_text("Rename or delete").click()
    for label, button in (("New name of this campaign", "Rename"), ("Name of a new campaign", "New campaign")):
        screen.page.get_by_label(label).fill(too_long)
        screen.tap(button)
        expect(screen.page.locator("dialog #problem")).to_be_visible(timeout=5000)
        expect(screen.page.get_by_label(label)).to_have_value(too_long)
    screen.page.get_by_label("Name of a new campaign").fill("Saturday")
    screen.tap("New campaign")
    expect(screen.page.locator(".brand")).to_have_text("Saturday")


def test_while_a_question_waits_only_its_answers_and_undo_can_be_sent(open_screen, referee):
    def offered():
        senders = screen.page.locator("button[data-command]:enabled, form[data-command] button:enabled")
        return set(senders.evaluate_all("all => all.map((each) => each.closest('[data-command]').dataset.command)"))

    referee.do("example", "hit Rolf 9")
    screen = open_screen()
    before = offered()
    screen.tap("First aid")
    screen.pick("Wren")
    assert offered() == {"answer", "cancel", "undo"}
    screen.page.keyboard.press("Escape")
    screen.page.locator("#next").click(force=True)
    expect(screen.page.locator("#said")).to_contain_text("First answer the question")
    screen.page.locator(".question [data-command=cancel]").click()
    screen.settle()
    assert offered() >= before > {"next", "aid"}


def test_where_armour_stops_damage_the_pad_takes_it_off_unless_told(open_screen, referee):
    referee.do("game cairn", "add foes Knight: 12 HP, 2 Armor, 10 STR, 10 DEX, 10 WIL")
    screen = open_screen(size="phone")
    for choice, left in (("Less Armor", 9), ("Whole", 4), ("Heal", 9)):
        screen.pick("Knight")
        assert screen.page.get_by_label("Less Armor").is_checked()
        screen.page.get_by_label(choice, exact=True).check()
        screen.tap("5", "dialog")
        assert referee["Knight"].hp == left


def test_arrow_keys_choose_between_damage_and_healing(open_screen, referee):
    referee.do("add party Rolf: hp 9", "hit Rolf 5")
    screen = open_screen()
    screen.pick("Rolf")
    screen.page.get_by_role("radio", name="Damage").press("ArrowDown")
    screen.tap("3", "dialog")
    assert referee["Rolf"].hp == 7
