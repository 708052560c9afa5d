"""The referee's own files, as a campaign takes them in from the data folder."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from sawbones.campaign.facts.kinds import Said
from sawbones.campaign.game import Game, file_key
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import KeptRule, Pending, Table
from sawbones.combat.creatures import named_files
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import item_files, pack
from sawbones.combat.creatures.named_files import Mention
from sawbones.combat.lineups.fights import starting_rules
from sawbones.combat.specials import powers
from sawbones.errors import Refusal
from sawbones.rules import Rule, games, library
from sawbones.rules.library import Own
from sawbones.rules.programs import program_of
from sawbones.text.sentences import listed


def within_reach(pending: Pending) -> set[Rule]:
    """The data folder's files that a command may be naming, so that it can find them. `follow` keeps those it used."""
    offers = library.offers()
    if not offers:
        return set()
    said = _loosely(f"{pending.command} {pending.order.fields if pending.order else ''}")
    found = {each for each in offers if any(name and _loosely(name) in said for name in _every_name(each))}
    found = {each for each in found if each.heading.sort != "power"}
    return found | named_files.needed(found, offers)


def take_listed(play: Play, beside: list[Rule]) -> None:
    """What the game lists. A file beside the game's replaces the campaign's copy; one in the data folder does not."""
    at_hand = named_files.at_hand(beside)
    for rule in sorted(named_files.listed_by_the_game(at_hand) - play.own_files, key=lambda each: each.name):
        if rule not in beside and library.displaced(rule, play.own_files):
            continue
        if mistake := named_files.mistake_in(rule, at_hand):
            warn_once(play, _not_played(mistake))
        else:
            take(play, rule)


def _every_name(rule: Rule) -> list[str]:
    return [rule.name, rule.heading.title, *rule.heading.other_names]


def _loosely(text: str) -> str:
    return library.key(text).replace("s", "")  # as in "2 potions of luck"


def follow(play: Play, pending: Pending) -> None:
    """After each command, takes in the files that it has newly named."""
    library.switch_to(play.own_files)
    offers = library.offers()
    if not offers:
        return
    what = pending.order.fields.get("what") if pending.order else None
    used = [Mention("spell", what), Mention("item", what)] if isinstance(what, str) else []
    mentions = _mentions(play.table, play.looked_at())
    if named_files.named([*mentions, *used], offers):
        before = play.as_it_began()
        were_here = [each for each in play.looked_at() if each.id <= before.table.creatures_made]
        new = mentions - _mentions(before.table, [before.creature(each.id) for each in were_here])
        take_named(play, [*new, *used])


def _mentions(table: Table, creatures: list[Creature]) -> Counter[Mention]:
    found = Counter(Mention("item", each) for each in table.items)
    return found + Counter(mention for each in creatures for mention in named_files.in_creature(each))


def take_named(play: Play, mentions: list[Mention]) -> None:
    offers = _offers(play)
    _take_those_that_play(play, named_files.named(mentions, offers), offers)


def take_needed(play: Play, rule: Rule) -> None:
    """The conditions that a file is about to give."""
    offers = _offers(play)
    _take_those_that_play(play, named_files.needed([rule], offers), offers)


def _offers(game: Game) -> Own:
    with library.using(game.own_files):
        return library.offers()


def _take_those_that_play(play: Play, found: Iterable[Rule], offers: Own) -> None:
    for rule in sorted(found, key=lambda each: each.name):
        if mistake := named_files.mistake_in(rule, offers):
            warn_once(play, _not_played(mistake))
        elif not library.displaced(rule, play.own_files):
            take(play, rule)


def warn_once(play: Play, warning: str) -> None:
    """One command can come upon a file's mistake several times."""
    if not any(isinstance(each, Said) and each.words == [warning] for each in play.facts):
        play.say(warning, tone="warning")


def _not_played(mistake: str) -> str:
    return f"A file of yours has a mistake, and is not played. {mistake}"


def unreadable(game: Game) -> list[str]:
    """A line for each power that reads nothing since its phrases have a mistake, for when text is not understood."""
    mistakes = (powers.mistake_in_phrases(each) for each in _offers(game) if each.heading.sort == "power")
    return sorted(_not_played(each) for each in mistakes if each)


