"""Stat lines in each game's own form, and creatures from another game."""

import random

import pytest

from sawbones.catalog.bestiary import Bestiary
from sawbones.catalog.statlines import example_line, read_stat_line, write_stat_line
from sawbones.combat.creatures import numbers
from sawbones.combat.stats import scales
from sawbones.errors import Refusal
from sawbones.readers import read
from sawbones.readers.corrections import Correction, corrected
from sawbones.rules import Rule, library
from sawbones.rules.games import finding
from sawbones.rules.variants import split_game

SCORES = "S +2, D +3, C +0, I -1, W +0, Ch +0"
MICE = """game "Mice"
scores:
    names: STR, DEX, WIL
armour:
    stops: armour
falling:
    party: scars
    foes: bx
stat lines:
"""
MOUSE_LINES = """    hit points: "{n} grit"
    score: "{score} {n}"
    armour: "Armour {n}"
    attack: "Attacks: {damage} {name}"
    one die: d6
"""


def playing(game):
    return library.playing(finding.find(*split_game(game)))


def mice(lines=MOUSE_LINES):
    return library.playing(finding.with_settings(finding.whole(Rule("mice", MICE + lines)), {}))


def shown(block):
    blows = [[each.damage for each in routine] for routine in block.routines]
    bonus = block.attack_bonus
    return dict(block) | block.stats | {"points": scales.armour_points(block.ac), "blows": blows, "bonus": bonus}


OWN = [
    ("cairn", "Wen: 4 HP, 1 Armor, 12 STR, 11 DEX, 9 WIL, sword (d8)", {"hp": [4], "points": 1, "WIL": 9}),
    ("cairn", "3 Cats: 6 HP, 9 STR, claws (d8+d8, blast) or bite (d6+d8), detachment",
     {"hp": [6] * 3, "blows": [["2d8kh1"], ["max(1d6,1d8)"]], "tags": ["detachment"]}),
    ("mork-borg", "Urm: HP 6, Strength +1, Agility 0, Presence -2, Mail -d4, Shield, Sword d6+1, Omens 2",
     {"Strength": 1, "Agility": 0, "Presence": -2, "points": 3, "blows": [["1d6+1"]], "Omens": 2}),
    ("mork-borg", "Nun: HP 12, Morale -, No armor, 2 × Censer d8 + 1d4 fire",
     {"abilities": ["fearless"], "points": 0, "blows": [["1d8", "1d8"]]}),
    ("shadowdark", f"Eel: AC 10, HP 9, ATK 2 bite +3 (1d6 + poison) and 1 tail +1 (1d4), MV near, {SCORES}, AL C, LV 2",
     {"points": 0, "bonus": 3, "blows": [["1d6", "1d6", "1d4"]], "DEX": 16, "hd": "2", "movement": 90}),
    ("basic-fantasy", "Rolf: AC 11, hp 6, AB +1", {"points": 0, "bonus": 1}),
    ("bx ascending=yes", "Rolf: AC 10, hp 6, AB +1", {"points": 0, "bonus": 1}),
    ("bx ascending=yes", "Ooze: AC 9, HD 2", {"points": -1}),
    ("swords-wizardry", "Nib: AC 6 [13], HD 1, SV 18+", {"points": 3, "saves": {"save": 18}}),
]  # fmt: skip


@pytest.mark.parametrize(("game", "line", "right"), OWN)
def test_a_line_is_read_with_no_conversion_and_written_back_as_it_was(game, line, right):
    with playing(game):
        block = read_stat_line(line)
        assert ({key: shown(block)[key] for key in right}, block.game, block.note) == (right, "", "")
        assert write_stat_line(block) == line
        reading = read(line)
        assert (reading.creatures, reading.problems) == ([block], [])


