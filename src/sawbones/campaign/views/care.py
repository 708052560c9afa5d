"""The referee's view of the fallen: what is wrong, what would help, and who could do it."""

from dataclasses import dataclass
from itertools import islice

from sawbones.campaign.game import Game
from sawbones.campaign.naming import condition_id, is_here, kind_name
from sawbones.campaign.play import cures, treatments
from sawbones.campaign.play.cures import Cure
from sawbones.campaign.views.board import Mob, Row
from sawbones.combat.creatures import spells
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.combat.lineups.fights import Attempt
from sawbones.rules.explain.narration import tell
from sawbones.rules.machine import events, interpreter, ops, rolls
from sawbones.rules.machine.body import score_name
from sawbones.rules.machine.program import ShownValue, Treatment
from sawbones.rules.programs import program_of
from sawbones.text.durations import spell_duration

CROWD = 5
_PATIENTS_AT_ONCE = 12


@dataclass
class Remedy:
    treatment: Treatment
    wound: str  # the condition's id; empty when there is only one that it could go to
    label: str


@dataclass
class Healer:
    creature: Creature
    skill: str  # such as "Healing 12"


@dataclass
class Case:
    creature: Creature
    remedies: list[Remedy]
    healers: list[Healer]  # the best first
    check: str  # what the first remedy will ask for
    attempt: Attempt | None
    cures: list[Cure]
    healer: Creature | None = None  # the one suggested
    is_tended: bool = False  # at this very time
    is_settled: bool = False  # it has just been treated, and its card only keeps those below in their places

    @property
    def is_slow(self) -> bool:
        return bool(self.attempt or (self.remedies and self.remedies[0].treatment.takes))


@dataclass
class Crowd:
    """Beaten foes of one kind, who are too many for a card each."""

    mob: Mob
    can_be_treated: bool

    @property
    def members(self) -> list[Creature]:
        return [row.creature for row in self.mob.rows]


@dataclass
class Care:
    urgent: list[Case]
    triage: list[Case]  # after the fight: those whose treatment takes time, and beaten foes
    crowds: list[Crowd]


def care(game: Game) -> Care:
    """The dying come first. One who is treated keeps their place until time passes, or a second tap would miss."""
    crowds, table = _crowds(game), game.table
    view = Care([], [], [each for each in crowds if each.can_be_treated or not table.fight])
    crowded = {each.id for crowd in crowds for each in crowd.members}
    here = [each for each in game.creatures if each.standing.is_here]
    for creature in here:
        ally, fallen = game.is_ally(creature), creature.state != "up"
        if creature.id in crowded or (table.fight and not ally and creature.state != "dying"):
            continue
        if creature.state == "dead":
            if ally and (found := cures.at_hand(game, creature)):
                view.urgent.append(Case(creature, [], [], "", None, found))
            continue
        if not (fallen or creature.conditions or creature.standing.has_yielded or levels_lost(game, creature)):
            continue
        case = _case(game, creature)
        if not table.fight and (case.is_slow or (not ally and (fallen or not creature.standing.is_active))):
            view.triage.append(case)
        elif (ally and (fallen or _is_afflicted(game, case))) or (case.remedies and creature.state == "dying"):
            view.urgent.append(case)
    by_need = sorted(view.urgent + view.triage, key=lambda case: _urgency(case.creature))
    _suggest_healers(game, sorted(by_need, key=lambda case: not game.is_ally(case.creature)))

    tended = table.tended if table.tended_at == table.clock else {}

    def place(case: Case) -> tuple[bool, bool, int]:
        creature = case.creature
        return not game.is_ally(creature), not tended.get(creature.id, creature.state == "dying"), creature.id

    shown = crowded | {case.creature.id for case in view.urgent + view.triage}
    settled = [each for each in here if each.id in tended and each.id not in shown]
    view.urgent += [Case(each, [], [], "", None, [], is_settled=True) for each in settled]
    for case in view.urgent:
        case.is_tended = case.creature.id in tended
    view.urgent.sort(key=place)
    view.triage.sort(key=place)
    while view.urgent and view.urgent[-1].is_settled and not view.triage:
        view.urgent.pop()
    return view


