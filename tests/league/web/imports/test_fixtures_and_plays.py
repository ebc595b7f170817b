from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Job, Match
from league.queries.access import SYSTEM
from league.services.players import PlayerDetails, add_players
from tests.league.services.imports.test_fixtures import GAMES, LIST, division
from tests.league.services.imports.test_plays import EXPORT
from tests.league.web.imports.test_import_pages import Fields
from tests.support.factories import table_of


def test_fixtures_and_their_games_are_previewed_and_imported(client, club, organiser):
    client.force_login(organiser)
    tournament = division(club, cycles=2)
    path = f"/tournaments/{tournament.pk}/fixtures/import/"

    preview = client.post(path, {"text": LIST, "games": SimpleUploadedFile("g", GAMES.encode())})
    assert "With the line-ups of 3 games" in preview.text
    client.post(path, Fields(preview).values | {"import": "yes"})

    assert table_of(tournament)[0] == (1, "Otters", 6)
    assert Match.objects.exclude(part_of=None).count() == 3
    assert not Job.objects.get().second_upload


def test_a_name_in_an_export_can_be_matched_to_a_member(client, club, organiser):
    client.force_login(organiser)
    add_players(club, [PlayerDetails("Joris Maas")], by=SYSTEM)
    path = f"/clubs/{club.slug}/plays/import/"

    preview = client.post(path, {"file": SimpleUploadedFile("export.json", EXPORT.encode())})
    matched = client.post(path, Fields(preview).values | {"same_Joris": "Joris Maas"})
    client.post(path, Fields(matched).values | {"import": "yes"})

    assert club.players.get(name="Joris Maas").seats.count() == 4
    assert not club.players.filter(name="Joris").exists()
