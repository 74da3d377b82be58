"""Prints the rows of a query as a table."""

from datetime import datetime
from typing import LiteralString

from rich.table import Table
from rich.text import Text

from gateledger.cli.console import table_console
from gateledger.cli.target import Target
from gateledger.cli.terminal import plain


def print_rows(target: Target, query: LiteralString, when_empty: str) -> None:
    with target.existing().connect() as connection:
        cursor = connection.execute(query)
        table = Table(*(column.name for column in cursor.description or ()), box=None, pad_edge=False)
        for row in cursor:
            table.add_row(*(Text(_cell(value)) for value in row))
    table_console().print(table if table.row_count else Text(when_empty))


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M}"
    if isinstance(value, list):
        return ",".join(value)
    return "" if value is None else plain(value)
