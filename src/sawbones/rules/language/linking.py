"""Gathers the files that make up one creature's program."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.rules.language.outline import Outline, named_by, outline
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import mistakes_in


@dataclass
class Part:
    """One file. Its names are its own, but scores, counters and treatments are common to all."""

    rule: Rule
    outline: Outline
    is_own: bool  # its triggers act on this creature; otherwise only its conditions and actions are wanted
    is_of_rule: bool  # the death rule, or one of its extras
    reassigned: frozenset[str]
    kinds: dict[str, int] = field(default_factory=dict)  # its conditions' places in the program
    used: set[str] = field(default_factory=set)
    damage_types: dict[int, set[str]] = field(default_factory=dict)  # that steps deal, by the id of their node

    @property
    def sets_hp(self) -> bool:
        """And is not the death rule, which alone decides what becomes of one who has none."""
        return "hp" in self.reassigned and self.outline.sort != "rule"


def link(rule: Rule, powers: Sequence[Rule], others: Sequence[Rule]) -> list[Part]:
    """The death rule comes first. The library's conditions that any part names come last."""
    of_rule = [replace(rule, extras=()), *rule.extras]
    own = [*of_rule, *powers]
    waiting = [*own, *others]
    parts: list[Part] = []
    for each in waiting:
        if all(part.rule != each for part in parts):
            parts.append(_part(each, each in own, each in of_rule))
            waiting += parts[-1].outline.borrowed.values()
    return parts


def _part(rule: Rule, is_own: bool, is_of_rule: bool) -> Part:
    if len(rule.text) > limits.RULE_TEXT:
        raise Refusal(f"{rule.name} is too long: the limit is {limits.RULE_TEXT:,} characters.")
    with mistakes_in(rule.name, rule.text):
        return Part(rule, outline(rule.text, dict(rule.settings)), is_own, is_of_rule, named_by(rule.text, "assign"))
