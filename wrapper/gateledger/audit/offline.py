"""Compares an export, whose lines are the leaves, with checkpoints."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gateledger.audit.checkpoints import Checkpoint
from gateledger.audit.erasures import Erasures
from gateledger.audit.tree import Tree
from gateledger.problem import Problem

_LONGEST_LINE = 64 * 2**20
_LEAF = re.compile(
    r'\{"v": (?P<version>\d{1,9}), "id": (?P<id>-?\d{1,19}), "kind": "(?P<kind>\w+)", '
    r'(?:"stub": "(?P<stub>[0-9a-f]{64})", )?"fields": (?:(?P<gone>null)|\{.*\})\}'
)


@dataclass
class Outcome:
    size: int = 0
    erased: int = 0
    unvouched_stubs: int = 0  # Those whose list no checkpoint covers.
    root_differs: bool = False
    findings: list[str] = field(default_factory=list)


def check(
    export: io.BufferedReader, checkpoints: list[Checkpoint], contents: io.BufferedReader | None = None
) -> Outcome:
    tree, outcome = Tree(), Outcome()
    erasures = Erasures((line for _, line in _lines(contents)) if contents else None)
    wanted = {checkpoint.size for checkpoint in checkpoints}
    roots = {0: tree.root()}
    for number, line in _lines(export):
        if not (leaf := _LEAF.fullmatch(line)):
            raise _malformed(export, number)
        if leaf["stub"]:
            tree.append_hash(bytes.fromhex(leaf["stub"]))
            erasures.add_stub(line, leaf["kind"], int(leaf["id"]))
        else:
            tree.append(line.encode())
            try:
                erasures.add_leaf(line, tree.size, int(leaf["version"]), leaf["kind"], int(leaf["id"]))
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
                raise _malformed(export, number) from None
        if leaf["gone"]:
            outcome.findings.append(f"{leaf['kind']} {leaf['id']} had been removed when the export was made.")
        if tree.size in wanted:
            roots[tree.size] = tree.root()

    outcome.findings += erasures.findings()
    for checkpoint in checkpoints:
        if checkpoint.size > tree.size:
            outcome.findings.append(
                f"The checkpoint covers {checkpoint.size} rows, and the export has only {tree.size}: "
                "rows were removed, the file was cut short, or it is older than the checkpoint."
            )
        elif roots[checkpoint.size] != checkpoint.root:
            outcome.root_differs = True
            outcome.findings.append(f"The export's first {checkpoint.size} rows do not have the checkpoint's root.")
    outcome.size, outcome.erased = tree.size, erasures.count
    if erasures.lists_end is None or erasures.lists_end > max(wanted):
        outcome.unvouched_stubs = erasures.stubs
    return outcome


def _lines(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """A line holds no line break and no space at either end, so neither those nor a BOM count as a change."""
    text = io.TextIOWrapper(file, encoding=json.detect_encoding(file.peek(4)))
    try:
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), start=1):
            if line.strip():
                yield number, line.strip()
    except UnicodeError:
        raise Problem(
            f"{file.name} is not Unicode text: it is compressed, cut short, or was saved in another encoding. "
            "Unpack a compressed export into --export -."
        ) from None


def _malformed(export: io.BufferedReader, number: int) -> Problem:
    return Problem(
        f'Line {number} of {export.name} is not as "gateledger export" writes it. Every byte is hashed, '
        "so a file that was cut short, or reformatted by a tool such as jq, cannot be checked."
    )
