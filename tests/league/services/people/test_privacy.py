import datetime
import json
import re

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps

from league.errors import Conflict, Forbidden
from league.models import AuditEvent, Entry, Membership, Player, Role, Tournament, User
from league.queries.access import SYSTEM
from league.queries.seasons.table import season_table
from league.queries.sessions.planning import coming_sessions, today_at, with_counts
from league.services.audit import audit
from league.services.entries import EntryDetails, add_entries
from league.services.people.privacy import anonymise_player, export_person
from league.services.players import PlayerDetails, add_players
from league.services.results.reporting import issue_pass
from league.services.seasons.seasons import add_adjustment, close_season, create_season
from league.services.sessions.attendance import set_attendance
from league.services.sessions.planning import create_session
from tests.support.api import Api
from tests.support.factories import new_tournament, report, table_of
from tests.support.history import catch_up, named, played, ratings_in
from tests.support.seasons import new_season, new_session

NAME = "Zoë Quirijns"


def everything_stored():
    rows = [row for model in apps.get_models() for row in model._base_manager.values_list()]
    return str([bytes(x) if isinstance(x, memoryview) else x for row in rows for x in row]).lower()


@pytest.fixture
def zoe(club, organiser):
    """Someone who has left a trace wherever a name can be typed."""
    season = create_season(club, name="Winter", by=SYSTEM)
    day = {"date": datetime.date(2024, 1, 4), "season": season, "place": f"At {NAME}'s"}
    session = create_session(club, by=SYSTEM, **day)
    tournament = played(
        club, f"{NAME} 2, Bo 1 / Cy 1, Di 0", name=f"{NAME.upper()} Cup", club_session=session
    )
    user = User.objects.create_user("quirijns@example.org", name="Z. Quirijns")
    EmailAddress.objects.create(user=user, email=user.email)
    Membership.objects.create(club=club, user=user, role=Role.SCORER)
    Player.objects.filter(name=NAME).update(user=user, email="zq@example.org")
    Entry.objects.filter(members__player__name=NAME).update(name="The Quirijnator")
    own, other = tournament.matches.all()
    penalty = {"side": 0, "points": 1, "reason": "Mrs Quirijns was ill"}
    report(own, totals=[3, 1], adjustments=[penalty], reason="Quirijns miscounted", by=user)
    report(other, totals=[2, 0], adjustments=[penalty | {"reason": NAME}], reason=f"{NAME} saw it")
    add_adjustment(season, named(NAME), points=2, reason="Quirijns baked", by=SYSTEM)
    add_adjustment(season, named("Bo"), points=1, reason=f"Drove {NAME} home", by=SYSTEM)
    audit(user, "note.taken", club, about=f"{NAME} <zq@example.org>")
    close_season(season, by=SYSTEM)
    sheet = {"version": own.version + 1, "totals": [4, 1]}
    Api(organiser).put(f"matches/{own.pk}/scoresheet/", sheet, **{"Idempotency-Key": "1"})
    catch_up()
    return named(NAME)


def test_anonymising_leaves_no_trace_and_every_figure(club, zoe, owner):
    def figures():
        tournament = {name: (rank, x) for rank, name, x in table_of(Tournament.objects.get())}
        season = {x.name: (x.rank, x.row.points) for x in season_table(club.seasons.get()).lines}
        return [tournament, season, ratings_in(club)]

    before, account = figures(), zoe.user_id

    anonymise_player(zoe, by=owner)

    stored = everything_stored()
    assert "quirijn" not in stored
    assert "zq@" not in stored
    assert not User.objects.filter(pk=account).exists()
    assert not AuditEvent.objects.filter(detail__user=account).exists()
    alias = f"Former player {zoe.pk}"
    assert figures() == [
        {alias if "Quirijn" in name else name: value for name, value in table.items()}
        for table in before
    ]


def test_an_account_with_another_club_only_leaves_this_one(club, zoe, outsider):
    user, elsewhere = zoe.user, outsider.memberships.get().club
    Membership.objects.create(club=elsewhere, user=user, role=Role.MEMBER)

    anonymise_player(zoe, by=user)

    assert [each.club for each in user.memberships.all()] == [elsewhere]
    assert not club.audit_events.filter(actor=user).exists()
    assert not user.players.exists()


def test_a_name_of_one_word_is_not_taken_out_of_unrelated_text(club):
    tournament = played(club, "May 1, Bo 0", name="May Cup")

    anonymise_player(named("May"), by=SYSTEM)

    assert table_of(tournament)[0][1].startswith("Former player")
    assert tournament.name == "May Cup"


