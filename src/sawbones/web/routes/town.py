"""The town's board, and the village's map on a page of its own."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sawbones.campaign.adventure import travel
from sawbones.campaign.game import Game
from sawbones.campaign.town import location, money, state, upkeep
from sawbones.kit.town import spell_price
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter()


def _chart(game: Game, for_players: bool = False) -> object:
    from sawbones.campaign.views.village_map import chart

    return chart(game, for_players)


templates.globals["village_chart"] = _chart


@router.get("/panel/town")
def board(session: CurrentSession) -> HTMLResponse:
    from sawbones.campaign.views.town import board

    with page(session) as now:
        game = now.game
        shown = board(game)
        return now.render(
            "town/board.html",
            board=shown,
            town=state.seen(game),
            village=location.village(game),
            listed=list(money.usual_prices(game) | shown.prices),
            company=upkeep.company(game),
            watching=travel.is_watching(game) and not travel.is_sheltered(game),
            money=spell_price,
        )


def map_page(session: CurrentSession, for_players: bool, is_referee: bool, **context: str) -> HTMLResponse:
    """The template gets the chart and nothing else."""
    with session.campaign.reading() as game:
        chart = _chart(game, for_players)
    template = templates.get_template("town/map_page.html")
    return HTMLResponse(template.render(chart=chart, for_players=for_players, is_referee=is_referee, **context))


@router.get("/map")
def referees_map(session: CurrentSession, players: bool = False) -> HTMLResponse:
    return map_page(session, for_players=players, is_referee=True)
