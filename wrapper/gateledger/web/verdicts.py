"""The colour of a verdict."""

import re
from typing import Any

_ASSENT = "merged?|proceed|approved?|allow(ed)?|accept(ed)?|pass(ed)?"
# Verdicts are free text, and "no concerns" is no refusal. So only a whole verdict that is known has a colour.
_TONES = {
    "go": re.compile(rf"(auto ?)?({_ASSENT})"),
    "wait": re.compile(
        r"(on )?(hold|held|wait|defer(red)?|escalated?|pending)( (for|to) (a )?(human|person|review))?"
        r"|(needs |human |manual |pending )?(human )?review|needs (human|changes|info|work)"
        r"|changes requested|request changes"
    ),
    "stop": re.compile(
        r"(auto ?)?(no|no go|reject(ed)?|block(ed)?|deny|denied|declined?|fail(ed)?)"
        rf"|(no|not|never|do not|don t|cannot) (auto ?)?({_ASSENT})"
    ),
}
_STACKING = ("go", "wait", "stop", "plain")


def tone(verdict: str | None) -> str:
    """One of go, wait, stop and plain."""
    words = " ".join(re.findall(r"[^\W_]+", (verdict or "").lower()))
    return next((name for name, pattern in _TONES.items() if pattern.fullmatch(words)), "plain")


def stacked(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A chart's lines, each with its tone, from the bottom of a bar to its top."""
    toned = [{**line, "tone": tone(line["verdict"])} for line in lines]
    return sorted(toned, key=lambda line: _STACKING.index(line["tone"]))
