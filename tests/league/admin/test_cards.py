import json

from league.models import Player
from tests.support.cards import first_fixture, small_card, squads_at


def test_the_admin_takes_a_card_with_its_checks_and_shows_it(club, client, organiser):
    match = first_fixture(club)
    client.force_login(organiser)
    hands = [line.as_json() for line in small_card(match)]
    home, away = (Player.objects.get(pk=squad[0]) for squad in squads_at(match))

    def save(hands):
        form = {"written": json.dumps({"hands": hands}), "seen_version": match.version}
        form |= {"scoresheets-TOTAL_FORMS": 0, "scoresheets-INITIAL_FORMS": 0}
        return client.post(f"/admin/league/match/{match.pk}/change/", form)

    refused = save([{"players": [[away.pk], []], "winner": 0}, *hands[1:]])
    assert f"Singles 1: {away} is not in the squad" in refused.text
    assert save(hands).status_code == 302

    shown = client.get(f"/admin/league/fixture/{match.pk}/change/").text
    assert f"Singles 1: {home} ✓ – {away}" in shown
