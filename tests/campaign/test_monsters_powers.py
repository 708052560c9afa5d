"""The bestiary's stranger powers at the table. The numbers are B/X's."""

import pytest
from thac0s import save_bonus

from sawbones.catalog import bestiary
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.making import from_block
from sawbones.combat.lineups import repertoire
from sawbones.errors import Refusal

HAL = "add party Hal: level 3 fighter, AC 2, hp 90, THAC0 19, Att 1 x sword (1d8) or 1 x dagger (1d4), shield"


def labels(creature):
    return [each.label for each in creature.conditions]


def named(referee, start):
    return [each for each in referee.campaign.creatures() if each.name.startswith(start)]


def test_nothing_in_the_bestiary_is_left_out_but_what_a_shriek_draws():
    found = {each.name: repertoire.left_out(from_block(each, 1, each.name, "foes", 9)) for each in bestiary.search()}
    assert {name: left for name, left in found.items() if left} == {"Shrieker": ["the monsters that its shriek draws"]}


def test_a_blow_breaks_a_piece_off_a_pudding_but_fire_does_not(referee):
    referee.do(HAL, "add foes Blob: black pudding, hp 40", "fight", "attack Hal at Blob with sword --rolls 20,5")
    (piece,) = named(referee, "Small Pudding")
    assert (piece.block.hd, piece.block.attacks[0].damage, piece.side, referee["Blob"].hp) == ("2", "1d8", "foes", 40)
    assert 2 <= piece.hp <= 16 and piece.id in referee.table.fight.acted
    referee.do("hit Blob 5 fire", "attack Hal at Small Pudding with sword --rolls 20,5")
    assert (len(named(referee, "Small Pudding")), referee["Blob"].hp) == (1, 35)
    referee.do("undo", "undo", "undo")
    assert not named(referee, "Small Pudding")


def test_a_jelly_falls_into_weaker_pieces(referee):
    referee.do(HAL, "add foes 1 ochre jelly", "fight", "attack Hal at ochre jelly with sword --rolls 20,5,3")
    pieces = named(referee, "Small Jelly")
    assert (referee["Ochre Jelly"].state, len(pieces)) == ("dead", 4)
    assert {each.name: each.settings for each in pieces[0].powers.all}["clinging-acid"] == (("amount", "1d6"),)


def test_a_treant_wakes_two_trees_and_no_more(referee):
    referee.do(HAL, "add foes 1 treant", "fight", "auto foes")
    assert [each.block.hd for each in named(referee, "Walking Tree")] == ["8", "8"]
    referee.do("end", "fight", "auto foes")
    assert len(named(referee, "Walking Tree")) == 2


def test_rust_takes_plate_and_then_each_blade_in_turn(referee):
    referee.do(HAL, "add foes Ruster: rust monster, hp 40", "fight", "attack Ruster at Hal --rolls 20")
    assert numbers.armour_class(referee["Hal"]) == 8  # the shield is left
    assert "(sword)" in referee.do("attack Hal at Ruster --rolls 20,5")
    assert "(dagger)" in referee.do("attack Hal at Ruster --rolls 20,3")
    assert "(fist)" in referee.do("attack Hal at Ruster --rolls 20,2")
    assert (referee["Ruster"].hp, len(referee["Hal"].conditions)) == (30, 3)
    referee.do("cure Hal armour destroyed")
    assert numbers.armour_class(referee["Hal"]) == 2


def test_rust_spares_leather_and_wood(referee):
    referee.do("add party Wren: level 1 thief, AC 5, DEX 16, hp 9, Att 1 x club (1d4)", "add foes 1 rust monster")
    referee.do("fight", "attack rust monster at Wren --rolls 20", "attack Wren at rust monster --rolls 20,1")
    assert labels(referee["Wren"]) == []


