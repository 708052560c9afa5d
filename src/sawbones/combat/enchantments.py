"""What a pack adds to a weapon: silver or magic ammunition, and a greater plus against one kind of foe."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sawbones.combat import abilities, mustering, powers, weapons
from sawbones.combat.battle import KINDS_OF_AMMUNITION
from sawbones.combat.creature import Creature
from sawbones.combat.statblock import Attack

PLUS = re.compile(r"(?<!\S)[+-]\d(?![^\s,])")
_SPECIAL = re.compile(r"\b(silver(?:ed)?|magic(?:al)?)\b(?:[- ]tipped)?")
_AGAINST = re.compile(r"(.+?),? (\+\d) (?:against|versus|vs\.?) ([a-z -]+)")
# The kinds that are not simply a word of a creature's name or tags.
_KINDS = {
    r"were ?(beast|creature)|lycanthrope": r"\bwere|lycanthrop",
    r"spell[- ]?(caster|user)": r"\bcaster\b",
    r"regenerating": r"regenerat",
    r"enchanted": r"\b(undead|construct|elemental)\b",
}


class Variant(NamedTuple):
    """An attack that takes the place of one of a creature's own, when it does more."""

    attack: Attack
    of: int  # the place of that one among its attacks
    against: str = ""  # the only foes that it counts against
    shot: str = ""  # the item that it uses up


def variants(creature: Creature, attacks: list[Attack]) -> list[Variant]:
    return [*_against_a_kind(creature, attacks), *_with_ammunition(creature, attacks)] if creature.items else []


def _against_a_kind(creature: Creature, attacks: list[Attack]) -> Iterator[Variant]:
    for found in filter(None, map(_AGAINST.match, creature.items)):
        weapon, plus, kind = found[1], int(found[2]), found[3].strip()
        for at, attack in enumerate(attacks):
            if attack.plus and set(attack.name.lower().split()) <= set(weapon.split()):
                yield Variant(_changed(attack, plus, f"against {kind}"), at, against=kind)


def _with_ammunition(creature: Creature, attacks: list[Attack]) -> Iterator[Variant]:
    for name, kind in special_ammunition(creature).items():
        plus, word = PLUS.search(name), _SPECIAL.search(name)
        for at, attack in enumerate(attacks):
            if weapons.ammunition(attack) == kind:
                total = attack.plus + (int(plus[0]) if plus else 0)
                yield Variant(_changed(attack, total, f"with a {word[1] if word else 'magic'} {kind}"), at, shot=name)


def special_ammunition(creature: Creature) -> dict[str, str]:
    """Those of its items, each with the plain kind that it stands in for. No more than a fighter can keep count of."""
    found = {}
    for name in creature.items:
        bare = " ".join(_SPECIAL.sub("", PLUS.sub("", name)).split())
        if bare != name and (kind := weapons.ammunition_called(bare)):
            found[name] = kind
    return dict(list(found.items())[: KINDS_OF_AMMUNITION - len(weapons.AMMUNITION)])


def _changed(attack: Attack, plus: int, words: str) -> Attack:
    name = " ".join([*PLUS.sub("", attack.name).split(), *([f"{plus:+d}"] if plus else []), words])
    return abilities.with_damage(attack.model_copy(update={"name": name}), plus - attack.plus)


def is_of_kind(creature: Creature, kinds: str) -> bool:
    """Such as "goblins and orcs". Its kind, its tags and the titles of its own powers say what it is."""
    block = creature.block
    titles = [each.heading.title for each in powers.of(block).all if not each.heading.granted_to]
    called = block.kind or ("" if block.character_class else block.name)
    text = " ".join([called, *mustering.tags(block), *titles, "caster" * bool(creature.spells)]).lower()
    for kind in re.split(r" (?:and|or) ", kinds):
        usual = rf"\b{re.escape(kind.removesuffix('s'))}s?\b"
        if re.search(next((meant for said, meant in _KINDS.items() if re.match(said, kind)), usual), text):
            return True
    return False
