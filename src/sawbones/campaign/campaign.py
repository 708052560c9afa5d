"""A campaign: commands go in, and lines of the log come out."""

import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import NamedTuple, Self

from sawbones.campaign import stocktaking, store
from sawbones.campaign.commands import fields, registry, shorthands
from sawbones.campaign.facts import log
from sawbones.campaign.facts.fact import Fact
from sawbones.campaign.game import Game, first_things
from sawbones.campaign.hooks import HOOKS
from sawbones.campaign.naming import with_names
from sawbones.campaign.play import own_files, packs, spell_checks, wounds
from sawbones.campaign.play.play import Asking, Play, check_answer
from sawbones.campaign.state import Line, Order, Pending, Question
from sawbones.campaign.storage import backups, copies
from sawbones.campaign.storage.opening import OpenFile
from sawbones.campaign.storage.paths import campaign_path, title_of
from sawbones.combat.creatures import named_files
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal
from sawbones.rules import Rule, library
from sawbones.rules.games import finding
from sawbones.rules.variants import checked_game

_ANSWER = re.compile(r"(?:answer +)?(?:([-−+]?[0-9]{1,9})|(roll|default)|(roll +(?:the +)?rest))", re.IGNORECASE)
_STEPS = ("undo", "redo", "cancel")


class Stale(Refusal):
    """The command was meant for a table that has changed since."""


class NothingNew(Exception):
    """Raised by an action that `Campaign.apply` is not to record."""


class Result(NamedTuple):
    """What a command did, or the question that it is waiting on."""

    lines: list[Line]
    question: Question | None = None

    def __str__(self) -> str:
        return "\n".join(line.text for line in self.lines)


class Shown(Result):
    """The answer to a command that only looks. It is in no log, and undo and redo pass it by."""


