"""Which of a block's `let` names a reader can do without, since the value reads better where it is used."""

import re
from collections.abc import Sequence

from sawbones.rules.explain.settled import Settled
from sawbones.rules.syntax import Node

_STATELESS = ("dice", "number", "measure", "arithmetic", "brackets", "negative", "positive", "extreme")
_WITH_STEPS = ("body", "rows", "otherwise", "option")


def needless(settled: Settled, steps: Sequence[Node], later: Sequence[Node], is_row: bool) -> dict[str, Node]:
    """By name, with their values. `later` runs once after the steps, and sees their names."""
    found = {}
    elsewhere = list(settled.rule.all("steps", "table").values())
    for at, step in enumerate(steps):
        if step.data != "let":
            continue
        name, value, rest = step.children[0].lower(), step.children[1], [*steps[at + 1 :], *later]
        parts = [part for each in rest for part in each.iter_subtrees()]
        is_set_again = any(each.data in ("assign", "let") and each.children[0].lower() == name for each in parts)
        is_hidden = any(each.data == "wording" for each in parts)
        if is_set_again or is_hidden or (any(each.data == "use" for each in parts) and _uses(name, elsewhere)):
            continue
        following = next((each for each in steps[at + 1 :] if each.data != "let"), None)
        is_used_once = _uses(name, rest) == 1 and not _uses(name, [each for each in parts if each.data == "repeat"])
        if settled.amount(value):
            is_needless = True
        elif _is_stateless(settled, value):
            # A row's words show the roll, and its steps only restate them.
            is_needless = is_used_once or bool(is_row and following and _shows(name, following))
        elif following and value.data not in ("rolled", "chosen") and not _shows(name, following):
            at_once = [each for each in following.children if getattr(each, "data", "body") not in _WITH_STEPS]
            is_needless = is_used_once and _uses(name, at_once) == 1
        else:
            is_needless = False
        if is_needless:
            found[name] = value
    return found


def _is_stateless(settled: Settled, value: Node) -> bool:
    meant = (settled.meaning(each) for each in value.iter_subtrees())
    return all(part.data in _STATELESS for each in meant for part in each.iter_subtrees())


def _shows(name: str, step: Node) -> bool:
    return bool(step.data == "say" and _uses(name, [step]))


def _uses(name: str, nodes: Sequence[Node]) -> int:
    count = 0
    for part in (part for node in nodes for part in node.iter_subtrees()):
        if part.data == "name":
            count += part.children[1].lower() == name
        elif part.data == "say":
            count += re.findall(r"\{(\w+)\}", part.children[0].lower()).count(name)
    return count
