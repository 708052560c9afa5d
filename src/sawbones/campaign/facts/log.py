"""Facts to and from the file, and into lines of the log."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sawbones.campaign.facts import kinds as _  # noqa: F401  (defining a kind registers it)
from sawbones.campaign.facts import mobs
from sawbones.campaign.facts.fact import KINDS, Fact, Summary
from sawbones.campaign.facts.mentions import Names, PlayersNames
from sawbones.campaign.facts.volleys import summed_up
from sawbones.campaign.game import Game
from sawbones.campaign.state import Line
from sawbones.campaign.store import to_json


def as_data(fact: Fact) -> dict[str, Any]:
    return {"kind": type(fact).__name__} | fact.model_dump(exclude_defaults=True)


def from_data(data: dict[str, Any]) -> Fact:
    fields = dict(data)
    kind = KINDS.get(str(fields.pop("kind", "")))
    if kind is None:
        raise ValueError("a fact of an unknown kind")
    return kind.model_validate(fields)


def write_facts(facts: Iterable[Fact]) -> str:
    return to_json([as_data(fact) for fact in facts])


def read_facts(text: str) -> list[Fact]:
    """An event's facts. Anything else is a ValueError or a TypeError."""
    return [from_data(data) for data in json.loads(text)]


def referees_line(fact: Fact) -> Line:
    subject, as_recorded = fact.subject(), Names()
    return Line(
        text=fact.for_referee(as_recorded),
        tone=fact.log_tone(),
        clock=fact.clock,
        who=subject.id if subject else None,
        dice=fact.dice,
        details=fact.details(as_recorded) if isinstance(fact, Summary) else [],
    )


def lines(game: Game, *commands: Sequence[Fact]) -> list[Line]:
    """Each command is given as its facts."""
    for_players, found = PlayersNames(game.glance, game.table), []
    for fact in chain.from_iterable(map(summed_up, commands)):
        found.append(referees_line(fact))
        found[-1].public = fact.heard(for_players)
    return found


def short_lines(facts: Sequence[Fact]) -> list[Line]:
    """One command, as the referee reads it."""
    names, found = Names(), []
    for fact in mobs.summed_up(summed_up(facts, fewest=1), lambda fact: fact.in_short(names)):
        found.append(line := referees_line(fact))
        if short := fact.without_working(names):
            line.text, line.details = short, line.details or [line.text]
    return found


class Heard(NamedTuple):
    """A line for players."""

    text: str
    details: list[str]  # the lines that it sums up


def players_lines(game: Game, *commands: Sequence[Fact]) -> list[Heard]:
    """What is secret goes before many are summed up, so that it cannot change how the rest is told."""
    names, found = PlayersNames(game.glance, game.table), []
    for facts in commands:
        heard = [fact for fact in summed_up(facts) if fact.heard(names)]
        for fact in mobs.summed_up(heard, lambda fact: fact.heard_in_short(names)):
            parts = fact.parts if isinstance(fact, Summary) else []
            found.append(Heard(fact.heard(names), [text for each in parts if (text := each.heard(names))]))
    return found
