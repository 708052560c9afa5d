"""The players' view. The guard has checked the key in the path. "as" is the character that the player picked."""

import asyncio
from contextlib import aclosing, suppress
from hashlib import blake2s
from itertools import chain
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool

from sawbones import limits
from sawbones.campaign import Campaign, player_orders
from sawbones.campaign.facts.log import players_lines
from sawbones.campaign.game import Game
from sawbones.campaign.player_orders import NotAllowed
from sawbones.campaign.state import Order
from sawbones.campaign.town import roster
from sawbones.campaign.views import own_character
from sawbones.campaign.views.players import Foe, players_view
from sawbones.combat.creatures.creature import Creature
from sawbones.text import numbered
from sawbones.web import chances
from sawbones.web.pages import templates
from sawbones.web.routes.table import Tap
from sawbones.web.routes.town import map_page
from sawbones.web.session import CurrentSession, Session
from sawbones.web.tray import Tray

router = APIRouter()
Picked = Annotated[str, Query(alias="as")]
_COMMANDS_SEARCHED, _LINES_SHOWN, _ROLLS_SHOWN = 200, 15, 4
_WAIT_SECONDS = 15  # well short of a proxy's patience; polling.js allows for it


def players_root(request: Request) -> str:
    """The players' link, relative to this page, so that it holds under any address. The site finds its own files."""
    _, _, key, *below = request.scope["path"].split("/")
    return "" if request.app.state.session.site else "../" * len(below) + quote(key)


def _seat(campaign: Campaign, id_: int) -> str:
    """What stands for a character in an address. A name can change, and gaps between ids would count the hidden."""
    return blake2s(f"{campaign.id} {id_}".encode(), digest_size=6).hexdigest()


def _character(campaign: Campaign, game: Game, picked: str) -> Creature | None:
    """A phone follows its player, from a character who is dead or in the roster to the one that they have now."""
    ids = chain(game.table.present, range(1, game.table.creatures_made + 1)) if picked else ()
    seated = (game.creature(id_) for id_ in ids if _seat(campaign, id_) == picked)
    first = own_character.character(game, picked) or next(seated, None)
    choices = (roster.played_now(game, first), first) if first else ()
    open_to_players = {each.id for each in own_character.characters(game)}
    return next((each for each in choices if each.id in open_to_players), None)


def _board(session: Session, picked: str) -> str:
    """Made once for each change and each character, however many are watching."""
    campaign, tray = session.campaign, session.tray
    with campaign.reading() as game:
        moment = f"{campaign.revision} {session.players_key}", tray.count
        if session.players_pages[0] != moment:
            session.players_pages = moment, {}
        boards = session.players_pages[1]
        if picked in boards:  # without reading every creature to find the character
            return boards[picked]
        own = _character(campaign, game, picked)
        key = picked if own else ""
        if key not in boards:
            boards[key] = _draw(session, campaign, game, own, tray)
        return boards[key]


def _draw(session: Session, campaign: Campaign, game: Game, own: Creature | None, tray: Tray) -> str:
    """The template gets the view and nothing else of the game."""
    log = players_lines(game, *campaign.last_facts(2 * _LINES_SHOWN))
    if len(log) < _LINES_SHOWN:  # most of the latest commands were secret
        log = players_lines(game, *campaign.last_facts(_COMMANDS_SEARCHED))
    view = players_view(game, log, own)
    fallen = [game.creature(each.id) for each in view.friends if each.shows_odds]
    odds = {each.id: chances.for_players(game, each) for each in fallen}
    names = {each.id: each.name for each in view.friends}
    return templates.get_template("players_board.html").render(
        view=view._replace(log=view.log[-_LINES_SHOWN:]),
        odds=odds,
        foes=_together(view.foes),
        acting=numbered.in_brief(view.acting),
        root="" if session.site else session.players_key,
        on_this_device=_whole_maps(game) if session.site and view.maps else None,
        seats={each.name: _seat(campaign, each.id) for each in own_character.characters(game)},
        rolls=[(names[each.who], each.seen) for each in tray.rolls if each.who in names][:_ROLLS_SHOWN],
        revision=campaign.revision if view.asked else "",
    )


def _together(foes: list[Foe]) -> list[Foe]:
    """One row for those of a kind who look alike, with the standing first."""
    kinds: dict[str, dict[str, list[str]]] = {}
    for each in foes:
        states = kinds.setdefault(numbered.split(each.name)[0], {"up": []})
        states.setdefault(each.state, []).append(each.name)
    return [Foe(numbered.in_brief(names), state) for kind in kinds.values() for state, names in kind.items() if names]


def _whole_maps(game: Game) -> object:
    from sawbones.campaign.views import level_maps

    return level_maps.uncovered(game)


@router.get("/players/{key}")
def players(session: CurrentSession, request: Request, picked: Picked = "", show: str = "") -> HTMLResponse:
    root = players_root(request)
    if show == "map":
        return map_page(session, for_players=True, is_referee=False, root=root, picked=picked)
    return HTMLResponse(templates.get_template("players.html").render(board=Markup(_board(session, picked)), root=root))


@router.get("/players/{key}/")
def with_a_slash(key: str, request: Request) -> RedirectResponse:
    """The usual redirect would name the address that the proxy used."""
    return RedirectResponse(f"../{key}?{request.query_params}".removesuffix("?"))


@router.get("/players/{key}/board")
async def next_board(session: CurrentSession, picked: Picked = "", seen: str = "") -> dict[str, str]:
    """Waits for a board other than the one `seen`. Each is a whole answer, since proxies hold streams back.

    A secret command does not end the wait, since that would tell players that there was one.
    """
    with suppress(TimeoutError):
        async with aclosing(await session.revisions()) as revisions, asyncio.timeout(_WAIT_SECONDS):
            async for _ in revisions:
                board = await run_in_threadpool(_board, session, picked)
                if (version := blake2s(board.encode(), digest_size=8).hexdigest()) != seen:
                    return {"version": version, "board": board}
                if session.listeners > limits.PAGES_WAITING:
                    break
    return {"version": seen}


@router.post("/players/{key}/do")
def do(session: CurrentSession, tap: Tap, picked: Picked = "") -> dict[str, object]:
    campaign, tray, asked = session.campaign, session.tray, tap.command
    if not isinstance(asked, Order):
        raise NotAllowed("Only the referee can do that.")
    with campaign.reading() as game:
        own, revision = _character(campaign, game, picked), campaign.revision
        order = None
        if own and asked.verb == "roll":
            tray.roll(own.id, own.name, str(asked.fields.get("notation", "")))
        elif own and asked.verb == "save":
            tray.save(player_orders.save(campaign.store, own, asked))
        else:
            order = player_orders.allowed(game, own, asked)
    if order:
        # An answer is for the question that the player saw. Anything else was checked against the table just now.
        campaign.send(order, ask=True, revision=tap.revision if order.verb == "answer" else revision)
    session.changed()
    return {"said": []}
