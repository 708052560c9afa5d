"""The first screen, and the example that leads to a fall and a rescue."""

import re
from html import unescape

import pytest

from sawbones.campaign.commands.fields import order
from sawbones.campaign.state import Order
from sawbones.campaign.views import care
from sawbones.campaign.walkthrough.prompts import prompt
from sawbones.rules import library, rule_files
from sawbones.rules.rule import own_rules_folder

GAMES = [each.name for each in library.games()]
NOBODY_LIES_DYING = ("bx", "critical-damage", "minus-level")


def follow(campaign, seed):
    """Does as each prompt says, and gives them all."""
    seen = []
    for _ in range(12):
        with campaign.reading() as game:
            seen.append(now := prompt(game))
            if now.step == "blow":
                sent = order("hit", {"who": [now.who], "amount": str(now.number)})
            elif now.step == "answer":
                sent = Order(verb="answer", fields={"roll": "this"} if now.number is None else {"number": now.number})
            elif now.step == "rescue" and now.verb == "aid":
                view = care.care(game)
                (case,) = [each for each in view.urgent + view.triage if each.creature.id == now.who.id]
                first = case.remedies[0]
                given = {"who": now.who, "helper": case.healer, "treatment": first.treatment.name, "wound": first.wound}
                sent = order("aid", {"patients": [given]})
            elif now.step == "rescue" and now.verb:
                sent = Order(verb=now.verb)
            else:
                return seen
        campaign.send(sent, ask=True, seed=seed)
    raise AssertionError(f"The prompts go on and on: {[(each.step, each.number) for each in seen]}")


def guide(lan):
    found = re.search(r'<section id="guide".*?</section>', lan.get("/").text, re.DOTALL)
    return found and " ".join(unescape(re.sub(r"<style.*</style>|<[^>]*>", "", found[0])).split())


def clear(lan, referee):
    return lan.post("/example/clear", data={"revision": referee.campaign.revision})


@pytest.mark.parametrize("game", GAMES)
def test_the_prompts_lead_to_a_rescue_under_every_rule(referee, game):
    referee.do(f"game {game}")
    referee.do("example guided", seed=GAMES.index(game))
    for seed, rule in enumerate(rule_files()):
        referee.do(f"rule party {rule}")
        before = len(referee.campaign.log())
        seen = follow(referee.campaign, seed)
        assert (rule, seen[-1].step) == (rule, "no rescue" if rule in NOBODY_LIES_DYING else "saved")
        assert seen[0].number <= 15, "The pad has no button for it."
        while len(referee.campaign.log()) > before:
            referee.do("undo")


def test_the_prompts_follow_the_state(page, referee):
    referee.do("example guided")
    assert "1 of 3 The foes hit Rolf for 9 in all. Tap Rolf." in guide(page)
    referee.do("hit Wren 3")
    assert "3 of 3 Wren is dying. Tap First aid" in guide(page)
    referee.do("aid Wren", ask=True)
    assert "For now, tap" in guide(page)
    referee.do("20")
    assert "Wren will live" not in guide(page)
    referee.do("undo", "aid Wren --rolls 1")
    assert "Wren will live." in guide(page)
    referee.do("undo", "undo", "hit Rolf 2", "end")
    assert "hit Rolf for 7" in guide(page)
    referee.do("remove Rolf", "kill Wren")
    assert "Wren is dead." in guide(page)
    referee.do("example alone")
    assert guide(page) is None


def test_a_rule_with_no_rescue_says_so_and_offers_the_way_on(page, referee):
    referee.do("rule party bx", "example guided", "hit Rolf 8")
    assert "nobody can be rescued" in guide(page)
    assert "Clear the example away" in guide(page)


def test_clearing_leaves_the_campaign_as_it_was(page, referee):
    referee.do("rule party trossley")
    state, log = referee.state(), referee.campaign.log()
    referee.do("example guided", "add party Odo: hp 4", "kill Wren, goblins", "end", "evening")
    referee.do("hit Rolf 9", ask=True)
    assert 'id="welcome"' in clear(page, referee).text
    assert (referee.state(), referee.campaign.log()) == (state, log)
    assert [each for each in ("/journal", "/graveyard") if "Wren" in page.get(each).text] == []


