"""The manual's pages, as Markdown."""

import re
from functools import cache
from pathlib import Path

from sawbones.errors import Refusal, did_you_mean

ABOUT = "about"  # the README's name as a page
# Where a page is read as a plain file, the block's own text says how to get the list.
_LIST = re.compile(r"(?ms)^```list ([\w-]+)\n.*?^```$")


def root() -> Path:
    """An installed package holds the text. In a checkout it is where it was written."""
    here = Path(__file__).parent
    return here / "text" if (here / "text").is_dir() else here.parents[2]


@cache
def paths() -> dict[str, str]:
    """From the root, by each page's name."""
    return {ABOUT: "README.md"} | {each.stem: f"docs/{each.name}" for each in sorted(root().glob("docs/*.md"))}


def files() -> list[str]:
    """The pages and their pictures, from the root."""
    return [*paths().values(), *(f"docs/pictures/{each.name}" for each in sorted(root().glob("docs/pictures/*.png")))]


def markdown(name: str) -> str:
    from sawbones.manual.lists import LISTS

    if name not in paths():
        raise Refusal(f'The manual has no page called "{name[:80]}".{did_you_mean(name, paths())}')
    text = root().joinpath(paths()[name]).read_text(encoding="utf-8")
    return _LIST.sub(lambda found: LISTS[found[1]](), text)
