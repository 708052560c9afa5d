"""The four core rules at the table. Each ruling in docs/rules.md has a test here."""

import pytest

from sawbones.combat.creatures import numbers
from sawbones.errors import Refusal
from sawbones.rules.explain.modifiers import in_words


def labels(creature):
    return [condition.label for condition in creature.conditions]


class TestStaunching:
    @pytest.fixture(autouse=True)
    def party(self, referee):
        referee.do("add party Rolf: AC 4, hp 4, CON 11", "add party Francis: hp 8, healer's kit")

    def test_saved_twice_is_con_9(self, referee):
        referee.do("hit Rolf 7", "aid Rolf by Francis --rolls 11", "hit Rolf 1", "aid Rolf by Francis --rolls 10")
        rolf = referee["Rolf"]
        assert (rolf.state, rolf.hp, rolf.stats["CON"]) == ("up", 1, 9)

    def test_a_roll_above_con_kills(self, referee):
        referee.do("hit Rolf 4", "aid Rolf --rolls 12")
        assert referee["Rolf"].state == "dead"

    @pytest.mark.parametrize(("wait", "state"), [("110s", "dying"), ("111s", "dead")])
    def test_the_helper_wins_a_tie(self, referee, wait, state):
        referee.do("hit Rolf 7", f"wait {wait}")
        assert referee["Rolf"].state == state

    @pytest.mark.parametrize("last", ["next", "end"])
    def test_a_timer_of_11_rounds_from_round_1_runs_out_at_the_end_of_round_12(self, referee, last):
        referee.do("fight", "hit Rolf 7", *["next"] * 11)
        assert (referee.table.fight.round, referee["Rolf"].state) == (12, "dying")
        referee.do(last)
        assert referee["Rolf"].state == "dead"

    def test_the_timer_is_in_seconds_whatever_the_round(self, referee):
        referee.do("option round 60", "fight", "hit Rolf 7", "next")
        assert referee["Rolf"].state == "dying"
        referee.do("next")
        assert referee["Rolf"].state == "dead"

    def test_more_damage_does_not_restart_the_timer(self, referee):
        referee.do("hit Rolf 5", "wait 100s", "hit Rolf 3", "wait 11s")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == ("dead", -4)

    @pytest.mark.parametrize(("roll", "state", "hp"), [(11, "up", 3), (12, "dead", -3)])
    def test_healing_counts_as_first_aid_and_then_heals(self, referee, roll, state, hp):
        referee.do("hit Rolf 7", f"heal Rolf 2 --rolls {roll}")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == (state, hp)

    def test_con_0_is_death(self, referee):
        referee.do("set Rolf CON 1", "hit Rolf 4", "aid Rolf --rolls 1")
        assert referee["Rolf"].state == "dead"

    def test_a_missing_con_is_rolled_or_asked_when_first_needed(self, referee):
        referee.do("hit Francis 1")
        assert "CON" not in referee["Francis"].stats
        referee.do("hit Francis 9 --rolls 14")
        assert referee["Francis"].stats["CON"] == 14
        referee.do("undo")
        assert referee.campaign.do("hit Francis 9", ask=True).question.text == "What is Francis’s CON?"
        referee.do("7")
        assert referee["Francis"].conditions[0].ends - referee.table.clock == 70

    def test_hours_unconscious(self, referee):
        referee.do("rule party negative_hp_hours=yes", "hit Rolf 7", "aid Rolf --rolls 5", "wait 179 minutes")
        assert referee["Rolf"].state == "down"
        referee.do("wait 1 minute")
        assert referee["Rolf"].state == "up"

    @pytest.mark.parametrize("rouse", ["heal Rolf 1", "aid Rolf by Francis with kit"])
    def test_magic_or_a_kit_ends_the_hours_early(self, referee, rouse):
        referee.do("rule party negative_hp_hours=yes", "hit Rolf 7", "aid Rolf --rolls 5", rouse)
        assert referee["Rolf"].state == "up"

    @pytest.mark.parametrize(
        ("after_loss", "depth", "rolls", "state"),
        [
            ("yes", 10, "5", "down"),
            ("yes", 11, "5,10", "down"),
            ("yes", 11, "5,11", "dead"),
            ("no", 12, "5,11", "down"),
        ],
    )
    def test_the_second_roll(self, referee, after_loss, depth, rolls, state):
        referee.do(f"rule party staunching negative_hp_hours=yes con_after_loss={after_loss}")
        referee.do(f"hit Rolf {4 + depth}", f"aid Rolf --rolls {rolls}")
        assert referee["Rolf"].state == state

    def test_a_rolled_injury_really_applies(self, referee):
        referee.do("rule party permanent_injury=yes", "hit Rolf 4", "aid Rolf --rolls 5,7")
        assert (numbers.attack_bonus(referee["Rolf"], False), numbers.attack_bonus(referee["Rolf"], True)) == (-1, 0)
        referee.do("set Rolf DEX 13", "hit Rolf 1", "aid Rolf --rolls 5,4")
        assert (referee["Rolf"].stats["DEX"], numbers.armour_class(referee["Rolf"])) == (12, 5)

    def test_an_injury_to_a_score_not_yet_rolled_waits_for_it(self, referee):
        referee.do("rule party permanent_injury=yes", "hit Francis 8 --rolls 12", "aid Francis --rolls 5,3")
        referee.do("add foes Uno: hp 1", "hit Uno 2 --rolls 99", "aid Uno by Francis --rolls 20,14")
        assert (referee["Francis"].stats["WIS"], referee["Francis"].stats["Healing"]) == (13, 11)

    def test_the_player_may_pick_the_injury(self, referee):
        referee.do("rule party permanent_injury=yes", "hit Rolf 4")
        question = referee.campaign.do("aid Rolf --rolls 5", ask=True).question
        referee.do(str(question.options.index("lung (−1 CON)") + 1))
        assert referee["Rolf"].stats["CON"] == 9


