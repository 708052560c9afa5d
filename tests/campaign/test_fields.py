"""Commands by their fields, and typed words that must be carried out or refused."""

import pytest

from sawbones.campaign.commands import TOPICS
from sawbones.campaign.naming import condition_id
from sawbones.campaign.state import Order, Pending
from sawbones.errors import Refusal
from tests.refereeing import every_command


@pytest.fixture
def table(referee):
    referee.do("add party Rolf: level 1 fighter, AC 4, hp 40", "add party Wren: level 1 thief, AC 7, hp 40")
    referee.do("add foes 3 orcs: AC 6, hp 9")
    return referee


def tap(referee, verb, **fields):
    return str(referee.campaign.send(Order(verb=verb, fields=fields), seed=1))


def test_every_usage_lists_its_fields_or_has_a_reader():
    assert [verb for verb, each in every_command().items() if each.parts is None and not each.reader] == []


def test_each_topic_lists_the_words_that_its_commands_start_with():
    found = {(each.action.__module__.split(".")[-1], verb.split()[0]) for verb, each in every_command().items()}
    assert found == {(module, word) for module, words in TOPICS.items() for word in words.split()}


def test_a_drafts_details_are_only_text(referee):
    referee.do("generate character")
    tap(referee, "edit", kind="character", changes={"name": "Bo hp=1"})
    referee.do("keep character")
    assert [each.name for each in referee.campaign.creatures()] == ["Bo hp=1"]


def test_a_tap_and_typed_words_do_the_same(table):
    table.do("hit Rolf, Wren 2d6 critical fire")
    typed = table.state()
    table.do("undo")
    tap(table, "hit", who=["2", 1], amount="2d6", critical=True, type="fire", save="")
    assert table.state() == typed
    assert table.campaign.next_step(back=True) == "hit Rolf, Wren 2d6 critical fire"


def test_a_waiting_command_is_kept_by_its_fields(table):
    table.do("save Wren against poison +1", ask=True)
    with table.campaign.reading() as game:
        order = game.get("pending", Pending).order
    assert order == Order(verb="save", fields={"who": [2], "against": "poison", "harm": "", "edge": "", "bonus": 1})
    assert "Wren" in tap(table, "answer", number="12")


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("hit", {"who": [99], "amount": 1}),
        ("hit", {"who": [], "amount": 1}),
        ("hit", {"who": [[1]], "amount": 1}),
        ("hit", {"who": [1], "amount": {"a": 1}}),
        ("heal", {"who": [1], "amount": 1, "save": "breath"}),
        ("sleep", {"caster": 2}),
        ("aid", {"patients": ["Rolf"]}),
        ("timer stop", {"timer": 4}),
        ("note", {"text": "x" * 1_000_000}),
        ("hit Rolf 3", {}),
    ],
)
def test_bad_fields_are_refused(table, verb, fields):
    before = table.state()
    with pytest.raises(Refusal):
        tap(table, verb, **fields)
    assert table.state() == before


def test_a_condition_is_cured_by_its_id_after_another_has_gone(table):
    table.do("give Wren cursed", "give Wren blind", "give Wren deaf")
    blind = {"who": 2, "condition": condition_id(table["Wren"].conditions[1])}
    table.do("cure Wren cursed")
    tap(table, "cure", ailments=[blind])
    assert [each.label for each in table["Wren"].conditions] == ["Deaf"]
    with pytest.raises(Refusal, match="no longer has"):
        tap(table, "cure", ailments=[blind])


@pytest.mark.parametrize("name", ["Secret door closes", "Stop the ritual", "Wait for me --rolls 3", "pause torch"])
def test_a_timers_name_is_only_a_name(table, name):
    tap(table, "timer", name=name, time="2 turns")
    assert [(each.name, each.secret) for each in table.table.timers] == [(name, False)]


@pytest.mark.parametrize("name", ["Ten Bears", "2 Dogs", "Rolf: the Second", "Hidden, AC 2", "A Stranger"])
def test_a_characters_name_is_only_a_name(referee, name):
    tap(referee, "add", side="party", name=name, line="AC 4, hp 7")
    assert [(each.name, each.hp, each.block.ac) for each in referee.campaign.creatures()] == [(name, 7, 4)]


def test_numbers_in_an_items_name_stay_and_plurals_stack(table):
    table.do("item Rolf +1 sword", "item Rolf 50' rope", "item Rolf 10 foot pole", "item Rolf Torch")
    table.do("item Rolf 3 torches", "item Wren 2 torches", "item Wren -1 torch")
    assert table["Rolf"].items == {"+1 sword": 1, "50' rope": 1, "10 foot pole": 1, "torch": 4}
    assert table["Wren"].items == {"torch": 1}


