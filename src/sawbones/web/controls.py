"""What a template puts on a button or a form to make it send a command."""

import json
from typing import Any

from markupsafe import Markup

from sawbones.campaign.commands import registry
from sawbones.campaign.commands.fields import order, stored
from sawbones.campaign.commands.trial import refusal_of
from sawbones.campaign.game import Game


def sends(verb: str, /, **fields: Any) -> Markup:
    """The command, and the fields that the page already knows. A form adds its boxes, each by its name."""
    if not registry.find(verb) and verb not in ("undo", "redo", "cancel", "answer"):
        raise ValueError(f"There is no command {verb}.")
    return Markup('data-command="{}" {}').format(verb, adds(**fields))


def refusal(game: Game, verb: str, /, **fields: Any) -> str:
    """What the command would say against these fields, or nothing."""
    return refusal_of(game, order(verb, fields))


def offers(game: Game, verb: str, /, **fields: Any) -> Markup:
    """As `sends`, for a button that is disabled, with the reason, while the command would refuse it."""
    return sends(verb, **fields) + disabled_by(refusal(game, verb, **fields))


def disabled_by(reason: str) -> Markup:
    return Markup(' disabled title="{}"').format(reason) if reason else Markup()


def adds(**fields: Any) -> Markup:
    """Fields that one of a form's buttons, options or ticks adds, where a name and a value are too little."""
    return Markup('data-fields="{}"').format(json.dumps(stored(fields))) if fields else Markup()
