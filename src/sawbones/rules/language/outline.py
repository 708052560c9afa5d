"""A rule's declarations, by name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from lark import Token

from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import library
from sawbones.rules.games import GameRules, in_play, stats
from sawbones.rules.games.parts.scores import StandIn
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import Mistake, Node, parse, plain, plain_setting, tidy, words_of
from sawbones.rules.terms import ABILITIES, FIRST_AID, KIT, SAVES

PLAIN_VALUES = ("hp", "damage", "critical", "place", "yes", "no")
_WITH_PARTS = ("game", "class", "race")

_TREATMENTS = f'treatment "{FIRST_AID}"\ntreatment "{KIT}", uses "{KIT}", counts as "{FIRST_AID}"\n'


@dataclass
class Outline:
    source: str
    title: str = ""
    sort: str = ""  # the first word of the file
    about: list[str] = field(default_factory=list)
    names: dict[str, Node] = field(default_factory=dict)  # the declaration of each lower-case name
    treatments: dict[str, Node] = field(default_factory=dict)
    withouts: list[Node] = field(default_factory=list)
    handlers: list[Node] = field(default_factory=list)
    actions: list[Node] = field(default_factory=list)
    always: list[Node] = field(default_factory=list)  # effects
    meanings: dict[str, Node] = field(default_factory=dict)  # of its own words for effects
    immunities: list[Node] = field(default_factory=list)
    resistances: list[Node] = field(default_factory=list)
    borrowed: dict[str, Rule] = field(default_factory=dict)  # conditions from the library, each with its file
    settings: dict[str, str] = field(default_factory=dict)  # the value in force, as text
    scores: dict[str, Node] = field(default_factory=dict)  # the game's declaration of each of its own
    scaled: dict[str, str] = field(default_factory=dict)  # the ability that a name means, if it is not a score as it is
    dangers: dict[str, str] = field(default_factory=dict)  # by names such as "death_save", if no number is kept for it

    def all(self, *sorts: str) -> dict[str, Node]:
        return {name: node for name, node in self.names.items() if node.data in sorts and name not in self.borrowed}

    def find(self, name: Node, *sorts: str) -> Node:
        known = {each: node for each, node in self.names.items() if node.data in sorts}
        if name.lower() not in known:
            hint = did_you_mean(name, known) or f' Declare it on a line that starts "{sorts[0]} {name}".'
            raise Mistake(name, f'There is no {sorts[0]} called "{name}".{hint}')
        return known[name.lower()]

    def treatment(self, string: Node) -> str:
        name = words_of(string).lower()
        if name not in self.treatments:
            hint = did_you_mean(name, self.treatments) or f" Declare it on a line of its own: treatment {string}"
            raise Mistake(string, f"There is no treatment called {string}.{hint}")
        return name

    def fixed(self, token: Node) -> str:
        """What is written, or the value of the setting that is named, without quotes."""
        if token.type in ("NAME", "SETTING"):
            self.find(token, "setting")
            return self.settings[token.lower()].strip('"')
        return words_of(token) if token.type == "STRING" else str(token)

    def whole_number(self, token: Node) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,6}", text := self.fixed(token)):
            raise Mistake(token, f'This must be a plain whole number, and not "{text}".')
        return int(text)

    def amount(self, token: Node) -> int:
        """A sign, and then a number or a setting."""
        size = token[1:].strip(" %")
        number = int(size) if size.isdigit() else self.whole_number(Token.new_borrow_pos("NAME", size, token))
        return -number if token[0] == "-" else number

    def quote(self, node: Node) -> str:
        return self.source[node.meta.start_pos : node.meta.end_pos]


def outline(text: str, settings: Mapping[str, str]) -> Outline:
    rule = Outline(tidy(text))
    game = in_play()
    _declare_all(rule, _every_rule(game))
    rule.scores = {name: rule.names[name.lower()] for name in game.scores.names}
    _name_saves(rule, game)
    _declare_all(rule, text)
    _stand_in(rule, game.scores.stand_ins)
    if not rule.title:
        raise Mistake(None, 'A rule starts with its name, like: rule "Our death rule"')
    rule.settings = {name: node.children[1].strip() for name, node in rule.all("setting").items()}
    for name, value in settings.items():
        key = name.lower().replace("-", "_")
        if key not in rule.settings:
            known = f" Its settings are: {', '.join(rule.settings)}." if rule.settings else " It has none."
            raise Refusal(f'"{rule.title}" has no setting "{name}".{did_you_mean(name, rule.settings) or known}')
        is_text = rule.settings[key].startswith('"')
        rule.settings[key] = '"{}"'.format(value.strip(' "').lower()) if is_text else plain_setting(value)
    _borrow(rule, text)
    return rule


@lru_cache(maxsize=32)
def _every_rule(game: GameRules) -> str:
    defaults: dict[str, object] = dict.fromkeys(ABILITIES, "3d6") | dict.fromkeys(game.scores.names, game.scores.rolled)
    defaults |= {stats.of_save(danger): 0 for danger in SAVES} | stats.fixed()
    lines = {name.lower(): f"stat {name} default {value}\n" for name, value in defaults.items() if name.isidentifier()}
    return "".join(lines.values()) + _TREATMENTS


def _declare_all(rule: Outline, text: str) -> None:
    seen: set[str] = set()
    for node in parse(text).children:
        _declare(rule, node, seen)


def _name_saves(rule: Outline, game: GameRules) -> None:
    """In any game, "death_save" is the number of whatever is rolled against death."""
    for danger in (each for each in SAVES if each not in game.saves.names):
        if (column := game.saves.meeting(danger).lower()) in game.saves.names:
            rule.names[stats.of_save(danger)] = rule.names[stats.of_save(column)]
        else:
            rule.dangers[stats.of_save(danger)] = danger


def _stand_in(rule: Outline, stand_ins: Mapping[str, StandIn]) -> None:
    """A stat that is one of the language's abilities, by any of its names, is whatever the game has in its place."""
    for name, node in rule.all("stat").items():
        ability = next((each.upper() for each in node.children[0].children if each.upper() in stand_ins), "")
        if ability and stand_ins[ability].is_scaled:
            rule.scaled[name] = ability
        elif ability and stand_ins[ability].score != ability:
            rule.names[name] = rule.scores[stand_ins[ability].score]


