"""The words for a table that wasn't played as usual."""

import re
from enum import Enum
from functools import lru_cache

from league.files.headings import words

OWN_PENALTY = "own penalty"  # how an export notes a referee's points for one player
RESIGNED = "forfeit; resigned"  # a reader that knows only forfeits still finds that word first


class UnplayedNote(Enum):
    BYE = (
        r"bye|vrij|vrije ronde|vrijloting|vrijgeloot|oneven|sits? out|sat out|stilzitter"
        r"|descans[ao]n?|libre|exent[oa]"
    )
    FORFEIT = (
        r"forfeit(s|ed)?|forfait|ff|walk ?over|w ?o|no ?show|reglementair\w*|regl"
        r"|niet (opgekomen|verschenen)|opgave|opgegeven|verstek"
        r"|incomparecencia|no (se )?present(o|aron|ad[oa]s?)|n ?p|abandono"
    )
    STOPPED = (
        r"stopped|time ran out|time up|gestopt|afgebroken|tijd (is |was )?(om|op)"
        r"|(se acabo el|por) tiempo"
    )


@lru_cache(maxsize=256)
def note_in(cell: str, *, alone: bool = False) -> UnplayedNote | None:
    """A note starts with its keyword or, `alone`, is nothing else."""
    text = words(cell[:100])
    for note in UnplayedNote:
        # "Vrij" is also an everyday word, as in "vrij lang gespeeld".
        rest = "" if alone else r"( \d.*| .*\bround\b.*| .*\brond[ea]\b.*)?"
        if not alone and note is not UnplayedNote.BYE:
            rest = "( .*)?"
        if re.fullmatch(f"({note.value}){rest}", text):
            return note
    return None


def awarded_points(cell: str) -> str:
    """The ½ of "bye (½)"."""
    found = re.fullmatch(r"[^\W\d_¼½¾]+[ :(]+(-?[\d.,/¼½¾]+)\)?", cell)
    return found[1] if found else ""
