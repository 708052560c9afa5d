"""What rest gives, and how long a round and a light last, in each game."""

import pytest

from sawbones.campaign.play import timers
from sawbones.campaign.views import town
from sawbones.lab.fights import from_table
from sawbones.lab.simulation import Job, run
from sawbones.rules import library


def wounded(referee, game):
    referee.do(f"game {game}", "add party Ada: hp 20", "hit Ada 19")


@pytest.mark.parametrize(
    ("game", "rest", "hp"),
    [
        ("bx", "8 hours", 1),
        ("bx night_heals=1d4 day_heals=2d6", "night --rolls 3", 4),
        ("bx night_heals=1d4 day_heals=2d6", "2 days 9 hours --rolls 5,6,2", 14),
        ("basic-fantasy", "6 hours", 2),
        ("basic-fantasy", "3 days", 7),
        ("swords-wizardry", "3 days", 4),
        ("shadowdark", "7 hours", 1),
        ("shadowdark", "8 hours", 20),
        ("cairn", "a breather", 20),
        ("mork-borg", "breather --rolls 4", 5),
        ("mork-borg", "night --rolls 6", 7),
        ("mork-borg", "2 days --rolls 6,5", 12),
    ],
)
def test_hit_points(referee, game, rest, hp):
    wounded(referee, game)
    referee.do(f"rest {rest}")
    assert referee["Ada"].hp == hp


def test_one_who_gets_no_rest_gains_nothing_from_a_breather(referee):
    wounded(referee, "cairn")
    referee.do("give Ada deprived, no rest", "rest breather")
    assert referee["Ada"].hp == 1


def test_a_night_takes_a_ration_once_the_party_has_had_any(referee):
    wounded(referee, "shadowdark")
    referee.do("journey 3 forest", "item Ada 1 ration", "rest night")
    assert (referee["Ada"].hp, referee["Ada"].items) == (20, {})
    assert "Ada has no ration" in referee.do("hit Ada 19", "item Ada potion of restoration", "rest night")
    assert referee["Ada"].hp == 1


def test_lost_scores_return_after_the_rest_that_the_game_asks(referee):
    referee.do("game cairn", "rule party critical-damage", "add party Wen: 4 HP, 12 STR, 11 DEX, 9 WIL")
    referee.do("hit Wen 7 --rolls 2", "rest 6 days")
    assert referee["Wen"].stats["STR"] == 9
    assert "Wen is back to STR 12." in referee.do("rest until all are fit")


def test_a_career_takes_a_breather_between_fights(referee, tmp_path):
    """Each fight costs 6 of 10 hit points, so only one who is healed between them sees the third."""

    def alive(lines):
        (tmp_path / "mine.rule").write_text(f'game "Mine"\nstarts from "bx"\nattack:\n    on 1: none\n{lines}')
        referee.do(f"game {tmp_path / 'mine.rule'}")
        with referee.campaign.reading() as game:
            job = Job(fights=[from_table(game)], count=200, seed=1, career=3, rest_days=0)
        return run(job)[0].curve[-1].alive.value

    referee.do("rule party bx", "rule foes bx", "add party Ada: hp 10, AC 9, THAC0 1, D 1d6")
    referee.do("add foes Orc: hp 1, AC 9, THAC0 1, D 6", "power Orc strikes first")
    assert (alive(""), alive("rest:\n    breather heals: all\n")) == (0, 1)


@pytest.mark.parametrize(("game", "seconds"), [("bx", 10), ("swords-wizardry", 60), ("mork-borg", 6)])
def test_a_round(referee, game, seconds):
    start = referee.table.clock
    referee.do(f"game {game}", "wait 1 round")
    assert referee.table.clock - start == seconds


def test_a_torch_burns_by_the_clock_on_the_wall_unless_it_is_paused(referee, monkeypatch):
    def at(minutes, command):
        monkeypatch.setattr(timers, "time", lambda: 1_800_000_000 + 60 * minutes)
        return referee.do(command)

    referee.do("game shadowdark")
    assert at(0, "timer torch") == "Torch will last 1 hour, by the game’s clock or the real one."
    assert "40 minutes left" in at(20, "timer pause torch")
    at(500, "timer resume torch")
    assert "Time is up" not in at(539, "note onward")
    assert "Time is up: torch" in at(540, "note onward")


