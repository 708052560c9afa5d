"""A block of steps in plain words."""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest

from sawbones.rules.explain import lets, wording
from sawbones.rules.explain.claims import Claims
from sawbones.rules.explain.lines import Line, joined
from sawbones.rules.explain.phrases import BOLD, Subject, capital, is_or_are
from sawbones.rules.headings import read_heading
from sawbones.rules.language import conditions
from sawbones.rules.language.outline import Outline
from sawbones.rules.syntax import Node, plain_name, words_of

_DEEDS = {
    "flee": "{you:flee}",
    "revive": "{you:come} back to life",
    "dispel": "all magic on {you} that can be dispelled ends",
    "fizzle": "it fizzles, and is spent for nothing",
    "foil": "the attack comes to nothing",
    "overrule": "{you:’s} death rule ignores this blow",
}


def _results(key: Node, rolled: str) -> str:
    """A row's rolls. Plain dice cannot pass their own ends, so there an open end is closed."""
    if key.type == "STRING":
        return words_of(key)
    dice, end = re.fullmatch(r"(\d*)d(\d+)", rolled), re.fullmatch(r"(\d+) or (less|more)", key)
    if dice and end and dice[2] != "66":
        count, number = int(dice[1] or 1), int(end[1])
        low, high = (count, number) if end[2] == "less" else (number, count * int(dice[2]))
        if low <= high:
            return f"{low}–{high}" if low < high else str(low)
    return re.sub(r"(?<=\d) *- *", "–", key).replace("-", "−")


def _renews(step: Node, after: Node) -> bool:
    """Losing a condition only to gain it afresh needs no words."""
    return bool(after) and (step.data, after.data) == ("lose", "gain") and step.children[0] == after.children[0]


