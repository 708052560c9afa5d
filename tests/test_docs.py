"""The manual's examples run, and it leaves nothing out."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from sawbones import cli
from sawbones.campaign import Campaign
from sawbones.lab.fight_files import parse_fight
from sawbones.lab.fights import from_table
from sawbones.lab.odds import Fall, odds
from sawbones.lab.simulation import Job, run
from sawbones.manual import pages
from sawbones.rules import Rule, library
from sawbones.rules.games import load_game
from sawbones.rules.programs import check_rule
from sawbones.rules.variants import checked_game

ROOT = Path(__file__).parents[1]
PAGES = {ROOT / path: (ROOT / path).read_text(encoding="utf-8") for path in pages.paths().values()}


def examples(language):
    found = [
        pytest.param(text, id=f"{path.stem}-{at}")
        for path, page in PAGES.items()
        for at, text in enumerate(re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL))
    ]
    assert found
    return found


@pytest.mark.parametrize("text", examples("rule"))
def test_a_rule_in_the_guide_plays_and_has_odds(text, referee, tmp_path):
    (tmp_path / "guide.rule").write_text(text, encoding="utf-8")
    referee.do(f"rule party {tmp_path / 'guide.rule'}", "add party Rolf: hp 8", "fight")
    assert "Rolf:" in referee.do("hit Rolf 11", "end", "wait 1 day")
    assert 0 <= odds(Rule("guide", text), Fall(hp=-3)).dies <= 1


@pytest.mark.parametrize(
    ("at", "told"),
    list(enumerate(["numb for 3 rounds", "chilled for 3 rounds", "healed for 1", "the helm takes"])),
)
def test_a_file_in_the_guide_to_powers_plays_and_is_simulated(at, told, referee, home):
    (text,), (commands,) = examples("power")[at].values, examples("trial")[at].values
    (home / "rules").mkdir(parents=True)
    name = Rule("", text).heading.title.lower().replace(" ", "-")
    (home / "rules" / f"{name}.rule").write_text(text, encoding="utf-8")
    assert told in referee.do(*commands.splitlines())
    with referee.campaign.reading() as game:
        (report,) = run(Job(fights=[from_table(game)], count=5, seed=1, compiled=False))
    assert report.left_out == []


@pytest.mark.parametrize("text", examples("game"))
def test_a_game_in_the_guide_has_no_mistakes(text):
    assert checked_game(Rule("guide", text)).in_words


@pytest.mark.parametrize("text", examples("class"))
def test_a_class_in_the_guide_has_no_mistakes(text):
    assert Rule("guide", text).heading.sort == "class"
    check_rule(Rule("guide", text))


def test_the_whole_game_in_the_guide_plays_and_is_simulated(tmp_path):
    (text,), (commands,) = examples("game")[0].values, examples("game-trial")[0].values
    (tmp_path / "lantern.rule").write_text(text, encoding="utf-8")
    with Campaign.create(tmp_path / "c.sawbones", tmp_path / "lantern.rule") as campaign:
        for line in commands.splitlines():
            campaign.do(line)
        assert [each.hp for each in campaign.creatures()] == [6, 12 - (5 * 2 - 2)]
        with campaign.reading() as game:
            (report,) = run(Job(fights=[from_table(game)], count=200, seed=1))
        campaign.do("remove Wen, Bog hound")
        assert "A fight begins" in str(campaign.do("example", seed=1))
    assert (report.game, report.left_out) == ("lantern", [])
    assert 0.5 < report.wins["party"] < 1


@pytest.mark.parametrize("text", examples("table"))
def test_table_commands_in_the_manual_play(text, referee):
    assert all(referee.do(line) for line in text.splitlines())


@pytest.mark.parametrize("text", examples("python"))
def test_python_in_the_manual_runs(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(text, "example", "exec"), {})


@pytest.mark.parametrize("text", examples("toml"))
def test_a_fight_file_in_the_manual_is_read(text):
    assert len(parse_fight(text).sides) >= 2


@pytest.mark.parametrize(
    ("page", "facts"),
    [
        (
            "spells",
            ["| **Fire ball** magic-user 3 | 1d6 damage", "### Shadowdark", "| **Wand of cold** | 6d6 damage"],
        ),
        ("powers", ["| `poison` | Whoever is hit saves against poison", "`onset=0 rounds`"]),
        ("rules", ["### Elementary Staunching", "CON × 10 seconds", "| `dead_at` | -10 |", "`massive-damage`"]),
        ("games", ["## Mörk Borg", "A breather is 5 minutes.", "| `cleave` | no |", "| Paladin |"]),
        ("commands", ["| `undo` |", "| `rename WHO to NAME` |", "| `hireling` |"]),
        ("writing-a-rule", ["| `armour` | N armour | plus, at least | in melee, against missiles", "effect cover ="]),
        ("game-lines", ["`dodges on"]),
        ("limits", ["| Dice in one roll | 1,000 |"]),
    ],
)
def test_a_list_is_made_from_what_it_describes(page, facts):
    printed = CliRunner().invoke(cli.sawbones, ["manual", page]).output
    assert [each for each in facts if each not in printed] == []
    assert "```list" not in printed


def test_the_lists_are_the_same_in_any_game_and_have_every_built_in_file():
    names = ("spells", "powers", "rules", "games")
    usual = [pages.markdown(name) for name in names]
    for game in library.games():
        with library.playing(load_game(game.name)):
            titles = [each.heading.title for sort in ("spell", "item") for each in library.built_in(sort)]
            powers = [each.name for each in library.built_in("power")]
        assert [each for each in titles if f"| **{each}** " not in usual[0]] == []
        assert [each for each in powers if f"| `{each}` |" not in usual[1]] == []
    with library.playing(load_game("cairn")):
        assert [pages.markdown(name) for name in names] == usual


def test_the_manual_stays_short():
    words = {path.stem: len(page.split()) for path, page in PAGES.items()}
    assert words["guide"] <= 6_000
    assert sum(words.values()) < 18_000


def test_links_lead_somewhere():
    for path, page in PAGES.items():
        prose = re.sub(r"```.*?```|`.*?`", "", page, flags=re.DOTALL)
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (path.parent / link).exists(), (path.name, link)
