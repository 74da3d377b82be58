"""What `serve` prints on an embedded database's first start."""

import json
import os

import click
import psycopg


def greet(owner_url: str, public_url: str) -> None:
    """Make a first key and a first person, unless the operator has made them already, and show how to use them."""
    with psycopg.connect(owner_url) as connection:
        if _prints_to_the_journal():
            if not connection.execute("select from gateledger.people").rowcount:
                click.echo(
                    'To begin, run "gateledger person add NAME --admin"'
                    ' and "gateledger key create AGENT --scope read,record,request --owner NAME".'
                )
            return
        made = connection.execute(
            "select gateledger.create_key('first', '{read,record,request}')"
            " where not exists (select from gateledger.keys)"
        ).fetchone()
        link = connection.execute(
            "select gateledger.add_person('admin', admin => true) where not exists (select from gateledger.people)"
        ).fetchone()
        locked_out = not connection.execute("select from gateledger.people where status = 'active'").rowcount
    if made:
        click.echo(_instructions(made[0], public_url))
    if link:
        click.echo("Set the password of the first person, admin, with this one-time link:\n")
        click.echo(f"  {public_url}/password/{link[0]}\n")
    elif locked_out:
        click.echo('Nobody has a password yet. "gateledger person reset NAME" prints a new link to set one.')


def _prints_to_the_journal() -> bool:
    """systemd's journal would keep a secret, and show it to others. It names its stream by device and inode."""
    output = os.fstat(1)
    return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"


def _instructions(key: str, url: str) -> str:
    server = {
        "type": "http",
        "url": f"{url}/mcp?tool_groups=gate_decisions,gate_calibration,approvals",
        "headers": {"Authorization": f"Bearer {key}"},
    }
    return f"""
Your first API key, shown only this once:

  {key}

Search the ledger:

  curl -H 'X-API-Key: {key}' '{url}/api/v1/gate_decisions'

Give an MCP client the ledger's tools. This gates none of its other tools:

{json.dumps({"mcpServers": {"gateledger": server}}, indent=2)}

To put an agent's tools behind the gate, see "gateledger hook --help" and "gateledger proxy --help".
"""
