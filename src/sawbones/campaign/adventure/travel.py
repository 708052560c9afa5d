"""Wandering checks, which follow the clock, and journeys."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import NamedTuple

from sawbones import limits
from sawbones.campaign import kept_dungeons, kit_state
from sawbones.campaign.adventure import drafts, lairs, loot, meetings
from sawbones.campaign.game import Game
from sawbones.campaign.kit_state import Delve, Journey, Whereabouts
from sawbones.campaign.naming import is_here
from sawbones.campaign.places import Place, Way
from sawbones.campaign.play import clock, timers
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.state import WanderingCheck
from sawbones.campaign.town import bodies, care, location, upkeep
from sawbones.catalog import movement
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.kit import encounters, generators, inhabitants, travel
from sawbones.kit.dungeon_key import Wanderers
from sawbones.kit.kit import one_of
from sawbones.text.durations import DAY, HOUR, MINUTE, spell_duration

_MARCH = travel.TRAVEL_HOURS_A_DAY * HOUR
UNDERGROUND, TOWN = "dungeon", "town"
WANDERING_OPTIONS = ["level", "table", "chance"]


def own_wanderers(game: Game) -> Wanderers | None:
    """Those of the dungeon in play, while the party is underground."""
    where = kit_state.whereabouts(game)
    if where.terrain or where.in_town or not where.delve:
        return None
    delve = kit_state.present_delve(game)
    level = kept_dungeons.room(game, delve.at).level if delve and delve.at else where.level
    return kept_dungeons.overview(game).wanderers_on(level)


def check_of(game: Game) -> travel.WanderingCheck:
    where = kit_state.whereabouts(game)
    own = own_wanderers(game)
    check = own.check if own else travel.wandering_check(where.terrain)
    return check._replace(in_six=where.chance, die=6) if where.chance else check


def check_comes_up(play: Play) -> bool:
    check = check_of(play)
    return play.roll(f"1d{check.die}", "Wandering check", False) <= check.in_six


def is_watching(game: Game) -> bool:
    return kit_state.whereabouts(game).checks_wait or any(timer.is_wandering_check for timer in game.table.timers)


def is_sheltered(game: Game) -> bool:
    """Nothing wanders in town, unless the referee has given it a table or a chance."""
    where = kit_state.whereabouts(game)
    return where.in_town and not (where.table or where.chance)


def watch(play: Play, on: bool, just_checked: bool = False) -> None:
    """One timer at a time. A meeting ends any wait, so even a long rest fires only a few."""
    table, where = play.table, kit_state.whereabouts(play)
    table.timers = [timer for timer in table.timers if not timer.is_wandering_check]
    where.checks_wait = on and is_sheltered(play)
    if on and not where.checks_wait:
        ends = check_of(play).next_moment(play.rng, table.clock, just_checked)
        timers.start(play, "Wandering check", ends, True, WanderingCheck())


def _hold_or_resume_checks(play: Play) -> None:
    if is_watching(play) and kit_state.whereabouts(play).checks_wait != is_sheltered(play):
        watch(play, True)


def _go_to(play: Play, place: str, keeps_own: bool) -> None:
    """`place` is a terrain, TOWN, or empty for underground. A town keeps the terrain round it."""
    where, before = kit_state.whereabouts(play), check_of(play)
    if place != (TOWN if where.in_town else where.terrain) and not keeps_own:
        where.table, where.chance = "", 0
    where.in_town = place == TOWN
    if not where.in_town:
        where.terrain = place
    if check_of(play).every_seconds != before.every_seconds:
        watch(play, is_watching(play))
    _hold_or_resume_checks(play)


def move_to(play: Play, place: str) -> None:
    """The referee's own table and chance belong to the place that is left, unless they were chosen just now."""
    where = kit_state.whereabouts(play)
    own = where.table, where.chance
    _go_to(play, place, keeps_own=place != TOWN and where.chosen_at == play.table.clock)
    if own != (where.table, where.chance):
        play.say(f"Wandering monsters are the usual ones again: {describe(play)}.")


