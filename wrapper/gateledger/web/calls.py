"""Lays out a call's payload for the person who must judge it, and what differs between two revisions."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import simplejson

from gateledger.web import lines, room, shapes

_DEEPEST, _LONGEST_VALUE, _SHORT_LINES = 4, 200, 12
# Past either of these, a payload is drawn only as its JSON.
_MOST_VALUES, _MOST_LINES = 1000, 20_000
# The most bytes that call.html adds to a value, a run and a line.
_AROUND_VALUE, _AROUND_RUN, _AROUND_LINE = 600, 30, 35
_SAYS_WHAT_OR_WHERE = re.compile(r"(command|cmd|argv|paths?|file|filename|url|cwd)$", re.IGNORECASE)
# Under these keys a joiner is always marked. Other text may be prose, which needs them.
_NO_PROSE = re.compile(r"command|cmd|arg|path|file|dir|ur[il]|cwd|host|domain|\bscript|code|sql|pattern|glob|^\[", re.I)
# The hook adds these to every call, so they say the least about any one.
_SURROUNDINGS = ("host_cwd", "host_root", "host_home", "host_links", "host_repositories")
_PATCH_TOOL = "apply_patch"
_OLD_TEXT = re.compile(r"old(_?(?:string|str|text|content|source|code))", re.IGNORECASE)
_ABSENT: Any = object()


@dataclass(frozen=True)
class Field:
    """A key or keys, and one of: a string of one line, JSON text, lines of text, or further fields."""

    names: tuple[str, ...]
    string: str | None = None
    json: str | None = None
    runs: list[lines.Run] = field(default_factory=list)
    fields: list["Field"] = field(default_factory=list)
    note: str = ""
    left_out: int = 0  # Characters of its lines that the page has no room for.

    @property
    def is_prose(self) -> bool:
        return not _NO_PROSE.search(self.names[0])

    @property
    def height(self) -> int:
        """About how many lines it takes."""
        drawn = sum(1 + len(line) // _LONGEST_VALUE for run in self.runs for _, line in run.lines)
        return 1 + drawn + sum(inner.height for inner in self.fields) + len(self.json or "") // _LONGEST_VALUE


def fields(payload: str, tool_name: str = "") -> list[Field] | None:
    """Every part of a payload, given as JSON text. None when there are too many to lay out."""
    value = _parse(payload)
    if not _make_room(value):
        return None
    # By the tool, never by the text: a shell command must not be able to pass for removed lines.
    if tool_name == _PATCH_TOOL and isinstance(value.get("command"), str):
        patch = _in_lines(("command",), lines.patch, value.pop("command"))
        return [*_members(value, 0), patch]
    return _members(value, 0)


def changes(before: dict[str, str], after: dict[str, str]) -> list[Field]:
    """What differs between two revisions: in the tool, the payload and the subject."""
    old, new = _parse(before["payload"]), _parse(after["payload"])
    if not (_make_room(old) and _make_room(new)):
        in_payload = _changed("payload", old, new, _DEEPEST)
    else:
        in_payload = _changed("payload", old, new, 0)
    tool, subject = (_changed(name, before[name], after[name], 0) for name in ("tool_name", "subject"))
    return tool + in_payload + subject


def gist(values: dict[str, str | None]) -> list[tuple[str, str]]:
    """Keys and values for one line: commands and paths first, and no other text that has lines of its own."""
    pairs = [(key, "null" if value is None else value) for key, value in values.items() if key not in _SURROUNDINGS[1:]]
    kept = [(key, value) for key, value in pairs if _SAYS_WHAT_OR_WHERE.search(key) or "\n" not in value]
    return sorted(
        kept, key=lambda pair: (pair[0] in _SURROUNDINGS, not _SAYS_WHAT_OR_WHERE.search(pair[0]), len(pair[1]))
    )


def _members(members: dict[str, Any], depth: int) -> list[Field]:
    rest, drawn = dict(members), []
    for old_name in members:
        new_name = f"new{found[1]}" if (found := _OLD_TEXT.fullmatch(old_name)) else None
        if new_name and isinstance(rest[old_name], str) and isinstance(rest.get(new_name), str):
            drawn.append(_in_lines((old_name, new_name), lines.diff, rest.pop(old_name), rest.pop(new_name)))
    drawn += [_field(name, value, depth) for name, value in rest.items()]
    return sorted(drawn, key=_place)


def _place(drawn: Field) -> tuple[bool, ...]:
    """Commands and paths come first, unless one is so long that it would push the short fields out of sight."""
    name = drawn.names[0]
    return (
        drawn.height > _SHORT_LINES,
        name in _SURROUNDINGS[1:],
        not _SAYS_WHAT_OR_WHERE.search(name),
        drawn.height > 1,
        name in _SURROUNDINGS,
    )


def _field(name: str, value: Any, depth: int) -> Field:
    if isinstance(value, str):
        if "\n" in value or len(value) > _LONGEST_VALUE:
            draw = partial(lines.whole, prose=not _NO_PROSE.search(name))
            return _in_lines((name,), draw, value, note="ends with a line break" * value.endswith("\n"))
        return Field((name,), string=value)
    source = _dump(value)
    is_brief = len(source) <= _LONGEST_VALUE and "\\" not in source and not re.search(r'"old\w*":', source)
    if is_brief or not isinstance(value, dict | list):
        return Field((name,), json=source)
    if depth >= _DEEPEST:
        return Field((name,), json=shapes.pretty(source))
    if isinstance(value, dict):
        return Field((name,), fields=_members(value, depth + 1))
    return Field((name,), fields=[_field(f"[{index}]", item, depth + 1) for index, item in enumerate(value)])


def _changed(name: str, old: Any, new: Any, depth: int) -> list[Field]:
    """One field if the two differ. A key is drawn once, however many changes lie under it."""
    present = [value for value in (old, new) if value is not _ABSENT]
    if len(present) == 2 and _dump(old) == _dump(new):
        return []
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and depth < _DEEPEST:
        old, new = ({f"[{index}]": item for index, item in enumerate(side)} for side in (old, new))
    if isinstance(old, dict) and isinstance(new, dict) and depth < _DEEPEST:
        inner = (_changed(key, old.get(key, _ABSENT), new.get(key, _ABSENT), depth + 1) for key in old | new)
        return [Field((name,), fields=sorted((one for found in inner for one in found), key=_place))]

    as_text = all(isinstance(value, str) and value.count("\n") <= _MOST_LINES for value in present)
    before, after = (None if side is _ABSENT else side if as_text else _json_lines(side) for side in (old, new))
    note = "added" if old is _ABSENT else "removed" if new is _ABSENT else ""
    return [_in_lines((name,), lines.diff, before, after, note=note)]


def _in_lines(
    names: tuple[str, ...], draw: Callable[..., list[lines.Run]], *texts: str | None, note: str = ""
) -> Field:
    runs, left_out = room.fit(
        [text or "" for text in texts], lambda length: draw(*(text and text[:length] for text in texts)), _size
    )
    return Field(names, runs=runs, note=note, left_out=left_out)


def _size(runs: list[lines.Run]) -> int:
    drawn = sum(_AROUND_LINE + len(line.encode()) for run in runs for _, line in run.lines)
    return drawn + sum(_AROUND_RUN * (4 if run.folded else 1) for run in runs)


def _json_lines(value: Any) -> str:
    pretty = shapes.pretty(source := _dump(value))
    return pretty if pretty.count("\n") <= _MOST_LINES else source


def _make_room(payload: Any) -> bool:
    """Set room aside on the page for laying out each value, unless there are too many."""
    values, most = [payload], min(_MOST_VALUES, room.allowance() // _AROUND_VALUE)
    for value in values:
        if len(values) > most:
            return False
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
    if sum(value.count("\n") for value in values if isinstance(value, str)) > _MOST_LINES:
        return False
    room.take(_AROUND_VALUE * len(values))
    return True


def _parse(source: str) -> Any:
    """Numbers stay as they were written, so that the page shows the digits that a token is bound to."""
    return json.loads(source, parse_float=simplejson.RawJSON)


def _dump(value: Any) -> str:
    return simplejson.dumps(value, ensure_ascii=False)