def test_an_anonymised_player_is_no_longer_down_as_coming(club):
    season = new_season(club, absence_points=1)
    past = new_session(season)
    played(club, "Ada 1, Bo 0", club_session=new_session(season, 1))
    played(club, "Cy 1, Bo 0", club_session=past)
    tonight, later = (
        create_session(club, date=today_at(club) + datetime.timedelta(days), by=SYSTEM)
        for days in (0, 7)
    )
    ada = named("Ada")
    for session, status in ((past, "excused"), (tonight, "coming"), (later, "excused")):
        set_attendance(session, ada, status, by=SYSTEM)
    set_attendance(tonight, named("Bo"), "coming", by=SYSTEM)

    anonymise_player(ada, by=SYSTEM)

    assert [each.coming for each in with_counts(coming_sessions(club))] == [1, 0]
    assert list(ada.attendances.values_list("session", "status")) == [(past.pk, "excused")]
    assert season_table(season).line_of(ada.pk).row.points == 2


@pytest.mark.parametrize(
    ("name", "teams", "left"),
    [
        ("Zoltan", ["Zoltans ploeg", "Zoltan's rivals"], ["X ploeg", "X's rivals"]),
        ("May", ["Team May", "May Flowers"], ["Team X", "May Flowers"]),
        ("Jan", ["Jan & Jan Smit", "Team Jan Smit"], ["X & Jan Smit", "Team Jan Smit"]),
        ("Smit", ["Smit United", "The Smit Family"], ["X United", "The Smit Family"]),
        ("Zoë de Wit", ["De Zoe club", "Rood-Wit"], ["De X club", "Rood-Wit"]),
        ("Zoë de Wit", ["Team Zoë", "Team Zoë de Wit"], ["Team X", "Team X (2)"]),
    ],
)
def test_a_name_does_not_survive_in_a_teams_name(club, name, teams, left):
    tournament = new_tournament(club)
    players = add_players(club, [PlayerDetails(x) for x in (name, "Bo", "Jan Smit")], by=SYSTEM)
    details = [EntryDetails([x.pk], team=teams[i // 2]) for i, x in enumerate(players)]
    add_entries(tournament, details, by=SYSTEM)

    for _time in range(2):
        anonymise_player(players[0], by=SYSTEM)

    found = [each.team.replace(players[0].name, "X") for each in tournament.entries.all()]
    assert found == [left[0], *left]


def test_a_name_of_one_word_leaves_other_peoples_notes_and_stored_replies(club, organiser):
    tournament = played(club, "Zoltan 1, Bo 0 / Cy 1, Di 0")
    own, other = tournament.matches.all()
    penalty = {"side": 0, "points": 1, "reason": "Zoltan told them"}
    report(other, totals=[2, 0], adjustments=[penalty], reason="Zoltan saw it")
    issue_pass(tournament, "Zoltan", by=SYSTEM)
    sheet = {
        "version": own.version,
        "totals": [4, 1],
        "adjustments": [penalty | {"reason": "Gout"}],
    }
    Api(organiser).put(f"matches/{own.pk}/scoresheet/", sheet, **{"Idempotency-Key": "1"})
    organiser.memberships.all().delete()

    anonymise_player(named("Zoltan"), by=SYSTEM)

    assert not re.findall("zoltan|gout", everything_stored())


def test_stored_replies_lose_their_external_id_and_keep_everyone_elses(club, organiser):
    people = [{"name": NAME, "external_id": "crm-17"}, {"name": "Bo", "external_id": "crm-18"}]
    Api(organiser).post(f"clubs/{club.slug}/players/", people, **{"Idempotency-Key": "1"})

    anonymise_player(named(NAME), by=SYSTEM)

    assert re.findall(r"crm-\d+", everything_stored()) == ["crm-18"] * 2


def test_ending_a_membership_this_way_takes_an_owner_and_never_the_last(club, organiser, owner):
    played(club, "Ada 1, Bo 0")
    Player.objects.filter(name="Ada").update(user=owner)

    with pytest.raises(Forbidden):
        anonymise_player(named("Ada"), by=organiser)
    with pytest.raises(Conflict, match="needs an owner"):
        anonymise_player(named("Ada"), by=owner)
    anonymise_player(named("Bo"), by=organiser)

    assert named("Ada").user == owner


def test_a_person_gets_their_own_data_and_nobody_elses(zoe, member):
    Player.objects.filter(name="Bo").update(email="bo@example.org")

    content = export_person(zoe, by=zoe.user)

    data = json.loads(content)
    assert (data["player"]["name"], data["account"]["email"]) == (NAME, "quirijns@example.org")
    assert [(x["date"], x["total"], x["place"]) for x in data["matches"]] == [("2024-01-04", 4, 1)]
    assert data["ratings"][0]["history"] == [{"date": "2024-01-04", "rating": 1553}]
    assert [x["reason"] for x in data["records"]["seasonadjustment"]] == ["Quirijns baked"]
    assert "scoresheet.corrected" in [x["action"] for x in data["audit_log"]]
    assert b"bo@example.org" not in content
    with pytest.raises(Forbidden):
        export_person(zoe, by=member)
