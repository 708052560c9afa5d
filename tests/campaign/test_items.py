"""Potions, scrolls, wands, rings and magic arms at the table. The numbers are B/X's."""

import json
import re

import pytest
from refereeing import REFERENCE
from thac0s import save_bonus

from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.gear import item_files
from sawbones.errors import Refusal
from sawbones.kit import treasure
from sawbones.kit.equipment import inventory, price_list
from sawbones.kit.kit import Kit
from sawbones.rules import library
from sawbones.rules.programs import check_rule

HAL = "add party Hal: level 3 fighter, AC 4, hp 14, Att 1 x sword (1d8), shield"
IDA = "add party Ida: level 1 magic-user, AC 9, hp 4"
OX = "add foes Ox: AC 5, HD 9, hp 90"


def reference(name):
    if not (REFERENCE / name).exists():
        pytest.skip("the B/X reference is not on this machine")
    return json.loads((REFERENCE / name).read_text(encoding="utf-8"))


def test_weapons_cost_and_do_what_the_reference_says():
    wares = price_list(Kit(0))
    for entry in reference("equipment.json")["weapons"]:
        ware = wares[entry["name"].lower()]
        assert (ware.gp, ware.damage) == (entry["cost_gp"], entry["damage"]), ware.name


def test_wands_and_staves_have_the_references_charges():
    known = [each for each in reference("magic_items.json")["items"] if item_files.find(each["name"])]
    assert len(known) > 25
    for entry in known:
        assert item_files.charges(entry["name"]) == (entry["charges_dice"] or ""), entry["name"]


@pytest.mark.parametrize("item", library.built_in("item"), ids=lambda each: each.name)
def test_its_file_has_no_mistake(item):
    check_rule(item)
    assert item.heading.about


def test_a_wand_spends_a_charge_and_is_for_magic_users(referee):
    referee.do(HAL, IDA, OX, "item Ida 2 wand of fire balls", "use Ida wand of fire balls on Ox --rolls 21,20")
    assert referee["Ox"].hp == 80
    assert inventory(referee["Ida"].items) == "wand of fire balls (1 charge)"
    with pytest.raises(Refusal, match="needs a magic-user"):
        referee.do("use Hal wand of fire balls on Ox")
    referee.do("use Ida wand on Ox")
    assert not referee["Ida"].items


def test_a_found_wand_has_2d10_charges():
    found = [treasure.find(Kit(seed), "wand", "magic") for seed in range(200)]
    charges = {each.charges for each in found if each.name.startswith("wand")}
    assert min(charges) >= 2
    assert 16 < max(charges) <= 20
    assert all(each.note for each in found)


def test_the_magic_in_the_treasure_tables_is_what_the_files_describe():
    for table in ("potion", "wand", "scroll"):
        for name in (treasure.find(Kit(seed), table, "magic").name for seed in range(100)):
            spell = library.find(name.removeprefix("scroll of "), "spell")
            assert spell or item_files.find(name) or re.search("warding|map|cursed", name)


def test_a_scroll_is_read_once_and_spends_no_spell(referee):
    referee.do(
        IDA, HAL, OX, "memorise Ida: magic missile", "item Ida scroll of magic missile", "item Ida scroll of knock"
    )
    with pytest.raises(Refusal, match="needs a magic-user"):
        referee.do("use Hal scroll of knock")
    referee.do("use Ida scroll of magic missile --rolls 3")
    assert "door" in referee.do("use Ida scroll of knock")
    assert (referee["Ox"].hp, referee["Ida"].items, referee["Ida"].spent) == (86, {}, [])


def test_a_healing_potion_ends_paralysis_in_place_of_healing(referee):
    referee.do(HAL, IDA, "hit Hal 5", "give Hal paralysed", "item Ida 2 potions of healing", "use Ida potion on Hal")
    assert (referee["Hal"].hp, referee["Hal"].state, referee["Ida"].items) == (9, "up", {"healing potion": 1})


