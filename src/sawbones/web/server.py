"""Starts the server: its port, its links and the browser."""

import errno
import signal
import socket
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread, Timer

import uvicorn

from sawbones.campaign import Campaign
from sawbones.campaign.play import cures
from sawbones.catalog.bestiary import search
from sawbones.combat.creatures.patient import Patient
from sawbones.errors import Refusal
from sawbones.kit.generators import generate
from sawbones.kit.kit import Kit
from sawbones.rules.programs import program_of
from sawbones.web import garbage
from sawbones.web.app import create_app
from sawbones.web.lab.workers import STOPPING
from sawbones.web.pages import templates
from sawbones.web.proxies import Address
from sawbones.web.session import Session
from sawbones.web.template_cache import TemplateCache

USUAL_PORT = 8020


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, session: Session) -> None:
        super().__init__(config)
        self.session = session

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        STOPPING.set()
        self.session.is_stopping = True
        self.session.changed()
        await super().shutdown(sockets)


def listen(port: int | None, lan: bool) -> socket.socket:
    """With no port named, the usual one, or any that is free."""
    host = "0.0.0.0" if lan else "127.0.0.1"
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT))
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        reason = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise Refusal(f"Cannot use port {port}: {reason}. Choose another with --port.") from None


def lan_addresses() -> list[str]:
    """This machine's own addresses, those of a home network first."""
    import ifaddr

    found = [ip_address(each.ip) for card in ifaddr.get_adapters() for each in card.ips if isinstance(each.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _announce(session: Session, port: int) -> str:
    key = f"?key={session.referee_key}" if session.needs_key else ""
    own = f"http://127.0.0.1:{port}/{key}"
    print(f"{session.campaign.path}\nReferee: {own}")
    if session.lan_addresses:
        print(f"Referee, from another device: http://{session.lan_addresses[0]}:{port}/{key}")
    if session.address:
        print(f"Point the tunnel or proxy at http://127.0.0.1:{port}")
    if links := list(session.players_links(port)):
        import segno

        print("\n".join(f"Players: {link}" for link in links))
        segno.make(links[0]).terminal(compact=True)
    print("Leave this window open while you play. Ctrl+C stops Sawbones; everything is already saved.", flush=True)
    return own


def _open_browser(link: str) -> None:
    with suppress(webbrowser.Error):
        if webbrowser.open(link):
            return
    print("No browser could be opened. Copy the referee's link into one.", flush=True)


def _warm_up(session: Session) -> None:
    """Does the slow first-time work while the browser is starting, so that the first tap is as quick as any."""
    with suppress(Refusal), session.campaign.playing():
        with session.campaign.reading() as game:
            keys = [side.rule for side in game.table.sides.values()] + [game.table.rule_for_others]
            rules = [game.rule(key) for key in keys]
            creatures = [(each, game.rule_of(each)) for each in game.creatures]
        for rule in rules:
            program_of(rule, game.table.options.round_seconds)
        for creature, rule in creatures:  # which links the rule with its powers
            Patient(creature, rule, game.table.options.round_seconds)
        from sawbones.lab import odds  # noqa: F401

        search()
        for generator in ("character", "encounter", "treasure", "dungeon"):
            generate(Kit(), generator, {}, 1)
        _warm_up_the_temple(session.campaign)
    for name in templates.list_templates():
        templates.get_template(name)
    garbage.settle()


def _warm_up_the_temple(campaign: Campaign) -> None:
    """The town's board compiles each of the temple's spells into the party's rule. A tap can get in between them."""
    from sawbones.campaign.town import money, services
    from sawbones.campaign.views import town  # noqa: F401

    with campaign.reading() as game:
        prices = money.prices(game)
    for spell in services.temple_spells(prices).values():
        with campaign.reading() as game:
            if friend := next(filter(game.is_ally, game.creatures), None):
                cures.would_help(game, services.priest(game), spell, friend)


def serve(
    campaign: Campaign, listener: socket.socket, browser: bool, lan: bool, address: Address | None, new_links: bool
) -> None:
    # asyncio leaves Nagle's algorithm on for a socket made by create_server, which holds each reply back by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    templates.bytecode_cache = TemplateCache()
    session = Session(campaign, lan, lan_addresses() if lan else [], address, opens_browser=browser)
    session.keys.players(campaign.id)  # now, or another program that asks for it could make one at the same moment
    if new_links:
        session.keys.renew_referee()
        session.keys.renew_players(campaign.id)
    config = uvicorn.Config(
        create_app(session), log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
    )
    link = _announce(session, listener.getsockname()[1])
    if browser:
        Thread(target=_open_browser, args=[link], daemon=True).start()
    warming = Timer(0.3, _warm_up, [session])
    warming.daemon = True
    warming.start()
    server = _Server(config, session)
    # Closing the window, or shutting the computer down, ends the evening as Ctrl+C does: with a backup.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: setattr(server, "should_exit", True))
    try:
        with suppress(KeyboardInterrupt):
            server.run([listener])
    finally:
        session.campaign.finish()
