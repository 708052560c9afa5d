"""Sums up a side's attacks in one line. The campaign stores each blow, and this is only how the log tells them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sawbones.campaign.facts.fact import Fact, Summary
from sawbones.campaign.facts.kinds import Attacked, RulePlayed, Said, Struck
from sawbones.campaign.facts.mentions import Names, Who
from sawbones.text.numbered import in_few_words, named
from sawbones.text.sentences import listed, signed

_TOLD_SINGLY = 6  # with more victims, or more dice, those are left to the details


@dataclass
class _Victim:
    who: Who
    hits: int = 0
    is_critical: bool = False
    wounds: list[Struck] = field(default_factory=list)
    saves: Counter[str] = field(default_factory=Counter)
    effects: Counter[str] = field(default_factory=Counter)  # that no power plays, so the referee must

    @property
    def damage(self) -> int:
        return sum(each.blow.damage for each in self.wounds)

    def for_referee(self, by: str = "") -> str:
        told = f"{by} hits {self.who.name}" if by else f"{self.who.name} is hit"
        told += " critically" * self.is_critical if self.hits == 1 else _times(self.hits)
        if self.wounds:
            left = self.wounds[-1].hp - self.wounds[-1].blow.damage
            told += f" for {self.damage} ({signed(self.wounds[0].hp)} → {signed(left)})"
        if self.saves:
            told += f", {'who' if by else 'and'} must save against {_counted(self.saves)}"
        return f"{told}. Still owed: {_counted(self.effects)}." if self.effects else f"{told}."

    def for_players(self, names: Names) -> str:
        damage = f" for {self.damage}" if names.knows_hp(self.who) and self.wounds else ""
        return f"{names.of(self.who)} is hit{_times(self.hits)}{damage}."


def _all_hit(victims: list[_Victim], names: Names) -> str:
    is_known = all(names.knows_hp(each.who) for each in victims)
    damage = f", for {sum(each.damage for each in victims)} in all" if is_known else ""
    return f"{in_few_words(names.of(each.who) for each in victims)} are hit{damage}."


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _counted(things: Counter[str]) -> str:
    return listed(name + _times(count) for name, count in things.items())


class Volley(Summary):
    TONE = "hit"

    def _attacks(self, names: Names) -> list[Attacked]:
        attacks = [each for each in self.parts if isinstance(each, Attacked)]
        return [each for each in attacks if names.knows(each.who) and names.knows(each.target)]

    def _opening(self, names: Names) -> str:
        attacks = self._attacks(names)
        hits, attackers = sum(each.result != "miss" for each in attacks), {each.who.id: each.who for each in attacks}
        verb = "attacks" if len(attackers) == 1 else "attack"
        landed = f": {hits or 'none'} of {len(attacks)} hit" if any(each.dice_rolled for each in attacks) else ""
        return f"{in_few_words(names.some(attackers.values()))} {verb}{landed}."

    def _victims(self, names: Names) -> list[_Victim]:
        victims: dict[int, _Victim] = {}
        for hit in (each for each in self._attacks(names) if each.result != "miss"):
            victim = victims.setdefault(hit.target.id, _Victim(hit.target))
            victim.hits += 1
            victim.is_critical |= hit.result == "critical hit"
            victim.effects.update([hit.effect] if hit.effect else [])
        for fact in self.parts:
            if isinstance(fact, Struck) and fact.who.id in victims:
                victims[fact.who.id].wounds.append(fact)
            elif isinstance(fact, RulePlayed) and fact.who.id in victims:
                victims[fact.who.id].saves.update(fact.saves)
        return [victims[id_] for id_ in sorted(victims)]

    def for_referee(self, names: Names) -> str:
        victims = self._victims(names)
        if len(victims) <= _TOLD_SINGLY:
            return " ".join([self._opening(names), *(each.for_referee() for each in victims)])
        owed = (each.for_referee() for each in victims if each.effects)
        return " ".join([self._opening(names), _all_hit(victims, names), *owed])

    def without_working(self, names: Names) -> str:
        attacks, victims = self._attacks(names), self._victims(names)
        by = attacks[0].who
        if any(each.who.id != by.id for each in attacks) or len(victims) > _TOLD_SINGLY:
            return ""
        hit, told = {each.who.id for each in victims}, [each.for_referee(by.name) for each in victims]
        if missed := list(dict.fromkeys(each.target.name for each in attacks if each.target.id not in hit)):
            told.append(f"{by.name} misses {named(missed)}.")
        return " ".join(told)

    def for_players(self, names: Names) -> str:
        told, victims = [self._opening(names)], self._victims(names)
        if len(victims) <= _TOLD_SINGLY:
            told += [each.for_players(names) for each in victims]
        else:
            told.append(_all_hit(victims, names))
        thrown = [each for each in self._attacks(names) if each.thrown]
        for attack in thrown if len(thrown) <= _TOLD_SINGLY else ():
            told.append(f"{names.of(attack.target if attack.is_defended else attack.who)}: {', '.join(attack.thrown)}.")
        return " ".join(told)


def summed_up(facts: Sequence[Fact], fewest: int = 2) -> Iterator[Fact]:
    """One command's facts. A volley has the `fewest` attackers or more, and what rules made of its blows follows it."""
    for run in _runs(facts):
        attackers = {each.who.id for each in run if isinstance(each, Attacked)}
        if len(attackers) < fewest:
            yield from run
            continue
        yield Volley(parts=run, clock=run[0].clock)
        hit = {each.target.id for each in run if isinstance(each, Attacked) and each.result != "miss"}
        for fact in run:
            if not isinstance(fact, Attacked) and not (isinstance(fact, Struck) and fact.who.id in hit):
                yield fact


def _runs(facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """Attacks by friends, or by foes, with all that came of them."""
    run: list[Fact] = []
    for fact in facts:
        first = run[0] if run else None
        if not (isinstance(first, Attacked) and _belongs(fact, first)):
            yield run
            run = []
        run.append(fact)
    yield run


def _belongs(fact: Fact, first: Attacked) -> bool:
    if isinstance(fact, Attacked):
        return (fact.who.ally, fact.clock) == (first.who.ally, first.clock)
    if isinstance(fact, Struck):
        return fact.clock == first.clock
    return isinstance(fact, RulePlayed | Said) and fact.subject() is not None and fact.clock == first.clock
