"""The absent and the spares wait in a roster."""

import pytest

from sawbones.campaign.journal.writeup import write_up
from sawbones.campaign.play.snapshot import snapshot
from sawbones.campaign.town import roster
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal

SICK = "give Ida poisoned for 6 days"


@pytest.fixture
def party(referee):
    referee.do("add party Rolf: level 2 fighter, hp 30", "add party Ida: level 1 magic-user, hp 30, spells: sleep")
    referee.do("player Rolf Sam", "player Ida Jo March")
    return referee


def fighters(referee):
    with referee.campaign.reading() as game:
        return [member.creature.name for side in snapshot(game).sides for member in side.members]


def story(referee, **options):
    return "\n".join(" ".join(filter(None, each[1:])) for each in write_up(referee.campaign, **options))


def test_the_roster_takes_no_part(party):
    party.do("spare for Sam: Bryn: hp 5", "rank party: Ida / Rolf", "away Ida", "add foes ogre", "fight")
    assert fighters(party) == ["Rolf", "Ogre"]
    party.do(
        "hit party 3",
        "attack ogre --rolls 20,2",
        "memorise ogre: sleep anyway",
        "sleep by ogre",
        "kill ogre",
        "end",
        "xp 100",
    )
    assert party["Rolf"].hp < 27 and party["Rolf"].xp > 2000
    assert [(party[name].hp, party[name].xp, party[name].state) for name in ("Ida", "Bryn")] == [
        (30, 0, "up"),
        (5, 0, "up"),
    ]


def test_one_who_leaves_in_mid_fight_is_no_loss(party):
    party.do("add foes ogre", "fight", "away Ida")
    with party.campaign.reading() as game:
        assert [(side.lost, side.escaped) for side in snapshot(game).sides] == [(0, 0), (0, 0)]
    party.do("next", "back Ida")
    assert fighters(party) == ["Rolf", "Ida", "Ogre"]


@pytest.mark.parametrize(
    "three_days",
    [
        ["wait 3 days"],
        ["rest 3 days"],
        ["wait 16 hours", "rest 8 hours"] * 3,
        ["wait 23 hours", "rest 2 days", "wait 24 hours"],
    ],
)
def test_the_roster_heals_once_for_each_full_day_whatever_the_party_does(party, three_days):
    party.do("game bx day_heals=2", "hit Ida 20", "wait 5 hours", "away Ida", *three_days)
    assert party["Ida"].hp == 16


def test_the_roster_heals_on_a_journey_and_is_asked_for_no_dice(party):
    party.do("hit party 20", "cast Ida sleep on Rolf", "cure Rolf all", "away Ida", "wander off")
    told = party.campaign.do("journey 60 plains", ask=True, seed=1)
    assert told.question is None and str(told).count("Ida heals") == 1
    assert (party["Rolf"].hp, party["Ida"].spent) == (10, []) and party["Ida"].hp >= 12


def test_a_night_in_the_roster_counts_on_coming_back(referee):
    referee.do("game shadowdark", "add party Ida: hp 9", "hit Ida 5", "away Ida", "wait 7 hours", "back Ida")
    assert referee["Ida"].hp == 4
    referee.do("away Ida", "wait 8 hours", "back Ida")
    assert referee["Ida"].hp == 9


def test_lost_scores_return_in_the_roster(referee):
    referee.do("game cairn", "add party Wen: 3 HP, 12 STR", "hit Wen 5 --rolls 1", "away Wen", "wait 6 days")
    assert referee["Wen"].stats["STR"] == 10
    referee.do("wait 1 day")
    assert referee["Wen"].stats["STR"] == 12


def test_years_pass_for_a_large_roster(party):
    party.do("spare 40 Peasants: hp 4", "give Ida severed at left leg, lasting", "hit Ida 9", "away Ida")
    party.do("wait 3650 days")
    assert party["Ida"].hp == 30


def test_the_party_does_not_wait_for_the_roster_to_mend(party):
    party.do("hit Rolf 1", "hit Ida 29", "away Ida")
    assert "Rest for 1 day" in party.do("rest until all are fit")


