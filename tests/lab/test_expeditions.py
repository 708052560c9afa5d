from collections import Counter

import pytest

from sawbones.catalog.bestiary import muster
from sawbones.combat.specials.general import GeneralPower
from sawbones.errors import Refusal
from sawbones.kit.dungeons import dungeon
from sawbones.kit.kit import Kit
from sawbones.kit.travel import wandering_check
from sawbones.lab import adventures
from sawbones.lab.adventures import Adventure, Foes, Room, Trap, Wandering
from sawbones.lab.expeditions import Expedition, TurnBack, explore
from sawbones.lab.fight_files import parse_fight
from sawbones.lab.fights import present_party
from sawbones.lab.threats import threat

NEVER = TurnBack(losses=0, hp_percent=0)
# Both hit on anything but a 1. The imp dies of any blow, and does 1 point.
HERO, IMP = "Hero: AC 9, hp {}, THAC0 5, D 1d6", "Pest: AC 9, hp 1, THAC0 5, D 1"
PARTY = ("Rolf: AC 4, hp 8, D 1d8", "Wren: AC 5, hp 6, D 1d6", "Osk: cleric 2, AC 4, hp 9, spells: cure light wounds")


def party(*members, rule="bx", more="", folder=None):
    own = f'[[side]]\nname = "party"\nrule = "{rule}"\nmembers = {list(members)}\n{more}\n'
    return parse_fight(f'morale = false\n{own}[[side]]\nname = "foes"\nrule = "bx"\nmembers = ["orc"]', folder=folder)


def foes(line, surprised=(False, False)):
    return Foes(bands=[muster(line)], surprised=surprised)


def go(who, rooms, turn_back=NEVER, count=20_000, **more):
    keyed = [each if isinstance(each, Room) else Room(number=at, foes=each) for at, each in enumerate(rooms, 1)]
    adventure = Adventure(name="Test", rooms=keyed, **more)
    return explore(Expedition(party=who, adventure=adventure, turn_back=turn_back, count=count, seed=1))


def after_a_pest(hit_points):
    """The chances of each total of hit points after one fight, worked out round by round."""
    fighting, done = Counter(hit_points), Counter()
    for _ in range(20):
        before, fighting = fighting, Counter()
        for hp, chance in before.items():
            for kills, of_killing in ((True, 0.95), (False, 0.05)):
                struck = 0.95 * (21 / 36 if kills else 1)  # unless the hero rolled higher, and killed it
                for left, of_that in ((hp - 1, struck), (hp, 1 - struck)):
                    (done if kills or not left else fighting)[left] += chance * of_killing * of_that
    return done


def test_wounds_carry_from_room_to_room():
    report, alive = go(party(HERO.format(3)), [foes(IMP)] * 6), {3: 1.0}
    deaths = {}
    for room in report.rooms:
        assert room.entered.value == pytest.approx(sum(alive.values()), abs=0.012)
        alive = after_a_pest(alive)
        deaths[room.room] = alive.pop(0, 0)
        assert room.any_death.value == pytest.approx(deaths[room.room], abs=0.012)
    assert report.any_death.value == pytest.approx(sum(deaths.values()), abs=0.012)
    assert report.deadliest == max(deaths, key=deaths.get)


def test_it_turns_back_at_a_share_of_its_hit_points_but_not_after_the_last_fight():
    report = go(party(HERO.format(10)), [foes(IMP), foes(IMP), None], TurnBack(losses=0, hp_percent=90))
    unhurt = after_a_pest({10: 1})[10]
    assert report.rooms[1].entered.value == report.finished.value == pytest.approx(unhurt, abs=0.012)
    assert report.turned_back.value == report.rooms[0].turns_back.value == pytest.approx(1 - unhurt, abs=0.012)


def test_it_turns_back_at_so_many_losses():
    two = party(HERO.format(1), "Giant: AC 9, hp 900, THAC0 5, D 1d6")
    report = go(two, [foes(IMP)] * 2, TurnBack(losses=1, hp_percent=0))
    assert report.turned_back.value == report.rooms[0].any_death.value > 0.2
    assert go(two, [foes(IMP)] * 2, TurnBack(losses=2, hp_percent=0)).finished.value == 1


