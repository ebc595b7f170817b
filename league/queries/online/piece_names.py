"""Keeps the name of a tile or a card on one line, on the host's pages and on boards."""

import re

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

_PIECE = re.compile(r"\b(\w(?:-\w){1,5})\b")  # a tile such as 3-6, or a card such as A-A-B-B


def whole_pieces(words: str) -> SafeString:
    """A browser would break a line at the hyphen in a piece's name."""
    *parts, rest = _PIECE.split(words)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    marked = format_html_join("", '{}<span class="piece-name">{}</span>', pairs)
    return format_html("{}{}", marked, rest)
