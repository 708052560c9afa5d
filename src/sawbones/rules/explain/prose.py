"""A whole rule in plain words and tables, for a player who has never seen the language."""

import math

from sawbones.rules import games, library
from sawbones.rules.explain import class_prose, lets, wording
from sawbones.rules.explain.lines import Line, joined
from sawbones.rules.explain.modifiers import in_words
from sawbones.rules.explain.phrases import BOLD, Subject, capital
from sawbones.rules.explain.steps import Steps
from sawbones.rules.explain.titles import heading
from sawbones.rules.games import declarations, finding, in_play, stats
from sawbones.rules.language import conditions
from sawbones.rules.language.outline import outline
from sawbones.rules.programs import program_of
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import Node, parse, plain_name, sign_of, words_of
from sawbones.rules.terms import ABILITIES, FIXED_STATS, KIT
from sawbones.text.sentences import listed, signed

_TRIGGERS = {
    "hit": "you are hit",
    "struck": "a blow is about to land on you",
    "attacked": "a foe is about to roll to hit you",
    "attacking": "you attack with a weapon",
    "casting": "you cast a spell, or use a power or an item on foes",
    "giver falls": "whoever gave it is dead, cannot act or has left the fight",
    "healed": "magic heals you",
    "resting": "you have rested a day",
    "own go": "your go comes",
    "round ends": "a round ends",
    "fight starts": "a fight starts",
    "fight ends": "the fight ends",
    "time runs out": "its time runs out",
}
_FLAGS = {"helpless": "you cannot act", "lasting": "permanent", "disabling": "that part is out of use"}
_FLAGS |= {"secret": "the referee keeps it secret", "magical": "it can be dispelled"}
_WHOM = {
    "itself": "on oneself",
    "one foe": "on one foe",
    "one friend": "on one friend",
    "hit": "on each hit",
    "an attacker": "on whoever is about to attack it",
    "whoever hits it": "on whoever hits it in melee",
    "its victim's friends": "after each hit on one whom it can affect, on all their friends",
    "its victim": "on whoever it has hit and holds, each round, in place of its attacks",
}
_HABITS = {
    "first go": "always used on the first go",
    "free": "besides any attacks",
    "focus": "kept up by a check in each round, and when hurt",
    "by hand": "",
    "by surprise": "only while its foes are surprised",
    "even dead": "even on the dead",
}
_ON_ONE = ("itself", "one foe", "one friend", "hit")
_LEFT_AT = {"<": "below {}", "<=": "at {} or less", "=": "at exactly {}", ">": "above {}", ">=": "at {} or more"}
_LASTS = {"fall": " at each new fall", "fight": " in each fight"}
_ACTIONS, _HAPPENS = "What it does", "What happens"


def in_plain_words(rule: Rule) -> dict[str, list[Line]]:
    """Sections by title. Whatever the settings switch off is left out."""
    if rule.heading.sort == library.GAME:
        return _of_game(games.rules_of(finding.whole(rule, None, rule.extras)))
    program_of(rule)
    declared = outline(rule.text, dict(rule.settings))
    trial = _Prose(declared)
    trial.sections()
    # Only now is it known which conditions nobody can gain, and so need not lose.
    sections = _Prose(declared, declared.all("condition").keys() - trial.mentioned).sections()
    if paragraphs := wording.told(trial, parse(declared.source)):
        sections = _Prose(declared).beside(paragraphs, trial)
    for extra in rule.extras:
        lines = [line for each in in_plain_words(extra).values() for line in each]
        sections[f"Extra rule: {extra.heading.title}"] = lines
    if rule.heading.sort in library.CALLINGS:
        return {title: list(map(Line, lines)) for title, lines in class_prose.sentences(rule).items()} | sections
    return sections


