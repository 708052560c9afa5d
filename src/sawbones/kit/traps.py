"""What a trap does: in words, from words, and from the generator's table."""

import re
from dataclasses import replace

from sawbones.catalog import how_it_plays
from sawbones.combat.specials import general_rules, grammar
from sawbones.combat.specials.general import WHEN, GeneralPower
from sawbones.errors import Refusal
from sawbones.kit.kit import Kit
from sawbones.kit.rooms import Trap
from sawbones.text.sentences import with_article

_LEAD = f"{WHEN['action']}, one foe, "  # a general power's words begin with when it acts, and on whom


def effect_in_words(trap: Trap) -> str:
    """As `read_effect` takes it."""
    power = trap.power
    return replace(power, targets=1).description.removeprefix(_LEAD) if power else ""


def as_played(trap: Trap) -> str:
    """Its chance and effect, as Sawbones will roll them in this game."""
    if not (power := trap.power):
        return trap.chance
    effect = how_it_plays.of_general(replace(power, targets=1)).removeprefix(_LEAD)
    return "; ".join(filter(None, (trap.chance, f"catches {power.targets}" * (power.targets > 1), effect)))


def read_effect(text: str) -> GeneralPower:
    reading = grammar.read(_LEAD + text, "action")
    if not reading.is_whole:
        examples = '"2d6 damage", "save against poison or dies" or "save against breath or 3d6 damage, half on a save"'
        raise Refusal(f'Cannot play "{text[:60]}". Write what the trap does like {examples}.')
    general_rules.as_rule(reading.power)
    return reading.power


def read_chance(text: str) -> tuple[int, int]:
    """So many in so many, from "2-in-6" or "25%"."""
    found = re.fullmatch(r"([0-9]{1,3})(?:[- ]in[- ]([0-9]{1,3})| ?%)", text.strip().lower())
    if not found or not 0 < int(found[1]) <= int(found[2] or 100):
        raise Refusal(f'Write a chance like "2-in-6" or "25%", and not "{text[:20]}".')
    return int(found[1]), int(found[2] or 100)


def trap(kit: Kit, level: int) -> Trap:
    """With the game's own save for each kind of danger, and its own words for an attack."""
    game = kit.game

    def danger(found: re.Match[str]) -> str:
        return "breath" if found[1] == "dodge" and found[2] not in game.saves.names else found[2]

    def save(found: re.Match[str]) -> str:
        rolled = game.saves.meeting(danger(found))
        if score := game.scores.named(rolled):
            return f"pass {with_article(score)} {game.checks.called}"
        return f"save against {rolled}" if len(game.saves.names) > 1 else "save" if rolled else "get clear"

    def attack(found: re.Match[str]) -> str:
        if game.defence.dodges_on:
            return "unless dodged"
        if not game.attack.hits_on:
            return "and does not miss"
        return f"as {game.attack.named(int(found[1]))}"

    row = kit.tables.deal("trap").replace("{damage}", f"{(level + 1) // 2}d6")
    words, *played = (part.strip() for part in row.split(" => "))
    a_save = re.compile(r"\{(save|dodge) (\w+)\}")
    made = Trap(words=re.sub(r"\{attack (\d{1,2})\}", attack, a_save.sub(save, words)))
    if played:
        if len(played) != 3:
            raise Refusal(f'Write the trap "{words[:40]}" like: WORDS => pit => 2-in-6 => 1d6 damage')
        made.name, made.chance = played[0], "{}-in-{}".format(*read_chance(played[1]))
        if all(game.saves.meeting(danger(each)) for each in a_save.finditer(played[2])):  # or the referee plays it
            made.effect = read_effect(a_save.sub(lambda found: f"save against {danger(found)}", played[2]))
    return made
