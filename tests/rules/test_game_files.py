"""Reading a game's file: its parts, what it starts from, and its settings."""

import re
from dataclasses import fields
from random import Random

import pytest
from mangling import TRIES, mangled

from sawbones import limits
from sawbones.campaign import Campaign
from sawbones.errors import Refusal
from sawbones.lab.fight_files import parse_fight
from sawbones.manual import game_lines
from sawbones.rules import Rule, games, library
from sawbones.rules.explain.prose import as_text
from sawbones.rules.games import finding, values
from sawbones.rules.games.game_rules import PARTS
from sawbones.rules.games.parts.members import OfClass, OfRace, StartingGear
from sawbones.rules.games.values import Written
from sawbones.rules.variants import checked_game

OURS = """game "Ours"
starts from "bx"
setting heroic = no "Scores are rolled on 4d6"
setting spread = "usual"
setting top = 3

scores:
    if heroic:
        rolled: 4d6kh3
    if spread is "flat" and not heroic:
        modifier: 0, top from 15
"""


def game(text, **settings):
    return games.rules_of(finding.with_settings(finding.whole(Rule("ours", text)), settings))


def test_a_game_changes_only_the_lines_that_it_gives():
    ours = game(OURS, heroic="on")
    assert (ours.scores.rolled, ours.falling.party) == ("4d6kh3", "staunching")
    assert [ours.scores.modifier(score) for score in (3, 4, 8, 9, 12, 13, 17, 18)] == [-3, -2, -1, 0, 0, 1, 2, 3]
    assert ours.label == "Ours (heroic = yes)"


def test_a_setting_can_choose_lines_and_stand_in_them():
    flat = game(OURS, spread="Flat", top=2)
    assert [flat.scores.modifier(score) for score in (3, 14, 15)] == [0, 0, 2]
    assert flat.settings["spread"].choices == ("usual", "flat")
    assert game(OURS, spread="usual").file.settings == ()


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"herioc": "yes"}, 'Did you mean "heroic"'),
        ({"heroic": "very"}, "It takes: yes, no"),
        ({"spread": "steep"}, "It takes: usual, flat"),
        ({"top": "1d6"}, "Dice cannot be rolled here"),
    ],
)
def test_a_setting_that_does_not_fit_is_refused(settings, problem):
    with pytest.raises(Refusal, match=problem):
        game(OURS, **settings)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("rolled:", "roled:", 'line 9: .* no line "roled". Did you mean "rolled"'),
        ("4d6kh3", "4d6 and a bit", "line 9"),
        ("if heroic", "if herioc", 'line 8: There is no setting called "herioc"'),
        ("top from 15", "top from 15, 1 from 12", "line 11: Give the lowest step alone"),
        ("top from 15", "level from 15", 'line 11: This line cannot use "level"'),
        ('starts from "bx"', "", "is needed under"),
        ('from "bx"', 'from "bxx"', 'Did you mean "bx"'),
    ],
)
def test_a_mistake_is_named_though_no_setting_would_reach_it(old, new, problem):
    with pytest.raises(Refusal, match=problem):
        game(OURS.replace(old, new))


def test_a_game_cannot_start_from_itself(tmp_path):
    (tmp_path / "loop.rule").write_text('game "Loop"\nstarts from "loop"\n')
    with pytest.raises(Refusal, match="starts from itself"):
        finding.find(tmp_path / "loop.rule")


@pytest.mark.parametrize(
    ("written", "dice", "is_high", "needed"),
    [
        ("d20 + bonus >= AC", "1d20", True, 12),
        ("d20 + bonus + AC > 19", "1d20", True, 4),
        ("bonus + 2d6 < AC - (bonus - 1)", "2d6", False, 10),
    ],
)
def test_a_roll_is_rearranged_so_that_its_dice_stand_alone(written, dice, is_high, needed):
    test = values.test("bonus", "AC")(Written(written, {}))
    assert (test.dice, test.is_high, test.needed({"bonus": 2, "ac": 14})) == (dice, is_high, needed)


@pytest.mark.parametrize("file", library.games(), ids=lambda each: each.name)
def test_a_new_campaign_takes_its_games_death_rules(file, tmp_path):
    with Campaign.create(tmp_path / "c.sawbones", file.heading.title) as campaign, campaign.reading() as state:
        assert games.in_play().name == file.name
        assert state.rule(state.table.sides["party"].rule).name == games.in_play().falling.party
    assert games.in_play().name == "bx"


def test_a_campaign_keeps_its_own_game_and_undoes_a_house_rule(tmp_path):
    (path := tmp_path / "ours.rule").write_text(OURS)
    with Campaign.create(tmp_path / "c.sawbones", path) as campaign:
        path.unlink()
        campaign.do("game heroic=yes")
        with campaign.reading():
            assert games.in_play().scores.rolled == "4d6kh3"
        campaign.do("undo")
        with campaign.reading():
            assert games.in_play().scores.rolled == "3d6"


def test_only_an_empty_campaign_changes_to_an_unrelated_game(tmp_path):
    with Campaign.create(tmp_path / "c.sawbones") as campaign:
        assert "Scars" in str(campaign.do("game cairn"))
        campaign.do("game bx")
        campaign.do("add party Rolf: AC 4, hp 4")
        with pytest.raises(Refusal, match="Start a new campaign to play Cairn"):
            campaign.do("game cairn")


