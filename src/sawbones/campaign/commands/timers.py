"""Torches and other timers."""

import re

from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields, Name
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.play import timers
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import Timer
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.rules.machine.body import NEVER
from sawbones.text.sentences import capital

_LIKE_AN_ORDER = r"(?i)(add|cancel|clear|delete|end|extend|remove|reset|restart|set|unpause) |.* (out|off|stop|pause)$"


def _read_timer(_: Game, text: str) -> Fields:
    text, secret = words.flag(text, "secret$")
    name, time = words.closing_time(text)
    if not name:
        raise Misworded
    if re.match(_LIKE_AN_ORDER, name):
        raise Refusal(f'A timer can stop, pause, resume or change. To start one called "{name[:80]}", use quotes.')
    return {"name": name.strip('"“”'), "time": time, "secret": secret}


@command("timer NAME [for TIME] [secret]", _read_timer)
def start(play: Play, name: Name, time: str = "", secret: bool = False) -> None:
    """Start a named timer: `timer bless for 6 turns`. A light that the game knows needs no time: `timer torch`. Put a
    name such as `"Stop the ritual"` in quotes.
    """
    rules = games.in_play().time
    burns = [seconds for light, seconds in rules.lights.items() if light in name.lower()]
    if not time and not burns:
        raise Misworded
    seconds = words.span(play, time) if time else burns[0]
    timer = timers.start(play, name, play.table.clock + seconds, secret)
    timer.is_real = rules.real_time and bool(burns)
    timers.run_for(play, timer, seconds)
    play.say(
        f"{capital(name)} will last {play.spell(seconds)}{', by the game’s clock or the real one' * timer.is_real}.",
        not secret,
    )


@command("timer stop NAME")
def stop(play: Play, timer: Timer) -> None:
    """Take a timer away. Of two torches, the later is `torch 2`."""
    play.table.timers.remove(timer)
    play.say(f"Timer stopped: {timer.name}.", not timer.secret)


@command("timer pause NAME")
def pause(play: Play, timer: Timer) -> None:
    """Hold a timer while the clock runs on."""
    if timer.left is not None:
        raise Refusal(f"{capital(timer.name)} is paused already.")
    timer.left, timer.ends, timer.real_ends = timers.seconds_left(play, timer), NEVER, None
    play.say(f"Timer paused: {timer.name}, with {play.spell(timer.left)} left.", not timer.secret)


@command("timer resume NAME")
def resume(play: Play, timer: Timer) -> None:
    """Let a paused timer run again."""
    if timer.left is None:
        raise Refusal(f"{capital(timer.name)} is not paused.")
    play.say(f"Timer running again: {timer.name}, with {play.spell(timer.left)} left.", not timer.secret)
    timers.run_for(play, timer, timer.left)


@command("timer change NAME to TIME")
def change(play: Play, timer: Timer, time: str) -> None:
    """Say how long a timer has left."""
    seconds = words.span(play, time)
    if timer.left is None:
        timers.run_for(play, timer, seconds)
    else:
        timer.left = seconds
    play.say(f"Timer changed: {timer.name}, with {play.spell(seconds)} left.", not timer.secret)


@command("timer noted")
def noted(play: Play) -> None:
    """Stop showing the timers that have run out."""
    if not play.table.ran_out:
        raise Refusal("No timer has run out.")
    play.say(f"Noted: {', '.join(play.table.ran_out)}.")
    play.table.ran_out = []
