"""Draws other people's text so that it stays text and nothing in it hides."""

import re
import unicodedata
from functools import lru_cache

from markupsafe import Markup, escape

_UNUSUAL = re.compile(r"([^\t\n -~])\1*+")
# Letters and marks that draw nothing. The rest are known by their category.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0e\uffa0\U000e0000-\U000e0fff]"
    r"|(?<![\u203c-\u3299\U0001f000-\U0001faff])\ufe0f"  # Except where it makes an emoji.
)
_URL = re.compile(r"""(https?://[^\s"'`<>\\]*[^\s"'`<>\\.,;:!?)\]])""", re.IGNORECASE)
_GAP = re.compile(r"([ \t\n]{2,}|\t|\A[ \n]|[ \n]\Z)")
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*+")')
_JSON_BREAKS = re.compile(r"((?:\\n)+)|\\.")


def shown(value: object) -> Markup:
    """Text with each invisible character named in its place."""
    return _reveal(str(value).replace("\r\n", "\n"), ("Cc", "Cf", "Zl", "Zp"))


def linked(value: str) -> Markup:
    """As shown, with each web address a link."""
    parts = _URL.split(value)
    return Markup().join(link(part) if index % 2 else shown(part) for index, part in enumerate(parts))


def link(url: str, label: str | None = None) -> Markup:
    """A link, or just the text when it is no plain web address."""
    if not is_web_address(url):
        return shown(url)
    return Markup('<a href="{}" rel="noreferrer nofollow">{}</a>').format(url, shown(label or url))


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and url.isprintable()


def exact(value: object) -> Markup:
    """For what a person is asked to approve: spaces show too, and a long gap cannot push words out of sight."""
    parts = _GAP.split(str(value))
    return Markup().join(
        _gap(part) if index % 2 else _reveal(part, ("Cc", "Cf", "Zl", "Zp", "Zs")) for index, part in enumerate(parts)
    )


def exact_json(source: str) -> Markup:
    """JSON text with each of its strings exact."""
    parts = _JSON_STRING.split(source)
    drawn = [escape(part) for part in parts]
    for index in range(1, len(parts), 2):
        # An escaped line break also breaks the line, so that a letter or a script can be read.
        string = _JSON_BREAKS.sub(lambda found: found[0] + ("<br>" if found[1] else ""), str(exact(parts[index])))
        kind = "key" if parts[index + 1].startswith(":") else "string"
        drawn[index] = Markup(f'<span class="{kind}">{string}</span>')
    return Markup().join(drawn)


def _reveal(text: str, categories: tuple[str, ...]) -> Markup:
    def name(found: re.Match[str]) -> str:
        run, character = found[0], found[1]
        if unicodedata.category(character) in categories or _BLANK.match(found.string, found.end() - 1):
            label = f"U+{ord(character):04X}" + (f" ×{len(run)}" if len(run) > 1 else "")
            return _marker(label, unicodedata.name(character, "control character").lower())
        return run

    return Markup(_UNUSUAL.sub(name, str(escape(text))))


def _gap(gap: str) -> Markup:
    if len(gap) <= 24 and gap.count("\n") <= 2 and gap != "\n":
        return Markup(
            re.sub(r"( +)|\t", lambda run: f'<span class="{"spaces" if run[1] else "tab"}">{run[0]}</span>', gap)
        )
    counts = {"space": gap.count(" "), "tab": gap.count("\t"), "line break": gap.count("\n")}
    label = ", ".join(f"{count} {name}{'s' * (count > 1)}" for name, count in counts.items() if count)
    return _marker(label, "white space") + ("\n" if "\n" in gap else "")


@lru_cache(512)
def _marker(label: str, title: str) -> Markup:
    return Markup('<span class="unseen" title="{}">{}</span>').format(title, label)
