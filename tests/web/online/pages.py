"""Reading a page as a browser would."""

import json
from html.parser import HTMLParser


class Elements(HTMLParser):
    """Every opening tag, as its attributes with the tag's name under `tag`."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append({"tag": tag, **dict(attrs)})


def elements(html, **wanted):
    return [each for each in Elements(html).found if wanted.items() <= each.items()]


def values(html, name):
    return [json.loads(each["value"]) for each in elements(html, name=name)]
