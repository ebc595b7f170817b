"""The Dutch and English words for a match that wasn't played out."""

import re
from enum import Enum
from functools import lru_cache

from league.files.headings import words


class Note(Enum):
    BYE = r"bye|vrij|vrije ronde|vrijloting|vrijgeloot|oneven|sits? out|sat out|stilzitter"
    FORFEIT = (
        r"forfeit(s|ed)?|forfait|ff|walk ?over|w ?o|no ?show|reglementair\w*|regl"
        r"|niet (opgekomen|verschenen)|opgave|opgegeven|verstek"
    )
    STOPPED = r"stopped|time ran out|time up|gestopt|afgebroken|tijd (is |was )?(om|op)"


@lru_cache(maxsize=256)
def note_in(cell: str, *, alone: bool = False) -> Note | None:
    """A note starts with its keyword or, `alone`, is nothing else."""
    text = words(cell[:100])
    for note in Note:
        # "Vrij" is also an everyday word, as in "vrij lang gespeeld".
        rest = "" if alone else r"( \d.*| .*\bround\b.*| .*\bronde\b.*)?"
        if not alone and note is not Note.BYE:
            rest = "( .*)?"
        if re.fullmatch(f"({note.value}){rest}", text):
            return note
    return None


def awarded_points(cell: str) -> str:
    """The ½ of "bye (½)"."""
    found = re.fullmatch(r"[^\W\d_¼½¾]+[ :(]+(-?[\d.,/¼½¾]+)\)?", cell)
    return found[1] if found else ""
