"""Attack, armour and defence at the table, in the shipped games and in games that are written here."""

import re

import pytest
from both_ways import play_both_ways

from sawbones.campaign.facts.log import short_lines
from sawbones.campaign.views import sheet
from sawbones.catalog import movement
from sawbones.errors import Refusal

WEN = "add party Wen: 9 HP, 1 Armor, 12 STR, 11 DEX, 9 WIL, sword (d8)"
ASH = "add party Ash: 9 HP, 9 STR, 14 DEX, 10 WIL, knife (d6)"
OGRE = "add foes Ogre: 30 HP, 2 Armor, 16 STR, 8 DEX, 6 WIL, club (d10)"
URM = "add party Urm: HP 30, Strength +1, Agility +2, Presence 0, Toughness +1, Leather -d2, Sword d6"
GHAST = "add foes Ghast: HP 30 Morale 8 Hide -d4 Claw d6"
BRAK = "add party Brak: AC 15, HP 30, ATK 1 longsword +4 (1d8+1), MV near, S +2, D +2, C +0, I +0, W +0, Ch +0, LV 2"
GNOLL = "add foes Gnoll: AC 12, HP 30, ATK 1 spear +1 (1d6), MV near, S +2, D -1, C +0, I +0, W +0, Ch +0, LV 2"
HAL = "add party Hal: level 2 fighter, AC 5, hp 30, THAC0 19, Att 1 × sword (1d8)"
ORC = "add foes Orc: AC 7, HD 1, hp 30, THAC0 19, ML 12, D 1d6"


@pytest.fixture
def changed(referee, tmp_path):
    """Puts the referee on B/X with other lines, with Hal against an orc."""

    def change(lines):
        (tmp_path / "ours.rule").write_text(f'game "Ours"\nstarts from "bx"\n{lines}\n', encoding="utf-8")
        referee.do(f"game {tmp_path / 'ours.rule'}", HAL, ORC, "fight")

    return change


def lost(referee, name, *commands):
    before = referee[name].hp
    referee.do(*commands)
    return before - referee[name].hp


def asked(referee, command):
    """The first question, with real dice for everybody."""
    referee.do("dice party real", "dice foes real")
    return referee.campaign.do(command, ask=True).question


@pytest.mark.parametrize(("rolls", "damage"), [("7", 0), ("8,5", 5), ("20,17", 17), ("1", 0)])
def test_shadowdark_hits_ascending_armour_and_doubles_only_the_dice(referee, rolls, damage):
    referee.do("game shadowdark", BRAK, GNOLL, "fight")
    assert lost(referee, "Gnoll", f"attack Brak at Gnoll --rolls {rolls}") == damage


def test_shadowdark_tells_the_whole_bonus_and_keeps_the_higher_die(referee):
    referee.do("game shadowdark", BRAK, GNOLL, "fight")
    told = referee.do("attack Brak at Gnoll advantage --rolls 3,9,2")
    assert "d20 = 9 (advantage: 3 and 9), +4, needing 12 for AC 12: a hit" in told
    with pytest.raises(Refusal, match=r"2d8\+1 gives 3 to 17"):
        referee.do("attack Brak at Gnoll --rolls 20,18")


@pytest.mark.parametrize(("die", "damage"), [(1, 0), (2, 0), (3, 1), (8, 6)])
def test_cairn_has_no_roll_to_hit_and_armor_comes_off(referee, die, damage):
    referee.do("game cairn", WEN, OGRE, "fight")
    assert lost(referee, "Ogre", f"attack Wen at Ogre --rolls {die}") == damage


def test_cairn_counts_only_the_highest_blow_however_the_attacks_are_typed(referee):
    referee.do("game cairn", WEN, ASH, OGRE, "fight")
    assert lost(referee, "Ogre", "attack party at Ogre --rolls 4,6") == 4
    assert lost(referee, "Ogre", "next", "attack Wen at Ogre --rolls 4", "attack Ash at Ogre --rolls 6") == 4
    assert lost(referee, "Ogre", "next", "attack Wen at Ogre --rolls 7", "attack Ash at Ogre --rolls 6") == 5
    assert lost(referee, "Ogre", "attack Wen at Ogre --rolls 7") == 5  # a referee who counts no rounds