def _crowds(game: Game) -> list[Crowd]:
    """One who is being treated has a card, and prisoners are kept apart from the rest."""
    treated = {attempt.patient for attempt in game.table.attempts}
    kinds: dict[tuple[str, str, bool], list[Creature]] = {}
    for each in filter(is_here, game.creatures):
        is_beaten = each.state != "up" or not each.standing.is_active
        if (
            not game.is_ally(each)
            and each.id not in treated
            and (each.state == "dying" if game.table.fight else is_beaten)
        ):
            kinds.setdefault((each.side, kind_name(each), each.standing is Standing.PRISONER), []).append(each)
    found = []
    for (_, kind, _), members in kinds.items():
        if len(members) >= CROWD:
            unlike = {tuple(condition.name for condition in each.conditions): each for each in members}
            can_be_treated = any(remedies(game, each) for each in unlike.values())
            found.append(Crowd(Mob(kind, list(map(Row.of, members))), can_be_treated))
    return found


def crowd_of(game: Game, id_: int) -> list[Creature]:
    return next((crowd.members for crowd in _crowds(game) if any(each.id == id_ for each in crowd.members)), [])


def patients_in_crowd(game: Game, id_: int) -> list[Case]:
    """The most urgent who can be treated, of the crowd that a creature is in."""
    treatable = (each for each in sorted(crowd_of(game, id_), key=_urgency) if remedies(game, each))
    cases = [_case(game, each) for each in islice(treatable, _PATIENTS_AT_ONCE)]
    _suggest_healers(game, cases)
    return cases


def _suggest_healers(game: Game, cases: list[Case]) -> None:
    busy = {attempt.helper for attempt in game.table.attempts}
    acted = game.table.fight.acted if game.table.fight else []
    for case in (each for each in cases if each.remedies and not each.attempt):
        free = [healer.creature for healer in case.healers if not (case.is_slow and healer.creature.id in busy)]
        case.healer = min(free, key=lambda each: each.id in acted, default=None)
        if case.healer and case.is_slow:
            busy.add(case.healer.id)


def counters_shown(game: Game, creature: Creature) -> list[tuple[str, int]]:
    """One that is kept for ever is a rule's bookkeeping, and says nothing of this fall."""
    counters = game.patient(creature).program.counters if creature.counters else ()
    for_ever = {each.name for each in counters if each.lasts == "ever"}
    return [(name, count) for name, count in creature.counters.items() if name not in for_ever]


def levels_lost(game: Game, creature: Creature) -> int:
    """In this fight."""
    had = game.table.fight.drained.get(creature.id) if game.table.fight else None
    return max(0, had - creature.level) if had else 0


def _is_afflicted(game: Game, case: Case) -> bool:
    """One who is on their feet, and suffers from something that a power did, or that the party can cure.

    What lasts for ever has its card only until the fight ends.
    """
    if levels_lost(game, case.creature):
        return True
    gained = [each for each in case.creature.conditions if each.source]
    for each in gained:
        is_harm = (each.source and each.source.heading.sort == "power") or any(one.is_penalty for one in each.modifiers)
        if is_harm and (game.table.fight or not each.lasting):
            return True
    return bool(gained) and any(not cure.ability.action.heals for cure in case.cures)


def _urgency(creature: Creature) -> tuple[int, bool, int]:
    return creature.first_danger, creature.state != "dying", creature.id