@pytest.mark.parametrize(
    "own", ["add party Odo: hp 4", "rule party trossley", "dungeon new Barrow", "rename Wren to Bob", "say They meet."]
)
def test_the_referees_own_work_is_listed_before_it_goes_with_the_example(page, referee, own):
    def clears_at_a_tap():
        return ['action="/example/clear"' in page.get(each).text for each in ("/", "/panel/help")]

    referee.do("timer Torch", "example guided", "hit Wren 3", "next", "aid Wren --rolls 1", "end")
    assert clears_at_a_tap() == [True, True]
    referee.do(own, "wait 1 round")
    assert clears_at_a_tap() == [False, False]
    assert re.findall("<li>(.*?)</li>", page.get("/panel/clear-example").text) == [own]


def test_clearing_a_second_example_keeps_all_that_came_before_it(page, referee):
    referee.do("example guided", "example alone", "end", "dungeon new Barrow", "remove everyone")
    state = referee.state()
    referee.do("example guided", "hit Wren 3")
    clear(page, referee)
    assert referee.state() == state


def test_a_real_game_is_never_cleared(page, referee):
    referee.do("example guided", "example alone")
    assert "Clear the example away" in page.get("/panel/help").text
    assert page.post("/example/clear", data={"revision": "stale"}).status_code == 409
    referee.do("end", "fight")
    assert "Clear the example away" not in page.get("/panel/help").text
    assert (clear(page, referee).status_code, len(referee.table.present)) == (400, 10)


@pytest.mark.parametrize("game", GAMES)
def test_a_party_is_rolled_in_one_command(referee, game):
    referee.do(f"game {game}", "roll party")
    assert [each.side for each in referee.campaign.creatures()] == ["party"] * 4


def test_the_first_screen_has_few_controls(page):
    welcome = re.search(r'<section id="welcome".*?</section>', page.get("/").text, re.DOTALL)[0]
    assert 5 <= len(re.findall(r"<(?:button|a|select|input)\b", welcome)) <= 8


def test_every_rule_is_listed_with_its_source_and_the_games_own_first(page, referee):
    sources = re.findall(r"<small>(.*?)</small>", page.get("/panel/death-rules").text)
    assert len(list(filter(None, sources))) == len(rule_files())
    assert "Game numbers from Cairn, by Yochai Gal." in sources
    referee.do("game cairn")
    assert re.search("<b>(.*?)</b>", page.get("/panel/death-rules").text)[1] == "Scars"


def test_the_chance_of_death_is_that_of_the_stated_fall(page, referee):
    def chances(**query):
        found = page.get("/deadliness", params=query).json()
        return found["aided"], found["alone"]

    # At exactly 0 one face of a d4 kills, and another unless aid comes. The three deeper falls all kill.
    assert chances(name="broken") == (f"{(1 / 4 + 3) / 4:.0%}", f"{(2 / 4 + 3) / 4:.0%}")
    referee.do("rule party minus-ten")
    assert chances() == ("0%", "100%")
    # Three rounds of bleeding, less the one that the helper wins on a tie, reach −4 from −2 and −3.
    referee.do("rule party dead_at=-4")
    assert chances() == ("50%", "100%")


def test_an_own_rule_with_a_mistake_spoils_no_list(page):
    own_rules_folder().mkdir(parents=True)
    (own_rules_folder() / "ours.rule").write_text('rule "<Ours>"\nwhen hit:\n    gain nothing_known\n')
    assert "&lt;Ours&gt;" in page.get("/panel/death-rules").text
    assert page.get("/deadliness?name=ours").status_code == 400


def test_the_first_screen_names_the_rule_for_foes(page, referee):
    assert re.search("own rule: <button[^>]*>Fallen foes and triage<", page.get("/").text)
    referee.do("rule foes scars")
    assert re.search("own rule: <button[^>]*>Scars<", page.get("/").text)


def test_after_the_games_own_the_death_rules_go_from_the_mildest_to_the_deadliest(page):
    asked = re.findall(r'data-deadliness="(.*?)"', page.get("/panel/death-rules").text)
    shares = [page.get(f"/deadliness?{query}").json()["share"] for query in asked[1:]]
    assert (shares, shares[0], shares[-1]) == (sorted(shares), 0, 1)


def test_the_table_and_its_help_agree_on_whether_a_campaign_is_new(page, referee):
    first = page.get("/panel/help").text
    referee.do("timer Torch")
    assert "welcome" not in page.get("/").text and page.get("/panel/help").text != first