class TestTrossley:
    @pytest.fixture(autouse=True)
    def party(self, referee):
        referee.do("rule party trossley", "add party Rolf: AC 4, hp 4, shield", "add party Francis: hp 8")

    def test_exactly_0_is_a_knockout(self, referee):
        referee.do("fight", "hit Rolf 4 --rolls 3", "next", "next", "next")
        assert referee["Rolf"].state == "down"
        referee.do("next")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == ("up", 0)

    def test_a_hand_is_lost_and_a_tourniquet_saves(self, referee):
        log = referee.do("hit Rolf 7 --rolls 7,2,3,4,9")
        assert (
            "2d6 = 7, −3 for hit points → 4: left hand severed; cannot act for 4 rounds; bleeds out in 9 rounds" in log
        )
        referee.do("wait 9 rounds", "aid Rolf by Francis with tourniquet", "rest 100 days")
        rolf = referee["Rolf"]
        assert (rolf.state, rolf.hp, labels(rolf), numbers.armour_class(rolf)) == ("up", 4, ["Left hand severed"], 5)

    def test_an_arm_is_useless_for_a_week(self, referee):
        referee.do("hit Rolf 5 --rolls 8,3,5,2,7", "wait 6 days 23 hours")
        assert (labels(referee["Rolf"]), numbers.attack_bonus(referee["Rolf"], False)) == (["Right arm useless"], -4)
        referee.do("wait 1 hour")
        assert (labels(referee["Rolf"]), numbers.attack_bonus(referee["Rolf"], False)) == ([], 0)

    @pytest.mark.parametrize(
        ("rolls", "state", "wounds"),
        [
            ("3", "dead", []),
            ("4,3,2", "dying", ["Fatal wound to the heart"]),
            ("5,4,2,3", "dying", ["Torso crushed", "Cannot act", "Bleeding to death"]),
            ("6,2,9", "down", ["Serious wound to the throat"]),
            ("7,6,9", "down", ["Serious wound to the kidneys"]),
            ("9,5,3,1,2", "down", ["Cannot act", "Left leg useless"]),
            ("10,1,1", "down", ["Light wound to the brain"]),
            ("11,1,4,1", "up", ["Ear numbed"]),
            ("12", "up", []),
        ],
    )
    def test_each_row(self, referee, rolls, state, wounds):
        referee.do(f"hit Rolf 5 --rolls {rolls}")
        assert (referee["Rolf"].state, labels(referee["Rolf"])) == (state, wounds)

    def test_every_blow_rolls_and_one_treatment_treats_the_most_urgent_wound(self, referee):
        referee.do("hit Rolf 5 --rolls 5,2,1,2,18", "hit Rolf 1 --rolls 6,3,1,2,3", "aid Rolf")
        left = [each.ends - referee.table.clock for each in referee["Rolf"].conditions if each.deadly]
        assert (left, referee["Rolf"].hp) == ([180], -2)

    def test_only_cure_critical_wounds_stops_a_fatal_wound(self, referee):
        referee.do("hit Rolf 5 --rolls 4,3,2")
        for useless in ("first aid", "cure serious wounds"):
            with pytest.raises(Refusal, match="What would help: cure critical wounds"):
                referee.do(f"aid Rolf with {useless}")
        referee.do("heal Rolf 2")
        assert referee["Rolf"].state == "dying"
        referee.do("aid Rolf with Cure Critical Wounds")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == ("up", 1)

    @pytest.mark.parametrize("spell", ["serious", "critical"])
    def test_a_spell_spent_on_a_wound_restores_no_hit_points(self, referee, spell):
        referee.do("hit Rolf 5 --rolls 6,2,9", f"aid Rolf with cure {spell} wounds")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == ("up", -1)

    def test_a_leg_halves_movement_and_both_stop_it(self, referee):
        referee.do("hit Rolf 5 --rolls 9,5,1,1,7", "hit Rolf 1 --rolls 10,5,6,1,7")
        assert numbers.movement(referee["Rolf"]) == 60
        referee.do("hit Rolf 1 --rolls 11,6,6,1,7")
        assert numbers.movement(referee["Rolf"]) == 0

    def test_an_eye_costs_2_with_missiles(self, referee):
        referee.do("hit Rolf 5 --rolls 9,1,1,1,7")
        assert in_words(referee["Rolf"].modifiers) == "−2 to hit with missiles"


