"""The evening that test_hall.py visits, made inside its server with `clubnight shell`."""

import json

from django.test import Client

from league.queries.access import SYSTEM
from league.services.accounts import create_token
from league.services.clubs import create_club
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from league.services.site import allow_phones
from tests.support.factories import draw, member_of, new_tournament, play_out


def prepare():
    allow_phones(True, by=SYSTEM)
    club = create_club("The Double Six", by=SYSTEM)
    people = [PlayerDetails(f"Wilhelmina van der Meulen{n:02}") for n in range(40)]
    players = add_players(club, people, by=SYSTEM)

    def started(format, count, **settings):
        tournament = new_tournament(club, format, **settings)
        add_entries(tournament, [EntryDetails([each.pk]) for each in players[:count]], by=SYSTEM)
        return {"id": tournament.pk, "round": draw(tournament).pk}

    table_of_eight = new_tournament(club, "social", rounds=1, table_size=8)
    long_names = [PlayerDetails(f"Wilhelmina Schimmelpenninck{n}") for n in range(8)]
    eight = [EntryDetails([each.pk]) for each in add_players(club, long_names, by=SYSTEM)]
    add_entries(table_of_eight, eight, by=SYSTEM)
    draw(table_of_eight)

    won = new_tournament(club, "round_robin")
    pair = "María del Carmen Azorín Puche & Jan Willem van den Berg-Schimmelpenninck"
    add_entries(
        won, [EntryDetails([each.pk], name=f"{pair} {each.pk}") for each in players[:3]], by=SYSTEM
    )
    play_out(won)

    organiser, client = member_of(club, "organiser"), Client()
    client.force_login(organiser)
    member, phone = member_of(club, "member"), Client()
    phone.force_login(member)
    club.players.filter(pk=players[1].pk).update(user=member)
    evening = {
        "swiss": started("swiss", 40, round_minutes=1),
        "domino": started("social", 18, game="domino", rounds=1, table_size=4),
        "duel": started("swiss", 6, game="domino"),
        "four": started("single_elimination", 4),
        "three": started("round_robin", 3),
        "knockout": started("single_elimination", 40),
        "eight": {"id": table_of_eight.pk},
        "won": {"id": won.pk},
        "session": client.cookies["sessionid"].value,
        "member's session": phone.cookies["sessionid"].value,
        "token": create_token(organiser, by=SYSTEM)[1],
    }
    print(json.dumps(evening))
