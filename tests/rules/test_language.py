"""What the rule language can say, shown by playing small rules at the table."""

from textwrap import dedent

import pytest

from sawbones.errors import Refusal
from sawbones.rules import Rule, load_rule
from sawbones.rules.programs import program_of


@pytest.fixture
def under(referee, tmp_path):
    def put_party_on(text, stats=""):
        (tmp_path / "our rule.rule").write_text('rule "Ours"\n' + dedent(text), encoding="utf-8")
        referee.do(
            f"rule party {tmp_path / 'our rule.rule'}", f"add party Rolf: hp 10{stats}", "add party Ada: hp 5, INT 16"
        )
        return referee

    return put_party_on


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2 + 3 * 4 - 7 / 2", 11),
        ("-7 / 2", -4),
        ("min(hp, 3, 5) + max(hp before, 1)", 13),
        ("damage + critical", 5),
        ("CON modifier", 2),
        ("level + AC + death_save", 3 + 5 + 12),
        ("(2 + 1 weeks) / 1 day", 21),
        ("(1 + 2 * level rounds) / 1 second", 70),
        ('(damage type is "fire") + (has "helm") + (has "hat")', 2),
        ("(hp < 0 or not in a fight) + (hp > 0 and no)", 1),
        ("5 / (hp - 6)", 0),
        ("999999999 * 999999999 / 1000000", 2000),
    ],
)
def test_expressions(under, expression, value):
    referee = under(f"counter n for ever\nwhen hit:\n    n = {expression}", ", level 3 fighter, AC 5, CON 16, helm")
    referee.do("hit Rolf 4 critical Fire")
    assert referee["Rolf"].counters.get("n", 0) == value


def test_counters_last_a_fall_a_fight_or_for_ever(under):
    referee = under("""
        counter a for one fall
        counter b for one fight
        counter c for ever
        when hit and hp <= 0:
            a += 1
            b += 1
            c += 1
        """)
    referee.do("fight", "hit Rolf 10", "hit Rolf 1", "heal Rolf 5", "hit Rolf 9")
    assert referee["Rolf"].counters == {"a": 1, "b": 3, "c": 3}
    referee.do("end", "fight", "hit Rolf 1")
    assert referee["Rolf"].counters == {"a": 2, "b": 1, "c": 4}


def test_healing_is_seen_before_it_changes_hit_points(under):
    referee = under("when healed and hp < 0:\n    hp healed = hp healed / 2")
    referee.do("hit Rolf 11", "heal Rolf 8")
    assert referee["Rolf"].hp == 3
    referee.do("heal Rolf 4")
    assert referee["Rolf"].hp == 7


def test_a_repeat_outside_a_condition_runs_while_its_guard_holds(under):
    referee = under("when round ends and hp < max hp:\n    hp += 1")
    referee.do("fight", "hit Rolf 3", "next", "next")
    assert referee["Rolf"].hp == 8
    referee.do("end", "wait 300 days")
    assert (referee["Rolf"].hp, referee["Rolf"].conditions) == (10, [])


def test_a_condition_does_not_see_the_blow_that_gave_it(under):
    referee = under("""
        when hit and not reeling: gain reeling
        condition reeling "Reeling":
            when hit: gain frail
        condition frail "Frail":
            when hit: die
        """)
    referee.do("hit Rolf 1", "hit Rolf 1")
    assert referee["Rolf"].state == "up"
    referee.do("hit Rolf 1")
    assert referee["Rolf"].state == "dead"


def test_times_since_the_fall_and_the_fight(under):
    referee = under("""
        when hit: gain down
        condition down "Down":
            when given "first aid": say "{time since the fall} and {time since the fight}"
        """)
    referee.do("fight", "hit Rolf 10", "wait 6 rounds", "end", "wait 10 minutes")
    assert "11 minutes and 10 minutes" in referee.do("aid Rolf")


