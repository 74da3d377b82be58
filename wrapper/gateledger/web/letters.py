"""Which joiners belong to the words around them, and which letters could pass for Latin ones."""

import re
from itertools import islice

_EMOJI = r"\u2190-\u2bff\U0001f000-\U0001faff"
# The letters and marks of Arabic, Syriac, N'Ko, the Indic scripts, Myanmar, Khmer and Mongolian.
_JOINING = r"\u0620-\u065f\u066e-\u06d3\u06d5-\u06ef\u06fa-\u06ff\u0710-\u07ff\u08a0-\u0dff\u1000-\u109f\u1780-\u18aa"
_JOINER = re.compile(
    rf"(?:(?<=[{_EMOJI}])|(?<=[{_EMOJI}]\ufe0f))\u200d(?=[{_EMOJI}])"
    rf"|(?<=[{_JOINING}])[\u200c\u200d](?![!-~]*[A-Za-z0-9]|[\u200c\u200d])"
)
# Phonetic, Greek, Cyrillic, Armenian, Cherokee, Lisu, full-width and mathematical letters. Those that write units and
# quantities, as in 5μs or Δt, look like no Latin one.
LOOKALIKE = (
    r"(?![ΔΣΩδλμπ\u0254\u0259\u025b])"
    r"[\u0250-\u02af\u0370-\u058f\u13a0-\u13ff\u1d00-\u1d2b\ua4d0-\ua4f7\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d6a3]"
)
_LOOKALIKE = re.compile(LOOKALIKE)
# In JSON, the letter of an escape is no part of the word after it.
_HOST_OR_WORD = re.compile(r"(?<=://)[^\s/?#]++|\\[nrt]|[^\W\d_]++")
_LATIN = re.compile("[A-Za-z]")
_MOST_MARKS_IN_A_WORD = 8


def natural_joiners(prose: str) -> set[int]:
    """Where U+200C or U+200D joins an emoji or shapes a word, unless that word is a path or a URL."""
    if "\u200c" not in prose and "\u200d" not in prose:
        return set()
    words = (word for word in re.finditer(r"\S+", prose) if not re.search(r"[/\\]", word[0]))
    return {word.start() + joiner.start() for word in words for joiner in _JOINER.finditer(word[0])}


def odd_letters(text: str) -> set[int]:
    """Where a word or a host's name that has Latin letters also has others that could pass for them."""
    if not _LOOKALIKE.search(text):
        return set()
    return {
        letter.start()
        for word in _HOST_OR_WORD.finditer(text)
        if _LATIN.search(word[0])
        for letter in islice(_LOOKALIKE.finditer(text, *word.span()), _MOST_MARKS_IN_A_WORD)
    }
