"""The formats, by key."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from gameplugins.contract import InvalidInput, _
from league.engine.formats.base import Format
from league.engine.formats.double_elimination import DoubleElimination
from league.engine.formats.ladder import Ladder
from league.engine.formats.manual import Manual
from league.engine.formats.rotating_partners import RotatingPartners
from league.engine.formats.round_robin import RoundRobin
from league.engine.formats.single_elimination import SingleElimination
from league.engine.formats.social import Social
from league.engine.formats.swiss import Swiss

_ALL: tuple[Format[Any], ...] = (
    Manual(),
    RoundRobin(),
    Swiss(),
    SingleElimination(),
    DoubleElimination(),
    Social(),
    RotatingPartners(),
    Ladder(),
)
FORMATS: Mapping[str, Format[Any]] = MappingProxyType({each.key: each for each in _ALL})


def get_format(key: str) -> Format[Any]:
    if key not in FORMATS:
        raise InvalidInput(
            _("There is no format called “%(key)s”. Choose from: %(known)s.")
            % {"key": key, "known": ", ".join(FORMATS)},
            "format",
        )
    return FORMATS[key]
