"""Exact odds of powers and their cures. A first-level fighter saves against death on 12, and breath on 15."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from sawbones.cli.odds import odds as command
from sawbones.combat.lineups import repertoire
from sawbones.errors import Refusal
from sawbones.lab.odds import Fall, odds
from sawbones.lab.summaries.odds_text import of_fall
from sawbones.rules import library, load_rule
from sawbones.rules.programs import with_settings
from sawbones.web import chances

FAILS = Fraction(11, 20)
BX = load_rule("bx")


def spell(name):
    return library.find(name, "spell")


def poison(**settings):
    return with_settings(library.find("poison", "power"), settings)


@pytest.mark.parametrize(
    ("onset", "cure_after", "dies"),
    [
        ("0 rounds", None, FAILS),
        ("1 turn", None, FAILS),
        ("1 turn", 600, 0),
        ("1 turn", 700, 0),  # ten rounds dead
        ("1 turn", 710, FAILS),
        ("0 rounds", 100, 0),
        ("0 rounds", 110, FAILS),
        ("1d4 turns", 1500, FAILS / 2),
        ("1d6 rounds", 130, FAILS / 3),
    ],
)
@pytest.mark.parametrize("rule", ["bx", "trossley", "mortal-wounds"])
def test_a_cure_for_poison_must_come_in_time(rule, onset, cure_after, dies):
    fall = Fall(8, cure_after, power=poison(onset=onset), cure=spell("neutralise poison"))
    assert odds(load_rule(rule), fall).dies == dies


def test_a_poison_s_bonus_and_the_victim_s_level_count():
    assert odds(BX, Fall(8, stats={"level": 4}, power=poison(bonus=2))).dies == Fraction(7, 20)


def test_paralysis_is_time_out_of_action_until_it_is_cured():
    paralysis = library.find("paralysis", "power")
    assert odds(BX, Fall(8, power=paralysis)).time_out.mean_seconds == Fraction(13, 20) * 5 * 600
    cured = Fall(8, 30, power=paralysis, cure=spell("cure light wounds"))
    assert odds(BX, cured).time_out.mean_seconds == Fraction(13, 20) * 30


def test_what_is_rolled_once_and_the_user_s_numbers():
    assert odds(BX, Fall(20, power=library.find("breath", "power"), user={"hp": 30})).dies == Fraction(14, 20)
    # 2d6 is 7 or more 21 times in 36, and half of it never is. The save against spells is 16.
    ball = Fall(7, stats={"WIS": 10}, power=spell("fire ball"), user={"level": 2})
    assert odds(BX, ball).dies == Fraction(15, 20) * Fraction(21, 36)


def test_a_drained_level_is_a_maiming():
    found = odds(BX, Fall(12, stats={"level": 3}, power=library.find("energy drain", "power")))
    assert (found.maimed, found.losses["level −1"]) == (1, 1)


def test_a_shield_stops_the_blow_under_any_death_rule():
    def dies(*words):
        result = CliRunner().invoke(command, [*words, "--hp=-3", "--aid-after", "never", "--json"])
        return json.loads(result.output)["dies"]

    assert dies("trossley", "+", "shields", "--stat", "shield") == 0
    assert dies("trossley + shields") == dies("trossley") > 0


def test_the_command_takes_a_power_and_a_cure():
    words = ["poison", "--set", "onset=1d4 turns", "--cure", "neutralise poison", "--aid-after", "25 minutes", "--json"]
    assert json.loads(CliRunner().invoke(command, words).output)["dies"] == 0.275


def test_an_extra_alone_is_refused():
    with pytest.raises(Refusal, match="bx \\+ shields"):
        odds(load_rule("shields"), Fall(-1))


def acts_on(rule, friends):
    return any((each.whom in ("friends", "itself")) == friends for each in repertoire.actions_of(rule))


def test_every_built_in_power_and_spell_has_odds():
    bleeding = load_rule("bleeding")
    for rule in (each for sort in ("power", "spell", "item") for each in library.built_in(sort)):
        falls = [Fall(8, 10, power=rule)] * acts_on(rule, False) + [Fall(-1, 10, cure=rule)] * acts_on(rule, True)
        for fall in falls:
            found = odds(bleeding, fall)
            assert 0 <= found.dies <= found.dies + found.maimed <= 1, rule.name


def card(referee, name):
    with referee.campaign.reading() as game:
        case = chances.patient(game, referee[name], None)
    return chances.in_words(case).whole


def test_the_card_of_the_poisoned(referee):
    referee.do("add party Rolf: hp 9", "fight", "give Rolf poisoned for 3 rounds")
    assert card(referee, "Rolf") == "The chance to live is 0% without a cure."
    referee.do("add party Osk: level 7 cleric, hp 30, spells: cure light wounds, neutralise poison")
    assert card(referee, "Rolf") == "The chance to live is 0% without a cure. Neutralise poison gives 100%."


def test_the_card_of_one_with_powers_who_is_bleeding(referee):
    referee.do("rule party minus-ten", "add party Osk: level 2 cleric, hp 3", "add party Rolf: hp 3")
    referee.do("fight", "hit Osk 5", "hit Rolf 5", "give Osk asleep for 1 turn")
    assert card(referee, "Osk") == card(referee, "Rolf") != ""


def test_odds_say_that_they_start_after_the_hit_only_for_a_power_that_comes_with_one():
    told = {name: of_fall(odds(load_rule("bx"), Fall(8, power=load_rule(name)))) for name in ("poison", "breath")}
    assert "start after the hit" in told["poison"] and "after the hit" not in told["breath"]