def not_in_use(name: str, sort: str) -> str:
    """To follow a refusal, if the name is that of a saved file which is never taken in unasked."""
    saved = library.with_game(library.in_folder(), library.game())
    found = library.call_using(saved, library.find, name, sort)
    return f" Your file {found.name} is not in use here: adopt {found.name}." if found and found in saved else ""


def to_be_replaced(rule: Rule, held: Own) -> str:
    """In words, the files whose place it would take. An earlier version of itself does not count."""
    earlier = library.displaced(rule, held)
    found = sorted(f"your file {each.name}" for each in earlier if library.key(each.name) != library.key(rule.name))
    original = library.built_in_replaced_by(rule)
    if original and original != rule and original not in map(library.built_in_replaced_by, earlier):
        found.append(f"the built-in {original.name}")
    return listed(found)


def take(play: Play, rule: Rule) -> None:
    """In place of any earlier version."""
    earlier, replaced = library.displaced(rule, play.own_files), to_be_replaced(rule, play.own_files)
    spellings = {library.key(name) for each in earlier for name in _every_name(each)}
    for each in earlier:
        play.put(file_key(each), None)
    play.put(file_key(rule), KeptRule.of(rule))
    library.switch_to(library.in_force().difference(library.displaced(rule, library.in_force())) | {rule})
    if replaced:
        play.say(f"This campaign now has your file {rule.name}, in place of {replaced}.")
    else:
        play.say(f"This campaign now has {'the new version of ' * bool(earlier)}your file {rule.name}.")
    if original := library.built_in_replaced_by(rule):
        spellings.add(library.key(original.heading.title))
    if rule.heading.sort in ("spell", "item"):
        _follow_title(play, rule, spellings)


def _follow_title(play: Play, rule: Rule, earlier: set[str]) -> None:
    """Spell lists and packs name a file by its title, which may have changed."""
    title, is_spell = rule.heading.title.lower(), rule.heading.sort == "spell"
    creatures = play.everyone() if earlier else [*play.creatures, *play.looked_at()]
    for each in creatures if is_spell else ():
        each.spells = [title if library.key(name) in earlier else name for name in each.spells]
        each.spent = [title if library.key(name) in earlier else name for name in each.spent]
    prefix = item_files.SCROLL if is_spell else ""
    holders: list[Table | Creature] = [play.table, *creatures]
    for holder in holders:
        for label, record in holder.item_records.items():
            file = pack.file_of(holder, label)
            name = file.removeprefix(prefix)
            is_meant = library.key(name) in earlier or library.find(name, rule.heading.sort) == rule
            if is_meant and file.startswith(prefix) and not record.seems:
                holder.item_records[label] = record.but(**item_files.read(prefix + title))


def rules_in_use(game: Game) -> list[Rule]:
    table = game.table
    keys = [table.rule_for_others, table.rule_for_mindless, *(side.rule for side in table.sides.values())]
    return [*game.kept_files, *map(game.rule, keys), *map(game.rule_of, game.creatures)]


def needed_by(game: Game, rule: Rule) -> str:
    """In words, the game that starts creatures on this rule, or the files that give this condition."""
    if any(rule.text == part.text for each in starting_rules() for part in (each, *each.extras)):
        return games.in_play().title
    if library.built_in_replaced_by(rule):
        return ""
    parts = {replace(part, extras=()) for each in rules_in_use(game) for part in (each, *each.extras)} - {rule}
    return listed(sorted({each.name for each in parts if named_files.needed([each], frozenset([rule]))}))


def give_up(play: Play, rule: Rule) -> None:
    if givers := needed_by(play, rule):
        raise Refusal(f"{rule.name} is needed by {givers}, so it stays.")
    play.put(file_key(rule), None)
    library.switch_to(play.own_files)
    original = library.built_in_replaced_by(rule)
    is_back = f" The built-in {original.name} is back." if original else ""
    play.say(f"This campaign no longer has your file {rule.name}.{is_back}")
    if original and rule.heading.sort in ("spell", "item"):
        _follow_title(play, original, {library.key(rule.heading.title)})


def check_all_still_plays(play: Play) -> None:
    try:
        for rule in rules_in_use(play):
            program_of(rule)
        for creature in play.creatures:
            play.patient(creature)
    except Refusal as refusal:
        raise Refusal(f"Something in this campaign could not be played after that. {refusal}") from None
