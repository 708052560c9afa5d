"""Parts of the rule language, each at the table, in exact odds and in the simulator, with answers worked by hand."""

from fractions import Fraction

import pytest
from both_ways import play_both_ways

from sawbones.builder.opening import open_design
from sawbones.errors import Refusal
from sawbones.lab.fights import from_table
from sawbones.lab.odds import Fall, odds
from sawbones.lab.simulation import simulate
from sawbones.rules import Rule, load_rule
from sawbones.rules.explain.prose import as_text
from sawbones.rules.programs import check_rule
from sawbones.web import chances

N = 20_000


def near(chance):
    return pytest.approx(float(chance), abs=4 * (float(chance * (1 - chance)) / N) ** 0.5 + 1e-12)


@pytest.fixture
def save(home):
    def write(name, text):
        (home / "rules").mkdir(parents=True, exist_ok=True)
        (home / "rules" / f"{name}.rule").write_text(text, encoding="utf-8")
        return load_rule(name)

    return write


def simulated(referee):
    with referee.campaign.reading() as game:
        return simulate(from_table(game), N, seed=1)


GRID = """rule "Grid"
when hit and hp <= 0:
    roll d6 "How bad" + hp by d4 "Where":
        columns:   1          | 2, 3        | 4  # the legs
        1 or less: die "neck" | die "heart" | gain lame
        2-4:       die "head" | gain out    | flee
        otherwise: gain out   | gain out    | gain out
condition out "Out", helpless
condition lame "Lame", lasting, helpless
"""


def test_a_table_with_two_dice_at_the_table_and_in_odds(referee, save):
    rule = save("grid", GRID)
    referee.do("rule party grid", "add party Ann: AC 9, hp 2", "add party Bob: AC 9, hp 2")
    referee.do("hit Ann 3 --rolls 2,3", "hit Bob 3 --rolls 2,4")
    assert (referee["Ann"].cause, [each.label for each in referee["Bob"].conditions]) == ("heart", ["Lame"])
    # At −1, two faces of the d6 give the first row and three the second.
    found = odds(rule, Fall(-1))
    assert found.causes == {"heart": Fraction(2 * 2, 24), "head": Fraction(3, 24), "neck": Fraction(2, 24)}
    assert found.maimed == Fraction(2, 24)
    assert "1 or less:\n        Roll d4:\n          1: you die (neck)." in as_text(rule)
    assert open_design(GRID) is None


def test_a_table_with_two_dice_in_simulation(referee, save):
    save("grid", GRID)
    referee.do("rule party grid", "add party Ann: AC 9, hp 2, D 0")
    referee.do("add foes Thug: AC -20, hp 900, THAC0 1, D 3, ML 12, talks")
    assert simulated(referee).characters[0].dies.value == near(Fraction(9, 24))


def test_a_named_table_with_two_dice_gives_words():
    text = """rule "Named"
when hit: die_roll = 1
counter die_roll for ever
table part on damage by damage type:
    columns: "fire" | otherwise
    1-4:     "hair" | "ear"
    5 or more: "face" | "arm"
when hit: gain hurt at roll on part
condition hurt "Hurt {place}", lasting
"""
    assert odds(Rule("named", text), Fall(-1, from_hp=2)).losses == {"Hurt ear": 1}


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("| flee", "", "line 6: This row needs 3 results"),
        ("2, 3 ", "2 ", "line 4: This table has a gap: no row covers 3"),
        ("columns:", "0:", 'line 4: .* starts with its columns, like "columns'),
    ],
)
def test_a_mistake_in_a_table_with_two_dice_is_pointed_out(old, new, problem):
    with pytest.raises(Refusal, match=problem):
        check_rule(Rule("grid", GRID.replace(old, new)))


@pytest.mark.parametrize("name", ["by", "columns", "fizzle", "number", "spell", "giver", "lasting"])
def test_a_new_keyword_is_still_a_name(name):
    text = f"""rule "Names"
counter {name} for ever
when hit:
    {name} += 2
    let twice = 2 * {name}
    look up {name}:
        2: if twice = 4 and {name} > 1: die
        otherwise: stop
""".replace("2: if", "2:\n            if")
    assert odds(Rule("names", text), Fall(0)).dies == 1


def labels(creature):
    return [each.label for each in creature.conditions]


COSTLY = 'spell "Blood bolt"\nlist "cleric" 1\naction on one foe:\n    once:\n        {}\n    each:\n        take 50\n'
CLERIC = "add party Ida: level 2 cleric, AC -20, hp {}, spells: blood bolt"
TARGET = "add foes Dummy: AC 9, hp 5, ML 12", "give Dummy idle, no actions"


