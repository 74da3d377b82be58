"""The page where people stop and resume agents."""

from urllib.parse import unquote

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gateledger.web.visit import Visit


async def agents(visit: Visit, status: int = 200, error: str | None = None) -> Response:
    return await visit.render("agents.html", status, **await visit.data("agents_page(%s)"), error=error)


async def pause(visit: Visit) -> Response:
    form = await visit.read_form()
    try:
        await visit.act("gateledger_app.pause_as_person(%s, %s)", *(_exact(form, name) for name in ("key", "task")))
    except HTTPException as refusal:
        return await agents(visit, refusal.status_code, refusal.detail)
    return visit.redirect("/reviews/agents", said="Paused. A call that is already running is not interrupted.")


async def resume(visit: Visit) -> Response:
    form = await visit.read_form()
    try:
        lifted = await visit.act("gateledger_app.resume_as_person(%s)", form.get("pause"))
    except HTTPException as refusal:
        return await agents(visit, refusal.status_code, refusal.detail)
    return visit.redirect("/reviews/agents", said="That pause is lifted." if lifted else "That pause was already gone.")


def _exact(form: dict[str, str], name: str) -> str | None:
    """A name comes percent-encoded, since a browser rewrites line breaks, and would stop some other task."""
    return unquote(form[name]) if name in form else None
