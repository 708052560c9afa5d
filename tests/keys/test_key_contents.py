from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones.catalog.bestiary import Bestiary
from sawbones.catalog.statlines import write_stat_line
from sawbones.keys.reading import read_key
from sawbones.kit.traps import as_played
from sawbones.rules import library
from sawbones.rules.games import finding

MILL = Path(__file__).with_name("mill.txt").read_text(encoding="utf-8")


def room_of(text):
    return read_key(f"1. Hall: {text}\n2. Cell: Empty.").dungeon.rooms[0]


def placed(room):
    return ", ".join(f"{each.count or each.count_dice} {each.name.lower()}" for each in room.creatures)


def offered(room, kind="creature"):
    return " | ".join(each.words.lower() for each in room.mentions if each.kind == kind)


def test_a_whole_key():
    dungeon = read_key(MILL).dungeon
    rooms = {room.label: room for room in dungeon.rooms}
    assert (dungeon.name, list(rooms)) == ("THE MILL UNDER THE MERE", [str(each) for each in range(1, 16)])
    assert {label: placed(room) for label, room in rooms.items() if room.creatures} == {
        "2": "3 giant rat",
        "4": "4 smuggler",
        "5": "1 red annis, 2 smuggler",
        "6": "1 green slime",
        "8": "3 sodden miller",
        "9": "1 old tam",
        "11": "2 ghoul",
        "14": "1 mog the ogre",
        "15": "1 miller",
    }
    assert (rooms["5"].creatures[1].ac, rooms["5"].creatures[1].hp) == (6, [6, 2])  # those of room 4, not the wanderers
    assert [label for label, room in rooms.items() if room.stance] == ["9"]
    assert "undead" in rooms["15"].creatures[0].tags
    assert {label: as_played(room.traps[0]) for label, room in rooms.items() if room.traps} == {
        "3": "2-in-6; 1d6 damage, no save",
        "5": "save against poison or dies",
        "7": "save against wands or 1d8 damage",
        "12": "2-in-6; 3d6 damage, no save",
    }
    worth = {label: room.treasure.gp for label, room in rooms.items() if room.treasure}
    assert worth == {"2": 43, "3": 0, "11": 260, "14": 380, "15": 1100}
    for label, words in {"4": "2d6 sp", "5": "200 gp", "13": "90 gp"}.items():
        assert words in offered(rooms[label], "treasure")
    assert "save vs spells" in offered(rooms["13"], "trap")
    assert [(table.die, len(table.rows)) for table in rooms["10"].tables] == [("1d4", 4)]
    (wanderers,) = dungeon.wanderers
    assert (wanderers.chance, wanderers.die, wanderers.every_turns) == (1, 6, 2)
    assert [[each.count or each.count_dice for each in row] for row in wanderers.bands] == [
        ["1d4"], ["1d6"], ["1d3"], [1], [], ["1d4"]
    ]  # fmt: skip
    assert all(room.text in MILL and not room.description for room in dungeon.rooms)


