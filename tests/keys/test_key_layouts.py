import json
import random
from pathlib import Path

import pytest

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.keys.reading import read_key, summary
from sawbones.kit.key_text import as_key
from sawbones.kit.rooms import Exit

ROOMS = [("Porch", "Empty."), ("Guard room", "4 goblins play dice."), ("Larder", "Hams."), ("Great hall", "An ogre.")]


def outline(text, filename=""):
    return [(room.level, room.label, room.name) for room in read_key(text, filename).dungeon.rooms]


@pytest.mark.parametrize(
    ("style", "filename"),
    [
        ("{0}. {1}: {2}\n", ""),
        ("{0}) {1}. {2}\r\n\r\n", ""),
        ("## {0}. {1}\n\n{2}\n\n1. A lever\n2. A rope\n\n", ""),
        ("**{0}. {1}.** {2}\n", ""),
        ("{0}. **{1}** - {2}\n", ""),
        ("- **{1}:** {2}\n", ""),
        ("## {1}\n{2}\n", ""),
        ("Room {0}: {1}\n{2}\n", ""),
        ("AREA {0} - {1}\n{2}\n", ""),
        ("{0}\t{1}\t{2}\n", ""),
        ("| {0} | {1} | {2} |\n", ""),
        ("{0} {1}: {2}\n", ""),
        ("{0}. {1}\n{2}\nSearching, roll d4:\n1. A pin\n2. A pen\n3. A pan\n4. A bun\n", ""),
        ('{0};{1};"{2}"\n', "mine.csv"),
    ],
)
def test_rooms_as_people_head_them(style, filename):
    text = "The Old Mine\n\n" + "".join(style.format(at, *room) for at, room in enumerate(ROOMS, 1))
    dungeon = read_key(text.encode("utf-16"), filename).dungeon
    assert dungeon.name == "The Old Mine"
    assert [(room.label, room.name) for room in dungeon.rooms] == [
        (str(n), name) for n, (name, _) in enumerate(ROOMS, 1)
    ]
    assert [[each.count for each in room.creatures] for room in dungeon.rooms] == [[], [4], [], [1]]


@pytest.mark.parametrize(
    ("number", "label"),
    [("4 & 5", "4,5"), ("4, 5", "4,5"), ("4 and 5", "4,5"), ("4/5", "4,5"), ("Rooms 4 - 5", "4-5"), ("4*", "4")],
)
def test_a_room_has_the_same_numbers_in_a_sheet_as_in_text(number, label):
    text = f"3. Hall\n2 orcs.\n1/2 Full barrels line it.\n\n{number}. Cells\n3 goblins.\n\n6. Pit\nEmpty.\n"
    sheet = f'Room,Name,Notes\n3,Hall,2 orcs.\n,Gold,"1,500"\n"{number}",Cells,3 goblins.\n6,Pit,Empty.\n'
    for rooms in (read_key(text, "key.txt").dungeon.rooms, read_key(sheet, "key.csv").dungeon.rooms):
        assert [each.heading for each in rooms] == ["3. Hall", f"{label}. Cells", "6. Pit"]


def test_a_sheet_has_its_columns_in_any_order():
    sheet = 'sep=,\nNotes,Read aloud,No,Name\n2 orcs.,"Rust, and ivy.",1.0,Gate\nEmpty.,,2.0,Hall\n'
    dungeon = read_key(sheet, "Old_Mine.csv").dungeon
    gate = dungeon.rooms[0]
    assert (dungeon.name, gate.heading, gate.description, gate.text) == (
        "Old Mine",
        "1. Gate",
        "Rust, and ivy.",
        "2 orcs.",
    )


@pytest.mark.parametrize(
    ("text", "rooms"),
    [
        ("1. Lair: A troll lives here.", 1),
        ("1. 3 orcs.\n2. Empty.\n3. An ogre.", 3),
        ("1. The Weeping Mother: 2 ghouls.\n2. Ashes: An ogre.\n3. Crypt: A wight.", 3),
    ],
)
def test_a_very_short_key(text, rooms):
    assert len(outline(text)) == rooms


def test_one_table_of_wanderers_at_the_end_is_for_every_level():
    text = "Level 1\n1. Gate: Dust.\nLevel 2\n2. Crypt: Dust.\n\nWandering monsters (d2)\n1. 2 orcs\n2. An ogre"
    assert read_key(text).dungeon.wanderers_on(1).table.die == "1d2"


def test_a_web_page():
    page = "<h2>1. Gate</h2><blockquote>Rust &amp; ivy.</blockquote><p>2 orcs.</p><h2>2. Hall</h2><p>Dust.</p>"
    gate, hall = read_key(page).dungeon.rooms
    assert (gate.description, gate.text, hall.name) == ("Rust & ivy.", "2 orcs.", "Hall")


