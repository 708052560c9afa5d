"""What people call a rule. Programs and commands know it by its file's name."""

from collections.abc import Sequence
from typing import NamedTuple

from sawbones.rules import library
from sawbones.rules.machine.program import Program
from sawbones.rules.programs import program_of
from sawbones.rules.rule import Rule
from sawbones.text.sentences import listed


class Heading(NamedTuple):
    title: str
    summary: str  # the first `about` line
    more: tuple[str, ...]

    @property
    def about(self) -> list[str]:
        return [line for line in (self.summary, *self.more) if line]


@library.cached(128)
def heading(rule: Rule) -> Heading:
    """The title has its extras and changed settings, as in "Minus ten, but with dead at −4".

    That holds for a copy of a built-in rule that has them written in, too. A summary that was written for other
    settings is left out, since it may contradict these.
    """
    if rule.heading.sort == library.GAME:
        return Heading(rule.heading.title, "", tuple(rule.heading.about))
    program = program_of(rule)
    summary = "".join(program.about[:1])
    changed = _changed(program, program_of(Rule(rule.name, rule.text)))
    if changed:
        summary = ""
    for original in library.built_in("rule"):
        has_title, has_summary = program.title == original.heading.title, summary in original.heading.about[:1]
        if (has_title or has_summary) and (differences := _changed(program, program_of(original))):
            changed |= differences if has_title else {}
            summary = "" if has_summary else summary
    for extra in rule.extras:
        changed |= _changed(program, program_of(Rule(extra.name, extra.text)))
    title = " + ".join([program.title, *(each.heading.title for each in rule.extras)])
    settings = listed(f"{name.replace('_', ' ')} {value.replace('-', '−')}" for name, value in changed.items())
    return Heading(title + (settings and f", but with {settings}"), summary, tuple(program.about[1:]))


def _changed(program: Program, usual: Program) -> dict[str, str]:
    defaults = {each.name: each.value.lower() for each in usual.settings}
    in_force = {each.name: each.value for each in program.settings if each.name in defaults}
    return {name: value.strip('"') for name, value in in_force.items() if value.lower() != defaults[name]}


def rule_title(rule: Rule) -> str:
    return heading(rule).title


def rule_titles(rules: Sequence[Rule]) -> list[str]:
    return with_names_if_alike([(rule_title(rule), rule.name) for rule in rules])


def with_names_if_alike(titles: Sequence[tuple[str, str]]) -> list[str]:
    """Each title comes with its file's name, which shows only where two files share the title."""
    return [
        f"{title} ({name})" if any(title == other and name != its for other, its in titles) else title
        for title, name in titles
    ]


def with_its_settings(power: Rule) -> str:
    """As in "Poison (onset 1 turn)"."""
    settings = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in power.settings)
    return power.heading.title + (settings and f" ({settings})")
