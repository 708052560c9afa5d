"""Choosing a game, its house rules, and a game in the Workshop, without a browser."""

import html
import json
import re

import pytest
from fastapi.testclient import TestClient

from sawbones import limits
from sawbones.combat.creatures import numbers
from sawbones.rules import Rule, games, library
from sawbones.rules.variants import checked_game
from sawbones.web.app import create_app
from sawbones.web.lab import game_files
from sawbones.web.session import Session

OURS = 'game "Ours"\nstarts from "bx"\nsetting heroic = no\nscores:\n    if heroic:\n        rolled: 4d6kh3\n'


@pytest.fixture
def client(referee, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 100_000)
    session = Session(referee.campaign)
    with TestClient(create_app(session), base_url="http://127.0.0.1") as opened:
        opened.session = session
        yield opened


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def label(client):
    return games.rules_of(client.session.campaign.game).label


def opened(client, source):
    page = client.get("/workshop", params={"rule": source}).text
    return html.unescape(re.search(r'<textarea name="text"[^>]*>\n(.*?)</textarea>', page, re.DOTALL)[1])


def keep(client, name, text, source="", **more):
    return client.post("/workshop/keep", json={"text": text, "name": name, "source": source} | more)


def test_a_new_campaign_picks_its_game_by_title_and_shows_it(client, tmp_path):
    assert "Mörk Borg" in words(client.get("/panel/campaigns"))
    page = client.post("/campaigns/new", data={"name": "Bog", "game": "mork-borg"}).text
    assert re.search(r'id="game-title"[^>]*>Mörk Borg<', page)
    (path := tmp_path / "ours.rule").write_text(OURS)
    assert client.post("/campaigns/new", data={"name": "Fen", "game": str(path)}).status_code == 400


@pytest.mark.parametrize("game", [*(each.name for each in library.games()), "bx ascending=yes"])
def test_the_first_screens_example_is_a_fight_of_the_game_that_was_picked(referee, game):
    referee.do(f"game {game}", "example")
    everyone = referee.campaign.creatures()
    assert [each.side for each in everyone] == ["party"] * 4 + ["foes"] * 6
    assert set(games.rules_of(referee.campaign.game).scores.names) <= everyone[0].stats.keys() or game == "bx"
    with referee.campaign.playing():  # none is worse off than the naked, but for being clumsy
        clumsiness = [min(0, games.in_play().scores.modifier_of(each.stats.get("DEX", 10))) for each in everyone]
        assert all(numbers.armour_points(each) >= low for each, low in zip(everyone, clumsiness, strict=True))


def test_only_games_that_would_be_taken_are_offered(client, referee):
    assert "<b>Cairn</b>" in client.get("/panel/games").text
    referee.campaign.do("add party Rolf: AC 4, hp 4")
    assert 'value="cairn"' not in client.get("/panel/rules").text


def test_characters_rolled_for_one_game_are_not_kept_in_another(referee):
    referee.campaign.do("generate character")
    referee.campaign.do("game cairn")
    with referee.campaign.reading() as state:
        assert state.keys("kit/draft/") == []


def test_a_box_turns_a_house_rule_on_and_off(client):
    for expected in ("B/X (cleave = yes)", "B/X"):
        sent = re.search(r'id="game-cleave" data-command="game" data-fields="([^"]*)"', client.get("/panel/rules").text)
        order = {"verb": "game", "fields": json.loads(html.unescape(sent[1]))}
        client.post("/do", json={"command": order, "revision": client.session.campaign.revision}).raise_for_status()
        assert label(client) == expected


@pytest.mark.parametrize("game", library.games(), ids=lambda each: each.name)
def test_a_copy_of_a_game_and_a_new_one_from_it_play_as_it_does(game):
    original = games.rules_of(games.load_game(game.name))
    for draft in (game_files.copy_of(game), game_files.starter(original.file)):
        found = checked_game(Rule("ours", draft.text))
        assert found.in_words == original.in_words
        assert library.game_folders(found.file) == library.game_folders(original.file)


def test_a_game_is_checked_told_saved_and_used(client, referee, home):
    draft = {"text": OURS, "name": "ours"}
    assert "The scores are STR, INT, WIS, DEX, CON and CHA." in words(client.post("/workshop/check", data=draft))
    assert "Game: Ours" in words(client.post("/workshop/odds", data=draft))
    assert "House rules" in words(client.post("/workshop/sheet", data=draft))
    assert "Go to line 6" in words(client.post("/workshop/check", data={"text": OURS.replace("rolled", "roled")}))
    referee.campaign.do("add party Rolf: AC 4, hp 4")
    referee.campaign.do("game cleave=yes")
    assert keep(client, "ours", OURS, side="game").json()["said"].startswith("Saved as ours. Game: Ours. House rules:")
    assert "this campaign’s game" in words(client.get("/workshop/files"))
    (home / "rules/ours.rule").unlink()
    assert opened(client, "ours") == OURS


