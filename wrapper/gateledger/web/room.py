"""Keeps a page under 4 MB. A hidden character is drawn at seventy times its size, so limits on input do not."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from markupsafe import Markup

from gateledger.schema.invisible import INVISIBLE
from gateledger.web.letters import LOOKALIKE

T = TypeVar("T")
# In bytes. The rest of the 4 MB is for the templates' own markup, and for what each text may take on a full page.
_PAGE, _KEPT_FOR_SHORT_TEXTS, _ON_A_FULL_PAGE = 2_800_000, 600_000, 100
_MARKED = re.compile(rf"({INVISIBLE.pattern}|[^\S \t\n])\1*+|{LOOKALIKE}(?=[A-Za-z])|(?<=[A-Za-z]){LOOKALIKE}")
_WRAPPED = re.compile(r'\t|\n| {2,}|"[^" ]*+"')
_CHUNK = 200


@dataclass
class _Room:
    left: int = _PAGE
    cuts: int = 0


_page: ContextVar[_Room] = ContextVar("page")


@contextmanager
def one_page() -> Iterator[None]:
    token = _page.set(_Room())
    try:
        yield
    finally:
        _page.reset(token)


def cuts() -> int:
    """How many texts have been cut short on this page so far."""
    return _room().cuts


def allowance() -> int:
    """What the next text may take. Never all that is left, so that one caller's text cannot push out another's."""
    left = _room().left
    return max((left - _KEPT_FOR_SHORT_TEXTS) * 3 // 4, left // 100, _ON_A_FULL_PAGE)


def take(size: int) -> None:
    _room().left -= size


def fit(texts: Sequence[str], draw: Callable[[int], T], size: Callable[[T], int]) -> tuple[T, int]:
    """Draw as many characters of each text as there is room for. It gives the drawing, and how many are left out."""
    most = allowance()
    length = _likely_to_fit(texts, most)
    while (taken := size(drawn := draw(length))) > most and length:
        length = int(length * most / taken * 0.9)
    take(taken)
    left_out = sum(max(len(text) - length, 0) for text in texts)
    _room().cuts += left_out > 0
    return drawn, left_out


def fitted(draw: Callable[..., Markup]) -> Callable[..., Markup]:
    """A template's filter that draws what fits of a text, and says how much more there is."""

    def within_room(value: object, *more: object) -> Markup:
        text = str(value)
        drawn, left_out = fit([text], lambda length: draw(text[:length], *more), lambda html: len(html.encode()))
        return drawn + omission(left_out) if left_out else drawn

    return within_room


def omission(characters: int) -> Markup:
    return Markup('<span class="unseen">{:,} more characters are left out</span>').format(characters)


def _likely_to_fit(texts: Sequence[str], most: int) -> int:
    """A quick guess, which keeps the first drawing from being many times too large."""
    longest = max(map(len, texts))
    for start in range(_CHUNK, longest, _CHUNK):
        most -= max(_likely_size(text[start - _CHUNK : start]) for text in texts)
        if most < 0:
            return start
    return longest


def _likely_size(text: str) -> int:
    return len(text) + 50 * len(_MARKED.findall(text)) + 25 * len(_WRAPPED.findall(text))


def _room() -> _Room:
    return _page.get(None) or _Room()