@pytest.mark.parametrize("cost", ["take 5", "hp -= 5"])
def test_what_an_action_costs_its_user_goes_through_the_death_rule(referee, save, cost):
    save("blood-bolt", COSTLY.format(cost))
    referee.do("rule party bleeding", CLERIC.format(2), *TARGET, "rule foes bx", "fight")
    assert referee.do("cast Ida blood bolt on Dummy").count("2 → −3") == 1
    assert (referee["Ida"].hp, referee["Ida"].state, referee["Dummy"].state) == (-3, "dying", "dead")


@pytest.mark.parametrize("cost", ["take 1d6", "hp -= 1d6"])
def test_what_an_action_costs_its_user_in_simulation(referee, save, cost):
    save("blood-bolt", COSTLY.format(cost))
    referee.do("rule party bx", CLERIC.format(5), *TARGET)
    assert simulated(referee).characters[0].dies.value == near(Fraction(2, 6))


@pytest.mark.parametrize("cost", ["take 5", "hp -= 5"])
def test_a_spell_with_no_caster_costs_nobody(referee, save, cost):
    save("blood-bolt", COSTLY.format(cost))
    log = referee.do(*TARGET, "blood bolt Dummy")
    assert referee["Dummy"].hp == -45 and "Someone" not in log


def test_hit_points_that_are_taken_outright_pass_any_immunity(referee, save):
    drain = save("sap", 'spell "Sap"\naction on one foe:\n    each:\n        hp -= 1d6\n        if hp = 1: hp += 8\n')
    assert odds(load_rule("bx"), Fall(4, from_hp=4, power=drain)).dies == Fraction(3, 6)
    referee.do("add foes Fungus: AC 9, hp 4, SA harmed only by fire or cold", "rule foes bx", "sap Fungus --rolls 3")
    assert referee["Fungus"].hp == 9
    referee.do("sap Fungus --rolls 6", "sap Fungus --rolls 6")
    assert referee["Fungus"].state == "dead"


def test_a_spells_timer_that_takes_hit_points_fells_and_a_death_rules_own_does_not(referee, save):
    text = 'action on one foe:\n    each: gain leak\ncondition leak "Leak":\n    every round: hp -= 2\n'
    leak = save("leak", f'spell "Leak"\n{text}')
    assert odds(load_rule("bx"), Fall(4, from_hp=4, power=leak)).dies == 1
    own = 'rule "Own"\ncounter blows for ever\nwhen hit:\n    blows += 1\n    gain leak\n'
    save("own", own + 'condition leak "Leak", helpless:\n    every round: hp -= 2\n')
    referee.do("rule party own", "add party Ann: AC 9, hp 2", "hit Ann 1", "wait 3 rounds")
    assert (referee["Ann"].hp, referee["Ann"].counters) == (-5, {"blows": 1})


CURSE = """spell "Curse"
action on one foe:
    each: gain cursed
treatment "salt"
condition cursed "Cursed":
    {}
"""
# What sets each trigger off, after which Ann has 3 hit points unless it takes any.
TRIGGERS = {
    "when attacking": "attack Ann at Orc",
    "when attacked": "attack Orc at Ann --rolls 1",
    "when casting": "cast Ann light",
    'when given "salt"': "aid Ann with salt",
    "when healed": "heal Ann 1",
    "when struck": "hit Ann 1",
    "when the fight ends": "end",
    "when resting": "rest 1 day",
    "every round": "wait 2 rounds",
    "as soon as hp < 4": "hit Ann 1",
}


@pytest.mark.parametrize("step", ["hp -= 9", "hp = -3", "hp = hp - 9", "hp += -9", "hp = 0"])
@pytest.mark.parametrize("trigger", TRIGGERS)
def test_no_file_but_a_death_rule_leaves_one_standing_with_no_hit_points(referee, save, trigger, step):
    if step == "hp = 0" and trigger in ("when healed", "when resting"):
        step = "hp healed = 0\n        hp = 0"
    save("curse", CURSE.format(f"{trigger}:\n        {step}"))
    referee.do("adopt curse replace")
    save("own", 'rule "Own"\nwhen hit and hp <= 0 and hp before > 0: die "fell"\n')
    referee.do("rule party own", "add party Ann: AC 9, hp 4", "curse Ann")
    referee.do(*["add foes Orc: AC 9, hp 4", "fight"] * (trigger != "when resting"), TRIGGERS[trigger])
    assert referee["Ann"].cause == "fell"


