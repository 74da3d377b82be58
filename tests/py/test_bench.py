"""The benchmarks that need no tool of their own still run. Nothing here judges a time."""

import shutil

import pytest

from bench import approving, reading, report, writing
from bench.__main__ import BENCHMARKS
from bench.ledgers import Bench


@pytest.mark.slow
def test_the_benchmarks_run_and_fill_in_the_page(cluster, tmp_path):
    bench = Bench(cluster.url(), (30, 45, 60), quick=True)
    chosen = (
        reading.search,
        reading.precedents,
        writing.storage,
        writing.record,
        approving.growth,
        reading.scale,
    )
    with bench.stack:
        figures = [figure for benchmark in chosen for figure in benchmark(bench)]

    page = shutil.copy(report.PAGE, tmp_path / "performance.md")
    for _ in range(2):
        report.write("search", report.table(figures), page)
    written = page.read_text()
    assert [figure.work for figure in figures if written.count(report.row(figure)) != 1] == []
    assert [name for name in BENCHMARKS if written.count(f"<!-- {name} -->") != 1] == []
