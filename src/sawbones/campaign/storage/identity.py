"""Which campaign a file is. Its id follows it when it is moved, but a copy must not share backups or links with it.

Two notes in the data folder tell a move from a copy: where each id lives, and which id was last seen at each path.
"""

import hashlib
import os
import re
from contextlib import closing
from pathlib import Path

from sawbones import files
from sawbones.campaign import store
from sawbones.campaign.store import Store
from sawbones.errors import Refusal


def backups_folder() -> Path:
    return files.data_folder() / "backups"


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:16]


def _id_note(path: Path) -> str:
    return f"places/id-at-{_digest(str(path.resolve()))}"


def _path_note(campaign_id: str) -> str:
    return f"places/path-of-{campaign_id}"


def id_of(opened: Store) -> str:
    """A format 1 file has none, and is given the one that it will have once it is upgraded."""
    with opened.explained():
        if opened.version == 1:
            return _digest(f"{opened.path.resolve()} {opened.thing('revision') or opened.path.stat().st_mtime_ns}")
        found = opened.thing("id") or ""
    # It names files in the data folder, and a campaign can come from anyone.
    if not re.fullmatch(r"[0-9a-f]{16}", found):
        raise store.Damaged(opened.path)
    return found


def _id_in(path: Path) -> str:
    try:
        with closing(store.connect(path)) as opened:
            return id_of(opened)
    except Refusal:
        return ""


def id_at(path: Path) -> str:
    """Of the campaign that is there or, if that is gone or cannot be read, was there last. "" if none is known."""
    return _id_in(path) or files.recall(_id_note(path))


def earlier_ids_at(path: Path) -> list[str]:
    """Of the campaigns that were last seen there, before the present one took the name."""
    present, here = id_at(path), str(path.resolve())
    backed_up = (folder.name for folder in backups_folder().glob("*"))
    return [each for each in backed_up if each != present and files.recall(_path_note(each)) == here]


def settle(path: Path, campaign_id: str) -> bool:
    """Notes where a campaign is. False if this file is a copy, and the campaign itself is still somewhere else."""
    here = path.resolve()
    if here.is_relative_to(backups_folder().resolve()):
        return False
    files.remember(_id_note(here), campaign_id)
    home = files.recall(_path_note(campaign_id))
    if home and home != str(here) and _id_in(Path(home)) == campaign_id and not here.samefile(home):
        return False
    files.remember(_path_note(campaign_id), str(here))
    return True
