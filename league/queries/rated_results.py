"""The results that count for ratings, in order of play, and careers as they are stored."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, QuerySet, TextField
from django.db.models.functions import Cast

from league.engine.ratings import ANONYMOUS, MODEL, Career, Moment, RatedResult, Tally
from league.models import Club, HostEvent, Match, Mode, Move, PlayState, Rating, Round, Seat

PLAIN_FIELDS = ("played", "won", "drawn", "form", "run", "best_run", "peak")
CAREER_FIELDS = ("mu", "sigma", *PLAIN_FIELDS, "latest", "days", "partners", "opponents")


def finished_matches(club_id: int, game: str) -> QuerySet[Match]:
    return Match.objects.filter(club_id=club_id, game=game, status=Match.Status.FINISHED)


def results_of(club: Club, matches: QuerySet[Match]) -> Iterator[RatedResult]:
    """Leaves out matches with a bot, sides that forfeited, and any with one side or no winner.

    A side that resigned stays in, or resigning would be a way to keep one's rating.
    """
    # There are few different ones, so each is parsed once.
    parsed = cache(json.loads)
    rows = matches.order_by().values_list(
        "id",
        "round_id",
        "played_at",
        "club_session__date",
        Cast("sheet__places", TextField()),
        Cast("sheet__forfeited", TextField()),
        Cast("sheet__resigned", TextField()),
    )
    order = _OrderOfPlay(club, matches)
    found = sorted((order.moment(*row[:4]), *row[4:]) for row in rows.iterator())
    seated = _seated(matches)
    for moment, places_text, forfeited_text, resigned_text in found:
        sides, places = seated.get(moment[-1]), parsed(places_text)
        if not sides or min(places) > 1:
            continue
        if len(sides) != len(places) or forfeited_text != "[]":
            forfeited = {*parsed(forfeited_text)} - {*parsed(resigned_text)}
            sides = {index: side for index, side in sides.items() if index not in forfeited}
            places = [places[index] for index in sides]
        if len(sides) > 1:
            yield RatedResult(moment, tuple(sides.values()), places)


class _OrderOfPlay:
    """By day, then by round as called to the tables: the order of typing makes no difference.

    A result from real tables that is typed in after its club session counts on the session's day.
    """

    def __init__(self, club: Club, matches: QuerySet[Match]) -> None:
        self.zone = ZoneInfo(club.time_zone)
        rounds = Round.objects.filter(pk__in=matches.values("round")).order_by()
        self.rounds = {
            pk: (called.timestamp() if called else 0, number, date if mode == Mode.TABLE else None)
            for pk, called, number, date, mode in rounds.values_list(
                "id", "published_at", "number", "tournament__club_session__date", "tournament__mode"
            )
        }

    def moment(self, match: int, round_: int | None, played_at: datetime, date: Any) -> Moment:
        confirmed, day = played_at.timestamp(), played_at.astimezone(self.zone).toordinal()
        called, number, date = self.rounds.get(round_ or 0) or (confirmed, 0, date)
        return min(day, date.toordinal()) if date else day, called, number, confirmed, match


def _seated(matches: QuerySet[Match]) -> dict[int, dict[int, tuple[int, ...]]]:
    """The players by match and side, but for matches with a bot."""
    seats = Seat.objects.filter(side__match__in=matches).order_by(
        "side__match_id", "side__index", "position"
    )
    seated: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    with_bots = _taken_over(matches)
    rows = seats.values_list("side__match_id", "side__index", "player_id", "is_anonymous")
    for match, index, player, is_anonymous in rows.iterator():
        if player is None and not is_anonymous:
            with_bots.add(match)
        else:
            sides = seated[match]
            sides[index] = (*sides.get(index, ()), player or ANONYMOUS)
    for match in with_bots:
        seated.pop(match, None)
    return seated


def _taken_over(matches: QuerySet[Match]) -> set[int]:
    """Those in which a bot played a seat, which stays in its player's name.

    One that only filled in after a resignation is left out, since that side is last anyway.
    """
    told = HostEvent.objects.filter(match=OuterRef("match"))
    given_back = told.filter(kind=HostEvent.Kind.SEAT_GIVEN_BACK)
    handed = told.filter(kind=HostEvent.Kind.BOT_TOOK_OVER).exclude(cause=HostEvent.Cause.FORFEIT)
    by_a_bot = Move.objects.filter(play=OuterRef("pk"), origin=Move.Origin.BOT)
    plays = (
        PlayState.objects.filter(match__in=matches)
        .annotate(had_one=Exists(given_back) & Exists(by_a_bot), was_handed=Exists(handed))
        .values_list("match_id", "bots", "sides", "match__sheet__resigned", "had_one", "was_handed")
    )
    found = set()
    for match, bots, sides, resigned, had_one, was_handed in plays.iterator():
        with_a_bot = {seat % sides for seat, bot in enumerate(bots) if bot}
        if had_one or with_a_bot.difference(() if was_handed else resigned):
            found.add(match)
    return found


def career_of(rating: Rating) -> Career:
    return Career(
        skill=MODEL.rating(rating.mu, rating.sigma),
        latest=tuple(rating.latest),
        days={int(day): mu for day, mu in rating.days.items()},
        partners=_tally(rating.partners),
        opponents=_tally(rating.opponents),
        **{name: getattr(rating, name) for name in PLAIN_FIELDS},
    )


def career_fields(career: Career) -> dict[str, Any]:
    """The other way: what a `Rating` stores."""
    kept = {name: getattr(career, name) for name in CAREER_FIELDS[2:]}
    return {"mu": career.skill.mu, "sigma": career.skill.sigma, **kept}


def _tally(stored: list[dict[str, int]]) -> Tally:
    return tuple(Counter(dict(zip(map(int, x), x.values(), strict=True))) for x in stored)
