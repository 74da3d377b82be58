"""JSON that keeps every digit, and that has only one reading."""

from __future__ import annotations

from decimal import Decimal

import simplejson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class NotJson(ValueError):
    """The text is not JSON at all, as opposed to JSON that could be misread."""


def dumps(value: object) -> bytes:
    """Half of a surrogate pair, which UTF-8 cannot hold, is written as its JSON escape."""
    return simplejson.dumps(value, separators=(",", ":"), ensure_ascii=False).encode(errors="backslashreplace")


def loads(text: bytes) -> Any:
    """Raises ValueError for what is not JSON in UTF-8, and for an object that has a key twice."""
    try:
        return simplejson.loads(text.decode(), parse_float=Decimal, object_pairs_hook=_unique)
    except (simplejson.JSONDecodeError, UnicodeDecodeError) as error:
        raise NotJson(f"It is not JSON in UTF-8: {error}") from None
    except RecursionError:
        raise ValueError("It is nested too deeply") from None
    except ArithmeticError:
        raise ValueError("A number's exponent is too large") from None


def same(one: object, other: object) -> bool:
    """Equality as the gate has it: 1.0 is 1, but true is not."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"The key {key[:60]!r} appears twice")
        found[key] = value
    return found
