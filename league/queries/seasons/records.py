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

from league.engine.seasons.couples import Couples
from league.engine.seasons.records import Bonus, Meeting, Turnout, without_loose_matches
from league.engine.seasons.table import SeasonTally
from league.errors import Conflict, InvalidInput
from league.models import ClubSession, ExtraTable, FrozenTurnout, Match, Season, Tournament
from league.queries.seasons.roster import named_couples, roster_of
from league.queries.sessions.results import Wanted, session_results

CACHE_SECONDS = 30 * 24 * 3600  # longer than from one session to the next
TURNOUT_JSON = TypeAdapter(Turnout)
T = TypeVar("T")


class SeasonRecord:
    """The season up to and including `after`, or up to but without `before`.

    It is counted as its first table, or as `table`. They all share one reading of the results.

    With `cached=False` it reads the scoresheets, even of a closed season. A service must do so
    halfway through a change, which may yet be rolled back.
    """

    def __init__(
        self,
        season: Season,
        table: ExtraTable | None = None,
        *,
        after: ClubSession | None = None,
        before: ClubSession | None = None,
        cached: bool = True,
    ) -> None:
        self.season = season
        self.table = table
        self.settings = (table or season).config
        self.extra_tables = list(season.extra_tables.all())
        self.classes = list(season.classes.all()) if self.settings.by_class else []
        noted = list(season.roster.all())
        self.roster, self._named = roster_of(noted, self.classes), named_couples(noted)
        every = [self.settings, season.config, *(each.config for each in self.extra_tables)]
        self._wanted = Wanted(
            ranks=any(each.points_by == "place" for each in every),
            loose_matches=any(each.count_friendlies for each in every),
            counters=any(each.counters_used for each in every),
        )
        self.cached = cached
        self.sessions = list(season.sessions.all())
        self.adjustments = list(season.adjustments.all()) if self.settings.count_bonuses else []
        if last := after or before:
            later = self.sessions[self.sessions.index(last) + (last is after) :]
            self.sessions = self.sessions[: len(self.sessions) - len(later)]
            self.adjustments = [x for x in self.adjustments if not later or x.date < later[0].date]
        guests = season.club.players.filter(is_guest=True).values_list("id", flat=True)
        self.guests = set() if all(each.count_guests for each in every) else set(guests)
        self._tags = self._session_tags()

    @cached_property
    def tag(self) -> str:
        """Names this state of the season, for the cache."""
        adjustments = [(x.pk, x.player_id, x.points, x.date) for x in self.adjustments]
        state = (self._key, self.settings, self._tags, adjustments, sorted(self.guests))
        return hashlib.sha256(repr((state, self.roster, self._named)).encode()).hexdigest()[:32]

    @cached_property
    def meetings(self) -> dict[int, Meeting]:
        """By session, in order, for those in which something that counts was played."""
        meetings = self.results
        if self._wanted.loose_matches and not self.settings.count_friendlies:
            meetings = {pk: without_loose_matches(each) for pk, each in meetings.items()}
        return {pk: meeting for pk, meeting in meetings.items() if meeting}

    @cached_property
    def results(self) -> dict[int, Meeting]:
        """As `meetings`, but with all that any of the season's tables counts."""
        if self.season.is_closed and self.cached:
            return self._frozen()
        known = cache.get(self._key, {}) if self.cached else {}
        stale = [pk for pk, tag in self._tags.items() if pk not in known or known[pk][0] != tag]
        known |= {pk: (self._tags[pk], x) for pk, x in session_results(stale, self._wanted)}
        if stale and self.cached:
            cache.set(self._key, known, CACHE_SECONDS)
        meetings = {session.pk: known[session.pk][1] for session in self.sessions}
        return {pk: self._with_guests(meeting) for pk, meeting in meetings.items() if meeting}

    @cached_property
    def couples(self) -> Couples | None:
        if self.settings.lines != "couples":
            return None
        return Couples(list(self.meetings.values()), self._named)

    def players_of(self, line: int) -> tuple[int, ...]:
        """Whom a row of the tally stands for."""
        return self.couples.players[line] if self.couples else (line,)

    @cached_property
    def tally(self) -> SeasonTally:
        dates = [session.date for session in self.sessions if session.pk in self.meetings]
        bonuses = [
            Bonus(each.player_id, Fraction(each.points), bisect_right(dates, each.date), each.pk)
            for each in self.adjustments
        ]
        meetings, roster = list(self.meetings.values()), self.roster
        if both := self.couples:
            meetings, bonuses, roster = both.meetings, both.bonuses(bonuses), both.roster(roster)
        try:
            return SeasonTally(meetings, bonuses, self.settings, roster)
        except InvalidInput as invalid:
            raise Conflict("mixed_scores", invalid.problems[0].message) from None

    def remembered(self, name: str, work_out: Callable[[], T]) -> T:
        """Each result outdates a large table, so the old one is dropped and not left to expire."""
        slot = f"{self._key}:{self.table and self.table.pk}:{name}:{len(self.sessions)}"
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
        closed_at = self.season.closed_at
        loaded = (tuple(self._wanted), closed_at)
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