def test_cairn_s_impaired_and_enhanced_change_the_die_and_cancel(referee):
    referee.do("game cairn", WEN, OGRE, "fight")
    assert lost(referee, "Ogre", "attack Wen at Ogre enhanced --rolls 12") == 10
    with pytest.raises(Refusal, match="1d4 gives 1 to 4"):
        referee.do("attack Wen at Ogre impaired --rolls 5")
    with pytest.raises(Refusal, match="1d8 gives 1 to 8"):
        referee.do("give Wen impaired", "attack Wen at Ogre enhanced --rolls 9")


def test_cairn_s_two_dice_keep_the_higher_and_armor_is_at_most_3(referee):
    referee.do(
        "game cairn", "add party Bo: 9 HP, 9 STR, 9 DEX, 9 WIL, axes (d8+d8)", OGRE, "give Ogre warded, armour +5"
    )
    assert lost(referee, "Ogre", "attack Bo at Ogre --rolls 8") == 5
    with pytest.raises(Refusal, match="gives 1 to 8"):
        referee.do("attack Bo at Ogre --rolls 9")


def test_a_blast_is_rolled_for_each_foe_or_for_those_who_are_named(referee):
    referee.do("game cairn", WEN, ASH, "add foes Drake: 9 HP, 9 STR, 9 DEX, 9 WIL, breath (d6, blast)", "fight")
    referee.do("attack Drake --rolls 3,5")
    assert (referee["Wen"].hp, referee["Ash"].hp) == (7, 4)
    referee.do("next", "attack Drake at Wen --rolls 2")
    assert (referee["Wen"].hp, referee["Ash"].hp) == (6, 4)


@pytest.mark.parametrize(("rolls", "damage"), [("10", 0), ("9,5,2", 3), ("9,1,2", 0), ("1,4,1", 7)])
def test_a_mork_borg_player_rolls_defence_and_then_damage_and_armour_follow(referee, rolls, damage):
    referee.do("game mork-borg", URM, GHAST, "fight")
    assert lost(referee, "Urm", f"attack Ghast at Urm --rolls {rolls}") == damage


def test_the_defence_roll_is_asked_of_the_player_and_gives_no_secret_away(referee):
    referee.do("game mork-borg", URM, GHAST, "fight", "give Urm jinxed, secret, defence -3")
    question = asked(referee, "attack Ghast at Urm")
    assert question.text == "Urm defends against Ghast, and needs 10 or more to dodge"
    assert (question.for_player, question.rollers, question.dice) == (True, [referee["Urm"].id], "1d20")
    assert "needing 13 or more to dodge: a hit" in referee.do("cancel", "attack Ghast at Urm --rolls 12,1,1")


def test_a_foe_s_advantage_is_the_defender_s_lower_die(referee):
    referee.do("game mork-borg", URM, GHAST, "fight")
    assert "d20 = 3 (disadvantage: 15 and 3)" in referee.do("attack Ghast at Urm advantage --rolls 15,3,1,1")


def test_a_20_on_defence_gives_a_free_attack_that_costs_no_go_and_takes_no_bonus(referee):
    referee.do("game mork-borg", URM, GHAST, "fight")
    assert lost(referee, "Ghast", "attack Ghast at Urm -4 --rolls 20,11,6,1") == 5
    assert referee.table.fight.acted == [referee["Ghast"].id]


def test_a_critical_hit_drops_armour_a_tier_afterwards_until_there_is_none(referee):
    referee.do("game mork-borg", URM, GHAST, "fight")
    assert lost(referee, "Ghast", "attack Urm at Ghast --rolls 20,3,4") == 2
    assert lost(referee, "Ghast", "attack Urm at Ghast --rolls 20,3,2") == 4
    assert lost(referee, "Ghast", "attack Urm at Ghast --rolls 20,3") == 6
    assert [each.label for each in referee["Ghast"].conditions] == ["Dented armour"] * 2


def test_a_fumble_breaks_the_weapon_and_fists_do_d2(referee):
    referee.do("game mork-borg", URM, GHAST, "fight", "attack Urm at Ghast --rolls 1")
    with pytest.raises(Refusal, match="1d2 gives 1 to 2"):
        referee.do("attack Urm at Ghast --rolls 15,3")
    assert lost(referee, "Ghast", "attack Urm at Ghast --rolls 1", "attack Urm at Ghast --rolls 15,2,1") == 1


