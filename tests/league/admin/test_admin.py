import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.admin.site import site
from league.models import AuditEvent, Entry, Match, Player, Rating, RatingList, Round, Tournament
from league.queries.matches import fresh_match
from league.services.tournaments import update_tournament
from tests.league.web.tournaments.reading import Page
from tests.support.factories import (
    draw,
    new_players,
    new_tournament,
    ready_matches,
    report,
    table_of,
)


@pytest.fixture
def admin(client, organiser):
    client.force_login(organiser)
    return client


def url(model, view="changelist", *args):
    return reverse(f"admin:league_{model._meta.model_name}_{view}", args=args)


def act(admin, action, *chosen):
    data = {"action": action, "_selected_action": [each.pk for each in chosen]}
    return admin.post(url(type(chosen[0])), data, follow=True).text


def no_rows(*prefixes):
    return {f"{prefix}-{count}_FORMS": 0 for prefix in prefixes for count in ("TOTAL", "INITIAL")}


def test_it_is_for_organisers(client, scorer):
    assert "/accounts/login/" in client.get("/admin/", follow=True).redirect_chain[-1][0]

    client.force_login(scorer)

    assert client.get("/admin/", follow=True).status_code == 403


def test_the_index_groups_every_record_and_starts_with_tournaments(admin):
    groups = admin.get("/admin/").context["app_list"]

    assert [each["name"] for each in groups] == ["Tournaments", "Seasons", "Team leagues", "Club"]
    assert groups[0]["app_url"] == groups[0]["models"][0]["admin_url"] == url(Tournament)
    assert sum(len(each["models"]) for each in groups) == len(site._registry)


def test_an_entry_is_withdrawn_and_brought_back_from_its_own_form(admin, club):
    entry = new_tournament(club, "swiss", 4).entries.first()

    for button, status in (("Withdraw", "withdrawn"), ("Bring back", "active")):
        Page(admin, admin.get(url(Entry, "change", entry.pk))).press(button)
        entry.refresh_from_db()
        assert entry.status == status


def test_a_list_and_its_filter_give_a_game_its_name(admin, club):
    new_tournament(club, "swiss", 2, game="points")

    assert admin.get(url(Tournament)).text.count(">Any game, by points<") == 2


def test_the_ratings_filter_offers_no_game_of_another_club(admin, club, outsider):
    for game in ("_9-secret", "_9-hidden"):
        RatingList.objects.create(club=outsider.memberships.get().club, game=game)

    assert "_9-secret" not in admin.get(url(Rating)).text


def test_an_organiser_sees_only_their_own_clubs(admin, club, outsider):
    ours = new_tournament(club, "swiss", 2)
    theirs = new_tournament(outsider.memberships.get().club, "swiss", 2, fields={"name": "Secret"})
    draw(ours)
    hidden = draw(theirs).matches.get()

    for model, model_admin in site._registry.items():
        pages = [admin.get(url(model)), admin.get(url(model) + "?q=P")]
        if model_admin.has_add_permission(pages[0].wsgi_request):
            pages.append(admin.get(url(model, "add")))
        if own := model_admin.get_queryset(pages[0].wsgi_request).first():
            pages.append(admin.get(url(model, "change", own.pk)))
        for page in pages:
            assert page.status_code == 200
            assert "Secret" not in page.text
            assert "Rivals" not in page.text
    assert admin.get(url(Match, "change", hidden.pk)).status_code == 302
    act(admin, "take_back", hidden.round)
    assert theirs.rounds.exists()


