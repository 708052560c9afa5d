"""Tunnels and reverse proxies: the address that one gives the players, and the marks that one leaves on a request.

A proxy need leave no mark, so these only add to the referee's key. docs/hosting.md says where they stand alone.
"""

from typing import NamedTuple
from urllib.parse import unquote

from pydantic import AnyHttpUrl, ValidationError
from starlette.requests import Request

from sawbones.errors import Refusal

_FORWARDING = ("forwarded", "via", "x-real-ip", "true-client-ip", "cf-connecting-ip", "cdn-loop")
_FORWARDING_STARTS = ("x-forwarded-", "x-original-")


class Address(NamedTuple):
    origin: str  # as a browser writes it
    path: str  # escaped, and with no slash at its end

    @classmethod
    def read(cls, text: str) -> "Address":
        wanted = "Give --address as the tunnel shows it, such as https://example.org or https://example.org/game."
        try:
            url = AnyHttpUrl(text)
        except ValidationError:
            raise Refusal(f"That is not a web address. {wanted}") from None
        if any(part is not None for part in (url.username, url.password, url.query, url.fragment)):
            raise Refusal(f"The address cannot hold a password, a ? or a #. {wanted}")
        path = url.path or "/"
        return cls(str(url).removesuffix(path), path.rstrip("/"))

    def __str__(self) -> str:
        return self.origin + self.path

    def within(self, path: str) -> str:
        """A players' path as Sawbones knows it, whether the proxy left the prefix on, took it off, or left a slash."""
        for prefix in (unquote(self.path), "/"):
            if path.startswith(f"{prefix}/players/"):
                return path.removeprefix(prefix)
        return path


def is_forwarded(request: Request) -> bool:
    """It says so, or it is in HTTP/1.0, which no browser speaks and nginx does."""
    says_so = any(name in _FORWARDING or name.startswith(_FORWARDING_STARTS) for name in request.headers)
    return says_so or request.scope["http_version"] == "1.0"


def names_another_port(request: Request) -> bool:
    _, colon, port = request.headers.get("host", "").rpartition("]")[2].partition(":")
    server = request.scope.get("server")  # the static site has none
    return server is not None and (port if colon else "80") != str(server[1])


def may_be_forwarded(request: Request) -> bool:
    """Weaker marks, which a referee's own request can bear too."""
    headers = request.headers
    own = f"http://{headers.get('host')}/"
    followed_a_link = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    thinks_it_is_elsewhere = not headers.get("referer", own).startswith(own) and not followed_a_link
    # Every browser asks to keep its connection, and a proxy does not pass that on.
    lost_a_header = "sec-fetch-dest" in headers and headers.get("connection", "").lower() != "keep-alive"
    return names_another_port(request) or thinks_it_is_elsewhere or lost_a_header


def forwarded_for(request: Request) -> str:
    """The last address is the one that the nearest proxy wrote. A visitor can make up the others."""
    return ",".join(request.headers.getlist("x-forwarded-for")).rpartition(",")[2].strip()
