"""Puts on the table the creatures that a power brings in."""

from sawbones.campaign.facts.kinds import Joined
from sawbones.campaign.play import fighting
from sawbones.campaign.play.play import Play
from sawbones.combat import broods, hit_dice, mustering
from sawbones.combat.creature import Creature


def bring(play: Play, owner: Creature, count: int) -> None:
    """On its side. Their first go is in the next round."""
    if not (brood := broods.of(owner.block)):
        return
    block = brood[0]
    rolled = [play.roll(hit_dice.hp_dice(block), f"{block.name}: hit points", False) for _ in range(count)]
    block.count, block.hp = count, list(map(mustering.at_least_one, rolled))
    made = fighting.enlist(play, block, owner.side, owner.hidden)
    play.record(Joined(who=[play.who(each) for each in made], side=owner.side, hp=block.hp))
    if play.table.fight:
        play.table.fight.acted += [each.id for each in made]
