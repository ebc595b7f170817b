from league.models import HallRules
from league.queries.access import SYSTEM
from league.queries.progress import draws_next_round
from league.queries.results.writers import valid_passes
from league.services.results.reporting import issue_pass
from tests.support.factories import new_tournament

RULES = "/admin/league/hallrules/"
PASSES = "/admin/league/scorerpass/"


def test_an_organiser_sets_and_changes_the_rules(club, organiser, client):
    tournament = new_tournament(club)
    client.force_login(organiser)

    client.post(f"{RULES}add/", {"tournament": tournament.pk, "reporting": "agreed"})
    changes = {"reporting": "agreed", "auto_draw": "on"}
    client.post(f"{RULES}{HallRules.objects.get().pk}/change/", changes)

    assert draws_next_round(tournament)


def test_only_the_clubs_own_organiser_takes_back_a_pass(club, organiser, outsider, client):
    issued = issue_pass(new_tournament(club), by=SYSTEM)

    for user, left in [(outsider, 1), (organiser, 0)]:
        client.force_login(user)
        client.post(PASSES, {"action": "revoke", "_selected_action": issued.pk})
        assert valid_passes().count() == left
