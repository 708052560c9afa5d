"""Stops a wait short of a death that aid could still prevent."""

from bisect import bisect_left
from fractions import Fraction
from typing import NamedTuple

from sawbones.campaign.naming import is_here, names
from sawbones.campaign.play import prospects, treatments
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures.creature import Creature
from sawbones.rules.machine.program import Treatment

_LIKELY = Fraction(1, 2)


class _LastChance(NamedTuple):
    start: int  # of aid
    deadline: int


def ask(play: Play, creatures: list[Creature], until: int, spared: set[int]) -> int | None:
    """When to stop, if the referee wants to. Those for whom time is let pass are added to `spared`."""
    dying = [each for each in creatures if each.state == "dying" and each.id not in spared]
    chances = {each.id: chance for each in dying if (chance := _last_chance(play, each, until))}
    if not chances:
        return None
    stop, now = min(chances.values()).start, play.table.clock
    soon = min(each.deadline for each in chances.values()) - now
    who = names([each for each in dying if each.id in chances])
    text = f"{who} may die {f'in {play.spell(soon)}' if soon else 'as soon as time moves'}, and can still be helped."
    options: dict[str, int | None] = {"Stop now": now, "Let the time pass": None}
    if stop > now:
        options = {f"Stop after {play.spell(stop - now)}, in time to help": stop, "Let the time pass": None} | options
    choice = list(options.values())[play.choose(text, list(options))]
    if choice is None:
        spared.update(chances)
    return choice


def _last_chance(play: Play, creature: Creature, until: int) -> _LastChance | None:
    """If a timer may kill before `until`, and aid could stop it."""
    if creature.first_danger >= until:
        return None
    deadline = prospects.deadline(play, creature)
    if deadline < until and creature.is_in_roster:  # nobody is watching them
        return _LastChance(deadline, deadline)
    if deadline >= until or not is_here(creature):
        return None
    if any(each.patient == creature.id and each.ends <= deadline for each in play.table.attempts):
        return None
    offers = treatments.offers(play, creature)
    useful = [each.treatment for each in offers if each.wound < 0 or creature.conditions[each.wound].deadly]
    if not useful and not treatments.healing_could_save(play, creature):
        return None
    helper = next(iter(treatments.helpers(play, creature)), None)
    stocked = [each for each in useful if treatments.supplies(play, each, creature, helper)]
    starts = [_last_start(play, creature, each, helper, deadline) for each in stocked]
    return _LastChance(min((each for each in starts if each is not None), default=deadline), deadline)


def _last_start(
    play: Play, creature: Creature, treatment: Treatment, helper: Creature | None, deadline: int
) -> int | None:
    """The latest at which an attempt is as likely as not to work; or if it is not so now, as likely as it is now."""
    now = play.table.clock
    spare = deadline - treatment.takes - now
    if spare < 0:
        return None
    wanted = min(_LIKELY, prospects.of(play, creature, treatment, helper).chance)

    def is_too_late(delay: int) -> bool:
        return prospects.of(play, creature, treatment, helper, delay).chance < wanted

    if not is_too_late(spare):
        return now + spare
    delays = range(0, spare, max(treatment.takes, play.table.options.round_seconds))
    return now + delays[bisect_left(delays, True, key=is_too_late) - 1]
