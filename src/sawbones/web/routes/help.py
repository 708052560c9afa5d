"""Help on the page, all of it from the manual's own text."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from sawbones.campaign import Campaign
from sawbones.campaign.commands import registry
from sawbones.web import manual, scene
from sawbones.web.pages import render, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
# The section for each page, by its name in the header, and for each moment at the table.
TOPICS = {
    "empty": "guide#set-the-table",
    "fighting": "guide#fight",
    "exploring": "guide#run-an-adventure",
    "town": "guide#in-town",
    "Journal": "guide#the-end-of-the-evening",
    "Graveyard": "guide#in-town",
    "Workshop": "guide#a-rule-of-your-own",
    "Odds": "guide#how-deadly-is-it",
    "Import": "guide#bring-your-own-monsters",
}
_SHORT = 900  # characters


def _moment(campaign: Campaign) -> str:
    with campaign.reading() as game:
        return scene.moment(game)


def _opening(section: manual.Section) -> list[manual.Block]:
    """As many blocks of text as are short together, and never ending on one that only introduces the next."""
    first, *others = (each for each in section.blocks if each.text)
    blocks = [first]
    for block in others:
        if sum(len(each.text) for each in (*blocks, block)) > _SHORT:
            break
        blocks.append(block)
    return blocks[:-1] if len(blocks) > 1 and blocks[-1].text.endswith(":") else blocks


@router.get("/panel/help")
def help_panel(session: CurrentSession, at: str = "") -> HTMLResponse:
    section = manual.section(TOPICS.get(at) or TOPICS[_moment(session.campaign)])
    return render(session, "panels/help.html", section=section, blocks=_opening(section), usages=registry.usages())


@router.get("/help")
def contents(session: CurrentSession, q: Annotated[str, Query(max_length=100)] = "") -> HTMLResponse:
    return render(session, "help/contents.html", query=q.strip(), found=manual.search(q), entries=manual.contents())


@router.get("/help/{name:path}")
def manual_page(session: CurrentSession, name: str) -> HTMLResponse:
    return render(session, "help/page.html", sections=manual.sections(name))


def _help_link(place: str, words: str) -> Markup:
    """`place` is a page of docs/ and perhaps a heading, as in "rules#time". The manual is not read for it."""
    return Markup('<a href="{}">{}</a>').format(manual.address(place), words)


templates.globals |= {"help_link": _help_link, "help_anchor": manual.anchor}
