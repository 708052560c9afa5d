import json

import pytest
from refereeing import Referee

from sawbones.campaign import Campaign, archive, kept_dungeons
from sawbones.campaign.adventure.keeping import keep_dungeon
from sawbones.campaign.exporting import export
from sawbones.campaign.journal import article
from sawbones.campaign.journal.writeup import write_up
from sawbones.campaign.state import Order
from sawbones.catalog.bestiary import muster
from sawbones.errors import Refusal
from sawbones.keys.reading import read_key
from sawbones.kit import traps
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.kit import Kit
from sawbones.kit.rooms import Mention, Room
from sawbones.kit.treasure import Treasure
from sawbones.rules import library
from sawbones.rules.games import load_game, playing

TURN = 600
WANDERERS = "Wanderers (1d2)\n1. 3 kobolds\n2. Chanting."


@pytest.fixture
def crypt(referee):
    referee.do("add party Rolf: AC 4, HD 1, hp 6, D 1d8", "add party Wren: AC 7, HD 1, hp 4", "rule party bx")
    referee.do("dungeon new Crypt", "room add Gate", "room add Den creatures=2 Orcs: AC 6, HD 1, hp 5, 7, D 1d6")
    referee.do("room add Pit effect=2d6 damage chance=2-in-6 treasure=30 gp, 2 rubies (50 gp each)")
    referee.do("room add 2:1 Stair creatures=1d4 goblins")
    return referee


def room(referee, label):
    with referee.campaign.reading() as game:
        return kept_dungeons.room_called(game, label)


def send(referee, verb, **fields):
    return str(referee.campaign.send(Order(verb=verb, fields=fields), seed=1))


def test_a_label_that_two_levels_share_means_the_one_on_the_partys_level(crypt):
    assert "Gate" in crypt.do("room 1")
    assert "Room 2:1, Stair" in crypt.do("room 2:1")
    assert "Back in room 2:1" in crypt.do("room 1")
    assert "Den" in crypt.do("room 2") and "Gate" in crypt.do("room 1")
    with pytest.raises(Refusal, match="Level 1 has a room 3 already"):
        crypt.do("room 2 edit label=3")
    assert "Den" in crypt.do("edit room 2 label=2A", "room 2a")


def test_a_trap_rolls_its_chance_and_then_kills_the_one_in_front_by_the_death_rule(crypt):
    assert "does not go off" in crypt.do("room 3 spring --rolls 3")
    crypt.do("rank party: Wren / Rolf", "room 3 spring --rolls 2,4")
    assert (crypt["Wren"].state, crypt["Rolf"].hp) == ("dead", 6)
    with pytest.raises(Refusal, match="no trap set"):
        crypt.do("room 3 spring")
    crypt.do("rule party minus-ten", "room 3 reset", "room 3 spring on Rolf surely --rolls 9")
    assert (crypt["Rolf"].hp, crypt["Rolf"].state) == (-3, "dying")


def test_each_victim_saves_for_half_of_one_roll_with_real_dice(crypt):
    crypt.do("room 3 edit effect=save against breath or 1d6 damage, half on a save victims=2 chance=")
    assert crypt.campaign.do("room 3 spring --rolls 3", ask=True).question.text.startswith("Rolf")
    crypt.do("20", "1", ask=True)
    assert (crypt["Rolf"].hp, crypt["Wren"].hp) == (5, 1)


def test_new_words_for_a_trap_leave_it_to_the_referee(crypt):
    assert "Yours to play: A rake." in crypt.do("room 3 edit trap=A rake.", "room 3 spring")
    assert crypt["Rolf"].hp == 6
    with pytest.raises(Refusal, match="Cannot play"):
        crypt.do("room 3 edit effect=1d6 damage and a nasty fright")


