import re
from contextlib import suppress
from html import unescape
from random import Random

import pytest
from random_games import ARMS, MAGIC, TEMPLATES, random_answer, random_command

from sawbones.campaign import Campaign
from sawbones.errors import Refusal
from tests.refereeing import every_command

# Every secret is made of something that could not turn up by chance.
CAST = [
    "add party Rolf: hp 6, CON 17",
    "add party Ada: hp 9, CON 16, Healing 12",
    "add hirelings Odo: hp 3",
    "add foes Uno: hp 5, ML 11, D 1d4, XP 7919, CON 13",
    "add foes Brute: hp 1, HD 83",
    "set Brute hp 617300",
    "add hidden lurkers Zzyzx: hp 4",
    "set Uno AC -47",
    "set Uno THAC0 -89",
    "set Uno note is the duke xyzzy",
    "timer xyzzy trap for 9 days secret",
    "set Rolf note owes xyzzy",
    "rule Ada trossley",
    "rule hirelings mortal-wounds",
]
OPEN_GAME = [each for each in TEMPLATES if not re.match("rule|move|recruit|attack {side}|set", each)]
# Without "auto", which may have the hidden one attack, and so reveal it.
OPEN_GAME += [step for each in MAGIC + ARMS for step in each.split("; ") if not re.match("rule|(un)?set|auto", step)]
SECRET_STEPS = ["note xyzzy", "roll 1d1+8641", "hit Zzyzx 1", "heal Zzyzx 1", "give Uno xyzzy for 3 rounds, secret"]
SECRET_STEPS += ["give Rolf xyzzy for 3 rounds, secret, attacks -2, armour -1, saves -3, damage -1, movement -50%"]
SECRETS = r"xyzzy|Zzyzx|lurkers|7919|61[67],?\d{3}|8642|[−-]47|[−-]89"
SECRETS += r"|[Mm]ortal|undecided|[Nn]eeds a healer|d100|(?<!\d )[Mm]orale"  # but for an effect on their own sheet
TIMERS = r"(?:[Bb]leed\w*|[Ff]atal|dies)[^;<]*(?: in |</span><b>)\d|to live|how many"
PLAYERS_TAPS = [{"verb": "attack", "weapon": "Weapon", "at": name} for name in ("Uno", "Brute", "Zzyzx")]
PLAYERS_TAPS += [{"verb": "save", "against": "spells"}, {"verb": "roll", "notation": "d20"}, {"verb": "undo"}]


def words_in(html):
    return unescape(re.sub(r'(data-revision="|question-)\w+', "", html))


@pytest.mark.parametrize("seed", range(12))
def test_no_byte_sent_to_players_holds_a_secret(lan, referee, seed):
    rng, sent = Random(seed), []
    referee.do(*CAST)
    for _ in range(120):
        question = referee.campaign.question
        command = random_command(rng, ["Rolf", "Ada", "Odo", "Uno", "Brute"], OPEN_GAME + SECRET_STEPS * 3)
        with suppress(Refusal):
            referee.do(random_answer(rng, question) if question else command, seed=rng.getrandbits(32), ask=True)
        poke = lan.post(f"{lan.players}/do", json={"command": "answer 999", "revision": referee.campaign.revision})
        who = rng.choice(["Rolf", "Ada", "Uno", "Zzyzx", ""])
        tried = send(lan, who, **rng.choice(PLAYERS_TAPS))
        page = lan.get(lan.players, params={"as": who})
        sent += [words_in(f"{each.headers}{each.text}") for each in (page, poke, tried)]
    everything = "\n".join(sent)
    assert re.findall(SECRETS, re.sub(r"'content-length': '\d+'", "", everything)) == []
    assert re.findall(TIMERS, everything) == []
    assert "Brute" in everything
    assert re.search(SECRETS, "\n".join(line.text for line in referee.campaign.log()))


