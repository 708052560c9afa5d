def test_the_journal_fits_a_phone_when_someone_has_no_class(referee, open_screen):
    referee.do("add party Brand: F5, hp 28", "add party Thora: hp 27", "xp 320")
    assert not open_screen("journal", size="phone").scrolls_sideways()


def test_a_troll_is_burned_from_its_own_panel(referee, open_screen):
    referee.do("add foes Grub: troll, hp 9", "fight", "hit Grub 9")
    screen = open_screen(size="phone")
    screen.pick("Grub")
    screen.page.get_by_text("fire and other types").click()
    screen.page.get_by_label("Type of damage").select_option("fire")
    screen.tap("5", "dialog")
    assert (referee["Grub"].state, referee["Grub"].cause) == ("dead", "burned")
