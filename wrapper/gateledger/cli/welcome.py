"""What `serve` prints on an embedded database's first start."""

import json

import click
import psycopg


def greet(owner_url: str, public_url: str) -> None:
    """Make a first key, unless the operator has made one already, and show how to use it."""
    with psycopg.connect(owner_url) as connection:
        made = connection.execute(
            "select gateledger.create_key('first', '{read,record,request}')"
            " where not exists (select from gateledger.keys)"
        ).fetchone()
    if made:
        click.echo(_instructions(made[0], public_url))


def _instructions(key: str, url: str) -> str:
    server = {
        "type": "http",
        "url": f"{url}/mcp?tool_groups=gate_decisions",
        "headers": {"Authorization": f"Bearer {key}"},
    }
    return f"""
Your first API key, shown only this once:

  {key}

Search the ledger:

  curl -H 'X-API-Key: {key}' '{url}/api/v1/gate_decisions'

Connect an MCP client:

{json.dumps({"mcpServers": {"gateledger": server}}, indent=2)}
"""
