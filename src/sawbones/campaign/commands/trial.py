"""Tells whether an order would be refused, by its command's check, or else by starting it on a copy of the state."""

from typing import NoReturn, Self

from sawbones.campaign.commands import registry
from sawbones.campaign.game import Game
from sawbones.campaign.hooks import HOOKS
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import Order, Pending
from sawbones.errors import Refusal


class _Accepted(Exception):
    pass


class _Trial(Play):
    """A command makes its checks before it does anything, so this stops at the first die or fact."""

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game._store, Pending(command="", seed=0), HOOKS, asks=False)

    def _accept(self, *_: object, **__: object) -> NoReturn:
        raise _Accepted

    record = roll = _accept


def refusal_of(game: Game, order: Order) -> str:
    """Empty if there would be none."""
    found = registry.named(order.verb)
    try:
        if found.check:
            found.check(game, **found.load(game, order.fields))
        else:
            registry.carry_out(_Trial.of(game), order)
    except Refusal as refusal:
        return str(refusal)
    except _Accepted:
        pass
    return ""
