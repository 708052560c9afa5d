import re

import pytest

from sawbones.builder.design import Design, Effect, Row, Term
from sawbones.builder.opening import open_design
from sawbones.builder.writing import write
from sawbones.combat.specials.file_check import check_file
from sawbones.errors import Refusal
from sawbones.rules import Rule, library, load_rule
from sawbones.rules.explain import wording
from sawbones.rules.explain.prose import as_text, in_plain_words
from sawbones.rules.programs import with_settings


@pytest.mark.parametrize(
    ("value", "sum_", "told"),
    [
        ("1d4 + 1", "CON - loss", "your CON − (1d4 + 1)"),
        ("1d4 + 1", "CON + loss", "your CON + 1d4 + 1"),
        ("1d4 + 1", "loss * 2", "(1d4 + 1) × 2"),
        ("1d4 * 2", "CON / loss", "your CON ÷ (1d4 × 2)"),
        ("1d4 * 2", "CON - loss", "your CON − 1d4 × 2"),
        ("1d4 + 1", "-loss", "−(1d4 + 1)"),
        ("-2", "CON - loss", "your CON + 2"),
        ("(1d4 + 1)", "CON - loss", "your CON − (1d4 + 1)"),
    ],
)
def test_a_setting_keeps_its_meaning_inside_a_sum(value, sum_, told):
    rule = with_settings(Rule("r", f'rule "R"\nsetting loss = 1\nwhen hit: hp = {sum_}\n'), {"loss": value})
    assert in_plain_words(rule)["What happens"][0].lines[0].text == f"set your hit points to {told}"


def told(lines):
    return " ".join(f"{line.text} {told(line.lines)}" for line in lines).replace("\n", "")


def all_told(rule):
    return " ".join(" ".join(map(told, in_plain_words(rule).values())).split())


LIBRARY = [rule for sort in ("rule", *library.SORTS) for rule in library.built_in(sort)]


@pytest.mark.parametrize("rule", LIBRARY, ids=lambda rule: f"{rule.heading.sort}-{rule.name}")
def test_every_built_in_file_is_told_in_words(rule):
    wording.check(rule)
    words = all_told(rule)
    assert words or not re.search(r"(?m)^(action|immune|every|as soon)", rule.text)
    assert not re.search(r"""[{}_"]|<=|>=|Tree\(|None|“”| holds| does not hold""", words.replace("and holds", ""))


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ('immune to "fire", "sleep"', "you are immune to fire and sleep"),
        ("setting more = 2\nalways attacks +more", "always: +2 to hit"),
        ("when struck and not by silver: damage = 0", "about to land on you, if it was not silver it does no damage"),
        ("when hit: overrule", "your death rule ignores this blow"),
        ("action on one friend:\n    each: heal 1d6+1", "on one friend regain 1d6 + 1 hit points"),
        ('action on itself, 1 use a day:\n    each: gain item "egg"', "on oneself; once a day gain the egg"),
        (
            'action on up to 4 foes:\n    only if not immune to "cold"\n    once: let blast = (level)d6\n'
            '    each:\n        if save against breath at -2: take half of blast as "cold"\n        else: flee',
            "not affect you if you are immune to cold first roll as many d6 as the user’s level for the blast"
            " then, to you if you are affected if you make a save against breath at −2 take cold damage equal to half"
            " of the blast otherwise you flee",
        ),
        ("action on a hit:\n    each: gain poisoned for 1 turn", "it ends when you get neutralise poison"),
    ],
)
def test_what_powers_are_made_of(steps, expected):
    assert expected in all_told(Rule("p", f'power "P"\n{steps}\n'))


def built(words, *effects, **more):
    rows = [Row(rolls="1-3", words=words, effects=list(effects)), Row(rolls="4-12", effects=[Effect(kind="dies")])]
    return Rule("r", write(Design(dice="1d12", rows=rows, **more)))


def table_of(rule):
    return in_plain_words(rule)["What happens"][0].lines[0]


@pytest.mark.parametrize(
    "typed",
    [
        "Knocked out for 1d6 rounds",
        "Lose 1d4 STR, and out for 1d6 rounds!",
        "Limp for 1d6+1 days; drop 2d6x10 gp",
        "Just a “flesh wound” (2d4 stitches)",
    ],
)
def test_a_builders_row_is_told_as_it_was_typed(typed):
    row = table_of(built(typed, Effect(kind="out", values={"time": "1d6 rounds"}))).lines[0]
    assert (row.text, [each.text for each in row.lines]) == ("1–3", [typed, "gain \nOut of action\n for 1d6 rounds"])


