"""Character sheets and the graveyard."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from sawbones.campaign import kit_state
from sawbones.campaign.views import gear
from sawbones.campaign.views.sheet import armour_label, defence, figures
from sawbones.catalog import movement
from sawbones.catalog.item_details import CHOICES
from sawbones.combat.creatures import numbers, skills
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.stats import classes
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
templates.globals |= {"armour_label": armour_label, "defence_of": defence, "movement_of": movement.in_words}
_LISTED = 200


@router.get("/sheet/{id_}")
def sheet(session: CurrentSession, id_: int) -> Response:

    with page(session) as now:
        creature = now.game.get(f"creature/{id_}", Creature)
        if creature is None:  # as in a tab that was left open when another campaign was chosen
            return RedirectResponse("/", 303)
        kind = classes.of(creature.block)
        level = min(max(creature.level, 1), kind.level_limit) if kind else 0
        seen = numbers.as_seen(creature)
        return now.render(
            "sheet.html",
            creature=creature,
            figures=figures(creature),
            seen=seen,
            seen_figures=figures(seen),
            weapons=partial(gear.weapons_of, now.game),
            things=gear.things_of(creature),
            choices_of=CHOICES,
            notes=kit_state.spoils(now.game).notes,
            next_level=kind and kind.xp_for(level + 1),
            slots=kind.spell_slots(level) if kind else [],
            skills=skills.on_the_sheet(creature),
            class_tables=kind.tables_at(level) if kind else {},
        )


@router.get("/graveyard")
def graveyard(session: CurrentSession) -> HTMLResponse:
    with page(session) as now:
        game = now.game
        graves: list[Creature] = []
        departed: list[Creature] = []
        slain: list[Creature] = []
        slain_in_all = 0
        for each in game.roll_call():
            if each.state != "dead":
                if each.id not in game.table.present and len(departed) < _LISTED:
                    departed.append(each)
            elif game.is_ally(each):
                graves.append(each)
            else:
                slain_in_all += 1
                if len(slain) < _LISTED:
                    slain.append(each)
        return now.render("graveyard.html", graves=graves, departed=departed, slain=slain, slain_in_all=slain_in_all)
