"""What rest gives one creature, with the party or in the roster."""

from sawbones.campaign.play import casting, clock, wounds
from sawbones.campaign.play.play import Play
from sawbones.campaign.town import recovery
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import resting
from sawbones.rules import games
from sawbones.rules.machine import slots
from sawbones.rules.machine.modifiers import NO_REST
from sawbones.text.durations import DAY
from sawbones.text.sentences import listed, signed


class Healing:
    def __init__(self, play: Play, asks_for_dice: bool) -> None:
        self.play, self.asks_for_dice, self.rules = play, asks_for_dice, games.in_play().rest

    def for_a_day(self, creature: Creature, label: str = "a day’s rest") -> bool:
        """True if rest has nothing more to do for them."""
        play = self.play
        if not recovery.can_rest(creature):
            return True
        hurt = resting.is_hurt(creature.hp, creature.max_hp) and not numbers.has(creature, NO_REST)
        before = None if hurt else creature.model_copy(deep=True)
        clock.count_timer(play)
        wounds.heal(play, creature, self._roll(creature, self.rules.each_day, label) if hurt else 0, resting=True)
        return creature == before

    def for_part_of_a_day(self, creature: Creature, rested: int, is_fed: bool = True) -> None:
        """It gives what a night does, or else a breather. A rule's "when resting" waits for the game's longest rest."""
        rules = self.rules
        is_a_night = rested >= rules.night and bool(rules.night_heals) and is_fed
        if is_a_night and not rules.day_heals:
            self.for_a_day(creature, "a night’s rest")
        elif is_a_night:
            self._mend(creature, rules.night_heals, "a night’s rest")
        elif rested >= rules.breather and rules.breather_heals and creature.can_act:
            self._mend(creature, rules.breather_heals, "a breather")

    def _roll(self, creature: Creature, dice: str, label: str) -> int:
        return self.play.roll(dice, label, self.asks_for_dice and self.play.has_real_dice(creature), False, creature)

    def _mend(self, creature: Creature, dice: str, label: str) -> None:
        is_able = recovery.can_rest(creature) and creature.state != "dying" and not numbers.has(creature, NO_REST)
        if not (is_able and resting.is_hurt(creature.hp, creature.max_hp)):
            return

        def mend(event: wounds.RuleEvent) -> None:
            event.body.values[slots.HP] = hp

        hp = resting.mended(creature.hp, creature.max_hp, self._roll(creature, dice, label))
        wounds.override(self.play, creature, mend)

    def regain_scores(self, creature: Creature, began: int) -> None:
        regained = recovery.scores_to_come(self.play, creature)
        if regained and self.play.table.clock >= recovery.scores_due(self.play, creature, began):
            creature.stats |= regained
            wounds.override(self.play, creature)
            told = listed(f"{name} {score}" for name, score in regained.items())
            self.play.say([creature, f" is back to {told}."], self.play.is_ally(creature))


def tell(play: Play, creature: Creature, before: int) -> None:
    if creature.state != "dead" and creature.hp > before:
        play.say(
            [creature, f" heals: {signed(before)} → {signed(creature.hp)} hit points."],
            play.shows_hp(creature),
            gist=(" heals.", " heal."),
        )


def pass_a_day_in_the_roster(play: Play, creature: Creature) -> bool:
    """A stay there is one long rest, wherever the party is. True if more days would do nothing for them."""
    healing = Healing(play, asks_for_dice=False)
    play.hp_before_resting.setdefault(creature.id, creature.hp)
    is_done = healing.for_a_day(creature)
    _wake(healing, creature)
    return is_done and not recovery.scores_to_come(play, creature)


def end_a_stay_in_the_roster(play: Play, creature: Creature) -> None:
    healing = Healing(play, asks_for_dice=False)
    play.hp_before_resting.setdefault(creature.id, creature.hp)
    healing.for_part_of_a_day(creature, (play.table.clock - creature.in_roster_since) % DAY)
    _wake(healing, creature)


def _wake(healing: Healing, creature: Creature) -> None:
    rested = healing.play.table.clock - creature.in_roster_since
    if rested >= healing.rules.night and not numbers.has(creature, NO_REST):
        casting.recover(healing.play, creature)
    healing.regain_scores(creature, creature.in_roster_since)
