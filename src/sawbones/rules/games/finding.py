"""Finds a game by its name, its title or its path, with the games that it starts from."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sawbones import files, limits
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import library
from sawbones.rules.games.game_rules import rules_of
from sawbones.rules.rule import Rule
from sawbones.rules.syntax import RuleError

_FOLDERS = ("classes", "races")


def known() -> list[Rule]:
    """The built-in games, the one in play and the data folder's. A built-in name always means the built-in game."""
    found: dict[str, Rule] = {}
    held = library.game()
    for each in (*library.games(), *library.in_folder(), *held.extras, held):
        if each.heading.sort == library.GAME:
            found.setdefault(each.name.lower(), Rule(each.name, each.text))
    return list(found.values())


def titles() -> dict[str, str]:
    """Of the known games, by name, for a list to choose from."""
    return {each.name: each.heading.title + f" (your file {each.name})" * (not is_built_in(each)) for each in known()}


def find(name: str | Path, settings: Mapping[str, object] | None = None, folder: Path | None = Path()) -> Rule:
    """Checked, and ready to play. A path counts from `folder`; with None, no path is read."""
    file, beside = _file(str(name).strip(), folder, known())
    return with_settings(whole(file, beside), settings or {})


def files_beside(name: str | Path, folder: Path | None = Path()) -> list[Rule]:
    """Of a game that is named by its path: the classes, races, death rules and so on that lie there."""
    home = _file(str(name).strip(), folder, known())[1]
    found = (each for below in ("", *_FOLDERS) if home for each in library.in_folder(home / below))
    return [each for each in found if each.heading.sort != library.GAME]


def games_beside(file: Path) -> list[Path]:
    """Those that have it among their `files_beside`."""
    folder = file.resolve().parent
    homes = [folder, folder.parent] if folder.name in _FOLDERS else [folder]
    found = ((home, each) for home in homes for each in library.in_folder(home))
    return [home / f"{each.name}.rule" for home, each in found if each.heading.sort == library.GAME]


def read(name: str) -> Rule:
    """Unchecked, and alone."""
    return _file(name.strip(), Path(), known())[0]


def named(name: str, among: list[Rule]) -> Rule | None:
    """By its file's name, or else by its title."""
    found = [each for each in among if library.key(each.name) == library.key(name)]
    found += [each for each in among if library.key(each.heading.title) == library.key(name)]
    return next(iter(found), None)


def whole(file: Rule, folder: Path | None = None, others: Iterable[Rule] = ()) -> Rule:
    """With the games that it starts from as its extras, the oldest first. They are sought first among `others`."""
    chain, among = [replace(file, extras=())], [*library.games(), file, *others, *known()]
    while parent := chain[0].heading.starts_from:
        found = _file(parent, folder, among)[0]
        chain.insert(0, Rule(found.name, found.text))
        if len(chain) > limits.GAMES_STARTED_FROM + 1:
            raise Refusal(
                f"{file.name} starts from itself, or through more than {limits.GAMES_STARTED_FROM} other games."
            )
    return replace(file, extras=tuple(chain[:-1]))


def _file(name: str, folder: Path | None, among: list[Rule]) -> tuple[Rule, Path | None]:
    """With the folder that it was read from, if it was named by its path."""
    if found := named(name, among):
        return found, None
    for path in (folder / name, folder / f"{name}.rule") if folder and name else ():
        if path.is_file():
            found = Rule(path.stem, files.read_text(path, 4 * limits.RULE_TEXT))
            if found.heading.sort != library.GAME:
                raise Refusal(f'{path.name} is not a game. A game\'s file starts: game "Its name"')
            return found, path.parent
    if setting := rules_of(library.game()).settings.get(name.lower().partition(" ")[0]):
        raise Refusal(f"{setting.name} is a house rule. Set it like this: {setting.name}={setting.example}")
    names = list(dict.fromkeys(each.name for each in among))
    hint = did_you_mean(name, names) or f" The games are: {', '.join(names)}."
    raise Refusal(f'There is no game or game file called "{name[:80]}".{hint}')


def with_settings(game: Rule, settings: Mapping[str, object]) -> Rule:
    """Refuses any that it does not have or cannot take. One that is back at its default is not kept."""
    given = {name.lower().replace("-", "_"): str(value) for name, value in settings.items()}
    try:
        found = rules_of(replace(game, settings=tuple(sorted((dict(game.settings) | given).items())))).settings
    except RuleError as error:
        rules_of(game)  # a mistake in the file itself is shown at its line
        typed = ", ".join(f"{name} = {value[:40]}" for name, value in given.items())
        raise Refusal(f"{game.heading.title} cannot be played with {typed}. {error.problem}") from None
    kept = sorted((each.name, each.value) for each in found.values() if each.value != each.default)
    return replace(game, settings=tuple(kept))


def changed(present: Rule, chosen: Rule | None, settings: Mapping[str, object]) -> Rule:
    """The present game with other settings, or another game. That keeps the house rules which mean the same in it."""
    if chosen is None:
        return with_settings(present, settings)
    before, after = rules_of(present).settings, rules_of(chosen).settings
    for name, value in present.settings if _are_related(present, chosen) else ():
        if name in after and after[name].default == before[name].default:
            with suppress(Refusal):  # the new file no longer has that choice
                chosen = with_settings(chosen, {name: value})
    return with_settings(chosen, settings)


def _are_related(one: Rule, other: Rule) -> bool:
    return (*one.extras, one)[0].name.lower() == (*other.extras, other)[0].name.lower()


def share_creatures(one: Rule, other: Rule) -> bool:
    """Whether creatures that were made for one have the numbers that the other asks for."""
    numbers = [(set(each.scores.names), set(each.saves.names)) for each in (rules_of(one), rules_of(other))]
    return _are_related(one, other) and numbers[0] == numbers[1]


def is_built_in(game: Rule) -> bool:
    return Rule(game.name, game.text) in library.games()


def to_store(game: Rule) -> Rule:
    """Without the text of a built-in file, which goes with this release's classes, spells and code."""
    text = "" if is_built_in(game) else game.text
    return replace(game, text=text, extras=tuple(map(to_store, game.extras)))


def restored(stored: Rule) -> Rule:
    text = stored.text or _file(stored.name, None, library.games())[0].text
    return replace(stored, text=text, extras=tuple(map(restored, stored.extras)))
