"""The routes of the workshop and the odds page, without a browser."""

import asyncio
import html
import math
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones import limits
from sawbones.campaign.commands import house
from sawbones.campaign.game import OWN_MONSTERS
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.rules import Rule, load_rule, rule_files
from sawbones.rules.programs import program_of, with_settings
from sawbones.rules.rule import BUILT_IN
from sawbones.web.app import create_app
from sawbones.web.lab import fight_form, rule_editing
from sawbones.web.lab.workers import SLOW
from sawbones.web.pages import templates
from sawbones.web.routes.odds import _FIGHT
from sawbones.web.session import Session

GUIDE = Path(__file__).parents[2] / "docs" / "writing-a-rule.md"
COIN = """rule "Coin"
setting fatal = 3  "Dies on this" # or less

when hit and hp <= 0:
    if d6 <= fatal: die "bad luck"
"""


@pytest.fixture
def client(referee):
    with TestClient(create_app(Session(referee.campaign)), base_url="http://127.0.0.1") as opened:
        yield opened


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def keep(client, name, text=COIN, **more):
    return client.post("/workshop/keep", json={"text": text, "name": name, "source": "bx"} | more)


def change(client, text, what, which, value):
    return client.post("/workshop/change", json={"text": text, "what": what, "which": which, "value": value})


def test_a_rule_is_replaced_only_by_one_who_has_seen_it(client, home):
    first = keep(client, "Our Coin").json()
    file, newer = home / "rules" / "our-coin.rule", COIN.replace("= 3", "= 4")
    refused = keep(client, "OUR-COIN", newer).json()
    assert "already saved" in refused["conflict"]
    assert file.read_text(encoding="utf-8") == COIN
    assert keep(client, "our-coin", newer, replaces=first["version"]).json()["name"] == "our-coin"
    assert "conflict" in keep(client, "our-coin", COIN + "# older tab\n", replaces=first["version"]).json()
    assert list(file.parent.iterdir()) == [file]
    assert file.read_text(encoding="utf-8") == newer


@pytest.mark.parametrize("name", ["Staunching", "../out", "a/b", "a\\b", "", "x.rule", "CON", "side", "x" * 51])
def test_names_that_cannot_be_saved(client, tmp_path, name):
    assert keep(client, name).status_code == 400
    assert list(tmp_path.rglob("*.rule")) == []


def test_a_rule_with_a_mistake_is_not_saved_but_can_be_downloaded(client, home):
    assert "mistake" in keep(client, "ours", "rule").text
    assert not (home / "rules").exists()
    assert client.post("/workshop/download", data={"name": "é\r\nx", "text": "rule\r\n½"}).content == "rule\n½".encode()


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('rule "Soft"\nwhen hit and hp <= 0: say "ow"\n', "never kills or fells anyone"),
        ('power "Own"\nreads "bites for {size}"\n', "size"),
    ],
)
def test_the_workshop_finds_what_the_command_line_finds(client, home, text, problem):
    refused = keep(client, "ours", text)
    assert (refused.status_code, problem in refused.text, (home / "rules").exists()) == (400, True, False)


def test_a_path_is_not_a_name(client, tmp_path):
    (path := tmp_path / "secret.rule").write_text(COIN, encoding="utf-8")
    for answer in (
        client.get("/workshop", params={"rule": str(path)}),
        client.get("/workshop/sheet", params={"rule": str(path)}),
        client.post("/odds/exact/headline", data={"rule0": str(path)}),
        client.post("/odds/runs", data={"foes_rule": str(path)}),
        client.post("/odds/runs", data={"source": "file", "file": _FIGHT["file"].replace("trossley", path.as_posix())}),
    ):
        assert (answer.status_code, "There is no rule called" in answer.text) == (400, True)


def test_a_rule_that_only_the_campaign_keeps_opens_with_its_settings(client, referee):
    rule = with_settings(Rule("Brought Along", COIN), {"fatal": 5})
    referee.campaign.apply("rule", lambda play: house.put_side_on(play, "party", rule))
    for query in ("?rule0=side:party", "?rule=Brought Along"):
        assert 'setting fatal = 5 "Dies on this"' in words(client.get(f"/workshop{query}"))
    assert "Dead 83.3% 5/6" in words(client.post("/odds/exact/headline", data={"rule0": "side:party"}))


def test_the_form_changes_one_value_and_keeps_the_rest(client):
    assert change(client, COIN, "setting", "fatal", "1d4 + 1").json()["text"] == COIN.replace("= 3", "= 1d4 + 1")
    assert change(client, COIN, "title", "0", 'A "fair"\ncoin').json()["text"] == COIN.replace("Coin", "A 'fair' coin")
    for value in ("lots", "", '1 "x"', "1\nwhen hit: die"):
        assert change(client, COIN, "setting", "fatal", value).status_code == 400


