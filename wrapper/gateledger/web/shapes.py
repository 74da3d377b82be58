"""Says how to draw each part of an entry: by its shape, and never by its name."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

import simplejson

_DEEPEST, _WIDEST, _LONGEST_LINE, _MOST_VALUES = 4, 200, 120, 10_000
_URL = re.compile(r'https?://[^\s"<>\\]+', re.IGNORECASE)


@dataclass(frozen=True)
class Node:
    shape: str
    text: str = ""
    # It holds no paragraph and no JSON, so it fits in the aside.
    brief: bool = True
    key: str | None = None
    children: list["Node"] = field(default_factory=list)


def entry(source: str) -> Node:
    """The tree of an entry, given as JSON text."""
    value = _parse(source)
    # Drawing each of so many values would take seconds, so such an entry starts at the depth limit.
    return _shape(value, _DEEPEST if sum(map(len, _levels(value))) > _MOST_VALUES else 0)


def pretty(source: str) -> str:
    """JSON text for reading, with every digit."""
    return _pretty(_parse(source))


def _shape(value: Any, depth: int) -> Node:
    if isinstance(value, str):
        return _text_shape(value)
    if value is None or value in ([], {}):
        return Node("blank", _dump(value))
    if not isinstance(value, dict | list):
        return Node("boolean" if isinstance(value, bool) else "number", _dump(value))
    if depth > _DEEPEST or (depth > 0 and len(value) > _WIDEST):
        return Node("json", _pretty(value), brief=False)

    if isinstance(value, dict):
        shape, children = "object", [replace(_shape(item, depth + 1), key=key) for key, item in value.items()]
    else:
        shape = "object_list" if any(isinstance(item, dict | list) for item in value) else "scalar_list"
        children = [_shape(item, depth + 1) for item in value]
    return Node(shape, brief=all(child.brief for child in children), children=children)


def _text_shape(text: str) -> Node:
    if not text.strip():
        return Node("blank", _dump(text))
    if _URL.fullmatch(text):
        return Node("url", text)
    if len(text) > _LONGEST_LINE or "\n" in text or "\r" in text:
        return Node("paragraph", text, brief=False)
    return Node("short_text", text)


def _pretty(value: Any) -> str:
    compact = _dump(value)
    # Indenting a long and deep value would make it a hundred times its size.
    return compact if len(compact) > 20_000 and len(_levels(value)) > 12 else _dump(value, indent=4)


def _levels(value: Any) -> list[list[Any]]:
    """The values at each depth."""
    levels = [[value]]
    while containers := [item for item in levels[-1] if isinstance(item, dict | list) and item]:
        levels.append([inner for item in containers for inner in (item.values() if isinstance(item, dict) else item)])
    return levels


def _parse(source: str) -> Any:
    return json.loads(source, parse_float=simplejson.RawJSON)


def _dump(value: Any, indent: int | None = None) -> str:
    return simplejson.dumps(value, ensure_ascii=False, indent=indent)
