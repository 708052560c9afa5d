import pytest

from sawbones.campaign import kept_dungeons
from sawbones.campaign.game import OWN_TABLES
from sawbones.campaign.importing import forget
from sawbones.campaign.kit_state import kit_of
from sawbones.catalog.random_table import RandomTable, Row
from sawbones.combat.stats.statblock import StatBlock
from sawbones.kit import dungeons
from sawbones.kit.activities import Activity
from sawbones.kit.encounters import meeting
from sawbones.kit.kit import Kit
from sawbones.text.durations import DAY, HOUR

START = 8 * HOUR


@pytest.fixture
def party(referee):
    referee.do("add party Rolf: AC 4, hp 20, MV 120'", "add party Wren: AC 7, hp 6, MV 90'")
    return referee


@pytest.mark.parametrize(
    ("before", "journey", "hours"),
    [
        ((), "journey 18 plains", 8),  # 90' is 18 miles a day
        ((), "journey 27 miles by road", 8),
        ((), "journey 18 forest", 24 + 4),  # 12 miles a day, with a night between
        (("away Wren",), "journey 24 plains", 8),
        (("give Wren asleep",), "journey 12 plains", 8),  # on a stretcher
        (("give Rolf lame, movement -50%",), "journey 12 plains", 8),
    ],
)
def test_a_journey_goes_at_the_pace_of_the_slowest(party, before, journey, hours):
    assert "reaches" in party.do(*before, journey)
    assert party.table.clock == START + hours * HOUR


@pytest.mark.parametrize("seed", range(5))
def test_an_interrupted_journey_takes_no_longer_in_all(party, seed):
    told, halts = party.do("wander on plains chance=6", "journey 45 plains", seed=seed), 0
    while "reaches" not in told:
        assert "kit/meeting" in party.state()
        told, halts = party.do("journey", seed=seed + halts), halts + 1
    assert halts >= 6
    assert party.table.clock == START + 2 * DAY + 4 * HOUR


def test_a_wanderer_cuts_a_rest_short_and_nobody_heals(party):
    told = party.do("hit Rolf 10", "wander on forest chance=6", "rest 1 week")
    assert "cut short" in told and party.table.clock <= START + 16 * HOUR and party["Rolf"].hp == 10
    assert "cut short" not in party.do("wander off", "rest 1 week")


def test_underground_something_comes_about_every_two_hours(party):
    party.do("wander on")
    for seed in range(150):
        assert "Encounter" in party.do("wait 30 days", seed=seed)
    assert 1.6 < (party.table.clock - START) / HOUR / 150 < 2.4


def test_wanderers_come_from_the_prepared_list_only_in_its_own_terrain(party):
    party.do("prepare forest")
    first = party.state()["kit/draft/prepared"]["results"][0]
    party.do("wander now swamp", seed=2)
    assert len(party.state()["kit/draft/prepared"]["results"]) == 20
    party.do("wander now forest")
    assert party.state()["kit/meeting"]["encounter"] == first
    assert len(party.state()["kit/draft/prepared"]["results"]) == 19


def test_two_groups_get_a_side_each_under_the_foes_rule(party):
    party.do("add foes goblin", "rule foes minus-ten", "remove goblin", "encounter forest groups=2")
    groups = party.state()["kit/meeting"]["encounter"]["groups"]
    party.do("encounter fight", seed=3)
    with party.campaign.reading() as game:
        foes = [each for each in game.creatures if not game.is_ally(each)]
        rules = {game.rule(game.table.sides[each.side].rule).name for each in foes}
    assert [each.hp for each in foes] == groups[0]["block"]["hp"] + groups[1]["block"]["hp"]
    assert len({each.side for each in foes}) == 2 and rules == {"minus-ten"} and party.table.fight


def test_a_room_keeps_its_monsters_until_they_are_beaten_and_gives_its_treasure_once(party):
    party.do("generate dungeon rooms=4", "keep dungeon", "room 4", "encounter pass", "room 3")

    def lair():
        return party.state()["kit/room/1/4"]

    worth = lair()["treasure"]["gp"]
    party.do("room 4", "encounter fight")
    assert {each.side for each in party.campaign.creatures()} == {"party", "foes"}  # the boss and guards are as one
    party.do("kill foes", "end", "room 4 take to Rolf")
    assert party.table.gold_won == int(worth) and party["Rolf"].gold > 0
    assert lair()["encounter"] is None and lair()["treasure"]["gp"] == 0
    assert party.table.clock == START + HOUR // 2


def give_table(referee, name, text):
    table = RandomTable(name=name, die="1d2", rows=[Row(low=1, high=2, text=text)])
    referee.campaign.apply("import", lambda play: play.put(OWN_TABLES + name, table))


