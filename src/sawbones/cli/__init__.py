"""The command line. `group` lists its commands."""

from sawbones.cli.group import main, sawbones

__all__ = ["main", "sawbones"]
