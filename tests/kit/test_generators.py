import json
import re
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from thac0s import thac0_of

from sawbones.catalog.random_table import RandomTable, Row
from sawbones.cli import sawbones
from sawbones.combat.stats import classes
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.kit import travel
from sawbones.kit.activities import Activity
from sawbones.kit.characters import character, person_name
from sawbones.kit.dungeons import dungeon, restock_room
from sawbones.kit.editing import edit
from sawbones.kit.encounters import encounter, meeting, terrains
from sawbones.kit.equipment import price_list
from sawbones.kit.generators import GENERATORS, as_json, generate
from sawbones.kit.groups import creatures_in
from sawbones.kit.kit import Kit
from sawbones.kit.treasure import treasure

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "treasure.json"


@pytest.mark.parametrize("name", sorted(GENERATORS.keys() - {"prices"}))
def test_results_are_seeded_stored_whole_and_fully_written(name):
    options = {"name": "magic item"} if name == "table" else {}
    results = generate(Kit(1), name, options, 25)
    assert results == generate(Kit(1), name, options, 25)
    assert len({str(result) for result in results}) >= 18
    for result in results:
        assert type(result).model_validate_json(result.model_dump_json()) == result
        assert type(result).model_validate(as_json(result)) == result
        assert not re.search(r"[{}]|\[[a-z]|\bNone\b|\b1 [a-z]+s\b|: $|\b[Aa] [aeio](?!ne)", str(result), re.MULTILINE)


def test_every_table_can_be_rolled_and_every_creature_row_is_known():
    kit = Kit(1)
    for name in kit.tables.names():
        assert kit.tables.roll(name)
        if name.startswith(("dungeon level", "terrain", "boss level")):
            for row in kit.rows(name):
                assert row.startswith("[") or len(creatures_in(kit, row)) == 1 + row.count(" and "), row


@pytest.mark.parametrize("name", ["cleric", "dwarf", "elf", "fighter", "halfling", "magic-user", "thief"])
def test_characters_obey_their_class(name):
    kit, kind = Kit(2), classes.named(name)
    wares = price_list(kit)
    for made in (character(kit, name) for _ in range(40)):
        spent = sum(wares[item].gp for item in made.items if item in wares)
        assert made.gold >= 0 and spent + made.gold in range(30, 181, 10)
        assert kind.allows(made.stats)
        assert 1 <= made.hp <= max(1, kind.hit_die + classes.modifier(made.stats["CON"]))
        armour = next(
            (ac for item, ac in (("plate mail", 3), ("chain mail", 5), ("leather armour", 7)) if item in made.items), 9
        )
        assert made.block.ac == armour - ("shield" in made.items) - classes.modifier(made.stats["DEX"])
        assert armour >= {"magic-user": 9, "thief": 7}.get(name, 3)
        assert len(made.spells) == (name in ("elf", "magic-user"))
        assert made.items.get("healer's kit", 10) == 10
    top = character(kit, name, kind.level_limit)
    assert thac0_of(top.block) == 19 - kind.attack_bonus(kind.level_limit) - classes.modifier(top.stats["STR"])
    assert len(top.spells) >= sum(kind.spell_slots(kind.level_limit))


def test_a_cleric_has_a_first_spell_at_level_2():
    made = character(Kit(3), "cleric", 2)
    assert (made.level, made.xp, made.spells) == (2, 1500, ["cure light wounds"])


def test_there_are_thousands_of_names():
    kit = Kit(1)
    assert len({person_name(kit) for _ in range(4000)}) > 3500


