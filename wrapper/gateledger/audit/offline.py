"""Compares an export, whose lines are the leaves, with checkpoints."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gateledger.audit.checkpoints import Checkpoint
from gateledger.audit.tree import Tree
from gateledger.problem import Problem

_LONGEST_LINE = 64 * 2**20
_LEAF = re.compile(r'\{"v": \d+, "id": (?P<id>-?\d+), "kind": "(?P<kind>\w+)", "fields": (?:(?P<gone>null)|\{.*\})\}')


@dataclass
class Outcome:
    size: int = 0
    findings: list[str] = field(default_factory=list)


def check(export: io.BufferedReader, checkpoints: list[Checkpoint]) -> Outcome:
    tree, outcome = Tree(), Outcome()
    wanted = {checkpoint.size for checkpoint in checkpoints}
    roots = {0: tree.root()}
    for leaf in _leaves(export):
        tree.append(leaf[0].encode())
        if leaf["gone"]:
            outcome.findings.append(f"{leaf['kind']} {leaf['id']} had been removed when the export was made.")
        if tree.size in wanted:
            roots[tree.size] = tree.root()

    for checkpoint in checkpoints:
        if checkpoint.size > tree.size:
            outcome.findings.append(
                f"The checkpoint covers {checkpoint.size} rows, and the export has only {tree.size}: "
                "rows were removed, the file was cut short, or it is older than the checkpoint."
            )
        elif roots[checkpoint.size] != checkpoint.root:
            outcome.findings.append(f"The export's first {checkpoint.size} rows do not have the checkpoint's root.")
    outcome.size = tree.size
    return outcome


def _leaves(export: io.BufferedReader) -> Iterator[re.Match[str]]:
    """A leaf holds no line break and no space at either end, so neither those nor a BOM count as a change."""
    text = io.TextIOWrapper(export, encoding=json.detect_encoding(export.peek(4)))
    try:
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), start=1):
            if leaf := _LEAF.fullmatch(line.strip()):
                yield leaf
            elif line.strip():
                raise Problem(
                    f'Line {number} of {export.name} is not as "gateledger export" writes it. Every byte is hashed, '
                    "so a file that was cut short, or reformatted by a tool such as jq, cannot be checked."
                )
    except UnicodeError:
        raise Problem(
            f"{export.name} is not Unicode text: it is compressed, cut short, or was saved in another encoding. "
            "Unpack a compressed export into --export -."
        ) from None
