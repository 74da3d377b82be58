"""What a browser keeps for the pages: its session, news for the next page, and what it has shown and answered."""

import hashlib
import hmac
import json
from typing import Literal
from urllib.parse import quote, unquote, urlsplit

from starlette.requests import Request
from starlette.responses import Response

Kind = Literal["session", "news", "seen", "answered"]
_DAY = 24 * 60 * 60
_SECONDS: dict[Kind, int] = {"session": _DAY, "news": 60, "seen": _DAY, "answered": _DAY}


def cookie_name(public_url: str, kind: Kind = "session") -> str:
    """A browser shares cookies among a host's ports, and down its paths, so two servers there need two names."""
    parts = urlsplit(public_url)
    port = "" if parts.port in (None, 80, 443) else f"_{parts.port}"
    return f"gateledger_{kind}{port}{parts.path.replace('/', '_')}"


class Cookies:
    def __init__(self, request: Request, public_url: str) -> None:
        self._request, self._public_url = request, public_url
        self._secure = public_url.startswith("https:") or request.url.scheme == "https"
        # The host's other applications are not sent the session.
        self._path = urlsplit(public_url).path or "/"

    def get(self, kind: Kind) -> str:
        return self._request.cookies.get(self._name(kind), "")

    def set(self, response: Response, kind: Kind, value: str) -> None:
        """An empty value removes the cookie."""
        seconds = _SECONDS[kind] if value else 0
        response.set_cookie(
            self._name(kind), value, seconds, path=self._path, secure=self._secure, httponly=True, samesite="lax"
        )

    def tell(self, response: Response, session: str, news: dict[str, str]) -> None:
        """Leave news for the next page. It is signed, so that another server on this host cannot put words there."""
        text = quote(json.dumps(news), safe="")
        self.set(response, "news", f"{_signature(session, text)}.{text}")

    def news(self, session: str) -> dict[str, str]:
        signature, _, text = self.get("news").partition(".")
        is_ours = session and hmac.compare_digest(signature.encode(), _signature(session, text).encode())
        return json.loads(unquote(text)) if is_ours else {}

    def _name(self, kind: Kind) -> str:
        # A browser takes __Host- only for the whole host.
        guard = "__Host-" if self._path == "/" else "__Secure-"
        return (guard if self._secure else "") + cookie_name(self._public_url, kind)


def _signature(session: str, text: str) -> str:
    return hmac.new(session.encode(), b"news:" + text.encode(), hashlib.sha256).hexdigest()