@lru_cache(maxsize=1024)
def named_by(text: str, *sorts: str, place: int = 0) -> frozenset[str]:
    """The name at one place in each node of these sorts. Kept, since a rule is linked anew with every power."""
    return frozenset(node.children[place].lower() for node in parse(text).iter_subtrees_topdown() if node.data in sorts)


def _borrow(rule: Outline, text: str) -> None:
    """A condition that the file names and does not declare comes from the library, so it is the same on everyone."""
    named = (named_by(text, "gain", "lose") | named_by(text, "name", place=1)) - named_by(text, "let")
    for name in sorted(named - rule.names.keys() - set(PLAIN_VALUES)):
        if source := library.find(name, "library"):
            for node in parse(source.text).find_data("condition"):
                if node.children[0].lower() == name:
                    rule.names[name], rule.borrowed[name] = node, source


def _declare(rule: Outline, node: Node, seen: set[str]) -> None:
    first = node.children[0]
    if node.data == "title":
        rule.sort, rule.title = first.lower(), words_of(node.children[1])
    elif node.data == "about":
        rule.about.append(words_of(first))
    elif node.data == "action":
        rule.actions.append(node)
    elif node.data == "always":
        rule.always += node.children
    elif node.data == "meaning":
        rule.meanings[plain(first)] = node
    elif node.data == "immunity":
        rule.immunities += node.children
    elif node.data == "resistance":
        rule.resistances.append(node)
    elif node.data in ("heading", "wording"):
        pass
    elif node.data == "part":
        if rule.sort not in _WITH_PARTS:
            raise Mistake(first, f'"{plain(first)}:" belongs in a game or a class, which starts like: game "Its name"')
    elif node.data == "without":
        rule.withouts.append(node)
    elif node.data in ("handler", "watch"):
        rule.handlers.append(node)
    else:
        for name in first.children if node.data == "stat" else [first]:
            key = name.lower()
            if key in seen or key in PLAIN_VALUES or (key in rule.names and node.data != "stat"):
                raise Mistake(name, f"The name {name} is already taken. Choose another.")
            seen.add(key)
            if node.data == "treatment":
                rule.treatments[words_of(key)] = node
            else:
                rule.names[key] = node
