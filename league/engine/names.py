"""How people's names compare and sort, and which may be one person typed twice."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import combinations

from league.engine import spanish_names

PARTICLES = frozenset(
    "'s 't aan bij d' da de del den der di dos du el het in la le onder op over te ten ter "  # noqa: SIM905
    "uit van vd v.d. v/d von voor".split()
)
_NOT_SPANISH = PARTICLES - spanish_names.PARTICLES
_SPANISH_LETTERS = re.compile("[ñáíóú]")  # not é, which Dutch and French have too
_SUFFIXES = ("jr", "jr.", "sr", "sr.")
_AFTER_N = "nzz"  # for ñ, in letters, since a database's collation may pass over any other sign
SHORTEST_WITH_A_SLIP = 6  # letters; Jan and Jon are two people
MOST_ALIKE = 20  # a larger group is a pattern, not a mistake


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


def search_key(name: str) -> str:
    """A name without its case and accents."""
    return _without_accents(name.casefold())


def sort_name(name: str, surname: str = "", *, two_surnames: bool = False) -> str:
    """Surname first and particles last, so that Daniël van den Berg sorts under B.

    A `surname` that is part of the name settles where it sorts, and so does a comma. Otherwise
    `two_surnames` says how to take a name that doesn't show whether it is Spanish.
    """
    words = _plain_words(name)
    start = surname_position(name, surname)
    if start is None:
        is_spelt_so = any(map(_SPANISH_LETTERS.search, name_key(name).split()[1:]))
        looks_spanish = is_spelt_so and spanish_names.is_given_name(words[0])
        start = _guessed_surname(words, two_surnames or looks_spanish)
    while start < len(words) - 1 and _is_particle(words, start):
        start += 1
    keyed = _plain_words(name_key(name).replace("ñ", _AFTER_N))
    return " ".join(word.rstrip(",") for word in keyed[start:] + keyed[:start])


def surname_position(name: str, surname: str) -> int | None:
    """The word of the name at which the surname starts."""
    words, wanted = _bare_words(name), _bare_words(surname)
    starts = reversed(range(len(words))) if wanted else ()
    return next((n for n in starts if words[n : n + len(wanted)] == wanted), None)


def filed_as(name: str, sorted_as: str) -> tuple[str, str]:
    """The name in the order of its `sort_name`: ("Berg", "Daniël van den")."""
    words, bare = name.split(), _bare_words(name)
    key = _bare_words(sorted_as.replace(_AFTER_N, "n"))
    start = next((n for n in range(len(words)) if bare[n:] + bare[:n] == key), 0)
    return " ".join(words[start:]), " ".join(words[:start])


def _guessed_surname(words: list[str], two_surnames: bool) -> int:
    if len(words) < 2 or words[-1].isdigit():
        return 0
    if any(word.endswith(",") for word in words[:-1]) and words[-1] not in _SUFFIXES:
        return 0
    if _NOT_SPANISH.isdisjoint(words):
        found = spanish_names.first_surname(words, is_expected=two_surnames)
        if found is not None:
            return found
    return next((n for n, word in enumerate(words[:-1]) if word in PARTICLES), len(words) - 1)


def _is_particle(words: list[str], at: int) -> bool:
    """Los is a Dutch surname, except in "de los Ríos"."""
    is_after_de = at > 0 and words[at - 1] == "de"
    return words[at] in PARTICLES or (is_after_de and words[at] in spanish_names.PARTICLES)


def _plain_words(name: str) -> list[str]:
    return _without_accents(name_key(name)).split()


def _bare_words(name: str) -> list[str]:
    return [word.rstrip(",") for word in _plain_words(name)]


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
    words = _plain_words(name)
    kept = [word for word in words if word not in PARTICLES]
    return re.findall(r"\w+", " ".join(kept or words))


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
