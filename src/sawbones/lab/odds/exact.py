"""The odds of one fall, and over a grid of falls."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.lab.odds.budget import TooManyStates
from sawbones.lab.odds.chain import SECONDS, TIMED, Endings, summed_up
from sawbones.lab.odds.falls import Fall, Life, Odds, TimeOut
from sawbones.lab.odds.fates import STAYS_DOWN, Alive, Dead
from sawbones.lab.odds.victims import Victim
from sawbones.rules import Rule
from sawbones.rules.analysis.flow import Focus
from sawbones.rules.explain.titles import rule_title, rule_titles
from sawbones.rules.variants import rule_label, told_apart
from sawbones.text.durations import DAY, HOUR, TURN, WEEK

_NONE = Fraction(0)
_SPANS = {"not at all": 0, "up to a turn": TURN, "up to an hour": HOUR, "up to a day": DAY, "up to a week": WEEK}


def odds(rule: Rule, fall: Fall, lives: bool = True) -> Odds:
    """All there is to say about one fall. Its `life` can take far longer than the rest."""
    found = _fates_of(rule, fall, Focus(maiming=True, places=True), [rule], (rule_label(rule), rule_title(rule)))
    if lives and found.earlier is not None:
        found = replace(found, life=life(rule, fall))
    try:
        return replace(found, time_out=_time_out(Victim(rule, fall, [rule]).endings(Focus(time=True))))
    except TooManyStates:
        return found


def remembers(rule: Rule, fall: Fall) -> bool:
    """Whether one blow can leave a count, a lowered score or a wound that the rule reads at the next."""
    return not fall.power and Victim(rule, replace(fall, stats={}, healer={}), [rule]).remembers()


def life(rule: Rule, fall: Fall) -> Life:
    """The odds of ten such blows in a row, under any rule."""
    return Victim(rule, fall, [rule]).life()


def grid(
    rules: Rule | Sequence[Rule],
    depths: Sequence[int],
    delays: Sequence[int | None] = (None,),
    stats: Mapping[str, Sequence[object]] | None = None,
    base: Fall | None = None,
    lives: bool = False,
) -> list[Odds]:
    """Dead, maimed or unharmed for each rule, value of `stats`, hit points in `depths` and delay, in that order.

    With `lives`, if any of the rules remembers, each one's cell for the fall `base` has its `life` too.
    """
    rules = [rules] if isinstance(rules, Rule) else list(rules)
    stats = stats or {}
    base = base or Fall(0)
    cells = len(rules) * len(depths) * len(delays)
    for values in stats.values():
        cells *= len(values)
    if not 0 < cells <= limits.GRID_CELLS:
        raise Refusal(f"That grid has {cells:,} cells. Ask for 1 to {limits.GRID_CELLS:,}.")
    lives = lives and any(remembers(rule, base) for rule in rules)
    found = []
    names = zip(told_apart([rule_label(rule) for rule in rules]), told_apart(rule_titles(rules)), strict=True)
    for (rule, name), values, hp, delay in product(
        zip(rules, names, strict=True), product(*stats.values()), depths, delays
    ):
        fall = replace(base, hp=hp, aid_after=delay, stats={**base.stats, **dict(zip(stats, values, strict=True))})
        found.append(_fates_of(rule, fall, Focus(maiming=True), rules, name))
        if lives and fall == base:
            found[-1] = replace(found[-1], life=Victim(rule, fall, rules).life())
    return found


def _fates_of(rule: Rule, fall: Fall, focus: Focus, compared: list[Rule], name: tuple[str, str]) -> Odds:
    causes: dict[str, Fraction] = defaultdict(Fraction)
    losses: dict[str, Fraction] = defaultdict(Fraction)
    unharmed = disabled = _NONE
    victim = Victim(rule, fall, compared)
    for ending, chance in victim.endings(focus).items():
        if isinstance(ending, Dead):
            causes[ending.cause] += chance
        elif isinstance(ending, Alive) and not ending.losses:
            unharmed += chance
            disabled += chance * ending.was_disabled
        elif isinstance(ending, Alive) and focus.places:
            for loss in ending.losses:
                losses[loss] += chance
    dies = sum(causes.values(), _NONE)
    found = Odds(*name, fall, dies, 1 - dies - unharmed, unharmed, _likeliest_first(causes), _likeliest_first(losses))
    return replace(found, disabled=disabled if focus.places else None, earlier=victim.earlier_falls())


def _time_out(endings: Endings) -> TimeOut:
    spans = dict.fromkeys([*_SPANS, "longer"], _NONE)
    for seconds, chance in endings.items():
        if isinstance(seconds, int) and TIMED not in endings:
            spans[next((name for name, most in _SPANS.items() if seconds <= most), "longer")] += chance
    total = summed_up(endings)
    mean = total[SECONDS] / total[TIMED] if total.get(TIMED) else None
    return TimeOut(mean, {name: chance for name, chance in spans.items() if chance}, endings.get(STAYS_DOWN, _NONE))


def _likeliest_first(chances: Mapping[str, Fraction]) -> dict[str, Fraction]:
    return dict(sorted(chances.items(), key=lambda pair: (-pair[1], pair[0])))
