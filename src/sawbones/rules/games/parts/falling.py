"""The death rules that a game starts with."""

from dataclasses import dataclass

from sawbones.rules.games import values
from sawbones.rules.games.lines import line


@dataclass(frozen=True, kw_only=True)
class Falling:
    """The death rules that a campaign starts with.

    Each is built in, saved in the Workshop, or a file beside the game's. It may have extras and settings: `bleeding +
    shields bleed=1`. Without `mindless`, those are as other foes.
    """

    party: str = line(values.words, "At 0 hit points, the party is on the death rule “{value}”.")
    foes: str = line(values.words, "Foes are on “{value}”.")
    mindless: str = line(values.words, "Mindless foes are on “{value}”.", "")
