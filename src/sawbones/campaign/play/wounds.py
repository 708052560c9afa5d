"""Plays a creature's death rule at the table: answers the machine's dice and choices, and records what came of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from sawbones import limits
from sawbones.campaign.facts.kinds import Aid, Blow, Looks, RulePlayed, Struck, Turn, sight
from sawbones.campaign.facts.mentions import is_seen
from sawbones.campaign.play.d20 import edge_of, has_secret_edge
from sawbones.campaign.play.play import Play, Several, Wording
from sawbones.campaign.play.telling import Telling
from sawbones.campaign.state import Question
from sawbones.combat.creatures.creature import Condition, Creature, Milestone
from sawbones.combat.creatures.numbers import as_seen
from sawbones.combat.creatures.patient import Patient
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.rules import Rule
from sawbones.rules.explain.narration import tell
from sawbones.rules.machine import effects, events, interpreter, ops, rolls, slots
from sawbones.rules.machine.program import IDLE, Action, Program, ShownValue
from sawbones.text.plurals import singular
from sawbones.text.sentences import capital, signed

_LOWEST_SCORE, _HIGHEST_SCORE = -20, 100
_SMALL_WORDS = {"a", "an", "and", "of", "s", "the"}


@dataclass
class RuleEvent:
    """One event for one creature. Start the event on `patient.body`, then call `finish`."""

    play: Play
    creature: Creature
    helper: Creature | None = None
    treatment: str = ""
    blow: Blow | None = None
    secret: bool = False  # a secret condition set it off
    actor: Creature | None = None  # who strikes it, or uses an action on it
    action: Action | None = None
    asks_for_action: bool = True  # whether that action's own dice may be real ones
    others: tuple[Rule, ...] = ()  # further files to link
    offered: bool = False
    leads_on: bool = False  # its dice are an actor's, and what they do is told of the targets

    def __post_init__(self) -> None:
        self.rule_key = self.play.rule_key(self.creature)
        self.patient: Patient = self.play.patient(
            self.creature, [*self.others, *([self.action.source] if self.action else [])]
        )
        if self.actor:
            self.patient.meet(self.actor)
        self.body = self.patient.body
        self.now, self.in_fight = self.play.table.clock, self.play.table.fight is not None
        self.told = self._new_telling()
        self._is_wounded = False
        self._second_die = 0  # thrown before the rule has asked for it
        self._saves: list[str] = []
        self._brought: list[tuple[int, int, str]] = []  # how many, for how long, and their stat line

    def _new_telling(self) -> Telling:
        play, creature = self.play, self.creature
        return Telling(play.is_ally(creature), play.table.options.players_see_timers, play.shows_hp(creature))

    @property
    def program(self) -> Program:
        return self.patient.program

    def finish(self) -> None:
        creature = self.creature
        before = creature.model_copy(update={"stats": dict(creature.stats)})
        self._drive()
        if self.blow and not self._is_wounded and not self.told.text:
            self.told.add("takes no damage")
        self.patient.save()
        if self.helper:
            self.patient.part_from(self.helper)
        creature.fell_under = self.rule_key if effects.is_down_by_rule(self.program, self.body) else ""
        if creature.state != "dead":
            self.told.ended(before.distinct_conditions, creature.distinct_conditions)
            if creature.can_act and not before.can_act:
                self.told.add("can act again", public=self.told.of_ally)
                self._yield_if_beaten(before)
            if self.treatment and self.told.text and creature.state == "dying" and creature == before:
                self.told.add("still dying")
        is_care = self.treatment or (self.action and self.action.whom in ("friends", "itself"))
        if is_care and (before.state == "dead" or _missing(before.conditions, creature.conditions)):
            self.play.note_tended(before)
        looks = self._looks(before)
        shown = self.told.shown(looks, self.leads_on, creature.hp > before.hp)
        turns = self._milestones(before, noticed=bool(shown[0] or looks))
        if self.told.text:
            gained = dict.fromkeys(map(_in_a_sentence, _missing(creature.conditions, before.conditions)))
            self._record(turns, shown, looks, self.told.gist(gained))
        self.play.unfinished = ""
        for count, seconds, line in self._brought:
            self.play.hooks.bring(self.play, creature, count, seconds, line)
        has_fallen = _holds_on(before) and not _holds_on(creature)
        lose_givers(self.play, self.play.creatures if has_fallen else [creature])

    def _yield_if_beaten(self, before: Creature) -> None:
        """A foe who comes round after losing a fight has had enough, unless it is one that always gets up."""
        creature = self.creature
        was_beaten = before.state != "dead" and before.fell_under and creature.defeated
        is_foe = creature.standing.is_active and not self.play.is_ally(creature)
        is_in_fight = self.play.table.fight and creature.id in self.play.table.fight.joined
        if was_beaten and is_foe and not is_in_fight and not creature.powers.finished_as:
            creature.standing = Standing.SURRENDERED
            self.told.add("surrenders")

    def _record(self, turns: list[Turn], shown: tuple[str, str], looks: Looks, gist: str) -> None:
        play = self.play
        if not self.creature.id:  # a caster whom the referee did not name
            play.say(f"{capital(self.told.text)}.")
            return
        aid = Aid(treatment=self.treatment, by=play.who(self.helper) if self.helper else None)
        fact = RulePlayed(
            who=play.who(self.creature),
            told=self.told.text,
            gist="" if gist == self.told.text else gist,
            shown=shown[0],
            shown_gist="" if shown[1] == shown[0] else shown[1],
            looks=looks,
            turns=turns,
            blow=self.blow,
            aid=aid if self.treatment else None,
            saves=self._saves,
            cause_seen=self.creature.cause if self.told.cause_seen else "",
        )
        play.record(fact)
        self._saves = []

    def _looks(self, before: Creature) -> Looks:
        creature = self.creature
        if creature.standing is Standing.POSSUM and not self.play.is_ally(creature):
            return ""
        if creature.state == "dead":
            return "dies" if before.state != "dead" else ""
        if creature.standing is Standing.FLED and before.standing is not Standing.FLED:
            return "flees"
        if creature.can_act == before.can_act:
            return ""
        return "gets up" if creature.can_act else "falls"

    def _drive(self) -> None:
        program, body, play = self.program, self.body, self.play
        while (stop := interpreter.run(program, body)) != ops.STOP:
            if stop == ops.FULL:
                raise too_many(self.creature)
            at = interpreter.waiting_on(program, body)
            if stop == ops.NOTE and program.notes[at].role == "wound":
                self._wound()
            elif stop == ops.NOTE and program.notes[at].role == "bring":
                words = program.notes[at].words
                count, seconds = (body.values[each.slot] for each in words[:2] if isinstance(each, ShownValue))
                self._brought.append((count, seconds, tell(program, body, words[2:])))
            elif stop == ops.NOTE:
                note = program.notes[at]
                seen = all(map(self._players_may_roll, note.rolls))
                self.told.note(program, body, note, seen, self._is_secret())
                play.unfinished = f"{self.creature.name}: {self.told.text}"
            elif stop == ops.ROLL:
                self._roll(at)
            elif stop == ops.ASK:
                self._ask(at)
            else:
                self.offered = True

    def _wound(self) -> None:
        """The damage is about to come off. What has been told so far led up to it."""
        play, values = self.play, self.body.values
        if self.told.text:
            self._record([], self.told.shown("", leads_on=True), "", self.told.gist(()))
            self.told = self._new_telling()
        by = play.who(self.actor) if self.actor and self.actor.id else None
        blow = self.blow or Blow(damage=0, type=self.program.texts[values[slots.DAMAGE_TYPE]], by=by)
        self.blow, self._is_wounded = blow.model_copy(update={"damage": values[slots.DAMAGE]}), True
        play.record(Struck(who=play.who(self.creature), blow=self.blow, hp=values[slots.HP]))

    def _roll(self, at: int) -> None:
        """With a secret edge, players roll the dice that they expect, whether one or two are needed."""
        spec, creature = self.program.rolls[at], self.creature
        if not (spec.test and has_secret_edge(creature, spec.test)):
            total = self._throw(at)
        elif spec.is_second:
            total = self._second_die or self._throw(at, is_secret=True)
        else:
            total, expects_two = self._throw(at), edge_of(as_seen(creature), spec.test, spec.granted)
            self._second_die = self._throw(at + 1) if expects_two else 0
        interpreter.answer(self.program, self.body, total)

    def _throw(self, at: int, is_secret: bool = False) -> int:
        spec, name = self.program.rolls[at], self._name_of_roll(at)
        label = f"{name} ({self.helper.name} is helping)" if self.helper else name
        real = self.play.has_real_dice(self.creature, self.helper) and not is_secret
        seen = self._players_may_roll(at) and not is_secret
        spec = replace(spec, expression=rolls.wanted(self.program, self.body))
        owner = self.creature if self.creature.id else None
        if spec.of_action and not self.asks_for_action:
            total = self.play.roll_unasked(spec.expression, label, owner)
        else:
            total = self.play.roll(spec.expression, label, real, seen, owner, [self.creature, self.helper])
        self._saves += [spec.save] if spec.save and self.action and not spec.is_second else []
        self.told.rolled(at, spec, name, total, seen)
        return total

    def _name_of_roll(self, at: int) -> str:
        spec = self.program.rolls[at]
        label = spec.label
        if spec.place:
            label = capital(label.replace("{place}", self.program.texts[self.body.values[spec.place]]))
        return label or capital(self.action.name if self.action else self.treatment) or self.program.title

    def _is_secret(self) -> bool:
        """Whether the steps are a secret condition's own doing. A treatment is given in plain sight."""
        at, body = self.body.current, self.body
        in_secret = 0 <= at < body.count and self.program.kinds[body.conditions[at].kind].secret
        return self.secret or (in_secret and not self.treatment)

    def _is_players(self) -> bool:
        involved = [each for each in (self.creature, self.helper) if each]
        return any(map(self.play.is_ally, involved)) and all(map(is_seen, involved)) and not self._is_secret()

    def _players_may_roll(self, at: int) -> bool:
        spec = self.program.rolls[at]
        hidden_timer = spec.sets_timer and not self.play.table.options.players_see_timers
        # Of a foe's spell or power they roll only the save. Its other dice would give away its name and strength.
        is_foes = spec.of_action and not spec.save and self.actor is not None and not self.play.is_ally(self.actor)
        return self._is_players() and not (spec.secret or hidden_timer or is_foes)

    def _ask(self, at: int) -> None:
        question, play = self.program.questions[at], self.play
        if question.options:
            default = self.body.values[self.program.code[self.body.pc - 1].target]
            text, for_player = f"{self.creature.name}: {question.text}", question.for_player and self._is_players()
            damage = self.body.values[slots.DAMAGE] if self.blow and not self._is_wounded else 0
            if damage > 0 and (play.shows_hp(self.creature) or not for_player):
                text += f" ({damage} damage)"
            picked = play.choose(text, list(question.options), default, for_player, [self.creature, self.helper])
            interpreter.answer(self.program, self.body, picked)
            return
        owner = self.helper if question.of_helper else self.creature
        if owner is None or play.is_ally(owner) or play.has_real_dice(owner):
            text = f"What is {owner.name if owner else 'the helper'}’s {question.text}?"
            offer = f"{'Roll' if question.offer[0].isdigit() else 'Use'} {question.offer.replace('-', '−')}"
            score = play.ask(Question(kind="score", text=text, low=_LOWEST_SCORE, high=_HIGHEST_SCORE, default=offer))
            if score is not None:
                interpreter.answer(self.program, self.body, score)

    def _milestones(self, before: Creature, noticed: bool) -> list[Turn]:
        """Adds to the creature's history, which is printed for its player and so holds no secret."""
        creature = self.creature
        turns: list[Turn] = []
        found = []
        if not creature.can_act and creature.state != "up" and creature.fell_under and not before.fell_under:
            turns.append("fall")
            found.append(Milestone(at=self.now, kind="fell", text=f"Fell at {signed(creature.hp)} hit points"))
        if before.state == "dead" and creature.state != "dead":
            found.append(Milestone(at=self.now, kind="saved", text="Brought back from the dead"))
        if before.state == "dying" and creature.state in ("up", "down"):
            turns.append("saved")
            text = f"Saved by {self.helper.name}" if self.helper else "Pulled through"
            found += [Milestone(at=self.now, kind="saved", text=text)] if noticed else []
        lasting = [each for each in _missing(creature.conditions, before.conditions) if each.lasting]
        injuries = [each.label for each in lasting if not each.secret]
        for name, score in creature.stats.items():
            if score < before.stats.get(name, creature.block.stats.get(name, score)):
                injuries.append(f"{name} down to {score}")
        if creature.level < before.level:
            injuries.append(f"Drained to level {creature.level}")
            if self.play.table.fight:
                self.play.table.fight.drained.setdefault(creature.id, before.level)
        if lasting or injuries:
            turns.append("injury")
            found += [Milestone(at=self.now, kind="injured", text=text) for text in injuries]
        if creature.state == "dead" and before.state != "dead":
            turns.append("death")
            text = f"Died: {creature.cause}" if self.told.cause_seen else "Died"
            found.append(Milestone(at=self.now, kind="died", text=text))
        creature.history += found
        return turns