def test_a_file_that_fells_at_0_by_itself_is_not_second_guessed(referee, save):
    save("cosh", 'spell "Cosh"\naction on one foe:\n    each:\n        hp = 0\n        gain unconscious\n')
    referee.do("rule party bx", "add party Ann: AC 9, hp 4", "cosh Ann")
    assert (referee["Ann"].hp, referee["Ann"].state) == (0, "down")


def test_an_extra_does_not_leave_one_standing(save):
    save(
        "gash",
        'extra "Gash"\nwhen hit: gain gash for 1 round\ncondition gash "Gash":\n    when time runs out: hp -= 1d6',
    )
    assert odds(load_rule("bx + gash"), Fall(3, from_hp=4)).dies == Fraction(4, 6)


@pytest.mark.parametrize("trigger", ["when the fight ends", "as soon as hp > 0"])
def test_a_loss_that_the_death_rule_undoes_is_not_taken_for_ever(referee, save, trigger):
    save("curse", CURSE.format(f"{trigger}: hp -= 9"))
    referee.do("adopt curse replace")
    save("own", 'rule "Own"\ncounter falls for ever\nwhen hit and hp <= 0:\n    falls += 1\n    hp = 1\n')
    referee.do("rule party own", "add party Ann: AC 9, hp 4", "add foes 1 orc", "fight", "curse Ann")
    referee.do(*["end"] * (trigger == "when the fight ends"))
    assert (referee["Ann"].hp, referee["Ann"].counters) == (1, {"falls": 1})


def test_one_who_is_felled_as_they_attack_or_cast_does_no_harm(referee, save):
    save("curse", CURSE.format("when attacking: hp -= 1d6\n    when casting:\n        hp -= 9\n        fizzle"))
    referee.do("adopt curse replace")
    referee.do("rule party bx", "add party Ann: AC 9, hp 4, THAC0 1, Att 2 x club (9)", *TARGET, "fight", "curse Ann")
    # She falls before her first blow on 4 to 6. It misses 1 time in 20, and then she may fall before a later one.
    assert simulated(referee).characters[0].dies.value == pytest.approx(0.5 + 0.5 / 20 * 5 / 6, abs=0.015)
    for order in ("attack Ann at Dummy --rolls 4", "cast Ann magic missile on Dummy"):
        referee.do(order)
        assert (referee["Ann"].state, referee["Dummy"].hp) == ("dead", 5)
        referee.do("undo")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("trigger", ["when attacking", "when attacked", "when struck", "when the fight ends"])
def test_losses_play_alike_from_the_same_dice(referee, save, monkeypatch, trigger, seed):
    save("curse", CURSE.format(f"{trigger}: hp -= 1d3"))
    referee.do("adopt curse replace")
    referee.do("add party 3 Men: AC 7, hp 6, CON 9, Att 2 x club (1d4)", "add foes 3 Imps: AC 7, hp 6, D 1d4", "fight")
    referee.do(*(f"curse {each.name}" for each in referee.campaign.creatures()))
    assert play_both_ways(referee, monkeypatch, seed)


def test_a_condition_is_the_same_after_its_file_is_reworded(referee, save):
    text = 'spell "Hex"\naction on one foe:\n    each:\n        if number of hexed = 1 and hexed: lose hexed\n'
    text += '        else: gain hexed\ncondition hexed "Hexed", attacks -1\n'
    save("hex", text)
    referee.do("add party Ann: AC 9, hp 4", "hex Ann")
    save("hex", text.replace("-1", "-2"))
    referee.do("adopt hex")
    referee.do("hit Ann 1")
    assert [each.amount for each in referee["Ann"].modifiers] == [-1]
    referee.do("hex Ann")
    assert labels(referee["Ann"]) == []


def test_a_spell_fizzles(referee, save):
    spell = save("blood-bolt", COSTLY.format("take 1\n        if 2-in-6: fizzle\n        take 1"))
    assert odds(load_rule("bx"), Fall(4, from_hp=4, power=spell)).dies == Fraction(4, 6)
    referee.do("rule party bx", CLERIC.format(2), *TARGET, "fight")
    assert simulated(referee).characters[0].dies.value == near(Fraction(4, 6))
    assert "it fizzles" in referee.do("cast Ida blood bolt on Dummy --rolls 2")
    assert (referee["Ida"].hp, referee["Ida"].spent, referee["Dummy"].hp) == (1, ["blood bolt"], 5)
    assert "The caster takes 1 damage" in as_text(spell) and "it fizzles" in as_text(spell)