@pytest.mark.parametrize(
    ("text", "creatures"),
    [
        ("The troll dwells here with 3 giant rats.", "1 troll, 3 giant rat"),
        ("Five goblins are playing cards.", "5 goblin"),
        ("2 orcs are drinking here. 5 orcs doze on the straw.", "7 orc"),
        ("3 orcs guard the door. 2 more orcs sleep.", "5 orc"),
        ("Gnoll chief (AC 4, HD 3, hp 16, D 1d8) and 6 gnolls.", "1 gnoll chief, 6 gnoll"),
        ("A pair of wights.", "2 wight"),
        ("A dozen goblins.", "12 goblin"),
        ("A coffer holds 2,000 sp. 3 kobolds guard it.", "3 kobold"),
        ("There are 2d4 giant rats in the straw.", "2d4 giant rat"),
        ("This cave is home to an owlbear.", "1 owlbear"),
        ("In the corner sleeps an ogre.", "1 ogre"),
        ("Behind the crates, three hungry wolves lie in wait.", "3 wolf"),
        ("Four hobgoblin guards are stationed here.", "4 hobgoblin"),
        ("Encounter: Beetles, Fire (4)", "4 fire beetle"),
        ("Monsters: 2 orcs, 1 ogre and 3 goblins", "2 orc, 1 ogre, 3 goblin"),
        ("3 ghouls feast on a corpse.", "3 ghoul"),
        ("4 goblins wait here and will attack if disturbed.", "4 goblin"),
        ("Four goblins play dice.\nGoblin: AC 6, HD 1-1, D 1d6", "4 goblin"),
        ("Four goblins play dice.\n4 Goblins: AC 6, HD 1-1, D 1d6", "4 goblin"),
        ("Six zombies (AC 8, HD 2, D 1d8) stand in the niches.", "6 zombie"),
        ("Under the table are 2 mudlings (AC 8, HD 2,\nD 1d8, ML 7).", "2 mudling"),
        ("Damp.\n\n**Mudling**\nArmor Class: 7\nHit Dice: 2\nDamage: 1d6\n", "1 mudling"),
        ("\n| Name | No. | AC | HD | Dmg |\n|---|---|---|---|---|\n| Mudling | 3 | 7 | 2 | 1d6 |\n", "3 mudling"),
        ("\n| Stat | Imp |\n|--|--|\n| AC | 12 |\n| HD | 1 |\n| Number encountered | 1d4+8 |\n", "1d4+8 imp"),
        ("2 Orcs: AC 6, HD 1, D 1d6; 1 Ogre: AC 5, HD 4+1, D 1d10", "2 orc, 1 ogre"),
        ("Three skeletons stand guard here.", "3 skeleton"),
        ("A red dragon sleeps on 5,000 gp.", "1 red dragon"),
        ("An orc chief and his 4 guards.", "1 orc chief"),
        ("Dust.\nGrey Mould: AC -, HD 2, hp 9, D 1d6", "1 grey mould"),
        ("A crab spider lurks here.\nGiant Crab Spider: AC 7, HD 2, D 1d8", "1 giant crab spider"),
        ("Three thugs wait here.\nSmugglers (3): AC 7, HD 1, D 1d6", "3 smuggler"),
        ("Most of the five imps are asleep while one keeps watch.\nImps (5): AC 7, HD 1, D 1d6", "5 imp"),
        ("The little figures are Imps (3): AC 7, HD 1, D 1d6", "3 imp"),
        ("The orcs keep 2 boars (hp 9, 12) in a pen.", "2 boar"),
    ],
)
def test_plain_words_place_creatures(text, creatures):
    assert placed(room_of(text)) == creatures


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("A fresco shows a dragon.", "dragon"),
        ("A mural covers the wall. Three orcs stand over a fallen king.", "orcs"),
        ("No goblins remain, only a wolf skin cloak.", "wolf"),
        ("A statue of a minotaur.", "minotaur"),
        ("Two stone gargoyles flank the door.", "gargoyles"),
        ("A minotaur, carved in basalt.", "minotaur"),
        ("3 dead orcs.", "orcs"),
        ("3 orcs lie here.", "orcs"),
        ("3 orcs sit at a table. They have been dead for weeks.", "orcs"),
        ("A skeleton sits on the throne.", "skeleton"),
        ("Three skeletons in rags.", "skeletons"),
        ("It is said that a troll lives here.", "troll"),
        ("A troll lived here.", "troll"),
        ('A sign reads "An ogre lives here".', "ogre"),
        ("If the gong is struck, 4 orcs come.", "orcs"),
        ("If the gong is struck:\n- 4 orcs\n- an ogre", "ogre"),
        ("If the lid is lifted, 2 mummies (AC 3, HD 5+1, D 1d12) rise.", "mummies"),
        ("Touching the idol wakes the guardians.\nIf so: 2 Mudlings: AC 7, HD 2, D 1d6", "mudlings"),
        ("4 skeletons (AC 7, HD 1, D 1d6) rise if the altar is touched.", "skeletons"),
        ("At night, 3 wolves sleep here.", "wolves"),
        ("3 wolves sleep here during the day.", "wolves"),
        ("There is a 2-in-6 chance that an ogre is here.", "ogre"),
        ("An ogre (50% chance).", "ogre"),
        ("3 orcs wait in room 7.", "orcs"),
        ("The ogre from 12 keeps his beer here.", "ogre"),
        ("Either 2 ghouls or a wight.", "ghouls"),
        ("Goblins lurk here.", "goblins"),
        ("Several goblins lurk here.\nGoblin: AC 6, HD 1-1, D 1d6", "goblin"),
        ("3 fire goblins wait here.", "goblins"),
        ("2 dwarves are chained to the wall.", "dwarves"),
        ("5 marsh creepers wait here.", "marsh creepers"),
        ("5 marsh creepers.", "marsh creepers"),
        ("A grue lurks in the dark.", "grue"),
        ("The door is guarded by a snarlbeast.", "snarlbeast"),
        ("An old woman, spinning.", "woman"),
        ("Roll 1d2.\n1. 3 orcs\n2. An ogre\n", "orcs"),
        ("\n> Three orcs stand here.\n", "orcs"),
        ("If the bell rings, imps come.\nImps (5): AC 7, HD 1, D 1d6", "imps"),
        ("A shadow, long and thin.", "shadow"),
        ("A banner: a griffon.", "griffon"),
        ("There is a griffon on the shield.", "griffon"),
        ("The book contains 3 trolls.", "trolls"),
        ("A tiger, in jade.", "tiger"),
        ("Reinforcements: 6 orcs.", "orcs"),
        ("This is the lair of a troll. It is out hunting.", "troll"),
        ("An ogre is here half the time.", "ogre"),
        ("Four coffins. In each is a ghoul.", "ghoul"),
        ("A dragon sleeps here.", "dragon"),
        ("3 goblins (hp 2, 3) guard the door.", "goblins"),
        ("The door (AC 5, hp 20) is barred.", "door"),
        ("3 wolves. Only 1 is here in daytime.", "3 wolves"),
        ("Six giant rats. Two of them are dead.", "six giant rats"),
        ("An ogre lives here. The floor is filthy. He's out hunting most days.", "ogre"),
        ("8 orcs live here. Half are on patrol.", "8 orcs"),
        ("Two ghouls. Killed last session.", "two ghouls"),
        ("1d6 giant rats swim here. 50% of the time they are away.", "1d6 giant rats"),
        ("4 kobolds wait here. There are twice as many at night.", "4 kobolds"),
        ("6 skeletons. 1 per PC if the party is smaller.", "6 skeletons"),
        ("3 bandits are here. They left yesterday.", "3 bandits"),
        ("Bob (F3) lives here.", "bob"),
        ("skellies x4", "skellies"),
        ("Mother Eel 9hp, bites", "mother eel"),
        ("something with tentacles", "tentacles"),
        ("Robed soldiers fight here.\n\n### Cultist\n\nAC 7, HD 1, D 1d6", "cultist"),
    ],
)
def test_other_words_are_only_mentions(text, mention):
    room = room_of(text)
    assert (placed(room), mention in offered(room)) == ("", True)


