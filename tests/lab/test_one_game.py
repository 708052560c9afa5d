"""Decisions on which the table, the odds and the simulator must agree, each with its answer from the rulings."""

from fractions import Fraction

import pytest

from sawbones.errors import Refusal
from sawbones.lab.fight_files import parse_fight
from sawbones.lab.fights import from_table
from sawbones.lab.odds import Fall, odds
from sawbones.lab.simulation import Job, run, simulate
from sawbones.rules import Rule, load_rule
from sawbones.web import chances
from sawbones.web.lab import fight_form

N = 100_000


def near(chance):
    return pytest.approx(float(chance), abs=4 * (float(chance * (1 - chance)) / N) ** 0.5 + 1e-12)


def standing(referee, **options):
    with referee.campaign.reading() as game:
        return from_table(game, **options)


def simulated(referee):
    return simulate(standing(referee), N, seed=1)


def own_rule(referee, tmp_path, text):
    path = tmp_path / "own.rule"
    path.write_text(f'rule "Own"\n{text}', encoding="utf-8")
    referee.do(f"rule party {path}")
    return load_rule(path)


def card(referee, name, helper=None):
    with referee.campaign.reading() as game:
        return chances.in_words(chances.patient(game, referee[name], referee[helper] if helper else None)).whole


@pytest.mark.parametrize(
    "foes", ["12 Bones: AC 7, HD 5, D 1d6, undead", "9 wolves", "5 gelatinous cubes", "9 Wolves: AC 7, HD 2+2, D 1d6"]
)
def test_beasts_and_the_dead_spare_nobody(referee, foes):
    referee.do("example", "remove goblins", f"add foes {foes}")
    party, others = simulated(referee).teams
    assert party.wiped_out.value >= others.wins.value > 0.9
    assert party.prisoners.value == 0


def test_those_who_talk_take_prisoners_and_tend_only_their_own(referee):
    referee.do("rule party bleeding", "add party Ann: AC 9, hp 1", "add party Bob: AC 9, hp 1", "add foes 1 orc")
    referee.do("fight", "hit Ann 1", "hit Bob 2")
    ann, bob, _ = simulated(referee).characters
    assert (ann.captured.value, bob.dies.value) == (1, 1)


def test_a_dog_gives_no_first_aid(referee):
    referee.do("add party Ann: AC 9, hp 1, CON 20", "add party 1 wild dog", "add foes Rat: AC 9, hp 1", "fight")
    referee.do("hit Ann 1", "give Rat held")
    assert simulated(referee).characters[0].dies.value == 1


HERO = "add party Hero: AC -20, hp 9000, THAC0 1, D 20"


def test_a_morale_check_that_the_table_owes_is_made_in_simulation(referee):
    referee.do(HERO, "add foes 6 goblins", "fight", "kill g1, g2, g3")
    assert simulated(referee).teams[1].flees.value == near(Fraction(15, 36))
    referee.do("morale foes --rolls 2")
    assert simulated(referee).teams[1].flees.value == 0


def test_the_fled_are_a_loss_at_the_table_as_in_simulation(referee):
    from sawbones.campaign.play import morale

    referee.do(HERO, "add foes 6 goblins", "fight", "flee g1")
    with referee.campaign.reading() as game:
        assert morale.owed(game) == ["foes"]
    assert simulated(referee).teams[1].flees.value == near(1 - Fraction(21, 36) ** 2)


@pytest.mark.parametrize(("first", "owed"), [("note too many", []), ("kill g1, g2", ["foes"]), ("flee g1", ["foes"])])
def test_those_who_are_removed_are_a_loss_only_if_they_were_beaten(referee, first, owed):
    from sawbones.campaign.play import morale

    referee.do(HERO, "add foes 6 goblins", "fight", first, "remove g1, g2")
    with referee.campaign.reading() as game:
        assert morale.owed(game) == owed


def test_a_stunned_character_changes_rule_with_the_party(referee):
    referee.do("add party Rolf: AC 9, hp 1, CON 20", "add foes 1 orc", "fight", "give Rolf stunned for 1 round")
    (report,) = run(Job(fights=[standing(referee)], rules=[load_rule("bx")], career=3, count=2_000, seed=1))
    assert report.characters[0].maimed.value == 0 < report.characters[0].dies.value


