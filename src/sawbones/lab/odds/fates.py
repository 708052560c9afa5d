"""Follows one creature through timers, first aid and rest until its fate is settled."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from threading import Lock
from typing import NamedTuple

from sawbones import limits
from sawbones.combat.decisions import resting, timeline
from sawbones.combat.decisions.aid import has_supplies, next_attempt, use_supply
from sawbones.combat.decisions.battle import UNCOUNTED
from sawbones.lab.odds.branching import Brancher, Branches, faces
from sawbones.lab.odds.budget import STATE, Budget
from sawbones.lab.odds.chain import ONE, Chain, Endings, Step
from sawbones.lab.odds.pasts import FROM_BEFORE, Memory
from sawbones.rules import games
from sawbones.rules.analysis.flow import Flow, Focus, aid_watches_clock, always_treatable, hp_cuts
from sawbones.rules.machine import effects, events, interpreter, slots
from sawbones.rules.machine.body import NEVER, Body, copy, load_scores, new_body
from sawbones.rules.machine.program import RULE, Action, Program
from sawbones.text.durations import DAY, HOUR
from sawbones.text.sentences import capital

STAYS_DOWN = "stays down"
# What the helper is doing until `Moment.aid`.
COMING, TREATING, WATCHING = range(3)
_UNTIL_A_CHANGE = NEVER - 1
_FIRST_AID = (0, -1)  # an attempt: its place among the treatments, and the kind of its wound
_NEGLIGIBLE = 1e-12
_END_OF_THIS_SECOND = timeline.instant(0, timeline.END)


class _RestMatters(Exception):
    pass


class Dead(NamedTuple):
    cause: str


class Alive(NamedTuple):
    losses: frozenset[str]
    was_disabled: bool = False


class Help(NamedTuple):
    """First aid starts `after` so many seconds; or with an `attempt` under way, that ends then."""

    after: int
    supplies: int = UNCOUNTED
    attempt: tuple[int, int] | None = None


class Deed(NamedTuple):
    """An action, and who does it."""

    action: Action
    scores: Mapping[str, int]
    hp: int

    def actor(self, program: Program) -> Body:
        return new_body(program, self.hp, self.hp, self.scores)


class Moment(NamedTuple):
    """Times count from now. In a fight, the fight ends as soon as first aid has had its first chance."""

    body: int
    in_fight: bool
    aid: int
    helper: int = COMING
    rest: int = DAY
    supplies: int = UNCOUNTED  # attempts that can still be started
    attempt: tuple[int, int] = _FIRST_AID
    awaits_cure: bool = False  # it comes with the helper, once, before any first aid
    was_disabled: bool = False  # some place has been out of use since the blow


class Fates:
    """Keeps what it has worked out, so the cells of a grid and the rounds of a fight share the work."""

    def __init__(self, program: Program, focus: Focus, cure: Deed | None = None) -> None:
        self.program, self.focus, self._cure = program, focus, cure
        self._flow = Flow(program, focus)
        self.memory = Memory(self._flow) if focus.life else None
        self._budget = Budget()
        self._lock = Lock()
        self._polls, self._treatable = aid_watches_clock(self.program), always_treatable(self.program)
        # Until a day's rest is met, hit points that are only compared matter only by which side they fall on.
        self._cuts = None if focus.time or cure or RULE in self._flow.unsettling else hp_cuts(self.program)
        # A count of the seconds to the next day's rest would unroll a quick loop 8,640 times. So quick timers start
        # that count again, unless it turns out that they can go on for a whole day.
        self._quick = {at for at, kind in enumerate(program.kinds) if 0 < kind.every < HOUR}
        self._restorable = program.changed_stats if resting.may_restore_scores(program) else []
        self._forget()

    def _forget(self) -> None:
        self._brancher = Brancher(self._flow, self._budget)
        self._bodies: list[Body] = []
        self._numbers: dict[Hashable, int] = {}
        self._events: dict[Hashable, list[tuple[int, bool, Fraction]]] = {}
        self._chain = Chain(self._step_noting_places if self.focus.places else self._step, self._ending, self._budget)

    @property
    def work(self) -> int:
        """What the last answer took from its budget."""
        return STATE * self._budget.states - self._budget.left

    def after_blow(self, body: Body, hp: int, aid: int) -> Endings:
        """A fight starts, one weapon's blow leaves `hp` unless it is turned aside, and the fight ends at once."""

        def strike(ready: Body) -> Branches:
            events.describe(ready, slots.BY_MELEE, True, True, False)
            events.strike(self.program, ready, 0, True, max(1, ready.values[slots.HP] - hp), 0, False)
            return self._brancher.play(ready)

        return self._after_harm(body, strike, aid)

    def after_deed(self, body: Body, deed: Deed, helper: Mapping[str, int], aid: int) -> Endings:
        """The same, with a power or a spell in place of the blow."""
        program = self.program

        def suffer(ready: Body) -> Branches:
            load_scores(ready, program.helper_stats, deed.scores)
            branches = self._brancher.act(deed.action, deed.actor(program), ready, True)
            for each, _, _ in branches:
                load_scores(each, program.helper_stats, helper)
            return branches

        return self._after_harm(body, suffer, aid)

    def _after_harm(self, body: Body, harm: Callable[[Body], Branches], aid: int) -> Endings:
        def starts(body: Body) -> Iterator[tuple[Moment, Fraction]]:
            events.begin(body, self.program.on_fight_start, 0, True)
            for ready, _, chance in self._brancher.play(body, merge=False):
                for struck, _, share in harm(ready):
                    moment = Moment(self._number(struck, True), True, aid, WATCHING)
                    yield moment._replace(awaits_cure=bool(self._cure) and aid != NEVER), chance * share

        return self._solve(body, 0, starts, None)

    def from_now(self, body: Body, now: int, in_fight: bool, help_: Help, states: int | None = None) -> Endings:
        def starts(body: Body) -> list[tuple[Moment, Fraction]]:
            if help_.attempt:
                helper = TREATING
            elif help_.after == NEVER:
                helper = WATCHING
            else:
                helper = COMING
            moment = Moment(self._number(body, in_fight), in_fight, help_.after, helper, DAY, help_.supplies)
            awaits_cure = bool(self._cure) and help_.after != NEVER
            return [(moment._replace(attempt=help_.attempt or _FIRST_AID, awaits_cure=awaits_cure), ONE)]

        return self._solve(body, now, starts, states)

    def _solve(
        self, body: Body, now: int, starts: Callable[[Body], Iterable[tuple[Moment, Fraction]]], states: int | None
    ) -> Endings:
        body = copy(body, now)
        with self._lock:
            if len(self._bodies) + len(self._chain.solved) > limits.ODDS_STATES:
                self._forget()
            while True:
                self._budget.renew(states)
                try:
                    first = list(starts(copy(body)))
                    endings = self._chain.endings(first)
                    if not self._quick or not self._chain.can_last(first, DAY, self._rest_could_help, _NEGLIGIBLE):
                        return endings
                    self._quick = set()
                    self._forget()
                except _RestMatters:
                    self._cuts = None
                    self._forget()

    def _rest_could_help(self, moment: Moment) -> bool:
        body = self._bodies[moment.body]
        kinds = [body.conditions[at].kind for at in range(body.count)]
        if body.dead or not any(kind in self._quick or self.program.kinds[kind].deadly for kind in kinds):
            return False
        return any(each != moment.body for each, _, _ in self._after(moment, "rest", limits.POINTS))

    def _number(self, body: Body, in_fight: bool) -> int:
        hp = body.values[slots.HP]
        if self._cuts is not None and not in_fight:
            body.values[slots.HP] = bisect_right(self._cuts, hp)
        number = self._numbers.setdefault((in_fight, self._brancher.key(body)), len(self._bodies))
        body.values[slots.HP] = hp
        if number == len(self._bodies):
            for at in reversed(range(body.count)):
                if body.conditions[at].kind in self._flow.inert:
                    interpreter.remove(self.program, body, at)
            self._bodies.append(body)
        return number

    def _after(self, moment: Moment, event: str, detail: int = 0) -> list[tuple[int, bool, Fraction]]:
        key = (moment.body, moment.in_fight, event, detail, moment.attempt)
        if key not in self._events:
            program, body = self.program, copy(self._bodies[moment.body])
            if event == "timer":
                events.fire_timer(program, body, detail, moment.in_fight)
            elif event == "fight ends":
                events.end_fight(program, body, 0)
            elif event == "rest":
                events.heal(body, program.on_rest, 0, False, detail)
            else:
                treatment, wound = moment.attempt
                only = next((at for at in range(body.count) if body.conditions[at].kind == wound), -1)
                events.treat(body, program.treatments[treatment].entry, -detail, 0, moment.in_fight, only)
            played = self._brancher.play(body, event == "probe")
            in_fight = moment.in_fight and event != "fight ends"
            self._events[key] = [(self._number(each, in_fight), applied, chance) for each, applied, chance in played]
        return self._events[key]

    def _step_noting_places(self, moment: Moment) -> Step[Moment]:
        """A broken arm counts even if it mends before the creature's fate is settled."""
        step = self._step(moment)
        if not self._was_disabled(moment):
            return step
        return step._replace(onward=[(each._replace(was_disabled=True), chance) for each, chance in step.onward])

    def _was_disabled(self, moment: Moment) -> bool:
        body = self._bodies[moment.body]
        kinds = (self.program.kinds[body.conditions[at].kind] for at in range(body.count))
        return moment.was_disabled or any(kind.disabling and not kind.lasting for kind in kinds)

    def _step(self, moment: Moment) -> Step[Moment]:
        program, body = self.program, self._bodies[moment.body]
        in_fight, aid = moment.in_fight, moment.aid
        if body.dead and moment.awaits_cure and self._flow.revives:
            later = moment._replace(body=self._number(copy(body, aid), False), in_fight=False, aid=0, helper=COMING)
            return self._give_cure(later)
        if body.dead or (not in_fight and not moment.awaits_cure and self._settled(body)):
            return Step(0, [])
        is_slow = aid == 0 and self._takes(moment) and not moment.awaits_cure
        if in_fight and (moment.helper == WATCHING or is_slow):
            return self._end_fight(moment)
        # In a fight the helper is taken to have the earlier go.
        step = timeline.ATTEMPTS_END if moment.helper == TREATING or in_fight else timeline.AID
        helped, rested = timeline.instant(aid, step), timeline.instant(moment.rest, timeline.REST)
        first = min(helped, rested, _END_OF_THIS_SECOND)
        if (at := timeline.next_timer(program, body, first, in_fight)) >= 0:
            return self._timer(moment, at)
        if first == helped:
            return self._give_cure(moment) if moment.awaits_cure else self._first_aid(moment)
        if first == rested:
            return self._rest(moment)
        return self._wait(moment)

    def _takes(self, moment: Moment) -> int:
        return self.program.treatments[moment.attempt[0]].takes

    def _settled(self, body: Body) -> bool:
        unsettling = self._flow.unsettling
        return RULE not in unsettling and all(body.conditions[at].kind not in unsettling for at in range(body.count))

    def _onward(self, moment: Moment, branches: list[tuple[int, bool, Fraction]]) -> Step[Moment]:
        return Step(0, [(moment._replace(body=each), chance) for each, _, chance in branches])

    def _end_fight(self, moment: Moment) -> Step[Moment]:
        if moment.helper != TREATING:  # an attempt that ends this second comes first
            at = timeline.next_timer(self.program, self._bodies[moment.body], _END_OF_THIS_SECOND, True)
            if at >= 0:
                return self._onward(moment, self._after(moment, "timer", at))
        helper = TREATING if moment.helper == TREATING else COMING
        return self._onward(moment._replace(in_fight=False, helper=helper, rest=DAY), self._after(moment, "fight ends"))

    def _look_again(self, moment: Moment) -> Moment:
        """A helper who has been waiting for a change."""
        if moment.helper == WATCHING and moment.aid != NEVER:
            return moment._replace(aid=0, helper=COMING)
        return moment

    def _timer(self, moment: Moment, at: int) -> Step[Moment]:
        later = self._look_again(moment)
        if self._bodies[moment.body].conditions[at].kind in self._quick:
            later = later._replace(rest=DAY)
        return self._onward(later, self._after(moment, "timer", at))

    def _rest(self, moment: Moment) -> Step[Moment]:
        if self._cuts is not None:
            raise _RestMatters
        later = self._look_again(moment)._replace(rest=resting.next_day(0))
        heals = resting.heals(self.program, self._bodies[moment.body])
        rolls = faces(games.in_play().rest.each_day).chances() if heals else {0: ONE}
        onward = []
        for hp, chance in rolls.items():
            onward += [
                (later._replace(body=each), chance * share) for each, _, share in self._after(moment, "rest", hp)
            ]
        return Step(0, onward)

    def _give_cure(self, moment: Moment) -> Step[Moment]:
        """One that is the cure for a condition is spent on that, in place of its steps."""
        assert self._cure
        program = self.program
        action, actor, body = self._cure.action, self._cure.actor(program), self._bodies[moment.body]
        later = moment._replace(awaits_cure=False)
        if (at := action.as_treatment(program)) >= 0:
            treating = moment._replace(attempt=(at, -1))
            if any(applied for _, applied, _ in self._after(treating, "probe")):
                works = self._brancher.chance_to_reach(action, actor, body, moment.in_fight)
                played = [(each, True, works * chance) for each, _, chance in self._after(treating, "treat")]
                return self._onward(later, [each for each in (*played, (moment.body, False, 1 - works)) if each[2]])
        acted = self._brancher.act(action, actor, body, moment.in_fight)
        return self._onward(later, [(self._number(each, moment.in_fight), True, chance) for each, _, chance in acted])

    def _first_aid(self, moment: Moment) -> Step[Moment]:
        takes, a_round = self._takes(moment), self.program.round_seconds
        body, under_way = self._bodies[moment.body], moment.helper == TREATING
        if not under_way and not has_supplies(moment.supplies):
            return Step(0, [(moment._replace(aid=NEVER, helper=WATCHING), ONE)])
        starting = takes > 0 and not under_way
        left = moment.supplies if under_way else use_supply(moment.supplies)
        treating = Moment(moment.body, False, takes, TREATING, resting.next_day(takes), left)
        if starting and any(body.conditions[at].kind in self._treatable for at in range(body.count)):
            return self._wait(treating)
        onward = []
        for each, applied, chance in self._after(moment, "probe") if starting else self._after(moment, "treat", takes):
            if moment.in_fight:
                after = Moment(
                    each, True, a_round if applied else 0, WATCHING, DAY, left if applied else moment.supplies
                )
            elif applied and starting:
                after = treating._replace(body=each)
            elif applied or under_way:
                after = Moment(each, False, next_attempt(-takes, takes, a_round), COMING, resting.next_day(0), left)
            elif self._polls and self._bodies[each].count:
                after = moment._replace(body=each, aid=a_round, helper=COMING)
            else:
                after = moment._replace(body=each, aid=_UNTIL_A_CHANGE, helper=WATCHING)
            onward.append((after, chance))
        return Step(0, onward)

    def _wait(self, moment: Moment) -> Step[Moment]:
        body = self._bodies[moment.body]
        has_lost_a_score = any(body.values[stat.slot] < body.values[stat.first] for stat in self._restorable)
        rests = resting.is_needed(body) or has_lost_a_score
        timers = (events.due(body, at) for at in range(body.count))
        seconds = min(moment.aid, moment.rest if rests else NEVER, *timers)
        if seconds >= _UNTIL_A_CHANGE:
            return Step(0, [])
        later = moment._replace(
            body=self._number(copy(body, seconds), moment.in_fight),
            aid=moment.aid if moment.aid >= _UNTIL_A_CHANGE else moment.aid - seconds,
            rest=moment.rest - seconds if rests else DAY,
        )
        counted = seconds if self.focus.time and not effects.can_act(self.program, body) else 0
        return Step(counted, [(later, ONE)], seconds)

    def _ending(self, moments: list[Moment]) -> Hashable:
        program, bodies = self.program, [self._bodies[moment.body] for moment in moments]
        if bodies[0].dead:
            return Dead(program.texts[bodies[0].cause])
        if self.memory:
            return self.memory.of(bodies[0])
        if self.focus.time:
            return 0 if all(effects.can_act(program, body) for body in bodies) else STAYS_DOWN
        losses = frozenset.intersection(*map(self._losses, bodies)) if self.focus.maiming else frozenset()
        return Alive(losses, self.focus.places and self._was_disabled(moments[0]))

    def _losses(self, body: Body) -> frozenset[str]:
        changes = [
            (stat.names[0], body.values[stat.first] - body.values[stat.slot]) for stat in self.program.changed_stats
        ]
        losses = [f"{name} −{lost}" for name, lost in changes if lost > 0]
        for condition in (body.conditions[at] for at in range(body.count)):
            if (kind := self.program.kinds[condition.kind]).lasting and condition.giver != FROM_BEFORE:
                label, place = kind.label, self.program.texts[condition.place]
                label = label.replace("{place}", place) if "{place}" in label or not place else f"{label} ({place})"
                losses.append(capital(label))
        if not self.focus.places:
            return frozenset(["maimed"] if losses else [])
        return frozenset(loss if count == 1 else f"{loss} ×{count}" for loss, count in Counter(losses).items())
