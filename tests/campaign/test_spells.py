"""The B/X spells at the table. The numbers are the book's."""

import json
from collections import Counter

import pytest
from refereeing import REFERENCE

from sawbones.campaign.views import magic
from sawbones.combat.creatures import numbers, spells
from sawbones.combat.lineups import repertoire
from sawbones.errors import Refusal
from sawbones.kit.characters import character
from sawbones.kit.kit import Kit
from sawbones.rules import library
from sawbones.rules.machine.modifiers import of_a_blow
from sawbones.rules.programs import check_rule

TURN, DAY = 600, 86_400
IDA = "add party Ida: level 6 magic-user, AC 9, hp 20"
OSK = "add party Osk: level 9 cleric, AC 5, hp 30"
HAL = "add party Hal: level 3 fighter, AC 4, hp 14, Att 1 x sword (1d8)"


def book():
    if not (REFERENCE / "spells.json").exists():
        pytest.skip("the B/X reference is not on this machine")
    return json.loads((REFERENCE / "spells.json").read_text(encoding="utf-8"))["spells"]


def time_left(referee, name):
    return referee[name].conditions[-1].ends - referee.table.clock


def test_the_lists_have_as_many_spells_as_the_book():
    usual = [each for each in library.built_in("spell") if not each.heading.instead_of]
    counts = Counter(place for each in usual for place in each.heading.lists.items())
    assert [counts["cleric", level] for level in range(1, 7)] == [8, 8, 6, 6, 6, 0]
    assert [counts["magic-user", level] for level in range(1, 7)] == [12] * 6


def test_every_spell_of_the_reference_is_on_its_list_with_its_reverse():
    for entry in book():
        spell, place = spells.find(entry["name"]), entry["spell_list"].replace("_", "-")
        assert spell.heading.lists[place] == entry["level"], entry["name"]
        if entry.get("reversed_form"):
            reverse = spells.find(entry["reversed_form"]["name"])
            assert reverse.heading.lists[place] == entry["level"]
            assert spells.find(reverse.heading.instead_of[0]) == spell


def test_spells_last_as_long_as_the_reference_says(referee):
    referee.do(IDA, OSK, "add party Rex: wolf")
    units, timed = {"round": 10, "turn": TURN, "day": DAY}, 0
    for entry in book():
        length, (who, level) = entry["duration_spec"], ("Osk", 9) if entry["spell_list"] == "cleric" else ("Ida", 6)
        actions = repertoire.actions_of(spells.find(entry["name"]))
        if length["kind"] != "fixed" or length["dice"] or not actions or actions[0].whom == "foes":
            continue
        target = "Rex" if actions[0].whom == "friends" else who
        if entry["id"] not in ("dimension_door", "sticks_to_snakes"):
            referee.do(f"cast {who} {entry['name']} on {target}")
            expected = ((length["amount"] or 0) + length["per_level"] * level) * units[length["unit"]]
            assert time_left(referee, target) == expected, entry["name"]
            referee.do("undo")
            timed += 1
    assert timed > 40


@pytest.mark.parametrize("spell", library.built_in("spell"), ids=lambda each: each.name)
def test_it_is_memorised_cast_and_spent(referee, spell):
    name = spell.heading.title
    check_rule(spell)
    referee.do(IDA, "add foes 1 orc", f"memorise Ida: {name} anyway", f"cast Ida {name} anyway")
    assert referee["Ida"].spent == [name.lower()]
    with pytest.raises(Refusal, match=r"no spells left|cannot"):
        referee.do(f"cast Ida {name}")


@pytest.mark.parametrize(
    ("hit_dice", "roll", "sleepers"),
    [("1", "2,9", 2), ("2+1", "5,9", 2), ("4", "8,9", 2), ("3", "2,9", 0), ("4+1", "9", 1), ("4+2", "9,9", 0)],
)
def test_sleep_takes_2d8_hit_dice_or_a_single_one_of_four_plus_one(referee, hit_dice, roll, sleepers):
    referee.do(IDA, f"add foes 3 Brutes: AC 7, HD {hit_dice}", "fight", f"cast Ida sleep --rolls {roll}")
    assert sum(not referee[f"Brute {n}"].can_act for n in (1, 2, 3)) == sleepers


@pytest.mark.parametrize(("level", "days"), [(8, 4), (9, 8), (12, 20)])
def test_raise_dead_reaches_back_four_days_a_level_above_seventh(referee, level, days):
    referee.do(f"add party Osk: level {level} cleric, hp 30", HAL, "kill Hal", f"wait {days} days")
    referee.do("cast Osk raise dead on Hal")
    assert referee["Hal"].state == "down"
    referee.do("undo", "wait 1 turn")
    with pytest.raises(Refusal, match="would do nothing"):
        referee.do("cast Osk raise dead on Hal")


