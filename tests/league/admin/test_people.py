from league.models import RatingList
from tests.support.history import named, played


def act(client, model, action, *chosen):
    data = {"action": action, "_selected_action": [each.pk for each in chosen]}
    return client.post(f"/admin/league/{model}/", data, follow=True)


def test_an_organiser_sees_and_rebuilds_only_their_own_ratings(client, club, organiser, outsider):
    played(club, "Ada 1, Bo 0")
    played(outsider.memberships.get().club, "Rival 1, Other 0")
    client.force_login(organiser)

    listed = client.get("/admin/league/rating/").text
    act(client, "ratinglist", "rebuild", *RatingList.objects.all())

    assert "1553" in listed
    assert "Rival" not in listed
    assert (
        "1553" in client.get(f"/admin/league/rating/{named('Ada').ratings.get().pk}/change/").text
    )
    assert [each.club for each in RatingList.objects.filter(is_outdated=True)] == [club]


def test_the_actions_on_players_ask_before_anything_final(client, club, organiser):
    played(club, "Ada 1, Bo 0", "Cy 1, Bo 0")
    ada, cy = named("Ada"), named("Cy")
    client.force_login(organiser)

    assert "1 match moves" in act(client, "player", "merge", ada, cy).text
    assert "Choose two players" in act(client, "player", "merge", ada).text
    assert "Anonymise Ada" in act(client, "player", "forget", ada).text
    assert act(client, "player", "export", ada).json()["player"]["name"] == "Ada"
    act(client, "player", "retire", cy)
    assert dict(club.players.values_list("name", "is_retired")) == {"Ada": 0, "Bo": 0, "Cy": 1}
