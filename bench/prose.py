"""Made-up engineering prose. A few words are very common, most are rare, and new names keep appearing."""

import random
import re
from collections.abc import Callable, Iterator
from itertools import chain, repeat

_NOUNS = """test change request cache migration query handler branch index session worker queue schema retry timeout
    token cart total order invoice customer checkout payment refund webhook route template build release rollback
    fixture flag config secret lock transaction column table row batch job deadline budget header cookie parser
    client server proxy socket buffer stream cursor snapshot backup replica shard partition trigger constraint
    permission role account tenant quota limit threshold metric alert dashboard log trace span error exception warning
    dependency lockfile package module interface adapter wrapper callback listener event message payload envelope
    signature digest certificate cipher locale currency timezone calendar schedule reminder receipt coupon discount
    shipment warehouse inventory catalog thumbnail upload download archive export importer validator serializer
    formatter linter compiler bundler container image volume cluster node gateway balancer firewall subnet resolver
    scheduler semaphore mutex heartbeat watchdog checkpoint journal tombstone bucket ledger balance statement
    subscription plan trial seat invitation profile avatar sidebar modal tooltip banner breadcrumb stylesheet
    translation glossary changelog runbook postmortem baseline benchmark regression flake deadlock leak overflow
    rounding pagination throttle backoff jitter fallback canary rollout backfill sweep reaper janitor sentinel"""
_VERBS = """change add remove check read write call return update move replace keep skip retry load store cover drop
    rename split merge parse validate reject accept cache log send fetch build guard wrap expose hide reset rebuild
    delay cancel resume restore rotate revoke sign verify encode decode compress truncate normalise batch throttle
    schedule reorder duplicate inline extract deprecate pin bump mock stub seed migrate index shard mirror drain
    flush evict warm poll stream render escape redact mask sample trace profile widen narrow bypass shadow outlive"""
_ADJECTIVES = """new existing small same old failing shared public missing empty stale unrelated main default second
    slow large private optional nested generated flaky unused legacy partial concurrent duplicate internal external
    temporary expired pending invalid nullable unique ordered cached signed remote local nightly weekly manual
    implicit explicit brittle harmless risky reversible idempotent atomic unbounded noisy silent orphaned redundant
    ambiguous oversized malformed deprecated experimental transitive speculative downstream upstream"""
_SENTENCES = """The {noun} {verbs} the {adjective} {noun} before the {noun} can {verb} it.
This change {verbs} the {noun} in {path} and leaves the {adjective} {noun} alone.
I read the diff twice, and the {noun} still {verbs} every {noun} that the {noun} {verbs}.
There is no test for the case where the {noun} is {adjective} and the {noun} is {adjective}.
It follows {pr}, which had to {verb} the {noun} after a {noun} turned out to be {adjective}.
Since commit {hash} the {adjective} {noun} {verbs} its own {noun}, so the risk is low.
A reviewer should check that `{name}` does not {verb} the {noun} when a {noun} fails.
If the {noun} is {adjective}, we {verb} the {noun} and {verb} the {noun} on the next run.
Nothing here touches the {noun}, the {noun} or any {adjective} {noun} in production.
The author says that the {noun} is {adjective}, but {path} shows that it {verbs} a {noun} too.
CI passed on {hash}, with {number} tests and one {adjective} {noun} that was retried.
Rolling back means that we {verb} the {noun} by hand, which took {number} minutes last time.
Callers of `{name}` now get the {adjective} {noun} instead of the {adjective} one.
Coverage of the {noun} went from {percent} to {percent}, mostly because of the {adjective} {noun}.
That is the same pattern as in {pr}, where the {noun} had to {verb} a {noun} under load.
Only the {adjective} {noun} is affected, and it is behind the `{name}` flag.
The issue asks us to {verb} the {noun}, yet it does not say which {noun} should {verb} the {noun}.
With {number} rows in the {noun}, the {noun} would {verb} for longer than the {noun} allows.
An earlier rating said "{adjective} {noun}", and I see no reason to {verb} the {noun} now.
Because each {noun} {verbs} one {noun}, a second {noun} cannot {verb} it by accident.
What worries me is the {adjective} {noun}: it {verbs} the {noun} without a {noun}.
We could {verb} the {noun} first, then {verb} the {noun} once the {noun} is {adjective}.
Both {path} and {path} {verb} the {noun}, although only one has a {noun}.
After the base branch moved, the {noun} no longer {verbs} the {adjective} {noun}.
The log shows `{name}` taking {number} ms while the {noun} {verbs} the {noun}.
No person has looked at the {adjective} {noun} yet, so this should wait for the {noun}.
Does the {noun} need to {verb} the {noun} at all, given that the {noun} is already {adjective}?
In short, the {noun} is {adjective}, the {noun} is {adjective}, and the {noun} is easy to {verb}."""
_FOLDERS = ("app", "lib", "src", "tests", "services", "scripts", "db", "web")
_SUFFIXES = ("py", "py", "ts", "rb", "sql", "go", "md", "yml")


