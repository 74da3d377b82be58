"""The OS account that the cluster runs as. Postgres refuses root, so root hands over to postgres."""

import os
import pwd
import stat
import subprocess
from pathlib import Path

from gateledger.problem import Problem


class Account:
    def __init__(self) -> None:
        self.is_borrowed = os.geteuid() == 0
        self.uid, self.gid = os.geteuid(), os.getegid()
        if self.is_borrowed:
            try:
                entry = pwd.getpwnam("postgres")
            except KeyError:
                raise Problem(
                    "Postgres cannot run as root, and there is no postgres account. "
                    'Make one with "useradd --system postgres", or run as an ordinary user.'
                ) from None
            self.uid, self.gid = entry.pw_uid, entry.pw_gid

    def own_folder(self, path: Path) -> None:
        """Make a folder that only this account can enter. One that someone else put there is refused."""
        try:
            path.mkdir(mode=0o700)
            os.chown(path, self.uid, self.gid)
        except FileExistsError:
            found = path.lstat()
            if found.st_uid != self.uid or not stat.S_ISDIR(found.st_mode):
                raise Problem(
                    f"{path} belongs to another account. Run as its owner, or choose another --data-dir."
                ) from None
            path.chmod(0o700)

    def can_reach(self, path: Path) -> bool:
        return not self.is_borrowed or self.run("test", "-x", path).returncode == 0

    def run(self, *command: str | Path, keep_open: tuple[int, ...] = ()) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            user=self.uid if self.is_borrowed else None,
            group=self.gid if self.is_borrowed else None,
            extra_groups=[] if self.is_borrowed else None,
            cwd="/",
            # PGPORT and the like are meant for the user's own servers, and LC_ALL may name a missing locale.
            env={"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            pass_fds=keep_open,
            # Ctrl-C must reach the server first, which then stops Postgres in good order.
            start_new_session=True,
            check=False,
        )
