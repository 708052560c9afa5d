"""Creatures that a spell or an item brings to its user's side."""

from sawbones.campaign.facts.kinds import Joined
from sawbones.campaign.play import fighting, timers
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import SUMMONED, Dismissal
from sawbones.combat.creature import Creature
from sawbones.rules.machine.program import UNTIMED


def summon(play: Play, caster: Creature, count: int, line: str, seconds: int) -> None:
    """They are destroyed at 0 hit points, as the mindless are. The party's make a side of their own."""
    from sawbones.campaign.imported import CampaignBestiary  # the bestiary is slow to import

    if count < 1:
        return
    block = CampaignBestiary(play).muster(f"{count} {line}")
    block.tags = list(dict.fromkeys([*block.tags, "enchanted"]))
    side = SUMMONED if play.is_ally(caster) else caster.side
    if side == SUMMONED:
        play.side(side).rule, play.side(side).has_own_rule = play.table.rule_for_mindless, True
        play.set_stance(side, True)
    made = fighting.enlist(play, block, side)
    for creature in made:
        creature.rule = play.table.rule_for_mindless
    play.record(Joined(who=[play.who(each) for each in made], side=side, hp=[each.hp for each in made]))
    if seconds != UNTIMED:
        dismissal = Dismissal(creatures=[each.id for each in made])
        timers.start(play, f"Summoned: {block.name}", play.table.clock + max(0, seconds), side != SUMMONED, dismissal)