@pytest.mark.parametrize("game", library.games(), ids=lambda game: game.name)
def test_every_game_plays_every_generated_trap_and_a_typed_room(tmp_path, game):
    with Campaign.create(tmp_path / "game.sawbones", game) as campaign:
        referee = Referee(campaign)
        campaign.store.db.execute("PRAGMA synchronous = OFF")
        referee.do("generate character", "keep character", "dungeon new Pits", "generate monster")
        with campaign.playing():
            kit = Kit(1)
            made = {each.name: each for each in (traps.trap(kit, 1) for _ in range(100)) if each.effect}
            assert all(traps.read_effect(traps.effect_in_words(each)) == each.effect for each in made.values())
        assert len(made) == 12
        campaign.apply("key", lambda play: kept_dungeons.put_room(play, Room(number=1, traps=list(made.values()))))
        for number in range(1, 13):
            told = referee.do(f"room 1 spring {number} surely").splitlines()
            assert len(told) > 1 and told[0].startswith("A trap")
            referee.do("undo")
        name = referee.state()["kit/draft/monster"]["results"][0]["block"]["name"]
        referee.do(f"room add creatures=2 {name}", "room 2", "room 2 fight")
        assert referee.table.fight and len(campaign.creatures()) == 3


def generated_traps(game):
    with playing(load_game(game)):
        kit = Kit(1)
        return {each.name: traps.as_played(each) for each in (traps.trap(kit, 1) for _ in range(100))}


@pytest.mark.parametrize(
    ("game", "roll"),
    [("bx", "save against paralysis"), ("shadowdark", "DEX check (difficulty 12)"), ("cairn", "DEX save")],
)
def test_a_trap_is_shown_with_the_roll_that_its_game_makes(game, roll):
    assert generated_traps(game)["falling block"] == f"2-in-6; {roll} or 1d6 damage"


def test_a_trap_whose_save_the_game_lacks_is_left_to_the_referee(tmp_path):
    (tmp_path / "bare.rule").write_text('game "Bare"\nscores:\n    names: STR\nfalling:\n    party: bx\n    foes: bx\n')
    made = generated_traps(tmp_path / "bare.rule")
    assert (made["gas"], made["pit"]) == ("2-in-6", "2-in-6; 1d6 damage, no save")


def test_creatures_are_rolled_once_and_stay_out_of_the_bestiary(crypt):
    assert room(crypt, "2:1").bands[0].count_dice == "1d4"
    crypt.do("room 2:1")
    first = room(crypt, "2:1").bands
    crypt.do("room 2", "room 2:1", seed=7)
    assert room(crypt, "2:1").bands == first and not any(key.startswith("monster/") for key in crypt.state())


def test_two_rooms_in_one_fight_each_keep_their_own_survivors(crypt):
    crypt.do("room 1 edit creatures=2 Rats: AC 7, HD 1, hp 3, 4, D 1d3", "room 2", "room 2 fight", "room 1 fight")
    with pytest.raises(Refusal, match="in the fight"):
        crypt.do("room 2 edit creatures=ogre")
    crypt.do("kill Orc 1", "hit Orc 2 2", "kill Rat 2", "end", "room 3")
    assert [room(crypt, label).bands[0].hp for label in "12"] == [[3], [5]]
    crypt.do("room 2", "room 2 fight")
    crypt.do(f"kill #{crypt.campaign.creatures()[-1].id}", "end", "room 3")
    assert "Encounter" not in crypt.do("room 2")


def test_what_was_taken_and_noted_is_in_the_json_export(crypt, tmp_path):
    crypt.do("room 3 take to Wren", "room 3 note Wren owes Rolf.", "room 3 note Spiked shut.")
    archive.make_campaign(
        tmp_path / "copy.sawbones", archive.read_archive(archive.as_json(crypt.campaign).encode(), "x")
    )
    with Campaign(tmp_path / "copy.sawbones") as copy:
        pit = room(Referee(copy), "3")
    assert (pit.taken.gp, pit.treasure.gp, pit.notes) == (130, 0, "Wren owes Rolf.\nSpiked shut.")


