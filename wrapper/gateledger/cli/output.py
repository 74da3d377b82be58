"""Writes a command's result to a file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from gateledger.problem import Problem

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


@contextmanager
def whole_file(name: str, *, force: bool) -> Iterator[IO[bytes]]:
    """A file for its owner's eyes only. It takes the name once it is complete, so a failure spoils no older one."""
    path = _checked(name)
    taken = Problem(f"{name} exists already. Choose another name, or give --force to replace it.")
    if path.exists() and not force:
        raise taken
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", suffix=".partial", delete=False) as file:
        partial = Path(file.name)
        try:
            yield file
            file.flush()
            os.fsync(file)
            try:
                if not force:  # Of two commands that race for the name, only one can create it.
                    path.touch(0o600, exist_ok=False)
            except FileExistsError:
                raise taken from None
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _checked(name: str) -> Path:
    path = Path(name)
    # Path drops a last slash or dot, which would turn a missing folder into a file.
    if name.rpartition("/")[2] in ("", ".", "..") or path.is_dir():
        raise Problem(f"{name!r} does not name a file. Give the file's own name, after its folder if it has one.")
    if path.exists() and not path.is_file():
        raise Problem(f"{path} is not a regular file.")
    path = path.resolve()
    if not path.parent.is_dir():
        raise Problem(f"There is no folder {path.parent}.")
    return path
