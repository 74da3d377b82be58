"""The reviewers' inbox, a thread, and its form."""

from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gateledger.web.visit import Visit


async def inbox(visit: Visit) -> Response:
    return await visit.render("reviews.html", **await visit.data("reviews_page(%s, %s)", visit.query))


async def thread(visit: Visit, status: int = 200, error: str | None = None) -> Response:
    data = await visit.data("review_page(%s, %s)", visit.request.path_params["thread_id"])
    return await visit.render("review.html", status, **data, error=error)


async def review(visit: Visit) -> Response:
    form, thread_id = await visit.read_form(), visit.request.path_params["thread_id"]
    seen, message = form.get("revision_id"), form.get("message", "").replace("\r\n", "\n")
    try:
        await visit.act("gateledger.review_thread(%s, %s, %s, %s)", thread_id, seen, form.get("action"), message)
    except HTTPException as refusal:
        return await thread(visit, refusal.status_code, refusal.detail)
    return visit.redirect(f"/reviews/{quote(thread_id)}")


async def download(visit: Visit) -> Response:
    thread_id = visit.request.path_params["thread_id"]
    body = await visit.act("gateledger.get_review(%s, whole => true)::text", thread_id)
    headers = {"Content-Disposition": f'attachment; filename="{quote(thread_id)}.json"'}
    return Response(body, headers=headers, media_type="application/json")
