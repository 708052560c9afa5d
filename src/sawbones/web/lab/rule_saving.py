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
    side = keeping.side
    is_death_rule = Rule("", keeping.text).heading.sort == "rule"
    if is_death_rule and side and side not in (HIRELINGS, FOES) and SIDE + side not in library.sides:
        raise Refusal(f'There is no side called "{side[:40]}".')
    if (replaced := replaced_by(keeping.parcel.needed, library)) and not keeping.confirmed:
        raise NameTaken(f"What comes with it takes the place of {replaced} in this campaign.", "")
    if Rule("", keeping.text).heading.sort == GAME:
        return _keep_game(session, library, keeping)
    if side and (unchanged := _unchanged(library, keeping, is_death_rule)):
        return {"said": _use(session, library, keeping, unchanged)}
    if (side == handing_over.NOBODY or side[:1].isdigit()) and not keeping.confirmed:
        _ask_before_replacing(library, keeping)
    rule = save(keeping.name, keeping.text, keeping.replaces, keeping.confirmed)
    _save_needed(keeping)
    said = f"Saved as {rule.name}."
    if side == handing_over.NOBODY and rule in library.held:
        said += " This campaign has it already."
    elif side:
        try:
            said += f" {_use(session, library, keeping, rule)}"
        except Refusal as refusal:
            said += f" It is not in use yet. {refusal}"
    elif any(each.text != rule.text for each in displaced(rule, [*library.sides.values(), *library.held])):
        button = "Use it" if rule.heading.sort in ("rule", *CALLINGS) else "Give it"
        said += f" The campaign keeps the earlier version until you choose “{button}”."
    return {"said": said, "name": rule.name.lower(), "version": version_of(rule.text)}


def _keep_game(session: Session, library: RuleLibrary, keeping: Keeping) -> dict[str, str]:
    """With any side, the whole campaign is played by it."""
    sort, _, name = keeping.source.partition(":")
    if keeping.side and sort == GAME and library.find(keeping.source).text == keeping.text:
        return {"said": _play_by(session, finding.find(name, folder=None), True)}
    game = parcels.with_others(Rule(own_path(keeping.name).stem, keeping.text), keeping.extras).rule
    game = finding.whole(game, None, game.extras)  # under its new name, it may start from itself
    save(keeping.name, keeping.text, keeping.replaces, keeping.confirmed)
    _save_needed(keeping)
    said = f"Saved as {game.name}."
    if keeping.side:
        try:
            # A new game has the campaign's house rules written in, and so one that was struck out is off.
            said += f" {_play_by(session, game, not keeping.source.startswith(NEW), keeping.parcel.needed)}"
        except Refusal as refusal:
            said += f" It is not in use yet. {refusal}"
    elif library.game.name == game.name and library.game.text != game.text:
        said += " The campaign keeps the earlier version until you choose “Use it”."
    return {"said": said, "name": game.name.lower(), "version": version_of(game.text)}


def _play_by(session: Session, game: Rule, keeps_house_rules: bool, needed: Sequence[Rule] = ()) -> str:
    def put_in_play(play: Play) -> None:
        house.put_in_play(play, finding.changed(play.game_file, game, {}) if keeps_house_rules else game, [*needed])

    result = session.campaign.apply(f"game {game.name}", put_in_play)
    session.changed()
    return str(result)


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


def _unchanged(library: RuleLibrary, keeping: Keeping, is_death_rule: bool) -> Rule | None:
    """A built-in file, or a side's rule, that is used as it was opened needs no file of its own."""
    from sawbones.web.lab import rule_editing

    if is_death_rule and keeping.source in (*library.groups()["Built in"], *library.sides):
        opened = library.find(keeping.source)
        return opened if rule_editing.with_settings_written_in(opened) == keeping.text else None
    if not is_death_rule and keeping.source.partition(":")[0] in SORTS:
        opened = library.find(keeping.source)
        return opened if opened.text == keeping.text else None
    return None


def _use(session: Session, library: RuleLibrary, keeping: Keeping, rule: Rule) -> str:
    from sawbones.web.lab import rule_editing

    side, campaign = keeping.side, session.campaign
    if rule.heading.sort == "rule":
        played = _with_kept_extras(library, keeping, _with_kept_settings(library, keeping, rule))

        def put_side_on(play: Play) -> None:
            _take_needed(play, keeping)
            own_files.take_needed(play, played)
            house.put_side_on(play, side, with_settings(played, {}))

        result = campaign.apply(f"rule {side} {rule.name}", put_side_on)
    else:

        def hand_over(play: Play) -> None:
            _take_needed(play, keeping)
            handing_over.hand_over(play, side, rule, keeping.confirmed)

        result = campaign.apply(f"give {rule.name}", hand_over)
    session.changed()
    marked = rule_editing.marked_rows(rule.text)
    return f"{result} {marked} Their words are read out, and not played." if marked else str(result)


def _with_kept_extras(library: RuleLibrary, keeping: Keeping, rule: Rule) -> Rule:
    """The side's own stay, and any that come with the rule are laid over it too."""
    played = library.sides.get(SIDE + keeping.side)
    laid = [*(played.extras if played else ()), *keeping.parcel.rule.extras]
    return with_extras(rule, list({each.name: each for each in laid}.values()))


def _with_kept_settings(library: RuleLibrary, keeping: Keeping, rule: Rule) -> Rule:
    """A side that already plays the rule that was opened keeps its own settings of it."""
    from sawbones.web.lab import rule_editing

    played = library.sides.get(SIDE + keeping.side)
    if not played or played.name.lower() != keeping.source:
        return rule
    return with_settings(rule, rule_editing.untouched_settings(played, rule))
