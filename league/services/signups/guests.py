"""The players that sign-ups stand for. A typed name is a new guest, whoever else has that name."""

from collections.abc import Iterable

from league.models import Player, Signup, SignupPlayer
from league.queries.people.relations import relations_to
from league.services.players import has_history, new_player


def players_for(signup: Signup) -> list[Player]:
    """One for each name. The caller holds the tournament's lock."""
    players = {link.index: link.player for link in signup.links.select_related("player")}
    for index in range(len(signup.names)):
        if index not in players:
            players[index] = new_guest(signup, index)
            SignupPlayer.objects.create(signup=signup, index=index, player=players[index])
    return [players[index] for index in sorted(players)]


def new_guest(signup: Signup, index: int) -> Player:
    """The address stays with the sign-up, and is erased with it."""
    guest = new_player(signup.tournament.club, name=signup.names[index], is_guest=True)
    guest.is_from_signup = True
    guest.save()
    return guest


def release_guests(signup: Signup) -> None:
    """For a sign-up that no longer has an entry."""
    links = signup.links.filter(player__is_from_signup=True)
    guests = [link.player for link in links.select_related("player")]
    links.delete()
    drop_idle_guests(guests)


def drop_idle_guests(players: Iterable[Player]) -> None:
    """Those of whom the club knows nothing but that they once signed up."""
    for player in players:
        is_untouched = player.is_from_signup and player.is_guest
        if not is_untouched or player.email or player.external_id or player.user_id:
            continue
        is_used = any(relation.rows(player).exists() for relation in relations_to(Player))
        if not is_used and not has_history(player):
            player.delete()
