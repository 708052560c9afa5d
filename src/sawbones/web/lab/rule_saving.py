"""Saving what is in the workshop's editor, and putting it into play."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from sawbones.campaign.commands import handing_over, house
from sawbones.campaign.play import own_files
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import FOES, HIRELINGS
from sawbones.errors import Refusal
from sawbones.posts import parcels
from sawbones.rules import Rule
from sawbones.rules.games import finding
from sawbones.rules.library import CALLINGS, GAME, SORTS, built_in_replaced_by, displaced, in_folder, key
from sawbones.rules.programs import with_settings
from sawbones.rules.rule import with_extras
from sawbones.text.sentences import listed
from sawbones.web.lab.rule_library import NEW, SIDE, NameTaken, RuleLibrary, own_path, save, version_of
from sawbones.web.session import Session

# A browser can send half a surrogate pair, which cannot be saved.
Text = Annotated[str, AfterValidator(lambda text: text.encode(errors="replace").decode())]


class Keeping(BaseModel):
    text: Text
    name: Text
    source: str  # the rule that was opened
    replaces: str = ""
    confirmed: bool = False  # the referee was asked about replacing it
    side: str = ""  # or for a power, a spell, an item or a condition, creatures' ids
    extras: Text = ""  # the files that came with it in a link or a post

    @property
    def parcel(self) -> parcels.Parcel:
        return parcels.with_others(Rule("The rule", self.text), self.extras)


def replaced_by(needed: Sequence[Rule], library: RuleLibrary) -> str:
    """In words, the files that would give way in this campaign to those that came with a rule."""
    found = []
    for each in (each for each in needed if each not in library.held):
        found += [
            f"your file {held.name}" for held in displaced(each, library.held) if key(held.name) == key(each.name)
        ]
        found.append(own_files.to_be_replaced(each, library.held))
    return listed(filter(None, found))


def _save_needed(keeping: Keeping) -> None:
    """For other campaigns too, if that replaces no file."""
    for each in keeping.parcel.needed:
        if not displaced(each, in_folder()) and not built_in_replaced_by(each):
            with suppress(Refusal):
                save(each.name, each.text, "")


def _take_needed(play: Play, keeping: Keeping) -> None:
    for each in keeping.parcel.needed:
        if each not in play.own_files:
            own_files.take(play, each)
    if keeping.parcel.needed:
        own_files.check_all_still_plays(play)


def keep(session: Session, library: RuleLibrary, keeping: Keeping) -> dict[str, str]:
    side, sort = keeping.side, Rule("", keeping.text).heading.sort
    if sort == "rule" and side and side not in (HIRELINGS, FOES) and SIDE + side not in library.sides:
        raise Refusal(f'There is no side called "{side[:40]}".')
    if (replaced := replaced_by(keeping.parcel.needed, library)) and not keeping.confirmed:
        raise NameTaken(f"What comes with it takes the place of {replaced} in this campaign.", "")
    if side and (unchanged := _unchanged(library, keeping, sort)):
        return {"said": _use(session, library, keeping, unchanged)}
    rule = Rule(own_path(keeping.name).stem, keeping.text)
    if sort == GAME:
        rule = finding.whole(rule, None, keeping.parcel.rule.extras)  # under its new name, it may start from itself
    elif (side == handing_over.NOBODY or side[:1].isdigit()) and not keeping.confirmed:
        _ask_before_replacing(library, keeping)
    save(keeping.name, keeping.text, keeping.replaces, keeping.confirmed)
    _save_needed(keeping)
    said = f"Saved as {rule.name}."
    in_use = [*library.sides.values(), *library.held, library.game]
    if side == handing_over.NOBODY and rule in library.held:
        said += " This campaign has it already."
    elif side:
        try:
            said += f" {_use(session, library, keeping, rule)}"
        except Refusal as refusal:
            said += f" It is not in use yet. {refusal}"
    elif any(each.text != rule.text for each in displaced(rule, in_use)):
        button = "Use it" if sort in ("rule", GAME, *CALLINGS) else "Give it"
        said += f" The campaign keeps the earlier version until you choose “{button}”."
    return {"said": said, "name": rule.name.lower(), "version": version_of(rule.text)}


def _ask_before_replacing(library: RuleLibrary, keeping: Keeping) -> None:
    name = own_path(keeping.name).stem
    replaced = own_files.to_be_replaced(Rule(name, keeping.text), library.held)
    if not replaced:
        return
    question = f"With this name, title or “reads” line, it takes the place of {replaced} in this campaign"
    there = next((each.text for each in in_folder() if each.name == name), keeping.text)
    if there != keeping.text and version_of(there) != keeping.replaces:
        question += f", and of the different file that is saved as “{name}”"
    raise NameTaken(f"{question}.", version_of(there))


def _unchanged(library: RuleLibrary, keeping: Keeping, sort: str) -> Rule | None:
    """A built-in file, or a side's rule, that is used as it was opened needs no file of its own."""
    from sawbones.web.lab import rule_editing

    source_sort, _, name = keeping.source.partition(":")
    if sort == "rule" and keeping.source in (*library.groups()["Built in"], *library.sides):
        opened = library.find(keeping.source)
        return opened if rule_editing.with_settings_written_in(opened) == keeping.text else None
    if sort == source_sort == GAME:
        return finding.find(name, folder=None) if library.find(keeping.source).text == keeping.text else None
    if sort not in ("rule", GAME) and source_sort in SORTS:
        opened = library.find(keeping.source)
        return opened if opened.text == keeping.text else None
    return None


