"""Whether each half's login can do its work, and no more than it should."""

import click

from gateledger.problem import Problem
from gateledger.schema.check import may_call, require_current
from gateledger.server.settings import Settings


def check(settings: Settings) -> None:
    if settings.people_url:
        require_current(settings.people_url)
        if not may_call(settings.people_url, "gateledger.add_note"):
            raise Problem(
                "The pages, maintenance and webhooks need a login with gateledger_human. "
                "Give one in --people-database-url, or serve --only agents."
            )
    if settings.agents_url:
        _check_agents(settings.agents_url, alone=not settings.people_url)


def _check_agents(url: str, *, alone: bool) -> None:
    if reach := require_current(url).beyond_agents:
        message = (
            f"The agents' login can act as {', '.join(reach[:3])}, which is more than agents may have. "
            "Give it only gateledger_recorder, gateledger_requester and gateledger_auditor"
        )
        if alone:
            raise Problem(f"{message}.")
        click.echo(f"Warning: {message}, and give the pages their own with --people-database-url.", err=True)
    if not may_call(url, "gateledger_app.http_call"):
        raise Problem(
            "REST and MCP need a login with gateledger_recorder, gateledger_requester or gateledger_reader. "
            "Give one in --database-url, or serve --only people."
        )
