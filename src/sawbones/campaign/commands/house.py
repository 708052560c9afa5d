"""House rules."""

import re
from pathlib import Path
from typing import Literal

from sawbones.campaign import kit_state
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Anyone, Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import OWN_MONSTERS, Game
from sawbones.campaign.naming import plain, split_who
from sawbones.campaign.play import own_files
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.state import FOES, HIRELINGS, PARTY, KeptRule, Side
from sawbones.campaign.views.summary import game_in_words
from sawbones.combat.lineups.fights import StartingRules, starting_rules
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import Rule, games, library
from sawbones.rules.games import finding
from sawbones.rules.loading import read_rule, read_settings
from sawbones.rules.programs import with_settings
from sawbones.rules.rule import as_death_rule, with_extras
from sawbones.rules.variants import checked_game, rule_label, split_game
from sawbones.text.durations import MINUTE, read_duration
from sawbones.text.sentences import listed

_SWITCHES = {"morale": "morale", "feud": "feud", "timers": "players_see_timers"}
_SWITCHES |= {"hp": "players_see_hp", "surprise": "surprise", "slow": "slow_weapons", "ammunition": "ammunition"}


def _read_rule(game: Game, text: str) -> Fields:
    first, _, rest = text.partition(" ")
    found: Fields = {"side": plain(first)}
    if found["side"] not in (HIRELINGS, FOES, "others", *game.table.sides):
        who, rest = split_who(game, text)
        found = {"who": who}
    name, *pairs = re.split(r"(?:^|,? )(?=[\w-]+ ?=)", rest)
    return found | {"name": name.strip(" \"'"), "settings": read_settings(pairs)}


@command("rule SIDE|WHO|others RULE [SETTING=VALUE …]", _read_rule)
def rule(
    play: Play,
    side: str = "",
    who: Anyone | None = None,
    name: str = "",
    settings: dict[str, str] | None = None,
    keeps_extras: bool = False,
) -> None:
    """Put a side, a creature, or all sides still to come on a death rule:
    `rule party staunching negative_hp_hours=yes`. Leave out RULE to change only settings. `rule Rolf side` puts a
    creature back on its side's.
    """
    if bool(side) == bool(who) or not (name or settings):
        raise Misworded
    if side:
        current = play.table.rule_for_others if side == "others" else _side(play, side).rule
        found = _find(play, name, current)
        if keeps_extras:
            found = with_extras(found, list(play.rule(current).extras))
        put_side_on(play, plain(side), with_settings(found, settings or {}))
    for creature in who or ():
        chosen = None
        if name.lower() != "side" or settings:
            chosen = with_settings(_find(play, name, play.rule_key(creature)), settings or {})
        creature.rule = play.keep_rule(chosen) if chosen else ""
        play.say([creature, f" is on {_describe(chosen) if chosen else 'the rule of their side'}."])


def _read_extras(game: Game, text: str) -> Fields:
    side, _, rest = text.partition(" ")
    if not rest:
        raise Misworded
    return {"side": plain(side), "names": [] if plain(rest) == "none" else re.split(r" ?[,+] ?", rest)}


@command("extras SIDE EXTRA, EXTRA, …|none", _read_extras)
def extras(play: Play, side: str, names: list[str] | None = None) -> None:
    """Set the extra rules that lie over a side's death rule. Whatever stays keeps its settings."""
    current = play.rule(_side(play, side).rule)
    laid = {each.name.lower(): each for each in current.extras}
    chosen = [laid.get(name.lower()) or _find_file(play, name) for name in names or []]
    put_side_on(play, plain(side), with_settings(with_extras(current, chosen), {}))


def lay_over(play: Play, side: str, extra: Rule) -> None:
    """In place of any earlier version of it."""
    current = play.rule(_side(play, side).rule)
    own_files.take_needed(play, extra)
    others = [each for each in current.extras if each.name != extra.name]
    put_side_on(play, plain(side), with_settings(with_extras(current, [*others, extra]), {}))