def test_a_new_game_has_the_campaigns_house_rules_written_in(client, referee):
    referee.campaign.do("game cleave=yes critical=double damage")
    text = opened(client, "new:game").replace("cleave = yes", "cleave = no")
    keep(client, "ours", text, "new:game", side="game")
    settings = games.rules_of(referee.campaign.game).settings
    assert (settings["cleave"].value, settings["critical"].value) == ("no", "double damage")


def test_a_built_in_game_is_used_as_it_is_and_never_replaced(client, home):
    text = opened(client, "game:cairn")
    assert "built-in game" in keep(client, "cairn", text, "game:cairn").text
    keep(client, "our-cairn", text, "game:cairn", side="game")
    assert (label(client), list(home.glob("rules/*"))) == ("Cairn", [])


def test_a_game_is_not_saved_over_the_one_that_it_starts_from(client, home):
    version = keep(client, "ours", OURS).json()["version"]
    answer = keep(client, "ours", 'game "More"\nstarts from "ours"\n', replaces=version, confirmed=True)
    assert "starts from itself" in answer.text
    assert (home / "rules/ours.rule").read_text() == OURS


def test_the_settings_form_changes_own_and_inherited_settings(client):
    text = OURS
    for which, value in (("heroic", "yes"), ("critical", "double damage"), ("critical", "trossley")):
        asked = {"text": text, "what": "setting", "which": which, "value": value}
        text = client.post("/workshop/change", json=asked).json()["text"]
    assert text == OURS.replace("= no", "= yes") + 'setting critical = "trossley"\n'


def test_a_link_carries_a_game_with_the_own_game_that_it_starts_from(client, home):
    keep(client, "ours", OURS)
    draft = {"text": 'game "More"\nstarts from "ours"\nsetting heroic = yes\n', "name": "more", "site": "example.org"}
    packed = re.search(r"#/rule#([\w-]+)", client.post("/rule/link", data=draft).text)[1]
    (home / "rules/ours.rule").unlink()
    page = client.post("/rule/read", data={"packed": packed})
    assert "rolled on 4d6kh3" in words(page)
    fields = {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', page.text)}
    assert client.post("/workshop/keep", json=fields | {"source": ""}).json()["said"] == "Saved as more. Game: More."
    assert games.rules_of(client.session.campaign.game).scores.rolled == "4d6kh3"


@pytest.mark.parametrize("game", library.games(), ids=lambda each: each.name)
def test_the_pages_that_show_settings_are_drawn_for_each_game(client, referee, game):
    referee.campaign.do(f"game {game.name}")
    tabs = [f"/odds?ask={each}" for each in ("fight", "career", "tune", "fight&house_rule=day_heals")]
    for address in ("/", "/panel/rules", "/workshop?rule=new:game", f"/workshop?rule=game:{game.name}", *tabs):
        assert game.heading.title in words(client.get(address))


def test_the_odds_page_compares_a_house_rule(client):
    run = client.post("/odds/runs", data={"ask": "fight", "count": "20", "house_rule": "cleave"}).json()["run"]
    while not (status := client.get(f"/odds/runs/{run}").json())["finished"]:
        pass
    assert all(each in status["html"] for each in ("cleave=no", "cleave=yes", "Games: B/X; B/X (cleave = yes)"))


@pytest.mark.parametrize("game", [each.name for each in library.games()[1:]])
def test_the_odds_pages_examples_are_in_the_games_own_form(client, referee, game):
    referee.do(f"game {game}")
    boxes = dict(
        re.findall(r'<textarea[^>]* name="(\w+)"[^>]*>(.*?)</textarea>', client.get("/odds?ask=fight").text, re.S)
    )
    referee.do(*(f"add party {line}" for line in html.unescape(boxes["party"]).strip().splitlines()))
    with referee.campaign.playing():
        assert all(not each.block.game and numbers.armour_points(each) >= 0 for each in referee.campaign.creatures())


def test_an_own_game_is_among_the_games_and_takes_the_next_house_rule(client):
    keep(client, "ours", opened(client, "new:game"), "new:game", side="game")
    assert 'href="/workshop?rule=ours"' in client.get("/panel/rules").text
    assert '<optgroup label="Games"><option value="ours"' in client.get("/workshop?rule=ours").text


@pytest.mark.parametrize(("game", "is_offered"), [("cairn", True), ("bx", False)])
def test_damage_to_a_group_is_less_armour_where_that_stops_some(client, referee, game, is_offered):
    referee.do(f"game {game}", "example")
    for panel in ("/panel/group?side=foes", "/panel/blast"):
        page = client.get(panel).raise_for_status().text
        assert ('name="less_armour" value="yes" checked' in page) == is_offered
