"""Stores what has happened as the club's feed, for programs: ids, and never a name or a score."""

from collections.abc import Iterable

from league.models import FeedEvent, Match, Round, Tournament
from league.queries.feed import FeedType, hold_readers_back
from league.services.events import (
    EveningsImported,
    LineupCorrected,
    MatchEvent,
    PlaysImported,
    ResultsImported,
    RoundPublished,
    RoundsTakenBack,
    TournamentFinished,
    TournamentReopened,
)

# By whether the match had a result that counted, and whether it has one now.
RESULT_TYPES = {
    (False, True): FeedType.RESULT_CONFIRMED,
    (True, True): FeedType.RESULT_CORRECTED,
    (True, False): FeedType.RESULT_REMOVED,
}


def note_results(event: MatchEvent) -> None:
    """An import is one event, however many results it has."""
    if isinstance(event, ResultsImported):
        _store([_import(event)])
        return
    rows = []
    for match in event.matches:
        has_result = match.status == Match.Status.FINISHED
        had_result = has_result if isinstance(event, LineupCorrected) else event.had_result
        if (kind := RESULT_TYPES.get((had_result, has_result))) and not _is_bye(match):
            data = {"match": match.pk, "fixture": match.part_of_id}
            rows.append(_row(kind, match.club_id, match.tournament_id, **data))
    _store(rows)


def note_evenings(event: EveningsImported) -> None:
    _store(map(_import, event.evenings))


def note_plays(event: PlaysImported) -> None:
    matches = [match.pk for match in event.matches]
    _store([_row(FeedType.RESULTS_IMPORTED, event.matches[0].club_id, None, matches=matches)])


def note_rounds_published(event: RoundPublished) -> None:
    _store(_rounds(FeedType.ROUND_PUBLISHED, event.rounds[0].tournament, event.rounds))


def note_rounds_taken_back(event: RoundsTakenBack) -> None:
    _store(_rounds(FeedType.ROUND_TAKEN_BACK, event.tournament, event.rounds))


def note_finish(event: TournamentFinished) -> None:
    _store([_row(FeedType.TOURNAMENT_FINISHED, event.tournament.club_id, event.tournament.pk)])


def note_reopening(event: TournamentReopened) -> None:
    _store([_row(FeedType.TOURNAMENT_REOPENED, event.tournament.club_id, event.tournament.pk)])


def _is_bye(match: Match) -> bool:
    """A bracket settles a match that only one side has reached, which is nobody's result."""
    return bool(match.section) and sum(bool(side.seats.all()) for side in match.sides.all()) < 2


def _import(event: ResultsImported) -> FeedEvent:
    tournament = event.stage.tournament
    matches = [match.pk for match in event.matches if match.status == Match.Status.FINISHED]
    return _row(FeedType.RESULTS_IMPORTED, tournament.club_id, tournament.pk, matches=matches)


def _rounds(kind: FeedType, tournament: Tournament, rounds: Iterable[Round]) -> list[FeedEvent]:
    return [
        _row(kind, tournament.club_id, tournament.pk, round=each.pk, number=each.number)
        for each in rounds
    ]


def _row(kind: FeedType, club_id: int, tournament_id: int | None, **data: object) -> FeedEvent:
    data = {"tournament": tournament_id, **data}
    return FeedEvent(club_id=club_id, tournament_id=tournament_id, type=kind, data=data)


def _store(events: Iterable[FeedEvent]) -> None:
    if rows := list(events):
        hold_readers_back(rows[0].club_id)
        FeedEvent.objects.bulk_create(rows)
