"""The templates, and what they may call."""

from datetime import UTC, datetime
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from starlette.requests import Request

from gateledger.web import prose, text


def address(path: str, request: Request | None = None, /, **changes: object) -> str:
    """A link to a page, keeping the query of the request if one is given. Blanks are left out."""
    parameters = {**(request.query_params if request else {}), **changes}
    query = urlencode({name: value for name, value in parameters.items() if value})
    return f"{path}?{query}" if query else path


def moment(value: str) -> Markup:
    when = datetime.fromisoformat(value).astimezone(UTC)
    return Markup('<time datetime="{}">{}</time>').format(value, f"{when:%Y-%m-%d %H:%M} UTC")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


templates = Environment(loader=PackageLoader("gateledger.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True)
templates.globals.update(address=address)
templates.filters.update(
    shown=text.shown,
    linked=text.linked,
    link=text.link,
    exact=text.exact,
    prose=prose.prose,
    moment=moment,
    counted=counted,
)
