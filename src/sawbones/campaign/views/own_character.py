"""What a player sees of their own character, and the attacks that are open to it. No secret condition counts."""

from itertools import filterfalse
from typing import NamedTuple

from sawbones.campaign.facts.mentions import is_seen
from sawbones.campaign.game import Game
from sawbones.campaign.play.attacking import supply_for
from sawbones.campaign.play.fighting import open_to_attack, takes_part
from sawbones.campaign.play.readiness import why_not_its_go
from sawbones.campaign.play.snapshot import line_up
from sawbones.campaign.play.using import is_a_spell
from sawbones.campaign.state import PARTY
from sawbones.campaign.views import rolls
from sawbones.campaign.views.gear import amount
from sawbones.campaign.views.sheet import armour_label, defence
from sawbones.campaign.views.summary import time_left
from sawbones.catalog import movement
from sawbones.combat.creatures import numbers, skills, spells
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.decisions import targets
from sawbones.combat.decisions.battle import PARTY_TEAM
from sawbones.combat.stats import classes
from sawbones.combat.stats.statblock import Attack
from sawbones.rules import games
from sawbones.rules.explain.modifiers import in_words
from sawbones.rules.games import in_play, money, throws
from sawbones.text.sentences import capital, signed

Entry = tuple[str, str]  # a name, and what there is to say of it


class Weapon(NamedTuple):
    """One routine."""

    name: str  # as `attack` takes it
    missile: bool
    label: str
    numbers: str
    targets: list[str]  # by name, since the gaps between ids would count the hidden


class Sheet(NamedTuple):
    name: str
    calling: str
    past: str
    figures: list[Entry]
    scores: list[Entry]
    saves: list[Entry]
    weapons: list[Weapon]
    why_no_attack: str
    is_alive: bool
    abilities: list[Entry]
    spells: list[Entry]
    items: list[Entry]
    wounds: list[Entry]
    history: list[Entry]


def characters(game: Game) -> list[Creature]:
    """Those that a player may pick. Hirelings are the referee's."""
    return [each for each in game.creatures if each.side == PARTY and is_seen(each)]


def character(game: Game, name: str) -> Creature | None:
    return next((each for each in characters(game) if each.name == name), None)


def sheet(game: Game, creature: Creature) -> Sheet:
    seen = numbers.as_seen(creature)
    kind = classes.of(seen.block)
    level = min(max(seen.level, 1), kind.level_limit) if kind else 0
    next_level = kind.xp_for(level + 1) if kind else None
    has_experience = games.in_play().experience.is_kept
    abilities = [(capital(each), "") for each in seen.block.abilities]
    abilities += [(capital(name), chance) for name, chance in skills.on_the_sheet(seen)]
    for title, row in (kind.tables_at(level) if kind else {}).items():
        abilities += [(f"{title} of {column}", cell) for column, cell in row.items()]
    return Sheet(
        name=seen.name,
        calling=f"level {seen.level} {seen.block.calling}".strip() if kind or has_experience else seen.block.calling,
        past=seen.past,
        figures=[
            ("Hit points", f"{signed(seen.hp)} / {seen.max_hp}"),
            (armour_label(), numbers.armour_shown(seen)),
            *[each for each in (("Defence", defence(seen)), ("Movement", movement.in_words(seen))) if each[1]],
            *[("Experience", f"{seen.xp:,} / {next_level:,}" if next_level else f"{seen.xp:,}")] * has_experience,
        ],
        scores=[(name, rolls.score(name, score)) for name, score in seen.stats.items()],
        saves=[(name, rolls.save(seen, name)) for name in throws.offered()],
        weapons=weapons_of(game, creature),
        why_no_attack=why_no_attack(game, creature),
        is_alive=seen.state != "dead",
        abilities=abilities,
        spells=[(capital(each.name), _readiness(seen, each.name, each.is_spent)) for each in spells.memorised(seen)],
        items=[
            *((capital(name), amount(seen, name)) for name in seen.items),
            (capital(money().wealth), money().sum(seen.gold)),
        ],
        wounds=[_wound(game, each) for each in seen.distinct_conditions],
        history=[(each.text, game.when(each.at)) for each in seen.history],
    )


def _readiness(caster: Creature, spell: str, is_spent: bool) -> str:
    if caster.focus and spells.key(caster.focus.spell) == spells.key(spell):
        return "in focus"
    if not is_spent:
        return "ready"
    return "lost" if games.in_play().casting.checks else "cast"


def lasts(game: Game, condition: Condition) -> str:
    """Its time left, if players may know that."""
    is_open = game.table.options.players_see_timers or not condition.deadly
    return time_left(game, condition.ends) if condition.ends is not None and is_open else ""


def _wound(game: Game, condition: Condition) -> Entry:
    effects = in_words(condition.modifiers)
    label = f"{condition.label}: {effects}" if effects else condition.label
    return label, "for good" if condition.lasting else lasts(game, condition)


def why_no_attack(game: Game, creature: Creature) -> str:
    """Empty if its player may attack now. Only the referee can give it a second go, or one out of turn."""
    fight = game.table.fight
    if fight is None:
        return "There is no fight on."
    if not takes_part(creature):
        return f"{creature.name} cannot attack now."
    if PARTY in fight.surprised:
        return "The party is surprised."
    return why_not_its_go(game, creature)


def weapons_of(game: Game, creature: Creature) -> list[Weapon]:
    seen, found = numbers.as_seen(creature), []
    near, far = ([], []) if why_no_attack(game, creature) else _foes(game, creature)
    for routine in filterfalse(is_a_spell, numbers.routines(seen)):
        missile, first = all(each.missile for each in routine), routine[0]
        label = ", ".join(dict.fromkeys(each.name or ("missile" if missile else "weapon") for each in routine))
        reached, left = far if missile else near, ""
        if supply := supply_for(game, seen, first):
            shots = supply.left(seen)
            reached, left = reached if shots else [], f", {shots} left"
        # Of two that look the same, the one in hand.
        own = (each[0] for each in numbers.routines(creature))
        name = next((each.name for each in own if each.weapon.as_known(each.name) == first.name), first.name)
        found.append(Weapon(name, missile, capital(label), _numbers(seen, routine) + left, reached))
    return found


def _numbers(seen: Creature, routine: list[Attack]) -> str:
    attack = in_play().attack.named(numbers.whole_attack(seen, routine[0]))
    damage = "/".join(filter(None, (numbers.damage(seen, each) for each in routine)))
    return ", ".join(filter(None, [attack, damage]))


def _foes(game: Game, creature: Creature) -> tuple[list[str], list[str]]:
    """Those in reach of its melee weapons, and of its missiles."""
    lineup = line_up(game)
    battle = lineup.battle
    front = {battle.line[team.first + at] for team in battle.teams for at in range(targets.in_reach(team, True))}
    foes = open_to_attack(each.creature for each in lineup.recruits[battle.teams[PARTY_TEAM].end :])
    within_reach = [each for each in foes if lineup.numbers[each.id] in front or not each.can_act]
    near = within_reach if lineup.numbers[creature.id] in front else []
    return [each.name for each in near], [each.name for each in foes]