def _of_game(game: games.GameRules) -> dict[str, list[Line]]:
    found = {capital(part): [Line(each.removesuffix(".")) for each in lines] for part, lines in game.in_words.items()}
    if power := declarations.power(game):
        with library.playing(game.file):
            sections = in_plain_words(power)
        if played_for_rolls := len(declarations.steps(game)):  # the lines for natural rolls have told of those
            del sections[_ACTIONS][-played_for_rolls:]
        found |= {f"For everybody: {title.lower()}": lines for title, lines in sections.items() if lines}
    if game.settings:
        found["House rules"] = [Line(f"{each.question}: {each.value}") for each in game.settings.values()]
    return found


def as_text(rule: Rule) -> str:
    def written(line: Line, depth: int) -> list[str]:
        own, under = line.as_shown()
        return ["  " * depth + own.replace(BOLD, ""), *(text for each in under for text in written(each, depth + 1))]

    found = [heading(rule).title, *heading(rule).about]
    for title, lines in in_plain_words(rule).items():
        found += ["", title, *(text for line in lines for text in written(line, 1))]
    return "\n".join(found) + "\n"


class _Prose(Steps):
    within = ""  # the condition whose triggers are being told

    def sections(self) -> dict[str, list[Line]]:
        rule = self.rule
        actions = [self.action(each) for each in rule.actions if not self.is_off(each)]
        if rule.sort == "library":
            self.mentioned |= rule.all("condition").keys()
        treatments = (self.treatment(name, node) for name, node in rule.treatments.items())
        happens = self.always() + self.handlers(rule.handlers)
        return self.with_declarations(actions, happens, [], [line for line in treatments if line])

    def beside(self, paragraphs: list[str], whole: "_Prose") -> dict[str, list[Line]]:
        """The author's words, and then only the tables, with what those name."""
        self.mentioned |= whole.mentioned & self.rule.all("table").keys()
        tables = []
        for node in sorted(whole.lookups, key=lambda each: each.meta.line):
            handlers = (each for each in self.rule.handlers if node in each.iter_subtrees())
            self.down_until = next(map(self.last_line_down, handlers), 0)
            labels = [node.children[1], *(each.children[2] for each in node.children[0].find_data("dice"))]
            table = self.step(node)[0]
            table.text = next((f"{BOLD}{words_of(each)}{BOLD}: " for each in labels if each), "") + table.text
            tables.append(table)
        self.down_until = 0
        return self.with_declarations([], [Line(each, is_typed=True) for each in paragraphs], tables, [])

    def with_declarations(
        self, actions: list[Line], happens: list[Line], tables: list[Line], treatments: list[Line]
    ) -> dict[str, list[Line]]:
        rule = self.rule
        told: dict[str, Line | None] = {}
        while waiting := sorted(self.mentioned & rule.names.keys() - told.keys()):
            told |= {name: self.declaration(name, rule.names[name]) for name in waiting}

        def all_(*sorts: str) -> list[Line]:
            return [line for name in rule.all(*sorts) if (line := told.get(name))]

        borrowed = [line for name in rule.borrowed if name in self.gained and (line := told.get(name))]
        losses = [Line(self.places(node), [Line(self.effects(node))]) for node in rule.withouts]
        found = {
            _ACTIONS: actions,
            _HAPPENS: happens + all_("steps"),
            "Tables": tables + all_("table"),
            "Conditions": all_("condition") + borrowed,
            "With a part out of use": losses,
            "Treatments": treatments,
            "Scores and counts": all_("stat", "counter", "define"),
        }
        return {title: lines for title, lines in found.items() if lines}

    def always(self) -> list[Line]:
        rule, found = self.rule, []
        if rule.immunities:
            found.append(Line(f"you are immune to {listed(map(rule.fixed, rule.immunities))}"))
        if innate := conditions.innate(rule):
            found.append(Line(f"always: {in_words(innate, '; ')}"))
        return found

    def is_off(self, action: Node) -> bool:
        only, _, each = action.children[-3:]
        return bool(only and each) and self.known(only.children[0]) is False

    def action(self, node: Node) -> Line:
        """Told to its target, who is "you"."""
        title, whom, *habits, only, once, each = node.children
        target = plain_name(whom.children[0])
        first, steps = (part.children[0] if part else None for part in (once, each))
        # A value that several targets share is used more than once.
        later = [steps] * (1 if target in _ON_ONE else 2) if steps else []
        self.inlined = lets.needless(self, first.children, later, False) if first else {}
        # As in a body, the last comes first.
        lines = self.body(steps) if steps else []
        before = self.of_the_user(first, target == "itself", later) if first else []
        self.inlined = {}
        if before and lines and target not in _ON_ONE:
            lines = [Line("first", before), Line("then, to you if you are affected", lines)]
        else:
            lines = joined(before + lines)
        if only and self.known(only.children[0]) is None:
            lines.insert(0, Line(self.guard(only.children[0])))
        if not lines and "friend" in " ".join(filter(None, whom.children)).lower():
            lines = [Line("it ends any condition of yours that it is a cure for")]
        how = "; ".join(filter(None, [self.whom(*whom.children), *map(self.habit, habits)]))
        name = words_of(title) if title else self.rule.title
        return Line(f"{BOLD}{name}{BOLD}, {how}", lines or [Line("the referee says what happens")])

    def guard(self, test: Node) -> str:
        """A run of denials reads better turned round."""
        terms = self.terms(test, True, "and")
        if any(holds for _, holds in terms):
            return f"it can affect you only if {self.test(test)}"
        return f"it does not affect you if {self.test(test, False)}"

    def of_the_user(self, body: Node, is_reader: bool, later: list[Node]) -> list[Line]:
        self.you = Subject("you" if is_reader else "the caster" if self.rule.sort == "spell" else "the user")
        lines = self.body(body, later)
        self.you = Subject()
        return lines

    def whom(self, first: Node, second: Node) -> str:
        if first.type != "WHOM":
            return f"on {second.lower()} in an area"
        weapon = self.rule.fixed(second) if second else ""
        return _WHOM.get(plain_name(first), f"on {first.lower()}") + (weapon and f" (with a {weapon})")

    def habit(self, node: Node) -> str:
        first = node.children[0]
        if node.data == "uses_limit":
            count, span = self.rule.whole_number(first), node.children[1].split()[-1].lower()
            return f"{'once' if count == 1 else f'{count} times'} a {span}" if count else ""
        if node.data == "together":
            return f"it takes the go of {self.rule.fixed(first)} of them"
        if node.data == "cast_with":
            return f"cast with {first} at difficulty {self.rule.fixed(node.children[1])}, and spent only by a failure"
        if node.data == "counted_as":
            return f"it counts as a use of {words_of(first)}"
        if node.data == "chance":
            return f"used on a {self.rule.fixed(first)} chance each go"
        return _HABITS.get(plain_name(first), first.lower())

    def declaration(self, name: str, node: Node) -> Line | None:
        first, *rest = node.children
        if source := self.rule.borrowed.get(name):
            lender = _Prose(outline(source.text, {}))
            lender.giver = self.giver
            return lender.declaration(name, node)
        if node.data == "condition":
            effects = self.effects(node)
            self.within = name
            triggers = self.handlers([each for each in rest[1:] if each.data != "effect"])
            self.within = ""
            return Line(self.label(name) + (effects and f" ({effects})"), triggers) if effects or triggers else None
        if node.data == "setting":
            return None
        if node.data == "steps":
            return Line(f"the steps of {self.heading(first)}", self.body(rest[0]))
        if node.data == "table":
            return self.rows(f"{self.heading(first)}: ", rest[0], rest[2])
        if node.data == "define":
            return Line(f"{self.heading(first)} is {self.value(rest[0])}")
        if node.data == "counter":
            return Line(f"{self.heading(first)}: a count that starts at 0{_LASTS.get(rest[0].lower().split()[-1], '')}")
        own, *others = first.children
        if own in (*ABILITIES, *FIXED_STATS, *in_play().scores.names, *stats.fixed()):
            return None
        sources = [*others, self.value(rest[0]).replace("your ", "") if rest[0] else "3d6"]
        return Line(f"{self.heading(own)}: if you have no such score, use {', or else '.join(sources)}")

    def places(self, node: Node) -> str:
        return ", ".join(words_of(child) for child in node.children if isinstance(child, str))

    def effects(self, node: Node) -> str:
        kind = conditions.kind("", "", conditions.effects_in(node), self.rule)
        flags = [words for flag, words in _FLAGS.items() if getattr(kind, flag)]
        return "; ".join(filter(None, [*flags, in_words(kind.modifiers, "; ")]))

    def treatment(self, name: str, node: Node) -> Line | None:
        """Only one of which there is more to say than its name."""
        if name == KIT and KIT not in self.rule.source.lower():
            return None
        traits = []
        for trait in node.children[1:]:
            given = trait.children[0] if trait.children else None
            match trait.data:
                case "takes":
                    traits.append(f"takes {self.value(given)}")
                case "needs":
                    traits.append(f"only if {self.test(given)}")
                case "uses":
                    traits.append(f"takes one use of the {words_of(given)}")
                case "counts_as":
                    traits.append(f"counts as {words_of(given)}")
        return Line(f"{BOLD}{name}{BOLD}: {'; '.join(traits)}") if traits else None

    def handlers(self, nodes: list[Node]) -> list[Line]:
        found: list[Line] = []
        endings = []
        for node in nodes:
            if node.data == "barrier":
                found.append(Line(f"no blow in melee can be aimed at you if {self.test(node.children[0])}"))
                continue
            test, body = node.children[-2:]
            if test and self.known(test) is False:
                continue
            when = self.occasion(node)
            self.down_until = self.last_line_down(node)
            lines = self.body(body) or [Line("nothing happens")]
            self.down_until = 0
            step, *more = body.children
            if not more and step.data == "lose" and step.children[0].lower() == self.within:
                endings.append(when)
            elif found and found[-1].lines == lines and not test and node.children[0].data == "triggers":
                found[-1].text += f", or {when}"
            else:
                found.append(Line(when, lines))
        return found + [Line(f"it ends {', or '.join(endings)}")] * bool(endings)

    def occasion(self, node: Node) -> str:
        first, test = node.children[0], node.children[-2]
        terms = self.terms(test, True, "and") if test else []
        if node.data == "watch":
            return f"as soon as {self.test(test) if terms else 'anything happens'}"
        if first.data == "period":
            (span,) = first.children
            every = f"every {span if isinstance(span, str) else self.value(span)}"
            return f"{every} while {self.test(test)}" if terms else every
        words = [each.children[0] for each in first.children]
        given = " or ".join(words_of(each) for each in words if each.type == "STRING")
        events = [f"you get {given}"] * bool(given)
        events += [_TRIGGERS[plain_name(each).removeprefix("its ")] for each in words if each.type != "STRING"]
        if events == [_TRIGGERS["hit"]] and terms and (limit := self.limit_on_hp(*terms[0])):
            events = [f"a blow leaves you {_LEFT_AT[limit[0]].format(f'{signed(limit[1])} hit points')}"]
            del terms[0]
        tested = self.joined(terms, "and")
        return f"when {' or '.join(events)}{tested and f', if {tested}'}"

    def limit_on_hp(self, test: Node, holds: bool) -> tuple[str, int] | None:
        if test.data != "comparison" or self.key(test.children[0]) != "hp":
            return None
        sign, number = sign_of(test.children[1], holds), self.constant(test.children[2])
        return (sign, number) if sign in _LEFT_AT and isinstance(number, int) else None

    def last_line_down(self, handler: Node) -> float:
        """How far into a trigger's steps its guard makes sure that hit points are 0 or less."""
        test, body = handler.children[-2:]
        limits = (self.limit_on_hp(*term) for term in (self.terms(test, True, "and") if test else []))
        if not any(limit and ">" not in limit[0] and limit[1] <= 0 for limit in limits):
            return 0
        changes = [each for each in body.find_data("assign") if plain_name(each.children[0]) == "hp"]
        changes = [each for each in changes if each.children[1] != "-=" and self.constant(each.children[2]) != 0]
        return min((each.meta.line for each in (*changes, *body.find_data("use"))), default=math.inf)
