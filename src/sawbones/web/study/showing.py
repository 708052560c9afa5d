"""What the routes of the workshop and the odds page share."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse

from sawbones.web.desk import AtDesk
from sawbones.web.pages import templates
from sawbones.web.study.runs import GALLERY
from sawbones.web.study.shelf import Shelf

FALL = {"hp": "-3", "aid": "1 round", "con": "11", "level": "1", "helm": "", "from_hp": "8", "scores": "", "helper": ""}


def _shelf(desk: AtDesk) -> Shelf:
    with desk.campaign.reading() as game:
        return Shelf(game)


async def _posted(request: Request) -> dict[str, str]:
    form = await request.form()
    return {name: value.replace("\r\n", "\n") for name, value in form.items() if isinstance(value, str)}


OnShelf = Annotated[Shelf, Depends(_shelf)]
Posted = Annotated[dict[str, str], Depends(_posted)]


def fragment(template: str, **context: Any) -> HTMLResponse:
    """A part of a page, made without holding the campaign. Its charts get links to save them by."""
    from sawbones.lab import odds, summaries, wording

    context["charts"] = GALLERY.hang(context.get("charts", []))
    return HTMLResponse(templates.get_template(template).render(context, odds=odds, say=wording, summaries=summaries))


def download(data: bytes, name: str, kind: str) -> Response:
    return Response(
        data, media_type=kind, headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, '')}"}
    )
