import json

import pytest
from click.testing import CliRunner

from sawbones.builder.opening import open_design
from sawbones.builder.writing import write
from sawbones.cli import sawbones
from sawbones.errors import Refusal
from sawbones.readers import read
from sawbones.readers.death_table import Fate, pasted_design, read_marks, rule_from_table
from sawbones.readers.row_effects import read_row
from sawbones.rules.games import load_game, playing

PASTED = """Wounds (2d6)
2 or less: Instant "death" {hp} # beheaded.
3: Fatal wound; die in 1d6 turns.
4: Severed limb.
5-8: Knocked out for 2-12 rounds.
9+: Gain [1d4] hp.
"""
TABLE = read(PASTED).tables[0]


def run(*words):
    return CliRunner().invoke(sawbones, list(map(str, words)), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("marks", "aid", "dies"),
    [
        ([], "never", 0),
        (["--kills", "2"], "never", 1 / 36),
        (["--kills", "2", "--dying", "3=1d6 turns", "--maims", "4", "--disables", "5=90s"], "never", 3 / 36),
        (["--kills", "2", "--dying", "3=1d6 turns"], "30s", 1 / 36),
    ],
)
def test_only_the_marked_rows_kill(tmp_path, marks, aid, dies):
    pasted, rule = tmp_path / "wounds.txt", tmp_path / "wounds.rule"
    pasted.write_text(PASTED, encoding="utf-8")
    rule.write_text(run("read", pasted, "--as-rule", *marks), encoding="utf-8")
    assert json.loads(run("odds", rule, "--hp=-1", "--aid-after", aid, "--json"))["dies"] == pytest.approx(dies)


def test_the_time_in_the_text_is_the_time_on_the_clock():
    text = rule_from_table(TABLE, {3: Fate(disables="2d6 rounds")})
    said = 'say "Knocked out for 2-12 ({roll_1}) rounds"'
    assert f'let roll_1 = 2d6 "Out of action: how many rounds"\n            {said}' in text
    assert "gain disabled for roll_1 rounds" in text
    assert text.count("# NOT MARKED") == 4 and "{hp}" not in text


def test_a_table_of_a_hundred_rows_with_dice_compiles():
    table = read("\n".join(f"{roll}. Out for 1d6 rounds, lose 1d4 teeth" for roll in range(1, 101))).tables[0]
    assert rule_from_table(table, dict.fromkeys(range(100), Fate(disables="1d6 rounds"))).count("gain disabled") == 100


def test_an_unmarked_row_suggests_an_option():
    text = rule_from_table(TABLE, {})
    assert all(hint in text for hint in ('--dying "3=1d6 turns"', "--maims 4", '--disables "5=2d6 rounds"'))


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ({"kills": ["40"]}, "no row for 40"),
        ({"dying": ["3"]}, "takes a time"),
        ({"dying": ["3=soon"]}, "as a time"),
        ({"kills": ["3"], "maims": ["3"]}, "Keep one"),
    ],
)
def test_bad_marks(marks, cause):
    with pytest.raises(Refusal, match=cause):
        rule_from_table(TABLE, read_marks(TABLE, marks))


@pytest.mark.parametrize(
    ("heading", "options", "hp", "dies"),
    [
        ("1d6 + damage", [], 0, 4 / 6),  # the blow is 8, so 3 and up reach 11
        ("1d6 + the hit points below zero", [], -4, 0),
        ("1d6 + the hit points below zero", [], -6, 2 / 6),
        ("d12 - CON modifier", [], -1, 0),  # CON 16 gives +2
        ("d12", ["--roll", "damage"], -3, 1),
    ],
)
def test_what_the_heading_adds_is_added(tmp_path, heading, options, hp, dies):
    pasted, rule = tmp_path / "ruin.txt", tmp_path / "ruin.rule"
    pasted.write_text(f"Ruin ({heading})\n1-10 Hurt\n11+ Slain", encoding="utf-8")
    rule.write_text(run("read", pasted, "--as-rule", "--kills", "11+", *options), encoding="utf-8")
    assert json.loads(run("odds", rule, f"--hp={hp}", "--stat", "CON=16", "--json"))["dies"] == pytest.approx(dies)


def test_a_modifier_that_is_not_known_is_refused():
    with pytest.raises(Refusal, match="phase of the moon"):
        rule_from_table(TABLE, {}, roll="d6 + phase of the moon")


@pytest.mark.parametrize(
    ("text", "out", "dead"),
    [("Gutted: die in 1d6 turns.", 1, 1), ("Dies in 1d6 turns; senseless for 1d6 turns.", 2, 1)],
)
def test_each_timer_takes_its_own_dice(text, out, dead):
    table = read(f"Ruin (d2)\n1 {text}\n2 Fine.").tables[0]
    rule = rule_from_table(table, {0: Fate(dying="1d6 turns", disables="1d6 turns")})
    assert f"gain disabled for roll_{out} turns" in rule and f"gain dying for roll_{dead} turns" in rule


@pytest.mark.parametrize(
    "text",
    ["You cheat death!", "Regain 1d4 per hit die.", "Save vs. death or drop it.", "Not dead yet.", "At death's door."],
)
def test_a_word_for_death_does_not_always_kill(text):
    assert read_row(text) == ([], False)