def remedies(game: Game, creature: Creature) -> list[Remedy]:
    """Most urgent first, without those whose item nobody has. A spell is among the cures, if somebody has it."""
    offers = [each for each in treatments.offers(game, creature) if _is_at_hand(game, creature, each.treatment)]
    shown = creature.distinct_conditions
    offers = [each for each in offers if each.wound < 0 or creature.conditions[each.wound] in shown]
    found = []
    for treatment, wound in offers:
        several = wound >= 0 and sum(each.treatment is treatment for each in offers) > 1
        label = treatment.name.capitalize() + (f": {creature.conditions[wound].label.lower()}" if several else "")
        found.append(Remedy(treatment, condition_id(creature.conditions[wound]) if several else "", label))
    return found


def _is_at_hand(game: Game, creature: Creature, treatment: Treatment) -> bool:
    if treatment.uses:
        return bool(treatments.in_reach(game, treatment.uses, creature))
    return bool(treatment.takes) or not spells.find(treatment.name)


def healers(game: Game, patient: Creature) -> list[Healer]:
    """Those who could help, the best first, each with the first score that the patient's rule reads."""
    stats = [stat for key, stat in program_of(game.rule_of(patient)).helper_stats.items() if not key.startswith("#")]
    found = []
    for each in treatments.helpers(game, patient):
        known = [name for name in (score_name(stat, each.stats) for stat in stats) if name in each.stats]
        found.append(Healer(each, f"{known[0]} {each.stats[known[0]]}" if known else ""))
    return found


def _case(game: Game, creature: Creature) -> Case:
    found = remedies(game, creature)
    attempt = next((each for each in game.table.attempts if each.patient == creature.id), None)
    check = _check(game, creature, found[0].treatment) if found else ""
    at_hand = cures.at_hand(game, creature) if game.is_ally(creature) or creature.state == "dying" else []
    able = healers(game, creature) if found else []
    if not game.is_ally(creature):  # its own side cannot reach the party's supplies
        able.sort(key=lambda healer: not _has_supplies(game, healer.creature, creature, found))
    return Case(creature, found, able, check, attempt, at_hand)


def _has_supplies(game: Game, helper: Creature, patient: Creature, found: list[Remedy]) -> bool:
    return all(treatments.supplies(game, each.treatment, patient, helper) for each in found)


def _check(game: Game, creature: Creature, treatment: Treatment) -> str:
    """The roll that a treatment would call for now and, if delay makes it worse, after one more attempt."""
    name, now = _first_roll(game, creature, treatment, 0)
    later = _first_roll(game, creature, treatment, treatment.takes)[1] if treatment.takes else now
    if later != now:
        return f"{name}: {now or 'no penalty'} now; {later or 'no penalty'} in {spell_duration(treatment.takes)}"
    return " ".join(filter(None, [name, now]))


def _first_roll(game: Game, creature: Creature, treatment: Treatment, delay: int) -> tuple[str, str]:
    """Its name, and the parts of it that are the same for a poor helper and a good one."""
    name, readings = "", []
    for score in (3, 18):
        patient = game.patient(creature)
        program, body, start = patient.program, patient.body, game.table.clock + delay
        events.treat(body, treatment.entry, start, start + treatment.takes, game.table.fight is not None, -1)
        wanted: dict[int, str] = {}
        while (stop := interpreter.run(program, body)) not in (ops.STOP, ops.FULL):
            at = interpreter.waiting_on(program, body)
            if stop == ops.ROLL:
                wanted[at] = rolls.wanted(program, body)
            elif stop == ops.ASK and not program.questions[at].options:
                interpreter.answer(program, body, score)
            elif stop == ops.NOTE and (note := program.notes[at]).role == "dice":
                spec = program.rolls[note.rolls[0]]
                name = ", ".join(filter(None, [spec.label, wanted.get(note.rolls[0], spec.expression)]))
                terms = [
                    tell(program, body, (part,)) for part in note.words if isinstance(part, ShownValue) and part.sign
                ]
                readings.append((tell(program, body, note.against).strip(), terms))
                break
    if len(readings) < 2:
        return "", ""
    (target, terms), (other_target, other_terms) = readings
    if target and target == other_target:
        return name, target
    return name, "".join(term for term in terms if term in other_terms).strip(", ")
