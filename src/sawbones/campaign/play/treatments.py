"""Which treatments would help a creature, and giving one."""

from typing import NamedTuple

from sawbones import dice
from sawbones.campaign.facts.kinds import Aid, Aided
from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.wounds import RuleEvent
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear.pack import Pack, file_of, use_one
from sawbones.combat.creatures.patient import Patient
from sawbones.combat.decisions import aid
from sawbones.combat.decisions.battle import UNCOUNTED
from sawbones.combat.lineups import healers
from sawbones.combat.lineups.fights import Attempt
from sawbones.combat.stats import nature
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import Rule, library
from sawbones.rules.machine import effects, events, interpreter, ops, rolls
from sawbones.rules.machine.body import copy
from sawbones.rules.machine.program import Treatment


class Offer(NamedTuple):
    treatment: Treatment
    wound: int  # a position in the creature's conditions, or -1 for the creature as a whole


def takes(game: Game, patient: Patient, treatment: Treatment, wound: int = -1) -> int | None:
    """The wound that the treatment would go to (-1 for none in particular), or None if it does not apply.

    A score that nobody has rolled is given the benefit of the doubt.
    """
    clock, body = game.table.clock, patient.body
    events.treat(body, treatment.entry, clock, clock, game.table.fight is not None, wound)
    body.current = -1
    return None if interpreter.run(patient.program, body) == ops.STOP else body.current


def offers(game: Game, creature: Creature) -> list[Offer]:
    """Most urgent first."""
    if creature.state == "dead" or (not creature.conditions and creature.hp >= creature.max_hp):
        return []
    patient = game.patient(creature)
    program, body = patient.program, patient.body
    wounds = sorted(range(body.count), key=lambda at: interpreter.urgency(program, body, at))
    return [
        Offer(treatment, wound)
        for wound in (*wounds, -1)
        for treatment in program.treatments
        if takes(game, patient, treatment, wound) == wound and _is_in_the_game(patient, treatment, wound)
    ]


def _is_in_the_game(patient: Patient, treatment: Treatment, wound: int) -> bool:
    """Outside a death rule, a magic cure is a spell or an item by name, and the game may have no such thing."""
    if not treatment.magic or wound < 0 or patient.program.kinds[patient.body.conditions[wound].kind].of_rule:
        return True
    return library.find(treatment.name, "spell", "item") is not None


def healing_could_save(game: Game, creature: Creature) -> bool:
    """Tries ample healing on a copy, with every die at its lowest and then at its highest."""
    patient = game.patient(creature)
    program = patient.program
    for luck in (0, 1):
        body = copy(patient.body)
        events.heal(body, program.on_healing, game.table.clock, game.table.fight is not None, 1000)
        while (stop := interpreter.run(program, body)) not in (ops.STOP, ops.FULL):
            if stop == ops.ROLL:
                interpreter.answer(program, body, dice.bounds(rolls.wanted(program, body))[luck])
        if not body.dead and not effects.is_dying(program, body):
            return True
    return False


def find_wound(creature: Creature, words: str) -> int:
    """A condition by its number in the creature's list ("#2"), its name, or words of its label."""
    name, labels = plain(words), [condition.label for condition in creature.conditions]
    for exact in (True, False):
        for at, each in enumerate(creature.conditions):
            if name in (f"#{at + 1}", each.name, plain(each.label)) if exact else name and name in plain(each.label):
                return at
    hint = did_you_mean(words, labels) or (f" They have: {', '.join(labels)}." if labels else "")
    raise Refusal(f'{creature.name} has no condition "{words}".{hint}')


def helpers(game: Game, patient: Creature) -> list[Creature]:
    """Those who could give aid, the best first, and the patient last."""
    side = patient.side if game.table.fight else None
    return healers.best_first(game.once(_skilled, side, game.rule_of(patient)), patient)


def _skilled(game: Game, side: str | None, rule: Rule) -> list[tuple[Creature, int]]:
    """The people of the party and of that side, each with their skill under the rule."""
    able = [each for each in game.creatures if each.can_act and each.standing.is_active and not each.hidden]
    friends = [each for each in able if game.is_ally(each) or each.side == side]
    return [(each, healers.skill(each, rule)) for each in friends if nature.is_person(each.block)]


