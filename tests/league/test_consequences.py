import pytest
from django.db import connection
from django.db.transaction import TransactionManagementError

from league.consequences import CONSEQUENCES
from league.engine.submissions import Submission
from league.files import read_results
from league.models import AuditEvent, Rating, Scoresheet
from league.queries.access import SYSTEM
from league.services import events
from league.services.imports import import_results
from league.services.results.recording import preview_sheet
from tests.support.factories import draw, new_tournament, play_out, ready_matches, report

EVENTS = [
    each
    for each in vars(events).values()
    if isinstance(each, type) and issubclass(each, events.Event) and not each.__subclasses__()
]
LOG = b"round,player 1,player 2,score 1,score 2\n1,Ada,Bo,5,3\n1,Cy,Dee,2,4\n"


@pytest.fixture
def heard():
    """The events, in the order in which their handlers finished."""
    seen = []
    events.use_consequences([*CONSEQUENCES, events.after(*EVENTS, do=[seen.append])])
    yield seen
    events.use_consequences(CONSEQUENCES)


def kinds(heard):
    return [type(event).__name__ for event in heard]


def handlers_of(event):
    return [handler for each in CONSEQUENCES if event in each.events for handler in each.handlers]


@pytest.mark.parametrize("event", EVENTS)
def test_something_follows_from_every_event(event):
    assert handlers_of(event)


def test_a_sheet_is_saved_then_confirmed_then_corrected(club, heard):
    tournament = new_tournament(club, entries=2, game="domino", rounds=1)
    draw(tournament)
    (match,) = ready_matches(tournament)
    heard.clear()

    report(match, hands=[{"pips": [0, 40]}])
    report(match, totals=[0, 100])
    report(match, totals=[100, 0])

    assert kinds(heard) == [
        *("SheetSaved", "TournamentChanged"),
        *("ResultConfirmed", "TournamentFinished", "TournamentChanged"),
        *("ResultCorrected", "TournamentChanged"),
    ]


def test_an_import_has_the_consequences_of_a_confirmed_result(club, heard):
    import_results(new_tournament(club, "manual"), read_results(LOG), by=SYSTEM)

    (imported,) = (each for each in heard if isinstance(each, events.ResultsImported))
    assert len(imported.matches) == 2
    assert handlers_of(type(imported)) == handlers_of(events.ResultConfirmed)
    assert Rating.objects.count() == 4
    assert AuditEvent.objects.filter(action="results.imported").count() == 1


def test_a_preview_runs_the_handlers_but_stores_queues_and_announces_nothing(club):
    tournament = new_tournament(club, "single_elimination", entries=4)
    play_out(tournament)
    semi_final = tournament.matches.order_by("id").first()
    before = AuditEvent.objects.count(), Scoresheet.objects.count(), len(connection.run_on_commit)

    upset = Submission.parse({"totals": [0, 9]})
    preview = preview_sheet(semi_final, upset, version=semi_final.version, by=SYSTEM)

    assert len(preview.voided) == 1
    after = AuditEvent.objects.count(), Scoresheet.objects.count(), len(connection.run_on_commit)
    assert after == before


@pytest.mark.django_db(transaction=True)
def test_an_event_needs_a_transaction():
    with pytest.raises(TransactionManagementError):
        events.emit(events.HistoryChanged(club_id=1))
