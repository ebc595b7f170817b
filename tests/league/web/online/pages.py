"""Reading a page as a browser would."""

import json
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class Elements(HTMLParser):
    """Every opening tag, as its attributes with the tag's name under `tag`."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append({"tag": tag, **dict(attrs)})


@lru_cache(maxsize=4)
def _parsed(html):
    return Elements(html).found


def elements(html, **wanted):
    return [each for each in _parsed(html) if wanted.items() <= each.items()]


def values(html, name):
    return [json.loads(each["value"]) for each in elements(html, name=name)]


def text(html, id=None):
    """What a reader sees of the page, or from the element with this id up to the page's aside."""
    if id:
        html = html[html.index(f'id="{id}"') :].split(">", 1)[1].split("<aside")[0]
    return " ".join(unescape(strip_tags(html.replace("</li>", " "))).split())
