"""The referee's table: the page, its panels, and the commands that it sends."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from sse_starlette import EventSourceResponse

from sawbones.campaign.campaign import Shown, Stale
from sawbones.campaign.commands import registry
from sawbones.campaign.journal.recent import recent
from sawbones.campaign.naming import find_one
from sawbones.campaign.play import cures, morale
from sawbones.campaign.state import Order
from sawbones.campaign.views import care
from sawbones.campaign.views.kit import at_hand
from sawbones.catalog.bestiary import search
from sawbones.catalog.statlines import example_numbers
from sawbones.web import chances, garbage, scene
from sawbones.web.pages import page, render, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
templates.globals["time_of_death"] = chances.time_of_death
_HEAD_START = 0.06  # seconds in which the page that was tapped is drawn, before every other asks for its own


class Tap(BaseModel):
    command: Order | str  # a control's fields, or what was typed in the command box
    campaign: str | None = None
    revision: str


@router.get("/")
def table(session: CurrentSession, later: BackgroundTasks) -> HTMLResponse:
    later.add_task(garbage.collect)
    with page(session) as now:
        game = now.game
        hand, cases = at_hand(game, now.campaign.store), care.care(game)
        return now.render(
            "table.html",
            hand=hand,
            scene=scene.scene(game, hand, cases),
            light=scene.light(game),
            care=cases,
            morale_owed=morale.owed(game),
            recent=recent(now.campaign),
            usages=registry.usages(),
        )


@router.post("/do")
def do(session: CurrentSession, tap: Tap, later: BackgroundTasks) -> dict[str, object]:
    campaign = session.campaign
    if tap.campaign not in (None, campaign.id):
        raise Stale("Another campaign has been opened since, so that was not done.")
    if isinstance(tap.command, str):
        result = campaign.do(tap.command, ask=True, revision=tap.revision)
    else:
        result = campaign.send(tap.command, ask=True, revision=tap.revision)
    session.changed(after=_HEAD_START)
    later.add_task(campaign.back_up_if_due)
    said = [{"text": line.text, "warns": line.tone == "warning"} for line in result.lines]
    return {"said": said, "shown": isinstance(result, Shown), "revision": campaign.revision}


@router.get("/events")
async def events(session: CurrentSession) -> EventSourceResponse:
    revisions = await session.revisions()

    async def stream() -> AsyncIterator[dict[str, object]]:
        async for revision in revisions:
            yield {"data": revision, "retry": 1000}

    return EventSourceResponse(stream())


@router.get("/chances")
def all_chances(session: CurrentSession, pair: Annotated[list[str], Query(max_length=60)]) -> list[dict[str, str]]:
    """Asked for after the page is drawn, so that a hard rule never holds up a tap. Each pair is "patient-helper"."""
    with session.campaign.reading() as game:
        people = [[find_one(game, f"#{id_}") if id_ else None for id_ in each.partition("-")[::2]] for each in pair]
        cases = [chances.patient(game, patient, helper) for patient, helper in people if patient]
    return [chances.in_words(case)._asdict() for case in cases]


@router.get("/panel/creature/{id_}")
def creature_panel(session: CurrentSession, id_: int) -> HTMLResponse:
    with page(session) as now:
        game, creature = now.game, find_one(now.game, f"#{id_}")
        remedies = care.remedies(game, creature)
        return now.render(
            "panels/creature.html",
            creature=creature,
            remedies=remedies,
            healers=care.healers(game, creature) if remedies else [],
            cures=cures.at_hand(game, creature),
        )


@router.get("/panel/add")
def add_panel(session: CurrentSession, side: str = "foes") -> HTMLResponse:

    with page(session) as now:
        monsters = [*now.game.own_monsters, *search()]
        return now.render("panels/add.html", side=side, monsters=monsters, example=example_numbers())


@router.get("/panel/rules")
@router.get("/panel/time")
@router.get("/panel/dice")
@router.get("/panel/combat")
@router.get("/panel/ranks")
def plain_panel(session: CurrentSession, request: Request) -> HTMLResponse:
    """One that needs only the campaign."""
    return render(session, f"panels/{request.url.path.rpartition('/')[2]}.html")
