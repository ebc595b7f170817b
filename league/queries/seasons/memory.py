"""What a draw remembers of its season: who has met whom, who sat out, and the ladder."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from django.db.models import Q, QuerySet

from league.engine.formats.base import Pair, SeasonMemory
from league.engine.formats.ladder import LadderSettings
from league.engine.formats.tables import opponents_at, partners_at
from league.errors import Conflict
from league.models import Bye, ClubSession, Match, Season, Seat, Stage, Tournament
from league.queries.entries import entries_by_player
from league.queries.seasons.table import season_table


def season_memory(stage: Stage) -> SeasonMemory:
    """Looks only at what came before this tournament, so a plan holds all evening."""
    tournament = stage.tournament
    session = tournament.club_session
    if session is None or session.season is None:
        return SeasonMemory()
    entry_of = entries_by_player(tournament)
    earlier = session.season.sessions.filter(
        Q(date__lt=session.date) | Q(date=session.date, pk__lt=session.pk)
    )
    byes = _byes(_tournaments(earlier, tournament), entry_of)

    ladder: dict[int, int] = {}
    if isinstance(config := stage.config, LadderSettings):
        ladder = _places(session.season, session, entry_of)
        held = earlier.exclude(tournaments=None, loose_matches=None).order_by("-date", "-id")
        lately = list(held.values_list("pk", flat=True)[: config.rematch_after])
        earlier = earlier.filter(pk__in=lately)
    matches = Match.objects.filter(
        Q(tournament__in=_tournaments(earlier, tournament)) | Q(club_session__in=earlier)
    )
    partners, opponents = _meetings(matches.exclude(game_number__gt=1), entry_of)
    return SeasonMemory(partners, opponents, byes, ladder)


def _tournaments(sessions: QuerySet[ClubSession], present: Tournament) -> QuerySet[Tournament]:
    return Tournament.objects.filter(
        Q(club_session__in=sessions) | Q(club_session=present.club_session_id, pk__lt=present.pk)
    )


def _meetings(
    matches: QuerySet[Match], entry_of: Mapping[int, int]
) -> tuple[Counter[Pair], Counter[Pair]]:
    seats = Seat.objects.filter(side__match__in=matches).order_by()
    tables: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for match, status, side, player in seats.values_list(
        "side__match_id", "side__match__status", "side_id", "player_id"
    ):
        if player in entry_of and status not in (Match.Status.WAITING, Match.Status.VOID):
            tables[match][side].add(entry_of[player])
    partners: Counter[Pair] = Counter()
    opponents: Counter[Pair] = Counter()
    for sides in tables.values():
        table = tuple(map(tuple, sides.values()))
        partners.update(partners_at(table))
        opponents.update({each for each in opponents_at(table) if each[0] != each[1]})
    return partners, opponents


def _byes(tournaments: QuerySet[Tournament], entry_of: Mapping[int, int]) -> Counter[int]:
    byes = Bye.objects.filter(round__tournament__in=tournaments, is_awarded=False)
    sat_out = byes.exclude(round__published_at=None).values_list("pk", "entry__members__player")
    once_each = {(bye, entry_of[player]) for bye, player in sat_out if player in entry_of}
    return Counter(entry for _bye, entry in once_each)


def _places(season: Season, session: ClubSession, entry_of: Mapping[int, int]) -> dict[int, int]:
    """A pair stands where the higher of the two does."""
    try:
        lines = season_table(season, before=session).lines
    except Conflict:
        return {}
    places: dict[int, int] = {}
    for place, line in enumerate(lines, start=1):
        for player in entry_of.keys() & line.players:
            places.setdefault(entry_of[player], place)
    return places
