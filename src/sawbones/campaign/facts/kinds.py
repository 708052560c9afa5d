"""The kinds of fact, each with its words for the referee and for the players."""

from typing import Literal

from pydantic import Field

from sawbones.campaign.facts.fact import CreatureFact, Fact, Gist, OpenFact
from sawbones.campaign.facts.mentions import Group, Names, Stored, Team, Who, Words
from sawbones.campaign.state import Tone, spell_initiative
from sawbones.combat.stats import scales
from sawbones.text.dates import Calendar
from sawbones.text.durations import DAY, ROUND, spell_duration
from sawbones.text.numbered import named
from sawbones.text.sentences import capital, listed, signed, with_article


class Said(Fact):
    """A line that no view needs to understand."""

    words: Words
    public: Words | bool = False  # True for the same words
    tone: Tone = "plain"
    about: Who | None = None  # if the words do not start with them
    gist: tuple[str, str] | None = None  # of words that start with a creature: what follows one, and many

    def subject(self) -> Who | None:
        first = self.words[0] if self.words else None
        return self.about or (first if isinstance(first, Who) else None)

    def in_short(self, names: Names) -> Gist | None:
        first = self.words[0] if self.words else None
        return Gist(first, *self.gist) if self.gist and isinstance(first, Who) else _gist_of(self.words, names)

    def heard_in_short(self, names: Names) -> Gist | None:
        return _gist_of(self.public, names) if isinstance(self.public, list) else self.in_short(names)

    def log_tone(self) -> Tone:
        return self.tone

    def for_referee(self, names: Names) -> str:
        return names.spell(self.words)

    def for_players(self, names: Names) -> str:
        return names.spell(self.words if self.public is True else self.public or [])


def _gist_of(words: Words, names: Names) -> Gist | None:
    """Of words that start with one creature."""
    match words:
        case [Who() as who, *rest]:
            return Gist(who, names.spell(rest))
        case [Group() as group] if len(known := list(filter(names.knows, group.who))) == 1:
            return Gist(known[0], group.one, group.many)
    return None


class Joined(Fact):
    """Creatures come to a side: a new band, with their hit points, or one who changes sides."""

    TONE = "story"
    who: list[Who]
    side: str
    hp: list[int] = []

    def newcomers(self, names: Names) -> str:
        found = names.some(self.who)
        return listed(found) if len(found) < 3 else f"{found[0]} to {found[-1]}"

    def _joins(self, names: Names) -> str:
        return f"{self.newcomers(names)} {'joins' if len(names.some(self.who)) == 1 else 'join'} {self.side}"

    def for_referee(self, names: Names) -> str:
        hidden = ", hidden" if self.who[0].unseen else ""
        hp = f" (hp {', '.join(map(str, self.hp))})" if self.hp else ""
        return f"{self._joins(names)}{hidden}{hp}."

    def for_players(self, names: Names) -> str:
        return f"{self._joins(names)}."

    def without_working(self, names: Names) -> str:
        who, hidden = named(names.some(self.who)), ", hidden" if self.who[0].unseen else ""
        return f"{who} {'join' if self.who[1:] else 'joins'} the {self.side.removeprefix('the ')}{hidden}."


class Renamed(CreatureFact):
    old: str

    def for_referee(self, names: Names) -> str:
        return f"{self.old} is now called {self.who.name}."

    def for_players(self, names: Names) -> str:
        # After a later change, both of these names may be secrets.
        return self.for_referee(names) if names.of(self.who) == self.who.name else ""


class Met(OpenFact):
    """An encounter comes to blows."""

    TONE = "story"
    title: str  # as in "6 goblins"
    who: list[Who] = []

    def foes(self, names: Names) -> str:
        unchanged = names.known(self.who) == [each.name for each in self.who]
        return self.title if unchanged else listed(names.some(self.who))

    def for_referee(self, names: Names) -> str:
        return f"The party meets {self.foes(names)}."


class FightBegan(OpenFact):
    TONE = "fight"

    def for_referee(self, names: Names) -> str:
        return "A fight begins."


class FightEnded(OpenFact):
    TONE = "fight"
    rounds: int
    foes: list[Who] = []  # all who took part

    def for_referee(self, names: Names) -> str:
        return f"The fight ends, in round {self.rounds}."


class Place(Stored):
    """Those who tied for a place in the round."""

    roll: int
    who: list[Who | Team]
    words: str | None = None


class InitiativeRolled(Fact):
    order: list[Place]

    def _order(self, names: Names, with_rolls: bool) -> str:
        told = []
        for place in self.order:
            if found := names.known(place.who):
                together = " together" if len(found) > 1 else ""
                roll = spell_initiative(place.roll, place.words) if with_rolls else ""
                told.append(named(found) + together + (roll and f" ({roll})"))
        return f"Initiative: {', then '.join(told)}." if told else ""

    def for_referee(self, names: Names) -> str:
        return self._order(names, with_rolls=True)

    def for_players(self, names: Names) -> str:
        return self._order(names, with_rolls=False)