HELM, NO_HELM = 'has "helm"', 'not has "helm"'


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        ("Fatal wound, die in 1d6 turns.", [("dying", "", "dying _beyond_help 1d6 turns")]),
        ("Fatal wound, die in 1d6 turns unless healed.", [("dying", "", "dying 1d6 turns")]),
        ("Severed limb.", [("loses", "", "roll on limb")]),
        ("Left leg is severed.", [("loses", "", '"left leg"')]),
        ("You lose an eye.", [("loses", "", '"eye"')]),
        ("A permanent scar.", [("maimed", "", "")]),
        ("Broken bone, 2d4+9 weeks to heal.", [("hurt", "", "2d4+9 weeks")]),
        ("Broken arm. Useless for 6 weeks.", [("breaks", "", "roll on arm 6 weeks")]),
        ("Knocked out for 2d6 rounds, unless wearing a helm.", [("out", NO_HELM, "2d6 rounds")]),
        (
            "Knocked out for 2d6 rounds, unless wearing a helm. With a helm, stunned for 1 round.",
            [("out", NO_HELM, "2d6 rounds"), ("out", HELM, "1 round")],
        ),
        ("Save vs. death or die.", [("dies", "not save against death", "")]),
        ("Back on 1d4 hit points.", [("recovers", "", "1d4")]),
        ("Stunned for 2d6 rds", [("out", "", "2d6 rounds")]),
        ("Lose an arm and die in 3 turns", [("loses", "", "roll on arm"), ("dying", "", "dying 3 turns")]),
        ("Neck broken. Dead.", [("dies", "", "")]),
        ("Just a scratch.", []),
    ],
)
def test_a_row_that_is_wholly_understood_gets_its_effects(words, effects):
    design, _ = pasted_design(read(f"Wounds (d4)\n1-2: {words}\n3-4: No effect.").tables[0])
    found = [(each.kind, each.test, " ".join(each.values.values())) for each in design.rows[0].effects]
    assert found == effects and design.rows[1].effects == [] and not design.marked_rows()
    assert write(design)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("Knocked out", ["out"]),
        ("Bleeding", ["bleeds"]),
        ("You are dying.", ["dying"]),
        ("Fatal wound (a lung, say): die in 1d6 turns.", ["dying"]),
        ("Gutted.", []),
        ("Your shield breaks.", []),
        ("Your henchman dies.", []),
        ("Dead, unless the gods are kind.", ["dies"]),
        ("Save vs. poison. If it fails, you die.", ["dies"]),
        ("Dead. With a helm, stunned for 1 round.", ["dies", "out"]),
        ("Stunned for 1 round, then dead.", ["out", "dies"]),
        ("Knocked out for 2d6 rounds per level.", []),
        ("Knocked out for 2d6 moons.", []),
        ("Severed arm, and -2 to all saves.", ["loses"]),
        ("Regain 1d4 hp per level.", ["surge"]),
    ],
)
def test_any_other_row_is_marked_and_does_nothing(words, offered):
    design, _ = pasted_design(read(f"Wounds (d4)\n1-2: {words}\n3-4: No effect.").tables[0])
    opened = open_design(write(design))
    assert [(row.effects, row.needs_a_look) for row in opened.rows] == [([], True), ([], False)]
    assert [each.kind for each in read_row(words).effects] == offered


def test_the_log_says_when_a_row_that_needs_a_look_comes_up(referee, tmp_path):
    design, _ = pasted_design(read("Wounds (d4)\n1-2: Dying.\n3-4: Dead.").tables[0])
    (tmp_path / "ours.rule").write_text(write(design), encoding="utf-8")
    referee.do(f"rule party {tmp_path / 'ours.rule'}", "add party Rolf: hp 2")
    assert "needs a look" in str(referee.do("hit Rolf 3 --rolls 1"))
    assert referee["Rolf"].state != "dead"


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("Gutted, die in 3d6 rounds.", "Dying: how many rounds"),
        ("Broken bone, 2d4+9 weeks.", "Broken bone: how many weeks"),
    ],
)
def test_the_table_says_what_the_dice_in_a_row_are_for(words, asked, referee, tmp_path):
    design, _ = pasted_design(read(f"Wounds (d4)\n1-2: {words}\n3-4: Dead.").tables[0])
    (tmp_path / "ours.rule").write_text(write(design), encoding="utf-8")
    referee.do(f"rule party {tmp_path / 'ours.rule'}", "add party Rolf: hp 2")
    referee.campaign.do("hit Rolf 3", ask=True)
    assert referee.campaign.do("answer 1").question.text == f"Rolf: {asked}"


def test_two_equal_dice_in_a_row_are_asked_for_in_their_own_words(referee, tmp_path):
    words = "Lose 1d4 STR permanently and lose 1d4 points of DEX permanently."
    design, _ = pasted_design(read(f"Wounds (d4)\n1-2: {words}\n3-4: Dead.").tables[0])
    (tmp_path / "ours.rule").write_text(write(design), encoding="utf-8")
    referee.do(f"rule party {tmp_path / 'ours.rule'}", "add party Rolf: hp 2, STR 12, DEX 12")
    referee.campaign.do("hit Rolf 3", ask=True)
    asked = [referee.campaign.do(f"answer {face}", ask=True).question.text for face in (1, 3)]
    assert asked == ["Rolf: Lose 1d4 STR", "Rolf: lose 1d4 points of DEX"]
    referee.do("answer 2")
    assert [referee["Rolf"].stats[name] for name in ("STR", "DEX")] == [9, 10]


def test_a_heading_can_add_a_games_own_score():
    with playing(load_game("mork-borg")):
        (table,) = read("d4 + Toughness\n1 or less: Dead.\n2-3: Haemorrhage. Dead in d4 rounds.\n4+: Fine.").tables
        pasted, _ = pasted_design(table)
    assert ([each.what for each in pasted.terms], pasted.title) == (["CON modifier"], "Table")
    assert not any(row.needs_a_look for row in pasted.rows)
