import pytest

from league.models import ClubRuleBook
from league.queries.access import SYSTEM
from league.services.rulebooks.saving import save_rule_book
from tests.league.web.tournaments.reading import visit
from tests.support.factories import new_tournament


def test_a_set_up_is_saved_replaced_and_removed(club, organiser):
    first, second = new_tournament(club, rounds=5), new_tournament(club, "round_robin")

    visit(organiser, "rules", first.pk).press("Save", {"name": "Tuesdays"})
    book = ClubRuleBook.objects.get()
    assert book.setup["stages"] == [{"format": "swiss", "settings": {"rounds": 5}}]

    page = visit(organiser, "rules", second.pk).press("Replace it", {"replaces": book.pk})
    listed = page.follow("The club's rule books")
    assert "Tuesdays Any game, by points · highest total wins · Round robin" in listed.text

    listed.press("Delete")
    assert not ClubRuleBook.objects.exists()
    assert [each.stages.get().format for each in (first, second)] == ["swiss", "round_robin"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("button", "name", "message"),
    [
        ("Save", "tuesdays", "already has a rule book called tuesdays"),
        ("Save", "", "cannot be blank"),
        ("Replace it", "Other", "required"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(club, organiser, button, name, message):
    save_rule_book(new_tournament(club), "Tuesdays", by=SYSTEM)
    page = visit(organiser, "rules", new_tournament(club, "social").pk)

    page = page.press(button, {"name": name})

    assert message in page.texts(cls="invalid")[0]
    assert page.value("name") == [name]
    assert ClubRuleBook.objects.get().setup["stages"][0]["format"] == "swiss"


@pytest.mark.slow
def test_a_rule_book_whose_game_has_gone_is_listed_but_not_offered(club, organiser):
    book = save_rule_book(new_tournament(club), "Tuesdays", by=SYSTEM)
    ClubRuleBook.objects.update(setup=book.setup | {"game": "gone"})

    assert "It can't be used now." in visit(organiser, "rulebooks", club.slug).text
    assert "Tuesdays" not in visit(organiser, "tournament-new", club.slug).text
