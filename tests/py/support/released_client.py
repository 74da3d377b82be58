"""A pytest plugin that puts a release's client in the place of today's, and leaves the server as it is."""

import importlib.util
import os
import sys

_spec = importlib.util.spec_from_file_location("gateledger.client", os.environ["GATELEDGER_TEST_RELEASED_CLIENT"])
sys.modules["gateledger.client"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(sys.modules["gateledger.client"])
