"""The rules that a page can name, and saving the referee's own. A name is never taken as a path."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from threading import Lock

from sawbones import files, limits
from sawbones.campaign.game import Game
from sawbones.campaign.state import PARTY, KeptRule
from sawbones.combat.stats import classes
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import Rule, games, library, rule_files
from sawbones.rules.explain.titles import with_names_if_alike
from sawbones.rules.games import finding
from sawbones.rules.headings import read_heading
from sawbones.rules.loading import read_rule
from sawbones.rules.rule import BUILT_IN, own_rules_folder
from sawbones.web.lab import game_files, power_files

SIDE = "side:"  # before a side's name: its rule as the campaign plays it, settings and all
NEW = "new:"  # the text that a new rule starts as
_SORTS = {"extra": "Extra rules", "power": "Powers", "spell": "Spells", "item": "Items", "library": "Conditions"}
_SAVING = Lock()


class RuleLibrary:
    """Reads the campaign once, and does not hold it."""

    def __init__(self, game: Game) -> None:
        self.files = rule_files()
        # The referee's own files that are not death rules. A built-in one is named with its sort: "power:poison".
        self.held, self.game = game.kept_files, game.game_file
        self.house_rules = list(games.rules_of(self.game).settings.values())
        chain = (Rule(each.name, each.text) for each in (*self.game.extras, self.game))
        own_games = [each for each in chain if not finding.is_built_in(each)]
        own = [*sorted(self.held, key=lambda each: each.name), *own_games, *library.in_folder()]
        self.others = {each.name.lower(): each for each in own if each.heading.sort != "rule"}
        self.at_hand = game.files | library.offers()
        self.round_seconds = game.table.options.round_seconds
        self.sides = {SIDE + name: game.rule(side.rule) for name, side in game.table.sides.items()}
        kept = [*map(game.rule, game.all("rule/", KeptRule)), *self.sides.values()]
        self.kept = {rule.name.lower(): rule for rule in kept if rule.name.lower() not in self.files}

    def find(self, name: str) -> Rule:
        """Unchecked, so that a rule with a mistake can be opened and mended."""
        key = name.strip().lower()
        if key == NEW:
            from sawbones.builder import design, writing

            return Rule("our-rule", writing.write_unchecked(design.starter()))
        if key in self.files:
            return read_rule(key)
        sort, _, rest = key.partition(":")
        if key == NEW + library.GAME:
            return game_files.starter(self.game)
        if sort == library.GAME and (rule := finding.named(rest, library.games())):
            return game_files.copy_of(rule)
        if key.startswith(NEW) and rest in power_files.SORTS:
            return power_files.starter(rest)
        if (sort in _SORTS or sort in library.CALLINGS) and (rule := library.of_sort(sort).get(rest)):
            return rule
        if rule := (self.kept | self.others | self.sides).get(key):
            return rule
        raise Refusal(f'There is no rule called "{name[:80]}".{did_you_mean(key[:80], [*self.files, *self.kept])}')

    def is_own(self, name: str) -> bool:
        return self.files[name].parent != BUILT_IN if name in self.files else name in self.others

    def usual(self) -> str:
        """The party's rule, by its plain name if that means the same."""
        rule = self.sides[SIDE + PARTY]
        try:
            return rule.name.lower() if self.find(rule.name) == rule else SIDE + PARTY
        except Refusal:
            return SIDE + PARTY

    def version(self, name: str) -> str:
        """Of a side's rule with its settings. Any other name goes on meaning the same rule, and has none."""
        return version_of(repr(self.sides[name]))[:6] if name in self.sides else ""

    def house_version(self) -> str:
        """Changes when a side's rule does, or the length of a round, or the game."""
        return version_of(repr((self.sides, self.round_seconds, self.game)))

    def built_in(self) -> list[Rule]:
        return [self.find(name) for name in self.files if not self.is_own(name)]

    def groups(self) -> dict[str, dict[str, str]]:
        """For a list to choose from: each name with its label."""
        played = {
            key: f"{rule.heading.title or rule.name}, as played by {key.removeprefix(SIDE)}"
            for key, rule in self.sides.items()
        }
        titles = self._titles()
        found = {
            "Built in": {name: titles[name] for name in titles if name in self.files and not self.is_own(name)},
            "Your own": {name: titles[name] for name in titles if name in self.files and self.is_own(name)},
            "In this campaign": played | {name: titles[name] for name in self.kept},
        }
        return {title: names for title, names in found.items() if names}

    def _titles(self) -> dict[str, str]:
        """In alphabetical order. The referee's own shows its name too, if another rule has its title."""
        titles = {name: name for name in (*self.files, *self.kept)}
        for name in titles:
            with suppress(Refusal):  # a file that cannot be read keeps its name
                titles[name] = self.find(name).heading.title or name
        distinct = with_names_if_alike([(title, name) for name, title in titles.items()])
        for name, title in zip(titles, distinct, strict=True):
            if name in self.kept or self.is_own(name):
                titles[name] = title
        return dict(sorted(titles.items(), key=lambda pair: pair[1].lower()))

    def death_rules(self) -> dict[str, str]:
        """Each name with its title, the party's first."""
        groups = self.groups()
        labels = {name: label for group in groups.values() for name, label in group.items()}
        return {name: labels[name] for name in (self.usual(), *groups.get("Your own", ()), *groups["Built in"])}

    def callings(self, sort: str) -> dict[str, str]:
        """The classes or the races that can be opened, each with its title."""
        built_in = {each.name: each for each in classes.files(sort).values() if each not in self.at_hand}
        own = {name: each for name, each in self.others.items() if each.heading.sort == sort}
        found = own | {f"{sort}:{name}": each for name, each in built_in.items()}
        return {name: each.heading.title for name, each in found.items()}

    def other_groups(self) -> dict[str, dict[str, str]]:
        """The same for the files that are not death rules, with the referee's own first."""
        own_games = {
            name: each.heading.title for name, each in self.others.items() if each.heading.sort == library.GAME
        }
        found = {"Your own powers, spells and more": {name: name for name in self.others if name not in own_games}}
        found["Games"] = own_games | {f"{library.GAME}:{each.name}": each.heading.title for each in library.games()}
        for sort, title in _SORTS.items():
            files_ = library.of_sort(sort).items()
            found[title] = {f"{sort}:{name}": each.heading.title for name, each in files_ if each not in self.at_hand}
        for sort, title in (("class", "Classes"), ("race", "Races")):
            found[title] = {name: label for name, label in self.callings(sort).items() if name not in self.others}
        return {title: names for title, names in found.items() if names}


