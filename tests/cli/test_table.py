import io
import os
import subprocess
import sys
from random import Random

import pytest

from sawbones.rules import load_rule


@pytest.fixture
def do(sawbones, tmp_path):
    path = tmp_path / "my keep.db"
    sawbones("new", path)

    def run(*commands):
        """Each is a command, or a command and its rolls. Gives the creatures by name."""
        for command, *rolls in (each if isinstance(each, tuple) else (each,) for each in commands):
            sawbones("do", path, *command.split(), *(("--rolls", *rolls) if rolls else ()))
        return {each["name"]: each for each in sawbones("show", path, "--json")["creatures"]}

    run.path = path
    return run


def test_staunched_twice_and_reached_too_late(do):
    do("add party Rolf: AC 4, hp 4, CON 11", "add party Francis: AC 5, hp 8", "add party Wren: hp 3, CON 3", "fight")
    do("hit Rolf 7", "hit Wren 3", "next", ("aid Rolf by Francis", "11"), "hit Rolf 2", "next", "next")
    cast = do(("aid Rolf by Francis", "10"), "next")
    assert (cast["Rolf"]["stats"], cast["Rolf"]["state"], cast["Wren"]["state"]) == ({"CON": 9}, "up", "dead")


def test_three_fates_under_trossley(do):
    do("rule party trossley", *(f"add party {name}: hp 4" for name in ("Ada", "Bo", "Cy", "Di")), "fight")
    cast = do(("hit Ada 4", "7"), ("hit Bo 7", "7,2,3,4,9"), ("hit Cy 5", "9,3,6,2,7"))
    assert [each["state"] for each in cast.values()] == ["down", "dying", "down", "up"]
    cast = do("aid Bo by Di with tourniquet", "end", "wait 6 days")
    assert [[wound["label"] for wound in each["conditions"]] for each in cast.values()] == [
        [],
        ["Left hand severed"],
        ["Right arm useless"],
        [],
    ]
    assert do("wait 1 day")["Cy"]["conditions"] == []


def test_one_foe_of_three_is_saved_and_taken(do):
    do("add party Francis: hp 8, Healing 12", *(f"add foes {name}: hp 1" for name in ("Uno", "Dos", "Tres")), "fight")
    do("hit Uno 5", "hit Dos 9", "hit Tres 2", ("end", "19,27,76"), ("aid Tres by Francis", "9"), "capture Tres")
    cast = do("wait 3 hours")
    assert [(each["state"], each["standing"]) for each in cast.values()][1:] == [
        ("dead", ""),
        ("dead", ""),
        ("down", "prisoner"),
    ]


def test_a_changed_rule_file_plays_and_is_kept_in_the_campaign(do, sawbones, tmp_path):
    ours = tmp_path / "ours.rule"
    ours.write_text(sawbones("rules", "show", "staunching").replace("CON -= 1\n    if", "CON -= 3\n    if"), "utf-8")
    assert sawbones("rules", "check", ours, "--json")["ok"]
    do(f"rule party {ours}", "add party Rolf: hp 4, CON 11")
    ours.unlink()
    assert do("hit Rolf 5", ("aid Rolf", "2"))["Rolf"]["stats"] == {"CON": 8}


def test_bad_input_is_one_message_and_status_2_and_changes_nothing(do, sawbones, tmp_path):
    do("add party Rolf: hp 4, CON 11", "hit Rolf 5")
    broken = tmp_path / "broken.rule"
    broken.write_text(load_rule("bx").text.replace("hp <=", "hpp <="), "utf-8")
    before = do.path.read_bytes()
    assert 'Did you mean "Rolf"?' in sawbones("do", do.path, "aid Ralf", fails=True)
    assert "d20 gives 1 to 20" in sawbones("do", do.path, "aid Rolf", "--rolls", "25", fails=True)
    assert "line 5" in sawbones("do", do.path, f"rule party {broken}", fails=True)
    assert "--rols" in sawbones("do", do.path, "aid Rolf", "--rols", "5", fails=True)
    assert "already exists" in sawbones("new", do.path, fails=True)
    assert "no campaign" in sawbones("show", tmp_path / "other.db", fails=True)
    assert do.path.read_bytes() == before


def test_play_reads_a_command_a_line_and_stops_at_a_bad_one(do, sawbones, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.StringIO("add party Rolf: hp 9\n\n# a comment\nhit Rolf 2\nhit Ralf 2\nhit Rolf 2\n")
    )
    assert sawbones("play", do.path, fails=True).startswith("Line 5:")
    assert do()["Rolf"]["hp"] == 7


def test_the_prompt_completes_asks_and_remembers(do, home):
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.input import create_pipe_input
    from prompt_toolkit.output import DummyOutput

    from sawbones.campaign import Campaign
    from sawbones.cli import prompt

    do("add party Rolf: hp 4, CON 11")
    with Campaign(do.path) as campaign, create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("hit Rolf 5\raid Rolf\r25\r7\rquit\r")
        prompt.converse(campaign, Random(1))
        assert {"Rolf", "aid", "trossley"} <= set(prompt.words_to_complete(campaign))
    assert do()["Rolf"]["stats"] == {"CON": 10}
    assert "hit Rolf 5" in (home / "history.txt").read_text()


def test_a_seed_repeats_a_command(sawbones):
    logs = []
    for name in ("One", "Two"):
        sawbones("new", name)
        logs.append(sawbones("do", name, "add foes 3d6 orcs", "--seed", "4", "--json"))
    assert logs[0] == logs[1]
    assert {each["name"] for each in sawbones("campaigns", "--json")} == {"One", "Two"}


def test_roll(sawbones):
    assert sawbones("roll", "3d1", "+", "2", "--json")["total"] == 5
    assert sawbones("roll", "1d6 >= 1d4", "--odds", "--json") == {"distribution": {"0": "1/4", "1": "3/4"}}


def test_the_table_loads_nothing_heavy_and_prints_on_any_code_page(do):
    do("add party Rolf: hp 4, CON 11")
    script = "import atexit, sys, sawbones.cli\natexit.register(lambda: print(*sys.modules))\nsawbones.cli.main()"
    command = [sys.executable, "-c", script, "do", do.path, "hit Rolf 7"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert "4 → −3" in printed
    assert not {"numba", "numpy", "fastapi", "resvg_py", "sawbones.kit", "sawbones.catalog.bestiary"} & set(
        printed.split()
    )


def test_imports_and_the_table_reach_the_simulator_and_the_kit(do, sawbones, tmp_path):
    (tmp_path / "foes.txt").write_text("Weir Wyrm: AC -3, HD 20, THAC0 1, D 9d6, ML 12\n")
    (tmp_path / "fight.toml").write_text(
        '[[side]]\nname="party"\nmembers=["orc"]\n[[side]]\nname="wyrm"\nmembers=["weir wyrm"]'
    )
    sawbones("import", do.path, tmp_path / "foes.txt")
    options = ["--campaign", do.path, "--json"]
    assert [each["hd"] for each in sawbones("monsters", "weir", *options)] == ["20"]
    assert sawbones("simulate", tmp_path / "fight.toml", "--fights", 100, *options)["wins"]["wyrm"] == 1
    do("add party Rolf: hp 1", "add wyrms weir wyrm", "add rats 2 giant rats")
    assert sawbones("simulate", "--fights", 100, *options)["wins"] == {"party": 0, "foes": 1}
