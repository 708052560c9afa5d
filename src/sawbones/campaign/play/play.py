"""One command being played: its dice, its questions and the facts that it records."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from sawbones import dice
from sawbones.campaign.facts.fact import Fact
from sawbones.campaign.facts.kinds import Said
from sawbones.campaign.facts.mentions import Group, Names, PlayersNames, Team, Who, Words, is_seen
from sawbones.campaign.facts.volleys import summed_up
from sawbones.campaign.game import Found, Game
from sawbones.campaign.state import Pending, Question, Tone
from sawbones.campaign.store import Store
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.text.durations import spell_duration


class Asking(Exception):
    """The command cannot go on without an answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Several(NamedTuple):
    """Creatures to list in a line, and the words that follow one of them or many."""

    creatures: Sequence[Creature]
    one: str = ""
    many: str = ""


Wording = str | Sequence[str | Creature | Several | Team]
Rollers = Sequence[Creature | None]


class Hooks(NamedTuple):
    """What a rule or a timer can set off, that in its turn plays rules and passes time."""

    bring: Callable[["Play", Creature, int, int, str], None]
    check_for_wanderers: Callable[["Play"], None]
    pass_a_day_in_the_roster: Callable[["Play", Creature], bool]


class Play(Game):
    def __init__(self, store: Store, pending: Pending, hooks: Hooks, asks: bool, rolls_the_rest: bool = False) -> None:
        super().__init__(store)
        self.hooks = hooks
        self.rng = Random(pending.seed)
        self.facts: list[Fact] = []
        self.shown = ""  # the answer of a command that only looks, and so is not kept
        self.unfinished = ""  # the line being written, to show beside a question
        self.interrupted = False  # set by a timer's action to cut a wait short
        self.timers_fired = 0
        self.hp_before_resting: dict[int, int] = {}  # of those in the roster, to tell in one line what they gained
        self.done_resting: dict[int, Creature] = {}  # a copy of each of those whom a day's rest left as they were
        self.letting_go = 0  # the id of one whose focus is ending just now
        self.released: list[int] = []  # the ids of those whom another's fall has changed, for a host to catch up
        self.automatic = set(self.table.fight.automatic if self.table.fight else ())  # the sides that play themselves
        self.asks = asks
        self._rolls_the_rest = rolls_the_rest
        self._rolls = deque(pending.rolls)
        self._answers = deque(pending.answers)
        self.answered: list[int | None] = []
        self._dice: list[tuple[Creature | None, str]] = []  # each with whom it was rolled for

    def once(self, work: Callable[..., Found], *given: Hashable) -> Found:
        """A command changes things as it goes, so nothing is remembered."""
        return work(self, *given)

    def who(self, creature: Creature) -> Who:
        """A creature as a fact holds it."""
        return _who(creature.id, creature.name, self.is_ally(creature), not is_seen(creature))

    def record(self, fact: Fact) -> None:
        """Adds the time, and the dice rolled since the last fact."""
        fact.clock = self.table.clock
        self.note_dice(fact)
        self.facts.append(fact)

    def note_dice(self, fact: Fact) -> None:
        subject = fact.subject()
        fact.dice += [
            text if not owner or (subject and subject.id == owner.id) else f"{owner.name}: {text}"
            for owner, text in self._dice
        ]
        self._dice = []

    def say(
        self,
        words: Wording,
        public: Wording | bool = False,
        tone: Tone = "plain",
        who: Creature | None = None,
        gist: tuple[str, str] | None = None,
    ) -> None:
        """Record a line that no view needs to understand. Put creatures in a list, never their names in a string.

        `public=True` shows players the same words. They get no line that names one whom they cannot see, or that is
        about `who` when they cannot see them. Where the words start with a creature, `gist` is what follows one and
        many of them in a line that sums up, without the particulars: `(" heals.", " heal.")`.
        """
        shown = public if isinstance(public, bool) else self._words(public) or False
        about = self.who(who) if who else None
        self.record(Said(words=self._words(words), public=shown, tone=tone, about=about, gist=gist))

    def _words(self, wording: Wording) -> Words:
        words: Words = []
        for part in [wording] if isinstance(wording, str) else wording:
            if isinstance(part, Creature):
                words.append(self.who(part))
            elif isinstance(part, Several):
                words.append(Group(who=[self.who(each) for each in part.creatures], one=part.one, many=part.many))
            elif part:
                words.append(part)
        return words

    def spell(self, seconds: int) -> str:
        return spell_duration(seconds, self.table.options.round_seconds)

    def shows_hp(self, creature: Creature) -> bool:
        """Whether all the players may hear its hit points, and what changes them."""
        return self.is_ally(creature) and self.table.options.players_see_hp

    def plays_itself(self, creature: Creature) -> bool:
        return creature.side in self.automatic

    def side_has_real_dice(self, side: str) -> bool:
        return self.table.sides[side].real_dice and side not in self.automatic

    def has_real_dice(self, *creatures: Creature | None) -> bool:
        present = [each for each in creatures if each and each.standing not in (Standing.LEFT, Standing.ABSENT)]
        return any(self.side_has_real_dice(each.side) for each in present)

    def note_go(self, creature: Creature) -> None:
        """It has used its go for this round."""
        fight = self.table.fight
        for noted in (fight.acted, fight.have_had_a_go) if fight and creature.id else ():
            if creature.id not in noted:
                noted.append(creature.id)

    def note_tended(self, before: Creature) -> None:
        table = self.table
        earlier = table.tended if table.tended_at == table.clock else {}
        table.tended_at, table.tended = table.clock, {before.id: before.state == "dying"} | earlier

    def pick(self, count: int) -> int:
        """One of so many, at random, counted from 0."""
        return self.rng.randrange(count)

    def roll_unasked(self, expression: str, label: str = "", who: Creature | None = None) -> int:
        rolled = dice.roll(expression, self.rng)
        if rolled.dice:
            self._dice.append((who, f"{label}: {rolled}" if label else str(rolled)))
        return rolled.total

    def roll(
        self,
        expression: str,
        label: str,
        real: bool,
        for_player: bool = False,
        who: Creature | None = None,
        by: Rollers = (),
    ) -> int:
        """A total from the rolls given with the command, from the table if `real`, or else from the program.

        The log names `who` beside the die. The roll is theirs to make, unless it is `by` others.
        """
        low, high = dice.bounds(expression)
        if low == high:
            return low
        if not (self._rolls or real):
            return self.roll_unasked(expression, label, who)
        text = f"{who.name}: {label}" if who else label
        question = Question(kind="die", text=text, dice=expression, low=low, high=high, for_player=for_player)
        question.rollers = _ids(by or [who])
        total = self._rolls.popleft() if self._rolls else self.ask(question)
        if total is None:
            return self.roll_unasked(expression, label, who)
        check_answer(question, total)
        self._dice.append((who, f"{label}: {expression} = {total}"))
        return total

    def choose(
        self, text: str, options: list[str], default: int = 0, for_player: bool = False, by: Rollers = ()
    ) -> int:
        """The position of the option picked."""
        question = Question(
            kind="choice",
            text=text,
            high=len(options),
            options=options,
            default=options[default],
            for_player=for_player,
            rollers=_ids(by),
        )
        picked = self.ask(question)
        return default if picked is None else picked - 1

    def ask(self, question: Question) -> int | None:
        """None takes the default."""
        if not self.asks:
            return None
        if not self._answers and not (self._rolls_the_rest and question.kind != "choice"):
            told = [fact.for_referee(Names()) for fact in list(summed_up(self.facts))[-6:]] + [self.unfinished]
            question.so_far = [text for text in told[-6:] if text]
            question.heard = self._last_heard() if question.for_player else []
            raise Asking(question)
        self.answered.append(self._answers.popleft() if self._answers else None)
        return self.answered[-1]

    def _last_heard(self) -> list[str]:
        """The command may yet be cancelled, so one who was hidden before it still is."""
        before = Game(self._store)

        def glance(id_: int) -> Creature:
            return before.glance(id_) if id_ <= before.table.creatures_made else self.glance(id_)

        names = PlayersNames(glance, before.table)
        return [text for fact in self.facts if (text := fact.heard(names))][-2:]

    def check_rolls_used(self) -> None:
        if self._rolls:
            left = ", ".join(map(str, self._rolls))
            raise Refusal(f"Too many rolls: nothing asked for {left}. Nothing was changed.")


@lru_cache(maxsize=1024)
def _who(id_: int, name: str, ally: bool, unseen: bool) -> Who:
    return Who(id=id_, name=name, ally=ally, unseen=unseen)


def _ids(rollers: Rollers) -> list[int]:
    return [each.id for each in rollers if each]


def check_answer(question: Question, answer: int) -> None:
    if not question.low <= answer <= question.high:
        what = f"{question.dice} gives" if question.dice else "Give a number from"
        raise Refusal(f"{answer} does not fit. {what} {question.low} to {question.high} ({question.text}).")
    if "d66" in question.dice and answer not in dice.distribution(question.dice).weights:
        raise Refusal(f"{question.dice} cannot give {answer}.")
