"""Joins what an attack names, as in "1d4 + poison" or "or 1 fire breath", to the text that says what that is."""

import re
from typing import NamedTuple

from sawbones.combat.specials import by_phrases, clauses, tokens, vocabulary
from sawbones.combat.specials.clauses import Clause, plain
from sawbones.combat.specials.general import When
from sawbones.combat.specials.owners import Owner

_STEM = 5  # letters that "paralyse" and "paralysis" are sure to share
_SAVE_FIRST = re.compile(r"(?:the )?(?:victims? |targets? )?(?:must )?(?:save|d[cr] ?\d|test)\b")
_ON_A_HIT = "a hit"


class Rider(NamedTuple):
    effect: str
    attack: str  # its name, if it does no damage: "gaze (petrification)" is a gaze
    when: When


class Joined(NamedTuple):
    clauses: list[Clause]
    by_effect: dict[str, list[Clause]]


def joined(riders: tuple[Rider, ...], abilities: tuple[str, ...], owner: Owner) -> Joined:
    titles = {each: _stems(tokens.split_title(each)[0].partition("(")[0]) for each in abilities}
    parts = [(rider, each) for rider in riders for each in _parts(rider.effect)]
    titled = {(rider, part): _titled(part, rider, titles) for rider, part in parts}
    whens = {ability: rider.when for (rider, _), found in titled.items() for ability in found}
    found = [clause for each in titles for clause in clauses.of(each, whens.get(each), owner)]
    for at, clause in enumerate(found):
        is_nature = any(each.heading.granted_to for each in clause.powers)
        if clause.is_played and _is_bare(clause.text) and not is_nature and (clause.acts or " " not in clause.text):
            told = _telling_of(clause.text, [each for each in found if not _is_bare(each.text)], clause)
            if told and not _has_the_same_power(clause, told):
                found[at] = clause._replace(powers=(), is_played=any(each.is_played for each in told))
    own, by_effect = list[Clause](), dict[str, list[Clause]]()
    for rider, part in parts:
        told = [each for each in found if each.source in titled[rider, part]]
        if not titled[rider, part]:
            alone = [each._replace(source=rider.effect) for each in _alone(part, rider)]
            told = _settled(alone, found)
            own += [each for each in told if each in alone or each not in found]
        by_effect.setdefault(rider.effect, []).extend(told)
    return Joined(list(dict.fromkeys([*own, *found])), by_effect)


def _parts(effect: str) -> list[str]:
    return [each for each in re.split(r" \+ (?![^()]*\))", effect) if each]


def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"\w+", plain(text))
    return frozenset(next(iter(vocabulary.meanings("types", each)), each).removesuffix("s")[:_STEM] for each in words)


def _is_bare(text: str) -> bool:
    return len(text.split()) <= 2 and not re.search(r"[\d=:]", text)


def _titled(part: str, rider: Rider, titles: dict[str, frozenset[str]]) -> list[str]:
    """The abilities that have its name. For an attack that is only a name, "breath" and "Fire breath" are one."""
    stems = _stems(part)
    found = [ability for ability, title in titles.items() if title and title == stems]
    if found or rider.attack != part:
        return found
    return [ability for ability, title in titles.items() if title and stems and (stems < title or title < stems)]


def _alone(part: str, rider: Rider) -> list[Clause]:
    if rider.attack not in ("", part):
        found = clauses.of(f"{rider.attack} {part}", rider.when)
        if found and all(each.is_played for each in found):
            return found
        is_unrolled = {each.heading.acts_on == {"foes"} for one in clauses.of(part) for each in one.powers} == {True}
        if not (is_unrolled or tokens.is_only_a_name(plain(rider.attack))):
            return [Clause(f"{rider.attack} ({part})", when=rider.when)]
    found = clauses.of(part, rider.when)
    if rider.attack == part and _is_bare(part) and any(each.heading.reads for one in found for each in one.powers):
        # The name of a file is no reason to think that any "gaze" petrifies.
        return found if by_phrases.mentioned(plain(part)) else [Clause(part)]
    return found


def _settled(alone: list[Clause], found: list[Clause]) -> list[Clause]:
    """A bare word gives way to the text that tells of it. Numbers do not, and that text is then marked in `found`."""
    if len(alone) != 1:
        return alone
    (rider,) = alone
    told = _telling_of(rider.text, found, rider)
    played = [each for each in told if each.is_played]
    # Prose may give its rules in other words. A book that has prose gives a breath's numbers somewhere.
    is_in_doubt = any(each.hides_rules or (each.is_prose and rider.when != "hit") for each in found)
    if not told and rider.acts and _is_bare(rider.text) and is_in_doubt:
        return [Clause(rider.text, when=rider.when, source=rider.source)]
    if not told or _has_the_same_power(rider, told):
        return alone
    if _is_bare(rider.text) or not rider.is_played:
        return played or (told if rider.is_played else alone)
    for each in played:
        if each.general and each in found:
            found[found.index(each)] = Clause(each.text, when=each.when, source=each.source)
    return alone


def _telling_of(name: str, found: list[Clause], named: Clause) -> list[Clause]:
    """The clauses that mention it, and that act as it does or are not played."""
    words = re.sub(r"\S*\d\S*|\(.*", "", plain(name)).split()
    stems = _stems(" ".join(each for each in words if not vocabulary.holds(each, "weapons")))
    acts_on = {whom for each in named.powers for whom in each.heading.acts_on} or {_ON_A_HIT}

    def tells(clause: Clause) -> bool:
        text = plain(clause.text)
        is_mentioned = bool(stems) and stems <= _stems(text)
        if not is_mentioned and not (_ON_A_HIT in acts_on and _is_bare(name) and _SAVE_FIRST.match(text)):
            return False
        is_alike = any(each.heading.acts_on & acts_on for each in clause.powers)
        return is_alike or not clause.is_played or _has_the_same_power(named, [clause])

    return list(filter(tells, found))


def _has_the_same_power(clause: Clause, others: list[Clause]) -> bool:
    names = {name for other in others for each in other.powers for name in (each.name, *each.heading.instead_of)}
    return any(each.name in names for each in clause.powers)
