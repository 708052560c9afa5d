"""Turns a rule's text into a program, with one entry for each thing that can happen to a creature."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.rules.language import conditions
from sawbones.rules.language.actions import Actions
from sawbones.rules.language.assembler import Assembler, Label
from sawbones.rules.language.deadly_conditions import mark_danger, mark_givers
from sawbones.rules.language.handlers import GIVEN, REPEAT, TIMEOUT, WATCH, Handler, handlers
from sawbones.rules.language.linking import Part, link
from sawbones.rules.language.loops import Timeout, endless_loop
from sawbones.rules.language.names import ANYWHERE
from sawbones.rules.machine import modifiers, ops, slots
from sawbones.rules.machine.program import (
    GIVER_FALLS,
    IDLE,
    MOMENTS,
    RULE,
    Counter,
    Instruction,
    Loss,
    Note,
    Program,
    Setting,
    Shared,
    Treatment,
)
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import Mistake, Node, RuleError, parse, words_of
from sawbones.rules.terms import BROUGHT, FIRST_AID, IMMUNE

_FILES_TO_A_RULE = 20  # so many linked files, such as a dungeon's traps, get the room of one more rule


def compile_rule(
    rule: Rule, round_seconds: int, narrated: bool, shared: Shared, powers: Sequence[Rule], others: Sequence[Rule]
) -> Program:
    """`narrated` adds the stops that the log needs. The program has room for the `shared` stats, read or not."""
    room = 1 + len(others) // _FILES_TO_A_RULE
    compiler = _Compiler(link(rule, powers, others), Assembler(Program(round_seconds), narrated, room))
    try:
        return compiler.compile(shared)
    except Mistake as mistake:
        file = compiler.part.rule
        raise RuleError(file.name, file.text, mistake.line, mistake.column, str(mistake)) from None


class _Compiler(Actions):
    def compile(self, shared: Shared) -> Program:
        asm, program = self.asm, self.program
        self.compiled: list[tuple[Handler, list[Instruction]]] = []
        self.timeouts: list[Timeout] = []
        self.instant_gains, self.told_apart = {}, set()
        self.declare()
        self.time_repeats()
        self.settle, self.struck, self.wound, self.healing, fight_end = (Label() for _ in range(5))
        self.has_givers = any(handler.event == MOMENTS[GIVER_FALLS] for handler in self.handlers)
        self.watched = any(handler.event == WATCH for handler in self.handlers)

        program.on_struck = asm.place(self.struck).pc or IDLE
        program.stops_blows = any(handler.event == "struck" for handler in self.handlers)
        if program.stops_blows:
            with self.losing(self.noticing("struck"), slots.DAMAGE):
                self.dispatch("struck")
            asm.jump(self.settle, ops.JUMP_IF_AT_MOST, asm.constant(slots.BY_TOUCH), slots.MANNER)
            asm.jump(self.settle, ops.JUMP_IF_AT_MOST, slots.DAMAGE, asm.constant(0))
            asm.emit(ops.ALERT_CONDITIONS)
        asm.place(self.wound)
        asm.note(Note("wound", ()))
        asm.emit(ops.WOUND)
        program.on_hit = asm.pc
        self.reset_counters("fall")
        self.dispatch("hit")
        if any(handler.event == "fight ends" for handler in self.handlers):
            # A fall outside a fight is decided at once.
            asm.emit(ops.ALERT_CONDITIONS)
            asm.jump(fight_end, ops.JUMP_IF_EQUAL, slots.IN_FIGHT, asm.constant(0))
        self.finish()
        program.on_fight_end = self.entry("fight ends", fight_end)
        program.on_fight_start = self.entry("fight starts")
        program.on_healing, program.on_rest = self.entry("healed", self.healing), self.entry("resting")
        program.on_timeout, program.on_repeat = self.entry(TIMEOUT), self.entry(REPEAT)
        program.on_moment = self.moments()
        program.treatments = [self.treatment(name) for name in self.treatments]
        for _ in self.each_part():
            program.actions += [self.action(node) for node in self.rule.actions]
        asm.place(self.settle)
        if self.watched:
            program.on_change = asm.pc
            asm.emit(ops.ALERT_CONDITIONS)
            with self.losing(self.noticing(WATCH)):
                self.dispatch(WATCH)
        asm.emit(ops.STOP)

        if asm.narrated:
            self.meet_helper()
        program.shared = {names: self.keep(names, False) for names in shared}
        self.part = self.parts[0]
        self.check_unused()
        mark_danger(program.kinds, self.compiled, {id(program.code[pc]) for pc in program.harms})
        mark_givers(program.kinds, self.compiled)
        idle = conditions.never_counts(self.rule, bool(self.part.rule.heading.granted_to))
        if flaw := endless_loop(program, self.timeouts, self.instant_gains) or idle:
            program.flaw = (flaw.line, flaw.column, str(flaw))
        return replace(program)  # which works out what follows from its conditions

    def each_part(self) -> Iterator[Part]:
        for part in self.parts:
            self.part = part
            yield part

    def noticing(self, event: str) -> list[Part]:
        return [self.parts[each.part] for each in self.handlers if each.event == event]

    def declare(self) -> None:
        program = self.program
        program.title, program.about = self.rule.title, self.rule.about
        self.treatments: dict[str, Part] = {}
        found = []
        for at, _ in enumerate(self.each_part()):
            found.append(self.declare_conditions(at))
            self.declare_the_rest()
        # Powers and extras come before the death rule, so that they can overrule it.
        self.handlers = [handler for each in (*found[1:], found[0]) for handler in each]
        for _ in self.each_part():
            for name, source in self.rule.borrowed.items():
                self.part.kinds[name] = next(each for each in self.parts if each.rule == source).kinds[name]
        for _ in self.each_part():
            settings = [self.setting(name, node) for name, node in self.rule.all("setting").items()]
            program.settings += settings if self.part.is_of_rule else []

    def declare_conditions(self, at: int) -> list[Handler]:
        program, first = self.program, len(self.program.kinds)
        kinds = conditions.kinds(self.rule)
        found = handlers(self.rule, kinds, self.part.is_own)
        if first + len(kinds) > (most := self.asm.room * limits.RULE_CONDITION_KINDS):
            raise Refusal(f"These rules have too many conditions: the limit is {most}.")
        for kind in kinds:
            self.part.kinds[kind.name] = len(program.kinds)
            if kind.magical and self.asm.narrated:
                program.caster_levels[len(program.kinds)] = self.asm.slot()
            program.kinds.append(replace(kind, source=self.part.rule, of_rule=False) if at else kind)
        return [each._replace(part=at, kind=RULE if each.kind == RULE else each.kind + first) for each in found]

    def declare_the_rest(self) -> None:
        asm, program, rule = self.asm, self.program, self.rule
        for name in rule.treatments:
            self.treatments.setdefault(name, self.part)
        for name, node in rule.all("counter").items():
            if all(counter.name != name for counter in program.counters):
                lasts = node.children[1].lower().split()[-1].removeprefix("for")
                program.counters.append(Counter(name, asm.slot(), lasts))
        if self.part.rule.heading.brings and all(counter.name != BROUGHT for counter in program.counters):
            program.counters.append(Counter(BROUGHT, asm.slot(), "ever"))
        for node in rule.withouts:
            if len(program.losses) == limits.RULE_LOSSES:
                raise Mistake(node, f'A rule can have up to {limits.RULE_LOSSES} "without" lines.')
            for place in (child for child in node.children if isinstance(child, str)):
                if program.loss_of_text[text := asm.text(words_of(place))] >= 0:
                    raise Mistake(place, f'{place} has a "without" line already. Put all its effects on one.')
                program.loss_of_text[text] = len(program.losses)
            program.losses.append(Loss(conditions.read(conditions.effects_in(node), rule)))
        if self.part.is_own:
            innate = conditions.innate(rule)
            program.modifiers = modifiers.merged([*program.modifiers, *innate])
            program.tags += [IMMUNE + rule.fixed(each).lower() for each in rule.immunities]

    def meet_helper(self) -> None:
        self.program.on_meeting = self.asm.pc
        for part, name in list(self.asked_of_helper.values()):
            self.part = part
            with self.within(event=GIVEN), self.asm.scratch_space():
                self.stat(name, True)
        self.asm.emit(ops.STOP)

    def setting(self, name: str, node: Node) -> Setting:
        _, written, help_ = node.children
        value = self.rule.settings[name]
        with self.asm.only_if(False), self.asm.scratch_space(), self.copying(node.children[0]):
            try:
                type_ = self.value(parse(written.strip(), "expression")).type
            except Mistake as mistake:
                raise Mistake(written, str(mistake)) from None
            try:
                self.value(parse(value, "expression"), type_)
            except Mistake:
                example = "yes or no" if type_ == "yes or no" else f"a value like {written.strip()}"
                raise Refusal(f'The setting {name} cannot be "{value}". It takes {example}.') from None
        return Setting(name, type_, written.strip(), value, words_of(help_) if help_ else "")

    def fixed_time(self, node: Node, what: str) -> int:
        with self.asm.only_if(False), self.within(no_dice=what):
            seconds = self.value(node, "time").constant
        if seconds is None or seconds < 0:
            raise Mistake(node, f"{what} must be a fixed time, like 10 minutes.")
        return seconds

    def time_repeats(self) -> None:
        for handler in (each for each in self.handlers if each.event == REPEAT):
            self.part = self.parts[handler.part]
            kind, (period,) = self.program.kinds[handler.kind], handler.period.children
            every = self.fixed_time(
                parse(f"1 {period}", "expression") if isinstance(period, str) else period, "A repeat"
            )
            if every == 0:
                raise Mistake(handler.node, "This would repeat for ever with no time passing. Make it 1 round or more.")
            if kind.every not in (0, every):
                raise Mistake(handler.node, "A condition repeats at one pace. Put this in a second condition.")
            kind.every, kind.on_own_go = every, kind.on_own_go or handler.on_own_go

    def entry(self, event: str, label: Label | None = None) -> int:
        asm, start, sleepless = self.asm, self.asm.pc, Label()
        asm.place(label or Label())
        if event == "fight starts":
            self.reset_counters("fight")
        hurts = event in (TIMEOUT, REPEAT) and any(
            self.deals(each.body, self.parts[each.part]) for each in self.handlers if each.event == event
        )
        if event == "resting":
            self.if_state(modifiers.NO_REST, sleepless)
        with self.dealing(hurts), self.losing(self.noticing(event)):
            self.dispatch(event)
            if event in ("healed", "resting"):
                # Healing stops at the maximum, but takes nothing from one who is above it.
                asm.emit(ops.ADD, slots.HP_HEALED, slots.HP_HEALED, slots.HP)
                asm.emit(ops.MIN, slots.HP_HEALED, slots.HP_HEALED, slots.MAX_HP)
                asm.emit(ops.MAX, slots.HP, slots.HP, slots.HP_HEALED)
        asm.place(sleepless)
        if asm.pc == start and not self.watched:
            return IDLE
        self.finish()
        return start

    def moments(self) -> int:
        asm, start = self.asm, self.asm.pc
        for moment, event in enumerate(MOMENTS):
            if kinds := {handler.kind for handler in self.handlers if handler.event == event}:
                for kind in kinds:
                    self.program.kinds[kind].notices |= 1 << moment
                asm.place(Label())
                asm.jump(other := Label(), ops.JUMP_IF_UNEQUAL, slots.MOMENT, asm.constant(moment))
                with self.losing(self.noticing(event)):
                    self.dispatch(event)
                self.finish()
                asm.place(other)
        if asm.pc == start:
            return IDLE
        asm.emit(ops.STOP)
        return start

    def reset_counters(self, lasts: str) -> None:
        kept, counters = Label(), [counter for counter in self.program.counters if counter.lasts == lasts]
        if counters and lasts == "fall":
            self.asm.jump(kept, ops.JUMP_IF_EQUAL, slots.NEW_FALL, self.asm.constant(0))
        for counter in counters:
            self.asm.emit(ops.COPY, counter.slot, self.asm.constant(0))
        self.asm.place(kept)

    def dispatch(self, event: str, treatments: Sequence[str] = ("",)) -> None:
        """Each condition's handlers, most urgent condition first, and then the rule's own."""
        asm, rest = self.asm, Label()
        # One handler can name several treatments that all fit; it runs once.
        fitting = {
            id(each.body): each for each in self.handlers if each.event == event and each.treatment in treatments
        }
        chosen = list(fitting.values()) if event == GIVEN else [each for each in self.handlers if each.event == event]
        kinds = sorted({handler.kind for handler in chosen} - {-1})
        if kinds or event == TIMEOUT:
            again = asm.place(Label())
            asm.jump(rest, ops.NEXT_CONDITION)
            if event == TIMEOUT:
                asm.emit(ops.LOSE_THIS)
            for kind in kinds:
                other = Label()
                asm.jump(other, ops.JUMP_IF_UNEQUAL, slots.KIND, asm.constant(kind))
                asm.owner = kind
                for handler in (each for each in chosen if each.kind == kind):
                    self.handler(handler, treatments[0])
                asm.owner = RULE
                asm.place(other)
            asm.jump(again)
        asm.place(rest)
        for handler in (each for each in chosen if each.kind < 0):
            self.handler(handler, treatments[0])

    def handler(self, handler: Handler, treatment: str) -> None:
        asm, skip, start = self.asm, Label(), self.asm.pc
        asm.where, self.stop, self.part = handler.node, Label(), self.parts[handler.part]
        with self.within(event=handler.event, kind=handler.kind, treatment=treatment), asm.scratch_space():
            known = None
            if handler.guard:
                with self.within(no_dice="A guard"):
                    known = self.test(handler.guard, False, skip)
            with asm.only_if(known is not False):
                if handler.event == GIVEN:
                    asm.emit(ops.OFFER)
                    if treatment == FIRST_AID and handler.kind != RULE and (known or not handler.guard):
                        needs = any(self.parts[0].outline.treatments[FIRST_AID].find_data("needs"))
                        self.program.kinds[handler.kind].always_treatable = not needs
                with self.losing([self.part] if handler.event == GIVEN else []):
                    self.body(handler.body)
                    asm.place(self.stop)
                if handler.event == GIVEN:
                    self.finish()
        asm.place(skip)
        if known is not False:
            self.compiled.append((handler, self.program.code[start:]))
            if handler.event == TIMEOUT:
                self.timeouts.append(Timeout(handler.kind, range(start, asm.pc)))

    def treatment(self, name: str) -> Treatment:
        self.part = self.treatments[name]
        node = self.rule.treatments[name]
        asm, start, lacking = self.asm, self.asm.pc, Label()
        traits = {trait.data: trait for trait in node.children[1:]}
        family = [name]
        for member in family:
            for other in self.rule.treatments[member].find_data("counts_as"):
                if (parent := self.rule.treatment(other.children[0])) not in family:
                    family.append(parent)
        spans = [span for member in family for span in self.rule.treatments[member].find_data("takes")]
        if "needs" in traits:
            with self.within(event=GIVEN, treatment=name, no_dice="A need"), asm.scratch_space():
                self.test(traits["needs"].children[0], False, lacking)
        self.dispatch(GIVEN, family)
        asm.place(lacking)
        asm.emit(ops.STOP)
        self.part = self.treatments[name]
        takes = self.fixed_time(spans[0].children[0], "A treatment's length") if spans else 0
        uses = words_of(traits["uses"].children[0]).lower() if "uses" in traits else ""
        magic = "magic" in traits
        is_named = name in self.told_apart or any(each.treatment == name for each in self.handlers)
        improves = bool(uses) and not magic and FIRST_AID in family[1:] and is_named
        return Treatment(name, start, takes if "takes" in traits or not magic else 0, magic, uses, improves)

    def check_unused(self) -> None:
        self.stop = Label()
        for name, node in self.rule.all("table", "steps", "define").items():
            if name not in self.part.used:
                with self.asm.only_if(False), self.asm.scratch_space(), self.within(event=ANYWHERE):
                    if node.data == "define":
                        self.value_name(node, None, node.children[0], None)
                    else:
                        self.step_use(node, node.children[0])