@pytest.mark.parametrize("name", ["staunching", "bleeding", "mortal-wounds"])
def test_writing_each_setting_back_changes_nothing(client, name):
    rule = load_rule(name)
    for each in program_of(rule).settings:
        assert change(client, rule.text, "setting", each.name, each.value).json()["text"] == rule.text


def test_the_sheet_tells_what_the_settings_leave_in_force(client):
    usual = words(client.get("/workshop/sheet?rule=staunching"))
    assert "roll a d20. Over your CON, you die of shock" in usual
    assert "injury" not in usual.partition("What happens")[2].partition("Your chance")[0]
    assert "Eye (−1 with missiles)" in words(
        client.get("/workshop/sheet?rule=staunching&0.staunching.permanent_injury=yes")
    )


def test_a_heading_written_for_other_settings_is_not_printed(client):
    assert "Minus ten, 1d4 a round Below 0" in words(client.get("/workshop/sheet?rule=bleeding"))
    written_in = change(client, load_rule("bleeding").text, "setting", "bleed", "1d6").json()["text"]
    for sheet in (
        client.get("/workshop/sheet?rule0=bleeding&0.bleeding.bleed=1d6"),
        client.post("/workshop/sheet", data={"text": written_in}),
    ):
        assert "loses 1d4" not in words(sheet)
        assert "Minus ten, 1d4 a round, but with bleed 1d6 After the blog post" in words(sheet)
    odds = words(client.post("/odds/exact/headline", data={"rule0": "bleeding", "0.bleeding.bleed": "2"}))
    assert "a round, but with bleed 2." in odds and "loses 1d4" not in odds


def party_rule(referee):
    with referee.campaign.reading() as game:
        return game.rule(game.table.sides["party"].rule)


def test_using_a_rule_keeps_the_settings_that_were_not_edited(client, referee):
    referee.do("rule party bleeding bleed=2 dead_at=-5")
    text = load_rule("bleeding").text
    keep(client, "ours", text, source="bleeding", side="party")
    assert dict(party_rule(referee).settings) == {"bleed": "2", "dead_at": "-5"}
    keep(client, "ours", text.replace("= -10", "= -7"), source="bleeding", side="party")
    assert {each.name: each.value for each in program_of(party_rule(referee)).settings} == {
        "bleed": "2",
        "dead_at": "-7",
    }


def test_a_sides_rule_is_passed_to_another_with_its_settings_and_no_file(client, referee, home):
    referee.do("rule foes bleeding bleed=2")
    text = rule_editing.with_settings_written_in(played := load_rule("bleeding", {"bleed": 2}))
    keep(client, "ours", text, source="side:foes", side="party")
    assert (party_rule(referee), (home / "rules").exists()) == (played, False)


def test_no_sheet_shows_the_language(client):
    for name in rule_files():
        sheet = words(client.get(f"/workshop/sheet?rule={name}"))
        assert "Your chance to die" in sheet
        assert not re.findall(r"[_{}<>=*]", sheet), name


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("if not (critical or 2-in-6): die", "If it was not a critical hit and a 2-in-6 chance fails: you die"),
        ("if hp < -5 or hp < 0 and level = 1: die", "below −5, or (your hit points are below 0 and your level is"),
        ("if no: die\n    else if hp < 0: stop\n    else: hp = +1", "below 0: stop here. Otherwise: set your hit"),
        ('look up damage type:\n        "fire": die\n        otherwise: stop', "Look up the kind of damage: fire"),
        (
            'player chooses "Well?":\n        "Go" (default): die\n        "Stay": stop',
            "“Well?” You choose: Go you die",
        ),
        ("hp = 2 * max(1, d4)", "set your hit points to 2 × (d4, at least 1)"),
        ('say "<b>ow</b>"', "<b>ow</b>"),
    ],
)
def test_plain_words(client, steps, told):
    text = f'rule "R"\nwhen hit:\n    {steps}\nwhen hit and hp < -9: die\n'
    assert told in words(client.post("/workshop/sheet", data={"text": text}))


def test_dice(client):
    assert "Yes 75.0% 3/4" in words(client.post("/odds/dice", data={"dice": "1d6 >= 1d4"}))
    assert "7 16.7% 58.3%" in words(client.post("/odds/dice", data={"dice": "2d6"}))
    many = client.post("/odds/dice", data={"dice": "100d6"})
    assert "100d6 gives 100 to 600, and 350 on average." in words(many)
    numbers = client.get(re.search(r'href="([^"]+csv)"', many.text)[1]).text
    assert [line.split(",")[0] for line in numbers.splitlines()[1:]] == [str(total) for total in range(100, 601)]