def test_the_raised_have_one_hit_point_for_two_weeks_whatever_is_cast(referee):
    referee.do(OSK, HAL, "kill Hal", "cast Osk raise dead on Hal", "cast Osk cure serious wounds on Hal")
    referee.do("rest 13 days")
    assert (referee["Hal"].hp, referee["Hal"].can_act) == (1, False)
    referee.do("rest 2 days")
    assert referee["Hal"].can_act
    assert referee["Hal"].hp > 1


def test_a_spell_with_two_uses_takes_the_one_that_suits_its_target(referee):
    referee.do(OSK, HAL, "add foes 1 wight", "add foes 1 orc", "fight", "cast Osk raise dead on wight --rolls 1")
    assert referee["Wight"].state == "dead"
    referee.do("cast Osk light on Hal")
    assert referee["Hal"].can_act
    referee.do("cast Osk light on orc --rolls 1")
    assert (referee["Orc"].can_act, time_left(referee, "Orc")) == (False, 12 * TURN)


def test_only_a_cleric_reverses_a_spell_while_casting_it(referee):
    referee.do(OSK, IDA, "memorise Osk: cure light wounds", "memorise Ida: light", "add foes Orc: AC 6, HD 1, hp 8")
    referee.do("fight", "cast Osk cause light wounds on Orc --rolls 8,4")  # THAC0 14
    assert (referee["Orc"].hp, referee["Osk"].spent) == (3, ["cure light wounds"])
    referee.do("undo", "cast Osk cause light wounds on Orc --rolls 7")
    assert referee["Orc"].hp == 8
    with pytest.raises(Refusal, match="has left only light"):
        referee.do("cast Ida darkness")


@pytest.mark.parametrize(
    ("harm", "cure"),
    [
        ("cause disease on Hal --rolls 1,9", "cure disease"),
        ("curse on Hal --rolls 1", "remove curse"),
        ("flesh to stone on Hal --rolls 1", "stone to flesh"),
        ("quest on Hal --rolls 1", "remove quest"),
        ("hold person on Hal --rolls 1", "dispel magic"),
        ("charm person on Hal --rolls 1,9", "dispel magic"),
    ],
)
def test_a_cure_undoes_its_harm(referee, harm, cure):
    referee.do(OSK, HAL, "add foes Vex: level 12 cleric, hp 30", f"cast Vex {harm}")
    assert referee["Hal"].conditions
    referee.do(f"cast Osk {cure} on Hal")
    assert (referee["Hal"].conditions, referee["Hal"].state) == ([], "up")


@pytest.mark.parametrize(("level", "darts"), [(5, 1), (6, 3), (10, 3), (11, 5)])
def test_magic_missiles_come_two_more_each_five_levels(referee, level, darts):
    referee.do(f"add party Ida: level {level} magic-user, hp 9", "add foes Ox: AC 0, HD 9, hp 50")
    referee.do(f"cast Ida magic missile --rolls {6 * darts}")
    assert referee["Ox"].hp == 50 - 7 * darts


def test_one_alone_saves_against_a_hold_at_minus_two_and_only_people_are_held(referee):
    referee.do(OSK, "add foes 2 orcs", "add foes 1 wolf", "fight", "cast Osk hold person on orc 1 --rolls 17")
    assert time_left(referee, "Orc 1") == 9 * TURN
    referee.do("undo", "cast Osk hold person on foes --rolls 4,16,15")
    assert [referee[name].can_act for name in ("Orc 1", "Orc 2", "Wolf")] == [True, False, True]


@pytest.mark.parametrize("spell", ["hold person", "hold monster"])
def test_a_hold_on_a_group_has_no_penalty_though_it_catches_only_one(referee, spell):
    referee.do(IDA, "add foes 2 orcs", "fight", f"cast Ida {spell} on foes anyway --rolls 1,16")
    assert [referee[name].can_act for name in ("Orc 1", "Orc 2")] == [True, True]


def test_bless_striking_and_haste_change_the_attack(referee):
    referee.do(OSK, IDA, HAL, "add foes Ox: AC 5, HD 9, hp 90", "fight", "cast Osk bless", "cast Osk striking on Hal")
    referee.do("cast Ida haste on Hal", "attack Hal at Ox --rolls 13,4,2,12")
    assert referee["Ox"].hp == 90 - (4 + 1 + 2)


@pytest.mark.parametrize(("worn", "melee", "missile"), [(9, 4, 2), (4, 4, 2), (3, 3, 2), (1, 1, 1)])
def test_shield_gives_ac_4_and_2_against_missiles_unless_armour_is_better(referee, worn, melee, missile):
    referee.do(f"add party Ida: level 2 elf, AC {worn}, hp 9", "cast Ida shield", "cast Ida shield")
    found = [numbers.armour_class(referee["Ida"], of_a_blow(shot)) for shot in (False, True)]
    assert found == [melee, missile]


def test_each_mirror_image_takes_a_blow(referee):
    referee.do(IDA, "add foes 1 wight", "add foes 1 orc", "fight", "cast Ida mirror image --rolls 2")
    referee.do("attack wight at Ida", "attack orc at Ida", "attack orc at Ida --rolls 19,3")
    assert (referee["Ida"].hp, referee["Ida"].level, referee["Ida"].conditions) == (17, 6, [])


