"""Rating lists and careers, to show. They are for members: the caller checks."""

import datetime
import heapq
from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Count, ExpressionWrapper, Q, QuerySet
from django.db.models.fields import BooleanField

from league.engine.ratings import MODEL, SETTLED_AFTER, points
from league.models import Club, EntryPlayer, Player, Rating, RatingList, Tournament

BULKY = ("days", "partners", "opponents")


@dataclass(frozen=True)
class SharedRecord:
    """A player's record with or against another."""

    player: Player
    won: int
    drawn: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def rating_lists(club: Club) -> QuerySet[RatingList]:
    """The game with the most players first."""
    lists = club.rating_lists.annotate(size=Count("ratings"))
    return lists.filter(Q(size__gt=0) | Q(is_outdated=True)).order_by("-size", "game")


def rating_lines(rating_list: RatingList) -> list[Rating]:
    """Best first, each with its `rank`, and then the provisional ones. Not the retired."""
    settled = ExpressionWrapper(Q(played__gte=SETTLED_AFTER), BooleanField())
    ratings = rating_list.ratings.filter(player__is_retired=False).select_related("player")
    lines = list(ratings.defer(*BULKY).order_by(settled.desc(), "-mu", "player__sort_name"))
    ranks: dict[int, int] = {}
    for position, rating in enumerate(lines, start=1):
        if not rating.is_provisional:
            rating.rank = ranks.setdefault(rating.points, position)
    return lines


def ratings_of(player: Player) -> QuerySet[Rating]:
    """Their most played game first."""
    return player.ratings.select_related("rating_list").order_by("-played", "rating_list__game")


def history_of(rating: Rating) -> list[tuple[datetime.date, int]]:
    """The rating at the end of each day of play."""
    days = sorted((int(day), mu) for day, mu in rating.days.items())
    return [(datetime.date.fromordinal(day), points(mu)) for day, mu in days]


def best_partners(rating: Rating, most: int | None = None) -> list[SharedRecord]:
    """By share of wins, pulled towards a half so that one lucky match doesn't head the list."""
    won, drawn, _lost = rating.partners
    merits = {
        other: (won.get(other, 0) + drawn.get(other, 0) / 2 + 1) / (played + 2)
        for other, played in _played(rating.partners).items()
    }
    return _meetings(rating.partners, merits, most)


def head_to_head(rating: Rating, most: int | None = None) -> list[SharedRecord]:
    """The most often met first. At a larger table, whoever placed higher of the two has won."""
    return _meetings(rating.opponents, dict(_played(rating.opponents)), most)


def _played(tally: list[dict[str, int]]) -> Counter[str]:
    played: Counter[str] = Counter()
    for outcome in tally:
        played.update(outcome)
    return played


def _meetings(
    tally: list[dict[str, int]], merits: dict[str, float], most: int | None
) -> list[SharedRecord]:
    best = heapq.nlargest(most or len(merits), merits, key=lambda x: (merits[x], -int(x)))
    players = Player.objects.in_bulk(map(int, best))
    return [
        SharedRecord(players[int(other)], *(outcome.get(other, 0) for outcome in tally))
        for other in best
        if int(other) in players  # not one who was merged away since the last rebuild
    ]


def entries_by_rating(tournament: Tournament) -> list[int]:
    """Entries that have a rating, best first: the one they were given, or else the club's."""
    merits = {entry: (points(mu), mu) for entry, mu in _skills(tournament).items()}
    given = tournament.entries.exclude(rating=None).values_list("id", "rating")
    merits |= {entry: (rating or 0, 0.0) for entry, rating in given}
    return sorted(merits, key=merits.__getitem__, reverse=True)


def club_ratings(tournament: Tournament) -> dict[int, int]:
    """For each entry with a rated player: the mean of its players' ratings."""
    return {entry: points(mu) for entry, mu in _skills(tournament).items()}


def _skills(tournament: Tournament) -> dict[int, float]:
    """In the order of the seeds. A partner without a rating counts as a newcomer."""
    ratings = Rating.objects.filter(
        rating_list__club=tournament.club_id, rating_list__game=tournament.game
    )
    skill = dict(ratings.values_list("player_id", "mu"))
    members = EntryPlayer.objects.filter(tournament=tournament).order_by("entry__seed", "entry")
    entries: dict[int, list[int]] = {}
    for entry, player in members.values_list("entry_id", "player_id"):
        entries.setdefault(entry, []).append(player)
    rated = [entry for entry, players in entries.items() if skill.keys() & players]
    return {entry: fmean(skill.get(x, MODEL.mu) for x in entries[entry]) for entry in rated}
