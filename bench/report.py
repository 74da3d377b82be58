"""Figures as Markdown, and their place in docs/performance.md."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from bench.figures import Figure

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"


def _number(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 100 else f"{amount:.1f}" if amount >= 10 else f"{amount:.2f}"


def _ratio(figure: Figure) -> str:
    spell = "{:.0%}".format if figure.sense == "of the rate" else _number
    spread = f" ({spell(figure.spread[0])} to {spell(figure.spread[1])})" if figure.spread else ""
    return f"{spell(figure.ratio)} {figure.sense}{spread}"


def _target(figure: Figure) -> str:
    if figure.sense == "of the rate":
        return f"at least {figure.target:.0%}"
    return f"{'at most' if figure.sense == 'times the cost' else 'at least'} {figure.target:g}"


def row(figure: Figure) -> str:
    ours, baseline = (f"{_number(amount)} {figure.unit}" for amount in (figure.ours, figure.baseline))
    cells = [figure.work, ours, f"{baseline}, {figure.against}", _ratio(figure)]
    if figure.target is None:
        cells.append("")
    else:
        cells.append(f"{_target(figure)}: {'met' if figure.margin >= 1 else '**missed**'}")
    return f"| {' | '.join(cells)} |"


def table(figures: Sequence[Figure]) -> str:
    return "\n".join(["| Work | gateledger | Baseline | Ratio | Target |", "|---|---|---|---|---|", *map(row, figures)])


def hardware(postgres: str) -> str:
    cpuinfo = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else []
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"Measured on {os.cpu_count()} cores ({models[0] if models else platform.machine()}) with {memory:.0f} GiB of "
        f"memory, {platform.system()}, Postgres {postgres} and Python {platform.python_version()}."
    )


def write(name: str, part: str, page: Path = PAGE) -> None:
    """Replace what stands between the two markers of this name."""
    before, _, after = re.split(rf"<!-- /?{name} -->", page.read_text(encoding="utf-8"))
    page.write_text(f"{before}<!-- {name} -->\n{part}\n<!-- /{name} -->{after}", encoding="utf-8")
