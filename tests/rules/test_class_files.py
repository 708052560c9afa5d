"""Classes, races and the monsters' tables, as files. The right answers are from each game's own tables."""

from random import Random

import pytest
from mangling import TRIES, mangled

from sawbones.builder import class_form
from sawbones.catalog.statlines import read_stat_line, write_stat_line
from sawbones.combat.stats import classes, hit_dice
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.rules import Rule, games, library
from sawbones.rules.explain.modifiers import in_words
from sawbones.rules.explain.prose import as_text
from sawbones.rules.games import finding
from sawbones.rules.games.classes import read_class
from sawbones.rules.programs import check_rule, program_of
from sawbones.rules.syntax import RuleError

WITCH = """class "Hedge witch"
characters:
    hit die: d4
    prime: wis
    spells of level 1: sleep, cure light wounds
levels:
    columns: XP | THAC0 | death | wands | paralysis | breath | spells | spells a day | powers | brew | rank
    1: 0     | 19 | 13 | 14 | 13 | 16 | 15 | 1     | "a familiar"     | 2-in-6 | Novice
    2: 2,000 |    |    |    |    |    |    | 2/-   | good aim         |        |
    3: 4000  | 17 | 11 |    |    |    |    | 2 / 1 | good aim bonus=2 | 50%    | -
"""


def playing(name):
    return library.playing(finding.find(name))


def test_an_empty_cell_is_as_the_one_above():
    witch = read_class(Rule("witch", WITCH), games.in_play())
    assert [witch.attack_bonus(level) for level in (1, 2, 3)] == [0, 0, 2]
    assert witch.saves(3) == {"death": 11, "wands": 14, "paralysis": 13, "breath": 16, "spells": 15}
    assert [witch.spell_slots(level) for level in (1, 2, 3)] == [[1], [2], [2, 1]]
    assert [witch.xp_for(level) for level in (2, 3, 4)] == [2000, 4000, None]
    assert (witch.columns_at(2), witch.columns_at(3)) == ({"brew": "2-in-6", "rank": "Novice"}, {"brew": "50%"})
    assert witch.xp_bonus({"WIS": 16}) == 10
    assert [(each.name, each.settings) for each in witch.gains_by(3)] == [
        ("a familiar", ()),
        ("good aim", (("bonus", "2"),)),
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("| wands |", "| wand |", 7, 'a class needs a column "wands"'),
        ("3: 4000 ", "3: 2000 ", 10, "Level 3 needs more experience than level 2"),
        ("3: 4000 ", "3: 4k ", 10, '"4k" is not a whole number'),
        ("3: 4000 ", "2: 4000 ", 10, "They go upwards"),
        ("| Novice", "", 8, "This row has 10 cells, and needs 11"),
        ("| 19 | 13", "| 19 |", 8, 'Level 1 needs a number under "death"'),
        ("2 / 1", "two", 10, "like 2/1"),
        ("good aim bonus=2", "good aim size=2", 10, 'no setting "size"'),
        ('"a familiar"', "a familiar", 8, 'There is no power "a familiar"'),
        ("sleep,", "slep,", 5, 'There is no spell "slep". Did you mean'),
        ("prime: wis", "prime: WIL", 4, 'This game has no "WIL"'),
        ("    hit die: d4\n", "", 4, '"hit die:" is needed'),
        ("prime: wis", "skill brew: luck in 6", 4, 'cannot use "luck"'),
    ],
)
def test_a_mistake_is_named_at_its_line(old, new, line, problem):
    with pytest.raises(RuleError, match=problem) as raised:
        check_rule(Rule("witch", WITCH.replace(old, new)))
    assert raised.value.line == line


@pytest.mark.parametrize("game", [each.name for each in library.games()])
def test_every_class_and_race_that_a_game_lists_is_there_and_sound(game):
    with playing(game):
        listed = games.in_play().characters
        assert (classes.names(), list(classes.files("race"))) == (list(listed.classes), list(listed.races))
        for sort in library.CALLINGS:
            for file in classes.files(sort).values():
                check_rule(file)


def test_a_game_has_only_the_classes_that_it_lists():
    with playing("basic-fantasy"):
        assert classes.find("dwarf") is classes.find("ranger") is None
    with playing("cairn"):
        assert classes.find("fighter") is None


def test_basic_fantasy():
    with playing("basic-fantasy"):
        dwarf, elf = classes.named("dwarf cleric"), classes.named("elf fighter")
        assert list(dwarf.saves(2).values()) == [10 - 4, 11 - 4, 13 - 4, 15 - 3, 14 - 4]
        assert (elf.hit_die, elf.attack_bonus(4), elf.xp_for(20)) == (6, 3, 1_560_000)
        assert not dwarf.allows({"CHA": 18})
        assert (classes.named("human thief").xp_bonus({"DEX": 18}), elf.xp_bonus({"STR": 18})) == (10, 0)
        bonuses = {"1/2": 0, "1": 1, "7": 7, "9": 8, "10": 9, "15": 11, "19": 12, "20": 13, "31": 15, "40": 16}
        assert {hd: hit_dice.attack_bonus(StatBlock(hd=hd)) for hd in bonuses} == bonuses
        assert hit_dice.experience(StatBlock(hd="2", asterisks=2)) == 125  # the book's example
        assert hit_dice.experience(StatBlock(hd="26", asterisks=1)) == 9750 + 350


def test_swords_and_wizardry():
    with playing("swords-wizardry"):
        assert classes.named("paladin").saves(3) == {"save": 10}
        assert classes.named("ranger").hit_dice(11) == (10, 4)
        assert classes.named("magic-user").spell_slots(5) == [4, 2, 1]
        assert classes.named("fighter").xp_bonus({"STR": 13, "WIS": 13, "CHA": 13}) == 15
        ant = StatBlock(hd="2")
        assert (hit_dice.saves(ant), hit_dice.experience(ant), hit_dice.attack_bonus(ant)) == ({"save": 16}, 30, 2)
        assert hit_dice.experience(StatBlock(hd="2", asterisks=1)) == 60


@pytest.mark.parametrize(
    "calling", ["level 2 dwarf cleric", "2nd level dwarf cleric", "Dwarven Cleric 2", "level 2, class: dwarf cleric"]
)
def test_a_stat_line_gives_a_race_before_the_class(calling):
    block = read_stat_line(f"Bo: {calling}, AC 4, hp 9")
    assert (block.race, block.character_class, block.level) == ("dwarf", "cleric", 2)
    assert read_stat_line(write_stat_line(block)) == block


def test_a_dwarf_alone_is_the_class_where_the_game_has_one():
    block = read_stat_line("Bo: level 2 dwarf, hp 9")
    assert (block.race, block.character_class) == ("", "dwarf")


@pytest.mark.parametrize("game", ["bx", "shadowdark"])
def test_a_mangled_class_or_race_is_read_or_refused(game):
    rng, read = Random(game), 0
    with playing(game):
        files = [*library.built_in("class"), *library.built_in("race")]
        for _ in range(TRIES):
            file = Rule("mangled", mangled(rng.choice(files).text, rng))
            try:
                check_rule(file)
                read += bool(as_text(file))
                if form := class_form.opened(file.text):
                    class_form.write(form)
            except Refusal as refusal:
                assert len(str(refusal)) < 2_000
    assert 0 < read < TRIES


def test_a_basic_fantasy_halfling_adds_to_the_die_for_initiative():
    with playing("basic-fantasy"):
        race = library.find("halfling", "race")
        words = in_words(program_of(race).modifiers)
    assert "+1 to initiative" in words and "place in the order" not in words
