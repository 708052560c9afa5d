"""The odds that the table shows, in sentences: a fallen creature's, and a fight's."""

from fractions import Fraction
from typing import NamedTuple

from sawbones.campaign.game import Game
from sawbones.campaign.naming import is_here
from sawbones.campaign.play import cures, prospects, spell_checks, treatments
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import aid
from sawbones.combat.lineups.fights import Attempt
from sawbones.errors import Refusal
from sawbones.rules import Rule
from sawbones.rules.games import in_play
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.program import Treatment
from sawbones.text.sentences import capital, listed, with_article

_CURES_SHOWN = 3
_OFTEN = 0.05


class Patient(NamedTuple):
    """All that the odds need, so that the campaign is not held while they are worked out."""

    creature: Creature
    rule: Rule
    round_seconds: int
    now: int
    in_fight: bool
    helper: Creature | None
    supplies: int
    attempt: Attempt | None
    first_aid: Treatment
    needs: str
    cures: list[tuple[cures.Cure, Fraction]]  # each with the chance that its giver manages to cast it


class Words(NamedTuple):
    gist: str  # with one figure
    whole: str


def patient(game: Game, creature: Creature, helper: Creature | None) -> Patient:
    """Whoever is treating it already is its helper."""
    table, rule = game.table, game.rule_of(creature)
    attempt = next((each for each in table.attempts if each.patient == creature.id), None)
    if attempt:
        helper = game.helper_in(attempt)
    if attempt and helper and not (helper.can_act and is_here(helper)):
        attempt, helper = None, None
    known = game.patient(creature).program.treatments
    treatment = next((each for each in known if attempt and each.name == attempt.treatment), known[0])
    prospect = prospects.of(game, creature, treatment, helper, attempt.started - table.clock if attempt else 0)
    supplies = treatments.supplies(game, known[0], creature, helper)
    needs = prospects.needs(prospect) if attempt or aid.has_supplies(supplies) else ""
    when = table.options.round_seconds, table.clock, table.fight is not None
    at_hand = list({cure.name: cure for cure in cures.at_hand(game, creature)}.values())[:_CURES_SHOWN]
    tries = [(cure, spell_checks.chance(game, cure.giver, cure.ability.cast_as)) for cure in at_hand]
    return Patient(creature, rule, *when, helper, supplies, attempt, known[0], needs, tries)


def for_players(game: Game, creature: Creature) -> str:
    """Without a spell that must be rolled for, whose chance would show a secret of its caster's."""
    case = patient(game, creature, None)
    sure = [(cure, chance) for cure, chance in case.cures if not (cure.ability.cast_as and in_play().casting.checks)]
    return in_words(case._replace(needs="", cures=sure)).gist


def time_of_death(game: Game, creature: Creature) -> int | None:
    """The earliest that one who is dying may die, if left alone."""
    deadline = prospects.deadline(game, creature) if creature.state == "dying" else NEVER
    return None if deadline == NEVER else deadline


def in_words(case: Patient) -> Words:
    from sawbones.lab.odds import Chances, chance_to_live
    from sawbones.lab.summaries.figures import percent

    when = case.round_seconds, case.now, case.in_fight

    def with_supplies(supplies: int) -> Chances:
        return chance_to_live(case.creature, case.rule, *when, case.helper, supplies, case.attempt)

    def with_cure(cure: cures.Cure, is_cast: Fraction) -> Fraction:
        """And no first aid, for which the odds stand beside it."""
        chances = chance_to_live(case.creature, case.rule, *when, cure.giver, 0, None, cure.ability.action.source)
        return is_cast * chances.now + (1 - is_cast) * chances.never

    try:
        found = with_supplies(case.supplies)
        once = found.never if case.attempt else with_supplies(int(aid.has_supplies(case.supplies))).now
        by_cure = {cure.name: with_cure(cure, is_cast) for cure, is_cast in case.cures}
    except Refusal:
        return Words("No odds", "This rule has too many outcomes for odds at the table.")
    cured: dict[str, list[str]] = {}
    for name, share in by_cure.items():
        cured.setdefault(percent(share, 0), []).append(name)
    sentences = [_with_first_aid(case, *(percent(each, 0) for each in found))]
    if once != found.now:
        sentences.append(f"One try alone gives {percent(once, 0)}{case.needs and f', and needs {case.needs}'}.")
    elif case.needs:
        sentences.append(f"The roll needs {case.needs}.")
    if cured:
        (chance, names), *others = ((chance, " or ".join(names)) for chance, names in cured.items())
        gives = [f"{capital(names)} gives {chance}", *(f"{names} {chance}" for chance, names in others)]
        sentences.append(f"{listed(gives)}.")
    best, how = _best_hope(case, found.now, found.never, by_cure)
    return Words(f"{percent(best, 0)} to live{how}", " ".join(sentences))


def _best_hope(case: Patient, aided: Fraction, alone: Fraction, by_cure: dict[str, Fraction]) -> tuple[Fraction, str]:
    """First aid if it helps at all, since a cure is spent."""
    if case.attempt:
        return aided, " with the aid under way"
    if aided > alone:
        return aided, " with first aid now"
    hopes = [(alone, ""), *((chance, f" with {name}") for name, chance in by_cure.items())]
    return max(hopes, key=lambda hope: hope[0])


def _with_first_aid(case: Patient, now: str, next_round: str, never: str) -> str:
    if case.attempt:
        return f"The chance to live is {now} with the aid under way."
    if not aid.has_supplies(case.supplies):
        item = with_article(case.first_aid.uses)
        return f"The chance to live is {never}. First aid needs {item}, and nobody has one."
    if now == next_round == never:
        return f"The chance to live is {now}{' without a cure' if now == '0%' else ', with first aid or without'}."
    if now == next_round:
        return f"The chance to live is {now} with first aid now or next round, and {never} without."
    return f"The chance to live is {now} with first aid now, {next_round} next round, and {never} without."


def of_a_fight(wins: float, any_death: float, runs: float = 0) -> str:
    ran = f" runs from {_sampled(runs)}," if runs >= _OFTEN else ""
    return f"The party wins {_sampled(wins)} of such fights,{ran} and loses someone in {_sampled(any_death)}."


def _sampled(share: float) -> str:
    """A sample cannot show that anything is certain."""
    if share < 0.01:
        return "under 1%"
    return "over 99%" if share > 0.99 else f"{share:.0%}"