def lose_givers(play: Play, creatures: list[Creature]) -> None:
    """Tells each the first of its conditions whose giver has fallen. The end of that event tells the next."""
    for creature in [each for each in creatures if each.conditions and each.id]:
        for at, condition in enumerate(creature.conditions):
            giver = condition.giver
            if not giver or (giver != play.letting_go and _holds_on(play.creature(giver))):
                continue
            event = RuleEvent(play, creature, secret=condition.secret)
            if effects.awaits_giver(event.program, event.body.conditions[at]):
                events.lose_giver(event.program, event.body, at, event.now, event.in_fight)
                event.finish()
                play.released.append(creature.id)
                break


def _holds_on(giver: Creature) -> bool:
    return giver.can_act and giver.standing in (Standing.ACTIVE, Standing.POSSUM)


def _missing(these: list[Condition], from_those: list[Condition]) -> list[Condition]:
    left = [(each.name, each.place, each.ends) for each in from_those]
    missing = []
    for condition in these:
        if (condition.name, condition.place, condition.ends) in left:
            left.remove((condition.name, condition.place, condition.ends))
        else:
            missing.append(condition)
    return missing


def heal(play: Play, creature: Creature, amount: int, resting: bool = False) -> None:
    healed = f" is healed for {amount}.", f" are healed for {amount}."
    if not resting:
        play.say([creature, healed[0]], play.shows_hp(creature), gist=healed)
    event, before = RuleEvent(play, creature), creature.hp
    entry = event.program.on_rest if resting else event.program.on_healing
    events.heal(event.body, entry, event.now, event.in_fight, amount)
    event.finish()
    if resting or creature.state == "dead":
        return
    if creature.hp == before:
        play.say([creature, " gains nothing."], gist=(" gains nothing.", " gain nothing."))
    else:
        play.say([creature, f" is at {signed(creature.hp)} of {creature.max_hp} hit points."], gist=healed)