@pytest.mark.parametrize("command", ["flee foes", "surrender foes", "hit foes 3", "hit orcs 3", "kill foes"])
def test_an_order_to_a_side_passes_over_prisoners(table, command):
    table.do("capture Orc 1", "fight", command)
    assert (table["Orc 1"].standing, table["Orc 1"].hp, table["Orc 1"].state) == ("prisoner", 9, "up")
    assert (table["Orc 2"].standing, table["Orc 2"].hp, table["Orc 2"].state) != ("", 9, "up")


def test_a_side_of_prisoners_can_be_released_but_not_hit(table):
    table.do("capture foes")
    with pytest.raises(Refusal, match="nobody left"):
        table.do("hit foes 3")
    table.do("hit Orc 1 3", "release foes")
    assert (table["Orc 1"].hp, table["Orc 3"].standing) == (6, "released")


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("hit party 36 save breath half --rolls 15,15", (22, 4)),  # a fighter saves on 15, and a thief on 16
        ("hit party 36 fire, save vs breath for half +1 --rolls 1,15", (4, 22)),
        ("hit party 36 save breath none --rolls 20,1", (40, 4)),
        ("hit party 36 half", (22, 22)),
        ("hit party 7 half", (37, 37)),
        ("hit party 1 half", (39, 39)),
        ("hit party 5 eldritch damage", (35, 35)),
    ],
)
def test_a_save_for_half_or_none(table, command, left):
    table.do(command)
    assert (table["Rolf"].hp, table["Wren"].hp) == left


def test_damage_is_rolled_once_for_all(table):
    table.do("hit party 6d6 save breath half --rolls 20,1")
    assert 40 - table["Rolf"].hp == (40 - table["Wren"].hp) // 2


def test_a_condition_takes_a_bare_time(table):
    table.do("give Rolf paralysed 2 turns", "wait 19 minutes")
    assert table["Rolf"].state == "down"
    table.do("wait 1 minute")
    assert (table["Rolf"].state, table["Rolf"].conditions) == ("up", [])


def test_a_condition_can_be_deadly(table):
    table.do("give Wren envenomed for 1 turn, deadly")
    assert [(each.deadly, each.ends - table.table.clock) for each in table["Wren"].conditions] == [(True, 600)]


def test_a_timer_is_paused_changed_and_resumed(table):
    table.do("timer torch", "wait 2 turns", "timer pause torch")
    assert "Time is up" not in table.do("wait 1 day", "timer resume torch", "wait 39 minutes")
    assert "Time is up: torch" in table.do("wait 1 minute")
    table.do("timer Secret door closes 1 turn", "timer change secret door closes to 3 turns")
    assert [(each.secret, each.ends - table.table.clock) for each in table.table.timers] == [(False, 1800)]


def test_the_second_timer_of_a_name_can_be_typed(table):
    table.do("timer torch", "wait 2 turns", "timer torch", "timer pause torch 2")
    assert [each.left for each in table.table.timers] == [None, 3600]


def test_a_labelled_chance_says_yes_or_no(table):
    assert table.do("roll 6-in-6 to open the door").endswith("]: yes")
    assert table.do("roll 0-in-6 # Door").startswith("Door: 0-in-6 [")


@pytest.mark.parametrize(
    "command",
    [
        *["hit Rolf 7 twice", "hit Rolf 7 Wren", "hit Rolf 7 save breath", "hit Rolf 7 none", "heal Rolf 2 twice"],
        *["hit Rolf 7 save luck half", "give Rolf cursed attacks -2", "give Rolf held until dawn", "give Rolf 50 gp"],
        *["give Rolf Wren asleep", "give Rolf and Zed asleep", "give Rolf doomed, deadly", "give Rolf sick deadly"],
        *["kill Rolf and Zed", "kill Rolf in 3 rounds", "timer pause lantern", "timer extend torch", "timer torch out"],
        *["aid Rolf by Wren by Rolf", "set Rolf hp 2 as a wound", "item Rolf 1d6 arrows", "item Rolf 0 rope"],
        *["next round please", "flee Rolf quickly", "reveal Rolf soon", "tactics foes", "dice foes real now"],
        *["rename Rolf Bob", "side foes ally now", "xp 100 each", "revive Rolf fully", "give Rolf paralysed 2 trns"],
    ],
)
def test_words_that_would_be_dropped_are_refused(table, command):
    table.do("timer torch")
    before = table.state()
    with pytest.raises(Refusal):
        table.do(command)
    assert table.state() == before
