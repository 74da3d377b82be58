"""Writes a command's result to a file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from gateledger.problem import Problem


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner's eyes only. It takes the path once it is complete, so a failure spoils no older one."""
    if path.exists() and not path.is_file():
        raise Problem(f"{path} is not a regular file.")
    path = path.resolve()
    if not path.parent.is_dir():
        raise Problem(f"There is no folder {path.parent}.")
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", suffix=".partial", delete=False) as file:
        partial = Path(file.name)
        try:
            yield file
            file.flush()
            os.fsync(file)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
