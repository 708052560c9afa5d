"""The lines of a file that say what it is and how it is recognised. They are read without the parser, which is slow."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

_SORT = re.compile(r'(rule|extra|power|spell|item|library) *"([^"]*)"', re.IGNORECASE)
_HEADING = re.compile(
    r'(?i)(about|also|list|reads|detail|unless|instead +of|granted +to|leaves +out|finished +as|brings) *("[^#]*)'
)
_SETTING = re.compile(r'setting +(\w+) *= *("[^"]*"|[^"#]*)', re.IGNORECASE)
_BROOD = re.compile(
    r'(?i)"([^\W\d][^"]{0,39}|\{\w+\})"( *, *"like itself")?(?: *, *"HD ([1-9][0-9]?(?:[+-][0-9])?)")?'
    r'(?: *, *"damage ([1-9][0-9]?d[1-9][0-9]?(?:[+-][0-9]{1,2})?)")? *([1-9][0-9]?)'
)
_QUOTES = str.maketrans({"“": '"', "”": '"', "„": '"', "’": "'", "\u00a0": " ", "\ufeff": ""})


class Brood(NamedTuple):
    """The creatures that a power can bring in."""

    name: str
    is_like_owner: bool  # but for what is given. Otherwise the name is the bestiary's.
    hit_dice: str
    damage: str
    most: int


class Heading(NamedTuple):
    sort: str
    title: str
    about: list[str]
    other_names: list[str]
    lists: dict[str, int]  # a spell's level on each class's list
    reads: list[str]  # phrases in a stat line that mean this power
    details: list[str]  # phrases that give its settings, beside one of those
    instead_of: list[str]
    granted_to: list[str]  # tags and classes
    leaves_out: list[str]  # what bears on a fight, and is not played
    settings: dict[str, str]
    has_modifiers: bool  # an "always" line
    unless: list[str]  # phrases beside which it is not read
    finished_as: str  # how winners kill one who would get up from 0 hit points
    brings: Brood | None


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading:
    sort, title = "rule", ""
    lists: dict[str, int] = {}
    settings: dict[str, str] = {}
    found: dict[str, list[str]] = defaultdict(list)
    brings = None
    for line in text.translate(_QUOTES).splitlines():
        if match := _SORT.match(line):
            sort, title = match[1].lower(), match[2].strip()
        elif match := _SETTING.match(line):
            settings[match[1].lower()] = match[2].strip()
        elif match := _HEADING.match(line):
            word, strings = match[1].lower().split()[0], re.findall(r'"([^"]*)"', match[2])
            found[word] += strings if word in ("about", "leaves") else [each.lower().strip() for each in strings]
            if word == "brings":
                brings = _brood(match[2])
            if word == "list":
                level = re.search(r'" *([0-9]{1,2}) *$', match[2])
                lists |= dict.fromkeys(map(str.lower, strings), int(level[1]) if level else 1)
    return Heading(
        sort=sort,
        title=title,
        about=found["about"],
        other_names=found["also"],
        lists=lists,
        reads=found["reads"],
        details=found["detail"],
        instead_of=found["instead"],
        granted_to=found["granted"],
        leaves_out=found["leaves"],
        settings=settings,
        has_modifiers=re.search(r"(?im)^always\b", text) is not None,
        unless=found["unless"],
        finished_as="".join(found["finished"][:1]),
        brings=brings,
    )


def _brood(words: str) -> Brood | None:
    found = _BROOD.fullmatch(words.strip())
    if not found:
        return None
    name, like_itself, hit_dice, damage, most = found.groups("")
    return Brood(name.strip(), bool(like_itself or hit_dice or damage), hit_dice, damage.lower(), int(most))
