import json
from pathlib import Path

from sawbones.campaign.commands import registry, usage
from sawbones.campaign.store import LABELS

REFERENCE = Path(__file__).parents[2] / "shared" / "reference"  # not part of the project, so tests skip without it


def every_command():
    """By its verb."""
    verbs = (usage.verb_of(each) for each in registry.usages() if each not in registry.STEERING)
    return {verb: registry.named(verb) for verb in verbs}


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
        return {key: json.loads(text) for key, text in things.items() if key not in LABELS}
