"""The other built-in rules at the table. Their odds are tested with the lab."""

import pytest

from sawbones.rules.machine.modifiers import CHECKS

# Each is a rule, what Rolf has beside 8 hit points, commands, and how he ends.
STORIES = [
    ("minus-ten", "", "hit Rolf 11; wait 70s; aid Rolf; wait 1 day", ("down", -9)),
    ("minus-ten", "", "hit Rolf 8; aid Rolf; hit Rolf 1", ("dead", -1)),
    ("minus-ten", "", "hit Rolf 8; heal Rolf 2 --rolls 3; wait 7 days 29 minutes", ("down", 2)),
    ("minus-ten", "", "hit Rolf 8; heal Rolf 2 --rolls 3; wait 7 days 30 minutes", ("up", 2)),
    ("save-or-die", "", "hit Rolf 9 --rolls 11", ("dead", 0)),
    ("save-or-die", "", "hit Rolf 9 --rolls 12,5; wait 51s", ("dead", 0)),
    ("save-or-die", "", "hit Rolf 9 --rolls 12,5; wait 20s; aid Rolf; wait 29s", ("down", 0)),
    ("save-or-die", "", "hit Rolf 9 --rolls 12,5; wait 20s; aid Rolf; wait 30s", ("up", 1)),
    ("trollsmyth", "", "hit Rolf 20 --rolls 11", ("up", 0)),
    ("trollsmyth", "", "hit Rolf 8 --rolls 7,5; wait 4 rounds", ("down", 0)),
    ("trollsmyth", ", helm", "hit Rolf 8 --rolls 7; wait 1 round", ("up", 0)),
    ("trollsmyth", ", level 3", "fight; hit Rolf 8 --rolls 12,4,3", ("up", 7)),
    ("trollsmyth", ", level 3", "fight; hit Rolf 8 --rolls 12,4,3; end --rolls 5", ("down", 0)),
    ("trollsmyth", "", "hit Rolf 8 --rolls 4,1,9; aid Rolf with fire; wait 1 hour", ("up", 0)),
    ("roll-the-body", ", level 0", "hit Rolf 8", ("dead", 0)),
    ("roll-the-body", ", level 2", "hit Rolf 9; wait 2 rounds; heal Rolf 3", ("up", 3)),
    ("roll-the-body", ", Luck 12", "hit Rolf 9; wait 1 hour; aid Rolf --rolls 12,1", ("up", 1)),
    ("roll-the-body", ", Luck 12", "hit Rolf 9; wait 1 hour; aid Rolf --rolls 13", ("dead", 0)),
    ("death-timer", ", CON 3", "hit Rolf 9 --rolls 4; wait 11s --rolls 19", ("dead", 0)),
    ("death-timer", ", CON 14", "hit Rolf 9 --rolls 1; wait 31s --rolls 1,1,20", ("up", 1)),
    ("death-timer", ", CON 10", "hit Rolf 9 --rolls 1; aid Rolf by Ada --rolls 12; wait 1 day", ("down", 0)),
    ("scars", ", STR 10", "hit Rolf 11 --rolls 7", ("up", 0)),
    ("scars", ", STR 10", "hit Rolf 11 --rolls 8; wait 61 minutes", ("dead", 0)),
    ("scars", ", STR 10", "hit Rolf 18", ("dead", 0)),
    ("broken", "", "hit Rolf 9", ("dead", -1)),
    ("broken", "", "hit Rolf 8 --rolls 1,2; wait 2 rounds --rolls 3", ("up", 3)),
    ("broken", "", "set Rolf max hp 2; hit Rolf 2 --rolls 1,2; wait 2 rounds --rolls 4", ("up", 2)),
    ("broken", "", "hit Rolf 8 --rolls 3,2; wait 121 minutes", ("dead", 0)),
    ("death-saves", "", "hit Rolf 16", ("dead", -8)),
    ("death-saves", "", "hit Rolf 15; wait 21s --rolls 1,9", ("dead", 0)),
    ("death-saves", "", "hit Rolf 8; hit Rolf 1 critical; hit Rolf 1", ("dead", 0)),
    ("death-saves", "", "hit Rolf 8; wait 41s --rolls 10,9,10,19,2; wait 2 hours", ("up", 1)),
    ("death-saves", "", "hit Rolf 8; hit Rolf 1 critical; aid Rolf by Ada --rolls 10,4; hit Rolf 1", ("dying", 0)),
]


@pytest.mark.parametrize(("rule", "stats", "commands", "ending"), STORIES)
def test_story(referee, rule, stats, commands, ending):
    referee.do(f"rule party {rule}", f"add party Rolf: hp 8{stats}", "add party Ada: hp 8, INT 16, WIS 10")
    referee.do(*commands.split("; "))
    assert (referee["Rolf"].state, referee["Rolf"].hp) == ending


def test_strength_lost_to_a_scars_wound_comes_back_with_a_weeks_rest(referee):
    referee.do("rule party scars", "add party Rolf: hp 2, STR 10", "hit Rolf 5 --rolls 7", "rest 6 days")
    assert referee["Rolf"].stats["STR"] == 7
    referee.do("rest 1 day")
    assert referee["Rolf"].stats["STR"] == 10


def test_a_rules_stat_uses_the_name_that_the_creature_has(referee):
    referee.do("rule party roll-the-body", "add party Rolf: hp 2, CON 10", "add party Ada: hp 2, Stamina 12")
    referee.do("hit party 2", "heal party 1")
    assert (referee["Rolf"].stats, referee["Ada"].stats) == ({"CON": 9}, {"Stamina": 11})


@pytest.mark.parametrize(("blow", "state"), [(9, "down"), (11, "down"), (12, "dead")])
def test_in_swords_and_wizardry_one_dies_at_minus_their_level(referee, blow, state):
    referee.do("game swords-wizardry", "add party Al: level 3 fighter, hp 9", f"hit Al {blow}", "wait 1 hour")
    assert referee["Al"].state == state


@pytest.mark.parametrize(
    ("game", "foe", "misses", "hits"),
    [
        ("bx", "AC 4, HD 1, hp 20", 14, 15),
        ("bx", "AC -9, HD 1, hp 20", 19, 20),
        ("shadowdark", "AC 13, HP 20", 12, 13),
        ("mork-borg", "HP 20", 11, 12),
    ],
)
def test_an_actions_attack_is_rolled_as_the_game_says(referee, game, foe, misses, hits):
    referee.do(f"game {game}", "add party Al: hp 9", "item Al 2 staff of striking", f"add foes Ox: {foe}", "fight")
    referee.do(f"use Al staff of striking on Ox anyway --rolls {misses}")
    assert referee["Ox"].hp == 20
    referee.do("undo", f"use Al staff of striking on Ox anyway --rolls {hits},7")
    assert referee["Ox"].hp == 13


def test_an_actions_attack_needs_no_roll_in_a_game_that_has_none(referee):
    referee.do("game cairn", "add party Al: hp 9", "item Al 2 staff of striking", "add foes Ox: 20 HP", "fight")
    referee.do("use Al staff of striking on Ox anyway --rolls 7")
    assert referee["Ox"].hp == 13


def test_a_haemorrhage_makes_tests_harder_by_the_hour(referee):
    def penalty():
        return sum(each.amount for each in referee["Al"].modifiers if each.number == CHECKS)

    referee.do("game mork-borg", "add party Al: hp 4", "add party Bo: hp 4", "hit Al 4 --rolls 3,2")
    assert penalty() == 12 - 16
    referee.do("wait 61 minutes")
    assert penalty() == 12 - 18
    referee.do("aid Al by Bo")
    assert penalty() == 0