@pytest.mark.parametrize("who", ["", "Rolf"])
def test_a_secret_command_changes_no_byte(lan, referee, who):
    referee.do(*CAST, "fight")
    before = lan.get(lan.players, params={"as": who}).text
    referee.do(*SECRET_STEPS, "set Uno AC 2", "morale foes --rolls 2", "add hidden foes 3 orcs")
    assert lan.get(lan.players, params={"as": who}).text == before


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["hit Uno 6 --rolls 1"], ["hit Uno 6 --rolls 99"]),
        (["hit Odo 4 --rolls 1"], ["hit Odo 4 --rolls 99"]),
        (["hit Ada 10 --rolls 5,2,3,4,3", "next"], ["hit Ada 10 --rolls 5,2,3,4,18", "next"]),
    ],
)
def test_players_cannot_tell_two_fates_or_two_timers_apart(lan, referee, one, other):
    referee.do(*CAST)
    referee.do(*one)
    seen = lan.get(lan.players).text
    referee.do(*["undo"] * len(one), *other)
    assert lan.get(lan.players).text == seen


def test_the_referee_can_show_timers_and_odds(lan, referee):
    referee.do(*CAST, "hit Rolf 7", "option timers on")
    seen = words_in(lan.get(lan.players).text)
    assert "17 rounds" in seen
    assert "85% to live with first aid now" in seen
    assert re.search(TIMERS, seen)


def test_one_hidden_later_drops_out_of_the_log(lan, referee):
    referee.do("add foes Zzyzx: hp 9", "add party Rolf: hp 4", "attack Rolf", "hide Zzyzx")
    assert "Zzyzx" not in lan.get(lan.players).text


def test_players_can_answer_their_own_roll_and_do_nothing_else(lan, referee):
    def answer(**fields):
        return {"verb": "answer", "fields": fields}

    def send(command):
        return lan.post(
            f"{lan.players}/do", json={"command": command, "revision": referee.campaign.revision}
        ).is_success

    referee.do(*CAST, "hit Rolf 7", "dice foes real")
    referee.do("hit Uno 9", ask=True)
    assert not send(answer(number=50))
    referee.do("cancel", "aid Rolf", ask=True)
    assert not any(map(send, ["kill Uno", "undo", "cancel", "roll the rest", "answer 25", "answer 5 --rolls 1"]))
    assert not any(map(send, [{"verb": "undo"}, answer(roll="the rest"), answer(number=25), answer(number=5, who=1)]))
    assert not send(answer(roll="always"))
    assert send(answer(number=5))
    with Campaign(referee.campaign.path) as saved:
        assert saved.creatures()[0].state == "up"


def send(lan, picked, verb, **fields):
    tap = {"command": {"verb": verb, "fields": fields}, "revision": lan.session.campaign.revision}
    return lan.post(f"{lan.players}/do", params={"as": picked}, json=tap)


def seen_by(lan, who):
    return words_in(lan.get(lan.players, params={"as": who}).text)


def test_a_player_sees_their_own_sheet(lan, referee):
    referee.do(*CAST, "add party Ida: level 3 magic-user, hp 7, INT 16, spells: sleep, web", "item Ida 3 torches")
    referee.do("give Ida limp, lasting, movement -25%", "cast Ida sleep on Uno")
    sheet = " ".join(re.sub("<[^>]+>", " ", seen_by(lan, "Ida")).split())
    for told in ("level 3 magic-user", "7 / 7", "INT 16", "Sleep cast", "Web ready", "Torch × 3", "for good", "90′"):
        assert told in sheet
    assert "Web" not in seen_by(lan, "Rolf")


@pytest.mark.parametrize("name", ["Odo", "Uno", "Zzyzx", "Ada", "#1", "nobody"])
def test_only_a_character_of_the_party_who_is_in_sight_can_be_picked(lan, referee, name):
    referee.do(*CAST, "hide Ada", "fight")
    before = referee.state()
    assert seen_by(lan, name) == seen_by(lan, "")
    assert not send(lan, name, "save", against="death").is_success
    assert not send(lan, name, "roll", notation="d6").is_success
    assert not send(lan, name, "attack", weapon="Weapon", at="Uno").is_success
    assert referee.state() == before


