"""What the production drills share: clusters that can be killed, and clients that behave as real ones should."""

import itertools
import os
import signal
import socket
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from gateledger.embedded import instance
from gateledger.embedded.cluster import Cluster
from support.approvals import review
from support.database import Db
from support.servers import eventually

DECISIONS = "/api/v1/gate_decisions"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def empty_cluster():
    """A cluster that is yet to be made, in a folder that the postgres account can reach."""
    with tempfile.TemporaryDirectory(prefix="gateledger-") as folder:
        Path(folder).chmod(0o755)
        cluster = Cluster(Path(folder))
        try:
            yield cluster
        finally:
            cluster.stop()


@contextmanager
def own_cluster():
    """An embedded cluster as a user gets it, with fsync on."""
    with empty_cluster() as cluster, instance.running(cluster.data_dir):
        yield cluster


@contextmanager
def opened(cluster):
    db = Db(cluster.url(database=instance.DATABASE))
    with db.connection:
        yield db


def kill_postgres(cluster):
    """kill -9 for every process of a cluster that this test started."""
    postmaster = int((cluster.pgdata / "postmaster.pid").read_text().split()[0])
    with cluster.connect() as connection:
        children = [pid for (pid,) in connection.execute("select pid from pg_stat_activity")]
        for pid in (postmaster, *children):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)


class Agent:
    def __init__(self, url, key):
        self.url, self.headers = url, {"X-API-Key": key}

    def get(self, path, **query):
        return httpx.get(self.url + path, params=query, headers=self.headers, timeout=60)

    def post(self, path, **body):
        return httpx.post(self.url + path, json=body, headers=self.headers, timeout=60)

    def record(self, title, **more):
        return self.post(DECISIONS, gate="pr_merge", surface="shop", entry={"title": title}, **more)

    def ask(self, task="task", **more):
        return self.post(f"/api/agent/tasks/{task}/requests", tool_name="refund", subject="Refund an order", **more)

    def open_thread(self, task="task", **more):
        return self.ask(task, **more).raise_for_status().json()["thread_id"]

    def poll(self, thread, **query):
        return self.get("/api/agent/decisions", thread_id=thread, **query)

    def token(self, db, task="task", **more):
        """Ask, have a reviewer approve, and collect the token."""
        thread = self.open_thread(task, **more)
        review(db, thread, "approve")
        return self.poll(thread).json()["approval_token"]

    def spend(self, token, task="task", **call):
        """The word valid, or the reason for the refusal."""
        outcome = self.post("/api/agent/approvals/validate", task_id=task, signature=token, **call).json()
        return "valid" if outcome.get("valid") else outcome.get("reason") or outcome["code"]


class Writers:
    """Clients that record without pause, and repeat a write under its idempotency key until it is acknowledged."""

    def __init__(self, key, *urls, count=6):
        self.urls, self.acknowledged, self.retries = list(urls), {}, 0
        self._key, self._numbers = key, itertools.count()
        self._finishing, self._abandoned = threading.Event(), threading.Event()
        self._pool = ThreadPoolExecutor(count)
        self._running = [self._pool.submit(self._write) for _ in range(count)]

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.finish()
        finally:
            self._finishing.set()
            self._abandoned.set()
            self._pool.shutdown()

    def finish(self):
        """Start no more writes, and see those under way acknowledged."""
        self._finishing.set()
        eventually(lambda: all(writer.done() for writer in self._running), 60)
        for writer in self._running:
            writer.result()

    def progress(self, more=40):
        target = len(self.acknowledged) + more
        eventually(lambda: len(self.acknowledged) >= target or any(writer.done() for writer in self._running), 60)

    def assert_all_kept_once(self, db):
        rows = db.rows("select title, id from gateledger.decisions where title like 'write %'")
        assert sorted(rows) == sorted(self.acknowledged.items())
        assert db.value("select gateledger.checkpoint()")["size"] >= len(rows)
        assert db.rows("select * from gateledger.verify()") == []

    def _write(self):
        with httpx.Client(headers={"X-API-Key": self._key}, timeout=60) as http:
            while not self._finishing.is_set():
                number = next(self._numbers)
                title = f"write {number}"
                body = {"gate": "pr_merge", "surface": "shop", "entry": {"title": title}, "idempotency_key": title}
                for attempt in itertools.count(number):
                    with suppress(httpx.TransportError):
                        response = http.post(self.urls[attempt % len(self.urls)] + DECISIONS, json=body)
                        if response.status_code != 503:
                            self.acknowledged[title] = response.raise_for_status().json()["gate_decision"]["id"]
                            break
                    self.retries += 1
                    if self._abandoned.wait(0.05):
                        return
