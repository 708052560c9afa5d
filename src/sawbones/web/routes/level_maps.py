"""The referee's own map: its panel, its picture, and the part of that which players get."""

from threading import Lock
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from starlette.concurrency import run_in_threadpool

from sawbones import limits
from sawbones.campaign import kept_dungeons
from sawbones.campaign.campaign import Stale
from sawbones.campaign.play.play import Play
from sawbones.campaign.storage import pictures as stored
from sawbones.web.pages import page
from sawbones.web.session import CurrentSession, Session

if TYPE_CHECKING:
    from sawbones.kit.pictures import PictureFile

router = APIRouter()
_NEVER_CHANGES = {"Cache-Control": "private, max-age=31536000, immutable"}
_CUTTING = Lock()  # every phone asks at once, and a decoded picture is large
Pixels = Annotated[int, Query(gt=0)]


def _gone() -> Response:
    return PlainTextResponse("That picture is no longer shown.", 404)


@router.get("/panel/dungeon/map")
def panel(session: CurrentSession, level: int | None = None) -> HTMLResponse:
    from sawbones.campaign.views import level_maps

    with page(session) as now:
        shown, dungeon = level_maps.for_referee(now.game, level), kept_dungeons.present(now.game)
        return now.render("dungeon/map.html", map=shown, dungeon=dungeon, limits=limits)


@router.post("/dungeon/{dungeon}/map/{level}")
async def set_picture(
    session: CurrentSession,
    request: Request,
    dungeon: int,
    level: int,
    campaign: str,
    kind: Literal["image/png", "image/jpeg"] = "image/png",
    width: Pixels = 1,
    height: Pixels = 1,
) -> dict[str, str]:
    """The body is the file. On the static site the browser has checked and redrawn it, and says what it is."""
    from sawbones.kit import pictures

    data = await request.body()

    def work() -> dict[str, str]:
        file = pictures.PictureFile.of(data, kind, width, height) if session.site else pictures.read(data)
        return {"said": _keep(session, campaign, dungeon, level, file)}

    return await run_in_threadpool(work)


def _keep(session: Session, campaign_id: str, dungeon: int, level: int, file: "PictureFile") -> str:
    from sawbones.campaign.adventure import mapping

    campaign = session.campaign

    def keep(play: Play) -> None:
        if (campaign.id, kept_dungeons.present(play)) != (campaign_id, dungeon):
            raise Stale("Another dungeon has been opened since, so that was not done.")
        mapping.set_picture(play, campaign.store, level, file)

    result = campaign.apply(f"a picture for the map of level {level}", keep)
    session.changed()
    return str(result)


@router.get("/dungeon/picture/{id_}.{form}")
def whole_picture(session: CurrentSession, id_: str, form: Literal["png", "jpeg", "webp"]) -> Response:
    campaign = session.campaign
    with campaign.reading():
        data = stored.find(campaign.store, id_)
    return _gone() if data is None else Response(data, media_type=f"image/{form}", headers=_NEVER_CHANGES)


@router.get("/players/{key}/map/{version}")
def uncovered_part(session: CurrentSession, version: str) -> Response:
    """Only as it is now, so what has been covered again cannot be asked for."""
    from sawbones.campaign.views import level_maps
    from sawbones.kit import pictures

    campaign, cuts = session.campaign, session.players_pictures
    with _CUTTING:
        with campaign.reading() as game:
            shown = {level_maps.version_of(each): each for each in level_maps.uncovered(game).values()}
            if version not in shown:
                return _gone()
            whole = None if version in cuts else stored.need(campaign.store, shown[version].picture.id)
        if whole is not None:
            cuts[version] = pictures.cut(whole, shown[version].uncovered_pixels)
        for old in cuts.keys() - shown.keys():
            del cuts[old]
        return Response(cuts[version], media_type="image/jpeg", headers=_NEVER_CHANGES)
