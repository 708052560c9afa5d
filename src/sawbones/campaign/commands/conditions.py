"""Conditions, death and revival."""

import re
from typing import NamedTuple

from sawbones import limits
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.facts.kinds import Revived
from sawbones.campaign.game import Game
from sawbones.campaign.naming import ONE_MORE, condition_at, condition_id, living, plain, split_who, starts_with_name
from sawbones.campaign.play import fighting, treatments, wounds
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures.creature import Condition, Creature, Milestone
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.rules import Rule, library
from sawbones.rules.language.conditions import read_traits
from sawbones.rules.machine import interpreter
from sawbones.rules.machine.modifiers import INITIATIVE
from sawbones.rules.machine.program import UNTIMED, Kind
from sawbones.rules.programs import program_of
from sawbones.text.sentences import capital

_DEADLY = """library "{label}"
condition given "{label}"{traits}:
    when time runs out: die "{cause}"
"""
_MORE_THAN_A_NAME = r"(?i)^\d|(^| )[+−-] ?\d| (until|helpless|deadly|lasting|secret|permanently)\b"


def _read_give(game: Game, text: str) -> Fields:
    who, rest = split_who(game, text, in_play=True)
    rest, *traits = (each.strip() for each in rest.split(","))
    rest, time = words.closing_time(rest)
    condition, place = words.part(rest, "at")
    if not condition:
        raise Misworded
    if re.match(ONE_MORE, condition) or (" " in condition and starts_with_name(game, condition)):
        raise Refusal(f'Cannot tell who is meant in "{condition[:40]}". Put commas between names.')
    return {"who": who, "condition": condition, "place": place, "time": time, "traits": traits}


@command("give WHO CONDITION [at PLACE] [for TIME] [, helpless] [, deadly] [, attacks -2] …", _read_give)
def give(
    play: Play, who: list[Creature], condition: str, place: str = "", time: str = "", traits: list[str] | None = None
) -> None:
    """Give a condition, from their rule, the library or your own head: `give goblins blinded for 3 rounds, attacks -4`.
    After commas it takes the effects that a rule's conditions can have, and a `deadly` one kills when its time runs
    out. Giving it again resets its time.
    """
    label = condition
    if len(label) + len(place) > limits.NAME_TEXT:
        raise Refusal(f"A condition's name has up to {limits.NAME_TEXT} characters.")
    seconds = words.span(play, time) if time else None
    for creature in living(who):
        if not traits and _kind_named(play.patient(creature).program.kinds, label) is not None:
            _give_from_rule(play, creature, label, place, seconds)
            continue
        kind = _read_kind(label, traits or [])
        if kind.deadly and seconds is None:
            raise Refusal(
                "A deadly condition kills when its time runs out. Give one, as in: choking for 1 turn, deadly"
            )
        if source := _source(kind, traits or []):
            _give_from_rule(play, creature, label, place, seconds, source)
        else:
            ends = None if seconds is None else play.table.clock + seconds
            wounds.afflict(play, creature, _own_condition(kind, place, ends))


def _kind_named(kinds: list[Kind], label: str) -> int | None:
    for at, kind in enumerate(kinds):
        if kind.name and plain(label) in (kind.name.replace("_", " "), kind.name, plain(kind.label)):
            return at
    return None


def _source(kind: Kind, traits: list[str]) -> Rule | None:
    """A file for a condition that has steps: the library's with the referee's traits added, or one that kills."""
    more = "".join(f", {each}" for each in traits if each.lower() != "deadly")
    known = library.find(kind.label, "library")
    usual = program_of(known).kinds[-1] if known else None
    if kind.deadly and not (usual and usual.deadly):
        label = re.sub(r'["“”„{}]', "", kind.label)
        if usual and usual.helpless:
            more += ", helpless"
        return Rule("given", _DEADLY.format(label=label, traits=more, cause=label.lower()))
    return known and Rule(known.name, re.sub(r'(?im)^condition +\w+ +"[^"]*"', lambda line: line[0] + more, known.text))


def _give_from_rule(
    play: Play, creature: Creature, label: str, place: str, seconds: int | None, source: Rule | None = None
) -> None:
    def gain(event: wounds.RuleEvent) -> None:
        body, where, kinds = event.body, event.patient.text(place), event.program.kinds
        of_source = [at for at, each in enumerate(kinds) if source and each.source == source]
        kind = of_source[-1] if source else _kind_named(kinds, label)
        assert kind is not None
        if "{place}" in kinds[kind].label and not place:
            raise Refusal('That condition needs a place. Add one, like "at left hand".')
        for at in reversed(range(body.count)):
            had = body.conditions[at]
            is_the_same = had.kind == kind or (source and kinds[had.kind].label == kinds[kind].label)
            if is_the_same and had.place == where:
                interpreter.remove(event.program, body, at)
        if body.count == limits.CONDITIONS:
            raise wounds.too_many(creature)
        interpreter.gain(event.program, body, kind, where, UNTIMED if seconds is None else seconds)
        shown = event.patient.label(body.conditions[body.count - 1]).lower()
        event.told.add(shown, public=event.told.of_ally and not kinds[kind].secret)
        if seconds is not None:
            event.told.add(f"it lasts {play.spell(seconds)}")

    wounds.override(play, creature, gain, (source,) if source else ())


