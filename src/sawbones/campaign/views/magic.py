"""What the referee is shown of spells, powers and items: what is left, and whom it can be aimed at."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sawbones.campaign.game import Game
from sawbones.campaign.naming import is_in_play
from sawbones.campaign.play import casting, cures, fighting, treatments
from sawbones.combat.creatures import spells
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions.battle import UNCOUNTED
from sawbones.combat.lineups import repertoire
from sawbones.combat.stats import classes, nature
from sawbones.rules import Rule, library
from sawbones.rules.machine.program import Action
from sawbones.text.sentences import capital, listed


@dataclass
class Choice:
    """One spell, power or item of a creature's."""

    verb: str  # the command that uses it
    name: str
    left: int  # UNCOUNTED for no limit
    spent: int
    needs_aim: bool
    is_unknown: bool = False  # no file describes it


class Group(NamedTuple):
    name: str
    members: list[Creature]


class Aim(NamedTuple):
    groups: list[Group]  # sides, and kinds within them
    likely: list[Creature]
    others: list[Creature]
    is_for_one: bool = False
    can_be_spread: bool = False  # it is usually for one, and has another action for several


class Slot(NamedTuple):
    level: int
    options: list[str]
    chosen: str


def _title(source: Rule) -> str:
    return source.heading.title.lower()


def spell_action(name: str) -> Action | None:
    """Of several, the first that is aimed. Aiming it at the caster then gives the one on itself."""
    spell = spells.find(name)
    return min(repertoire.actions_of(spell), key=lambda each: each.whom == "itself", default=None) if spell else None


def spells_of(creature: Creature) -> list[Choice]:
    """The lowest level first."""
    found: dict[str, Choice] = {}
    for each in sorted(spells.memorised(creature), key=lambda each: each.level):
        action = spell_action(each.name)
        needs_aim = action is not None and action.whom != "itself"
        choice = found.setdefault(spells.key(each.name), Choice("cast", each.name, 0, 0, needs_aim, not each.spell))
        choice.left += not each.is_spent
        choice.spent += each.is_spent
    return list(found.values())


def uses_of(game: Game, creature: Creature, common: bool = True) -> list[Choice]:
    """Its powers that take a go, and the items that it holds or that the party has in `common`."""
    found = []
    for ability in casting.usable(game, creature):
        left, needs_aim = ability.left, ability.action.whom != "itself"
        if ability.item:
            is_common = common and game.is_ally(creature) and ability.item in game.table.items
            if not nature.is_person(creature.block) or not (is_common or ability.item in creature.items):
                continue
            left = treatments.in_reach(game, ability.item, creature, creature)
        elif ability.action.free and not needs_aim:
            continue
        spent = 0 if ability.item or left == UNCOUNTED else ability.when_rested - left
        found.append(Choice("use", casting.name_of(ability), left, spent, needs_aim))
    return found


def is_caster(creature: Creature) -> bool:
    return bool(creature.spells or any(spells.slots(creature, creature.level)))


def spell_book(creature: Creature | None = None) -> dict[tuple[str, int], list[str]]:
    """Every spell by its list and level. The creature's own list comes first."""
    kind = classes.of(creature.block) if creature else None
    own = kind.spell_list if kind else ""
    found: dict[tuple[str, int], list[str]] = {}
    for spell in library.to_choose_from("spell").values():
        level = kind.spell_level(spell) if kind else None
        for place in (spell.heading.lists | ({own: level} if level else {})).items() or [("other", 1)]:
            found.setdefault(place, []).append(_title(spell))
    return {place: sorted(found[place]) for place in sorted(found, key=lambda place: (place[0] != own, place))}


def slots_of(creature: Creature) -> tuple[list[Slot], list[str]]:
    """Its class's slots as they are filled, and any spells that it has beyond them."""
    book, held, found = spell_book(creature), spells.memorised(creature), []
    for level, count in enumerate(spells.slots(creature, creature.level), 1):
        options = book.get((spells.list_of(creature), level), []) + book.get(("other", level), [])
        for _ in range(count):
            chosen = next((each for each in held if each.spell and each.level == level), None)
            name = _title(chosen.spell) if chosen and chosen.spell else ""
            found.append(Slot(level, list(dict.fromkeys(filter(None, [*options, name]))), name))
            if chosen:
                held.remove(chosen)
    return found, [each.name for each in held]


def aim(game: Game, actor: Creature | None, action: Action | None) -> Aim:
    """With no action, for damage that could fall on anyone. With no actor, the party is taken to be acting."""
    present = [each for each in game.creatures if is_in_play(each)]
    if action and action.even_the_dead:
        present += [each for each in game.creatures if each.state == "dead" and each.standing.is_here]
    is_friendly = action is not None and action.whom != "foes"
    wanted = (actor is None or game.is_ally(actor)) == is_friendly
    if action and action.whom == "friends":
        present = [each for each in present if cures.can_be_given(game, actor or each, action, each)]
    meant = [each for each in present if not each.hidden]
    if not is_friendly:
        meant = [each for each in meant if not fighting.is_out_of_the_fight(game, each)]
    likely = [each for each in meant if game.is_ally(each) == wanted]
    others = [each for each in present if each not in likely]
    if not is_friendly:  # so that "the first six" are not six of the fallen
        likely.sort(key=lambda each: not each.can_act)
    # The fallen can be ticked, but a spell on "all" is not spent on them unless they would get up again.
    at_once = [each for each in likely if is_friendly or not action or not _stays_down(each)]
    groups = _groups(at_once) + ([] if action else _groups([each for each in meant if game.is_ally(each) != wanted]))
    if action is None or not (action.most == 1 or action.whom == "itself"):
        return Aim(groups, likely, others)
    uses = repertoire.actions_of(action.source) if action.source.heading.sort == "spell" else []
    return Aim(groups, likely, others, True, any(each.whom == action.whom and each.most > 1 for each in uses))


def _stays_down(creature: Creature) -> bool:
    return fighting.has_fallen(creature) and not creature.powers.finished_as


def _groups(creatures: list[Creature]) -> list[Group]:
    sides = list(dict.fromkeys(each.side for each in creatures))
    found = [Group(capital(listed(sides)), creatures)] if len(sides) > 1 else []
    for side, band in groupby(sorted(creatures, key=lambda each: each.side), lambda each: each.side):
        members = list(band)
        found.append(Group(f"All {side}", members))
        for kind in dict.fromkeys(each.block.name for each in members):
            of_kind = [each for each in members if each.block.name == kind]
            if kind and 1 < len(of_kind) < len(members):
                found.append(Group(kind, of_kind))
    return found


def owners(creatures: list[Creature], power: Rule) -> list[Creature]:
    """Those who have a power from their stat line, so that it can be taken away. A class's or a tag's cannot."""
    return [each for each in creatures if power.name in _written_powers(each)]


def _written_powers(creature: Creature) -> set[str]:
    return {power.name for clause in creature.powers.clauses if not clause.is_ruled for power in clause.powers}


def usual_conditions() -> list[str]:
    return sorted(map(_title, library.to_choose_from("library").values()))
