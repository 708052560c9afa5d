"""SAWBONES_KILLS=1000 makes the test that kills the process a long run."""

import io
import lzma
import multiprocessing
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from sawbones.campaign import Campaign, archive, importing_keys
from sawbones.campaign.adventure import mapping
from sawbones.campaign.storage import backups
from sawbones.errors import Refusal
from sawbones.keys.reading import read_key
from sawbones.kit import pictures
from sawbones.rules.rule import own_rules_folder

# One command changes five creatures, so a command that was half saved would show.
WRITER = """
import sys
from sawbones.campaign import Campaign
campaign = Campaign(sys.argv[1])
while True:
    campaign.do("hit foes 1")
    print("done", flush=True)
"""


def test_killing_the_process_loses_no_acknowledged_command_and_leaves_none_half_done(referee):
    referee.do("add foes 5 trolls: hp 900", "set foes hp 900000")
    path, rng, blows, mid_write = referee.campaign.path, Random(1), 0, 0
    kills = int(os.environ.get("SAWBONES_KILLS", "5"))
    for _ in range(kills):
        with subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE) as writer:
            assert writer.stdout.readline()
            time.sleep(rng.random() * 0.03)
            writer.kill()
            acknowledged = blows + 1 + writer.stdout.read().count(b"done")
        mid_write += Path(f"{path}-journal").exists()
        with Campaign(path) as campaign:
            campaign.store.check(whole=True)
            (blows,) = {900_000 - troll.hp for troll in campaign.creatures()}
            assert blows in (acknowledged, acknowledged + 1)
            assert campaign.store.db.execute("SELECT count(*) FROM events").fetchone() == (blows + 2,)
    print(f"{kills} kills, {mid_write} of them in the middle of a write, {blows} commands kept")


# Each command spends a charge, and harms five creatures by their saves.
CASTER = WRITER.replace("hit foes 1", "use Ida wand of fire balls on foes")