def _side(play: Play, name: str) -> Side:
    """The usual sides can be set up before anyone is on them."""
    return play.side(plain(name) if plain(name) in (HIRELINGS, FOES) else words.side_name(play, name))


def put_side_on(play: Play, side: str, chosen: Rule) -> None:
    key, sides = play.keep_rule(chosen), [side]
    if side == "others":
        play.table.rule_for_others = key
    else:
        play.side(side).has_own_rule = True
        if side == PARTY:
            sides += play.followers()
        for name in sides:
            play.table.sides[name].rule = key
    down = [each for each in play.creatures if each.side in sides and each.fell_under not in ("", key)]
    down = [each for each in down if each.state != "dead"]
    finishing: list[str | Several] = [" ", Several(down), " will finish this fall under the old rule."] if down else []
    play.say([f"Death rule for {listed(sides)}: {_describe(chosen)}.", *finishing])


def _describe(chosen: Rule) -> str:
    settings = ", ".join(f"{name} = {value}" for name, value in chosen.all_settings)
    titles = " + ".join(f"“{each.heading.title or each.name}”" for each in (chosen, *chosen.extras))
    return f"{titles}{f' ({settings})' if settings else ''}"


def _find(play: Play, name: str, current: str) -> Rule:
    if not name:
        return play.rule(current)
    first, *extras = (each.strip() for each in name.split("+"))
    if extras and not Path(name).is_file():
        rule = _find(play, first, current) if first else play.rule(current)
        laid = [*(() if first else rule.extras), *(_find_file(play, each) for each in extras)]
        return with_extras(rule, laid)
    return as_death_rule(_find_file(play, name))


def _find_file(play: Play, name: str) -> Rule:
    found = _read_file(play, name)
    own_files.take_needed(play, found)
    return found


def _read_file(play: Play, name: str) -> Rule:
    try:
        return read_rule(name)
    except Refusal:
        # A campaign brought from another machine has the text, but not the file.
        kept = [part for each in play.all("rule/", KeptRule).values() for part in (each, *each.extras)]
        kept = [each for each in kept if each.name.lower() == name.lower()]
        if len({each.text for each in kept}) != 1:
            raise
        return Rule(kept[0].name, kept[0].text)


@command("dice SIDE real|auto")
def dice_choice(play: Play, side: str, choice: Literal["real", "auto", "automatic"]) -> None:
    """Say whether the page and the prompt ask for a side's real dice, or roll them."""
    _side(play, side).real_dice = choice == "real"
    play.say(f"Dice for {plain(side)}: {'real' if choice == 'real' else 'automatic'}.")


def _read_option(_: Game, text: str) -> Fields:
    name, *value = re.split(r" ?= ?| ", text, maxsplit=1)
    if not any(value):
        raise Misworded
    return {"name": name, "value": value[0]}


@command("option round|initiative|surprise|morale|criticals|feud|slow|ammunition|timers|hp VALUE", _read_option)
def option(play: Play, name: str, value: str) -> None:
    """Set the length of a `round`, or any other option to yes or no; only `morale` and `hp` start at yes. `initiative`
    (which also takes `side`, `individual` and `off`), `surprise`, `morale` and `criticals` are then played unasked,
    `feud` sets sides of foes on each other, `slow` has two-handed weapons and crossbows go last, and `ammunition`
    counts friends' arrows and bolts. `timers` shows players the death timers, and `hp` each other's hit points.
    """
    name = name.lower()
    value = value.lower()
    options = play.table.options
    if name in _SWITCHES:
        setattr(options, _SWITCHES[name], words.yes_or_no(value))
    elif name == "criticals":
        _set_house_rule(play, "critical", "trossley" if words.yes_or_no(value) else "nothing")
    elif name == "initiative":
        _set_initiative(play, value)
    elif name == "round":
        seconds = int(value) if re.fullmatch(r"[0-9]{1,9}", value) else read_duration(value, options.round_seconds)
        if not 1 <= seconds <= 10 * MINUTE:
            raise Refusal("A round lasts from 1 second to 10 minutes.")
        options.round_seconds = seconds
    else:
        known = ["round", "initiative", "criticals", *_SWITCHES]
        raise Refusal(f'There is no option "{name}".{did_you_mean(name, known)} They are: {", ".join(known)}.')
    play.say(f"Option {name}: {value}.")


