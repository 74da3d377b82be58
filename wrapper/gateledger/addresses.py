"""Tells a web address from a slip of the keyboard."""

import re
from urllib.parse import urlsplit

_HOST = re.compile(r"(?:(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|\[[0-9A-Fa-f:.]+\])(?::(?P<port>[0-9]{1,5}))?")


def is_host(text: str) -> bool:
    """Whether this could stand in a Host header: a name or an address, and perhaps a port."""
    found = _HOST.fullmatch(text)
    return found is not None and int(found["port"] or 0) <= 65535


def is_web_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return text.isprintable() and parts.scheme in ("http", "https") and is_host(parts.netloc.rpartition("@")[2])
