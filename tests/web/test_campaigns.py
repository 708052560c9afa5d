import asyncio
import re
import shutil
import signal
import sys
import threading
import time
from datetime import datetime

import httpx
import pytest
from serving import serving

from sawbones import limits
from sawbones.campaign import Campaign, store
from sawbones.campaign.storage import backups, paths
from sawbones.errors import Refusal
from sawbones.web.lab import workers
from sawbones.web.session import Session


@pytest.mark.parametrize("title", ["St. Cuthbert", "B2: The Keep", "NUL", "../Either/Or"])
def test_the_page_takes_any_title(page, sawbones, title):
    assert f"<title>{title} · Sawbones" in page.post("/campaigns/new", data={"name": title}).text
    page.post("/campaigns/new", data={"name": "Other"})
    assert f"Open {title}" in page.get("/panel/campaigns").text
    page.post("/campaigns/open", data={"name": title})
    assert page.session.campaign.path.parent == paths.campaigns_folder()
    assert sawbones("show", title, "--json")["creatures"] == []


def test_a_restart_opens_the_campaign_last_open(page, sawbones):
    for title in ("Written", "Looked at"):
        page.post("/campaigns/new", data={"name": title})
    sawbones("do", "Written", "add party Rolf: hp 4")
    assert paths.last_open().stem == "Looked at"
    page.session.campaign.close()
    paths.last_open().unlink()
    assert paths.last_open().stem == "Written"


def test_importing_under_the_offered_name_makes_a_copy_and_opens_it(page):
    page.post("/campaigns/new", data={"name": "The Keep"})
    file = {"files": ("The-Keep.json", page.get("/import/download/json").content)}
    preview = page.post("/import/preview", data={"answers": "{}"}, files=file).text
    offered = re.search(r'name="campaign" value="(.*?)"', preview)[1]
    assert "already exists" in page.post("/import/store", data={"answers": '{"campaign": "The Keep"}'}, files=file).text
    page.post("/import/store", data={"answers": f'{{"campaign": "{offered}"}}'}, files=file)
    assert (page.session.campaign.title, len(paths.campaigns())) == ("The Keep (2)", 2)


def test_a_saved_copy_is_whole_and_neither_it_nor_an_export_holds_a_key(page, referee, tmp_path):
    referee.do("example")
    copy, keys = page.get("/campaigns/copy").content, (page.session.referee_key, page.session.players_key)
    assert not any(key.encode() in copy + page.get("/import/download/json").content for key in keys)
    (tmp_path / "copy.sawbones").write_bytes(copy)
    with Campaign(tmp_path / "copy.sawbones") as opened:
        assert opened.creatures() == referee.campaign.creatures() != []


def test_links_last_over_a_restart_and_a_copy_has_its_own(page, referee, tmp_path):
    with Campaign(referee.campaign.path) as again, Campaign(shutil.copy(again.path, tmp_path / "b.sawbones")) as copy:
        restarted = Session(again)
        assert (restarted.referee_key, restarted.players_key) == (page.session.referee_key, page.session.players_key)
        assert Session(copy).players_key != restarted.players_key
        assert copy.revision != again.revision


def test_a_players_link_shows_only_its_own_campaign(page):
    page.post("/campaigns/new", data={"name": "Tuesday"})
    tuesday = f"/players/{page.session.players_key}"
    page.post("/campaigns/new", data={"name": "Friday"})
    for path in (tuesday, f"{tuesday}/board"):
        assert (page.get(path).status_code, "another campaign open" in page.get(path).text) == (403, True)
    page.post("/campaigns/open", data={"name": "Tuesday"})
    assert page.get(tuesday).is_success


def test_a_replaced_link_stays_dead_and_the_referee_stays_in(page, referee):
    old_referee = page.session.referee_key
    for whose in ("players", "referee"):
        shown = page.post("/links/renew", data={"whose": whose}).text
        assert page.session.players_key in shown
    assert page.get("/").is_success
    page.cookies.clear()
    for refused in (page.get(page.players), page.get("/", params={"key": old_referee})):
        assert (refused.status_code, "has been replaced" in refused.text) == (403, True)
    restarted = Session(referee.campaign)
    assert (restarted.referee_key, restarted.players_key) == (page.session.referee_key, page.session.players_key)


