"""Where the gate is, the key to it, and the way there."""

import os
from binascii import b2a_base64
from functools import cached_property
from ipaddress import ip_address, ip_network
from urllib.parse import unquote_to_bytes, urlsplit

from gateledger.addresses import is_web_url
from gateledger.asking.outcomes import GateError


class HttpProxy:
    def __init__(self, url: str, variable: str) -> None:
        self.url = url
        self.variable = variable
        """Messages name this, since the URL may hold a password."""


class Address:
    """From the arguments or else from GATELEDGER_URL and GATELEDGER_API_KEY."""

    def __init__(self, url: str | None = None, api_key: str | None = None) -> None:
        api_key = (api_key or os.environ.get("GATELEDGER_API_KEY", "")).strip()
        if not (api_key and api_key.isascii() and api_key.isprintable()):
            raise GateError("There is no usable API key. Set GATELEDGER_API_KEY to one with the request scope.")
        url = gate_url(url)
        self.url = without_login(url)
        self.headers = {"X-API-Key": api_key, "Content-Type": "application/json"}
        if login := urlsplit(url).netloc.rpartition("@")[0]:  # For a reverse proxy in front of the gate.
            self.headers["Authorization"] = basic_login(login)

    @cached_property
    def proxy(self) -> HttpProxy | None:
        return proxy_for(self.url)


def gate_url(url: str | None) -> str:
    url = url or os.environ.get("GATELEDGER_URL", "").strip() or "http://127.0.0.1:8780"
    if not is_web_url(url):
        shown = url.rpartition("@")[2]
        raise GateError(f"{shown!r} is not the URL of a gate. Give one such as http://127.0.0.1:8780.")
    return url


def without_login(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}".rstrip("/")


def basic_login(login: str) -> str:
    """The header's value for a URL's "name:password"."""
    pair = unquote_to_bytes(login if ":" in login else f"{login}:")
    return f"Basic {b2a_base64(pair, newline=False).decode()}"


def proxy_for(url: str) -> HttpProxy | None:
    """The proxy that the environment names for a URL. This machine is always reached directly."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if host.rstrip(".").rpartition(".")[2] == "localhost" or _is_within(host, ["127.0.0.0/8", "::1", "0.0.0.0"]):
        return None

    from urllib.request import getproxies, proxy_bypass  # Slow to import, and a gate on this machine does without.

    proxies = getproxies()
    scheme = parts.scheme if parts.scheme in proxies else "all"
    exempt = proxies.get("no", "").replace(",", " ").split()
    if scheme not in proxies or "*" in exempt or _is_within(host, exempt):
        return None
    if proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    proxy = proxies[scheme]
    return HttpProxy(proxy if "://" in proxy else f"http://{proxy}", f"{scheme.upper()}_PROXY")


def _is_within(host: str, networks: list[str]) -> bool:
    for network in networks:
        try:
            if ip_address(host) in ip_network(network.strip("[]"), strict=False):
                return True
        except ValueError:  # One of the two is a name.
            continue
    return False
