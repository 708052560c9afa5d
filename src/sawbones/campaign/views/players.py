"""All that players may see. It is built up from nothing, never by taking secrets out of the referee's view."""

from typing import TYPE_CHECKING, NamedTuple

from sawbones.campaign.facts.log import Heard
from sawbones.campaign.facts.mentions import is_seen
from sawbones.campaign.game import Game
from sawbones.campaign.kept_maps import MAPS
from sawbones.campaign.play import initiative
from sawbones.campaign.state import Go, Pending, Question
from sawbones.campaign.views import own_character, rolls
from sawbones.campaign.views.summary import timer_left
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.standing import Standing

if TYPE_CHECKING:
    from sawbones.campaign.views.level_maps import PlayersMap


class Friend(NamedTuple):
    id: int
    name: str
    hp: tuple[int, int] | None  # and its maximum, if they may be known
    ac: str
    scores: str  # those on its row, if its hit points may be known
    state: str
    conditions: list[tuple[str, str]]  # each label, and its time left if that may be known
    shows_odds: bool


class Foe(NamedTuple):
    name: str
    state: str


class Asked(NamedTuple):
    text: str
    dice: str
    low: int
    high: int
    options: list[str]
    so_far: list[str]


class PlayersView(NamedTuple):
    clock: str
    round: int | None
    acting: list[str]
    friends: list[Friend]
    foes: list[Foe]
    timers: list[tuple[str, str]]
    log: list[Heard]
    asked: Asked | None
    waiting_for: str  # another player's character, whose roll it is
    characters: list[str]  # to pick from
    sheet: own_character.Sheet | None
    has_map: bool
    maps: "list[PlayersMap]"  # of the dungeon


def _open_question(game: Game) -> tuple[Question | None, list[Creature]]:
    """The one that is waiting, if it is for players, and the characters whose roll it is."""
    pending = game.get("pending", Pending)
    if not (pending and pending.question and pending.question.for_player):
        return None, []
    return pending.question, [each for each in own_character.characters(game) if each.id in pending.question.rollers]


def question_for(game: Game, own: Creature | None) -> Question | None:
    """Anybody may roll for the party or a hireling. A screen that is nobody's own is shared, and rolls for all."""
    question, rollers = _open_question(game)
    return question if own is None or not rollers or own in rollers else None


def players_view(game: Game, log: list[Heard], own: Creature | None = None) -> PlayersView:
    """`own` is the character that this player picked."""
    table, fight = game.table, game.table.fight
    seen = [each for each in game.creatures if is_seen(each) and not each.is_in_roster]
    asked = None
    if question := question_for(game, own):
        asked = Asked(question.text, question.dice, question.low, question.high, question.options, question.heard)
    go = fight.order[fight.go] if fight and fight.order else None
    return PlayersView(
        clock=game.when(),
        round=fight.round if fight else None,
        acting=_acting(game, go) if go else [],
        friends=[_friend(game, each, own) for each in seen if game.is_ally(each)],
        foes=[Foe(each.name, _looks(each)) for each in seen if not game.is_ally(each)],
        timers=[(timer.name, timer_left(game, timer)) for timer in table.timers if not timer.secret],
        log=log,
        asked=asked,
        waiting_for="" if asked else " or ".join(each.name for each in _open_question(game)[1]),
        characters=[each.name for each in own_character.characters(game) if not each.is_in_roster],
        sheet=own_character.sheet(game, own) if own else None,
        has_map=bool(game.keys("kit/village")),
        maps=_maps(game),
    )


def _maps(game: Game) -> "list[PlayersMap]":
    if not game.keys(MAPS):
        return []
    from sawbones.campaign.views import level_maps  # it loads the whole kit

    return level_maps.for_players(game)


def _acting(game: Game, go: Go) -> list[str]:
    if go.sides:
        in_sight = initiative.teams(game)
        return [side for side in go.sides if side in in_sight]
    return [each.name for each in map(game.creature, go.creatures) if is_seen(each)]


def _looks(creature: Creature) -> str:
    """What anyone can tell across a room."""
    if creature.state == "dead":
        return "dead"
    if not creature.standing.is_active and creature.standing is not Standing.POSSUM:
        return creature.standing
    return "up" if creature.can_act and creature.standing.is_active else "down"


def _friend(game: Game, creature: Creature, own: Creature | None) -> Friend:
    options = game.table.options
    open_ = [condition for condition in creature.distinct_conditions if not condition.secret]
    conditions = [(each.label, own_character.lasts(game, each)) for each in open_]
    dying = creature.state == "dying" and any(condition.deadly for condition in open_)
    state = "dying" if dying else "playing possum" if creature.standing is Standing.POSSUM else _looks(creature)
    seen = numbers.as_seen(creature)
    hp = (seen.hp, seen.max_hp) if options.players_see_hp or creature is own else None
    odds = dying and options.players_see_timers and hp is not None and open_ == creature.distinct_conditions
    scores = rolls.on_row(seen) if hp else ""
    return Friend(creature.id, creature.name, hp, numbers.armour_shown(seen), scores, state, conditions, odds)
