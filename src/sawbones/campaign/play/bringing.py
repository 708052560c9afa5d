"""Puts on the table the creatures that a power, a spell or an item brings in."""

from sawbones.campaign.play import fighting, snapshot, timers
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import SUMMONED, Dismissal
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.specials import broods
from sawbones.combat.stats import hit_dice, mustering
from sawbones.combat.stats.statblock import StatBlock
from sawbones.rules.machine.program import UNTIMED


def bring(play: Play, owner: Creature, count: int, seconds: int, line: str) -> None:
    """With no `line`, those that its power names. Their first go is in the next round."""
    table, block = play.table, _block(play, owner, count, line) if count > 0 else None
    if block is None:
        return
    side = SUMMONED if play.is_ally(owner) else owner.side
    if side == SUMMONED:
        play.side(side).rule, play.side(side).has_own_rule = table.rule_for_mindless, True
        play.set_stance(side, True)
    made = fighting.enlist(play, block, side, owner.hidden)
    for creature in made if line or side == SUMMONED else ():
        creature.rule = table.rule_for_mindless
    fighting.announce(play, made)
    if table.fight:
        table.fight.acted += [each.id for each in made]
    if seconds != UNTIMED:
        dismissal = Dismissal(creatures=[each.id for each in made])
        timers.start(play, f"Summoned: {block.name}", table.clock + max(0, seconds), side != SUMMONED, dismissal)


def _block(play: Play, owner: Creature, count: int, line: str) -> StatBlock | None:
    if line:
        block = snapshot.muster(play, f"{count} {line}")
        block.tags = list(dict.fromkeys([*block.tags, "enchanted"]))
        return block
    if not (brood := broods.of(owner.block, lambda name: snapshot.muster(play, name))):
        return None
    block = brood[0]
    block.count = count
    if mustering.hit_points(block, 0) is None:
        rolled = [play.roll(hit_dice.hp_dice(block), f"{block.name}: hit points", False) for _ in range(count)]
        block.hp = list(map(mustering.at_least_one, rolled))
    return block
