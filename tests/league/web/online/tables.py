"""Short ways to an online match in some state."""

from django.urls import reverse

from league.models import Entry
from league.queries.access import SYSTEM
from league.queries.online import play_view
from league.services.entries import EntryDetails, add_entries
from league.services.online.friendlies import start_friendly
from league.services.online.moves import make_move
from league.services.online.starting import check_in
from tests.support.factories import draw, new_tournament, ready_matches
from tests.support.online import sit_down


def online_cup(club, game="domino", options=None, format="single_elimination", stage=(), **online):
    fields = {"mode": "online", "options": options or {}, "online": online}
    return new_tournament(club, format, game=game, fields=fields, **dict(stage))


def called(*people, **how):
    """The first match of a knockout between these people."""
    cup = online_cup(people[0].player.club, **how)
    add_entries(cup, [EntryDetails([each.player.pk]) for each in people], by=SYSTEM)
    draw(cup)
    return ready_matches(cup)[0]


def started(*people, **how):
    match = called(*people, **how)
    for each in people:
        if play_view(match, each.user).seat is not None:
            check_in(match, by=each.user)
    return match


def friendly(first, *others, game="domino", **options):
    opponents = [each if isinstance(each, str) else each.player.pk for each in others]
    how = {"opponents": opponents, "options": options, "settings": {"bot_delay_seconds": 0}}
    return sit_down(start_friendly(first.player.club, game, by=first.user, **how))


def mover_first(match, *people):
    return sorted(people, key=lambda each: not play_view(match, each.user).legal_moves)


def play_on(match, *people, moves=10_000):
    for _move in range(moves):
        views = [(each, play_view(match, each.user)) for each in people]
        able = [(each, view) for each, view in views if view.legal_moves]
        if not able:
            return
        each, view = able[0]
        make_move(match, seq=view.seq, move=view.legal_moves[-1], by=each.user)


def entry_of(person):
    return Entry.objects.get(members__player=person.player)


def page(client, name, *args, **query):
    response = client.get(reverse(name, args=args), query)
    assert response.status_code == 200
    return response.text


def press(client, name, subject, **fields):
    """Sends a form, and returns the page that it leads to."""
    response = client.post(reverse(name, args=[subject.pk]), fields, follow=True)
    assert response.status_code == 200
    return response.text
