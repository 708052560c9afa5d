"""The referee's view of who is at the table: a row for each, or one for a whole mob."""

from dataclasses import dataclass
from itertools import filterfalse
from typing import NamedTuple

from sawbones.campaign.game import Game
from sawbones.campaign.play import fighting, readiness
from sawbones.campaign.play.readiness import ranks_now
from sawbones.campaign.play.using import is_a_spell
from sawbones.campaign.state import PARTY, Aim
from sawbones.campaign.views import rolls
from sawbones.campaign.views.magic import is_caster
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear.weapons import fists, has_fists_for
from sawbones.combat.lineups import repertoire
from sawbones.combat.stats.statblock import Attack
from sawbones.rules.machine.program import AFTER_A_HIT
from sawbones.text import numbered
from sawbones.text.plurals import plural


@dataclass
class Row:
    creature: Creature
    number: int | None  # the one in its name
    notes: list[str]
    rank: int = 0  # 1 for those who are at the front now; 0 if it is in no rank
    has_the_go: bool = False
    has_acted: bool = False
    can_attack: bool = False  # in this round, if the referee overrules the order
    is_due: bool = False  # to attack now
    has_a_target: bool = False  # a foe stands within reach of a weapon that it can use
    aim: Aim | None = None  # while that target is still up, and within reach

    @classmethod
    def of(cls, creature: Creature) -> "Row":
        return cls(creature, numbered.split(creature.name)[1], _notes(creature))

    @property
    def state(self) -> str:
        """Its classes in the page."""
        is_apart = bool(self.creature.standing or self.creature.hidden)
        return self.creature.state + " apart" * is_apart + " acting" * self.has_the_go + " acted" * self.has_acted


@dataclass
class Mob:
    """Those of one kind on one side. It may be only one."""

    kind: str
    rows: list[Row]

    @property
    def name(self) -> str:
        return plural(self.kind)

    @property
    def typical(self) -> Creature:
        """Whose numbers stand for all."""
        members = [each.creature for each in self.rows]
        return min(members, key=lambda each: (not each.can_act, _is_changed(each)))

    @property
    def standing(self) -> int:
        return sum(fighting.takes_part(each.creature) for each in self.rows)

    @property
    def notes(self) -> list[str]:
        """As in "#1–6, 9: Asleep"."""
        found: dict[str, list[int]] = {}
        usual = rolls.on_row(self.typical)
        for row in (each for each in self.rows if each.creature.state != "dead"):
            scores = rolls.on_row(row.creature)
            own_scores = [scores] if scores and scores != usual else []
            for note in [*own_scores, *row.notes, *["own numbers"] * bool(row.creature.overrules)]:
                found.setdefault(note, []).append(row.number or 1)
        shared: dict[str, list[str]] = {}
        for note, members in found.items():
            shared.setdefault(numbered.runs(members), []).append(note)
        return [f"#{members}: {', '.join(notes)}" for members, notes in shared.items()]


def _is_changed(creature: Creature) -> bool:
    has_lost_a_score = any(creature.stats.get(name, first) < first for name, first in creature.block.stats.items())
    return bool(creature.modifiers or creature.overrules or has_lost_a_score)


class Weapon(NamedTuple):
    name: str  # as `attack` takes it
    label: str
    is_melee: bool


def _is_shown(game: Game, creature: Creature) -> bool:
    """Those in the roster and foes who were left are not. In a fight, nor are those who lost an earlier one."""
    if game.is_ally(creature):
        return creature.standing != "gone" and not creature.is_in_roster
    fight = game.table.fight
    if creature.standing.is_out_of_sight:
        return bool(fight and creature.standing == "left" and creature.id in fight.joined)
    return not (fight and fighting.fell_earlier(game, creature))


def board(game: Game) -> dict[str, list[Mob]]:
    """By side. Nobody changes place in a fight, whoever falls or steps up."""
    mobs: dict[str, dict[object, Mob]] = {}
    for row in rows(game, [each for each in game.creatures if _is_shown(game, each)]):
        creature, kind = row.creature, numbered.split(row.creature.name)[0]
        key = creature.id if creature.side == PARTY else (kind, creature.block.ac, creature.block.hd)
        mobs.setdefault(creature.side, {}).setdefault(key, Mob(kind, [])).rows.append(row)
    order = {id_: at for at, id_ in enumerate(marching_order(game, PARTY))}
    return {
        side: sorted(found.values(), key=lambda mob: order.get(mob.rows[0].creature.id, len(order)))
        for side, found in mobs.items()
    }


