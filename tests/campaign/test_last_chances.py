"""Where a newcomer's tap would lose something, the table asks, or keeps it."""

import pytest

from sawbones.campaign.state import Order
from sawbones.errors import Refusal

BLEEDING = ("add party Rolf: hp 4, CON 3", "add party Francis: hp 8", "fight", "hit Rolf 5")


def test_ending_a_fight_stops_short_of_a_death_in_that_round(referee):
    referee.do(*BLEEDING, "next", "next", "next")
    referee.do("end", ask=True)
    assert "Rolf may die" in referee.campaign.question.text
    referee.do("1", ask=True)
    assert (referee["Rolf"].state, referee.table.fight.round) == ("dying", 4)
    referee.do("end")
    assert (referee["Rolf"].state, referee.table.fight) == ("dead", None)


def test_a_fight_ends_unasked_while_there_is_time(referee):
    referee.do(*BLEEDING)
    referee.do("end", ask=True)
    assert (referee.campaign.question, referee.table.fight) == (None, None)


def test_first_aid_that_fails_says_so(referee):
    referee.do("rule party death-timer", "add party Rolf: hp 4, CON 10", "add party Ida: hp 8, INT 10", "fight")
    referee.do("hit Rolf 5 --rolls 4")
    assert "still dying" in referee.do("aid Rolf by Ida --rolls 14")
    assert "still dying" not in referee.do("aid Rolf by Ida --rolls 15")


def test_always_roll_for_me_lasts_and_is_one_undo(referee):
    referee.do(*BLEEDING)
    referee.do("aid Rolf", ask=True)
    referee.campaign.send(Order(verb="answer", fields={"roll": "always"}), ask=True)
    assert (referee.campaign.question, referee.table.sides["party"].real_dice) == (None, False)
    referee.do("undo")
    assert (referee["Rolf"].state, referee.table.sides["party"].real_dice) == ("dying", True)


def test_clearing_the_foes_leaves_a_dead_character(referee):
    referee.do("add party Pip: hp 3", "add foes orc", "kill Pip, Orc", "clear foes")
    assert referee.table.present == [referee["Pip"].id]


def test_the_go_passes_over_the_dead(referee):
    referee.do("option initiative individual", *(f"add party {name}: hp 5" for name in ("Ada", "Bo", "Cy")))
    referee.do("fight", "initiative --rolls 6,4,2", "kill Bo")
    assert "Cy" in referee.do("go")


def test_a_bleed_is_not_taken_for_a_death(referee):
    referee.do("rule party minus-ten dead_at=-5", "add party Ivy: hp 4", "add party Ida: hp 8", "fight", "hit Ivy 6")
    referee.do("next", "end", ask=True)
    assert (referee.campaign.question, referee["Ivy"].hp) == (None, -3)
    referee.do("wait 1 turn", ask=True)
    assert referee.campaign.question.text.startswith("Ivy may die in 2 rounds")
    referee.do("1", ask=True)
    assert referee["Ivy"].hp == -4
    referee.do("aid Ivy by Ida", "wait 1 turn")
    assert referee["Ivy"].state == "down"


def test_a_ransom_with_no_price_keeps_the_prisoner(referee):
    referee.do("add foes Grub: hp 4", "capture Grub")
    with pytest.raises(Refusal, match="for how much"):
        referee.do("ransom Grub")
    assert referee["Grub"].standing == "prisoner"
