"""One fall, rolled for a sample character at a table that is thrown away afterwards."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from sawbones.campaign import store
from sawbones.campaign.commands import registry
from sawbones.campaign.facts import log
from sawbones.campaign.facts.kinds import Rested, Said
from sawbones.campaign.game import first_things
from sawbones.campaign.hooks import HOOKS
from sawbones.campaign.play import clock, fighting, treatments
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import PARTY, Pending
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.decisions.aid import next_attempt
from sawbones.lab.odds.falls import Fall, check_fall
from sawbones.lab.odds.samples import sample_fighter
from sawbones.lab.odds.victims import Victim
from sawbones.rules import Rule
from sawbones.rules.analysis.flow import Focus
from sawbones.rules.analysis.scores import read_scores
from sawbones.rules.machine import slots
from sawbones.rules.machine.body import NEVER, score_name
from sawbones.rules.programs import program_of
from sawbones.rules.terms import FIRST_AID
from sawbones.text.durations import DAY, counted
from sawbones.text.sentences import listed, signed

Fate = Literal["dead", "maimed", "unharmed", "undecided"]
_MOST_STEPS = 120  # timers, attempts at aid and days of rest


class Step(NamedTuple):
    when: str  # since the blow; empty if it is the time of the step before
    text: str


class Trial(NamedTuple):
    steps: list[Step]
    fate: Fate
    ending: str


def try_a_fall(rule: Rule, fall: Fall, seed: int) -> Trial:
    """As in exact odds, the fight ends at once, and first aid is repeated while it can help."""
    check_fall(fall)
    with closing(store.temporary(Path("the trial"))) as scratch:
        for key, text in first_things().items():
            scratch.put(key, text)
        play = Play(scratch, Pending(command="", seed=seed), HOOKS, asks=False)
        play.table.options.round_seconds = fall.round_seconds
        play.table.sides[PARTY].rule = play.keep_rule(rule)
        programs = [program_of(rule, fall.round_seconds)]
        fallen = _with_a_past(play, Victim(rule, fall, [rule]), seed)
        fall, wounds = replace(fall, from_hp=fallen.hp), sum(each.lasting for each in fallen.conditions)
        helper = _enlist(play, "Wren", fall.from_hp, read_scores(fall.healer, programs, of_helper=True))
        start = play.table.clock
        registry.run(play, f"hit #{fallen.id} {max(1, fall.from_hp - fall.hp)}")
        _follow(play, fallen, helper, NEVER if fall.aid_after is None else start + fall.aid_after)
        return Trial(_steps(play, start), *_ending(play, fallen, fall, start, wounds))


def _with_a_past(play: Play, victim: Victim, seed: int) -> Creature:
    """One of those whom the exact odds start from, drawn by its chance."""
    focus = Focus(maiming=True, time=True)
    bodies, chances = zip(*victim.bodies(focus), strict=True)
    (body,), program = Random(seed).choices(bodies, list(map(float, chances))), victim.fates(focus).program
    values, scores = body.values, victim.scores.copy()
    for stat in program.stats.values():
        if stat in program.changed_stats and values[stat.known]:
            scores[score_name(stat, scores)] = values[stat.slot]
    creature = _enlist(play, "Rolf", values[slots.MAX_HP] - values[slots.MAX_HP_CHANGE], scores)
    creature.counters = {each.name: values[each.slot] for each in program.counters if values[each.slot]}
    for held in (body.conditions[at] for at in range(body.count)):
        kind, place = program.kinds[held.kind], program.texts[held.place]
        name = play.rule_of(creature).name if kind.name else ""
        old = Condition(name=kind.name, label="Wound", rule=name, source=kind.source, place=place, lasting=kind.lasting)
        creature.conditions.append(old)
    play.patient(creature).save()  # which gives them their labels and effects
    return creature


def _enlist(play: Play, name: str, hp: int, scores: dict[str, int]) -> Creature:
    tags = [tag[1:] for tag, has in scores.items() if tag.startswith("#") and has]
    block = sample_fighter(scores).model_copy(update={"name": name, "hp": [hp], "tags": tags})
    (creature,) = fighting.enlist(play, block, PARTY)
    creature.stats |= {name: score for name, score in scores.items() if not name.startswith("#")}
    return creature


def _follow(play: Play, fallen: Creature, helper: Creature, next_aid: int) -> None:
    for _ in range(_MOST_STEPS):
        now = play.table.clock
        if fallen.state in ("dead", "up"):
            return
        offered = [each.treatment for each in treatments.offers(play, fallen) if each.treatment.name == FIRST_AID]
        upcoming = min([each.due for each in fallen.conditions] + [next_aid if offered else NEVER])
        if offered and next_aid <= now:
            registry.run(play, f"aid #{fallen.id} by #{helper.id} with {FIRST_AID}")
            next_aid = next_attempt(now, offered[0].takes, play.table.options.round_seconds)
        elif upcoming - now < DAY or (upcoming != NEVER and fallen.hp >= fallen.max_hp):
            clock.pass_time(play, max(1, upcoming - now))
        else:
            registry.run(play, "rest 1 day")


def _steps(play: Play, start: int) -> list[Step]:
    """Days of rest show only in the time that they take."""
    told = [fact for fact in play.facts if not isinstance(fact, Rested | Said)]
    steps, last = [], start
    for line in log.lines(play, told):
        steps.append(Step("" if line.clock == last else f"After {play.spell(line.clock - start)}", line.text))
        last = line.clock
    return steps


def _ending(play: Play, fallen: Creature, fall: Fall, start: int, old_wounds: int) -> tuple[Fate, str]:
    if fallen.state == "dead":
        return "dead", f"{fallen.name} is dead: {fallen.cause}."
    after = f" after {play.spell(play.table.clock - start)}" if play.table.clock > start else ""
    state = {"up": "on his feet", "down": "alive, but still down", "dying": "still dying"}[fallen.state]
    points = counted(fallen.hp, "hit point").replace("-", "−")
    lowered = [f"{name} {signed(fallen.stats[name] - was)}" for name, was in _scores_before(fallen)]
    if fallen.max_hp < fall.from_hp:
        lowered.append(f"max hp {signed(fallen.max_hp - fall.from_hp)}")
    lasting = [each.label for each in fallen.conditions if each.lasting][old_wounds:] + lowered
    passing = [each.label for each in fallen.conditions if not each.lasting]
    ending = f"{fallen.name} is {state}{after}, with {points}."
    if lasting:
        ending += f" For good: {listed(lasting)}."
    if passing:
        ending += f" For now: {listed(passing)}."
    if fallen.state == "dying":
        return "undecided", ending
    return "maimed" if lasting else "unharmed", ending


def _scores_before(fallen: Creature) -> list[tuple[str, int]]:
    """Those that have gone down."""
    return [(name, was) for name, was in fallen.block.stats.items() if fallen.stats.get(name, was) < was]
