"""Draws an entry's prose and a person's note as plain text. Markdown would drop or change some of its characters."""

import re
from itertools import groupby

from markupsafe import Markup

from gateledger.web import text

_TABLE_ROW = re.compile(r"\s*[|│]")
_TABLE, _TEXT = Markup('<pre tabindex="0">{}</pre>'), Markup("<p>{}</p>")
_MOST_BLOCKS = 200


def as_written(source: str) -> Markup:
    """Every character, with web addresses as links. The rows of a table keep their columns, and scroll."""
    lines = source.splitlines(keepends=True)
    blocks = [(is_table, "".join(run)) for is_table, run in groupby(lines, lambda line: bool(_TABLE_ROW.match(line)))]
    if len(blocks) > _MOST_BLOCKS:
        blocks = [(False, source)]
    return Markup().join((_TABLE if is_table else _TEXT).format(text.linked(block)) for is_table, block in blocks)
