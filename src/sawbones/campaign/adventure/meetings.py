"""The encounter at hand: meeting it, fighting it, or passing it by."""

import re

from sawbones.campaign import kit_state
from sawbones.campaign.adventure import lairs, loot
from sawbones.campaign.facts.kinds import Met
from sawbones.campaign.kit_state import Draft, Meeting
from sawbones.campaign.play import fighting
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.rounds import begin_fight
from sawbones.campaign.state import FOES, PARTY
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import surprise
from sawbones.errors import Refusal
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.encounters import Encounter
from sawbones.kit.groups import Group
from sawbones.kit.words import sentence
from sawbones.text.plurals import plural
from sawbones.text.sentences import listed


def meet(play: Play, encounter: Encounter, room: int = 0) -> None:
    """Players learn nothing yet: the creatures may be unseen, or not what they seem."""
    move_on(play)
    play.put(kit_state.MEETING, Meeting(encounter=encounter, room=room))
    play.say(f"Encounter: {encounter.summary} {encounter.scene if encounter.groups else ''}".strip(), tone="story")


def at_hand(play: Play) -> Meeting:
    meeting = play.get(kit_state.MEETING, Meeting)
    if meeting is None:
        raise Refusal('There is no encounter at hand. "encounter" rolls one.')
    return meeting


def tell(play: Play) -> None:
    meeting = at_hand(play)
    meeting.told = True
    met = meeting.encounter
    play.say(
        sentence(f"The party comes upon {met.phrased}") if met.activity and met.phrase else met.summary, True, "story"
    )


def move_on(play: Play) -> None:
    """Pass by whatever is at hand. What lives in a room stays there."""
    if meeting := play.get(kit_state.MEETING, Meeting):
        play.put(kit_state.MEETING, None)
        play.say(f"Passed by: {meeting.encounter.summary}", "It does not come to blows." * meeting.told, "story")


def is_at_hand(play: Play, room: int) -> bool:
    meeting = play.get(kit_state.MEETING, Meeting)
    return meeting is not None and meeting.room == room


def put_back(play: Play, room: int) -> None:
    """A room's creatures are about to be changed, so they are only in its key."""
    if is_at_hand(play, room):
        play.put(kit_state.MEETING, None)
    lairs.leave(play, room)


def turn_to(play: Play, delve: int) -> None:
    """A rolled dungeon that was never kept would be shown and edited in this one's place, so it goes."""
    if draft := play.get(f"{kit_state.DRAFTS}dungeon", Draft[Dungeon]):
        play.put(f"{kit_state.DRAFTS}dungeon", None)
        play.say(f"Discarded {draft.results[0].name}, which was rolled and not kept.")
    if delve == kit_state.whereabouts(play).delve:
        return
    if (meeting := play.get(kit_state.MEETING, Meeting)) and meeting.room:
        move_on(play)
    lairs.leave(play)
    kit_state.whereabouts(play).delve = delve


def field_band(play: Play, band: Group, side: str) -> list[Creature]:
    made = fighting.enlist(play, band.block, side)
    loot.fill_pockets(play, made, band.carrying)
    fighting.announce(play, made)
    return made


def _own_side(play: Play, band: Group, taken: list[str]) -> str:
    """Named for the creatures, and under the same rule and dice as other foes."""
    name = band.block.name if band.block.count == 1 else plural(band.block.name)
    stem = "-".join(re.findall(r"[^\W\d_]+", name.casefold()))[:26] or FOES
    sides, side, number = play.table.sides, stem, 1
    while side in (*taken, "all", "everyone", "others") or play.side(side).ally:
        number += 1
        side = f"{stem}-{number}"
    if FOES in sides and not any(each.side == side for each in play.creatures):
        sides[side] = sides[FOES].model_copy(update={"ally": False})
    return side


def fight(play: Play) -> None:
    meeting, table = at_hand(play), play.table
    met, joining = meeting.encounter, table.fight is not None
    if not met.groups:
        raise Refusal('This encounter names nothing in the bestiary. Use "add foes …", and then "encounter pass".')
    play.put(kit_state.MEETING, None)
    if meeting.room and not joining:
        lairs.leave(play)
    fact = Met(title=listed(band.title for band in met.groups))
    if not meeting.told:
        play.record(fact)
    fighting.sweep(play, fighting.finished_with(play))
    sides: list[str] = []
    bands: list[list[int]] = []
    for band in met.groups:
        if sides and met.together:
            sides.append(sides[0])
        elif (met.together or len(met.groups) == 1) and not joining and not play.side(FOES).ally:
            sides.append(FOES)
        else:
            sides.append(_own_side(play, band, sides))
        made = field_band(play, band, sides[-1])
        fact.who += map(play.who, made)
        bands.append([each.id for each in made])
    if meeting.room:
        lairs.rouse(play, meeting.room, met, bands)
    if joining:
        return
    surprised = [PARTY] if met.party_surprised else list(dict.fromkeys(sides))
    begin_fight(play, surprised if surprise.counts(met.party_surprised + met.monsters_surprised, 2) else [])
