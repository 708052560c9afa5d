"""What rest will do for a creature, found by playing its rule forward on a copy."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sawbones import dice, limits
from sawbones.campaign.game import Game
from sawbones.campaign.naming import is_here
from sawbones.campaign.town import state
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.decisions import resting, timeline
from sawbones.rules import games
from sawbones.rules.machine import events, rolls
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.modifiers import NO_REST
from sawbones.rules.terms import TAKEN
from sawbones.text.durations import DAY


class Outlook(NamedTuple):
    mends_until: int | None  # when rest has done all that it can; None if it does nothing
    dies_at: int | None
    remaining: list[Condition]
    days_of_care: int = 0  # that the healer would be paid for


class _Day(NamedTuple):
    changed_at: int | None  # the last time in it at which they got better, or died
    is_cared_for: bool


def can_rest(creature: Creature) -> bool:
    """An absent player's character rests too."""
    return is_here(creature) or (creature.is_in_roster and creature.state != "dead")


def lost_scores(creature: Creature) -> dict[str, int]:
    """Those that rest would bring back, each with what it was."""
    rules, first = games.in_play(), creature.block.stats
    names = [] if rules.rest.scores_return_after is None else [name for name in rules.scores.names if name in first]
    whole = {name: first[name] - creature.counters.get(TAKEN.format(name), 0) for name in names}
    return {name: score for name, score in whole.items() if creature.stats.get(name, 0) < score}


def scores_to_come(game: Game, creature: Creature) -> dict[str, int]:
    """Those that rest will bring back here, if it goes on long enough. The roster is always in town."""
    lost = lost_scores(creature)
    if not lost or not can_rest(creature) or numbers.has(creature, NO_REST):
        return {}
    from sawbones.campaign.town import location  # the kit is slow to import

    is_in_town = creature.is_in_roster or location.is_in_town(game)
    return lost if is_in_town or not games.in_play().rest.scores_need_a_healer else {}


def scores_due(game: Game, creature: Creature, began: int) -> int:
    """When they return, in a rest that began then. One that follows straight on the last is part of it."""
    town = state.seen(game)
    earlier = town.rested.get(creature.id, 0) if town.rested_until == began else 0
    since = creature.in_roster_since if creature.is_in_roster else began - earlier
    return since + (games.in_play().rest.scores_return_after or 0)


def is_ailment(condition: Condition) -> bool:
    """Anything but a prosthesis, a blessing, or a spell that does no harm."""
    if condition.helpless or condition.deadly or any(each.is_penalty for each in condition.modifiers):
        return True
    is_magic = condition.source is not None and condition.source.heading.sort in ("spell", "item")
    return not (condition.modifiers or is_magic or condition.makes_up_for)


def ailments(creature: Creature) -> list[Condition]:
    return list(filter(is_ailment, creature.conditions))


def hasten(creature: Creature, now: int) -> bool:
    """Takes a day off each wound of the death rule that mends with time. False if there is none."""
    wounds = [each for each in creature.conditions if each.rule and not (each.source or each.deadly or each.lasting)]
    for wound in wounds:
        if wound.ends is not None:
            wound.ends = max(now, wound.ends - DAY)
    return any(wound.ends is not None for wound in wounds)


def _fire_timers(game: Game, creature: Creature, until: int) -> int | None:
    """Gives the time of the last that ended an ailment, or killed."""
    if all(each.due > until for each in creature.conditions):
        return None
    patient, last = game.patient(creature), None
    program, body = patient.program, patient.body
    for _ in range(limits.TIMERS_AT_ONE_MOMENT):
        if (at := timeline.next_timer(program, body, timeline.instant(until, timeline.REST), False)) < 0:
            break
        due, had = events.due(body, at), ailments(creature)
        events.fire_timer(program, body, at, False)
        rolls.finish_on_average(program, body)
        patient.save()
        if body.dead or _has_lost_one(creature, had):
            last = due
    return last


def _has_lost_one(creature: Creature, had: list[Condition]) -> bool:
    before, after = (Counter((each.name, each.place) for each in held) for held in (had, creature.conditions))
    return bool(before - after)


def _rest(game: Game, creature: Creature, now: int) -> bool:
    """True if it did some good."""
    if creature.state == "dead":
        return False
    patient = game.patient(creature)
    hp = creature.hp
    had = ailments(creature)
    amount = sum(dice.bounds(games.in_play().rest.each_day)) // 2 if resting.heals(patient.program, patient.body) else 0
    events.heal(patient.body, patient.program.on_rest, now, False, amount)
    rolls.finish_on_average(patient.program, patient.body)
    patient.save()
    return creature.hp > hp or _has_lost_one(creature, had)


def _is_fit(creature: Creature) -> bool:
    return creature.hp >= creature.max_hp and not ailments(creature)


def _days(game: Game, copy: Creature, in_care: bool) -> Iterator[_Day]:
    """Rests the copy on average dice, until there is nothing more to come."""
    now = game.table.clock
    for _ in range(limits.DAYS_FORESEEN):
        if copy.state == "dead" or _is_fit(copy):
            return
        before, now = copy.model_copy(deep=True), resting.next_day(now)
        ended = _fire_timers(game, copy, now)
        is_better = _rest(game, copy, now)
        is_cared_for = in_care and gains_by_care(game, copy, now)
        if is_cared_for:
            hasten(copy, now)
            is_better |= _fire_timers(game, copy, now) is not None
            is_better |= _rest(game, copy, now)
        yield _Day(now if is_better else ended, is_cared_for)
        if copy == before and all(each.due == NEVER for each in ailments(copy)):
            return


def outlook(game: Game, creature: Creature, in_care: bool = False) -> Outlook:
    copy = creature.model_copy(deep=True)
    days = list(_days(game, copy, in_care))
    last = max((each.changed_at for each in days if each.changed_at is not None), default=None)
    if copy.state == "dead":
        return Outlook(None, last, [])
    if scores_to_come(game, copy):
        last = max(last or 0, scores_due(game, copy, game.table.clock))
    return Outlook(last, None, ailments(copy), sum(each.is_cared_for for each in days))


def is_mending(game: Game, creature: Creature) -> bool:
    """Whether rest has more to do for them."""
    horizon = game.table.clock + limits.DAYS_FORESEEN * DAY
    if any(each.ends is not None and each.ends <= horizon for each in ailments(creature)):
        return True
    return any(each.changed_at is not None for each in _days(game, creature.model_copy(deep=True), False))


def gains_by_care(game: Game, creature: Creature, now: int) -> bool:
    """Whether a second day's rest would change anything. These are the days that are quoted, and billed."""
    if creature.state == "dead" or _is_fit(creature):
        return False
    copy = creature.model_copy(deep=True)
    return hasten(copy, now) or _rest(game, copy, now) or copy.counters != creature.counters