def test_the_roster_pays_its_board_from_its_own_purses(party):
    party.do("item party 50 gp", "item Ida 3 gp", "item Rolf 20 rations", "away Ida", "wait 2 days")
    assert party["Ida"].gold == 3
    party.do("upkeep on", "wander off", "journey 1 plains", "wait 1 day", "wait 3 days")
    assert (party["Ida"].gold, party.table.gold, party["Rolf"].items["ration"]) == (1, 50, 16)  # 5 sp a day
    party.do("wait 6 days", "back Ida", "item Ida 10 gp", "wait 1 day")
    assert party["Ida"].gold == 8  # 5 gp for ten days, of which she had paid 3


def test_one_who_is_dying_now_cannot_leave(party):
    party.do("give Ida poisoned for 5 rounds")
    with pytest.raises(Refusal, match="Ida is dying"):
        party.do("away party")
    assert fighters(party) == ["Rolf", "Ida"]


def test_a_slow_sickness_runs_on_in_the_roster_and_a_wait_stops_for_it(party):
    assert "Ida may die in the roster, from Day 7, 08:00" in party.do(SICK, "away Ida")
    assert "Ida may die in 6 days" in party.campaign.do("wait 2 weeks", ask=True).question.text
    party.campaign.do("1", ask=True)
    assert (party["Ida"].state, party.table.clock) == ("dying", (6 * 24 + 8) * 3600)
    party.do("wait 1 day")
    assert (party["Ida"].state, party.state()["town"]["bodies"]) == ("dead", {"2": "in town"})


def test_the_next_character_is_the_players_own_then_anybodys_then_a_rolled_one(party):
    party.do("spare Pool: hp 3", "spare for sam: Bryn: hp 5", "spare for Jo March: Hers: hp 5", "away Ida")
    playing = ["Rolf"]
    for _ in range(3):
        party.do(f"kill {playing[-1]}", f"replace {playing[-1]}")
        playing += fighters(party)
    assert playing[:3] == ["Rolf", "Bryn", "Pool"] and len(playing) == 4
    last = party[playing[-1]]
    assert (last.id, last.level, last.player) == (6, 1, "Sam") and last.items
    assert "Bryn joins the party, in place of Rolf." in story(party)


def test_replacing_is_undone_whole_and_is_not_done_twice(party):
    party.do("kill Rolf")
    before = party.state()
    party.do("replace Rolf")
    with pytest.raises(Refusal, match="has taken the place of Rolf"):
        party.do("replace Rolf")
    party.do("undo")
    assert party.state() == before


def test_a_hireling_or_an_heir_takes_over_the_player(party):
    party.do("add hirelings Odo: hp 4", "add hirelings Pip: hp 4", "kill Rolf", "replace Rolf with Odo")
    party.do("retire Ida to Pip")
    assert [(party[name].side, party[name].player) for name in ("Odo", "Pip")] == [
        ("party", "Sam"),
        ("party", "Jo March"),
    ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("replace Rolf", "not one of the party's dead"),
        ("away ogre", "not with the party"),
        ("player ogre Sam", "Only the party"),
        ("player Rolf", "Write it like this"),
        ("player Rolf " + "x" * 81, "up to 80"),
        ("spare goblin", "Write it like this"),
        ("spare for Sam: Ida: hp 4", "already on the table"),
    ],
)
def test_what_is_refused_changes_nothing(party, command, cause):
    party.do("add foes ogre")
    before = party.state()
    with pytest.raises(Refusal, match=cause):
        party.do(command)
    assert party.state() == before


def test_the_write_up_has_those_who_came(party):
    party.do("spare for Sam: Bryn: hp 5", "hit Ida 3", "say They meet.", "evening", "away Ida", "say On they go.")
    party.do("wait 1 hour", "away Rolf")
    assert "Played by Sam" in story(party) and "Ida" not in story(party)
    assert "Played by Jo March" in story(party, ago=1) and "Bryn" not in story(party, whole=True)


def test_one_who_was_away_in_an_earlier_format_heals_from_now_on(party):
    party.do("game bx day_heals=2", "wait 30 days", "hit Ida 20")
    party.campaign.apply("away Ida", lambda play: setattr(play.creature(2), "standing", Standing.ABSENT))
    party.do("wait 3 days")
    assert party["Ida"].hp == 16


