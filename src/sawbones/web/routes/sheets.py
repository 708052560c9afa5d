"""Character sheets and the graveyard."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sawbones.campaign.naming import find_one
from sawbones.catalog import classes
from sawbones.combat import hit_dice
from sawbones.rules import rule_files
from sawbones.web.desk import AtDesk
from sawbones.web.pages import page

router = APIRouter()


@router.get("/sheet/{id_}")
def sheet(desk: AtDesk, id_: int) -> HTMLResponse:
    with page(desk) as now:
        creature = find_one(now.game, f"#{id_}")
        block = creature.block
        kind = classes.find(block.character_class)
        level = min(block.level or 1, kind.level_limit) if kind else 0
        return now.render(
            "sheet.html",
            creature=creature,
            thac0=hit_dice.thac0(block),
            saves=hit_dice.saves(block),
            next_level=kind and kind.xp_for(level + 1),
            slots=kind.spell_slots(level) if kind else [],
            skills=classes.thief_skills(level) if kind and kind.name == "thief" else {},
            turning=classes.turning(level) if kind and kind.name == "cleric" else {},
            rules=list(rule_files()),
        )


@router.get("/graveyard")
def graveyard(desk: AtDesk) -> HTMLResponse:
    with page(desk) as now:
        game = now.game
        away = [each for each in reversed(game.everyone()) if each.state == "dead" or each.id not in game.table.present]
        return now.render(
            "graveyard.html",
            graves=[each for each in away if each.state == "dead" and game.is_ally(each)],
            departed=[each for each in away if each.state != "dead"],
            slain=[each for each in away if each.state == "dead" and not game.is_ally(each)],
        )
