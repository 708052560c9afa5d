import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sawbones.campaign.storage import paths

PIECES = [*'a1F ./\\:%<>"|?*é', "con", "NUL", "com1", "%2F"]


@pytest.mark.parametrize(
    "title", ["St. Cuthbert", "B2: The Keep", "NUL", "Vol.2", "Who? Me*", "100%41", "..", "竜の巣", "B/X night", "B/X"]
)
def test_a_campaign_has_any_title(sawbones, home, tmp_path, monkeypatch, title):
    monkeypatch.chdir(tmp_path)
    assert Path(sawbones("new", title, "--json")["path"]).parent == home / "campaigns"
    sawbones("do", title, "add party Rolf: hp 4")
    assert [each["name"] for each in sawbones("campaigns", "--json")] == [title]


@pytest.mark.parametrize("name", ["keep.sawbones", "keep.db", "games/keep", "Games/Keep"])
def test_a_name_with_a_folder_or_an_ending_is_a_path(sawbones, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Games").mkdir()
    sawbones("new", name)
    assert (tmp_path / name).is_file()


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8))
def test_a_title_comes_back_from_a_file_name_that_windows_allows(pieces):
    title = " ".join("".join(pieces).split()) or "a"
    path = paths.named_path(title)
    assert (paths.title_of(path), path.parent) == (title, paths.campaigns_folder())
    assert not re.search(r'[<>:"/\\|?*]', path.name)
    assert path.name.partition(".")[0].strip().lower() not in ("", "con", "nul", "com1")


def test_a_title_that_is_empty_or_too_long_is_refused(sawbones):
    assert "Give the campaign a name" in sawbones("new", " ", fails=True)
    assert "too long" in sawbones("new", "é" * 200, fails=True)