@contextmanager
def keeping_pace(play: Play) -> Iterator[None]:
    """For a change after which checks may come more or less often."""
    before = check_of(play).every_seconds
    yield
    if check_of(play).every_seconds != before:
        watch(play, is_watching(play))


def go_below(play: Play, level: int) -> None:
    move_to(play, "")
    with keeping_pace(play):
        kit_state.whereabouts(play).level = level


def watch_in_dungeon(play: Play, delve: Delve) -> None:
    """A dungeon's own wanderers need no asking for. Once the referee has stopped them, they stay so for that visit."""
    if own_wanderers(play) and not (is_watching(play) or delve.began_checks):
        watch(play, True, just_checked=True)
        delve.began_checks = True
        play.say(f"Wandering checks are on: {describe(play)}.")


def stop_dungeon_checks(play: Play) -> None:
    """Those that came on by themselves, once the party is out."""
    for delve in kit_state.delves(play).values():
        if delve.began_checks:
            delve.began_checks = False
            watch(play, False)


def step_outside(play: Play) -> None:
    """Into town, or into the country by which the party came. A dungeon's monsters stay below."""
    where, village = kit_state.whereabouts(play), location.village(play)
    stop_dungeon_checks(play)
    if location.is_in_town(play):
        move_to(play, TOWN)
    elif where.country:
        move_to(play, where.country)
    elif village:
        move_to(play, village.terrain)


def _reach(play: Play, place: Place, is_town: bool = False) -> None:
    location.reach(play, place, is_town)
    stop_dungeon_checks(play)
    where, village = kit_state.whereabouts(play), location.village(play)
    if location.is_in_town(play):
        move_to(play, TOWN)
    elif village and (where.in_town or not where.terrain):
        move_to(play, village.terrain)


def terrain_named(play: Play, text: str) -> str:
    return one_of(text, encounters.terrains(kit_state.kit_of(play)), "terrain")


def set_place(play: Play, place: str, options: dict[str, str]) -> None:
    given = {one_of(name, WANDERING_OPTIONS, "setting"): value for name, value in options.items()}
    where = kit_state.whereabouts(play)
    if place.lower() == TOWN:
        _go_to(play, TOWN, keeps_own=False)
    elif place:
        terrain = "" if place.lower() in (UNDERGROUND, "underground") else terrain_named(play, place)
        _go_to(play, terrain, keeps_own=False)
    if given.get("table") or given.get("chance"):
        where.chosen_at = play.table.clock
    for name, most in (("level", limits.DEEPEST_LEVEL), ("chance", 6)):
        if value := given.get(name):
            if value not in map(str, range(1, most + 1)):
                raise Refusal(f"Give a {name} from 1 to {most}.")
            setattr(where, name, int(value))
    if given.get("chance") == "":
        where.chance = 0
    if "table" in given:
        where.table = given["table"] and kit_state.kit_of(play).tables.get(given["table"]).name
        if where.table:  # a broken table is refused now, and not in the middle of a rest
            kit_state.kit_of(play).tables.check(where.table)
    _hold_or_resume_checks(play)


def describe(game: Game) -> str:
    if is_sheltered(game):
        return "none until the party leaves town"
    where, check, own = kit_state.whereabouts(game), check_of(game), own_wanderers(game)
    place = (
        kit_state.wandering_table(game) or where.terrain or (own.table.name if own else f"dungeon level {where.level}")
    )
    return f"{place}, {check.in_six}-in-{check.die} every {spell_duration(check.every_seconds)}"


def _own_wanderer(play: Play, own: Wanderers) -> None:
    table, kit = own.table, kit_state.kit_of(play)
    total = play.roll_unasked(table.die, table.name)
    rows = zip(table.rows, own.bands, strict=True)
    text, bands = next(((row.text, bands) for row, bands in rows if row.low <= total <= row.high), ("Nothing.", []))
    met = inhabitants.encounter(kit, bands, table.name)
    if bands:
        play.say(f"{table.name}: {text}")
    else:
        met.summary = text
    meetings.meet(play, met)


