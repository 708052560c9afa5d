"""A rule and its settings in one phrase, as the table takes them: "staunching negative_hp_hours=yes"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import library
from sawbones.rules.games import GameRules, finding, rules_of
from sawbones.rules.loading import read_rule, read_settings, rule_files
from sawbones.rules.programs import check_game, with_settings
from sawbones.rules.rule import Rule, as_death_rule, with_extras

_SETTING = re.compile(r"\s(?=[\w-]+=)")


def read_variant(text: str, settings: Mapping[str, object] | None = None, folder: Path | None = Path()) -> Rule:
    """The phrase's own settings win over `settings`. A path counts from `folder`; with None, no path is read."""
    name, *pairs = _SETTING.split(text.strip())
    first, *extras = [name] if folder and (folder / name.strip()).is_file() else name.split("+")
    rule = with_extras(_read(first.strip(), folder), [_read(each.strip(), folder) for each in extras])
    return with_settings(with_settings(rule, settings or {}), read_settings(pairs))


def names_in(text: str) -> list[str]:
    """Of the rule and its extras, in such a phrase."""
    return [each.strip() for each in _SETTING.split(text.strip())[0].split("+")]


def starting_rule(text: str) -> Rule:
    """A line of a game's "falling". A campaign's copy of a file comes before the data folder's."""
    first, *extras = (library.find(name, "rule", "extra") or _read(name, None) for name in names_in(text))
    settings = read_settings(_SETTING.split(text.strip())[1:])
    return as_death_rule(with_settings(with_extras(first, extras), settings))


def _read(name: str, folder: Path | None) -> Rule:
    if name.lower() in (known := rule_files()):
        return read_rule(name)
    if folder is not None and (Path(name).suffix or (folder / name).is_file()):
        return read_rule(folder / name)
    if found := library.find(name, "rule", *library.SORTS):
        return found
    if folder is None:
        raise Refusal(f'There is no rule called "{name}".{did_you_mean(name, known)}')
    return read_rule(name)


def split_game(text: str) -> tuple[str, dict[str, str]]:
    """The name and the settings in "bx cleave=yes". Either may be left out."""
    name, *pairs = re.split(r"(?:^|,? )(?=[\w-]+ ?=)", text.strip())
    return name.strip(" \"'"), read_settings(pairs)


def read_game_variant(text: str, present: Rule) -> Rule:
    """With no name, it is the present game."""
    name, settings = split_game(text)
    return finding.changed(present, finding.find(name) if name else None, settings)


def checked_game(file: Rule) -> GameRules:
    """Refuses the first mistake. The games that it starts from are its extras, or else are found by name."""
    game = finding.whole(file, None, file.extras)
    rules = rules_of(game)
    check_game(game)
    with library.playing(game):
        for text in filter(None, astuple(rules.falling)):
            try:
                starting_rule(text)
            except Refusal as refusal:
                where = "A death rule of your own goes beside this file, or in the Workshop."
                raise Refusal(f'In {game.name}, under "falling": {refusal} {where}') from None
    return rules


def game_differences(games: Sequence[Rule]) -> list[str]:
    """For each, what tells it from the others, as in "cleave=yes"."""
    all_rules = [rules_of(each) for each in games]
    names = dict.fromkeys(name for each in games for name, _ in each.settings)
    values = [{name: each.value for name, each in rules.settings.items()} for rules in all_rules]
    varied = [name for name in names if len({each.get(name) for each in values}) > 1]
    are_named = len({(each.name, each.text) for each in games}) > 1
    return [
        " ".join([game.name] * are_named + [f"{name}={own[name]}" for name in varied if name in own])
        for game, own in zip(games, values, strict=True)
    ]


def rule_label(rule: Rule) -> str:
    return " ".join([rule.key, *(f"{name}={value}" for name, value in rule.all_settings)])


def told_apart(labels: list[str]) -> list[str]:
    """A different name for each, even where two files share one."""
    return [
        f"{each} ({labels[:at].count(each) + 1})" if each in labels[:at] else each for at, each in enumerate(labels)
    ]
