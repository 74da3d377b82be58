"""The ledger's list, its download and its charts, a decision, and its note form."""

import shlex
import sys
from collections.abc import AsyncIterator
from typing import Any

import simplejson
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from gateledger.web import spreadsheet
from gateledger.web.visit import Visit

_BATCH = 1000
_TEXT_COLUMNS = [
    "surface",
    "decision",
    "title",
    "artifact_url",
    "producing_session_url",
    "writing_session_id",
    "recorded_by",
]
_COLUMNS = [
    "id",
    "decided_at",
    "gate",
    *_TEXT_COLUMNS,
    "recorded_via",
    "recorded_at",
    "corrects_id",
    "corrected_by",
    "notes",
    "retracted",
    "retracts_id",
]


async def decisions(visit: Visit) -> Response:
    data = await visit.data("ledger_page(%s, %s)", visit.query)
    data_dir = visit.settings.data_dir
    return await visit.render(
        "ledger.html",
        **data,
        public_url=visit.settings.public_url,
        # In full, since a virtual environment's commands are not on the PATH.
        program=shlex.join([sys.executable, "-m", "gateledger"]),
        data_option=f" --data-dir {shlex.quote(data_dir)}" if data_dir else "",
    )


async def download(visit: Visit) -> Response:
    ids = await visit.value("select gateledger_app.download_ids(%s, %s)", visit.token, visit.query)

    async def batches() -> AsyncIterator[str]:
        yield spreadsheet.BYTE_ORDER_MARK + spreadsheet.lines([_COLUMNS])
        # No connection is held between batches, so a slow download keeps nobody else waiting.
        for start in range(0, len(ids), _BATCH):
            query = "select gateledger_app.download_rows(%s, %s)"
            yield spreadsheet.lines(map(_cells, await visit.value(query, visit.token, ids[start : start + _BATCH])))

    headers = {"Content-Disposition": 'attachment; filename="gate_decisions.csv"'}
    return StreamingResponse(batches(), headers=headers, media_type="text/csv")


def _cells(decision: dict[str, Any]) -> list[object]:
    cells = decision | {name: spreadsheet.text_cell(decision[name]) for name in _TEXT_COLUMNS}
    cells["corrected_by"] = " and ".join(map(str, decision["corrected_by"]))
    cells["notes"] = len(decision["human_feedback"])
    cells["retracted"] = simplejson.dumps(decision["retracted"])
    return [cells[name] for name in _COLUMNS]


async def calibration(visit: Visit) -> Response:
    return await visit.render("calibration.html", **await visit.data("calibration_page(%s, %s)", visit.query))


async def decision(visit: Visit, status: int = 200, error: str | None = None) -> Response:
    data = await visit.data("decision_page(%s, %s, %s)", visit.request.path_params["id"], visit.query)
    return await visit.render("decision.html", status, **data, error=error)


async def download_decision(visit: Visit) -> Response:
    data = await visit.data("decision_page(%s, %s, '{}')", visit.request.path_params["id"])
    whole = data["decision"] | {"payload": simplejson.RawJSON(data["entry_json"])}
    headers = {"Content-Disposition": f'attachment; filename="decision-{whole["id"]}.json"'}
    return Response(simplejson.dumps(whole), headers=headers, media_type="application/json")


async def add_note(visit: Visit) -> Response:
    form, decision_id = await visit.read_form(), visit.request.path_params["id"]
    try:
        note = await visit.act(
            "gateledger.add_note(gateledger_app.decision_id(%s), %s, %s, %s)",
            *(decision_id, form.get("verdict"), form.get("note"), form.get("received_at")),
        )
    except HTTPException as refusal:
        return await decision(visit, refusal.status_code, refusal.detail)
    return visit.redirect(f"/gate_decisions/{decision_id}#note-{note['id']}")
