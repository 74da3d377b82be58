"""Figures as Markdown and as a chart, and their place in docs/performance.md."""

import os
import platform
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bench.figures import Figure

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
CHART = PAGE.with_suffix(".svg")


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
    if figure.target is not None:
        cells += [_target(figure), "met" if figure.margin >= 1 else "**missed**"]
    return f"| {' | '.join(cells)} |"


def table(figures: Sequence[Figure], targets: bool) -> str:
    """The figures that have a target, or the others."""
    heads = ["Work", "gateledger", "Baseline", "Ratio", *(["Target", "Result"] if targets else [])]
    rows = [row(figure) for figure in figures if (figure.target is not None) == targets]
    return "\n".join([f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *rows])


def hardware(postgres: str) -> str:
    cpuinfo = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else []
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"Measured on {os.cpu_count()} cores ({models[0] if models else platform.machine()}) with {memory:.0f} GiB of "
        f"memory, {platform.system()}, Postgres {postgres} and Python {platform.python_version()}."
    )


def write(figures: Sequence[Figure], machine: str, page: Path = PAGE) -> None:
    """Replace what stands between each pair of markers."""
    text = page.read_text(encoding="utf-8")
    for name, part in {"hardware": machine, "figures": table(figures, True), "details": table(figures, False)}.items():
        before, _, after = re.split(rf"<!-- /?{name} -->", text)
        text = f"{before}<!-- {name} -->\n{part}\n<!-- /{name} -->{after}"
    page.write_text(text, encoding="utf-8")


def draw(figures: Sequence[Figure], path: Path = CHART) -> None:
    """One bar for each target: how far the figure is beyond it, or short of it."""
    import matplotlib
    from matplotlib.figure import Figure as Canvas

    shown = [figure for figure in reversed(figures) if figure.target is not None]
    margins = [figure.margin for figure in shown]
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "gateledger", "font.size": 9}):
        canvas = Canvas(figsize=(9, 0.9 + 0.32 * len(shown)), layout="constrained")
        axes = canvas.subplots()
        colours = ["#2a7f62" if margin >= 1 else "#c2410c" for margin in margins]
        axes.barh([f.work.replace("`", "") for f in shown], [m - 1 for m in margins], 0.6, left=1, color=colours)
        for n, figure in enumerate(shown):
            label = f"{_ratio(replace(figure, spread=None))} ({_target(figure)})"
            axes.annotate(label, (max(figure.margin, 1), n), (5, 0), textcoords="offset points", va="center")
        axes.set_xscale("log")
        axes.set_xlim(min(*margins, 1) * 0.8, max(*margins, 1) * 8)
        axes.xaxis.set_major_formatter("{x:g}×")
        axes.xaxis.set_minor_formatter("")
        axes.set_xlabel("Margin over the target, which is the line")
        axes.axvline(1, color="#333333", linewidth=1)
        axes.tick_params(axis="y", length=0)
        axes.spines[["top", "right", "left"]].set_visible(False)
        canvas.savefig(path, metadata={"Date": None})