def test_a_potion_lasts_1d6_plus_6_turns(referee):
    referee.do(
        HAL, "item Hal potion of invulnerability", "use Hal potion of invulnerability --rolls 1", "wait 69 minutes"
    )
    assert (numbers.armour_class(referee["Hal"]), save_bonus(referee["Hal"], "breath")) == (2, 2)
    referee.do("wait 1 minute")
    assert numbers.armour_class(referee["Hal"]) == 4


def test_a_kit_patches_the_walking_wounded_once_after_each_fight(referee):
    referee.do(HAL, IDA, OX, "item Ida kit", "fight", "hit Hal 9")
    with pytest.raises(Refusal, match="cannot help"):
        referee.do("aid Hal by Ida with kit")
    referee.do("kill Ox", "end", "use Ida kit on Hal --rolls 3")
    assert (referee["Hal"].hp, referee["Ida"].items) == (8, {"healer's kit": 9})
    with pytest.raises(Refusal, match="cannot help"):
        referee.do("aid Hal by Ida with kit")
    referee.do("add foes 1 orc", "fight", "kill orc", "end", "aid Hal by Ida with kit")
    assert 9 <= referee["Hal"].hp <= 11


@pytest.mark.parametrize(
    ("weapon", "roll", "left"), [("sword +1, +2 against werebeasts", 5, 8), ("silver dagger", 3, 10)]
)
def test_a_magic_or_silver_weapon_in_the_pack_harms_a_wight(referee, weapon, roll, left):
    referee.do(HAL, "add foes Wight: wight, hp 13", f"item Hal {weapon}", "fight")
    referee.do(f"attack Hal at Wight --rolls {14 - ('+' in weapon)},{roll}")
    assert referee["Wight"].hp == left
    referee.do(f"item Hal -1 {weapon}", "attack Hal at Wight --rolls 20,5")
    assert referee["Wight"].hp == left


def test_a_magic_weapon_adds_strength_once(referee):
    referee.do("add party Bo: level 1 fighter, AC 4, hp 8, STR 16, Att 1 x mace (1d6)", "item Bo short sword +2")
    found = [numbers.damage(referee["Bo"], each[0]) for each in numbers.routines(referee["Bo"])]
    assert found == ["1d6+2", "1d6+4"]


def test_the_best_magic_armour_and_shield_count_while_they_are_held(referee):
    referee.do(HAL)
    steps = {"leather armour +1": 4, "plate mail +1": 1, "shield +1": 0, "shield +2": -1, "-1 plate mail +1": 2}
    for change, ac in (steps | {"-1 shield +2": 3, "-1 shield +1": 4}).items():
        referee.do(f"item Hal {change}")
        assert numbers.armour_class(referee["Hal"]) == ac, change


def test_a_ring_works_for_whoever_has_it(referee):
    referee.do(HAL, IDA, "item Hal ring of protection +1")
    assert (numbers.armour_class(referee["Hal"]), save_bonus(referee["Hal"], "death")) == (3, 1)
    referee.do("item Hal -1 ring of protection", "item Ida ring of protection")
    assert [numbers.armour_class(referee[name]) for name in ("Hal", "Ida")] == [4, 8]


def test_a_ring_of_regeneration_mends_a_point_a_round_but_no_burn(referee):
    referee.do(HAL, "item Hal ring of regeneration", "hit Hal 5", "hit Hal 4 fire", "wait 3 rounds")
    assert referee["Hal"].hp == 8
    referee.do("wait 1 turn")
    assert referee["Hal"].hp == 10


def test_a_staff_of_healing_works_once_a_day_on_each_and_is_never_used_up(referee):
    referee.do(HAL, "add party Osk: level 1 cleric, hp 6", "item Osk staff of healing", "hit Hal 10")
    referee.do("use Osk staff of healing on Hal --rolls 2")
    with pytest.raises(Refusal, match="would do nothing"):
        referee.do("use Osk staff of healing on Hal")
    referee.do("wait 1 day", "use Osk staff on Hal --rolls 2")
    assert (referee["Hal"].hp, referee["Osk"].items) == (10, {"staff of healing": 1})
