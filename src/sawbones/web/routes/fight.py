"""The panels of a fight: whom to attack, orders for a group, and what to do with the beaten."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sawbones.campaign.naming import find_one, is_in_play
from sawbones.campaign.play.fighting import open_to_attack
from sawbones.campaign.play.readiness import why_not_its_go
from sawbones.campaign.views import board, care, gear, order
from sawbones.combat.creatures.standing import Standing
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter(prefix="/panel")
templates.globals |= {"board": board, "order": order}


@router.get("/attack/{id_}")
def attack_panel(session: CurrentSession, id_: int) -> HTMLResponse:
    with page(session) as now:
        game, creature = now.game, find_one(now.game, f"#{id_}")
        foes = [each for each in game.creatures if game.is_ally(each) != game.is_ally(creature)]
        targets, out_of_turn = board.rows(game, open_to_attack(foes)), why_not_its_go(game, creature)
        weapons = list(zip(board.weapons(creature), gear.weapons_of(game, creature), strict=False))
        return now.render(
            "fight/attack.html", creature=creature, weapons=weapons, targets=targets, out_of_turn=out_of_turn
        )


@router.get("/group")
def group_panel(session: CurrentSession, side: str, of: int | None = None) -> HTMLResponse:
    """A whole side, or the mob that the creature `of` is in."""
    with page(session) as now:
        game = now.game
        mobs = board.board(game).get(side, [])
        mobs = [mob for mob in mobs if of is None or any(row.creature.id == of for row in mob.rows)]
        rows = [row for mob in mobs for row in mob.rows if is_in_play(row.creature)]
        is_ally = bool(rows) and game.is_ally(rows[0].creature)
        targets = open_to_attack(each for each in game.creatures if game.is_ally(each) != is_ally)
        kind = mobs[0] if mobs and of is not None else None
        return now.render(
            "fight/group.html",
            name=kind.name if kind else side.capitalize(),
            notes=kind.notes if kind else [],
            side=side,
            rows=rows,
            targets=targets,
            of_a_kind=of is not None,
        )


@router.get("/crowd/{id_}")
def crowd_panel(session: CurrentSession, id_: int) -> HTMLResponse:
    with page(session) as now:
        return now.render("fight/crowd.html", cases=care.patients_in_crowd(now.game, id_))


@router.get("/ransom/{id_}")
def ransom_panel(session: CurrentSession, id_: int) -> HTMLResponse:
    with page(session) as now:
        together = care.crowd_of(now.game, id_) or [find_one(now.game, f"#{id_}")]
        prisoners = [each for each in together if each.standing is Standing.PRISONER and each.state != "dead"]
        return now.render("fight/ransom.html", prisoners=prisoners)
