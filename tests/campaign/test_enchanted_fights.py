"""Spells and items that change who is attacked, or who is there at all. The numbers are B/X's."""

import re
from math import sqrt

import pytest
from thac0s import thac0_of

from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.gear import item_files
from sawbones.combat.stats.statblock import SAVES
from sawbones.errors import Refusal
from sawbones.kit import treasure
from sawbones.kit.kit import Kit
from sawbones.lab.fights import from_table
from sawbones.lab.simulation import Job, run
from sawbones.rules import Rule, library
from sawbones.rules.explain.prose import as_text
from sawbones.rules.programs import check_rule

IDA = "add party Ida: level 10 magic-user, AC 9, hp 20, Att 1 x dagger (1d4) or 1 x sling (1d4)"
HAL = "add party Hal: level 3 fighter, AC 4, hp 30, Att 1 x sword (1d8)"
STATUE = "add foes Statue: AC 4, HD 3, hp 20, ML 12, Att 1 x fist (1d6), tags: construct"


def names(creature):
    return [each.name for each in creature.conditions]


def deaths(referee, count):
    with referee.campaign.reading() as game:
        fight = from_table(game)
    report = run(Job(fights=[fight], count=count, seed=1, compiled=False))[0]
    return {each.name: each.dies.value for each in report.characters}


def test_the_invisible_are_attacked_at_minus_four_except_by_those_who_see_them(referee):
    referee.do(IDA, "add foes 1 orc", "fight", "cast Ida invisibility")  # THAC0 19 needs 10
    referee.do("attack orc at Ida --rolls 13", "attack orc at Ida --rolls 14,1")
    referee.do("cast orc detect invisible", "attack orc at Ida --rolls 10,2")
    assert (referee["Ida"].hp, names(referee["Ida"])) == (17, ["unseen"])


@pytest.mark.parametrize(
    ("deed", "is_seen"),
    [
        ("attack Ida at orc --rolls 1", True),
        ("cast Ida shield", True),
        ("cast Ida knock", True),
        ("use Ida wand of fear", True),
        ("use Ida scroll of web", True),
        ("use orc wand of enemy detection", True),
        ("use Ida potion of speed", False),
    ],
)
def test_attacking_or_casting_ends_invisibility(referee, deed, is_seen):
    referee.do(IDA, "add foes 1 orc", "item orc 2 wand of enemy detection", "item Ida 2 wand of fear")
    referee.do("item Ida scroll of web", "item Ida potion of speed", "fight", "cast Ida invisibility", deed)
    assert ("unseen" not in names(referee["Ida"])) == is_seen


def test_a_ring_of_invisibility_works_once_a_turn(referee):
    referee.do(IDA, "item Ida ring of invisibility", "use Ida ring", "cast Ida knock", "use Ida ring")
    assert "unseen" not in names(referee["Ida"])
    referee.do("wait 1 turn", "use Ida ring")
    assert "unseen" in names(referee["Ida"])


def test_invisibility_in_a_simulated_duel(referee):
    """Any hit kills. Each hits on 10, but the orc needs 14 if it goes first in the first round."""
    referee.do("rule party bx", "add party Ida: level 1 magic-user, AC 9, hp 1, D 1d4", "cast Ida invisibility")
    referee.do("add foes Orc: AC 9, HD 1, hp 1, ML 12, D 1d6")
    hit, miss, first, tie, count = 0.55, 0.45, 15 / 36, 6 / 36, 6000
    later = (first * miss * hit + (first + tie) * hit) / (1 - miss * miss)
    exact = first * miss * (hit + miss * later) + first * (0.35 + 0.65 * miss * later) + tie * (hit + miss**2 * later)
    assert deaths(referee, count)["Ida"] == pytest.approx(exact, abs=4 * sqrt(0.25 / count))