def test_some_of_those_already_counted_are_not_added():
    room = room_of("Six goblins live here. Two goblins guard the door. Their tame wolf snores.")
    assert (placed(room), offered(room)) == ("6 goblin", "two goblins | wolf")


def test_more_of_them_are_offered_and_what_some_of_them_do_changes_nothing():
    room = room_of("2 goblins hide here. One of them is asleep. 3 more wait in the loft.")
    assert (placed(room), [each.creatures[0].count for each in room.mentions]) == ("2 goblin", [3])


def test_others_of_a_kind_that_is_placed_are_not_lost():
    room = room_of("6 orcs and their chief (hp 15). 3 swamp orcs keep apart. Plate mail (AC 3) hangs on a peg.")
    assert (placed(room), room.creatures[0].hp, offered(room)) == ("6 orc", [], "their chief | 3 swamp orcs")


def test_hit_points_alone_go_with_the_bestiarys_numbers():
    (minotaur,) = room_of("The minotaur (hp 28).").creatures
    assert (minotaur.hp, minotaur.hd) == ([28], "6")


def test_a_stat_block_takes_its_powers_from_the_lines_below_and_leaves_the_rooms():
    room = room_of(
        "Dust.\n2 Mudlings: AC 7, HD 2, #AT 1, D 1d6, MV 90'\nSpit: save vs poison or die.\nChest: 50 gp\nA wolf?"
    )
    assert (room.creatures[0].abilities, room.treasure.gp, offered(room)) == (
        ["Spit: save vs poison or die"],
        50,
        "wolf",
    )
    with library.playing(finding.find("mork-borg")):
        (band,) = room_of("Two imps lurk here.\nImp\nHP 6 Morale 7 Hide -d2\nFork d8").creatures
    assert (band.count, band.attacks[0].damage) == (2, "1d8")