def test_a_condition_makes_spells_fizzle(referee, save):
    save("blood-bolt", COSTLY.format("die"))
    deaf = 'condition deaf "Deaf":\n    when casting:\n        if 1-in-4: fizzle\n'
    save("din", f'spell "Din"\naction on one foe:\n    each: gain deaf\n{deaf}')
    referee.do(CLERIC.format(2), *TARGET, "fight", "din Ida")
    assert simulated(referee).characters[0].dies.value == near(Fraction(3, 4))
    log = referee.do("cast Ida blood bolt on Dummy --rolls 1")
    assert log.index("casts") < log.index("fizzles")
    assert (referee["Ida"].state, referee["Ida"].spent, referee["Dummy"].hp) == ("up", ["blood bolt"], 5)


def test_a_cure_that_fizzles_cures_nothing_in_odds(save):
    rule = save(
        "own",
        'rule "Own"\ntreatment "mend", magic\nwhen hit: gain doomed for 1 turn\ncondition doomed "Doomed":\n'
        '    when time runs out: die\n    when given "mend": lose doomed\n',
    )
    mend = save("mend", 'spell "Mend"\naction on one friend:\n    once:\n        if 1-in-6: fizzle\n')
    assert odds(rule, Fall(0, aid_after=10, cure=mend)).dies == Fraction(1, 6)


def test_a_spell_that_is_given_as_a_treatment_costs_and_fizzles(referee, save):
    doomed = 'condition doomed "Doomed":\n    when time runs out: die\n    when given "mend": lose doomed\n'
    save("own", 'rule "Own"\ntreatment "mend", magic\nwhen hit and hp <= 0: gain doomed for 1 turn\n' + doomed)
    save("mend", 'spell "Mend"\naction on one friend:\n    once:\n        take 2\n        if hp > 8: fizzle\n')
    referee.do("rule party own", "add party Ann: AC 9, hp 4", "hit Ann 4", "add party Ida: hp 9, spells: mend, mend")
    assert "it fizzles" in referee.do("aid Ann by Ida with mend")
    assert (referee["Ida"].hp, referee["Ida"].spent, labels(referee["Ann"])) == (7, ["mend"], ["Doomed"])
    referee.do("aid Ann by Ida with mend on doomed")
    assert (referee["Ida"].hp, labels(referee["Ann"])) == (5, [])


GRIP = """power "Grip"
action on one foe, 1 use a fight:
    each:
        gain gripped for 2 turns
condition gripped "Gripped", helpless:
    when its giver falls:
        lose gripped
    when time runs out:
        gain throttled for 1 turn
condition throttled "Throttled", helpless:
    when the giver falls: lose throttled
    when time runs out: die "throttled"
"""


def test_a_condition_ends_when_its_own_giver_falls_and_comes_back_with_undo(referee, save):
    assert "It ends when whoever gave it is dead, cannot act or has left" in as_text(save("grip", GRIP))
    referee.do("add party Ann: AC 9, hp 5", "add party Bob: AC 9, hp 5", "add foes Hag: AC 9, hp 5, SA grip")
    referee.do("add foes Imp: AC 9, hp 5, SA grip", "fight", "use Hag grip on Ann", "use Imp grip on Bob", "hit Hag 4")
    assert labels(referee["Ann"]) == ["Gripped"]
    assert "can act again" in referee.do("hit Hag 1")
    assert (labels(referee["Ann"]), labels(referee["Bob"])) == ([], ["Gripped"])
    referee.do("undo", "wait 21 minutes", "give Imp asleep")
    assert (labels(referee["Ann"]), labels(referee["Bob"])) == (["Throttled"], [])


def test_a_simulation_from_the_table_knows_the_giver(referee, save):
    save("grip", GRIP)
    referee.do("add party Ann: AC 9, hp 5", "add party Hero: AC -20, hp 900, THAC0 1, D 20")
    referee.do("add foes Hag: AC 9, hp 5, ML 12, SA grip", "fight", "use Hag grip on Ann")
    referee.do("give Hag idle, no actions")
    assert simulated(referee).characters[0].dies.value == 0
    referee.do("hide Hag", "add foes Rat: AC 9, hp 1", "give Rat idle, no actions")
    assert simulated(referee).characters[0].dies.value == 1


@pytest.mark.parametrize(("order", "left"), [("remove", []), ("flee", []), ("surrender", []), ("hide", ["Gripped"])])
def test_a_giver_who_leaves_the_fight_has_fallen(referee, save, order, left):
    save("grip", GRIP)
    referee.do("add party Ann: AC 9, hp 5", "add foes Hag: AC 9, hp 5, SA grip", "add foes 1 orc", "fight")
    referee.do("use Hag grip on Ann", f"{order} Hag")
    assert labels(referee["Ann"]) == left