WEN = "add party Wen: 4 HP, 14 STR, 11 DEX, 11 WIL"


def trapped(referee, effect, rolls):
    referee.do("dungeon new Mill", f"room add Loft effect={effect}", "room 1", f"room 1 spring on Wen --rolls {rolls}")
    referee.do("dungeon leave", "arrive")


@pytest.mark.parametrize(("days", "after_a_week"), [(7, 14), (14, 11)])
def test_what_a_trap_took_returns_in_a_week_under_a_copy_of_the_games_death_rule(referee, tmp_path, days, after_a_week):
    (tmp_path / "mine.rule").write_text(library.find("scars", "rule").text.replace(">= 7", f">= {days}"))
    referee.do("game cairn", f"rule party {tmp_path / 'mine.rule'}", WEN)
    trapped(referee, "d6 STR damage", "2")
    referee.do("hit Wen 7 --rolls 1")
    assert referee["Wen"].stats["STR"] == 9
    referee.do("rest 7 days")
    assert referee["Wen"].stats["STR"] == after_a_week
    referee.do("rest 7 days")
    assert referee["Wen"].stats["STR"] == 14


def test_a_splintered_shield_calls_for_a_new_one_and_not_for_retirement(referee):
    referee.do("rule party bx + shields", "add party Hal: AC 4, hp 4, shield", "hit Hal 9")
    with referee.campaign.reading() as game:
        (case,) = town.board(game).cases
    assert (case.troubles, case.is_maimed) == (["No shield"], False) and "Buy new gear" in case.outlook


def test_the_board_foresees_lost_scores_and_rests_one_after_another_add_up(referee):
    def case():
        with referee.campaign.reading() as game:
            return town.board(game).cases[0]

    referee.do("game cairn", WEN)
    trapped(referee, "d6 WIL damage", "3")
    assert case().outlook.startswith("Fit after about 7 days") and not case().is_maimed
    referee.do("rest 2 days", "wait 1 day", "rest 3 days", "rest 3 days")
    assert case().outlook.startswith("Fit after about 1 day") and referee["Wen"].stats["WIL"] == 8
    assert "Wen is back to WIL 11." in referee.do("rest 1 day")


@pytest.mark.parametrize(("by_rule", "alive"), [(0, 1), (1, 0)])
def test_a_career_brings_back_what_a_power_took_and_not_what_a_house_rule_did(referee, tmp_path, home, by_rule, alive):
    """Each fight takes 3 of 5 STR. With one more a fight gone for good, the second is the last."""
    rule = f'rule "Mine"\nwhen hit and hp < 0:\n    STR -= {by_rule}\n    hp = 0\n'
    power = 'power "Sap"\naction on a hit:\n    each:\n        STR -= 3\n        if STR <= 0: die "sapped"\n'
    (tmp_path / "mine.rule").write_text(rule)
    (home / "rules").mkdir(parents=True, exist_ok=True)
    (home / "rules/sap.rule").write_text(power)
    game = 'game "Ours"\nstarts from "bx"\nattack:\n    on 1: none\nrest:\n    scores return after: 1 day\n'
    (tmp_path / "ours.rule").write_text(game)
    referee.do(f"game {tmp_path / 'ours.rule'}", f"rule party {tmp_path / 'mine.rule'}", "rule foes bx")
    referee.do("add party Ada: hp 1, AC 9, THAC0 -9, D 1d6+9, STR 5", "add foes Orc: hp 1, AC 9, THAC0 1, D 6")
    referee.do("power Orc strikes first", "power Orc sap")
    with referee.campaign.reading() as game:
        job = Job(fights=[from_table(game)], count=50, seed=1, career=3, rest_days=2)
    assert run(job)[0].curve[-1].alive.value == alive
