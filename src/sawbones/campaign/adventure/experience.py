"""Experience for foes and treasure, with the arithmetic."""

from collections import Counter
from fractions import Fraction
from operator import gt
from typing import NamedTuple

from sawbones.campaign.game import Game
from sawbones.campaign.naming import kind_name
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.state import PARTY, SUMMONED
from sawbones.combat.creatures import ability_scores, numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.combat.stats import classes
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.text.sentences import signed


class Award(NamedTuple):
    creature: Creature
    xp: int
    working: str


class Reckoning(NamedTuple):
    sources: list[tuple[str, int]]  # how each part is worked out, and what it comes to
    total: int
    division: str
    awards: list[Award]


def _tallies(game: Game) -> list[int]:
    tallies = {"foes": len(game.table.defeated), "treasure": game.table.gold_won, "awards": game.table.xp_found}
    return [tallies.get(source, 0) for source in games.in_play().experience.earned_by]


def is_owed(game: Game) -> bool:
    return any(_tallies(game))


def note_earners(game: Game) -> None:
    """Whoever is playing when some of it is earned shares in all that is owed."""
    earners = game.table.earners
    if not is_owed(game):
        earners.clear()
    elif any(map(gt, _tallies(game), _tallies(game.as_it_began()))):
        for creature in filter(game.is_ally, game.creatures):
            earners[creature.id] = earners.get(creature.id, False) or not creature.is_in_roster


def halves(game: Game, earners: dict[int, bool]) -> dict[int, int]:
    """Each sharer's half shares: two for a player's character, and one for any other friend."""
    sharers = [each for each in game.creatures if game.is_ally(each) and not _why_none(each, earners)]
    return {each.id: 2 if each.side == PARTY else 1 for each in sharers}


def _why_none(creature: Creature, earners: dict[int, bool]) -> str:
    if creature.state == "dead":
        return "dead"
    if creature.side == SUMMONED:
        return SUMMONED
    if creature.standing is Standing.FLED and creature.side != PARTY:
        return "fled"
    if creature.standing.has_departed:
        return creature.standing
    if earners.get(creature.id, not creature.is_in_roster):
        return ""
    return creature.standing if creature.is_in_roster else "took no part"


def _figure(number: Fraction) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")


def reckon(game: Game, extra: int = 0) -> Reckoning:
    """What is owed now. Fractions are dropped once, at the end."""
    table, rules = game.table, games.in_play().experience
    beaten = map(game.glance, table.defeated if "foes" in rules.earned_by else [])
    foes = Counter((kind_name(each), numbers.experience(each)) for each in beaten)
    sources = [(f"{number} × {name} at {xp:,}", number * xp) for (name, xp), number in foes.items()]
    if table.gold_won >= rules.coins_for_a_point and "treasure" in rules.earned_by:
        sources.append(
            (f"Treasure worth {games.money().sum(table.gold_won)}", table.gold_won // rules.coins_for_a_point)
        )
    sources += [("Treasure", table.xp_found)] * bool(table.xp_found)
    # The referee's award goes with the rest. By itself, or if no earner is left, it is for those who are playing.
    earners = table.earners if sources else {}
    sharers = halves(game, earners) or (halves(game, {}) if extra else {})
    if extra:
        sources.append(("The referee's award", extra))
    total = sum(xp for _, xp in sources)
    shares = Fraction(sum(sharers.values()), 2)
    share = (total / shares if rules.shared else Fraction(total)) if shares else Fraction()
    awards = []
    for creature in filter(game.is_ally, game.creatures):
        if creature.side == SUMMONED:
            continue
        if creature.id not in sharers:
            awards.append(Award(creature, 0, _why_none(creature, earners)))
            continue
        kind = classes.of(creature.block)
        bonus = kind.xp_bonus(creature.stats) if kind else 0
        working = _figure(share) + (" × ½" if sharers[creature.id] == 1 else "")
        if kind and bonus:
            working += f" {signed(bonus, '+')}% {_why_a_bonus(kind, creature)}"
        earned = share * sharers[creature.id] * (100 + bonus) / 200
        awards.append(Award(creature, int(earned), working + ("" if earned.denominator == 1 else ", rounded down")))
    division = f"{total:,} XP ÷ {_figure(shares)} share{'' if shares == 1 else 's'} = {_figure(share)} a share"
    division = division if rules.shared else f"{total:,} XP each"
    return Reckoning(sources, total, division if shares else "", awards)


def _why_a_bonus(kind: classes.CharacterClass, creature: Creature) -> str:
    """A score is named if the bonus would differ without it, or if it would give one by itself."""
    scores, of_class = kind.game.scores, classes.named(kind.name).xp_bonus
    own, average = creature.stats, dict.fromkeys(scores.names, scores.average)

    def counts(name: str) -> bool:
        without, alone = own | {name: scores.average}, average | {name: own[name]}
        return of_class(without) != of_class(own) or of_class(alone) != of_class(average)

    reasons = [name for name in dict.fromkeys([*kind.prime, *scores.names]) if name in own and counts(name)]
    if kind.race and kind.xp_bonus(own) != of_class(own):
        reasons.append(f"being {kind.race.name}")
    return f"for {' and '.join(reasons) or 'the class'}"


def check_is_kept() -> None:
    game = games.in_play()
    if not game.experience.is_kept:
        raise Refusal(f"{game.title} has no experience.")


def uncount(play: Play, who: list[Creature]) -> None:
    """Foes stay marked as beaten, so they are not counted again. A friend loses their share."""
    foes = [each for each in who if each.id in play.table.defeated]
    for creature in who:
        if creature in foes:
            play.table.defeated.remove(creature.id)
        elif play.is_ally(creature) and is_owed(play):
            play.table.earners[creature.id] = False
            play.say([creature, " has no share in the experience that is owed."])
        else:
            raise Refusal(f"No experience is owed for {creature.name}.")
    if foes:
        play.say(["No experience will be given for ", Several(foes), "."])


def xp_to_rise(creature: Creature) -> int | None:
    """The experience that its next level needs. None with no class, or at the class's limit."""
    kind = classes.of(creature.block)
    level = 1 if creature.block.level is None else creature.block.level
    return kind.xp_for(level + 1) if kind else None


def at_the_start(block: StatBlock) -> int:
    """What a character's stat line gives, or else the least that its level needs."""
    kind = classes.of(block)
    if kind is None:
        return 0
    if block.xp is not None and ability_scores.is_character(block) and not block.hd:
        return block.xp
    return kind.xp_on_reaching(min(max(block.level or 1, 1), kind.level_limit))


def may_rise(creature: Creature) -> bool:
    needed = xp_to_rise(creature)
    return needed is not None and creature.xp >= needed and creature.state != "dead"
