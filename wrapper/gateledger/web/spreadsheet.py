"""Writes CSV in which other people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Without it, Excel does not read the file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"

# A spreadsheet would turn these into a number, a date or a truth value, and lose what was written.
_CONVERTED = re.compile(r"[\s.,:/%e()$-]*[0-9][0-9\s.,:/%e()$-]*|true|false", re.IGNORECASE)
# It would run these. Where the list separator is a semicolon, a cell also starts after one, or on a new line.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=(?:[^\S\t\r\n]|")*+[=+@＝＋－＠-])')


def text_cell(text: str | None) -> str:
    if text is None:
        return ""
    return f"'{text}" if _CONVERTED.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def lines(rows: Iterable[Sequence[object]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue()
