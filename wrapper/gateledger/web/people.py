"""The admins' page for adding, resetting and disabling people."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gateledger.web.visit import Visit


async def people(visit: Visit, status: int = 200, error: str | None = None) -> Response:
    return await visit.render("people.html", status, **await visit.data("people_page(%s)"), error=error)


async def manage(visit: Visit) -> Response:
    form = await visit.read_form()
    try:
        call = "gateledger_app.manage_person(%s, %s, %s)"
        link = await visit.act(call, form.get("action", ""), form.get("name"), "admin" in form)
    except HTTPException as refusal:
        return await people(visit, refusal.status_code, refusal.detail)
    data = await visit.data("people_page(%s)")
    # No redirect: the link is shown in this answer and nowhere else.
    return await visit.render("people.html", **data, link=link, public_url=visit.settings.public_url)
