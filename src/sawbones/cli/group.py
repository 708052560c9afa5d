"""The commands. Each command's module is imported only when it is run, to keep start-up short."""

import atexit
import gc
import io
import sys
from importlib import import_module

import click

from sawbones.errors import Refusal

COMMANDS = {
    "serve": "serve",
    "new": "table",
    "play": "table",
    "do": "table",
    "show": "table",
    "campaigns": "campaigns",
    "copy": "campaigns",
    "backups": "campaigns",
    "restore": "campaigns",
    "roll": "roll",
    "rules": "rules",
    "odds": "odds",
    "simulate": "simulate",
    "tune": "tune",
    "generate": "kit",
    "monsters": "kit",
    "writeup": "writeup",
    "read": "reading",
    "import": "importing",
    "export": "importing",
    "manual": "manual",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        members = vars(import_module(f"sawbones.cli.{COMMANDS[cmd_name]}")).values()
        return next(each for each in members if isinstance(each, click.Command) and each.name == cmd_name)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sawbones")
@click.pass_context
def sawbones(context: click.Context) -> None:
    """What happens at 0 hit points. With no command, opens the table page in your browser.

    CAMPAIGN is a path, or the title of a campaign in your data folder. RULE is a built-in name, the name of one of
    your own, or a path. Bad input exits with status 2 and one message, and changes nothing.
    """
    if context.invoked_subcommand is None:
        context.invoke(import_module("sawbones.cli.serve").serve)


def main() -> None:
    # Imports and large files make many objects and few cycles, and at the exit no garbage is worth looking for.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Windows pipes default to a code page that has no → or −.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    try:
        sawbones(prog_name="sawbones")
    except (Refusal, OSError) as problem:
        click.echo(problem, err=True)
        sys.exit(2)
