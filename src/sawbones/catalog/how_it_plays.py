"""How a creature will play, in the table's words: its attacks, class, spells and powers, and what is not played."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from sawbones.catalog.statlines import armed
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.making import from_block
from sawbones.combat.lineups import repertoire
from sawbones.combat.specials import general_rules, powers
from sawbones.combat.specials.clauses import Clause
from sawbones.combat.specials.general import GeneralPower
from sawbones.combat.stats import classes
from sawbones.combat.stats.statblock import Attack, StatBlock
from sawbones.rules import Rule, games, library
from sawbones.rules.games import throws
from sawbones.rules.terms import DANGERS
from sawbones.text.number_words import spelt
from sawbones.text.sentences import capital, listed

NOT_PLAYED = "Not played"


class Line(NamedTuple):
    title: str
    text: str
    is_played: bool = True
    clause: Clause | None = None  # the stat line's words for it, on which the referee can rule
    power: Rule | None = None

    def __str__(self) -> str:
        return f"{self.title}: {self.text}" if self.title else self.text


def of_block(block: StatBlock) -> list[Line]:
    """As it would be, once on the table."""
    creature = from_block(classes.with_class_numbers(armed(block)), 0, block.name, "", 1)
    return [Line("", _attacks(creature)), *_calling(creature.block), *_spells(creature), *of_powers(creature)]


def of_powers(creature: Creature) -> list[Line]:
    """In brief: one power that it has several times, as an immunity, takes one line."""
    lines: list[Line] = []
    for _, alike in groupby(power_by_power(creature), key=_file_of):
        first, *others = alike
        is_one_clause = all(each.clause == first.clause for each in others)
        text = listed(each.text for each in (first, *others))
        lines.append(first._replace(text=text, clause=first.clause if is_one_clause else None))
    return lines


def _file_of(line: Line) -> object:
    """Or the line itself, if it must stand alone."""
    is_ruled = line.clause and line.clause.is_ruled
    return line.power.name if line.power and line.power.heading.plays and not is_ruled else line


def power_by_power(creature: Creature) -> list[Line]:
    """What is not played comes last."""
    found = creature.powers
    sources = [(each, _source(each, found.clauses)) for each in found.own]
    lines = [_power(each, clause) for each, clause in sources if not _is_a_reminder(each, clause)]
    lines += [line for each in found.clauses if each.is_ruled and not each.powers for line in of_clause(each)]
    unplayed = {each.text: each for each in found.clauses if not each.is_played}
    lines += [Line(NOT_PLAYED, text, False, each) for text, each in unplayed.items()]
    if others := [each for each in repertoire.left_out(creature) if each not in unplayed]:
        lines.append(Line(NOT_PLAYED, "; ".join(others), False))
    return lines


def of_clause(clause: Clause) -> list[Line]:
    """Of one that is played."""
    idle = Line("Does not matter in a fight", clause.text, clause=clause)
    return [_power(each, clause) for each in clause.powers] or [idle]


def _source(power: Rule, clauses: tuple[Clause, ...]) -> Clause | None:
    """Its settings may have been gathered from several."""
    alike = [each for each in clauses if any(one.name == power.name for one in each.powers)]
    return next((each for each in alike if power in each.powers), alike[0] if alike else None)


def _is_a_reminder(power: Rule, clause: Clause | None) -> bool:
    return clause is not None and not clause.is_played and not library.find(power.name, "power")


def _power(power: Rule, clause: Clause | None) -> Line:
    text = of_general(clause.general) if clause and clause.general else _of_file(power)
    return Line(capital(power.heading.title), text, clause=clause, power=power)


def of_general(power: GeneralPower) -> str:
    return general_rules.in_this_game(power).told(_roll)


def _roll(save: str, difficulty: int | None = None) -> str:
    """In the words of the game in play."""
    game = games.in_play()
    if save in DANGERS and (game.saves.names or not game.saves.meeting(save)):
        return f"save against {save}"
    score = throws.save(save).score if save in DANGERS else save
    difficulty = game.checks.difficulty if difficulty is None and game.checks.has_difficulty else difficulty
    return f"{score} {game.checks.called}" + ("" if difficulty is None else f" (difficulty {difficulty})")


def _of_file(power: Rule) -> str:
    """By its `plays` line, or else by what it is about, with its settings."""
    heading = power.heading
    usual = {name: value.strip('"') for name, value in heading.settings.items()}
    values = usual | {name: value.strip('"') for name, value in power.settings}
    if not heading.plays:
        settings = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in values.items())
        return " ".join([*heading.about, *([f"({capital(settings)}.)"] if settings else [])])

    def if_changed(part: re.Match[str]) -> str:
        changed, _, otherwise = part[1].partition("|")
        names = re.findall(r"\{(\w+)\}", changed)
        return changed if any(values.get(name) != usual.get(name) for name in names) else otherwise

    def filled(blank: re.Match[str]) -> str:
        if (danger := blank[1].removeprefix("save against ")) in DANGERS and danger != blank[1]:
            return _roll(danger)
        value = values.get(blank[1], blank[0])
        return "" if value in ("yes", "no") else value

    text = re.sub(r"\[([^\[\]]*)\]", if_changed, heading.plays)
    return re.sub(r"\+(?=[+-])", "", re.sub(r"\{([^{}]*)\}", filled, text))


def _attacks(creature: Creature) -> str:
    """Such as "One attack a round, with sword (1d8) or bow (1d6)"."""
    routines = [each for each in numbers.routines(creature) if each]
    told: list[str] = []
    for count, alike in groupby(routines, key=len):
        lead = spelt(count) if told else f"{capital(spelt(count))} attack{'s' * (count > 1)} a round"
        choices = list(alike)
        is_named = any(each.name for routine in choices for each in routine)
        ways = (", or " if count > 1 else " or ").join(_routine(creature, each) for each in choices)
        told.append(f"{lead}, {'with' if is_named else 'for'} {ways}")
    return "; or ".join(told) or "No attack"


def _routine(creature: Creature, routine: list[Attack]) -> str:
    runs = [(_attack(creature, attack), len(list(run))) for attack, run in groupby(routine)]
    return listed(f"{times} × {text}" if times > 1 and runs[1:] else text for text, times in runs)


def _attack(creature: Creature, attack: Attack) -> str:
    found = creature.powers
    carried = found.by_effect.get(powers.effect_of(attack), ())
    titles = [each.heading.title.lower() for each in found.own if each.name in carried]
    parts = [numbers.damage(creature, attack)] if attack.damage else []
    does = " + ".join(dict.fromkeys(each for each in (*parts, *titles) if each != attack.name.lower()))
    return f"{attack.name} ({does})" if attack.name and does else attack.name or does or "no damage"


def _calling(block: StatBlock) -> list[Line]:
    if block.character_class and not classes.of(block):
        return [Line(NOT_PLAYED, f"{block.character_class}, which is no class of {games.in_play().title}", False)]
    level = "" if block.level is None else f"level {block.level}"
    return [Line("", capital(text))] if (text := f"{level} {block.calling}".strip()) else []


def _spells(creature: Creature) -> list[Line]:
    counts = Counter(creature.spells)
    text = ", ".join(name if times == 1 else f"{name} ×{times}" for name, times in counts.items())
    return [Line("Spells", text)] if text else []
