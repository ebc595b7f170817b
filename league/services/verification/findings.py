from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from django_stubs_ext import StrOrPromise


class Verdict(StrEnum):
    SOUND = "sound"
    UNCHECKED = "unchecked"  # such as a match of an older version of its game
    DIFFERS = "differs"


@dataclass(frozen=True)
class Finding:
    subject: str  # by id, such as "Match 12"
    verdict: Verdict = Verdict.SOUND
    message: str = ""


@dataclass(frozen=True)
class Check:
    title: StrOrPromise
    run: Callable[[], Iterator[Finding]]
