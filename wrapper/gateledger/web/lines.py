"""Text as numbered lines, and two texts as the lines that differ."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from itertools import accumulate, groupby
from typing import Literal

from markupsafe import Markup

from gateledger.web import text

Kind = Literal["same", "del", "ins"]
_CONTEXT = 3
_MOST_BLANK_LINES = 4
_STEPS_PER_CHARACTER = 10
_WORD = re.compile(r"\w+|\s+|.")


@dataclass(frozen=True)
class Run:
    """Neighbouring lines of one kind, each with its number. Only lines that do not change are ever folded."""

    kind: Kind
    lines: list[tuple[int, Markup]]
    folded: bool = False


def whole(source: str, prose: bool = False) -> list[Run]:
    return [Run("same", list(_numbered(source.removesuffix("\n").split("\n"), 0, prose)))]


def patch(source: str) -> list[Run]:
    """Text that is a diff already. A line's first "+" or "-" becomes its kind, and the others stay as they are."""
    runs, start = [], 0
    for kind, group in groupby(source.removesuffix("\n").split("\n"), key=_kind_by_sign):
        # A space in the sign's place keeps the columns of changed and unchanged lines together.
        stretch = [line if kind == "same" else f" {line[1:]}" if line[1:] else "" for line in group]
        runs.append(Run(kind, list(_numbered(stretch, start))))
        start += len(stretch)
    return runs


def _kind_by_sign(line: str) -> Kind:
    return "ins" if line.startswith("+") else "del" if line.startswith("-") else "same"


def diff(before: str | None, after: str | None) -> list[Run]:
    """Every line of both texts, with the old before the new. None is no text at all."""
    old, new = ([] if side is None else side.split("\n") for side in (before, after))
    if old[-1:] == new[-1:] == [""]:  # Both end with a line break.
        del old[-1], new[-1]

    runs: list[Run] = []
    for change, old_start, old_end, new_start, new_end in _Matcher(old, new).get_opcodes():
        removed, added = old[old_start:old_end], new[new_start:new_end]
        if change == "equal":
            runs += _context(added, new_start, opens=not runs, closes=(old_end, new_end) == (len(old), len(new)))
        elif len(removed) == len(added):
            runs.append(Run("del", list(enumerate(map(_marked, removed, added), old_start + 1))))
            runs.append(Run("ins", list(enumerate(map(_marked, added, removed), new_start + 1))))
        else:
            runs.append(Run("del", list(_numbered(removed, old_start))))
            runs.append(Run("ins", list(_numbered(added, new_start))))
    return [run for run in runs if run.lines]


def _context(lines: list[str], start: int, *, opens: bool, closes: bool) -> list[Run]:
    """Lines that do not change, folded but for those beside a change."""
    drawn = list(_numbered(lines, start))
    head, tail = 0 if opens else _CONTEXT, len(drawn) - (0 if closes else _CONTEXT)
    if tail - head < 2 or (opens and closes):
        return [Run("same", drawn)]
    return [Run("same", drawn[:head]), Run("same", drawn[head:tail], folded=True), Run("same", drawn[tail:])]


def _numbered(lines: list[str], start: int, prose: bool = False) -> Iterator[tuple[int, Markup]]:
    """A long stretch of blank lines is counted, so that it cannot pass for the end of the text."""
    for is_blank, group in groupby(enumerate(lines, start + 1), key=lambda line: not line[1].strip(" \t")):
        stretch = list(group)
        if is_blank and len(stretch) > _MOST_BLANK_LINES:
            yield stretch[0][0], text.counted_gap("".join(f"{line}\n" for _, line in stretch))
        else:
            yield from ((number, text.code(line, prose=prose)) for number, line in stretch)


def _marked(line: str, other: str) -> Markup:
    """A line, with a mark from the first word that the other does not share to the last."""
    words, others = _WORD.findall(line), _WORD.findall(other)
    start = _shared(words, others)
    end = len(words) - _shared(words[start:][::-1], others[start:][::-1])
    if end - start in (0, len(words)):
        return text.code(line)
    head, middle, tail = "".join(words[:start]), "".join(words[start:end]), "".join(words[end:])
    return Markup("{}<mark>{}</mark>{}").format(text.code(head, ends_line=False), text.code(middle), text.code(tail))


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """How many items two lists begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))


class _Matcher(SequenceMatcher[str]):
    """Some texts take difflib cubic time. This one stops looking, which only shows more lines as changed."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new
        self._steps_left = _STEPS_PER_CHARACTER * sum(len(line) + 1 for line in old + new)
        places: dict[str, list[int]] = self.b2j  # type: ignore[attr-defined]
        self._steps_before = [0, *accumulate(1 + len(places.get(line, ())) for line in old)]

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        self._steps_left -= self._steps_before[len(self._old) if ahi is None else ahi] - self._steps_before[alo]
        if self._steps_left < 0:
            return Match(alo, blo, _shared(self._old[alo:ahi], self._new[blo:bhi]))
        return super().find_longest_match(alo, ahi, blo, bhi)
