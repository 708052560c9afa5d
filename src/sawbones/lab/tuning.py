"""Finds the value of a setting, or the number on a side, that makes a fight as deadly as is wanted."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sawbones import dice, limits
from sawbones.combat.lineups.fights import FOES, PARTY, Fight, Member, Side
from sawbones.combat.stats import mustering
from sawbones.errors import Refusal, did_you_mean
from sawbones.lab import own_files, simulation
from sawbones.lab.reports import FightReport, Measure, Trial, TuningReport
from sawbones.lab.simulation import Job, Progress, Settings
from sawbones.rules import Rule, games, library
from sawbones.rules.explain.titles import rule_title
from sawbones.rules.games import finding
from sawbones.rules.games.settings import Setting as HouseRule
from sawbones.rules.machine.program import Setting
from sawbones.rules.programs import program_of, with_settings
from sawbones.rules.variants import rule_label
from sawbones.text.numbered import from_to

FIGHTS = 20_000
Value = int | str
_USUAL_VALUES = 20
_USUAL_DICE = "1, 1d2, 1d3, 1d4, 1d6, 1d8, 1d10, 1d12, 2d8, 2d10"
_USUAL_TIMES = "1 round, 3 rounds, 1 minute, 5 minutes, 1 turn, 30 minutes, 1 hour, 4 hours, 1 day"
_WHOLE = r"[-+]?[0-9]{1,9}"
_RANGE = re.compile(rf"({_WHOLE}) ?(?:\.\.\.?|…|to) ?({_WHOLE})( ?[a-z]+)?", re.IGNORECASE)
_NUMBER = r"([0-9]{0,9}\.?[0-9]{1,9})"


class Tuning(Settings):
    """`vary` is a setting of the party's rule or the game, or a side. With no `values`, it tries the usual ones."""

    fight: Fight
    vary: str
    values: Sequence[Value] = ()
    wanted: float
    measure: Measure = "any_death"  # of the party
    count: int = FIGHTS  # for each value

    def check(self) -> None:
        if not 0 <= self.wanted <= 1:
            raise Refusal("The rate that you want must be from 0% to 100%.")
        _check_how_many(len(self.values))
        Job(fights=[self.fight], count=self.count, workers=self.workers).check()
        if self.count * (len(self.values) or _USUAL_VALUES) > limits.FIGHTS:
            raise Refusal(f"That is too many fights in all: the limit is {limits.FIGHTS:,}.")


def read_values(text: str) -> list[Value]:
    """From "-20..-1", "1..6 hours" or "1d4, 1d6, 2d4"."""
    values: list[Value] = []
    for part in filter(None, map(str.strip, text.replace("−", "-").split(","))):
        if found := _RANGE.fullmatch(part):
            numbers = from_to(int(found[1]), int(found[2]))
            _check_how_many(len(numbers))
            values += [f"{number} {found[3].strip()}" if found[3] else number for number in numbers]
        else:
            values.append(int(part) if re.fullmatch(_WHOLE, part) else part)
        _check_how_many(len(values))
    return list(dict.fromkeys(values))


def _check_how_many(values: int) -> None:
    if values > limits.VALUES_TUNED:
        raise Refusal(f"That is too many values to try: the limit is {limits.VALUES_TUNED}.")


def read_rate(text: str) -> float:
    """From "10%", "1 in 10", "1/10" or "0.1"."""
    text, rate = text.strip().lower(), -1.0
    if found := re.fullmatch(rf"{_NUMBER} ?%", text):
        rate = float(found[1]) / 100
    elif (found := re.fullmatch(rf"{_NUMBER}[ -]?(?:in|/)[ -]?{_NUMBER}", text)) and float(found[2]):
        rate = float(found[1]) / float(found[2])
    elif re.fullmatch(_NUMBER, text) and text != "1":  # a bare 1 may mean 1%
        rate = float(text)
    if not 0 <= rate <= 1:
        raise Refusal(f'"{text[:40]}" is not a rate from 0% to 100%. Write it like 10% or 1 in 10.')
    return rate


def tune(tuning: Tuning, progress: Progress | None = None) -> TuningReport:
    """Every value is played from the same seed, so that the curve is smoother than its margins suggest."""
    tuning.check()
    with library.using(own_files.of([tuning.fight])):
        return _tune(tuning, progress)


def _tune(tuning: Tuning, progress: Progress | None) -> TuningReport:
    fight, varied = tuning.fight, _varied(tuning.fight, tuning.vary)
    if isinstance(varied, Side):
        values = tuning.values or _usual_sizes(varied)
        variants = [_with_side_of(fight, varied, value) for value in values]
    elif isinstance(varied, HouseRule):
        values = tuning.values or _usual_house_rules(fight.game, varied)
        variants = [fight.played_by(finding.with_settings(fight.game, {varied.name: value})) for value in values]
        unvaried = finding.with_settings(fight.game, {varied.name: varied.default})
        library.switch_to(library.with_game(library.in_force(), unvaried))  # which is the game that the report names
    else:
        values = tuning.values or _usual_values(varied.value, varied.type, varied.name)
        variants = [fight.under(with_settings(fight.party.rule, {varied.name: value})) for value in values]
    seed = simulation.seed_or_any(tuning.seed)
    settings = tuning.model_dump(include=set(Settings.model_fields))
    settings["seed"] = seed
    tried: list[Trial] = []

    def report_progress(before: int, done: int, _: int) -> None:
        if progress:
            progress(before + done, len(values) * tuning.count)

    left_out: list[str] = []
    for value, variant in zip(values, variants, strict=True):
        job = Job(fights=[variant], count=tuning.count, **settings)
        (report,) = simulation.run(job, partial(report_progress, len(tried) * tuning.count))
        assert isinstance(report, FightReport)
        party = report.teams[0]
        tried.append(Trial(value=value, **party.model_dump(include={"any_death", "wiped_out", "wins", "deaths"})))
        left_out += report.left_out
    best = min(tried, key=lambda trial: abs(trial.rate(tuning.measure).value - tuning.wanted))
    return TuningReport(
        label=rule_label(fight.party.rule),
        title=rule_title(fight.party.rule),
        seed=seed,
        left_out=list(dict.fromkeys(left_out)),
        vary=varied.name,
        is_side=isinstance(varied, Side),
        measure=tuning.measure,
        wanted=tuning.wanted,
        fights=tuning.count,
        best=best.value,
        tried=tried,
    )


