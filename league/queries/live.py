"""What watchers are told: only that something has changed, by id and number. And who may watch."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from league.models import Match, Membership, Tournament

Subject = tuple[str, int]  # "match", "tournament" or a tournament's "standings", and its id
WATCH_HEADER = "X-Watching"


@dataclass(frozen=True)
class ChangeNotice:
    position: tuple[int, ...]  # only ever rises
    event: bytes


class Login(NamedTuple):
    """What made Django take a browser for this user."""

    session_key: str | None
    user: int
    password_hash: str


def still_members(club_id: int, logins: Collection[Login]) -> set[Login]:
    """Those that Django would still take for members of the club, in two queries."""
    keys, users = [each.session_key for each in logins], [each.user for each in logins]
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    members = Membership.objects.filter(club=club_id, user__in=users, user__is_active=True)
    alive = set(sessions.values_list("pk", flat=True))
    passwords = dict(members.values_list("user", "user__password"))
    return {
        each
        for each in logins
        if each.session_key in alive and passwords.get(each.user) == each.password_hash
    }


def notices(subjects: Collection[Subject]) -> dict[Subject, ChangeNotice]:
    """One query for the tournaments, and one for the matches."""
    found: dict[Subject, ChangeNotice] = {}
    tournaments = Tournament.objects.filter(pk__in=_ids(subjects, "tournament", "standings"))
    for each in tournaments.only("version", "sheet_changes"):
        data = {"tournament": each.pk, "version": each.version}
        found["tournament", each.pk] = _notice((each.version,), **data)
        found["standings", each.pk] = _notice((each.standings_version,), **data)
    matches = Match.objects.filter(pk__in=_ids(subjects, "match"))
    for pk, version, seq, revision, asides in matches.values_list(
        "pk", "version", "play__seq", "play__revision", "appointment__asides"
    ):
        position = (version, revision or 0, asides or 0)
        found["match", pk] = _notice(position, match=pk, version=version, seq=seq)
    return found


def subjects_of(kind: str, pk: int) -> list[Subject]:
    """What a change to a match or a tournament may bear on."""
    return [(kind, pk), ("standings", pk)] if kind == "tournament" else [(kind, pk)]


def _ids(subjects: Collection[Subject], *kinds: str) -> list[int]:
    return [pk for kind, pk in subjects if kind in kinds]


def _notice(position: tuple[int, ...], **data: int | None) -> ChangeNotice:
    event = f"id: {'.'.join(map(str, position))}\ndata: {json.dumps(data)}\n\n"
    return ChangeNotice(position, event.encode())
