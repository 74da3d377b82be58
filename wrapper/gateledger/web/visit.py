"""One request for a page: its session, its form, its database call and its answer."""

import hashlib
import hmac
import json
from collections.abc import Awaitable, Callable
from decimal import Decimal
from http import HTTPStatus
from typing import Any, LiteralString
from urllib.parse import parse_qsl, urlencode, urlsplit

import psycopg
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gateledger.server import errors
from gateledger.server.database import Database
from gateledger.server.settings import Settings
from gateledger.web.templating import templates

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Under no-referrer a browser posts "Origin: null", which is refused.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_COOKIE_SECONDS = 24 * 60 * 60


def cookie_name(public_url: str) -> str:
    """A browser shares cookies among a host's ports, so two servers there need two names."""
    port = urlsplit(public_url).port
    return "gateledger_session" if port in (None, 80, 443) else f"gateledger_session_{port}"


class Visit:
    def __init__(self, request: Request, database: Database, settings: Settings) -> None:
        self.request, self.settings, self._database = request, settings, database
        self._secure = settings.public_url.startswith("https:") or request.url.scheme == "https"
        self._cookie = ("__Host-" if self._secure else "") + cookie_name(settings.public_url)
        self.token = request.cookies.get(self._cookie, "")
        self.form: dict[str, str] = {}

    @property
    def csrf_token(self) -> str:
        return hmac.new(self.token.encode(), b"form", hashlib.sha256).hexdigest()

    @property
    def query(self) -> str:
        """The URL's query as JSON. A repeated name keeps all its values, for SQL to refuse."""
        given = self.request.query_params
        return json.dumps({name: given[name] if len(set(all_ := given.getlist(name))) == 1 else all_ for name in given})

    async def read_form(self, *, signed_in: bool = True) -> dict[str, str]:
        """The posted fields. Every post has had its Origin checked, and a signed-in one needs its token as well."""
        try:
            body = (await self.request.body()).decode()
            self.form = dict(parse_qsl(body, keep_blank_values=True, errors="strict", max_num_fields=50))
        except ValueError:
            raise HTTPException(422, "The form is not URL-encoded UTF-8 with at most 50 fields.") from None
        if signed_in and not self.token:
            raise HTTPException(401, "Nobody is signed in, or the sign-in has ended.")
        if signed_in and not hmac.compare_digest(self.form.get("csrf_token", "").encode(), self.csrf_token.encode()):
            raise HTTPException(403, "This form is not from your present sign-in. Open its page again.")
        return self.form

    async def value(self, query: LiteralString, *parameters: object) -> Any:
        """The one value of one statement. A refusal is raised with the status that the catalogue gives it."""
        try:
            (value,) = await self._database.row(query, parameters)
        except psycopg.Error as error:
            if error.sqlstate:
                said = error.sqlstate, error.diag.message_primary, error.diag.message_hint
                status, body = await self._database.row("select * from gateledger_app.error_response(%s, %s, %s)", said)
                if status:
                    raise HTTPException(status, body["message"]) from None
            raise errors.as_http(error) from None
        return value

    async def data(self, call: LiteralString, *parameters: object) -> dict[str, Any]:
        """The data of a page, from a function whose first argument is the session."""
        text = await self.value(f"select gateledger_app.{call}::text", self.token, *parameters)
        return dict(json.loads(text, parse_float=Decimal))

    async def act(self, call: LiteralString, *parameters: object) -> Any:
        """Call a function as the signed-in person."""
        return await self.value(f"select {call} from gateledger_app.viewer(%s)", *parameters, self.token)

    async def render(self, template: str, status: int = 200, /, **data: Any) -> Response:
        context = {"request": self.request, "form": self.form, "csrf_token": self.csrf_token, **data}
        # A long entry takes a while to draw, and agents are waiting on this event loop.
        return HTMLResponse(await run_in_threadpool(templates.get_template(template).render, context), status)

    def redirect(self, path: str, *, session: str | None = None) -> Response:
        """See another page. A session replaces the browser's, and an empty one removes it."""
        response = RedirectResponse(path, 303)
        if session is not None:
            seconds = _COOKIE_SECONDS if session else 0
            response.set_cookie(self._cookie, session, seconds, secure=self._secure, httponly=True, samesite="lax")
        return response


Handler = Callable[[Visit], Awaitable[Response]]


def endpoint(handler: Handler, database: Database, settings: Settings) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        visit = Visit(request, database, settings)
        try:
            response = await handler(visit)
        except (HTTPException, psycopg.Error, TimeoutError) as error:
            response = await _refuse(visit, errors.as_http(error))
        response.headers.update(_HEADERS)
        return response

    return respond


async def _refuse(visit: Visit, problem: HTTPException) -> Response:
    request, status = visit.request, problem.status_code
    if status == 401 and request.method != "POST":
        here = request.scope["raw_path"] + b"?" + request.scope["query_string"]
        return visit.redirect(f"/login?{urlencode({'next': here.rstrip(b'?')})}")
    return await visit.render(
        "error.html", status, status=status, title=HTTPStatus(status).phrase, error=problem.detail
    )
