"""Two games that differ only in a secret give players the same words and numbers."""

import os
import re
from collections import Counter
from random import Random

import pytest
from random_games import ARMS, MAGIC, TEMPLATES, random_command
from refereeing import Referee

from sawbones.campaign import Campaign
from sawbones.campaign.facts.log import players_lines
from sawbones.campaign.journal.writeup import write_up
from sawbones.campaign.play.play import Play
from sawbones.campaign.views import own_character
from sawbones.campaign.views.players import players_view
from sawbones.errors import Refusal
from sawbones.web import chances

CAST = [
    "add party Rolf: level 3 fighter, AC 4, hp 30, CON 12, STR 13, Att 1 × sword (1d8)",
    "add party Ada: level 3 cleric, hp 20, CON 16, Healing 12",
    "add foes Uno: HD 2, hp 40, D 1d4",
    "add foes Viper: HD 1, hp 30, D 1d4 + poison",
    "hit Rolf 9",
    "fight",
]
EDGES = "{0} on attacks, {0} on saves, {0} on checks"
LUCKY = f"give Rolf lucky, {EDGES.format('advantage')}"
# What one game is told, and what the other is told in its place.
SECRETS = {
    "curse": (["give Rolf hexed, secret, attacks -1, armour -2, saves -1, damage -1, movement -50%"], []),
    "frailty": (["give Rolf frail, secret, lasting, max hp -4"], []),
    "bad luck": ([f"give Rolf jinxed, secret, {EDGES.format('disadvantage')}"], []),
    "bad luck and good": ([LUCKY, f"give Rolf jinxed, secret, {EDGES.format('disadvantage')}"], [LUCKY]),
    "good luck twice": ([LUCKY, f"give Rolf charmed life, secret, {EDGES.format('advantage')}"], [LUCKY]),
    "a foe's weakness": (["give Uno marked, secret, advantage for attackers, armour -1"], []),
    "cursed axe": (["treasure Rolf: cursed axe -1", "wield Rolf axe"], ["treasure Rolf: axe", "wield Rolf axe"]),
    "cursed namesake": (
        ["treasure Rolf: cursed sword -1", "wield Rolf sword (2)"],
        ["treasure Rolf: sword", "wield Rolf sword"],
    ),
    "cursed one of two": (
        ["item Rolf axe", "item Rolf cursed axe -1", "wield Rolf axe (2)"],
        ["item Rolf axe", "item Rolf axe", "wield Rolf axe"],
    ),
    "cursed shield": (
        ["treasure Rolf: cursed shield -1", "wear Rolf shield"],
        ["treasure Rolf: shield", "wear Rolf shield"],
    ),
    "curse in the roster": (
        ["spare for Sam: Kit: hp 9", "give Kit hexed, secret, attacks -1"],
        ["spare for Sam: Kit: hp 9"],
    ),
    "hidden foe": (["add hidden foes Lurker: hp 900"], []),
    "hidden side": (["add hidden lurkers 2 ghouls"], []),
    "note": (["note the duke did it", "set Rolf note owes money", "timer trap for 9 days secret"], []),
}
OWN_ROLLS = ["attack Rolf at Uno", "save Rolf against spells", "check Rolf STR", "attack Viper at Rolf", "next"]
OWN_ROLLS += [
    "item Rolf silver dagger",
    "kill Ada by a falling block",
    "revive Ada",
    "cast Uno hold person on Rolf anyway",
]
STEPS = [step for each in TEMPLATES + MAGIC + ARMS for step in each.split("; ")] + OWN_ROLLS * 8
VERDICTS = r"\b(?:passes|fails|succeeds|hits|misses|\w+ of \d+ hit)\b"
CASTS = {
    "bx": CAST,
    "shadowdark": [
        "game shadowdark",
        "add party Rolf: level 3 fighter, AC 14, hp 30, CON 12, STR 13, ATK 1 sword +2 (1d8)",
        "add party Ada: level 3 priest, hp 20, CON 16, WIS 14",
        "add foes Uno: AC 12, HP 40, ATK 1 club +1 (1d4), LV 2",
        "add foes Viper: AC 11, HP 30, ATK 1 bite +1 (1d4 + poison), LV 1",
        *CAST[-2:],
    ],
    "cairn": [
        "game cairn",
        "add party Rolf: 30 HP, 1 Armor, 13 STR, 11 DEX, 9 WIL, sword (d8)",
        "add party Ada: 20 HP, 10 STR, 12 DEX, 14 WIL, staff (d6)",
        "add foes Uno: 40 HP, 1 Armor, 12 STR, 10 DEX, 8 WIL, club (d4)",
        "add foes Viper: 30 HP, 8 STR, 12 DEX, 8 WIL, bite (d4, poison)",
        *CAST[-2:],
    ],
    "mork-borg": [
        "game mork-borg",
        "add party Rolf: HP 30, Strength +1, Agility -1, Presence 0, Toughness +1, Leather -d2, Sword d6",
        "add party Ada: HP 20, Strength 0, Agility +1, Presence +2, Toughness 0, Staff d4",
        "add foes Uno: HP 40, Morale 9, Hide -d2, Club d4",
        "add foes Viper: HP 30, Morale 7, No armor, Bite d4 + poison",
        *CAST[-2:],
    ],
}
# Each game gets the secrets that bear on its own way of rolling. SAWBONES_SECRETS_SEED gives it all of them.
_OF_EACH = SECRETS if os.environ.get("SAWBONES_SECRETS_SEED") else ("curse", "bad luck and good", "a foe's weakness")
CASES = [(game, secret) for game in CASTS for secret in (SECRETS if game == "bx" else _OF_EACH)]


