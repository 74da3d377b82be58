"""Where tables are printed."""

from rich.console import Console


def table_console() -> Console:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 10_000  # A pipe gets one line a row.
    return console