def test_a_magic_sword_may_resist_rust_and_else_loses_its_plus(referee):
    referee.do("add party Hal: level 3 fighter, hp 9, Att 1 x sword +1 (1d8+1)", "add foes R: rust monster, hp 40")
    referee.do("fight", "attack Hal at R --rolls 20,5,1")
    assert labels(referee["Hal"]) == []
    referee.do("attack Hal at R --rolls 20,5,2", "attack Hal at R --rolls 16")
    assert referee["R"].hp == 30  # AC 2 now needs 17
    referee.do("attack Hal at R --rolls 17,5")
    assert referee["R"].hp == 26
    assert "Rusted away (sword +1)" in labels(referee["Hal"])


@pytest.mark.parametrize(
    ("ooze", "rolls", "at_once", "later"),
    [("grey ooze", "20,2", 8, 8), ("black pudding", "20,3", 2, 8), ("ochre jelly", "20,2", 2, 2)],
)
def test_oozes_eat_plate_at_their_own_pace(referee, ooze, rolls, at_once, later):
    referee.do(HAL, f"add foes 1 {ooze}", "fight", f"attack {ooze} at Hal --rolls {rolls}")
    assert numbers.armour_class(referee["Hal"]) == at_once
    referee.do(f"kill {ooze}", "end", "wait 2 turns")
    assert numbers.armour_class(referee["Hal"]) == later


def test_a_sword_sticks_in_an_iron_statue_until_the_fight_ends(referee):
    referee.do(HAL, "add foes Iron: iron statue, hp 30", "fight", "attack Hal at Iron --rolls 20,5,15")
    assert "(dagger)" in referee.do("attack Hal at Iron --rolls 20,1,16")
    referee.do("kill Iron", "end")
    assert labels(referee["Hal"]) == []


@pytest.mark.parametrize(("rolls", "hp"), [("1,1,12", 90), ("20,3,12,12,2,20", 85), ("20,3,12,11", 87)])
def test_a_scorpions_sting_gains_from_a_claw_but_its_other_claw_does_not(referee, rolls, hp):
    # 4 hit dice need 14 against AC 2.
    referee.do(HAL, "add foes 1 giant scorpion", "fight", f"attack giant scorpion at Hal --rolls {rolls}")
    assert referee["Hal"].hp == hp


def test_a_hawk_does_double_damage_only_to_the_surprised_and_carries_off_a_halfling(referee):
    referee.do(HAL, "add party Pip: level 3 halfling, hp 15", "add foes 1 giant hawk", "fight", "surprise party")
    referee.do("attack giant hawk at Hal --rolls 20,4", "next", "attack giant hawk at Hal --rolls 20,4")
    assert (referee["Hal"].hp, referee["Hal"].state) == (78, "up")
    referee.do("next", "attack giant hawk at Pip --rolls 17,1")
    assert referee["Pip"].can_act
    referee.do("next", "attack giant hawk at Pip --rolls 18,1")
    assert labels(referee["Pip"]) == ["Carried off"]


def test_a_shrew_wins_only_the_first_initiative(referee):
    referee.do(HAL, "add foes 1 giant shrew", "fight", "initiative --rolls 6,1")
    assert referee.table.fight.order[0].creatures == [referee["Giant Shrew"].id]
    referee.do("next", "initiative --rolls 6,1")
    assert referee.table.fight.order[0].creatures == [referee["Hal"].id]
    referee.do("attack giant shrew at Hal --rolls 20,1,11,1")
    assert referee["Hal"].standing == "fled"


@pytest.mark.parametrize(("wolves", "killed", "against"), [(4, "wolf 1-2", 8), (5, "wolf 1-3", 6), (3, "wolf 1", 6)])
def test_wolves_are_bolder_while_they_are_a_pack(referee, wolves, killed, against):
    referee.do(HAL, f"add foes {wolves} wolves", "fight", f"kill {killed}")
    assert f"against {against}:" in referee.do("morale foes --rolls 2")


