"""All that a season's table derives from. Only sessions that have changed are read again."""

import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from django.core.cache import cache
from django.db.models import Count, Max, Sum
from pydantic import TypeAdapter

from league.engine.seasons.records import Bonus, Meeting, Turnout
from league.engine.seasons.table import SeasonTally
from league.errors import Conflict, InvalidInput
from league.models import ClubSession, FrozenTurnout, Match, Season, Tournament
from league.queries.sessions.results import session_results

CACHE_SECONDS = 30 * 24 * 3600  # longer than from one session to the next
TURNOUT_JSON = TypeAdapter(Turnout)
T = TypeVar("T")


class SeasonRecord:
    """The season up to and including `after`, or up to but without `before`.

    With `cached=False` it reads the scoresheets, even of a closed season. A service must do so
    halfway through a change, which may yet be rolled back.
    """

    def __init__(
        self,
        season: Season,
        *,
        after: ClubSession | None = None,
        before: ClubSession | None = None,
        cached: bool = True,
    ) -> None:
        self.season = season
        self.settings = season.config
        self.cached = cached
        self.sessions = list(season.sessions.all())
        self.adjustments = list(season.adjustments.all())
        if last := after or before:
            later = self.sessions[self.sessions.index(last) + (last is after) :]
            self.sessions = self.sessions[: len(self.sessions) - len(later)]
            self.adjustments = [x for x in self.adjustments if not later or x.date < later[0].date]
        guests = season.club.players.filter(is_guest=True).values_list("id", flat=True)
        self.guests = set() if self.settings.count_guests else set(guests)
        self._tags = self._session_tags()

    @cached_property
    def tag(self) -> str:
        """Names this state of the season, for the cache."""
        adjustments = [(x.pk, x.player_id, x.points, x.date) for x in self.adjustments]
        state = (self._key, self.settings, self._tags, adjustments, sorted(self.guests))
        return hashlib.sha256(repr(state).encode()).hexdigest()[:32]

    @cached_property
    def meetings(self) -> dict[int, Meeting]:
        """By session, in order, for those in which something that counts was played."""
        if self.season.is_closed and self.cached:
            return self._frozen()
        known = cache.get(self._key, {}) if self.cached else {}
        stale = {
            session.pk: (self._tags[session.pk], session_results(session, self.settings))
            for session in self.sessions
            if session.pk not in known or known[session.pk][0] != self._tags[session.pk]
        }
        known |= stale
        if stale and self.cached:
            cache.set(self._key, known, CACHE_SECONDS)
        meetings = {session.pk: known[session.pk][1] for session in self.sessions}
        return {pk: self._with_guests(meeting) for pk, meeting in meetings.items() if meeting}

    @cached_property
    def tally(self) -> SeasonTally:
        dates = [session.date for session in self.sessions if session.pk in self.meetings]
        bonuses = [
            Bonus(each.player_id, Fraction(each.points), bisect_right(dates, each.date), each.pk)
            for each in self.adjustments
        ]
        try:
            return SeasonTally(list(self.meetings.values()), bonuses, self.settings)
        except InvalidInput as invalid:
            raise Conflict("mixed_scores", invalid.problems[0].message) from None

    def remembered(self, name: str, work_out: Callable[[], T]) -> T:
        """Each result outdates a large table, so the old one is dropped and not left to expire."""
        slot = f"{self._key}:{name}:{len(self.sessions)}"
        key = f"{slot}:{self.tag}"
        found: T | None = cache.get(key)
        if found is None:
            found = work_out()
            cache.delete(cache.get(slot, key))
            cache.set_many({slot: key, key: found}, CACHE_SECONDS)
        return found

    @property
    def _key(self) -> str:
        return f"season:{self.season.pk}-{self.season.created_at.timestamp():.6f}"

    def _session_tags(self) -> dict[int, list[object]]:
        settings, closed_at = self.settings, self.season.closed_at
        loaded = (settings.points_by == "place", settings.count_friendlies, closed_at)
        tags: dict[int, list[object]] = {x.pk: [x.version, x.date, loaded] for x in self.sessions}
        if closed_at:
            return tags
        tournaments = Tournament.objects.filter(club_session__season=self.season).order_by("id")
        loose = (
            Match.objects.filter(club_session__season=self.season)
            .order_by()
            .values_list("club_session_id")
            .annotate(Count("id"), Max("id"), Sum("version"))
        )
        for session, *state in (*tournaments.values_list("club_session", "id", "version"), *loose):
            if session in tags:
                tags[session].append(state)
        return tags

    def _with_guests(self, meeting: Meeting) -> Meeting:
        guests = self.guests.intersection(meeting)
        return {**meeting, **{each: meeting[each]._replace(guest=True) for each in guests}}

    def _frozen(self) -> dict[int, Meeting]:
        found: dict[int, dict[int, Turnout]] = defaultdict(dict)
        frozen = FrozenTurnout.objects.filter(session__season=self.season)
        for session, player, turnout in frozen.values_list("session_id", "player_id", "turnout"):
            found[session][player] = TURNOUT_JSON.validate_python(turnout)
        return {session.pk: found[session.pk] for session in self.sessions if session.pk in found}
