"""The files of a source, and the sources on this machine."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gateledger.problem import Problem


@dataclass(frozen=True)
class File:
    """A folder's name ends in a slash. A source that knows the hash spares the reading of an unchanged file."""

    name: str
    size: int
    read: Callable[[], bytes]
    hash: str | None = None


@dataclass(frozen=True)
class Listing:
    files: list[File]
    is_folder: bool


def list_local(path: Path) -> Listing:
    try:
        if path.is_dir():
            return Listing([_file(child) for child in sorted(path.iterdir())], is_folder=True)
        path.stat()
        return Listing([_file(path)], is_folder=False)
    except OSError as error:
        raise Problem(f"Cannot read {storable(path)}: {error.strerror}.") from None


def _file(path: Path) -> File:
    name = storable(path.name) + ("/" if path.is_dir() else "")
    return File(name, path.stat().st_size if path.is_file() else 0, path.read_bytes)


def storable(path: str | Path) -> str:
    """A path as text that Postgres accepts, even when its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="replace")


def decode(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    # Looked for first, since the UTF-16 that explains a NUL may hold undecodable bytes too.
    if b"\0" in content:
        before, nul, _ = content.decode(encoding, "replace").partition("\0")
        if nul:
            line = before.count("\n") + 1
            raise Problem(
                f"Line {line} holds a NUL byte (0x00), as when Windows PowerShell's >> adds UTF-16 to a UTF-8 file. "
                "Write that line and those after it as UTF-8."
            )
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise Problem(
            f"The file is not {error.encoding.upper()} text at byte {error.start}: {error.reason}. "
            "Save it as UTF-8 or, if it was still being written, import it again."
        ) from None
