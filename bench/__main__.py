"""Measures each piece of work beside its baseline, on a cluster of its own: python -m bench"""

import time
from collections.abc import Callable, Iterator

import click

from bench import (
    agents,
    approving,
    deciding,
    erasing,
    fairness,
    fleet,
    history,
    reading,
    report,
    serving,
    shapes,
    writing,
)
from bench.figures import Figure
from bench.ledgers import Bench, value
from scripts.throwaway import throwaway_cluster

# In the order that they run: record adds to the ledger that search and storage measure.
BENCHMARKS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "search": reading.search,
    "precedents": reading.precedents,
    "storage": writing.storage,
    "record": writing.record,
    "approve": approving.approve,
    "rest": serving.rest,
    "decisions": serving.decisions,
    "import": writing.imports,
    "scale": reading.scale,
    "memory": serving.memory,
    "pages": history.pages,
    "decide": deciding.decide,
    "hook": agents.hook,
    "proxy": agents.proxy,
    "growth": approving.growth,
    "erasing": erasing.erasing,
    "shapes": shapes.worst_shapes,
    "fairness": fairness.beside_hostile,
    "fleet": fleet.fleet,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--quick", is_flag=True, help="A tenth of the entries and fewer rounds. The targets are for a full run.")
@click.option("--write", is_flag=True, help="Put their figures and the hardware into docs/performance.md.")
def main(names: tuple[str, ...], quick: bool, write: bool) -> None:
    """Run the named benchmarks, or all of them."""
    if write and quick:
        raise click.UsageError("--write needs a run at full size, without --quick.")

    with throwaway_cluster() as cluster, cluster.connect() as superuser:
        bench = Bench(cluster.url(), (150, 1500, 15_000) if quick else (1500, 15_000, 150_000), quick)
        machine = report.hardware(value(superuser, "show server_version").split()[0])
        # Loading would otherwise set off a checkpoint every few seconds. All else is as initdb left it.
        superuser.execute("alter system set max_wal_size = '4GB'")
        superuser.execute("select pg_reload_conf()")
        with bench.stack:
            for name in [name for name in BENCHMARKS if name in names or not names]:
                started = time.monotonic()
                measured = list(BENCHMARKS[name](bench))
                superuser.execute("checkpoint")  # So that one benchmark's writes do not slow the next.
                click.echo(f"\n{name} took {time.monotonic() - started:.0f} s.\n\n{report.table(measured)}")
                if write:
                    report.write(name, report.table([figure for figure in measured if not figure.is_detail]))
                    report.write("hardware", machine)

    click.echo(f"\n{machine}")


if __name__ == "__main__":
    main()
