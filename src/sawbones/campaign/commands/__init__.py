"""The table commands. Each module registers its own; docs/commands.md lists them."""

import pkgutil
from importlib import import_module


def register() -> None:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
