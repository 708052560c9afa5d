"""In town."""

import re
from typing import get_args

from sawbones import limits
from sawbones.campaign.adventure import retirement
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Anyone, Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_one, living, plain, split_one
from sawbones.campaign.play import treatments
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.state import PARTY
from sawbones.campaign.town import bodies, care, money, prostheses, services, state, upkeep
from sawbones.campaign.town.state import Cost, Hire, Remains
from sawbones.campaign.views.town import board
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal, did_you_mean
from sawbones.kit.town import read_price, spell_price
from sawbones.text.sentences import capital, listed


@command("town")
def town(play: Play) -> None:
    """Show who is laid up and until when, what would cure them, and at what price."""
    play.shown = str(board(play))


@command("care WHO [off]")
def healers_care(play: Play, who: list[Creature], off: bool = False) -> None:
    """Hire the healer by the day, so that each day of rest counts as two. It lasts until they are fit, the money runs
    out or the party sets out.
    """
    if not off:
        care.begin(play, living(who))
    elif any(each.id in state.seen(play).in_care for each in who):
        care.end(play, who)
    else:
        raise Refusal("They are not in the healer’s care.")


@command("healer WHO [with TREATMENT]")
def healer(play: Play, who: Creature, treatment: str = "") -> None:
    """Pay the healer for one of the death rule's treatments that needs no magic and no supplies."""
    services.healer(play, living([who])[0], treatment)


@command("temple WHO SPELL")
def temple(play: Play, who: Creature, spell: str) -> None:
    """Pay the temple to cast a spell on someone, alive or dead: `temple Rolf raise dead`. A cure that would do nothing
    is refused, and costs nothing.
    """
    services.temple(play, who, spell)


@command("temple level LEVEL")
def temple_level(play: Play, level: int) -> None:
    """Set the level of the temple's caster, on which a spell's time limit may depend. It starts at 9."""
    services.need_a_temple()
    if not 1 <= level <= limits.TEMPLE_LEVEL:
        raise Refusal(f"Give a level from 1 to {limits.TEMPLE_LEVEL}.")
    state.kept(play).temple_level = level
    play.say(f"The temple casts at level {level}.")


@command("fit WHO PROSTHESIS [on WOUND]")
def fit(play: Play, who: Creature, prosthesis: str, wound: str = "") -> None:
    """Buy a peg leg, a hook or the like, which wins back part of what a lasting wound took:
    `fit Rolf hook on left hand`.
    """
    living([who])
    prostheses.fit(play, who, prosthesis, who.conditions[treatments.find_wound(who, wound)] if wound else None)


def _read_price(_: Game, text: str) -> Fields:
    found = re.fullmatch(r"(?i)(.+?):? (\d[\d,.]* ?[a-z]*|off|usual)", text)
    if text and not found:
        raise Misworded
    return {"name": found[1], "amount": found[2]} if found else {}


@command("price [NAME AMOUNT|off|usual]", _read_price)
def price(play: Play, name: str = "", amount: str = "") -> None:
    """List the town's prices, or change one: `price board 3 sp`. `off` takes a thing off the list, and `usual` puts it
    back. Pricing a spell has the temple offer it.
    """
    if not (name or amount):
        play.shown = "; ".join(f"{each} {spell_price(copper)}" for each, copper in money.prices(play).items()) + "."
        return
    usual = money.usual_prices(play)
    name = plain(name) if plain(name) in usual else services.spell_name(name)
    if name not in usual and not services.for_a_friend(name):
        hint = did_you_mean(name, usual)
        raise Refusal(f'"{name[:40]}" is not on the town’s list, and is no spell to cast on a friend.{hint}')
    if name not in usual:
        services.need_a_temple()
    own = state.kept(play).prices
    if amount.lower() == "usual":
        own.pop(name, None)
    else:
        own[name] = None if amount.lower() in ("off", "") else read_price(amount)
    now = money.prices(play).get(name)
    play.say(f"{capital(name)} " + ("is not on offer." if now is None else f"costs {spell_price(now)}."))


def _read_upkeep(_: Game, text: str) -> Fields:
    cost, _space, setting = text.rpartition(" ")
    if not setting:
        raise Misworded
    return {"cost": cost, "on": setting}


@command("upkeep [wages|board|rations] on|off", _read_upkeep)
def switch_upkeep(play: Play, on: bool, cost: Cost | None = None) -> None:
    """Pay wages, board in town and rations out of it, at each midnight from now on. Or stop."""
    costs = [cost] if cost else get_args(Cost)
    for each in costs:
        upkeep.switch(play, each, on)
    play.say(f"{capital(listed(costs))}: {'due at each midnight' if on else 'off'}.")


@command("wage WHO AMOUNT")
def wage(play: Play, who: list[Creature], amount: str) -> None:
    """Set a hireling's wage for a day: `wage Odo 5 sp`."""
    copper = read_price(re.sub(r"(?i) a day$", "", amount))
    for each in living(who):
        if each.side == PARTY or not play.is_ally(each):
            raise Refusal(f"{each.name} is no hireling.")
        state.kept(play).hires.setdefault(each.id, Hire(wage=copper)).wage = copper
    play.say([Several(who, " is", " are each"), f" paid {spell_price(copper)} a day."], True)
    upkeep.begin(play, "wages")


def _read_retire(game: Game, text: str) -> Fields:
    who, rest = split_one(game, text)
    stray, heir = words.part(rest, "to")
    if stray:
        raise Misworded
    if re.fullmatch(r"(?i)(a )?new( heir)?", heir):
        return {"who": who, "new_heir": True}
    return {"who": who, "heir": None if plain(heir) in ("", PARTY, "the party") else find_one(game, heir)}


@command("retire WHO [to HEIR|a new heir]", _read_retire)
def retire(play: Play, who: Creature, heir: Creature | None = None, new_heir: bool = False) -> None:
    """Leave the party for good. Their goods go to a friend, to a newly rolled heir, or else to the common store. A
    hireling who inherits from a player's character joins the party.
    """
    if heir and new_heir:
        raise Refusal("Name an heir or ask for a new one, but not both.")
    retirement.retire(play, who, retirement.new_heir(play) if new_heir else heir)


def _lay(play: Play, who: list[Creature], place: Remains, told: str) -> None:
    for each in who:
        if each.state != "dead":
            raise Refusal(f"{each.name} is not dead. Anyone who cannot walk is carried on a journey.")
    bodies.put(play, who, place)
    play.say([Several(who, " is ", " are "), f"{told}."], True, "story")


@command("carry WHO [off]")
def carry(play: Play, who: Anyone, off: bool = False) -> None:
    """Take a body along on journeys, or leave it behind. A player's dead character is carried unless you say."""
    if off:
        _lay(play, who, "left behind", "left behind")
    else:
        _lay(play, who, "carried", "taken along, on a stretcher")


@command("bury WHO")
def bury(play: Play, who: Anyone) -> None:
    """Lay the dead to rest."""
    _lay(play, who, "buried", "buried")
