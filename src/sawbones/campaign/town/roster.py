"""The roster: characters whose players are absent, and spares. They stay on the table, so their timers run."""

from operator import attrgetter

from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain
from sawbones.campaign.state import PARTY
from sawbones.campaign.town import bodies
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing
from sawbones.errors import Refusal
from sawbones.rules.machine.body import NEVER
from sawbones.text.durations import DAY, HOUR


def waiting(game: Game) -> list[Creature]:
    return [each for each in game.creatures if each.is_in_roster and each.state != "dead" and game.is_ally(each)]


def is_playing(creature: Creature) -> bool:
    """Alive, and tonight's. One who has fled still is."""
    return creature.state != "dead" and not (creature.is_in_roster or creature.standing.has_departed)


def characters_of(game: Game, player: str) -> list[Creature]:
    return [each for each in game.creatures if each.side == PARTY and plain(each.player) == plain(player)]


def check_can_leave(game: Game, creature: Creature) -> None:
    """A slow sickness can be borne in the roster. A fate that hangs on the next hour or on a roll cannot."""
    if creature.state == "dying" and not game.table.clock + HOUR < creature.first_danger < NEVER:
        raise Refusal(f"{creature.name} is dying, and their timer would run on unseen. Settle that first.")


def check_take_part(creatures: list[Creature]) -> None:
    for creature in creatures:
        if creature.is_in_roster and creature.state != "dead":
            raise Refusal(f"{creature.name} is in the roster, and takes no part. First: back {creature.name}")


def check_within_reach(game: Game, targets: list[Creature]) -> None:
    """Between fights, one in the roster can be healed or hurt where they are."""
    if game.table.fight:
        check_take_part(targets)


def enter(game: Game, creature: Creature) -> None:
    if not creature.is_in_roster:
        creature.standing, creature.in_roster_since = Standing.ABSENT, game.table.clock


def last_played(characters: list[Creature]) -> list[Creature]:
    """Those of an absent player's characters who come back with them."""
    return [each for each in characters if each.was_last_played] or sorted(characters, key=attrgetter("is_spare"))[:1]


def take_stock(game: Game) -> None:
    """Whom each player has in play. One who lives again has no successor."""
    party = [each for each in game.creatures if each.side == PARTY]
    here = {plain(each.player) for each in party if each.player and is_playing(each)}
    for creature in party:
        if creature.player and plain(creature.player) in here:
            creature.was_last_played = is_playing(creature)
        if creature.successor and creature.state != "dead":
            creature.successor = 0
    # With no player's name to go by, whoever is new to the party takes the first empty place.
    if dead := [each for each in unreplaced(game) if not each.player]:
        before, placed = game.as_it_began(), {each.successor for each in game.looked_at()}
        new = [each for each in party if is_playing(each) and each.id not in placed and _is_new(before, each)]
        for each, successor in zip(dead, new, strict=False):
            each.successor = successor.id


def _is_new(before: Game, creature: Creature) -> bool:
    was = before.get(f"creature/{creature.id}", Creature)
    return was is None or was.is_spare or was.side != PARTY


def unreplaced(game: Game, earlier: bool = False) -> list[Creature]:
    """Tonight's dead, whose players have nobody to play. With `earlier`, all the dead who are not yet buried.

    One whom a later fight has cleared from the table counts for a week, unless buried.
    """
    party = [each for each in game.creatures if each.side == PARTY]
    unburied = bodies.that_are(game, "carried", "lying here", "in town", "left behind")
    went_home = [each for each in waiting(game) if each.was_last_played]
    busy = {plain(each.player) for each in (*filter(is_playing, party), *went_home) if each.player}
    lately = [*party, *(each for each in unburied if each.died_at > game.table.clock - 7 * DAY)]
    dead = unburied if earlier else [each for each in lately if each.state == "dead" and not each.is_in_roster]
    dead = [each for each in dead if each.side == PARTY]
    last_of_each = {plain(each.player) or each.id: each for each in sorted(dead, key=lambda each: each.died_at)}
    return [each for key, each in last_of_each.items() if key not in busy and not each.successor]


def next_for(game: Game, dead: Creature) -> Creature | None:
    """Another of the player's own who is fit to play, or else a spare that is nobody's."""
    fit = [each for each in waiting(game) if each.side == PARTY and each.state == "up"]
    own = [each for each in fit if dead.player and plain(each.player) == plain(dead.player)]
    return next(iter(own or [each for each in fit if each.is_spare and not each.player]), None)


def played_now(game: Game, creature: Creature) -> Creature:
    """Whom that character's player has tonight, or else the last one that they had."""
    passed = set()
    while not is_playing(creature) and creature.successor and creature.id not in passed:
        passed.add(creature.id)
        creature = game.creature(creature.successor)
    if is_playing(creature) or not creature.player:
        return creature
    return next(filter(is_playing, characters_of(game, creature.player)), creature)
