import re

from sawbones.combat.creatures import numbers, overrules
from sawbones.combat.creatures.creature import Creature

# As version 0.1.0 stored him, after "set Rolf level -20" and "set Rolf STR 12".
STORED = """{"id": 1, "name": "Rolf", "side": "party", "hp": 7, "max_hp": 7, "stats": {"STR": 12, "WIS": 18},
"block": {"name": "Rolf", "ac": 4, "thac0": 19, "character_class": "thief", "level": -20,
"stats": {"STR": 16, "WIS": 18}, "saves": {"death": 13, "wands": 14, "paralysis": 13, "breath": 16, "spells": 15}}}"""


def sheet(lan):
    page = lan.get(f"/sheet/1?key={lan.session.referee_key}")
    assert page.status_code == 200
    return page.text


def test_the_sheet_gives_each_number_its_causes(lan, referee):
    referee.do("add party Rolf: level 4 fighter, AC 4, hp 7, STR 16", "give Rolf lame, attacks -1", "set Rolf AC 2")
    text = sheet(lan)
    assert "fighter 4: 17, STR: −2, conditions: +1" in ", ".join(re.findall(r'class="cause">(.*?)<', text))
    assert "overruled: 2" in text and "Stop overruling AC" in text


def test_the_printed_sheet_has_no_secret_condition(lan, referee):
    referee.do("add party Rolf: AC 4, hp 7", "give Rolf cursed, armour -3, secret")
    printed, on_screen = re.findall(r'class="print-only">(.*)<section class="screen-only(.*)', sheet(lan), re.DOTALL)[0]
    assert "Armour class</dt><dd>4<" in printed and "Armour class</dt><dd>7<" not in printed and "Cursed" not in printed
    assert "Cursed" in on_screen


def test_a_creature_of_format_1_keeps_its_numbers_and_has_a_sheet(lan, referee):
    rolf = Creature.model_validate_json(STORED)
    assert [overrules.shown(rolf, name) for name in numbers.names()[:7]] == [4, 21, 13, 14, 13, 16, 15]
    referee.do("add party Rolf: hp 7")
    referee.campaign.apply("as it was stored", lambda play: play.put("creature/1", rolf))
    assert "Climb walls 87%" in sheet(lan)


def test_the_sheet_of_another_campaigns_creature_leads_to_the_table(lan):
    """A tab leaves a sheet when the answer names another campaign, which a refusal does not."""
    lan.get(f"/?key={lan.session.referee_key}")
    answer = lan.get("/sheet/20")
    assert (answer.status_code, answer.url.path) == (200, "/")
    assert answer.headers["Sawbones-Campaign"] == lan.session.campaign.id


def test_the_attack_panel_counts_strength_in_melee_and_dexterity_with_a_bow(page, referee):
    referee.do("add party Ada: level 1 fighter, hp 8, STR 13, DEX 16, Weapons: sword, short bow", "add foes orc")
    assert re.findall(r"THAC0 (\d+)", page.get("/panel/attack/1").text) == ["18", "17"]
