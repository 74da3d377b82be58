"""The process's limit on open files, against which every connection counts."""

import errno
import os
import resource
from contextlib import suppress

SHORTAGE = "The server has run out of file descriptors"


def raise_limit(wanted: int) -> None:
    """As far as the hard limit lets it. The usual soft one, 1,024, is fewer than the clients that may wait."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        with suppress(ValueError, OSError):  # macOS has a further limit, which getrlimit does not show.
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def is_shortage(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE)


def are_used_up() -> bool:
    """Whether fewer are left than a new database connection takes. Libraries say so in many ways, or not at all."""
    try:
        pair = os.pipe()
    except OSError as error:
        return is_shortage(error)
    for descriptor in pair:
        os.close(descriptor)
    return False
