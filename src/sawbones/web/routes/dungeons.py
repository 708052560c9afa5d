"""The dungeon's panels, and its key on a page for printing. They only show: every change is a table command."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sawbones.campaign import kept_dungeons, kit_state
from sawbones.campaign.adventure import key_details
from sawbones.campaign.views import dungeon as view
from sawbones.campaign.views.kit import friends
from sawbones.catalog.statlines.text import without_emphasis
from sawbones.kit import groups, traps
from sawbones.kit.key_text import is_written_in
from sawbones.web import pages
from sawbones.web.routes.kit import about_draft
from sawbones.web.session import CurrentSession

router = APIRouter()


pages.templates.filters |= {"title_of": groups.title, "plain": without_emphasis}
pages.templates.globals |= {"as_played": traps.as_played, "band_of": lambda block: groups.Group(block=block)}


# Routers are added in the order of their names, so this comes before the kit's "/panel/kit/{name}".
@router.get("/panel/kit/dungeon")
def dungeon(session: CurrentSession, kept: bool = False, room: int = 0, page: int | None = None) -> HTMLResponse:
    """`kept` shows the dungeon in play, even while there is a draft of another."""
    from sawbones.campaign.adventure import delving, keying, lairs, springing, travel

    with pages.page(session) as now:
        game, present = now.game, kit_state.whereabouts(now.game).delve
        has_draft = bool(game.keys(f"{kit_state.DRAFTS}dungeon"))
        if not present or (has_draft and not kept):
            name = kept_dungeons.overview(game).name if present else ""
            return now.render("dungeon/draft.html", kept=name, **about_draft(game, "dungeon"))
        key = view.key(game, room, page)
        level = key.dungeon.rooms[-1].level if key.dungeon.rooms else 1
        return now.render(
            "dungeon/panel.html",
            key=key,
            is_browsing=bool(room) or page is not None,
            has_draft=has_draft,
            others={number: name for number, name in kept_dungeons.names(game).items() if number != present},
            is_near=not delving.is_far_off(game),
            meeting_at_hand=game.get(kit_state.MEETING, kit_state.Meeting),
            is_fighting=lambda room: bool(game.table.fight and lairs.is_roused(game, room.number)),
            friends=friends(game),
            marching=springing.marching_order(game),
            checks=travel.describe(game) if travel.is_watching(game) else "",
            new_room={"level": level, "label": keying.next_label(key.labels, level)},
        )


@router.get("/panel/dungeon/edit")
def editor(session: CurrentSession, room: int = 0) -> HTMLResponse:
    """Of that room, or else of the dungeon. It is a panel apart, so that a tap does not draw its boxes."""

    with pages.page(session) as now:
        game, kit = now.game, kit_state.kit_of(now.game)
        dungeon, labels, chosen = (
            kept_dungeons.overview(game),
            kept_dungeons.labels(game),
            kept_dungeons.find_room(game, room),
        )
        return now.render(
            "dungeon/edit.html",
            dungeon=dungeon,
            room=chosen,
            label=labels.of(room) if chosen else "",
            known=key_details.of_room(kit, chosen, labels) if chosen else key_details.of_dungeon(kit, dungeon),
            at=(kit_state.present_delve(game) or kit_state.Delve()).at,
            has_draft=bool(game.keys(f"{kit_state.DRAFTS}dungeon")),
        )


@router.get("/dungeon")
def whole_key(session: CurrentSession) -> HTMLResponse:

    with pages.page(session) as now:
        dungeon, labels = kept_dungeons.whole(now.game, kept_dungeons.present(now.game)), kept_dungeons.labels(now.game)
        return now.render("dungeon/print.html", dungeon=dungeon, labels=labels, is_written_in=is_written_in)