def test_these_are_those_of_the_title():
    text = "7. Hall: Empty.\n8. STIRGE ROOST: There are 9 of these pests here: (AC 7, HD 1*, hp 2 each, D 1-3, ML 9)."
    (band,) = read_key(text).dungeon.rooms[1].creatures
    assert (band.name, band.count, band.hp) == ("Stirge", 9, [2] * 9)


def test_an_appendix_gives_numbers_and_places_nobody():
    text = "1. Pool: 3 mudlings wait here.\n2. Hall: Empty.\n\nNew Monsters\n\nMudling: AC 3, HD 2, D 1d6"
    pool, hall = read_key(text).dungeon.rooms
    assert (placed(pool), pool.creatures[0].ac, placed(hall), hall.text) == ("3 mudling", 3, "", "Empty.")


@pytest.mark.parametrize("game", [each.name for each in library.games()])
def test_every_game_has_its_own_stat_lines_and_bestiary(game):
    with library.playing(finding.find(game)):
        for known in Bestiary().of_the_game()[:12]:
            own = known.model_copy(update={"note": "", "abilities": [], "tags": [], "treasure": "", "spells": []})
            numbers = write_stat_line(own).partition(": ")[2]
            for text in (f"Dust. 3 Mudlings: {numbers}", f"Three mudlings ({numbers}) wait here."):
                (band,) = room_of(text).creatures
                assert (band.name.lower(), band.count, band.ac) == ("mudling", 3, known.ac), text
                assert [each.damage for each in band.attacks] == [each.damage for each in known.attacks], text


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("Trap: falling block, 25% chance, 2d6 damage.", "25-in-100; 2d6 damage, no save"),
        ("A tripwire. Save vs. breath or take 2d4 damage.", "save against breath or 2d4 damage"),
        ("Pit trap, 1-in-6 to notice, 1d6 damage.", None),
        ("Trap: 3 darts, 1d4 damage each.", None),
        ("Trap: a pit, 1d6 damage, and the lid locks for 2 turns.", None),
        ("A dart trap (1d4 damage), long since sprung.", None),
        ("Trap: a spear attacks as a 3 HD monster, 1d6 damage.", None),
        ("The trap in room 9 does 1d6 damage.", None),
        ("A pit trap.", None),
        ("Trap: spear, 1d8 damage. Hits the first two in line.", None),
        ("The steps turn into a slide.", None),
        ("The water burns, 1d4 per round.", None),
        ("Pit trap, 1d6 damage. Triggers on 3-4 on a d6.", None),
        ("Trap: falling block, 2d6 damage. It has already been triggered.", None),
        ("Trap: pit, 2d6 damage. The walls are smooth. Spikes add 1d6.", None),
    ],
)
def test_a_trap_is_read_whole_or_offered(text, played):
    room = room_of(text)
    assert [as_played(each) for each in room.traps] == [played] * bool(played)
    assert bool(offered(room, "trap")) == (not played)


