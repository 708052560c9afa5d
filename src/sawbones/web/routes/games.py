"""What pages need to show a campaign's game, and to choose one."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sawbones.campaign.commands.house import can_take_any_game
from sawbones.campaign.game import Game
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.rules.games import finding
from sawbones.rules.games.game_rules import PARTS
from sawbones.rules.games.lines import kinds_of
from sawbones.web.pages import render, templates
from sawbones.web.session import CurrentSession

router = APIRouter()


@router.get("/panel/games")
def games_panel(session: CurrentSession) -> HTMLResponse:
    return render(session, "first/games.html", known={each.name: each.heading for each in finding.known()})


def _choices(game: Game) -> dict[str, str]:
    """The titles of the games that this campaign could change to, by name."""
    takes_any, present = can_take_any_game(game), game.game_file

    def fits(name: str) -> bool:
        try:
            return (
                name == present.name or takes_any or finding.share_creatures(present, finding.find(name, folder=None))
            )
        except Refusal:  # the Workshop shows its mistake
            return False

    return {name: title for name, title in finding.titles().items() if fits(name)}


def _lines() -> dict[str, list[str]]:
    return {part: [kind.shown for kind in kinds_of(model).values()] for part, model in PARTS.items()}


templates.globals |= {"game_lines": _lines, "is_built_in": finding.is_built_in}
templates.globals |= {"game_in_play": games.in_play, "game_titles": finding.titles, "game_choices": _choices}
