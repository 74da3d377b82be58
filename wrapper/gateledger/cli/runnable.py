"""Finds out whether a command could start, without starting it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def locate(name: str) -> Path | None:
    """The file that the name stands for, even if it cannot be executed."""
    if "/" in name:
        return Path(name).absolute() if os.path.lexists(name) else None
    found = shutil.which(name) or shutil.which(name, os.F_OK)
    return Path(found) if found else None


def obstacle(program: Path) -> str | None:
    """Why the file cannot be executed, if that can be known beforehand."""
    if not program.is_file():
        return "It is not a file."
    if not os.access(program, os.X_OK):
        return 'It is not executable. "chmod +x" makes it so.'
    with suppress(OSError), program.open("rb") as file:  # A binary can be executable and yet unreadable.
        return _script_obstacle(file.read(1024))
    return None


def _script_obstacle(start: bytes) -> str | None:
    if start.startswith((b"\xef\xbb\xbf", b"\xff\xfe")):
        return "It starts with a byte order mark. Save it as UTF-8 without one."
    line = start.partition(b"\n")[0]
    if not (words := os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []):
        return None if b"\0" in start else "It has no first line such as #!/bin/sh, and no shell is used to run it."
    if line.endswith(b"\r"):
        return "Its #! line ends in CRLF, as on Windows. Save it with LF line endings."
    if not os.access(words[0], os.X_OK):
        return f"Its #! line names {words[0]}, which is missing or not executable."
    if Path(words[0]).name == "env" and len(words) == 2 and words[1][0] != "-" and not shutil.which(words[1]):
        return f"Its #! line names {words[1]}, which is not on the PATH."
    return None