class TestBleeding:
    @pytest.fixture(autouse=True)
    def party(self, referee):
        referee.do("rule party bleeding", "add party Rolf: hp 4")

    def test_the_first_bleed_is_at_the_end_of_the_next_round(self, referee):
        referee.do("fight", "hit Rolf 7", "next", "next --rolls 4", "next --rolls 2")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == ("dying", -9)
        referee.do("end --rolls 1")
        assert referee["Rolf"].state == "dead"

    def test_exactly_0_does_not_bleed(self, referee):
        referee.do("hit Rolf 4", "wait 1 day")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == ("down", 0)

    @pytest.mark.parametrize("help_", ["aid Rolf", "heal Rolf 1"])
    def test_help_stops_the_bleeding_and_a_new_wound_starts_it(self, referee, help_):
        referee.do("hit Rolf 7", help_, "wait 1 hour")
        assert referee["Rolf"].state == "down"
        referee.do("hit Rolf 1")
        assert referee["Rolf"].state == "dying"

    def test_wakes_at_1(self, referee):
        referee.do("hit Rolf 6", "aid Rolf", "rest 1 day --rolls 2")
        assert referee["Rolf"].state == "down"
        referee.do("rest 1 day --rolls 1")
        assert referee["Rolf"].state == "up"

    def test_settings(self, referee):
        referee.do("rule party bleeding bleed=2 dead_at=-5", "hit Rolf 5", "wait 2 rounds")
        assert (referee["Rolf"].state, referee["Rolf"].hp) == ("dying", -3)
        referee.do("wait 1s")
        assert referee["Rolf"].state == "dead"


