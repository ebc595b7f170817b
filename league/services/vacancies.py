"""The places that an entry gave up by leaving: filling them, and giving them back.

Callers hold the tournament's lock.
"""

from enum import Enum, auto

from django.db.models import F, Q

from league.models import Bye, Entry, HostEvent, Match, Mode, Move, Scoresheet, Seat, Side, Vacancy
from league.queries.late_entries import without_an_opponent
from league.queries.matches import fresh_match
from league.queries.results.reporting import reports_of
from league.services.events import ForfeitUndone, SeatsHandedOver, emit
from league.services.match_opening import (
    forfeit_for_leavers,
    move_to_a_free_table,
    open_match,
    put_in_order,
)
from league.services.results.scoresheets import (
    has_begun,
    set_aside_sheet,
    set_status,
    was_played,
)


class Obstacle(Enum):
    """Why a place can't be given back."""

    TABLE_PLAYED_ON = auto()
    RESEATED = auto()
    BRACKET_PLAYED_ON = auto()
    NEXT_ROUND_DRAWN = auto()
    STAGE_OVER = auto()


def call_in_replacement(match: Match, leaver: Entry) -> Entry | None:
    """Where partners are drawn, someone who sits out takes the seat, so that three can play on.

    Those with a bye are asked first, and then latecomers.
    """
    assert match.round is not None
    if (
        match.status == Match.Status.REPORTED
        or has_a_report(match)
        or not match.round.stage.config.draws_partners
    ):
        return None
    free = Entry.objects.filter(pk__in=without_an_opponent(match.round))
    bye = match.round.byes.filter(entry__in=free).first()
    replacement = bye.entry if bye else free.order_by("id").first()
    if replacement is None:
        return None
    side = match.side_of(leaver)
    as_it_was = {
        "index": side.index,
        "sheet": match.sheet,
        "replacement": replacement,
        "replacement_had_bye": bye is not None,
    }
    Vacancy.objects.update_or_create(entry=leaver, side=side, defaults=as_it_was)
    if bye:
        bye.delete()
    _hand_over(side, leaver, replacement)
    return replacement


def has_a_report(match: Match) -> bool:
    """Whether a side says that it, or one of its games, was played to its end."""
    if reports_of(match):
        return True
    games = Match.objects.filter(part_of=match.pk, status=Match.Status.REPORTED)
    return match.is_fixture and games.exists()


def open_vacancies(entry: Entry) -> list[tuple[Vacancy, Match]]:
    """In order of play. A correction may since have reseated a match, or replaced its forfeit."""
    vacancies = entry.vacancies.select_related("side", "sheet")
    found = vacancies.order_by("side__match__round__number", "id")
    with_matches = [(each, fresh_match(each.side.match_id)) for each in found]
    return [(each, match) for each, match in with_matches if is_open(each, match)]


def is_open(vacancy: Vacancy, match: Match) -> bool:
    side = _side_of(vacancy, match)
    if vacancy.replacement_id:
        return match.status != Match.Status.VOID
    is_given_up = side.is_absent or side.forfeited
    return is_given_up and vacancy.entry_id in side.entry_ids and match.status != Match.Status.VOID


def obstacle_to(vacancy: Vacancy, match: Match) -> Obstacle | None:
    assert match.round is not None
    stage = match.round.stage
    later = stage.tournament.rounds.filter(number__gt=match.round.number).exclude(published_at=None)
    if stage.is_closed or later.exclude(stage=stage).exists():
        return Obstacle.STAGE_OVER
    last = _line_from(vacancy)[-1]
    if last.replacement_id and last.replacement_id not in _side_of(last, match).entry_ids:
        return Obstacle.RESEATED
    if last.sheet_id != vacancy.sheet_id or _has_played_on(last, match):
        return Obstacle.TABLE_PLAYED_ON
    if stage.is_bracket:
        return Obstacle.BRACKET_PLAYED_ON if _has_fed_play(match) else None
    return Obstacle.NEXT_ROUND_DRAWN if stage.engine.needs_results and later.exists() else None


def has_play_moved_on(vacancy: Vacancy, match: Match) -> bool:
    """Whether the others went on without the entry, which suggests that it really was away.

    Never in a bracket, where an entry whose forfeit stands would stay out.
    """
    assert match.round is not None
    if match.round.stage.is_bracket:
        return False
    written = Scoresheet.objects.filter(
        match__round__stage=match.round.stage, created_at__gt=vacancy.created_at, is_automatic=False
    ).exclude(match__sides__vacancies__entry=vacancy.entry_id)
    is_over = not match.round.matches.filter(status__in=Match.STILL_OUT).exists()
    first_that_counts = match.round.number + (0 if is_over else 1)
    return written.filter(match__round__number__gte=first_that_counts).exists()


