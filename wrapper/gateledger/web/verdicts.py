"""The colour of a verdict."""

import re
from typing import Any

# Verdicts are free text. Only plain assent is green: a wrong green misleads more than a grey does.
_TONES = {
    "stop": re.compile(r"\b(no|not|never|don t|cannot|reject(ed)?|block(ed)?|deny|denied|declined?|fail(ed)?)\b"),
    "wait": re.compile(r"\b(hold|held|wait|defer(red)?|escalated?|review|needs|pending|changes)\b"),
    "go": re.compile(r"^(auto ?)?(merged?|proceed|approved?|allow(ed)?|accept(ed)?|pass(ed)?)$"),
}
_STACKING = ("go", "wait", "stop", "plain")


def tone(verdict: str | None) -> str:
    """One of go, wait, stop and plain."""
    words = " ".join(re.findall(r"[^\W_]+", (verdict or "").lower()))
    return next((name for name, pattern in _TONES.items() if pattern.search(words)), "plain")


def stacked(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A chart's lines, each with its tone, from the bottom of a bar to its top."""
    toned = [{**line, "tone": tone(line["verdict"])} for line in lines]
    return sorted(toned, key=lambda line: _STACKING.index(line["tone"]))
