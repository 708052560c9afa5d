"""Puts a file from the workshop into play, by the command that suits its sort."""

from sawbones.campaign.commands import adopting, conditions, house, items, magic, words
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_one, is_in_play
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal
from sawbones.rules import Rule, library

NOBODY = "nobody"  # the campaign takes the file in, for whoever names it


def takers(game: Game, sort: str) -> dict[str, list[Creature]]:
    """Those whom a file can be given to, by name. A power goes to a whole kind, and the foes come first."""
    found: dict[str, list[Creature]] = {}
    present = filter(is_in_play, [] if sort in library.CALLINGS else game.creatures)
    for each in sorted(present, key=lambda each: game.is_ally(each) == (sort == "power")):
        is_one_of_a_kind = sort == "power" and not game.is_ally(each) and each.block.name
        found.setdefault(f"{each.block.name if is_one_of_a_kind else each.name} ({each.side})", []).append(each)
    return found


def hand_over(play: Play, to: str, rule: Rule, may_replace: bool = False) -> None:
    """`to` is a side for an extra rule, and otherwise NOBODY, or creatures' ids with commas between."""
    sort, title = rule.heading.sort, rule.heading.title.lower()
    if sort == "extra":
        house.lay_over(play, to, rule)
        return
    if to == NOBODY or sort in library.CALLINGS:
        adopting.put_to_use(play, rule, may_replace)
        if not play.facts:
            raise Refusal(f"This campaign has {rule.name} already.")
        return
    if not to[0].isdigit():
        raise Refusal(f"This goes to a creature, and not to a side. Open {rule.name} again, and choose one.")
    who = [find_one(play, f"#{words.whole_number(id_)}") for id_ in to.split(",")]
    adopting.put_to_use(play, rule, may_replace)
    if sort == "power":
        magic.power(play, who, rule.name.replace("-", " "))
    elif sort == "item":
        items.item(play, who, 1, title)
    elif sort == "library":
        conditions.give(play, who, title)
    else:
        for caster in who:
            spent = caster.spent
            magic.memorise(play, caster, [*caster.spells, title], anyway=True)
            caster.spent = spent
