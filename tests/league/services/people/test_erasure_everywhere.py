"""Someone who took part in everything is erased, and then looked for everywhere.

Tables are found in the database and pages in the table of routes, so new ones are searched too.
"""

import re
import subprocess
import zipfile
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.conf import settings
from django.core.mail.backends.locmem import EmailBackend
from django.db import connection

from league.files import read_plays
from league.models import Job, Player
from league.queries.access import SYSTEM
from league.queries.door import line_id
from league.queries.people.relations import relations_to
from league.services import door
from league.services.backups import daily_backup
from league.services.club_games import create_game
from league.services.fixtures.deductions import deduct_points
from league.services.imports import import_plays
from league.services.jobs.asking import preview_upload
from league.services.online import reminders
from league.services.online.remarks import make_remark
from league.services.online.scheduling import propose_time
from league.services.players import PlayerDetails, add_players
from league.services.sessions.solo_scores import record_solo_scores
from league.services.signups.members import enter_myself
from league.services.signups.organising import approve, match_player
from league.services.signups.signing_up import SignupDetails
from league.services.teams.teams import update_team
from tests.access.table import LINES
from tests.access.visitors import Visitors
from tests.support.api import Api
from tests.support.factories import new_tournament, report
from tests.support.history import assert_verified
from tests.support.whole_club import WholeClub

NAME = "Zoë Quirijns"
TRACES = "quirijn|ann@sixes"


class HerClub(WholeClub):
    """She is its `ann`, and her name is also in that of every thing, and in every reason."""

    def __init__(self):
        super().__init__(dress=f"{NAME} ")
        self.club.name = "The Club"
        self.club.save()
        self.member.memberships.exclude(club=self.club).delete()
        self._use_her_surname()
        self._sign_her_up()
        self._log_her_plays()
        make_remark(self.running, "thank_you", by=self.member)
        propose_time(self.lobby, self.tomorrow, by=self.member)
        reminders.remind_of_match(self.lobby.pk)
        for path in (
            f"tournaments/{self.open_cup.pk}/",
            f"teams/{self.team.pk}/",
            f"clubs/{self.slug}/games/{self.game.key}/",
        ):
            Api(self.owner).patch(path, {}, **{"Idempotency-Key": "1"})

    def named(self, word, *, hush=False):
        is_a_person = word.islower()
        return NAME if word == "ann" else word if is_a_person else super().named(word, hush=hush)

    def _use_her_surname(self):
        update_team(self.team, name="Quirijns Rovers", by=SYSTEM)
        deduct_points(self.team_entry, points=1, reason="Quirijns was not registered", by=SYSTEM)
        card = self.played_fixture.match
        card.refresh_from_db()
        hands = [each | {"winner": 1} for each in card.sheet.written["hands"]]
        report(card, hands=hands, reason="Quirijns miscounted")
        report(self.cup_tie, forfeit=[1], reason="Quirijns was kept waiting")

    def _sign_her_up(self):
        match_player(self.waiting_signup, 0, self.ann, by=SYSTEM)
        door.mark(self.open_cup, line_id(self.waiting_signup), has_paid=True, by=SYSTEM)
        other = new_tournament(self.club, fields={"signup": self.open_cup.signup})
        answers = dict.fromkeys(other.signup_settings.questions, "Quirijns eats no meat")
        enter_myself(other, details=SignupDetails(answers=answers), by=self.member)
        approve(other.signups.get(), by=SYSTEM)
        door.mark(other, line_id(other.entries.get()), has_arrived=True, by=SYSTEM)

    def _log_her_plays(self):
        alone = create_game(
            self.club, name=f"{NAME} Patience", fewest_players=1, counters=[NAME], by=SYSTEM
        )
        record_solo_scores(self.night, alone.key, {self.ann.pk: [12]}, by=SYSTEM)
        report(self.night.loose_matches.last(), totals=[13], counters={NAME: [1]})
        log = f"date,game,player 1,score 1,player 2,score 2\n2024-03-24,Catan,{NAME},10,bob,7\n"
        import_plays(self.club, read_plays(log), by=SYSTEM)
        preview_upload(self.club, Job.Kind.PLAYS, self.club.pk, log.encode(), {}, by=self.owner)


def has_a_trace(text):
    return bool(re.search(TRACES, text, re.IGNORECASE))


def columns_with_a_trace():
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            columns = [each[0] for each in cursor.description]
            for row in cursor.fetchall():
                cells = (bytes(x) if isinstance(x, memoryview) else x for x in row)
                found |= {
                    f"{table.removeprefix('league_')}.{column}"
                    for column, cell in zip(columns, cells, strict=True)
                    if has_a_trace(str(cell))
                }
    return found


def files_with_a_trace():
    folder = Path(settings.DATA_FOLDER)
    # Closing a file drops this process's locks on it, which SQLite counts on.
    search = subprocess.run(["grep", "-rilE", TRACES, folder], capture_output=True, check=False)
    found = {Path(each).name for each in search.stdout.decode().splitlines()}
    for path in folder.rglob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            if any(has_a_trace(str(archive.read(name))) for name in archive.namelist()):
                found.add(path.name)
    return found


def pages_of(site, like=""):
    """Each page, download and answer of the API, for the highest role that may have it."""
    reads = [x for x in LINES if x.method == "GET" and x.allowed and re.search(like, x.path)]
    # One that writes to the audit log empties the cache, so those come last, and only once.
    reads = [x for x in reads if x.verb == "GET"] + [
        x for x in reads if x.verb != "GET" and not like
    ]
    return {line.path: site.follow(line, line.allowed[-1]) for line in reads}


def leave_her_name_in_free_pages(club):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete=OFF")  # as SQLite is built on most systems
        added = add_players(club, [PlayerDetails(f"{NAME} {n}") for n in range(300)], by=SYSTEM)
        club.players.filter(pk__in=[each.pk for each in added]).delete()
        cursor.execute("PRAGMA wal_checkpoint")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_erased_name_is_in_no_table_file_or_page(monkeypatch):
    monkeypatch.setattr(EmailBackend, "open", Mock(side_effect=OSError))  # so mail waits
    whole = HerClub()
    site = Visitors(whole)
    not_hers = {str(each) for each in relations_to(Player) if not each.rows(whole.ann).exists()}
    assert not_hers == {"Invitation.player"}  # which is for someone without an account
    hard_to_reach = {"job.upload", "outgoingmail.body", "idempotencykey.reply", "signup.names"}
    assert columns_with_a_trace() > hard_to_reach
    cached = pages_of(site, like="standings|prizes|table.csv")
    assert sum(has_a_trace(each.text) for each in cached.values()) > 5
    if connection.vendor == "sqlite":
        leave_her_name_in_free_pages(whole.club)
        database = Path(connection.settings_dict["NAME"]).name
        assert files_with_a_trace() >= {database, f"{database}-wal"}

    Api(whole.owner).post(f"players/{whole.ann.pk}/anonymise/", status=200)

    assert columns_with_a_trace() == set()
    daily_backup()  # earlier ones keep what they hold
    assert files_with_a_trace() == set()
    whole.game.refresh_from_db()
    site.blanks["game_key"] = whole.game.key
    pages = pages_of(site)
    assert [path for path, each in pages.items() if has_a_trace(each.text)] == []
    assert {path: each.error for path, each in pages.items() if each.status >= 500} == {}
    assert sum(each.status == 200 for each in pages.values()) > 0.8 * len(pages)
    assert_verified()
