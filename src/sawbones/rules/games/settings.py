"""A game's settings, which are its house rules, and what they make of its lines."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from lark import Tree

from sawbones import limits
from sawbones.dice.tree import COMPARISONS
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import formulas
from sawbones.rules.syntax import Mistake, Node, parse, plain_setting, sign_of, words_of

_TRUTHS = {"yes": "1", "no": "0"}


class Setting(NamedTuple):
    name: str
    kind: Literal["yes or no", "choice", "value"]
    default: str  # without quotes, as is the value
    value: str
    help: str
    choices: tuple[str, ...]  # the words that some "if" compares it with, after the default
    is_offered: bool = True  # a later game has not taken it away

    @property
    def options(self) -> tuple[str, ...]:
        """All the values that it can take, or none if it takes a number, dice or a time."""
        return ("no", "yes") if self.kind == "yes or no" else self.choices

    @property
    def example(self) -> str:
        return next((each for each in self.options if each != self.value), self.value)

    @property
    def question(self) -> str:
        return self.help or self.name.replace("_", " ").capitalize()


def choices_in(trees: Sequence[Node]) -> dict[str, list[str]]:
    """By name, the words that something is compared with."""
    found: dict[str, list[str]] = {}
    for left, _, right in (node.children for tree in trees for node in tree.find_data("comparison")):
        if left.data == "name" and right.data == "text":
            found.setdefault(formulas.name_of(left), []).append(_as_choice(words_of(right.children[0])))
    return found


def declare(found: dict[str, Setting], tree: Node, choices: Mapping[str, list[str]]) -> None:
    """Adds a file's settings to those of the games that it starts from. It may give one of theirs a new default.

    With "none", a box or a choice of theirs stays at its default, and is no longer a house rule.
    """
    for name, written, help_ in (node.children for node in tree.find_data("setting")):
        key, text = name.lower(), written.strip()
        setting = found.get(key) or _new(key, text, choices.get(key, []))
        if key in found and setting.options and text.lower() == "none":
            found[key] = setting._replace(is_offered=False)
            continue
        try:
            default = _taken(setting, text)
        except Refusal as refusal:
            raise Mistake(name, str(refusal)) from None
        found[key] = setting._replace(default=default, value=default, help=words_of(help_) if help_ else setting.help)
        if len(found) > limits.GAME_SETTINGS:
            raise Mistake(name, f"There are too many settings: the limit is {limits.GAME_SETTINGS}.")


def change(found: dict[str, Setting], changed: Mapping[str, str]) -> None:
    for name, value in changed.items():
        if name not in found:
            known = f" Its settings are: {', '.join(found)}." if found else " It has none."
            raise Refusal(f'This game has no setting "{name[:40]}".{did_you_mean(name, found) or known}')
        if found[name].is_offered:  # a campaign may hold a value from before it was taken away
            found[name] = found[name]._replace(value=_taken(found[name], value))


def _new(name: str, text: str, choices: list[str]) -> Setting:
    if text.startswith('"'):
        return Setting(name, "choice", "", "", "", tuple(dict.fromkeys([_as_choice(text), *choices])))
    return Setting(name, "yes or no" if plain_setting(text) in _TRUTHS else "value", "", "", "", ())


def _as_choice(text: str) -> str:
    return " ".join(text.strip(" \"'").lower().replace("_", " ").split())


def _taken(setting: Setting, typed: str) -> str:
    value = _as_choice(typed) if setting.kind == "choice" else plain_setting(typed)
    allowed = tuple(_TRUTHS) if setting.kind == "yes or no" else setting.choices
    if not 0 < len(value) <= limits.NAME_TEXT:
        raise Refusal(f"The setting {setting.name} needs a value, of up to {limits.NAME_TEXT} characters.")
    if allowed and value not in allowed:
        raise Refusal(f'The setting {setting.name} cannot be "{value[:40]}". It takes: {", ".join(allowed)}.')
    return value


def put_in(node: Node, settings: Mapping[str, Setting]) -> Node:
    """The expression with each setting's value in place of its name."""
    if not isinstance(node, Tree):
        return node
    name = formulas.name_of(node) if node.data == "name" else ""
    if name not in settings and name not in _TRUTHS:
        return Tree(node.data, [put_in(each, settings) for each in node.children], node.meta)
    value = settings[name].value if name in settings else name
    is_choice = name in settings and settings[name].kind == "choice"
    meaning = parse(f'"{value}"' if is_choice else _TRUTHS.get(value, value), "expression")
    return Tree(meaning.data, meaning.children, node.meta)


def holds(proviso: Node, settings: Mapping[str, Setting]) -> bool:
    """Whether the test of an "if" in a part does."""
    test = put_in(proviso, settings)
    for name in formulas.names_in(test):
        word = formulas.name_of(name)
        raise Mistake(name, f'There is no setting called "{word}".{did_you_mean(word, settings)}')
    return bool(formulas.evaluate(_with_words_compared(test), {}))


def _with_words_compared(test: Node) -> Node:
    if not isinstance(test, Tree):
        return test
    if test.data == "comparison" and test.children[0].data == test.children[2].data == "text":
        left, sign, right = test.children
        differ = _as_choice(str(left.children[0])) != _as_choice(str(right.children[0]))
        return Tree("number", [str(COMPARISONS[sign_of(sign)](differ, 0))], test.meta)
    if test.data == "text":
        raise Mistake(test, 'Compare a choice with words in quotes, like: if critical is "double damage":')
    found = Tree(test.data, list(map(_with_words_compared, test.children)), test.meta)
    formulas.check_is_arithmetic(found)
    return found
