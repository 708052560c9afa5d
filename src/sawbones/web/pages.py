"""Turns templates into responses. Everything is escaped."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context

from sawbones.campaign import Campaign, naming
from sawbones.campaign.game import Game
from sawbones.campaign.views import rolls, summary
from sawbones.campaign.views.gear import entry
from sawbones.combat.creatures import numbers, overrules, skills
from sawbones.rules import games
from sawbones.rules.explain.modifiers import in_words
from sawbones.rules.explain.titles import heading
from sawbones.rules.games.hardiness import hardiness
from sawbones.rules.programs import program_of
from sawbones.rules.terms import DAMAGE_TYPES
from sawbones.text.durations import spell_duration
from sawbones.text.sentences import capital, signed
from sawbones.web import controls
from sawbones.web.icons import icon
from sawbones.web.session import Session

templates = Environment(
    loader=PackageLoader("sawbones.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {"signed": signed, "capital": capital, "duration": spell_duration}
templates.filters["clock"] = pass_context(lambda context, clock: context["game"].when(clock))
templates.globals["when"] = Game.when
templates.filters["zip"] = lambda left, right: list(zip(left, right, strict=True))
templates.globals |= {"in_words": in_words, "icon": icon}
templates.globals["overrules"] = overrules
templates.globals |= {"numbers": numbers, "time_left": summary.time_left, "describe": summary.describe}
templates.globals |= {"timer_left": summary.timer_left, "condition_id": naming.condition_id}
templates.globals |= {"sends": controls.sends, "adds": controls.adds, "offers": controls.offers}
templates.globals |= {"refusal": controls.refusal, "disabled_by": controls.disabled_by}
templates.globals |= {"skills": skills, "throws": rolls, "pack_entry": entry, "damage_types": DAMAGE_TYPES}
templates.globals["hardiness"] = hardiness
templates.globals["root"] = ""  # what comes before /static; the players' pages have their own
templates.globals |= {"earned_by": lambda: games.in_play().experience.earned_by}
templates.tests["in_play"] = naming.is_in_play
templates.globals |= {"heading": heading, "program_of": program_of}


class Page:
    """The campaign at one moment, ready to be shown."""

    def __init__(self, session: Session, campaign: Campaign, game: Game) -> None:
        self.session, self.campaign, self.game = session, campaign, game

    def render(self, template: str, **context: Any) -> HTMLResponse:
        shared = {
            "session": self.session,
            "campaign": self.campaign,
            "game": self.game,
            "table": self.game.table,
        }
        # A tap in a panel says what the panel was drawn from.
        drawn_from = {"Sawbones-Campaign": self.campaign.id, "Sawbones-Revision": self.campaign.revision}
        return HTMLResponse(templates.get_template(template).render(shared | context), headers=drawn_from)


@contextmanager
def page(session: Session) -> Iterator[Page]:
    """Holds the campaign still, so do slow work before or after."""
    campaign = session.campaign
    with campaign.reading() as game:
        yield Page(session, campaign, game)


def download(data: bytes | str, name: str, kind: str = "application/octet-stream") -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, media_type=kind, headers=headers)


def render(session: Session, template: str, **context: Any) -> HTMLResponse:
    with page(session) as now:
        return now.render(template, **context)
