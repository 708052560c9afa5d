"""Finds the creatures and timers that a command's words stand for."""

import re
import zlib
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from sawbones import limits
from sawbones.campaign.game import Game
from sawbones.campaign.state import FOES, HIRELINGS, PARTY, Timer
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal, did_you_mean
from sawbones.text import numbered
from sawbones.text.plurals import plural
from sawbones.text.sentences import listed

_USUAL_SIDES = (PARTY, HIRELINGS, FOES)
ONE_MORE = r"(?i)(and|or|but|except|&) "  # after a name, these lead to another
Choice = Callable[[list[Creature]], list[Creature]]  # whom a side or a kind means, of all its members


def is_here(creature: Creature) -> bool:
    """Alive, and where the party is."""
    return creature.state != "dead" and creature.standing.is_here


def is_in_play(creature: Creature) -> bool:
    """One whom an order to a whole side reaches. The party's prisoners keep their side, but are no part of it."""
    return is_here(creature) and creature.standing is not Standing.PRISONER


@lru_cache(maxsize=2048)  # every name on the table is tried against each run of a command's words
def plain(text: str) -> str:
    return " ".join(text.replace("’", "'").strip(' "“”').casefold().split())


def without_number(name: str) -> str:
    return numbered.split(name)[0]


def kind_name(creature: Creature) -> str:
    return without_number(creature.name)


def _matching(game: Game, text: str) -> list[Creature]:
    """One creature by id, name, some words of its name, or the start of its name with its number, as in "g3"."""
    name, creatures = plain(text), game.creatures
    if re.fullmatch(r"#[0-9]{1,9}", name):
        found = game.get(f"creature/{int(name[1:])}", Creature)
        return [found] if found else []
    short = re.fullmatch(r"([^\W\d]+) ?#?(\d+)", name)
    tests: list[Callable[[str], object]] = [
        lambda own: own == name,
        lambda own: name and not name.isdigit() and f" {name} " in f" {own} " + re.sub(r"[,;:()\"“”]", "", f" {own} "),
        lambda own: short and own.endswith(f" {short[2]}") and any(word.startswith(short[1]) for word in own.split()),
    ]
    for test in tests:
        if found_here := [creature for creature in creatures if test(plain(creature.name))]:
            return [creature for creature in found_here if is_here(creature)] or found_here
    return []


def _group(game: Game, text: str, in_play: bool, choose: Choice | None = None) -> list[Creature] | None:
    name = re.sub(r"^(all |the )+", "", plain(text))
    if name in ("all", "everyone"):
        members = game.creatures
    elif name in game.table.sides:
        members = [creature for creature in game.creatures if creature.side == name]
    else:
        kinds = {kind for kind in set(map(kind_name, game.creatures)) if plain(plural(kind)) == name}
        if not kinds:
            return None
        members = [each for each in game.creatures if kind_name(each) in kinds]
    if choose:
        return choose(members)
    if in_play:
        return list(filter(is_in_play, members))
    return [each for each in members if is_here(each)] or [each for each in members if each.state != "dead"]


def find_one(game: Game, text: str) -> Creature:
    found = _matching(game, text)
    if not found:
        found = [each for each in game.everyone() if plain(each.name) == plain(text)][-1:]
    if len(found) > 1:
        raise Refusal(f'"{text.strip()}" could be {" or ".join(each.name for each in found[:6])}. Say which.')
    if not found:
        raise _unknown(game, text)
    return found[0]


def _unknown(game: Game, text: str) -> Refusal:
    if not text.strip():
        return Refusal("Say who.")
    hint = did_you_mean(text, [*(creature.name for creature in game.creatures), *game.table.sides])
    return Refusal(f'Nobody here is called "{text.strip()[:80]}".{hint}')


def _range(game: Game, text: str) -> list[Creature]:
    """As in "k5-k16" or "kobold 5-16". The dead are left out."""
    spread = re.fullmatch(r"(.*?) ?(\d{1,4}) ?(?:-|–|to) ?(\D*?) ?(\d{1,4})", plain(text))
    if not spread or spread[3] not in ("", spread[1]) or not spread[1]:
        return []
    numbers = range(int(spread[2]), int(spread[4]) + 1)
    found = [each for number in numbers[: limits.COMBATANTS] for each in _matching(game, f"{spread[1]} {number}")]
    kinds = list(dict.fromkeys(map(kind_name, found)))
    if len(kinds) > 1:
        raise Refusal(f'"{text.strip()}" could be {" or ".join(kinds[:6])}. Say which.')
    return [each for each in found if each.state != "dead"]


def _count(game: Game, text: str) -> list[Creature]:
    """As in "6 kobolds": first those who can act and have not yet had their go."""
    counted = re.fullmatch(r"([1-9][0-9]{0,3}) (.+)", plain(text))
    group = counted and _group(game, counted[2], True)
    if not counted or not group:
        return []
    if len(group) < int(counted[1]):
        raise Refusal(f"There are only {len(group)} of the {counted[2]}.")
    acted = game.table.fight.acted if game.table.fight else []
    chosen = sorted(group, key=lambda each: (not each.can_act, each.id in acted))[: int(counted[1])]
    return sorted(chosen, key=lambda each: each.id)


