"""Rolling backups, kept by the campaign's id in the user's data folder, so that they outlive its own disk."""

import os
import shutil
import time
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from sawbones import files
from sawbones.campaign import store
from sawbones.campaign.storage import copies, identity, paths
from sawbones.campaign.store import FILE_LOCK, Store, Unreadable
from sawbones.errors import Refusal

EVERY = timedelta(minutes=10)
NEWEST_KEPT = 10
DAYS_KEPT = 20
rolling = True  # a host whose storage is no safer than the campaign itself switches them off
_UNDER_WAY = Lock()
_STAMP = "%Y-%m-%d_%H-%M-%S_%f"
_BEFORE_UPGRADE = ".before-upgrade.sawbones"  # never rotated away


def _folder(campaign_id: str) -> Path:
    return identity.backups_folder() / campaign_id


def _format_1_folder(campaign: Path) -> Path:
    """Format 1 has no id, so its backups were kept by the campaign's path."""
    return identity.backups_folder() / f"{campaign.stem[:60]}-{zlib.crc32(os.fsencode(campaign.resolve())):08x}"


def _kept_in(*folders: Path) -> list[Path]:
    found = [each for folder in folders for each in folder.glob("????-??-??_??-??-??_??????*.sawbones")]
    return sorted(found, key=lambda each: each.name, reverse=True)


def backups(campaign: Path) -> list[Path]:
    """Newest first."""
    campaign_id = identity.id_at(campaign)
    folders = [_folder(campaign_id)] if campaign_id else []
    if not campaign_id or _is_format_1(campaign):
        folders.append(_format_1_folder(campaign))
    return _kept_in(*folders)


def of_deleted(campaign: Path) -> list[Path]:
    """The last backup of each deleted campaign that had this one's name, newest first."""
    last = [each for id_ in identity.earlier_ids_at(campaign) for each in _kept_in(_folder(id_))[:1]]
    return sorted(last, key=made_at, reverse=True)


def _is_format_1(campaign: Path) -> bool:
    with suppress(Refusal), closing(store.connect(campaign)) as opened:
        return opened.version == 1
    return False


def made_at(backup: Path) -> datetime:
    return datetime.strptime(backup.name.partition(".")[0], _STAMP).replace(tzinfo=UTC)


def _next_name(folder: Path, ending: str) -> Path:
    """It sorts last even if the computer's clock has been put back."""
    files.make_folder(folder)
    after = [made_at(newest) + timedelta(microseconds=1) for newest in _kept_in(folder)[:1]]
    return folder / f"{max([datetime.now(UTC), *after]):{_STAMP}}{ending}"


def _age(file: Path) -> timedelta:
    return timedelta(seconds=abs(time.time() - file.stat().st_mtime))


def back_up_if_due(campaign: Path, campaign_id: str) -> None:
    # A large campaign takes a while, and every tap meanwhile would start another.
    if rolling and _UNDER_WAY.acquire(blocking=False):
        try:
            if all(_age(newest) >= EVERY for newest in _kept_in(_folder(campaign_id))[:1]):
                back_up(campaign)
        finally:
            _UNDER_WAY.release()


def back_up_if_changed(campaign: Path) -> None:
    """Unless it has never been played, or the newest backup has everything."""
    if not rolling:
        return
    with _UNDER_WAY, closing(store.connect(campaign)) as source, source.explained():
        if not source.db.execute("SELECT 1 FROM events LIMIT 1").fetchall():
            return
        for newest in _kept_in(_folder(identity.id_of(source)))[:1]:
            with suppress(Unreadable), closing(store.connect(newest)) as kept, kept.explained():
                if kept.thing("revision") == source.thing("revision"):
                    return
        back_up(campaign)


def back_up(campaign: Path) -> Path:
    """Older backups go only once a new one has been checked whole, so the last good one is never lost."""
    with closing(store.connect(campaign)) as source:
        folder = _folder(identity.id_of(source))
        made = _next_name(folder, ".sawbones" if source.version == store.FORMAT_VERSION else _BEFORE_UPGRADE)
        copies.write_copy(source, made)
    older = [each for each in _kept_in(folder) if not each.name.endswith(_BEFORE_UPGRADE)][NEWEST_KEPT:]
    last_of_each_day = list({backup.name[:10]: backup for backup in reversed(older)}.values())[-DAYS_KEPT:]
    with suppress(OSError):  # another program is tidying up too, or has one open
        abandoned = {each for each in folder.glob(".*.partial") if _age(each) > EVERY}
        for file in abandoned | (set(older) - set(last_of_each_day)):
            file.unlink()
    return made


def adopt_format_1_backups(campaign: Path, campaign_id: str) -> None:
    """Those that were kept by path join those kept by id."""
    with suppress(OSError):
        for backup in _kept_in(_format_1_folder(campaign)):
            _folder(campaign_id).mkdir(exist_ok=True)
            backup.replace(_folder(campaign_id) / backup.name)
        _format_1_folder(campaign).rmdir()


class Restored(NamedTuple):
    backup: Path
    path: Path
    replaced: Path | None  # where the file that was at `path` has been put


def restore(campaign: Path, number: int | None = None) -> Restored:
    """Bring back a backup, counted from the newest, or else the newest that is sound.

    Those `of_deleted` are counted after its own. One of them comes back beside the campaign, and never over it.
    """
    own = backups(campaign)
    found = own + of_deleted(campaign)
    if not found or not (number is None or 1 <= number <= len(found)):
        raise Refusal(f"{campaign} has {len(found) or 'no'} backups." + (" Choose one of them." if found else ""))
    for backup in (own or found) if number is None else [found[number - 1]]:
        if backup in own:
            path, campaign_id = campaign, identity.id_at(campaign) or store.new_id()
        else:
            path, campaign_id = paths.free_path(campaign), backup.parent.name
        try:
            source = _checked_copy(backup, campaign_id)
        except Unreadable:
            continue
        with FILE_LOCK, closing(source):
            replaced = _set_aside(path, campaign_id)
            _overwrite(path, source)
        identity.settle(path, campaign_id)
        if backup in own and any(each.parent != _folder(campaign_id) for each in own):
            adopt_format_1_backups(path, campaign_id)
        return Restored(backup, path, replaced)
    which = "Every backup" if number is None else f"Backup {number}"
    raise Refusal(f"{which} of {campaign} is damaged, so nothing was restored.")


def _checked_copy(backup: Path, campaign_id: str) -> Store:
    with closing(store.connect(backup)) as kept:
        kept.check(whole=True)
        copy = copies.temporary_copy(kept)
    copies.upgrade(copy, campaign_id)
    for key, text in store.new_labels(campaign_id).items():
        copy.put(key, text)
    return copy


def _set_aside(campaign: Path, campaign_id: str) -> Path | None:
    if not campaign.exists():
        return None
    replaced = _next_name(_folder(campaign_id), ".replaced")
    with files.replacing(replaced) as partial:
        shutil.copyfile(campaign, partial)
    return replaced


def _overwrite(campaign: Path, source: Store) -> None:
    try:
        # Through SQLite if it can be, which waits for a command under way, and works on Windows while it is open.
        with closing(store.connect(campaign)) as live, live.explained():
            source.db.backup(live.db)
    except Unreadable:
        files.make_folder(campaign.parent)
        copies.write_copy(source, campaign)
