"""An author's own `words` for players, and whether they can be trusted to be true of the steps that they stand for.

At the margin they stand for the whole file but its tables. Among steps they stand for the rest of that block.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sawbones.errors import did_you_mean
from sawbones.rules import library
from sawbones.rules.explain.phrases import Phrases
from sawbones.rules.explain.settled import Settled
from sawbones.rules.language.outline import Outline, outline
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import Mistake, Node, RuleError, parse, words_of

_NO_STEPS = ("title", "about", "heading", "setting", "part", "wording")


class Wording(NamedTuple):
    lines: list[Node]
    stands_for: list[str]  # the tokens of those steps, and of the steps and formulas that they name

    @property
    def paragraphs(self) -> list[str]:
        return [words_of(line.children[0]) for line in self.lines]


def _wording(rule: Outline, block: Node) -> Wording:
    lines = [each for each in block.children if each.data == "wording"]
    if not lines:
        return Wording([], [])
    if block.data == "start":
        return Wording(lines, list(_tokens(block.children, (*_NO_STEPS, "lookup", "table"))))
    tokens = list(_tokens(block.children[block.children.index(lines[0]) :], _NO_STEPS))
    named = rule.all("steps", "define")
    for token in tokens:  # which grows
        if token in named:
            tokens += _tokens([named.pop(token)], ("wording",))
    return Wording(lines, tokens)


def _tokens(nodes: Sequence[Node], but: Sequence[str]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node.lower()
        elif node and node.data not in but:
            yield str(node.data).upper()
            yield from _tokens(node.children, but)


def _all(rule: Outline) -> list[Wording]:
    blocks = (each for each in parse(rule.source).iter_subtrees_topdown() if each.data in ("start", "body"))
    return [found for block in blocks if (found := _wording(rule, block)).lines]


def _mistake(rule: Outline, wording: Wording) -> Mistake | None:
    named: set[str] = set()
    for string, test in (line.children for line in wording.lines):
        for name in re.findall(r"\{([^}]*)\}", string):
            if name.lower() not in rule.settings:
                return Mistake(string, f'There is no setting called "{name}".{did_you_mean(name, rule.settings)}')
            named.add(name.lower())
        if test and Settled(rule).known(test) is None:
            return Mistake(test, 'After words, "if" can ask only about settings.')
        named.update(_tokens([test], ()))
    used = {token.strip("+-% ") for token in wording.stands_for}
    for name in (each for each in rule.settings if each in used - named):
        fix = f'Write {{{name}}} in them, or end a "words" line with: if {name}'
        return Mistake(wording.lines[0], f"These words would go stale if the setting {name} changed. {fix}")
    return None


def _is_outdated(rule: Outline, wording: Wording) -> bool:
    """They were copied with a built-in file, whose steps were then changed."""
    files = library.built_in(rule.sort) if rule.sort in ("rule", *library.SORTS) else []
    sources = (outline(each.text, {}) for each in files if wording.paragraphs[0] in each.text)
    originals = [
        each.stands_for for source in sources for each in _all(source) if each.paragraphs == wording.paragraphs
    ]
    return bool(originals) and wording.stands_for not in originals


def told(phrases: Phrases, block: Node) -> list[str]:
    """The paragraphs of a file's or a block's own words, with the settings in force. None that may be untrue."""
    wording = _wording(phrases.rule, block)
    if not wording.lines or _mistake(phrases.rule, wording) or _is_outdated(phrases.rule, wording):
        return []
    lines = (line.children for line in wording.lines)
    return [phrases.filled(words_of(string)) for string, test in lines if not test or phrases.known(test)]


def check(rule: Rule) -> None:
    declared = outline(rule.text, dict(rule.settings))
    for wording in _all(declared):
        if (mistake := _mistake(declared, wording)) and not _is_outdated(declared, wording):
            raise RuleError(rule.name, rule.text, mistake.line, mistake.column, str(mistake))


def outdated_lines(rule: Rule) -> list[int]:
    """Where words that came with a built-in file are no longer shown."""
    declared = outline(rule.text, {})
    return [each.lines[0].meta.line for each in _all(declared) if _is_outdated(declared, each)]
