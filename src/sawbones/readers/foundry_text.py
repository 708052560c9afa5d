"""Foundry's descriptions, which hold links and rolls."""

import re

from sawbones import limits
from sawbones.catalog.statlines.text import plain
from sawbones.readers.nested import raw_at, text_at

LINK = re.compile(r"@(\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_CHECK = re.compile(r"\[\[(?:check|request) (\d+) (\w+)\]\]")
_ROLL = re.compile(r"\[\[/\w+ ([^\[\]]*)\]\](?:\{[^{}]*\})?")


def description(item: object) -> str:
    written = raw_at(item, "system.description", "data.description")
    if len(written) > limits.RULE_TEXT:
        return written  # no creature has room for it
    text = _ROLL.sub(r"\1", LINK.sub(r"\3", written))
    return plain(_CHECK.sub(lambda check: f"DC {check[1]} {check[2].upper()}", text)).rstrip(". ")


def as_ability(item: object) -> str:
    return ": ".join(filter(None, (text_at(item, "name"), description(item))))
