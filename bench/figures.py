"""What a benchmark gives, and how it times things."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal, TypeVar

T = TypeVar("T")
Sense = Literal["times faster", "times the cost", "of the rate"]


@dataclass(frozen=True)
class Figure:
    """One measurement beside its baseline."""

    work: str
    ours: float
    baseline: float
    unit: str
    against: str
    sense: Sense
    target: float | None = None
    # The lowest and the highest ratio, when it was measured several times.
    spread: tuple[float, float] | None = None
    # One of many that another figure sums up. It is printed, and left off the page.
    is_detail: bool = False

    @classmethod
    def of_pairs(
        cls,
        work: str,
        pairs: Iterable[tuple[float, float]],
        unit: str,
        against: str,
        sense: Sense,
        target: float | None = None,
    ) -> "Figure":
        """The pair with the median ratio, of several (ours, baseline) that were each measured back to back."""
        figures = sorted((cls(work, *pair, unit, against, sense, target) for pair in pairs), key=lambda f: f.ratio)
        return replace(figures[len(figures) // 2], spread=(figures[0].ratio, figures[-1].ratio))

    @property
    def ratio(self) -> float:
        return self.baseline / self.ours if self.sense == "times faster" else self.ours / self.baseline

    @property
    def margin(self) -> float:
        """1 is exactly on target, and more is better."""
        assert self.target is not None
        return self.target / self.ratio if self.sense == "times the cost" else self.ratio / self.target


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def in_turn(
    inputs: Iterable[T], one: Callable[[T], object], other: Callable[[T], object]
) -> tuple[list[float], list[float]]:
    """Milliseconds for each of two actions on each input. They alternate, so that noise falls on both."""
    first, second = [], []
    for item in inputs:
        first.append(milliseconds(lambda: one(item)))  # noqa: B023
        second.append(milliseconds(lambda: other(item)))  # noqa: B023
    return first, second


def in_rounds(ours: Sequence[float], baseline: Sequence[float], rounds: int = 5) -> list[tuple[float, float]]:
    """What in_turn measured, as pairs for Figure.of_pairs: the two medians of each stretch of the run."""
    size = max(len(ours) // rounds, 1)
    starts = range(0, len(ours) - size + 1, size)
    return [(median(ours[at : at + size]), median(baseline[at : at + size])) for at in starts]
