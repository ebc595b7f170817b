"""Plays every game, and keeps a player's page at each kind of turn."""

import json
import random
from datetime import timedelta
from unittest.mock import patch

from django.db import transaction
from django.test import Client
from django.utils import timezone

from league.models import Membership, Player, Role, User
from league.queries.access import SYSTEM
from league.queries.games import installed_games, ruleset
from league.queries.online import play_view
from league.services.clubs import create_club
from league.services.online.friendlies import start_friendly
from league.services.online.moves import make_move
from tests.browser.fit import LANGUAGES
from tests.support.online import sit_down

LONG_NAMES = (
    "Wilhelmina van den Broek-Vanderhoeven",
    "María de los Ángeles Fernández-Villaverde",
    "Maximiliaan van Nieuwenhuizen",
    "Francisco Javier Rodríguez de la Fuente",
    "Annemarie Schimmelpenninck",
    "Inmaculada Concepción Etxeberria",
)
# Options and numbers of sides that bring other kinds of turn, or lay a board out in another way.
# Any other game is played with its defaults, by as many as it takes.
TABLES = {
    "domino": [({}, 2), ({}, 4), ({"partners": True}, 2)],
    "kerno": [({"steal": True, "overbid": "cards"}, 2)],
    "roll-six-again-2": [({}, 2)],
}
MOVES = 70


@transaction.atomic
def prepare():
    """Prints {game: {kind of turn: {language: HTML}}}"""
    club = create_club("De Dubbele Zes", owner=None, by=SYSTEM)
    players = [_member(club, number, name) for number, name in enumerate(LONG_NAMES)]
    pages = {}
    for game in installed_games():
        for options, sides in TABLES.get(game.key, [({}, None)]) if game.play else ():
            table = ruleset(game.key, options).table_rules
            seated = players[: (sides or table.sides[-1]) * table.seats_per_side]
            seating = f"{len(seated)} in {len(seated) // table.seats_per_side} sides"
            for kind, page in _play(club, game.key, options, seated).items():
                pages.setdefault(game.key, {})[f"{seating}: {kind}"] = page
    print(json.dumps(pages))


def _member(club, number, name):
    user = User.objects.create(email=f"player{number}@example.org", name=name)
    Membership.objects.create(club=club, user=user, role=Role.MEMBER)
    return Player.objects.create(club=club, name=name, user=user)


def _play(club, game, options, seated):
    host, *others = seated
    with patch("league.services.online.starting.new_seed", return_value="06" * 32):
        opponents = [each.pk for each in others]
        match = sit_down(
            start_friendly(club, game, opponents=opponents, options=options, by=host.user)
        )
    pages, lots, now = {}, random.Random(6), timezone.now()
    shown = play_view(match, host.user)
    for number in range(MOVES):
        if not shown.to_move:
            break
        user = seated[shown.to_move[0]].user
        # Some moves are refused when they follow each other too fast.
        with patch.object(timezone, "now", return_value=now + timedelta(seconds=2 * number)):
            shown = shown if shown.legal_moves else play_view(match, user)
            if (kind := _kind_of_turn(shown)) not in pages:
                pages[kind] = _page(match, user)
            move = _any_move(shown.legal_moves, lots)
            shown = make_move(match, seq=shown.seq, move=move, by=user)
    return pages


def _kind_of_turn(shown):
    """The moves on offer, and what else takes room: a summary, and the rows of a chain."""
    view = shown.view
    words = sorted({move["type"] for move in shown.legal_moves})
    if view.get("last_hand"):
        words.append("after a hand")
    if "chain" in view:
        words.append(f"{len(view['chain']) // 8 * 8} or more laid")
    return ", ".join(words)


def _any_move(moves, lots):
    """Each type is as likely as any other, or an auction would be nothing but bids."""
    chosen = lots.choice(sorted({move["type"] for move in moves}))
    return lots.choice([move for move in moves if move["type"] == chosen])


def _page(match, user):
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    path = f"/matches/{match.pk}/play/"
    return {each: client.get(path, headers={"Accept-Language": each}).text for each in LANGUAGES}
