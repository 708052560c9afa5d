"""Counts the powers that are played and those that are marked, in collections of monsters, and times reading them.

Give them as in `reading.py shadowdark=Bestiary.md cairn=monsters/`. `--list` prints each clause and how it plays.
"""

import argparse
import time
from pathlib import Path
from statistics import median

from sawbones.combat.specials import powers
from sawbones.readers import read
from sawbones.rules import library
from sawbones.rules.games import finding


def how_it_plays(clause):
    if not clause.is_played:
        return "marked"
    if clause.general:
        return clause.general.description
    return "; ".join(" ".join([each.name, *map("=".join, each.settings)]) for each in clause.powers)


def count_powers(path, is_listed):
    files = sorted(each for each in path.iterdir() if each.is_file()) if path.is_dir() else [path]
    blocks = [block for each in files for block in read(each.read_bytes(), each.name).creatures]
    found, seconds = [], []
    for block in blocks:
        start = time.process_time()
        found += [(block.name, clause) for clause in powers.of(block).clauses]
        seconds.append(time.process_time() - start)
    for name, clause in found if is_listed else ():
        print(f"{name} | {clause.text} | {how_it_plays(clause)}")
    played = sum(clause.is_played for _, clause in found)
    print(f"{path.name}: {len(blocks)} monsters, {played} clauses played, {len(found) - played} marked")
    print(f"A monster's powers: median {1000 * median(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="+", metavar="GAME=PATH", help="a file, or a folder of them")
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    for game, _, place in (each.partition("=") for each in arguments.collections):
        with library.playing(finding.find(game)):
            count_powers(Path(place), arguments.list)