def _use(session: Session, library: RuleLibrary, keeping: Keeping, rule: Rule) -> str:
    """With any side, a game is played by the whole campaign."""
    from sawbones.web.lab import rule_editing

    def play_by(play: Play) -> None:
        # A new game has the campaign's house rules written in, and so one that was struck out is off.
        game = rule if keeping.source.startswith(NEW) else finding.changed(play.game_file, rule, {})
        house.put_in_play(play, game, [*keeping.parcel.needed])

    def put_side_on(play: Play, played: Rule) -> None:
        _take_needed(play, keeping)
        own_files.take_needed(play, played)
        house.put_side_on(play, keeping.side, with_settings(played, {}))

    def hand_over(play: Play) -> None:
        _take_needed(play, keeping)
        handing_over.hand_over(play, keeping.side, rule, keeping.confirmed)

    if rule.heading.sort == GAME:
        result = session.campaign.apply(f"game {rule.name}", play_by)
    elif rule.heading.sort == "rule":
        played = _with_kept_extras(library, keeping, _with_kept_settings(library, keeping, rule))
        result = session.campaign.apply(f"rule {keeping.side} {rule.name}", lambda play: put_side_on(play, played))
    else:
        result = session.campaign.apply(f"give {rule.name}", hand_over)
    session.changed()
    marked = rule_editing.marked_rows(rule.text)
    return f"{result} {marked} Their words are read out, and not played." if marked else str(result)


def _with_kept_extras(library: RuleLibrary, keeping: Keeping, rule: Rule) -> Rule:
    """The side's own stay, and any that come with the rule are laid over it too."""
    played = library.sides.get(SIDE + keeping.side)
    laid = [*(played.extras if played else ()), *parcels.with_others(rule, keeping.extras).rule.extras]
    return with_extras(rule, list({each.name: each for each in laid}.values()))


def _with_kept_settings(library: RuleLibrary, keeping: Keeping, rule: Rule) -> Rule:
    """A side that already plays the rule that was opened keeps its own settings of it."""
    from sawbones.web.lab import rule_editing

    played = library.sides.get(SIDE + keeping.side)
    if not played or played.name.lower() != keeping.source:
        return rule
    return with_settings(rule, rule_editing.untouched_settings(played, rule))