@pytest.mark.parametrize("with_a_mirror", [(HAL, "item Hal 1 mirror"), (f"{HAL}, mirror",)])
def test_a_mirror_spares_the_eyes_and_may_turn_the_gaze(referee, with_a_mirror):
    referee.do(*with_a_mirror, "add foes Lizard: basilisk, hp 30", "fight")
    referee.do("attack Hal at Lizard --rolls 3,16,5")  # AC 4 needs 15, and 16 by a mirror
    assert (referee["Lizard"].hp, numbers.armour_class(referee["Hal"])) == (25, 2)
    referee.do("undo", "attack Hal at Lizard --rolls 2,1,1")
    assert labels(referee["Lizard"]) == ["Petrified"]


def test_a_dragon_shrugs_off_its_own_element(referee):
    referee.do("add party Ida: level 5 magic-user, hp 12, Att 1 x torch (1d4), spells: fire ball, lightning bolt")
    referee.do("add foes Red: red dragon, hp 60", "add party Gold: gold dragon, hp 50", "fight")
    referee.do("attack Ida at Red --rolls 20,4", "use Gold breath on Red")
    assert referee["Red"].hp == 60
    referee.do("cast Ida fire ball on Red anyway --rolls 20,1")
    assert referee["Red"].hp == 50
    referee.do("cast Ida lightning bolt on Red anyway --rolls 20,1")
    assert referee["Red"].hp == 30


def test_a_wood_golem_burns(referee):
    referee.do("add party Ida: level 6 magic-user, hp 12, spells: fire ball", "add foes Log: wood golem, hp 40")
    referee.do("fight", "cast Ida fire ball on Log --rolls 21,17")  # it needs 16, and is at -2
    assert referee["Log"].hp == 40 - 21 - 6


def test_a_mirror_image_takes_a_wights_touch(referee):
    referee.do("add party Ida: level 3 magic-user, hp 9, spells: mirror image", "add foes 1 wight", "fight")
    referee.do("cast Ida mirror image --rolls 1", "attack wight at Ida")
    assert (referee["Ida"].level, referee["Ida"].hp, labels(referee["Ida"])) == (3, 9, [])
    referee.do("attack wight at Ida --rolls 20")
    assert referee["Ida"].level == 2


def test_what_stops_a_blow_stops_a_touch(referee):
    referee.do(HAL, "power Hal harmed only by magic", "add foes 1 wight", "fight")
    assert "only magic" in referee.do("attack wight at Hal --rolls 20")
    assert (referee["Hal"].level, referee["Hal"].hp) == (3, 90)


def test_a_blink_dog_is_gone_for_the_rest_of_its_round(referee):
    referee.do(HAL, "add foes Dog: blink dog, hp 20", "fight", "attack Dog at Hal --rolls 1")
    referee.do("attack Hal at Dog", "next", "attack Hal at Dog --rolls 20,3")
    assert referee["Dog"].hp == 17


def test_the_dance_spreads_to_onlookers(referee):
    referee.do(HAL, "add party Osk: level 1 cleric, hp 6", "add party Ida: level 1 magic-user, hp 3")
    referee.do("add foes 1 tarantella", "fight", "attack tarantella at Hal --rolls 20,1,1,7,14,7,15")
    assert ["Dancing" in labels(referee[name]) for name in ("Hal", "Osk", "Ida")] == [True, True, False]


@pytest.mark.parametrize(("nixies", "charms", "attacks"), [(9, 0, 9), (10, 1, 0), (13, 1, 3)])
def test_it_takes_ten_nixies_to_charm(referee, nixies, charms, attacks):
    referee.do(HAL, HAL.replace("Hal", "Bo"), f"add foes {nixies} nixies", "fight")
    log = referee.do("auto foes")
    assert (log.count("uses charm"), len(referee.table.fight.acted)) == (charms, nixies)
    assert f" of {attacks} hit" in log if attacks else "attack" not in log


def test_only_a_1_misses_a_slime(referee):
    referee.do("add party Ida: level 1 magic-user, hp 3, Att 1 x torch (1d4)", "add foes Goo: green slime, hp 9")
    referee.do("fight", "attack Ida at Goo --rolls 2,4")
    assert referee["Goo"].hp == 5