WON = ["add foes Ogre: HD 4, hp 9, XP 120", "fight", "kill Ogre", "end"]


@pytest.mark.parametrize(
    ("commands", "shares"),
    [
        ([*WON, "away Ann"], {"Bo": 120}),
        ([*WON, "away Ann sharing"], {"Ann": 60, "Bo": 60}),
        (["away Ann", *WON, "back Ann"], {"Bo": 120}),
        (["away Ann", *WON, "back Ann", "treasure 80 gp"], {"Ann": 100, "Bo": 100}),
        ([*WON, "kill Ann", "replace Ann"], {"Bo": 120}),
        ([*WON, "spare Cy: hp 4", "back Cy"], {"Ann": 60, "Bo": 60}),
        ([*WON, "add party Cy: hp 4"], {"Ann": 40, "Bo": 40, "Cy": 40}),
        ([*WON, "add party Cy: hp 4", "away Cy"], {"Ann": 60, "Bo": 60}),
        (["kill Ann", *WON, "revive Ann"], {"Ann": 60, "Bo": 60}),
        ([*WON, "uncount Ann"], {"Bo": 120}),
        ([*WON, "away Ann sharing", "xp", "treasure 10 gp"], {"Ann": 60, "Bo": 70}),
        ([*WON, "away Ann sharing", "uncount Ogre", "treasure 10 gp"], {"Bo": 10}),
    ],
)
def test_experience_goes_to_those_who_played_for_it(referee, commands, shares):
    referee.do("add party Ann: hp 5", "add party Bo: hp 5", *commands, "xp")
    with referee.campaign.reading() as game:
        assert {each.name: each.xp for each in game.creatures if each.xp} == shares


def test_an_award_of_the_referees_own_is_for_those_who_are_playing(referee):
    referee.do("add party Ann: hp 5", "add party Bo: hp 5", *WON, "xp", "away Ann", "xp 7")
    assert (referee["Ann"].xp, referee["Bo"].xp) == (60, 67)


@pytest.mark.parametrize("absent", ["Ida", "party"])
def test_back_party_brings_in_the_absent_and_no_spare(party, absent):
    party.do("spare Bryn: hp 5", f"away {absent}")
    assert ("Rolf" in party.do("back party")) == (absent == "party")
    assert fighters(party) == ["Rolf", "Ida"]
    party.do("away Ida", "back party, Bryn")
    assert fighters(party) == ["Rolf", "Ida", "Bryn"]


@pytest.mark.parametrize(
    "command",
    [
        *("attack Ida", "attack ogre at Ida", "attack Rolf, Ida at ogre", "hit Ida 3", "flee Ida", "surrender Ida"),
        *("cast Ida sleep", "sleep Ida by ogre", "use Ida potion of healing", "morale Ida", "aid Rolf by Ida"),
    ],
)
def test_one_in_the_roster_is_kept_out_of_a_fight(party, command):
    party.do("away Ida", "add foes ogre", "fight")
    with pytest.raises(Refusal, match=r"Ida is in the roster.*back Ida"):
        party.do(command)


def test_a_rolled_replacement_is_described(party):
    told = party.do("kill Rolf", "replace Rolf")
    new = party[fighters(party)[-1]]
    assert f"level 1 {new.block.calling}, hp {new.max_hp}, STR {new.stats['STR']}, INT {new.stats['INT']}" in told


def test_the_dead_can_be_replaced_after_the_next_fight_has_cleared_them(referee):
    def unreplaced():
        with referee.campaign.reading() as game:
            return [each.name for each in roster.unreplaced(game)]

    referee.do("rule party bx", *(f"add party {name}: hp 5" for name in ("Ivy", "Jo", "Kit")), "hit Ivy, Jo 9")
    referee.do("add foes Orc: hp 1", "fight")
    assert referee.table.present == [3, 4]
    assert unreplaced() == ["Ivy", "Jo"]
    referee.do("replace Ivy")
    assert unreplaced() == ["Jo"]


def test_punctuation_is_no_part_of_a_word_of_a_name(referee):
    referee.do("add party Ann: hp 9", "rename Ann to Darion, Dwarf (Red)", "hit Darion 1", "hit red 1")
    assert referee["Darion, Dwarf (Red)"].hp == 7