def override(
    play: Play, creature: Creature, change: Callable[[RuleEvent], None] = lambda _: None, others: tuple[Rule, ...] = ()
) -> None:
    """After the referee has changed something: let the rule notice, and work out the creature's state again."""
    event = RuleEvent(play, creature, others=others)
    events.begin(event.body, event.program.on_change, event.now, event.in_fight)
    change(event)
    event.finish()


def kill(play: Play, creature: Creature, cause: str, secret: bool = False) -> None:
    secret = secret or _names_the_hidden(play, cause)

    def die(event: RuleEvent) -> None:
        event.body.dead, event.body.cause, event.body.pc = True, event.patient.text(cause), IDLE
        event.told.dies(f"dies ({cause})", secret)

    override(play, creature, die)


def _names_the_hidden(play: Play, text: str) -> bool:
    """Whether the referee's words hold one that only a hidden creature has in its name."""

    def words(name: str) -> set[str]:
        return {singular(word) for word in re.findall(r"[^\W\d]+", name.casefold())} - _SMALL_WORDS

    hidden = words(" ".join(each.name for each in play.creatures if each.hidden))
    shown = words(" ".join(each.name for each in play.creatures if not each.hidden))
    return not words(text).isdisjoint(hidden - shown)


def finish_off(play: Play, creature: Creature) -> None:
    kill(play, creature, creature.powers.finished_as or "finished off")


def afflict(play: Play, creature: Creature, condition: Condition) -> None:
    """Give a condition of the referee's own. It replaces one of the same name."""
    others = [each for each in creature.conditions if each.rule or each.name != condition.name]
    if len(others) >= limits.CONDITIONS:
        raise too_many(creature)
    could_act = creature.can_act
    creature.conditions = [*others, condition]
    span = "" if condition.ends is None else f" for {play.spell(condition.ends - play.table.clock)}"
    told = f": {_in_a_sentence(condition)}"
    seen: Wording = []
    if play.is_ally(creature) and not condition.secret:
        seen = [Several([creature], f"{told}.", f"{told}.")]
    elif condition.helpless and could_act:
        seen = [Several([creature], *sight("falls"))]
    words = f"{told}{span}."
    play.say([creature, words], seen, gist=(words, words))
    override(play, creature)


def _in_a_sentence(condition: Condition) -> str:
    return condition.label[:1].lower() + condition.label[1:]


def too_many(creature: Creature) -> Refusal:
    return Refusal(f"{creature.name} cannot have more than {limits.CONDITIONS} conditions at once. Cure some first.")
