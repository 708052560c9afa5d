import json
import sys

import pytest
from hypothesis import HealthCheck, settings

from sawbones.campaign import Campaign
from sawbones.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("SAWBONES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Referee:
    """A campaign, with shorthand for tests."""

    def __init__(self, campaign):
        self.campaign = campaign

    def do(self, *commands, **options):
        """Gives the log of all the commands. Real dice go in a command as `--rolls 5,3`."""
        return "\n".join(str(self.campaign.do(command, **{"seed": 1} | options)) for command in commands)

    def __getitem__(self, name):
        return [creature for creature in self.campaign.creatures() if creature.name == name][-1]

    @property
    def table(self):
        with self.campaign.reading() as game:
            return game.table

    def state(self):
        """Everything that is stored about the game."""
        with self.campaign.reading():
            things = self.campaign.store.things("")
        return {key: json.loads(text) for key, text in things.items() if key != "revision"}


@pytest.fixture
def referee(tmp_path):
    with Campaign.create(tmp_path / "test.sawbones") as campaign:
        campaign.store.db.execute("PRAGMA synchronous = OFF")
        yield Referee(campaign)


@pytest.fixture
def sawbones(monkeypatch, capsys):
    """Runs the command line in this process. Gives its output, parsed if it is JSON, or if it `fails`, its message."""

    def run(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["sawbones", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        out, err = capsys.readouterr()
        assert exit_.value.code == (2 if fails else 0), err
        return err if fails else json.loads(out) if "--json" in arguments else out

    return run
