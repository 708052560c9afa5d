"""What a rule's settings decide, which its plain words can state or leave out."""

from typing import NamedTuple

from sawbones.dice.tree import COMPARISONS
from sawbones.rules.language.outline import Outline
from sawbones.rules.syntax import Node, parse, plain_name, sign_of, words_of
from sawbones.text.sentences import signed

_NO_TAG = "nobody"  # the usual value of a setting that names a kind of creature


class Amount(NamedTuple):
    number: int
    unit: str = ""  # of time

    def __str__(self) -> str:
        return f"{signed(self.number)} {self.unit}{'s' * (self.number != 1)}" if self.unit else signed(self.number)


class Settled:
    def __init__(self, rule: Outline) -> None:
        self.rule = rule
        self.inlined: dict[str, Node] = {}  # the names that are told as their values

    def meaning(self, node: Node) -> Node:
        """What a setting stands for, or a name that is told as its value."""
        while node.data == "name":
            key = node.children[1].lower()
            if key not in self.rule.settings and key not in self.inlined:
                break
            node = self.inlined.get(key) or parse(self.rule.settings[key], "expression")
        return node

    def as_a_test(self, node: Node) -> Node:
        """A name that is defined as a test is told as that test."""
        node = self.meaning(node)
        declared = self.rule.names.get(node.children[1].lower()) if node.data == "name" else None
        return self.as_a_test(declared.children[1]) if declared and declared.data == "define" else node

    def amount(self, node: Node) -> Amount | None:
        """A number or a time that the settings decide."""
        node = self.meaning(node)
        if node.data == "number":
            return Amount(int(node.children[0]))
        if node.data not in ("measure", "brackets", "positive", "negative", "arithmetic", "extreme"):
            return None
        given = [self.amount(each) for each in node.children if not isinstance(each, str)]
        parts = [each for each in given if each]
        units = {each.unit for each in parts if each.number} or {each.unit for each in parts}
        if len(parts) < len(given) or len(units - {""}) > 1:
            return None
        numbers, unit = [each.number for each in parts], max(units)
        match node.data, *map(str, node.children):
            case "measure", _, word:
                return Amount(numbers[0], word.lower().removesuffix("s"))
            case "negative", *_:
                return Amount(-numbers[0], unit)
            case "extreme", word, *_:
                return Amount(min(numbers) if word.lower() == "min" else max(numbers), unit)
            case "arithmetic", _, "+" | "-" as sign, _:
                return Amount(numbers[0] + (numbers[1] if sign == "+" else -numbers[1]), unit)
            case "arithmetic", _, sign, _:
                return None if sign == "/" else Amount(numbers[0] * numbers[1], max(each.unit for each in parts))
        return parts[0]

    def constant(self, node: Node) -> int | str | None:
        node = self.meaning(node)
        if node.data == "text":
            return words_of(node.children[0]).lower()
        found = self.amount(node)
        return found.number if found and not (found.unit and found.number) else None

    def known(self, node: Node) -> bool | None:
        """The answer to a test that the settings decide."""
        node = self.as_a_test(node)
        if node.data == "comparison":
            first, sign, second = node.children
            left, right = self.constant(first), self.constant(second)
            if right == 0 and (time := self.amount(first)):
                left = time.number
            if isinstance(left, str) and isinstance(right, str):
                return (left == right) == (sign_of(sign) == "=")
            if isinstance(left, int) and isinstance(right, int):
                return bool(COMPARISONS[sign_of(sign)](left, right))
            return None
        if node.data == "name":
            return {"yes": True, "no": False}.get(node.children[1].lower())
        if node.data == "tag" and self.rule.fixed(node.children[1]) == _NO_TAG:
            return False
        if node.data not in ("both", "either", "negation", "brackets"):
            return None
        parts = [self.known(child) for child in node.children]
        if node.data == "negation":
            return None if parts[0] is None else not parts[0]
        decisive = node.data == "either"
        return decisive if decisive in parts else None if None in parts else not decisive

    def terms(self, node: Node, holds: bool, word: str) -> list[tuple[Node, bool]]:
        """The tests that "and" or "or" joins, each with whether it must hold. None that the settings decide."""
        node = self.as_a_test(node)
        if self.known(node) is not None:
            return []
        if node.data in ("negation", "brackets"):
            return self.terms(node.children[0], holds == (node.data == "brackets"), word)
        if node.data in ("both", "either"):
            undecided = [each for each in node.children if self.known(each) is None]
            if len(undecided) == 1 or ((node.data == "both") == holds) == (word == "and"):
                return [term for each in undecided for term in self.terms(each, holds, word)]
        return [(node, holds)]

    def key(self, node: Node) -> str:
        """The name that a value is, if it is one."""
        node = self.meaning(node)
        return plain_name(node.children[node.data == "name"]) if node.data in ("name", "phrase") else ""

    def has_dice(self, node: Node) -> bool:
        meant = (part for each in node.iter_subtrees() for part in self.meaning(each).iter_subtrees())
        return any(part.data in ("dice", "counted_dice") for part in meant)
