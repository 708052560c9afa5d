"""The table as plain data and plain text, for scripts and the command line."""

import time

from sawbones.campaign.game import Game
from sawbones.campaign.state import Timer
from sawbones.campaign.views import rolls
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.rules import games
from sawbones.rules.explain.modifiers import in_words
from sawbones.text.durations import counted, spell_duration
from sawbones.text.sentences import signed


def time_left(game: Game, ends: int, briefly: bool = False) -> str:
    """In rounds and minutes while it is short, then in hours or days. Briefly, a long time has no seconds."""
    left, round_seconds = max(0, ends - game.table.clock), game.table.options.round_seconds
    if left == 0:
        return "end of this round" if game.table.fight else "now"
    if left > 30 * round_seconds:
        least = 3600 if left >= 86_400 else 60 if left >= 3600 or briefly else 1
        return spell_duration(left - left % least, briefly=briefly)
    rounds = left // round_seconds
    return f"{counted(rounds, 'round') if rounds else 'under a round'} ({left // 60}:{left % 60:02})"


def timer_left(game: Game, timer: Timer, briefly: bool = False) -> str:
    if timer.real_ends is not None:
        on_the_wall = time.strftime("%H:%M real time", time.localtime(timer.real_ends))
        if timer.real_ends <= time.time():
            return f"out since {on_the_wall}"
        return f"{time_left(game, timer.ends, briefly)}, {'till' if briefly else 'or until'} {on_the_wall}"
    if timer.left is None:
        return time_left(game, timer.ends, briefly)
    return f"{time_left(game, game.table.clock + timer.left, briefly)}, paused"


def describe(game: Game, condition: Condition) -> str:
    details = [in_words(condition.modifiers)]
    details.append("" if condition.ends is None else time_left(game, condition.ends))
    return ": ".join(filter(None, [condition.label, ", ".join(filter(None, details))]))


def _facts(game: Game, creature: Creature) -> dict[str, object]:
    shown = {"id", "name", "side", "hp", "max_hp", "stats", "state", "standing", "cause", "modifiers", "items", "xp"}
    return creature.model_dump(include=shown) | {
        "ac": numbers.armour_class(creature),
        "level": creature.level,
        "player": creature.player,
        "rule": game.rule_of(creature).key,
        "conditions": [condition.model_dump(include={"label", "ends", "lasting"}) for condition in creature.conditions],
    }


def as_data(game: Game) -> dict[str, object]:
    fight = game.table.fight
    creatures = [_facts(game, creature) for creature in game.everyone()]
    played_by = {"game": game.game_file.name, "game_settings": dict(game.game_file.settings)}
    return {"clock": game.table.clock, "round": fight and fight.round, "creatures": creatures, **played_by}


def game_in_words() -> str:
    """With the house rules that are not as its file has them."""
    game = games.in_play()
    changed = [each for each in game.settings.values() if each.value != each.default]
    told = "; ".join(each.question + f": {each.value}" * (each.value != "yes") for each in changed)
    return f"Game: {game.title}" + f". House rules: {told}" * bool(told)


def as_text(game: Game) -> str:
    table = game.table
    lines = [game.when() + (f", round {table.fight.round}" if table.fight else "")]
    lines.append(game_in_words())
    for name, side in table.sides.items():
        band = [creature for creature in game.creatures if creature.side == name]
        lines += [f"{name} ({game.rule(side.rule).name})"] * bool(band)
        for creature in band:
            notes = [rolls.on_row(creature), creature.standing, "hidden" * creature.hidden, creature.cause]
            notes += [creature.player and f"played by {creature.player}"]
            notes += [describe(game, condition) for condition in creature.distinct_conditions]
            hp = f"{signed(creature.hp)}/{creature.max_hp}"
            armour = f"{games.in_play().armour.called} {numbers.armour_shown(creature):<8}"
            row = f"  {creature.name:<18} hp {hp:<7} {armour} {creature.state:<6} {'; '.join(filter(None, notes))}"
            lines.append(row.rstrip())
    return "\n".join(lines + [f"{timer.name}: {timer_left(game, timer)}" for timer in table.timers])