def test_setting_out_keeps_the_wandering_table_just_chosen_but_not_one_from_the_last_place(party):
    give_table(party, "moor", "1 troll")
    assert "troll" in party.do("wander on dungeon table=moor chance=6", "journey 60 hills").lower()
    told = party.do("wander off", "journey 3 road")
    assert "usual ones again" in told and party.state()["kit/whereabouts"]["table"] == ""


@pytest.mark.parametrize(("row", "removed"), [("1 troll", True), ("9999 goblins", False)])
def test_a_wandering_table_that_is_gone_or_cannot_be_used_does_not_block_rest(party, row, removed):
    give_table(party, "moor", row)
    party.do("wander on forest table=moor chance=6")
    if removed:
        forget(party.campaign, OWN_TABLES + "moor")
    told = party.do("rest 1 week")
    assert "Encounter" in told and party.state()["kit/meeting"]["encounter"]["table"] != "moor"


def test_setting_out_again_goes_on_from_where_the_party_halted(party):
    assert "reaches" not in party.do("wander on plains chance=6", "journey 36 plains to the mill")
    assert "goes on" in party.do("wander off", "journey 36 plains to the mill")
    assert party.table.clock == START + DAY + 8 * HOUR


def test_journeys_on_one_day_share_its_eight_hours(party):
    party.do("journey 13.5 plains", "journey 9 plains")  # six hours, then two today and two tomorrow
    assert party.table.clock == START + DAY + 2 * HOUR
    party.do("wait 21 hours", "journey 18 plains")  # an early start, after a night's rest
    assert party.table.clock == START + 2 * DAY + 7 * HOUR


def test_a_rooms_survivors_stay_in_the_key_with_their_wounds(party):
    def put_orcs(play):
        room = kept_dungeons.room(play, 2)
        band = StatBlock(name="Orc", count=4, hd="1", hp=[5, 6, 7, 8])
        room.encounter = meeting(kit_of(play), "", [0, ", at dice"], Activity(["at dice"]), [band], False)

    def key():
        met = party.state()["kit/room/1/2"]["encounter"]
        return met and (met["summary"], met["groups"][0]["block"]["hp"])

    party.do("generate dungeon rooms=4", "keep dungeon")
    party.campaign.apply("stock", put_orcs)
    party.do("room 2", "encounter fight", "kill Orc 1", "surrender Orc 2", "hit Orc 3 4", "end")
    assert key() == ("2 orcs, left from the fight.", [3, 8])
    party.do("room 2 fight", "hit Orc 4 1", "end")
    assert "Orc 3 and Orc 4 stay in room 2" in party.do("room 1")
    assert key() == ("2 orcs, left from the fight.", [3, 7])
    party.do("room 2", "encounter fight")
    with party.campaign.reading() as game:
        fighters = [each for each in map(game.creature, game.table.fight.joined) if not game.is_ally(each)]
    assert [each.hp for each in fighters] == [3, 7]
    party.do(*(f"kill #{each.id}" for each in fighters), "end")
    assert key() is None


@pytest.mark.parametrize("seed", range(8))
def test_a_rooms_monsters_stand_inside_it(seed):
    kit = Kit(seed)
    site = dungeons.dungeon(kit, rooms=12)
    dungeons.refill(kit, site, 12)
    restocked = site.model_copy(deep=True)
    for room in restocked.rooms:
        dungeons.restock_room(kit, restocked, room)
    for each in (site, restocked):
        for room, place in zip(each.rooms, each.plan.places, strict=True):
            assert not room.encounter or 0 < room.encounter.distance <= min(place.width, place.depth)


def test_a_party_that_runs_stays_on_the_table_and_shakes_off_its_foes(party):
    party.do("add foes ogre", "add foes 2 orcs", "fight", "kill Orc 1", "flee party", "end", "clear")
    told = party.do("regroup")
    assert "Rolf and Wren regroup" in told and "Ogre and Orc 2 are shaken off" in told
    party.do("add foes goblin", "fight")
    assert party.table.fight.joined == [party[name].id for name in ("Rolf", "Wren", "Goblin")]
    assert "Ogre" not in party.do("end", "xp 10")


def test_foes_stay_if_someone_stood_firm(party):
    assert party.do("add foes ogre", "fight", "flee Wren", "end", "regroup").endswith("Wren is back.")


def test_an_evening_that_opens_with_a_rest_has_it_on_its_day(party, sawbones):
    party.do("wait 5 days", "evening", "hit Rolf 1", "rest 2 days", "say They set out.")
    story = sawbones("writeup", party.campaign.path)
    assert "Day 6\n\nThe party rests for 2 days." in story and "Day 1\n" not in story
