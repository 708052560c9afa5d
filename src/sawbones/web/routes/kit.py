"""The kit's panels. They only show: every change is a table command."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from sawbones import limits
from sawbones.campaign import kit_state
from sawbones.campaign.adventure import drafts, travel
from sawbones.campaign.game import Game
from sawbones.campaign.views.kit import at_hand, friends
from sawbones.catalog.bestiary import search
from sawbones.kit import equipment
from sawbones.kit.encounters import terrains
from sawbones.kit.groups import Group
from sawbones.kit.travel import borrowed
from sawbones.kit.villages import Village
from sawbones.rules import games
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
_MONSTERS_SHOWN = 25


templates.globals["kit_at_hand"] = lambda game, campaign: at_hand(game, campaign.store)
templates.globals["coins"] = games.money
templates.globals["kit_rules"] = lambda: games.in_play().kit


def _found(game: Game, query: str) -> dict[str, Any]:

    found = search(query, game.own_monsters)
    return {"found": [Group(block=block) for block in found[:_MONSTERS_SHOWN]], "total": len(found)}


@router.get("/panel/kit/bestiary")
def bestiary(session: CurrentSession, q: Annotated[str, Query(max_length=limits.NAME_TEXT)] = "") -> HTMLResponse:
    with page(session) as now:
        return now.render("kit/found.html", **_found(now.game, q))


@router.get("/panel/kit/prices")
def prices(session: CurrentSession) -> HTMLResponse:

    with page(session) as now:
        wares = list(equipment.price_list(kit_state.kit_of(now.game)).values())
        return now.render(
            "kit/prices.html",
            wares=wares,
            effect_of=equipment.effect_of,
            inventory=equipment.inventory,
            friends=friends(now.game),
        )


@router.get("/panel/kit/travel")
def travelling(session: CurrentSession) -> HTMLResponse:

    with page(session) as now:
        game, kit = now.game, kit_state.kit_of(now.game)
        paces = {terrain: travel.pace(game, terrain) for terrain in terrains(kit)}
        return now.render(
            "kit/travel.html",
            where=kit_state.whereabouts(game),
            paces=paces,
            own_tables=kit.own_tables,
            travel=travel,
            borrowed=borrowed(),
        )


def about_draft(game: Game, kind: str) -> dict[str, Any]:
    """What a generator's form and its results need."""
    kit, draft = kit_state.kit_of(game), drafts.find(game, kind)
    usual = drafts.usual_options(game, kind)
    if kind == "table":
        usual |= {"name": [*kit.own_tables, "reaction" if "reaction" in kit.tables else "oddment"][0]}
    return {
        "kind": kind,
        "draft": draft,
        "options": [each for each in drafts.KINDS[kind].options if each.applies()],
        "chosen": draft.options if draft else usual,
        "kit": kit,
        "most": 1 if kind in drafts.ONE_AT_A_TIME else limits.DRAFTED,
        "details": lambda result: drafts.details(kit, result),
    }


@router.get("/panel/kit/{name}")
def generator(session: CurrentSession, name: str) -> HTMLResponse:
    kind = drafts.kind_named(name)
    with page(session) as now:
        game = now.game
        shown = about_draft(game, kind) | {"friends": friends(game), "inventory": equipment.inventory}
        if kind == "monster":
            return now.render("kit/monster.html", **shown, **_found(game, ""))
        if kind == "village":
            return now.render("kit/village.html", **shown, kept=game.get(kit_state.VILLAGE, Village))
        return now.render("kit/generator.html", **shown)