def test_a_table_can_roll_surprise_as_each_fight_starts(referee):
    referee.do(HAL, "add foes 2 bugbears", "option surprise yes", "fight --rolls 3,3")
    assert referee.table.fight.surprised == ["party"]


@pytest.mark.parametrize(
    ("caller", "beast", "least", "most"),
    [
        ("werewolf", "Wolf", 1, 2),
        ("wererat", "Giant Rat", 1, 2),
        ("wereboar", "Boar", 1, 2),
        ("werebear", "Bear", 1, 2),
        ("nixie", "Giant Bass", 1, 1),
        ("vampire", "Dire Wolf", 2, 8),
    ],
)
def test_help_comes_within_four_rounds_and_only_once(referee, caller, beast, least, most):
    referee.do(HAL, f"add foes X: {caller}", "fight", "attack X at Hal")
    assert not named(referee, beast)
    referee.do(*["next"] * 4)
    came = named(referee, beast)
    assert least <= len(came) <= most and {each.side for each in came} == {"foes"}
    referee.do("end", "fight", "attack X at Hal", *["next"] * 4)
    assert len(named(referee, beast)) == len(came)


def test_what_an_ally_brings_takes_no_place_in_the_party(referee):
    referee.do("add party Oak: treant", "add foes 1 ogre", "fight", "attack Oak at ogre")
    assert [each.side for each in named(referee, "Walking Tree")] == ["summoned"] * 2


def test_a_gold_dragons_gas_and_fire_share_three_uses(referee):
    referee.do("add party Hal: fire giant, hp 900", "add foes Gold: gold dragon, hp 50", "fight")
    referee.do("use Gold gas on Hal --rolls 1", "next", "use Gold gas on Hal --rolls 20", "next")
    assert referee["Hal"].hp == 900 - 50 - 25
    referee.do("use Gold breath on Hal")
    assert [each.left for each in repertoire.of_powers(referee["Gold"])] == [0, 0]


def test_a_bees_sting_works_its_way_in_until_it_is_pulled_out(referee):
    referee.do(HAL, "add party Osk: level 1 cleric, hp 6", "add foes 1 killer bee", "fight")
    referee.do("attack killer bee at Hal --rolls 20,2,20", "next", "next", "next")
    assert (referee["Hal"].hp, referee["Killer Bee"].state) == (86, "dead")
    referee.do("aid Hal by Osk with pulling it out", "next", "next")
    assert labels(referee["Hal"]) == []


def test_a_medusa_has_two_more_against_spells_alone(referee):
    referee.do("add party Ida: level 5 magic-user, hp 12", "add foes Snakes: medusa, hp 30", "fight")
    assert [save_bonus(referee["Snakes"], each) for each in ("spells", "breath")] == [2, 0]
    referee.do("cast Ida fire ball on Snakes anyway --rolls 10,12", "cast Ida fire ball on Snakes anyway --rolls 10,11")
    assert referee["Snakes"].hp == 30 - 5 - 10  # 4 hit dice need 14


def test_an_elephant_tramples_at_plus_4(referee):
    referee.do(HAL, "add foes 1 elephant", "fight", "attack elephant at Hal with trample --rolls 6,10")
    assert referee["Hal"].hp < 90  # 9 hit dice need 10 against AC 2


def test_fire_takes_a_trolls_morale_to_8(referee):
    referee.do(HAL, "add foes Grub: troll, hp 30", "fight", "hit Grub 2 fire")
    assert numbers.morale(referee["Grub"]) + numbers.morale_bonus(referee["Grub"]) == 8


