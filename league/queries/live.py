"""What an event stream says: only that something has changed, by id and number."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from league.models import Match, Tournament

Subject = tuple[str, int]  # "match" or "tournament", and its id
WATCH_HEADER = "X-Watching"


@dataclass(frozen=True)
class ChangeNotice:
    position: tuple[int, ...]  # only ever rises
    event: bytes


def notices(subjects: Collection[Subject]) -> dict[Subject, ChangeNotice]:
    """One query for each kind of subject."""
    found: dict[Subject, ChangeNotice] = {}
    tournaments = Tournament.objects.filter(pk__in=_ids(subjects, "tournament"))
    for pk, version in tournaments.values_list("pk", "version"):
        found["tournament", pk] = _notice((version,), tournament=pk, version=version)
    matches = Match.objects.filter(pk__in=_ids(subjects, "match"))
    for pk, version, seq, revision in matches.values_list(
        "pk", "version", "play__seq", "play__revision"
    ):
        found["match", pk] = _notice((version, revision or 0), match=pk, version=version, seq=seq)
    return found


def _ids(subjects: Collection[Subject], kind: str) -> list[int]:
    return [pk for each, pk in subjects if each == kind]


def _notice(position: tuple[int, ...], **data: int | None) -> ChangeNotice:
    event = f"id: {'.'.join(map(str, position))}\ndata: {json.dumps(data)}\n\n"
    return ChangeNotice(position, event.encode())
