"""A pytest plugin that puts a release's client in the place of today's, and leaves the server as it is."""

import importlib.util
import os
import sys
from pathlib import Path

_package = Path(os.environ["GATELEDGER_TEST_RELEASED_CLIENT"]).parents[1]
for _name in ("asking", "client"):
    if (_file := _package / _name / "__init__.py").exists():
        _spec = importlib.util.spec_from_file_location(f"gateledger.{_name}", _file)
        sys.modules[_spec.name] = importlib.util.module_from_spec(_spec)
        _spec.loader.exec_module(sys.modules[_spec.name])

# The client keeps its own. Today's commands import today's.
for _name in [name for name in sys.modules if name.startswith("gateledger.asking")]:
    del sys.modules[_name]