def test_a_player_can_send_no_other_command_and_no_other_field(lan, referee):
    referee.do(*CAST, "fight")
    before = referee.state()
    for verb in {*every_command(), "undo", "redo", "cancel", "answer"} - {"roll"}:
        for fields in ({}, {"who": [1]}, {"who": [4], "against": "death"}, {"who": [1], "at": [4]}):
            assert send(lan, "Rolf", verb, **fields).status_code == 400
    for fields in ({"at": "Ada"}, {"at": "Zzyzx"}, {"at": 4}, {"at": ["Uno"]}, {"weapon": "Axe"}, {"bonus": 9}):
        assert send(lan, "Rolf", "attack", **{"weapon": "Weapon", "at": "Uno"} | fields).status_code == 400
    assert send(lan, "Rolf", "attack", weapon="Weapon", at="Zzyzx").text == (
        send(lan, "Rolf", "attack", weapon="Weapon", at="No such foe").text
    )
    assert referee.state() == before


def test_a_player_attacks_once_a_round_and_rolls_the_dice(lan, referee):
    referee.do(*CAST)
    assert send(lan, "Rolf", "attack", weapon="Weapon", at="Brute").text == "There is no fight on."
    referee.do("fight")
    assert send(lan, "Rolf", "attack", weapon="Weapon", at="Brute").is_success
    assert "Waiting for Rolf" in seen_by(lan, "Ada")
    assert not send(lan, "Ada", "answer", number=1).is_success
    assert send(lan, "Rolf", "answer", number=20).is_success
    assert send(lan, "Rolf", "answer", number=4).is_success
    assert referee["Brute"].hp == 617296
    assert "has had a go" in send(lan, "Rolf", "attack", weapon="Weapon", at="Brute").text
    referee.do("next")
    assert send(lan, "Rolf", "attack", weapon="Weapon", at="Brute").is_success


def test_a_player_keeps_to_the_ranks_and_the_order(lan, referee):
    referee.do("add party Rolf: hp 6", "add party Pip: hp 4, Att 1 × dagger (1d4) or 1 × sling (1d4)")
    referee.do("add foes Uno: hp 50", "rank party: Rolf / Pip", "fight", "initiative --rolls 1,6", "dice party auto")
    assert "not Pip’s go" in send(lan, "Pip", "attack", weapon="Sling", at="Uno").text
    referee.do("go")
    assert not send(lan, "Pip", "attack", weapon="Dagger", at="Uno").is_success
    assert send(lan, "Pip", "attack", weapon="Sling", at="Uno").is_success
    assert "Pip attacks Uno (sling)" in "".join(line.text for line in referee.campaign.log())


def test_each_player_rolls_their_own_save_against_a_spell_and_none_of_its_other_dice(lan, referee):
    referee.do("add party Rolf: hp 60", "add party Ada: hp 60")
    referee.do("add foes Vex: level 5 magic-user, hp 9, spells: fire ball, magic missile", "fight")
    referee.do("cast Vex fire ball on party", ask=True)
    for who, other, d20 in (("Rolf", "Ada", 20), ("Ada", "Rolf", 1)):
        assert f"{who}: Save against spells" in seen_by(lan, who)
        assert not send(lan, other, "answer", number=d20).is_success
        assert send(lan, who, "answer", number=d20).is_success
    assert 60 - referee["Rolf"].hp == (60 - referee["Ada"].hp) // 2 > 0
    referee.do("cast Vex magic missile on Rolf", ask=True)
    while referee.campaign.question:
        assert not referee.campaign.question.for_player
        referee.do("roll", ask=True)
    assert not re.search("(?i)fire ball|magic missile", seen_by(lan, "Rolf"))


def test_a_save_of_a_players_own_accord_leaves_the_table_and_redo_alone(lan, referee):
    referee.do("add party Rolf: level 1 fighter, hp 6", "give Rolf hexed, secret, saves -3", "hit Rolf 2", "undo")
    revision = referee.campaign.revision
    assert send(lan, "Rolf", "save", against="death").is_success
    assert referee.campaign.revision == revision
    die = int(re.search(r"You roll death save: d20 = (\d+)</p>", seen_by(lan, "Rolf"))[1])
    panel = lan.get("/panel/dice", params={"key": lan.session.referee_key}).text
    assert f"d20 = {die}, −3, needing 12: {'passes' if die >= 15 else 'fails'}" in panel
    assert referee.do("redo") == "Redone: hit Rolf 2"