class Steps(Claims):
    def __init__(self, rule: Outline, never_gained: Collection[str] = ()) -> None:
        super().__init__(rule)
        self.never_gained = never_gained
        self.gained: set[str] = set()
        self.row_words = ""  # of the row that is being told
        self.lookups: list[Node] = []  # the outermost that have been told

    def verb(self, verb: str) -> str:
        """An order to the reader, or a statement about somebody else."""
        return verb if self.you == Subject() else f"{self.you:{verb}}"

    def body(self, node: Node, later: Sequence[Node] = (), is_row: bool = False) -> list[Line]:
        steps, outer = node.children, self.inlined
        own = {step.children[0].lower() for step in steps if step.data == "let"}
        self.inlined = {name: value for name, value in outer.items() if later or name not in own}
        self.inlined |= lets.needless(self, steps, later, is_row)
        last = []
        if paragraphs := wording.told(self, node):
            at = [step.data for step in steps].index("wording")
            self.pass_over(steps[at:])
            steps, last = steps[:at], [Line(each, is_typed=True) for each in paragraphs]
        steps = steps[: next((at + 1 for at, step in enumerate(steps) if self.is_final(step)), None)]
        told = [step for step, after in zip_longest(steps, steps[1:]) if not _renews(step, after)]
        # Last step first, so that a `let` knows whether anything below still needs it.
        found = [(step, self.step(step)) for step in reversed(told)]
        found = [(step, lines) for step, lines in reversed(found) if lines]
        lines = [line for _, each in found for line in each]
        if is_row and found and found[0][0].data == "say":
            lines[0] = Line(self.said(found[0][0]), is_typed=True)
        self.inlined = outer
        return joined(lines + last)

    def is_final(self, step: Node) -> bool:
        """Nothing below it can happen, with these settings."""
        if step.data == "branch":
            return bool(self.known(step.children[0])) and any(map(self.is_final, step.children[1].children))
        return step.data in ("die", "stop")

    def pass_over(self, steps: list[Node]) -> None:
        """Steps that the author has put in words. Their conditions and tables are still told."""
        before, lookups = set(self.mentioned), list(self.lookups)
        followed: set[str] = set()
        self.mentioned.clear()
        for step in reversed(steps):
            self.step(step)
        while waiting := self.mentioned & self.rule.all("steps").keys() - followed:
            followed |= waiting
            for name in waiting:
                self.body(self.rule.names[name].children[1])
        self.mentioned -= self.rule.all("steps", "define", "counter", "stat").keys()
        self.mentioned |= before
        self.lookups = lookups

    def said(self, step: Node) -> str:
        """The builder writes double quotes as ″, since a string cannot hold one."""
        return re.sub(r"(?<!\w)″([^″]*)″", r"“\1”", self.filled(words_of(step.children[0])))

    def step(self, node: Node) -> list[Line]:
        parts = node.children
        match node.data:
            case "branch":
                return self.branch(*parts)
            case "wording":
                return []
            case "lookup":
                self.lookups.append(node)
                return [self.rows("", parts[0], parts[2])]
            case "choose":
                options = [Line(words_of(each.children[0]), self.body(each.children[2])) for each in parts[2:]]
                chooser = f"{self.chooser(parts[0]):choose}"
                return [Line(f"“{words_of(parts[1])}” {capital(chooser)}", options, True)]
            case "repeat" if self.value(parts[0]) == "1":
                return self.body(parts[1])
            case "repeat":
                return [Line(f"repeat {self.times(parts[0])}", self.body(parts[1]))]
            case "let":
                key = parts[0].lower()
                if key not in self.mentioned or key in self.inlined:
                    return []
                self.mentioned.discard(key)
                name, value = parts[0].replace("_", " "), self.value_or_roll(parts[1])
                if parts[1].data == "rolled":
                    text = f"{value} for the {name}"
                elif self.has_dice(parts[1]):
                    text = f"roll {value} for the {name}"
                else:
                    text = f"the {name} {is_or_are(key)} {value}"
            case "gain":
                text = self.gain(*parts[:3])
            case "lose" if parts[0].lower() in self.never_gained:
                return []
            case "lose":
                text = f"{self.label(parts[0])} ends"
            case "die":
                cause = words_of(parts[0]) if parts[0] else ""
                is_said = not cause or self.row_words.startswith(cause.removesuffix("…"))
                text = f"{BOLD}{self.you:die}{BOLD}" + ("" if is_said else f" ({self.filled(cause)})")
            case "assign":
                text = self.change(*parts)
            case "use":
                is_table = self.rule.names[parts[0].lower()].data == "table"
                text = ("roll on the {} table" if is_table else "follow the steps of {}").format(self.heading(parts[0]))
            case "take":
                kind = f"{self.rule.fixed(parts[1])} damage".lstrip() if parts[1] else "damage"
                text = f"{self.verb('take')} {self.quantity(parts[0], kind)}"
            case "heal":
                text = f"{self.verb('regain')} {self.quantity(parts[0], 'hit points')}"
            case "bring" if parts[1]:
                span = f" for {self.value(parts[2])}" if parts[2] else ""
                name = re.sub(r": *(.*)", r" (\1)", self.filled(words_of(parts[1])))
                text = f"{self.band(parts[0], name)}{span}"
            case "bring":
                brood = read_heading(self.rule.source).brings
                assert brood
                name = self.filled(brood.name)
                text = f"{self.band(parts[0], name)}, up to {brood.most} in all"
            case "item":
                text = f"{parts[0].split()[0].lower()} the {words_of(parts[1])}"
            case "deed":
                text = _DEEDS[parts[0].lower()].format(you=self.you)
            case "stop":
                text = "stop here"
            case "say":
                text = f"“{self.said(node)}”"
            case _:
                text = self.said(node)
        return [Line(text)]

    def band(self, count: Node, name: str) -> str:
        number = self.value(count)
        band = f"as many of “{name}” as {number}" if re.search("[a-z]{2}", number) else f"{number} {name}"
        return f"{band} will fight on {self.you:’s} side"

    def times(self, node: Node) -> str:
        count = self.value(node)
        return f"as many times as {count}" if re.search("[a-z]{2}", count) else f"{count} times"

    def quantity(self, node: Node, unit: str) -> str:
        """As in "1d6 damage", or "damage equal to your level"."""
        amount = self.value(node)
        if re.search("[a-z]{2}", amount):
            return f"{unit} equal to {amount}"
        return f"{amount} {unit.removesuffix('s') if amount == '1' and unit.endswith('points') else unit}"

    def branch(self, test: Node, body: Node, otherwise: Node) -> list[Line]:
        known, other = self.known(test), otherwise and otherwise.children[0]
        if known:
            return self.body(body)
        rest = [] if not other else self.step(other) if other.data == "branch" else self.body(other)
        if known is False:
            return rest
        lines = self.body(body)
        if lines == rest:
            return lines
        terms = self.terms(test, True, "and")
        terms = [term for term in terms if other or not self.goes_without_saying(*term, body)]
        if not terms:
            return lines
        tested = self.test(*terms[0]) if len(terms) == 1 else self.joined(terms, "and")
        first = Line(f"if {tested}", lines or [Line("nothing happens")], is_test=True)
        if rest and other.data == "branch" and rest[0].is_test:
            return [first, Line(f"otherwise, {rest[0].text}", rest[0].lines), *rest[1:]]
        return [first, Line("otherwise", rest)] if rest else [first]

    def goes_without_saying(self, test: Node, holds: bool, body: Node) -> bool:
        """It only keeps a condition from being gained by one who has it."""
        step, *more = body.children
        is_a_gain = not more and step.data == "gain" and not any(step.children[1:3])
        if holds or not is_a_gain or self.key(test) != step.children[0].lower():
            return False
        return not conditions.kind("", "", conditions.effects_in(self.rule.names[self.key(test)]), self.rule).lasting

    def value_or_roll(self, node: Node) -> str:
        return f"roll on the {self.heading(node.children[0])} table" if node.data == "rolled" else self.value(node)

    def rows(self, title: str, total: Node, node: Node) -> Line:
        rows, lookups, outer, rolled = [], list(self.lookups), self.row_words, self.value(total)
        for *keys, body in (row.children for row in node.children):
            self.row_words = next((words_of(step.children[0]) for step in body.children if step.data == "say"), "")
            lines = self.body(body, is_row=True) or [Line("nothing happens")]
            rows.append(Line(", ".join(_results(key, rolled) for key in keys), lines))
        self.lookups, self.row_words = lookups, outer
        return Line(f"{title}{'roll' if self.has_dice(total) else 'look up'} {rolled}", rows, True)

    def gain(self, name: Node, where: Node, span: Node) -> str:
        self.mentioned.add(name.lower())
        self.gained.add(name.lower())
        label = self.label(name)
        has_place = "{place}" in self.rule.names[name.lower()].children[1]
        if has_place:
            label = self.label(name, self.place(where))
        if where and not (has_place and self.meaning(where).data == "text"):
            label += f" ({self.value_or_roll(where)})"
        if span and self.constant(span) == 0:
            return f"{self.verb('gain')} {label} until the end of the round"
        return f"{self.verb('gain')} {label}{f' for {self.value(span)}' if span else ''}"

    def change(self, name: Node, sign: Node, amount: Node) -> str:
        target, value = self.name(name), self.value(amount)
        key = plain_name(name)
        is_score = key in self.rule.names and self.rule.names[key].data == "stat"
        if sign != "=" and (is_score or key in ("hp", "max hp")) and self.key(amount) != "hp":
            unit = {"hp": "hit points", "max hp": "maximum hit points"}.get(key, name.replace("_", " "))
            return f"{self.verb('gain' if sign == '+=' else 'lose')} {self.quantity(amount, unit)}"
        if sign != "=":
            return self.shift(target, sign[0], amount)
        if key == "damage":
            halved = amount.data == "half" and self.key(amount.children[0]) == key
            return f"it does {'no damage' if value == '0' else 'half damage' if halved else self.quantity(amount, key)}"
        if key in ("most targets", "fewest targets"):
            return f"it affects at {'most' if key == 'most targets' else 'least'} {value}"
        if key == "hit dice in all":
            return f"it affects {self.quantity(amount, 'hit dice')} in all, lowest first"
        if key == "hp healed" and value == "0":
            return "it heals nothing"
        if amount.data == "extreme" and len(amount.children) == 3:
            is_floor, sides = amount.children[0].lower() == "max", amount.children[1:]
            for own, limit in (sides, sides[::-1]):
                if is_floor and self.key(own) == key:
                    return f"raise {target} to {self.value(limit)}, if that is higher"
                if own.data == "arithmetic" and own.children[1] in "+-" and self.key(own.children[0]) == key:
                    shift = self.shift(target, *own.children[1:])
                    return f"{shift}, but not {'below' if is_floor else 'above'} {self.term(limit, 1)}"
        return f"set {target} to {value}"

    def shift(self, target: str, sign: str, by: Node) -> str:
        is_depth = self.is_depth(by)
        value = f"{self.you:’s} points below 0" if is_depth else self.value(by)
        return f"add {value} to {target}" if (sign == "+") != is_depth else f"take {value} from {target}"