def test_one_who_is_down_finishes_that_fall_under_the_old_rule_and_the_next_under_the_new(referee):
    referee.do("add party Rolf: AC 9, hp 1, CON 20", "add party Doc: AC -20, hp 900, D 1", "tactics party aid at once")
    referee.do("add foes Ox: AC 9, hp 90, THAC0 1, D 9, ML 12", "tactics foes focus", "fight", "hit Rolf 1")
    (report,) = run(Job(fights=[standing(referee)], rules=[Rule("soft", 'rule "Soft"')], count=1_000, seed=1))
    # He is staunched once, and is then on a rule that never fells anybody.
    assert (report.characters[0].dies.value, report.characters[0].maimed.value) == (0, 1)


def test_a_creatures_own_rule_holds_in_every_row_of_a_comparison(referee):
    referee.do("add party Rolf: AC 9, hp 1, CON 20", HERO, "rule Rolf bx", "add foes 6 goblins", "fight")
    fight = standing(referee)
    (alone,) = run(Job(fights=[fight], count=2_000, seed=1))
    first, second = run(Job(fights=[fight], rules=[fight.party.rule, load_rule("trossley")], count=2_000, seed=1))
    assert alone.characters[0] == first.characters[0] == second.characters[0]


@pytest.mark.parametrize(("command", "wins"), [("give party webbed", 0), ("hit party 8", 0), ("give foes asleep", 1)])
@pytest.mark.parametrize("in_a_fight", [True, False])
def test_a_helpless_side_is_still_the_fight_on_the_table(referee, command, wins, in_a_fight):
    referee.do("example", *([] if in_a_fight else ["end"]), command)
    with referee.campaign.reading() as game:
        assert fight_form.usual_fields(game, career=False)["source"] == "table"
    assert simulated(referee).wins["party"] == wins


def test_the_card_and_the_simulator_count_aid_under_way(referee):
    referee.do("add party Doc: AC 5, hp 8, Healing 30", "add foes Uno: AC 6, hp 4", "hit Uno 5 --rolls 99")
    referee.do("wait 225 minutes", "add foes Dos: AC 6, hp 4", "fight", "aid Uno by Doc", "wait 9 minutes")
    # Doc began at −22, and has a minute to go. There is no time for another try.
    assert card(referee, "Uno") == "The chance to live is 40% with the aid under way. The roll needs 8 or less on d20."
    referee.do("give Dos held")
    fight = standing(referee)
    assert "Uno" in [each.creature.name for each in fight.sides[1].members]
    assert simulate(fight, N, seed=1).characters[1].dies.value == near(Fraction(3, 5))


def test_the_card_does_not_count_the_aid_of_a_healer_who_has_fled(referee):
    referee.do("rule party mortal-wounds", "add party Ann: AC 9, hp 1", "add party Doc: AC 9, hp 9, Healing 14")
    referee.do("hit Ann 3 --rolls 90", "fight", "aid Ann by Doc")
    assert "under way" in card(referee, "Ann")
    referee.do("flee Doc")
    assert "under way" not in card(referee, "Ann")


def test_the_card_says_that_it_counts_retries(referee):
    referee.do("add party Doc: AC 5, hp 8, Healing 2", "add foes Uno: AC 6, hp 4", "hit Uno 5 --rolls 99")
    assert card(referee, "Uno", "Doc") == (
        "The chance to live is 14% with first aid now or next round, and 0% without."
        " One try alone gives 10%, and needs 2 or less on d20."
    )


BANDAGES = """treatment "first aid", uses "bandage"
when hit and hp <= 0: gain cut for 1 hour
condition cut "Cut", helpless:
    when time runs out: die
    when given "first aid":
        if 1-in-2: lose cut
"""


@pytest.mark.parametrize(
    ("bandages", "lives"), [(0, "is 0%. First aid needs a bandage"), (2, "75% with first aid now")]
)
def test_supplies_run_out_on_the_card_and_in_simulation(referee, tmp_path, bandages, lives):
    own_rule(referee, tmp_path, BANDAGES)
    referee.do("add party Ann: AC 9, hp 1", HERO, "add foes 1 orc", "fight", "hit Ann 1", "give orc held")
    referee.do(*["item party bandage"] * bandages)
    assert lives in card(referee, "Ann", "Hero")
    assert simulated(referee).characters[0].dies.value == near(Fraction(1, 2**bandages))