@pytest.fixture
def twin(tmp_path):
    (tmp_path / "twin").mkdir()
    with Campaign.create(tmp_path / "twin" / "test.sawbones") as campaign:
        campaign.store.db.execute("PRAGMA synchronous = OFF")
        yield Referee(campaign)


@pytest.fixture(autouse=True)
def dice_by_name(monkeypatch):
    """A die depends on what it is rolled for, so one that only a secret calls for moves no other."""
    roll = Play.roll_unasked

    def roll_by_name(play, expression, label="", who=None):
        seed = play.__dict__.setdefault("seed", play.rng.getstate()[1][1])
        times = play.__dict__.setdefault("times", Counter())
        times[name := f"{expression} {label} {who and who.name}"] += 1
        usual, play.rng = play.rng, Random(f"{seed} {name} {times[name]}")
        total, play.rng = roll(play, expression, label, who), usual
        return total

    monkeypatch.setattr(Play, "roll_unasked", roll_by_name)


def shown(referee):
    with referee.campaign.reading() as game:
        log = players_lines(game, *referee.campaign.last_facts(1)) if not referee.campaign.question else []
        view = players_view(game, log, own_character.character(game, "Rolf"))
    if view.sheet:  # the page has a weapon's label, and not its name
        view = view._replace(sheet=view.sheet._replace(weapons=[each._replace(name="") for each in view.sheet.weapons]))
    view = view._replace(log=[text for line in log for text in (line.text, *line.details)])
    return view._replace(friends=[each._replace(id=0) for each in view.friends])._asdict()


def play(referee, command, seed):
    """What players are asked, and then what they are shown. None if it is refused."""
    campaign, asked = referee.campaign, []
    before = campaign.revision
    try:
        question = campaign.do(command, seed=seed, ask=True).question
        while question:
            if question.for_player:
                asked.append((question.text, question.dice, question.options, question.heard))
            answer = Random(f"{seed} {question.text} {len(asked)}").randint(question.low, question.high)
            question = campaign.do("roll" if "d66" in question.dice else str(answer), ask=True).question
    except Refusal:
        if campaign.question:
            campaign.do("cancel")
        return None
    return {"prompts": asked, **shown(referee)} if campaign.revision != before else None


def what_happened(referee, seen):
    """How each roll came out, and how everyone in sight is."""
    return seen and (
        re.findall(VERDICTS, " ".join(seen["log"])),
        [
            (
                each.name,
                each.hp,
                each.stats,
                each.state,
                each.standing,
                *tuple(one.label for one in each.conditions if not one.secret),
            )
            for each in referee.campaign.creatures()
            if not each.hidden
        ],
    )


def log_of(referee):
    return [each.public for each in referee.campaign.log() if each.public]


def differences(one, other):
    if isinstance(one, dict):
        return [each for key in one for each in differences(one[key], other[key])]
    if isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) == len(other):
        return [each for pair in zip(one, other, strict=True) for each in differences(*pair)]
    return [] if one == other else [(one, other)]


@pytest.mark.parametrize(("game_name", "secret"), CASES)
def test_players_get_the_same_until_a_secret_changes_what_happens(referee, twin, game_name, secret):
    games, rng, compared = (referee, twin), Random(secret + os.environ.get("SAWBONES_SECRETS_SEED", "")), 0
    for game, steps in zip(games, SECRETS[secret], strict=True):
        game.do(*CASTS[game_name], *steps)
    assert log_of(referee) == log_of(twin)
    for _ in range(70):
        command, seed = random_command(rng, ["Rolf", "Rolf", "Ada", "Uno"], STEPS), rng.getrandbits(32)
        one, other = seen = [play(game, command, seed) for game in games]
        if what_happened(referee, one) == what_happened(twin, other):
            assert differences(one or {}, other or {}) == [], command
            compared += bool(one)
            continue
        assert secret != "note", command
        for game, was_played in zip(games, seen, strict=True):
            game.do(*["undo"] * bool(was_played))
    assert write_up(referee.campaign, whole=True) == write_up(twin.campaign, whole=True)
    assert compared > 20


