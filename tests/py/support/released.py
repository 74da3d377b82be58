"""The releases, as tests/released keeps them."""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from support.database import ROOT

FOLDER = ROOT / "tests" / "released"
VERSIONS = sorted(int(folder.name) for folder in FOLDER.iterdir() if folder.is_dir())


def released(*versions):
    """Marks a test that takes `release`, or a fixture that rests on it, as being for these schema versions alone."""
    return pytest.mark.parametrize("release", versions, indirect=True, ids="from_{}".format, scope="session")


class Release:
    def __init__(self, version: int, folder: Path, bin_folder: Path):
        self.version, self._frozen = version, FOLDER / str(version)
        with tarfile.open(self._frozen / "release.tar.xz") as archive:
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
        return json.loads(self._run_file(url, self._frozen / "data.sql"))

    def build_on(self, url):
        self._run_file(url, self._frozen / "users_objects.sql")

    def _run_file(self, url, file):
        command = [self._psql, "-XqAt", "-v", "ON_ERROR_STOP=1", "-f", file, url]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
