"""Texts that say when: "Ronde 2", "Week 3", "di 24 maart 2026", or a round and its date."""

import re
from dataclasses import dataclass
from functools import lru_cache

from league.files.dates import is_date
from league.files.headings import words

_UNIT = (
    r"(?:speel|club|spel|game ?|match ?)?"
    r"(?:round|ronde|runde|ronda|rnd|rd|r|week|wk|w|avond|av|evening|night|session|day|dag"
    r"|spieltag|abend|game|spel|partij|boom|serie|series|jornada|semana|partida)"
)
_COUNTED = re.compile(
    rf"{_UNIT}[ ._#]*(?:n[or]\.? ?)?(\d{{1,4}})(?![\w/]|[-.]\d)"
    rf"|(\d{{1,4}})(?:e|ste|de|st|nd|rd|th|\.|\.?[ºª°a]|[rdt]a) {_UNIT}\b",
    re.IGNORECASE,
)
_BESIDE = re.compile(  # words that add nothing
    rf"\b(?:{_UNIT}|uitslag(?:en)?|results?|scores?|punten|points|pts|datum|date|van|of|on|op"
    r"|club|played|gespeeld|resultados?|puntos|fecha)\b",
    re.IGNORECASE,
)
_PUNCTUATION = " ,:;-–—()[]|=*#"


@dataclass(frozen=True)
class Label:
    round: int | None = None
    date: str = ""  # as written, since the whole file decides how dates are read


@lru_cache(maxsize=1024)
def label_in(text: str) -> Label | None:
    """None unless that is all the text says."""
    if len(text) > 80:
        return None
    if _is_written_date(text):
        return Label(date=text)
    for counted in (_COUNTED.search(text), None):
        number = int(counted[1] or counted[2]) if counted else None
        rest = f"{text[: counted.start()]} {text[counted.end() :]}" if counted else text
        rest = _BESIDE.sub("", rest).strip(_PUNCTUATION)
        if number and not words(rest):
            return Label(number)
        if _is_written_date(rest):
            return Label(number or None, rest)
    return None


def _is_written_date(text: str) -> bool:
    """A bare figure is no date here, but for a spreadsheet's count of days in our time."""
    if re.fullmatch(r"[\d.,]+", text) and text.count(".") < 2:
        return bool(re.fullmatch(r"4\d{4}|20\d{6}", text)) and is_date(text)
    return is_date(text)
