"""The ledger's list, a decision, and its note form."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gateledger.web.visit import Visit


async def home(visit: Visit) -> Response:
    return visit.redirect("/gate_decisions")


async def decisions(visit: Visit) -> Response:
    data = await visit.data("ledger_page(%s, %s)", visit.query)
    return await visit.render("ledger.html", **data, public_url=visit.settings.public_url)


async def decision(visit: Visit, status: int = 200, error: str | None = None) -> Response:
    data = await visit.data("decision_page(%s, %s)", visit.request.path_params["id"])
    return await visit.render("decision.html", status, **data, error=error)


async def add_note(visit: Visit) -> Response:
    form, decision_id = await visit.read_form(), visit.request.path_params["id"]
    try:
        note = await visit.act(
            "gateledger.add_note(gateledger_private.decision_id(%s), %s, %s, %s)",
            *(decision_id, form.get("verdict"), form.get("note"), form.get("received_at")),
        )
    except HTTPException as refusal:
        return await decision(visit, refusal.status_code, refusal.detail)
    return visit.redirect(f"/gate_decisions/{decision_id}#note-{note['id']}")