class TestMortalWounds:
    @pytest.fixture(autouse=True)
    def fight(self, referee):
        referee.do("add party Francis: hp 8, Healing 12, healer's kit", "add party Rolf: hp 4, WIS 10")
        referee.do(*(f"add foes {name}: AC 7, hp 1" for name in ("Uno", "Dos", "Tres")), "fight")
        referee.do("hit Uno 5", "hit Dos 9", "hit Tres 2")

    def test_one_of_three_can_be_saved_and_taken_prisoner(self, referee):
        referee.do("end --rolls 19,27,76")
        with pytest.raises(Refusal, match="mortally wounded"):
            referee.do("aid Uno by Francis")
        referee.do("aid Tres by Francis --rolls 12", "capture Tres", "wait 20 minutes")
        assert referee["Uno"].state == "dying"
        referee.do("wait 1s")
        assert [referee[name].state for name in ("Uno", "Dos", "Tres")] == ["dead", "dead", "down"]
        assert referee["Tres"].standing == "prisoner"

    def test_the_chance_is_10_and_10_more_for_each_point(self, referee):
        referee.do("end --rolls 50,91,21")
        assert ["Mortally wounded" in labels(referee[name]) for name in ("Uno", "Dos", "Tres")] == [True, False, False]

    def test_the_penalty_counts_whole_ten_minutes_to_the_start(self, referee):
        referee.do(
            "end --rolls 1,1,99", "wait 9 minutes", "aid Tres by Francis --rolls 13", "aid Tres by Francis --rolls 12"
        )
        assert referee["Tres"].state == "dying"
        referee.do("aid Tres by Francis --rolls 10")
        assert referee["Tres"].state == "down"

    def test_healers_work_at_the_same_time_each_on_one_patient(self, referee):
        referee.do("end --rolls 99,99,99")
        start = referee.table.clock
        with pytest.raises(Refusal, match="one patient at a time"):
            referee.do("aid Uno by Francis, Dos by Francis")
        referee.do("aid Dos by Rolf, Uno by Francis --rolls 12,9")
        assert (referee["Uno"].state, referee["Dos"].state, referee.table.clock - start) == ("down", "dying", 600)
        assert referee["Rolf"].stats["Healing"] == 8

    def test_a_kit_gives_2_and_is_used_up(self, referee):
        referee.do("end --rolls 1,1,99", "aid Tres by Francis with healer's kit --rolls 14")
        assert (referee["Tres"].state, referee["Francis"].items) == ("down", {"healer's kit": 9})

    def test_another_fight_changes_neither_the_roll_nor_the_deadline(self, referee):
        referee.do("end --rolls 99,99,99", "wait 1 hour", "fight", "hit Uno 1", "end")
        assert referee["Uno"].state == "dead"
        assert "−6 for delay" in referee.do("aid Dos by Francis --rolls 7")
        referee.do("wait 170 minutes")
        assert referee["Tres"].state == "dying"
        referee.do("wait 1s")
        assert referee["Tres"].state == "dead"

    def test_exactly_0_needs_no_healer_and_a_fall_outside_a_fight_is_decided_at_once(self, referee):
        referee.do("end", "add foes Otto: hp 3", "hit Otto 3 --rolls 11", "wait 1 day")
        assert referee["Otto"].state == "down"

    def test_healing_magic_saves_only_those_not_mortally_wounded(self, referee):
        referee.do("heal Uno 9 --rolls 50", "heal Tres 2 --rolls 21", "end --rolls 95", "heal Dos 1")
        assert [(referee[name].state, referee[name].hp) for name in ("Uno", "Dos", "Tres")] == [
            ("dying", -4),
            ("down", -7),
            ("up", 1),
        ]

    def test_failure_kills(self, referee):
        referee.do("end", "rule foes mortal-wounds failure_kills=yes lingers=1 hour", "add foes Otto: hp 1")
        referee.do("hit Otto 2 --rolls 99", "aid Otto by Francis --rolls 13")
        assert referee["Otto"].state == "dead"


def test_every_side_and_creature_can_have_its_own_rule(referee):
    referee.do("add party Rolf: hp 1, CON 9", "add party Ada: hp 1", "add hirelings Odo: hp 1", "add orcs Grub: hp 1")
    referee.do("add foes skeleton: hp 1", "rule Ada bx", "rule hirelings bleeding", "fight", "hit everyone 2")
    assert {each.name: (each.state, labels(each)) for each in referee.campaign.creatures()} == {
        "Rolf": ("dying", ["Bleeding to death"]),
        "Ada": ("dead", []),
        "Odo": ("dying", ["Unconscious", "Bleeding"]),
        "Grub": ("dying", ["Fate undecided"]),
        "Skeleton": ("dead", []),
    }


def test_one_who_is_down_finishes_under_the_text_they_fell_under(referee):
    referee.do("add party Rolf: hp 4, CON 11", "hit Rolf 5", "rule party bx", "aid Rolf --rolls 3")
    assert referee["Rolf"].state == "up"
    referee.do("hit Rolf 1")
    assert referee["Rolf"].state == "dead"


def test_wounds_outlast_a_change_of_rule(referee):
    referee.do(
        "rule party trossley", "add party Rolf: hp 4", "hit Rolf 5 --rolls 8,3,5,2,7", "wait 1 hour", "heal Rolf 5"
    )
    referee.do("rule party bx", "hit Rolf 1")
    assert numbers.attack_bonus(referee["Rolf"], False) == -4
    referee.do("wait 7 days")
    assert referee["Rolf"].conditions == []