def test_encounters_everywhere():
    kit = Kit(4)
    places = [{"level": level} for level in range(1, 10)] + [{"terrain": terrain} for terrain in terrains(kit)]
    for place in places:
        for met in (encounter(kit, **place) for _ in range(20)):
            assert met.activity != "waiting"
            for group in met.groups:
                assert len(group.block.hp) == group.block.count
                assert group.title in met.summary.lower()
                assert not (group.carrying and "animal" in group.block.tags)
                assert place.get("level", 1) > 1 or group.block.xp * group.block.count <= 425
        assert len(encounter(kit, **place, groups=2).groups) == 2


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("[2d1] Beetles, Fire", [("Fire Beetle", 2)]),
        ("Shrew, Giant [4d1]", [("Giant Shrew", 4)]),
        ("Bog Runner (3d1)", [("Bog Runner", 3)]),
        ("Two orcs are leading 3d1 giant rats on a string.", [("Orc", 2), ("Giant Rat", 3)]),
        ("4 Mudmen: AC 8, HD 2, D 1d6", [("Mudmen", 4)]),
        ("A cold wind.", []),
    ],
)
def test_encounters_from_an_imported_table(row, expected):
    table = RandomTable(name="Mine", die="1d1", rows=[Row(low=1, high=1, text=row)])
    kit = Kit(1, [table], [StatBlock(name="Bog Runner", ac=7, hd="1")])
    assert [(group.block.name, group.block.count) for group in encounter(kit, table="mine").groups] == expected


def test_a_referees_file_replaces_and_extends(home):
    text = "# Dungeon Level 1\n3 ogres\n# terrain moon\n1 wolf\n# price list (more)\nlute: 1,200 gp"
    (home / "tables" / "mine.txt").write_text(text, encoding="utf-16")
    kit = Kit(1)
    assert encounter(kit).summary.startswith("3 ogres")
    assert encounter(kit, terrain="Moon").summary.startswith("A wolf")
    assert (price_list(kit)["lute"].gp, price_list(kit)["sword"].gp) == (1200, 10)


@pytest.mark.skipif(not REFERENCE.exists(), reason="no reference")
def test_treasure_types_match_the_book():
    book, kit = json.loads(REFERENCE.read_text(encoding="utf-8")), Kit()
    tables = {f"treasure type {each['letter']}": each for each in book["treasure_types"]}
    tables |= {f"treasure level {each['min_level']}": each for each in book["unguarded"]["bands"]}
    for name, theirs in tables.items():
        for part, entry in zip(kit.rows(name)[0].replace("*", "×").split("; "), theirs["entries"], strict=True):
            chance, things = re.fullmatch(r"(?:(\d+)% )?(.*)", part).groups("0")
            assert int(chance) == entry["chance_pct"]
            if entry["magic"]:
                counts = [str(each["count_dice"] or each["count"]) for each in entry["magic"]]
                assert [thing.split()[0] for thing in things.split(" and ")] == counts
            elif entry["coins"]:
                assert things == "{dice} {denomination}".format(**entry["coins"])
            else:
                assert things in (f"{entry['gems_dice']} gem", f"{entry['jewellery_dice']} jewellery")


def test_treasure_is_worth_the_books_average():
    kit = Kit(5)
    assert mean(treasure(kit, "d").gp for _ in range(1000)) == pytest.approx(3900, rel=0.1)


@pytest.mark.parametrize("rooms", [4, 6, 9, 14])
def test_dungeons_are_connected_and_end_with_a_boss(rooms):
    kit = Kit(6)
    for level in range(1, 11):
        made = dungeon(kit, level, rooms)
        reached = [1]
        for room in reached:
            ways = made.plan.exits(room)
            reached += [to for _, kind, to in ways if to not in reached and kind not in ("secret", "locked")]
        assert sorted(reached) == list(range(1, rooms + 1))
        assert len({room.name for room in made.rooms}) == rooms
        assert made.rooms[-1].encounter.groups and made.rooms[-1].treasure.gp >= 100


def test_names_stay_text_in_the_map():
    made = dungeon(Kit(1))
    made.name = made.rooms[0].name = '"><script>&'
    picture = ElementTree.fromstring(made.svg())
    assert picture.get("aria-label") == 'Map of "><script>&'
    assert picture.find(".//*[@data-room='1']/{*}title").text == '"><script>&'


