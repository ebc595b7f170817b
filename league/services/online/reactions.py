from league.models import Match, Tournament


def match_changed(match: Match) -> None:
    """Inside the transaction that gave one match a new status or sheet."""


def tournament_changed(tournament: Tournament) -> None:
    """At the end of the transaction of every change to a tournament."""
