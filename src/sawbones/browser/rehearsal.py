"""Plays a little in Pyodide, on a campaign of its own: for the build, and before a snapshot of Python's memory."""

import json
import shutil
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from starlette.types import Message

from sawbones.browser import caches
from sawbones.browser.host import Host, scope_of
from sawbones.rules import library
from sawbones.web.pages import templates

_COMMANDS = ("example", "add foes 2 orcs", "hit Rolf 9", "add foes ghoul", "attack ghoul", "next", "undo")


def play() -> None:
    """Does the work that a first tap would otherwise wait for."""
    host = Host("/rehearsal", "", print)
    with host.session.campaign as campaign:
        for command in (*_COMMANDS, {"verb": "next", "fields": {}}):
            _ask(host, "POST", "/do", json.dumps({"command": command, "revision": campaign.revision}))
            _ask(host, "GET", "/")
            if campaign.question:
                campaign.do("cancel")
        _ask(host, "GET", "/panel/creature/1")
        _ask(host, "GET", "/deadliness")
    for module in ("sawbones.lab.odds", "anyio._backends._asyncio"):  # for a fall, and for the page's live connection
        import_module(module)


def _ask(host: Host, method: str, address: str, body: str = "") -> None:
    """With no event loop, which a snapshot cannot hold. None of these requests waits for anything."""

    async def receive() -> Message:
        return {"type": "http.request", "body": body.encode()}

    async def send(message: Message) -> None:
        assert message.get("status", 200) == 200, f"{address} {body} was refused."

    scope = scope_of(method, address, {"content-type": "application/json"}, len(body))
    with suppress(StopIteration):
        host.app(scope, receive, send).send(None)
        raise AssertionError(f"{address} waited.")


def rehearse(folder: str) -> None:
    """Leaves there the filled caches, and the names of the modules that the table needs."""
    Path(caches.FOLDER).mkdir()
    play()
    for sort in ("rule", *library.SORTS):
        library.built_in(sort)
    for name in templates.list_templates():
        templates.get_template(name)
    shutil.copytree(caches.FOLDER, f"{folder}/caches")
    Path(folder, "imported.json").write_text(json.dumps(sorted(sys.modules)))