def test_killing_the_process_never_parts_a_spent_charge_from_its_effect(referee):
    referee.do("add party Ida: hp 4", "item Ida 9000 wand of fire balls", "add foes 5 oxen: hp 9", "set foes hp 900000")
    path, rng = referee.campaign.path, Random(1)
    for _ in range(max(1, int(os.environ.get("SAWBONES_KILLS", "5")) // 2)):
        with subprocess.Popen([sys.executable, "-c", CASTER, path], stdout=subprocess.PIPE) as writer:
            assert writer.stdout.readline()
            time.sleep(rng.random() * 0.1)
            writer.kill()
            acknowledged = 1 + writer.stdout.read().count(b"done")
        with Campaign(path) as campaign:
            campaign.store.check(whole=True)
            ida, *oxen = campaign.creatures()
            spent = 9000 - ida.items["wand of fire balls"]
            assert spent in (acknowledged, acknowledged + 1)
            assert all(3 * spent <= 900_000 - ox.hp <= 36 * spent for ox in oxen)
            for _ in range(spent):
                campaign.do("undo")
            ida, *oxen = campaign.creatures()
            assert (ida.items["wand of fire balls"], {ox.hp for ox in oxen}) == (9000, {900_000})


CHORES = {
    "copying": "campaign.save_copy(path.with_stem('copy'), overwrite=True)",
    "backing up": "backups.back_up(path)",
    "restoring": "backups.restore(path)",
    "upgrading": "files.write(path, old); Campaign(path).close()",
}
CHORE = """
import sys
from pathlib import Path
from sawbones import files
from sawbones.campaign import Campaign
from sawbones.campaign.storage import backups
path, old = Path(sys.argv[1]), Path(sys.argv[2]).read_bytes()
campaign = Campaign(path)
while True:
    {}
    print("done", flush=True)
"""


@pytest.mark.parametrize("chore", CHORES)
def test_killing_the_process_in_a_chore_leaves_every_file_whole(tmp_path, chore):
    old, rng = Path(__file__).with_name("released") / "format-1.sawbones", Random(1)
    path = Path(shutil.copy(old, tmp_path / "keep.sawbones"))
    with Campaign(path) as campaign:
        story = campaign.creatures(), campaign.log()
    for _ in range(max(1, int(os.environ.get("SAWBONES_KILLS", "5")) // 4)):
        command = [sys.executable, "-c", CHORE.format(CHORES[chore]), path, old]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as worker:
            assert worker.stdout.readline()
            time.sleep(rng.random() * 0.1)
            worker.kill()
        for file in (*tmp_path.glob("*.sawbones"), shutil.copy(backups.backups(path)[0], tmp_path / "backup")):
            with Campaign(file) as campaign:
                assert (campaign.creatures(), campaign.log()) == story


def take_a_game(campaign):
    (folder := campaign.path.with_name("ours")).mkdir(exist_ok=True)
    (folder / "ours.rule").write_text('game "Ours"\nstarts from "bx"\n\nfalling:\n    party: grim\n')
    (folder / "grim.rule").write_text('rule "Grim"\nwhen hit and hp <= 0:\n    die\n')
    campaign.do(f"game {folder / 'ours.rule'}")


def take_an_own_file(campaign):
    own_rules_folder().mkdir(parents=True, exist_ok=True)
    (own_rules_folder() / "glow.rule").write_text('spell "Glow"\nlist "magic-user" 1\n')
    campaign.do("add party Ida: level 1 magic-user, hp 4, spells: glow")


def paste_a_key(campaign):
    key = "The Warren\n" + "".join(f"{number}. Den {number}: 3 orcs.\n" for number in range(1, 7))
    importing_keys.store(campaign, read_key(key).dungeon)


def set_a_picture(campaign):
    Image.frombytes("L", (300, 300), Random(1).randbytes(90_000)).save(png := io.BytesIO(), "PNG")
    campaign.apply("map", lambda play: mapping.set_picture(play, campaign.store, 1, pictures.read(png.getvalue())))


def watch_writes(patch, notice):
    """Each statement that writes to a campaign is noticed first. A small cache puts pages in the file early."""
    connect = sqlite3.connect

    def watched(database, **options):
        db = connect(database, **options)

        def trace(statement):
            if statement.lstrip().startswith(("REPLACE", "INSERT", "DELETE", "CREATE", "ALTER")):
                notice(statement)

        if ".sawbones?" in str(database):
            db.execute("PRAGMA cache_size = 1")
            db.set_trace_callback(trace)
        return db

    patch.setattr(sqlite3, "connect", watched)


def check_kills(path, change, patch):
    """Kills `change` at its middle write and at its last. Then lets it finish, and gives the campaign as JSON."""

    def make(file):
        with Campaign(file) as campaign:
            change(campaign)

    def rows():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())

    def die_at(count):
        written = []

        def notice(statement):
            written.append(statement)
            if len(written) == count:
                os.kill(os.getpid(), signal.SIGKILL)

        watch_writes(patch, notice)
        make(path)

    before, writes = rows(), []
    spare = Path(shutil.copy(path, path.with_suffix(".spare")))
    with patch.context() as for_now:
        watch_writes(for_now, writes.append)
        make(path)
    shutil.copy(spare, path)
    for count in (len(writes) // 2, len(writes)):
        child = multiprocessing.get_context("fork").Process(target=die_at, args=[count])
        child.start()
        child.join()
        assert (child.exitcode, Path(f"{path}-journal").exists()) == (-signal.SIGKILL, True)
        assert rows() == before
    make(path)
    with Campaign(path) as campaign:
        return archive.as_json(campaign)


on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")


@on_posix
@pytest.mark.parametrize(
    ("change", "stored"),
    [
        (take_a_game, '"file/rule/grim": '),
        (take_an_own_file, '"file/spell/glow": '),
        (paste_a_key, '"kit/room/2/6": '),
        (set_a_picture, '"pictures": '),
    ],
)
def test_a_kill_in_the_middle_of_taking_something_in_leaves_none_of_it(tmp_path, monkeypatch, change, stored):
    with Campaign.create(tmp_path / "keep.sawbones") as campaign:
        campaign.do("dungeon new Pits")
    assert stored in check_kills(campaign.path, change, monkeypatch)


@on_posix
@pytest.mark.parametrize("name", ["format-1-magic", "format-2-journey"])
def test_a_kill_in_the_middle_of_an_upgrade_leaves_the_old_format_whole(tmp_path, monkeypatch, name):
    path = tmp_path / "old.sawbones"
    path.write_bytes(lzma.decompress((Path(__file__).with_name("released") / f"{name}.sawbones.xz").read_bytes()))
    assert check_kills(path, lambda _: None, monkeypatch).startswith('{"sawbones_campaign": 3,')


def test_a_copy_saved_after_a_crash_is_whole(referee, sawbones, tmp_path):
    referee.do("add foes 40 trolls: hp 900")
    path = referee.campaign.path
    # A small cache makes SQLite write part of the change into the file before it commits.
    crash = (
        "import os, sys; from sawbones.campaign import Campaign; db = Campaign(sys.argv[1]).store.db; "
        "db.executescript('PRAGMA cache_size = 1; BEGIN; UPDATE things SET value = value || value;'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, path], check=True)
    bare = shutil.copy(path, tmp_path / "without its journal.sawbones")
    assert "damaged" in sawbones("show", bare, fails=True)
    with Campaign(sawbones("copy", path, tmp_path / "stick.sawbones", "--json")["path"]) as copy:
        assert [troll.hp for troll in copy.creatures()] == [900] * 40


def test_a_full_disk_refuses_the_command_and_keeps_the_rest(referee):
    referee.do("add party Rolf: hp 4")
    before, db = referee.state(), referee.campaign.store.db
    db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Refusal, match="disk is full"):
        referee.do("add foes 100 goblins")
    assert referee.state() == before
    db.execute("PRAGMA max_page_count = 10000")
    assert "Goblin 100" in referee.do("add foes 100 goblins")


def run_limited(limit, *arguments):
    """The command line, with everything that it needs imported before the limit applies."""
    script = (
        f"import os, resource, signal, sys, sawbones.cli.table, sawbones.campaign as c\n{limit}\nsawbones.cli.main()"
    )
    return subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_a_write_that_the_system_cuts_short_loses_nothing(referee):
    before, path = referee.state(), referee.campaign.path
    size = path.stat().st_size + 5000
    limit = f"signal.signal(signal.SIGXFSZ, signal.SIG_IGN); resource.setrlimit(resource.RLIMIT_FSIZE, ({size},) * 2)"
    done = run_limited(limit, "do", path, "add foes 200 goblins")
    assert (done.returncode, "disk is full" in done.stderr) == (2, True)
    assert referee.state() == before


def test_a_read_only_file_can_be_read_and_says_why_it_cannot_be_played(referee):
    referee.do("add party Rolf: hp 4")
    path, before = referee.campaign.path, referee.campaign.path.read_bytes()
    path.chmod(0o444)
    with Campaign(path) as campaign:
        if os.access(path, os.W_OK):  # the superuser ignores the mode, so open it as SQLite would for anyone else
            campaign.store.db.close()
            campaign.store.db = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)
        assert campaign.creatures()[0].name == "Rolf"
        with pytest.raises(Refusal, match="is read-only"):
            campaign.do("hit Rolf 1")
    assert path.read_bytes() == before


def test_a_copy_of_the_file_is_complete_between_commands(referee, tmp_path):
    referee.do("add party Rolf: hp 4, CON 9", "hit Rolf 5")
    with Campaign(shutil.copy(referee.campaign.path, tmp_path / "stick.sawbones")) as copy:
        assert (copy.creatures(), copy.log()) == (referee.campaign.creatures(), referee.campaign.log())


def other_program(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def newer_version(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


SPOILERS = {
    "text": (rewrite(lambda _: b"Dear diary"), "not a Sawbones campaign"),
    "empty": (rewrite(lambda _: b""), "not a Sawbones campaign"),
    "another database": (other_program, "not a Sawbones campaign"),
    "newer": (newer_version, "newer Sawbones"),
    "cut short": (rewrite(lambda data: data[: len(data) // 2]), "damaged"),
    "a page of noise": (rewrite(lambda data: data[:4096] + b"\xa5" * 4096 + data[8192:]), "damaged"),
    "one digit": (rewrite(lambda data: data.replace(b'"hp":44', b'"hp":45')), "damaged"),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_spoiled_file_is_refused_untouched_and_can_be_restored(sawbones, tmp_path, spoiler):
    path, (spoil, message) = tmp_path / "keep.sawbones", SPOILERS[spoiler]
    sawbones("new", path)
    sawbones("do", path, "add party Rolf: hp 44")
    spoil(path)
    spoiled = path.read_bytes()
    assert message in sawbones("do", path, "hit Rolf 1", fails=True)
    assert path.read_bytes() == spoiled
    assert Path(sawbones("restore", path, "--json")["replaced"]).read_bytes() == spoiled
    assert sawbones("show", path, "--json")["creatures"][0]["hp"] == 44


def test_restoring_shows_in_a_campaign_that_is_open(referee, sawbones):
    referee.do("add party Rolf: hp 4")
    assert len(sawbones("backups", referee.campaign.path, "--now", "--json")) == 1
    referee.do("kill Rolf")
    sawbones("restore", referee.campaign.path)
    assert referee["Rolf"].state == "up"


def test_backups_roll_keeping_the_newest_and_one_a_day(referee):
    path = referee.campaign.path
    first, noon = backups.back_up(path), datetime(2020, 3, 1, 12, tzinfo=UTC)
    for when in (noon - timedelta(days=day, hours=hour) for day in range(30) for hour in range(3)):
        shutil.copy(first, first.with_stem(f"{when:%Y-%m-%d_%H-%M-%S_%f}"))
    backups.back_up_if_due(path, referee.campaign.id)
    assert len(backups.backups(path)) == 91
    newest = backups.back_up(path)
    kept = backups.backups(path)
    assert (kept[0], len(kept), len({backups.made_at(each).date() for each in kept[10:]})) == (newest, 30, 20)
