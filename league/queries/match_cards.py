"""Matches as plain data for lists and pictures, in a few queries for any number of them."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from gameplugins.contract import Score
from league.engine.bracket_titles import match_titles
from league.engine.fixtures import CardLine
from league.engine.formats.base import Section
from league.engine.stored_results import side_result
from league.models import Match, Seat, Side, Stage
from league.models.entries import bot_name, joined
from league.queries.entries import entry_names
from league.queries.results.scoresheets import resigned_games

_VENUE = "fixture__venue__name"
_UNPLAYED = (Match.Status.WAITING, Match.Status.READY)


@dataclass(frozen=True, slots=True)
class SideCard:
    names: dict[int, str]  # by entry: several where partners were drawn, none while it is open
    source: int | None  # the number of the match that feeds it
    source_place: int | None
    source_sides: int
    is_absent: bool
    forfeited: bool
    won: bool  # or, in a bracket, went through
    result: Score | str | None = None  # the total, or the place in words where there is none
    resigned: bool = False

    @property
    def total(self) -> Score | None:
        return None if isinstance(self.result, str) else self.result

    @property
    def name(self) -> str:
        """Who sits here, or else who will."""
        if self.names:
            return joined(self.names.values())
        if self.is_absent or self.source is None:
            return _("Nobody")
        where = {"match": self.source, "place": self.source_place}
        if self.source_place == 1:
            return _("Winner of match %(match)s") % where
        if self.source_sides == 2:
            return _("Loser of match %(match)s") % where
        return _("Place %(place)s in match %(match)s") % where


class GameOfMeeting(CardLine):
    resigned: bool = False  # only the game's own sheet says so


@dataclass(frozen=True, slots=True)
class MatchCard:
    id: int
    number: int | None  # in its bracket, from 1
    title: str  # in its bracket, such as "Match 3" or "Final", or else its venue
    group: int  # 0 where the stage has none
    round: int
    section: str
    table: int | None  # None for a fixture at a venue
    status: Match.Status
    sides: tuple[SideCard, ...]
    best_of: int | None = None
    games: tuple[GameOfMeeting, ...] = ()  # of a best-of, so far
    date: datetime.date | None = None  # of a fixture, unless it is postponed
    is_postponed: bool = False

    @property
    def entries(self) -> set[int]:
        return {entry for side in self.sides for entry in side.names}


def match_cards(stage: Stage, matches: QuerySet[Match]) -> list[MatchCard]:
    """Some of one stage's matches, in the order given."""
    titles = bracket_titles(stage.pk) if stage.is_bracket else {}
    numbers = {match: number for number, match in enumerate(titles, start=1)}
    has_groups = getattr(stage.config, "groups", 1) > 1
    groups = dict(stage.entrants.values_list("entry_id", "group")) if has_groups else {}
    names = _names(stage, matches)
    sides = defaultdict(list)
    links = ("match_id", "id", "source_id", "source_place", "is_absent")
    for match, *side in Side.objects.filter(match__in=matches).values_list(*links):
        sides[match].append(side)
    table_size = stage.config.chosen_table_size

    lengths, games = _best_ofs(matches) if stage.config.is_best_of else ({}, {})

    cards = []
    facts = ("id", "round__number", "section", "table", "status", "advancing", _VENUE)
    sheet = ("sheet__totals", "sheet__places", "sheet__forfeited", "sheet__resigned")
    when = ("fixture__date", "fixture__is_postponed")
    for row in matches.values(*facts, *when, *sheet):
        status = Match.Status(row["status"])
        totals = row["sheet__totals"] if status != Match.Status.VOID else None
        forfeited = row["sheet__forfeited"] if totals else ()
        side_cards = tuple(
            SideCard(
                names=names.get(side, {}),
                source=numbers.get(source),
                source_place=place,
                source_sides=table_size or len(sides[row["id"]]),
                is_absent=absent,
                forfeited=index in forfeited and not absent,
                resigned=index in forfeited and index in row["sheet__resigned"],
                won=status == Match.Status.FINISHED
                and index not in forfeited
                and _won(row["sheet__places"], index, row["advancing"]),
                result=side_result(totals, row["sheet__places"], forfeited, index)
                if totals
                else None,
            )
            for index, (side, source, place, absent) in enumerate(sides[row["id"]])
        )
        seated = (entry for side in side_cards for entry in side.names)
        cards.append(
            MatchCard(
                id=row["id"],
                number=numbers.get(row["id"]),
                title=titles.get(row["id"]) or row[_VENUE] or "",
                group=groups.get(next(seated, 0), 0),
                round=row["round__number"],
                section=row["section"],
                table=None if row[_VENUE] else row["table"],
                status=status,
                sides=side_cards,
                best_of=lengths.get(row["id"]),
                games=games.get(row["id"], ()) if totals else (),
                date=None if row["fixture__is_postponed"] else row["fixture__date"],
                is_postponed=bool(row["fixture__is_postponed"]) and status in _UNPLAYED,
            )
        )
    return cards


def bracket_titles(stage_id: int) -> dict[int, str]:
    """By id, in the order in which the bracket numbers its matches."""
    meetings = Match.objects.meetings().filter(round__stage=stage_id)
    sections = dict(meetings.values_list("id", "section"))
    titles = match_titles([Section(each) for each in sections.values()])
    return dict(zip(sections, titles, strict=True))


def titles_of(matches: Iterable[Match]) -> dict[int, str]:
    """`bracket_titles` for the brackets that these matches are in, if any."""
    stages = {match.round.stage_id for match in matches if match.section and match.round}
    return {pk: title for stage in stages for pk, title in bracket_titles(stage).items()}


def match_name(match: Match, titles: dict[int, str]) -> str:
    """What its bracket calls it, if it has one, and where it is played."""
    title = titles.get(match.part_of_id or match.pk)
    if title is None:
        return str(match)
    return f"{title} · {match}" if match.table else title


def _best_ofs(
    matches: QuerySet[Match],
) -> tuple[dict[int, int], dict[int, tuple[GameOfMeeting, ...]]]:
    lengths, games = {}, {}
    resigned = cache(partial(resigned_games, matches))  # most stages never need to ask
    for match, options, written in matches.filter(fixture__isnull=False).values_list(
        "id", "options", "sheet__written"
    ):
        lengths[match] = options["best_of"]
        lines = map(GameOfMeeting.parse, (written or {}).get("hands") or ())
        games[match] = tuple(
            line.model_copy(update={"resigned": (match, n) in resigned()}) if line.forfeit else line
            for n, line in enumerate(lines)
        )
    return lengths, games


def _won(places: list[int], index: int, advancing: int) -> bool:
    return places[index] <= max(1, advancing) and len(set(places)) > 1


def _names(stage: Stage, matches: QuerySet[Match]) -> dict[int, dict[int, str]]:
    """By side and entry. From the seats, so a substitute doesn't appear in earlier matches."""
    seats = Seat.objects.filter(side__match__in=matches)
    rows = seats.values_list("side_id", "entry_id", "entry__name", "player__name", "bot")
    found: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    entries = cache(partial(entry_names, stage.tournament))  # a fixture seats no players
    for side, entry, entry_name, player, bot in rows:
        found[side][entry].append(
            entry_name or player or (bot_name(bot) if bot else entries()[entry])
        )
    return {
        side: {entry: joined(dict.fromkeys(names)) for entry, names in seated.items()}
        for side, seated in found.items()
    }
