"""How a stat line will play, and the form in which the referee says what some of its words do."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from sawbones import limits
from sawbones.campaign.commands import power_form, roster
from sawbones.campaign.commands.adopting import as_ruling
from sawbones.catalog import how_it_plays
from sawbones.combat.specials import clauses, rulings
from sawbones.combat.specials.clauses import Clause
from sawbones.combat.specials.general import When
from sawbones.combat.specials.owners import Owner
from sawbones.errors import Refusal
from sawbones.rules import library
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
templates.globals |= {"how_it_plays": how_it_plays, "kind_of": rulings.kind_of}


@router.get("/powers/preview")
def preview(session: CurrentSession, name: str = "", line: str = "", side: str = "") -> HTMLResponse:
    """Empty until what is being typed makes a creature."""
    with page(session) as now, library.with_offers():
        joined = now.game.table.sides.get(side.lower())
        try:
            block = roster.muster(now.game, "", name.strip(), line.strip(), is_ally=bool(joined and joined.ally))
        except Refusal:
            return HTMLResponse("")
        return now.render("magic/preview.html", lines=how_it_plays.of_block(block), problem="")


@router.get("/panel/ruling")
def ruling_panel(
    session: CurrentSession,
    text: Annotated[str, Query(max_length=limits.STAT_LINE_TEXT)],
    kind: Annotated[str, Query(max_length=limits.STAT_LINE_TEXT)] = "",
    when: When | None = None,
) -> HTMLResponse:
    """The creature need not be in the campaign yet, so the address holds all that is known of it."""
    with page(session) as now, library.with_offers():
        earlier = rulings.find(rulings.about(kind), text)
        read = clauses.of(text, when, Owner(kind))
        clause = read[0] if len(read) == 1 and read[0].general else Clause(text, when=when)
        boxes = power_form.boxes(earlier.power if earlier and earlier.power else power_form.draft(clause))
        meaning = earlier.words if earlier else ""
        return now.render(
            "magic/ruling.html",
            kind=kind,
            text=text,
            earlier=earlier,
            is_read=clause.is_played,
            as_read=[line for each in read if each.is_played for line in how_it_plays.of_clause(each)],
            boxes=boxes,
            meaning=meaning,
            choices=power_form.choices(),
            hindered=power_form.HINDERS,
            **_as_it_would_play(boxes, meaning),
        )


@router.get("/powers/ruling")
def ruling_preview(session: CurrentSession, request: Request, meaning: str = "") -> HTMLResponse:
    parts = {name.removeprefix("parts."): value for name, value in request.query_params.items()}
    with page(session) as now, library.with_offers():
        return now.render("magic/preview.html", **_as_it_would_play(parts, meaning.strip()[: limits.STAT_LINE_TEXT]))


def _as_it_would_play(parts: dict[str, str], meaning: str) -> dict[str, object]:
    try:
        return {"lines": how_it_plays.of_clause(as_ruling("", "", parts, meaning).played(Clause(""))), "problem": ""}
    except Refusal as refusal:
        return {"lines": [], "problem": str(refusal)}
