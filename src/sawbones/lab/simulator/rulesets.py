"""Prepares each program of a fight for the simulator."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from sawbones import limits
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import aid, resting
from sawbones.combat.decisions.battle import NOBODY
from sawbones.combat.lineups import healers, repertoire
from sawbones.combat.lineups.lineup import Lineup
from sawbones.errors import Refusal
from sawbones.lab.simulator import state
from sawbones.lab.simulator.dice_tables import DiceTables
from sawbones.lab.simulator.state import ActionEntries, Loan, Reaction, Ruleset, Score, Treatment
from sawbones.rules import Rule
from sawbones.rules.analysis import flow, reactions
from sawbones.rules.analysis.optimizer import Optimized, optimized
from sawbones.rules.games import in_play, score_bonuses, stats
from sawbones.rules.machine import events, interpreter, modifiers
from sawbones.rules.machine.body import NEVER, Body, copy, score_name
from sawbones.rules.machine.program import IDLE, RULE, Program, Stat
from sawbones.rules.programs import program_of
from sawbones.rules.terms import TAKEN

_NEVER_MET = ActionEntries(IDLE, IDLE, IDLE, NOBODY)


@lru_cache(maxsize=256)
def _optimized(program: Program) -> Optimized:
    return optimized(program, len(program.code) + state.CODE, len(program.initial) + state.VALUES)


@lru_cache(maxsize=4096)
def _is_constant(program: Program, guard: int, changing: frozenset[int]) -> bool:
    return reactions.is_constant(program, guard, set(changing))


def by_level() -> tuple[str, ...]:
    return (*state.BY_LEVEL, *map(stats.of_save, in_play().saves.names))


def bonuses_followed() -> list[score_bonuses.Bonus]:
    """Those that the simulator adds up as scores change."""
    elsewhere = (modifiers.SAVING_THROWS, modifiers.CHECKS, score_bonuses.HIT_POINTS)
    return [each for each in score_bonuses.listed() if each.number not in elsewhere]


class Rulesets:
    """Every program has a slot for each of the `shared` scores, so that one fighter can lend them to another."""

    def __init__(self, lineup: Lineup, dice: DiceTables, career: int, shortcuts: bool) -> None:
        self.lineup, self.dice, self.career, self.shortcuts = lineup, dice, career, shortcuts
        self.all: list[Ruleset] = []
        self._numbers: dict[Program, int] = {}
        self._renamed: dict[tuple[Program, tuple[Stat, ...]], Program] = {}
        self._guessed: dict[Rule, list[int]] = {}
        shared: dict[tuple[str, ...], None] = dict.fromkeys((name,) for name in (*state.SHARED, *by_level()))
        shared |= dict.fromkeys((name,) for each in bonuses_followed() for name in (each.reads, each.rival))
        self._always_shared = len(shared)
        shared |= dict.fromkeys((name,) for name in lineup.scores_checked if name)
        sources = [each.source for recruit in lineup.recruits for each in recruit.creature.conditions if each.source]
        self.others = tuple(dict.fromkeys([*(action.source for action in lineup.loadouts.actions), *sources]))
        self._of_stage = {NOBODY: {*sources, *(action.source for action in repertoire.of_natural_rolls())}}
        for fighter, abilities in zip(lineup.battle.fighters, lineup.loadouts.abilities, strict=True):
            brought = self._of_stage.setdefault(lineup.stages[fighter.team], set())
            brought.update(each.action.source for each in abilities)
        for rule, changes in dict.fromkeys(self._rules()):
            program = program_of(rule, lineup.fight.round_seconds, False)
            read = [*program.helper_stats.values(), *(program.stats.values() if changes else ())]
            shared |= dict.fromkeys(stat.names for stat in read)
        self.shared = tuple(shared)

    def met_by(self, number: int) -> Iterable[Rule]:
        """The files that may act on a fighter. The foes of one fight meet nothing of another's."""
        stage = self.lineup.stages[self.lineup.battle.fighters[number].team]
        return self.others if stage == NOBODY else self._of_stage[NOBODY] | self._of_stage[stage]

    def _rules(self) -> list[tuple[Rule, bool]]:
        """Each with whether some fighter changes from it or to it."""
        found = []
        for recruit in self.lineup.recruits:
            old = recruit.member.fell_under or recruit.rule
            found += [(recruit.rule, old != recruit.rule), (old, old != recruit.rule)]
        found += [(each, False) for each in self.others]
        for recruit in self.lineup.recruits:
            found += [(each, False) for each in recruit.creature.powers.all]
        return found

    def as_named_by(self, program: Program, creature: Creature) -> Program:
        """In `stat Stamina or CON`, it depends on the creature which shared score that is."""
        if all(len(stat.names) == 1 for stat in program.stats.values()):
            return program
        scores, shared = numbers.for_rules(creature), {}
        spelt = {stat: score_name(stat, scores).lower() for stat in program.stats.values()}
        for names, own in program.shared.items():
            wanted = [spelt[own]] if score_name(own, scores) in scores else [name.lower() for name in names]
            shared[names] = next((stat for stat, name in spelt.items() if name in wanted), own)
        return self._renamed.setdefault((program, tuple(shared.values())), replace(program, shared=shared))

    def number(self, program: Program, rule: Rule) -> int:
        if program not in self._numbers:
            self._numbers[program] = len(self.all)
            self.all.append(self._ruleset(program, rule))
        return self._numbers[program]

    def _ruleset(self, program: Program, rule: Rule) -> Ruleset:
        found = reactions.of(program) if self.shortcuts else reactions.unknown(program)
        quick = _optimized(program) if self.shortcuts else Optimized(program, program.on_hit)
        # In a career there is no waiting for a wound to heal, only for it to kill or not.
        unsettling = flow.unsettling(program, flow.Focus(maiming=not self.career))
        own, *kinds = [
            Reaction(at in found.listeners, at in unsettling, at in found.treatable, at in found.always_treatable)
            for at in range(RULE, len(program.kinds))
        ]
        shared = [_score(program.shared[names]) for names in self.shared]
        lent = program.helper_stats.values()
        loans = [Loan(self.shared.index(stat.names), stat.slot, stat.known) for stat in lent]
        skills = list(program_of(rule, self.lineup.fight.round_seconds, False).helper_stats)[: aid.SCORES_COMPARED]
        scores = [_score(stat) for stat in program.changed_stats]
        kept = sorted({*found.kept, *(slot for stat in self._lent(program) for slot in stat[1:])})
        aids = aid.treatments_to_try(program)
        entries = {
            each.identity: ActionEntries(each.only, each.once, each.each, each.as_treatment(program))
            for each in quick.program.actions
        }
        counters = [counter.slot for counter in program.counters if counter.lasts == "fall"]
        named, slots_of = self.lineup.game.scores.find, {each.name: each.slot for each in program.counters}
        returning = [stat for stat in program.changed_stats if named(stat.names[0])]
        follows_wounds = any(each.per for each in (*program.modifiers, *program.of_conditions))
        return Ruleset(
            alarm=NEVER if follows_wounds else found.alarm,
            grave=found.grave,
            attentive=found.attentive or RULE in unsettling,
            aid_watches_clock=flow.aid_watches_clock(program),
            reads_clock=found.reads_clock,
            rests_unhurt=bool(resting.own_steps(program)),
            may_restore_scores=resting.may_restore_scores(program),
            heeds_blows=found.heeds_blows,
            changes_level=any(stat.names[0] == "level" for stat in program.changed_stats),
            changes_arms=changes_arms(program),
            is_idle=not (found.attentive or RULE in unsettling or found.reads_clock or program.counters),
            changes_numbers=bool(scores or counters) or follows_wounds or not self.shortcuts,
            aids=aids,
            actions=[entries.get(each.identity, _NEVER_MET) for each in self.lineup.loadouts.actions],
            own=own,
            on_first_hit=quick.on_first_hit,
            value_count=len(quick.program.initial),
            reactions=kinds,
            treatments=self._treatments(quick.program, aids),
            guesses=self._guesses(rule),
            kept=kept,
            scores=scores,
            returning=list(map(_score, returning)),
            taken=[slots_of.get(TAKEN.format(named(stat.names[0])), -1) for stat in returning],
            shared=shared,
            counters=counters,
            loans=loans,
            skills=[loans[list(program.helper_stats).index(key)].shared for key in skills],
            dice=[self.dice.die(roll.expression) for roll in program.rolls],
            program=quick.program,
        )

    def open_to(self, program: Program, rule: Ruleset, body: Body) -> list[int]:
        """The answer of each action's guard for this creature, or NOBODY where it must be asked each time."""
        changing = frozenset({*rule.kept, *(each.slot for each in rule.shared if rule.changes_level)})
        guards = {each.identity: each.only for each in program.actions}
        found = []
        for action in self.lineup.loadouts.actions:
            guard, answer = guards.get(action.identity), NOBODY
            if (
                self.shortcuts
                and guard is not None
                and not (action.even_the_dead or body.dead)
                and _is_constant(program, guard, changing)
            ):
                trial = copy(body)
                events.affect(trial, guard, 0, True)
                answer = int(interpreter.is_offered(program, trial))
            found.append(answer)
        return found

    def _lent(self, program: Program) -> list[Stat]:
        """A helper keeps a score that had to be rolled, and the next fight must forget it."""
        return [program.shared[names] for names in self.shared[self._always_shared :] if names[0][0] != "#"]

    def _treatments(self, program: Program, aids: list[int]) -> list[Treatment]:
        """In a fight file, what first aid itself uses never runs out."""
        return [
            Treatment(each.entry, each.takes, self.lineup.loadouts.item(each.uses, at == 0) if at in aids else NOBODY)
            for at, each in enumerate(program.treatments)
        ]

    def _guesses(self, rule: Rule) -> list[int]:
        if rule not in self._guessed:
            self._guessed[rule] = []
            for recruit in self.lineup.recruits:
                scores = healers.scores(recruit.creature, rule)
                self._guessed[rule] += scores + [0] * (aid.SCORES_COMPARED - len(scores))
        return self._guessed[rule]


def changes_arms(program: Program) -> bool:
    return any(
        each.number == modifiers.NO_ARMOUR or each.when & modifiers.WITH_THAT_WEAPON for each in program.of_conditions
    )


def _score(stat: Stat) -> Score:
    return Score(stat.slot, stat.known, stat.first)


def after(old: Program, new: Program) -> Program:
    """The new program, with room for the conditions of the old one. They keep their effects, and lose their steps."""
    kinds = [replace(kind, every=0, deadly=False, waits_for_aid=False, notices=0) for kind in old.kinds]
    losses: Sequence[int] = [loss if loss < 0 else loss + len(new.losses) for loss in old.loss_of_text]
    if len(new.losses) + len(old.losses) > limits.RULE_LOSSES:
        raise Refusal(f'These two rules have too many "without" lines between them: the limit is {limits.RULE_LOSSES}.')
    return replace(
        new,
        kinds=[*new.kinds, *kinds],
        changed_stats=[*new.changed_stats, *(new.shared.get(stat.names, stat) for stat in old.changed_stats)],
        texts=[*new.texts, *old.texts],
        losses=[*new.losses, *old.losses],
        loss_of_text=[*new.loss_of_text, *losses],
    )
