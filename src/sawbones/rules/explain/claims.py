"""A rule's tests in plain words."""

import re
from itertools import groupby
from typing import NamedTuple

from sawbones.rules.explain.phrases import VALUES, Phrases, is_or_are, someone_else
from sawbones.rules.games import in_play
from sawbones.rules.syntax import Node, plain_name, sign_of, words_of
from sawbones.text.sentences import listed

_FACTS = {
    "critical": "it was {no}a critical hit",
    "in fight": "{you:are} {no}in a fight",
    "in danger": "{you:are} {no}in danger of dying",
    "able to act": "{you:are} {no}able to act",
    "found dead": "{you:are} {no}dead",
    "by weapon": "it was {no}a weapon’s blow",
    "by missile": "it was {no}a missile",
    "by power": "it was {no}a spell or a power",
    "by spell": "it was {no}a spell or a magic item",
    "by metal": "it was {no}a metal weapon",
    "by silver": "it was {no}silver",
    "by magic": "it was {no}magic",
    "by blade": "it was {no}a blade",
}
_THINGS = ("helm", "shield", "mirror")  # any other tag may be a kind of creature
_COMPARISONS = {"<": "below {}", "<=": "at most {}", ">": "above {}", ">=": "at least {}", "=": "{}", "!=": "not {}"}
_WITH_A_NUMBER = _COMPARISONS | {"<=": "{} or less", ">=": "{} or more", "=": "exactly {}"}


class Claim(NamedTuple):
    """A test in two parts, so that neighbours can share the first: "you have" and a condition."""

    lead: str
    item: str = ""
    is_denied: bool = False


class Claims(Phrases):
    def check(self, score: Node) -> str:
        game = in_play()
        return f"{game.scores.find(score) or score} {game.checks.called}"

    def save(self, against: Node, harm: Node) -> str:
        words = str(self.rule.settings.get(harm.lower(), harm)).strip('"') if harm else ""
        return f"save against {against}{words and f' ({words})'}"

    def test(self, node: Node, holds: bool = True) -> str:
        node = self.as_a_test(node)
        if claim := self.claim(node, holds):
            return f"{claim.lead} {claim.item}"
        first, no = node.children[0], "" if holds else "not "
        match node.data:
            case "negation":
                return self.test(first, not holds)
            case "brackets":
                return self.test(first, holds)
            case "both" | "either":
                return self.joined([(node, holds)], "and" if (node.data == "both") == holds else "or")
            case "comparison":
                return self.comparison(first, sign_of(node.children[1], holds), node.children[2])
            case "using":
                return f"the treatment is {no}{words_of(first)}"
            case "save" | "check":
                *_, difficulty, bonus, edge = node.children
                amount = self.value(bonus) if bonus else "0"
                at = "" if amount == "0" else f" at {'+' * amount.isdigit()}{amount}"
                what = self.save(*node.children[1:3]) if node.data == "save" else self.check(first)
                what += f" of difficulty {self.value(difficulty)}" if difficulty else ""
                return f"{self.you:{'make' if holds else 'fail'}} a {what}{at}{f' {edge.lower()}' if edge else ''}"
            case "attack":
                return f"the attack roll {'hits' if holds else 'misses'}"
            case "save_under":
                return f"{self.you:{'make' if holds else 'fail'}} a d20 save at or under {self.value(first)}"
            case "dice":
                return f"a {node.children[1]} chance {'comes up' if holds else 'fails'}"
        key = plain_name(node.children[1] if node.data == "name" else str(first))
        if key in _FACTS:
            return _FACTS[key].format(you=self.you, no=no)
        if node.data == "phrase" and key not in VALUES:
            return f"{no}{key}"
        return f"{self.value(node)} {'holds' if holds else 'does not hold'}"

    def claim(self, node: Node, holds: bool) -> Claim | None:
        first, no = node.children[0], "" if holds else " not"
        if node.data == "tag":
            tag, who = self.rule.fixed(node.children[1]), someone_else(first) if first else self.you
            if tag in _THINGS:
                return Claim(f"{who:have} {'a' if holds else 'no'}", tag, not holds)
            return Claim(f"{who:count} as" if holds else f"{who:do} not count as", f"“{tag}”", not holds)
        if node.data == "immune":
            return Claim(f"{self.you:are}{no} immune to", self.rule.fixed(first), not holds)
        if node.data == "comparison" and self.key(first) == "damage type":
            kind, is_so = self.constant(node.children[2]), sign_of(node.children[1], holds) == "="
            if kind == "":
                return Claim("the damage is of", "no special kind" if is_so else "some special kind")
            if kind:
                return Claim("the damage is from" if is_so else "the damage is not from", str(kind), not is_so)
        declared = self.rule.names.get(self.key(node))
        if declared and declared.data == "condition":
            lead = f"{self.you:have}" if holds else f"{self.you:do} not have"
            return Claim(lead, self.label(self.key(node)), not holds)
        return None

    def clauses(self, tests: list[tuple[Node, bool]], word: str) -> list[str]:
        """Neighbours with one lead become one."""
        claims = []
        for node, holds in (term for test in tests for term in self.terms(*test, word)):
            other = "or" if word == "and" else "and"
            is_mixed = node.data in ("both", "either") and len(self.clauses([(node, holds)], other)) > 1
            words = self.test(node, holds)
            claim = self.claim(node, holds)
            can_share = claim and not (claim.is_denied and word == "or")
            claims.append(claim if claim and can_share else Claim(f"({words})" if is_mixed else words))
        found = []
        for (lead, is_denied), group in groupby(claims, lambda each: (each.lead, each.is_denied)):
            items = [each.item for each in group]
            found += [f"{lead} {listed(items, 'or' if is_denied else word)}"] if items[0] else [lead] * len(items)
        return found

    def joined(self, tests: list[tuple[Node, bool]], word: str) -> str:
        parts = self.clauses(tests, word)
        has_lists = any(re.search(", | and | or (?!less|more)", each) for each in parts)
        return f", {word} ".join(parts) if has_lists or not parts else listed(parts, word)

    def comparison(self, first: Node, sign: str, second: Node) -> str:
        left, right = self.value(first), self.value(second)
        leading = self.meaning(first)
        while leading.data == "arithmetic":
            leading = self.meaning(leading.children[0])
        left = f"a roll of {left}" if leading.data == "dice" and not leading.children[0] else left
        key = self.key(first.children[1] if first.data == "negative" else first)
        forms = _COMPARISONS if self.amount(second) is None else _WITH_A_NUMBER
        return f"{left} {is_or_are(key)} {forms[sign].format(right)}"
