"""Seeded, made-up ledgers of a realistic shape: python -m bench.archive DIR"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import click

from bench.prose import Prose

Entry = dict[str, Any]

# The shape of one team's archive: same-day re-rates are 45 pairs and 7 triples.
ENTRIES, PAIRS, TRIPLES, NOTES = 1469, 45, 7, 8

_SHARES = {"shop": 150, "billing": 70, "search": 45, "mobile_app": 30, "infra": 22, "docs": 14, "mailer": 9}
_SHARES |= {"shop_staging": 6, "analytics": 4}
_FILES = {("pr_merge", surface): 2 * share for surface, share in _SHARES.items()}
_FILES |= {("issue_work", surface): share for surface, share in _SHARES.items()} | {("pr_merge", "design_system"): 6}
_VERDICTS = {
    "pr_merge": ["auto-merge"] * 6 + ["hold"] * 3 + ["reject"],
    "issue_work": ["auto-proceed"] * 5 + ["hold"] * 4 + ["decline"],
}
_AXES = ("complexity", "blast_radius", "reversibility", "test_coverage", "novelty")
_LATER_KEYS = ("verification", "disclosures", "rollback_plan", "open_questions", "precedent", "scope_check")
_FIRST_DAY, _DAYS = date(2026, 1, 5), 240


def entries(count: int, seed: int = 1) -> Iterator[tuple[str, str, Entry]]:
    """Gate, surface and entry, oldest first. Each entry is about 10 KB, and rates an artifact of its own."""
    rng = random.Random(seed)
    prose = Prose(rng)
    files, shares = list(_FILES), list(_FILES.values())
    for n in range(count):
        gate, surface = files[n] if n < len(files) else rng.choices(files, shares)[0]
        prose.newest_pr = 100 + n
        yield gate, surface, _entry(rng, prose, gate, surface, age=n / count)


def _entry(rng: random.Random, prose: Prose, gate: str, surface: str, age: float) -> Entry:
    key, kind = ("pr", "pull") if gate == "pr_merge" else ("issue", "issues")
    session = f"https://agents.example.com/sessions/{rng.getrandbits(24)}"
    axes = _AXES[: 3 + int(age * 3)]
    entry: Entry = {
        key: f"https://git.example.com/acme/{surface}/{kind}/{prose.newest_pr}",
        "title": prose.title(),
        "decided_at": str(_FIRST_DAY + timedelta(int(age * _DAYS))),
        "decision": rng.choice(_VERDICTS[gate]),
        "producing_session" if gate == "pr_merge" else "spawned_session": session,
        "problem": prose.paragraph(rng.randint(6, 14)),
        "solution": prose.paragraph(rng.randint(6, 16)),
        "ratings": {axis: rng.choice(("small", "small", "medium", "large")) for axis in axes},
        "justifications": {axis: prose.paragraph(rng.randint(6, 14)) for axis in axes},
        "reason": "\n\n".join(prose.paragraph(rng.randint(5, 10)) for _ in range(rng.randint(2, 5))),
        "files" if age < 0.4 else "files_changed": [prose.path() for _ in range(rng.randint(1, 8))],
    }
    # Gates change what they write: each of these keys is in use for a while.
    for n, later_key in enumerate(_LATER_KEYS):
        if -0.2 < age - n / len(_LATER_KEYS) < 0.25 and rng.random() < 0.8:
            entry[later_key] = prose.paragraph(rng.randint(4, 12))
    if age > 0.6:
        entry |= {"head_sha": f"{rng.getrandbits(160):040x}", "ci_green": rng.random() < 0.9}
    return entry


def archive(scale: float = 1, seed: int = 1) -> dict[str, list[Entry]]:
    """The entries of each of 19 files, by name. At scale 1 they are 1,469, with 59 re-rates and 8 notes."""
    rng = random.Random(seed)
    prose = Prose(rng)
    total, pairs, triples, notes = (round(number * scale) for number in (ENTRIES, PAIRS, TRIPLES, NOTES))
    firsts = total - pairs - 2 * triples
    re_rates = dict(zip(rng.sample(range(firsts), pairs + triples), [1] * pairs + [2] * triples, strict=True))
    noted = set(rng.sample(range(firsts), notes))

    files: dict[str, list[Entry]] = defaultdict(list)
    for n, (gate, surface, entry) in enumerate(entries(firsts, seed)):
        again = [
            entry | {"decision": rng.choice(_VERDICTS[gate]), "reason": f"Re-rated. {prose.paragraph(25)}"}
            for _ in range(re_rates.get(n, 0))
        ]
        if n in noted:
            note = {"received_at": entry["decided_at"], "verdict": "should-have-held", "note": prose.paragraph(2)}
            entry["human_feedback"] = [note]
        files[f"{gate}_gate_{surface}_ledger".upper() + ".json"] += [entry, *again]
    return dict(files)


def write(folder: Path, files: dict[str, list[Entry]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scale", default=1.0, type=click.FloatRange(0.02), help=f"Multiplies the {ENTRIES:,} entries.")
@click.option("--seed", default=1)
def main(folder: Path, scale: float, seed: int) -> None:
    """Write a made-up archive into FOLDER."""
    files = archive(scale, seed)
    write(folder, files)
    click.echo(f"Wrote {sum(map(len, files.values())):,} made-up entries in {len(files)} files to {folder}.")


if __name__ == "__main__":
    main()
