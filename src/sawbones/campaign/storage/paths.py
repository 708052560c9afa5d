"""Where campaign files are, and what they are called.

A campaign's title is the name of its file. What some system does not allow there is spelt as in a web address, so
"B2: The Keep" is `B2%3A The Keep.sawbones` everywhere.
"""

import os
import re
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from sawbones import files
from sawbones.errors import Refusal
from sawbones.text.sentences import one_line

SUFFIX = ".sawbones"
FIRST_NAME = "My campaign"
_LONGEST_STEM = 230  # bytes, which leaves room for the ending and for SQLite's "-journal"
# Windows keeps some names for devices, and a leading dot hides a file.
_UNSAFE = re.compile(r'[<>:"/\\|?*]|%(?=[0-9a-f]{2})|^\.|^(?=(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)).', re.I)
_ENDING = re.compile(r"\.[a-z][a-z0-9]*$|(?i:\.sawbones)$")
_LAST_OPEN = "last-open"


def campaigns_folder() -> Path:
    return files.data_folder() / "campaigns"


def campaign_path(name: str | Path) -> Path:
    """A path is taken as it is. A bare name, with no folder or ending, is a campaign in the user's data folder."""
    if isinstance(name, Path) or os.path.isfile(name):
        return Path(name).expanduser()
    if _ENDING.search(name) or _has_folder(name):
        return _titled(name) or Path(name).expanduser()
    return named_path(name)


def _has_folder(name: str) -> bool:
    """A title may have a slash, as "B/X night" does. It starts with a capital, and not with a folder that is there."""
    first, *rest = re.split(r"[/\\]", name)
    is_title = first[:1].isupper() and not Path(name).anchor and not os.path.isdir(first)
    return bool(rest) and not is_title


def named_path(title: str) -> Path:
    """The place in the data folder for a campaign with any title."""
    tidy = one_line(title)
    stem = _UNSAFE.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", tidy)
    if found := _titled(title) or _titled(tidy):
        return found
    if not stem:
        raise Refusal("Give the campaign a name.")
    if len(stem.encode()) > _LONGEST_STEM:
        raise Refusal(f"That name is too long for a file: the limit is {_LONGEST_STEM} plain letters.")
    return campaigns_folder() / f"{stem}{SUFFIX}"


def title_of(path: Path) -> str:
    return unquote(path.stem if path.suffix.lower() == SUFFIX else path.name)


def _titled(title: str) -> Path | None:
    return next((path for path in campaigns_folder().glob(f"*{SUFFIX}") if title_of(path) == title), None)


def free_title(title: str) -> str:
    """`title`, with a number if a campaign has it."""
    taken = {title_of(path).casefold() for path in campaigns()}
    numbered = (title if number == 1 else f"{title} ({number})" for number in count(1))
    return next(each for each in numbered if each.casefold() not in taken)


def free_path(path: Path) -> Path:
    """`path`, with a number if a file is there."""
    numbered = (path if number == 1 else path.with_stem(f"{path.stem} ({number})") for number in count(1))
    return next(each for each in numbered if not each.exists())


def campaigns() -> list[Path]:
    """Those in the data folder, the last played first."""
    found = filter(Path.is_file, campaigns_folder().glob(f"*{SUFFIX}"))
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


def note_open(path: Path) -> None:
    files.remember(_LAST_OPEN, str(path.absolute()))


def last_open() -> Path:
    """The campaign that the page last had open. Failing that, the last played, or a first one."""
    noted = files.recall(_LAST_OPEN)
    if os.path.isfile(noted):
        return Path(noted)
    return next(iter(campaigns()), None) or named_path(FIRST_NAME)