def _zipf(words: list[str]) -> list[str]:
    """Each word repeated in proportion to one over its rank, so that a uniform draw follows Zipf's law."""
    return [word for rank, word in enumerate(words, 2) for _ in range(8 * len(words) // rank)]


def _third_person(verb: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if verb.endswith(("s", "ch", "sh", "x")) else "s")


class Prose:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._nouns, self._verbs = _NOUNS.split(), _VERBS.split()
        self.newest_pr = 100
        self._slots: dict[str, Iterator[str]] = {
            "noun": self._draws(_zipf(self._nouns)),
            "verb": self._draws(_zipf(self._verbs)),
            "verbs": self._draws(_zipf([_third_person(verb) for verb in self._verbs])),
            "adjective": self._draws(_zipf(_ADJECTIVES.split())),
            "name": _calls(self.name),
            "path": _calls(self.path),
            "hash": _calls(lambda: f"{rng.getrandbits(28):07x}"),
            "pr": _calls(lambda: f"#{1 + int(rng.random() * self.newest_pr)}"),
            "number": _calls(lambda: str(int(2 / (1.0001 - rng.random()) ** 1.2))),
            "percent": _calls(lambda: f"{40 + int(rng.random() * 60)}%"),
        }
        self._templates = [self._compile(line) for line in _SENTENCES.splitlines()]

    def name(self) -> str:
        """An identifier. Its rank has a long tail, so however much is written, some names are new."""
        rank = int(30 / (1 - self._rng.random()) ** 1.6) - 30
        rank, first = divmod(rank, len(self._nouns))
        words = [self._nouns[first], self._nouns[(first + 1 + rank) % len(self._nouns)]]
        if rank := rank // len(self._nouns):
            words.insert(0, self._verbs[rank % len(self._verbs)])
        return "_".join(words)

    def path(self) -> str:
        name = self.name()
        return f"{_FOLDERS[len(name) % 8]}/{name.partition('_')[0]}/{name}.{_SUFFIXES[ord(name[-2]) % 8]}"

    def title(self) -> str:
        verb, adjective, noun, place = (next(self._slots[slot]) for slot in ("verb", "adjective", "noun", "noun"))
        return f"{verb.capitalize()} the {adjective} {noun} in the {place}"

    def paragraph(self, sentences: int) -> str:
        chosen = self._rng.choices(self._templates, k=sentences)
        return " ".join([template % tuple(map(next, slots)) for template, slots in chosen])

    def _compile(self, sentence: str) -> tuple[str, list[Iterator[str]]]:
        return re.sub(r"{\w+}", "%s", sentence), [self._slots[slot] for slot in re.findall(r"{(\w+)}", sentence)]

    def _draws(self, pool: list[str]) -> Iterator[str]:
        return chain.from_iterable(self._rng.choices(pool, k=1024) for _ in repeat(None))


def _calls(make: Callable[[], str]) -> Iterator[str]:
    return iter(make, None)
