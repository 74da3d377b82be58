"""Keeps the embedded database's schema at this release's."""

import fcntl
import hashlib
import sys
from datetime import UTC, datetime
from typing import IO

from gateledger.embedded import backup
from gateledger.embedded.cluster import Cluster
from gateledger.problem import Problem
from gateledger.schema import check, installer, script


def bring_up_to_date(cluster: Cluster, url: str, users_lock: IO[str]) -> None:
    """Install a missing schema, or upgrade an older one. Every command that uses the cluster shares users_lock."""
    found, wanted = check.installed_version(url), script.version()
    if found > wanted:
        raise Problem(str(check.mismatch(found)))
    if found == 0:
        _install(cluster, url)
    elif found < wanted:
        try:
            fcntl.flock(users_lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Problem(
                f"The ledger in {cluster.data_dir} is at schema version {found}, and an older gateledger is using it. "
                f"Nothing was changed. Stop that server, and this release will back it up and upgrade it to {wanted}."
            ) from None
        saved = cluster.data_dir / f"before-upgrade-from-{found}-{datetime.now(UTC):%Y%m%dT%H%M%S}.dump"
        print(f"Upgrading the schema from version {found} to {wanted}, after a backup to {saved}.", file=sys.stderr)
        backup.dump_privately(url, saved)
        _install(cluster, url)
        fcntl.flock(users_lock, fcntl.LOCK_SH)


def reassert(cluster: Cluster, url: str) -> None:
    """Install again if a grant, a trigger or db/ itself has changed. Otherwise wait for no reader."""
    marker = cluster.data_dir / "installed-sql"
    if check.status(url).weakened or not marker.exists() or marker.read_text() != _fingerprint():
        _install(cluster, url)


def _install(cluster: Cluster, url: str) -> None:
    for warning in installer.install(url):
        print(f"Warning: {warning}", file=sys.stderr)
    (cluster.data_dir / "installed-sql").write_text(_fingerprint())


def _fingerprint() -> str:
    return hashlib.sha256(script.flatten().encode()).hexdigest()
