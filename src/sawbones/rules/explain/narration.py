"""Puts a program's notes into words."""

from sawbones.rules.machine.body import Body
from sawbones.rules.machine.program import Program, ShownValue, Words
from sawbones.text.durations import spell_duration
from sawbones.text.sentences import signed


def tell(program: Program, body: Body, words: Words) -> str:
    return "".join(part if isinstance(part, str) else _field(program, body, part) for part in words)


def _field(program: Program, body: Body, field: ShownValue) -> str:
    value = body.values[field.slot]
    if field.sign:
        return f", {signed(value * field.sign, '+')}{f' for {field.reason}' if field.reason else ''}" if value else ""
    if field.total_of >= 0:
        return "" if value == body.values[field.total_of] else f" → {_field(program, body, ShownValue(*field[:2]))}"
    if field.type == "time":
        return spell_duration(max(value, 0), program.round_seconds)
    if field.type == "text":
        return program.texts[value] if 0 <= value < len(program.texts) else ""
    return signed(value) if field.type == "number" else "yes" if value else "no"
