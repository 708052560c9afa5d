"""The board of who is laid up, what would cure them, and what the party costs to keep."""

from typing import NamedTuple

from sawbones.campaign.game import Game
from sawbones.campaign.kit_state import kit_of
from sawbones.campaign.places import HOME
from sawbones.campaign.play import cures, packs
from sawbones.campaign.state import PARTY
from sawbones.campaign.town import bodies, care, location, money, prostheses, recovery, services, state, upkeep
from sawbones.campaign.town.state import Hire
from sawbones.campaign.views.summary import time_left
from sawbones.combat.creatures.creature import Creature
from sawbones.kit import town
from sawbones.kit.town import BOARD, CARE, TREATMENT, spell_price
from sawbones.rules import games
from sawbones.rules.explain.modifiers import in_words
from sawbones.text.durations import DAY, counted
from sawbones.text.sentences import capital, signed


class Remedy(NamedTuple):
    name: str
    price: int
    note: str
    verb: str
    fields: dict[str, object]

    def __str__(self) -> str:
        return f"{self.name}, {spell_price(self.price)}" + (f" ({self.note})" if self.note else "")


class Case(NamedTuple):
    creature: Creature
    troubles: list[str]
    outlook: str
    remedies: list[Remedy]
    in_care: bool = False
    is_maimed: bool = False
    remains: str = ""
    funds: int = 0  # that could be spent on them
    is_at_hand: bool = True


class Board(NamedTuple):
    in_town: bool
    place: str  # the town that the party is in, or that "arrive" would put it in
    is_far: bool  # that is not the village
    cases: list[Case]
    days_to_fit: int  # 0 if rest can do nothing, or someone is dying
    funds: int
    daily: str
    rations: int
    hires: list[tuple[Creature, Hire | None]]
    prices: dict[str, int]

    def __str__(self) -> str:
        lines = [f"The party is {'in' if self.in_town else 'out of'} town, with {spell_price(self.funds)} in all."]
        for case in self.cases:
            lines.append(f"{case.creature.name}: {'; '.join(case.troubles)}. {case.outlook}")
            lines += [f"  {capital(str(each))}" for each in case.remedies]
        return "\n  ".join([*lines, *([] if self.cases else ["Nobody is laid up."]), self.daily])


