"""Choosing a campaign."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse, RedirectResponse

from sawbones.campaign import Campaign, places
from sawbones.errors import Refusal
from sawbones.web.desk import AtDesk
from sawbones.web.pages import render

router = APIRouter()


@router.get("/panel/campaigns")
def campaigns_panel(desk: AtDesk) -> HTMLResponse:
    return render(desk, "panels/campaigns.html", campaigns=places.campaigns())


@router.post("/campaigns/open")
def open_campaign(desk: AtDesk, name: Annotated[str, Form()]) -> RedirectResponse:
    found = [path for path in places.campaigns() if path.stem == name]
    if not found:
        raise Refusal(f'There is no campaign called "{name}" in {places.campaigns_folder()}.')
    desk.switch_to(Campaign(found[0]))
    return RedirectResponse("/", 303)


@router.post("/campaigns/new")
def new_campaign(desk: AtDesk, name: Annotated[str, Form()]) -> RedirectResponse:
    desk.switch_to(Campaign.create(places.named_path(name)))
    return RedirectResponse("/", 303)
