"""Saving throws that the referee calls for."""

import re

from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import command
from sawbones.campaign.facts.kinds import SaveRolled, saving
from sawbones.campaign.game import Game
from sawbones.campaign.naming import living, split_who
from sawbones.campaign.play import d20
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal
from sawbones.rules.games import in_play, throws
from sawbones.rules.machine.d20 import Throw
from sawbones.rules.programs import program_of
from sawbones.rules.terms import DAMAGE_TYPES

# Each with the danger that it means, and whether that is magic.
_OTHER_NAMES = {"wand": ("wands", True), "spell": ("spells", True), "magic": ("spells", True)}
_OTHER_NAMES |= dict.fromkeys(("stone", "petrification"), ("paralysis", True))


def read_name(text: str) -> str:
    """In a game with one save, it need not be named."""
    name, columns = re.sub(r"^(against|vs\.?|versus) ", "", text.lower()), in_play().saves.names
    name = name or (columns[0] if len(columns) == 1 else "")
    _throw(name)
    return name


def _throw(name: str, harm: str = "") -> Throw:
    danger, is_magic = (name, False) if name in in_play().saves.names else _OTHER_NAMES.get(name, (name, False))
    return throws.save(danger, harm, is_magic)


def roll(
    play: Play,
    creature: Creature,
    name: str,
    bonus: int = 0,
    harm: str = "",
    edge: d20.Edge = "",
    difficulty: int | None = None,
) -> bool:
    """True if it is made."""
    save = _throw(name := read_name(name), harm)
    if difficulty is not None:
        throws.check_difficulty(save, difficulty)
    innate, passing, own = (
        program_of(play.rule_of(creature)).modifiers,
        save.passing,
        d20.own_number(play, creature, save),
    )
    total = bonus + save.total(numbers.modifiers_of(creature, save) + innate)
    by = f"{save.score} {in_play().checks.called}" if save.score else ""
    against = "" if name == "save" or in_play().scores.find(name) else name
    against = f"{against} ({harm})" if against and harm not in ("", name) else against or harm
    what, for_player = f"{creature.name} {saving(against, by)}", play.is_ally(creature) and not creature.hidden

    def die(label: str) -> int:
        return play.roll(d20.notation(save), what + label, play.has_real_dice(creature), for_player, by=[creature])

    kept, pair, seen = d20.roll(play, creature, save, innate, edge, die)
    fact = SaveRolled(
        who=play.who(creature),
        against=against,
        by=by,
        die=passing.dice,
        d20=kept,
        pair=pair,
        seen=seen,
        bonus=total + passing.added(own),
        needed=passing.target(own, difficulty),
        is_high=passing.is_high,
        passed=passing.passes(kept, own, total, difficulty),
    )
    play.record(fact)
    return fact.passed


def _read_save(game: Game, text: str) -> Fields:
    who, rest = split_who(game, text, in_play=True)
    rest, edge = words.edge(rest)
    rest, bonus = words.bonus(rest)
    rest, difficulty = words.difficulty(rest)
    rest, harm = words.part(rest, "of")
    return {"who": who, "against": read_name(rest), "harm": harm, "edge": edge, "bonus": bonus, **difficulty}


@command("save WHO against DANGER|SAVE [of TYPE] [DIFFICULTY] [advantage|disadvantage] [+N]", _read_save)
def save(
    play: Play,
    who: list[Creature],
    against: str,
    harm: str = "",
    edge: d20.Edge = "",
    bonus: int = 0,
    difficulty: int | None = None,
) -> None:
    """Roll saves against death, poison, wands, paralysis, breath or spells, or one of the game's own:
    `save party against breath`, `save Wen WIL`. `of fire` or `of magic` counts whatever helps against that.
    """
    if harm.lower() not in ("", "magic", *DAMAGE_TYPES):
        raise Refusal(f"A save can be against magic, or one of: {', '.join(DAMAGE_TYPES)}.")
    for creature in living(who):
        roll(play, creature, against, bonus, harm.lower(), edge, difficulty)