def _days(game: Game, moment: int) -> int:
    return max(1, -((game.table.clock - moment) // DAY))


class _Clinic:
    def __init__(self, game: Game) -> None:
        self.game, self.prices, self.purses = game, money.prices(game), money.Purses(game)
        self.priest, self.spells = services.priest(game), services.temple_spells(self.prices)
        self.wares = [each for each in town.prostheses(kit_of(game)).values() if each.name in self.prices]
        self.last_to_mend: int | None = None

    def _spells(self, creature: Creature) -> list[Remedy]:
        found = []
        for name, action in self.spells.items():
            if cures.would_help(self.game, self.priest, action, creature):
                last = services.last_moment(self.game, action, creature) if creature.state == "dead" else None
                note = "" if last is None else f"until {self.game.when(last)}"
                found.append(Remedy(name, self.prices[name], note, "temple", {"who": creature, "spell": name}))
        return found

    def _healers(self, creature: Creature, mends_until: int | None) -> list[Remedy]:
        game, prices, found = self.game, self.prices, []
        if CARE in prices and (days := care.quote(game, creature, mends_until)):
            days = min(days, max(1, self.purses.funds(creature) // max(1, prices[CARE])))
            note = f"about {counted(days, 'day')} at {spell_price(prices[CARE])} a day"
            found.append(Remedy("healer’s care", days * prices[CARE], note, "care", {"who": [creature]}))
        for each in services.healers_treatments(game, creature) if TREATMENT in prices else ():
            found.append(Remedy(each.name, prices[TREATMENT], "", "healer", {"who": creature, "treatment": each.name}))
        return found

    def _prostheses(self, creature: Creature) -> list[Remedy]:
        found = []
        fittings = [each for each in prostheses.fittings(self.game, creature, self.wares) if each.is_worth_it]
        several = len({each.wound.label for each in fittings}) > 1
        for ware, wound, gains, _ in fittings:
            notes = (wound.place or wound.label) * several, in_words(gains)
            fields: dict[str, object] = {"who": creature, "prosthesis": ware.name, "wound": wound.label}
            found.append(Remedy(ware.name, self.prices[ware.name], ", ".join(filter(None, notes)), "fit", fields))
        return found

    def living(self, creature: Creature) -> Case | None:
        game, ailments = self.game, list(filter(recovery.is_ailment, creature.distinct_conditions))
        troubles = [f"{signed(creature.hp)} of {creature.max_hp} hit points"] if creature.hp < creature.max_hp else []
        troubles += [each.label + ("" if each.ends is None else f", {time_left(game, each.ends)}") for each in ailments]
        troubles += [each.label for each in creature.conditions if each.makes_up_for]
        first = creature.block.stats
        troubles += [
            f"{name} {now}, was {first[name]}" for name, now in creature.stats.items() if now < first.get(name, now)
        ]
        if not troubles:
            return None
        in_care = creature.id in state.seen(game).in_care
        outlook = recovery.outlook(game, creature, in_care and location.is_in_town(game))
        if outlook.mends_until is not None and not creature.is_in_roster:
            self.last_to_mend = max(self.last_to_mend or 0, outlook.mends_until)
        remedies = self._healers(creature, outlook.mends_until) + self._spells(creature) + self._prostheses(creature)
        is_stuck = outlook.mends_until is None and creature.state == "up" and not recovery.lost_scores(creature)
        is_maimed, words = is_stuck or any(each.lasting for each in ailments), _in_words(game, creature, outlook)
        if is_stuck and any(map(packs.is_of_gear, ailments)):
            words = "Rest will not mend this. Buy new gear."
            is_maimed = any(each.lasting and not packs.is_of_gear(each) for each in ailments)
        return Case(creature, troubles, words, remedies, in_care, is_maimed, funds=self.purses.funds(creature))

    def dead(self, creature: Creature, remains: str) -> Case | None:
        """One who was left behind is shown for as long as they could be raised."""
        remedies = self._spells(creature) if remains != "buried" else []
        if not remedies and remains in ("buried", "left behind"):
            return None
        is_at_hand = services.is_in_town(self.game, creature)
        lies = remains
        if remains == "in town" and not is_at_hand:
            lies = "in " + location.name_of(self.game, state.seen(self.game).laid_in.get(creature.id, HOME))
        troubles = [f"Died on {self.game.when(creature.died_at)}", f"the body is {lies}"]
        outlook = "The temple can do nothing." if games.in_play().kit.priests and not remedies else ""
        funds = self.purses.funds(creature)
        return Case(creature, troubles, outlook, remedies, remains=remains, funds=funds, is_at_hand=is_at_hand)


def _in_words(game: Game, creature: Creature, outlook: recovery.Outlook) -> str:
    if creature.state == "dying" or outlook.dies_at is not None:
        return "May die without help."
    needs_town = games.in_play().rest.scores_need_a_healer and not (creature.is_in_roster or location.is_in_town(game))
    if needs_town and recovery.lost_scores(creature):
        return "Lost scores return only with rest in town."
    if outlook.mends_until is None:
        return "Rest will not mend this."
    days = _days(game, outlook.mends_until)
    when = f"after about {counted(days, 'day')} of rest, on {game.table.calendar.day(game.table.clock + days * DAY)}"
    return f"Partly mended {when}." if outlook.remaining else f"Fit {when}."


def _daily(game: Game, prices: dict[str, int]) -> str:
    switches, mouths = state.seen(game).upkeep, len(upkeep.eaters(game))
    parts = []
    if switches.get("wages") and (wages := sum(hire.wage for _, hire in upkeep.hires(game))):
        parts.append(f"{spell_price(wages)} in wages")
    if switches.get("board"):
        parts.append(f"{spell_price(mouths * prices.get(BOARD, 0))} for board in town")
    if switches.get("rations"):
        parts.append(f"{counted(mouths, 'ration')} out of town")
    return f"Each day: {', '.join(parts)}." if parts else "No upkeep is paid."


def board(game: Game) -> Board:
    clinic = _Clinic(game)
    friends = [each for each in game.creatures if game.is_ally(each) and recovery.can_rest(each)]
    cases = [clinic.living(each) for each in friends]
    cases += [clinic.dead(game.creature(id_), remains) for id_, remains in bodies.whereabouts(game).items()]
    last = None if any(each.state == "dying" and not each.is_in_roster for each in friends) else clinic.last_to_mend
    terms = state.seen(game).hires
    nearest = location.town_at_hand(game)
    return Board(
        in_town=location.is_in_town(game),
        place=location.name_of(game, nearest) or "town",
        is_far=nearest != HOME,
        cases=[each for each in cases if each],
        days_to_fit=0 if last is None else _days(game, last),
        funds=clinic.purses.funds(),
        daily=_daily(game, clinic.prices),
        rations=sum(pack.items[name] for pack in upkeep.packs(game) for name in upkeep.rations_in(pack)),
        hires=[(each, terms.get(each.id)) for each in upkeep.company(game) if each.side != PARTY],
        prices=clinic.prices,
    )