@pytest.mark.parametrize(
    ("game", "typed", "clean"),
    [
        ("cairn", "Wen  hp4; armour: 1; str 12; **sword** (1d8).", "Wen: 4 HP, 1 Armor, 12 STR, sword (d8)"),
        ("mork-borg", "Ghast HP 7 Morale 8 Hide –d2 Claw d6", "Ghast: HP 7, Morale 8, Hide -d2, Claw d6"),
        ("mork-borg", "Urm: hp 6, Str +1, Armor: Hide -d2, Attack: Axe d8", "Urm: HP 6, Strength +1, Hide -d2, Axe d8"),
        ("cairn", "Animated Armor: 3 HP, d6 fist", "Animated Armor: 3 HP, fist (d6)"),
        ("shadowdark", "Nim (AC 13, HP 7, STR +1, DEX 17)", "Nim: AC 13, HP 7, S +1, DEX 17"),
    ],
)
def test_a_line_as_people_type_it(game, typed, clean):
    with playing(game):
        assert write_stat_line(read_stat_line(typed)) == clean


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("cairn", "Orc: AC 6, hp 4", '"AC 6"'),
        ("cairn", "Orc AC 6, 4 HP", '"Orc AC 6"'),
        ("cairn", "Orc: 4 HP, 12 STR, 13 STR", "the same thing"),
        ("cairn", "Orc: 4 HP, STR +1", "no modifiers"),
        ("mork-borg", "Urm: HP 6, Agilty +1", '"Agilty \\+1"'),
        ("mork-borg", "Urm: HP 6, Plate -d8", "1d2, 1d4, 1d6"),
        ("shadowdark", f"Eel: AC 12, HP 9, ATK 1 bite +3 1d6, {SCORES}, LV 2", '"1d6"'),
        ("shadowdark", "Goblin: Armor Class 15, Hit Points 7 (2d6), Speed 30 ft.", "fifth-edition"),
        ("bx", "Goblin: AC 15, HP 7, Scimitar. Melee Weapon Attack: +4 to hit", "fifth-edition"),
    ],
)
def test_what_is_left_over_is_refused(game, line, cause):
    with playing(game), pytest.raises(Refusal, match=cause):
        read_stat_line(line)


def test_a_file_marks_what_is_left_over_and_refuses_the_fifth_edition():
    fifth = "Goblin\nSmall humanoid, neutral evil\nArmor Class 15 (leather armor)\nHit Points 7 (2d6)\nSpeed 30 ft.\n"
    with playing("cairn"):
        reading = read(
            "# Ox\n\n7 HP, 1 Armor, 15 STR, 9 DEX, 5 WIL, horns (d8), 3 4 5\n\n"
            f"- **Critical Damage**: d4 STR damage.\n\n{fifth}"
        )
    [ox] = reading.creatures
    assert (ox.name, ox.game, ox.note, ox.abilities) == ("Ox", "", "3 4 5", ["Critical Damage: d4 STR damage"])
    assert ['"3 4 5"' in reading.problems[0].message, "fifth-edition" in reading.problems[1].message] == [True, True]


def test_a_wrapped_block_from_a_book(sawbones, tmp_path):
    (tmp_path / "book.txt").write_text(
        "REED CUTTER\nThin, grey folk.\nAC 10, HP 4, ATK 1 sickle +1\n(1d4) or 1 sling (far) +3 (1d4),\n"
        f"MV near, {SCORES}, AL N, LV 1\nSilent. Makes no noise."
    )
    assert sawbones("read", tmp_path / "book.txt", "--game", "shadowdark", "--to", "stat-lines").strip() == (
        f"REED CUTTER: AC 10, HP 4, ATK 1 sickle +1 (1d4) or 1 sling (far) +3 (1d4), MV near, {SCORES}, AL N, LV 1; "
        "Special: Silent: Makes no noise; Note: Thin, grey folk."
    )


def test_a_correction_is_on_the_games_scale():
    with playing("shadowdark"):
        reading = read(f"Eel: AC 12, HP 9, ATK 1 bite +3 (1d6), {SCORES}, LV 2")
        [eel] = corrected(reading, {0: Correction(ac="10", thac0="+5", count="2")}, {}).creatures
    assert (shown(eel)["points"], shown(eel)["bonus"], eel.count) == (0, 5, 2)


@pytest.mark.parametrize(
    ("game", "line", "source", "right"),
    [
        ("cairn", "Brute: AC 5, HD 4, D 1d4/1d4", "B/X", {"points": 2, "hp_dice": "6", "STR": 15, "blows": [["1d8"]]}),
        ("mork-borg", "Brute: AC 2, HD 2, hp 9, D 1d6, ML 8", "B/X", {"points": 3, "hp_dice": "9", "morale": 8}),
        ("shadowdark", "Brute: AC 5, HD 4, D 1d10", "B/X", {"points": 4, "bonus": 4, "STR": 14}),
        ("shadowdark", "Wen: 4 HP, 1 Armor, 12 STR, 11 DEX, 9 WIL, sword (d8)", "Cairn", {"points": 2, "STR": 12}),
        ("basic-fantasy", "Brute: AC 5, HD 4, THAC0 16", "B/X", {"points": 4, "bonus": 3}),
        ("bx", "Ghast: HP 7 Morale 8 Hide -d2 Claw d6", "Mörk Borg", {"points": 2}),
    ],
)
def test_another_games_creature_is_converted_and_stays_marked(game, line, source, right):
    with playing(game):
        block = read_stat_line(line)
        assert ({key: shown(block)[key] for key in right}, block.game) == (right, source)
        assert read_stat_line(write_stat_line(block)).game == source