@pytest.mark.parametrize("ooze", ["black pudding", "ochre jelly"])
@pytest.mark.parametrize(
    ("spells", "used"), [("lightning bolt, magic missile", "torch"), ("lightning bolt, fire ball", "fire ball")]
)
def test_tactics_burn_an_ooze_and_do_not_split_it(referee, ooze, spells, used):
    referee.do(f"add party Ida: level 6 elf, hp 90, Att 1 x sword (1d8) or 1 x torch (1d4), spells: {spells}")
    referee.do(f"add foes Blob: {ooze}, hp 80", "fight")
    assert used in referee.do("auto party")
    assert not named(referee, "Small")


def test_each_magic_weapon_rusts_by_its_own_plus(referee):
    referee.do("add party Hal: level 3 fighter, hp 9, Att 1 x sword +2 (1d8+2) or 1 x dagger +1 (1d4+1)")
    referee.do("add foes R: rust monster, hp 90", "fight", "attack Hal at R with sword --rolls 20,5,10")
    referee.do("attack Hal at R with dagger --rolls 20,3,1")
    assert labels(referee["Hal"]) == ["Lost a plus (sword +2)"]


def test_magic_armour_loses_each_plus_and_acid_leaves_no_penalty_behind(referee):
    referee.do(HAL, "item Hal 1 plate mail +2", "add foes R: rust monster", "add foes 1 grey ooze", "fight")
    referee.do("attack R at Hal --rolls 20,10", "attack R at Hal --rolls 20,10")
    assert numbers.armour_class(referee["Hal"]) == 2
    referee.do("attack grey ooze at Hal --rolls 20,2", "kill foes", "end", "wait 2 turns")
    assert numbers.armour_class(referee["Hal"]) == 8


def rusted(referee, *gear):
    referee.do(HAL, *gear, "add foes R: rust monster, hp 40", "fight", "attack R at Hal --rolls 20")
    referee.do("attack Hal at R --rolls 20,5", "kill R", "end", "item Hal 500 gp")


@pytest.mark.parametrize("old", [(), ("item Hal 1 plate mail",)])
@pytest.mark.parametrize(
    ("commands", "ac"),
    [
        (["buy Hal: leather"], 6),
        (["buy Hal: plate mail"], 2),
        (["item Hal 1 plate mail +1"], 1),
        (["item party 1 chain mail", "hand to Hal: chain mail"], 4),
    ],
)
def test_a_new_suit_takes_the_place_of_a_ruined_one(referee, old, commands, ac):
    rusted(referee, *old)
    referee.do(*commands)
    hal = referee["Hal"]
    assert (numbers.armour_class(hal), labels(hal), sum(hal.items.values())) == (ac, ["Rusted away (sword)"], 1)


@pytest.mark.parametrize(
    ("swords", "commands"),
    [
        (0, ["buy Hal: sword"]),
        (0, ["add foes 1 veteran", "kill veteran", "loot veteran to Hal"]),
        (1, ["buy Hal: sword"]),
        (2, ["wield Hal sword"]),
        (1, ["item party 1 sword", "wield Hal sword"]),
    ],
)
def test_a_new_sword_takes_the_place_of_a_ruined_one(referee, swords, commands):
    rusted(referee, *["item Hal 1 sword"] * swords)
    referee.do(*commands)
    assert (labels(referee["Hal"]), referee["Hal"].items["sword"]) == (["Armour destroyed"], 1)


def test_a_ruined_sword_cannot_be_wielded(referee):
    rusted(referee, "item Hal 1 sword")
    with pytest.raises(Refusal, match="no other within reach"):
        referee.do("wield Hal sword")


@pytest.mark.parametrize(
    ("level", "rolls", "left"), [(5, " --rolls 4", ["Blessed"]), (5, " --rolls 5", []), (9, "", [])]
)
def test_dispel_fails_one_time_in_twenty_for_each_level_short(referee, level, rolls, left):
    referee.do(HAL, "add party Osk: level 9 cleric, hp 30", f"add party Ida: level {level} magic-user, hp 12")
    referee.do("cast Osk bless on Hal anyway", "hit Hal 1", f"cast Ida dispel magic on Hal anyway{rolls}")
    assert labels(referee["Hal"]) == left
