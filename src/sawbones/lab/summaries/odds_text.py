"""Odds in words and plain tables."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor

from sawbones.lab.odds.falls import FATES, Life, Odds, delay_text, fraction_text
from sawbones.lab.summaries.figures import game_of, percent, table
from sawbones.rules.explain.titles import with_its_settings
from sawbones.rules.machine.program import RIDERS
from sawbones.rules.programs import program_of
from sawbones.text.durations import DAY, HOUR, MINUTE, counted
from sawbones.text.sentences import signed

LIFE_ASSUMED = "Each fall is the same blow with the same help, after a full recovery."
_MANY_FALLS = 100


def rough_time(seconds: float) -> str:
    units = (("days", DAY), ("hours", HOUR), ("minutes", MINUTE))
    unit, size = next((each for each in units if seconds >= 2 * each[1]), ("seconds", 1))
    return f"{round(seconds / size, 1):g} {unit}"


def aid_text(cell: Odds) -> str:
    delay = cell.fall.aid_after
    if delay is None:
        return "no help" if cell.fall.cure else "no first aid"
    cure = f"{cell.fall.cure.heading.title.lower()} and " if cell.fall.cure else ""
    return f"{cure}first aid {'after ' if delay else ''}{delay_text(delay)}"


def hp_text(cell: Odds) -> str:
    power = cell.fall.power
    return f"{with_its_settings(power).lower()} at {cell.fall.hp} hp" if power else f"{cell.fall.hp} hp"


def stats_text(cell: Odds) -> str:
    return ", ".join(f"{name} {value}" for name, value in cell.fall.stats.items())


# The ways in which the cells of a grid can differ.
AXES: dict[str, Callable[[Odds], str]] = {
    "rule": lambda cell: cell.title,
    "stats": stats_text,
    "hp": hp_text,
    "aid": aid_text,
}


def varying(cells: Sequence[Odds]) -> list[str]:
    return [axis for axis, text in AXES.items() if len({text(cell) for cell in cells}) > 1]


def described(cell: Odds, axes: Sequence[str]) -> str:
    return ", ".join(filter(None, (AXES[axis](cell) for axis in axes)))


def _a_blow(cells: Sequence[Odds]) -> str:
    """A rule that is harmless only at first must not be said never to kill."""
    if earlier := max(cell.earlier or 0 for cell in cells):
        return f"After {counted(earlier, 'earlier fall')}, a blow"
    is_first = any(cell.earlier == cell.dies == 0 for cell in cells)
    return "The first time, a blow" if is_first else "A blow"


def answer(cells: Sequence[Odds]) -> str:
    """In a sentence or two, for one fall under one rule or several."""
    worst, best = max(cells, key=lambda cell: cell.dies), min(cells, key=lambda cell: cell.dies)
    fall = worst.fall
    harm = with_its_settings(fall.power) if fall.power else f"{_a_blow(cells)} to {signed(fall.hp)} hit points"
    whom = f" a victim with {counted(fall.hp, 'hit point')}" if fall.power else ""
    kills = f"kills{whom} {percent(worst.dies, 0)} of the time"
    if worst.dies in (0, 1):
        kills = f"{'always' if worst.dies else 'never'} kills{whom}"
    if worst.dies == best.dies:
        return f"{harm} {kills}{' under each of these rules' * (len(cells) > 1)}, with {aid_text(worst)}."
    least = f"{percent(best.dies, 0)} of the time" if best.dies else "never"
    extremes = f"{harm} {kills} under “{worst.title}”, and {least} under “{best.title}”."
    own = cells[0]
    if own is worst or own is best:
        return extremes
    return f"{extremes} Under “{own.title}”, it is {percent(own.dies, 0)}."


def falls_expected(life: Life) -> str:
    """How many a character lives through, as a figure."""
    if not life.is_least:
        return f"{life.expected:.1f}"
    return f"over {_MANY_FALLS}" if life.expected > _MANY_FALLS else f"at least {floor(10 * life.expected + 1e-9) / 10}"


def life_answer(cells: Sequence[Odds]) -> str:
    """Empty unless some rule remembers."""
    lives = [(cell.life, cell.title) for cell in cells if cell.life]
    if not lives:
        return ""
    if not all(life.alive for life, _ in lives):
        return "Earlier falls count here, but there are too many outcomes to follow them all."
    (fewest, harshest), *_ = lives = sorted(lives, key=lambda pair: pair[0].expected)
    most, kindest = lives[-1]
    more = "more " * bool(fewest.earlier)
    start = f"a character can expect to live through {falls_expected(fewest)} {more}falls like this"
    if falls_expected(fewest) == falls_expected(most):
        return f"Over a life, {start} under each rule." if lives[1:] else f"Earlier falls count: {start}."
    return f"Over a life, {start} under “{harshest}”, and {falls_expected(most)} under “{kindest}”."


def _of_lives(among: Sequence[Odds]) -> list[str]:
    """Fall by fall, for the one blow that was followed."""
    cells, lives = [cell for cell in among if cell.life], [cell.life for cell in among if cell.life]
    if not lives:
        return []
    longest = max(lives, key=lambda life: len(life.alive))
    rows = [["Fall", *map(str, longest.numbers), "Expected"]]
    for cell, life in zip(cells, lives, strict=True):
        unknown = ["?"] * (len(longest.alive) - len(life.alive))
        survives = ["-" if each is None else percent(each) for each in life.survives]
        rows += [[cell.title, *[""] * len(rows[0][1:])]] if cells[1:] else []
        rows.append(["  Lives through it", *survives, *unknown, falls_expected(life)])
        rows.append(["  Still alive after it", *map(percent, life.alive), *unknown, ""])
    which = described(cells[0], [axis for axis in varying(among) if axis != "rule"])
    start = ["", *([f"For {which}:"] if which else []), life_answer(cells)]
    return [*start, LIFE_ASSUMED, "", table(rows)] if longest.alive else start


def _after_the_hit(cell: Odds) -> list[str]:
    power = cell.fall.power
    if not power or all(each.whom not in RIDERS for each in program_of(power).actions):
        return []
    return ["", "These odds start after the hit that carries the power: its damage is already off the hit points."]


def of_fall(found: Odds) -> str:
    def row(name: str, chance: Fraction) -> list[str]:
        return [name, percent(chance), fraction_text(chance, 4)]

    mending = {"a limb or the like useless for a time": found.disabled} if found.disabled else {}
    rows = []
    for fate, parts in zip(found.fates.items(), (found.causes, found.losses, mending), strict=True):
        rows += [row(*fate), *(row(f"  {part}", chance) for part, chance in parts.items())]
    last = []
    if out := found.time_out:
        spans = out.spans | ({"until other help comes": out.stays_down} if out.stays_down else {})
        if spans:
            rows += [["", "", ""], ["Alive, and out of action", "", ""]]
            rows += [row(f"  {span}", chance) for span, chance in spans.items()]
        if out.mean_seconds:
            last = [f"Those who get up are out for {rough_time(float(out.mean_seconds))} on average."]
    return "\n".join(
        [
            described(found, list(AXES)),
            game_of([found]),
            "",
            table(rows),
            *last,
            *_after_the_hit(found),
            *_of_lives([found]),
        ]
    )


def of_grid(cells: Sequence[Odds]) -> str:
    axes = varying(cells)
    title = described(cells[0], [axis for axis in AXES if axis not in axes])
    maims = any(cell.maimed for cell in cells)

    def figure(cell: Odds) -> str:
        return f"{percent(cell.dies)} {f'({percent(cell.maimed)})':>7}" if maims else percent(cell.dies)

    if len(axes) > 1 and {"rule", "aid"} & set(axes):
        title = f"Chance to die{' (and to live, maimed)' if maims else ''}{': ' if title else ''}{title}"
        figures = _crossed(cells, axes, figure)
    else:
        figures = table(
            [["", *FATES], *([described(cell, axes), *map(percent, cell.fates.values())] for cell in cells)]
        )
    return "\n".join([title, game_of(cells), "", figures, *_after_the_hit(cells[0]), *_of_lives(cells)])


def _crossed(cells: Sequence[Odds], axes: Sequence[str], figure: Callable[[Odds], str]) -> str:
    """Rules side by side, or else delays, or else depths."""
    across = next(axis for axis in ("rule", "aid", "hp") if axis in axes)
    lines: dict[str, dict[str, str]] = {}
    for cell in cells:
        heading = delay_text(cell.fall.aid_after) if across == "aid" else AXES[across](cell)
        lines.setdefault(described(cell, [axis for axis in axes if axis != across]), {})[heading] = figure(cell)
    headings = ["First aid after" if across == "aid" else "", *next(iter(lines.values()))]
    return table([headings, *([name, *line.values()] for name, line in lines.items())])
