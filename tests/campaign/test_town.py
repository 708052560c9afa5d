"""The board, the healer, the temple, prostheses and retirement."""

import pytest
from thac0s import thac0_of

from sawbones.campaign.views.town import board
from sawbones.combat.creatures import numbers
from sawbones.errors import Refusal
from sawbones.kit.town import read_price, spell_price
from sawbones.rules import rule_files
from sawbones.text.durations import DAY, HOUR

START = 8 * HOUR


@pytest.fixture
def party(referee):
    referee.do("rule party trossley", "add party Rolf: level 1 fighter, AC 4, hp 20, shield", "add party Wren: hp 6")
    referee.do("item party 2000 gp")
    return referee


def case(referee, name):
    with referee.campaign.reading() as game:
        return next((each for each in board(game).cases if each.creature.name == name), None)


def remedies(referee, name):
    return [each.name for each in case(referee, name).remedies]


def test_the_board_says_until_when_and_what_would_cure(party):
    party.do("hit Rolf 8", "give Wren broken at left arm for 9 days")
    assert case(party, "Rolf").outlook == "Fit after about 4 days of rest, on day 5."  # 2 hit points a day
    assert case(party, "Wren").outlook == "Fit after about 9 days of rest, on day 10."
    assert remedies(party, "Wren") == ["healer’s care", "cure serious wounds", "cure critical wounds"]
    assert "Cure serious wounds, 200 gp" in party.do("town")


def test_the_board_follows_one_condition_into_the_next(referee):
    referee.do("rule party minus-ten", "add party Rolf: hp 1", "hit Rolf 1", "aid Rolf")
    # A day to reach 1 hit point, some turns of coma, and then a week in bed.
    assert "about 9 days" in case(referee, "Rolf").outlook
    referee.do("rest until fit")
    assert referee.table.clock == START + 9 * DAY and referee["Rolf"].can_act


@pytest.mark.parametrize("rule", rule_files())
@pytest.mark.parametrize("damage", [5, 7])
def test_under_any_rule_the_rest_ends_with_nothing_left_that_rest_would_mend(referee, rule, damage):
    referee.do(f"rule party {rule}", "add party Rolf: hp 5", "add party Wren: hp 9", "item party 500 gp")
    referee.do(f"hit Rolf {damage}", "hit Wren 5", "town", "wait 1 day", "care party", "rest until all are fit")
    for each in (referee["Rolf"], referee["Wren"]):
        assert each.state == "dead" or (each.hp >= each.max_hp and all(c.ends is None for c in each.conditions))
    with pytest.raises(Refusal, match="no more"):
        referee.do("rest until fit")


def test_resting_until_fit_waits_for_no_blessing_and_lets_nobody_bleed_out(party):
    party.do("give Rolf blessed for 90 days, attacks +1", "give Wren fever for 3 days", "rest until fit")
    assert party.table.clock == START + 3 * DAY
    party.do("give Wren bleeding for 3 rounds")
    with pytest.raises(Refusal, match="Wren may die"):
        party.do("rest until fit")


def test_a_long_rest_wakes_for_what_falls_due_and_pays_for_every_day(party):
    party.do("hit Wren 5", "give Wren fever for 3000 days, no rest", "item party -1000 gp", "item Rolf 3000 gp")
    assert "3,650 gp in board" in party.do("upkeep board on", "rest 3650 days")  # two, at 5 sp each
    assert party.table.clock == START + 3650 * DAY
    assert (party["Wren"].hp, party.table.gold, party["Rolf"].gold) == (6, 0, 350)


def test_care_halves_the_time_and_is_paid_by_the_day(party):
    party.do("give Wren broken at left arm for 10 days", "care Wren")
    assert "about 5 days" in case(party, "Wren").outlook
    assert "paid 10 gp" in party.do("rest 30 days")
    assert party.table.gold == 1990 and case(party, "Wren") is None
    party.do("hit Rolf 10", "care Rolf", "rest --rolls 1,3")
    assert party["Rolf"].hp == 14


def test_care_is_quoted_for_the_days_that_are_billed(party):
    party.do("kill Wren", "temple Wren raise dead")
    # Two weeks in bed heal nothing. On the 14th day 1 hit point becomes 3 and, with care, 5. The 15th needs no care.
    assert case(party, "Wren").remedies[0].note == "about 1 day at 2 gp a day"
    assert "paid 2 gp" in party.do("care Wren", "rest 13 days", "rest 2 days --rolls 2,2,2")


def test_care_ends_with_the_money_or_on_setting_out(party):
    party.do("item party -1997 gp", "hit Rolf 19", "care Rolf")
    assert "runs out" in party.do("rest 2 days") and party.table.gold == 1
    party.do("item party 9 gp", "care Rolf", "journey 1 road", "rest")
    assert party.table.gold == 10


