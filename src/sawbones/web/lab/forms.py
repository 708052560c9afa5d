"""Reads the fields that the workshop and the odds page share."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.posts import parcels
from sawbones.rules import Rule
from sawbones.rules import library as files
from sawbones.rules.machine.program import Setting
from sawbones.rules.programs import program_of, with_settings
from sawbones.web.lab.game_files import with_parents
from sawbones.web.lab.rule_library import RuleLibrary

Fields = Mapping[str, str]
OWN = "party:own"  # in a simulation, whatever rule the party has already
_MOST_SLOTS = 20


def number(fields: Fields, name: str, label: str, least: int, most: int) -> int:
    text = fields[name].strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,12}", text) or not least <= int(text) <= most:
        raise Refusal(f"{label} must be a whole number from {least:,} to {most:,}.")
    return int(text)


def one_of(fields: Fields, name: str, words: Any) -> Any:
    if fields[name] not in get_args(words):
        raise Refusal(f"For {name}, choose one of: {', '.join(get_args(words))}.")
    return fields[name]


def scores(text: str) -> dict[str, str]:
    """From "Luck 12, WIS=9, shield". A name alone is a tag."""
    found = {}
    for part in filter(None, map(str.strip, re.split(r"[,;]", text[:500]))):
        pair = re.fullmatch(r"(.+?) *[=: ] *([-+−]?[0-9]+|yes|no)", part, re.IGNORECASE)
        found[pair[1] if pair else part] = pair[2] if pair else "yes"
    return found


class Slot(NamedTuple):
    """One rule that a form asks about. Its fields are "rule3", and "3.bleeding.bleed" for a setting."""

    at: int
    name: str
    settings: list[Setting]
    prefix: str  # of its settings' fields


def _prefix(library: RuleLibrary, at: int, name: str) -> str:
    """With a version, so that the fields for a side's old rule do not override its new one."""
    return f"{at}.{name}{library.version(name)}."


def _chosen(fields: Fields) -> list[tuple[int, str]]:
    found = sorted(
        (int(key[4:]), name) for key, name in fields.items() if re.fullmatch(r"rule[0-9]{1,4}", key) and name
    )
    if len(found) > _MOST_SLOTS:
        raise Refusal(f"Compare up to {_MOST_SLOTS} rules at once.")
    return found


def about_rules(fields: Fields) -> dict[str, str]:
    """The fields that choose rules and their settings, for a link to another page."""
    return {key: value for key, value in fields.items() if re.match(r"rule\d|\d+\.", key)}


def slots(library: RuleLibrary, fields: Fields) -> list[Slot]:
    found = []
    for at, name in _chosen(fields):
        settings, prefix = [], _prefix(library, at, name)
        with suppress(Refusal):  # the answer says what is wrong with it
            listed = program_of(library.find(name)).settings
            settings = [each._replace(value=fields.get(prefix + each.name, each.value)) for each in listed]
        found.append(Slot(at, name, settings, prefix))
    return found


def rules(library: RuleLibrary, fields: Fields, own: Rule | None = None) -> list[Rule]:
    """Each with only the settings that differ from its text, since those go in its label."""
    found = []
    for at, name in _chosen(fields):
        if own and name == OWN:
            found.append(own)
            continue
        rule, changes = library.find(name), {}
        for each in program_of(rule).settings:
            value = fields.get(_prefix(library, at, name) + each.name, each.value).strip()
            if value and value.lower() != each.default.lower():
                changes[each.name] = value
        laid = {each.name: Rule(each.name, each.text) for each in rule.extras}
        laid |= {name: each for name, each in files.of_sort("extra").items() if fields.get(f"{at}.extra.{name}")}
        found.append(with_settings(Rule(rule.name, rule.text, extras=tuple(laid.values())), changes))
    if fields.get("all"):
        found += [rule for rule in library.built_in() if rule not in found]
    if not found:
        raise Refusal("Choose a rule.")
    return found


def draft(fields: Fields) -> Rule:
    """The rule in the workshop's editor. It is not checked."""
    found = Rule(fields.get("name", "").strip()[: limits.NAME_TEXT] or "our rule", fields.get("text", ""))
    return with_parents(found)


def draft_parcel(fields: Fields) -> parcels.Parcel:
    """With the files that lay over it when it was opened, and those that came with it in a link or a post."""
    return parcels.with_others(draft(fields), fields.get("extras", ""))


def cure(library: RuleLibrary, fields: Fields) -> Rule | None:
    return library.find(fields["cure"]) if fields.get("cure") else None


def power(library: RuleLibrary, fields: Fields) -> Rule:
    """With the settings that differ from its text. Their fields are "power:poison.onset"."""
    found = library.find(fields["power"])
    given = {name: fields.get(f"{fields['power']}.{name}", "").strip() for name in found.heading.settings}
    usual = {each.name: each.default.lower() for each in program_of(found).settings}
    return with_settings(
        found, {name: value for name, value in given.items() if value and value.lower() != usual[name]}
    )


def about_power(library: RuleLibrary, fields: Fields) -> dict[str, object]:
    """What the form for a power's odds shows."""
    settings = []
    with suppress(Refusal):  # the answer says what is wrong with it
        for each in program_of(library.find(fields["power"])).settings:
            settings.append(each._replace(value=fields.get(f"{fields['power']}.{each.name}", each.value)))
    return {"powers": choices(on_friends=False), "cures": choices(on_friends=True), "power_settings": settings}


def choices(on_friends: bool) -> dict[str, str]:
    """The files that have an action for friends or for foes, by the names that the library finds them by."""
    wanted = {"friends"} if on_friends else {"a hit", "foes"}
    found = {}
    for sort in ("spell", "item") if on_friends else ("power", "spell", "item"):
        for name, each in files.of_sort(sort).items():
            if each.heading.acts_on & wanted and (each.heading.cures or not on_friends):
                found[f"{sort}:{name}"] = each.heading.title + ("" if on_friends else f" ({sort})")
    return found