def test_a_fight_file_names_its_game(tmp_path):
    (tmp_path / "ours.rule").write_text(OURS)
    sides = '[[side]]\nname = "party"\nmembers = ["orc"]\n[[side]]\nname = "foes"\nmembers = ["orc"]\n'
    fight = parse_fight('game = "ours.rule"\ngame_settings = {heroic = true}\n' + sides, folder=tmp_path)
    assert games.rules_of(fight.game).label == "Ours (heroic = yes)"
    with pytest.raises(Refusal, match="no game or game file"):
        parse_fight(f'game = "{tmp_path}/ours.rule"\n' + sides)


def test_the_command_line_lists_shows_and_checks_games(sawbones, tmp_path):
    listed = {each["name"]: each["title"] for each in sawbones("rules", "list", "games", "--json")}
    assert (listed["bx"], listed["cairn"], len(listed)) == ("B/X", "Cairn", 6)
    assert [sawbones("rules", "show", name).split()[0] for name in ("bx", "game bx", "cairn")] == [
        "rule",
        "game",
        "game",
    ]
    assert "modifier is −3 below 4, −2 from 4, " in sawbones("rules", "show", "game bx", "--words")
    (tmp_path / "ours.rule").write_text(OURS)
    (more := tmp_path / "more.rule").write_text('game "More"\nstarts from "ours"\n')
    assert sawbones("rules", "check", more) == '"More" has no mistakes.\n'
    more.write_text(more.read_text() + "falling:\n    party: stanching\n")
    assert 'Did you mean "staunching"' in sawbones("rules", "check", more, fails=True)


@pytest.mark.parametrize(
    ("more", "problem"),
    [
        ("#" * limits.RULE_TEXT, "too long: the limit is 100,000"),
        ("".join(f"setting s{at} = 1\n" for at in range(limits.GAME_SETTINGS)), "too many settings"),
        ("scores:\n    modifier: " + "(" * 900 + "1" + ")" * 900, "nested too deeply"),
        ("setting cleave = sometimes", 'line 12: The setting cleave cannot be "sometimes"'),
    ],
    ids=["length", "settings", "nesting", "default"],
)
def test_a_game_past_a_limit_is_refused(more, problem):
    with pytest.raises(Refusal, match=problem):
        game(OURS + more)


@pytest.mark.parametrize("file", library.games(), ids=lambda each: each.name)
def test_a_mangled_game_is_read_or_refused(file):
    rng, read, tries = Random(file.name), 0, TRIES
    for _ in range(tries):
        try:
            read += "Scores" in as_text(checked_game(Rule("mangled", mangled(file.text, rng))).file)
        except Refusal as refusal:
            assert len(str(refusal)) < 2_000
    assert 0 < read < tries


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"initiative_die": "10"}, "initiative_die = 10. Everybody would roll the same"),
        ({"day_heals": "lots"}, "day_heals = lots. This line takes dice or a number"),
    ],
)
def test_a_house_rule_that_cannot_be_played_is_named_and_not_its_line(setting, message):
    with pytest.raises(Refusal, match=f"^B/X cannot be played with {message}"):
        finding.find("bx", setting)


def test_a_house_rule_with_no_value_is_not_taken_for_a_game():
    with pytest.raises(Refusal, match="like this: cleave=yes"):
        finding.find("cleave on")


def test_a_game_is_told_in_sentences():
    told = as_text(finding.find("bx", {"critical": "double damage", "night_heals": "all"}))
    assert "On a natural 20, the attack hits and does double damage." in told
    assert "A night gives back all hit points." in told
    assert "A side rolls at its first loss and when half are lost." in told
    assert "{" not in as_text(finding.find("mork-borg"))


def test_the_reference_says_what_every_line_takes_and_means():
    page = game_lines.lines_markdown()
    rows = [re.split(r"(?<!\\)\|", row)[1:-1] for row in page.splitlines() if row.startswith("| `")]
    lines = [[cell.strip() for cell in row] for row in rows if len(row) == 5]
    models = [*PARTS.values(), OfClass, OfRace, StartingGear]
    assert len(lines) == sum(len(fields(model)) for model in models)
    assert all(takes and means and "()" not in name for name, takes, means, *_ in lines)
    assert ["`round`", "A time", "A round lasts …", "10 seconds", "`round: 10 seconds`"] in lines
    assert not [model for model in models if model.__doc__.startswith(model.__name__ + "(")]


@pytest.mark.parametrize("game_file", library.games(), ids=lambda each: each.name)
def test_every_built_in_power_spell_item_and_extra_says_what_it_does(game_file):
    with library.playing(finding.whole(game_file)):
        files = [each for sort in ("power", "spell", "item", "extra") for each in library.built_in(sort)]
    assert files
    assert not [each.name for each in files if not each.heading.about]


@pytest.mark.parametrize("file", library.games(), ids=lambda each: each.name)
def test_every_house_rule_that_a_built_in_game_offers_changes_its_lines(file):
    usual = games.rules_of(finding.whole(file))
    for setting in (each for each in usual.settings.values() if each.options):
        changed = games.rules_of(finding.with_settings(usual.file, {setting.name: setting.example}))
        assert changed.in_words != usual.in_words, setting.name


def test_a_house_rule_that_was_taken_away_is_not_kept():
    assert "ascending" not in games.rules_of(finding.find("basic-fantasy")).settings
    assert finding.find("basic-fantasy", {"ascending": "yes"}).settings == ()


def test_a_time_in_rounds_goes_by_the_games_own_round():
    ours = game(OURS + "rest:\n    breather: 10 rounds\ntime:\n    light match: 2 rounds\n    round: 6 seconds\n")
    assert (ours.rest.breather, ours.time.lights["match"]) == (60, 12)