def give_back(vacancy: Vacancy, match: Match) -> None:
    """The match is as it was before the entry left. Ask `obstacle_to` first."""
    side = _side_of(vacancy, match)
    if vacancy.replacement_id:
        line = _line_from(vacancy)
        last = line[-1]
        _hand_over(side, last.replacement or last.entry, vacancy.entry)
        for each in line:
            if each.replacement_id and each.replacement_had_bye:
                Bye.objects.create(round=match.round, entry_id=each.replacement_id)
        Vacancy.objects.filter(pk__in=[each.pk for each in line[1:]]).delete()
        if last.replacement_id:
            return
        match = fresh_match(match.pk)
        side = _side_of(vacancy, match)
    # An online game that was stopped has shown its deals, so it can only start again.
    if was_played(match) and (match.mode != Mode.ONLINE or match.status == Match.Status.PLAYING):
        forfeit_for_leavers(match, back=side)
    else:
        _seat_again(match, side, vacancy.index)
    emit(ForfeitUndone(match, side))
    move_to_a_free_table(fresh_match(match.pk))


def _line_from(vacancy: Vacancy) -> list[Vacancy]:
    """This vacancy, and those of each replacement who has left the same seat in turn."""
    line = [vacancy]
    for later in Vacancy.objects.filter(side=vacancy.side_id, pk__gt=vacancy.pk):
        if later.entry_id == line[-1].replacement_id:
            line.append(later)
    return line


def _side_of(vacancy: Vacancy, match: Match) -> Side:
    return next(each for each in match.sides.all() if each.pk == vacancy.side_id)


def _has_played_on(vacancy: Vacancy, match: Match) -> bool:
    if match.mode == Mode.ONLINE and _is_lost_online(vacancy, match):
        return True
    if vacancy.replacement_id:
        return match.sheet_id != vacancy.sheet_id
    if not was_played(match):
        return False
    return _side_of(vacancy, match).is_absent or _figures(match.sheet) != _figures(vacancy.sheet)


def _is_lost_online(vacancy: Vacancy, match: Match) -> bool:
    """By what a running game's scoresheet doesn't show: moves, and forfeits at the table."""
    if match.status != Match.Status.PLAYING:
        return False
    if vacancy.replacement_id:
        return True
    side = _side_of(vacancy, match)
    if side.is_absent:
        return Move.objects.filter(play__match=match, origin=Move.Origin.PLAYER).exists()
    forfeits = match.host_events.filter(seat__side=side, kind=HostEvent.Kind.FORFEITED)
    own = (HostEvent.Cause.MISSED_TURNS, HostEvent.Cause.NO_SHOW, HostEvent.Cause.RESIGNED)
    return forfeits.filter(cause__in=own).exists()


def _figures(sheet: Scoresheet | None) -> object:
    return sheet and sheet.submission.model_copy(update={"forfeit": ()})


def _has_fed_play(match: Match) -> bool:
    """Whether any match that this one feeds, at any remove, has begun."""
    feeders = [match.pk]
    while fed := list(Match.objects.filter(sides__source__in=feeders).select_related("sheet")):
        if any(map(has_begun, fed)):
            return True
        feeders = [each.pk for each in fed if each.status != Match.Status.WAITING]
    return False


def _seat_again(match: Match, side: Side, index: int) -> None:
    set_aside_sheet(match)
    if side.is_absent:
        playing = match.playing_sides
        playing.insert(index, side)
        put_in_order(match, playing)
    open_match(fresh_match(match.pk))


def _hand_over(side: Side, leaving: Entry, coming: Entry) -> None:
    player = next(iter(coming.players), None)
    games = Match.objects.filter(part_of=side.match_id).exclude(sheet__is_confirmed=True)
    seats = Seat.objects.filter(Q(side=side) | Q(side__match__in=games), entry=leaving)
    handed_over = SeatsHandedOver(list(seats))
    seats.exclude(player=None, bot="").update(entry=coming, player=player, bot=coming.bot)
    seats.update(entry=coming)  # a fixture seats its entries alone
    games.update(version=F("version") + 1)
    emit(handed_over)
    match = fresh_match(side.match_id)
    set_status(match, Match.Status(match.status))  # a new version, for sheets that are open