class NameTaken(Refusal):
    """The referee is asked whether to replace what has it."""

    def __init__(self, question: str, version: str) -> None:
        super().__init__(f"{question} Replace it, or choose another name.")
        self.version = version


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def own_path(typed: str) -> Path:
    own = {each.name.lower(): own_rules_folder() / f"{each.name}.rule" for each in library.in_folder()}
    known = own | rule_files()
    name = "-".join(typed.lower().split())
    path = known.get(typed.strip().lower()) or known.get(name)
    if path and path.parent == BUILT_IN:
        raise Refusal(f"“{name}” is a built-in rule. Give yours another name, such as our-{name}.")
    if not path and any(each.name == name for each in library.games()):
        raise Refusal(f"“{name}” is a built-in game. Give yours another name, such as our-{name}.")
    if not path and not re.fullmatch(r"[^\W_][\w-]{0,49}", name):
        raise Refusal("A rule's name has up to 50 letters, digits and hyphens, and no dot or slash.")
    # Windows keeps these for devices, and the table's `rule` command keeps "side".
    if not path and re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d|side", name):
        raise Refusal(f"A rule cannot be called “{name}”. Choose a longer name, such as our-{name}.")
    return path or own_rules_folder() / f"{name}.rule"


def save(name: str, text: str, replaces: str, confirmed: bool = True) -> None:
    """A file that is there gives way only if `replaces` is its version, and to another title only if `confirmed`."""
    with _SAVING:
        path = own_path(name)
        if path.exists():
            there = files.read_text(path, 4 * limits.RULE_TEXT)
            is_meant = version_of(there) == replaces and (
                confirmed or read_heading(there).title == read_heading(text).title
            )
            if there != text and not is_meant:
                raise NameTaken(f"A different rule is already saved as “{path.stem}”.", version_of(there))
        try:
            files.make_folder(path.parent)
            files.write(path, text)
        except Refusal as refusal:
            raise Refusal(f"{refusal} Download the rule to keep it.") from None


def _as_shown(name: str, version: str) -> Path:
    if not any(each.name == name and version_of(each.text) == version for each in library.in_folder()):
        raise Refusal(f"“{name[:60]}” has changed or gone since that page was drawn. Nothing was done.")
    return own_rules_folder() / f"{name}.rule"


def delete(name: str, version: str) -> None:
    with _SAVING:
        try:
            _as_shown(name, version).unlink()
        except OSError as error:
            raise Refusal(f"{name} could not be deleted: {error.strerror}.") from None


def rename(name: str, version: str, typed: str) -> str:
    """Gives the name as it was saved. It replaces no other file, built in or not."""
    with _SAVING:
        old, new = _as_shown(name, version), own_path(typed)
        if new.exists() or any(each.name == new.stem for sort in library.SORTS for each in library.built_in(sort)):
            raise Refusal(f"There is a file called “{new.stem}” already. Choose another name.")
        try:
            old.rename(new)
        except OSError as error:
            raise Refusal(f"{name} could not be renamed: {error.strerror}.") from None
    return new.stem
