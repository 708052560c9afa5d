"""The danger of each room that is pinned on a level's map. The panel asks once it is drawn, so no tap waits."""

from typing import TYPE_CHECKING

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from sawbones.campaign import Campaign
from sawbones.combat.creatures.making import from_block
from sawbones.combat.lineups import repertoire
from sawbones.combat.lineups.fights import Fight
from sawbones.errors import Refusal
from sawbones.web.lab.workers import in_a_simulator
from sawbones.web.session import CurrentSession

if TYPE_CHECKING:
    from sawbones.lab.adventures import Adventure

router = APIRouter()


@router.get("/dungeon/map/danger")
async def dangers(request: Request, session: CurrentSession, level: int) -> dict[str, object]:
    """`rooms` are by their labels. One with something that the odds leave out has a question mark."""
    from sawbones.lab.expeditions import fresh_dangers
    from sawbones.lab.summaries.figures import percent

    try:
        party, adventure, unsure = await run_in_threadpool(_question, session.campaign, level)
        found = await in_a_simulator(request.is_disconnected, fresh_dangers, party, adventure)
    except Refusal as refusal:
        return {"text": str(refusal)}
    deaths = {str(label): each.any_death.value for label, each in found.items()}
    unsure |= {str(room.number) for room in adventure.rooms if room.is_dangerous and room.number not in found}
    words = {label: percent(death, 0) for label, death in deaths.items()}
    words |= {label: f"{words.get(label, '')}?" for label in unsure}
    text = "% is the chance of a death in it." * bool(deaths) + " ? is a risk not counted." * bool(unsure)
    rooms = {label: {"words": each, "death": deaths.get(label, 0)} for label, each in words.items()}
    return {"rooms": rooms, "text": text.strip()}


def _question(campaign: Campaign, level: int) -> "tuple[Fight, Adventure, set[str]]":
    """With the rooms that have a trap or a power that is not played, or an open mention of a danger."""
    from sawbones.campaign.views.level_maps import for_referee
    from sawbones.lab.adventures import Adventure, as_it_stands
    from sawbones.lab.fights import present_party

    adventure, unsure = Adventure(name="", rooms=[]), set()
    with campaign.reading() as game:
        for room, label, pin in for_referee(game, level).rooms:
            if not pin:
                continue
            left_out: list[str] = []
            adventure.rooms.append(found := as_it_stands(room, label, left_out))
            for block in found.foes.bands if found.foes else ():
                left_out += repertoire.left_out(from_block(block, 0, block.name, "", 1))
            if left_out or found.mentions:
                unsure.add(label)
        return present_party(game), adventure, unsure
