"""Your own files and rulings."""

import re
from collections.abc import Mapping

from sawbones.campaign.commands import power_form, words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import RULINGS, Game
from sawbones.campaign.imported import CampaignBestiary
from sawbones.campaign.play import own_files, wounds
from sawbones.campaign.play.play import Play
from sawbones.catalog import how_it_plays
from sawbones.catalog.bestiary import name_key
from sawbones.combat.creatures import named_files
from sawbones.combat.creatures.named_files import Mention
from sawbones.combat.specials import clauses, powers, rulings
from sawbones.combat.specials.clauses import Clause
from sawbones.combat.specials.rulings import Ruling
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import Rule, library


@command("adopt FILE [replace] [off]")
def adopt(play: Play, name: str, replace: bool = False, off: bool = False) -> None:
    """Copy your own power, spell, item or condition, or its new version, from the data folder into this campaign.
    `replace` lets it take another file's place, and `off` takes it out.
    """
    if off:
        own_files.give_up(play, _named(name, list(play.kept_files), "This campaign has"))
        own_files.check_all_still_plays(play)
        return
    rule = _named(name, library.in_folder(), "Your data folder has")
    if rule.heading.sort == "rule":
        raise Refusal(f"{rule.name} is a death rule. Put a side on it: rule party {rule.name}")
    if rule.heading.sort == library.GAME:
        raise Refusal(f"{rule.name} is a game. Play by it: game {rule.name}")
    if rule in play.own_files:
        raise Refusal(f"This campaign has {rule.name} already, just as it is in the data folder.")
    put_to_use(play, rule, replace)


def _named(name: str, among: list[Rule], place: str) -> Rule:
    by_name = {library.key(each.heading.title): each for each in among}
    by_name |= {library.key(each.name): each for each in among}
    if library.key(name) not in by_name:
        hint = did_you_mean(name, [each.name for each in among])
        raise Refusal(f'{place} no file of your own called "{name[:40]}".{hint}')
    return by_name[library.key(name)]


def put_to_use(play: Play, rule: Rule, may_replace: bool) -> None:
    if rule in play.own_files or rule in library.built_in(rule.heading.sort):
        return
    if (replaced := own_files.to_be_replaced(rule, play.own_files)) and not may_replace:
        raise Refusal(
            f"{rule.name} would take the place of {replaced} in this campaign. "
            f"If you mean that: adopt {rule.name} replace"
        )
    own_files.take_needed(play, rule)
    if mistake := named_files.mistake_in(rule, frozenset()):
        raise Refusal(mistake)
    own_files.take(play, rule)
    own_files.check_all_still_plays(play)


def _read_ruling(game: Game, typed: str) -> Fields:
    typed, off = words.flag(typed, "off$")
    found = re.fullmatch(r"([^:]+): ?([^=]+?)(?: ?= ?(.+))?", typed)
    if not found or off == bool(found[3]):
        raise Misworded
    name, some, meaning = found.groups("")
    here = (each.block for each in game.creatures if name_key(name) in map(name_key, (each.name, each.block.name)))
    block = next(here, None) or CampaignBestiary(game).muster(name)
    texts = list(dict.fromkeys(each.text for each in powers.of(block).clauses))
    meant = [each for each in texts if clauses.plain(some) == clauses.plain(each)]
    meant = meant or [each for each in texts if clauses.plain(some) in clauses.plain(each)]
    if len(meant) != 1:
        known = "; ".join(each[:60] for each in texts) or "no power"
        raise Refusal(f"Give words that are in just one of its powers. {block.name} has: {known}.")
    if meaning.lower() == "nothing":
        return {"kind": rulings.kind_of(block), "text": meant[0], "nothing": True}
    return {"kind": rulings.kind_of(block), "text": meant[0], "meaning": meaning, "off": off}


def as_ruling(kind: str, text: str, parts: Mapping[str, str], meaning: str) -> Ruling:
    """Other words take the place of the form's parts. If they make a general power, it is kept as one."""
    if not meaning:
        return Ruling(kind=kind, text=text, power=power_form.read(parts))
    in_words = Ruling(kind=kind, text=text, words=meaning)
    general = in_words.played(Clause(text)).general
    return Ruling(kind=kind, text=text, power=general) if general else in_words


@command("ruling KIND: WORDS = HOW IT PLAYS|nothing [off]", _read_ruling)
def ruling(
    play: Play,
    kind: str = "",
    *,
    text: str,
    meaning: str = "",
    parts: dict[str, str] | None = None,
    nothing: bool = False,
    off: bool = False,
) -> None:
    """Say how some words of a stat line play, for all of that kind: `ruling Mire: kiss = drains 1 level`. With
    `off` and no `=`, take that back.
    """
    made = Ruling(kind=kind, text=text)
    if off:
        if play.get(RULINGS + made.key, Ruling) is None:
            raise Refusal("You have made no ruling on that.")
        play.put(RULINGS + made.key, None)
        play.say(f'{kind}: your ruling on "{text[:60]}" is taken back.')
    else:
        if not nothing:
            own_files.take_named(play, [Mention("power", meaning)] if meaning else [])
            made = as_ruling(kind, text, parts or {}, meaning)
        told = "; ".join(map(str, how_it_plays.of_clause(made.played(Clause(text)))))
        play.put(RULINGS + made.key, made)
        play.say(f"{kind}, from now on. {told.rstrip('.')}.")
    library.switch_to(play.own_files)
    for creature in play.creatures:
        if made.key == Ruling(kind=rulings.kind_of(creature.block), text=text).key:
            wounds.override(play, creature)