def test_restocking_touches_one_room_and_brings_monsters_2_times_in_6():
    kit = Kit(7)
    before = dungeon(kit)
    results = [before.model_copy(deep=True) for _ in range(150)]
    for each in results:
        restock_room(kit, each, each.rooms[8])
    assert all(after.rooms[:8] == before.rooms[:8] for after in results)
    assert 35 <= sum(after.rooms[8].encounter is not None for after in results) <= 65


def test_travel():
    assert travel.miles_a_day([120, 60]) == 12
    assert travel.miles_a_day([120], "forest") == 16
    assert travel.miles_a_day([120], stretcher=True) == 12
    assert travel.miles_a_day([60], stretcher=True) == 9
    assert travel.journey_seconds(24, 24) == 8 * 3600
    assert travel.journey_seconds(36, 24) == 28 * 3600
    checks = [travel.wandering_check().next_moment(Kit(seed).rng, 1260, True) for seed in range(200)]
    assert (min(checks), max(checks)) == (2400, 3540)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("character", {"class": "figther"}, '"fighter"'),
        ("character", {"class": "halfling", "level": 9}, "1 to 8"),
        ("encounter", {"level": "deep"}, "whole number"),
        ("encounter", {"terrain": "forrest"}, '"forest"'),
        ("treasure", {"type": "Z"}, "Choose from A"),
        ("dungeon", {"rooms": 0}, "4 to 14"),
        ("table", {}, "name"),
    ],
)
def test_refusals(name, options, message):
    with pytest.raises(Refusal, match=message):
        generate(Kit(), name, options)


def test_commands():
    def run(line):
        return json.loads(CliRunner().invoke(sawbones, [*line.split(), "--json"]).output)

    made = run("generate character --count 3 --class Elf --seed 1")
    assert [(each["class"], type(each["hp"]), len(each["stats"])) for each in made] == [("elf", int, 6)] * 3
    assert run("generate table pocket oddment")[0]["table"] == "pocket oddment"
    assert ("sword", 10) in [(each["name"], each["gp"]) for each in run("generate prices")[0]["wares"]]
    assert "hireling quirk" in run("generate table")
    goblin = run("monsters goblins")[0]
    assert [goblin[key] for key in ("name", "ac", "hd", "damage", "morale")] == ["Goblin", 6, "1-1", ["1d6"], 7]


def test_a_new_number_is_worded_into_its_own_place_in_an_encounter():
    kit = Kit(seed=1)
    orcs = [StatBlock(name="Orc", count=count) for count in (12, 2)]
    met = meeting(kit, "", [0, ", chasing ", 1], Activity(["chasing ", 1]), orcs, False)
    edit(kit, met, {"number2": "1"})
    assert met.summary == "12 orcs, chasing an orc."
    edit(kit, met, {"summary": "12 orcs, or so it seems.", "number": "3"})
    assert met.summary == "12 orcs, or so it seems."


def test_an_illusionist_starts_with_a_spell_of_its_own_list():
    first_level = {"detect invisible", "light", "mirror image", "read magic", "ventriloquism"}
    for seed in range(5):
        (spell,) = character(Kit(seed), "illusionist").spells
        assert spell in first_level


def test_surprise_and_reaction_agree_with_what_they_are_doing():
    kit = Kit(seed=1)
    met = [encounter(kit, level) for level in (1, 2, 3) for _ in range(150)]
    sleepers = [each for each in met if re.match("asleep|sleeping", each.activity)]
    watchers = [each for each in met if re.search("(side of|signalling|at) you|your direction", each.activity)]
    assert len(sleepers) > 3 and len(watchers) > 3
    assert all("They are surprised. Reaction, if woken: " in each.scene for each in sleepers)
    assert not any(each.monsters_surprised for each in watchers)
