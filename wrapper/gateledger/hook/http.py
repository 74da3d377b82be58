"""One exchange, with the standard library: httpx takes longer to import than the whole hook may."""

from http.client import HTTPException
from urllib import request

from gateledger.addresses import is_web_url
from gateledger.asking.address import Address
from gateledger.asking.outcomes import GateError
from gateledger.asking.steps import Exchange, Reply, Silence


def exchange(address: Address, step: Exchange) -> Reply | Silence:
    # With no other handlers, it follows no redirect and raises for no status.
    opener, secure = request.OpenerDirector(), step.url.startswith("https:")
    opener.add_handler(request.HTTPSHandler() if secure else request.HTTPHandler())
    if proxy := address.proxy:
        if not (is_web_url(proxy.url) and proxy.url.startswith("http:")):
            raise GateError(f"{proxy.variable} is not an http:// proxy, and the hook can use no other kind.")
        opener.add_handler(request.ProxyHandler({"https" if secure else "http": proxy.url}))
    try:
        asked = request.Request(step.url, step.body, address.headers, method=step.method)
        with opener.open(asked, timeout=step.seconds) as response:
            return Reply(response.status, response.read())
    except (OSError, HTTPException) as error:
        cause = str(getattr(error, "reason", error))
        return Silence(f"{cause}, by way of {proxy.variable}" if proxy else cause)
