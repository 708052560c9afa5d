"""What lies ahead of a patient, found on a copy: when they may die, and what a treatment would need."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from sawbones import dice
from sawbones.campaign.game import Game
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import timeline
from sawbones.rules.machine import effects, events, interpreter, ops, rolls
from sawbones.rules.machine.body import NEVER, Body, copy
from sawbones.rules.machine.program import Program, RollSpec, Treatment

_MOST_FACES = _MOST_TIMERS = 200


def deadline(game: Game, creature: Creature) -> int:
    """The earliest that it may die, if left alone. Its timers are played until one kills, or hangs on a die."""
    if (due := creature.first_danger) == NEVER:
        return NEVER
    patient, in_fight = game.patient(creature), game.table.fight is not None
    program, body = patient.program, patient.body
    for _ in range(_MOST_TIMERS):
        at = timeline.next_timer(program, body, timeline.instant(NEVER, timeline.END), in_fight)
        if at < 0 or not effects.is_dying(program, body):
            return NEVER
        due = max(due, events.due(body, at))
        events.fire_timer(program, body, at, in_fight)
        while (stop := interpreter.run(program, body)) == ops.NOTE:
            pass
        if body.dead or stop != ops.STOP:
            break
    return due


class Prospect(NamedTuple):
    chance: Fraction  # that one attempt takes a deadly condition away
    roll: RollSpec | None = None  # the first that it calls for
    passes: tuple[int, ...] = ()
    guessed: bool = False  # a score that nobody has rolled was taken to be average


def of(game: Game, creature: Creature, treatment: Treatment, helper: Creature | None, delay: int = 0) -> Prospect:
    """For an attempt that starts after `delay`. Any dice after the first are taken to be average."""
    patient, start = game.patient(creature), game.table.clock + delay
    patient.meet(helper)
    program, body = patient.program, patient.body
    dangers = _dangers(program, body)
    events.treat(body, treatment.entry, start, start + treatment.takes, game.table.fight is not None, -1)
    guessed = False
    while (roll := _next_roll(program, body)) and roll.for_score:
        guessed = True
        rolls.answer_average(program, body)
    faces = dice.distribution(roll.expression).chances() if roll else {}
    if roll is None or len(faces) > _MOST_FACES:
        return Prospect(Fraction(_helps(program, body, dangers)), guessed=guessed)
    passes = []
    for face in sorted(faces):
        trial = copy(body)
        interpreter.answer(program, trial, face)
        if _helps(program, trial, dangers):
            passes.append(face)
    return Prospect(sum((faces[face] for face in passes), Fraction(0)), roll, tuple(passes), guessed)


def _next_roll(program: Program, body: Body) -> RollSpec | None:
    while (stop := interpreter.run(program, body)) not in (ops.STOP, ops.FULL):
        if stop == ops.ROLL:
            return replace(program.rolls[interpreter.waiting_on(program, body)], expression=rolls.wanted(program, body))
    return None


def _dangers(program: Program, body: Body) -> int:
    return sum(program.kinds[body.conditions[at].kind].deadly for at in range(body.count))


def _helps(program: Program, body: Body, dangers: int) -> bool:
    rolls.finish_on_average(program, body)
    return not body.dead and _dangers(program, body) < dangers


def needs(prospect: Prospect) -> str:
    """As in "11 or less on d20". Empty if there is no roll, or the number is not known yet."""
    if prospect.roll is None or prospect.guessed:
        return ""
    expression, passes = prospect.roll.expression, prospect.passes
    faces = sorted(dice.distribution(expression).weights)
    if not passes:
        return f"more than any {expression} can give"
    if len(passes) == len(faces):
        return f"anything on {expression}"
    if list(passes) == faces[: len(passes)]:
        return f"{passes[-1]} or less on {expression}"
    if list(passes) == faces[-len(passes) :]:
        return f"{passes[0]} or more on {expression}"
    return f"{', '.join(map(str, passes))} on {expression}"
