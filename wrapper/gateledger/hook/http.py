"""The way to the gate, with http.client alone: httpx or urllib.request takes longer to import than the hook may."""

import os
import sys
from urllib.parse import urlsplit

from gateledger.addresses import is_web_url
from gateledger.asking.address import Address, HttpProxy, basic_login, without_login
from gateledger.asking.outcomes import GateError
from gateledger.asking.steps import Exchange, Reply, Silence


class Route:
    """With a url, the environment has no say in where the key goes, since a project's settings can change it."""

    def __init__(self, url: str | None, proxy: str | None) -> None:
        self.address = Address(url and _with_login(url, "GATELEDGER_URL"))
        if proxy:
            variables = [name for name in os.environ if name.lower().endswith("_proxy")]
            self._proxy: HttpProxy | None = HttpProxy(_with_login(proxy, *variables), "--proxy")
        else:
            self._proxy = None if url else self.address.proxy
        if self._proxy and not (is_web_url(self._proxy.url) and self._proxy.url.startswith("http:")):
            raise GateError(f"{self._proxy.variable} is not an http:// proxy, and the hook can use no other kind.")

    def exchange(self, step: Exchange) -> Reply | Silence:
        gate, headers = urlsplit(step.url), self.address.headers
        if gate.scheme == "http" and "ssl" not in sys.modules:
            _load_without_tls()
        from http import client

        kind = client.HTTPSConnection if gate.scheme == "https" else client.HTTPConnection
        target = step.url.partition(gate.netloc)[2]
        if self._proxy is None:
            connection = kind(gate.netloc, timeout=step.seconds)
        else:
            login, _, proxy = urlsplit(self._proxy.url).netloc.rpartition("@")
            to_proxy = {"Proxy-Authorization": basic_login(login)} if login else {}
            connection = kind(proxy, timeout=step.seconds)
            if gate.scheme == "https":
                connection.set_tunnel(gate.netloc, headers=to_proxy)
            else:
                target, headers = step.url, headers | to_proxy
        try:
            connection.request(step.method, target, step.body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.read())
        except (OSError, client.HTTPException) as error:
            return Silence(f"{error}, by way of {self._proxy.variable}" if self._proxy else str(error))
        finally:
            connection.close()


def _load_without_tls() -> None:
    """http.client does without ssl where there is none, and that saves a tenth of the hook's time."""
    sys.modules["ssl"] = None  # type: ignore[assignment]
    try:
        import http.client  # noqa: F401
    finally:
        del sys.modules["ssl"]


def _with_login(url: str, *variables: str) -> str:
    """Settings hold no password, so one is taken from a variable that names the same address."""
    named = (os.environ.get(name, "").strip() for name in variables)
    return next((given for given in named if "@" in given and is_web_url(given) and without_login(given) == url), url)