def test_wanderers_come_one_time_in_six_every_two_turns():
    # Ten turns in, one after the fight, and one out: six checks. Half the table is no monster.
    wandering = Wandering(check=wandering_check(), wanderers=[(0.5, foes(IMP, None))])
    report = go(party(HERO.format(900)), [*[None] * 9, foes(IMP)], wandering={1: wandering})
    assert report.wanderers.entered.value == pytest.approx(1 - (11 / 12) ** 6, abs=0.012)


def test_a_spent_spell_stays_spent():
    caster = party("Ida: level 1 magic-user, hp 1, spells: sleep")
    first, second = go(caster, [foes("2 goblins", (False, True))] * 2, count=2_000).rooms
    assert first.any_death.value == 0
    assert second.any_death.value > 0.5


def test_a_used_potion_stays_used():
    """Each room's blow takes at least 6 of 10 hit points, and a potion gives back 2 to 7."""
    rooms = [foes("Brute: AC 9, hp 1, THAC0 5, D 6", (True, False))] * 8
    none, one, many = (
        go(party(HERO.format(10), more=f'items = {{"healing potion" = {count}}}'), rooms).rooms for count in (0, 1, 60)
    )
    assert none[2].entered.value < 0.1 < one[2].entered.value
    assert one[4].entered.value < 0.01 < many[4].entered.value


def test_a_slow_death_counts_against_the_room_of_the_wound_and_does_not_hold_the_party_up(tmp_path):
    rule = 'rule "Rot"\nwhen hit and damage = 2 and not rot: gain rot for 9 days\n'
    (tmp_path / "rot.rule").write_text(rule + 'condition rot "Rot":\n    when time runs out: die "rot"\n')
    hero = party(HERO.format(900), rule="rot.rule", folder=tmp_path)
    report = go(hero, [foes(IMP), foes(IMP.replace("D 1", "D 2")), foes(IMP)])
    assert [room.entered.value for room in report.rooms] == [1, 1, 1]
    struck = 1 - after_a_pest({900: 1})[900]
    assert [room.any_death.value for room in report.rooms] == [0, pytest.approx(struck, abs=0.012), 0]


@pytest.mark.parametrize("rule", ["staunching", "trossley", "minus-ten"])
def test_one_room_with_no_wanderers_is_that_fight(rule):
    who, orcs = party(*PARTY, rule=rule), foes("3 orcs", (True, False))
    alone = threat(who, orcs, 40_000)
    report = go(who, [orcs], count=40_000)
    assert report.any_death.value == pytest.approx(alone.any_death.value, abs=0.012)
    assert report.finished.value == pytest.approx(alone.wins.value, abs=0.012)


def test_a_threat_is_the_chance_of_that_one_fight():
    found = threat(party(HERO.format(1)), foes(IMP), 20_000)
    assert found.any_death.value == pytest.approx(after_a_pest({1: 1})[0], abs=0.012)
    ambushed = threat(party(HERO.format(1)), foes(IMP, (True, False)), 20_000)
    assert ambushed.any_death.value == pytest.approx(0.95 + 0.05 * after_a_pest({1: 1})[0], abs=0.006)


def test_plain_python_and_any_number_of_workers_give_the_same():
    adventure = adventures.from_dungeon(dungeon(Kit(3)), Kit(0))
    asked = {"party": party(*PARTY, rule="staunching"), "adventure": adventure, "count": 30, "seed": 5}
    plain = explore(Expedition(**asked, compiled=False))
    assert plain == explore(Expedition(**asked, workers=1)) == explore(Expedition(**asked, workers=3))


@pytest.mark.parametrize("seed", range(8))
def test_the_usual_route_takes_every_room_by_doors_that_open_and_the_boss_last(seed):
    site = dungeon(Kit(seed), rooms=6 + seed)
    route = [room.number for room in adventures.from_dungeon(site, Kit(0)).rooms]
    assert (route[0], route[-1], sorted(route)) == (1, 6 + seed, list(range(1, 7 + seed)))
    for at, room in enumerate(route[1:], 1):
        assert any(to in route[:at] and kind not in ("locked", "secret") for _, kind, to in site.plan.exits(room))


