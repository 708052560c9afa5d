"""Compiles saves and checks, and the reading of modifiers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from lark import Token

from sawbones import dice, limits
from sawbones.errors import Refusal
from sawbones.rules.games import formulas, in_play, score_bonuses, stats, throws
from sawbones.rules.games.score_bonuses import Bonus
from sawbones.rules.language.assembler import Label
from sawbones.rules.language.expressions import Expressions
from sawbones.rules.language.names import EACH
from sawbones.rules.language.values import Value
from sawbones.rules.machine import lookups, modifiers, ops
from sawbones.rules.machine.d20 import SECOND_DIE, Throw
from sawbones.rules.machine.modifiers import ADVANTAGE, DISADVANTAGE, PLUS, WAYS
from sawbones.rules.machine.program import Note, Stat
from sawbones.rules.syntax import Mistake, Node, parse, plain
from sawbones.rules.terms import DAMAGE_TYPES, FIXED_STATS, TO_HIT

Sides = tuple[Value, str, Value]


@contextmanager
def _pointing_at(where: Node) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Mistake(where, str(refusal)) from None


class D20Tests(Expressions):
    def of_conditions(self, number: int, way: int, circumstances: int) -> Value:
        slot = self.asm.scratch()
        self.asm.emit(ops.MODIFIER, slot, 8 * number + way, circumstances)
        return Value(slot, name="conditions")

    def if_state(self, state: int, label: Label) -> None:
        """Jumps if its conditions or its own powers put it in that state."""
        innate = modifiers.total(0, self.program.modifiers, state, PLUS, modifiers.ALWAYS, 0)
        with self.asm.scratch_space():
            given = self.of_conditions(state, PLUS, modifiers.ALWAYS)
            self.asm.jump(label, ops.JUMP_IF_LESS, self.asm.constant(-innate), given.slot)

    def value_name(self, node: Node, helper: Node, name: Node, modifier: Node) -> Value:
        """Where a check meets a danger, a name such as "death_save" is what the dice would have to reach."""
        if name.lower() not in self.rule.dangers or name.lower() in self.scope.lets:
            return super().value_name(node, helper, name, modifier)
        with _pointing_at(name):
            throw = throws.save(self.rule.dangers[name.lower()])
        passing, own = throw.passing, self._own(throw, name, self.of_helper(helper))
        ends = sum(dice.bounds(passing.dice))
        needed = lookups.tabulated(passing.needed if passing.is_high else lambda score: ends - passing.needed(score))
        return self.look_up(needed, own, name.replace("_", " "))

    def d20_test(self, node: Node) -> Sides:
        if node.data == "attack":
            return self._attack(node)
        if node.data == "save_under":
            return self._save_under(node, *node.children)
        return self._save(node, *node.children[1:]) if node.data == "save" else self._score_check(node, *node.children)

    def _attack(self, node: Node) -> Sides:
        """The actor's roll to hit its target, by the game's "hits on" line."""
        self.check_event(node, "attack hits", (EACH,))
        game = in_play()
        if not (test := game.attack.hits_on):
            return self.fixed(1), "!=", self.fixed(0)
        points = f"({FIXED_STATS['AC']} - AC)"
        meanings = {"bonus": f"{FIXED_STATS[TO_HIT]} - attacker's {TO_HIT}", "armour": points}
        meanings["ac"] = f"{game.armour.unarmoured} + {game.armour.direction} * {points}"
        meanings |= {"level": "attacker's level", "foe_level": "level"}
        named = {plain(each.children[1]): formulas.name_of(each) for each in formulas.names_in(test.needed.tree)}
        with self.within(lets={}):
            lets = {typed: self.value(parse(meanings[name], "expression")) for typed, name in named.items()}
        with self.within(lets=lets):
            needed = self.value(test.needed.tree, "number")
        least, most = game.attack.needed_within()
        die = self.value_dice(node, None, throws.dice_of(test), '"Attack roll"')
        return die, ">=" if test.is_high else "<=", replace(self._held(least, most, needed), working=(), first_term=-1)

    def _save(self, node: Node, against: Node, harm: Node, difficulty: Node, at: Node, edge: Node) -> Sides:
        is_magic = self.rule.sort == "spell" or (self.rule.sort == "item" and against.lower() != "poison")
        harm_type = self._harm(harm)
        with _pointing_at(against):
            throw = throws.save(against, harm_type, is_magic)
        return self._throw(node, throw, self._own(throw, against, False), difficulty, at, edge)

    def _own(self, throw: Throw, where: Node, of_helper: bool) -> Value:
        name = Token.new_borrow_pos("NAME", throw.score or stats.of_save(throw.column), where)
        return self.score(name, of_helper, self.rule.scores.get(throw.score))

    def _score_check(self, node: Node, name: Node, difficulty: Node, at: Node, edge: Node) -> Sides:
        own = self.game_score(name, False)
        with _pointing_at(name):
            throw = throws.check(own.name)
        return self._throw(node, throw, own, difficulty, at, edge)

    def _save_under(self, node: Node, under: Node) -> Sides:
        """A bare d20 at or under a score, unless that is how the game's own saves go: then it is one of those."""
        name = next((each.children[1] for each in under.iter_subtrees_topdown() if each.data == "name"), None)
        if name is None:
            raise Mistake(under, "Name a score, like: save under STR")
        game, score = in_play(), self.declared_stat(name).children[0].children[0]
        test = game.checks.passes_on
        if test and not (test.is_high or game.saves.names or self.stand_in(name)) and game.scores.named(score):
            own = replace(self.value(under, "number"), name=str(score))
            return self._throw(node, throws.save(score), own, None, None, None)
        die, own = self.value_dice(node, None, "d20", f'"{name} save"'), self.value(under, "number")
        return die, "<=", replace(own, name=own.name or str(name))

    def _throw(self, node: Node, throw: Throw, own: Value, difficulty: Node, at: Node, edge: Node) -> Sides:
        passing = throw.passing
        target = self._target(throw, own, difficulty)
        if passing.is_high:
            terms = [] if passing.to_dice == lookups.NOTHING else [self.look_up(passing.to_dice, own, own.name)]
            terms.append(self._of_conditions(throw, PLUS))
            die = total = self._d20(node, throw, edge)
            for term in [*terms, *self._further_terms(throw, terms[-1], at)]:
                total = self.add(ops.ADD, total, term)
            if passing.least is None and passing.most is None:
                return total, ">=", target
            added = self.calculate(ops.SUBTRACT, total, die)
            needed = self._held(passing.least, passing.most, self.calculate(ops.SUBTRACT, target, added))
            return total, ">=", self._moved(target, self.calculate(ops.ADD, needed, added))
        given = self._of_conditions(throw, PLUS)
        for term in [given, *self._further_terms(throw, given, at)]:
            target = self.add(ops.ADD, target, term)
        target = self._moved(target, self._held(passing.least, passing.most, target))
        return self._d20(node, throw, edge), "<=", target

    def _target(self, throw: Throw, own: Value, difficulty: Node) -> Value:
        passing, given = throw.passing, self.fixed(throw.passing.difficulty or 0)
        if difficulty:
            given = self.value(difficulty, "number")
            with _pointing_at(difficulty):
                throws.check_difficulty(throw, given.constant)
        by_difficulty = self.look_up(passing.by_difficulty, given)
        if passing.to_target == lookups.NOTHING:
            return by_difficulty
        target = own if passing.to_target == lookups.SAME else self.look_up(passing.to_target, own, own.name)
        return target if by_difficulty.constant == 0 else self.add(ops.ADD, target, by_difficulty)

    def _further_terms(self, throw: Throw, of_conditions: Value, at: Node) -> list[Value]:
        innate = self.program.modifiers
        # A save's number already holds what its powers add to every roll of it.
        bonus = throw.total(innate) - (throws.save(throw.column).total(innate) if throw.column else 0)
        of_powers = [replace(self.fixed(bonus), name=throw.harm or "its powers")] if bonus else []
        called = [replace(self.value(at, "number"), name="")] if at else []
        if at:
            self._leave_to_the_file(throw, of_conditions.slot)
        terms = called + of_powers if throw.against else of_powers + called
        fitting = (each for each in score_bonuses.listed() if any(each.counts(*pair) for pair in throw.counted))
        return [*terms, *map(self._of_score, fitting)]

    def _held(self, least: int | None, most: int | None, needed: Value) -> Value:
        """So that the naturals which are sure stay so."""
        if least is not None:
            needed = self.calculate(ops.MAX, needed, self.fixed(least))
        return needed if most is None else self.calculate(ops.MIN, needed, self.fixed(most))

    def _moved(self, target: Value, to: Value) -> Value:
        """The log tells it as it was, and then what it came to if that differs."""
        first = target.slot if target.first_term < 0 else target.first_term
        return replace(target, slot=to.slot, constant=to.constant, working=target.told(), first_term=first)

    def _of_conditions(self, throw: Throw, way: int) -> Value:
        found, *others = (self.of_conditions(number, way, holding) for number, holding in throw.counted)
        for other in others:
            self.asm.emit(ops.ADD if way == PLUS else ops.MAX, found.slot, found.slot, other.slot)
        return found

    def _of_score(self, bonus: Bonus) -> Value:
        """The score is not asked for: one who has none adds nothing."""
        asm, score = self.asm, self.keep((bonus.reads,), False)
        held = self.keep((bonus.stat,), False) if bonus.is_in_stat_line else None
        found, done = asm.scratch(), Label()
        asm.emit(ops.COPY, found, asm.constant(0))
        asm.jump(done, ops.JUMP_IF_EQUAL, (held or score).known, asm.constant(0))
        amount = self.look_up(bonus.amounts, self._higher(score, self.keep((bonus.rival,), False)))
        asm.emit(ops.SUBTRACT, found, amount.slot, held.slot if held else asm.constant(0))
        asm.place(done)
        return Value(found, name=bonus.name)

    def _higher(self, score: Stat, rival: Stat) -> Value:
        if rival == score:
            return Value(score.slot)
        asm, found, done = self.asm, self.asm.scratch(), Label()
        asm.emit(ops.COPY, found, score.slot)
        asm.jump(done, ops.JUMP_IF_EQUAL, rival.known, asm.constant(0))
        asm.emit(ops.MAX, found, found, rival.slot)
        asm.place(done)
        return Value(found)

    def _leave_to_the_file(self, save: Throw, total: int) -> None:
        """One that names a common condition, and says what the save is at, has allowed for it against this harm."""
        for kind in (each for name in self.rule.borrowed for each in self.namesakes(self.part.kinds[name])):
            given = self.program.kinds[kind].modifiers
            if bonus := save.total(given) - (save.harmless or save).total(given):
                self.asm.emit(ops.HAS, counted := self.asm.scratch(), kind, limits.CONDITIONS)
                self.asm.emit(ops.MULTIPLY, counted, counted, self.asm.constant(bonus))
                self.asm.emit(ops.SUBTRACT, total, total, counted)

    def _d20(self, node: Node, test: Throw, written: Node) -> Value:
        """One die, or with advantage or disadvantage and not both, the one that is kept of two."""
        asm, done, has, granted = self.asm, Label(), {}, []
        for way in (ADVANTAGE, DISADVANTAGE):
            is_sure = test.total(self.program.modifiers, way) or (written and plain(written) == f"with {WAYS[way]}")
            has[way] = self.fixed(1) if is_sure else self._of_conditions(test, way)
            granted += [way] if is_sure else []
        die = self._die(node, test, False, tuple(granted))
        asm.jump(done, ops.JUMP_IF_EQUAL, has[ADVANTAGE].slot, has[DISADVANTAGE].slot)
        second = self._die(node, test, True, tuple(granted))
        for way in (ADVANTAGE, DISADVANTAGE):
            asm.jump(other := Label(), ops.JUMP_IF_EQUAL, has[way].slot, asm.constant(0))
            if not self.scope.quiet:
                asm.note(Note("dice", (f"{WAYS[way]}: {test.passing.dice} = ", die.field, " and ", second.field)))
            wants_high = test.passing.is_high == (way == ADVANTAGE)
            asm.emit(ops.MAX if wants_high else ops.MIN, die.slot, die.slot, second.slot)
            asm.place(other)
        asm.place(done)
        return replace(die, rolls=die.rolls + second.rolls)

    def _die(self, node: Node, test: Throw, is_second: bool, granted: tuple[int, ...]) -> Value:
        die = self.value_dice(node, None, test.passing.dice, f'"{test.title}{SECOND_DIE * is_second}"')
        rolls = self.program.rolls
        # In a game with no saves of its own, a check is what a victim gets.
        save = test.against or ("" if in_play().saves.names else test.score)
        rolls[-1] = replace(rolls[-1], save=save, is_second=is_second, test=test, granted=granted)
        return die

    def _harm(self, written: Node) -> str:
        """Unless the save says, it is against the one type of damage that the nearest steps around it deal."""
        if written:
            return written.lower() if written.lower() in (*DAMAGE_TYPES, "magic") else self.rule.fixed(written).lower()
        types = next(filter(None, map(self.damage_types, reversed(self.scope.around))), set())
        return min(types) if len(types) == 1 else ""

    def damage_types(self, node: Node) -> set[str]:
        """That these steps deal, also through named steps and tables."""
        if id(node) not in self.part.damage_types:
            found = self.part.damage_types[id(node)] = set()
            for step in node.iter_subtrees():
                if step.data == "take":
                    found.add(self.rule.fixed(step.children[1]).lower() if step.children[1] else "")
                elif step.data == "use" and (used := self.rule.names.get(step.children[0].lower())):
                    with self.deeper(step):
                        found |= self.damage_types(used)
        return self.part.damage_types[id(node)]