def _varied(fight: Fight, name: str) -> Setting | HouseRule | Side:
    """Where the rule or a side has the name of a house rule, that is "game NAME"."""
    house_rules = games.rules_of(fight.game).settings
    known: dict[str, Setting | HouseRule | Side] = {FOES: next(each for each in fight.sides if not fight.is_ally(each))}
    known |= {PARTY: fight.party} | {side.name.lower(): side for side in fight.sides}
    known |= {setting.name: setting for setting in program_of(fight.party.rule).settings}
    known |= {f"game {name}" if name in known else name: each for name, each in house_rules.items()}
    typed = name.strip().lower()
    spelt = typed.replace("-", "_")
    if found := known.get(typed) or known.get(spelt) or house_rules.get(spelt.removeprefix("game ")):
        return found
    raise Refusal(
        f'"{name[:80]}" is neither a side nor a setting of {fight.party.rule.key}.{did_you_mean(typed[:80], known)}'
        f" You can vary: {', '.join(known)}."
    )


def _usual_house_rules(game: Rule, setting: HouseRule) -> list[Value]:
    """All its choices, or else those of the usual numbers, dice or times that the game takes."""
    if setting.options:
        return list(setting.options)
    taken, is_time = [], re.search(r"[a-z]{3}", setting.value)
    for value in _usual_values(setting.value, "time" if is_time else "number", setting.name):
        with suppress(Refusal):
            finding.with_settings(game, {setting.name: value})
            taken.append(value)
    return taken or [setting.value]


def _usual_values(present: str, kind: str, name: str) -> list[Value]:
    if re.fullmatch(_WHOLE, present):
        now, half = int(present), _USUAL_VALUES // 2
        first = now - half  # values keep the present one's sign, and from 0 they go both ways
        if now:
            first = min(first, -_USUAL_VALUES) if now < 0 else max(first, 1)
        return list(range(first, first + _USUAL_VALUES))
    usual = {"yes or no": "no, yes", "time": _USUAL_TIMES, "number": _USUAL_DICE}
    if kind not in usual:
        raise Refusal(f"Say which values of {name} to try, with commas between them.")
    return read_values(usual[kind])


def _size(member: Member) -> int:
    """A band whose number is rolled counts as halfway between its least and its most."""
    if member.creature:
        return 1
    return mustering.count(member.block) or mustering.at_least_one(sum(dice.bounds(member.block.count_dice)) // 2)


def _usual_sizes(side: Side) -> list[Value]:
    step = 1 + 2 * sum(map(_size, side.members)) // (_USUAL_VALUES + 1)
    return [size for size in range(step, step * _USUAL_VALUES + 1, step) if size <= limits.COMBATANTS // 2]


def _with_side_of(fight: Fight, side: Side, size: Value) -> Fight:
    if not isinstance(size, int) or not 1 <= size < limits.COMBATANTS or not side.members:
        raise Refusal(f'The side "{side.name}" can number from 1 to {limits.COMBATANTS - 1}, not {str(size)[:40]}.')
    members = []
    for member, count in zip(side.members, _shared_out(side.members, size), strict=True):
        block = member.block
        if member.creature and count:
            members.append(member)
            block = block.model_copy(update={"hp": [max(1, member.creature.max_hp)]})
            count = count - 1
        if count:
            members.append(Member(block=block.model_copy(update={"count": count, "count_dice": ""}), rule=member.rule))
    resized = side.model_copy(update={"members": members})
    return fight.model_copy(update={"sides": [resized if each is side else each for each in fight.sides]})


def _shared_out(members: list[Member], size: int) -> list[int]:
    """Bands grow and shrink in proportion, so a lone chief stays one. The last listed are the first to go."""
    first = [min(_size(member), limits.COMBATANTS) for member in members]
    kinds = Counter[str]()
    for member, count in zip(members, first, strict=True):
        kinds[member.block.name] += count
    everyone = list(range(len(members)))
    bands = [at for at in everyone if kinds[members[at].block.name] > 1] or everyone
    counts = first.copy()
    while sum(counts) < size:
        counts[min(bands, key=lambda at: (counts[at] + 0.5) / first[at])] += 1
    while sum(counts) > size:
        left = [at for at in bands if counts[at]] or [at for at in everyone if counts[at]]
        counts[max(reversed(left), key=lambda at: (counts[at] - 0.5) / first[at])] -= 1
    return counts
