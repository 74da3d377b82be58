"""The reviewers' inbox, a thread, and the forms that answer one thread or several."""

import re
import zlib
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, quote

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gateledger.web.following import live
from gateledger.web.templating import address, counted
from gateledger.web.visit import Visit

_FILTERS = ("query", "tool", "agent", "risk", "mine")
_REVISIONS_REMEMBERED, _CHOICES_REMEMBERED = 100, 20
_DONE = {
    "approved": "You approved {}.",
    "rejected": "You rejected {}.",
    "changes_requested": "You asked for changes to {}.",
    "pending_review": "Your approval of {} is counted. More people must approve.",
}


async def inbox(visit: Visit) -> Response:
    data = await visit.data("reviews_page(%s, %s)", visit.query)
    return await visit.render("reviews.html", **data, filters=_filters(visit))


async def thread(visit: Visit, status: int = 200, error: str | None = None) -> Response:
    # Reading a page writes nothing to the database, so it is the browser that remembers what it has shown.
    shown = re.findall(r"[0-9]{1,18}", visit.cookies.get("seen"))
    data = await visit.data(
        "review_page(%s, %s, %s, %s, %s::bigint[])",
        *(visit.request.path_params["thread_id"], visit.query, visit.form.get("revision_id"), shown),
    )
    response = await visit.render("review.html", status, **data, filters=_filters(visit), error=error)
    latest = list(dict.fromkeys([str(data["request_id"]), *shown]))[:_REVISIONS_REMEMBERED]
    visit.cookies.set(response, "seen", ".".join(latest))
    return response


async def review(visit: Visit) -> Response:
    form, thread_id = await visit.read_form(), visit.request.path_params["thread_id"]
    if "action" not in form and "standing_scope" in form:  # A button can send only one field.
        form = form | {"action": "approve", "standing_for": form.get("like_for", "")}
    try:
        answered = await _answer(visit, form | {"thread_id": thread_id})
    except HTTPException as refusal:
        return await live(partial(thread, status=refusal.status_code, error=refusal.detail))(visit)

    said, awaits = "Your comment was sent.", ""
    if form["action"] != "comment":
        said = _DONE[answered["status"]].format(f"“{form.get('subject', thread_id)[:100]}”")
        following = (await visit.data("next_thread(%s, %s)", visit.query))["thread_id"]
        said += " Here is the next one." if following else ""
        thread_id, awaits = (following, "") if following else (thread_id, "next")
    return visit.redirect(address(f"/reviews/{quote(thread_id)}", **_filters(visit)), said=said, awaits=awaits)


async def together(visit: Visit) -> Response:
    data = await visit.data("together_page(%s, %s, %s)", visit.request.query_params.getlist("thread"), visit.query)
    # Not every browser puts ticks back after Back, so a page that was answered from comes again with none.
    was_answered = _choice(visit) in visit.cookies.get("answered").split(".")
    return await visit.render("together.html", **data, filters=_filters(visit), was_answered=was_answered)


async def review_together(visit: Visit) -> Response:
    """Each thread has a transaction of its own, so one that has moved on is refused and the others stand."""
    form = await visit.read_form()
    chosen = [dict(parse_qsl(seen)) for name, seen in form.items() if name.startswith("seen.")]
    if not chosen:
        raise HTTPException(422, "No thread was ticked, so nothing was answered.")

    statuses, refusals = [], {}
    for seen in chosen:
        try:
            statuses.append((await _answer(visit, form | seen))["status"])
        except HTTPException as refusal:
            if refusal.status_code in (401, 503):
                raise
            refusals[seen.get("thread_id", "")] = refusal.detail

    said = " ".join(_DONE[done].format(counted(statuses.count(done), "thread")) for done in _DONE if done in statuses)
    if refusals:
        data = await visit.data("viewer(%s)")
        data |= {"filters": _filters(visit), "said": said, "refusals": refusals}
        response = await visit.render("refusals.html", 409, **data)
    else:
        response = visit.redirect(address("/reviews", **_filters(visit)), said=said)
    answered = [_choice(visit), *re.findall(r"[0-9]{1,10}", visit.cookies.get("answered"))]
    visit.cookies.set(response, "answered", ".".join(answered[:_CHOICES_REMEMBERED]))
    return response


async def approvals(visit: Visit) -> Response:
    return await visit.render("approvals.html", **await visit.data("approvals_page(%s, %s)", visit.query))


async def withdraw(visit: Visit) -> Response:
    thread_id = visit.request.path_params["thread_id"]
    await visit.read_form()
    try:
        await visit.act("gateledger.withdraw_approval(%s, %s)", thread_id, _message(visit))
    except HTTPException as refusal:
        return await thread(visit, refusal.status_code, refusal.detail)
    return visit.redirect(f"/reviews/{quote(thread_id)}", said="The approval is withdrawn.")


async def download(visit: Visit) -> Response:
    thread_id = visit.request.path_params["thread_id"]
    body = await visit.act("gateledger.get_review(%s, whole => true)::text", thread_id)
    headers = {"Content-Disposition": f'attachment; filename="{quote(thread_id)}.json"'}
    return Response(body, headers=headers, media_type="application/json")


async def _answer(visit: Visit, given: dict[str, str]) -> Any:
    """Answer the revision and the call that were on the page."""
    return await visit.act(
        "gateledger.review_thread(%s, %s, %s, %s, %s, gateledger_app.seconds_parameter(%s), %s, %s)",
        *(given.get("thread_id"), given.get("revision_id"), given.get("action"), _message(visit)),
        given.get("call_digest") or None,
        # The choice is on the form whichever button is pressed.
        *(given.get(name) if given.get("action") == "approve" else None for name in ("standing_for", "standing_scope")),
        given.get("like_digest"),
        part=given.get("thread_id", ""),
    )


def _choice(visit: Visit) -> str:
    """A short name for the threads that were chosen in the inbox."""
    return str(zlib.crc32(" ".join(visit.request.query_params.getlist("thread")).encode()))


def _message(visit: Visit) -> str:
    return visit.form.get("message", "").replace("\r\n", "\n")


def _filters(visit: Visit) -> dict[str, str]:
    """The inbox's filters, which go along from page to page so that "the next" keeps to them."""
    return {name: value for name in _FILTERS if (value := visit.request.query_params.get(name))}
