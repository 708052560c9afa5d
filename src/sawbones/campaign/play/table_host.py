"""The table as a `decisions.host.Host`: it rolls in the open, plays each rule in words, and keeps the log."""

from collections.abc import Collection, Iterable

from sawbones.campaign.play import attacking, casting, clock, giving_up, treatments, wounds
from sawbones.campaign.play.attack_host import AttackHost
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.snapshot import line_up
from sawbones.campaign.play.wounds import RuleEvent
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import aid, timeline
from sawbones.combat.decisions.battle import NOBODY, Battle, Fighter
from sawbones.combat.lineups import healers
from sawbones.combat.lineups.fights import Attempt
from sawbones.rules.machine import effects, slots
from sawbones.rules.machine.body import Body


class TableHost(AttackHost):
    def __init__(
        self, play: Play, including: Collection[int] = (), guest: Creature | None = None, reserves: bool = False
    ) -> None:
        """A side that plays itself needs `reserves`, so that those who are brought in can be attacked at once."""
        super().__init__(play, line_up(play, including, guest, reserves))
        self._creatures_made = play.table.creatures_made
        self.asks_for_actions = True  # whether the dice of a spell or a power may be real ones
        self._kept_off: set[tuple[int, int]] = set()  # attackers and targets, so that the log says it once
        self._cast: Body | None = None  # the actor's, with what was rolled once

    def fighter(self, creature: Creature) -> Fighter:
        if creature.id:
            return self.battle.fighters[self.lineup.numbers[creature.id]]
        return next(each for each in self.battle.fighters if self.creature(each.number) is creature)

    def arm(self, creatures: Iterable[Creature] | None = None) -> None:
        """Those who are about to act, or everyone."""
        fighters = self.battle.fighters if creatures is None else map(self.fighter, creatures)
        self.lineup.loadouts.arm([each.number for each in fighters])
        self.lineup.loadouts.let_conditions_alter_attacks()

    def save(self) -> None:
        """What the armed fighters must remember until their next go."""
        fight = self.play.table.fight
        for fighter in (each for each in self.battle.fighters if fight and each.routine_count):
            assert fight
            id_ = self.creature(fighter.number).id
            if fighter.has_had_a_go and id_ not in fight.have_had_a_go:
                fight.have_had_a_go.append(id_)
            fight.victims.pop(id_, None)
            if fighter.victim != NOBODY:
                hold = self.lineup.loadouts.abilities[fighter.number][fighter.hold].action.name
                fight.victims[id_] = self.creature(fighter.victim).id, hold

    def group(self, number: int) -> list[Creature]:
        """In the order they were added."""
        group = self.battle.groups[number]
        present = (each.number for each in self.battle.fighters[group.first : group.end] if each.present)
        return sorted(map(self.creature, present), key=lambda creature: creature.id)

    def work_out(self, battle: Battle, fighter: Fighter) -> None:
        self.lineup.loadouts.work_out(battle, fighter)

    work_out_fallen = work_out

    def pick(self, battle: Battle, count: int) -> int:
        return self.play.pick(count)

    def hit_points(self, fighter: Fighter) -> int:
        return self.creature(fighter.number).hp

    def start_go(self, battle: Battle, first: int, end: int) -> None:
        for place in range(first, end):
            for creature in self.group(battle.order[place]):
                clock.fire_due(self.play, creature, timeline.AID)
                self.refresh(self.lineup.numbers[creature.id])
                self.bring(battle, self.fighter(creature))

    def can_act(self, battle: Battle, fighter: Fighter) -> bool:
        return self.creature(fighter.number).can_act

    def come_to(self, battle: Battle, fighter: Fighter, moment: int, other: Fighter, sort: int) -> bool:
        creature = self.creature(fighter.number)
        if not creature.conditions:
            return False
        is_foiled = attacking.come_to(self.play, creature, moment, self.creature(other.number), sort)
        self.refresh(fighter.number)
        return is_foiled

    def waste(self, attacker: Fighter, target: Fighter, kept_off: bool) -> None:
        creature, foe = self.creature(attacker.number), self.creature(target.number)
        if not kept_off:
            self.play.say([creature, " attacks ", foe, " in vain."], True)
        elif (attacker.number, target.number) not in self._kept_off:
            self._kept_off.add((attacker.number, target.number))
            self.play.say([creature, " cannot touch ", foe, "."], True)

    def most_hit_points(self, fighter: Fighter) -> int:
        return self.creature(fighter.number).max_hp

    def hit_dice(self, battle: Battle, fighter: Fighter) -> int:
        return numbers.scores(self.creature(fighter.number), wanted=())["HD"]

    def can_affect(self, battle: Battle, actor: Fighter, action: int, target: Fighter) -> bool:
        caster, creature = self.creature(actor.number), self.creature(target.number)
        return casting.can_affect(self.play, caster, self.lineup.loadouts.actions[action], creature)

    def announce(self, battle: Battle, actor: Fighter, ability: int, count: int) -> None:
        creature, used = self.creature(actor.number), self.lineup.loadouts.abilities[actor.number][ability]
        self.spell = used.cast_as
        casting.announce(self.play, creature, used, [self.creature(each) for each in battle.picked[:count]])

    def begin_action(
        self, battle: Battle, actor: Fighter, ability: int, count: int, weakest: Fighter, d20: int, margin: int
    ) -> None:
        creature, used = self.creature(actor.number), self.lineup.loadouts.abilities[actor.number][ability]
        target = self.creature(weakest.number)
        event = RuleEvent(self.play, creature, action=used.action, asks_for_action=self.asks_for_actions)
        self._cast = casting.begin(event, (d20, margin, actor.hits), actor.hp_at_go, count, target)
        values = self._cast.values
        battle.most_targets, battle.fewest_targets = values[slots.MOST_TARGETS], values[slots.FEWEST_TARGETS]
        battle.hit_dice_in_all = values[slots.HIT_DICE_IN_ALL]
        self.refresh(actor.number)

    def affect(self, battle: Battle, actor: Fighter, action: int, target: Fighter, targets: int) -> None:
        assert self._cast
        event = RuleEvent(
            self.play,
            self.creature(target.number),
            actor=self.creature(actor.number),
            action=self.lineup.loadouts.actions[action],
            asks_for_action=self.asks_for_actions,
        )
        if self.lineup.loadouts.actions[action].whom == "whoever hits it":
            self.wield(event, target)
        casting.affect(event, self._cast, targets)
        self.refresh(target.number)

    def cure(self, battle: Battle, actor: Fighter, action: int, target: Fighter, probe: bool) -> bool:
        caster, creature = self.creature(actor.number), self.creature(target.number)
        applies = casting.cure(self.play, caster, self.lineup.loadouts.actions[action], creature, probe)
        self.refresh(target.number)
        return applies

    def healing_could_help(self, battle: Battle, fighter: Fighter) -> bool:
        patient = self.play.patient(self.creature(fighter.number))
        return effects.healing_could_help(patient.program, patient.body)

    def do_nothing(self, battle: Battle, fighter: Fighter) -> None:
        self.play.note_go(self.creature(fighter.number))
        self.play.say([self.creature(fighter.number), " does nothing."], True, gist=(" does nothing.", " do nothing."))

    def bring(self, battle: Battle, fighter: Fighter) -> None:
        """They are on the table already."""
        for id_ in range(self._creatures_made + 1, self.play.table.creatures_made + 1):
            creature = self.play.creature(id_)
            if (number := self.lineup.bring_in(creature, self.play.is_ally(creature))) != NOBODY:
                self.refresh(number)
        self._creatures_made = self.play.table.creatures_made

    def lose_spell(self, battle: Battle, actor: Fighter, ability: int, to_a_check: bool) -> None:
        caster, spell = self.creature(actor.number), self.lineup.loadouts.abilities[actor.number][ability].cast_as
        if to_a_check:
            self.lose_to_a_check(caster, spell)
        else:
            casting.lose(self.play, caster, spell)

    def let_go(self, battle: Battle, caster: Fighter) -> None:
        casting.let_go(self.play, self.creature(caster.number))
        self.refresh(caster.number)

    def give_up(self, battle: Battle, side: int, surrenders: bool) -> None:
        numbers_ = range(battle.sides[side].first, battle.sides[side].end)
        giving_up.give_up(self.play, [self.creature(number) for number in numbers_], flee=not surrenders)
        wounds.lose_givers(self.play, self.play.creatures)
        for number in numbers_:
            self.refresh(number)

    def skill(self, battle: Battle, patient: Fighter, helper: Fighter) -> int:
        return healers.skill(self.creature(helper.number), self.play.rule_of(self.creature(patient.number)))

    def treat(self, battle: Battle, patient: Fighter, helper: Fighter) -> int:
        play, creature, healer = self.play, self.creature(patient.number), self.creature(helper.number)
        program, now = play.patient(creature).program, play.table.clock
        for name in (program.treatments[at].name for at in aid.treatments_to_try(program)):
            treatment = treatments.usable(play, creature, healer, name)
            if treatment and aid.can_start(treatment.takes, battle.round_seconds, True):
                attempt = Attempt(patient=creature.id, helper=healer.id, treatment=name, started=now, ends=now)
                treatments.start(play, attempt, treatment)
                self.refresh(patient.number)
                return treatment.takes
        return aid.NO_USE

    def finish_off(self, battle: Battle, fighter: Fighter) -> None:
        wounds.finish_off(self.play, self.creature(fighter.number))
        self.refresh(fighter.number)
