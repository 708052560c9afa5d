"""`sawbones rules`."""

from pathlib import Path

import click

from sawbones.cli.options import answer, game_option, json_option, output_option, play_by, play_by_option, print_json
from sawbones.errors import Refusal
from sawbones.rules import library
from sawbones.rules.games import finding, in_play
from sawbones.rules.loading import load_rule, read_rule, rule_files
from sawbones.rules.programs import program_of
from sawbones.rules.rule import Rule
from sawbones.rules.variants import checked_game, names_in, read_variant

_SORTS = {plural: sort for sort, plural in library.FOLDERS.items()}
_FORMS = ("html", "no-tables", "markdown", "page")


@click.group()
def rules() -> None:
    """List, show, check and post games, death rules, extras, powers, spells, items and conditions."""


def _facts(rule: Rule) -> dict[str, object]:
    if rule.heading.sort == library.GAME:
        game = checked_game(rule)
        settings = [each._asdict() for each in game.settings.values()]
        told = {"name": game.name, "sort": library.GAME, "title": game.title, "about": rule.heading.about}
        return told | {"starts_from": rule.heading.starts_from or None, "settings": settings}
    program = program_of(rule)
    return {
        "name": rule.name,
        "sort": rule.heading.sort,
        "title": program.title,
        "about": program.about,
        "settings": [setting._asdict() for setting in program.settings],
        "treatments": [treatment.name for treatment in program.treatments],
    }


@rules.command("list")
@click.argument("sort", type=click.Choice(["rules", "games", *_SORTS], case_sensitive=False), default="rules")
@json_option
def list_rules(sort: str, as_json: bool) -> None:
    """List the built-in death rules and your own, or the files of another sort."""
    found = []
    others = library.of_sort(_SORTS[sort]) if sort in _SORTS else {}
    if _SORTS.get(sort) in library.CALLINGS:
        from sawbones.combat.stats import classes

        others = classes.files(_SORTS[sort])
    if sort == "games":
        others = {each.name: each for each in finding.known()}
    for name in rule_files() if sort == "rules" else others:
        try:
            found.append(_facts(others.get(name) or load_rule(name)))
        except Refusal:
            check = f'"game {name}"' if sort == "games" else name
            found.append({"name": name, "title": f"(has a mistake: see sawbones rules check {check})"})
    if as_json:
        print_json(found)
        return
    width = max(15, *(len(str(each["name"])) for each in found)) + 1
    click.echo("\n".join(f"{each['name']:<{width}}{each['title']}" for each in found))
    if sort == "rules":
        click.echo(f"\nSee also: sawbones rules list games|{'|'.join(_SORTS)}", err=True)


def _read(name: str) -> Rule:
    """Where files of two sorts share a name, "spell NAME" or "game NAME" tells them apart."""
    first, _, rest = name.partition(" ")
    if first.lower() == library.GAME and rest and not Path(name).is_file():
        return finding.read(rest)
    sort = _SORTS.get(f"{first.lower()}s") or _SORTS.get(f"{first.lower()}es")
    try:
        return (library.find(rest, sort) if sort else None) or read_rule(name)
    except Refusal:
        if game := finding.named(name, finding.known()):
            return game
        raise


def _in_its_game(name: str, game: str | None) -> Rule:
    """Puts in play the file itself, if it is a game, or else any game beside it that lists it."""
    from sawbones.combat.creatures import named_files

    if game:
        play_by_option(game)
    found = _read(name)
    if found.heading.sort == library.GAME:
        path = name.removeprefix(f"{library.GAME} ")
        found = finding.whole(found, Path(path).parent)
        play_by(found, path)
    elif not game and Path(name).is_file() and (beside := named_files.game_that_lists(Path(name))):
        play_by(finding.find(beside), str(beside))
    return found


@rules.command()
@click.argument("rule")
@click.option("--words", "in_words", is_flag=True, help="In plain words, in place of the file's text.")
@game_option
@json_option
@output_option
def show(rule: str, in_words: bool, game: str | None, as_json: bool) -> None:
    """Print a file's text, to read or to copy.

    Where two files share a name, give the sort too: "spell web", "game bx".
    """
    from sawbones.rules.explain.prose import as_text

    found = _in_its_game(rule, game) if in_words or as_json or game else _read(rule)
    text = as_text(found) if in_words else found.text
    if as_json:
        print_json(_facts(found) | {"text": text})
    else:
        click.echo(text, nl=False)


@rules.command()
@click.argument("rule")
@click.argument("compared", metavar="[OTHER]...", nargs=-1)
@click.option(
    "--to",
    type=click.Choice(_FORMS),
    default="html",
    show_default=True,
    help="The form of the post. no-tables is HTML for Substack, and page is a whole web page.",
)
@click.option("--hp", type=int, default=-3, show_default=True, help="Hit points after the blow, for the chart.")
@click.option("--aid-after", default="1 round", show_default=True, help="When first aid starts: 30s, or never.")
@game_option
@json_option
@output_option
def post(
    rule: str, compared: tuple[str, ...], to: str, hp: int, aid_after: str, game: str | None, as_json: bool
) -> None:
    """Print a blog post of a rule, with a chart that compares it with any others.

    Each can have settings: "bleeding bleed=1". `sawbones import` takes the rule back out of a post.
    """
    from sawbones.lab.odds.falls import Fall, read_delay
    from sawbones.rules.games.hardiness import hardiness
    from sawbones.web.lab import rule_sharing
    from sawbones.web.lab.game_files import with_parents

    found = _in_its_game(names_in(rule)[0] if "=" in rule else rule, game)
    found = read_variant(rule) if "=" in rule else with_parents(found)
    fall = Fall(hp, read_delay(aid_after, in_play().time.round), {hardiness().name: hardiness().usual})
    forms = rule_sharing.post_of(found, list(map(read_variant, compared)), fall)._asdict()
    if as_json:
        print_json(forms)
    else:
        click.echo(forms[to.replace("-", "_")], nl=False)


@rules.command()
@click.argument("rule")
@game_option
@json_option
def check(rule: str, game: str | None, as_json: bool) -> None:
    """Look for mistakes in a rule file, and in a game's classes."""
    from sawbones.combat.creatures import named_files
    from sawbones.combat.specials.file_check import check_file

    found = _in_its_game(rule, game)
    check_file(found)
    if found.heading.sort == library.GAME:
        named_files.check_all_are_found()
    facts = _facts(found)
    answer(as_json, facts | {"ok": True}, f'"{facts["title"]}" has no mistakes.')
