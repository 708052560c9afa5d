"""A rule while it is being edited: its mistake or its meaning, and changes made through the settings form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from sawbones.builder.design import Design
from sawbones.builder.opening import open_design
from sawbones.combat.specials.file_check import check_file
from sawbones.errors import Refusal
from sawbones.rules import Rule, library
from sawbones.rules.explain import wording
from sawbones.rules.explain.lines import Line
from sawbones.rules.explain.prose import in_plain_words
from sawbones.rules.explain.titles import heading
from sawbones.rules.games import finding, rules_of
from sawbones.rules.games.settings import Setting as HouseRule
from sawbones.rules.machine.program import Setting
from sawbones.rules.programs import program_of, with_settings
from sawbones.rules.syntax import RuleError, parse, rewritten
from sawbones.rules.variants import checked_game
from sawbones.web.lab import game_files

_QUOTES = '"“”„'
_ROWS_NAMED = 6


@dataclass
class Reading:
    title: str = ""
    about: list[str] = field(default_factory=list)
    settings: Sequence[Setting | HouseRule] = field(default_factory=list)
    sections: dict[str, list[Line]] = field(default_factory=dict)
    problem: str = ""
    line: int = 0
    column: int = 0
    excerpt: str = ""  # the line, over a caret
    marked: str = ""  # in words, the rows that need a look
    outdated: list[int] = field(default_factory=list)  # lines of words for players that have given way


def read(rule: Rule) -> Reading:
    try:
        if rule.heading.sort == library.GAME:
            game = checked_game(rule)
            return Reading(game.title, rule.heading.about, [*game.settings.values()], in_plain_words(rule))
        check_file(rule)
        program = program_of(rule)
    except RuleError as error:
        excerpt = "\n".join(error.excerpt)
        return Reading(problem=error.problem, line=error.line, column=error.column, excerpt=excerpt)
    except Refusal as refusal:
        return Reading(problem=str(refusal))
    return Reading(
        program.title, program.about, program.settings, in_plain_words(rule), outdated=wording.outdated_lines(rule)
    )


def read_with_design(rule: Rule) -> tuple[Reading, Design | None]:
    reading, design = read(rule), open_design(rule.text)
    reading.marked = _marked(design)
    return reading, design


def marked_rows(text: str) -> str:
    """Of a pasted table: a sentence that names the rows whose words were not wholly understood."""
    return _marked(open_design(text))


def _marked(design: Design | None) -> str:
    rolls = [row.rolls for row in design.marked_rows()] if design else []
    if not rolls:
        return ""
    named = ", ".join(rolls[:_ROWS_NAMED]) + ", …" * (len(rolls) > _ROWS_NAMED)
    return f"{len(rolls)} rows need a look ({named})." if rolls[1:] else f"1 row needs a look ({named})."


def for_sheet(rule: Rule) -> Reading:
    reading = check(rule)
    if rule.heading.sort == library.GAME:
        reading.settings = []  # its plain words have them
    reading.title, reading.about = heading(rule).title, heading(rule).about
    return reading


def untouched_settings(played: Rule, edited: Rule) -> dict[str, str]:
    """The settings that a side plays with, less those that editing its rule's text changed or removed."""
    before = {each.name: each.default for each in program_of(played).settings}
    after = {each.name: each.default for each in program_of(edited).settings}
    return {name: value for name, value in played.settings if before[name] == after.get(name)}


def check(rule: Rule) -> Reading:
    reading = read(rule)
    if reading.problem:
        raise Refusal(f"Mend the rule's mistake first. {reading.problem}")
    return reading


def changed(rule: Rule, what: str, which: str, value: str) -> str:
    """The text with a new value for a setting, the title or an `about` line. Comments and layout stay."""
    check(rule)
    nodes = [node for node in parse(rule.text).children if node.data == what]
    if what == "setting" and rule.heading.sort == library.GAME:
        game = finding.with_settings(checked_game(rule).file, {which: value})
        setting = rules_of(game).settings[which.lower().replace("-", "_")]
        nodes = [node for node in nodes if node.children[0].lower() == setting.name]
        if not nodes:  # it is inherited
            return f"{rule.text.rstrip()}\n{game_files.setting_line(setting)}\n"
        nodes, value = nodes[-1:], game_files.as_written(setting)
    elif what == "setting":
        key = which.lower()
        settings = {each.name: each.value for each in program_of(with_settings(rule, {key: value})).settings}
        nodes = [node for node in nodes if node.children[0].lower() == key]
        value = _as_typed(settings.get(key, ""), value)
    else:
        nodes = [node for at, node in enumerate(nodes) if str(at) == which]
        value = '"{}"'.format(re.sub(f"[{_QUOTES}]", "'", " ".join(value.split())))
    if not nodes:
        raise Refusal("The rule no longer has that line.")
    text = rewritten(rule.text, nodes[0].children[0 if what == "about" else 1], value)
    if problem := read(Rule(rule.name, text, extras=rule.extras)).problem:
        raise Refusal(problem)
    return text


def _as_typed(plain: str, typed: str) -> str:
    return typed.strip() if typed.strip().lower() == plain else plain


def with_settings_written_in(rule: Rule) -> str:
    text = rule.text
    for name, value in rule.settings:
        text = changed(Rule(rule.name, text), "setting", name, value)
    return text