def test_the_confused_attack_their_own_side_whoever_is_named(referee):
    referee.do(IDA, "add foes 2 Orcs: AC 6, HD 1, hp 8, D 1d6", "fight", "cast Ida confusion on orc 1 --rolls 3,9")
    referee.do("attack orc 1 at Ida --rolls 13,5")
    assert (referee["Ida"].hp, referee["Orc 2"].hp) == (20, 3)
    with pytest.raises(Refusal, match="has no say"):
        referee.do("cast orc 1 sleep")
    referee.do("kill orc 2")
    assert "Orc 1 does nothing" in referee.do("attack orc 1")


def test_a_side_that_only_gapes_has_not_lost(referee):
    referee.do(IDA, "add foes 1 orc", "fight", "cast Ida confusion --rolls 3,7", "auto foes")
    assert (referee["Orc"].state, referee["Ida"].hp) == ("up", 20)


def test_the_enchanted_cannot_touch_the_warded_until_struck_in_melee(referee):
    referee.do(IDA, STATUE, "add foes 1 orc", "fight", "cast Ida protection from evil")
    referee.do("attack Ida at Statue with sling --rolls 1", "attack Ida at orc with dagger --rolls 1")
    assert "Statue cannot touch Ida" in referee.do("attack Statue at Ida")
    referee.do("attack orc at Ida --rolls 11,2", "attack Ida at Statue with dagger --rolls 1")
    referee.do("attack Statue at Ida --rolls 8", "attack Statue at Ida --rolls 9,3")  # THAC0 17, and still at -1
    assert referee["Ida"].hp == 15


@pytest.mark.parametrize("order", ["attack Statue", "attack Statue at party"])
def test_the_enchanted_turn_to_those_whom_they_can_touch(referee, order):
    referee.do(IDA, HAL, STATUE, "fight", "cast Ida protection from evil")
    for seed in range(6):
        referee.do(f"{order} --rolls 20,1", seed=seed)
    assert (referee["Ida"].hp, referee["Hal"].hp) == (20, 24)


def test_the_enchanted_shoot_at_those_whom_they_cannot_touch(referee):
    referee.do(IDA, STATUE.replace("(1d6)", "(1d6) or 1 x sling (1d4)"), "fight", "cast Ida protection from evil")
    assert "sling" in referee.do("attack Statue --rolls 20,4")


def test_a_warded_slinger_is_never_hurt_by_a_statue_in_simulation(referee):
    referee.do("rule party bx", "add party Ida: level 1 magic-user, hp 1, Att 1 x sling (1d4)", STATUE)
    assert deaths(referee, 50)["Ida"] > 0.9
    referee.do("cast Ida protection from evil")
    assert deaths(referee, 50)["Ida"] == 0


@pytest.mark.parametrize(
    ("kind", "level", "gained"),
    [
        (kind, level, min(3 if level <= 3 else 2 if level <= 7 else 1, most - level))
        for kind, most in (("fighter", 14), ("dwarf", 12), ("halfling", 8))
        for level in range(1, min(11, most))
    ],
)
def test_a_hero_hits_and_saves_as_at_the_higher_level(referee, kind, level, gained):
    referee.do(
        f"add party Hal: level {level} {kind}, hp 9, CON 10", f"add party Big: level {level + gained} {kind}, hp 9"
    )
    referee.do("item Hal potion of heroism", "use Hal potion of heroism")

    def needs(each):
        saves = [numbers.save_number(each, save) for save in SAVES]
        return thac0_of(each) - numbers.attack_bonus(each, False), saves

    assert needs(referee["Hal"]) == needs(referee["Big"])


@pytest.mark.parametrize(("level", "rolls", "spare"), [(2, "10,1", 16), (8, "5,1", 7), (9, "1", 2)])
def test_a_heros_hit_points_are_those_of_the_levels(referee, level, rolls, spare):
    referee.do(f"add party Hal: level {level} fighter, hp 30, CON 16", "item Hal potion of heroism")
    referee.do(f"use Hal potion of heroism --rolls {rolls}", "hit Hal 20")
    assert referee["Hal"].hp == 10 + spare


