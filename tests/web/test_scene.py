"""What the table offers between fights, and what it says of the fallen."""

import re


def tiles(page):
    scene = re.search(r'(?s)<section id="scene".*?</section>', page.get("/").text)[0]
    return dict(re.findall(r"<b>(.*?)</b>(?:<small>(.*?)</small>)?", scene))


def test_in_a_dungeon_the_table_names_it_and_offers_a_light_until_one_burns(page, referee):
    referee.do("add party Rolf: hp 4", "dungeon new Abbey", "room add 1 Gate")
    assert tiles(page)["Dungeon"] == "Abbey"
    referee.do("room 1")
    assert "Light a torch" in tiles(page)
    referee.do("timer Torch")
    assert "Light a torch" not in tiles(page)


def test_steps_that_do_not_fit_are_named(page, referee):
    referee.do("add party 2 Pawns: hp 4", "dungeon new Abbey", "room add 1 Gate", "room add 2 Hall", "room 1")
    referee.do("add foes orc", "fight", "kill orc", "kill Pawn 1", "end")
    shown = tiles(page)
    assert list(shown) == ["Loot", "Map and key", "Next: 2", "3 more"]
    assert shown["3 more"] == "Light a torch, Come out, Clear away the beaten foes"


def test_a_prisoner_does_not_take_the_town_away(page, referee):
    referee.do("add party Rolf: hp 4", "generate village", "keep village", "add foes orc", "surrender orc")
    referee.do("capture orc")
    assert "Town" in tiles(page)


def test_a_bleeders_card_says_how_long_is_left(page, referee):
    referee.do("rule party minus-ten", "add party Rolf: hp 4", "add foes orc", "fight", "hit Rolf 7")
    assert "may die in 7 rounds" in page.get("/").text


def test_the_odds_of_a_cure_count_the_check_to_cast_it(page, referee):
    referee.do("game shadowdark", "rule party minus-ten", "add party Rolf: AC 12, HP 4", "hit Rolf 5")
    referee.do("add party Osk: level 1 priest, AC 12, HP 4, WIS 10, spells: cure wounds")
    # A first-tier spell is cast on 11 or more, which is half of a d20.
    assert "Cure wounds gives 50%" in page.get("/chances?pair=1-").text
