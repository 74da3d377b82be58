"""The last release, as tests/released keeps it."""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from support.database import ROOT

FOLDER = ROOT / "tests" / "released" / "1"


class Release:
    def __init__(self, folder: Path, bin_folder: Path):
        with tarfile.open(FOLDER / "release.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        self.folder, self.db, self._psql = folder, folder / "db", bin_folder / "psql"
        self.command = [sys.executable, "-m", "gateledger"]
        self.environment = os.environ | {"PYTHONPATH": str(folder / "wrapper")}

    def run(self, *arguments):
        """Its command line."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)

    def install(self, url):
        self._run_file(url, self.db / "install.sql")

    def fill(self, url):
        """Store its sample data, and give the key, tokens, checkpoint and leaves that go with it."""
        return json.loads(self._run_file(url, FOLDER / "data.sql"))

    def build_on(self, url):
        self._run_file(url, FOLDER / "users_objects.sql")

    def _run_file(self, url, file):
        command = [self._psql, "-XqAt", "-v", "ON_ERROR_STOP=1", "-f", file, url]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
