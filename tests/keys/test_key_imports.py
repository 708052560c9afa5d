from sawbones.campaign import Campaign, importing_keys, kept_dungeons
from sawbones.keys.reading import read_key

KEY = """The Warren
1. Gate: 2 kobolds. A chest holds 50 gp.
2. Den: 3 orcs. Their tame wolf snores. A rug of bear skin.
3. Stair: Trap: a pit, 1d6 damage.
4. Cell: Empty.
"""


def paste(referee, text):
    return importing_keys.store(referee.campaign, read_key(text).dungeon)


def rooms(campaign, number=1):
    with campaign.reading() as game:
        return {room.label: room for room in kept_dungeons.whole(game, number).rooms}


def test_the_command_line_reads_a_key_and_keeps_it(sawbones, tmp_path):
    key, path = tmp_path / "warren.txt", tmp_path / "new.sawbones"
    key.write_text(KEY)
    den = sawbones("read", key, "--json")["rooms"][1]
    assert (den["number"], den["title"], den["mentions"]) == ("2", "Den", ["wolf", "bear"])
    assert [(each["name"], each["count"]) for each in den["creatures"]] == [("orc", 3)]
    sawbones("new", path)
    assert "Nothing was stored" in sawbones("import", path, key, "--dry-run")
    assert "Imported The Warren: 4 rooms. 2 mentions" in sawbones("import", path, key, "--yes")
    assert "Nothing is new" in sawbones("import", path, key, "--yes")
    assert "by itself" in sawbones("import", path, key, key, "--yes", fails=True)
    with Campaign(path) as campaign, campaign.reading() as game:
        assert (game.own_monsters, game.own_tables, kept_dungeons.names(game)) == ([], [], {1: "The Warren"})


def test_a_changed_key_keeps_what_was_played_and_decided(referee):
    paste(referee, KEY)
    for command in (
        "add party Rolf: AC 4, hp 60",
        "room 1",
        "room 1 note Bribed",
        "room 2 place 1",
        "room 2 dismiss 2",
    ):
        referee.do(command)
    before = rooms(referee.campaign)
    changed = KEY.replace("2 kobolds", "5 kobolds").replace("3 orcs", "4 orcs").replace("4. Cell: Empty.", "")
    changed = changed.replace("3. Stair", "4. Stair").replace("2. Den", "2. Well: Deep.\n3. Den")
    planned, _ = paste(referee, changed)
    after = rooms(referee.campaign)
    assert planned.news == "1 room new, 3 rooms changed, 1 room removed"
    assert [room.name for room in after.values()] == ["Gate", "Well", "Den", "Stair"]
    gate, den = after["1"], after["3"]
    assert (gate.notes, gate.encounter, gate.text[0]) == ("Bribed", before["1"].encounter, "5")
    assert [each.words for each in gate.open_mentions] == ["5 kobolds"]
    assert (den.number, den.open_mentions) == (before["2"].number, [])
    assert sorted((each.name, each.count) for each in den.creatures) == [("Orc", 4), ("Wolf", 1)]
    assert not paste(referee, changed)[1].lines
    referee.do("undo")
    assert rooms(referee.campaign) == before


def test_a_room_that_was_played_outlives_the_key_and_another_key_is_another_dungeon(referee):
    paste(referee, KEY)
    referee.do("room 4 note A loose brick")
    paste(referee, KEY.replace("4. Cell: Empty.", ""))
    assert rooms(referee.campaign)["4"].notes == "A loose brick"
    paste(referee, "1. Gate: An ogre.\n2. Crypt: Dust.")
    assert (len(rooms(referee.campaign, 1)), len(rooms(referee.campaign, 2))) == (4, 2)


def test_a_placed_mention_that_the_key_changes_is_not_counted_twice(referee):
    key = "Crypt\n1. Hall: If woken, 2 orcs attack. Under a stone lie 300 gp. If touched, a trap does 1d6 damage.\n"
    key += "2. Cell: Under the bed lie 40 gp."
    paste(referee, key)
    for command in ("room 1 place 1", "room 1 place 2", "room 1 place 3", "room 2 place"):
        referee.do(command)
    paste(referee, key.replace("2 orcs", "3 orcs").replace("300", "350").replace("1d6", "2d6").replace("bed", "cot"))
    for number in (1, 2, 3):
        referee.do(f"room 1 place {number}")
    hall, cell = rooms(referee.campaign).values()
    assert ([each.count for each in hall.creatures], hall.treasure.gp) == ([3], 350)
    assert [each.effect.damage for each in hall.traps] == ["2d6"]
    assert (cell.treasure.gp, cell.open_mentions) == (40, [])


def test_exits_are_read_and_follow_their_rooms_into_a_changed_key(referee):
    paste(referee, "Crypt\n1. Gate: Exits north to 2, east to 3, down to 9.\n2. Hall: Empty.\n3. Cell: Damp.")
    paste(referee, "Crypt\n1. Gate: Exits north to 2, east to 4.\n2. Well: Deep.\n3. Hall: Empty.\n4. Cell: Damp.")
    after = rooms(referee.campaign)
    names = {room.number: room.name for room in after.values()}
    assert [(each.way, names[each.to]) for each in after["1"].exits] == [("north", "Well"), ("east", "Cell")]


def test_a_pasted_key_takes_the_place_of_a_rolled_dungeon_that_was_not_kept(referee):
    for key in (KEY, KEY.replace("Empty", "Straw")):
        referee.do("generate dungeon")
        paste(referee, key)
        assert "kit/draft/dungeon" not in referee.state()
    referee.do("edit room 1 name=Porch")
    assert rooms(referee.campaign)["1"].name == "Porch"
    referee.do("undo", "undo")
    assert "kit/draft/dungeon" in referee.state()
