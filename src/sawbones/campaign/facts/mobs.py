"""Sums up what befell a mob in one line, for the table and the players. The campaign stores each wound and save."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from sawbones.campaign.facts.fact import Fact, Summary
from sawbones.campaign.facts.kinds import RulePlayed, SaveRolled, Struck
from sawbones.campaign.facts.mentions import Names
from sawbones.campaign.state import Tone
from sawbones.text.numbered import in_brief

_FEWEST = 5
_STATES = {"": "", "falls": "down", "gets up": "up again", "dies": "dead", "flees": "fled"}
_OF_MANY = {"is hit": "are hit", "falls": "fall", "gets up": "get up", "dies": "die", "flees": "flee"}


class MobStruck(Summary):
    def log_tone(self) -> Tone:
        tones = {each.log_tone() for each in self.parts}
        gravest_first: tuple[Tone, ...] = ("death", "fall", "hit")
        return next((tone for tone in gravest_first if tone in tones), "plain")

    def for_referee(self, names: Names) -> str:
        wounds: dict[str, list[str]] = {}
        outcomes: dict[str, list[str]] = {}
        wounded = {each.who.id for each in self.parts if isinstance(each, Struck)}
        for fact in self.parts:
            if isinstance(fact, Struck):
                wounds.setdefault(str(fact.blow), []).append(fact.who.name)
            elif isinstance(fact, RulePlayed | SaveRolled) and (outcome := _outcome(fact, fact.who.id in wounded)):
                outcomes.setdefault(outcome, []).append(fact.who.name)
        told = [f"{in_brief(who)} take{'s' * (len(who) == 1)} {blow}." for blow, who in wounds.items()]
        told += [f"{in_brief(who)}: {outcome}." for outcome, who in outcomes.items()]
        return " ".join(told)

    def for_players(self, names: Names) -> str:
        sights: dict[str, list[str]] = {}
        others = []
        for fact in (each for each in self.parts if each.heard(names)):
            if isinstance(fact, Struck):
                sights.setdefault("is hit", []).append(names.of(fact.who))
            elif isinstance(fact, RulePlayed) and not fact.shown:
                sights.setdefault(fact.looks, []).append(names.of(fact.who))
            else:
                others.append(fact.heard(names))
        told = [f"{in_brief(who)} {_OF_MANY[sight] if len(set(who)) > 1 else sight}." for sight, who in sights.items()]
        return " ".join([*told, *others])


def _outcome(fact: RulePlayed | SaveRolled, is_wounded: bool) -> str:
    """Without the dice, which differ for each."""
    if isinstance(fact, SaveRolled):
        return f"save against {fact.against} {'passed' if fact.passed else 'failed'}"
    if not fact.dice:
        return fact.told
    if fact.gist and fact.looks == "flees":
        return f"{fact.gist}, fled"
    return fact.shown or fact.gist or _STATES[fact.looks] or ("" if is_wounded else "no effect")


def summed_up(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Friends keep their own lines."""
    for is_about_foes, run in groupby(facts, _befalls_a_foe):
        parts = list(run)
        creatures = {who.id for each in parts if (who := each.subject())}
        if is_about_foes and len(creatures) >= _FEWEST:
            yield MobStruck(parts=parts, clock=parts[0].clock)
        else:
            yield from parts


def _befalls_a_foe(fact: Fact) -> bool:
    return isinstance(fact, Struck | RulePlayed | SaveRolled) and not fact.who.ally
