import click

from sawbones.cli import sawbones


def commands(command):
    yield command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name))


def test_every_command_and_option_has_help():
    found = list(commands(sawbones))
    assert {"serve", "post", "dungeon"} <= {each.name for each in found}
    for command in found:
        assert command.help, command.name
        assert all(each.help for each in command.params if isinstance(each, click.Option)), command.name