def test_resisting_fire_helps_the_save_and_takes_a_point_off_each_average_die(referee):
    referee.do(OSK, "add foes Vex: level 6 magic-user, hp 9", "cast Osk resist fire")
    referee.do("cast Vex fire ball --rolls 21,6")  # the save is 9
    assert referee["Osk"].hp == 30 - (21 - 6)
    referee.do("undo", "cast Vex fire ball --rolls 28,7")
    assert referee["Osk"].hp == 30 - (14 - 4)


def test_silence_stops_spells(referee):
    referee.do(OSK, "add foes Vex: level 6 magic-user, hp 9", "cast Osk silence on Vex --rolls 1")
    with pytest.raises(Refusal, match="cannot cast"):
        referee.do("cast Vex sleep")


def test_confusion_is_rolled_again_each_round_and_then_is_over(referee):
    referee.do(IDA, "add foes 1 orc", "add foes Ox: AC 5, HD 9, hp 90", "fight")
    referee.do("cast Ida confusion on orc --rolls 3,7", "next")
    assert "Orc does nothing" in referee.do("attack orc at Ida")
    referee.do("next --rolls 5", "attack orc at Ida --rolls 20,3")
    assert referee["Ida"].hp == 17
    referee.do(*["next --rolls 9"] * 10, "next")
    assert referee["Orc"].conditions == []


@pytest.mark.parametrize(("score", "days"), [(8, 30), (9, 7), (12, 7), (13, 1)])
def test_the_charmed_save_again_by_their_int(referee, score, days):
    referee.do(IDA, f"add foes Guard: AC 5, HD 1, INT {score}", "cast Ida charm person --rolls 1")
    referee.do(f"wait {days} days --rolls 1")
    assert time_left(referee, "Guard") == days * DAY


def test_generated_casters_draw_on_the_files_and_on_the_referees_own(home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "itch.rule").write_text('spell "Itch"\nabout "It itches."\nlist "cleric" 1\n')
    drawn = {name for seed in range(40) for name in character(Kit(seed), "cleric", 12).spells}
    listed = {each.heading.title.lower() for each in library.built_in("spell") if "cleric" in each.heading.lists}
    assert drawn - listed == {"itch"}
    assert drawn.isdisjoint({"finger of death", "cure critical wounds"})


def test_no_spell_passes_an_anti_magic_shell(referee):
    referee.do(IDA, "add foes Vex: level 12 magic-user, hp 30", "cast Vex anti-magic shell")
    referee.do("cast Ida magic missile on Vex", "cast Ida fire ball on Vex", "cast Ida web on Vex")
    assert (referee["Vex"].hp, referee["Vex"].can_act) == (30, True)
    referee.do("wait 12 turns", "cast Ida magic missile on Vex --rolls 3")
    assert referee["Vex"].hp == 24


def test_snake_charm_takes_a_hit_die_of_snakes_for_each_level(referee):
    referee.do("add party Osk: level 5 cleric, hp 9", "add foes 3 pit vipers", "add foes 1 orc", "fight")
    referee.do("cast Osk snake charm --rolls 2")
    assert [each.can_act for each in referee.campaign.creatures()] == [True, False, False, True, True]
    assert time_left(referee, "Pit Viper 1") == 30


def test_cure_disease_kills_green_slime(referee):
    referee.do(OSK, "add foes 1 green slime", "cast Osk cure disease on slime")
    assert referee["Green Slime"].state == "dead"


def test_tactics_use_the_action_that_suits_and_spend_the_spell_once(referee):
    referee.do("add party Ida: level 1 magic-user, AC -9, hp 900, spells: sleep", "add foes 2 ogres", "fight")
    referee.do("auto party", "next", "auto party", "next", "auto party")
    assert sorted(referee[f"Ogre {n}"].can_act for n in (1, 2)) == [False, True]


def test_sleep_on_a_side_is_not_wasted_on_its_fallen(referee):
    referee.do(IDA, "add foes 24 kobolds: HD 1, hp 3", "fight", "hit k1-k18 4", "sleep foes by Ida --rolls 4,8")
    asleep = [each.name for each in referee.campaign.creatures() if any(c.name == "asleep" for c in each.conditions)]
    assert asleep == ["Kobold 19", "Kobold 20", "Kobold 21", "Kobold 22"]


def test_a_spell_on_all_foes_is_not_offered_on_the_fallen(referee):
    referee.do("add party Ida: hp 4", "add foes 4 bandits: hp 5", "rule foes minus-ten", "fight", "hit b1, b2 6")
    with referee.campaign.reading() as game:
        aim = magic.aim(game, game.creatures[0], magic.spell_action("sleep"))
    assert [[each.name for each in group.members] for group in aim.groups] == [["Bandit 3", "Bandit 4"]]
    assert len(aim.likely) == 4