def marching_order(game: Game, side: str) -> dict[int, int]:
    """The rank of each who has been placed, from front to back."""
    return {id_: number for number, rank in enumerate(game.table.sides[side].ranks, 1) for id_ in rank}


def rows(game: Game, creatures: list[Creature]) -> list[Row]:
    fight, in_ranks, found = game.table.fight, ranks_now(game), []
    going = set(fight.order[fight.go].creatures if fight and fight.order else ())
    acted = set(fight.acted if fight else ())
    teams = readiness.teams_standing(game)
    for creature in creatures:
        id_ = creature.id
        row = Row.of(creature)
        row.rank = in_ranks.get(id_, 0)
        row.has_the_go, row.has_acted = id_ in going and creature.can_act, id_ in acted
        row.can_attack = readiness.is_able(game, creature)
        row.is_due = row.can_attack and not readiness.why_not_its_go(game, creature)
        if row.is_due and teams - {readiness.team_of(game, creature)}:
            row.has_a_target = readiness.can_strike(game, creature, row.rank <= 1)
        if fight and (aim := fight.aims.get(id_)) and _still_holds(game, creature, aim, in_ranks):
            row.aim = aim
        found.append(row)
    return found


def _still_holds(game: Game, creature: Creature, aim: Aim, in_ranks: dict[int, int]) -> bool:
    is_in_reach = max(in_ranks.get(creature.id, 0), in_ranks.get(aim.target, 0)) <= 1
    can_strike = readiness.can_strike(game, creature, is_in_reach, aim.weapon, aim.missile)
    return can_strike and fighting.takes_part(game.creature(aim.target))


def _notes(creature: Creature) -> list[str]:
    if creature.state == "dead":
        return [f"dead: {creature.cause}"]
    labels = [each.label for each in sorted(creature.conditions, key=lambda each: not each.deadly)]
    labels += [f"focus on {creature.focus.spell}"] if creature.focus else []
    converted = creature.block.game and f"converted from {creature.block.game}"
    return list(dict.fromkeys(filter(None, [creature.standing, "hidden" * creature.hidden, *labels, converted])))


def yet_to_attack(mobs: list[Mob]) -> list[Creature]:
    """Those whose go it is, and who have someone to strike. One who lurks attacks only when picked."""
    ready = [row.creature for mob in mobs for row in mob.rows if row.has_a_target]
    return [each for each in ready if each.standing.is_active and not each.hidden]


def weapons(creature: Creature) -> list[Weapon]:
    found = []
    for routine in filterfalse(is_a_spell, numbers.routines(creature)):
        is_melee = not all(_in_hand(creature, each).missile for each in routine)
        found.append(Weapon(routine[0].name, _routine_in_words(creature, routine), is_melee))
    return found


def _in_hand(creature: Creature, attack: Attack) -> Attack:
    """The attack, or a fist in place of a weapon that is lost."""
    return fists(creature) if numbers.is_lost(creature, attack) and has_fists_for(creature, attack) else attack


def _routine_in_words(creature: Creature, routine: list[Attack]) -> str:
    routine = [_in_hand(creature, each) for each in routine]
    blows = [
        " ".join(filter(None, [each.name, numbers.damage(creature, each), each.effect and f"+ {each.effect}"]))
        for each in routine
    ]
    return ", ".join(
        f"{blows.count(each)} × {each}" if blows.count(each) > 1 else each for each in dict.fromkeys(blows)
    )


def names_in_brief(game: Game, ids: list[int]) -> str:
    return numbered.in_brief(game.creature(id_).name for id_ in ids)


def magic_verb(creature: Creature) -> str:
    """The word on the button that opens its spells or powers, if it has any."""
    if is_caster(creature):
        return "Cast"
    actions = [each.action for each in repertoire.of_powers(creature)]
    return "Use" * any(each.whom not in AFTER_A_HIT and not each.free for each in actions)