def test_the_bestiary_is_the_games_own_or_marked():
    with playing("cairn"):
        assert (Bestiary().muster("ogre").game, Bestiary().muster("ogre").stats["STR"]) == ("", 16)
        assert Bestiary().muster("gorgon").game == "B/X"
        assert Bestiary().muster("Ogre: 3 HP, 9 STR, knife (d6)").ac is None
    with playing("bx ascending=yes"):
        assert write_stat_line(Bestiary().muster("goblin")).startswith("Goblin: AC 13,")
        assert not any(each.game for each in Bestiary().search())


def test_a_game_of_the_referees_own_has_its_form_and_no_monsters_of_bx():
    line = "Owl: 15 grit, STR 15, DEX 15, WIL 15, Armour 1, Attacks: d10 bite or d8 talons"
    with mice():
        owl = read_stat_line(line)
        assert (write_stat_line(owl), shown(owl)["blows"]) == (line, [["1d10"], ["1d8"]])
        assert read(f"{line}\n\n## Owl\n{line[5:]}").creatures == [owl, owl]
        assert read_stat_line(example_line()).hp == [6]
        assert Bestiary().search() == []
        with pytest.raises(Refusal, match="no way to convert"):
            read_stat_line("Orc: AC 6, HD 1, D 1d6")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('hit pionts: "{n} HP"', 'Did you mean "?hit points'),
        ('hit points: "{hp} HP"', "these blanks"),
        ('hit points: "HP[ {n}]"', "needs {n}"),
        ('attack: "{name} [{damage}"', "do not match"),
        ('score: "S {n}"', "needs {score}"),
        ('STR: "S {modifier}"', "modifier:"),
        ("converted luck: 3", "cannot be converted"),
    ],
)
def test_a_mistake_in_a_pattern_is_named(line, cause):
    with pytest.raises(Refusal, match=cause), mice(f"    {line}\n"):
        pass


@pytest.mark.parametrize("who", ["LV 2", "level 2 fighter"])
@pytest.mark.parametrize("bonus", [0, 1, 4])
def test_each_attacks_bonus_is_a_total(referee, who, bonus):
    attacks = f"1 sword +{bonus} (1d8) or 1 longbow (far) +2 (1d8) or 1 +1 dagger +6 (1d4+1)"
    referee.do("game shadowdark", f"add party Brak: AC 15, HP 9, ATK {attacks}, {SCORES}, {who}")
    brak = referee["Brak"]
    with referee.campaign.reading():
        usual = numbers.base_attack(brak)
        assert [usual + numbers.to_hit(brak, each[0]) for each in numbers.routines(brak)] == [bonus, 2, 6]
        assert f"AC 15, HP 9, ATK {attacks}" in write_stat_line(numbers.stat_block(brak))


@pytest.mark.parametrize(("roll", "state"), [(5, "fails"), (6, "succeeds")])
def test_a_monsters_modifier_can_be_past_that_of_any_score(referee, roll, state):
    referee.do("game shadowdark", "add foes Titan: AC 15, HP 50, ATK 1 fist +9 (2d8), S +6, D +0, C +5, LV 10")
    assert state in str(referee.do("check Titan STR 12", rolls=[roll]))


@pytest.mark.parametrize("game", ["cairn", "mork-borg", "shadowdark"])
def test_a_mangled_line_is_read_or_refused(game):
    chance = random.Random(game)
    pieces = " ".join(line for _, line, _ in OWN).replace("(", " ( ").replace(",", " ,").split()
    pieces += [")", ".", ";", ":", "or", "and", "0", "-", "d0", "999999", "Special:", "tags:", '"', "4/6", "²"]
    pieces += ["ſTR 9", "Gear:"]
    with playing(game):
        for _ in range(150):
            words = example_line().split()
            for _ in range(chance.randint(1, 4)):
                at = chance.randrange(len(words))
                words[at : at + chance.randint(0, 1)] = chance.choices(pieces, k=chance.randint(1, 3))
            try:
                block = read_stat_line(" ".join(words))
            except Refusal:
                continue
            again, first = shown(read_stat_line(write_stat_line(block))), shown(block)
            assert [again[key] == first[key] for key in ("points", "stats")] == [True, True], " ".join(words)
