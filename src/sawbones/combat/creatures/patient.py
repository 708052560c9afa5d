"""Carries a creature, whose state is kept by name, into the machine's numbers and back."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sawbones.combat.creatures import numbers, spells
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.creatures.gear import armour
from sawbones.combat.creatures.standing import Standing
from sawbones.combat.stats import classes
from sawbones.rules import Rule
from sawbones.rules.games.stats import fixed, is_hidden
from sawbones.rules.machine import effects, slots
from sawbones.rules.machine.body import NEVER, Body, load_scores, new_body, score_name
from sawbones.rules.machine.body import Condition as Slot
from sawbones.rules.machine.modifiers import Modifier, merged
from sawbones.rules.machine.program import Action, Kind, Loss, Program, Shared, Stat
from sawbones.rules.programs import program_of
from sawbones.text.durations import ROUND
from sawbones.text.sentences import capital


class Patient:
    """A creature under a rule. `body.conditions` starts in the order of `creature.conditions`."""

    def __init__(
        self,
        creature: Creature,
        rule: Rule,
        round_seconds: int = ROUND,
        narrated: bool = True,
        shared: Shared = (),
        others: Iterable[Rule] = (),
    ) -> None:
        """`others` are the files of any actions that are about to be done by it or to it."""
        self.creature, self.rule = creature, rule
        self.powers = creature.powers.all
        linked = {*others, *(each.source for each in creature.conditions if each.source)}.difference(self.powers)
        self.others = tuple(sorted(linked, key=lambda each: (each.name, each.settings, each.text)))
        self.program: Program = program_of(rule, round_seconds, narrated, shared, self.powers, self.others)
        self._strangers: dict[int, Condition] = {}
        self._scores = numbers.for_rules(creature, self.program.stats.values()) | {
            f"#{tag}": 1 for tag in self.program.tags
        }
        body = self.body = new_body(self.program, creature.hp, creature.max_hp, self._scores)
        self._loaded = body.values.copy()
        _add_adjustments(body, self.program.stats, creature)
        for counter in self.program.counters:
            body.values[counter.slot] = creature.counters.get(counter.name, 0)
        body.values[slots.FELL_AT] = creature.fell_at
        body.values[slots.FIGHT_ENDED_AT] = _or_never(creature.fight_ended_at)
        body.dead, body.count = creature.state == "dead", len(creature.conditions)
        if body.dead:
            body.cause, body.values[slots.DIED_AT] = self.text(creature.cause), creature.died_at
        for at, condition in enumerate(creature.conditions):
            kind, place = self._kind(condition), self.text(condition.place)
            if slot := self.program.caster_levels.get(kind):
                body.values[slot] = max(body.values[slot], condition.caster_level)
            repeats = condition.repeats if self.program.kinds[kind].every else None
            body.conditions[at] = Slot(
                kind, place, _or_never(condition.ends), _or_never(repeats), giver=condition.giver
            )
        body.values[slots.MAX_HP_CHANGE] = creature.max_hp_change
        if creature.max_hp_change or self.program.changes_max_hp:
            effects.follow_max_hp(self.program, body)  # the referee may have given a condition, or taken one off

    def _kind(self, condition: Condition) -> int:
        kinds = self.program.kinds
        if condition.source or condition.rule == self.rule.name:
            for at, kind in enumerate(kinds):
                if (kind.name, kind.source) == (condition.name, condition.source):
                    return at
        # The referee's own, or one from an earlier rule: it keeps its effects and its end, and has no steps.
        kind = Kind("", condition.label, condition.modifiers, condition.helpless, lasting=condition.lasting)
        kind.is_prosthesis = bool(condition.makes_up_for)
        kind.of_rule = bool(condition.rule) and not condition.source
        self._strangers[len(kinds)] = condition
        self.program = replace(self.program, kinds=[*kinds, kind])
        return len(kinds)

    def action(self, wanted: Action) -> Action:
        """As this program has it."""
        return next(each for each in self.program.actions if each.identity == wanted.identity)

    def text(self, words: str) -> int:
        """The number that stands for a place, a cause or a type of damage, even one that the rule does not know."""
        program = self.program
        known = [text.lower() for text in program.texts]
        if words.lower() in known:
            return known.index(words.lower())
        self.program = replace(program, texts=[*program.texts, words], loss_of_text=[*program.loss_of_text, -1])
        return len(known)

    def meet(self, helper: Creature | None) -> None:
        lend(self.body, self.program, helper)

    def resumed(self, treatment: str, wound: str) -> tuple[int, int] | None:
        """An attempt's place among the treatments, and the kind of its wound or -1. None if the rule lacks it."""
        names = [each.name for each in self.program.treatments]
        labels = [each.label for each in self.creature.conditions]
        if treatment not in names:
            return None
        return names.index(treatment), self.body.conditions[labels.index(wound)].kind if wound in labels else -1

    def part_from(self, helper: Creature) -> None:
        """The helper keeps any score that had to be asked for or rolled."""
        scores = numbers.for_rules(helper)
        missing = {
            key: stat for key, stat in self.program.helper_stats.items() if score_name(stat, scores) not in scores
        }
        _keep_scores(self.body, missing, helper, scores)

    def label(self, slot: Slot) -> str:
        label, place = self.program.kinds[slot.kind].label, self.program.texts[slot.place]
        if slot.kind in self._strangers:
            return label
        label = label.replace("{place}", place) if "{place}" in label or not place else f"{label} ({place})"
        for counter in self.program.counters if "{" in label else ():
            label = re.sub(rf"(?i)\{{{counter.name}\}}", str(self.body.values[counter.slot]), label)
        return capital(label)

    def save(self) -> None:
        """Write the body back to the creature."""
        creature, program, body = self.creature, self.program, self.body
        creature.hp, creature.max_hp = body.values[slots.HP], body.values[slots.MAX_HP]
        if touched := {key: stat for key, stat in program.stats.items() if self._is_touched(stat)}:
            _keep_scores(body, touched, creature, self._scores | creature.stats)
        self._loaded = body.values.copy()
        self._keep_items()
        if (level := program.stats.get("level")) and body.values[level.slot] != body.values[level.first]:
            change_level(creature, max(0, body.values[level.slot]))
        if body.flees and creature.standing.is_active:
            creature.standing = Standing.FLED
        counters = creature.counters | {counter.name: body.values[counter.slot] for counter in program.counters}
        creature.counters = {name: count for name, count in counters.items() if count}
        creature.fell_at = body.values[slots.FELL_AT]
        creature.fight_ended_at = _or_none(body.values[slots.FIGHT_ENDED_AT])
        creature.conditions = [self._condition(body.conditions[at]) for at in range(body.count)]
        creature.modifiers, creature.max_hp_change = self._modifiers(), body.values[slots.MAX_HP_CHANGE]
        if not body.dead:
            creature.cause = ""
            creature.state = (
                "dying" if effects.is_dying(program, body) else "up" if effects.can_act(program, body) else "down"
            )
        elif creature.state != "dead":
            creature.state, creature.cause = "dead", program.texts[body.cause]
            creature.conditions = [condition for condition in creature.conditions if condition.lasting]

    def _is_touched(self, stat: Stat) -> bool:
        now, loaded = self.body.values, self._loaded
        return (
            now[stat.slot] != loaded[stat.slot]
            or now[stat.known] != loaded[stat.known]
            or bool(self.creature.adjustments)
        )

    def _modifiers(self) -> list[Modifier]:
        if not self.body.count:
            return []
        program, held = self.program, [self.body.conditions[at] for at in range(self.body.count)]
        losses = sorted({effects.loss_of(program, each) for each in held} - {-1})
        givers: list[Kind | Loss] = [program.kinds[each.kind] for each in held]
        givers += [program.losses[at] for at in losses]
        return merged(each for giver in givers for each in giver.modifiers)

    def _keep_items(self) -> None:
        creature = self.creature
        for key, stat in self.program.stats.items():
            if key.startswith("#") and (change := self.body.values[stat.slot] - self._scores.get(key, 0)):
                name = key[1:]
                stack = next(iter(armour.plain_shields(creature)), name) if name == "shield" else name
                left = max(creature.items.get(stack, 0), name in creature.block.tags) + change
                if name == "shield" and self.body.values[stat.slot] <= 0:
                    # The rule's own condition says what the loss costs, so what was counted stays counted.
                    creature.outfit.shield = int(armour.shield(creature) > 0 and not armour.magic_shield(creature))
                creature.block.tags = [tag for tag in creature.block.tags if tag != name]
                creature.items = {item: count for item, count in (creature.items | {stack: left}).items() if count > 0}

    def _condition(self, slot: Slot) -> Condition:
        if slot.kind in self._strangers:
            return self._strangers[slot.kind].model_copy(update={"giver": slot.giver})
        kind, loss = self.program.kinds[slot.kind], effects.loss_of(self.program, slot)
        lost = self.program.losses[loss].modifiers if loss >= 0 else []
        level = self.program.caster_levels.get(slot.kind)
        return Condition(
            name=kind.name,
            label=self.label(slot),
            rule=(kind.source or self.rule).name,
            source=kind.source,
            place=self.program.texts[slot.place],
            ends=_or_none(slot.ends),
            repeats=_or_none(slot.repeats),
            helpless=kind.helpless,
            deadly=kind.deadly,
            lasting=kind.lasting,
            secret=kind.secret,
            caster_level=self.body.values[level] if level else 0,
            giver=slot.giver,
            modifiers=merged([*kind.modifiers, *lost]),
        )


