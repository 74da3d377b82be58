"""Reads saved checkpoints."""

import json
import re
from dataclasses import dataclass
from typing import BinaryIO

from gateledger.problem import Problem

_LARGEST_FILE = 16 * 2**20
_BETWEEN = re.compile(r"[\s\ufeff]*")
_FORM = (
    'It should hold lines such as {"size": 12, "root": "<64 hex digits>"}, as "gateledger checkpoint" prints them, '
    "or psql -Atc 'select gateledger.checkpoint()'."
)


@dataclass(frozen=True, order=True)
class Checkpoint:
    size: int
    root: str


def read(file: BinaryIO) -> list[Checkpoint]:
    """The checkpoints in a file, smallest first: one, an array, or many appended one after another."""
    content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise Problem(f"{file.name} is over 16 MiB, too large for a checkpoint file. {_FORM}")
    found: set[Checkpoint] = set()
    try:
        text, at = content.decode(json.detect_encoding(content)), 0
        decoder = json.JSONDecoder(object_pairs_hook=_unambiguous)
        while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            found.update(map(_checked, value if isinstance(value, list) else [value]))
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos : error.pos + 20]
        raise Problem(
            f"{file.name} is not a checkpoint file: its JSON breaks at line {error.lineno} column {error.colno}, "
            f"where it {f'has {rest!r}' if rest else 'ends'}. {_FORM}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise Problem(f"{file.name} is not a checkpoint file: {error}. {_FORM}") from None
    if not found:
        raise Problem(f"{file.name} is empty. {_FORM}")
    return sorted(found)


def _unambiguous(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return dict(pairs)


def _checked(value: object) -> Checkpoint:
    size, root = (str(value.get(key)) if isinstance(value, dict) else "" for key in ("size", "root"))
    if not re.fullmatch(r"[0-9]{1,18}", size):
        raise ValueError('"size" is missing or not a whole number')
    if not re.fullmatch(r"[0-9a-fA-F]{64}", root):
        raise ValueError('"root" is missing or not 64 hex digits')
    return Checkpoint(int(size), root.lower())
