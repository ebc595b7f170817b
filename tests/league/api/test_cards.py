import pytest

from league.models import Player
from tests.support.api import Api
from tests.support.cards import AWAY, HOME, first_fixture, squads_at
from tests.support.factories import member_of


@pytest.fixture
def match(club):
    return first_fixture(club, forfeit_score=[3, 0])


def signed_in_captain(match, side):
    user = member_of(match.club, "member")
    Player.objects.filter(pk=squads_at(match)[side][0]).update(user=user)
    return Api(user)


def test_captains_report_and_agree_and_a_visitor_then_sees_the_card(match):
    home, away = squads_at(match)
    path = f"fixtures/{match.pk}/"
    games = [
        {"home": home[:1], "away": away[:1], "score": [3, 7]},
        {"home": home[1:2], "away": away[1:2], "winner": "home"},
        {"home": home[:2]},
    ]
    body = {"version": match.version, "games": games, "short": ["away"]}

    sent = signed_in_captain(match, HOME).put(f"{path}card/", body)
    assert (sent["status"], Api().get(f"{path}card/")["score"]) == ("reported", None)
    agreement = {"version": sent["version"], "revision": sent["revision"]}
    done = signed_in_captain(match, AWAY).post(f"{path}agree/", agreement, status=200)

    assert (done["score"], len(done["matches"])) == ([2, 1], 3)
    shown = Api().get(f"{path}card/")["games"]
    assert [(each["name"], each["winner"], each["forfeit"]) for each in shown] == [
        ("Singles 1", "away", False),
        ("Singles 2", "home", False),
        ("Doubles", "home", True),
    ]


def test_a_card_as_it_is_shown_can_be_sent_back(match, scorer):
    api, path = Api(scorer), f"fixtures/{match.pk}/card/"
    blank = api.get(path)
    games = [each | {"winner": "away"} for each in blank["games"]]

    assert api.put(path, {"version": blank["version"], "games": games})["score"] == [0, 3]


def test_a_problem_leads_to_its_game(match, scorer):
    games = [{"winner": "home"}, {"winner": "home", "score": [0, 1]}, {"winner": "home"}]
    body = {"version": match.version, "games": games}

    refused = Api(scorer).put(f"fixtures/{match.pk}/card/", body, status=400)

    assert "games" in str(refused["errors"])
    assert "Singles 2: 0–1 is a win for" in str(refused["errors"])


def test_a_walkover_has_the_set_score(match, scorer):
    body = {"version": match.version, "absent": ["home"]}

    done = Api(scorer).post(f"fixtures/{match.pk}/walkover/", body, status=200)

    assert (done["score"], done["forfeited"]) == ([0, 3], [0])
