from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import translation

from league.config.workers import Task
from league.files import Choices
from league.models import AuditEvent, Job
from league.queries.access import SYSTEM
from league.services.backups import write_backup
from league.services.jobs import asking, importing, running
from league.services.jobs.asking import continue_import, preview_upload
from league.services.jobs.importing import preview_of
from league.services.jobs.pulse import beating, claim, pulse_of
from league.services.jobs.running import run_job, sweep_jobs
from league.services.people.privacy import anonymise_player
from league.services.players import PlayerDetails, add_players
from league.services.tournaments import delete_tournament
from tests.support.factories import new_tournament
from tests.support.online import Site
from tests.support.server import wait_until

NAMES = b"Name\nAda Okafor\nMei Tan\n"


@pytest.fixture(autouse=True)
def site(monkeypatch):
    """Every file counts as large, and nothing runs until the test says so."""
    monkeypatch.setattr(asking, "SMALL_BYTES", 0)
    monkeypatch.setattr(asking, "PATIENCE_SECONDS", 0)
    return Site(monkeypatch)


@pytest.fixture
def previewed(club, organiser):
    return ran(preview_upload(club, Job.Kind.PLAYERS, club.pk, NAMES, {}, by=organiser))


@pytest.fixture
def asked(previewed, organiser):
    continue_import(previewed, Choices(), dry_run=False, by=organiser)
    return Job.objects.get()


def ran(job):
    run_job(job.pk)
    return Job.objects.get(pk=job.pk)


def before_the_import(monkeypatch, meanwhile):
    importer = importing.IMPORTERS["players"]

    def run(*arguments, **how):
        monkeypatch.setitem(importing.IMPORTERS, "players", importer)
        meanwhile()
        return importer.run(*arguments, **how)

    monkeypatch.setitem(importing.IMPORTERS, "players", importer._replace(run=run))


def sent_by_the_sweeper(site, **later):
    site.lose_messages()
    site.now += timedelta(**later)
    sweep_jobs()
    site.commit()
    return [arguments for task, arguments, _eta in site.messages if task == Task.RUN_JOB]


def test_a_preview_keeps_the_upload_and_adds_nobody(club, previewed):
    assert preview_of(previewed).report.new_players == ["Ada Okafor", "Mei Tan"]
    assert bytes(previewed.upload) == NAMES
    assert not club.players.exists()


def test_an_import_leaves_only_its_counts(club, asked):
    job = ran(asked)

    assert club.players.count() == 2
    assert (job.outcome, bytes(job.upload)) == ({"counts": [["New players", 2]]}, b"")


def test_a_second_click_and_a_second_message_do_nothing(previewed, asked, organiser):
    continue_import(previewed, Choices(), dry_run=False, by=organiser)
    ran(asked)
    continue_import(previewed, Choices(), dry_run=False, by=organiser)

    job = ran(asked)

    assert (job.step, job.attempts, job.outcome) == (2, 1, {"counts": [["New players", 2]]})


def test_of_two_workers_that_both_run_a_job_only_the_first_to_end_counts(club, asked, monkeypatch):
    def another_worker_ends_it():
        cache.clear()
        run_job(asked.pk)
        club.players.all().delete()  # so that applying it again would show

    before_the_import(monkeypatch, another_worker_ends_it)

    assert ran(asked).attempts == 2
    assert not club.players.exists()


def test_the_sweeper_sends_a_job_again_unless_someone_is_at_it(site, asked):
    assert sent_by_the_sweeper(site, seconds=2) == [(asked.pk,)]

    assert claim(asked)
    assert sent_by_the_sweeper(site, seconds=2) == []
    assert ran(asked).attempts == 0


def test_progress_is_told_without_the_database(asked, django_assert_num_queries):
    with django_assert_num_queries(0), beating(asked) as progress:
        progress(3, 10)
        wait_until(lambda: pulse_of(asked) == (3, 10))

    assert pulse_of(asked) is None


def test_a_job_that_keeps_killing_its_worker_is_given_up(club, asked):
    Job.objects.update(attempts=running.MOST_ATTEMPTS)

    job = ran(asked)

    assert "kept stopping" in job.outcome["error"]
    assert not job.upload
    assert not club.players.exists()


def test_a_fault_ends_the_job_and_is_not_hidden(asked, monkeypatch):
    before_the_import(monkeypatch, lambda: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        run_job(asked.pk)

    assert "nothing was changed" in Job.objects.get(status="failed", upload=b"").outcome["error"]


def test_someone_who_is_no_longer_an_organiser_imports_nothing(club, asked, organiser):
    organiser.memberships.update(role="member")
    logged = AuditEvent.objects.count()

    assert "organisers" in ran(asked).outcome["error"]
    assert AuditEvent.objects.count() == logged


def test_a_job_speaks_the_language_of_whoever_asked(club, organiser):
    with translation.override("nl"):
        job = preview_upload(club, Job.Kind.PLAYERS, club.pk, b" ", {}, by=organiser)

    assert "bestand" in ran(job).outcome["error"]


def test_a_job_for_a_deleted_tournament_says_so(club, organiser):
    tournament = new_tournament(club)
    job = preview_upload(club, Job.Kind.ENTRIES, tournament.pk, NAMES, {}, by=organiser)
    delete_tournament(tournament, by=SYSTEM)

    assert "has been deleted" in ran(job).outcome["error"]


def test_a_null_character_in_a_cell_can_be_stored_in_a_preview(club, organiser):
    content = b"Name,Note\n" + b"Ada Okafor,fine\n" * 3 + b"Mei\x00Tan,a\x00b\n"

    job = ran(preview_upload(club, Job.Kind.PLAYERS, club.pk, content, {}, by=organiser))

    assert not job.is_pending
    assert "\\x00" not in repr(job.outcome)


@pytest.mark.slow
def test_a_backup_holds_no_job(previewed, tmp_path):
    assert write_backup(tmp_path / "site.zip").tables["job"].rows == 0


def test_a_job_is_deleted_after_a_day(site, previewed):
    sent_by_the_sweeper(site, hours=23)
    assert Job.objects.exists()

    sent_by_the_sweeper(site, hours=2)
    assert not Job.objects.exists()


def test_anonymising_a_player_stops_an_import_that_would_bring_the_name_back(
    club, asked, monkeypatch
):
    (ada,) = add_players(club, [PlayerDetails("Ada Okafor")], by=SYSTEM)
    before_the_import(monkeypatch, lambda: anonymise_player(ada, by=SYSTEM))

    run_job(asked.pk)

    assert not Job.objects.exists()
    assert [player.name for player in club.players.all()] == [f"Former player {ada.pk}"]