@pytest.mark.parametrize(("item", "bonus"), [("gauntlets of ogre power", 3), ("ring of weakness", -3)])
def test_what_is_worn_can_stand_for_strength(referee, item, bonus):
    def bonuses():
        hal = referee["Hal"]
        return numbers.attack_bonus(hal, False), numbers.damage_bonus(hal, False), numbers.attack_bonus(hal, True)

    referee.do(f"{HAL}, STR 13", IDA, f"item Hal {item}")
    assert bonuses() == (bonus, bonus, 0)
    referee.do(f"hand Hal to Ida: {item}")
    assert bonuses() == (1, 1, 0)


def test_a_surgeons_needle_saves_the_bleeding(referee):
    referee.do("rule party bleeding", IDA, HAL, "item Ida 2 surgeon's needle", "fight", "hit Hal 33")
    assert referee["Hal"].state == "dying"
    referee.do("use Ida needle on Hal")
    assert (referee["Hal"].hp, referee["Hal"].state == "dying") == (1, False)


def test_a_staff_of_power_strikes_for_2d6(referee):
    referee.do(IDA, STATUE, "item Ida 2 staff of power", "fight")
    referee.do("dice foes real", "use Ida staff of power", "answer 4", "answer 13", "answer 7", ask=True)
    assert referee["Statue"].hp == 13


def test_all_that_the_kit_gives_has_a_file_or_does_not_bear_on_a_fight():
    found = set()
    for seed in range(150):
        kit = Kit(seed)
        found |= {treasure.find(kit, table, "magic").name for table in ("potion", "wand", "magic ring", "wonder")}
    peaceful = (
        r"ring of (water walking|beast speech)|elven \w+|(bag|rope|jar) of .*|.* (broom|ball|candle|chalk|whistle)"
    )
    assert {name for name in found if not item_files.find(name) and not re.fullmatch(peaceful, name)} == set()


def test_snakes_fight_for_six_turns_and_take_no_share(referee):
    referee.do("add party Osk: level 7 cleric, hp 9", "add foes Orc: AC 6, HD 1, hp 8", "fight")
    referee.do("cast Osk sticks to snakes --rolls 3,1", "attack stick snake 3 at Orc --rolls 13,2,1")
    assert (referee["Orc"].hp, referee["Orc"].state) == (6, "dead")
    referee.do("hit stick snake 2 8")
    assert referee["Stick snake 2"].state == "dead"
    referee.do("end", "xp")
    assert (referee["Osk"].xp, referee["Stick snake 1"].xp) == (50_000 + 10, 0)
    assert "are gone" in referee.do("wait 6 turns")


@pytest.mark.parametrize(
    ("spell", "count", "hd", "ac"),
    [("animate dead", 5, "2", 8), ("conjure elemental", 1, "16", -2), ("invisible stalker", 1, "8", 3)],
)
def test_a_foe_summons_to_its_own_side(referee, spell, count, hd, ac):
    referee.do(IDA.replace("party", "foes"), HAL, f"cast Ida {spell}")
    made = referee.campaign.creatures()[2:]
    assert [(each.side, each.block.hd, each.block.ac) for each in made] == [("foes", hd, ac)] * count


def test_a_magic_jar_takes_both_out_of_the_fight(referee):
    referee.do(IDA, "add foes 1 ogre", "fight", "cast Ida magic jar on ogre --rolls 1")
    assert (referee["Ida"].can_act, referee["Ogre"].can_act) == (False, False)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("invisibility", "it ends when you attack with a weapon or you cast a spell"),
        ("protection from evil", "No blow in melee can be aimed at you if the attacker counts as “enchanted”"),
        ("confusion", "dispelled; attacks its own side"),
        ("mirror image", "he attack comes to nothing"),
        ("invisible stalker", "1 invisible stalker will fight on your side"),
    ],
)
def test_in_plain_words(name, told):
    assert told in as_text(library.find(name, "spell"))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("when attacked: foil", "Only a condition has"),
        ("when hit: foil", 'only under "when attacked"'),
        ('when hit and target has "undead": die', "There is a target only"),
        ('action on itself:\n    once:\n        bring 1 of "orc"', "by hand"),
    ],
)
def test_mistakes(text, problem):
    with pytest.raises(Refusal, match=problem):
        check_rule(Rule("own", f'power "Own"\n{text}\n'))
