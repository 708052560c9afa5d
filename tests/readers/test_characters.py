"""Characters as their players write them."""

import pytest

from sawbones.catalog.statlines import read_stat_line, write_stat_line
from sawbones.readers import read
from sawbones.rules.games import load_game, playing

BRANNOC = """Brannoc, Dwarf Fighter 1
STR 16 (+3) DEX 10 (+0) CON 14 (+2) INT 8 (-1) WIS 11 (+0) CHA 9 (-1)
HP 9, AC 15 (chainmail, shield)
Attacks: Mace +4 (1d6)
Gear: torch x2, three rations, rope, 12 gp
"""


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("Agnes, Human Cleric 2", ("Agnes", "human cleric", 2)),
        ("Agnes, 2nd level cleric", ("Agnes", "cleric", 2)),
        ("Agnes (Cleric 2)", ("Agnes", "cleric", 2)),
        ("Agnes - a thief", ("Agnes", "thief", None)),
        ("Agnes, Baker 2", ("Agnes, Baker 2", "", None)),
        ('"Agnes, Cleric 2"', ("Agnes, Cleric 2", "", None)),
    ],
)
def test_a_class_after_the_name(head, expected):
    block = read_stat_line(f"{head}: AC 4, hp 11")
    assert (block.name, block.calling, block.level) == expected
    assert read_stat_line(write_stat_line(block)) == block


def test_a_monsters_name_gives_no_class_without_a_level():
    assert read_stat_line("Goblin, Thief: AC 6, HD 2").name == "Goblin, Thief"


@pytest.mark.parametrize("game", ["bx", "shadowdark"])
def test_a_sheet_in_plain_words_is_of_the_game_in_play(game):
    with playing(load_game(game)):
        reading = read(BRANNOC)
        (block,) = reading.creatures
        assert (block.name, block.calling, block.level, block.game) == ("Brannoc", "dwarf fighter", 1, "")
        assert (block.inventory, block.stats["Gold"]) == ({"torch": 2, "ration": 3, "rope": 1}, 12)
        assert "+4" in write_stat_line(block) and not reading.problems


def test_a_word_that_is_not_understood_does_not_make_it_another_games():
    with playing(load_game("shadowdark")):
        reading = read(BRANNOC + "XP 4/10")
        assert reading.creatures[0].game == "" and '"4/10" was not understood' in reading.problems[0].message
        assert "very low" in read("Rolf: AC 4, hp 6").problems[0].message


@pytest.mark.parametrize("line", ["3 orcs: AC 6, HD 1; Gear: 30 gp", "Orc: AC 6, HD 1; Gear: he carries 30 gp"])
def test_gear_that_is_no_plain_list_of_one_creatures_is_a_note(line):
    block = read_stat_line(line)
    assert (block.inventory, block.stats, "30 gp" in block.note) == ({}, {}, True)


def test_weapons_with_dice_in_the_pack_arm_one_who_has_no_attack():
    with playing(load_game("cairn")):
        sheet = "Moss\nHP 4, Armor 1, STR 9\nInventory: Longbow (d8, bulky), Dagger (d6), Rations (3 uses), 11gp"
        (moss,) = read(sheet).creatures
    assert [(each.name, each.damage) for (each,) in moss.routines] == [("dagger", "1d6"), ("longbow", "1d8")]
    assert (moss.inventory["ration"], moss.stats["Gold"]) == (3, 11)


def test_a_weapon_in_brackets_after_its_damage():
    (attack,) = read_stat_line("Morgan: F2, AC 3, hp 12, #AT 1, D 1-8 (sword)").attacks
    assert (attack.name, attack.damage, attack.effect) == ("sword", "1d8", "")


def test_a_sheet_with_no_labels_for_arms_and_armour():
    sheet = "Krax\nHP 6/6\nStrength +2, Agility -1\nZweihänder d10\nMedium armor (-d4, tier 2)\n40 silver"
    with playing(load_game("mork-borg")):
        (krax,) = read(sheet).creatures
        assert write_stat_line(krax) == "Krax: HP 6, Strength +2, Agility -1, Medium armor -d4, Zweihänder d10, Gold 40"


def test_a_label_after_a_comma_ends_an_inventory():
    (mo,) = read("Mo: AC 5, hp 9, inventory: 6 torches, spell book, Player: Sam").creatures
    assert (mo.inventory, mo.player) == ({"torch": 6, "spell book": 1}, "Sam")
