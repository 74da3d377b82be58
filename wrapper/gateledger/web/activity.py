"""The Activity page: every request, and for admins the administration. Each list also comes as CSV."""

import json
from collections.abc import AsyncIterator
from typing import Any, LiteralString

import simplejson
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from gateledger.web import spreadsheet
from gateledger.web.visit import Visit

_REQUEST_COLUMNS = [
    *("id", "created_at", "requested_by", "task_id", "thread_id", "tool_name", "subject", "risk_level"),
    *("status", "reason", "policy_version"),
    *("approved_by", "rejected_by", "answered_at", "message", "by_standing_approval", "approval", "ran", "ran_at"),
    *("outcome", "erased"),
]
_ADMIN_COLUMNS = ["id", "created_at", "action", "subject", "details", "login", "person", "self_declared_os_user"]


async def requests(visit: Visit) -> Response:
    return await _list(visit, "activity_page", "activity.html")


async def request(visit: Visit) -> Response:
    data = await _one_request(visit)
    return await visit.render("request.html", **data, download=f"/activity/{data['rows'][0]['id']}.json")


async def download_request(visit: Visit) -> Response:
    (row,) = (await _one_request(visit))["rows"]
    body = simplejson.dumps(row | {"payload": simplejson.RawJSON(row["payload"])})
    headers = {"Content-Disposition": f'attachment; filename="request-{row["id"]}.json"'}
    return Response(body, headers=headers, media_type="application/json")


async def administration(visit: Visit) -> Response:
    return await _list(visit, "administration_page", "activity_administration.html")


async def download_requests(visit: Visit) -> Response:
    return await _download(visit, "activity_page", _REQUEST_COLUMNS, "requests.csv")


async def download_administration(visit: Visit) -> Response:
    return await _download(visit, "administration_page", _ADMIN_COLUMNS, "administration.csv")


async def _one_request(visit: Visit) -> dict[str, Any]:
    number = visit.request.path_params["id"]
    data = await visit.data("activity_page(%s, %s, false)", json.dumps({"request": number}))
    if not data["rows"]:
        raise HTTPException(404, f"There is no request {number}.")
    return data


async def _list(visit: Visit, function: LiteralString, template: str) -> Response:
    call = f"{function}(%s, %s, false)"
    try:
        return await visit.render(template, **await visit.data(call, visit.query))
    except HTTPException as refusal:
        if refusal.status_code != 422:
            raise
        # The form is drawn again as it was typed, with no rows.
        return await visit.render(template, 422, **await visit.data(call, '{"before": "0"}'), error=refusal.detail)


async def _download(visit: Visit, function: LiteralString, columns: list[str], name: str) -> Response:
    call = f"{function}(%s, %s, true)"
    first = await visit.data(call, visit.query)

    async def batches() -> AsyncIterator[str]:
        yield spreadsheet.BYTE_ORDER_MARK + spreadsheet.lines([columns])
        batch = first
        while True:
            yield spreadsheet.lines([_cell(row[column]) for column in columns] for row in batch["rows"])
            if batch["before"] is None:
                return
            # No connection is held between batches, so a slow download keeps nobody else waiting.
            batch = await visit.data(call, json.dumps(batch["filter"] | {"before": str(batch["before"])}))

    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(batches(), headers=headers, media_type="text/csv")


def _cell(value: Any) -> str:
    match value:
        case int():  # Truth values too, which JSON spells true and false.
            return json.dumps(value)
        case list():
            return spreadsheet.text_cell(" and ".join(value))
        case dict():
            return spreadsheet.text_cell(json.dumps(value, ensure_ascii=False))
    return spreadsheet.text_cell(value)