def _set_initiative(play: Play, value: str) -> None:
    """Yes and no say whether it is rolled unasked. The other words also set the game's house rule of that name."""
    setting = games.in_play().settings.get("initiative")
    if value not in ("yes", "on", "no", "off", *(setting.choices if setting else ())):
        choices = ["off", *setting.choices] if setting else []
        raise Refusal(f"Initiative is {', '.join([*choices, 'yes'])} or no.")
    play.table.options.rolls_initiative = value not in ("no", "off")
    if setting and value in ("off", *setting.choices):
        _set_house_rule(play, setting.name, setting.default if value == "off" else value)


def _set_house_rule(play: Play, name: str, value: str) -> None:
    chosen = finding.with_settings(play.game_file, {name: value})
    play.table.game = KeptRule.of(finding.to_store(chosen))
    library.switch_to(library.with_game(library.in_force(), chosen))


def _read_game(_: Game, text: str) -> Fields:
    name, settings = split_game(text)
    return {"name": name, "settings": settings}


@command("game GAME [SETTING=VALUE …]", _read_game)
def game(play: Play, name: str = "", settings: dict[str, str] | None = None) -> None:
    """Choose the game, by name or by its file, or set its house rules: `game critical=trossley`. Leave out GAME to
    change only settings.
    """
    if not (name or settings):
        raise Misworded
    chosen = finding.changed(play.game_file, finding.find(name) if name else None, settings or {})
    put_in_play(play, chosen, finding.files_beside(name) if name else [])


def can_take_any_game(game: Game) -> bool:
    """Nothing that it keeps has a game's numbers yet."""
    return not (game.table.creatures_made or any(map(game.keys, (OWN_MONSTERS, kit_state.DELVES, kit_state.VILLAGE))))


def put_in_play(play: Play, chosen: Rule, beside: list[Rule]) -> None:
    """A side that is on the old game's own death rule goes on the new one's."""
    table, before = play.table, games.in_play()
    if not finding.share_creatures(before.file, chosen):
        if not can_take_any_game(play):
            title, held = chosen.heading.title, before.title
            raise Refusal(
                f"This campaign's creatures have the numbers of {held}. Start a new campaign to play {title}."
            )
        for key in (*play.keys(kit_state.DRAFTS), *play.keys(kit_state.MEETING)):  # rolled, and not yet kept
            play.put(key, None)
    started_on = starting_rules()
    table.game = KeptRule.of(finding.to_store(chosen))
    library.switch_to(library.with_game(library.in_force(), chosen))
    play.say(f"{game_in_words()}.", True)
    if table.options.round_seconds == before.time.round:
        table.options.round_seconds = games.in_play().time.round
    own_files.take_listed(play, beside)
    checked_game(chosen)
    if starting_rules() != started_on:
        _change_death_rules(play, started_on)
    own_files.check_all_still_plays(play)


def _change_death_rules(play: Play, old: StartingRules) -> None:
    table, new = play.table, starting_rules()
    if rule_label(play.rule(table.rule_for_mindless)) == rule_label(old.mindless):
        table.rule_for_mindless = play.keep_rule(new.mindless)
    for name, side in list(table.sides.items()):
        was, now = (old.party, new.party) if name == PARTY else (old.foes, new.foes)
        if (name == PARTY or not side.ally) and rule_label(play.rule(side.rule)) == rule_label(was):
            put_side_on(play, name, now)
    if rule_label(play.rule(table.rule_for_others)) == rule_label(old.foes):
        put_side_on(play, "others", new.foes)
