"""The manual's lists, as Markdown. Only built-in files are listed, so they are the same in every campaign."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import get_args

from sawbones import limits
from sawbones.campaign.commands import registry
from sawbones.catalog.statlines import write_stat_line
from sawbones.kit.characters import character
from sawbones.kit.generators import GENERATORS
from sawbones.kit.kit import Kit
from sawbones.manual import game_lines
from sawbones.rules import Rule, games, library
from sawbones.rules.explain.prose import as_text
from sawbones.rules.games import finding
from sawbones.rules.machine import modifiers
from sawbones.rules.programs import program_of
from sawbones.rules.rule import BUILT_IN


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _as_code(words: Iterable[str]) -> str:
    return ", ".join(f"`{each}`" for each in words)


def _settings(rows: Sequence[Sequence[str]]) -> str:
    return _table(["Setting", "Default", "Means"], rows) if rows else ""


def _in_full(sort: str) -> str:
    parts = []
    with library.using(library.games()[:1]):
        for rule in library.built_in(sort):
            title, *told = as_text(rule).splitlines()
            words = "\n".join(told[len(rule.heading.about) :]).strip()
            settings = [(f"`{each.name}`", each.default, each.help) for each in program_of(rule).settings]
            parts += [f"### {title}", f"`{rule.name}`. " + " ".join(rule.heading.about), _settings(settings)]
            parts.append(f"```words\n{words}\n```")
    return _paragraphs(*parts)


def _by_game(sort: str, headings: Sequence[str], row: Callable[[Rule], Sequence[str]]) -> str:
    """Each file once, under the first game that has it."""
    parts: list[str] = []
    listed: set[Rule] = set()
    for game in map(finding.whole, library.games()):
        with library.using([game]):
            new = [each for each in library.built_in(sort) if each not in listed]
        listed.update(new)
        if new:
            parts += [f"### {game.heading.title} {sort}s", _table(headings, map(row, new))]
    return _paragraphs(*parts)


def _does(rule: Rule) -> str:
    left_out = [f"Left out: {each}." for each in rule.heading.leaves_out]
    return " ".join([*rule.heading.about, *left_out])


def _spell(rule: Rule) -> Sequence[str]:
    levels = [f"{name} {level}" for name, level in rule.heading.lists.items()]
    reverses = [f"reverses {each}" for each in rule.heading.instead_of]
    return f"**{rule.heading.title}** {', '.join(levels + reverses)}", _does(rule)


def _item(rule: Rule) -> Sequence[str]:
    return f"**{rule.heading.title}**", _does(rule)


def _power(rule: Rule) -> Sequence[str]:
    settings = _as_code(f"{name}={value}" for name, value in rule.heading.settings.items())
    return f"`{rule.name}`", _does(rule), settings


def _games() -> str:
    parts = []
    for game in map(finding.whole, library.games()):
        with library.using([game]):
            settings = [
                (f"`{each.name}`", each.default, f"{each.question}. {_as_code(each.choices)}")
                for each in games.in_play().settings.values()
            ]
            example = write_stat_line(character(Kit(seed=1)).block)
            callings = [each for sort in library.CALLINGS for each in library.built_in(sort)]
        parts += [f"## {game.heading.title}", f"`{game.name}`. " + " ".join(game.heading.about)]
        parts += [_rulings(game), f"A character is typed like this: `{example}`", _settings(settings)]
        if callings:
            parts.append(_table(["Class or race", "Is"], ((each.heading.title, _does(each)) for each in callings)))
    return _paragraphs(*parts)


def _rulings(game: Rule) -> str:
    """The first block of comments in its file."""
    block = re.search(r"(?m)(^#.*\n)+", game.text)
    return re.sub(r"(?m)^# ?", "", block[0]).strip() if block else ""


def _commands() -> str:
    parts = []
    for topic, commands in registry.topics().items():
        rows = ((f"`{usage}`", does) for usage, does in commands.items())
        parts += [f"### {topic}", _table(["Command", "Does"], rows)]
    return _paragraphs(*parts)


def _generators() -> str:
    rows = [
        (f"`{each.name}`", each.help, " ".join(f"`{option.name}`: {option.help}" for option in each.options))
        for each in GENERATORS.values()
    ]
    return _table(["Generator", "Gives", "Options"], rows)


def _effects() -> str:
    rows = []
    for number in modifiers.NUMBERS:
        circumstances = [words for words, bit in modifiers.CIRCUMSTANCES.items() if bit & number.circumstances]
        named = [each for each in circumstances if each not in (*modifiers.OTHER_SCORES, *modifiers.OTHER_SAVES)]
        ways = "" if number.is_state else ", ".join(modifiers.WAYS[each] for each in number.ways)
        rows.append((f"`{number.name}`", number.words.format("N"), ways, ", ".join(named)))
    short_words = (BUILT_IN / "library/effects.rule").read_text(encoding="utf-8")
    return _paragraphs(_table(["Effect", "Means", "Takes", "Can be limited to"], rows), f"```\n{short_words}```")


def _limits() -> str:
    rows = [(get_args(kind)[1], f"{getattr(limits, name):,}") for name, kind in limits.__annotations__.items()]
    return _table(["Of", "Limit"], rows)


LISTS: dict[str, Callable[[], str]] = {
    "rules": partial(_in_full, "rule"),
    "extras": partial(_in_full, "extra"),
    "spells": partial(_by_game, "spell", ["Spell", "Does"], _spell),
    "items": partial(_by_game, "item", ["Item", "Does"], _item),
    "powers": partial(_by_game, "power", ["Power", "Does", "Settings"], _power),
    "games": _games,
    "game-lines": game_lines.lines_markdown,
    "commands": _commands,
    "generators": _generators,
    "effects": _effects,
    "limits": _limits,
}