def wanderer(play: Play) -> None:
    """The dungeon's own, or the next of the prepared encounters if they were made for this place, or else a new one."""
    if not kit_state.wandering_table(play) and (own := own_wanderers(play)):
        _own_wanderer(play, own)
        return
    usual = drafts.usual_options(play, "encounter")
    prepared = drafts.find(play, drafts.PREPARED)
    # Outdoors the level is only the party's, and the terrain decides.
    if usual["table"]:
        same = ["table"]
    elif usual["terrain"]:
        same = ["table", "terrain"]
    else:
        same = list(usual)
    if prepared and all(prepared.options.get(name, "").casefold() == usual[name].casefold() for name in same):
        (met,) = drafts.take(play, drafts.PREPARED, 1)
    else:
        (met,) = generators.generate(kit_state.kit_of(play), "encounter", usual)
    meetings.meet(play, met)


def _wanderer_from_any_table(play: Play) -> None:
    """A fault in the referee's own table must not stop the clock."""
    where = kit_state.whereabouts(play)
    try:
        wanderer(play)
    except Refusal as refusal:
        if not where.table:
            raise
        play.say(f"The usual monsters wander in place of {where.table}. {refusal}", tone="warning")
        where.table = ""
        wanderer(play)


def check_due(play: Play) -> None:
    watch(play, True, just_checked=True)
    if play.rng.randrange((check := check_of(play)).die) < check.in_six:
        _wanderer_from_any_table(play)
        play.interrupted = True


class Pace(NamedTuple):
    miles: float  # in a day
    slowest: Creature | None
    carried: list[Creature]


def pace(game: Game, terrain: str, stretcher: bool = False) -> Pace:
    """Prisoners come too. Whoever cannot walk is on a stretcher, and so are the dead who are carried."""
    company = [
        each for each in game.creatures if is_here(each) and (game.is_ally(each) or each.standing is Standing.PRISONER)
    ]
    walkers = [each for each in company if each.can_act and numbers.movement(each)]
    carried = [each for each in company if not (each.can_act and numbers.movement(each))]
    carried += bodies.that_are(game, "carried")
    miles = travel.miles_a_day(map(numbers.movement, walkers), terrain, stretcher or bool(carried))
    able = any(map(game.is_ally, walkers))
    return Pace(miles if able else 0, min(walkers, key=numbers.movement, default=None), carried)


def miles(number: float) -> str:
    shown = f"{round(number, 1):,g}"
    return f"{shown} mile{'' if shown == '1' else 's'}"


def _pace_of(play: Play, way: Way, journey: Journey) -> Pace:
    now = pace(play, way.terrain, journey.stretcher)
    if not now.miles:
        raise Refusal("Nobody in the party can walk. Add someone, or wait until they can.")
    if travel.journey_seconds(way.left, now.miles) > limits.WAIT_DAYS * DAY:
        raise Refusal(f"At this pace that would take more than {limits.WAIT_DAYS:,} days. Go a shorter way.")
    return now


def _begins_a_day(where: Whereabouts, now: int) -> bool:
    """Also when what is left of the day's hours would run on into the next."""
    return not where.walked or now + (_MARCH - where.walked) >= where.day_began + DAY


def depart(play: Play) -> None:
    """Fallen foes stay where they lie. Only prisoners come along."""
    if play.table.fight:
        raise Refusal('Nobody can travel in a fight. "end" ends it.')
    meetings.move_on(play)
    lairs.leave(play)
    loot.leave_foes(play)
    foes = [each for each in play.creatures if each.standing.is_here and not (play.is_ally(each) or each.hidden)]
    fallen = [each for each in foes if not (each.can_act or loot.is_taken_along(each))]
    if living := list(filter(is_here, fallen)):
        play.say([Several(living, " is left behind.", " are left behind.")], True, "story")
    for creature in fallen:
        creature.standing = Standing.LEFT


