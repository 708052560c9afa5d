"""What every export of a Shadowdark character leaves to be worked out: its totals, from its weapons and talents."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sawbones.catalog.items import read_attack
from sawbones.catalog.statlines.by_game import rules_of_style
from sawbones.catalog.statlines.clauses import add_ability
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.inventory import add_thing
from sawbones.combat.creatures.ability_scores import plus
from sawbones.readers.exports import Aimed, damage_dice, give_routines
from sawbones.rules.games import GameRules

# By Foundry's keys, such as "roll.melee.bonus.all" and "roll.melee.damage.longsword".
Bonuses = Counter[str]


class Weapon(NamedTuple):
    name: str
    dice: str
    missile: bool
    finesse: bool
    base: str = ""  # what a named weapon is
    to_hit: int = 0
    to_damage: int = 0


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")


def game() -> GameRules:
    """Whichever one is in play."""
    found = rules_of_style("shadowdark")
    assert found
    return found


def modifier(score: int) -> int:
    return game().scores.modifier_of(score)


def add_mastery(bonuses: Bonuses, weapon: str, level: int) -> None:
    for what in ("bonus", "damage"):
        bonuses[f"roll.attack.{what}.{slug(weapon)}"] += 1 + level // 2


def give_totals(draft: Draft, weapons: Sequence[Weapon], bonuses: Bonuses) -> None:
    """The draft has its scores already."""
    in_order = sorted(dict.fromkeys(weapons), key=lambda weapon: weapon.missile)
    give_routines(draft, [[_aimed(weapon, draft.values["stats"], bonuses)] for weapon in in_order])
    if casting := bonuses["roll.spell.bonus.all"]:
        add_ability(draft, f"{casting:+d} to spellcasting")


def _aimed(weapon: Weapon, scores: Mapping[str, int], bonuses: Bonuses) -> Aimed:
    kinds = ("attack", "ranged" if weapon.missile else "melee")
    names = {"all", slug(weapon.name), slug(weapon.base)}
    to_hit, to_damage = (
        sum(bonuses[f"roll.{kind}.{what}.{name}"] for kind in kinds for name in names) for what in ("bonus", "damage")
    )
    strength, dexterity = modifier(scores["STR"]), modifier(scores["DEX"])
    score = dexterity if weapon.missile else max(strength, dexterity) if weapon.finesse else strength
    damage = plus(damage_dice(weapon.dice), to_damage + weapon.to_damage)
    return read_attack(weapon.name, damage, missile=weapon.missile), score + to_hit + weapon.to_hit


def give_coins(draft: Draft, gold: int | None, silver: int | None, copper: int | None) -> None:
    draft.values["stats"] |= {"Gold": gold} if gold else {}
    add_thing(draft, "sp", silver or 0)
    add_thing(draft, "cp", copper or 0)


def give_experience(draft: Draft, since_last_level: int | None) -> None:
    draft.values["xp"] = max(0, since_last_level or 0)
