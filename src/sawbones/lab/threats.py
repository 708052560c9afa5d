"""How dangerous some monsters are to one party, in a fight of their own."""

from collections.abc import Sequence

from sawbones.combat.creatures.making import from_block
from sawbones.combat.decisions import surprise
from sawbones.combat.lineups import repertoire
from sawbones.combat.lineups.fights import FOES, Fight
from sawbones.errors import Refusal
from sawbones.lab import own_files, simulation
from sawbones.lab.adventures import Foes
from sawbones.lab.fights import against
from sawbones.lab.reports import Threat
from sawbones.rules import games, library

FIGHTS = 4_000


def threat(party: Fight, foes: Foes, count: int = FIGHTS) -> Threat:
    """Always from the same dice, so that the figure stays put until the party or the foes change."""
    fight = against(party, foes.bands, foes.together)
    if foes.surprised:
        fight.surprise, fight.under_way = False, surprise.counts(sum(foes.surprised), 2)
        for side in fight.sides if fight.under_way else ():
            side.surprised = foes.surprised[not fight.is_ally(side)]
    report = simulation.simulate(fight, count, seed=0, workers=1)
    own = report.teams[0]
    with library.using(own_files.of([fight])):
        creatures = [from_block(block, 0, block.name, FOES, 1) for block in foes.bands]
        left_out = list(dict.fromkeys(line for each in creatures for line in repertoire.left_out(each)))
        left_out += games.in_play().kit.counted
        return Threat(
            any_death=own.any_death, wins=own.wins, runs=own.flees, wiped_out=own.wiped_out, left_out=left_out
        )


def threats(party: Fight, meetings: Sequence[Foes]) -> list[Threat | str]:
    """For any that cannot be simulated, the reason."""
    found: list[Threat | str] = []
    for foes in meetings:
        try:
            found.append(threat(party, foes))
        except Refusal as refusal:
            found.append(str(refusal))
    return found
