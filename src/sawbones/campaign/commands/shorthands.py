"""A spell or a power, typed as if its name were a command."""

import re

from sawbones.campaign.commands import fields, registry, words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_many, find_one, is_here
from sawbones.campaign.state import Order
from sawbones.combat.creatures import spells
from sawbones.combat.lineups import repertoire
from sawbones.errors import Refusal
from sawbones.rules import library

_LONGEST_NAME = 6  # in words


def read(game: Game, text: str) -> Order | None:
    """None if the first word is a command's, or names neither."""
    typed = text.split()
    if not typed or typed[0].lower() in registry.VERBS:
        return None
    for verb, reader in (("cast", _read_spell), ("use", _read_power)):
        try:
            given = reader(game, typed)
        except words.Misworded:
            raise Refusal(f'"{typed[-1]}" needs a name after it.') from None
        if given:
            return fields.order(verb, given)
    return None


def _read_spell(game: Game, typed: list[str]) -> Fields | None:
    """SPELL [TARGETS] [by CASTER]"""
    for length in range(min(len(typed), _LONGEST_NAME), 0, -1):
        if spell := spells.find(" ".join(typed[:length])):
            rest, by = words.part(" ".join(typed[length:]), "by")
            caster = find_one(game, by) if by else None
            rest = re.sub(r"(?i)^(on|at) ", "", rest)
            is_for_foes = any(each.whom == "foes" for each in repertoire.actions_of(spell)[:1])
            if not rest and not is_for_foes:
                return {"who": caster, "what": spell.name}
            everyone = [each for each in game.creatures if not each.hidden and each.can_act and is_here(each)]
            area = [each for each in (find_many(game, rest, in_play=True) if rest else everyone) if each is not caster]
            return {"who": caster, "what": spell.name, "on": area or [caster]}
    return None


def _read_power(game: Game, typed: list[str]) -> Fields | None:
    """POWER WHO [on TARGETS] [anyway]"""
    power = library.find(typed[0], "power")
    if not power or len(typed) < 2:
        return None
    rest, anyway = words.flag(" ".join(typed[1:]), "anyway$")
    who, on = words.part(rest, "on")
    targets = find_many(game, on, in_play=True) if on else None
    return {"who": find_one(game, who), "what": power.name, "on": targets, "anyway": anyway}
