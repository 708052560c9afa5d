"""The referee types and reads armour and attacks in the game's own words, and on its scales."""

import pytest

from sawbones.campaign.views.sheet import figures
from sawbones.catalog.statlines import read_stat_line, write_stat_line
from sawbones.catalog.undead import is_undead
from sawbones.combat.creatures import numbers
from sawbones.errors import Refusal
from sawbones.rules import library
from sawbones.rules.games import finding

SHADOWDARK = "AC 12, HP 9, ATK 1 sword +3 (1d8), S +2, D +1, C +0, I +0, W +0, Ch +0, LV 1"


@pytest.mark.parametrize(
    ("game", "line", "typed", "said", "points", "bonus"),
    [
        ("bx", "AC 7, hp 6", "thaco 17", "THAC0 is now 17", 2, 2),
        ("bx", "AC 7, hp 6", "AC 4", "AC is now 4", 5, 0),
        ("bx ascending=yes", "AC 12, hp 6", "AC 15", "AC is now 15", 5, 0),
        ("bx ascending=yes", "AC 12, hp 6", "attack bonus +2", "Attack is now 2", 2, 2),
        ("basic-fantasy", "AC 13, hp 6", "AC 15", "AC is now 15", 4, 1),
        ("shadowdark", SHADOWDARK, "attack 5", "Attack is now 5", 2, 5),
        ("cairn", "4 HP, 1 Armor, 10 STR, 10 DEX, 10 WIL", "armour 2", "Armor is now 2", 2, 0),
    ],
)
def test_a_number_is_set_on_the_games_scale(referee, game, line, typed, said, points, bonus):
    referee.do(f"game {game}", f"add party Rolf: {line}")
    before = referee["Rolf"]
    assert said in str(referee.campaign.do(f"set Rolf {typed}"))
    rolf = referee["Rolf"]
    with referee.campaign.reading():
        assert numbers.armour_points(rolf) == points
        assert numbers.base_attack(rolf) + numbers.attack_bonus(rolf, missile=False) == bonus
    referee.do(f"unset Rolf {said.split()[0]}")
    assert referee["Rolf"] == before


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [("cairn", "Armor 4", "from 0 to 3"), ("cairn", "attack 2", "has no"), ("bx ascending=yes", "THAC0 17", "has no")],
)
def test_a_number_that_the_game_lacks_is_refused(referee, game, typed, cause):
    referee.do(f"game {game}", "add party Rolf: hp 4")
    with pytest.raises(Refusal, match=cause):
        referee.do(f"set Rolf {typed}")


def test_a_sheet_gives_causes_on_the_games_scale(referee):
    referee.do(
        "game bx ascending=yes", "add party Rolf: level 4 fighter, AC 15, hp 6, STR 16, DEX 9", "set Rolf DEX 13"
    )
    rolf = referee["Rolf"]
    with referee.campaign.reading():
        found = figures(rolf)
    assert found["AC"][:2] == (16, ["stat line: 15", "DEX: +1"])
    assert found["attack"][:2] == (4, ["fighter 4: 2", "STR: +2"])


def test_a_characters_totals_hold_what_its_class_adds(referee):
    """A fighter of the second level has +2 from weapon mastery."""
    attacks = "ATK 1 sword +4 (1d8+2) or 1 longbow (far) +1 (1d8)"
    line = f"Brak: AC 15, HP 9, {attacks}, S +2, D +1, C +0, I +0, W +0, Ch +0, level 2 fighter"
    referee.do("game shadowdark", f"add party {line}")
    brak = referee["Brak"]
    with referee.campaign.reading():
        played = [(numbers.whole_attack(brak, each), numbers.damage(brak, each)) for [each] in numbers.routines(brak)]
        assert played == [(4, "1d8+2"), (1, "1d8")]
        block = read_stat_line(line)
        assert read_stat_line(write_stat_line(block)) == block


def test_the_undead_are_those_of_the_game_in_play():
    with library.playing(finding.find("shadowdark")):
        assert is_undead("Shadow")
    assert not is_undead("Shadow")


def test_a_journey_tells_movement_as_the_games_books_do(referee):
    referee.do("game basic-fantasy", "add party Ann: level 1 fighter, hp 5", "set Ann movement 20")
    assert "The slowest is Ann, at 20′." in referee.do("journey 1 plains")
