import pytest

from league.errors import InvalidInput
from league.models import Role
from league.queries.access import SYSTEM
from league.services.entries import classify_entries, update_entry
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.factories import draw, member_of, new_tournament, play_out


@pytest.fixture
def cup(club):
    return new_tournament(club, "round_robin", 4)


def stored(tournament):
    return list(tournament.entries.values_list("categories", "rating"))


def test_a_category_has_one_spelling_and_its_own_standings_everywhere(cup, organiser):
    second = cup.entries.get(seed=2).pk
    typed = {f"categories-{second}": "Over 60 & fit, Women", f"rating-{second}": "1500"}
    form = visit(organiser, "categories", cup.pk)
    form.press("Save", typed | {"common": "over  60 & FIT"}, tick=["P2", "P4"])
    both = ["Over 60 & fit", "Women"]
    assert stored(cup) == [([], None), (both, 1500), ([], None), (both[:1], None)]
    play_out(cup)

    for name in ("print-standings", "standings"):
        page = visit(None, name, cup.pk).follow("Over 60 & fit")
        assert [row.split()[:2] for row in page.rows()] == [["1", "P2"], ["2", "P4"]]
    link = next(each for each in page.main.all("a") if each.text == "Standings: CSV")
    lines = page.client.get(link.attrs["href"]).content.decode().splitlines()
    assert lines[1].startswith(f'1,{second},P2,"Over 60 & fit, Women",3')
    assert len(lines) == 3
    (line,) = Api().get(f"tournaments/{cup.pk}/standings/?category=women")["results"]
    assert (line["rank"], line["name"], line["categories"]) == (1, "P2", both)
    Api().get(f"tournaments/{cup.pk}/standings/?category=men", status=400)


def test_one_bad_rating_saves_nothing_and_names_its_entry(cup, organiser):
    first, second, *_rest = cup.entries.values_list("pk", flat=True)
    typed = {f"categories-{first}": "Women", f"rating-{second}": "high"}

    page = visit(organiser, "categories", cup.pk).press("Save", typed)

    assert "P2: " in page.text
    assert page.value(f"categories-{first}") == ["Women"]
    assert stored(cup) == [([], None)] * 4


@pytest.mark.parametrize(
    "change",
    [
        {"categories": "Women"},
        {"categories": [1]},
        {"categories": ["x" * 121]},
        {"categories": list("abcdefghijk")},
        {"rating": -1},
        {"rating": 100_001},
        {"seed": 1},
    ],
)
def test_what_is_out_of_bounds_is_refused(cup, change):
    with pytest.raises(InvalidInput) as refusal:
        classify_entries(cup, {cup.entries.first().pk: change}, by=SYSTEM)

    assert refusal.value.problems[0].path == (0, *change)


def test_a_tournament_has_at_most_fifty(club):
    cup = new_tournament(club, entries=6)
    many = {x.pk: {"categories": [f"{x.pk}-{n}" for n in range(9)]} for x in cup.entries.all()}

    with pytest.raises(InvalidInput, match="at most 50"):
        classify_entries(cup, many, by=SYSTEM)


def test_a_draft_outlives_a_new_category(cup):
    draft = draw(cup, publish=False)

    update_entry(cup.entries.first(), categories=["Women"], rating=9, has_paid=True, by=SYSTEM)

    draft.refresh_from_db()
    assert not draft.is_outdated


def test_only_scorers_and_above_see_the_marks_at_the_door(cup, organiser):
    path = f"entries/{cup.entries.first().pk}/"
    Api(organiser).patch(path, {"categories": ["Women"], "rating": 1500, "has_paid": True})

    for reader in (None, member_of(cup.club, Role.MEMBER)):
        (listed, *_rest) = Api(reader).get(f"tournaments/{cup.pk}/entries/")["results"]
        assert listed == Api(reader).get(path)
        assert (listed["categories"], listed["rating"]) == (["Women"], 1500)
        assert not {"has_paid", "has_arrived"} & set(listed)
    assert Api(member_of(cup.club, Role.SCORER)).get(path)["has_paid"] is True
