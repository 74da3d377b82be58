"""The templates, and what they may call."""

import re
import secrets
from datetime import UTC, date, datetime
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from starlette.datastructures import QueryParams
from starlette.requests import Request

from gateledger.web import calls, folds, prose, room, shapes, text, verdicts

_UNITS = [(86400, "day"), (3600, "hour"), (60, "minute"), (1, "second")]
# Only a template can write this, since a quotation mark in anyone's text is escaped.
_OWN_ADDRESS = re.compile(r"""( (?:href|src|action|formaction)="| content="\d+; url=)/""")


def draw_page(template: str, context: dict[str, Any], prefix: str) -> str:
    """Templates write addresses from the root, and this puts them under the path at which the pages are served."""
    with room.one_page():
        page = templates.get_template(template).render(context)
    return _OWN_ADDRESS.sub(rf"\g<1>{prefix}/", page) if prefix else page


def address(path: str, request: Request | None = None, /, **changes: object) -> str:
    """A link to a page, keeping the query of the request if one is given. Blanks are left out."""
    given = request.query_params if request else QueryParams()
    parameters = {name: list(filter(None, given.getlist(name))) for name in given} | changes
    query = urlencode({name: value for name, value in parameters.items() if value}, doseq=True)
    return f"{path}?{query}" if query else path


def moment(value: str) -> Markup:
    when = datetime.fromisoformat(value).astimezone(UTC)
    return Markup('<time class="moment" datetime="{}">{}</time>').format(value, f"{when:%Y-%m-%d %H:%M} UTC")


def seconds_from(value: str, now: str) -> float:
    return (datetime.fromisoformat(value) - datetime.fromisoformat(now)).total_seconds()


def duration(seconds: int) -> str:
    """Exactly, in the largest unit that divides it."""
    size, noun = next(unit for unit in _UNITS if seconds % unit[0] == 0)
    return counted(seconds // size, noun)


def relative(value: str, now: str) -> Markup:
    """How far off a moment is, by the database's clock."""
    when, seconds = datetime.fromisoformat(value), seconds_from(value, now)
    size, noun = next((unit for unit in _UNITS if abs(seconds) >= 2 * unit[0]), _UNITS[-1])
    span = counted(int(abs(seconds) / size), noun)
    words = f"in {span}" if seconds > 0 else f"{span} ago"
    return Markup('<time datetime="{}" title="{}">{}</time>').format(value, f"{when:%Y-%m-%d %H:%M} UTC", words)


def short_date(value: str, unit: str) -> str:
    day = date.fromisoformat(value)
    return f"{day:%b %Y}" if unit == "month" else f"{day.day} {day:%b}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


templates = Environment(loader=PackageLoader("gateledger.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True)
templates.globals.update(address=address, new_form_id=secrets.token_hex, cuts=room.cuts, omission=room.omission)
templates.filters.update(
    shown=room.fitted(text.shown),
    linked=room.fitted(text.linked),
    link=room.fitted(text.link),
    opening=text.opening,
    short_paths=text.short_paths,
    exact=room.fitted(text.exact),
    as_written=room.fitted(prose.as_written),
    exact_json=room.fitted(text.exact_json),
    shaped=shapes.entry,
    pretty=shapes.pretty,
    tone=verdicts.tone,
    stacked=verdicts.stacked,
    moment=moment,
    relative=relative,
    seconds_from=seconds_from,
    duration=duration,
    fields=calls.fields,
    changes=calls.changes,
    gist=calls.gist,
    runs=folds.runs,
    short_date=short_date,
    counted=counted,
)