def plus(bonus: int) -> str:
    return f", {signed(bonus, '+')}" if bonus else ""


class Pair(Stored):
    """Two d20, of which one is kept."""

    is_advantage: bool
    dice: tuple[int, int]

    def __str__(self) -> str:
        return f" ({'advantage' if self.is_advantage else 'disadvantage'}: {self.dice[0]} and {self.dice[1]})"


def _with_dice(fact: Fact, names: Names) -> str:
    return fact.for_referee(names) + (f" ({' · '.join(fact.dice)})" if fact.dice else "")


class Attacked(CreatureFact):
    target: Who
    weapon: str = ""
    dice_rolled: str = "d20"  # nothing, if attacks are not rolled
    d20: int | None  # their total. None are rolled against the helpless.
    is_defended: bool = False  # the target rolled them
    pair: Pair | None = None
    bonus: int = 0
    needed: int
    needs: str = ""  # in place of those two, for a roll that is not simply added to
    against: str | None = None  # the armour, if it counted, in the game's words
    ac: int | None = None  # stored in their place by format 2
    result: Literal["miss", "hit", "critical hit"]
    effect: str = ""  # of a hit, beside its damage
    thrown: list[str] = Field(default_factory=list)  # the dice of a player's character, as its player knows them

    def _working(self) -> str:
        if self.d20 is None:
            return "helpless, so no roll"
        against = f"AC {scales.armour_shown(self.ac)}" if self.against is None else self.against
        rolled = f"{'defence ' * self.is_defended}{self.dice_rolled} = {self.d20}{self.pair or ''}{plus(self.bonus)}"
        return f"{rolled}, needing {self.needs or signed(self.needed)}{f' for {against}' if against else ''}"

    def for_referee(self, names: Names) -> str:
        weapon = f" ({self.weapon})" if self.weapon else ""
        outcome = f": {self._working()}: a {self.result}" if self.dice_rolled else ""
        effect = f", and {self.effect}" if self.effect else ""
        return f"{names.of(self.who)} attacks {names.of(self.target)}{weapon}{outcome}{effect}."

    def in_detail(self, names: Names) -> str:
        return _with_dice(self, names) if self.d20 is None else self.for_referee(names)

    def for_players(self, names: Names) -> str:
        verb = "misses" if self.result == "miss" else "hits"
        dice = f": {', '.join(self.thrown)}" if self.thrown else ""
        return f"{names.of(self.who)} {verb} {names.of(self.target)}{dice}."


def saving(against: str, by: str) -> str:
    """Such as "saves against poison", or "rolls a STR save against poison"."""
    return (f"rolls {with_article(by)}" if by else "saves") + (f" against {against}" if against else "")


class SaveRolled(CreatureFact):
    against: str
    by: str = ""  # "STR save", where it is a roll of a score
    die: str = "d20"
    is_high: bool = True
    d20: int
    pair: Pair | None = None
    seen: int = 0  # the die that players take to be kept
    bonus: int = 0
    needed: int
    passed: bool

    def _throw(self, names: Names, working: str) -> str:
        return f"{names.of(self.who)} {saving(self.against, self.by)}: {self.die} = {working}: {self.result}."

    @property
    def working(self) -> str:
        if not self.is_high:
            return f"{self.d20}{self.pair or ''}, needing {self.needed + self.bonus} or under"
        return f"{self.d20}{self.pair or ''}{plus(self.bonus)}, needing {self.needed}"

    @property
    def result(self) -> str:
        return "passes" if self.passed else "fails"

    def for_referee(self, names: Names) -> str:
        return self._throw(names, self.working)

    def for_players(self, names: Names) -> str:
        # The bonus could give a secret condition away.
        return self._throw(names, str(self.seen or self.d20)) if self.who.ally else ""

    def without_working(self, names: Names) -> str:
        return names.of(self.who) + self.in_short(names).one

    def in_short(self, names: Names) -> Gist:
        save = f"the {self.by or 'save'}{f' against {self.against}' if self.against else ''}."
        return Gist(self.who, f" {self.result} {save}", f" {'pass' if self.passed else 'fail'} {save}", topic=save)

    heard_in_short = in_short


class Blow(Stored):
    damage: int
    type: str = ""
    critical: bool = False
    by: Who | None = None
    stopped: int = 0  # by armour, besides the damage

    def __str__(self) -> str:
        return " ".join(filter(None, [str(self.damage), "critical" if self.critical else "", self.type, "damage"]))


class Struck(CreatureFact):
    TONE = "hit"
    blow: Blow
    hp: int  # before it

    def for_referee(self, names: Names) -> str:
        change = f"{signed(self.hp)} → {signed(self.hp - self.blow.damage)}"
        stopped = f" (armour stops {self.blow.stopped})" if self.blow.stopped else ""
        return f"{names.of(self.who)} takes {self.blow}{stopped}: {change} hit points."

    def in_detail(self, names: Names) -> str:
        return _with_dice(self, names)

    def for_players(self, names: Names) -> str:
        return f"{names.of(self.who)} {f'takes {self.blow}' if names.knows_hp(self.who) else 'is hit'}."

    def in_short(self, names: Names) -> Gist:
        if names.knows_hp(self.who):
            return Gist(self.who, f" takes {self.blow}.", f" take {self.blow}.", topic="damage")
        return Gist(self.who, " is hit.", " are hit.")

    heard_in_short = in_short