def test_new_links_replaces_both(referee):
    before = Session(referee.campaign)
    old = before.referee_key, before.players_key
    with serving(referee.campaign.path, "--new-links"):
        after = Session(referee.campaign)
    assert not {after.referee_key, after.players_key} & set(old)


def test_the_page_works_again_after_a_restore(page, referee, sawbones):
    referee.do("add party Rolf: hp 44")
    path = referee.campaign.path
    backups.back_up(path)
    path.write_bytes(path.read_bytes()[:5000])
    assert "is damaged" in page.get("/").text
    assert str(path.parent) not in page.get(page.players).text
    sawbones("restore", path)
    assert page.post("/do", json={"command": "hit Rolf 4", "revision": referee.campaign.revision}).is_success
    assert sawbones("show", path, "--json")["creatures"][0]["hp"] == 40


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals to send")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_the_server_backs_up_the_last_minutes(referee, name):
    if signal.getsignal(getattr(signal, name)) == signal.SIG_IGN and name == "SIGHUP":
        pytest.skip("Under nohup the server is meant to carry on")
    referee.do("add party Rolf: hp 44")
    backups.back_up(referee.campaign.path)
    with serving(referee.campaign.path) as server:
        order = {"command": "hit Rolf 4", "revision": referee.campaign.revision}
        assert httpx.post(f"{server.link}do", json=order, trust_env=False).is_success
        server.process.send_signal(getattr(signal, name))
        server.process.wait(30)
    with Campaign(backups.backups(referee.campaign.path)[0]) as kept:
        assert kept.creatures()[0].hp == 40


def test_a_saved_copy_opens_beside_its_original_and_a_spoilt_one_leaves_nothing(page, referee):
    referee.do("add party Rolf: hp 9")
    copy = page.get("/campaigns/copy").content
    for title in ("Keep", "Keep (2)"):
        assert "Rolf" in page.post("/campaigns/bring", files={"file": ("Keep.sawbones", copy)}).text
        assert page.session.campaign.title == title and page.session.campaign.id != referee.campaign.id
    for spoilt in (b"", b"hello", copy[:5000], copy.replace(b"Rolf", b"Ralf")):
        answer = page.post("/campaigns/bring", files={"file": ("Bad.sawbones", spoilt)})
        assert (answer.status_code, answer.text.startswith("Bad.sawbones was not opened")) == (400, True)
    assert len(paths.campaigns()) == 2


def test_whatever_is_saved_opens_again_though_it_is_past_the_limit_for_other_files(page, referee, monkeypatch):
    referee.do("add party Rolf: hp 9", *(f"roll 1000d6+{number}" for number in range(40)))
    log = referee.campaign.log()
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    copy, export = page.get("/campaigns/copy").content, page.get("/import/download/json").content
    assert min(len(copy), len(export)) > 110_000
    for name, data, title in [("Keep.sawbones", copy, "Keep"), ("The-Keep.json", export, "The Keep")]:
        page.post("/campaigns/bring", files={"file": (name, data)})
        assert (page.session.campaign.title, page.session.campaign.log()) == (title, log)
    page.post("/import/store", data={"answers": '{"campaign": "Third"}'}, files={"files": ("Keep.json", export)})
    assert page.session.campaign.title == "Third"
    many = [("files", ("orcs.txt", b"x" * 600))] * 2
    assert "too large" in page.post("/import/preview", data={"answers": "{}"}, files=many).text
    assert page.post("/workshop/text", files={"file": ("a.rule", export)}).status_code == 413
    assert "cut short" in page.post("/campaigns/bring", files={"file": ("Cut.json", export[:-9])}).text
    monkeypatch.setattr(limits, "CAMPAIGN_JSON_BYTES", 1_000)
    assert "1,000 bytes" in page.post("/campaigns/bring", files={"file": ("Big.json", export)}).text
    assert len(paths.campaigns()) == 3