def test_rest_stops_while_help_is_still_likely(referee):
    referee.do("add party Doc: AC 5, hp 8, Healing 12", "add foes Uno: AC 6, hp 4", "hit Uno 5 --rolls 99")
    start = referee.table.clock
    question = referee.campaign.do("rest", ask=True).question
    # 12, 11 and then 10 in 20.
    assert question.options == ["Stop after 20 minutes, in time to help", "Let the time pass", "Stop now"]
    referee.do("answer 3", ask=True)
    assert referee.table.clock == start


def test_the_best_healer_is_the_same_for_a_rule_that_reads_level(referee, tmp_path):
    from sawbones.campaign.views.care import care

    own_rule(
        referee, tmp_path, BANDAGES.replace("1-in-2: lose cut", "helper's level >= 5: lose cut\n        else: die")
    )
    referee.do("add party Ann: AC 9, hp 1", "add party Low: level 1 cleric", "add party High: level 5 cleric")
    referee.do("add foes 1 orc", "item party bandage", "fight", "hit Ann 1", "give orc held")
    with referee.campaign.reading() as game:
        assert care(game).urgent[0].healer.name == "High"
    assert simulated(referee).characters[0].dies.value == 0


@pytest.mark.parametrize(("every", "rolls"), [("30 minutes", 47), ("5 minutes", 287)])
def test_rest_cures_a_fever_in_the_odds_as_at_the_table(referee, tmp_path, every, rolls):
    text = f"""when hit and hp <= 0: gain fever
condition fever "Fever", helpless:
    every {every}:
        if 1-in-100: die
    when resting: lose fever
"""
    rule = own_rule(referee, tmp_path, text)
    lives = Fraction(99, 100) ** rolls  # the roll that is due as the day ends comes after the rest
    assert odds(rule, Fall(0)).dies == 1 - lives
    referee.do("add party Ann: AC 9, hp 1", HERO, "add foes 1 orc", "fight", "hit Ann 1", "give orc held")
    assert simulated(referee).characters[0].dies.value == near(1 - lives)
    referee.do("end", f"rest 1 day --rolls {','.join(['50'] * rolls)}")
    assert (referee["Ann"].state, referee["Ann"].conditions) == ("up", [])


def test_a_short_list_of_hit_points_starts_again(referee):
    referee.do("add foes 1d2+2 Orcs: AC 6, HD 1, hp 1, 2")
    assert referee["Orc 3"].hp == 1
    fight = parse_fight(
        'morale = false\n[[side]]\nname = "party"\nmembers = ["Hero: AC -20, hp 9000, THAC0 1, D 1"]\n'
        '[[side]]\nname = "foes"\nrule = "bx"\nmembers = ["1d2+2 Orcs: AC 6, HD 1, hp 1, 2"]'
    )
    # Three orcs have 4 hit points between them and four have 6, and 19 blows in 20 land.
    assert simulate(fight, N, seed=1).mean_rounds == pytest.approx(5 * 20 / 19, abs=0.02)


def test_strength_counts_in_a_fight_file():
    def wins(line):
        text = f'[[side]]\nname = "party"\nmembers = ["{line}"]\n[[side]]\nname = "foes"\nmembers = ["1 ogre"]'
        return simulate(parse_fight(text), 5_000, seed=1).wins["party"]

    assert wins("Rolf: AC 5, hp 20, D 1d8, STR 16") == wins("Rolf: AC 5, hp 20, THAC0 17, D 1d8+2")


def test_allies_take_the_partys_rule_unless_they_were_given_their_own(referee):
    def rule(name):
        with referee.campaign.reading() as game:
            return game.rule_of(referee[name]).name

    referee.do("add hirelings Pip: AC 9, hp 3", "add allies Sir: AC 2, hp 9", "add guards Gus: AC 5, hp 4")
    referee.do("rule allies bx", "rule party trossley", "add henchmen Hal: AC 9, hp 3")
    assert [*map(rule, ["Pip", "Sir", "Gus", "Hal"])] == ["trossley", "bx", "mortal-wounds", "trossley"]
    referee.do("side guards ally", "side hirelings foe")
    assert [*map(rule, ["Pip", "Gus"])] == ["mortal-wounds", "trossley"]


