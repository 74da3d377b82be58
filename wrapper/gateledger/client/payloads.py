"""Turns a function's arguments into the call that policy and people see."""

import copy
import dataclasses
import datetime
import hashlib
import math
from collections.abc import Callable, Mapping, Set
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from gateledger.asking import exact_json
from gateledger.asking.calls import Call, cut, random_name
from gateledger.client.options import AskOptions, Details


def call_of(tool_name: str, arguments: dict[str, Any], options: AskOptions) -> Call:
    payload = payload_of(arguments)
    subject = options.get("subject") or ""
    line = subject.format_map(arguments) if isinstance(subject, str) else subject(arguments)
    details = {name: value for name, value in options.items() if name in Details.__annotations__ and value is not None}
    return Call(_task_id(options), tool_name, cut((line or "").strip()) or f"Run {tool_name}", payload, details)


def payload_of(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return _each(arguments, lambda value: exact_json.loads(exact_json.dumps(_plain(value))))


def private_copy(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """So that what runs is what was approved, whatever the caller does meanwhile."""
    copies: dict[int, Any] = {}
    return _each(arguments, lambda value: copy.deepcopy(value, copies))


def _each(arguments: Mapping[str, Any], convert: Callable[[Any], Any]) -> dict[str, Any]:
    converted = {}
    for name, value in arguments.items():
        try:
            converted[name] = convert(value)
        except (TypeError, ValueError, RecursionError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            cause = "it holds itself, or is nested too deeply" if isinstance(error, RecursionError) else error
            raise kind(
                f"The argument {name!r} cannot be sent as JSON: {cause}. Convert it, or leave it out with exclude=."
            ) from None
    return converted


def _task_id(options: AskOptions) -> str:
    if task_id := (options.get("task_id") or "").strip():
        return task_id
    if key := options.get("idempotency_key"):  # A repeat must be the same request, task and all.
        return f"task-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
    if options.get("rejoin"):
        raise TypeError("rejoin needs a task_id, since a call rejoins a thread of its own task.")
    return random_name("task", 6)


def _plain(value: Any) -> Any:
    match value:
        case Enum():
            return _plain(value.value)
        case float() if not math.isfinite(value):
            raise ValueError(f"{value} is not a finite number")
        case None | str() | int() | float() | Decimal():
            return value
        case bytes():
            return value.decode()
        case datetime.date() | datetime.time():
            return value.isoformat()
        case UUID() | PurePath():
            return str(value)
        case Mapping():
            keyed = {_plain(key): _plain(item) for key, item in value.items()}
            if len(keyed) < len(value):
                raise ValueError("two of its keys are written alike")
            return keyed
        case Set():
            return sorted(map(_plain, value), key=exact_json.dumps)
        case list() | tuple() if not hasattr(value, "_asdict"):
            return [_plain(item) for item in value]
    return _plain(_contents(value))


def _contents(value: Any) -> Any:
    """Every field of a record. A model's own dump could hide one from the reviewer, or turn a number into text."""
    kind = type(value)
    if dataclasses.is_dataclass(kind):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(kind)}
    if hasattr(kind, "_asdict"):
        return value._asdict()
    if hasattr(kind, "model_dump"):
        return value.root if getattr(kind, "__pydantic_root_model__", False) else dict(iter(value))
    if hasattr(kind, "unicode_string"):  # Pydantic's URLs.
        return str(value)
    raise TypeError(f"it has a value of type {kind.__name__}")
