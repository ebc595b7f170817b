"""Writing matches, sides and seats, in bulk. Callers hold the tournament's lock."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from league.engine.bracket_results import advancing_from
from league.engine.formats.base import BracketMatch, Link, Section, Table
from league.errors import InvalidInput
from league.models import EntryPlayer, Fixture, Match, Round, Seat, Side, Stage, Tournament
from league.queries.games import Ruleset, fixture_ruleset, players_per_entry, plays_fixtures
from league.queries.round_games import round_ruleset


class EntryLineups:
    """Who sits down for each entry."""

    def __init__(self, tournament: Tournament, only: Collection[int] | None = None) -> None:
        entries = tournament.entries.all()
        members = EntryPlayer.objects.filter(tournament=tournament)
        if only is not None:
            entries, members = entries.filter(pk__in=only), members.filter(entry__in=only)
        self._occupants: dict[int, list[tuple[int | None, str]]] = defaultdict(list)
        for entry, player in members.values_list("entry_id", "player_id"):
            self._occupants[entry].append((player, ""))
        if bots := list(entries.exclude(bot="").values_list("id", "bot")):
            size = players_per_entry(tournament)
            self._occupants |= {entry: [(None, bot)] * size for entry, bot in bots}

    def seats(self, side: Side, entries: Sequence[int], *, fixture: bool = False) -> list[Seat]:
        """A fixture seats its entries alone: their players sit down in its games."""
        occupants = [
            (entry, *each)
            for entry in entries
            for each in ([(None, "")] if fixture else self._occupants[entry])
        ]
        return [
            Seat(side_id=side.pk, position=position, entry_id=entry, player_id=player, bot=bot)
            for position, (entry, player, bot) in enumerate(occupants)
        ]


def seat_tables(
    round_: Round, tables: Sequence[Table], numbers: Sequence[int] | None = None
) -> list[Match]:
    """One waiting match for each table, numbered as the stage and the entries ask."""
    stage = round_.stage
    rules = _fixture_rules(stage)(_rounds_after(round_)) or round_ruleset(stage, round_.number)
    given = numbers or table_numbers(stage, tables)
    matches = Match.objects.bulk_create(_new_match(round_, rules, table=number) for number in given)
    seat_matches(round_.tournament, matches, tables)
    return matches


def seat_rounds(stage: Stage, rounds: Mapping[Round, Sequence[Table]]) -> None:
    """A whole list at once, in as many queries as one round takes."""
    of_fixtures, last = _fixture_rules(stage), max((x.number for x in rounds), default=0)
    varies = stage.config.longer_best_of
    rules = {
        each: of_fixtures(last - each.number if varies else None)
        or round_ruleset(stage, each.number)
        for each in rounds
    }
    planned = [
        (_new_match(round_, rules[round_], table=number), table)
        for round_, tables in rounds.items()
        for number, table in enumerate(tables, start=stage.config.first_table)
    ]
    matches = Match.objects.bulk_create(match for match, _table in planned)
    seat_matches(stage.tournament, matches, [table for _match, table in planned])


def seat_bracket(rounds: Sequence[Round], bracket: Sequence[BracketMatch]) -> None:
    stage = rounds[0].stage
    rules, deciders = cache(partial(round_ruleset, stage)), _deciders(bracket)
    of_fixtures = _fixture_rules(stage)
    final = min(bracket[index].round for index in deciders)
    matches = [
        _new_match(
            rounds[planned.round - 1],
            of_fixtures(final - planned.round)
            or rules(
                rounds[planned.round - 1].number,
                final=index in deciders,
                third_place=planned.section is Section.THIRD_PLACE,
            ),
            section=planned.section,
            advancing=advancing,
        )
        for index, (planned, advancing) in enumerate(
            zip(bracket, advancing_from(bracket), strict=True)
        )
    ]
    opening = {
        index: tuple((side,) for side in planned.sides if isinstance(side, int))
        for index, planned in enumerate(bracket)
        if not any(isinstance(side, Link) for side in planned.sides)
    }
    for index, number in zip(opening, table_numbers(stage, list(opening.values())), strict=True):
        matches[index].table = number
    Match.objects.bulk_create(matches)

    sides: list[tuple[Side, Sequence[int]]] = []
    for match, planned in zip(matches, bracket, strict=True):
        for index, source in enumerate(planned.sides):
            side = Side(match_id=match.pk, index=index)
            if isinstance(source, Link):
                side.source_id, side.source_place = matches[source.match].pk, source.place
            sides.append((side, () if isinstance(source, Link) else (source,)))
    save_sides(stage.tournament, matches, sides)


def host_at_home(fixtures: QuerySet[Fixture]) -> None:
    """Each is played at the venue of whichever team is now its home side."""
    home = Seat.objects.filter(side__match=OuterRef("pk"), side__index=0)
    fixtures.update(venue=Subquery(home.values("entry__club_team__venue")[:1]))


def _rounds_after(round_: Round) -> int | None:
    stage = round_.stage
    if not stage.config.longer_best_of or stage.round_count is None:
        return None
    return stage.round_count - stage.rounds.filter(number__lte=round_.number).count()


def table_numbers(stage: Stage, tables: Sequence[Table]) -> list[int]:
    """In order from `first_table`, but an entry with a fixed table gets it if it is free."""
    fixed = fixed_tables(stage.tournament)
    claimed: dict[int, int] = {}
    for index, table in enumerate(tables):
        wishes = (fixed[entry] for side in table for entry in side if entry in fixed)
        if wish := next((number for number in wishes if number not in claimed.values()), None):
            claimed[index] = wish
    free = free_tables(stage, set(claimed.values()))
    return [claimed.get(index) or next(free) for index in range(len(tables))]


def fixed_tables(tournament: Tournament) -> Mapping[int, int]:
    rows = tournament.entries.values_list("id", "fixed_table").exclude(fixed_table=None)
    return {entry: table for entry, table in rows if table}


def free_tables(stage: Stage, taken: Collection[int | None]) -> Iterator[int]:
    yield from (number for number in count(stage.config.first_table) if number not in taken)


def _deciders(bracket: Sequence[BracketMatch]) -> set[int]:
    """The last match and, if that is only a replay of it, the grand final."""
    last = len(bracket) - 1
    replayed = bracket[last].sides if bracket[last].section is Section.RESET else ()
    return {last, *(side.match for side in replayed if isinstance(side, Link))}


def match_fields(tournament: Tournament, rules: Ruleset) -> dict[str, object]:
    """What a new match takes from its tournament, and keeps of its game."""
    return {
        "club_id": tournament.club_id,
        "tournament_id": tournament.pk,
        "game": rules.game.key,
        "game_version": rules.game.version,
        "options": rules.options.as_json(),
        "mode": tournament.mode,
    }


def _new_match(round_: Round, rules: Ruleset, **fields: object) -> Match:
    return Match(round_id=round_.pk, **match_fields(round_.tournament, rules), **fields)


def seat_matches(
    tournament: Tournament, matches: Sequence[Match], tables: Sequence[Sequence[Sequence[int]]]
) -> None:
    """For matches that are saved, each with the entries on each of its sides."""
    sides = [
        (Side(match_id=match.pk, index=index), entries)
        for match, table in zip(matches, tables, strict=True)
        for index, entries in enumerate(table)
    ]
    save_sides(tournament, matches, sides)


def save_sides(
    tournament: Tournament, matches: Sequence[Match], sides: Sequence[tuple[Side, Sequence[int]]]
) -> None:
    if matches and matches[0].is_fixture:
        _require_team_against_team(tournament, sides)
    fixtures = Fixture.objects.bulk_create(
        Fixture(match=each) for each in matches if each.is_fixture
    )
    Side.objects.bulk_create(side for side, _entries in sides)
    is_one_table = len(matches) == 1
    only = [entry for _side, entries in sides for entry in entries] if is_one_table else None
    lineups = EntryLineups(tournament, only)
    Seat.objects.bulk_create(
        seat
        for side, entries in sides
        for seat in lineups.seats(side, entries, fixture=bool(fixtures))
    )
    if fixtures:
        host_at_home(Fixture.objects.filter(pk__in=[each.pk for each in fixtures]))


def _fixture_rules(stage: Stage) -> Callable[[int | None], Ruleset | None]:
    """By the rounds that are left. A stage whose meetings are plain matches has none."""
    return cache(partial(fixture_ruleset, stage)) if plays_fixtures(stage) else lambda _left: None


def _require_team_against_team(
    tournament: Tournament, sides: Sequence[tuple[Side, Sequence[int]]]
) -> None:
    """A stage is set up before it is known whether teams will enter."""
    is_crowded = any(side.index > 1 or len(entries) > 1 for side, entries in sides)
    if is_crowded and tournament.is_for_teams():
        message = _("A team plays one other team. Set tables of two, without drawn partners.")
        raise InvalidInput(message)
