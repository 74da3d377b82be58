"""Follows db/install.sql as psql would, so that there is one load order."""

import re
from pathlib import Path
from typing import Any

import psycopg

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries db/ inside the package. In a checkout it is at the top.
DB = _PACKAGE / "db" if (_PACKAGE / "db").is_dir() else _PACKAGE.parents[1] / "db"


def version(db: Path = DB) -> int:
    """The schema version that this release installs."""
    (number,) = re.findall(r"gateledger\.schema_version = (\d+);", _read(db / "install.sql"))
    return int(number)


def flatten(path: Path = DB / "install.sql") -> str:
    """One psql script, with every included file in place."""
    return re.sub(r"(?m)^\\ir (\S+)\n", lambda line: flatten(path.parent / line[1]) + "\n", _read(path))


def install(url: str, db: Path = DB) -> None:
    """Install or upgrade, in the script's own transaction."""
    with psycopg.connect(url, autocommit=True, prepare_threshold=None, client_encoding="utf8") as connection:
        _run(connection, flatten(db / "install.sql"))


def _run(connection: psycopg.Connection[Any], script: str) -> None:
    r"""Run SQL with the few psql commands that install.sql uses: \gset, \if, \else and \endif."""
    variables: dict[str, Any] = {}
    branches: list[bool] = []
    for piece in re.split(r"(?m)^(\\\w+.*|select .* \\gset)$", script):
        if piece.startswith(r"\if :"):
            branches.append(all(branches) and variables[piece.removeprefix(r"\if :")])
        elif piece == r"\else":
            branches[-1] = not branches[-1]
        elif piece == r"\endif":
            branches.pop()
        elif all(branches) and not piece.startswith(r"\set "):
            cursor = connection.cursor(row_factory=psycopg.rows.dict_row)
            cursor.execute(piece.removesuffix(r"\gset").encode())
            if piece.endswith(r"\gset"):
                variables.update(*cursor.fetchall())


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
