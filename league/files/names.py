"""What a file can tell about a name beyond the rules in `league.engine.names`."""

import re

from league.engine import names

_BETWEEN_PARTNERS = re.compile(r" ?[&/+] ?(?!d )| (?:en|and) ")


def name_key(name: str) -> str:
    """Also equal for "J. Smit" and "J Smit", as typed lists are loose with full stops."""
    return names.name_key(name.replace(".", " ")) or name


def is_particle(text: str) -> bool:
    return names.PARTICLES.issuperset(names.name_key(text).split())


def sort_name(name: str, last_name: str = "") -> str:
    """A last name in a column of its own settles where "Ana García López" sorts."""
    if not last_name or not name.endswith(last_name):
        return names.sort_name(name)
    words = name.split()
    start = len(words) - len(last_name.split())
    while start < len(words) - 1 and is_particle(words[start]):
        start += 1
    return " ".join(names.sort_name(word) for word in words[start:] + words[:start])


def split_partners(cell: str) -> list[str]:
    """The two names in "Ada & Luis". Only for games with partners: "Jan en Alleman" is one."""
    return [name.strip() for name in _BETWEEN_PARTNERS.split(cell) if name.strip()]