class Aid(Stored):
    treatment: str
    by: Who | None = None


class Aided(CreatureFact, OpenFact):
    """A treatment is begun."""

    aid: Aid
    seconds: int = 0
    round_seconds: int = ROUND

    def for_referee(self, names: Names) -> str:
        helper = f" from {names.of(self.aid.by)}" if self.aid.by else ""
        takes = f" ({spell_duration(self.seconds, self.round_seconds)})" if self.seconds else ""
        return f"{capital(self.aid.treatment)} for {names.of(self.who)}{helper}{takes}."


Turn = Literal["fall", "injury", "saved", "death"]
Looks = Literal["", "falls", "gets up", "dies", "flees"]
_OF_MANY: dict[Looks, str] = {"falls": "fall", "gets up": "get up", "dies": "die", "flees": "flee"}


def sight(looks: Looks) -> tuple[str, str]:
    """The words that follow one, and many. A feigned fall must be told just as a real one is."""
    return f" {looks}.", f" {_OF_MANY[looks]}."


class RulePlayed(CreatureFact):
    """A creature's rule answers a blow, aid, a timer or the referee. The words are the rule's own, and name nobody."""

    told: str
    gist: str = ""  # without the particulars, where it has some
    shown: str = ""  # the part of it that players may hear
    shown_gist: str = ""
    looks: Looks = ""  # what anyone could see, for when nothing is shown
    turns: list[Turn] = Field(default_factory=list)
    blow: Blow | None = None
    aid: Aid | None = None
    cause_seen: str = ""  # of a death, if the players could tell it
    saves: list[str] = Field(default_factory=list)  # that a power or a spell called for

    def log_tone(self) -> Tone:
        gravest_first: tuple[Turn, ...] = ("death", "saved", "injury", "fall")
        return next((turn for turn in gravest_first if turn in self.turns), "plain")

    def for_referee(self, names: Names) -> str:
        return f"{names.of(self.who)}: {self.told}."

    def for_players(self, names: Names) -> str:
        if self.shown:
            return f"{names.of(self.who)}: {self.shown}."
        return f"{names.of(self.who)} {self.looks}." if self.looks else ""

    def in_short(self, names: Names) -> Gist:
        return self._gist(self.gist, self.told)._replace(topic="" if self.turns else listed(self.saves))

    def heard_in_short(self, names: Names) -> Gist:
        return self._gist(self.shown_gist, self.shown)

    def _gist(self, gist: str, whole: str) -> Gist:
        if self.looks in ("dies", "flees") or not whole:
            return Gist(self.who, *sight(self.looks))
        words = f": {gist or whole}."
        return Gist(self.who, words, words, whole=f": {whole}.")


class Revived(CreatureFact, OpenFact):
    TONE = "saved"

    def for_referee(self, names: Names) -> str:
        return f"{names.of(self.who)} lives again."


class Rested(OpenFact):
    TONE = "time"
    seconds: int
    round_seconds: int = ROUND
    cut_short: bool = False
    shortest: int = DAY  # of the rests that heal
    ended: str = ""  # its date and time, if days had dates

    @property
    def span(self) -> str:
        return spell_duration(self.seconds, self.round_seconds)

    def for_referee(self, names: Names) -> str:
        if not self.seconds:
            return "No time passes."
        needed = "a full day" if self.shortest == DAY else spell_duration(self.shortest)
        hint = "" if self.seconds >= self.shortest else f" Healing takes {needed}."
        ended = self.ended or Calendar().moment(self.clock)
        return f"Rest for {self.span}{', cut short' if self.cut_short else ''}: {ended}.{hint}"

    def for_players(self, names: Names) -> str:
        return self.for_referee(names) if self.seconds else ""


class EveningEnded(OpenFact):
    TONE = "time"

    def for_referee(self, names: Names) -> str:
        return "The evening ends."


class Used(CreatureFact):
    """A spell, a power or an item."""

    what: str
    is_spell: bool = False
    on: list[Who] = []

    def _told(self, names: Names, what: str) -> str:
        targets = names.known(self.on)
        many = f"{len(targets)} creatures" if len(targets) > 6 else named(targets)
        return f"{names.of(self.who)} {'casts' if self.is_spell else 'uses'} {what}{f' on {many}' if targets else ''}."

    def for_referee(self, names: Names) -> str:
        return self._told(names, self.what)

    def for_players(self, names: Names) -> str:
        # They see that a foe does something, but its name is the referee's to tell.
        return self._told(names, self.what if self.who.ally else "a spell" if self.is_spell else "a power")
