"""After the fight."""

import re

from sawbones.campaign.adventure import lairs
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Anyone, Fields
from sawbones.campaign.commands.registry import command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_many, is_here, living, split_who
from sawbones.campaign.play import fighting, wounds
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.state import HIRELINGS, PARTY
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.rules.games import in_play, money


def _read_fallen(game: Game, text: str) -> Fields:
    """One who is named alone is taken as they are. Of a side or several, only the fallen are meant."""
    text = re.sub(r"(?i)^off\b ?", "", text)
    if not text:
        return {}
    named = find_many(game, text)
    return {"who": named if len(named) == 1 and text.lower() not in game.table.sides else _fallen(named)}


def _chosen_or_fallen(play: Play, who: list[Creature] | None) -> list[Creature]:
    return living(who) if who else _fallen([each for each in play.creatures if not play.is_ally(each)])


def _fallen(named: list[Creature]) -> list[Creature]:
    fallen = fighting.at_mercy(named)
    if not fallen:
        raise Refusal("There are no fallen foes here.")
    return fallen


def _become(play: Play, creatures: list[Creature], standing: Standing, one: str, many: str) -> None:
    play.say([Several(creatures, f" {one}.", f" {many}.")], True, "story")
    for creature in creatures:
        creature.standing = standing


def _at_mercy(play: Play, creatures: list[Creature]) -> list[Creature]:
    """Of several, those who can be taken. Of one, the reason why not."""
    reasons = {}
    for each in living(creatures):
        if play.is_ally(each) or not is_here(each):
            reasons[each.id] = f"{each.name} is not a foe who is here."
        elif each.state == "dying":
            reasons[each.id] = f"{each.name} may still die. Save them first."
        elif each.can_act and each.standing.is_active and play.table.fight:
            reasons[each.id] = f"{each.name} is still fighting. If they give up: surrender {each.name}"
    if len(reasons) == len(creatures):
        raise Refusal(next(iter(reasons.values())))
    return [each for each in creatures if each.id not in reasons]


@command("leave [WHO]", _read_fallen)
def leave(play: Play, who: list[Creature] | None = None) -> None:
    """Leave the fallen foes to their fate. Their timers run on, and no longer stop a wait."""
    left = _chosen_or_fallen(play, who)
    _become(play, left, Standing.LEFT, "is left behind", "are left behind")
    for creature in left:
        if creature.hp <= 0 and (how := creature.powers.finished_as):
            play.say(
                [creature, f' has not been {how}, and will get up. To see to that, "undo" and "finish".'],
                tone="warning",
            )


@command("finish [WHO]", _read_fallen)
def finish(play: Play, who: list[Creature] | None = None) -> None:
    """Finish off the fallen foes: all of them, unless you say who."""
    for creature in _chosen_or_fallen(play, who):
        if creature.can_act and creature.standing.is_active:
            raise Refusal(f'{creature.name} has not fallen. Use "hit", or "kill" to overrule the dice.')
        wounds.finish_off(play, creature)


@command("capture WHO")
def capture(play: Play, who: Anyone) -> None:
    """Take prisoner those who are saved or have surrendered."""
    taken = [each for each in _at_mercy(play, who) if each.standing is not Standing.PRISONER]
    if not taken:
        raise Refusal("They are prisoners already.")
    _become(play, taken, Standing.PRISONER, "is taken prisoner", "are taken prisoner")


def _read_ransom(game: Game, text: str) -> Fields:
    who, rest = split_who(game, text)
    return {
        "who": who,
        "price": re.sub(rf"(?i)^for | ?({'|'.join((*in_play().kit.coin, money().wealth))})$", "", rest) or rest,
    }


@command("ransom WHO for GOLD", _read_ransom)
def ransom(play: Play, who: Anyone, price: str = "") -> None:
    """Hand prisoners back for a price: `ransom Grub for 150`. The gold goes to the party, and counts as treasure."""
    if not price:
        raise Refusal(f'Say for how much, as in "ransom {who[0].name} for 100". To ask nothing, use "release".')
    gold = words.amount(play, price)
    prisoners = _at_mercy(play, who)
    _become(play, prisoners, Standing.RANSOMED, "is ransomed", "are ransomed")
    if gold:
        play.table.gold += gold
        play.table.gold_won += gold
        play.say(f"The party gets {money().sum(gold)} in ransom.", True, "story")


@command("release WHO")
def release(play: Play, who: Anyone) -> None:
    """Let prisoners go."""
    _become(play, _at_mercy(play, who), Standing.RELEASED, "is set free", "are set free")


@command("recruit WHO")
def recruit(play: Play, who: Anyone) -> None:
    """Prisoners join the hirelings."""
    recruits = _at_mercy(play, who)
    play.side(HIRELINGS)
    for creature in recruits:
        creature.side = HIRELINGS
    _become(play, recruits, Standing.ACTIVE, "joins the party as a hireling", "join the party as hirelings")


@command("regroup")
def regroup(play: Play) -> None:
    """The friends who fled come together again. If no player's character stood firm, the foes are shaken off."""
    if play.table.fight:
        raise Refusal('That must wait until the fight is over. "end" ends it.')
    friends = fighting.scattered(play)
    if not friends:
        raise Refusal('No player’s character has fled. For anyone else, use "back".')
    is_rout = has_all_fled(play)
    _become(play, friends, Standing.ACTIVE, "is back", "regroup")
    if is_rout:
        lairs.leave(play)
        if foes := [each for each in play.creatures if fighting.takes_part(each) and not play.is_ally(each)]:
            _become(play, foes, Standing.LEFT, "is shaken off", "are shaken off")


def has_all_fled(play: Play) -> bool:
    """No player's character stood firm."""
    stood = any(each.side == PARTY and fighting.takes_part(each) for each in play.creatures)
    return bool(fighting.scattered(play)) and not stood