def blow_by_blow(referee, command):
    lines = referee.campaign.do(command, seed=1).lines
    return "\n".join(each for line in lines for each in line.details or [line.text])


def test_a_side_plays_its_go_once_a_round(referee):
    referee.do("example", "set party hp 90")
    assert blow_by_blow(referee, "auto foes").count(" attacks ") == 6
    with pytest.raises(Refusal, match="no go left"):
        referee.do("auto foes")
    referee.do("next", "attack g1")
    assert blow_by_blow(referee, "auto foes").count(" attacks ") == 5


def test_a_side_that_plays_itself_acts_before_each_round_ends_until_it_is_stopped(referee):
    referee.do("example", "set party hp 90", "auto foes to the end")
    assert [blow_by_blow(referee, "next").count(" attacks ") for _ in range(2)] == [6, 6]
    referee.do("auto foes stop")
    assert " attacks " not in blow_by_blow(referee, "next")


def test_with_initiative_it_acts_on_its_go(referee):
    referee.do("example", "set party hp 90", "initiative --rolls 6,1")
    assert " attacks " not in blow_by_blow(referee, "auto foes to the end")
    assert blow_by_blow(referee, "go").count(" attacks ") == 6
    assert " attacks " not in blow_by_blow(referee, "go")


@pytest.mark.parametrize("command", ["initiative --rolls 1,6", "surprise party"])
def test_it_acts_whatever_command_brings_its_go(referee, command):
    referee.do("example", "set party hp 90", "initiative --rolls 6,1", "auto foes to the end")
    assert blow_by_blow(referee, command).count(" attacks ") == 6


def test_a_whole_fight_plays_itself_and_asks_for_no_dice(referee):
    referee.do("example")
    assert referee.campaign.do("auto all to the end", ask=True, seed=1).question is None
    assert referee.table.fight is None
    referee.do("undo")
    assert referee.table.fight.round == 1


def test_sides_of_foes_fight_each_other_only_in_a_feud(referee):
    referee.do(HERO, "add orcs 9 orcs", "add rats 9 rats", "fight")
    assert "attacks Rat" not in blow_by_blow(referee, "attack orcs")
    referee.do("option feud on")
    assert "attacks Rat" in blow_by_blow(referee, "attack orcs")


def test_a_roll_for_a_wound_names_its_place(referee):
    referee.do("rule party trossley", "add party Rolf: AC 4, hp 1")
    question = referee.campaign.do("hit Rolf 2 --rolls 8,3,6,1", ask=True).question
    assert question.text == "Rolf: Right arm useless: how many days"


def test_a_party_with_one_who_got_away_is_never_wiped_out(referee):
    referee.do("rule party bx", "add party Ann: AC 9, hp 1", "add party Bob: AC 9, hp 1", "add foes 9 wolves", "fight")
    assert simulated(referee).teams[0].wiped_out.value > 0.9
    referee.do("flee Ann")
    assert simulated(referee).teams[0].wiped_out.value == 0


def test_a_wait_does_not_skip_the_goes_of_a_side_that_plays_itself(referee):
    referee.do("add party Ann: AC 9, hp 900", "add foes 2 orcs", "fight", "auto foes to the end")
    with pytest.raises(Refusal, match="round by round"):
        referee.do("wait 5 rounds")


def test_a_target_is_remembered_only_for_the_first_fight_of_a_career(referee):
    referee.do("rule party bx", "add party Wall: AC 9, hp 900, THAC0 1, D 90", "add party Pip: AC 9, hp 1, D 0")
    referee.do("add foes Ox: AC 9, hp 9, THAC0 1, D 1, ML 12", "tactics foes weakest", "fight")
    referee.do("attack Ox at Wall --rolls 1")

    def deaths(fights):
        (report,) = run(Job(fights=[standing(referee)], career=fights, count=40, seed=1, compiled=False, workers=1))
        return report.characters[1].dies.value

    assert deaths(1) == 0 and deaths(6) > 0.5
