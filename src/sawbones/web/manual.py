"""The manual's own pages as HTML, in sections that can be linked to and searched."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from sawbones.manual import pages

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MOST_FOUND, _EXCERPT = 30, 200


class Block(NamedTuple):
    """A paragraph, a list, a table or an example."""

    html: Markup
    text: str


class Section(NamedTuple):
    place: str  # as in "rules#time"
    title: str
    level: int
    blocks: list[Block]

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.blocks)


class Entry(NamedTuple):
    """A line of the contents."""

    links: Markup
    topic: Markup


class Found(NamedTuple):
    page_title: str
    section: Section
    excerpt: str


def anchor(place: str) -> str:
    """Prefixed, since a heading such as "Fight" would take the id of one of the page's controls."""
    return "on-" + re.sub(r"[^a-z0-9-]", "", place.partition("#")[2].lower().replace(" ", "-"))


def address(place: str) -> str:
    name, _, heading = place.partition("#")
    return f"/help/{name}" + (f"#{anchor(place)}" if heading else "")


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default")  # tables, and no raw HTML


def _names() -> list[str]:
    _markdown()  # on the static site the manual arrives with that library
    return list(pages.paths())


def _tokens(name: str) -> list["Token"]:
    tokens = _markdown().parse(pages.markdown(name))
    path = pages.paths()[name]
    for token in tokens:
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", 0)  # it may scroll sideways
        for each in token.children or ():
            if each.type == "link_open":
                each.attrs = _link(path, str(each.attrs["href"]))
            elif each.type == "image":
                each.attrs["src"] = _picture(path, str(each.attrs["src"]))
    return tokens


def _picture(path: str, source: str) -> str:
    """In the page itself, so that it shows with no network, and on the static site."""
    data = pages.root().joinpath(path).parent.joinpath(source).read_bytes()
    return f"data:image/png;base64,{b64encode(data).decode()}"


def _link(path: str, href: str) -> dict[str, str | int | float]:
    """One to a file that is no page of the manual is left as plain words."""
    if href.startswith(("https://", "http://")):
        return {"href": href, "target": "_blank", "rel": "noopener"}
    file, _, heading = unquote(href).partition("#")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(path), file)) if file else path
    name = next((name for name, each in pages.paths().items() if each == target), None)
    return {"href": address(f"{name}#{heading}")} if name else {}


def _block(tokens: list["Token"]) -> Block:
    words = []
    for token in tokens:
        parts = token.children if token.type == "inline" else [token]
        shown = (each for each in parts or () if each.type != "image")
        words.append("".join(" " if each.type == "softbreak" else each.content for each in shown))
    html = _markdown().renderer.render(tokens, _markdown().options, {})
    return Block(Markup(html), " ".join(" ".join(words).split()))


@cache
def sections(name: str) -> list[Section]:
    """The first has the page's title."""
    found: list[Section] = []
    tokens: list[Token] = []
    for token in _tokens(name):
        tokens.append(token)
        if token.level or token.nesting == 1:
            continue
        block, tokens = _block(tokens), []
        if token.type == "heading_close":
            found.append(Section(f"{name}#{block.text}", block.text, int(token.tag[1]), []))
        else:
            found[-1].blocks.append(block)
    return found


def section(place: str) -> Section:
    found = sections(place.partition("#")[0])
    return next((each for each in found if anchor(each.place) == anchor(place)), found[0])


@cache
def contents() -> list[Entry]:
    """The README's last table, which lists the pages."""
    tokens = _tokens(pages.ABOUT)
    start = max(at for at, each in enumerate(tokens) if each.type == "tbody_open")
    cells = [_block([tokens[at + 1]]).html for at in range(start, len(tokens)) if tokens[at].type == "td_open"]
    return list(map(Entry, cells[::2], cells[1::2]))


def search(query: str) -> list[Found]:
    """The sections in which each word starts a word. First come those with them in a title, or together."""
    words = [re.compile(rf"(?<!\w){re.escape(word)}", re.IGNORECASE) for word in query.split()]
    phrase = re.compile(rf"(?<!\w){re.escape(' '.join(query.split()))}", re.IGNORECASE)
    ranked = []
    for name in _names() if words else ():
        page_title = sections(name)[0].title
        for each in sections(name):
            text = each.text
            if all(word.search(f"{page_title} {each.title} {text}") for word in words):
                in_titles = sum(2 * bool(word.search(each.title)) + bool(word.search(page_title)) for word in words)
                uses = min(len(word.findall(text)) for word in words)
                # With a capital it is likely to head its own row of a list.
                together = max(phrase.finditer(text), key=lambda each: each[0][0].isupper(), default=None)
                found = Found(page_title, each, _excerpt(text, together or words[0].search(text)))
                ranked.append(((in_titles, bool(together), uses), found))
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    return [found for _, found in ranked[:_MOST_FOUND]]


def _excerpt(text: str, found: re.Match[str] | None) -> str:
    start = text.rfind(" ", 0, max(found.start() - _EXCERPT // 4, 0)) + 1 if found else 0
    shown = text[start : start + _EXCERPT]
    is_cut = start + _EXCERPT < len(text)
    return "…" * bool(start) + (shown.rpartition(" ")[0] + "…" if is_cut else shown)