@pytest.mark.parametrize("between", ["Level 2", "## The Second Level", "DUNGEON LEVEL TWO: The Crypts", ""])
def test_levels(between):
    text = f"1. Gate: 2 orcs.\n2. Lair: A troll.\n\n{between}\n\n1. Crypt: 3 ghouls.\n2. Tomb: A mummy."
    assert outline(text) == [(1, "1", "Gate"), (1, "2", "Lair"), (2, "1", "Crypt"), (2, "2", "Tomb")]


def test_wanderers_under_a_paragraph_and_rooms_with_no_names():
    text = (
        "WANDERING MONSTERS\n\nCheck every second turn, 1 in 8, and roll a four-sided die. Then see\nwho it is.\n"
        "1-3. Imps (1–4): AC 5, HD 1, hp 4, 3, 3, 2\n4. Troll\n\n"
        "## Level 1\n### 1\n- Soup\n### 2\n- A door\n### 3\n- Beds"
    )
    dungeon = read_key(text).dungeon
    (wanderers,) = dungeon.wanderers
    assert (len(dungeon.rooms), wanderers.die, wanderers.every_turns) == (3, 8, 2)
    assert [(row[0].name, row[0].count_dice) for row in wanderers.bands] == [("Imp", "1d4"), ("Troll", "")]


def test_wrapped_prose_is_no_heading_of_a_level():
    text = "1. Gate: A ladder goes up to the\nsecond level, where it is dark\nand cold.\n2. Hall: Dust."
    assert [(room.level, room.text[-5:]) for room in read_key(text).dungeon.rooms] == [(1, "cold."), (1, "Dust.")]


def test_no_room_is_dropped():
    text = (
        "**1. Gate.** The tunnel beyond it goes a long way down, to area\n9. The door is locked.\n"
        "2. Hall. Not in bold.\n**2a. Alcove.** Dust.\n**3-5. Cells.** Straw.\n**7. Well.** Deep.\n"
        "**6. Stair.** Out of order.\n**7. Vault.** The same number."
    )
    assert [label for _, label, _ in outline(text)] == ["1", "2", "2a", "3-5", "7", "6", "7b"]
    assert "room 7 already" in read_key(text).problems[0].message


def test_only_what_is_set_apart_is_read_aloud():
    text = (
        "1. Gate\n> Ivy hides the arch.\n> Water drips.\n\nA lever is behind it.\n> GM: it is stuck.\n"
        "2. Hall\nRead aloud: Long tables.\nThe cook is a spy.\n3. Cell\n*Straw.*\n> Rat: AC 7, HD 1"
    )
    assert [(room.description, room.text) for room in read_key(text).dungeon.rooms] == [
        ("Ivy hides the arch.\nWater drips.", "A lever is behind it.\n> GM: it is stuck."),
        ("Long tables.", "The cook is a spy."),
        ("", "*Straw.*\n> Rat: AC 7, HD 1"),
    ]


@pytest.mark.parametrize(
    ("text", "aloud", "private"),
    [
        ("> Two orcs lean on spears. (The left one has the key.)", "", "key"),
        ("> Shelves line the walls.\n> There is a secret door behind one.", "", "secret"),
        ("Read aloud: Barrels fill the room. GM: one hides a kobold.", "", "kobold"),
        ("> **Tip:** the lever is stiff.", "", "lever"),
        ('Read aloud: "A bed stands here." Under it is a bag.', '"A bed stands here."', "bag"),
    ],
)
def test_a_word_to_the_referee_is_not_read_aloud(text, aloud, private):
    room = read_key(f"1. Hall\n{text}\n2. Cell: Empty.").dungeon.rooms[0]
    assert (room.description, private in room.text) == (aloud, True)


def test_each_level_has_its_wanderers():
    level = (
        "# Level {0}\n## Random encounters\n| d4 | Who |\n|--|--|\n| 1-3 | {1} |\n| 4 | Drips |\n## 1. Hall\nDust.\n"
    )
    dungeon = read_key(level.format(1, "1d4 orcs") + level.format(2, "A troll")).dungeon
    assert [(each.level, each.bands[0][0].name) for each in dungeon.wanderers] == [(1, "Orc"), (2, "Troll")]


@pytest.mark.parametrize(
    "text",
    [
        "Rooms (d4)\n1. Hall: dusty\n2. Crypt: cold\n3. Cell: wet\n4. Lair: rank",
        "1. A crow\n2. A comet\n3. Silence\n4. Two moons",
        "1. Lost eye: -2 to hit.\n2. Broken leg: half speed.\n3. Dead.",
        "Rumours\n1. The well is haunted.\n2. A vault lies under the chapel.\n3. The miller is a wererat.",
        "1. Goblin: AC 6, HD 1-1, D 1d6\n2. Cave Bear: AC 5, HD 7, D 2d6\n3. Pit Viper: AC 6, HD 2, D 1d4",
        "1. Cave Bear: AC 5, HD 7, D 2d6\n2. Pit Viper: AC 6, HD 2, D 1d4",
        "## Cave Bear\nAC 5, HD 7\n## Pit Viper\nAC 6, HD 2\n## Crypt Thing\nAC 3, HD 6",
        "1. Kitchen\n2. Library\n3. Crypt\n4. Armoury\n5. Shrine\n6. Well",
        "3 Goblins: AC 6, HD 1-1\n4 Orcs: AC 6, HD 1",
    ],
)
def test_a_table_or_a_list_of_monsters_is_no_key(text):
    assert read_key(text) is None


