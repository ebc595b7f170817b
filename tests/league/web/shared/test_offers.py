from django.contrib.auth.models import AnonymousUser

from league.errors import Conflict
from league.services.changes import rehearsal
from league.web.shared.offers import allows, ask_first, why_not
from tests.support.factories import draw, new_tournament


def test_a_page_learns_from_the_check_whether_and_why_not():
    def check_even(number):
        if number % 2:
            raise Conflict("odd", "That is odd.")

    assert (allows(check_even, 2), allows(check_even, 3)) == (True, False)
    assert why_not(check_even, 3) == "That is odd."


def test_an_answer_holds_only_for_the_effects_that_were_shown(rf, club):
    def ask(effects, **posted):
        request = rf.post("/leave/", posted)
        request.user = AnonymousUser()
        words = {"question": "Leave?", "button": "Leave", "back": "/"}
        page = ask_first(request, club, effects=effects, **words)
        return page and page.content.decode()

    asked = ask(["One forfeit."], player=[1, 2])
    answer = asked.split('name="agreed" value="')[1].split('"')[0]

    assert asked.count('name="player"') == 2
    assert ask(["One forfeit."], agreed=answer) is None
    assert "Something changed" in ask(["Two forfeits."], agreed=answer)
    assert ask([]) is None


def test_a_rehearsal_leaves_nothing_behind(club):
    tournament = new_tournament(club, entries=2)
    version = tournament.version

    with rehearsal(tournament):
        assert draw(tournament).number == 1

    assert (tournament.version, tournament.rounds.count()) == (version, 0)