@pytest.mark.parametrize(
    ("form", "told"),
    [
        ({"terms": [Term()]}, "roll 1d12 + your points below 0"),
        ({"terms": [Term(subtracts=True)], "bonus": "-2"}, "roll 1d12 − your points below 0 − 2"),
        ({"terms": [Term()], "first": [Effect(kind="recovers")]}, "roll 1d12 − your hit points"),  # which are then 1
    ],
)
def test_a_builders_roll_is_told_as_it_was_chosen(form, told):
    assert in_plain_words(built("Ouch", **form))["What happens"][0].lines[-1].text == told


def test_the_builder_keeps_an_authors_words_and_the_table_stands_beside_them():
    rule = built("Ouch", terms=[Term()], about="Ours.\nAfter Mab.", for_players="Roll when you drop.\nPray.")
    design, sections = open_design(rule.text), in_plain_words(rule)
    assert (design.about, design.for_players) == ("Ours.\nAfter Mab.", "Roll when you drop.\nPray.")
    assert [each.text for each in sections["What happens"]] == ["Roll when you drop.", "Pray."]
    assert sections["Tables"][0].text.endswith("roll 1d12 + your points below 0")


WORDED = """rule "R"
setting wait = 3
setting harsh = no
when hit and hp <= 0:
    hp = 0
    words "You lie there for {wait} rounds."
    words "And you lose a point of CON." if harsh
    do fall
steps fall:
    gain down for wait rounds
    if harsh: CON -= 1
condition down "Down", helpless
"""


def test_an_authors_words_stand_for_the_rest_of_their_block_and_follow_the_settings():
    start = "when a blow leaves you at 0 hit points or less set your hit points to 0"
    assert all_told(Rule("r", WORDED)) == f"{start} You lie there for 3 rounds. Down (you cannot act)"
    changed = with_settings(Rule("r", WORDED), {"wait": "1d4", "harsh": "yes"})
    assert "for 1d4 rounds. And you lose a point of CON." in all_told(changed)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("{wait}", "3", "line 6: These words would go stale if the setting wait changed"),
        (" if harsh\n", "\n", "line 6: These words would go stale if the setting harsh changed"),
        ("{wait}", "{wiat}", 'no setting called "wiat"'),
        (" if harsh\n", " if harsh or hp < 0\n", "only about settings"),
    ],
)
def test_words_that_could_go_stale_are_refused_and_never_shown(old, new, problem):
    rule = Rule("r", WORDED.replace(old, new))
    with pytest.raises(Refusal, match=problem):
        check_file(rule)
    assert "lie there" not in all_told(rule) and "gain Down for 3 rounds" in all_told(rule)


def test_a_built_in_rules_words_give_way_when_a_copy_changes_its_steps():
    text = load_rule("staunching").text
    retitled, quicker = text.replace("Elementary", "Our"), text.replace("CON * 10", "CON * 6")
    assert "in CON × 10 seconds" in all_told(Rule("r", retitled)) and not wording.outdated_lines(Rule("r", retitled))
    assert "CON × 6 seconds" in all_told(Rule("r", quicker)) and "× 10" not in all_told(Rule("r", quicker))
    assert len(wording.outdated_lines(Rule("r", quicker))) == 1


def test_plain_text_has_no_summary_that_the_settings_contradict():
    usual = load_rule("minus-ten")
    assert ("−10" in as_text(usual), "−10" in as_text(with_settings(usual, {"dead_at": "-5"}))) == (True, False)


def test_a_name_called_words_is_still_a_name():
    assert "add 1 to your words" in all_told(Rule("r", 'rule "R"\ncounter words for ever\nwhen hit:\n    words += 1\n'))


@pytest.mark.parametrize("time", ["1-4 hours", "2–8 rounds", "1d4 hours"])
def test_a_rows_time_is_told_and_opened_as_it_was_typed(time):
    row = Row(rolls="1-6", words=f"Out for {time}", effects=[Effect(kind="out", values={"time": time})])
    text = write(Design(dice="d6", rows=[row]))
    assert f"Out for {time}" in all_told(Rule("r", text))
    assert open_design(text).rows[0].words == row.words
