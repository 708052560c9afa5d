"""Who is here tonight."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sawbones.campaign.town import roster
from sawbones.campaign.views.roster import about, checklist
from sawbones.catalog.statlines import example_line
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
templates.globals["roster"] = roster


@router.get("/panel/roster")
def panel(session: CurrentSession) -> HTMLResponse:

    with page(session) as now:
        return now.render("roster/panel.html", checklist=checklist(now.game), about=about, example=example_line())
