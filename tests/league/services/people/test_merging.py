import datetime

import pytest

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Entry, Player, Scoresheet, Separation
from league.queries.access import SYSTEM
from league.queries.people.duplicates import suspected_duplicates
from league.queries.people.relations import relations_to
from league.queries.seasons.table import season_table
from league.services.clubs import create_club
from league.services.entries import keep_apart
from league.services.people.merging import RULES, merge_players, preview_merge
from league.services.seasons.seasons import add_adjustment, close_season, create_season
from league.services.sessions.planning import create_session
from tests.support.factories import new_players, report, table_of
from tests.support.history import catch_up, named, played, ratings_in


def merge(keep="Jan Smit", duplicate="Jan Smid", by=SYSTEM):
    return merge_players(named(keep), named(duplicate), by=by)


def test_the_merge_has_a_rule_for_every_relation_to_a_player():
    assert {str(each) for each in relations_to(Player)} == set(RULES)


def test_a_merge_gives_what_one_spelling_would_have_given(club):
    def play(club, spelling):
        first = played(club, "Jan Smit 2, Bo 1", f"{spelling} 5, Cy 1", "Bo 2, Cy 3")
        return first, played(club, f"{spelling} 0, Bo 1")

    tournaments = play(club, "Jan Smid")
    assert len(table_of(tournaments[0])) == 4  # and now it is cached

    preview = merge()
    catch_up()

    expected = play(right := create_club("The Rivals", by=SYSTEM), "Jan Smit")
    assert (preview.matches, preview.tournaments, preview.joined) == (2, 2, [tournaments[0]])
    assert list(map(table_of, tournaments)) == list(map(table_of, expected))
    assert ratings_in(club) == ratings_in(right)
    assert club.players.count() == 3


def test_a_joined_entry_leaves_nothing_pointing_at_the_other(club):
    tournament = played(club, "Jan Smit 2, Bo 1", "Jan Smid 5, Bo 1")
    stays, other, goes = (named(x).entered.get().entry for x in ("Jan Smit", "Bo", "Jan Smid"))
    keep_apart(goes, other, by=SYSTEM)
    keep_apart(goes, stays, by=SYSTEM)

    merge()

    assert set(Entry.objects.all()) == {stays, other}
    assert [{x.first, x.second} for x in Separation.objects.all()] == [{stays, other}]
    assert [x.lineup for x in Scoresheet.objects.all()] == [[[stays.pk], [other.pk]]] * 2
    report(tournament.matches.last(), totals=[0, 1])
    assert [points for *_line, points in table_of(tournament)] == [1, 1]


@pytest.mark.parametrize(
    ("rounds", "reason"),
    [
        (["Jan Smit 2, Jan Smid 1"], "same table in 1 match"),
        (["Jan Smit 2, Bo 1 / Jan Smid 2, Cy 1"], "Both were drawn in round 1 of Winter Cup"),
    ],
)
def test_two_who_played_at_the_same_time_are_refused_with_the_reason(club, rounds, reason):
    tournament = played(club, *rounds)
    before = table_of(tournament)

    assert reason in " ".join(
        preview_merge(named("Jan Smit"), named("Jan Smid"), by=SYSTEM).obstacles
    )
    with pytest.raises(Conflict, match=reason):
        merge()
    assert table_of(tournament) == before


def test_two_pairs_with_different_partners_cannot_become_one_entry(club):
    rounds = ("Jan Smit+Bo 120, Cy+Di 30", "Jan Smid+Ed 120, Cy+Di 30")
    played(
        club,
        *rounds,
        game="domino",
        options={"partners": True, "scoring": "collect", "target": 100},
    )

    with pytest.raises(Conflict, match="different partners"):
        merge()


def test_the_one_who_stays_gains_the_details_that_they_lack(club, member):
    keep, duplicate = new_players(club, 2)
    Player.objects.filter(pk=keep.pk).update(email="keep@example.org", is_guest=True)
    Player.objects.filter(pk=duplicate.pk).update(
        email="b@example.org", external_id="7", user=member
    )

    preview = merge("P1", "P2")

    keep = Player.objects.get()
    assert (keep.email, keep.external_id, keep.user) == ("keep@example.org", "7", member)
    assert not keep.is_guest
    assert "b@example.org is not kept" in " ".join(preview.notes)


def test_two_accounts_are_two_people(club, member, scorer):
    for player, user in zip(new_players(club, 2), (member, scorer), strict=True):
        Player.objects.filter(pk=player.pk).update(user=user)

    with pytest.raises(Conflict, match="Each has an account"):
        merge("P1", "P2")


def test_a_closed_season_adds_up_again(club):
    season = create_season(club, name="Winter", settings={"points_by": "wins"}, by=SYSTEM)
    for day, round_ in enumerate(["Jan Smit 1, Cy 0", "Jan Smid 1, Cy 0", "Bo 1, Cy 0"], start=1):
        date = datetime.date(2024, 1, day)
        played(club, round_, club_session=create_session(club, date=date, season=season, by=SYSTEM))
    add_adjustment(season, named("Jan Smid"), points=-1, reason="Late", by=SYSTEM)
    add_adjustment(season, named("Jan Smit"), points=1, reason="Coffee", by=SYSTEM)
    close_season(season, by=SYSTEM)
    total = sum(line.row.points for line in season_table(season).lines)

    preview = merge()

    lines = season_table(season).lines
    assert "Winter is closed" in preview.notes[0]
    assert [(x.name, x.row.played) for x in lines] == [("Jan Smit", 2), ("Bo", 1), ("Cy", 3)]
    assert sum(line.row.points for line in lines) == total
    assert [str(each) for each in season.champions.all()] == ["Jan Smit"]


def test_someone_who_came_under_either_name_was_there(club):
    keep, duplicate = new_players(club, 2)
    session = create_session(club, date=datetime.date(2024, 1, 4), by=SYSTEM)
    session.attendances.create(player=keep, status="excused")
    session.attendances.create(player=duplicate, status="present")

    merge("P1", "P2")

    assert [(x.player, x.status) for x in session.attendances.all()] == [(keep, "present")]


def test_only_an_organiser_merges_and_only_within_the_club(club, scorer, outsider):
    new_players(club, 2)
    (stranger,) = new_players(outsider.memberships.get().club, 1)
    keep = club.players.first()

    with pytest.raises(Forbidden):
        merge_players(keep, club.players.last(), by=scorer)
    for wrong in (keep, stranger):
        with pytest.raises(InvalidInput):
            merge_players(keep, wrong, by=SYSTEM)


def test_lookalikes_who_shared_a_table_are_not_suggested(club):
    played(club, "Jan Smit 1, Anna Bos 0", "Jan Smid 1, Anne Bos 0", "Anna Bos 1, Anne Bos 0")

    assert [(str(x.first), str(x.second)) for x in suspected_duplicates(club)] == [
        ("Jan Smit", "Jan Smid")
    ]