def test_one_whose_only_weapon_was_a_bow_has_fists_but_no_reach(referee):
    referee.do("game mork-borg", URM, URM.replace("Urm", "Vi").replace("Sword", "Bow"), GHAST, "fight")
    referee.do("attack Vi at Ghast --rolls 1")
    assert lost(referee, "Ghast", "attack Vi at Ghast --rolls 11,2,1") == 1  # by Strength, and not Presence
    referee.do("rank party: Urm / Vi", "width 1")
    assert "Vi" not in referee.do("attack party at Ghast") + referee.do("next", "auto party")


def test_cairn_s_side_attacks_without_those_who_lost_the_first_go(referee):
    referee.do("game cairn", WEN, ASH, OGRE, "fight", "initiative --rolls 12,14")
    assert lost(referee, "Ogre", "attack party at Ogre --rolls 5") == 3
    assert referee.table.fight.have_had_a_go == [referee["Ash"].id]
    assert lost(referee, "Ogre", "next", "attack party at Ogre --rolls 8,1") == 6


def test_cairn_s_deprived_get_nothing_from_rest(referee):
    referee.do("game cairn", WEN, ASH, "hit party 2", "give Ash deprived", "rest 1 day")
    assert (referee["Wen"].hp, referee["Ash"].hp) == (9, 7)


def test_medium_armour_makes_defence_harder_even_when_it_is_dented(referee):
    referee.do("game mork-borg", URM.replace("Leather -d2", "Mail -d4"), GHAST, "attack Ghast at Urm --rolls 1,1,4")
    assert "needing 12 or more to dodge" in referee.do("attack Ghast at Urm --rolls 12")


def test_a_shield_stops_1_beside_the_tier_s_die(referee):
    referee.do("game mork-borg", URM, GHAST, "item Urm shield", "fight")
    assert lost(referee, "Urm", "attack Ghast at Urm --rolls 2,6,2") == 3
    with pytest.raises(Refusal, match="1d2 gives 1 to 2"):
        referee.do("attack Ghast at Urm --rolls 2,6,3")


def test_a_game_with_no_backstab_refuses_one(referee):
    referee.do("game cairn", WEN, OGRE)
    with pytest.raises(Refusal, match="Cairn has no backstab"):
        referee.do("attack Wen at Ogre backstab")


def test_cleave_goes_on_up_to_the_level_and_only_for_its_classes(referee):
    referee.do("game bx cleave=yes", HAL, "add party Sly: level 4 thief, D 1d6", "add foes 9 Rats: AC 9, hp 1, D 1d3")
    referee.do("option morale off", "fight")

    def felled(command):
        before = sum(each.hp <= 0 for each in referee.campaign.creatures())
        referee.do(command)
        return sum(each.hp <= 0 for each in referee.campaign.creatures()) - before

    assert felled("attack Hal --rolls 19,4,19,4,19,4") == 3
    assert felled("attack Hal --rolls 19,4,2") == 1
    assert felled("attack Sly --rolls 19,4") == 1


def test_d6_damage_keeps_bonuses_and_spares_claws(referee):
    referee.do("game bx d6_damage=yes", "add party Hal: level 1 fighter, hp 30, STR 16, Att 1 × sword +1 (1d8+1)")
    referee.do("add foes Bear: AC 6, HD 5, hp 30, Att 1 × claw (1d10)")
    assert lost(referee, "Hal", "attack Bear at Hal --rolls 19,10") == 10
    assert lost(referee, "Bear", "attack Hal at Bear --rolls 19,7") == 9
    with pytest.raises(Refusal, match=r"1d6\+1 gives 2 to 7"):
        referee.do("attack Hal at Bear --rolls 19,8")


@pytest.mark.parametrize(
    ("critical", "rolls", "damage"),
    [("nothing", "20,3", 3), ("maximum damage", "20", 8), ("double damage", "20,3", 6), ("trossley", "20", 8)],
)
def test_what_a_natural_20_does(referee, critical, rolls, damage):
    referee.do(f"game bx critical={critical}", HAL, ORC)
    assert lost(referee, "Orc", f"attack Hal at Orc --rolls {rolls}") == damage


def test_option_criticals_is_a_spelling_of_the_house_rule(referee):
    referee.do("option criticals on")
    assert referee.table.game.settings == {"critical": "trossley"}
    referee.do("option criticals off")
    assert referee.table.game.settings == {}