def packs_in_reach(game: Game, patient: Creature, helper: Creature | None = None) -> list[Pack]:
    """The helper's and the patient's, then those of the helper's whole team."""
    is_party = helper is None or game.is_ally(helper)
    owners = {each.id: each for each in (helper, patient) if each}
    others = [each for each in game.once(_carriers, is_party) if each.id not in owners]
    return [*owners.values(), *[game.table] * is_party, *others]


def _carriers(game: Game, is_party: bool) -> list[Creature]:
    team = [each for each in game.creatures if each.items and game.is_ally(each) == is_party]
    return [each for each in team if each.standing.is_active and each.state != "dead" and not each.hidden]


def _stacks(packs: list[Pack], item: str) -> list[tuple[Pack, str]]:
    """Those of that name, and then those that play by the file of that name."""
    named = [(each, item) for each in packs if item in each.items]
    return named + [(each, name) for each in packs for name in each.items if name != item == file_of(each, name)]


def in_reach(game: Game, item: str, patient: Creature, helper: Creature | None = None) -> int:
    return sum(pack.items[name] for pack, name in _stacks(packs_in_reach(game, patient, helper), item))


def supplies(game: Game, treatment: Treatment, patient: Creature, helper: Creature | None = None) -> int:
    """How many times it can be given."""
    return in_reach(game, treatment.uses, patient, helper) if treatment.uses else UNCOUNTED


def use_up(play: Play, item: str, patient: Creature, helper: Creature | None) -> None:
    stacks = _stacks(packs_in_reach(play, patient, helper), item)
    if not stacks:
        raise Refusal(f"Nobody has a {item}. If someone does, say so with: item party {item}")
    pack, name = stacks[0]
    if name in pack.item_records and pack.item_records[name].seems:
        play.say(f"For the referee: a {name} in that pack is cursed. If it is this one, undo, and play the curse.")
    use_one(pack, name)


def usable(game: Game, creature: Creature, helper: Creature | None, name: str) -> Treatment | None:
    """The treatment, if it applies and there is what it uses."""
    patient = game.patient(creature)
    patient.meet(helper)
    for treatment in patient.program.treatments:
        if treatment.name == name and aid.has_supplies(supplies(game, treatment, creature, helper)):
            return None if takes(game, patient, treatment) is None else treatment
    return None


def start(play: Play, attempt: Attempt, treatment: Treatment) -> None:
    announce(play, attempt, treatment)
    carry_out(play, attempt, treatment)


def announce(play: Play, attempt: Attempt, treatment: Treatment) -> None:
    """Spends the go, and whatever it uses."""
    creature = play.creature(attempt.patient)
    helper = play.helper_in(attempt)
    if treatment.uses:
        use_up(play, treatment.uses, creature, helper)
    if helper:
        play.note_go(helper)
    given = Aid(treatment=treatment.name, by=play.who(helper) if helper else None)
    round_seconds = play.table.options.round_seconds
    play.record(Aided(who=play.who(creature), aid=given, seconds=treatment.takes, round_seconds=round_seconds))


def carry_out(play: Play, attempt: Attempt, treatment: Treatment) -> bool:
    """One that takes no time is finished at once. False if that then had nothing to treat."""
    if not treatment.takes:
        return give(play, attempt)
    attempt.ends += treatment.takes
    play.table.attempts.append(attempt)
    return True


def give(play: Play, attempt: Attempt) -> bool:
    """Finish a treatment. False if there was nothing left for it to treat."""
    creature = play.creature(attempt.patient)
    helper = play.helper_in(attempt)
    event = RuleEvent(play, creature, helper, attempt.treatment)
    event.patient.meet(helper)
    labels = [condition.label for condition in creature.conditions]
    for treatment in event.program.treatments:
        if treatment.name == attempt.treatment:
            wound = labels.index(attempt.wound) if attempt.wound in labels else -1
            events.treat(event.body, treatment.entry, attempt.started, event.now, event.in_fight, wound)
            event.finish()
    return event.offered