def heard(referee):
    return shown(referee)["log"]


def test_players_odds_of_a_cure_do_not_show_its_casters_secret(referee, tmp_path):
    def odds():
        with referee.campaign.reading() as game:
            return chances.for_players(game, game.creatures[1])

    text = 'rule "Ours"\nwhen hit and hp <= 0: gain out for 3 rounds\ncondition out "Out", helpless:\n'
    text += '    when time runs out: die "wounds"\n    when healed: lose out\n'
    (tmp_path / "ours.rule").write_text(text, encoding="utf-8")
    referee.do("game shadowdark", "add party Pia: level 1 priest, hp 6, spells: cure wounds", "add party Bo: hp 6")
    referee.do(f"rule party {tmp_path / 'ours.rule'}", "hit Bo 7")
    before = odds()
    referee.do("give Pia jinx, secret, casting -5")
    assert odds() == before


def test_a_secret_change_of_armour_is_not_announced(referee):
    referee.do(*CAST, *SECRETS["curse"][0], "item Rolf silver dagger")
    assert heard(referee)[-1].startswith("Rolf: AC 4, movement 120′, sword (1d8+1) or silver dagger")


@pytest.mark.parametrize(("change", "hp"), [("-4", (21, 30)), ("+4", (21, 30)), ("-12", (18, 30))])
def test_players_see_the_maximum_that_they_knew(referee, change, hp):
    referee.do(*CAST, f"give Rolf changed, secret, max hp {change}")
    assert shown(referee)["friends"][0].hp == hp


@pytest.mark.parametrize(
    "command",
    ["attack Rolf at Uno", "save Rolf against spells", "check Rolf STR", "cast Uno hold person on Rolf anyway"],
)
@pytest.mark.parametrize(("secret", "dice"), [("bad luck", 1), ("bad luck and good", 2), ("good luck twice", 2)])
def test_players_roll_as_many_dice_as_they_expect(referee, command, secret, dice):
    referee.do(*CAST, *SECRETS[secret][0])
    assert sum("d20" in each[1] for each in play(referee, command, 1)["prompts"]) == dice


def test_a_player_rolls_the_usual_damage_though_a_secret_impairs_it(referee):
    referee.do(*CASTS["cairn"], *SECRETS["bad luck"][0])
    referee.do("attack Rolf at Viper --rolls 8")
    assert heard(referee) == ["Rolf hits Viper: damage 1d8 = 8.", "Viper is hit."]
    assert 26 <= referee["Viper"].hp <= 29


def test_the_first_die_counts_when_a_secret_has_cancelled_an_advantage(referee):
    referee.do(*CAST, *SECRETS["bad luck and good"][0])
    assert "d20 = 2, needing 16: fails" in referee.do("save Rolf against spells --rolls 2,3")
    assert heard(referee) == ["Rolf saves against spells: d20 = 3: fails."]


@pytest.mark.parametrize(
    ("cause", "line"), [("a falling block", "Ada: dies (a falling block)."), ("the ghouls", "Ada dies.")]
)
def test_a_cause_is_kept_back_only_if_it_names_the_hidden(referee, cause, line):
    referee.do(*CAST, "add hidden foes 2 ghouls", f"kill Ada by {cause}")
    assert heard(referee) == [line]


def test_players_see_their_own_attacks_dice_and_no_foes(referee):
    referee.do(*CAST, "attack Rolf at Uno --rolls 19,5")
    assert heard(referee) == ["Rolf hits Uno: d20 = 19, damage 1d8 = 5.", "Uno is hit."]
    referee.do("attack Uno at Rolf --rolls 19,2")
    assert heard(referee) == ["Uno hits Rolf.", "Rolf takes 2 damage."]


@pytest.mark.parametrize("hp_seen", ["yes", "no"])
@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("cast Ada cure light wounds on Rolf anyway --rolls 3", "healed."),
        ("item Rolf healing potion; use Rolf healing potion --rolls 3", "healed."),
        ("attack Viper at Rolf --rolls 19,1,20", "d20 = 20; passes."),
    ],
)
def test_players_are_told_of_healing_and_of_a_save_that_is_passed(referee, hp_seen, command, ending):
    referee.do(*CAST, f"option hp {hp_seen}", *command.split("; "))
    assert heard(referee)[-1].endswith(ending)
    assert "no change" not in " ".join(heard(referee))