def test_the_command_takes_a_kept_dungeon_as_it_stands(sawbones, referee):
    referee.do(*(f"add party {each}" for each in PARTY), "generate dungeon seed=3", "keep dungeon")
    site, asked = dungeon(Kit(3)), ["simulate", "--campaign", referee.campaign.path, "--seed", 1, "--dungeon"]
    lairs = [room.number for room in site.rooms if room.encounter or any(trap.power for trap in room.traps)]
    found = sawbones(*asked, 1, "--json")
    assert sorted(room["room"] for room in found["rooms"]) == lairs
    each = [room["any_death"]["value"] for room in [*found["rooms"], found["wanderers"]]]
    assert 0 < max(each) <= found["any_death"]["value"] <= sum(each)
    assert sum(found[end]["value"] for end in ("finished", "turned_back", "beaten")) == pytest.approx(1)
    assert f"The room that kills is room {found['deadliest']}," in sawbones(*asked, 1)
    referee.do(f"room {lairs[0]} cleared")
    assert sorted(room["room"] for room in sawbones(*asked, 1, "--json")["rooms"]) == lairs[1:]
    assert "The campaign has: 1 (" in sawbones(*asked, 2, fails=True)
    assert "the rooms run from 1 to" in sawbones(*asked, 1, "--route", "1-20", fails=True)
    assert "no point to turn back at" in sawbones(*asked, 1, "--turn-back", "soon", fails=True)


OWN_WANDERERS = "Wandering monsters (1d2, 1-in-6 every turn)\n1. 1 kobold\n2. 1 goblin\n\n"


@pytest.mark.parametrize(
    ("table", "commands", "options", "do_come"),
    [
        ("", [], [], False),
        ("", [], ["--wanderers", 3], True),
        ("", ["wander on"], [], True),
        (OWN_WANDERERS, [], [], True),
        (OWN_WANDERERS, ["room 1", "wander off"], [], False),
    ],
)
def test_wanderers_come_only_if_they_would_at_the_table(table, commands, options, do_come, sawbones, referee, tmp_path):
    (tmp_path / "key.txt").write_text(f"{table}1. Gate: empty.\n2. Den: 1 kobold.\n3. Pit: 1 kobold.\n")
    sawbones("import", referee.campaign.path, tmp_path / "key.txt", "--yes")
    referee.do(f"add party {HERO.format(900)}", *commands)
    found = sawbones("simulate", "--campaign", referee.campaign.path, "--dungeon", 1, *options, "--json")
    assert (found["wanderers"]["entered"]["value"] > 0) == do_come
    assert ("checks are off" in " ".join(found["not_fought"])) != do_come


def test_the_command_takes_a_key(sawbones, referee, tmp_path):
    (tmp_path / "key.txt").write_text("1. Gate: empty.\n2. Den: 1 kobold.\n3. Hall: 3 ogres.\n4. Pit: 1 kobold.\n")
    asked = ["simulate", "--campaign", referee.campaign.path, "--key", tmp_path / "key.txt", "--wanderers", 0, "--json"]
    assert "Nobody in the party can fight" in sawbones(*asked, fails=True)
    referee.do(*(f"add party {each}" for each in PARTY))
    assert sawbones(*asked)["deadliest"] == 3
    assert "has no monsters" in sawbones(*asked, "--route", "1", fails=True)


def test_one_who_is_dying_at_the_door_is_tended_and_blames_no_room(referee):
    referee.do("rule party bleeding", "add party Giant: AC 9, hp 900, THAC0 5, D 1d6", "add party Rolf: AC 9, hp 4")
    referee.do("add foes orc", "fight", "hit Rolf 13")
    with referee.campaign.reading() as game:
        report = go(present_party(game), [foes(IMP)], count=2_000)
    assert report.rooms[0].any_death.value == 0
    assert report.finished.value == 1


def test_the_limit_on_creatures_is_for_each_fight():
    rooms = [foes(f"{number} orcs") for number in range(1, 30)]
    assert len(go(party(*PARTY), rooms, count=20).rooms) == 29
    with pytest.raises(Refusal, match="Room 2: a fight with 298 orcs"):
        go(party(*PARTY), [foes("orc"), foes("298 orcs")])