def test_a_mention_counts_only_once_it_is_placed(crypt):
    mentions = [
        Mention(kind="creature", words="the ogre", creatures=[muster("ogre")]),
        Mention(kind="creature", words="a red dragon"),
        Mention(kind="treasure", words="45 gp", treasure=Treasure(coins={"gp": 45})),
        Mention(kind="trap", words="a loose step"),
    ]
    crypt.campaign.apply("key", lambda play: kept_dungeons.room(play, 2).mentions.extend(mentions))
    assert "ogre" not in crypt.do("room 2")
    crypt.do("room 2 place 1", "room 2 dismiss 2", "room 2 place 3", "room 2 place as 1d4 damage")
    with pytest.raises(Refusal, match="placed already"):
        crypt.do("room 2 place 1")
    crypt.do("encounter fight")
    assert [each.name for each in crypt.campaign.creatures()[2:]] == ["Orc 1", "Orc 2", "Ogre"]
    den = room(crypt, "2")
    assert (den.treasure.gp, den.traps[0].effect.damage, den.open_mentions) == (45, "1d4", [])


@pytest.mark.parametrize("stance", ["friendly", "avoided"])
def test_a_friendly_or_avoided_room_offers_no_fight_unasked(crypt, stance):
    assert "Encounter" not in crypt.do(f"room 2 {stance}", "room 2")
    crypt.do("room 2 fight")
    assert crypt.table.fight and not room(crypt, "2").stance


def test_a_rooms_table_takes_a_real_die(crypt):
    send(crypt, "room", number="1", deed="edit", changes={"tables": "Font (1d4)\r\n1-3. Sweet.\r\n4. Turn blue."})
    assert crypt.do("room 1 roll --rolls 4") == "Font, 4: Turn blue."


def test_the_dungeons_own_wanderers_follow_the_party_in_and_stay_behind(crypt):
    send(crypt, "dungeon edit", changes={"wanderers": WANDERERS, "chance": "8-in-8", "turns": "1"})
    assert "Wanderers, 8-in-8 every" in crypt.do("room 1")
    met = set()
    for seed in range(8):
        crypt.do("wait 3 turns", seed=seed)
        met.add(crypt.state()["kit/meeting"]["encounter"]["summary"])
    assert met == {"3 kobolds.", "Chanting."}
    assert (
        "Encounter"
        not in crypt.do("dungeon new Annex", "room add", "room 1", "dungeon leave", "wait 1 day").split("comes out")[1]
    )


def test_players_hear_only_what_is_read_aloud(crypt):
    changes = {"name": "SECRET", "text": "SECRET\nplans", "description": "A dusty\nhall.", "trap": "SECRET"}
    send(crypt, "room", number="3", deed="edit", changes=changes | {"tables": "SECRET (1d2)\n1. SECRET\n2. SECRET"})
    crypt.do("dungeon edit text=SECRET", "room 3", "room 3 note SECRET", "room 3 roll", "room 3 spring", "room 3 take")

    def public():
        return " ".join(line.public for line in crypt.campaign.log()) + article.markdown(
            write_up(crypt.campaign, True, False)
        )

    assert "SECRET" not in public() and "dusty" not in public()
    crypt.do("room 3 aloud")
    assert public().count("A dusty hall.") == 2 and room(crypt, "3").text == "SECRET\nplans"


def test_a_typed_rooms_text_is_read_as_a_key_is(crypt):
    crypt.do("room add 2:2 text=4 goblins live here. A painting shows an ogre.")
    typed = room(crypt, "2:2")
    assert [(each.name, each.count) for each in typed.bands] == [("Goblin", 4)]
    assert [each.creatures[0].name for each in typed.open_mentions] == ["Ogre"]


