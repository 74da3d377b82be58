"""The ledger's list, its download and its charts, a decision, and its note form."""

from collections.abc import AsyncIterator

from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from gateledger.web.visit import Visit

_BATCH = 1000


async def home(visit: Visit) -> Response:
    return visit.redirect("/gate_decisions")


async def decisions(visit: Visit) -> Response:
    data = await visit.data("ledger_page(%s, %s)", visit.query)
    return await visit.render("ledger.html", **data, public_url=visit.settings.public_url)


async def download(visit: Visit) -> Response:
    ids = await visit.value("select gateledger_private.download_ids(%s, %s)", visit.token, visit.query)

    async def batches() -> AsyncIterator[str]:
        # No connection is held between batches, so a slow download keeps nobody else waiting.
        for start in range(0, len(ids) or 1, _BATCH):
            batch = ids[start : start + _BATCH]
            yield await visit.value(
                "select gateledger_private.download_rows(%s, %s, %s)", visit.token, batch, not start
            )

    headers = {"Content-Disposition": 'attachment; filename="gate_decisions.csv"'}
    return StreamingResponse(batches(), headers=headers, media_type="text/csv")


async def calibration(visit: Visit) -> Response:
    return await visit.render("calibration.html", **await visit.data("calibration_page(%s, %s)", visit.query))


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
