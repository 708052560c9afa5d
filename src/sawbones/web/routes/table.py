"""The referee's table: the page, its panels, and the commands that it sends."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from sse_starlette import EventSourceResponse

from sawbones.campaign import field, registry, treatments
from sawbones.campaign.naming import find_one
from sawbones.campaign.views import care
from sawbones.rules import Rule, rule_files
from sawbones.web.chances import chances
from sawbones.web.desk import AtDesk
from sawbones.web.pages import page, render

router = APIRouter()
_COMMANDS_IN_LOG = 25


class Order(BaseModel):
    command: str
    revision: str


def _headline(rule: Rule) -> tuple[str, str]:
    program = rule.program()
    return program.title, "".join(program.about[:1])


@router.get("/")
def table(desk: AtDesk) -> HTMLResponse:
    with page(desk) as now:
        game = now.game
        return now.render(
            "table.html",
            care=care.care(game),
            morale_owed=[side for side in game.table.sides if field.morale_owed(game, side)],
            log=desk.campaign.log(_COMMANDS_IN_LOG)[-80:],
            usages=registry.usages(),
            headline=_headline,
            can_clear=bool(field.finished_with(game)),
        )


@router.post("/do")
def do(desk: AtDesk, order: Order, later: BackgroundTasks) -> dict[str, object]:
    campaign = desk.campaign
    result = campaign.do(order.command, ask=True, revision=order.revision)
    desk.changed()
    later.add_task(campaign.back_up_if_due)
    return {"said": [line.text for line in result.lines]}


@router.get("/events")
async def events(desk: AtDesk) -> EventSourceResponse:
    async def stream() -> AsyncIterator[dict[str, object]]:
        async for revision in desk.revisions():
            yield {"data": revision, "retry": 1000}

    return EventSourceResponse(stream())


@router.get("/chances")
def all_chances(desk: AtDesk, pair: Annotated[list[str], Query(max_length=60)]) -> list[str]:
    """Asked for after the page is drawn, so that a hard rule never holds up a tap. Each pair is "patient-helper"."""
    with desk.campaign.reading() as game:
        people = [[find_one(game, f"#{id_}") if id_ else None for id_ in each.partition("-")[::2]] for each in pair]
        cases = [(patient, game.rule_of(patient), helper) for patient, helper in people if patient]
    return [chances(game.table, *case) for case in cases]


@router.get("/panel/creature/{id_}")
def creature_panel(desk: AtDesk, id_: int) -> HTMLResponse:
    with page(desk) as now:
        game, creature = now.game, find_one(now.game, f"#{id_}")
        return now.render(
            "panels/creature.html",
            creature=creature,
            remedies=care.remedies(game, creature),
            healers=care.healers(game, creature),
            has_potion=bool(treatments.holders(game, "healing potion", creature)),
        )


@router.get("/panel/add")
def add_panel(desk: AtDesk, side: str = "foes") -> HTMLResponse:
    from sawbones.catalog.bestiary import search

    with page(desk) as now:
        return now.render("panels/add.html", side=side, monsters=[*now.game.own_monsters, *search()])


@router.get("/panel/rules")
def rules_panel(desk: AtDesk) -> HTMLResponse:
    return render(desk, "panels/rules.html", rules=list(rule_files()))


@router.get("/panel/time")
def time_panel(desk: AtDesk) -> HTMLResponse:
    return render(desk, "panels/time.html")


@router.get("/panel/dice")
def dice_panel(desk: AtDesk) -> HTMLResponse:
    return render(desk, "panels/dice.html")


@router.get("/panel/combat")
def combat_panel(desk: AtDesk) -> HTMLResponse:
    return render(desk, "panels/combat.html")


@router.get("/panel/help")
def help_panel(desk: AtDesk) -> HTMLResponse:
    return render(desk, "panels/help.html", usages=registry.usages())