def test_an_exported_key_reads_back_with_what_was_added_to_its_words(crypt):
    send(crypt, "room", number="1", deed="edit", changes={"description": "An arch.\nIvy.", "text": "It is *cold*."})
    send(crypt, "dungeon edit", changes={"wanderers": WANDERERS, "chance": "2-in-6", "turns": "3"})
    read = read_key(export(crypt.campaign, "key").text).dungeon
    gate, den, pit, stair = read.rooms
    assert (read.name, gate.description, gate.text) == ("Crypt", "An arch.\nIvy.", "It is *cold*.")
    assert (den.creatures[0].hp, stair.level, stair.label, stair.creatures[0].count_dice) == ([5, 7], 2, "1", "1d4")
    assert (pit.traps[0].chance, pit.traps[0].effect.damage, pit.treasure.gp) == ("2-in-6", "2d6", 130)
    assert [(each.chance, each.every_turns, each.bands[0][0].count) for each in read.wanderers] == [(2, 3, 3)]


def test_a_removed_room_takes_the_ways_to_it_along(crypt):
    crypt.do("room 1 edit exits=door north to 2, 3", "room 2 remove")
    assert "Exits: to 3." in crypt.do("dungeon")
    assert "door north to 2" in crypt.do("undo", "dungeon")


def test_a_tap_rewrites_only_its_own_room(crypt):
    rooms = [Room(number=at + 1, label=str(at % 50 + 1), level=at // 50 + 1, text="Dust. " * 50) for at in range(500)]
    crypt.campaign.apply("key", lambda play: keep_dungeon(play, Dungeon(name="Deep", rooms=rooms)))
    start = crypt.table.clock
    crypt.do("room 7:20", "room 21", "room 21 cleared")
    changed = [set(json.loads(each.changes)) for each in crypt.campaign.store.events("done", 2)]
    assert changed == [{"kit/room/2/321"}, {"kit/dungeon/2", "table"}] and crypt.table.clock == start + 2 * TURN


def test_a_party_that_all_fled_regroups_in_the_room_that_it_enters(referee):
    referee.do("add party Rolf: hp 9", "dungeon new Crypt", "room add Gate", "room add Den creatures=2 orcs")
    referee.do("room 2", "room 2 fight", "flee party", "end", "room 1")
    assert referee["Rolf"].standing.is_active
    referee.do("room 2", "room 2 fight")
    assert referee.table.fight


def test_any_mangled_thing_is_refused_as_the_export_is_read(crypt):
    crypt.do("upkeep board on", "generate village", "room 2", "encounter fight")
    document = json.loads(archive.as_json(crypt.campaign)) | {"events": []}
    things = document["things"]
    archive.read_archive(json.dumps(document).encode(), "x")
    spoilt = [things | {key: {field: [[7]] for field in things[key]}} for key in things]
    spoilt += [things | {"town": {"in_care": [99]}}, {key: things[key] for key in things if key != "kit/room/1/3"}]
    for each in spoilt:
        with pytest.raises(Refusal, match="x was not imported"):
            archive.read_archive(json.dumps(document | {"things": each}).encode(), "x")


@pytest.mark.parametrize("words", ["Treasure: 20 gp. 1 XP.", "Treasure: 20 gp, 1 XP.", "Treasure: 20 gp (1 XP)."])
def test_a_treasures_experience_is_owed_and_the_count_starts_again_at_each_level(referee, words):
    referee.do("game shadowdark", "add party Ann: level 1 thief, AC 12, HP 4", "xp 9", "dungeon new Cellars")
    referee.do(f"room add Vault text={words}", "room 1 take")
    assert referee.table.gold == 20
    assert "making 10. Ready" in referee.do("xp")
    referee.do("level Ann")
    with pytest.raises(Refusal, match="Ann has 0 XP, and needs 20"):
        referee.do("level Ann")
    assert "finds 3 XP" in referee.do("treasure 3 XP")


def test_a_trap_has_one_heading(crypt):
    crypt.do("room 1 edit trap=Trap: the urn bites.")
    assert room(crypt, "1").traps[0].words == "the urn bites."
