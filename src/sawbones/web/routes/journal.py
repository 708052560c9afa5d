"""The end of the evening: loot, experience, the write-up and the log."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from sawbones.campaign import kit_state
from sawbones.campaign.adventure import experience, loot, trading
from sawbones.campaign.journal import article
from sawbones.campaign.play import wielding
from sawbones.campaign.views import kit
from sawbones.combat.stats import classes
from sawbones.web.pages import download, page
from sawbones.web.session import CurrentSession

router = APIRouter()
_COMMANDS_SHOWN = 1_000  # on one page; a saved write-up has them all
Whole = Annotated[bool, Query(alias="all")]
Ago = Annotated[int, Query(ge=0)]  # evenings


@router.get("/journal")
def journal(session: CurrentSession, whole: Whole = False, secrets: bool = False, ago: Ago = 0) -> HTMLResponse:
    from sawbones.campaign.journal import chronicle, writeup

    stretch = writeup.stretch_of(session.campaign, whole, _COMMANDS_SHOWN, ago)
    story = writeup.written(session.campaign, stretch, whole, secrets)
    with page(session) as now:
        game = now.game
        return now.render(
            "journal.html",
            owed=experience.reckon(game),
            experience=experience,
            classes=classes.names(),
            bodies=chronicle.band(loot.unsearched(game)),
            unclaimed=loot.unclaimed(game, session.campaign.store),
            friends=kit.friends(game),
            spoils=kit_state.spoils(game),
            within_reach=lambda owner: list(wielding.within_reach(game, owner)),
            valuable=trading.valuables,
            story=article.fragment(story, demoted=2),
            shown=_COMMANDS_SHOWN if not ago and session.campaign.log(1, _COMMANDS_SHOWN) else 0,
            whole=whole,
            ago=ago,
            has_earlier=not whole and stretch.after > 0,
            secrets=secrets,
        )


@router.get("/journal/log")
def log(session: CurrentSession, skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> HTMLResponse:
    with page(session) as now:
        older = skip + _COMMANDS_SHOWN
        older = older if session.campaign.log(1, older) else 0
        return now.render("journal_log.html", log=session.campaign.log(_COMMANDS_SHOWN, skip), older=older)


@router.get("/journal/writeup.{ending}")
def writeup_file(
    session: CurrentSession, ending: Literal["md", "html"], whole: Whole = False, secrets: bool = False, ago: Ago = 0
) -> Response:
    from sawbones.campaign.journal.writeup import write_up

    blocks = write_up(session.campaign, whole, secrets, ago)
    name = session.campaign.title + (" with secrets" if secrets else "")
    if ending == "html":
        return download(article.html(blocks), f"{name}.html", "text/html")
    return download(article.markdown(blocks), f"{name}.md", "text/markdown")