def change_level(creature: Creature, level: int) -> None:
    """By a rule's doing. One who is drained loses the spells that no longer fit, and is halfway through the level."""
    if level < creature.level:
        creature.spells = [each.name for each in spells.memorised(creature) if each.least_level <= level]
        if kind := classes.of(creature.block):
            least, most = kind.xp_on_reaching(level), kind.xp_for(level + 1) or 0
            creature.xp = (least + most) // 2
    creature.level = level


def lend(body: Body, program: Program, helper: Creature | None) -> None:
    """Puts a helper's scores where the patient's rule reads them."""
    stats = program.helper_stats
    load_scores(body, stats, numbers.for_rules(helper, stats.values()) if helper and stats else {})
    if helper:
        _add_adjustments(body, program.helper_stats, helper)


def _or_never(time: int | None) -> int:
    return NEVER if time is None else time


def _or_none(time: int) -> int | None:
    return None if time == NEVER else time


def _add_adjustments(body: Body, stats: dict[str, Stat], creature: Creature) -> None:
    for stat in stats.values() if creature.adjustments else ():
        body.values[stat.slot] += creature.adjustments.get(score_name(stat, creature.adjustments), 0)
        body.values[stat.first] = body.values[stat.slot]


def _keep_scores(body: Body, stats: dict[str, Stat], creature: Creature, scores: dict[str, int]) -> None:
    for stat in stats.values():
        if stat.names[0].startswith("#") or stat.names[0] in fixed() or is_hidden(stat.names[0]):
            continue  # worked out, and never stored
        name, value = score_name(stat, scores | creature.adjustments), body.values[stat.slot]
        if not body.values[stat.known]:
            if value:
                creature.adjustments[name] = value
            else:
                creature.adjustments.pop(name, None)
        elif scores.get(name) != value:
            creature.stats[name] = value
            creature.block.stats.setdefault(name, body.values[stat.first] - creature.adjustments.pop(name, 0))