def test_the_temple_spends_a_spell_on_the_wound_and_refuses_a_useless_one(party):
    party.do("give Wren broken at left arm for 9 days", "price cure serious wounds 120")
    party.do("temple Wren cure serious wounds")
    assert party["Wren"].conditions == [] and party.table.gold == 1880
    for spell in ("cure light wounds", "raise dead", "cure disease", "remove curse"):
        with pytest.raises(Refusal, match="would do nothing"):
            party.do(f"temple Wren {spell}")
    assert party.table.gold == 1880


@pytest.mark.parametrize(("level", "days"), [(9, 8), (10, 12)])
def test_raising_has_a_time_limit_and_two_weeks_of_weakness(party, level, days):
    party.do(f"temple level {level}", "kill Wren", "add foes orc", "fight", "kill Orc", "end", f"wait {days} days")
    assert str(case(party, "Wren").remedies[0]) == f"raise dead, 1,000 gp (until Day {days + 1}, 08:00)"
    party.do("wait 1 second")
    with pytest.raises(Refusal, match="too late"):
        party.do("temple Wren raise dead")
    party.do("undo", "temple Wren raise dead")
    assert (party["Wren"].hp, party["Wren"].can_act, party.table.gold) == (1, False, 1000)
    party.do("care Wren", "rest 13 days")
    assert not party["Wren"].can_act and party.table.gold == 1000
    party.do("rest until fit")
    assert party["Wren"].hp == 6 and party["Wren"].can_act


def test_the_dead_are_carried_to_town_and_put_down_there(party):
    party.do("journey 24 plains", "kill Wren")
    with pytest.raises(Refusal, match="not in town"):
        party.do("temple Wren raise dead")
    start = party.table.clock
    assert "carrying Wren" in party.do("wait 1 day", "journey 12 plains to town")
    assert party.table.clock == start + DAY + 8 * HOUR  # at 60', and not 120'
    assert "carrying" not in party.do("journey 1 road", "journey 1 road to town")
    assert party.do("temple Wren raise dead") and party["Wren"].state != "dead"


def test_a_body_that_was_left_behind_cannot_be_raised(party):
    party.do("add hirelings Odo: hp 3", "journey 1 road", "kill Odo", "kill Wren", "carry Wren off")
    assert "carrying" not in party.do("journey 1 road to town")
    for name in ("Odo", "Wren"):
        with pytest.raises(Refusal, match="not with the party"):
            party.do(f"temple {name} raise dead")
    party.do("bury Wren")
    assert case(party, "Wren") is None


def test_the_healer_gives_the_rules_own_treatments(referee):
    referee.do("rule party scars", "add party Rolf: hp 7", "item Rolf 10 gp", "hit Rolf 7")
    assert remedies(referee, "Rolf").count("expert care") == 1
    referee.do("healer Rolf")
    assert referee["Rolf"].conditions == [] and referee["Rolf"].gold == 0


def test_purses_are_pooled_but_a_hirelings_is_not(party):
    party.do("item party -1990 gp", "item Wren 5 gp", "item Rolf 9 gp", "add hirelings Odo: hp 3", "item Odo 99 gp")
    party.do("hit Wren 2")
    with pytest.raises(Refusal, match="only 24 gp"):
        party.do("temple Wren cure light wounds")
    party.do("item Rolf 3 gp", "temple Wren cure light wounds")
    assert (party["Wren"].gold, party.table.gold, party["Rolf"].gold, party["Odo"].gold) == (0, 0, 2, 99)


@pytest.mark.parametrize(
    ("rule", "wound"),
    [
        ("trossley", "severed at left leg"),
        ("trollsmyth", "severed at right leg"),
        ("bx", "lost leg, lasting, movement -50%"),
        ("bx", "lost leg, movement -50%"),
    ],
)
def test_a_peg_leg_works_under_any_rule_and_goes_with_the_wound(party, rule, wound):
    party.do(f"rule party {rule}", f"give Rolf {wound}", "fit Rolf peg leg")
    assert numbers.movement(party["Rolf"]) == 90
    party.do("rule party staunching", "hit Rolf 1", "fit Rolf jointed leg")
    assert numbers.movement(party["Rolf"]) == 108
    party.do("cure Rolf #1")
    assert numbers.movement(party["Rolf"]) == 120 and party["Rolf"].conditions == []


def test_a_limb_takes_one_prosthesis_and_two_limbs_take_two(party):
    party.do("give Rolf severed at left foot", "give Rolf severed at left leg", "fit Rolf peg leg")
    with pytest.raises(Refusal, match="no lasting wound"):
        party.do("fit Rolf peg leg")
    party.do("give Rolf severed at right hand", "give Rolf severed at left hand", "fit Rolf hook", "fit Rolf hook")
    assert numbers.attack_bonus(party["Rolf"], False) == -2 and numbers.armour_class(party["Rolf"]) == 4


