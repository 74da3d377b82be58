"""Keeps other people's text from steering the terminal."""


def plain(value: object) -> str:
    """Text on one line, with control and invisible characters written as escapes."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(value))