def test_campaigns_are_listed_by_when_they_were_last_played(page):
    for title, at in [("Newer", datetime(2025, 3, 9, 21, 5)), ("Older", datetime(2024, 12, 31, 20, 0))]:
        with Campaign.create(title) as campaign, campaign.writing():
            store.put_event(campaign.store.db, store.Event(1, at.astimezone().isoformat(), "", "done", "[]", "{}"))
    Campaign.create("Fresh").close()
    listed = re.findall(r"Open (\w+) <small>(.*?)<", page.get("/panel/campaigns").text)
    dates = ["Last played 9 Mar 2025, 21:05", "Last played 31 Dec 2024, 20:00", "Not played yet"]
    assert listed == list(zip(["Newer", "Older", "Fresh"], dates, strict=True))


def test_a_renamed_campaign_keeps_its_play_its_backups_and_its_players_link(page):
    def rename(name, campaign=None):
        return page.post("/campaigns/rename", data={"name": name, "campaign": campaign or page.session.campaign.id})

    for title in ("Other", "Keep"):
        page.post("/campaigns/new", data={"name": title})
    page.session.campaign.do("add party Rolf: hp 9")
    link, revision = f"/players/{page.session.players_key}", page.session.campaign.revision
    for title in ("KEEP", "../B2: The Keep"):
        assert f"<title>{title} · Sawbones" in rename(title).text
    assert "already a campaign" in rename("other").text and "Give the campaign a name" in rename(" ").text
    assert rename("Stale", "0" * 16).status_code == 409
    assert sorted(map(paths.title_of, paths.campaigns())) == ["../B2: The Keep", "Other"]
    assert paths.last_open() == page.session.campaign.path and backups.backups(paths.last_open())
    assert "Rolf" in page.get(link).text and page.session.campaign.revision != revision


def test_a_campaign_is_deleted_only_on_purpose_and_can_be_restored(page, sawbones):
    def delete(**other):
        return page.post("/campaigns/delete", data={"name": "Keep", "campaign": its_id, "typed": "Delete "} | other)

    page.post("/campaigns/new", data={"name": "Keep"})
    its_id = page.session.campaign.id
    assert "Open another campaign first" in delete().text
    page.post("/campaigns/new", data={"name": "Other"})
    sawbones("do", "Keep", "add party Rolf: hp 9")
    assert its_id in page.get("/panel/delete-campaign", params={"name": "Keep"}).text
    assert b"Rolf" in page.get("/campaigns/copy", params={"name": "Keep"}).content
    assert [delete(typed="").status_code, delete(campaign="0" * 16).status_code] == [400, 409]
    assert len(paths.campaigns()) == 2
    assert delete().is_success and [path.stem for path in paths.campaigns()] == ["Other"]
    sawbones("restore", "Keep")
    assert sawbones("show", "Keep", "--json")["creatures"][0]["name"] == "Rolf"


def test_a_campaign_that_cannot_be_backed_up_is_listed_and_not_deleted(page):
    Campaign.create("Fresh").close()
    paths.named_path("Spoilt").write_text("hello")
    assert "Cannot be read" in page.get("/panel/campaigns").text
    assert "no backup could be made" in page.post("/campaigns/delete", data={"name": "Spoilt", "typed": "delete"}).text
    assert len(paths.campaigns()) == 2


def test_a_wrong_address_is_told_in_words(lan):
    answer = lan.get("/nowhere", params={"key": lan.session.referee_key})
    assert (answer.status_code, answer.text) == (404, "There is no such page.")
    answer = lan.get("/rule/link", params={"key": lan.session.referee_key})
    assert answer.status_code == 405 and answer.text.startswith("That address does not open by itself.")


def test_a_request_that_waits_for_odds_ends_when_the_server_stops(monkeypatch):
    async def is_gone():
        return False

    monkeypatch.setattr(workers, "STOPPING", threading.Event())
    workers.STOPPING.set()
    with pytest.raises(Refusal, match="withdrawn"):
        asyncio.run(workers.QUICK.run(is_gone, time.sleep, 5))
