"""One request for a page: its session, its form, its database call and its answer."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from http import HTTPStatus
from typing import Any, LiteralString
from urllib.parse import parse_qsl, urlencode, urlsplit

import psycopg
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gateledger.server import errors
from gateledger.server.database import Database
from gateledger.server.settings import Settings
from gateledger.web.cookies import Cookies, cookie_name
from gateledger.web.sessions import Sessions
from gateledger.web.templating import draw_page

__all__ = ["Handler", "Visit", "cookie_name", "endpoint"]

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Under no-referrer a browser posts "Origin: null", which is refused.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_MOST_FIELDS = 500


class Visit:
    def __init__(self, request: Request, database: Database, sessions: Sessions, settings: Settings) -> None:
        self.request, self.settings, self._database, self._sessions = request, settings, database, sessions
        self.cookies = Cookies(request, settings.people_reach)
        self._prefix = urlsplit(settings.people_reach).path
        self.token = self.cookies.get("session")
        self.fields = ImmutableMultiDict[str, str]()
        self.form: dict[str, str] = {}
        # Whether the posted form had already taken effect.
        self.repeated = False

    @property
    def csrf_token(self) -> str:
        return hmac.new(self.token.encode(), b"form", hashlib.sha256).hexdigest()

    @property
    def query(self) -> str:
        """The URL's query as JSON. A repeated name keeps all its values, for SQL to refuse."""
        given = self.request.query_params
        return json.dumps({name: given[name] if len(set(all_ := given.getlist(name))) == 1 else all_ for name in given})

    @cached_property
    def _form_key(self) -> str:
        """The same for each sending of one drawn form with the same answers. Its random form_id makes it a secret."""
        form_id = self.form.get("form_id") or secrets.token_hex()
        sent = json.dumps([self.request.url.path, self.fields.multi_items()])
        return hmac.new(form_id.encode(), sent.encode(), hashlib.sha256).hexdigest()

    async def read_form(self, *, signed_in: bool = True) -> dict[str, str]:
        """The posted fields. Every post has had its Origin checked, and a signed-in one needs its token as well."""
        try:
            body = (await self.request.body()).decode()
            pairs = parse_qsl(body, keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS)
        except ValueError:
            raise HTTPException(422, f"The form is not URL-encoded UTF-8 with at most {_MOST_FIELDS} fields.") from None
        self.fields, self.form = ImmutableMultiDict(pairs), dict(pairs)
        if signed_in:
            await self._require_own_form()
        return self.form

    async def _require_own_form(self) -> None:
        if not self.token:
            raise HTTPException(401, "Nobody is signed in, or the sign-in has ended.")
        if hmac.compare_digest(self.form.get("csrf_token", "").encode(), self.csrf_token.encode()):
            return
        # The first sending of a form may have replaced the sign-in that it was drawn for.
        if not await self.value("select gateledger_app.form_was_sent(%s)", self._form_key):
            raise HTTPException(403, "This form is not from your present sign-in. Open its page again.")

    async def value(self, query: LiteralString, *parameters: object) -> Any:
        """The one value of one statement. A refusal is raised with the status that the catalogue gives it."""
        # An agent is waiting on a review, so its pages come before searches, downloads and maintenance.
        share = self._sessions.share(self.token, first=self.request.url.path.startswith("/reviews"))
        try:
            (value,) = await self._database.row(query, parameters, share)
        except psycopg.Error as error:
            if error.sqlstate:
                said = error.sqlstate, error.diag.message_primary, error.diag.message_hint
                explain: LiteralString = "select * from gateledger_app.error_response(%s, %s, %s)"
                status, body = await self._database.row(explain, said, share)
                if status:
                    raise HTTPException(status, body["message"]) from None
            raise errors.as_http(error) from None
        return value

    async def data(self, call: LiteralString, *parameters: object) -> dict[str, Any]:
        """The data of a page, from a function whose first argument is the session."""
        text = await self.value(f"select gateledger_app.{call}::text", self.token, *parameters)
        data = dict(json.loads(text, parse_float=Decimal))
        self._sessions.remember(self.token, data["viewer"]["name"])
        return data

    async def act(self, call: LiteralString, *parameters: object, part: str = "") -> Any:
        """Call a function as the signed-in person. In a post, that is the form's one effect."""
        as_person = f"select {call} from gateledger_app.viewer(%s)"
        if self.request.method == "POST":
            return await self.once(f"({as_person})", *parameters, self.token, part=part)
        return await self.value(as_person, *parameters, self.token)

    async def once(self, call: LiteralString, *parameters: object, part: str = "") -> Any:
        """Give the posted form its one effect. Sent again, it gets the same result, and the call is not made.

        A form with several effects names each as a part.
        """
        key = self._form_key + part
        self.repeated, result = await self.value(
            "select jsonb_build_array(earlier is not null,"
            f" coalesce(earlier, gateledger_app.finish_form(%s, to_jsonb({call}))))"
            " from gateledger_app.claim_form(%s) earlier",
            *(key, *parameters, key),
        )
        return result

    async def render(self, template: str, status: int = 200, /, **data: Any) -> Response:
        news = self.cookies.news(self.token)
        context = {"request": self.request, "form": self.form, "csrf_token": self.csrf_token, "news": news, **data}
        # A long entry takes a while to draw, and agents are waiting on this event loop.
        response = HTMLResponse(await run_in_threadpool(draw_page, template, context, self._prefix), status)
        if news:
            self.cookies.set(response, "news", "")
        return response

    def redirect(self, path: str, *, session: str | None = None, said: str = "", **news: str) -> Response:
        """See another page, which shows once what is said.

        Other news is a download, for the suffix of one to start, or awaits, to have the agent's next question come.
        A session replaces the browser's, and an empty one removes it.
        """
        response = RedirectResponse(self._prefix + path, 303)
        if session is not None:
            self.cookies.set(response, "session", session)
        if said:
            self.cookies.tell(response, session or self.token, {"said": said, **news})
        return response


Handler = Callable[[Visit], Awaitable[Response]]


def endpoint(
    handler: Handler, database: Database, sessions: Sessions, settings: Settings
) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        visit = Visit(request, database, sessions, settings)
        try:
            response = await handler(visit)
            if "Content-Disposition" in response.headers:
                await visit.value("select gateledger_app.log_download(%s, %s)", visit.token, request.url.path)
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
    page = {"status": status, "title": HTTPStatus(status).phrase, "error": problem.detail}
    # The navigation needs the database, and the refusal must show without it.
    if visit.token and status != 503:
        with suppress(HTTPException, TimeoutError):
            page |= await visit.data("viewer(%s)")
    return await visit.render("error.html", status, **page)
