"""How people's names compare and sort."""

import unicodedata

PARTICLES = frozenset(
    "'s 't aan bij d' da de del den der di dos du el het in la le onder op over te ten ter "  # noqa: SIM905
    "uit van vd v.d. v/d von voor".split()
)


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


def search_key(name: str) -> str:
    """A name without its case and accents."""
    return _without_accents(name.casefold())


def sort_name(name: str) -> str:
    """Surname first and particles last, so that Daniël van den Berg sorts under B."""
    words = _without_accents(name_key(name)).split()
    if len(words) < 2 or words[0].endswith(",") or words[-1].isdigit():
        return " ".join(words)
    start = next((i for i, word in enumerate(words[:-1]) if word in PARTICLES), len(words) - 1)
    end = start
    while end < len(words) - 1 and words[end] in PARTICLES:
        end += 1
    return " ".join([*words[end:], *words[:start], *words[start:end]])


def _without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(each for each in letters if not unicodedata.combining(each))
