"""The frame around every change to a tournament or one of its matches."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from league.models import Match, Role, Tournament
from league.queries.access import Actor
from league.queries.matches import fresh_match
from league.services.events import TournamentChanged, emit
from league.services.locks import lock_club, lock_match, lock_tournament
from league.services.permissions import require_role


@contextmanager
def changing(
    tournament: Tournament, *, by: Actor, role: Role = Role.ORGANISER, with_club: bool = False
) -> Iterator[None]:
    """One transaction, alone with the tournament, which ends with `TournamentChanged`.

    `with_club` locks the club first, for a change that also touches its players or seasons.
    """
    require_role(by, tournament.club_id, role)
    with _atomic(tournament):
        if with_club:
            lock_club(tournament.club_id)
        lock_tournament(tournament)
        yield
        emit(TournamentChanged(tournament))


@contextmanager
def changing_match(match: Match, *, with_club: bool = False) -> Iterator[Match]:
    """The same for a match, which it yields as it is now. The caller checks permission."""
    tournament = match.tournament
    with _atomic(tournament):
        if with_club:
            lock_club(match.club_id)
        if tournament:
            lock_tournament(tournament)
        lock_match(match)
        yield fresh_match(match.pk)
        if tournament:
            emit(TournamentChanged(tournament))


@contextmanager
def changing_sheet(match: Match) -> Iterator[Match]:
    """The same for a change to nothing but its scoresheet and what follows from a result."""
    with changing_match(match) as current:
        had_result = current.status == Match.Status.FINISHED
        yield current
        has_result = Match.objects.filter(pk=match.pk, status=Match.Status.FINISHED)
        if match.tournament and not (had_result or has_result.exists()):
            spare_standings(match.tournament)


def spare_standings(tournament: Tournament) -> None:
    """Says that this change moves no standing, so they stay cached and their pages sleep on."""
    Tournament.objects.filter(pk=tournament.pk).update(sheet_changes=F("sheet_changes") + 1)
    tournament.refresh_from_db(fields=["version", "sheet_changes"])


@contextmanager
def rehearsal(tournament: Tournament | None = None) -> Iterator[None]:
    """Whatever services do inside is rolled back, so their results say what they would do.

    Give the `tournament` if it is used afterwards, since services change it in memory too.
    """
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        if tournament:
            tournament.refresh_from_db()


@contextmanager
def _atomic(tournament: Tournament | None) -> Iterator[None]:
    """After a refusal the tournament has its old version again.

    Otherwise the page that shows the refusal would cache its standings under the next version.
    """
    before = (tournament.version, tournament.sheet_changes) if tournament else (0, 0)
    try:
        with transaction.atomic():
            yield
    except Exception:
        if tournament:
            tournament.version, tournament.sheet_changes = before
        raise
