"""The manual's list of every line that a game, a class or a race can have."""

from dataclasses import MISSING, fields
from functools import cache
from inspect import getdoc
from typing import Any

from sawbones.rules.games import values, wording
from sawbones.rules.games.formulas import our_spelling
from sawbones.rules.games.game_rules import PARTS
from sawbones.rules.games.lines import NONE, Kind, kind_of, kinds_of
from sawbones.rules.games.parts.members import OfClass, OfRace, StartingGear
from sawbones.rules.games.parts.monsters import die
from sawbones.rules.library import game_folders, games, in_folder
from sawbones.rules.syntax import parse, plain
from sawbones.text.durations import spell_duration
from sawbones.text.sentences import capital

_PARTS_BY_SORT = {
    "game": PARTS,
    "class": {"characters": OfClass, "kit": StartingGear},
    "race": {"characters": OfRace, "kit": StartingGear},
}
_OF_MEMBERS = {"A class": OfClass, "A race": OfRace, "A class's or a race's kit": StartingGear}
_SHORT = 60  # characters, for an example
_Example = tuple[str, str]  # a line's key and its value


@cache
def lines_markdown() -> str:
    """A section for each part: its docstring's first paragraph, a table of its lines, and then the rest."""
    examples, sections = _examples(), []
    for title, model in ({capital(name): model for name, model in PARTS.items()} | _OF_MEMBERS).items():
        opening, _, notes = (getdoc(model) or "").partition("\n\n")
        kinds = kinds_of(model)
        rows = [_row(kinds[each.name], each, examples.get((model, each.name), [])) for each in fields(model)]
        table = "\n".join(["| Line | Takes | Means | Default | Example |", "|---|---|---|---|---|", *rows])
        sections += [f"## {title}", opening, table, notes]
    return "\n\n".join(filter(None, sections)) + "\n"


def _examples() -> dict[tuple[type, str], list[_Example]]:
    """By part and field, from the built-in files."""
    folders = [folder / below for game in games() for folder in game_folders(game) for below in ("classes", "races")]
    found: dict[tuple[type, str], list[_Example]] = {}
    for file in [*games(), *(each for folder in folders for each in in_folder(folder))]:
        for part in parse(file.text).find_data("part"):
            title = our_spelling(plain(part.children[0]))
            if model := _PARTS_BY_SORT[file.heading.sort].get(title):
                for key, text in (node.children for node in part.iter_subtrees_topdown() if node.data == "entry"):
                    value = file.heading.settings.get(text.strip(), text.strip())
                    if value not in (NONE, "0"):
                        found.setdefault((model, kind_of(model, title, key)[0]), []).append((key, value))
    return found


def _row(kind: Kind, field: Any, examples: list[_Example]) -> str:
    # The first that is short, or else the shortest.
    key, value = min(examples, key=lambda each: max(_SHORT, len("".join(each))), default=("", ""))
    name = f"`{kind.shown.replace('…', 'X')}`" + (f" ({values.takes(kind.read_key)})" if kind.read_key else "")
    if isinstance(kind.words, str):
        meaning = kind.words.partition("|")[0].format(key="X", value="…").replace("….", "…")
    else:  # its words depend on its value
        read = kind.read(values.Written(value, {}))
        meaning = wording.sentence(kind.words, read, value, key.removeprefix(kind.key), {})
    takes = capital(values.takes(kind.read))
    cells = [name, takes, meaning or "See below.", _default(kind, field), key and f"`{key}: {value}`"]
    return "| " + " | ".join(each.replace("|", r"\|") for each in cells) + " |"


def _default(kind: Kind, field: Any) -> str:
    """Empty if a game does without."""
    default = field.default
    if default is MISSING:
        return "" if kind.read_key else "It is needed"
    if isinstance(default, bool):
        return "yes" if default else "no"
    if not default:
        return ""
    if kind.read is values.time:
        return spell_duration(default)
    if kind.read is die:
        return f"d{default}"
    return ", ".join(default) if isinstance(default, tuple) else str(default)
