"""The general reading: a clause becomes a typed power whole, or not at all."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones.catalog.bestiary import Bestiary, muster
from sawbones.combat.specials import clauses, general_rules, grammar, powers
from sawbones.combat.specials.general import GeneralPower
from sawbones.rules import library
from sawbones.rules.games import finding

READ = {
    "Venom: DC 13 CON or doze for 1d4 hours": {
        "type": "poison",
        "save": "CON",
        "difficulty": 13,
        "condition": "asleep",
        "length": "1d4 hours",
    },
    "poison (DC 11 Fort save or 1d4 more damage)": {"type": "poison", "save": "CON", "difficulty": 11, "damage": "1d4"},
    "Cinder breath: scorches all in near. DC 14 DEX or 2d6 fire damage": {
        "when": "action",
        "targets": 3,
        "save": "DEX",
        "difficulty": 14,
        "damage": "2d6",
        "type": "fire",
    },
    "Howl: twice a day, all enemies within 30' save vs. spells at -1 or flee": {
        "when": "action",
        "uses": 2,
        "targets": 6,
        "reach": "30'",
        "save": "spells",
        "bonus": -1,
        "fate": "flees",
    },
    "Critical Damage: mangles a hand (d6 DEX damage)": {"when": "critical", "score": "DEX", "loss": "1d6"},
    "on a natural 19-20, the victim is stunned for 2-8 rounds (save vs paralysis negates)": {
        "natural": 19,
        "save": "paralysis",
        "condition": "stunned",
        "length": "2d4 rounds",
    },
    "Those stung must save vs poison or suffer 1d3 damage each round for 5 rounds": {
        "save": "poison",
        "type": "poison",
        "damage": "1d3",
        "repeats": True,
        "weapon": "sting",
        "length": "5 rounds",
    },
    "Coils: on a hit, DC 14 STR or grabbed. DC 11 STR on its turn to escape": {
        "save": "STR",
        "difficulty": 14,
        "condition": "grabbed",
        "escape": "STR",
        "escape_difficulty": 11,
    },
    "Toxin: test Toughness DR10 or drop to 0 HP in d4 rounds": {
        "type": "poison",
        "save": "CON",
        "difficulty": 10,
        "fate": "falls",
        "onset": "1d4 rounds",
    },
    "Quills: whoever hits it takes 1d4 damage": {"when": "struck", "damage": "1d4"},
    "Spark: one target within 20' takes 3d6 lightning damage, save vs wands for half": {
        "when": "action",
        "reach": "20'",
        "damage": "3d6",
        "type": "lightning",
        "save": "wands",
        "half": True,
    },
    "Dirge: all enemies in near DC 12 WIS or DISADV on attacks and checks for 3 rounds": {
        "when": "action",
        "targets": 6,
        "save": "WIS",
        "difficulty": 12,
        "hindered": ("attacks", "checks"),
        "length": "3 rounds",
    },
    "Stamp: all within 10' take 2d6 damage and save vs paralysis or be stunned for 1 round": {
        "when": "action",
        "targets": 6,
        "reach": "10'",
        "damage": "2d6",
        "full": True,
        "save": "paralysis",
        "condition": "stunned",
        "length": "1 round",
    },
    "gulps: swallows whole on a natural 20, 1d6 acid damage per round": {
        "natural": 20,
        "condition": "swallowed",
        "type": "acid",
        "damage": "1d6",
        "repeats": True,
    },
    "Fetter (CHA Spell): DC 13. Focus. One target of LV 4 or less in near is paralyzed for the duration": {
        "when": "action",
        "cast": "CHA",
        "cast_difficulty": 13,
        "focus": True,
        "most_hit_dice": 4,
        "condition": "paralysed",
        "length": "the fight",
    },
    "Balm (WIS Spell): DC 11. Heal one creature within close for 2d4 HP": {
        "when": "action",
        "cast": "WIS",
        "cast_difficulty": 11,
        "healing": "2d4",
    },
    "Mutter: one foe has DISADV on spellcasting checks for 2 rounds": {
        "when": "action",
        "hindered": ("casting",),
        "length": "2 rounds",
    },
}


@pytest.mark.parametrize("clause", READ)
def test_a_clause_is_read_into_its_parts_and_written_back(clause):
    power, is_whole = grammar.read(clause)
    assert is_whole and power == GeneralPower(title=power.title, **READ[clause])
    assert grammar.read(power.words) == (power, True)


@pytest.mark.parametrize("game", [each.name for each in library.games()])
def test_what_is_read_can_be_played_in_every_game(game):
    with library.playing(finding.find(game)):
        for clause in READ:
            if game != "cairn" or "natural" not in clause:
                assert general_rules.as_rule(grammar.read(clause).power).heading.acts_on


def test_what_is_half_understood_is_a_draft():
    power, is_whole = grammar.read("Venom: DC 13 CON or hiccup for 1d4 hours")
    assert (is_whole, power.save, power.difficulty, power.length) == (False, "CON", 13, "1d4 hours")


PHRASED = [
    "poison kills in 2d4 rounds, save at -3",
    "only hit by +1 or better weapons",
    "regenerates 2 hp a round",
    "Regains 2d6 HP on its turn unless its wounds are cauterized with fire",
    "immune to fire, sleep and paralysis",
    "half damage from cold",
    "breathes acid for 4d6, 2 times a day",
    "Charge: makes 1 horn attack for x3 damage",
    "Deals x2 damage against surprised creatures",
    "energy drain (2 levels)",
]
WORDS = ("paralysed", "asleep", "stunned", "grabbed", "charmed", "petrified", "fire", "cold", "acid", "STR", "CON")


def changed(clause):
    """With one number, die or word that matters put for another."""
    for found in re.finditer(rf"\d+|\b(?:{'|'.join(WORDS)}|sleep|paralysis|two|three|four|six|ten|twice)\b", clause):
        others = [str(int(found[0]) + 1)] if found[0].isdigit() else ["seven", "blinded", "lightning", "INT"]
        yield from (clause[: found.start()] + other + clause[found.end() :] for other in others)


def how_it_plays(clause, when):
    found = clauses.of(clause, when)
    played = [(each.text, each.settings) for one in found for each in one.powers]
    return played if all(each.is_played for each in found) else "marked"


@pytest.mark.parametrize("game", ["bx", "shadowdark", "cairn", "mork-borg"])
def test_a_changed_number_die_or_condition_changes_the_power_or_is_marked(game):
    with library.playing(finding.find(game)):
        own = Bestiary().search() if game == "bx" else Bestiary().of_the_game()
        found = {(each.text, each.when) for block in own for each in powers.of(block).clauses}
        found |= {(each, None) for each in (*READ, *PHRASED) if game == "bx"}
        assert len(found) > 10
        for text, when in found:
            before = how_it_plays(text, when)
            assert before != "marked", text
            assert [each for each in changed(text) if how_it_plays(each, when) == before] == []


@pytest.mark.parametrize(
    "text",
    [
        "poison makes the victim hiccup",
        "poison, sleep",
        "poison drains 1 STR",
        "paralysis in 1d4 rounds",
        "spits poison",
        "regenerates 3 in water",
        "regenerates 1 each turn",
        "swallows light",
        "immune to fire, but only at night",
        "immune to fire or cold breath",
        "immune to charm, sticky webs",
        "Eggs: poisonous",
        "Lighter folk are blown away as it passes.",
        "Chill: on a hit, 1 STR damage. It recovers after a day",
        "can be paralysed",
        "paralysis, save against spells",
        "Gaze: paralysis",
        "In water: regenerates 2",
        "Venom: DC 12 CON or 1d4 damage. Dwarves are only sickened, unless it is winter",
        "Ambush: 1d6 more damage",
        # What it does to itself, or for a friend
        "On a critical hit the monster is stunned for 1 round",
        "When hit by lightning, stunned for 1 round",
        "Vulnerability: on a hit with fire, 1d6 extra damage",
        "Weakness: save vs spells or flee",
        "Frenzy: once per day, -2 to AC for 3 rounds",
        "Rage: 1/day, one target, 1d4 extra damage",
        "Mend: 3/day, one creature receives 2d6 hp",
        "Gift: once a day, one target gets 2 STR",
        # A power under a harmless label, or in plain prose
        "Ambush: first attack kills outright",
        "Weapons: net entangles on a hit",
        "Arrows bounce off its shell.",
        "Swords pass through it like smoke.",
        # A description that limits what follows it
        "Some of them are venomous; those bitten must save vs. Poison or die.",
        "Their spit blinds a foe; those bitten must save vs. Poison or die.",
        "Hex (WIS Spell): DC 12 WIS. One target takes 2d6 damage",
    ],
)
def test_what_is_not_understood_whole_does_nothing_and_is_marked(text):
    assert [(each.text, each.powers, each.is_played) for each in clauses.of(text)] == [(text, (), False)]


def test_a_list_of_what_is_always_so_is_played_item_by_item():
    found = clauses.of("immune to spells, fire and poison")
    assert [(each.text, each.is_played) for each in found] == [
        ("immune to spells", False),
        ("immune to fire", True),
        ("immune to poison", True),
    ]


def read_with(*abilities):
    block = muster("Bog Adder: AC 7, HD 2, Att 1 x bite (1d4 + poison)")
    return powers.of(block.model_copy(update={"abilities": list(abilities)}))


def test_prose_is_read_sentence_by_sentence_and_tells_what_a_rider_is():
    found = read_with(
        "Bog adders are green and shy. Anyone bitten by a bog adder must save vs. Poison or take 2d4 damage. "
        "They nest in reeds. They can turn invisible in fog."
    )
    assert [each.heading.about for each in found.own] == [
        ["On a hit, with its bite, save against poison or 2d4 extra poison damage."]
    ]
    assert (found.by_effect["poison"], found.unknown) == ((found.own[0].name,), ("They can turn invisible in fog.",))


def test_a_description_may_lead_up_to_a_power_and_flavour_is_passed_over():
    found = read_with(
        "Bog adders can survive for a year in mud. "
        "Their venom is very strong, such that those bitten must save vs. Poison at -2 or die."
    )
    assert ([(each.name, each.settings) for each in found.own], found.unknown) == ([("poison", (("bonus", "-2"),))], ())


def test_a_powers_damage_is_not_taken_for_a_field():
    assert muster("Eel: AC 6, HD 2; Special: Shock: 2d6 damage").abilities == ["Shock: 2d6 damage"]


def test_a_rider_is_not_played_while_the_prose_about_it_is_not():
    found = read_with("Its venom is slow, and brings bad dreams to those who are bitten.")
    assert (found.own, found.unplayed_effects) == ([], {"poison"})


@pytest.mark.parametrize("prose", ["They are immune to fire.", "They take less damage from things that are blue."])
def test_an_attack_that_is_only_a_name_is_marked_beside_prose_that_does_not_tell_of_it(prose):
    block = muster("Drake: AC 2, HD 6, Att 1 x bite (2d8) or breath")
    assert [each.name for each in powers.of(block).own] == ["breath"]
    assert "breath" in powers.of(block.model_copy(update={"abilities": [prose]})).unknown


def test_a_plus_that_is_not_checked_is_named_as_left_out():
    assert read_with("only hit by +2 or better weapons").left_out == ["that a weapon must be +2 or better"]


PARTS = (
    "Venom:|DC 12 CON|save vs spells|or|and|1d4|0|9-2|999 damage|1d0 STR|for 2 rounds|in a turn|each round|asleep|dies|"
    "bound in|on a natural 0|on a hit|all foes|up to 0 foes|0 times a day|7-in-0|-2 to attacks|half on a save|.|;|(|)|{"
)


@settings(deadline=None)
@given(st.lists(st.sampled_from(PARTS.split("|")), max_size=7))
def test_any_text_has_a_draft_and_what_is_played_reads_back(parts):
    for clause in clauses.of(" ".join(parts)):
        assert clause.draft.words
        if clause.general:
            assert grammar.read(clause.general.words) == (clause.general, True)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Cold immunity: unharmed by normal cold", ["partial-immunity"]),
        ("paralysis, elves immune", ["paralysis"]),
        ("freeze at the sight", ["dread"]),
        ("drain 1 level with hit", ["energy-drain"]),
        ("They are immune to fire, but take double damage from cold.", ["immunity", "double-damage"]),
        ("Keen smell: cannot be surprised", ["never-surprised"]),
    ],
)
def test_a_title_neither_adds_to_its_text_nor_hides_it(text, names):
    assert [each.name for each in powers.read(text)] == names


def test_a_victim_who_becomes_one_of_its_kind_is_not_passed_over():
    assert read_with("Bite: 1 STR damage. At 0 STR, the target dies and becomes a bog adder").unknown


def test_an_ability_past_the_limit_of_a_stat_line_is_marked():
    (clause,) = clauses.of("Venom: save or die. " * 300)
    assert not clause.is_played
