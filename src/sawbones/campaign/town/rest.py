"""Resting, day by day."""

from sawbones import limits
from sawbones.campaign.facts.kinds import Rested
from sawbones.campaign.play import casting, clock
from sawbones.campaign.play.play import Play
from sawbones.campaign.town import bodies, healing, recovery, state
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import resting, timeline
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.rules.machine.modifiers import NO_REST
from sawbones.text.durations import DAY
from sawbones.text.sentences import listed


class _Rest:
    def __init__(self, play: Play, asks_for_dice: bool) -> None:
        if play.table.fight:
            raise Refusal('Nobody can rest in a fight. "end" ends it.')
        self.play, self.healing, self.start = play, healing.Healing(play, asks_for_dice), play.table.clock
        self.before = {creature.id: creature.hp for creature in play.creatures}
        self.spared: set[int] = set()
        self.unchanged: dict[int, Creature] = {}
        self.settled: set[int] = set()  # those whom the last day left as they were
        self.whole = True
        self.rules = games.in_play().rest
        self.hungry: set[int] = set()  # in the last night
        self.slept: set[int] = set()  # for some night of it
        self.bill = None
        if state.seen(play).in_care:
            from sawbones.campaign.town.care import Bill  # the kit is slow to import

            self.bill = Bill(play)
        self.last_chances: list[tuple[Creature, int]] = []
        if play.asks and bodies.whereabouts(play):
            from sawbones.campaign.town import services

            self.last_chances = services.last_chances(play)

    @property
    def resters(self) -> list[Creature]:
        """Those in the roster are on a rest of their own."""
        return [each for each in self.play.creatures if not each.is_in_roster]

    def _stops_for_the_dead(self, until: int) -> bool:
        """Asks before the last chance to raise someone goes by."""
        lost = [(creature, last) for creature, last in self.last_chances if last < until]
        if not lost:
            return False
        self.last_chances = [each for each in self.last_chances if each[1] >= until]
        who, last = listed(creature.name for creature, _ in lost), self.play.when(min(last for _, last in lost))
        options = ["Stop while there is time", "Let the time pass"]
        return self.play.choose(f"The temple can raise {who} only until {last}.", options) == 0

    def wait(self, seconds: int) -> None:
        self.whole = self.whole and not self._stops_for_the_dead(self.play.table.clock + seconds)
        self.whole = self.whole and clock.pass_time(self.play, seconds, True, self.spared)

    def pass_a_day(self) -> None:
        play, dawn = self.play, resting.next_day(self.play.table.clock)
        start = play.table.clock
        self.wait(dawn - start)
        if play.table.clock < dawn:
            self._end_part_of_a_day(play.table.clock - start)
        self.settled = set()
        if play.table.clock == dawn:
            self._eat()
        for creature in play.creatures if play.table.clock == dawn else ():
            if creature.is_in_roster or creature.id in self.hungry or self.unchanged.get(creature.id) == creature:
                self.settled.add(creature.id)
            elif self.healing.for_a_day(creature):
                self.unchanged[creature.id] = creature.model_copy(deep=True)
            if self.bill and self.bill.pay_for_a_day(creature):
                self.settled.discard(creature.id)
                recovery.hasten(creature, dawn)
                clock.fire_due(play, creature, timeline.REST)
                self.healing.for_a_day(creature, "the healer’s care")

    def pass_part_of_a_day(self, seconds: int) -> None:
        start = self.play.table.clock
        self.wait(seconds)
        self._end_part_of_a_day(self.play.table.clock - start)

    def _end_part_of_a_day(self, rested: int) -> None:
        if rested >= self.rules.night:
            self._eat()
        for creature in self.resters:
            self.healing.for_part_of_a_day(creature, rested, creature.id not in self.hungry)

    def _eat(self) -> None:
        if self.rules.night_uses:
            from sawbones.campaign.town import rations  # the kit is slow to import

            self.hungry = {each.id for each in rations.eat(self.play, self.rules.night_uses)}
        self.slept |= {each.id for each in self.play.creatures} - self.hungry

    def skip_quiet_days(self, most: int) -> int:
        """Passes at once the whole days in which nothing would happen to anyone. Gives their number."""
        play = self.play
        is_eating = self.rules.night_uses and play.table.counts_rations and not self.hungry
        if is_eating or any(each.id not in self.settled for each in play.creatures):
            return 0
        due = min([clock.next_due(play, play.creatures), *(last for _, last in self.last_chances)])
        days = max(0, min(most, (due - play.table.clock - 1) // DAY))
        if days:
            self.wait(days * DAY)
        return days

    def awaits_scores(self, creature: Creature) -> bool:
        is_to_come = creature.id not in self.hungry and bool(recovery.scores_to_come(self.play, creature))
        return is_to_come and self.play.table.clock < recovery.scores_due(self.play, creature, self.start)

    def finish(self) -> None:
        play, seconds = self.play, self.play.table.clock - self.start
        play.record(
            Rested(
                seconds=seconds,
                round_seconds=play.table.options.round_seconds,
                cut_short=not self.whole,
                shortest=self.rules.shortest,
                ended=play.when() if play.table.calendar.has_dates else "",
            )
        )
        for creature in self.resters:
            if numbers.has(creature, NO_REST) and creature.state != "dead":
                play.say([creature, " gets no rest."])
            elif creature.id in self.slept:
                casting.recover(play, creature)
            if creature.id not in self.hungry:
                self.healing.regain_scores(creature, self.start)
            healing.tell(play, creature, self.before.get(creature.id, creature.hp))
        town = state.seen(play)
        earlier = town.rested if town.rested_until == self.start else {}
        rested = {each.id: earlier.get(each.id, 0) + seconds for each in self.resters if self.awaits_scores(each)}
        if rested or town.rested:
            state.kept(play).rested, state.kept(play).rested_until = rested, play.table.clock
        if self.bill:
            self.bill.close()


def rest_for(play: Play, seconds: int) -> None:
    rest = _Rest(play, asks_for_dice=True)
    days, odd = divmod(seconds, DAY)
    while days and rest.whole:
        rest.pass_a_day()
        days -= 1 + rest.skip_quiet_days(days - 1)
    rest.pass_part_of_a_day(odd)
    rest.finish()


def rest_until_fit(play: Play) -> None:
    """Whole days, until rest can do no more for any friend who is here. It stops for one who is in danger."""
    rest = _Rest(play, asks_for_dice=False)

    def friends() -> list[Creature]:
        return [each for each in rest.resters if play.is_ally(each) and recovery.can_rest(each)]

    def dying() -> list[Creature]:
        return [each for each in friends() if each.state == "dying"]

    def is_any_mending() -> bool:
        return any(recovery.is_mending(play, each) for each in friends() if each.id not in rest.hungry)

    if dying():
        names = listed(each.name for each in dying())
        raise Refusal(f'{names} may die meanwhile. Help them first, or rest for a set time, as in "rest 1 day".')
    for _ in range(limits.DAYS_FORESEEN):
        awaits_scores = any(map(rest.awaits_scores, friends()))
        if not rest.whole or dying() or not (awaits_scores or is_any_mending()):
            break
        rest.pass_a_day()
    if play.table.clock == rest.start and rest.whole:
        raise Refusal("Rest can do no more for anyone in the party.")
    rest.finish()
