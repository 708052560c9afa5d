"""The guided example: its prompts, and clearing it away."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse, RedirectResponse

from sawbones.campaign import Campaign
from sawbones.campaign.game import Game
from sawbones.campaign.walkthrough import clearing, prompts
from sawbones.errors import Refusal
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
_last_prompt: dict[str, prompts.Prompt | None] = {}  # by revision, since the page and a panel both ask


@router.get("/panel/clear-example")
def own_work_panel(session: CurrentSession) -> HTMLResponse:
    with page(session) as now:
        if not clearing.can_clear(now.game):
            raise Refusal("There is no example to clear away.")
        return now.render("first/own_work.html", own=list(clearing.own_work(now.campaign.store))[::-1])


@router.post("/example/clear")
def clear_example(session: CurrentSession, revision: Annotated[str, Form()]) -> RedirectResponse:
    clearing.clear_away(session.campaign, revision)
    session.changed()
    return RedirectResponse("/", 303)


def _prompt(campaign: Campaign, game: Game) -> prompts.Prompt | None:
    global _last_prompt
    revision, last = campaign.revision, _last_prompt
    if revision not in last:
        last = _last_prompt = {revision: prompts.prompt(game)}
    return last[revision]


templates.globals |= {"example_prompt": _prompt, "example_clearing": clearing}