def _set_out(play: Play, way: Way, goal: Place, stretcher: bool) -> Journey:
    """Gives the journey under way, if the party is going on along the same way."""
    where = kit_state.whereabouts(play)
    depart(play)
    going, before = where.journey, location.way(play)
    journey = Journey(goal=goal, stretcher=stretcher, began_at=way.done)
    if going and before == way:
        journey.began_at, journey.stretcher = going.began_at, going.stretcher or stretcher
    elif going and before:
        play.say(f"The journey that was under way is given up after {miles(before.done - going.began_at)}.")
    upkeep.settle(play)
    care.end_all(play)
    bodies.put(play, bodies.that_are(play, "lying here"), "left behind")
    location.move(play, way)
    stop_dungeon_checks(play)
    move_to(play, way.terrain)
    _announce(play, way, journey, resumed=going is not None and before == way)
    where.journey, where.country = journey, way.terrain
    return journey


def walk(play: Play, way: Way, goal: Place, stretcher: bool = False) -> None:
    """To the end of one way: eight hours a day until they arrive, or something stops them."""
    table, where = play.table, kit_state.whereabouts(play)
    journey, whole = _set_out(play, way, goal, stretcher), True
    spared: set[int] = set()
    while whole and way.left > 0:
        if _begins_a_day(where, table.clock):
            where.day_began, where.walked = table.clock, 0
        if where.walked >= _MARCH:
            whole = clock.pass_time(play, where.day_began + DAY - table.clock, True, spared)
            continue
        speed = pace(play, way.terrain, journey.stretcher).miles / _MARCH
        start = table.clock
        if not speed:
            break
        needed = max(1, ceil(round(way.left / speed / MINUTE, 6))) * MINUTE
        whole = clock.pass_time(play, min(needed, _MARCH - where.walked), True, spared)
        spent = table.clock - start
        where.walked += spent
        way.done = way.miles if spent >= needed else min(way.miles, way.done + speed * spent)
    upkeep.settle(play)
    if way.left <= 0:
        _reach(play, way.end)
        told = f"The party reaches {location.name_of(play, way.end) or 'the end of its journey'}."
    elif where.walked >= _MARCH:
        told = f"The night's camp is disturbed, {miles(way.done - journey.began_at)} along the way."
    else:
        told = f"The party halts after {miles(way.done - journey.began_at)}."
    # Halts would fill the write-up, which has the fight if there is one.
    play.say(f"{told} It is {play.when()}.", told, "plain" if where.journey else "story")


def set_down(play: Play, place: Place, is_town: bool = False) -> None:
    """Put the party there, with no journey."""
    depart(play)
    upkeep.settle(play)
    if place != location.place(play):
        care.end_all(play)
    _reach(play, place, is_town)


def _announce(play: Play, way: Way, journey: Journey, resumed: bool) -> None:
    now = _pace_of(play, way, journey)
    if resumed:
        told = f"The party goes on, with {miles(way.left)} to go"
    else:
        end = location.name_of(play, way.end)
        told = f"The party sets out{end and f' for {end}'}: {miles(way.left)} of {way.terrain}"
    seen = [each for each in now.carried if not each.hidden]
    words: list[str | Several] = [told, ", with a stretcher." if journey.stretcher else "."]
    if seen:
        words[1:] = [", carrying ", Several(seen), "."]
    slowest: list[str | Creature] = []
    if now.slowest:
        feet = movement.in_words(now.slowest)
        slowest = [" The slowest is ", now.slowest, f", at {feet}." if feet else "."]
    play.say([*words, *slowest, f" They make {miles(now.miles)} a day."], words, "plain" if resumed else "story")
    if not resumed:
        tell_what_is_borrowed(play)


def tell_what_is_borrowed(play: Play) -> None:
    if note := travel.borrowed():
        play.say(note, False)
