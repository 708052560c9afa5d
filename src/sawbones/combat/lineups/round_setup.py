"""Turns a game's lines into the numbers that decisions read."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sawbones import dice
from sawbones.combat.creatures import numbers, spells
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import round_rules
from sawbones.combat.decisions.battle import NOBODY
from sawbones.combat.decisions.round_rules import Check, InitiativeRules, MoraleRules, RestRules, RoundRules, Target
from sawbones.combat.lineups import repertoire
from sawbones.combat.specials import powers
from sawbones.combat.stats import hit_dice
from sawbones.combat.stats.statblock import StatBlock
from sawbones.rules.games import GameRules
from sawbones.rules.games.formulas import Test
from sawbones.rules.games.parts import circumstances, initiative, morale
from sawbones.rules.games.parts.checks import needed_within
from sawbones.rules.machine import lookups, modifiers
from sawbones.rules.machine.body import NEVER
from sawbones.rules.programs import program_of

FEARLESS = 12  # the morale that a power gives one who never breaks


@lru_cache(maxsize=32)
def of(game: GameRules, ties: str = "") -> RoundRules:
    """Any `ties` stand in place of the game's."""
    difficulties = {round_rules.TO_HOLD: game.morale.difficulty}
    return RoundRules(
        initiative=_initiative(game.initiative, ties or game.initiative.ties),
        has_surprise=game.surprise.surprised_on is not None,
        surprise=target(game.surprise.surprised_on),
        morale=_morale(game),
        rest=RestRules(
            breather=game.rest.breather if game.rest.breather_heals else NEVER,
            night=game.rest.night,
            scores=NEVER if game.rest.scores_return_after is None else game.rest.scores_return_after,
        ),
        wounds_spoil_spells=game.casting.spoiled_by_wounds,
        checks=[_check(game, score, difficulties.get(at)) for at, score in enumerate(scores_checked(game))],
    )


def scores_checked(game: GameRules) -> list[str]:
    """By what each check is for. Empty where the game has no such check."""
    order = game.initiative
    names = [order.check_to_act, order.check_to_go_first, game.morale.score, *game.casting.checks.values()]
    names += game.scores.names if game.casting.checks else ()  # for powers that are cast
    return list(map(game.scores.named, names))


class ToCast(NamedTuple):
    purpose: int = NOBODY  # of its check, if it has one
    ease: int = 0  # how much easier that is than a check of the usual difficulty
    edge: int = 0
    difficulty: int = 0


def to_cast(game: GameRules, caster: Creature, name: str) -> ToCast:
    """By the caster's own list of spells, or else by the first that the spell is on."""
    lists, test = list(game.casting.checks), game.checks.passes_on
    if not (name and lists and test):
        return ToCast()
    if power := repertoire.cast_power(caster, name):
        score = game.scores.find(power.cast_with)
        ease = _ease(game, test, power.difficulty) + _beyond_its_score(game, caster, score)
        return ToCast(round_rules.TO_CAST + len(lists) + game.scores.names.index(score), ease, 0, power.difficulty)
    spell = spells.find(name)
    fitting = (each for each in (spells.list_of(caster), *(spell.heading.lists if spell else ())) if each in lists)
    own = program_of(spell).modifiers if spell else []
    ease, better, worse = (
        modifiers.total(0, own, modifiers.CASTING_CHECKS, way, modifiers.ALWAYS, 0)
        for way in (modifiers.PLUS, modifiers.ADVANTAGE, modifiers.DISADVANTAGE)
    )
    difficulty = game.checks.difficulty or 0
    if game.casting.difficulty:
        difficulty = game.casting.difficulty({"level": spells.level_of(spell, caster) if spell else 1})
    purpose = round_rules.TO_CAST + lists.index(next(fitting, lists[0]))
    return ToCast(purpose, ease + _ease(game, test, difficulty), modifiers.edge(better, worse), difficulty)


def _ease(game: GameRules, test: Test, difficulty: int) -> int:
    needed, usually = (
        test.needed({"score": 0, "modifier": 0, "difficulty": each})
        for each in (difficulty, game.checks.difficulty or 0)
    )
    return _sign(test) * (needed - usually)


def _beyond_its_score(game: GameRules, caster: Creature, score: str) -> int:
    """A stat line gives the whole bonus."""
    attack, scores = powers.casting_attack(caster.block), game.scores
    if attack is None:
        return 0
    stated = numbers.whole_attack(numbers.without(caster, caster.conditions), attack)
    return stated - scores.modifier_of(caster.block.stats.get(score, scores.average))


