import io
import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from sawbones.campaign import Campaign
from sawbones.campaign.storage import backups, opening, paths
from sawbones.errors import Refusal


def hit_points(path):
    with Campaign(path) as campaign:
        return [each.hp for each in campaign.creatures()]


def spoil_an_old_event(path):
    """It still reads, and SQLite finds nothing wrong."""
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute("UPDATE events SET changes = replace(changes, '44', '45') WHERE id = 1").rowcount


@pytest.fixture
def keep(sawbones):
    sawbones("new", "Keep")
    sawbones("do", "Keep", "add party Rolf: hp 44")
    return paths.campaign_path("Keep")


@pytest.mark.parametrize("large", [False, True])
def test_a_spoilt_old_event_is_never_backed_up_copied_exported_or_undone(keep, sawbones, monkeypatch, tmp_path, large):
    if large:
        monkeypatch.setattr(opening, "_CHECKED_WHOLE_UP_TO", 0)
    good = backups.backups(keep)
    spoil_an_old_event(keep)
    copy = tmp_path / "copy.sawbones"
    for command in (["backups", keep, "--now"], ["copy", keep, copy], ["export", keep], ["do", keep, "undo"]):
        assert "is damaged" in sawbones(*command, fails=True)
    assert (list(good[0].parent.iterdir()), copy.exists()) == (good, False)
    sawbones("restore", keep)
    assert "Undone" in sawbones("do", keep, "undo")


def test_play_stops_once_a_backup_has_found_damage_in_a_large_file(keep, monkeypatch):
    monkeypatch.setattr(opening, "_CHECKED_WHOLE_UP_TO", 0)
    spoil_an_old_event(keep)
    os.utime(backups.backups(keep)[0], (0, 0))
    with Campaign(keep) as campaign:
        campaign.do("hit Rolf 1")
        campaign.back_up_if_due()
        with pytest.raises(Refusal, match="is damaged"):
            campaign.do("hit Rolf 1")
        backups.restore(keep)
        campaign.do("hit Rolf 4")
    assert hit_points(keep) == [40]


def test_restore_passes_over_a_spoilt_backup(keep, sawbones):
    sawbones("do", keep, "hit Rolf 1")
    spoil_an_old_event(backups.back_up(keep))
    assert "Backup 1 of" in sawbones("restore", keep, 1, fails=True) and hit_points(keep) == [43]
    sawbones("restore", keep)
    assert hit_points(keep) == [44]


def test_backups_follow_a_moved_file_even_once_it_is_unreadable(keep, sawbones, tmp_path):
    before, moved = backups.backups(keep), keep.rename(tmp_path / "moved.sawbones")
    assert backups.backups(moved) == before != []
    sawbones("do", moved, "hit Rolf 1")
    moved.write_bytes(b"")
    sawbones("restore", moved)
    assert hit_points(moved) == [44]


def test_a_deleted_campaign_comes_back_but_not_over_a_new_one_of_its_name(keep, sawbones):
    keep.unlink()
    sawbones("restore", "Keep")
    assert hit_points(keep) == [44]
    keep.unlink()
    sawbones("new", "Keep")
    new = keep.read_bytes()
    assert 'as "Keep (2)"' in sawbones("restore", "Keep")
    assert (hit_points("Keep (2)"), keep.read_bytes()) == ([44], new)
    assert "has no backups" in sawbones("restore", "Keep", fails=True)


def test_a_deleted_campaign_is_listed_after_the_backups_of_the_one_that_took_its_name(keep, sawbones):
    before = backups.backups(keep)
    keep.unlink()
    sawbones("new", "Keep")
    sawbones("do", "Keep", "add party Ida: hp 3")
    assert [each["deleted"] for each in sawbones("backups", "Keep", "--json")] == [False, True]
    assert "A deleted campaign had this name too" in sawbones("restore", "Keep")
    back = sawbones("restore", "Keep", 2, "--json")
    assert (hit_points(keep), hit_points(back["path"]), back["replaced"]) == ([3], [44], None)
    assert backups.backups(paths.campaign_path("Keep (2)")) == before


def test_a_copy_that_is_played_gets_backups_of_its_own(keep, sawbones, tmp_path):
    before, copy = backups.backups(keep), shutil.copy(keep, tmp_path / "copy.sawbones")
    sawbones("show", copy)
    assert copy.read_bytes() == keep.read_bytes()
    sawbones("do", copy, "hit Rolf 4")
    assert backups.backups(keep) == before
    for path, hp in ((keep, 44), (copy, 40)):
        sawbones("restore", path)
        assert hit_points(path) == [hp]


def test_the_end_of_an_evening_is_backed_up_once(keep, sawbones, monkeypatch):
    for typed in ("hit Rolf 1\nhit Rolf 1", "show"):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        sawbones("play", keep)
    assert [hit_points(each) for each in backups.backups(keep)] == [[42], [44]]


def test_the_newest_backup_is_the_last_made_though_the_clock_was_put_back(keep):
    (first,) = backups.backups(keep)
    first.rename(first.with_stem("2999-01-01_00-00-00_000000"))
    assert backups.back_up(keep) == backups.backups(keep)[0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be replaced")
@pytest.mark.parametrize("put_in_place", [os.replace, shutil.copy2])
def test_a_file_that_a_sync_tool_replaces_is_played_on(keep, tmp_path, put_in_place):
    # The two have had as many commands, so SQLite's own count of changes cannot tell them apart.
    other = shutil.copy(keep, tmp_path / "from the laptop")
    with pytest.MonkeyPatch.context() as laptop:
        laptop.setenv("SAWBONES_HOME", str(tmp_path / "laptop"))
        with Campaign(other) as campaign:
            campaign.do("hit Rolf 10")
    os.utime(other, (1e9, 1e9))
    with Campaign(keep) as campaign:
        campaign.do("hit Rolf 1")
        put_in_place(other, keep)
        campaign.do("hit Rolf 4")
    assert hit_points(keep) == [30]


def test_copy_goes_to_a_name_or_a_folder_and_overwrites_only_when_told(keep, sawbones, tmp_path):
    sawbones("copy", "Keep", "B2: The Keep")
    sawbones("copy", "Keep", tmp_path)
    sawbones("do", "Keep", "hit Rolf 4")
    assert "already exists" in sawbones("copy", "Keep", tmp_path, fails=True)
    assert "the campaign itself" in sawbones("copy", "Keep", keep, "--force", fails=True)
    sawbones("copy", "Keep", tmp_path, "--force")
    assert (hit_points("B2: The Keep"), hit_points(tmp_path / "Keep.sawbones")) == ([44], [40])


def test_no_two_campaigns_share_an_id_or_a_revision(keep, sawbones, tmp_path):
    sawbones("export", keep, tmp_path / "keep.json")
    sawbones("import", "Imported", tmp_path / "keep.json")
    with Campaign.create("A") as a, Campaign.create("B") as b, Campaign(keep) as c, Campaign("Imported") as d:
        assert len({label for each in (a, b, c, d) for label in (each.id, each.revision)}) == 8