def test_a_leg_that_wins_nothing_back_is_neither_offered_nor_sold(party):
    party.do("give Rolf lost leg, lasting", "give Rolf lost eye, lasting")
    assert {"eye patch"} == set(remedies(party, "Rolf")) & {"crutch", "peg leg", "jointed leg", "eye patch"}
    party.do("give Wren severed at left leg", "fit Wren jointed leg")
    for order in ("fit Rolf jointed leg", "fit Wren peg leg"):
        with pytest.raises(Refusal, match="win back nothing"):
            party.do(order)
    assert party.table.gold == 2000 - 250


def test_a_prosthesis_of_the_referees_own(party, home):
    (home / "tables").mkdir(parents=True, exist_ok=True)
    (home / "tables" / "mine.txt").write_text("# prostheses (more)\nclockwork arm: 1,200 gp, for arm, 100% of melee")
    party.do("give Rolf severed at right arm", "fit Rolf clockwork arm")
    assert numbers.attack_bonus(party["Rolf"], False) == 0 and party.table.gold == 800


def test_retiring_hands_on_goods_and_a_place_in_the_party(party):
    party.do("add hirelings Odo: hp 3", "wage Odo 1 gp", "item Rolf 40 gp", "item Rolf sword", "retire Rolf to Odo")
    odo = party["Odo"]
    assert (odo.side, odo.gold, odo.items) == ("party", 40, {"sword": 1})
    party.do("wait 2 days", "retire Odo to a new heir")
    assert party.table.gold == 2000 and len(party.table.present) == 2
    assert party.campaign.creatures()[-1].items["sword"] >= 1


@pytest.mark.parametrize(
    "command",
    [
        *("price dragon 5", "price care five", "price care 5 xx", "price care 1,5", "price fire ball 9"),
        *("temple Rolf sleep", "temple level 0", "fit Rolf hook", "fit Rolf wings", "care Rolf", "healer Rolf"),
        *("retire Rolf to Rolf", "retire Rolf now", "bury Rolf", "wage Rolf 5 sp", "upkeep beer on", "upkeep"),
        *("rest until dawn", "visit mill", "map", "arrive moon"),
    ],
)
def test_what_makes_no_sense_is_refused(party, command):
    with pytest.raises(Refusal):
        party.do(command)


def test_a_price_reads_back_as_it_is_written():
    coppers = [0, 7, 50, 55, 100, 250, 1234, 100_000, 100_000_000]
    assert [read_price(spell_price(each)) for each in coppers] == coppers
    assert [spell_price(each) for each in (50, 250, 100_000)] == ["5 sp", "2.5 gp", "1,000 gp"]


def test_a_drafts_numbers_follow_its_scores(referee):
    referee.do("generate character class=fighter level=3", "edit character STR=10 DEX=10 CON=10", "keep character")
    referee.do("undo", "edit character name=Plain hp=15", "keep character")
    plain = referee["Plain"]
    referee.do("undo", "edit character name=Mighty str=18 dex=13 con=16", "keep character")
    mighty = referee["Mighty"]
    assert (mighty.stats["STR"], mighty.max_hp) == (18, 15 + 3 * 2)
    assert numbers.armour_class(mighty) == numbers.armour_class(plain) - 1
    assert thac0_of(mighty) - numbers.attack_bonus(mighty, False) == 19 - 3
    assert numbers.damage(mighty, mighty.block.attacks[0]) == f"{plain.block.attacks[0].damage}+3"


@pytest.mark.parametrize("rest", ["rest until fit", "rest 20 days"])
@pytest.mark.parametrize(("answer", "days"), [("1", 8), ("2", 20)])
def test_a_rest_asks_before_it_is_too_late_to_raise_the_dead(party, rest, answer, days):
    party.do("dice party auto", "kill Wren", "give Rolf fever for 20 days")
    assert "raise Wren only until Day 9, 08:00" in party.campaign.do(rest, ask=True).question.text
    assert party.campaign.do(answer, ask=True).question is None
    assert party.table.clock == START + days * DAY
    assert ("raise dead" in remedies(party, "Wren")) == (days == 8)


@pytest.mark.parametrize("going", ["journey 3 miles road to town", "arrive"])
def test_of_the_fallen_foes_only_prisoners_come_home(party, going):
    party.do("add foes 3 orcs", "give orcs asleep for 10 minutes", "capture o3", going, "wait 1 hour")
    assert [party[f"Orc {number}"].standing for number in (1, 2, 3)] == ["left", "left", "prisoner"]
