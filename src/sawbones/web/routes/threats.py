"""The danger of each encounter and monster to the present party. A page asks once it is shown, and so never waits."""

import hashlib
import json
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.concurrency import run_in_threadpool
from markupsafe import Markup
from pydantic import ValidationError

from sawbones import limits
from sawbones.campaign import Campaign
from sawbones.campaign.game import Game
from sawbones.combat.lineups.fights import Fight
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.web.chances import of_a_fight
from sawbones.web.lab.responses import CurrentRules
from sawbones.web.lab.workers import in_a_simulator
from sawbones.web.pages import templates
from sawbones.web.session import CurrentSession

if TYPE_CHECKING:
    from sawbones.lab.adventures import Foes

router = APIRouter()
_PLACE = Markup('<p class="threat">{}: <output name="{}" data-threat="{}" data-keep aria-live="off">…</output></p>')


def _place(
    game: Game,
    campaign: Campaign,
    bands: "list[StatBlock]",
    together: bool = True,
    surprised: Any = None,
    label: str = "Danger",
) -> Markup:
    """`threats.js` fills it in. Its name changes with the campaign, so an answer is kept only while it holds."""
    if not bands or not any(game.is_ally(each) and each.can_act and not each.is_in_roster for each in game.creatures):
        return Markup()
    blocks = [block.model_dump(exclude_defaults=True) for block in bands]
    foes = json.dumps({"bands": blocks, "together": together, "surprised": surprised})
    name = hashlib.sha256(f"{campaign.id} {campaign.revision} {foes}".encode()).hexdigest()[:16]
    return _PLACE.format(label, name, foes)


templates.globals["threat_of"] = _place


@router.post("/odds/threats")
async def threats(
    request: Request,
    session: CurrentSession,
    _: CurrentRules,
    asked: Annotated[list[dict[str, Any]], Body(max_length=limits.DANGERS_AT_ONCE)],
) -> list[str]:
    party, meetings = await run_in_threadpool(_question, session.campaign, asked)

    from sawbones.lab.threats import threats

    found = await in_a_simulator(request.is_disconnected, threats, party, meetings)
    template = templates.get_template("odds/threat.html")
    return [template.render(threat=each, of_a_fight=of_a_fight) for each in found]


def _question(campaign: Campaign, asked: list[dict[str, Any]]) -> "tuple[Fight, list[Foes]]":
    from sawbones.lab.adventures import Foes
    from sawbones.lab.fights import present_party

    try:
        meetings = [Foes.model_validate(each) for each in asked]
    except ValidationError:
        raise Refusal("Those are not monsters that Sawbones can read.") from None
    with campaign.reading() as game:
        return present_party(game), meetings