def test_a_treatment_needs_uses_and_takes(under):
    referee = under(
        """
        treatment "surgery", takes 1 hour, uses "needle", needs helper's INT >= 13
        when hit: gain cut
        condition cut "Cut":
            when given "surgery": lose cut
        """,
        ", INT 9",
    )
    referee.do("hit Rolf 1")
    with pytest.raises(Refusal, match="Nobody has a needle"):
        referee.do("aid Rolf by Ada with surgery")
    referee.do("item Ada needle")
    with pytest.raises(Refusal, match="cannot help"):
        referee.do("aid Rolf by Rolf with surgery")
    start = referee.table.clock
    referee.do("aid Rolf by Ada with surgery")
    assert (referee["Rolf"].conditions, referee["Ada"].items, referee.table.clock - start) == ([], {}, 3600)


def test_a_choice_is_asked_or_takes_its_default(under):
    referee = under('when hit:\n    player chooses "Well?":\n        "Die": die\n        "Live" (default): hp = 2')
    referee.do("hit Rolf 1")
    assert referee["Rolf"].hp == 2
    assert referee.campaign.do("hit Rolf 1", ask=True).question.options == ["Die", "Live"]
    referee.do("1")
    assert referee["Rolf"].state == "dead"


@pytest.mark.parametrize(("face", "state"), [(2, "dead"), (3, "up")])
def test_a_chance_in_six_takes_the_face_of_a_real_die(under, face, state):
    referee = under("when hit:\n    if 2 in 6: die")
    referee.do(f"hit Rolf 1 --rolls {face}")
    assert referee["Rolf"].state == state


@pytest.mark.parametrize("command", ["next", "end"])
def test_a_loop_that_the_check_cannot_see_names_the_creature_the_condition_and_the_fix(under, command):
    referee = under(
        'when hit: gain woozy for 0 rounds\ncondition woozy "Light-headed":\n'
        "    when time runs out: gain woozy for level - 1 rounds"
    )
    referee.do("add foes 1 orc", "fight", "hit Rolf 1")
    with pytest.raises(Refusal, match=r'Rolf keeps regaining “Light-headed”.*"cure Rolf woozy".*1 round or more'):
        referee.do(command)
    referee.do("cure Rolf woozy", command)
    assert referee["Rolf"].conditions == []


def test_a_condition_is_never_lost_for_want_of_room(under):
    referee = under('when hit:\n    repeat 40 times: gain x for 1 day\ncondition x "X"')
    referee.do("hit Rolf 1")
    with pytest.raises(Refusal, match="more than 64 conditions"):
        referee.do("hit Rolf 1")
    assert (len(referee["Rolf"].conditions), referee["Rolf"].hp) == (40, 9)


def test_a_timer_that_kills_by_way_of_a_watch_counts_as_dying(under):
    referee = under("""
        when hit: gain bleeding
        as soon as hp <= -10: die
        condition bleeding "Bleeding":
            every round: hp -= 5
        """)
    referee.do("hit Rolf 1")
    assert referee["Rolf"].state == "dying"
    referee.do("wait 1 minute")
    assert (referee["Rolf"].state, referee["Rolf"].hp) == ("dead", -11)


NEWER_WORDS = "take heal flee revive action always item spell power also list reads unless free half once each HD_bonus"


@pytest.mark.parametrize("name", NEWER_WORDS.split())
def test_a_word_of_powers_is_still_a_name(under, name):
    """Rules that were written for version 0.1.0 can use any of them."""
    referee = under(f"counter {name} for ever\nwhen hit:\n    {name} = 2\n    {name} += 3\n    hp = {name} + 1\n")
    referee.do("hit Rolf 1")
    assert referee["Rolf"].hp == 6


def test_the_title_can_follow_a_step(referee, tmp_path):
    (tmp_path / "late.rule").write_text('when hit: die\nrule "Late"\n')
    assert "Late" in referee.do(f"rule party {tmp_path / 'late.rule'}")


def test_a_program_has_room_for_every_trap_of_a_dungeon():
    text = 'power "Trap"\naction on one foe:\n    each:\n        if not save against poison: gain ill for {} rounds\n'
    text += 'condition ill "Ill":\n    every round:\n        take 1d4\n'
    traps = tuple(Rule(f"trap-{number}", text.format(number)) for number in range(1, 211))
    assert len(program_of(load_rule("bx"), narrated=False, others=traps).actions) == 210
