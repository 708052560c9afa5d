import pytest

from sawbones.rules.programs import program_of


@pytest.fixture
def read(lan):
    lan.get(f"/?key={lan.session.referee_key}")
    return lambda path: lan.get(path).raise_for_status().text


def test_map_and_key_shows_the_dungeon_that_the_party_is_in(referee, read):
    referee.do("add party Rolf: hp 5", "generate dungeon name=Old Mine", "keep dungeon", "room 1")
    referee.do("generate dungeon name=New Tomb")
    assert "/panel/kit/dungeon?kept=1" in read("/")
    kept = read("/panel/kit/dungeon?kept=1")
    assert "Old Mine" in kept and "the party is here" in kept and "New Tomb" not in kept and "Reroll" not in kept
    assert "New Tomb" in read("/panel/kit/dungeon")


def test_a_dead_characters_things_stay_in_the_journal_after_the_next_fight(referee, read):
    referee.do("add party Rolf: hp 5", "add party Wren: hp 5", "item Wren 30 gp", "kill Wren")
    referee.do("add foes orc", "fight", "kill Orc", "end")
    assert "Wren’s things" in read("/journal") and "Take a foe off the tally" in read("/journal")


@pytest.mark.parametrize("path", ["/", "/panel/rules"])
def test_a_rules_summary_is_not_shown_beside_settings_that_contradict_it(referee, read, path):
    referee.do("rule party minus-ten")
    with referee.campaign.reading() as game:
        program = program_of(game.rule(game.table.sides["party"].rule))
    summary, setting = program.about[0][:30], program.settings[0].name
    assert summary in read(path)
    referee.do(f"rule party {setting}=-3")
    assert summary not in read(path) and "Minus ten, but with dead at −3" in read(path)


def test_the_add_panel_previews_a_characters_name_as_only_a_name(read):
    assert "Hug" in read("/powers/preview?name=Ten Bears&side=foes")
    assert "Hug" not in read("/powers/preview?name=Ten Bears&side=party")