def test_limits(monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_IN_A_KEY", 2)
    with pytest.raises(Refusal, match="3 rooms: the limit is 2"):
        read_key("1. Hall: Dust.\n2. Cell: Dust.\n3. Den: Dust.")


def one_page(**changes):
    """Three rooms in an L, with a corridor that turns a corner."""
    squares = [(0, 0), (2, -2), (0, -4), (0, -5), (1, -5), (2, -5)]
    rects = [{"x": -1, "y": -3, "w": 3, "h": 3}, {"x": 3, "y": -3, "w": 4, "h": 2}]
    rects += [
        {"x": 3, "y": -7, "w": 3, "h": 3, "rotunda": True},
        *({"x": x, "y": y, "w": 1, "h": 1} for x, y in squares),
    ]
    doors = [(0, 0, 3), (2, -2, 4), (0, -4, 1), (2, -5, 6)]
    export = {
        "version": "1.2.7",
        "title": "Vault of <Ash>",
        "story": "Long shut.",
        "rects": rects,
        "doors": [{"x": x, "y": y, "dir": {"x": 0, "y": -1}, "type": kind} for x, y, kind in doors],
        "notes": [{"text": "A corpse of a goblin. A chest holds 40 gp.", "ref": "1", "pos": {"x": 5, "y": -2}}],
        "columns": [],
        "water": [{"x": 3, "y": -3}],
    }
    return json.dumps(export | changes)


def test_a_one_page_dungeon():
    dungeon = read_key(one_page(), "vault.json").dungeon
    assert (dungeon.name, dungeon.text) == ("Vault of <Ash>", "Long shut.")
    assert [(room.number, room.label) for room in dungeon.rooms] == [(1, "2"), (2, "1"), (3, "3")]
    assert dungeon.exits(1) == {2: "portcullis east to 1", 3: "secret door north to 3"}
    assert dungeon.exits(3) == {1: "secret door west to 2"}
    assert (dungeon.plan.path(2, 3), dungeon.plan.places[1].width) == ([1, 3], 40)
    noted = dungeon.room(2)
    assert (noted.creatures, noted.mentions[0].words, noted.treasure.gp) == ([], "goblin", 40)
    assert dungeon.svg().count("data-room") == 3
    assert "<Ash>" not in dungeon.svg()
    assert "S secret" in str(dungeon)


@pytest.mark.parametrize(
    ("rect", "message"), [({"x": 0, "y": 0, "w": 9999, "h": 9999}, "too large"), ({"x": 0}, "rects.0.y")]
)
def test_a_one_page_dungeon_that_is_broken(rect, message):
    with pytest.raises(Refusal, match=message):
        read_key(one_page(rects=[rect]))


def test_an_exit_to_another_level_is_written_out_and_read_again():
    dungeon = read_key("1. Gate: Empty.\n2. Hall: Empty.\nLevel 2\n1. Crypt: Empty.\n2. Tomb: Empty.").dungeon
    said = dungeon.model_copy(deep=True)
    dungeon.rooms[1].exits = [Exit(to=3, way="stairs"), Exit(to=1)]
    assert read_key(as_key(dungeon, said)).dungeon.rooms[1].exits == dungeon.rooms[1].exits


SCRAPS = [*'()[]{}|,;:.-*"#<>\t\n 019d½²§\0', "", "\n\n", "\n1. ", "Level ", "d0", "9" * 30, "AC ", "null", "1e999"]


@pytest.mark.parametrize("filename", ["a.txt", "a.csv", "a.json"])
def test_a_mangled_key_is_read_or_refused(filename):
    lines = Path(__file__).with_name("mill.txt").read_text(encoding="utf-8").split("\n")
    sheet = 'Level,No,Name,Notes,Treasure\n1,1,Gate,"2 orcs, AC 6, HD 1",30 gp\n2,2-Jan,Hall,Exits north to 1,'
    chance = random.Random(filename)
    for _ in range(60):
        start = chance.randrange(len(lines))
        text = {"a.csv": sheet, "a.json": one_page()}.get(filename) or "\n".join(lines[start : start + 15])
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(SCRAPS) + text[at + chance.randrange(3) :]
        try:
            key = read_key(text, filename, is_certain=True)
        except Refusal:
            continue
        assert key.dungeon.rooms and summary(key) and as_key(key.dungeon, None), text
