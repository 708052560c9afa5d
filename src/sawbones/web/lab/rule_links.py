"""A rule as a link. Its name and text ride in the address's fragment, which a browser sends to no host."""

import base64
import re
from itertools import count
from urllib.parse import urlsplit

from sawbones import files
from sawbones.errors import Refusal
from sawbones.posts import parcels
from sawbones.posts.parcels import Parcel
from sawbones.rules import Rule, library
from sawbones.web.lab.rule_library import RuleLibrary, own_path

_NOTE = "site-address"
_SPOILT = "This link is not whole. A chat program may have cut it short: ask for it again, or for the rule’s file."


def address(parcel: Parcel, is_edited: bool = False) -> str:
    """Of the page that offers it."""
    packed = base64.urlsafe_b64encode(parcel.packed()).decode().rstrip("=")
    # It ends in a letter, since chat programs leave a last "-" or "_" out of a link.
    return f"/rule{'?edited=yes' * is_edited}#{packed}z"


def link(site: str, rule: Rule, needed: tuple[Rule, ...] = ()) -> str:
    return f"{site}#{address(Parcel(rule, needed))}"


def unpack(fragment: str) -> Parcel:
    """Not yet checked."""
    try:
        return parcels.unpacked(base64.urlsafe_b64decode(fragment[:-1] + "=="))
    except (ValueError, parcels.Spoilt):
        raise Refusal(_SPOILT) from None


def free_name(known: RuleLibrary, rule: Rule) -> str:
    """One that it can be saved under without replacing any other file, built in or not."""
    taken = {*known.kept, *(each.name for sort in library.SORTS for each in library.built_in(sort))}
    taken |= {each.name.lower() for each in known.held if each.text != rule.text}
    for number in count(1):
        name = rule.name if number == 1 else f"{rule.name}-{number}"
        try:
            if name not in taken and (not own_path(name).exists() or known.find(name).text == rule.text):
                break
        except Refusal:  # a built-in rule has it
            continue
    return name


def site_address() -> str:
    return files.recall(_NOTE)


def note_site_address(typed: str) -> None:
    """Takes any page's address on the site, with or without its https://."""
    text = typed.strip() if "://" in typed else f"https://{typed.strip()}"
    try:
        parts = urlsplit(text)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or len(text) > 2_000 or re.search(r"\s", text):
        raise Refusal("That is not a site’s address. Copy it from the browser’s address bar: it starts with https://.")
    folder = parts.path.removesuffix("index.html").rstrip("/")
    files.remember(_NOTE, f"{parts.scheme}://{parts.netloc}{folder}/")
