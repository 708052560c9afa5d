"""Rounds, rest and dates."""

import re

from sawbones.campaign import self_play
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.play import initiative, rounds, stopping
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.rounds import begin_fight
from sawbones.campaign.town.rest import rest_for, rest_until_fit
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.text.dates import Calendar, read_months


@command("fight")
def fight(play: Play) -> None:
    """Start a fight."""
    begin_fight(play)


@command("next")
def next_round(play: Play) -> None:
    """End the round."""
    self_play.finish_round(play)
    rounds.pass_time(play, play.table.options.round_seconds)


@command("go")
def go(play: Play) -> None:
    """Pass the go to whoever is next in the initiative order, or after the last, end the round."""
    now = initiative.the_fight(play)
    for later, each in list(enumerate(now.order))[now.go + 1 :]:
        if each.sides or any(play.creature(id_).state != "dead" for id_ in each.creatures):
            now.go = later
            return initiative.begin_go(play)
    return next_round(play)


@command("end")
def end(play: Play) -> None:
    """End the fight. Undecided fates are rolled, and timers keep running."""
    initiative.the_fight(play)
    friends = [each for each in play.creatures if play.is_ally(each)]
    # That also ends this round, and with it anyone's last chance.
    if play.asks and stopping.ask(play, friends, play.table.clock + 1, set()) is not None:
        play.say("The fight goes on, while there is time to help.")
    else:
        rounds.end_fight(play)


def _read_time(_: Game, text: str) -> Fields:
    return {"time": re.sub(r"(?i)^for ", "", text)}


@command("wait TIME", _read_time)
def wait(play: Play, time: str) -> None:
    """Pass time: `30s`, `2 rounds`, `1 turn`, `3 hours`, `2 days`. The page and the prompt stop short of a death that
    aid could prevent, and ask.
    """
    if play.table.fight and play.table.fight.automatic:
        raise Refusal('A side is playing itself, so time goes round by round. Use "next", or first "auto all stop".')
    rounds.pass_time(play, words.span(play, time), careful=True)


@command("rest [TIME]", _read_time)
def rest(play: Play, time: str = "1 day") -> None:
    """A wait that heals, as the game has it. TIME can be `breather` or `night`, and is one day unless you say."""
    rules = games.in_play().rest
    named = {"breather": rules.breather, "night": rules.night}.get(re.sub(r"^(a|the) ", "", time.lower()))
    rest_for(play, named or words.span(play, time))


def _read_until(game: Game, text: str) -> Fields:
    if re.fullmatch(r"(?i)((all|everyone) (are |is )?)?fit", text):
        return {}
    if not (text and game.table.calendar.has_dates):
        raise Misworded
    return {"date": text}


@command("rest until all are fit|DATE", _read_until)
def rest_until(play: Play, date: str = "") -> None:
    """Rest whole days until rest can do no more for those who are here, with Sawbones rolling the dice. Or rest to a
    date: `rest until 2 April`. It stops for a wandering monster, or if someone is dying.
    """
    if not date:
        rest_until_fit(play)
        return
    calendar, now = play.table.calendar, play.table.clock
    days = calendar.days_until(date, now)
    if days < 1:
        raise Refusal(f"It is {calendar.day(now)} already. Give a later date, with its year if that is the next.")
    rest_for(play, words.span(play, f"{days} days"))


@command("date DATE|none")
def date(play: Play, date: str) -> None:
    """Say what date it is in the game: `date 14 March 1024`, or `date today` for the real one. No time passes. `none`
    goes back to counting days.
    """
    table = play.table
    if date.lower() in ("none", "off"):
        table.calendar = Calendar(table.calendar.months)
    else:
        table.calendar = table.calendar.dated(date, table.clock)
    play.say(f"It is {table.calendar.day(table.clock)}.", True)


@command("calendar MONTHS|real")
def calendar(play: Play, months: str) -> None:
    """Use your own months, each with its days: `calendar Thaw 30, Midsummer 1, Frost 30`. A month of one day is a
    feast, and there are no leap years. Then give the `date`.
    """
    table = play.table
    chosen = Calendar(() if months.lower() == "real" else read_months(months))
    if chosen.months != table.calendar.months:
        table.calendar = chosen
    length = f"{sum(days for _, days in chosen.months):,} days in a year" if chosen.months else "real months"
    next_step = "" if table.calendar.has_dates else f" Now say what date it is, such as {chosen.example}."
    play.say(f"The calendar has {length}.{next_step}")
