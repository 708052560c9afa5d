"""Silver and magic ammunition, weapons made against one kind of foe, and scrolls of protection."""

import pytest
from both_ways import play_both_ways

CY = "add party Cy: level 3 fighter, AC 4, hp 30, Att 1 x long bow (1d6)"


def test_silver_arrows_are_kept_for_what_needs_them_and_run_out(referee):
    referee.do(CY, "item Cy 1 silver arrow", "add foes Orc: orc, hp 8", "add foes Wolf: werewolf, hp 20", "fight")
    referee.do("attack Cy at Orc --rolls 20,3")
    assert referee["Cy"].items == {"silver arrow": 1}
    referee.do("attack Cy at Wolf with bow --rolls 20,3", "attack Cy at Wolf --rolls 20,4")
    assert (referee["Orc"].hp, referee["Wolf"].hp, referee["Cy"].items) == (5, 17, {})


def test_a_magic_arrow_adds_its_plus_to_the_bows_and_saves_a_plain_one(referee):
    referee.do(CY.replace("bow (1d6)", "bow +1 (1d6+1)"), "item Cy 2 arrows +1", "item Cy 5 arrows")
    referee.do("option ammunition on", "add foes Foe: AC 2, HD 4, hp 20", "fight")
    referee.do("attack Cy at Foe --rolls 15,5")  # THAC0 19 needs 17
    assert (referee["Foe"].hp, referee["Cy"].items) == (15, {"arrows +1": 1, "arrow": 5})


@pytest.mark.parametrize(
    ("kind", "foe", "counts"),
    [
        ("undead", "wight", True),
        ("undead", "level 3 cleric", False),
        ("dragons", "red dragon", True),
        ("trolls", "troll", True),
        ("trolls", "ogre", False),
        ("regenerating creatures", "troll", True),
        ("werebeasts", "werewolf", True),
        ("lycanthropes", "wolf", False),
        ("spell casters", "level 1 magic-user, spells: sleep", True),
        ("goblins and orcs", "orc", True),
        ("goblins and orcs", "hobgoblin", False),
    ],
)
def test_a_greater_plus_counts_only_against_its_kind(referee, kind, foe, counts):
    referee.do("add party Hal: level 3 fighter, hp 14", f"item Hal sword +1, +3 against {kind}")
    name = foe.split(",")[0].split()[-1].capitalize()
    referee.do(f"add foes {name}: {foe}, AC 2, hp 30", "fight")
    log = referee.do(f"attack Hal at {name} with sword +1 --rolls 14")  # THAC0 19 needs 17
    assert ("a hit" in log) == counts
    assert (referee[name].hp <= 26) == counts


@pytest.mark.parametrize(
    ("line", "counts"),
    [("Grub: orc", True), ("Grub: orc chief", True), ("Orc Eater: ogre", False), ("Orc Bane: level 2 fighter", False)],
)
def test_a_kind_is_what_it_is_and_not_what_it_is_called(referee, line, counts):
    referee.do("add party Hal: level 3 fighter, hp 14", "item Hal sword +1, +3 against orcs")
    referee.do(f"add foes {line}, AC 2, hp 30", f"rename {line.split(':')[0]} to Snaga", "fight")
    assert ("a hit" in referee.do("attack Hal at Snaga with sword +1 --rolls 14")) == counts


@pytest.mark.parametrize("seed", range(3))
def test_both_ways(referee, monkeypatch, seed):
    referee.do(CY, "item Cy 2 silver arrows", "item Cy 2 arrows +1", "add party Hal: level 5 fighter, AC 2, hp 30")
    referee.do("item Hal sword +1, +3 against undead", "add foes 1 wight", "add foes 2 orcs", "fight")
    assert play_both_ways(referee, monkeypatch, seed)


def test_a_scroll_of_protection_bars_its_kind_until_it_is_harmed(referee):
    referee.do(CY, "item Cy scroll of warding against undead", "add foes Ghoul: ghoul, hp 9", "add foes 1 orc", "fight")
    referee.do("use Cy scroll of protection from undead")
    assert (referee["Ghoul"].can_act, referee["Orc"].can_act, referee["Cy"].items) == (False, True, {})
    referee.do("hit Ghoul 1")
    assert referee["Ghoul"].can_act


def test_a_scroll_against_lycanthropes_spares_a_plain_wolf(referee):
    referee.do(CY, "item Cy scroll of warding against werebeasts", "add foes Fang: werewolf", "add foes Grey: wolf")
    referee.do("fight", "use Cy scroll of warding against werebeasts")
    assert (referee["Fang"].can_act, referee["Grey"].can_act) == (False, True)
