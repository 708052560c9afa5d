"""What earns experience."""

from dataclasses import dataclass

from sawbones.rules.games import values
from sawbones.rules.games.formulas import Scale
from sawbones.rules.games.lines import line


@dataclass(frozen=True, kw_only=True)
class Experience:
    """What earns experience. Without `earned by`, none is kept or shown, and a class rises when the referee says
    `level`.

    `awards` alone leaves it to the referee's `xp 3`. `prime bonus` goes by a class's lowest prime score. A class's
    table gives running totals, even with `starts again`.
    """

    earned_by: tuple[str, ...] = line(
        values.list_of(values.one_of("foes", "treasure", "awards")), "Experience is earned by {value}.", ()
    )
    coins_for_a_point: int = line(values.between(1, 1000), "Treasure gives a point for every {value} coins.", 1)
    shared: bool = line(values.yes_or_no, "It is divided among the party.|Each character gets all of it.", True)
    starts_again: bool = line(values.yes_or_no, "It starts again from 0 at each level.|It is a running total.", False)
    prime_bonus: Scale | None = line(
        values.scale("score"), "By the prime score, it rises by this many per cent: {value}.", None
    )

    @property
    def is_kept(self) -> bool:
        """Otherwise nothing about experience is shown."""
        return bool(self.earned_by)
