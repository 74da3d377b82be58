"""The pages, for signed-in people."""

from functools import partial
from pathlib import Path

from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from gateledger.server.database import Database
from gateledger.server.settings import Settings
from gateledger.web import account, activity, agents, following, ledger, missing, people, questions, reviews, tasks
from gateledger.web.following import live
from gateledger.web.sessions import Sessions
from gateledger.web.visit import Handler, endpoint

PAGES: list[tuple[str, str, Handler]] = [
    ("GET", "/", live(following.home)),
    ("GET", "/start", live(following.start)),
    ("GET", "/pulse", following.pulse),
    ("GET", "/login", account.sign_in_form),
    ("POST", "/login", account.sign_in),
    ("POST", "/logout", account.sign_out),
    ("GET", "/password/{link}", account.password_form),
    ("POST", "/password/{link}", account.set_password),
    ("GET", "/account", account.change_form),
    ("POST", "/account", account.change_password),
    ("GET", "/gate_decisions", ledger.decisions),
    ("GET", "/gate_decisions.csv", ledger.download),
    ("GET", "/gate_decisions/{id}.json", ledger.download_decision),
    ("GET", "/gate_decisions/{id}", ledger.decision),
    ("POST", "/gate_decisions/{id}/feedbacks", ledger.add_note),
    ("GET", "/calibration", ledger.calibration),
    ("GET", "/reviews", live(reviews.inbox)),
    ("GET", "/reviews/agents", agents.agents),
    ("POST", "/reviews/agents/pause", agents.pause),
    ("POST", "/reviews/agents/resume", agents.resume),
    ("GET", "/reviews/approvals", reviews.approvals),
    ("GET", "/reviews/together", reviews.together),
    ("POST", "/reviews/together", reviews.review_together),
    ("GET", "/reviews/{thread_id}.json", reviews.download),
    ("GET", "/reviews/{thread_id}", live(reviews.thread)),
    ("GET", "/reviews/{thread_id}/arrival", following.arrival),
    ("POST", "/reviews/{thread_id}", reviews.review),
    ("POST", "/reviews/{thread_id}/withdrawal", reviews.withdraw),
    ("GET", "/tasks/{request_id}", live(tasks.story)),
    ("GET", "/events/{event_id}.json", tasks.download_event),
    ("GET", "/activity", activity.requests),
    ("GET", "/activity.csv", activity.download_requests),
    ("GET", "/activity/questions", questions.questions),
    ("GET", "/activity/administration", activity.administration),
    ("GET", "/activity/administration.csv", activity.download_administration),
    ("GET", "/activity/{id:int}", activity.request),
    ("GET", "/activity/{id:int}.json", activity.download_request),
    ("GET", "/people", people.people),
    ("POST", "/people", people.manage),
    ("POST", "/people/groups", people.manage_group),
]


def routes(database: Database, settings: Settings) -> list[BaseRoute]:
    serving = partial(endpoint, database=database, sessions=Sessions(), settings=settings)
    return [
        *(Route(path, serving(handler), methods=[method]) for method, path, handler in PAGES),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        missing.BrowserRoute("/{path:path}", serving(missing.not_found)),
    ]
