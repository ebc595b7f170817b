"""A game's options, as they are typed after `--option`."""

import json


def option_value(text: str) -> object:
    """Numbers, true, null and lists are read as JSON, and anything else is text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
