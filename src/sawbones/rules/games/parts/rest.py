"""What rest gives, and how long things last."""

from dataclasses import dataclass

from sawbones import dice, limits
from sawbones.errors import Refusal
from sawbones.rules.games import values, wording
from sawbones.rules.games.lines import Misfit, line, lines
from sawbones.text.durations import DAY, HOUR, MINUTE, ROUND

ALL = str(limits.POINTS)  # as dice: more hit points than anybody has


def _healing(written: values.Written) -> str:
    """Dice, a number or `all`.

    Nothing is given as "".
    """
    if written.text.lower() == "all":
        return ALL
    try:
        lowest, highest = dice.bounds(found := values.dice(written))
    except Refusal as refusal:
        hint = "To add a level or a score, write at the margin: when resting: hp healed += level"
        raise Refusal(f"{refusal} {hint}") from None
    if lowest < 0 or highest > limits.POINTS:
        raise Refusal(f"Rest heals from 0 to {limits.POINTS:,} hit points. Give a number, dice or the word all.")
    return found if highest else ""


def _healing_in_words(span: str) -> wording.Words:
    usual = {"": "no hit points", "1": "1 hit point", ALL: "all hit points"}
    return lambda healed: f"{span} gives back {usual.get(healed, '{value} hit points')}."


@dataclass(frozen=True, kw_only=True)
class Rest:
    """What rest gives. Each full day of a rest counts, and what is left over gives a night or a breather.

    - Without `day heals`, a day gives what a night or else a breather does. A simulated party takes a breather after
      each fight.
    - To add to a day, write `when resting: hp healed += level` at the margin. With `night heals` and no `day heals`,
      that adds to a night too, but never to a breather.
    - `night uses` counts out of town. Once the party has used any, one who has none gains nothing.
    - Without `scores return after`, they never do. A death rule that is not the game's own keeps what it took.
    """

    breather: int = line(values.time, "A breather takes {value}.", 10 * MINUTE)
    breather_heals: str = line(_healing, _healing_in_words("A breather"), "")
    night: int = line(values.time, "A night's rest takes {value}, and brings back spells.", 8 * HOUR)
    night_heals: str = line(_healing, _healing_in_words("A night"), "")
    night_uses: str = line(values.words, "A night takes one {value} for each of the party.", "")
    day_heals: str = line(_healing, _healing_in_words("Each full day of rest"), "")
    scores_return_after: int | None = line(values.time, "Lost scores return after a rest of {value}.", None)
    scores_need_a_healer: bool = line(values.yes_or_no, "They return only in town.|They return anywhere.", False)

    def __post_init__(self) -> None:
        if not 0 < self.breather < self.night < DAY:
            raise Misfit("rest", "night", "A breather must be shorter than a night, and a night than a day.")

    @property
    def each_day(self) -> str:
        """The dice of a full day, which holds a night and a breather."""
        return self.day_heals or self.night_heals or self.breather_heals or "0"

    @property
    def shortest(self) -> int:
        """That heals."""
        return self.breather if self.breather_heals else self.night if self.night_heals else DAY

    @property
    def in_brief(self) -> str:
        gains = {"a breather": self.breather_heals, "a night": self.night_heals, "a full day": self.day_heals}
        return ", ".join(f"{_hit_points(dice_)} {span}" for span, dice_ in gains.items() if dice_)


def _hit_points(dice_: str) -> str:
    return {ALL: "all hit points in", "1": "1 hit point"}.get(dice_, f"{dice_} hit points")


@dataclass(frozen=True, kw_only=True)
class Time:
    """How long a round and each kind of light last. A light with no line needs a time when its timer is set."""

    round: int = line(values.time, "A round lasts {value}.", ROUND)
    lights: dict[str, int] = lines("light", values.name, values.time, "A {key} will burn for {value}.")
    real_time: bool = line(values.yes_or_no, "Lights burn in real time too.|Lights burn only in game time.", False)

    def __post_init__(self) -> None:
        if not 1 <= self.round <= 10 * MINUTE:
            raise Misfit("time", "round", "A round lasts from 1 second to 10 minutes.")