UNDER = "attack:\n    hits on: d20 <= 11 + bonus - armour\n    on 1: hit, double damage\n    on 20: miss"
TWO_DICE = "attack:\n    hits on: 2d6 + bonus > 6 + armour\n    on 1: none\n    on 20: none\n    adds margin: yes"
SHOCK = "attack:\n    damage on a miss: 2\n    miss harms up to: 7"
LEVELS = "defence:\n    dodges on: d20 < 12 + bonus - foe_level + level\n    on 1: miss, free attack"
FUMBLES = """attack:
    on 1, 2: miss, attacker rolls on fumble
    on 19: hit, target gains stunned
table fumble on d2 "Fumble":
    1: take 3
    2: gain prone for 1 round
condition prone "Prone", attacks -4"""
DECLARED = "setting toughness = 2\nalways attacks +1\nwhen struck: damage -= toughness"


@pytest.mark.parametrize(
    ("lines", "command", "name", "damage"),
    [
        (UNDER, "Hal at Orc --rolls 9,5", "Orc", 5),
        (UNDER, "Hal at Orc --rolls 10", "Orc", 0),
        (UNDER, "Hal at Orc --rolls 1,5", "Orc", 10),
        (UNDER, "Hal at Orc advantage --rolls 15,9,5", "Orc", 5),
        (UNDER, "Hal at Orc +2 --rolls 11,5", "Orc", 5),
        (TWO_DICE, "Hal at Orc --rolls 8", "Orc", 0),
        (TWO_DICE, "Hal at Orc --rolls 12,1", "Orc", 4),
        (SHOCK, "Hal at Orc --rolls 2", "Orc", 2),
        (SHOCK, "Hal at Orc --rolls 1", "Orc", 0),
        (SHOCK, "Orc at Hal --rolls 2", "Hal", 0),
        (LEVELS, "Orc at Hal --rolls 12", "Hal", 0),
        (LEVELS, "Orc at Hal --rolls 13,4", "Hal", 4),
        (FUMBLES, "Hal at Orc --rolls 2,1", "Hal", 3),
        (DECLARED, "Hal at Orc --rolls 11,5", "Orc", 3),
    ],
)
def test_lines_that_no_shipped_game_has(changed, referee, lines, command, name, damage):
    changed(lines)
    assert lost(referee, name, f"attack {command}") == damage


def test_a_roll_under_is_told_as_it_is_rolled(changed, referee):
    changed(UNDER)
    assert "d20 = 10, needing 9 or less for AC 7: a miss" in referee.do("attack Hal at Orc --rolls 10")


@pytest.mark.parametrize("lines", [UNDER, TWO_DICE, SHOCK, LEVELS, FUMBLES, DECLARED])
def test_the_simulator_plays_them_as_the_table_does(changed, referee, lines, monkeypatch):
    changed(lines)
    referee.do("add party 2 Guards: hp 20, AC 8", "add foes 2 Imps: hp 20, AC 6, ML 12")
    assert play_both_ways(referee, monkeypatch, 1)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("attack:\n    hits on: d20 >= AC", 'line 4: It must count "bonus" once'),
        ("attack:\n    hits on: d20 + bonus >= max(AC, 5)", "line 4: Armour and the bonus can only be added"),
        ("attack:\n    hits on: 2d6 + bonus >= AC", "2d6 cannot give 1"),
        ("attack:\n    on 20: hit, tripple damage", 'line 4: "tripple damage" cannot come here'),
        ("attack:\n    on 20: hit, miss", "line 4: Say what happens"),
        ("attack:\n    on 20: target gains dazed", 'ours, line 4: There is no condition called "dazed"'),
        ("\n# Ours.\nwhen struck:\n    damage -= plates", r"ours, line 6: .*plates"),
    ],
)
def test_a_mistake_is_shown_on_its_own_line(sawbones, tmp_path, lines, message):
    (tmp_path / "ours.rule").write_text(f'game "Ours"\nstarts from "bx"\n{lines}\n', encoding="utf-8")
    assert re.search(message, sawbones("rules", "check", tmp_path / "ours.rule", fails=True))


