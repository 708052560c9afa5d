"""What the one reader of an item's name makes of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sawbones.catalog import item_details
from sawbones.catalog.items import read_item
from sawbones.catalog.statlines import read_stat_line
from sawbones.combat.stats.item import Item
from sawbones.errors import Refusal
from sawbones.kit.equipment import price_list
from sawbones.kit.kit import Kit
from sawbones.kit.treasure import carried, read_treasure

WARES = price_list(Kit(0))
NAMES = {
    **{
        key: {"kind": "weapon", "plus": 1, "damage": "1d8"}
        for key in ("sword +1", "sword+1", "+1 sword", "sword (+1)", "longsword +1", "sword + 1", "sword +1 of light")
    },
    "sword −1": {"plus": -1},
    "cold iron sword": {"material": "cold iron", "damage_type": "", "damage": "1d8"},
    "cold-forged iron dagger": {"material": "cold iron", "damage_type": ""},
    "cold steel dagger": {"material": "metal", "damage_type": ""},
    "frost giant's axe": {"kind": "weapon", "damage_type": ""},
    "flaming two-handed sword": {"damage_type": "fire", "damage": "1d10", "hands": 2, "slow": True},
    "sword of frost": {"damage_type": "cold"},
    "sword +1, +3 against fire elementals": {"plus": 1, "against_plus": 3, "damage_type": "", "called": "sword +1"},
    "sword +1/+2 vs. goblins and orcs": {"plus": 1, "against_plus": 2, "foes": ("goblin", "orc")},
    "dagger +1, +2 vs goblins, orcs and kobolds": {"plus": 1, "foes": ("goblin", "orc", "kobold")},
    "longsword (1d10)": {"damage": "1d10", "called": "longsword"},
    "mace +1 (2d4+1)": {"damage": "2d4", "plus": 1},
    "scale mail (ac 6)": {"kind": "armour", "armour": 3},
    "sword with a silver hilt and a magic gem": {"kind": "weapon", "material": "metal", "magic": False},
    "map to the magic sword": {"kind": "other", "magic": False},
    "key to plate mail": {"kind": "other"},
    "scroll of fireball": {"file": "scroll of fire ball"},
    "silver dagger": {"material": "silver", "damage": "1d4"},
    "silver-hilted sword": {"material": "metal"},
    "short sword +2": {"damage": "1d6", "plus": 2},
    "shortbow": {"missile": True, "ammunition": "arrow", "material": ""},
    "heavy crossbow": {"ammunition": "crossbow bolt", "slow": True, "hands": 1},
    "javelins": {"thrown": True, "missile": True, "damage": "1d4"},
    "silver-tipped arrows": {"kind": "ammunition", "material": "silver", "ammunition": "arrow"},
    "+2 quarrels": {"kind": "ammunition", "plus": 2, "ammunition": "crossbow bolt"},
    **{key: {"armour": 6, "plus": 1} for key in ("plate mail +1", "plate +1", "+1 plate armor", "platemail+1")},
    "elven chainmail": {"kind": "armour", "armour": 4, "movement": 60},
    "wooden shield": {"kind": "shield", "armour": 1},
    "jewelled dagger (200 gp)": {"kind": "weapon", "price": 200, "called": "jewelled dagger"},
    **{key: {"price": 1500} for key in ("ruby (1,500 gp)", "ruby worth 1500gp", "1500 gp ruby", "ruby, 1500 gp")},
    "purse (25 sp)": {"price": 2.5},
    "silver pieces": {"kind": "coins", "price": 0.1},
    "wand of cold": {"unit": "charge", "damage_type": ""},
    "ring of protection +1": {"grants": ("ring of protection",), "plus": 0},
}


@pytest.mark.parametrize("name", NAMES)
def test_what_a_name_says(name):
    item = read_item(name, WARES)
    assert {field: getattr(item, field) for field in NAMES[name]} == NAMES[name]


@pytest.mark.parametrize(
    "name",
    ["iron spike", "hammer", "chain", "bolt of silk", "a ham with an arrow in it", "silver mirror", "sword belt", "+1"],
)
def test_other_things_are_only_labels(name):
    assert read_item(name, WARES) == Item()


@given(st.lists(st.sampled_from([*" ".join(NAMES).split(), "(", ",", "-", "of", "cursed", "5 ſp", ""]), max_size=6))
def test_any_name_is_read_into_a_record_that_is_stored_and_survives_its_own_form(words):
    item = read_item(" ".join(words), WARES)
    assert not item_details.in_words(" ".join(words), item).startswith(",")
    assert Item.model_validate_json(item.model_dump_json()) == item
    assert item_details.corrected(item, item_details.details(item)) == item


@pytest.mark.parametrize("written", ["Att 1 × sword+1 (1d6+1)", "sword+1", "Att sword+1", "Att 1 × +1 sword (1d6+1)"])
def test_a_plus_in_a_stat_line_needs_no_space(written):
    (attack,) = read_stat_line(f"Hal: level 1 fighter, hp 8, {written}").attacks
    assert (attack.plus, attack.damage) == (1, "1d6+1")


def test_a_list_of_treasure():
    text = "1,200 gp, 50sp and 2 rubies (50 gp each); a sword +1, +2 against goblins and orcs, 500 gp crown, 2d6 pp"
    found = read_treasure(text, lambda dice: 7 if dice == "2d6" else int(dice))
    assert found.coins == {"pp": 7, "gp": 1200, "sp": 50}
    things = [("ruby", 2, 50), ("sword +1, +2 against goblins and orcs", 1, 0), ("crown", 1, 500)]
    assert [(each.name, each.count, each.gp) for each in found.finds] == things
    with pytest.raises(Refusal, match="for each"):
        read_treasure("3 gems worth 300 gp", int)


@pytest.mark.parametrize(
    ("text", "gp"),
    [
        ("300 gp", [150, 150]),
        ("30 sp each", [3, 3]),
        ("10 gp, ruby (50 gp)", [55, 5]),
        ("E + 5,000gp", [0, 0]),
        ("R (300 gp)", [0, 0]),
        ("300 gp in its lair", [0, 0]),
        ("2", [0, 0]),
    ],
)
def test_a_stat_lines_treasure_is_read_whole_or_not_at_all(text, gp):
    written = read_stat_line(f"2 bandits: HD 1, Treasure: {text}, ML 8").treasure
    assert written == text and [each.gp for each in carried(written, 2, int)] == gp


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("vorpal sword +2", '1d8, +2, "vorpal" is only a name'),
        ("holy falchion of sharpness (2d4)", '2d4, "holy of sharpness" is only a name'),
        ("elven chainmail", 'AC 5, "elven" is only a name'),
        ("longbow (d8, bulky)", '1d8, missile, "bulky" is only a name'),
        ("flaming silver long sword +1, +2 vs orcs", "1d8, +1, +2 against orcs, silver, fire damage"),
        ("plate armor +1", "AC 3, +1"),
        ("silver-tipped arrows", "silver"),
    ],
)
def test_words_that_do_nothing_are_marked(name, words):
    assert item_details.in_words(name, read_item(name, WARES)) == words


def test_a_new_name_gives_no_power():
    assert item_details.in_words("flaming sword", read_item("sword", WARES)) == '1d8, "flaming" is only a name'
