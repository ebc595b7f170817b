"""People's names: when two are the same, and where one sorts."""

import re
import unicodedata

_PARTICLES = frozenset(
    {"van", "von", "de", "den", "der", "het", "'t", "'s", "te", "ten", "ter", "in", "op", "aan"}
    | {"bij", "uit", "onder", "over", "voor", "vd", "v", "d", "v/d", "la", "le", "du", "da"}
    | {"di", "del", "dos", "el", "al"}
)
_BETWEEN_PARTNERS = re.compile(r" ?[&/+] ?(?!d )| (?:en|and) ")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, full stops or the kind of apostrophe."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'").replace("‘", "'")
    return " ".join(plain.replace(".", " ").split()) or plain


def is_particle(text: str) -> bool:
    return all(word in _PARTICLES for word in name_key(text).split())


def sort_name(name: str, last_name: str = "") -> str:
    """Daniël van den Berg sorts as "Berg, Daniël van den". Give the last name if it is known."""
    parts = name.split()
    if len(parts) < 2 or "," in name or not parts[-1][0].isalpha():
        return name
    if last_name and name.endswith(last_name):
        start = len(parts) - len(last_name.split())
    else:
        start = next((n for n in range(1, len(parts)) if is_particle(parts[n])), len(parts) - 1)
    while start < len(parts) - 1 and is_particle(parts[start]):
        start += 1
    return f"{' '.join(parts[start:])}, {' '.join(parts[:start])}" if start else name


def split_partners(cell: str) -> list[str]:
    """The two names in "Ada & Luis". Only for games with partners: "Jan en Alleman" is one."""
    return [name.strip() for name in _BETWEEN_PARTNERS.split(cell) if name.strip()]
