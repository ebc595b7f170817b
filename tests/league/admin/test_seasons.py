from league.models import Season
from tests.support.seasons import in_words, loose, named


def test_a_season_is_run_from_the_admin(client, club, organiser):
    client.force_login(organiser)

    def add(model, inline="none", **values):
        management = {f"{inline}-TOTAL_FORMS": 0, f"{inline}-INITIAL_FORMS": 0}
        response = client.post(f"/admin/league/{model}/add/", values | management)
        assert response.status_code == 302, response.context["errors"]
        assert client.get(response.url).status_code == 200

    add("season", "sessions", club=club.pk, name="Winter", settings='{"absence_points": 2}')
    season = Season.objects.get()
    when = {"date": "2025-09-04", "minutes": 180, "repeat": "weekly", "until": "2025-09-11"}
    add("clubsession", "tournaments", club=club.pk, season=season.pk, **when)
    first, second = season.sessions.all()
    loose(first, Ada=1, Bram=0)
    loose(second, Ada=0, Cleo=1)
    bram = named(club, "Bram").pk
    add("attendance", session=second.pk, player=bram, status="excused")
    add(
        "seasonadjustment", season=season.pk, player=bram, points=1, reason="Tea", date="2025-09-04"
    )
    client.post("/admin/league/season/", {"action": "close", "_selected_action": season.pk})

    assert in_words(season) == "1 Bram 3, 2 Ada 1, 2 Cleo 1"
    assert b"Bram" in client.get(f"/admin/league/season/{season.pk}/change/").content
