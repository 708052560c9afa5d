"""Commands for random games, most of which make sense."""

from sawbones.rules import rule_files

TEMPLATES = [
    *["hit {who} {n}"] * 8,
    *["aid {who} by {who}", "next"] * 4,
    *["hit {side} {n}", "hit {who} {n} critical fire", "heal {who} {n}", "aid {who} with cure critical wounds"],
    *["aid {who} by {who}, {who} by {who}", "aid {who} with kit", "fight", "fight", "end", "go", "initiative"],
    *["wait {n}s", "wait {n} rounds", "wait {n} turns", "wait {n} hours", "rest {n} days"],
    *["attack {who}", "attack {side}", "attack {who} at {who}", "save {who} against spells", "morale {side}"],
    *["surprise", "sleep {side}", "flee {who}", "surrender {who}", "possum {who}", "back {who}", "away {who}"],
    *["capture {who}", "ransom {who} {n}", "release {who}", "recruit {who}", "leave", "finish", "remove {who}"],
    *["give {who} held for {n} rounds", "cure {who} all", "set {who} hp {n}", "kill {who}", "revive {who}"],
    *["rule {side} {rule}", "rule {who} {rule}", "option round {n}", "option criticals on", "option initiative side"],
    *["dice {side} real", "dice {side} auto", "item {who} kit", "roll 2-in-6", "move {who} to {side}"],
]


def random_command(rng, names, templates=TEMPLATES):
    class Words(dict):
        def __missing__(self, key):
            choices = {"who": names, "n": range(1, 12), "side": ["party", "foes"], "rule": list(rule_files())}
            return rng.choice(choices[key])

    return rng.choice(templates).format_map(Words())


def random_answer(rng, question):
    return rng.choice([str(rng.randint(question.low, question.high)), "roll", "roll", "roll the rest", "cancel"])
