import pytest

from gameplugins.contract import RuleBook
from gameplugins.registry import registry
from league.queries.games import installed_games
from tests.support.api import Api
from tests.support.factories import new_tournament


def test_every_rule_book_makes_a_tournament_and_every_game_has_one(club, organiser):
    api, books = Api(organiser), Api().get("rulebooks/")["results"]

    for book in books:
        made = api.post(f"clubs/{club.slug}/tournaments/", book["tournament"] | {"name": "Cup"})
        assert made["options"] == book["tournament"]["options"]

    games = installed_games()
    assert {book["tournament"]["game"] for book in books} == {game.key for game in games}
    assert len({book["key"] for book in books}) == sum(len(x.rule_books) or 1 for x in games)


SOUND = RuleBook(
    "cup", "Cup", {"target": 9}, [{"format": "round_robin", "settings": {"cycles": 2}}]
)
FAULTY = [
    RuleBook("options", "Bad", {"target": -1}),
    RuleBook("format", "Bad", stages=[{"format": "bingo"}]),
    RuleBook("stage", "Bad", stages=["swiss"]),
    RuleBook("name", None),
    RuleBook("A key/", "Bad"),
    "no rule book",
]


@pytest.mark.parametrize(
    ("books", "keys"), [([*FAULTY, SOUND], ["points.cup"]), (FAULTY, ["points"]), (7, ["points"])]
)
def test_a_faulty_rule_book_costs_only_itself(db, monkeypatch, books, keys):
    monkeypatch.setattr(type(registry().get("points")), "rule_books", books)

    listed = [book["key"] for book in Api().get("rulebooks/")["results"]]

    assert [key for key in listed if key.startswith("points")] == keys
    assert "domino.penalty-100" in listed


def test_a_club_saves_replaces_and_removes_its_own(club, organiser):
    api, at = Api(organiser), f"clubs/{club.slug}/"
    online = {"mode": "online", "online": {"turn_seconds": 30}}
    first, second = (
        new_tournament(club),
        new_tournament(club, game="kerno", fields=online, rounds=2),
    )

    book = api.post(f"{at}rulebooks/", {"name": "Ours", "from_tournament": first.pk})
    path = f"rulebooks/{book['id']}/"
    api.patch(path, {"from_tournament": second.pk})

    (book,) = api.get(f"{at}rulebooks/")["results"]
    made = api.post(f"{at}tournaments/", book["tournament"] | {"name": "Again"})
    assert (book["name"], made["game"], made["turn_seconds"]) == ("Ours", "kerno", 30)
    rules = [api.get(f"tournaments/{pk}/rules/") for pk in (second.pk, made["id"])]
    assert rules[0] == rules[1]
    assert "There are 2 rounds." in rules[0]["sections"][1]["sentences"]

    api.delete(path)
    api.get(path, status=404)
