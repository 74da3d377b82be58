"""A cluster for the length of a script, a test run or a benchmark."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gateledger.embedded import instance
from gateledger.embedded.cluster import Cluster


@contextmanager
def throwaway_cluster(bin_folder: Path | None = None) -> Iterator[Cluster]:
    """A running cluster with the roles and logins of the embedded one, and no schema."""
    with tempfile.TemporaryDirectory(prefix="gateledger-") as folder:
        Path(folder).chmod(0o755)
        cluster = Cluster(Path(folder))
        if bin_folder:
            cluster.bin = bin_folder
        cluster.start()
        try:
            instance.create_database(cluster)
            yield cluster
        finally:
            cluster.stop()