class Campaign:
    """An open campaign file. Every command is on disk before it returns; a refused one changes nothing."""

    def __init__(self, path: str | Path) -> None:
        self.path = campaign_path(path)
        self.title = title_of(self.path)
        self._file = OpenFile(self.path)
        self.store = self._file.store
        self._lock = RLock()
        self._changed = False

    @classmethod
    def create(cls, path: str | Path, game: str | Path | Rule | None = None) -> Self:
        """Refuses to overwrite a file. `game` is a name, a title or a path."""
        chosen = game if isinstance(game, Rule) else finding.find(game) if game else library.games()[0]
        beside = finding.files_beside(game) if game and not isinstance(game, Rule) else []
        with named_files.playing(finding.whole(chosen, None, chosen.extras), beside):
            checked_game(chosen)
            copies.create(campaign_path(path), first_things(named_files.coming_with_the_game(beside)))
        return cls(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._file.close()
        self.back_up_if_due()

    def finish(self) -> None:
        """Close at the end of an evening, with a backup of its last minutes."""
        with self._lock:
            self._file.close()
        if not self._file.is_copy:
            self._back_up(lambda: backups.back_up_if_changed(self.path))
        self._changed = False

    def back_up_if_due(self) -> None:
        if self._changed:
            self._back_up(lambda: backups.back_up_if_due(self.path, self.id))

    def _back_up(self, make: Callable[[], None]) -> None:
        """The commands are already safe, so a backup that fails is a warning and not a refusal."""
        try:
            make()
        except (Refusal, OSError) as problem:
            import logging

            self._file.known_damaged |= isinstance(problem, store.Damaged)
            logging.getLogger("sawbones").warning("No backup was made. %s", problem)

    def save_copy(self, path: str | Path, overwrite: bool = False) -> Path:
        """A whole, checked copy, even while another program is playing. Gives its path."""
        target = campaign_path(path)
        with self.reading():
            if target.exists() and target.samefile(self.path):
                raise Refusal(f"{target} is the campaign itself. Choose another name.")
            (copies.write_copy if overwrite and target.exists() else copies.write_new)(self.store, target)
        return target

    def part_from_original(self) -> None:
        """If this is a copy of a campaign that is still here, give it its own id now, as its first command would."""
        if self._file.is_copy:
            with suppress(Refusal), self.writing():
                pass

    @contextmanager
    def reading(self) -> Iterator[Game]:
        """The state at one moment. Changes made to it are thrown away."""
        with self._lock, self._file.reading():
            game = Game(self.store)
            with library.using(game.files):
                yield game

    @property
    def game(self) -> Rule:
        """The game that it is played by, with its house rules."""
        with self.reading() as game:
            return game.game_file

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Its game and its own files are in force, as while `reading`, but it is not held."""
        with self.reading() as game:
            files = game.files
        with library.using(files):
            yield

    @property
    def id(self) -> str:
        """Tells this campaign from every other, wherever its file is moved."""
        return self._file.id

    @property
    def revision(self) -> str:
        """Changes with every command, question, undo and redo. It never comes back, and no other campaign has it."""
        with self._lock, self._file.reading():
            return self.store.thing("revision") or ""

    @property
    def question(self) -> Question | None:
        with self.reading() as game:
            pending = game.get("pending", Pending)
        return pending.question if pending else None

    def creatures(self) -> list[Creature]:
        """Everyone who was ever added, the dead included."""
        with self.reading() as game:
            return game.everyone()

    def log(self, commands: int = -1, skip: int = 0) -> list[Line]:
        """The lines of the last so many commands, oldest first, leaving out the very last `skip`."""
        with self.reading() as game:
            return log.lines(game, *self.last_facts(commands, skip))

    def last_facts(self, commands: int, skip: int = 0) -> list[list[Fact]]:
        """Those of each of the commands that `log` would give, while `reading`."""
        events = list(self.store.events("done", commands, skip=skip))
        return [self.facts_of(event) for event in reversed(events)]

    def facts_of(self, event: store.Event) -> list[Fact]:
        try:
            return log.read_facts(event.lines)
        except (ValueError, TypeError):
            raise store.Damaged(self.path) from None

    def next_step(self, back: bool) -> str:
        """The command that undo would take back, or that redo would bring back; "" if there is none."""
        with self.reading():
            event = next(self.store.events("done" if back else "undone", 1, newest_first=back), None)
        return event.command if event else ""

    @contextmanager
    def writing(self, revision: str | None = None) -> Iterator[None]:
        """One transaction on the store, which leaves a new revision."""
        with self._lock, self._file.writing():
            if revision not in (None, self.revision):
                raise Stale("The table had changed, so that was not done. Look again, and repeat it if it still holds.")
            yield
        self._changed = True

    def do(
        self,
        command: str,
        rolls: Sequence[int] = (),
        *,
        seed: int | None = None,
        ask: bool = False,
        revision: str | None = None,
    ) -> Result:
        """Play one table command. `rolls` are the totals of real dice, in the order they are needed.

        With `ask`, a real die, a missing score or a choice comes back as a question; answer it with another `do`.
        With `revision`, the command is refused if anything has happened since that revision.
        """
        text, typed = _split_rolls(command)
        verb, _, topic = text.lower().partition(" ")
        if verb == "help":
            return Shown(_help(topic))
        seed = secrets.randbits(63) if seed is None else seed
        fresh = Pending(command=text, order=_read_steering(text), seed=seed, rolls=[*rolls, *typed])
        return self._take(fresh, ask, revision)

    def send(self, order: Order, *, seed: int | None = None, ask: bool = False, revision: str | None = None) -> Result:
        """As `do`, for a command that is given by its fields."""
        seed = secrets.randbits(63) if seed is None else seed
        return self._take(Pending(command="", order=order, seed=seed), ask, revision)

    def _take(self, fresh: Pending, ask: bool, revision: str | None) -> Result:
        with self.writing(revision):
            pending, order = Game(self.store).get("pending", Pending), fresh.order
            if order is None or order.verb not in ("answer", *_STEPS):
                self._check_not_waiting(pending)
                return self._play(fresh, ask)
            if fresh.rolls:
                raise Refusal(f'"{fresh.command}" takes no rolls.')
            if order.verb in _STEPS:
                return self._steer(order.verb, pending)
            given = fields.load_all(Game(self.store), {"number": int, "roll": str}, [], order.fields)
            return self._answer(pending, **given)

    def apply(self, description: str, action: Callable[[Play], None], revision: str | None = None) -> Result:
        """A change that is not typed, such as an import. It asks nothing, and is undone like any command."""
        with suppress(NothingNew), self.writing(revision):
            self._check_not_waiting(Game(self.store).get("pending", Pending))
            return self._play(Pending(command=description, seed=secrets.randbits(63)), False, action=action)
        return Result([])

    def _check_not_waiting(self, pending: Pending | None) -> None:
        if pending and pending.question:
            raise Refusal(f'First answer the waiting question ({pending.question.text}), or say "cancel".')

    def _answer(self, pending: Pending | None, number: int | None = None, roll: str = "") -> Result:
        """`roll` is "this", "the rest" or "always", for Sawbones to roll."""
        if pending is None or pending.question is None:
            raise Refusal('Nothing is waiting for an answer. To roll dice, name them: "roll 2d6".')
        if number is not None:
            check_answer(pending.question, number)
        elif not roll:
            raise Refusal("Give the number.")
        pending.answers.append(number)
        pending.puts_dice_away |= roll == "always"
        return self._play(pending, True, roll == "the rest" or pending.puts_dice_away)

    def _steer(self, verb: str, pending: Pending | None) -> Result:
        if pending and verb != "redo":
            self.store.put("pending", None)
            return Result([Line(text="Cancelled. Nothing was changed.")])
        self._check_not_waiting(pending)
        event = None if verb == "cancel" else self.store.step(back=verb == "undo")
        if event is None:
            raise Refusal(f"There is nothing to {verb}.")
        return Result([Line(text=f"{'Undone' if verb == 'undo' else 'Redone'}: {event.command}")])

    def _play(
        self, pending: Pending, asks: bool, the_rest: bool = False, action: Callable[[Play], None] | None = None
    ) -> Result:
        play = Play(self.store, pending, HOOKS, asks, the_rest)
        with library.using(play.files):
            library.switch_to(library.in_force() | own_files.within_reach(pending))
            return self._play_and_record(play, pending, action)

    def _play_and_record(self, play: Play, pending: Pending, action: Callable[[Play], None] | None) -> Result:
        try:
            action(play) if action else _carry_out(play, pending)
            if not play.shown:
                wounds.lose_givers(play, play.creatures)  # any command may have sent one away
                spell_checks.keep_focus(play)  # or hurt a caster
        except Asking as asking:
            pending.answers, pending.question = play.answered, asking.question
            self.store.put("pending", pending.model_dump_json())
            return Result([], asking.question)
        play.check_rolls_used()
        if play.shown:
            return Shown([Line(text=play.shown)])
        own_files.follow(play, pending)
        packs.follow(play)
        stocktaking.take_stock(play)
        self.store.put("pending", None)
        self.store.record(pending.command, log.write_facts(play.facts), play.changes())
        return Result(log.lines(play, play.facts))


def _carry_out(play: Play, pending: Pending) -> None:
    if pending.order is None:
        pending.order = shorthands.read(play, pending.command) or registry.read(play, pending.command)
        pending.command = with_names(play, pending.command)
    pending.command = pending.command or registry.describe(play, pending.order)
    registry.carry_out(play, pending.order)
    for name, side in play.table.sides.items():
        if side.real_dice and pending.puts_dice_away:
            registry.carry_out(play, Order(verb="dice", fields={"side": name, "choice": "auto"}))


def _read_steering(text: str) -> Order | None:
    if text.lower() in _STEPS:
        return Order(verb=text.lower())
    answer = _ANSWER.fullmatch(text)
    if not answer:
        return None
    if answer[1]:
        return Order(verb="answer", fields={"number": answer[1]})
    return Order(verb="answer", fields={"roll": "the rest" if answer[3] else "this"})


def read_rolls(text: str) -> list[int]:
    totals = [total for total in re.split(r"[,;\s]+", text) if total]
    if not all(re.fullmatch(r"-?[0-9]{1,9}", total) for total in totals):
        raise Refusal(f'Cannot read the rolls "{text[:40]}". Give whole numbers with commas between, like 5,3.')
    return [int(total) for total in totals]


def _split_rolls(command: str) -> tuple[str, list[int]]:
    text, _, rolls = fields.clean(command).partition(" --rolls")
    if not text:
        raise Refusal('Type a command. "help" lists them.')
    return text, read_rolls(rolls.removeprefix("="))


def _help(topic: str) -> list[Line]:
    found = [Line(text=f"{usage} — {help_}") for usage, help_ in registry.usages().items() if usage.startswith(topic)]
    if not found:
        raise Refusal(f'There is no command "{topic[:40]}". "help" lists them.')
    return found
