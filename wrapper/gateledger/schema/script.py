"""Reads db/install.sql as psql would, so that there is one load order."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries db/ and examples/deploy/ inside the package. In a checkout they are at the top.
DB = _PACKAGE / "db" if (_PACKAGE / "db").is_dir() else _PACKAGE.parents[1] / "db"
EXAMPLES = DB.parent / "examples"
SCHEMAS = ("gateledger_private", "gateledger_app", "gateledger")

_PSQL_LINE = re.compile(r"(?m)^(\\\w+.*|select .* \\gset|begin isolation level .*;|commit;)$")
# In our files a statement ends with its line, and the statements inside "begin atomic ... end;" are indented.
_TOKEN = re.compile(r"--[^\n]*|'[^']*'|(\$\w*\$).*?\1|(?P<end>;\n)(?!\n*(?: |end;))", re.DOTALL)
_LEADING_COMMENTS = re.compile(r"(?:\s|--[^\n]*)*")


class Piece(NamedTuple):
    """Some SQL, and where it starts."""

    file: Path
    line: int
    sql: str


def version(db: Path = DB) -> int:
    """The schema version that this release installs."""
    (number,) = re.findall(r"gateledger\.schema_version = (\d+);", _read(db / "install.sql"))
    return int(number)


def flatten(path: Path = DB / "install.sql") -> str:
    """One psql script, with every included file in place."""
    return re.sub(r"(?m)^\\ir (\S+)\n", lambda line: flatten(path.parent / line[1]) + "\n", _read(path))


def plain(installed: int, db: Path = DB) -> str:
    """The install as SQL alone, for a database at this version. 0 is one without gateledger."""
    heading = (
        f"-- Takes gateledger's schema from version {installed} to {version(db)}. Run all of it in one transaction.\n"
        f"set local gateledger.expected_version = {installed};\n"
    )
    return heading + "".join(piece.sql for piece in _pieces(db / "install.sql", installed, version(db)))


def statements(installed: int, db: Path = DB) -> Iterator[Piece]:
    """The same, one statement at a time."""
    for file, line, sql in _pieces(db / "install.sql", installed, version(db)):
        start = 0
        for token in _TOKEN.finditer(sql):
            if token["end"]:
                comments = _LEADING_COMMENTS.match(sql, start)
                start = comments.end() if comments else start
                yield Piece(file, line + sql.count("\n", 0, start), sql[start : token.end()])
                start = token.end()


def _pieces(path: Path, installed: int, release: int) -> Iterator[Piece]:
    r"""The SQL between psql's own commands, less the \if branches that do not apply."""
    line, applies = 1, True
    for text in _PSQL_LINE.split(_read(path)):
        if text.startswith(r"\if :"):
            applies = _holds(text.removeprefix(r"\if :"), installed, release)
        elif text == r"\endif":
            applies = True
        elif applies and text.startswith(r"\ir "):
            yield from _pieces((path.parent / text.removeprefix(r"\ir ")).resolve(), installed, release)
        elif applies and not _PSQL_LINE.fullmatch(text):
            yield Piece(path, line, text)
        line += text.count("\n")


def _holds(condition: str, installed: int, release: int) -> bool:
    r"""The conditions that install.sql works out with \gset."""
    if condition == "fresh":
        return installed == 0
    if condition == "new_version":
        return installed < release
    return 0 < installed < int(condition.removeprefix("before_"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
