"""Markdown for text that nobody vouches for: no HTML or images, and no link that hides its target."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from gateledger.web import text

_PLAIN = {"paragraph_open", "paragraph_close", "inline", "text", "softbreak"}
# These would swallow characters of the paths and commands that entries are full of, or imitate the page itself.
_OFF = ["image", "reference", "entity", "escape", "lheading", "hr", "code", "autolink"]


class Prose(NamedTuple):
    html: Markup
    formatted: bool


def prose(source: str) -> Prose:
    """The HTML, and whether any of the source was read as formatting."""
    if _costly(source):
        return Prose(Markup("<pre>{}</pre>").format(text.shown(source)), formatted=False)
    tokens = _markdown.parse(source)
    formatted = any(part.type not in _PLAIN for token in tokens for part in (token, *(token.children or ())))
    return Prose(Markup(_markdown.renderer.render(tokens, _markdown.options, {})), formatted)


def _costly(source: str) -> bool:
    """Text so thick with brackets or table cells is no prose, and would take seconds to parse."""
    lines = source.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    return source.count("[") > 10 + len(source) // 20 or cells > 10 + len(source) // 2


def _rule(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, state: dict[str, str]) -> str:
    # A plain string, since adding Markup to the renderer's output would escape all that came before.
    return str(_draw(tokens, index, state))


def _draw(tokens: Sequence[Token], index: int, state: dict[str, str]) -> str:
    token = tokens[index]
    match token.type:
        case "text":
            return text.linked(token.content)
        case "code_inline":
            return Markup("<code>{}</code>").format(text.shown(token.content))
        case "fence":
            return Markup('<pre tabindex="0"><code>{}</code></pre>').format(text.shown(token.content))
        case "link_open":
            state["href"] = str(token.attrs["href"])
            return ""
        case "link_close":
            repeated = tokens[index - 1].content == state["href"]
            return "" if repeated else Markup(" ({})").format(text.link(state["href"]))
        case "heading_open" | "heading_close":
            # Only the page has real headings, so that an entry cannot open a section of it.
            return "<p><strong>" if token.nesting > 0 else "</strong></p>"
        case _ if token.markup.startswith("_"):
            return token.markup  # As in __init__.py.
        case _:
            # Without attributes: a table's alignment is an inline style, which the content security policy refuses.
            return f"<{token.tag}>" if token.nesting > 0 else f"</{token.tag}>"


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return text.is_web_address(url)


_markdown = _Markdown("commonmark", {"html": False, "breaks": True}).enable("table").disable(_OFF)
for _name in ("text", "code_inline", "fence", "link_open", "link_close", "th_open", "td_open"):
    _markdown.add_render_rule(_name, _rule)
for _name in ("em_open", "em_close", "strong_open", "strong_close", "heading_open", "heading_close"):
    _markdown.add_render_rule(_name, _rule)