def test_a_later_file_replaces_a_declaration_of_the_same_name(referee, tmp_path):
    text = 'game "Ours"\nstarts from "mork-borg"\ncondition dented "Ruined armour", armour -3\n'
    (tmp_path / "ours.rule").write_text(text, encoding="utf-8")
    referee.do(f"game {tmp_path / 'ours.rule'}", URM, GHAST, "attack Urm at Ghast --rolls 20,3,4")
    assert lost(referee, "Ghast", "attack Urm at Ghast --rolls 19,3") == 3


def test_a_typed_blow_can_be_less_armour(referee):
    referee.do("game mork-borg", "add party Grit: hp 20", "item Grit shield", "item Grit medium armor")
    assert "takes 4 damage (armour stops 4)" in referee.do("hit Grit 8 less armour --rolls 3")
    assert "takes 8 damage:" in referee.do("hit Grit 8")


def test_armour_that_rolls_below_nothing_adds_no_damage(referee, tmp_path):
    text = 'game "Ours"\nstarts from "cairn"\narmour:\n    stops: d4-2\n'
    (tmp_path / "ours.rule").write_text(text, encoding="utf-8")
    referee.do(f"game {tmp_path / 'ours.rule'}", "add party Wen: 9 HP, 1 Armor")
    assert lost(referee, "Wen", "hit Wen 3 less armour --rolls -1") == 3


def test_new_gear_is_told_with_movement_only_as_the_game_has_it(referee):
    referee.do("game mork-borg", "add party Grit: hp 20")
    told = referee.do("item Grit medium armor")
    assert "Grit: Armour −d4" in told and "movement" not in told


def test_where_the_highest_blow_counts_each_die_is_told_with_its_attack(referee):
    referee.do("game cairn", "add party Agnes: 9 HP", "add foes 2 Thieves: 4 HP, knife (d6)", "fight")
    (line, *_) = referee.campaign.do("attack foes at Agnes", [5, 2]).lines
    assert [each.partition(". ")[2] for each in line.details[:3]] == ["(damage: 1d6 = 5)", "(damage: 1d6 = 2)", ""]


def test_movement_is_in_the_feet_of_the_games_books(referee):
    def on_the_sheet():
        with referee.campaign.reading() as game:
            return movement.in_words(game.creatures[0]), sheet.figures(game.creatures[0])["movement"].causes

    referee.do("game basic-fantasy", "add foes Kobold: AC 13, HD 1, Dam 1d6, Mv 20'")
    assert on_the_sheet() == ("20′", ["stat line: 20"])
    assert referee.do("set Kobold movement 30") == "Kobold: movement is now 30."
    assert on_the_sheet() == ("30′", ["overruled: 30"])
    assert referee.do("unset Kobold movement") == "Kobold: movement is back to 20."


def test_a_cleave_that_misses_is_in_the_short_log(referee):
    said = referee.do("game bx cleave=yes initiative_die=1d8", HAL, "add foes 2 Rats: AC 9, hp 1, D 1d3")
    assert "who fells a foe in melee attacks again" in said and "The die for initiative: 1d8" in said
    referee.do("option morale off", "fight", "attack Hal at Rat 1 --rolls 19,4,2")
    (facts,) = referee.campaign.last_facts(1)
    assert short_lines(facts)[0].text.endswith("Hal misses Rat 2.")


def test_a_caster_with_no_other_routine_strikes_nobody_when_it_plays_itself(referee):
    referee.do("game shadowdark", "add party Hal: AC 10, HP 30", "add foes Witch: AC 10, HP 9, ATK 1 spell +2, LV 2")
    log = referee.do("fight", "auto all to the end")
    assert "Hal attacks Witch" in log and "Witch attacks" not in log


def test_new_armour_is_not_dented(referee):
    referee.do("game mork-borg", "add party Drogo: HP 20", "item Drogo medium armour", "item Drogo 200 silver")
    referee.do("add foes Scum: HP 4, knife d4", "fight", "attack Scum at Drogo --rolls 1,1,1", "end")
    assert [each.label for each in referee["Drogo"].conditions] == ["Dented armour"]
    referee.do("buy Drogo: medium armour")
    assert (referee["Drogo"].conditions, referee["Drogo"].items) == ([], {"medium armour": 1})


def test_what_a_game_does_not_measure_is_left_out_of_the_log(referee):
    referee.do("game mork-borg", "add party Grit: hp 20")
    assert "120" not in referee.do("journey 1 plains")