@pytest.mark.parametrize(
    ("text", "gp"),
    [
        ("A chest holds 1,000 gp.", 1000),
        ("Treasure: two rubies (50 gp each) and 100 sp.", 110),
        ("The urn contains a torc worth 80 gp.", 80),
        ("Three urns each hold 50 gp.", 0),
        ("The hermit pays 50 gp for a pearl.", 0),
        ("The chest once held 500 gp.", 0),
        ("A box holds 500 gp. The coins are fake.", 0),
        ("A sack holds 2d6 gp.", 0),
        ("5 gp full board", 0),
    ],
)
def test_treasure_is_read_whole_or_offered(text, gp):
    room = room_of(text)
    assert (room.treasure.gp, bool(offered(room, "treasure"))) == (gp, not gp)


def test_what_is_offered_says_what_placing_it_gives():
    (mention,) = room_of("Under a loose slab lie 90 gp, and next to them a jade comb (20 gp).").mentions
    assert mention.treasure.gp == 110


PIECES = (
    *("3", "a", "the", "orcs", "ogre", "(", ")", "AC 6", "HD 1", "hp 4, 2", ":", ".", ",", ";", "\n", "\n> ", "\n- "),
    *("d0", "0", "1d6", "Trap", "save vs", "50 gp", "|", "\n| ", "§", "(as area 1", "**", "\n1. ", "of these", "½"),
)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=16))
def test_any_words_keep_their_rooms(pieces):
    text = f"## 1. Hall\n{' '.join(pieces)}\n## 2. Cell\nAn ogre."
    hall, cell = read_key(text, is_certain=True).dungeon.rooms
    assert (hall.name, cell.text) == ("Hall", "An ogre.")


def test_treasure_that_a_summary_lists_again_is_not_offered_too():
    room = room_of("Under a stone lie 300 gp. Under the bed lie 20 gp.\n\nTreasure: 300 gp.")
    assert (room.treasure.gp, offered(room, "treasure")) == (300, "under the bed lie 20 gp.")


@pytest.mark.parametrize("after", ["Already looted.", "A second sack holds the same."])
def test_the_next_sentence_can_put_treasure_in_doubt(after):
    room = room_of(f"A sack holds 100 gp. {after}")
    assert (room.treasure.gp, offered(room, "treasure")) == (0, "a sack holds 100 gp.")


def test_whoever_keeps_a_creature_company_is_offered():
    room = room_of("An ogre sleeps here with his wife.")
    assert (placed(room), offered(room)) == ("1 ogre", "wife")


def test_one_tap_does_not_place_only_a_part_of_the_treasure():
    (mention,) = room_of("Under a stone lie 30 gp and some old spellbooks.").mentions
    assert mention.treasure is None


def test_prose_that_places_a_creature_keeps_the_hit_points_of_its_stat_line():
    (ogre,) = room_of("An ogre lurks above the door.\n\nOgre: AC 5, HD 4+1, D 1d10\nHP 19 ☐☐☐☐☐").creatures
    assert ogre.hp == [19]


def test_hit_points_on_a_line_each():
    (band,) = room_of("4 Kobolds: AC 13, HD 1d4 hp, Dam 1d6\nHP 4 ☐☐☐☐\n   3 ☐☐☐\n   2 ☐☐\n   1 ☐").creatures
    assert band.hp == [4, 3, 2, 1]