def _sign(test: Test | None) -> int:
    return -1 if test and test.is_high else 1


def target(test: Test | None) -> Target:
    return Target(sign=_sign(test), limit=_sign(test) * test.needed({})) if test else Target()


def _check(game: GameRules, name: str, difficulty: int | None) -> Check:
    test, scores = game.checks.passes_on, game.scores
    if not (name and test):
        return Check()
    sign, usual = _sign(test), {"difficulty": (game.checks.difficulty or 0) if difficulty is None else difficulty}

    def limit(score: int) -> int:
        return sign * test.needed(usual | {"score": score, "modifier": scores.modifier_of(score)})

    least, most = needed_within(test, game.checks.on)
    ends = (sign * (-NEVER if least is None else least), sign * (NEVER if most is None else most))
    return Check(
        sign=sign,
        limits=lookups.tabulated(limit),
        least=min(ends),
        most=max(ends),
        circumstances=circumstances.written(scores, game.saves)[f"with {name}"],
        is_a_save=game.checks.called == "save",
        average=scores.average,
    )


def _initiative(part: initiative.Initiative, ties: str) -> InitiativeRules:
    ways = {initiative.THE_PARTY: round_rules.BY_THE_PARTY, initiative.NOBODY: round_rules.FIXED}
    way = round_rules.BY_CHECKS if part.check_to_go_first else ways.get(part.rolled_by, round_rules.BY_A_DIE)
    favoured = part.order if way == round_rules.FIXED else ties
    return InitiativeRules(
        way=way,
        is_kept=part.rolled == "once" or way == round_rules.FIXED,
        sign=-1 if part.order == initiative.LOWEST_FIRST else 1,
        sides_add_bonus=part.a_side_adds != "nothing",
        goes_round=part.order == initiative.ROUND_THE_TABLE,
        rerolls_ties=ties == initiative.ROLLED_AGAIN and way == round_rules.BY_A_DIE,
        party_edge={initiative.PARTY_FIRST: 1, initiative.FOES_FIRST: -1}.get(favoured, 0),
        foes_first=target(part.foes_first_on),
        checks_to_act=bool(part.check_to_act),
    )


def is_a_bare_die(game: GameRules, rules: InitiativeRules) -> bool:
    """For each side or each creature, in each round, with the highest first."""
    is_unusual = rules.is_kept or rules.sides_add_bonus or rules.goes_round or rules.party_edge or rules.checks_to_act
    return (
        game.initiative.rolled_by in (initiative.SIDES, initiative.EACH_CREATURE) and rules.sign == 1 and not is_unusual
    )


def _morale(game: GameRules) -> MoraleRules:
    part, test = game.morale, game.morale.holds_on
    sign = _sign(test or game.checks.passes_on)
    usually_fearless = NEVER if test else FEARLESS
    return MoraleRules(
        is_a_check=bool(part.score),
        sign=sign,
        limits=lookups.tabulated(lambda score: sign * test.needed({"morale": score}) if test else 0),
        fearless=usually_fearless if part.never_breaks_from is None else part.never_breaks_from,
        craven=-NEVER if part.never_holds_up_to is None else part.never_holds_up_to,
        at_first_loss=morale.FIRST_LOSS in part.occasions,
        at_half=morale.HALF in part.occasions,
        at_leaders_fall=morale.LEADER_FALLS in part.occasions,
        lone_share=0 if part.lone_foe_at is None else part.lone_foe_at.numerator,
        lone_whole=0 if part.lone_foe_at is None else part.lone_foe_at.denominator,
        may_surrender=part.surrender_on is not None,
        surrender=target(part.surrender_on),
    )


def leader_among(blocks: Sequence[StatBlock]) -> int | None:
    """The one who is tagged so. Or else the only one of its kind, if it is mightier than any other."""
    for tagged, block in enumerate(blocks):
        if "leader" in block.tags:
            return tagged
    kinds, mights = Counter(block.name for block in blocks), list(map(_might, blocks))
    at = max(range(len(blocks)), key=mights.__getitem__, default=None)
    return at if at is not None and kinds[blocks[at].name] == mights.count(mights[at]) == 1 else None


def _might(block: StatBlock) -> tuple[float, int]:
    """Its hit dice, and then twice the hit points that its kind can expect."""
    hp = 2 * max(block.hp) if block.hp else sum(dice.bounds(hit_dice.hp_dice(block)))
    return hit_dice.hit_dice(block).rank, hp
