"""Compiles steps: what a rule does."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf

from lark import Token

from sawbones import limits
from sawbones.rules.games import in_play
from sawbones.rules.games.parts.scores import StandIn
from sawbones.rules.language.assembler import Label
from sawbones.rules.language.d20 import D20Tests
from sawbones.rules.language.names import EACH, ONCE, spoken
from sawbones.rules.language.outline import PLAIN_VALUES
from sawbones.rules.language.values import Value
from sawbones.rules.machine import ops, slots
from sawbones.rules.machine.program import NO_GIVER, NO_TEXT, UNTIMED, Counter, Note, Question, ShownValue, Stat, Words
from sawbones.rules.syntax import Mistake, Node, parse, words_of
from sawbones.rules.terms import TAKEN

_OF_ACTION = (slots.MOST_TARGETS, slots.FEWEST_TARGETS, slots.HIT_DICE_IN_ALL)
_UNTOLD = (slots.HP_HEALED, slots.DAMAGE, *_OF_ACTION)
_CHANGEABLE = (slots.HP, slots.MAX_HP, slots.HP_HEALED, *_OF_ACTION)
_AVERAGE = 10  # stands for a score that is overwritten before anybody has rolled it


class Steps(D20Tests):
    stop: Label  # the end of the handler being compiled
    instant_gains: dict[int, Node]  # the steps that gain a condition for no time, by their place in the code
    has_givers: bool  # some condition notices its giver's fall
    losses: tuple[int, int] | None = None  # the slots that `_gather_loss` adds to, where the death rule is to hear

    def body(self, node: Node) -> None:
        with self.within(around=(*self.scope.around, node)), self.asm.scratch_space(), self.deeper(node):
            for step in node.children:
                self.step(step)

    def step(self, step: Node) -> None:
        self.asm.where = step
        compile_step: Callable[..., None] = getattr(self, f"step_{step.data}")
        if step.data == "let":
            compile_step(step, *step.children)
        else:
            with self.asm.scratch_space():
                compile_step(step, *step.children)

    def step_gain(self, node: Node, name: Node, where: Node, span: Node, saying: Node) -> None:
        at = self.kind(name)
        kind = self.program.kinds[at]
        if "{place}" in kind.label and not where:
            raise Mistake(node, f'The label of {name} has a place. Add one, like: gain {name} at "left arm"')
        with self.within(quiet=True):
            place = self.value(where, "text") if where else self.fixed(NO_TEXT, "text")
        own = {"place": place.field}
        title = _lower_first(kind.label) + (" ({place})" if where and "{place}" not in kind.label else "")
        with self.within(quiet=True, label=f"{kind.label}{_unit(span)}"):
            duration = self.value(span, "time") if span else self.fixed(UNTIMED, "time")
        for roll in duration.rolls:
            spec = self.program.rolls[roll]
            spec.sets_timer, spec.secret = True, spec.secret or kind.secret
            if "{place}" in spec.label:
                spec.place = place.slot
        if span and duration.high <= 0 and self.asm.live:
            self.instant_gains[self.asm.pc] = node
        if self.scope.kind < 0 and self.has_givers:  # one that a condition gives has that condition's giver
            by_action = self.scope.event in (ONCE, EACH)
            self.asm.emit(ops.COPY, slots.GIVER, slots.ACTOR if by_action else self.asm.constant(NO_GIVER))
        if not (where or span or kind.lasting):  # it cannot be had twice
            self._lose(each for each in self.namesakes(at) if each != at)
        self.asm.emit(ops.GAIN, at, place.slot, duration.slot)
        if at in self.program.caster_levels and self.rule.sort == "spell" and self.scope.event in (ONCE, EACH):
            self.asm.emit(ops.COPY, self.program.caster_levels[at], self.caster_level())
        public = self.template(title, node, own)
        words = (*public, " for ", duration.field) if span else public
        if saying:
            words = self.template(words_of(saying), saying, own | ({"time": duration.field} if span else {}))
        is_silent = bool(saying) and not words_of(saying)
        self.asm.note(Note("gain", words, () if kind.secret or is_silent else public))

    def caster_level(self) -> int:
        """Its slot, in an action."""
        return self.keep(("level",), self.scope.event == EACH).slot

    def step_lose(self, node: Node, name: Node) -> None:
        kind = self.kind(name)
        # One cure ends every dose of a poison, but a death rule's wounds are treated one at a time.
        ends_all = self.scope.event == "given" and not self.part.is_of_rule
        if kind == self.scope.kind and not ends_all:
            self.asm.emit(ops.LOSE_THIS, kind)
        else:
            self._lose(self.namesakes(kind))

    def _lose(self, kinds: Iterable[int]) -> None:
        for kind in kinds:
            self.asm.emit(ops.LOSE, kind)

    def step_die(self, node: Node, cause: Node) -> None:
        words = words_of(cause) if cause else "wounds"
        self.asm.note(Note("die", (f"dies ({words})",), ("dies",)))
        self.asm.emit(ops.DIE, left=self.asm.constant(self.asm.text(words)))

    def step_say(self, node: Node, string: Node) -> None:
        words = self.template(words_of(string), string, {})
        rolls = tuple(roll for value in self.scope.lets.values() if value.field in words for roll in value.rolls)
        self.asm.note(Note("say", words, rolls=rolls))

    def step_wording(self, node: Node, string: Node, test: Node) -> None:
        """It is for readers alone."""

    def step_stop(self, node: Node) -> None:
        self.asm.jump(self.stop)

    def step_let(self, node: Node, name: Node, expression: Node) -> None:
        if name.lower() in self.rule.names or name.lower() in PLAIN_VALUES:
            raise Mistake(name, f'The name {name} is already taken. To change it, leave out "let".')
        slot = self.lent_slot(name) if self.scope.event == ONCE else self.asm.scratch()
        with (
            self.asm.scratch_space(),
            self.within(label=self.scope.label or spoken(name).capitalize() * (self.scope.event in (ONCE, EACH))),
        ):
            value = self.value(expression)
            self.tell(value)
            self.asm.emit(ops.COPY, slot, value.slot)
        kept = Value(slot, value.type, name=spoken(name), rolls=value.rolls)
        if name.lower() not in self.part.reassigned:
            kept = replace(kept, low=value.low, high=value.high)
        self.scope.lets[name.lower()] = kept

    def lent_slot(self, name: Node) -> int:
        taken = {value.slot for value in self.scope.lets.values()}
        for slot in range(slots.LENT, slots.LENT + slots.MOST_LENT):
            if slot not in taken:
                return slot
        raise Mistake(name, f'An action can keep up to {slots.MOST_LENT} values under "once".')

    def step_assign(self, node: Node, name: Node, sign: Node, expression: Node) -> None:
        asm, key = self.asm, name.lower()
        known, stat = asm.constant(1), None
        counter = self.rule.all("counter").get(key)
        is_logged = key not in self.scope.lets and not (counter and counter.children[2])
        if key not in self.scope.lets and (stand_in := self.stand_in(name)):
            self._assign_scaled(name, sign, expression, stand_in)
            return
        if name.type == "PHRASE" or key in PLAIN_VALUES[:-2]:
            target = self.value_phrase(node, name)
            changeable = target.slot in _CHANGEABLE or (target.slot == slots.DAMAGE and self.scope.event != "hit")
            if target.slot == slots.MAX_HP:
                stat = Stat(("max hp",), slots.MAX_HP, known, slots.FIRST_MAX_HP)
        elif key not in self.scope.lets and key not in PLAIN_VALUES and self.declaration(name).data == "stat":
            stat = self.stat_of(self.declared_stat(name), False)
            target, known = Value(stat.slot, name=spoken(stat.names[0])), stat.known
            changeable = stat.first != stat.slot
        else:
            target = self.value_name(node, None, name, None)
            changeable = key in self.scope.lets or counter is not None
        if not changeable:
            raise Mistake(name, f"{name} cannot be changed. A rule can change hp, max hp, level, scores and counters.")
        with self.within(label=target.name.capitalize() if target.name.islower() else target.name):
            value = self.value(expression, target.type)
        if value.rolls and value.working and not self.scope.quiet:
            asm.note(Note("dice", value.told_with_total(), value.told_with_total(), value.rolls))
        before = asm.scratch()
        is_loss = target.slot == slots.HP and self.part.sets_hp and _may_fell(sign, value)
        taken = self._counter_of_taken(stat) if stat else None
        if asm.narrated or is_loss or taken:
            asm.emit(ops.COPY, before, target.slot)
        if stat:
            self._about_to_change(stat)
        if sign == "=" and target.slot == slots.HP and value.high > 1:  # only += can pass the maximum
            asm.emit(ops.MIN, target.slot, value.slot, slots.MAX_HP)
        elif sign == "=":
            asm.emit(ops.COPY, target.slot, value.slot)
            if stat and known != asm.constant(1):
                was_known, scores = Label(), in_play().scores
                asm.jump(was_known, ops.JUMP_IF_UNEQUAL, known, asm.constant(0))
                asm.emit(
                    ops.COPY, stat.first, asm.constant(scores.average if scores.named(stat.names[0]) else _AVERAGE)
                )
                asm.emit(ops.COPY, known, asm.constant(1))
                asm.place(was_known)
        else:
            asm.emit(ops.ADD if sign == "+=" else ops.SUBTRACT, target.slot, target.slot, value.slot)
        if taken:
            self._count_taken(taken, before, target.slot)
        told_as_a_blow = Label()
        if is_loss:
            self._gather_loss(sign, value, before, told_as_a_blow)
        if asm.narrated and is_logged and target.slot not in _UNTOLD:
            self.tell_change(target, before, known)
        asm.place(told_as_a_blow)

    def _about_to_change(self, stat: Stat) -> None:
        if self.asm.live:
            self.program.changes.add(self.asm.pc)
            if stat not in self.program.changed_stats:
                self.program.changed_stats.append(stat)

    def _counter_of_taken(self, stat: Stat) -> Counter | None:
        """Where rest brings scores back, a death rule that is not the game's own keeps what it takes."""
        game, counters = in_play(), self.program.counters
        score = game.scores.find(stat.names[0])
        is_own = self.part.rule.name in re.split(r"[ ,+]+", f"{game.falling.party} {game.falling.foes}")
        if not score or is_own or not self.part.is_of_rule or game.rest.scores_return_after is None:
            return None
        if all(each.name != TAKEN.format(score) for each in counters):
            counters.append(Counter(TAKEN.format(score), self.asm.slot(), "ever"))
        return next(each for each in counters if each.name == TAKEN.format(score))

    def _count_taken(self, taken: Counter, before: int, after: int) -> None:
        for op, operand in ((ops.ADD, before), (ops.SUBTRACT, after), (ops.MAX, self.asm.constant(0))):
            self.asm.emit(op, taken.slot, taken.slot, operand)

    def _assign_scaled(self, name: Node, sign: Node, expression: Node, stand_in: StandIn) -> None:
        """The game's score moves by a point for each whole step that the ability has moved."""
        asm, stat = self.asm, self.stat_of(self.declared_stat(name), False)
        with self.within(label=stand_in.score):
            change = self.value(expression, "number")
        if change.rolls and change.working and not self.scope.quiet:
            asm.note(Note("dice", change.told_with_total(), change.told_with_total(), change.rolls))
        if sign == "=":
            change = self.calculate(ops.SUBTRACT, change, self.stat(name, False))
        elif sign == "-=":
            change = self.calculate(ops.SUBTRACT, self.fixed(0), change)
        if stand_in.step > 1:
            change = self._whole_steps(self.remainder(name, False), change, self.fixed(stand_in.step))
        asm.emit(ops.COPY, before := asm.scratch(), stat.slot)
        self._about_to_change(stat)
        asm.emit(ops.ADD, stat.slot, stat.slot, change.slot)
        if taken := self._counter_of_taken(stat):
            self._count_taken(taken, before, stat.slot)
        if asm.narrated:
            self.tell_change(Value(stat.slot, name=stand_in.score), before, stat.known)

    def _whole_steps(self, remainder: Stat, change: Value, step: Value) -> Value:
        """Rounded towards 0. The remainder keeps the rest."""
        moved, zero = self.calculate(ops.ADD, Value(remainder.slot), change), self.fixed(0)
        up, down = (
            self.calculate(ops.DIVIDE, self.calculate(ops.MAX, each, zero), step)
            for each in (moved, self.calculate(ops.SUBTRACT, zero, moved))
        )
        steps = self.calculate(ops.SUBTRACT, up, down)
        used = self.calculate(ops.MULTIPLY, steps, step)
        self._about_to_change(remainder)
        self.asm.emit(ops.SUBTRACT, remainder.slot, moved.slot, used.slot)
        return steps

    def _gather_loss(self, sign: Node, value: Value, before: int, told_as_a_blow: Label) -> None:
        """An extra, or a file that says "hp = 0", may see to the fall itself, so its losses are kept apart."""
        if not (self.losses and self.asm.live):
            return
        asm, loss = self.asm, self.asm.scratch()
        is_sure = not self.part.is_of_rule and (sign != "=" or value.low < 0)
        if is_sure and sign == "-=":
            self.program.harms.add(asm.pc)
        gathered = self.losses[0 if is_sure else 1]
        asm.emit(ops.SUBTRACT, loss, before, slots.HP)
        asm.emit(ops.ADD, gathered, gathered, loss)
        if is_sure:
            asm.jump(told_as_a_blow, ops.JUMP_IF_AT_MOST, slots.HP, asm.constant(0))

    def tell_change(self, target: Value, before: int, known: int) -> None:
        asm, unknown, done = self.asm, Label(), Label()
        asm.jump(done, ops.JUMP_IF_EQUAL, before, target.slot)
        asm.jump(unknown, ops.JUMP_IF_EQUAL, known, asm.constant(0))
        words: Words = (f"{target.name} ", ShownValue(before, "number"), " → ", target.field)
        asm.note(Note("change", words, words if known != asm.constant(1) else ()))
        asm.jump(done)
        asm.place(unknown)
        asm.emit(ops.SUBTRACT, before, target.slot, before)
        asm.note(Note("change", (f"{target.name} changes by ", ShownValue(before, "number"))))
        asm.place(done)

    def step_branch(self, node: Node, test: Node, body: Node, otherwise: Node) -> None:
        no, done = Label(), Label()
        with self.asm.scratch_space(), self.within(around=(*self.scope.around, node)):
            known = self.test(test, False, no)
        with self.asm.only_if(known is not False):
            self.body(body)
            if otherwise:
                self.asm.jump(done)
        self.asm.place(no)
        if otherwise:
            with self.asm.only_if(known is not True):
                self.body(otherwise.children[0] if otherwise.children[0].data == "body" else otherwise)
        self.asm.place(done)

    def step_repeat(self, node: Node, times: Node, body: Node) -> None:
        asm, count = self.asm, self.value(times, "number")
        if self.scope.repeating or limits.REPEATS < count.high < inf:
            raise Mistake(node, f"A repeat runs at most {limits.REPEATS} times, and cannot hold another.")
        self.tell(count)
        left, done = asm.scratch(), Label()
        asm.emit(ops.MIN, left, count.slot, asm.constant(limits.REPEATS))
        again = asm.place(Label())
        asm.jump(done, ops.JUMP_IF_AT_MOST, left, asm.constant(0))
        asm.emit(ops.SUBTRACT, left, left, asm.constant(1))
        with self.within(repeating=True):
            self.body(body)
        asm.jump(again)
        asm.place(done)

    def step_choose(self, node: Node, chooser: Node, question: Node, *options: Node) -> None:
        defaults = [at for at, option in enumerate(options) if option.children[1]]
        if len(defaults) != 1:
            raise Mistake(question, 'Mark one option as the default for odds, like: "Fight on" (default):')
        labels = [words_of(option.children[0]) for option in options]
        pick, done = self.ask(chooser, words_of(question), labels, defaults[0]), Label()
        for at, option in enumerate(options):
            other = Label()
            self.asm.jump(other, ops.JUMP_IF_UNEQUAL, pick, self.asm.constant(at))
            self.asm.note(Note("say", (f'chooses "{labels[at]}"',)))
            self.body(option.children[2])
            self.asm.jump(done)
            self.asm.place(other)
        self.asm.place(done)

    def ask(self, chooser: Node, question: str, options: list[str], default: int) -> int:
        if self.scope.no_dice:
            raise Mistake(self.asm.where, f"{self.scope.no_dice} cannot ask for a choice.")
        for_player = str(chooser).lower() == "player"
        self.program.questions.append(Question(question, tuple(options), for_player=for_player))
        pick = self.asm.scratch()
        self.asm.emit(ops.ASK, pick, len(self.program.questions) - 1, self.asm.constant(default))
        return pick

    def template(self, text: str, where: Node, own: dict[str, ShownValue]) -> Words:
        """Words for the log, in which {name} shows a value."""
        words: list[str | ShownValue] = []
        for at, part in enumerate(re.split(r"\{([\w ]+)\}", text)):
            if at % 2 == 0 or part.lower() in own:
                words.append(own[part.lower()] if at % 2 else part)
                continue
            try:
                with self.within(no_dice="A message"):
                    words.append(self.value(parse(part, "expression")).field)
            except Mistake as mistake:
                raise Mistake(where, f"In {{{part}}}: {mistake}") from None
        return tuple(words)


def _may_fell(sign: Node, value: Value) -> bool:
    return {"=": value.low <= 0, "+=": value.low < 0, "-=": value.high > 0}[sign]


def _lower_first(label: str) -> str:
    return label[0].lower() + label[1:] if label[1:2].islower() or label[1:2] == " " else label


def _unit(span: Node) -> str:
    units = list(span.scan_values(lambda token: isinstance(token, Token) and token.type == "UNIT")) if span else []
    return f": how many {units[-1].lower().removesuffix('s')}s" if units else ""