def test_a_route_may_have_more_powers_than_one_fight():
    """Only the last trap can do the 210 points that kill."""
    traps = [Trap(power=GeneralPower(when="action", damage=str(points), save="poison")) for points in range(1, 211)]
    report = go(party(HERO.format(210)), [Room(number=at, traps=[trap]) for at, trap in enumerate(traps, 1)], count=30)
    assert [room.room for room in report.rooms if room.fresh.any_death.value] == [210]


def test_a_room_that_nobody_reaches_has_its_danger_to_a_fresh_party():
    _, last = go(party(HERO.format(1)), [foes("Wall: AC 9, hp 900, THAC0 5, D 1"), foes(IMP)]).rooms
    assert last.entered.value == 0
    assert last.fresh.any_death.value == pytest.approx(after_a_pest({1: 1})[0], abs=0.02)


def test_a_trap_catches_the_first_who_is_up():
    """2-in-6, and then 4 or more on a d6, kills the first. The second is caught only once the first is dead."""
    pit = [Trap(power=GeneralPower(when="action", damage="1d6"), chance=(2, 6))]
    sure = [Trap(power=GeneralPower(when="action", fate="dies"))]
    report = go(party(HERO.format(4), HERO.format(900)), [Room(number=1, traps=pit), Room(number=2, traps=sure)])
    assert report.rooms[0].any_death.value == pytest.approx(1 / 6, abs=0.012)
    assert report.rooms[0].fresh.any_death.value == pytest.approx(1 / 6, abs=0.015)
    assert [each.dies.value for each in report.characters] == [1, report.rooms[0].any_death.value]


def test_a_party_that_can_harm_no_foe_runs_and_is_not_beaten():
    report = go(party(HERO.format(900)), [foes("wight", (False, True))], count=200)
    assert (report.ran.value, report.turned_back.value, report.beaten.value) == (1, 1, 0)
    assert report.rooms[0].fresh.ran.value == 1


def test_friendly_and_avoided_rooms_are_not_fought():
    site = dungeon(Kit(3))
    friendly, avoided, *others = [room for room in site.rooms if room.encounter]
    friendly.stance, avoided.stance = "friendly", "avoided"
    assert {room.number for room in adventures.from_dungeon(site, Kit(0)).rooms if room.foes} == {
        room.number for room in others
    }


TWO_LEVELS = "Level 1\n\n1. Gate: Empty.\n2. Hall: 2 orcs.\n\nLevel 2\n\n1. Crypt: 3 skeletons.\n2. Tomb: 2 ghouls."


def test_a_route_goes_on_from_the_level_of_the_room_before():
    rooms = adventures.from_key(TWO_LEVELS, route=adventures.read_route("1, 2:1, 2, 1:2")).rooms
    assert [room.name for room in rooms] == ["Gate", "Crypt", "Tomb", "Hall"]


def test_a_dungeons_own_wanderers_come_by_its_own_chance_and_interval():
    """Ten turns in, one after the fight, and one out: three checks. Half the table is no monster."""
    wanderers = f"Wandering monsters (1d2, 2-in-8 every four turns)\n1. 1 {IMP}, HD 1\n2. A draught.\n\n"
    rooms = [f"{number}. Hall: Empty." for number in range(1, 10)] + [f"10. Lair: 1 {IMP}, HD 1."]
    adventure = adventures.from_key(wanderers + "\n".join(rooms))
    report = explore(Expedition(party=party(HERO.format(900)), adventure=adventure, count=20_000, seed=1))
    assert report.wanderers.entered.value == pytest.approx(1 - (7 / 8) ** 3, abs=0.012)


def test_a_trap_catches_the_front_rank(referee):
    referee.do("rule party bx", "add party Al: hp 1", "add party Bo: hp 1", "rank party: Bo / Al")
    with referee.campaign.reading() as game:
        who = present_party(game)
    report = go(who, [Room(number=1, traps=[Trap(power=GeneralPower(when="action", damage="5"))])], count=50)
    assert {each.name: each.dies.value for each in report.characters} == {"Al": 0, "Bo": 1}
