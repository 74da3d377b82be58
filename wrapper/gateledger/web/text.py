"""Draws other people's text so that it stays text and nothing in it hides."""

import re
import unicodedata
from functools import lru_cache

from markupsafe import Markup, escape

from gateledger.schema.invisible import INVISIBLE
from gateledger.web import letters

_UNUSUAL = re.compile(r"([^\t\n -~])\1*+")
# A variation selector is plain to see where it makes an emoji.
_EMOJI_SELECTOR = re.compile(r"(?<=[\u203c-\u3299\U0001f000-\U0001faff])\ufe0f")
# Punctuation counts only inside an address, and a closing bracket only when the address opened it.
_URL = re.compile(
    r"""(https?://(?:(?:[.,;:!?]|\](?!\())*+(?:\([^\s"'`<>\\()]*+\)|\[\w*+\]|[^\s"'`<>\\.,;:!?)\]]))++)""",
    re.IGNORECASE,
)
_GAP = re.compile(r"([ \t\n]{2,}|\t|\A[ \n]|[ \n]\Z)")
_INDENT = re.compile(r"([ \t]{2,}|\t| \Z)")
_WIDEST_INDENT, _LONGEST_PATH = 120, 32
# The last string of a text that was cut short has no end.
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*+"?)')
_JSON_BREAKS = re.compile(r"((?:\\n)+)|\\.")


def shown(value: object, prose: bool = True) -> Markup:
    """Text with each invisible character and odd letter named in its place. Prose keeps the joiners that it needs."""
    return _reveal(str(value).replace("\r\n", "\n"), odd_spaces=False, prose=prose)


def linked(value: str) -> Markup:
    """As shown, with each web address a link."""
    parts = _URL.split(value)
    return Markup().join(link(part) if index % 2 else shown(part) for index, part in enumerate(parts))


def link(url: str, label: str | None = None) -> Markup:
    """A link, or just the text when it is no plain web address."""
    if not is_web_address(url):
        return shown(url, prose=False)
    return Markup('<a href="{}" rel="noreferrer nofollow">{}</a>').format(url, shown(label or url))


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and url.isprintable()


def opening(value: str, length: int) -> str:
    """The start of a text. A gap counts as one character, so that it cannot use up the room of the words after it."""
    pieces = re.findall(r"(?s)[ \t\n]+|.", value)
    return value if len(pieces) <= length else "".join(pieces[: length - 1]) + "…"


def short_paths(value: str) -> str:
    """Each long path without its middle, so that a row which is cut short still has the file's name."""

    def shorten(word: re.Match[str]) -> str:
        head, *rest = re.split(r"(?<=[^/\\:])(?=[/\\])", word[0])
        tail = rest.pop() if rest else ""
        while rest and len(head + rest[-1] + tail) < _LONGEST_PATH:
            tail = rest.pop() + tail
        return f"{head}{tail[0]}…{tail}" if rest else word[0]

    return re.sub(r"\S+", shorten, value)


def exact(value: object, prose: bool = True) -> Markup:
    """For what a person is asked to approve: spaces show too, and a long gap cannot push words out of sight."""
    parts = _GAP.split(str(value))
    return Markup().join(
        _gap(part) if index % 2 else _reveal(part, odd_spaces=True, prose=prose) for index, part in enumerate(parts)
    )


def code(line: str, *, ends_line: bool = True, prose: bool = False) -> Markup:
    """One line of a longer text, as exact, but that indents and columns stay as they are."""
    if "\t" not in line and not line.endswith(" ") and " " * (_WIDEST_INDENT + 1) not in line:
        return _reveal(line, odd_spaces=True, prose=prose)
    parts = _INDENT.split(line)
    drawn = [_reveal(part, odd_spaces=True, prose=prose) for part in parts]
    for index in range(1, len(parts), 2):
        gap = parts[index]
        if len(gap.expandtabs(4)) > _WIDEST_INDENT:
            drawn[index] = counted_gap(gap)
        elif "\t" in gap or (ends_line and index == len(parts) - 2 and not parts[-1]):
            drawn[index] = _dotted(gap)
    return Markup().join(drawn)


def counted_gap(gap: str) -> Markup:
    counts = {"space": gap.count(" "), "tab": gap.count("\t"), "line break": gap.count("\n")}
    label = ", ".join(f"{count} {name}{'s' * (count > 1)}" for name, count in counts.items() if count)
    return _marker(label, "white space")


def exact_json(source: str) -> Markup:
    """JSON text with each of its strings exact."""
    parts = _JSON_STRING.split(source)
    drawn = [escape(part) for part in parts]
    for index in range(1, len(parts), 2):
        # An escaped line break also breaks the line, so that a letter or a script can be read.
        marked = str(exact(parts[index], prose=False))
        string = _JSON_BREAKS.sub(lambda found: found[0] + ("<br>" if found[1] else ""), marked)
        kind = "key" if parts[index + 1].startswith(":") else "string"
        drawn[index] = Markup(f'<span class="{kind}">{string}</span>')
    return Markup().join(drawn)


def _reveal(text: str, *, odd_spaces: bool, prose: bool) -> Markup:
    escaped = str(escape(text))
    joiners, odd = letters.natural_joiners(escaped) if prose else set(), letters.odd_letters(escaped)

    def name(found: re.Match[str]) -> str:
        run, character = found[0], found[1]
        if found.start() in joiners:
            return run
        is_invisible = INVISIBLE.match(character) and not _EMOJI_SELECTOR.match(found.string, found.end() - 1)
        is_odd = found.start() in odd
        if is_invisible or is_odd or (odd_spaces and unicodedata.category(character) == "Zs"):
            label = f"U+{ord(character):04X}" + (f" ×{len(run)}" if len(run) > 1 else "")
            return run * is_odd + _marker(label, unicodedata.name(character, "control character").lower())
        return run

    return Markup(_UNUSUAL.sub(name, escaped))


def _gap(gap: str) -> Markup:
    if len(gap) <= 24 and gap.count("\n") <= 2 and gap != "\n":
        return _dotted(gap)
    return counted_gap(gap) + ("\n" if "\n" in gap else "")


@lru_cache(512)
def _dotted(gap: str) -> Markup:
    return Markup(re.sub(r"( +)|\t", lambda run: f'<span class="{"spaces" if run[1] else "tab"}">{run[0]}</span>', gap))


@lru_cache(512)
def _marker(label: str, title: str) -> Markup:
    return Markup('<span class="unseen" title="{}">{}</span>').format(title, label)