def _lookup(game: Game, text: str, in_play: bool = False, choose: Choice | None = None) -> list[Creature] | None:
    found = _matching(game, text)
    if len(found) == 1 and plain(found[0].name) == plain(text):
        return found
    if (group := _group(game, text, in_play, choose)) is not None:
        return group
    if len(found) == 1:
        return found
    if some := _range(game, text) or _count(game, text):
        return [each for each in some if not in_play or is_in_play(each)]
    parts = [part for part in re.split(r",| and ", text) if part.strip()]
    if len(parts) < 2 or None in (groups := [_lookup(game, part, in_play, choose) for part in parts]):
        return None
    return sorted({each.id: each for group in groups for each in group or ()}.values(), key=lambda each: each.id)


def find_many(game: Game, text: str, in_play: bool = False, choose: Choice | None = None) -> list[Creature]:
    """Names with commas between, a side, a kind ("goblins") or "everyone", in the order they were added.

    With `in_play`, a side or a kind leaves out prisoners and those who are gone. One who is named is always found.
    """
    found = _lookup(game, text, in_play, choose)
    if found is None:
        parts = re.split(r",| and ", text)
        return [find_one(game, next((part for part in parts if _lookup(game, part) is None), text))]
    if not found:
        raise Refusal(f'There is nobody left in "{text.strip()}".')
    return found


def split_who(game: Game, text: str, in_play: bool = False) -> tuple[list[Creature], str]:
    """The creatures named at the start of the text, and the rest of it. The longest name wins."""
    words = text.split()
    # Names end at the latest a few words after the last comma that still parts names.
    known = 0
    for end, word in enumerate(words, 1):
        if word.endswith(",") and _lookup(game, " ".join(words[known:end]).rstrip(",")) is not None:
            known = end
    for end in range(min(len(words), known + 12), 0, -1):
        if _lookup(game, " ".join(words[:end]).rstrip(":")) is not None:
            return find_many(game, " ".join(words[:end]).rstrip(":"), in_play), " ".join(words[end:])
    if departed := _split_departed(game, words):
        return [departed[0]], departed[1]
    return find_many(game, " ".join(words[: known + 1])), " ".join(words[known + 1 :])


def split_one(game: Game, text: str) -> tuple[Creature, str]:
    """The creature named at the start of the text, and the rest of it."""
    words = text.split()
    for end in range(min(len(words), 12), 0, -1):
        if _matching(game, name := " ".join(words[:end]).rstrip(":")):
            return find_one(game, name), " ".join(words[end:])
    return _split_departed(game, words) or (find_one(game, " ".join(words[:1])), " ".join(words[1:]))


def _split_departed(game: Game, words: list[str]) -> tuple[Creature, str] | None:
    """One who has left the table is found only by the whole name."""
    by_name = {plain(each.name): each for each in game.everyone()}
    for end in range(min(len(words), 12), 0, -1):
        if found := by_name.get(plain(" ".join(words[:end]))):
            return found, " ".join(words[end:])
    return None


def starts_with_name(game: Game, text: str) -> bool:
    """As when a comma between two names was left out."""
    return any(f"{plain(text)} ".startswith(f"{plain(each.name)} ") for each in game.creatures)


def find_timer(game: Game, text: str) -> Timer:
    """By its name, or as "#2". Of several torches, "torch" is the first that was lit, and "torch 2" the next."""
    known = {plain(each.name): each for each in reversed(game.table.timers)}
    started: Counter[str] = Counter()
    numbered = {}
    for each in game.table.timers:
        name = plain(each.name)
        started[name] += 1
        numbered[f"{name} {started[name]}"] = each
    by_id = {f"#{each.id}": each for each in game.table.timers}
    found = (numbered | known | by_id).get(plain(text))
    if found is None:
        raise Refusal(f'There is no timer "{text[:80]}".{did_you_mean(text, known)}')
    return found


def condition_id(condition: Condition) -> str:
    """Stays the same while others come and go. Two that share one are alike, so either will do."""
    return f"{zlib.crc32(repr((condition.rule, condition.label, condition.ends)).encode()):08x}"


def condition_at(creature: Creature, id_: str) -> int:
    for at, condition in enumerate(creature.conditions):
        if condition_id(condition) == id_:
            return at
    raise Refusal(f"{creature.name} no longer has that condition.")


def names(creatures: list[Creature]) -> str:
    return listed(creature.name for creature in creatures)


def with_names(game: Game, command: str) -> str:
    """A creature may be typed by its number, and people read what undo would take back."""

    def name(number: re.Match[str]) -> str:
        found = game.get(f"creature/{int(number[1])}", Creature)
        return found.name if found else number[0]

    if command.lower().startswith("timer "):
        return command
    return re.sub(r"(?<!on )#([0-9]{1,9})\b", name, command)


def living(creatures: list[Creature]) -> list[Creature]:
    for creature in creatures:
        if creature.state == "dead":
            raise Refusal(f"{creature.name} is dead. To overrule that: revive {creature.name}")
    return creatures


def new_side_name(game: Game, text: str) -> str:
    name = plain(text)
    if name in game.table.sides or name in _USUAL_SIDES:
        return name
    if not re.fullmatch(r"[^\W\d][\w-]{0,29}", name) or name in ("all", "everyone", "others"):
        raise Refusal(f'"{text[:40]}" cannot be a side. A side is one word, as in: add party Rolf: AC 4, hp 6')
    from rapidfuzz.distance import OSA

    if near := [side for side in _USUAL_SIDES if OSA.distance(name, side) == 1]:
        raise Refusal(f'There is no side "{name}". Did you mean "{near[0]}"?')
    return name
