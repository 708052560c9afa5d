"""A room's exits, from a sentence that lists nothing else."""

import re
from collections.abc import Mapping, Sequence

from sawbones.keys import words
from sawbones.keys.passages import Sentence
from sawbones.kit.rooms import Exit

_LIST = re.compile(r"(?i)(exits?:? (?:are |leads? )?)?(.{1,300}?)\.?")
_WAY = re.compile(r"(?i)((?:[a-z-]+ ){0,4}?)to (?:area |room )?(?:(\d{1,2}):)?(\w{1,6})")


def read_exits(sentences: Sequence[Sentence], level: int, numbers: Mapping[tuple[int, str], int]) -> list[Exit]:
    """As in "Exits north to 2, east to 3" or "Exits: 2, 3". `numbers` are the rooms', by level and label."""
    exits = []
    for sentence in sentences:
        found = _LIST.fullmatch(sentence.text)
        label, listed = found.groups("") if found else ("", "")
        parts = re.split(r"[,;] (?:and )?| and ", listed)
        are_bare = label and parts[1:] and all(" " not in part for part in parts)  # one may say how many there are
        ways = [_WAY.fullmatch(f"to {part}" if are_bare else part) for part in parts]
        if not label and not all(way and words.pattern("(?:secret )?(?:<ways> )+").fullmatch(way[1]) for way in ways):
            continue
        for way in ways:
            if way and (to := numbers.get((int(way[2] or level), way[3].casefold()))):
                exits.append(Exit(to=to, way=way[1].strip()))
    return exits
