"""What a game has each character count and spend by hand, such as luck."""

from sawbones.campaign.commands.registry import command
from sawbones.campaign.naming import living
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal
from sawbones.rules.games import in_play


def _named(what: str) -> str:
    game = in_play()
    found = [name for name in game.kit.counted if name.lower().startswith(what.lower())]
    if len(found) != 1:
        known = ", ".join(game.kit.counted)
        raise Refusal(f"Say which: {known}." if known else f"{game.title} has nothing that is spent by hand.")
    return found[0]


def _set_count(creature: Creature, name: str, number: int) -> None:
    """In its stat block too, or a rest would bring it back like a lost score."""
    creature.stats[name] = creature.block.stats[name] = number


@command("spend WHO [WHAT]")
def spend(play: Play, who: list[Creature], what: str = "") -> None:
    """Spend one of what the game counts, such as Omens: `spend Grit`. What it buys is yours to play."""
    name = _named(what)
    for creature in living(who):
        if (left := creature.stats.get(name, 0) - 1) < 0:
            raise Refusal(f'{creature.name} has no {name} left. "renew {creature.name}" rolls for more.')
        _set_count(creature, name, left)
        play.say([creature, f" spends 1 of their {name}, and has {left} left."], play.is_ally(creature))


@command("renew WHO [WHAT]")
def renew(play: Play, who: list[Creature], what: str = "") -> None:
    """Roll again for what the game counts, for those who have none left."""
    name = _named(what)
    if not (spent := [each for each in living(who) if not each.stats.get(name)]):
        raise Refusal(f"They still have {name} to spend.")
    for creature in spent:
        dice, real = in_play().kit.counted[name], play.has_real_dice(creature)
        _set_count(
            creature, name, play.roll(dice, f"{creature.name}: {name}", real, not creature.hidden, by=[creature])
        )
        play.say([creature, f" has {name} again: {creature.stats[name]}."], play.is_ally(creature))
