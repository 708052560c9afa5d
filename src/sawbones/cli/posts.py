"""A rule in a post, for `sawbones read` and `sawbones import`."""

import click

from sawbones.campaign import Campaign
from sawbones.cli.options import answer, print_json
from sawbones.errors import Refusal
from sawbones.posts.codes import Found
from sawbones.rules import library
from sawbones.text.sentences import in_lines, listed, one_line

_EDITED = "The post does not print the same text as the code at its foot. This is the rule as it was first copied."


def _checked(post: Found) -> tuple[str, dict[str, object]]:
    """In plain words, and for JSON."""
    from sawbones.rules.explain.prose import as_text
    from sawbones.web.lab import rule_sharing

    parcel = post.parcel
    rule_sharing.checked(parcel)
    if post.is_edited:
        click.echo(_EDITED, err=True)
    with parcel.in_force():
        words = as_text(parcel.rule)
    if parcel.others:
        words += f"\nWith it: {listed(each.heading.title for each in parcel.others)}."
    files = [{"name": each.name, "text": each.text} for each in (parcel.rule, *parcel.others)]
    return in_lines(words), {"title": parcel.rule.heading.title, "files": files, "edited": post.is_edited}


def show_post(post: Found, as_rule: bool, as_json: bool) -> None:
    words, facts = _checked(post)
    if as_json:
        print_json(facts | {"text": post.parcel.rule.text})
    elif as_rule:
        click.echo(post.parcel.rule.text, nl=False)
        if others := post.parcel.others:
            names = one_line(listed(each.name for each in others))
            click.echo(f"This leaves out what came with it: {names}. sawbones import takes all.", err=True)
    else:
        click.echo(f"{words}\n\nNothing was stored.")


def import_post(campaign: Campaign, post: Found, replace: bool, asks: bool, dry_run: bool, as_json: bool) -> None:
    from sawbones.web.lab import rule_saving, rule_sharing
    from sawbones.web.lab.rule_library import RuleLibrary
    from sawbones.web.session import Session

    with campaign.reading() as game:
        known = RuleLibrary(game)
    with library.using(library.with_game(known.at_hand, known.game)):
        (words, facts), offer = _checked(post), rule_sharing.offer(known, post.parcel)
        if not as_json:
            click.echo(f"{words}\n")
        question = f"Adopt it in place of {offer.replaced}?" if offer.replaced else f"Adopt it as {offer.name}?"
        said, stores = "Nothing was stored.", not dry_run and (not asks or click.confirm(question, not offer.replaced))
        if stores and offer.replaced and not (asks or replace):
            raise Refusal(f"It would take the place of {offer.replaced} in this campaign. If you mean that: --replace")
        if stores:
            given = {"text": post.parcel.rule.text, "extras": post.parcel.written_others(), "source": ""}
            keeping = rule_saving.Keeping(name=offer.name, side=offer.side, confirmed=bool(offer.replaced), **given)
            said = rule_saving.keep(Session(campaign), known, keeping)["said"]
    answer(as_json, facts | {"stored": stores, "name": offer.name}, said)
