"""Saving throws that the referee calls for."""

import re

from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import command
from sawbones.campaign.facts.kinds import SaveRolled
from sawbones.campaign.game import Game
from sawbones.campaign.naming import living, split_who
from sawbones.campaign.play.play import Play
from sawbones.combat import numbers
from sawbones.combat.creature import Creature
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.terms import SAVES

_SAVE_NAMES = {save: save for save in SAVES} | {save.removesuffix("s"): save for save in ("wands", "spells")}
_SAVE_NAMES |= {"poison": "death", "stone": "paralysis", "petrification": "paralysis", "magic": "spells"}


def _column(name: str) -> str:
    if name not in _SAVE_NAMES:
        raise Refusal(f"Save against one of: {', '.join(SAVES)}.{did_you_mean(name, SAVES)}")
    return _SAVE_NAMES[name]


def read_name(text: str) -> str:
    name = re.sub(r"^(against|vs\.?|versus) ", "", text.lower())
    _column(name)
    return name


def roll(play: Play, creature: Creature, name: str, bonus: int = 0) -> bool:
    """True if it is made."""
    against, ally = _column(name), play.is_ally(creature)
    target = numbers.save_target(creature, against)
    total = bonus + numbers.save_bonus(creature, against)
    what = f"{creature.name} saves against {name}"
    d20 = play.roll("1d20", what, play.has_real_dice(creature), ally and not creature.hidden, by=[creature])
    passed = d20 + total >= target
    play.record(SaveRolled(who=play.who(creature), against=name, d20=d20, bonus=total, needed=target, passed=passed))
    return passed


def _read_save(game: Game, text: str) -> Fields:
    text, bonus = words.bonus(text)
    who, rest = split_who(game, text, in_play=True)
    return {"who": who, "against": read_name(rest), "bonus": bonus}


@command("save WHO against death|wands|paralysis|breath|spells [+N]", _read_save)
def save(play: Play, who: list[Creature], against: str, bonus: int = 0) -> None:
    """Roll saving throws."""
    for creature in living(who):
        roll(play, creature, against, bonus)
