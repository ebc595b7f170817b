from django.apps import apps

from league.models import ClubGame, Match
from league.queries.access import SYSTEM
from league.services.club_games import create_game
from league.services.people import scrubbing
from tests.support.factories import draw, new_tournament, report


def test_every_column_that_is_named_for_a_game_is_listed():
    models = apps.get_app_config("league").get_models()

    found = {(x, "game") for x in models if any(f.attname == "game" for f in x._meta.fields)}

    assert set(scrubbing.GAME_KEYS) == {*found, (ClubGame, "key")}


def test_a_games_key_is_replaced_only_where_it_is_one(club):
    key = create_game(club, name="Quiz", by=SYSTEM).key
    report(draw(new_tournament(club, "round_robin", 2, game=key)).matches.get(), totals=[2, 1])
    Match.objects.update(imported_as=key)

    scrubbing.replace_game_keys(club, {key: "new"})

    assert list(club.matches.values_list("game", "imported_as")) == [("new", key)]
    assert club.games.get().key == club.tournaments.get().game == "new"
    assert club.rating_lists.get().game == "new"
