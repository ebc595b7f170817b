"""Checks on catalogues and templates. Each returns what is wrong, so nothing means all is well."""

import re
from html.parser import HTMLParser

from django.template.base import Lexer, TokenType

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-.\d]*[a-z%]|%|</?\w[^>]*>|\n")
_WORD = re.compile(r"[^\W\d_]{2,}")
_READ_OUT = {"alt", "title", "placeholder", "aria-label", "aria-description", "data-confirm"}
_NOT_PROSE = {"script", "style", "code", "kbd", "pre"}
_SAME_EVERYWHERE = {"Clubnight", "Enter", "API", "CSV", "JSON", "Excel"}
# These blocks fill a `class` attribute of the base template.
_CLASSES = re.compile(r"{% block (width|coltype|bodyclass) %}[\w -]*")
# The words that the English glossary rejects, where no other sense of them is in use.
_REJECTED = re.compile(
    r"""\b(
        conced(e|es|ed|ing) | fold(s|ed|ing)? | ^return | reinstat\w+ | ranking | roster
        | doubles | fixture\ card | club\ nights | evenings | (first|each)\ evening
        | (a|the|this)\ walkover | walkovers | put\ off
        | remove\ (the|this)\ (season|session|tournament|league|rule\ book)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def forms(text):
    """A message's singular, and its plural if it has one."""
    return (text,) if isinstance(text, str) else tuple(text)


def entries(catalogue):
    return {(each.context, forms(each.id)): each for each in catalogue if each.id}


def untranslated(marked, catalogue):
    done = {
        key
        for key, each in entries(catalogue).items()
        if all(forms(each.string)) and not each.fuzzy
    }
    return [key[1][0] for key in entries(marked) if key not in done]


def stale(marked, catalogue):
    in_use = entries(marked)
    return [key[1][0] for key in entries(catalogue) if key not in in_use]


def with_other_placeholders(catalogue):
    return [
        english
        for each in entries(catalogue).values()
        for english, translated in zip(forms(each.id), forms(each.string), strict=True)
        if translated
        and sorted(_PLACEHOLDER.findall(english)) != sorted(_PLACEHOLDER.findall(translated))
    ]


def with_rejected_words(catalogue):
    return [
        english
        for _context, texts in entries(catalogue)
        for english in texts
        if _REJECTED.search(_PLACEHOLDER.sub("", english))
    ]


def translated_two_ways(catalogues):
    """Django merges all catalogues into one, so only one of the two would ever show."""
    seen = {}
    return [
        key[1][0]
        for catalogue in catalogues
        for key, each in entries(catalogue).items()
        if seen.setdefault(key, each.string) != each.string
    ]


def labels_in(schema):
    """What a form shows for each field. Without a title or labels, that is a name from the code."""
    for field in schema.values():
        yield field.get("title", "")
        yield field.get("description", "")
        choices = field.get("enum") or field.get("items", {}).get("enum", ())
        labels = field.get("x-labels", {})
        yield from (labels.get(each, each) for each in choices if isinstance(each, str))


def unmarked_text(template):
    """Words that a reader would see or hear, outside the tags that translate."""
    page = _Prose()
    page.feed("".join(_literal_parts(template)))
    page.close()
    return [text.strip() for text in page.found if set(_WORD.findall(text)) - _SAME_EVERYWHERE]


def _literal_parts(template):
    is_skipping = False
    for token in Lexer(_CLASSES.sub("", template)).tokenize():
        tag = token.contents.split()[0] if token.token_type == TokenType.BLOCK else ""
        if tag.removeprefix("end") in ("blocktranslate", "comment"):
            is_skipping = not tag.startswith("end")
        yield token.contents if token.token_type == TokenType.TEXT and not is_skipping else " "


class _Prose(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._tag = [], None

    def handle_starttag(self, tag, attributes):
        self._tag = tag
        self.found += [value for name, value in attributes if name in _READ_OUT and value]

    def handle_endtag(self, tag):
        self._tag = None

    def handle_data(self, text):
        if self._tag not in _NOT_PROSE:
            self.found.append(text)
