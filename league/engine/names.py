"""How people's names compare and sort, and which may be one person typed twice."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import combinations

PARTICLES = frozenset(
    "'s 't aan bij d' da de del den der di dos du el het in la le onder op over te ten ter "  # noqa: SIM905
    "uit van vd v.d. v/d von voor".split()
)
SHORTEST_WITH_A_SLIP = 6  # letters; Jan and Jon are two people
MOST_ALIKE = 20  # a larger group is a pattern, not a mistake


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


def telling_words(name: str) -> list[str]:
    """As they are written, without initials and particles."""
    words = re.findall(r"\w{2,}", name)
    return [word for word in words if word.lower() not in PARTICLES] or words


def _without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(each for each in letters if not unicodedata.combining(each))


class Likeness(StrEnum):
    """The strongest first."""

    EMAIL = "same_email"
    NAME = "same_name"
    SPELLING = "one_letter_apart"
    INITIAL = "initial"


def likely_duplicates(people: Mapping[int, tuple[str, str]]) -> dict[tuple[int, int], Likeness]:
    """From ids with their name and email address, to pairs of ids, the likeliest first."""
    words = {person: _words(name) for person, (name, _email) in people.items()}
    groups: dict[Likeness, dict[str, set[int]]] = {each: defaultdict(set) for each in Likeness}
    for person, (_name, email) in people.items():
        for likeness, key in _keys(words[person], email):
            groups[likeness][key].add(person)
    found: dict[tuple[int, int], Likeness] = {}
    for likeness, by_key in groups.items():
        for group in (each for each in by_key.values() if len(each) <= MOST_ALIKE):
            for one, other in combinations(sorted(group), 2):
                if likeness != Likeness.INITIAL or 1 in (len(words[one][0]), len(words[other][0])):
                    found.setdefault((one, other), likeness)
    return found


def _words(name: str) -> list[str]:
    """Without accents, punctuation and particles."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    kept = " ".join(word for word in plain.split() if word not in PARTICLES)
    return re.findall(r"\w+", kept or plain)


def _keys(words: list[str], email: str) -> Iterator[tuple[Likeness, str]]:
    if email:
        yield Likeness.EMAIL, email.lower()
    if not words:
        return
    yield Likeness.NAME, " ".join(sorted(words))
    joined = "".join(words)
    if len(joined) >= SHORTEST_WITH_A_SLIP:
        # Names with one letter added, changed or swapped meet once each has lost a letter.
        yield Likeness.SPELLING, joined
        for at, letter in enumerate(joined):
            if not letter.isdigit():
                yield Likeness.SPELLING, joined[:at] + joined[at + 1 :]
    if len(words) > 1:
        yield Likeness.INITIAL, f"{words[0][0]} {words[-1]}"