def test_a_condition_hands_on_a_giver_whose_fall_it_does_not_notice_itself(referee, save):
    save("grip", GRIP.replace("    when its giver falls:\n        lose gripped\n", ""))
    referee.do("add party Ann: AC 9, hp 5", "add party Hero: AC -20, hp 900, THAC0 1, D 20")
    referee.do("add foes Hag: AC 9, hp 5, ML 12, SA grip", "fight", "use Hag grip on Ann", "give Hag idle, no actions")
    assert simulated(referee).characters[0].dies.value == 0
    referee.do("kill Hag")
    assert labels(referee["Ann"]) == ["Gripped"]
    referee.do("wait 21 minutes")
    assert labels(referee["Ann"]) == []


@pytest.mark.parametrize("seed", range(6))
def test_givers_costs_and_fizzles_play_alike_from_the_same_dice(referee, save, monkeypatch, seed):
    once = "    once:\n        take 1d3\n        if 1-in-4: fizzle\n    each:"
    save("grip", GRIP.replace("    each:", once).replace("lose gripped", "if 5-in-6: lose gripped"))
    referee.do("rule party bx", "add party 2 Monks: AC 7, hp 6, D 1d6, SA grip", "add party 3 Men: AC 7, hp 6, D 1d6")
    referee.do("add foes 2 Hags: AC 7, hp 4, D 1d4, ML 7, SA grip", "add foes 3 Imps: AC 7, hp 4, D 1d6", "fight")
    assert play_both_ways(referee, monkeypatch, seed)


def test_healing_knows_the_level_of_its_spell(referee, save):
    rule = save(
        "own",
        'rule "Own"\nwhen hit and hp <= 0: gain doomed for 1 turn\ncondition doomed "Doomed", helpless:\n'
        '    when time runs out: die\n    when given "first aid" or healed:\n'
        "        if d6 <= spell level: lose doomed\n",
    )
    cures = [load_rule(name) for name in ("cure light wounds", "cure serious wounds", "potion of healing")]
    assert [odds(rule, Fall(0, aid_after=10, cure=each)).dies * 6 for each in cures] == [5, 2, 6]
    referee.do("rule party own", "add party Ann: AC 9, hp 30", "hit Ann 30")
    referee.do("add party Ida: level 8 cleric, AC -20, hp 90, D 20, spells: cure serious wounds", *TARGET, "fight")
    assert simulated(referee).characters[0].dies.value == near(Fraction(2, 6))
    referee.do("heal Ann 1 --rolls 1", "cast Ida cure light wounds on Ann anyway --rolls 1,2")
    assert referee["Ann"].state == "dying"
    referee.do("cast Ida cure serious wounds on Ann --rolls 2,4")
    assert referee["Ann"].state == "up"


COUNTS = """rule "Counts"
when hit and hp <= 0: gain doomed for 1 round
when hit and hp > 0: gain scar
condition scar "Scar", lasting
condition doomed "Doomed", helpless:
    when time runs out:
        if d20 <= {}: die
"""


@pytest.mark.parametrize(
    ("value", "expected", "words"),
    [
        ("hit die", 6, "the size of your hit die"),
        ('number of "torch"', 7, "the number of “torch” that you have"),
        ('number of "Torches"', 7, "the number of “Torches” that you have"),
        ("number of scar", 2, "the number of times that you have Scar"),
        ("number of lasting wounds", 3, "the number of your lasting wounds"),
    ],
)
def test_a_rule_reads_the_hit_die_and_counts(referee, save, value, expected, words):
    assert words in as_text(save("counts", COUNTS.format(value)))
    referee.do("rule party counts", "add party Ann: level 1 cleric, AC 9, hp 3", "item Ann 7 torches")
    referee.do("give Ann lost leg, lasting", "hit Ann 1", "hit Ann 1")
    referee.do("add party Hero: AC -20, hp 900, THAC0 1, D 20", *TARGET, "fight", "hit Ann 1")
    with referee.campaign.reading() as game:
        assert f"{100 - 5 * expected}%" in chances.in_words(chances.patient(game, referee["Ann"], None)).whole
    assert simulated(referee).characters[0].dies.value == near(Fraction(expected, 20))
    for roll, state in ((expected, "dead"), (expected + 1, "up")):
        referee.do(f"wait 2 rounds --rolls {roll}")
        assert referee["Ann"].state == state
        referee.do("undo")
