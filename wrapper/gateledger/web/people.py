"""The admins' page for people and their groups."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gateledger.web.visit import Visit

_DONE = {"disable": "{} is disabled.", "promote": "{} is an admin.", "demote": "{} is no longer an admin."}


async def people(visit: Visit, status: int = 200, error: str | None = None) -> Response:
    return await visit.render("people.html", status, **await visit.data("people_page(%s)"), error=error)


async def manage(visit: Visit) -> Response:
    form = await visit.read_form()
    try:
        call = "gateledger_app.manage_person(%s, %s, %s)"
        link = await visit.act(call, form.get("action", ""), form.get("name"), "admin" in form)
    except HTTPException as refusal:
        return await people(visit, refusal.status_code, refusal.detail)
    if not link:
        return visit.redirect("/people", said=_DONE[form["action"].strip().lower()].format(form["name"][:200]))
    data = await visit.data("people_page(%s)")
    # No redirect: the link is shown in the answer to this form and nowhere else.
    link = f"{visit.settings.people_reach}/password/{link}"
    return await visit.render("people.html", **data, link=link, repeated=visit.repeated)


async def manage_group(visit: Visit) -> Response:
    form = await visit.read_form()
    action, group, person = (form.get(name, "") for name in ("action", "group", "person"))
    try:
        await visit.act("gateledger_app.manage_group(%s, %s, %s)", action, group, person)
    except HTTPException as refusal:
        return await people(visit, refusal.status_code, refusal.detail)
    now = "now" if action == "add" else "no longer"
    return visit.redirect("/people", said=f"{person[:100]} is {now} in {group[:100]}.")