@pytest.mark.parametrize(
    ("link", "fields", "cause"),
    [
        ("exact/headline", {"rule0": "bx", "hp": "x"}, "Hit points after the blow"),
        ("exact/grids", {"rule0": "bx", "scores": "Strr 9"}, 'Did you mean "STR"'),
        ("exact/headline", {"rule0": "bleeding", "0.bleeding.bleed": "lots"}, "bleed cannot be"),
        ("runs", {"foes": "3 gobblins"}, "“3 gobblins”"),
        ("runs", {"source": "table"}, "nobody"),
        ("runs", {"source": "file", "file": "[["}, "not a fight file"),
        ("runs", {"count": "0"}, "from 1 to"),
        ("runs", {"tending": "soon"}, "choose one of"),
    ],
)
def test_bad_questions_name_their_cause(client, link, fields, cause):
    answer = client.post(f"/odds/{link}", data=fields)
    assert (answer.status_code, cause in answer.text) == (400, True), answer.text


def fights(referee, **asked):
    with referee.campaign.reading() as game:
        scene = fight_form.Scene(game, _FIGHT | asked)
    return fight_form.fights(scene, _FIGHT | asked, None, False)[0]


def test_imported_creatures_can_be_typed_or_named_in_a_file(referee):
    block = StatBlock(name="Grue", ac=2, hd="7")
    with pytest.raises(Refusal, match="grues"):
        fights(referee, foes="2 grues")
    referee.campaign.apply("import", lambda play: play.put(f"{OWN_MONSTERS}grue", block))
    for asked in ({"foes": "2 grues"}, {"source": "file", "file": _FIGHT["file"].replace("4 orcs", "2 grues")}):
        (member,) = fights(referee, **asked).sides[1].members
        assert (member.block.count, member.block.hd) == (2, "7")


def test_the_foes_on_the_table_fight_together_and_the_hidden_only_if_asked(referee):
    referee.do("add party Rolf: AC 4, hp 6", "add orcs 2 orcs", "add wolves 1 wolf", "add hidden orcs 1 ogre")
    usual, wider = fights(referee, source="table"), fights(referee, source="table", hidden="yes", feud="yes")
    assert [(side.team_name, len(side.members)) for side in usual.sides] == [("party", 1), ("foes", 2), ("foes", 1)]
    assert [(side.team_name, len(side.members)) for side in wider.sides] == [("party", 1), ("orcs", 3), ("wolves", 1)]
    assert referee["Ogre"].hidden


_TEXTS = [path.read_text(encoding="utf-8") for path in sorted(BUILT_IN.glob("*.rule"))]
_TEXTS += re.findall(r"```rule\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
_VALUES = ["yes", "no", "-hp", "+1", "(hp)", "critical", "in a fight", "2-in-6", 'has "helm"', "CON modifier", "d%"]


@settings(max_examples=150)
@given(st.data())
def test_any_edit_gives_a_mistake_or_plain_words(data):
    text = data.draw(st.sampled_from(_TEXTS))
    old = data.draw(st.sampled_from(list(re.finditer(r"(?<=if )[^:\n]+|(?<== )[^:\n\"]+|\b\d+\b", text))))
    new = data.draw(st.sampled_from([old[0], *_VALUES, *(f"{old[0]} {word} no" for word in ("and", "or", "and not"))]))
    reading = rule_editing.read(Rule("edited", text[: old.start()] + new + text[old.end() :]))
    assert bool(reading.problem) != bool(reading.title)
    templates.get_template("workshop/check.html").render(reading=reading)


def test_work_that_runs_too_long_is_stopped_and_the_next_is_done(monkeypatch):
    async def waiting():
        return False

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="takes too long"):
        patch.setattr(limits, "SECONDS_FOR_ODDS_ON_THE_PAGE", 0.2)
        in_a_thread(SLOW.run(waiting, time.sleep, 600))
    assert in_a_thread(SLOW.run(waiting, math.factorial, 5)) == 120


def in_a_thread(work):
    """Playwright keeps an event loop running in the main one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, work).result()


def test_the_odds_and_use_it_name_the_rows_that_are_not_played(client):
    pasted = "d6\n1: Instant death\n2-3: The gods take back one gift\n4-6: Knocked out for 2d6 rounds"
    text = client.post("/workshop/paste", json={"text": pasted}).json()["text"]
    assert "1 row needs a look (2-3)" in words(client.post("/workshop/odds", data={"text": text}))
    used = client.post("/workshop/keep", json={"text": text, "name": "ours", "source": "new:", "side": "party"})
    assert "1 row needs a look (2-3)" in used.json()["said"]
