"""The first page, and the server's half of pages that follow along. static/live.js is the other."""

import re
import shlex
import sysconfig
from typing import Any
from urllib.parse import quote

from starlette.responses import JSONResponse, Response

from gateledger.web.templating import address
from gateledger.web.visit import Handler, Visit


async def home(visit: Visit) -> Response:
    data = await visit.data("start_page(%s)")
    return visit.redirect("/reviews") if data["has_calls"] else await _draw_start(visit, data)


async def start(visit: Visit) -> Response:
    return await _draw_start(visit, await visit.data("start_page(%s)"))


async def _draw_start(visit: Visit, data: dict[str, Any]) -> Response:
    data_dir, person = visit.settings.data_dir, data["viewer"]["name"]
    return await visit.render(
        "start.html",
        **data,
        public_url=shlex.quote(visit.settings.public_url),
        commands_folder=shlex.quote(sysconfig.get_path("scripts")),
        data_option=f" --data-dir {shlex.quote(data_dir)}" if data_dir else "",
        key_name="-".join([*re.findall("[a-z0-9]+", person.lower())[:2], "agent"]),
        owner=shlex.quote(person),
    )


def live(handler: Handler) -> Handler:
    """Gives a page the mark of what it shows. The mark is read first, so a change in between is drawn again."""

    async def with_mark(visit: Visit) -> Response:
        visit.request.state.mark = (await _pulse(visit, visit.request.path_params))["mark"]
        response = await handler(visit)
        # A copy for the script must not use up another tab's news, nor count a revision as read.
        if "Gateledger-Copy" in visit.request.headers:
            del response.headers["set-cookie"]
        return response

    return with_mark


async def pulse(visit: Visit) -> Response:
    data = await _pulse(visit, dict(visit.request.query_params))
    return JSONResponse({"waiting": data["viewer"]["waiting"], "mark": data["mark"], "next": data["next"]})


async def arrival(visit: Visit) -> Response:
    """News makes a page take no clicks at first, so a thread that comes by itself comes this way."""
    await visit.data("viewer(%s)")
    path = f"/reviews/{quote(visit.request.path_params['thread_id'])}"
    return visit.redirect(address(path, visit.request), said="Here is this agent’s next question.")


async def _pulse(visit: Visit, about: dict[str, str]) -> dict[str, Any]:
    return await visit.data("pulse(%s, %s, %s, %s)", about.get("request_id"), about.get("thread_id"), "next" in about)
