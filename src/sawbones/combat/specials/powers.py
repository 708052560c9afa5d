"""A creature's powers: those that its stat line's clauses give, and those of its class and its nature."""

import re
from operator import itemgetter
from typing import NamedTuple

from sawbones.combat.specials import by_phrases, clauses, grammar, phrases, riders, rulings, tokens, vocabulary
from sawbones.combat.specials.by_phrases import compiles, merge
from sawbones.combat.specials.clauses import Clause
from sawbones.combat.specials.general import When
from sawbones.combat.specials.owners import Owner
from sawbones.combat.specials.riders import Rider
from sawbones.combat.stats import classes
from sawbones.combat.stats.statblock import Attack, StatBlock
from sawbones.errors import Refusal
from sawbones.rules import Rule, games, library
from sawbones.rules.games import declarations
from sawbones.rules.machine.modifiers import Modifier, merged
from sawbones.rules.programs import program_of

plain, has_no_bearing, mistake_in_phrases = clauses.plain, clauses.has_no_bearing, by_phrases.mistake_in


class Powers(NamedTuple):
    all: tuple[Rule, ...] = ()
    clauses: tuple[Clause, ...] = ()  # all of its text that may bear on a fight, played or not
    by_effect: dict[str, tuple[str, ...]] = {}  # noqa: RUF012  (the names of those that each attack's effect calls for)
    unplayed_effects: frozenset[str] = frozenset()
    weapons: dict[str, list[str]] = {}  # noqa: RUF012  (by a power's name, the attacks that its clause speaks of)
    modifiers: list[Modifier] = []  # noqa: RUF012

    @property
    def unknown(self) -> tuple[str, ...]:
        """Text that may bear on a fight, and is not played."""
        return tuple(dict.fromkeys(each.text for each in self.clauses if not each.is_played))

    @property
    def own(self) -> list[Rule]:
        """Without the game's declarations, which everybody has."""
        return [each for each in self.all if each != declarations.power(games.in_play())]

    @property
    def finished_as(self) -> str:
        """For one who would get up from 0 hit points, the cause of death that winners give it."""
        return next(filter(None, (each.heading.finished_as for each in self.all)), "")

    @property
    def left_out(self) -> list[str]:
        """What their files say is not played."""
        return [filled(words, power) for power in self.all for words in power.heading.leaves_out]


def filled(words: str, power: Rule) -> str:
    """A heading's words, with the power's settings in place of their names."""
    for name, value in (power.heading.settings | dict(power.settings)).items():
        words = words.replace(f"{{{name}}}", value.strip('"'))
    return words


_NONE = Powers()
_DIE = re.compile(r"d\d+")
# All that `of` reads of a stat block's `vars`. Its lists are replaced when they change, so these show any change.
GROUNDS = itemgetter(
    "name", "kind", "attacks", "other_routines", "abilities", "tags", "character_class", "race", "level"
)


def effect_of(attack: Attack) -> str:
    """The text that says what a hit does besides damage. An attack with no damage may have only its name."""
    return attack.effect or ("" if attack.damage else attack.name)


def of(block: StatBlock, more_tags: tuple[str, ...] = ()) -> Powers:
    named: dict[Rider, None] = {}
    for routine in (block.attacks, *block.other_routines):
        for attack in routine:
            if len(routine) == 1 and casts(attack) and any(map(_is_cast, block.abilities)):
                continue  # those say what it does. To cast twice in a go is not played, and so is marked.
            if attack.effect or not attack.damage:
                named[Rider(effect_of(attack), "" if attack.damage else attack.name, _when(attack, routine))] = None
    has_any = named or block.abilities or block.tags or more_tags or block.character_class or block.race
    if not (has_any or declarations.power(games.in_play())):
        return _NONE
    owner = Owner(block.name, _die_of(block)) if named or block.abilities else Owner()
    ruled = rulings.about(rulings.kind_of(block)) if named or block.abilities else ()
    natures = (*block.tags, *more_tags, block.character_class, block.race)
    calling = (block.character_class, block.race, block.level or 1 if block.character_class else 0)
    return _read(tuple(named), tuple(block.abilities), natures, owner, calling, ruled)


def casts(attack: Attack) -> bool:
    return not attack.damage and bool(attack.name) and vocabulary.is_all(attack.name.lower(), "casts")


@library.cached(1024)
def _is_cast(ability: str) -> bool:
    return any(each.kind == "cast" for each in tokens.of(plain(tokens.split_title(ability)[0])))


