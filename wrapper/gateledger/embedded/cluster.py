"""Creates, starts and stops a Postgres cluster that listens on a private Unix socket only."""

import errno
import fcntl
import hashlib
import os
import re
import shlex
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

import psycopg
from psycopg.pq import PGconn, Ping

from gateledger.embedded import binaries
from gateledger.embedded.account import Account
from gateledger.problem import Problem

SUPERUSER = "postgres"
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_MARK = "made-by-gateledger"
_LONGEST_SOCKET_FOLDER = 85
_START_SECONDS = 300
_LINGER_SECONDS = 15
_ANSWER_SECONDS = 10
_ROOM_TO_START_MIB = 64
_SETTINGS = {
    "listen_addresses": "",
    "port": "5432",
    # An error's message, detail and statement can all quote a key or a payload, so the log gets none of them.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    # Nothing rotates the log, so it is kept to starts, stops and faults.
    "log_checkpoints": "off",
}


class Cluster:
    """Under the data directory, cluster/ belongs to Postgres: its data, its log and its socket."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir.resolve()
        self.home = self.data_dir / "cluster"
        self.pgdata = self.home / "data"
        self.account = Account()

    def url(self, user: str = SUPERUSER, database: str = "postgres") -> str:
        return f"postgresql://{user}@/{database}?host={quote(str(self.socket_folder))}&port=5432"

    @cached_property
    def socket_folder(self) -> Path:
        plain = str(self.home)
        if len(plain.encode()) <= _LONGEST_SOCKET_FOLDER and quote(plain) == plain and self._is_reachable:
            return self.home
        return Path("/tmp") / f"gateledger-{hashlib.sha256(plain.encode()).hexdigest()[:16]}"

    @cached_property
    def bin(self) -> Path:
        """The programs of the version that made the data, or of any supported one for a new cluster."""
        marker = self.pgdata / "PG_VERSION"
        if not marker.exists():
            return binaries.require()
        major = int(marker.read_text().split(".")[0])
        if folder := binaries.find(major):
            return folder
        folder_typed = shlex.quote(str(self.data_dir))
        raise Problem(
            f"{self.pgdata} was made by Postgres {major}, and the Postgres found is "
            f"{binaries.major_version(binaries.require())}. Nothing was changed. Install Postgres {major} "
            "and set GATELEDGER_PG_BIN to its bin folder. To change versions, go on from there:\n"
            f"  GATELEDGER_PG_BIN=<bin of {major}> gateledger db backup ledger.dump --data-dir {folder_typed}\n"
            "  gateledger db restore ledger.dump --data-dir <a new folder>"
        )

    def exists(self) -> bool:
        self._refuse_a_strange_home()
        return self.pgdata.exists()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands from starting, setting up or stopping the cluster meanwhile."""
        self._refuse_a_strange_home()
        self.data_dir.mkdir(parents=True, exist_ok=True)
        with (self.data_dir / "control.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def make_home(self) -> None:
        """Make cluster/ unless it is there. It appears with its mark already in it."""
        self._refuse_a_strange_home()
        if not self.home.exists():
            self.data_dir.mkdir(parents=True, exist_ok=True)
            staged = Path(tempfile.mkdtemp(dir=self.data_dir, prefix="cluster."))
            (staged / _MARK).touch()
            os.chown(staged, self.account.uid, self.account.gid)
            staged.rename(self.home)
        self.account.own_folder(self.home)

    def start(self) -> None:
        """Find the running cluster, or start it, creating it first if need be."""
        self.make_home()
        self.account.own_folder(self.socket_folder)
        if not self.pgdata.exists():
            # Built aside, so that an interrupted initdb leaves nothing that looks like a cluster.
            shutil.rmtree(self.home / "new", ignore_errors=True)
            self._run(
                "initdb",
                "-D",
                "{home}/new",
                "-U",
                SUPERUSER,
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--locale",
                _LOCALE,
                "-k",
            )
            (self.home / "new").rename(self.pgdata)
        settings = {**_SETTINGS, "unix_socket_directories": self.socket_folder}
        options = " ".join(f"-c {name}={value}" for name, value in settings.items())
        wait = f"--timeout={_START_SECONDS}"
        # Just after a kill, Postgres refuses to start until the old processes have left the process table.
        deadline = time.monotonic() + _LINGER_SECONDS
        while self._settled() != Ping.OK:
            try:
                self._run("pg_ctl", "start", "-D", "{home}/data", "-l", "{home}/postgres.log", wait, "-o", options)
                return
            except Problem:
                if not (self.pgdata / "postmaster.pid").exists() or time.monotonic() > deadline:
                    raise
                time.sleep(0.5)

    def has_crashed(self) -> bool:
        """Whether Postgres is gone without having been stopped. A full disk ends it so, and leaves no pid file."""
        # No ping: it keeps every other thread of this process from running until Postgres answers.
        if self._is_listening():
            return False
        return not re.search(r"(?m)^Database cluster state: +shut down", self._run("pg_controldata", "{home}/data"))

    def stop(self) -> bool:
        """Stop the cluster, and say whether it was running."""
        if not self.pgdata.exists() or self._ping() == Ping.NO_RESPONSE:
            return False
        self._run("pg_ctl", "stop", "-D", "{home}/data", "-m", "fast", "-t", "300")
        return True

    def connect(self, database: str = "postgres") -> psycopg.Connection[tuple[object, ...]]:
        return psycopg.connect(self.url(database=database), autocommit=True)

    def _refuse_a_strange_home(self) -> None:
        if not os.path.lexists(self.home):
            return
        if self.home.is_dir() and not os.access(self.home, os.X_OK):
            raise Problem(f"{self.home} belongs to another account. Run as its owner, or choose another --data-dir.")
        if not (self.home / _MARK).exists():
            raise Problem(
                f"{self.home} has no file {_MARK}, so it is not gateledger's, and nothing was changed. "
                "Choose another --data-dir."
            )

    def _ping(self) -> int:
        deadline = time.monotonic() + _ANSWER_SECONDS
        url = f"{self.url()}&connect_timeout=2".encode()
        while (answer := PGconn.ping(url)) == Ping.NO_RESPONSE and self._is_listening():
            if time.monotonic() > deadline:
                raise Problem(
                    "Postgres is running but does not answer, as when it is suspended. "
                    f"Its process id is the first line of {self.pgdata / 'postmaster.pid'}."
                )
            time.sleep(0.1)
        return answer

    def _is_listening(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            probe.setblocking(False)
            # A suspended Postgres lets its queue of connections fill up.
            return probe.connect_ex(str(self.socket_folder / ".s.PGSQL.5432")) in (0, errno.EAGAIN, errno.EINPROGRESS)

    def _settled(self) -> int:
        """Wait out a recovery or a shutdown that is under way."""
        deadline = time.monotonic() + _START_SECONDS
        while (answer := self._ping()) == Ping.REJECT and time.monotonic() < deadline:
            time.sleep(0.1)
        return answer

    @cached_property
    def _is_reachable(self) -> bool:
        return self.account.can_reach(self.data_dir)

    def _run(self, program: str, *arguments: str) -> str:
        # Postgres cannot walk a path through root's private folders, and they are not ours to open up.
        # It inherits this one folder, already open, instead.
        handle = os.open(self.home, os.O_RDONLY)
        home = str(self.home) if self._is_reachable else f"/proc/self/fd/{handle}"
        try:
            done = self.account.run(
                self.bin / program,
                *(argument.replace("{home}", home) for argument in arguments),
                keep_open=(handle,),
            )
        except PermissionError:
            raise Problem(f"The postgres account cannot run {self.bin / program}. Install it where it can.") from None
        finally:
            os.close(handle)
        if done.returncode:
            log = self.home / "postgres.log"
            tail = log.read_text(errors="replace").splitlines()[-8:] if log.exists() else []
            # Postgres cannot log that the disk is full to a file on that disk.
            free = shutil.disk_usage(self.home).free // 2**20
            disk = [f"Its disk is full, or nearly: {free} MiB are free."] if free < _ROOM_TO_START_MIB else []
            raise Problem("\n".join([f"{program} failed in {self.home}:", *disk, done.stdout.strip(), *tail]))
        return done.stdout
