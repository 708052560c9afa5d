"""Creatures from the Fantasy Statblocks plugin for Obsidian: YAML in a fence or in a note's front matter."""

import re

from sawbones import limits
from sawbones.catalog.statlines.attacks import ROLL
from sawbones.catalog.statlines.clauses import add_if_room, add_tag
from sawbones.errors import Refusal
from sawbones.readers.findings import Findings
from sawbones.readers.nested import dig, items, text_at
from sawbones.readers.rosters import creature_fields, kind_of

# Each layout names its own keys. These are the ones that no stat line uses.
_KEYS = {"nbr": "NA", "loot": "TT", "jds": "Saves", "saves": "Saves", "num_appearing": "NA", "att": "Att"}
_SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")


def take_notes(found: Findings, lines: list[str], title: str) -> None:
    """Read the stat blocks, and blank them and the front matter out of `lines`."""
    opened = next((at for at, line in enumerate(lines) if line.strip()), 0)
    if lines[opened].strip() == "---" and re.match(r"[\w-]+:", "".join(lines[opened + 1 : opened + 2])):
        closed = next((at for at in range(opened + 1, len(lines)) if lines[at].strip() == "---"), 0)
        matter = "\n".join(lines[opened + 1 : closed])
        if closed and re.search(r"(?mi)^(?:ac|hp|hd|hit_dice):", matter):
            _read_yaml(found, opened + 1, matter, title)
        lines[:closed] = [""] * closed
    start = None
    for at, line in enumerate(lines):
        fence = line.lstrip("> \t")
        if start is None and fence.startswith(("```statblock", "~~~statblock")):
            start = at
        elif start is not None and fence.startswith(("```", "~~~")):
            quoted = lines[start].startswith(">")
            source = "\n".join(re.sub(r"^> ?", "", each) if quoted else each for each in lines[start + 1 : at])
            _read_yaml(found, start + 1, source, title)
            lines[start : at + 1], start = [""] * (at + 1 - start), None
    if start is not None:
        _read_yaml(found, start + 1, "\n".join(lines[start + 1 :]), title)
        lines[start:] = [""] * (len(lines) - start)


def _read_yaml(found: Findings, line: int, source: str, title: str) -> None:
    import yaml

    with found.reporting(line, "This stat block"):
        if len(source) > limits.RULE_TEXT:
            raise Refusal(f"It is too long: the limit is {limits.RULE_TEXT:,} characters.")
        try:
            note = yaml.load(source, yaml.BaseLoader)  # builds only text, lists and mappings, so 1-1 stays as written
        except (yaml.YAMLError, RecursionError) as error:
            raise Refusal(f"Its YAML is broken: {getattr(error, 'problem', 'it cannot be read')}.") from None
        if not isinstance(note, dict):
            raise Refusal("It needs a key and a value on each line, such as ac: 6.")
        _read_note(found, line, {str(key).lower(): value for key, value in note.items()}, title)


def _read_note(found: Findings, line: int, note: dict[str, object], title: str) -> None:
    pairs = []
    for key, value in note.items():
        heading = _KEYS.get(key, key.replace("_", " "))
        listed = [each for each in items(value)[:100] if isinstance(each, str)]
        text = value if isinstance(value, str) else ("/" if heading == "Saves" else ", ").join(listed)
        if kind_of(heading) not in ("", "name", "tags", "aside"):
            pairs.append((heading, text))
    if not any(kind_of(heading) in ("ac", "aac", "hd", "hp") for heading, _ in pairs):
        if not found.drafts:
            raise Refusal("It has no ac, hp or hit_dice of its own. Import the note that it points to.")
        return
    scores = [text_at(each) for each in items(note.get("stats"))]
    if len(scores) == len(_SCORES) and all(map(str.isdigit, scores)):
        pairs += zip(_SCORES, scores, strict=True)
    if not any(kind_of(heading) in ("attacks", "damage") for heading, _ in pairs):
        for action in items(note.get("actions")):
            if damage := re.search(ROLL, re.sub(r"(?i)\d*d20\b|\d+-\d+", "", text_at(action, "desc")[:1000])):
                pairs.append(("Att", f"{text_at(action, 'name')} ({damage[0]})"))
                break
    name = text_at(note, "name") or title
    draft = found.add_creature(line, f'"{name}":' if name else "", creature_fields(pairs))
    if draft is None:
        return
    for trait in items(dig(note, "traits")):
        called = text_at(trait, "name")
        add_if_room(draft, ": ".join(filter(None, (called, text_at(trait, "desc")))))
        if "undead" in (called.lower(), text_at(note, "type").lower()):
            add_tag(draft, "undead")
    if "bfrpg" in text_at(note, "layout").lower() or len(scores) == len(_SCORES):
        draft.basic_fantasy = "bfrpg" in text_at(note, "layout").lower()
        if draft.pace is not None:  # these layouts count feet by the round
            draft.values["movement"], draft.pace = draft.pace * 3, None