def test_a_tournament_is_made_entered_drawn_and_scored(admin, club, organiser):
    stage = {"stages-TOTAL_FORMS": 1, "stages-0-format": "round_robin", "stages-0-settings": "{}"}
    details = {
        "club": club.pk,
        "name": "Cup",
        "game": "domino",
        "mode": "table",
        "visibility": "public",
    }
    admin.post(url(Tournament, "add"), details | no_rows("stages", "rounds", "entries") | stage)
    cup = Tournament.objects.get()
    for player in new_players(club, 2):
        admin.post(url(Entry, "add"), {"tournament": cup.pk, "players": [player.pk]})

    act(admin, "draw", cup)
    act(admin, "publish", Round.objects.get())
    (match,) = ready_matches(cup)
    sheet = {"written": '{"totals": [58, 100]}', "seen_version": match.version}
    admin.post(url(Match, "change", match.pk), sheet | no_rows("scoresheets"))

    assert table_of(cup) == [(1, "P1", 1), (2, "P2", 0)]
    assert AuditEvent.objects.get(action="scoresheet.confirmed").actor == organiser


def test_a_refusal_shows_on_the_form_with_what_was_typed(admin, club):
    match = draw(new_tournament(club, "swiss", 2, game="domino")).matches.get()
    sheet = {"do": "totals", "totals-0": 10, "totals-1": 58, "version": match.version}

    page = admin.post(url(Match, "change", match.pk), sheet).text

    assert 'value="58"' in page
    assert "Nobody reached 100" in page
    assert fresh_match(match.pk).sheet is None


def test_a_stale_form_does_not_overwrite_a_newer_result(admin, club):
    match = draw(new_tournament(club, "swiss", 2)).matches.get()
    report(match, totals=[1, 0])
    sheet = {"written": '{"totals": [0, 1]}', "seen_version": match.version}

    page = admin.post(url(Match, "change", match.pk), sheet | no_rows("scoresheets")).text

    assert "Someone else wrote on this sheet first" in page
    assert fresh_match(match.pk).sheet.totals == [1, 0]


def test_an_action_confirms_what_it_can_and_says_why_not_for_the_rest(admin, club, member):
    tournament = new_tournament(club, "swiss", 4)
    draw(tournament)
    reported, unplayed = ready_matches(tournament)
    Player.objects.filter(pk=reported.playing_sides[0].player_ids[0]).update(user=member)
    report(reported, totals=[1, 0], by=member)

    page = act(admin, "confirm", reported, unplayed)

    assert fresh_match(reported.pk).status == "finished"
    assert "Round 1, table 2: This match has no result waiting." in page


def test_a_player_with_results_is_not_deleted(admin, club):
    draw(new_tournament(club, "swiss", 2))
    player = club.players.first()

    page = admin.post(url(Player, "delete", player.pk), {"post": "yes"}, follow=True).text

    assert "retire them instead" in page
    assert club.players.count() == 2


@pytest.mark.slow
def test_no_screen_makes_more_queries_with_200_entries_than_with_20(admin, club):
    def queries(entries):
        tournament = new_tournament(club, "swiss", entries)
        round_ = draw(tournament)
        paths = [url(model) for model in (Player, Entry, Match, Tournament, Round)]
        paths += [url(Tournament, "change", tournament.pk), url(Round, "change", round_.pk)]
        counts = []
        for path in paths:
            with CaptureQueriesContext(connection) as captured:
                assert admin.get(path).status_code == 200
            counts.append(len(captured))
        return counts

    few, many = queries(20), queries(200)

    assert all(large <= small for small, large in zip(few, many, strict=True)), (few, many)


def test_the_audit_log_names_kinds_and_fields_in_the_readers_language(admin, club, organiser):
    update_tournament(new_tournament(club, entries=2), name="Copa", by=organiser)

    def read(*where):
        return admin.get(url(AuditEvent, *where), headers={"Accept-Language": "es"}).text

    changed, added = (
        AuditEvent.objects.get(action=x).pk for x in ("tournament.changed", "entries.added")
    )
    assert '"field-kind">Torneo<' in read()
    assert 'subject_type=tournament">Torneo<' in read()
    assert "Qué cambió: Nombre" in read("change", changed)
    assert "Participantes: " in read("change", added)
