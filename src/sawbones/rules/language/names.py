"""Compiles the use of a name: a built-in value, a stat, a setting, a counter or a condition."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sawbones import limits
from sawbones.errors import did_you_mean
from sawbones.rules import library
from sawbones.rules.games import in_play, score_bonuses, stats
from sawbones.rules.games.parts.scores import StandIn
from sawbones.rules.language.assembler import Assembler, Label
from sawbones.rules.language.linking import Part
from sawbones.rules.language.outline import PLAIN_VALUES, Outline
from sawbones.rules.language.values import Scope, Value
from sawbones.rules.machine import lookups, ops, slots
from sawbones.rules.machine.program import LASTING, UNANSWERED, Note, Question, ShownValue, Stat, Type
from sawbones.rules.syntax import Mistake, Node, parse, plain_name
from sawbones.rules.terms import ARMOUR_PLUS, ARMOUR_WORN, HD_BONUS, HIT_DIE, IMMUNE
from sawbones.text.plurals import plural, singular

_HIT, _BLOW, _HEALING = ("hit",), ("hit", "struck"), ("healed", "resting")
ONCE, ONLY, EACH = "once", "only if", "each"
ANYWHERE = "anywhere"  # for steps that nothing uses, which are only checked
_WEAPON = (*_BLOW, "attacked", "attacking")
_ON_TARGET, _OF_ACTION = (ONLY, EACH), (ONCE, ONLY, EACH)
# Each built-in value: where it is kept, its type, its name in the log, and the events that give it a meaning.
_BUILT_IN: dict[str, tuple[int, Type, str, tuple[str, ...]]] = {
    "hp": (slots.HP, "number", "hit points", ()),
    "max hp": (slots.MAX_HP, "number", "maximum hit points", ()),
    "in fight": (slots.IN_FIGHT, "yes or no", "", ()),
    "hp before": (slots.HP_BEFORE, "number", "hit points before", (*_HIT, ONCE)),
    "damage": (slots.DAMAGE, "number", "damage", _BLOW),
    "damage type": (slots.DAMAGE_TYPE, "text", "", _BLOW),
    "critical": (slots.CRITICAL, "yes or no", "a critical hit", _BLOW),
    "by silver": (slots.SILVER, "yes or no", "silver", _WEAPON),
    "by blade": (slots.BLADE, "yes or no", "blade", _WEAPON),
    "by magic": (slots.MAGIC, "yes or no", "magic", _WEAPON),
    "found dead": (slots.DEAD, "yes or no", "", _ON_TARGET),
    "cause of death": (slots.CAUSE, "text", "", _ON_TARGET),
    "most targets": (slots.MOST_TARGETS, "number", "how many", (ONCE,)),
    "fewest targets": (slots.FEWEST_TARGETS, "number", "at least", (ONCE,)),
    "hit dice in all": (slots.HIT_DICE_IN_ALL, "number", "hit dice", (ONCE,)),
    "number of targets": (slots.TARGETS, "number", "targets", (ONCE, EACH)),
    "targets so far": (slots.TARGETS_SO_FAR, "number", "targets so far", (EACH,)),
    "attack roll": (slots.ATTACK_ROLL, "number", "attack roll", (ONCE, EACH)),
    "casting margin": (slots.ATTACK_MARGIN, "number", "margin", (ONCE, EACH)),
    "attack margin": (slots.ATTACK_MARGIN, "number", "margin", (ONCE, EACH)),
    "hits so far": (slots.HITS, "number", "hits", (ONCE, EACH)),
    "weapon name": (slots.WEAPON_NAME, "text", "", (EACH,)),
    "weapon plus": (slots.WEAPON_PLUS, "number", "weapon’s plus", (EACH,)),
    "by metal": (slots.METAL, "yes or no", "metal", (EACH,)),
    "hp healed": (slots.HP_HEALED, "number", "healing", _HEALING),
    "place": (slots.PLACE, "text", "", ()),
    "time left": (slots.TIME_LEFT, "time", "time left", ()),
}
_SINCE = {"time since fall": slots.FELL_AT, "time since fight": slots.FIGHT_ENDED_AT, "time since death": slots.DIED_AT}
_STATES = {"in danger": ops.IN_DANGER, "able to act": ops.CAN_ACT}
_MANNERS = {
    "by weapon": (slots.BY_MELEE, slots.BY_MISSILE, slots.BY_TOUCH, slots.BY_THROWN_TOUCH),
    "by missile": (slots.BY_MISSILE, slots.BY_THROWN_TOUCH),
    "by power": (slots.BY_POWER, slots.BY_SPELL),
    "by spell": (slots.BY_SPELL,),
}
_WORKED_OUT = {name.lower(): name for name in (HD_BONUS, HIT_DIE, ARMOUR_WORN, ARMOUR_PLUS)}
_OF_A_WEAPON = (slots.WEAPON_NAME, slots.WEAPON_PLUS, slots.METAL)


class Names:
    def __init__(self, parts: list[Part], asm: Assembler) -> None:
        self.parts, self.asm, self.program = parts, asm, asm.program
        self.part = parts[0]  # the one whose steps are being compiled
        self.scope = Scope()
        self.asked_of_helper: dict[str, tuple[Part, Node]] = {}
        self._depth = 0
        self._lookups: dict[lookups.Lookup, int] = {}  # where each starts

    @property
    def rule(self) -> Outline:
        return self.part.outline

    def value(self, node: Node, wanted: Type | None = None) -> Value:
        self.asm.spend()
        with self.deeper(node):
            value: Value = getattr(self, f"value_{node.data}")(node, *node.children)
        self.expect(node, value, wanted or value.type)
        return value

    def expect(self, node: Node, value: Value, wanted: Type) -> None:
        if value.type == wanted or (value.type, wanted) == ("yes or no", "number"):
            return
        hints = {
            ("number", "time"): "This needs a unit. Add rounds, minutes, turns, hours, days or weeks after it.",
            ("time", "number"): 'This is a time, and a number is needed. Divide it, like "time left / 1 round".',
            ("number", "yes or no"): 'This is a number. Compare it with something, like "hp < 0".',
        }
        raise Mistake(node, hints.get((value.type, wanted), f'This is "{value.type}", and "{wanted}" is needed here.'))

    @contextmanager
    def deeper(self, node: Node) -> Iterator[None]:
        self._depth += 1
        if self._depth > 2 * limits.RULE_NESTING:
            raise Mistake(node, f"This is nested too deeply: the limit is {limits.RULE_NESTING} levels.")
        yield
        self._depth -= 1

    @contextmanager
    def within(self, **changes: Any) -> Iterator[None]:
        before = self.scope
        changes.setdefault("lets", dict(before.lets))
        self.scope = Scope(**vars(before) | changes)
        yield
        self.scope = before

    @contextmanager
    def copying(self, name: Node, **changes: Any) -> Iterator[None]:
        key = name.lower()
        if key in self.scope.inside:
            problem = f"{name} uses itself ({' → '.join([*self.scope.inside, key])})."
            raise Mistake(name, f'{problem} To repeat something, use a condition with "every round".')
        self.part.used.add(key)
        with self.within(inside=(*self.scope.inside, key), **changes):
            yield

    def fixed(self, number: int, type_: Type = "number") -> Value:
        return Value(self.asm.constant(number), type_, number, number, constant=number)

    def value_phrase(self, node: Node, words: Node) -> Value:
        name = plain_name(words)
        if name in _SINCE:
            since = self.asm.scratch()
            self.asm.emit(ops.SUBTRACT, since, slots.AS_OF, _SINCE[name])
            self.asm.emit(ops.MAX, since, since, self.asm.constant(0))
            return Value(since, "time", 0, name=name)
        if name == "number of lasting wounds":
            return Value(self.conditions(LASTING), low=0, name="lasting wounds")
        if name == "spell level":
            return self._spell_level(words)
        if name in _MANNERS:
            return self._manner(words, name)
        if score := _WORKED_OUT.get(name):
            return Value(self.keep((score,), self.scope.of_helper).slot, name=score)
        if name in _STATES:
            found = self.asm.scratch()
            self.asm.emit(_STATES[name], found)
            return Value(found, "yes or no", 0, 1, name)
        slot, type_, spoken, events = _BUILT_IN[name]
        self.check_event(words, name, events)
        if slot in _OF_A_WEAPON and self.scope.event == EACH and self.scope.whom != "whoever hits it":
            raise Mistake(words, f'"{name}" has a meaning only in an action "on whoever hits it".')
        self.program.reads_blow |= slot in (slots.SILVER, slots.MAGIC, slots.BLADE)
        if slot in (slots.PLACE, slots.TIME_LEFT) and self.scope.kind < 0:
            raise Mistake(words, f'"{name}" has a meaning only inside a condition.')
        value = Value(slot, type_, name=spoken)
        if slot == slots.DAMAGE and self.scope.event == "hit":
            return replace(value, low=1)
        return replace(value, low=0, high=1) if type_ == "yes or no" else value

    def check_event(self, where: Node, name: str, events: tuple[str, ...]) -> None:
        if events and self.scope.event not in (*events, ANYWHERE):
            places = (f'an action’s "{each}"' if each in _OF_ACTION else f'"when {each}"' for each in events)
            place = " or ".join(places)
            raise Mistake(where, f'"{name}" has a meaning only under {place}.')

    def _spell_level(self, words: Node) -> Value:
        """Of the spell that heals, that is given as a treatment, or whose action this is. Anything else is 0."""
        self.check_event(words, "spell level", ("healed", "given", *_OF_ACTION))
        if self.scope.event in _OF_ACTION:
            return self.fixed(self.part.rule.heading.spell_level)
        if self.scope.event == "given":
            spell = library.find(self.scope.treatment, "spell")
            return self.fixed(spell.heading.spell_level if spell else 0)
        return Value(slots.SPELL_LEVEL, low=0, name="spell level")

    def conditions(self, kind: int, most: int = limits.CONDITIONS) -> int:
        """The slot of how many it has of that kind, or with LASTING, of lasting wounds."""
        asm, found = self.asm, self.asm.scratch()
        first, *others = [kind] if kind == LASTING else self.namesakes(kind)
        asm.emit(ops.HAS, found, first, most)
        for other in others:
            asm.emit(ops.HAS, more := asm.scratch(), other, most)
            asm.emit(ops.ADD, found, found, more)
            asm.emit(ops.MIN, found, found, asm.constant(most))
        return found

    def namesakes(self, kind: int) -> list[int]:
        """A creature keeps the text that gave it a condition. It is the same condition once that file is reworded."""
        names = [(each.name, each.source and (each.source.name, each.source.settings)) for each in self.program.kinds]
        return [at for at, name in enumerate(names) if name == names[kind]]

    def value_count(self, node: Node, what: Node) -> Value:
        if what.type == "NAME" and what.lower() not in self.rule.settings:
            return Value(self.conditions(self.kind(what)), low=0, name=spoken(what))
        item = self.rule.fixed(what).lower()
        # A pack has "torch" or "torches", as it was first typed.
        found = self.asm.scratch()
        self.asm.emit(ops.COPY, found, self.asm.constant(0))
        for name in dict.fromkeys((item, singular(item), plural(item))):
            self.asm.emit(ops.MAX, found, found, self.keep((f"#{name}",), False).slot)
        return Value(found, low=0, name=plural(item))

    def _manner(self, words: Node, name: str) -> Value:
        self.check_event(words, name, _WEAPON)
        asm, found, done = self.asm, self.asm.scratch(), Label()
        self.program.reads_blow = True
        asm.emit(ops.COPY, found, asm.constant(1))
        for manner in _MANNERS[name]:
            asm.jump(done, ops.JUMP_IF_EQUAL, slots.MANNER, asm.constant(manner))
        asm.emit(ops.COPY, found, asm.constant(0))
        asm.place(done)
        return Value(found, "yes or no", 0, 1, name)

    def value_name(self, node: Node, helper: Node, name: Node, modifier: Node) -> Value:
        if helper or modifier:
            return (self.modifier if modifier else self.stat)(name, self.of_helper(helper))
        key = name.lower()
        if key in self.scope.lets:
            return self.scope.lets[key]
        if key in ("yes", "no"):
            return self.fixed(int(key == "yes"), "yes or no")
        if key in PLAIN_VALUES:
            return self.value_phrase(node, name)
        declared = self.declaration(name)
        if declared.data == "stat":
            return self.stat(name, self.scope.of_helper)
        if declared.data == "counter":
            return Value(next(each.slot for each in self.program.counters if each.name == key), name=spoken(name))
        if declared.data == "condition":
            return Value(self.conditions(self.kind(name), 1), "yes or no", 0, 1, spoken(name))
        if declared.data in ("table", "steps"):
            raise Mistake(name, f'Write "{"roll on" if declared.data == "table" else "do"} {name}".')
        with self.copying(name, lets={}):
            meaning = parse(self.rule.settings[key], "expression") if key in self.rule.settings else None
            value = self.value(meaning or declared.children[1])
        return value if value.rolls else replace(value, name=spoken(name), working=(), first_term=-1)

    def declaration(self, name: Node) -> Node:
        if name.lower() not in self.rule.names:
            hint = did_you_mean(name, [*self.scope.lets, *_BUILT_IN, *self.rule.names])
            hint = hint or f' If it is a score, add a line "stat {name} default 3d6".'
            raise Mistake(name, f'Nothing is called "{name}".{hint}')
        return self.rule.names[name.lower()]

    def kind(self, name: Node) -> int:
        self.rule.find(name, "condition")
        return self.part.kinds[name.lower()]

    def of_helper(self, helper: Node) -> bool:
        if helper and helper.lower().startswith("target"):
            if self.scope.event not in (ONCE, "attacking", ANYWHERE):
                raise Mistake(helper, 'There is a target only under "when attacking", and under an action’s "once".')
            return True
        if helper and self.scope.event == ONCE:  # those steps run on the actor itself
            return False
        self.program.reads_blow |= bool(helper) and self.scope.event in _BLOW
        if helper and self.scope.event not in ("given", "approached", "attacked", ANYWHERE, *_BLOW, *_ON_TARGET):
            fix = 'If this trigger is joined to another with "or", split them, and put what they share in "steps".'
            raise Mistake(helper, f'There is a helper only under "when given", and an attacker under "when hit". {fix}')
        return bool(helper) or self.scope.of_helper

    def value_tag(self, node: Node, helper: Node, tag: Node) -> Value:
        return self._has(self.rule.fixed(tag), self.of_helper(helper))

    def value_immune(self, node: Node, what: Node) -> Value:
        return self._has(IMMUNE + self.rule.fixed(what), False)

    def _has(self, tag: str, of_helper: bool) -> Value:
        found = self.asm.scratch()  # an item's stat is how many there are
        self.asm.emit(ops.MIN, found, self.keep((f"#{tag.lower()}",), of_helper).slot, self.asm.constant(1))
        return Value(found, "yes or no", 0, 1, tag)

    def keep(self, names: tuple[str, ...], of_helper: bool) -> Stat:
        kept = self.program.helper_stats if of_helper else self.program.stats
        if names[0].lower() not in kept:
            slot, known = self.asm.slot(), self.asm.slot()
            is_fixed = of_helper or names[0].startswith("#") or (names[0] in stats.fixed() and names[0] != "level")
            kept[names[0].lower()] = Stat(names, slot, known, slot if is_fixed else self.asm.slot())
        return kept[names[0].lower()]

    def look_up(self, lookup: lookups.Lookup, value: Value, name: str = "") -> Value:
        if lookup == lookups.SAME:
            return Value(value.slot, name=name, constant=value.constant)
        if value.constant is not None or len(set(lookup)) == 1:
            return replace(self.fixed(lookups.read(lookup, 0, value.constant or 0)), name=name)
        if lookup not in self._lookups:
            self._lookups[lookup] = len(self.program.lookups)
            self.program.lookups += lookup
        self.asm.emit(ops.LOOK_UP, found := self.asm.scratch(), value.slot, self._lookups[lookup])
        return Value(found, low=min(lookup), high=max(lookup), name=name)

    def stand_in(self, name: Node) -> StandIn | None:
        """If the name is that of an ability which the game has on another scale."""
        return in_play().scores.stand_ins.get(self.rule.scaled.get(name.lower(), ""))

    def remainder(self, name: Node, of_helper: bool) -> Stat:
        return self.keep((stats.remainder(self.rule.scaled[name.lower()]),), of_helper)

    def stat_of(self, declared: Node, of_helper: bool) -> Stat:
        return self.keep(tuple(map(str, declared.children[0].children)), of_helper)

    def stat(self, name: Node, of_helper: bool) -> Value:
        """On the scale that rules expect."""
        value = self.score(name, of_helper)
        if not (stand_in := self.stand_in(name)):
            return value
        asm, found = self.asm, self.asm.scratch()
        asm.emit(ops.MULTIPLY, found, value.slot, asm.constant(stand_in.step))
        asm.emit(ops.ADD, found, found, asm.constant(stand_in.base))
        if stand_in.step > 1 and not of_helper:
            asm.emit(ops.ADD, found, found, self.remainder(name, False).slot)
        return Value(found, name=f"{value.name} as {self.rule.scaled[name.lower()]}")

    def modifier(self, name: Node, of_helper: bool) -> Value:
        value = self.game_score(name, of_helper)
        return self.look_up(in_play().scores.modifiers, value, f"{value.name} modifier")

    def game_score(self, name: Node, of_helper: bool) -> Value:
        """On the game's scale. A stat that is none of its scores counts as the roll for one."""
        scores, value = in_play().scores, self.score(name, of_helper)
        if self.stand_in(name) or not scores.becomes or any(map(scores.named, self.names_of(name))):
            return value
        return self.look_up(lookups.tabulated(scores.from_roll), value, value.name)

    def names_of(self, name: Node) -> list[str]:
        return list(map(str, self.declared_stat(name).children[0].children))

    def declared_stat(self, name: Node) -> Node:
        stand_in = self.stand_in(name)
        return self.rule.scores[stand_in.score] if stand_in else self.rule.find(name, "stat")

    def score(self, name: Node, of_helper: bool, declared: Node = None) -> Value:
        """As the creature has it. One that it lacks is asked for, or given its default, the first time."""
        declared = declared or self.declared_stat(name)
        asm, stat = self.asm, self.stat_of(declared, of_helper)
        default = declared.children[1] or parse("3d6", "expression")
        title = "save" if stat.names[0] == stats.of_save("save") else spoken(stat.names[0])
        if of_helper:
            self.asked_of_helper.setdefault(title, (self.part, name))
        value = Value(stat.slot, name=f"helper's {title}" if of_helper else title)
        known, answered, score = Label(), Label(), asm.scratch()
        asm.jump(known, ops.JUMP_IF_UNEQUAL, stat.known, asm.constant(0))
        scores = in_play().scores
        is_games = declared is self.rule.scores.get(stat.names[0])
        if stat.names[0] not in stats.fixed():
            offer = str(default.children[1]) if default.data == "dice" else self.rule.quote(default)
            offer = scores.rolled if is_games else offer
            self.program.questions.append(Question(stat.names[0], offer=offer, of_helper=of_helper))
            asm.emit(ops.ASK, score, len(self.program.questions) - 1, asm.constant(UNANSWERED))
            asm.jump(answered, ops.JUMP_IF_UNEQUAL, score, asm.constant(UNANSWERED))
        with self.copying(name, lets={}, of_helper=of_helper, no_dice="", quiet=True, for_score=True, label=value.name):
            given = self.value(default, "number")
            if is_games and scores.becomes:
                given = self.look_up(lookups.tabulated(scores.from_roll), given)
            asm.emit(ops.COPY, score, given.slot)
        asm.place(answered)
        asm.emit(ops.ADD, stat.slot, stat.slot, score)
        if stat.first != stat.slot:
            asm.emit(ops.ADD, stat.first, stat.first, score)
        asm.emit(ops.COPY, stat.known, asm.constant(1))
        if not of_helper and stat.names[0] not in stats.fixed():
            self._build_in(stat.names[0], Value(score))
        asm.note(Note("say", (f"{value.name} is ", ShownValue(stat.slot, "number"))))
        asm.place(known)
        return value

    def _build_in(self, name: str, score: Value) -> None:
        """A score that comes late changes no save's number until it moves."""
        for bonus in (each for each in score_bonuses.in_saves() if each.reads == name):
            held = self.keep((bonus.stat,), False)
            with self.asm.scratch_space():
                self.asm.emit(ops.ADD, held.slot, held.slot, self.look_up(bonus.amounts, score).slot)
            self.asm.emit(ops.COPY, held.known, self.asm.constant(1))


def spoken(name: str) -> str:
    return name.replace("_", " ")