@pytest.mark.parametrize("head", ["Brother Mulch (Clr3)", "Brother Mulch, Human Cleric 3"])
def test_a_class_beside_the_name(head):
    (mulch,) = room_of(f"{head}: HP 14; AC 4[15]; Atk mace (1d6)").creatures
    assert (mulch.name, mulch.character_class, mulch.level) == ("Brother Mulch", "cleric", 3)


def test_a_power_after_numbers_in_brackets():
    (eel,) = room_of("A Giant Eel (AC 6, HD 2, D 1d8) lurks here. Special: regenerates 2.").creatures
    assert eel.abilities == ["regenerates 2"]


@pytest.mark.parametrize("whom", ["her", "him", "their hoard"])
def test_those_who_guard_someone_are_no_guards(whom):
    room = room_of(f"2 skeletons guard {whom}.")
    assert ([each.count for each in room.creatures], offered(room, "creature")) == ([2], "")


def test_a_plus_before_a_things_name():
    hoard = room_of("Treasure: 120 gp, +1 dagger.").treasure
    assert (hoard.gp, [each.name for each in hoard.finds]) == (120, ["+1 dagger"])
    assert not offered(room_of("A tripwire fires a crossbow (attacks at +1, 1d6 damage)."), "treasure")


@pytest.mark.parametrize(
    ("text", "gp"), [("Under the bones are 300 sp and a +1 mace.", 30), ("Treasure: comb (9 gp), Book (Sleep).", 9)]
)
def test_treasure_that_is_nearly_plain_can_be_placed_with_a_tap(text, gp):
    room = room_of(text)
    assert (room.treasure.gp, room.mentions[0].treasure.gp) == (0, gp)


def test_a_trap_that_opens_on_a_roll():
    (pit,) = room_of("A pit trap opens on 1-2 on 1d6; save vs. Death Ray or fall for 1d6 points of damage.").traps
    assert (pit.chance, pit.effect.save, pit.effect.damage) == ("2-in-6", "death", "1d6")


@pytest.mark.parametrize(
    ("listed", "ways"),
    [("Exits: 2, 3", [2, 3]), ("Exits: 2", []), ("Door north to 2, down to 3", [2, 3]), ("Add to 2", [])],
)
def test_exits_in_few_words(listed, ways):
    gate = read_key(f"1. Gate: {listed}.\n2. Hall: Empty.\n3. Cell: Damp.").dungeon.rooms[0]
    assert [each.to for each in gate.exits] == ways


@pytest.mark.parametrize(
    ("after", "is_its_own"),
    [
        (" Hit only by silver or magic weapons.", True),
        ("\nHit only by silver or magic weapons.", True),
        ("\nSpecial: Howls. Its howl stuns for 1 round.", True),
        (" Save vs poison or die.", False),
        ("\n\nImmune to fire.", False),
    ],
)
def test_a_power_in_the_sentence_after_a_stat_line(after, is_its_own):
    room = room_of(f"Goose King: AC 5, HD 3, D 1d6, ML 12.{after}")
    assert bool(room.creatures[0].abilities) == is_its_own
    assert not (is_its_own and room.mentions)


@pytest.mark.parametrize(("rest", "placed"), [("squat round a fire", 1), ("come in one round", 0)])
def test_round_is_not_always_a_time(rest, placed):
    assert len(room_of(f"6 goblins (AC 6, HD 1-1) {rest}.").creatures) == placed


def test_the_title_of_a_stat_block_is_no_second_creature():
    room = room_of("The Weeping Maggot\nAC 5, HD 3, hp 20")
    assert ([each.hp for each in room.creatures], room.mentions) == ([[20]], [])


def test_a_wands_charges_are_no_price():
    assert room_of("Treasure: 20 gp and a wand of cold (7 charges).").treasure.gp == 20


def test_a_trap_that_names_a_test_and_its_cause():
    (scythe,) = room_of("Trapped wardrobe: test Agility DR14 or d8 damage from a scythe.").traps
    assert (scythe.effect.difficulty, scythe.effect.damage) == (14, "1d8")
