"""The page that weighs the gate's questions."""

from starlette.responses import Response

from gateledger.web.visit import Visit


async def questions(visit: Visit) -> Response:
    return await visit.render("questions.html", **await visit.data("questions_page(%s, %s)", visit.query))
