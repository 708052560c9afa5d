"""The checklist of who is here tonight, by player."""

from typing import NamedTuple

from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain
from sawbones.campaign.state import PARTY
from sawbones.campaign.town import roster, state
from sawbones.combat.creatures.creature import Creature
from sawbones.rules import games
from sawbones.text.sentences import signed


class Player(NamedTuple):
    name: str
    characters: list[Creature]  # the living
    dead: Creature | None  # whose place is still to be filled

    @property
    def here(self) -> list[Creature]:
        return list(filter(roster.is_playing, self.characters))

    @property
    def ticked(self) -> list[Creature]:
        """Those whom a tap on the player sends away, or brings back."""
        return self.here or roster.last_played(self.characters)


class Checklist(NamedTuple):
    players: list[Player]
    unplayed: list[Creature]  # the party's characters who have no player
    followers: list[Creature]  # other friends who were sent to the roster


def checklist(game: Game) -> Checklist:
    """A player stays on it when their last character is dead, so that they can be given another."""
    party = [each for each in game.creatures if each.side == PARTY]
    party = [each for each in party if each.state != "dead" and not each.standing.has_departed]
    dead = {plain(each.player): each for each in roster.unreplaced(game, earlier=True)}
    names = {plain(each.player): each.player for each in (*dead.values(), *party) if each.player}
    players = [
        Player(name, [each for each in party if plain(each.player) == key], dead.get(key))
        for key, name in sorted(names.items())
    ]
    return Checklist(
        players=players,
        unplayed=[each for each in party if not each.player],
        followers=[each for each in roster.waiting(game) if each.side != PARTY],
    )


def about(game: Game, creature: Creature) -> str:
    """As in "level 2 fighter, 4 of 9 hit points, broken arm, owes 3 gp for board"."""
    block, owed = creature.block, state.seen(game).board_owed.get(creature.id, 0)
    parts = [
        "spare" * creature.is_spare,
        f"level {creature.level} {block.calling}" if block.character_class else "",
        f"{signed(creature.hp)} of {creature.max_hp} hit points",
        *(each.label.lower() for each in creature.distinct_conditions),
        f"owes {games.money().price(owed)} for board" if owed > 0 else "",
    ]
    return ", ".join(filter(None, parts))
