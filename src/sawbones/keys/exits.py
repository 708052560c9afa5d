"""A room's exits, from a sentence that lists nothing else."""

import re
from collections.abc import Mapping, Sequence

from sawbones.keys.passages import Sentence
from sawbones.kit.rooms import Exit

_LIST = re.compile(r"(?i)exits?:? (?:are |leads? )?(.{1,300}?)\.?")
_WAY = re.compile(r"(?i)((?:[a-z-]+ ){0,4}?)to (?:area |room )?(?:(\d{1,2}):)?(\w{1,6})")


def read_exits(sentences: Sequence[Sentence], level: int, numbers: Mapping[tuple[int, str], int]) -> list[Exit]:
    """As in "Exits north to 2, east to 3" or "Exits: 2, 3". `numbers` are the rooms', by level and label."""
    exits = []
    for sentence in sentences:
        listed = _LIST.fullmatch(sentence.text)
        parts = re.split(r"[,;] (?:and )?| and ", listed[1]) if listed else []
        are_bare = len(parts) > 1 and all(" " not in part for part in parts)  # one number may say how many there are
        for part in parts:
            way = _WAY.fullmatch(f"to {part}" if are_bare else part)
            if way and (to := numbers.get((int(way[2] or level), way[3].casefold()))):
                exits.append(Exit(to=to, way=way[1].strip()))
    return exits