def casting_attack(block: StatBlock) -> Attack | None:
    """The one that gives its bonus to cast, as "1 spell +5" does."""
    return next((each for some in block.routines for each in some if casts(each) and each.bonus is not None), None)


def _die_of(block: StatBlock) -> str:
    """The one that all its main attacks roll, if there is one."""
    dice = {die for attack in block.attacks for die in _DIE.findall(attack.damage)}
    return f"1{dice.pop()}" if len(dice) == 1 else ""


def _when(attack: Attack, routine: list[Attack]) -> When:
    """One that is only a name, with no bonus to hit, is not rolled: "2 claws (1d6) or 1 song"."""
    if attack.damage or attack.bonus is not None or vocabulary.holds(attack.name.lower(), "weapons"):
        return "hit"
    if attack.effect not in ("", attack.name) and not vocabulary.holds(attack.name.lower(), "areas", "passive"):
        return "hit"
    return "round" if any(each.damage for each in routine) else "action"


def read(text: str) -> list[Rule]:
    """Those of an ability that stands alone."""
    return [power for each in clauses.of(text) for power in each.powers]


def is_mentioned(text: str) -> bool:
    """Whether it speaks of a power, and so belongs among the abilities, whether or not all of it can be played."""
    return bool(mentioned(text)) or _is_general(text)


@library.cached(1024)
def mentioned(text: str) -> list[Rule]:
    """For sorting a stat line's parts only. Nothing is played by this."""
    return by_phrases.named(plain(text)) or by_phrases.mentioned(plain(text))


@library.cached(1024)
def _is_general(text: str) -> bool:
    power, is_whole = grammar.read(text)
    return is_whole and bool(power.save or power.loss or power.lingers)


def check_phrases(power: Rule) -> None:
    if mistake := mistake_in_phrases(power):
        raise Refusal(mistake)


@library.cached(1024)
def _read(
    named: tuple[Rider, ...],
    abilities: tuple[str, ...],
    natures: tuple[str, ...],
    owner: Owner,
    calling: tuple[str, str, int],
    ruled: tuple[rulings.Ruling, ...],
) -> Powers:
    known = library.of_sort("power").values()
    found = [power for power in known if not set(power.heading.granted_to).isdisjoint(natures)]
    told, of_effects = riders.joined(named, abilities, owner)
    if ruled:
        as_ruled = {each: rulings.applied(ruled, each) for each in told}
        told = list(as_ruled.values())
        of_effects = {text: [as_ruled.get(each, each) for each in some] for text, some in of_effects.items()}
    for power in (*filter(compiles, classes.powers(*calling)), *(power for each in told for power in each.powers)):
        merge(found, power)
    by_effect = {text: tuple(power.name for each in some for power in each.powers) for text, some in of_effects.items()}
    for power in found.copy():
        for kind in _as_owned(power, owner.name, list(known)):
            merge(found, kind, overrules=False)
    for power in found.copy():
        for name in power.heading.instead_of:
            for replaced in [each for each in found if each.name == name]:
                shared = tuple(pair for pair in replaced.settings if pair[0] in power.heading.settings)
                merge(found, Rule(power.name, power.text, shared), overrules=False)
            found = [each for each in found if each.name != name]
            by_effect = {
                text: tuple(power.name if each == name else each for each in names) for text, names in by_effect.items()
            }
    found += filter(None, [declarations.power(games.in_play())])
    unplayed = frozenset(text for text, some in of_effects.items() if not all(each.is_played for each in some))
    weapons = {power.name: each.weapons for each in told for power in each.powers}
    return Powers(tuple(found), tuple(told), by_effect, unplayed, weapons, _modifiers(found))


def _as_owned(power: Rule, owner: str, known: list[Rule]) -> list[Rule]:
    """Its owner's name can say which kind it is, where a file has a phrase such as "ghoul's paralysis"."""
    whose = f"{''.join(re.findall('[a-z]+', owner.lower())[-1:]).removesuffix('s')}'s"
    kinds = [each for each in known if each.name == power.name or power.name in each.heading.instead_of]
    kinds = [each for each in kinds if whose in " ".join([*each.heading.reads, *each.heading.details])]
    return list(filter(compiles, by_phrases.mentioned(phrases.plain(f"{whose} {power.heading.title}"), kinds)))


def _modifiers(powers: list[Rule]) -> list[Modifier]:
    return merged(each for power in powers if power.heading.has_modifiers for each in program_of(power).modifiers)
