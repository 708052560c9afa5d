"""Turns the tallies of expeditions into a report."""

from collections import Counter

from sawbones.combat.decisions.battle import PARTY_TEAM
from sawbones.combat.lineups.lineup import Lineup
from sawbones.lab.adventures import Adventure, Room
from sawbones.lab.reports import ExpeditionReport, FreshDanger, OpenMention, RoomReport, mean, share
from sawbones.lab.simulator import tallies
from sawbones.lab.simulator.routes import Loaded
from sawbones.lab.simulator.state import Tally
from sawbones.rules.explain.titles import rule_title
from sawbones.rules.variants import rule_label


def fresh(loaded: Loaded, played: list[Tally], before: list[Tally] | None = None) -> dict[int, FreshDanger]:
    """By the place of each room on the route, from the visits that were played after `before`."""
    rows = [Counter(row) for row in tallies.rows(played, "places")]
    for row, earlier in zip(rows, tallies.rows(before or [], "places"), strict=False):
        row.subtract(earlier)
    return {at: _fresh(rows[alike]) for at, alike in loaded.visited_as.items()}


def _fresh(row: Counter[str]) -> FreshDanger:
    visits = row["entries"]
    return FreshDanger(
        any_death=share(row["bereavements"], visits),
        wiped_out=share(row["wipe_outs"], visits),
        ran=share(row["flights"], visits),
        beaten=share(row["defeats"], visits),
    )


def report(
    lineup: Lineup,
    played: list[Tally],
    when_fresh: dict[int, FreshDanger],
    adventure: Adventure,
    turn_back: str,
    seed: int,
    count: int,
) -> ExpeditionReport:
    party = tallies.rows(played, "teams")[PARTY_TEAM]
    *_, wandering, doorstep = places = tallies.rows(played, "places")
    found = [_room(adventure.rooms[at], danger, places[at], count) for at, danger in when_fresh.items()]
    deadliest = max(found, key=lambda room: room.any_death.value)
    beaten = sum(row["defeats"] for row in places)
    left_out = [*adventure.left_out, *tallies.left_out(lineup)]
    if doorstep["bereavements"]:
        left_out.append("Deaths from wounds that the party came in with count against no room.")
    return ExpeditionReport(
        name=adventure.name,
        open_mentions=[OpenMention(room=room.number, words=each) for room in adventure.rooms for each in room.mentions],
        label=rule_label(lineup.fight.party.rule),
        title=rule_title(lineup.fight.party.rule),
        seed=seed,
        left_out=left_out,
        unsettled=sum(each.unsettled for each in played),
        characters=tallies.characters(lineup, played, lineup.battle.teams[PARTY_TEAM].end, count),
        expeditions=count,
        turn_back=turn_back,
        any_death=share(party["bereavements"], count),
        wiped_out=share(party["wipe_outs"], count),
        deaths=mean(party["deaths"], party["deaths_squared"], count),
        finished=share(party["wins"], count),
        turned_back=share(count - party["wins"] - beaten, count),
        ran=share(sum(row["flights"] for row in places), count),
        beaten=share(beaten, count),
        deadliest=deadliest.room if deadliest.any_death.value else None,
        rooms=found,
        wanderers=_room(Room(number="", name="Wanderers"), None, wandering, count),
        route=[room.number for room in adventure.rooms],
        not_fought=adventure.not_fought,
    )


def _room(room: Room, when_fresh: FreshDanger | None, row: dict[str, int], count: int) -> RoomReport:
    return RoomReport(
        room=room.number,
        name=room.name,
        foes=room.foes.title if room.foes else "",
        traps=[trap.name for trap in room.traps],
        fresh=when_fresh,
        entered=share(row["entries"], count),
        any_death=share(row["bereavements"], count),
        any_death_if_entered=share(row["bereavements"], row["entries"]),
        turns_back=share(row["turnings_back"], count),
        ran=share(row["flights"], count),
        beaten=share(row["defeats"], count),
    )
