"""docs/operations.md keeps up with the server's settings."""

import re

from gateledger.cli.commands import serve
from support.database import ROOT


def test_the_page_lists_every_setting_of_serve_with_its_default():
    listed = dict(re.findall(r"(?m)^\| `(--[\w-]+)` \| (.*?) \|", (ROOT / "docs" / "operations.md").read_text()))
    defaults = {option.opts[0]: option.default for option in serve.command.params}
    assert listed.keys() == defaults.keys()
    for flag, default in defaults.items():
        if isinstance(default, int | float | str):
            assert listed[flag] == f"`{default}`"