def test_a_phone_keeps_its_character_through_changes_of_name(lan, referee):
    referee.do("add party Rolf: hp 6", "add party Ada: hp 9")
    seat = re.search(r'as=(\w+)">Rolf<', seen_by(lan, ""))[1]
    referee.do("rename Rolf to Sir Rolf", "rename Ada to Rolf")
    assert "<h2>Sir Rolf <small>" in seen_by(lan, seat)
    assert send(lan, seat, "roll", notation="d6").is_success
    assert "Sir Rolf rolls" in seen_by(lan, "")


def test_the_referee_sees_the_dice_tray_which_leaves_the_table_alone(lan, referee):
    referee.do(*CAST)
    referee.do("save Ada death", ask=True)
    revision = referee.campaign.revision
    assert send(lan, "Rolf", "roll", notation="2d1+40 #<b>luck").is_success
    assert not send(lan, "Rolf", "roll", notation="20").is_success
    assert not send(lan, "Rolf", "roll", notation="lots").is_success
    assert referee.campaign.revision == revision
    panel = lan.get("/panel/dice", params={"key": lan.session.referee_key}).text
    assert "Rolf: &lt;b&gt;luck: 2d1+40 [1, 1] = 42" in panel
    assert "= 42" in seen_by(lan, "Ada")
    referee.do("cancel", "hide Rolf")
    assert "= 42" not in seen_by(lan, "Ada")


@pytest.mark.parametrize(
    "steps",
    [
        ["hit Rolf {n}"],
        ["hit Rolf 30", "heal Rolf {n}"],
        ["hit Rolf 2{n}", "rest 2 days"],
        ["set Rolf max hp 10{n}", "level Rolf anyway"],
        ["set Rolf hp {n}"],
        ["add foes 3 Imps: hp 1, THAC0 1, D {n}", "attack Imps at Rolf"],
        ["rule Rolf staunching", "set Rolf hp {n}", "hit Rolf 9", "option timers yes"],
    ],
)
def test_hidden_hit_points_change_no_byte_of_another_players_page(lan, referee, steps):
    referee.do("add party Rolf: level 1 fighter, hp 50, CON 12", "add party Ada: hp 9", "option hp no")
    pages = []
    for n in (5, 7):
        referee.do(*(step.format(n=n) for step in steps))
        pages.append([seen_by(lan, who) for who in ("Ada", "", "Rolf")])
        referee.do(*["undo"] * len(steps))
    assert [one == other for one, other in zip(*pages, strict=True)] == [True, True, False]


def test_a_blast_on_a_mob_is_one_line_for_players(lan, referee):
    referee.do("add party Ida: MU5, hp 13", "add foes 8 kobolds", "add hidden foes troll", "fight", "hit foes 9")
    page = seen_by(lan, "Ida")
    assert ">Kobolds 1–8 are hit. Kobolds 1–8 fall.<" in page
    assert "Kobold 8 falls." in page  # a tap away
    assert "Troll" not in page


@pytest.mark.parametrize(("how", "is_named"), [("add", True), ("add hidden", False)])
def test_a_player_is_told_what_led_to_their_question(lan, referee, how, is_named):
    referee.do("add party Hal: F5, AC 9, hp 20", f"{how} foes ghoul", "fight")
    referee.do("attack ghoul at Hal --rolls 20,2", ask=True)
    page = seen_by(lan, "Hal")
    assert "Save against paralysis" in page
    assert '<p class="so-far">Hal takes 2 damage.</p>' in page
    assert ("Ghoul hits Hal." in page, "Ghoul" in page) == (is_named, is_named)


def test_a_roll_that_leads_to_damage_is_not_said_to_change_nothing(lan, referee):
    referee.do("add party Ida: MU5, hp 40", "add foes orc", "fight", "cast Ida fire ball on Ida, orc")
    page = seen_by(lan, "Ida")
    assert "5d6 = " in page
    assert "no change to be seen" not in page


def test_foes_who_look_alike_share_a_row(lan, referee):
    referee.do("add party Rolf: hp 9", "add foes 6 kobolds", "add foes Troll: hp 30", "kill Kobold 1")
    rows = re.findall(r'"who name">(.*?)</span> <span class="notes">(.*?)<', seen_by(lan, "Rolf"))
    assert rows == [("Kobold 2–6", "standing"), ("Kobold 1", "dead"), ("Troll", "standing")]
