"""A fight to simulate: its sides, their rules and their tactics."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import BaseModel

from sawbones.combat.creature import Creature
from sawbones.combat.statblock import StatBlock
from sawbones.durations import ROUND
from sawbones.errors import Refusal
from sawbones.rules import Rule

PARTY = "party"
Targets = Literal["random", "weakest", "strongest", "focus"]
Aid = Literal["never", "after", "at once"]
Ties = Literal["simultaneous", "reroll"]


class Member(BaseModel):
    """A band from a stat line, or with `creature`, one who stands on the table."""

    block: StatBlock
    rule: Rule | None = None  # its own
    creature: Creature | None = None


class Side(BaseModel):
    name: str
    rule: Rule
    members: list[Member]
    team: str = ""  # sides that name the same team are allies
    morale: bool = True
    targets: Targets = "random"
    aid: Aid = "after"
    tends_foes: bool = True
    lost: int = 0  # before the simulation starts, for morale

    @property
    def team_name(self) -> str:
        return self.team or self.name


class Fight(BaseModel):
    sides: list[Side]
    ties: Ties = "simultaneous"
    round_seconds: int = ROUND
    now: int = 0
    under_way: bool = False  # it has started already

    @property
    def party(self) -> Side:
        """The side that is called so, or else the first."""
        return next((side for side in self.sides if side.name.lower() == PARTY), self.sides[0])

    def under(self, rule: Rule) -> "Fight":
        """The same fight with the party on another rule. One who is down finishes under the rule it fell under."""
        fight = self.model_copy(deep=True)
        for member in fight.party.members:
            if member.creature and member.creature.state != "up":
                member.rule = member.rule or fight.party.rule
            elif member.creature:
                member.rule = None
        fight.party.rule = rule
        return fight


def from_table(
    creatures: Iterable[tuple[Creature, Rule]],
    now: int = 0,
    round_seconds: int = ROUND,
    *,
    under_way: bool = True,
    teams: Mapping[str, str] | None = None,
    ties: Ties = "simultaneous",
    checks_morale: bool = True,
    targets: Targets = "random",
    aid: Aid = "after",
) -> Fight:
    """The fight as it stands, from the start of a round. `teams` maps a side to its allies: {"hirelings": "party"}.

    Give the dead of this fight too, since they count for morale. Any with a `standing`, such as fled, take no part.
    """
    teams = {"hirelings": PARTY} if teams is None else teams
    sides: dict[str, Side] = {}
    for creature, rule in creatures:
        name = creature.side
        if name not in sides:
            checks = checks_morale and name != PARTY
            sides[name] = Side(
                name=name, rule=rule, members=[], team=teams.get(name, ""), morale=checks, targets=targets, aid=aid
            )
        if creature.state == "dead" or creature.standing:
            sides[name].lost += creature.standing in ("", "possum", "surrendered", "fled")
        else:
            sides[name].members.append(Member(block=creature.block, rule=rule, creature=creature.model_copy(deep=True)))
    fighting = [side for side in sides.values() if side.members]
    if len({side.team_name for side in fighting}) < 2:
        raise Refusal("There is nobody to fight. Add some foes first.")
    return Fight(sides=fighting, ties=ties, round_seconds=round_seconds, now=now, under_way=under_way)
