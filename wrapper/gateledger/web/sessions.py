"""Finds a session's share of the connections."""

from gateledger.server.shares import Share

_MOST_REMEMBERED = 10_000


class Sessions:
    """This admits nobody: SQL checks the session in every call."""

    def __init__(self) -> None:
        self._people: dict[str, str] = {}

    def remember(self, token: str, person: str) -> None:
        """Note whose session SQL has found this to be."""
        if len(self._people) >= _MOST_REMEMBERED:
            self._people.clear()
        self._people[token] = person

    def share(self, token: str, *, first: bool) -> Share:
        """All of a person's sessions have one share, and so do all that are made up or not yet known."""
        return Share(f"person {self._people[token]}" if token in self._people else "nobody", first)
