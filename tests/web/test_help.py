"""The manual, as the page shows it."""

import re
from html import unescape
from pathlib import Path

import pytest

import sawbones.web
from sawbones.manual.pages import paths
from sawbones.web import manual
from sawbones.web.routes.help import TOPICS


@pytest.fixture
def page(lan):
    lan.get(f"/?key={lan.session.referee_key}")
    return lan


def test_every_link_into_the_manual_has_a_target(page):
    pages = {f"/help/{name}": page.get(f"/help/{name}").text for name in paths()}
    pages["/help"] = page.get("/help").text
    between = {link for html in pages.values() for link in re.findall(r'href="(/help[^"]*)"', html)}
    assert {link.partition("#")[0] for link in between} == set(pages), "Each page can be reached."

    folder = Path(sawbones.web.__file__).parent
    source = "".join(each.read_text(encoding="utf-8") for each in folder.glob("templates/**/*.html"))
    places = [*re.findall(r"""help_link\(["']([^"']+)""", source), *TOPICS.values()]
    links = between | set(map(manual.address, places)) | set(re.findall(r'href="(/help[^"{?]*)"', source))
    missing = []
    for link in links:
        address, _, anchor = link.partition("#")
        if address not in pages or (anchor and f'id="{anchor}"' not in pages[address]):
            missing.append(link)
    assert missing == []


def test_only_the_licence_is_a_link_that_leads_nowhere():
    blocks = [block for name in paths() for each in manual.sections(name) for block in each.blocks]
    assert re.findall(r"<a>(.*?)</a>", "".join(each.html for each in blocks)) == ["MIT licence"]


def test_search_puts_a_heading_first_and_keeps_the_query_as_text(page):
    assert manual.search("FIGHT file")[0].section.place == "odds#Fight files"
    assert "spells" in {each.section.place.partition("#")[0] for each in manual.search("cloudkill")}
    assert "Nothing in the manual" in page.get("/help?q=xyzzy").text
    assert "<script>(" not in page.get("/help", params={"q": '"><script>('}).text


def test_search_shows_the_words_where_they_stand_together():
    (spell,) = (each for each in manual.search("raise dead") if each.section.title == "B/X spells")
    assert "Raise dead cleric 5" in spell.excerpt


def test_no_two_headings_of_a_page_share_an_address():
    addresses = [manual.address(each.place) for name in paths() for each in manual.sections(name)]
    assert [each for each in addresses if addresses.count(each) > 1] == []


@pytest.mark.parametrize("name", ["nothing", "..%2FREADME", "pictures/table.png", "rules/"])
def test_only_its_own_pages_are_served(page, name):
    assert "The manual has no page" in page.get(f"/help/{name}").text


def test_short_help_is_the_manuals_text_for_where_the_referee_is(page, referee):
    def heading(query=""):
        html = page.get(f"/panel/help{query}").text
        assert re.search(r'<div class="prose"><\w', html)
        return unescape(re.search(r"<h3>(.*?)</h3>", html)[1])

    assert heading() == manual.section(TOPICS["empty"]).title
    referee.do("example")
    assert (heading("?at=Table"), heading("?at=Import")) == ("Fight", "Bring your own monsters")
    referee.do("remove goblins", "end", "generate village", "keep village")
    assert heading() == "In town"
