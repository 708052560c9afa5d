"""The log, the players' view and the write-up are worded from facts."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest
from fastapi.testclient import TestClient
from random_games import random_command

from sawbones.campaign.facts.log import players_lines
from sawbones.campaign.journal import article, chronicle
from sawbones.campaign.journal.writeup import write_up
from sawbones.campaign.views import summary
from sawbones.campaign.views.players import players_view
from sawbones.errors import Refusal
from sawbones.web.app import create_app
from sawbones.web.session import Session


def view(referee):
    with referee.campaign.reading() as game:
        return players_view(game, players_lines(game, *referee.campaign.last_facts(-1)))


def heard(referee):
    return [line.text for line in view(referee).log]


def story(referee, **options):
    return article.markdown(write_up(referee.campaign, **options))


def public(referee):
    return f"{view(referee)}\n{story(referee, whole=True)}"


def page(referee, path):
    return TestClient(create_app(Session(referee.campaign)), base_url="http://localhost").get(path).text


def printed(referee, name):
    sheet = page(referee, f"/sheet/{referee[name].id}").partition('<section class="screen-only')[0]
    return re.sub(r'<span class="screen-only">.*?</span>', "", sheet)


@pytest.fixture
def own_rule(referee, tmp_path):
    def use(text):
        (tmp_path / "own.rule").write_text(f'rule "Our own"\n{text}', encoding="utf-8")
        referee.do("add party Rolf: AC 4, hp 5, CON 12", f"rule party {tmp_path / 'own.rule'}")

    return use


def test_a_name_is_never_read_as_grammar(referee):
    referee.do("add party Hugh from Kent: hp 3, CON 12", "add party Doc: hp 5", "hit #1 4", "aid #1 by Doc --rolls 2")
    assert "Hugh from Kent falls. Doc saves Hugh from Kent." in story(referee)


def test_a_hidden_creature_changes_nothing_about_its_namesakes(referee):
    referee.do("add party Wolfram: hp 9", "add foes orc", "fight", "kill Orc", "hit Wolfram 2", "end", "clear")
    before = public(referee)
    referee.do("add hidden foes orc", "add hidden foes wolf")
    assert public(referee) == before
    assert "Wolfram takes 2 damage." in before and "The party fights an orc." in before


@pytest.mark.parametrize(
    "steps",
    [
        ["hide #2", "rename #2 to Old Man", "reveal #2"],
        ["hide #2", "rename #2 to Old Man", "reveal #2", "remove #2"],
        ["rename #2 to Vampire King", "hide #2", "rename #2 to Old Man", "reveal #2"],
        ["hide #2", "remove #2"],
        ["hide #2", "reveal #2 in 1 round", "remove #2", "next", "next"],
        ["hide #2", "kill #2", "end", "clear"],
    ],
)
def test_a_true_name_does_not_come_back(referee, steps):
    referee.do("add party Rolf: hp 90", "add foes Vampire Lord: hp 30", "option initiative individual", "fight")
    referee.do("attack #2 at Rolf --rolls 19,3", "attack Rolf at #2 --rolls 19,3", *steps)
    assert "vampire" not in public(referee).lower() and "Rolf takes 3 damage." in heard(referee)
    assert "Vampire Lord joins foes (hp 30)." in [line.text for line in referee.campaign.log()]


def test_an_encounter_taken_back_is_not_named(referee):
    referee.do("add party Rolf: hp 5", "encounter")
    referee.do("encounter fight")
    assert "The party meets" in public(referee)
    referee.do(*(f"hide #{each.id}" for each in referee.campaign.creatures()[1:]))
    assert "The party meets" not in public(referee)


def test_a_name_given_out_of_sight_is_not_told(referee):
    referee.do("add hirelings Odo: hp 4", "hit Odo 1", "remove Odo", "rename Odo to The Spy")
    assert "Spy" not in public(referee) and "Odo takes 1 damage." in heard(referee)
    referee.do("back The Spy")
    assert "The Spy is back." in heard(referee)


def test_a_list_leaves_out_only_the_hidden(referee):
    referee.do("add foes 2 goblins", "flee foes", "hide Goblin 2")
    assert heard(referee) == ["Goblin 1 joins foes.", "Goblin 1 flees."]


@pytest.mark.parametrize("seed", range(6))
def test_no_line_holds_a_name_as_text(referee, seed):
    names, rng = ["Qarl", "Qeth", "Qix", "Qor"], Random(seed)
    referee.do("add party Qarl: hp 6, CON 12", "add party Qeth: hp 7", "add hirelings Qix: hp 3", "add foes Qor: hp 9")
    referee.do("option initiative individual", "item Qarl 50 gp", "buy Qarl: torch", "hand Qarl to Qeth: 5 gp", "xp 90")
    for _ in range(150):
        with suppress(Refusal):
            referee.do(random_command(rng, names), seed=rng.getrandbits(32))
    assert re.search("|".join(names), public(referee))
    referee.do("hide #1, #2, #3, #4")
    assert not re.search("|".join(names), public(referee))


def test_a_secret_condition_changes_nothing_that_players_get(referee):
    referee.do("add party Rolf: AC 4, hp 5")
    referee.do("save Rolf against spells --rolls 9")
    before = public(referee)
    referee.do("undo", "give Rolf cursed, secret, lasting, armour -2, saves -3", "save Rolf against spells --rolls 9")
    assert public(referee) == before and "Rolf saves against spells: d20 = 9: fails." in before


def test_a_rules_secret_is_not_in_the_log_or_on_the_printed_sheet(referee, own_rule):
    own_rule(
        'when hit and not rot:\n    if d6 "Bite" > 1:\n        gain rot for 1 day\n        say "infected"\n'
        'condition rot "Mummy rot", secret, lasting, saves -3:\n'
        '    when time runs out:\n        if not save against death: die "rotted away"\n'
    )
    referee.do("hit Rolf 1 --rolls 4")
    assert heard(referee)[-1] == "Rolf: Bite: d6 = 4; no change to be seen."
    assert not referee.campaign.do("wait 2 days", ask=True).question.for_player
    referee.do("2")
    assert "Rolf dies." in heard(referee) and referee["Rolf"].cause == "rotted away"
    assert not re.search("infected|Mummy|rotted|d20", public(referee) + printed(referee, "Rolf"))


def test_players_get_the_name_and_outcome_of_their_roll(referee, own_rule):
    own_rule(
        'when hit:\n    roll d20:\n        1-10: say "a scratch"\n        otherwise: say "a gash"\n'
        'when healed:\n    if d6 "Scarring" > 5: gain scar\ncondition scar "Scarred"\n'
    )
    referee.do("hit Rolf 1 --rolls 4", "heal Rolf 1 --rolls 2", "heal Rolf 1 --rolls 6")
    assert [line for line in heard(referee) if line.startswith("Rolf:")] == [
        "Rolf: Our own: d20 = 4: a scratch.",
        "Rolf: Scarring: d6 = 2; healed.",
        "Rolf: Scarring: d6 = 6; scarred.",
    ]


@pytest.mark.parametrize(
    ("rule", "roll", "outcome"),
    [
        ("bleeding", 3, "1d4 = 3; hit points −1 → −4."),
        ("death-saves", 9, "d20 = 9: a failure."),
        ("death-saves", 10, "d20 = 10: a success."),
    ],
)
def test_a_dying_players_roll_says_what_it_did(referee, rule, roll, outcome):
    referee.do(f"rule party {rule}", "add party Rolf: AC 4, hp 5", "fight", "hit Rolf 6", "next")
    referee.do(f"end --rolls {roll}")
    assert heard(referee)[-1].endswith(outcome)


@pytest.mark.parametrize("command", ["rest", "wait 1 day"])
def test_a_wait_that_is_stopped_at_once_is_no_part_of_the_story(referee, command):
    referee.do("add party Rolf: AC 4, hp 5, CON 9", "hit Rolf 6")
    before = public(referee)
    options = referee.campaign.do(command, ask=True).question.options
    assert referee.do(str(options.index("Stop now") + 1)) == "No time passes."
    assert public(referee) == before


@pytest.mark.parametrize("rule", ["bleeding", "minus-ten"])
def test_aid_that_needs_no_roll_is_still_heard_of(referee, rule):
    referee.do(f"rule party {rule}", "add party Ann: hp 2", "add party Bob: hp 9", "hit Ann 3", "aid Ann by Bob")
    assert heard(referee)[-1] == "Ann: “Bleeding” is over."
    assert "Bob saves Ann" in story(referee) and "Saved by Bob" in printed(referee, "Ann")


def test_the_end_of_a_secret_condition_is_secret(referee):
    referee.do("add party Ann: hp 2", "give Ann cursed for 1 round, secret", "wait 1 turn")
    assert "ursed" not in public(referee)


def test_a_player_who_treats_a_foe_gets_the_outcome_and_none_of_its_numbers(referee):
    referee.do("add party Doc: hp 5", "add foes Uno: hp 3, CON 17", "rule foes staunching", "hit Uno 4")
    referee.do("aid Uno by Doc --rolls 4")
    assert heard(referee)[-1] == "Uno: CON roll: d20 = 4; the bleeding is staunched."


@pytest.mark.parametrize(
    ("steps", "grave"),
    [
        (["hit Rolf 9", "wait 1 hour"], "Died on day 1: blood loss."),
        (["hit Rolf 9", "aid Rolf --rolls 20"], "Died on day 1: shock."),
        (["add foes ogre", "attack Ogre at Rolf --rolls 19,9", "wait 1 hour"], "struck down by an ogre: blood loss."),
        (["kill Rolf by a falling block"], "Died on day 1: a falling block."),
        (["kill Rolf by the duke's poison, secret"], "Died on day 1."),
        (["add hidden foes Lurker: hp 4", "kill Rolf by the Lurker"], "Died on day 1."),
        (["rule party mortal-wounds", "hit Rolf 30", "wait 1 day"], "Died on day 1."),
    ],
)
def test_the_public_graveyard_gives_the_causes_that_were_seen(referee, steps, grave):
    referee.do("add party Rolf: hp 5, CON 12", *steps)
    assert story(referee).endswith(f"{grave}\n")
    assert referee["Rolf"].cause in story(referee, secrets=True).partition("The graveyard")[2]


def test_a_timer_keeps_its_id(referee):
    referee.do("timer torch", "wait 1 turn", "timer torch")
    first, second = referee.table.timers
    referee.do(f"timer stop #{second.id}", "timer torch")
    assert referee.table.timers[0] == first and referee.table.timers[1].id not in (first.id, second.id)


def test_a_command_gets_in_while_a_write_up_is_being_made(referee, monkeypatch):
    referee.do(*(f"say Line {number}." for number in range(250)))
    tell, done = chronicle.Story.tell, []

    def tell_and_play(self, fact, text):
        if text == "Line 150.":
            done.append(other.submit(referee.do, "note meanwhile").result(timeout=30))
        tell(self, fact, text)

    monkeypatch.setattr(chronicle.Story, "tell", tell_and_play)
    with ThreadPoolExecutor() as other:
        assert re.findall(r"Line (\d+)", story(referee)) == list(map(str, range(250)))
    assert done == ["meanwhile"]


def test_the_things_of_the_dead_stay_in_the_journal_until_taken(referee):
    referee.do("add party Rolf: hp 5", "add party Ada: hp 5", "item Rolf rope", "kill Rolf", "fight", "end")
    assert "Rolf’s things" in page(referee, "/journal")
    referee.do("loot #1 to Ada")
    assert "Rolf’s things" not in page(referee, "/journal") and referee["Ada"].items == {"rope": 1}


def test_a_natural_20_is_critical_only_if_criticals_are_on(referee):
    referee.do("add party Rolf: hp 50", "add foes orc")
    assert "critical" not in referee.do("attack Orc at Rolf --rolls 20,3")
    assert "critical damage" in referee.do("option criticals on", "attack Orc at Rolf --rolls 20")


def test_a_chance_is_at_most_100(referee):
    assert "against chance 100;" in referee.do("add foes Uno: hp 1", "hit Uno 35")


def test_part_of_a_round_is_not_0_rounds(referee):
    referee.do("option round 60", "timer Bless for 50s")
    with referee.campaign.reading() as game:
        assert "Bless: under a round (0:50)" in summary.as_text(game)


def test_names_keep_their_capitals_and_causes_their_words(referee):
    cause = "Grub the Ogre, who " + "stamped and jumped and " * 5 + "stamped again"
    referee.do("add party Rolf: hp 5", "add foes Grub the Ogre: hp 9", "add foes Grub the Ogre: hp 9", "fight")
    referee.do(f"kill Rolf by {cause}")
    assert cause in page(referee, "/graveyard") and "grub" not in story(referee)
