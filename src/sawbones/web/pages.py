"""Turns templates into responses. Everything is escaped."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from sawbones.campaign.game import Game
from sawbones.campaign.views import summary
from sawbones.combat import numbers
from sawbones.durations import spell_clock, spell_duration
from sawbones.rules.narration import signed
from sawbones.web.desk import Desk

templates = Environment(
    loader=PackageLoader("sawbones.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {"signed": signed, "clock": spell_clock, "duration": spell_duration}
templates.filters["zip"] = lambda left, right: list(zip(left, right, strict=True))
templates.globals |= {"numbers": numbers, "time_left": summary.time_left, "describe": summary.describe}


class Page:
    """The campaign at one moment, ready to be shown."""

    def __init__(self, desk: Desk, game: Game) -> None:
        self.desk, self.game = desk, game

    def render(self, template: str, **context: Any) -> HTMLResponse:
        shared = {"desk": self.desk, "campaign": self.desk.campaign, "game": self.game, "table": self.game.table}
        return HTMLResponse(templates.get_template(template).render(shared | context))


@contextmanager
def page(desk: Desk) -> Iterator[Page]:
    """Holds the campaign still, so do slow work before or after."""
    with desk.campaign.reading() as game:
        yield Page(desk, game)


def render(desk: Desk, template: str, **context: Any) -> HTMLResponse:
    with page(desk) as now:
        return now.render(template, **context)
