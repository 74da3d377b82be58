"""A task's story, and one of its events whole."""

from starlette.responses import Response

from gateledger.web.visit import Visit


async def story(visit: Visit) -> Response:
    data = await visit.data("task_page(%s, %s, %s)", visit.request.path_params["request_id"], visit.query)
    return await visit.render("task.html", **data)


async def download_event(visit: Visit) -> Response:
    event_id = visit.request.path_params["event_id"]
    body = await visit.act("gateledger_app.event_download(%s)", event_id)
    headers = {"Content-Disposition": f'attachment; filename="event-{event_id}.json"'}
    return Response(body, headers=headers, media_type="application/json")
