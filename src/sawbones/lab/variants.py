"""A rule and its settings in one phrase, as the table takes them: "staunching negative_hp_hours=yes"."""

import re
from collections.abc import Mapping
from pathlib import Path

from sawbones.rules import Rule, load_rule, rule_files
from sawbones.rules.rule import read_settings


def read_variant(text: str, settings: Mapping[str, object] | None = None, folder: Path = Path()) -> Rule:
    """The phrase's own settings win over `settings`. A path counts from `folder`."""
    name, *pairs = re.split(r"\s+(?=[\w-]+\s*=)", text.strip())
    is_path = name.lower() not in rule_files() and (Path(name).suffix or (folder / name).is_file())
    where = folder / name if is_path else name
    return load_rule(where, settings).with_settings(read_settings(pairs))
