"""One who cannot act does not run, parry or rage, and is easily hit."""

import pytest
from both_ways import play_both_ways

from sawbones.campaign.views import own_character
from sawbones.combat.creatures.standing import Standing

IDA = "add party Ida: level 9 magic-user, hp 20, shield"


def test_the_paralysed_cannot_put_a_shield_in_the_way(referee):
    referee.do("rule party bx + shields", IDA, "give Ida paralysed for 1 turn")
    assert referee.campaign.do("hit Ida 5", ask=True).question is None
    assert referee["Ida"].hp == 15


@pytest.mark.parametrize("spell", ["cause fear", "insect plague"])
@pytest.mark.parametrize(("state", "standing"), [("asleep", Standing.ACTIVE), ("queasy", Standing.FLED)])
def test_a_sleeper_does_not_run(referee, spell, state, standing):
    referee.do(IDA, "add foes Orc: HD 1, hp 5", "fight", f"give Orc {state} for 1 turn")
    referee.do(f"cast Ida {spell} at Orc anyway" + " --rolls 1" * (spell == "cause fear"))
    assert referee["Orc"].standing == standing


def test_the_fallen_do_not_roll_for_confusion(referee):
    referee.do(IDA, "add foes Orc: HD 1, hp 5", "fight", "cast Ida confusion at Orc anyway")
    assert "Orc: 2d6" in referee.do("next", "next")
    referee.do("hit Orc 5")
    assert "Orc: 2d6" not in referee.do("next", "next")


HAL = "add party Hal: level 1 fighter, hp 8, Att 1 x mace (1d6) or 1 x short bow (1d6)"


@pytest.mark.parametrize("state", ["held", "paralysed", "asleep"])
def test_melee_hits_the_helpless_with_no_roll_but_a_missile_needs_one(referee, state):
    referee.do(HAL, "add foes Orc: AC -9, hp 9", "fight", f"give Orc {state} for 1 turn")
    assert "a miss" in referee.do("attack Hal at Orc with short bow --rolls 19")
    assert "helpless, so no roll: a hit" in referee.do("attack Hal at Orc with mace --rolls 4")
    assert referee["Orc"].hp == 5


def test_a_hit_with_no_roll_is_no_natural_twenty_and_beats_no_margin(referee):
    referee.do(HAL, "add foes Maw: HD 15, D 1d4; Special: swallows on a hit by 4 or more", "give Hal held for 1 turn")
    referee.do("option criticals on", "fight", "attack Maw at Hal --rolls 1")
    assert (referee["Hal"].hp, [each.name for each in referee["Hal"].conditions]) == (7, ["held"])


def test_a_player_can_choose_a_sleeper_but_not_one_who_has_fallen(referee):
    referee.do(HAL, "add foes 3 orcs", "fight", "give orc 1 asleep for 1 turn", "hit orc 2 9")
    with referee.campaign.reading() as game:
        weapons = own_character.weapons_of(game, referee["Hal"])
    assert [each.targets for each in weapons] == [["Orc 3", "Orc 1"]] * 2


@pytest.mark.parametrize(
    ("weapon", "state", "after"),
    [
        *((each, "asleep", "dead") for each in ("dagger", "silver long sword +1", "hand axe", "pole arm")),
        *((each, "asleep", "up") for each in ("mace", "spear", "pickaxe", "claw", "dagger missile --rolls 20")),
        ("dagger", "held", "down"),
    ],
)
def test_a_blade_in_melee_kills_a_sleeper_and_any_other_wound_wakes_them(referee, weapon, state, after):
    name = weapon.partition(" missile")[0]
    referee.do(f"add party Ida: hp 4, Att 1 x {name} (1d4)", "add foes Ox: AC 0, HD 4, hp 30", "fight")
    referee.do(f"give Ox {state} for 1 turn", f"attack Ida at Ox{weapon.removeprefix(name)}")
    assert referee["Ox"].state == after


def test_the_referee_can_say_what_is_a_blade_and_a_plain_hit_is_not(referee):
    referee.do(
        "add party Ida: hp 4, Att 1 x katana (1d4)", "add foes 2 Oxen: HD 4, hp 30", "give foes asleep for 1 turn"
    )
    referee.do("hit Ox 1 3", "correct Ida: katana blade=yes", "attack Ida at Ox 2")
    assert (referee["Ox 1"].state, referee["Ox 2"].state) == ("up", "dead")


DROWSY = """rule "Drowsy"
when the fight starts: gain drowsy
condition drowsy "Drowsy":
    when attacked: gain asleep for 1 turn
"""


def test_the_simulator_kills_a_sleeper_as_the_table_does(referee, monkeypatch, tmp_path):
    """Tactics choose only those who are up, so this one drops off as the blow comes."""
    (tmp_path / "drowsy.rule").write_text(DROWSY)
    referee.do("add party Ida: hp 99, Att 1 x dagger (1d4)", "add foes Ox: AC -9, HD 4, hp 30, D 1d2")
    referee.do(f"rule foes {tmp_path / 'drowsy.rule'}")
    assert play_both_ways(referee, monkeypatch, 1)
    assert referee["Ox"].cause == "killed in their sleep"


@pytest.mark.parametrize("targets", ["Hal", "party"])
def test_one_who_falls_to_a_blow_is_spared_the_rest_until_they_are_named_again(referee, targets):
    referee.do("rule party staunching", "add party Hal: hp 1, CON 10", "add party Pip: hp 1, CON 10")
    referee.do("add foes 3 Cats: AC 7, HD 1, Att 2 x claw (1d4)", "fight", "hit Pip 1")
    referee.do(f"attack foes at {targets} --rolls 20,3")
    assert (referee["Hal"].hp, referee["Pip"].hp, len(referee.table.fight.acted)) == (-2, 0, 1)
    referee.do("attack Cat 2 at Hal --rolls 1,4")
    assert referee["Hal"].hp == -7


def test_an_attack_on_a_side_goes_to_its_sleepers_before_its_fallen(referee):
    referee.do(HAL, "add foes 9 Orcs: hp 4", "fight", "hit orc 1-8 4", "give orc 9 asleep for 1 turn")
    referee.do("attack Hal at foes with mace --rolls 3")
    assert [each.hp for each in referee.campaign.creatures()] == [8, *[0] * 8, 1]


@pytest.mark.parametrize("spell", ["hold person", "hold monster"])
def test_a_hold_with_nobody_to_catch_rolls_nothing(referee, spell):
    referee.do(IDA, "add foes 1 skeleton")
    assert "1d4" not in referee.do(f"cast Ida {spell} at skeleton anyway")


@pytest.mark.parametrize(
    "command", ["cast Osk cause light wounds on Ox", "cast Osk cause serious wounds on Ox", "use Osk staff on Ox"]
)
def test_a_touch_or_a_staff_cannot_miss_the_helpless(referee, command):
    referee.do("add party Osk: level 9 cleric, hp 9", "item Osk staff of striking", "add foes Ox: hp 30", "fight")
    command = command.replace("staff", "staff of striking")
    assert "is missed" in referee.do(f"{command} --rolls 1")
    assert "Ox takes" in referee.do("undo", "give Ox held for 1 turn", command)
