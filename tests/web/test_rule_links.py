import base64
import html
import re
import zlib

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from sawbones.errors import Refusal
from sawbones.rules import Rule, library
from sawbones.web.app import create_app
from sawbones.web.lab import rule_links
from sawbones.web.session import Session

COIN = 'rule "<i>Coin"\n\nwhen hit and hp <= 0:\n    if d6 <= 3: die "bad luck"\n'


@pytest.fixture
def page(referee):
    return TestClient(create_app(Session(referee.campaign)), base_url="http://127.0.0.1")


def packed(name, text):
    return rule_links.link("", Rule(name, text)).rpartition("#")[2]


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_comes_back_and_any_cut_is_noticed(text):
    whole = packed("Ours", text)
    assert re.fullmatch(r"[\w-]*[a-z]", whole) and rule_links.unpack(whole).rule == Rule("ours", text)
    for length in range(len(whole)):
        with pytest.raises(Refusal, match="not whole"):
            rule_links.unpack(whole[:length])


def test_a_small_link_cannot_hold_a_huge_rule():
    bomb = base64.urlsafe_b64encode(zlib.compress(b"x\n" + b"#" * 50_000_000)).decode() + "z"
    with pytest.raises(Refusal, match="100,000"):
        rule_links.unpack(bomb)


def test_the_local_program_makes_links_once_it_has_the_sites_address(page):
    draft = {"name": "coin", "text": COIN}
    assert "#/rule#" not in page.post("/rule/link", data=draft).text
    for wrong in ("javascript://x", "two words", ""):
        again = page.post("/rule/link", data=draft | {"site": wrong}).text
        assert "not a site’s address" in again and f'name="site" value="{wrong}"' in again and "#/rule#" not in again
    page.post("/rule/link", data=draft | {"site": " example.org/games/index.html#/odds "})
    link = html.unescape(re.search(r"readonly>(.*)</textarea>", page.post("/rule/link", data=draft).text)[1])
    site, _, fragment = link.partition("#/rule#")
    assert (site, rule_links.unpack(fragment).rule) == ("https://example.org/games/", Rule("coin", COIN))


@pytest.mark.parametrize(
    ("sent", "saved"), [("bx", "bx-2"), ("../../Ours", "ours-2"), ("con", "con-2"), ("", "linked")]
)
def test_reading_a_link_stores_nothing_and_picks_a_name_that_replaces_nothing(page, referee, home, sent, saved):
    (home / "rules").mkdir(parents=True)
    (home / "rules/ours.rule").write_text("mine", encoding="utf-8")
    before = referee.campaign.revision
    shown = page.post("/rule/read", data={"packed": packed(sent, COIN)}).text
    assert f'name="name" value="{saved}"' in shown and "<i>Coin" not in shown
    assert (referee.campaign.revision, [each.name for each in (home / "rules").iterdir()]) == (before, ["ours.rule"])


def test_a_rule_with_a_mistake_is_refused(page):
    answer = page.post("/rule/read", data={"packed": packed("x", COIN.replace("hp", "hq"))})
    assert (answer.status_code, "cannot be played" in answer.text) == (400, True)


def hidden_fields(text):
    return {name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(\w+)" value="([^"]*)"', text)}


def partys_rule(referee):
    with referee.campaign.reading() as game:
        return game.rule(game.table.sides["party"].rule).key


def test_a_link_carries_the_partys_extra_rules_and_use_it_keeps_them(page, referee):
    extra = library.built_in("extra")[0].name
    referee.do(f"rule party bx + {extra}")
    draft = hidden_fields(page.get("/workshop?rule=side:party").text) | {"name": "coin", "text": COIN}
    made = page.post("/rule/link", data=draft | {"site": "example.org"}).text
    fragment = re.search(r"#/rule#(.*)</textarea>", made)[1]

    page.post("/workshop/keep", json={"name": "flip", "text": COIN, "source": "new:", "side": "party"})
    assert partys_rule(referee) == f"flip + {extra}"

    referee.do("extras party none")
    offered = hidden_fields(page.post("/rule/read", data={"packed": fragment}).text)
    page.post("/workshop/keep", json=offered | {"source": "", "side": "party"})
    assert partys_rule(referee) == f"coin + {extra}"


def test_a_link_named_like_a_built_in_power_takes_another_name(page):
    shown = page.post("/rule/read", data={"packed": packed("paralysis", 'power "Paralysis"\nabout "Nothing."\n')})
    assert hidden_fields(shown.text)["name"] == "paralysis-2"


def adopt(page, name, text):
    shown = page.post("/rule/read", data={"packed": packed(name, text)}).text
    said = page.post("/workshop/keep", json=hidden_fields(shown) | {"source": ""}).json()["said"]
    return re.search(r'id="adopt">(.*)</button>', shown)[1], said


def test_a_linked_power_is_adopted_and_a_ghoul_still_paralyses(page, referee):
    offer, said = adopt(page, "paralysis", 'power "Paralysis"\nreads "paralysis"\n')
    assert offer == "Adopt it for this campaign"
    assert said == "Saved as paralysis-2. This campaign now has your file paralysis-2."
    assert adopt(page, "paralysis", 'power "Paralysis"\nreads "paralysis"\n')[1].endswith("has it already.")
    referee.do("add party Rolf: AC 9, hp 20", "add foes Wretch: AC 6, HD 2, D 1d3 + paralysis")
    referee.do("attack Wretch at Rolf --rolls 20,1,1")
    assert not referee["Rolf"].can_act


def test_a_link_says_what_it_would_replace_even_with_an_empty_data_folder(page, home):
    assert adopt(page, "nap", 'spell "Sleep"\n')[0] == "Adopt it in place of the built-in sleep"
    (home / "rules" / "nap.rule").unlink()
    offer, said = adopt(page, "nap", 'spell "Sleep"\nabout "Another."\n')
    assert offer == "Adopt it in place of your file nap"
    assert said.endswith("your file nap-2, in place of your file nap.")


def test_a_link_carries_the_own_conditions_that_it_needs(page):
    adopt(page, "frozen", 'library "Frozen"\ncondition frozen "Frozen", helpless\n')
    draft = {"name": "cold", "text": 'rule "Cold"\nwhen hit and hp <= 0: gain frozen\n', "site": "example.org"}
    for text, needed in ((draft["text"], ["frozen"]), (COIN, [])):
        packed = re.search(r"#/rule#([\w-]*)", page.post("/rule/link", data=draft | {"text": text}).text)[1]
        assert [each.name for each in rule_links.unpack(packed).needed] == needed