def _read_kind(label: str, traits: list[str]) -> Kind:
    start, *after_a_number = re.split(r" (?=\d|d\d)", label, maxsplit=1)
    mistimed = after_a_number and library.find(start, "library")  # "paralysed 2 trns" would do nothing
    if mistimed or re.search(_MORE_THAN_A_NAME, label) or words.closing_time(label)[1]:
        raise Refusal(
            f'"{label}" would be only a name. Give a time or an effect apart from it: cursed for 2 turns, attacks -2'
        )
    kind = read_traits(capital(label), traits)
    if any(each.number == INITIATIVE for each in kind.modifiers):
        raise Refusal('Only a power changes initiative, as in "power Rolf strikes last".')
    return kind


def _own_condition(kind: Kind, place: str, ends: int | None) -> Condition:
    label = f"{kind.label} ({place})" if place else kind.label
    return Condition(
        name=plain(label),
        label=label,
        ends=ends,
        helpless=kind.helpless,
        lasting=kind.lasting,
        secret=kind.secret,
        modifiers=kind.modifiers,
    )


class Ailment(NamedTuple):
    who: Creature
    condition: str = ""  # its id; with none, all of them

    def __str__(self) -> str:
        if not self.condition:
            return f"{self.who.name} all"
        return f"{self.who.name} {self.who.conditions[condition_at(self.who, self.condition)].label.lower()}"


def _read_cure(game: Game, text: str) -> Fields:
    creatures, rest = split_who(game, text)
    rest = re.sub(r"(?i)^of ", "", rest)
    if not rest:
        raise Misworded
    if rest.lower() == "all":
        return {"ailments": [{"who": each} for each in creatures]}
    having = [each for each in creatures if any(plain(rest) in plain(f"{c.label} {c.name}") for c in each.conditions)]
    found = [(each, each.conditions[treatments.find_wound(each, rest)]) for each in having or creatures]
    return {"ailments": [{"who": each, "condition": condition_id(condition)} for each, condition in found]}


@command("cure WHO CONDITION|all", _read_cure)
def cure(play: Play, ailments: list[Ailment]) -> None:
    """Take a condition away, with no roll."""
    for creature, condition in ailments:
        named = creature.conditions[condition_at(creature, condition)] if condition else None
        gone = [at for at, each in enumerate(creature.conditions) if named is None or each.is_one_with(named)]

        def lose(event: wounds.RuleEvent, gone: list[int] = gone) -> None:
            for at in reversed(gone):
                interpreter.remove(event.program, event.body, at)

        wounds.override(play, creature, lose)


def _read_kill(game: Game, text: str) -> Fields:
    text, secret = re.subn(r"(?i)(, ?| )secret$", "", text)
    who, cause = split_who(game, text, in_play=True)
    follows_a_list = text.removesuffix(cause).count(",") > 1 and text.removesuffix(cause).rstrip().endswith(",")
    if follows_a_list and cause and not re.match(r"(?i)(by|of|with) ", cause):
        raise Refusal(f'Nobody here is called "{cause[:40]}". If that is the cause of death, put "by" before it.')
    if re.match(ONE_MORE, cause) or re.match(r"(?i)(in|after) \d", cause):
        raise Refusal(f'"{cause[:40]}" would be only the cause of death. If it is, put "by" before it.')
    return {"who": who, "cause": re.sub(r"(?i)^(by|of|with) ", "", cause), "secret": bool(secret)}


@command("kill WHO [CAUSE] [, secret]", _read_kill)
def kill(play: Play, who: list[Creature], cause: str = "slain", secret: bool = False) -> None:
    """Kill outright, whatever the rule says: `kill Rolf by poison`. Players are told a friend's cause unless it is
    secret.
    """
    for creature in living(who):
        wounds.kill(play, creature, cause, secret)


@command("revive WHO")
def revive(play: Play, who: Creature) -> None:
    """Bring back one who is dead, with at least 1 hit point and their lasting injuries."""
    creature = who
    if creature.state != "dead":
        raise Refusal(f"{creature.name} is not dead.")
    fighting.seat(play, creature)
    creature.state, creature.cause, creature.standing, creature.hp = "up", "", Standing.ACTIVE, max(1, creature.hp)
    creature.history.append(Milestone(at=play.table.clock, kind="saved", text="Brought back from the dead"))
    play.record(Revived(who=play.who(creature)))
    wounds.override(play, creature)
