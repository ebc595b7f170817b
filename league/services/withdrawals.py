"""Leaving a tournament, and coming back to it."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.engine.formats.round_robin import RoundRobin
from league.errors import Conflict
from league.models import Entry, Match, Mode, Stage, Tournament, Vacancy
from league.queries.access import Actor
from league.queries.advancing import Prospect, has_rounds_to_come, prospect_of
from league.queries.matches import fresh_match, in_playing_order, matches_of, with_sides
from league.queries.progress import (
    current_stage,
    draws_next_round,
    latest_stage,
    matches_still_out,
    round_in_play,
)
from league.queries.sections import playing_in_other_sections
from league.queries.stage_records import voids_on_withdrawal
from league.services import vacancies
from league.services.audit import audit
from league.services.changes import changing
from league.services.entries import already_in_section, join_late
from league.services.events import EntriesArrived, EntriesChanged, MatchForfeited, emit
from league.services.match_opening import forfeit_for_leavers
from league.services.results.scoresheets import set_status, status_by_sheet
from league.services.vacancies import Obstacle


class Forfeits(StrEnum):
    """What a return does with the forfeits that could still be undone."""

    UNDO = "undo"  # it was a mistake
    KEEP = "keep"  # they really were away


@dataclass
class Departure:
    entry: Entry
    is_news: bool = False  # False if it already had this status
    forfeited: list[Match] = field(default_factory=list)
    voided: list[Match] = field(default_factory=list)
    replaced: list[tuple[Match, Entry]] = field(default_factory=list)  # and by whom
    disputed: list[Match] = field(default_factory=list)  # and left for the organiser to settle
    interrupted: list[Match] = field(default_factory=list)  # online games, as they are now
    forfeits_to_come: bool = False  # in matches that are not at a table yet
    ends_tournament: bool = False
    sets_off_draw: bool = False  # an automatic one, which builds on the forfeit


@dataclass
class Return:
    entry: Entry
    is_news: bool = False
    reopened: list[Match] = field(default_factory=list)
    unvoided: list[Match] = field(default_factory=list)
    # With no obstacle, it stands because the entry really was away.
    standing: list[tuple[Match, Obstacle | None]] = field(default_factory=list)
    prospect: Prospect = Prospect.NOTHING
    reopens_tournament: bool = False


def withdraw(entry: Entry, *, by: Actor) -> Departure:
    """It forfeits what it has still to play and is not drawn again. Its results stand."""
    return _take_out(entry, Entry.Status.WITHDRAWN, by=by)


def fold(entry: Entry, *, voids: bool, by: Actor) -> Departure:
    """A withdrawal from a round robin that itself says whether the results stand or are void."""
    with changing(entry.tournament, by=by):
        entry.refresh_from_db(fields=["status", "voids_results"])
        if not entry.is_active and entry.voids_results == voids:
            return Departure(entry)
        check_folding(entry)
        entry.voids_results = voids
        entry.save(update_fields=["voids_results"])
        return withdraw(entry, by=by)


def check_folding(entry: Entry) -> None:
    stage = latest_stage(entry.tournament)
    if stage is None or not isinstance(stage.engine, RoundRobin):
        message = _("Only a round robin that has begun can keep or void an entry's results.")
        raise Conflict("not_a_round_robin", message)
    if not entry.is_active:
        message = ngettext(
            "%(entry)s has already left. Bring it back first, to choose again.",
            "%(entry)s have already left. Bring them back first, to choose again.",
            entry.people_named,
        )
        raise Conflict("entry_has_left", message % {"entry": entry})


def disqualify(entry: Entry, *, by: Actor) -> Departure:
    """As a withdrawal, and it is ranked last."""
    return _take_out(entry, Entry.Status.DISQUALIFIED, by=by)


def reinstate(entry: Entry, *, forfeits: Forfeits | None = None, by: Actor) -> Return:
    """Undoes what its leaving did, except where the others have played on without it."""
    tournament, done = entry.tournament, Return(entry)
    with changing(tournament, by=by):
        _require_in_no_other_section(entry)
        was_finished = tournament.status == Tournament.Status.FINISHED
        done.is_news = _set_status(entry, Entry.Status.ACTIVE, by=by)
        if done.is_news and (stage := latest_stage(tournament)):
            if stage.number == 1 and not stage.is_bracket and not entry.stages.exists():
                join_late(stage, [entry])
            _give_back_places(entry, forfeits, done)
            _restore_voided(entry, stage, done)
            emit(EntriesArrived(tournament, [entry]))
    done.prospect = prospect_of(entry)
    done.reopens_tournament = was_finished and tournament.status != Tournament.Status.FINISHED
    return done


def places_to_give_back(entry: Entry, forfeits: Forfeits | None = None) -> list[Match]:
    """The matches that `reinstate` would seat the entry at again."""
    return [
        match
        for vacancy, match in vacancies.open_vacancies(entry)
        if not vacancies.obstacle_to(vacancy, match) and not _is_kept(vacancy, match, forfeits)
    ]


def places_lost(entry: Entry) -> list[tuple[Match, Obstacle]]:
    """Those that no return can give back."""
    return [
        (match, obstacle)
        for vacancy, match in vacancies.open_vacancies(entry)
        if (obstacle := vacancies.obstacle_to(vacancy, match))
    ]


def would_play_again(entry: Entry) -> bool:
    """Whether a return would leave it anything to play for."""
    if prospect_of(entry) is not Prospect.NOTHING or places_to_give_back(entry):
        return True
    stage = latest_stage(entry.tournament)
    voided = _published_matches(entry).filter(round__stage=stage, status=Match.Status.VOID)
    return voided.exclude(sheet__is_confirmed=True).exists()


def can_still_leave(entry: Entry) -> bool:
    """Whether a withdrawal could change anything."""
    return entry.tournament.status != Tournament.Status.FINISHED or bool(_unplayed_final(entry))


def _take_out(entry: Entry, status: Entry.Status, *, by: Actor) -> Departure:
    tournament, done = entry.tournament, Departure(entry)
    with changing(tournament, by=by):
        was_finished = tournament.status == Tournament.Status.FINISHED
        done.is_news = _set_status(entry, status, by=by)
        if stage := latest_stage(tournament):
            online = matches_of(entry).filter(mode=Mode.ONLINE, status=Match.Status.PLAYING)
            running = dict(online.exclude(play=None).values_list("pk", "part_of"))
            _void_matches(entry, stage, done)
            _give_up_places(entry, done)
            left = {each.pk for each in (*done.voided, *done.forfeited)}
            done.interrupted = [fresh_match(pk) for pk, of in running.items() if (of or pk) in left]
            done.forfeits_to_come = _has_forfeits_to_come(entry, stage)
        ends_round = bool(done.forfeited) and not matches_still_out(tournament).exists()
    done.ends_tournament = not was_finished and tournament.status == Tournament.Status.FINISHED
    if stage and ends_round and not done.ends_tournament and draws_next_round(tournament):
        done.sets_off_draw = stage.engine.needs_results or current_stage(tournament) != stage
    return done


def _require_in_no_other_section(entry: Entry) -> None:
    elsewhere = playing_in_other_sections(entry.tournament)
    for player in entry.players if elsewhere else ():
        if letter := elsewhere.get(player.pk):
            raise Conflict("entered_twice", already_in_section(player.name, letter))


def _set_status(entry: Entry, status: Entry.Status, *, by: Actor) -> bool:
    entry.status = status
    if not Entry.objects.filter(pk=entry.pk).exclude(status=status).update(status=status):
        return False
    if entry.is_active:
        entry.voids_results, entry.is_left_out = None, False
        entry.save(update_fields=["voids_results", "is_left_out"])
    emit(EntriesChanged(entry.tournament))
    audit(by, f"entry.{'returned' if entry.is_active else status}", entry)
    return True


def _published_matches(entry: Entry) -> QuerySet[Match]:
    published = matches_of(entry).filter(part_of=None).exclude(round__published_at=None)
    return with_sides(in_playing_order(published))


def _void_matches(entry: Entry, stage: Stage, done: Departure) -> None:
    if voids_on_withdrawal(stage, entry):
        counting = _published_matches(entry).exclude(status=Match.Status.VOID)
        done.voided = list(counting.filter(round__stage=stage))
        for match in done.voided:
            set_status(match, Match.Status.VOID)


def _give_up_places(entry: Entry, done: Departure) -> None:
    # A reported match was played to its end, so leaving afterwards doesn't forfeit it.
    unplayed = Match.AT_A_TABLE if entry.status == Entry.Status.DISQUALIFIED else Match.TO_BE_PLAYED
    for seated in [*_published_matches(entry).filter(status__in=unplayed), *_unplayed_final(entry)]:
        match = fresh_match(seated.pk)
        side = match.side_of(entry)
        if side.is_absent or side.forfeited:
            continue
        if entry.status == Entry.Status.WITHDRAWN and vacancies.has_a_report(match):
            done.disputed.append(match)  # someone reopened it under a report
        elif replacement := vacancies.call_in_replacement(match, entry):
            done.replaced.append((match, replacement))
        else:
            done.forfeited.append(seated)
            forfeit_for_leavers(match)
            emit(MatchForfeited(match))


def _unplayed_final(entry: Entry) -> list[Match]:
    """One that the other side's leaving settled. Both may be away, and be withdrawn in turn."""
    last = _published_matches(entry).exclude(status=Match.Status.VOID).last()
    if last is None or not last.section or not (last.sheet and last.sheet.is_automatic):
        return []
    follows = Match.objects.filter(sides__source=last).exclude(status=Match.Status.VOID)
    was_left = Vacancy.objects.filter(side__match=last).exclude(entry=entry).exists()
    return [last] if was_left and not follows.exists() else []


def _has_forfeits_to_come(entry: Entry, stage: Stage) -> bool:
    if stage.is_bracket:
        return _published_matches(entry).filter(status=Match.Status.WAITING).exists()
    voids = voids_on_withdrawal(stage) or entry.voids_results
    keeps_seating = isinstance(stage.engine, RoundRobin) and not voids
    return keeps_seating and has_rounds_to_come(entry)


def _give_back_places(entry: Entry, forfeits: Forfeits | None, done: Return) -> None:
    # Judged before any is reopened, since that makes its round look unfinished.
    found = vacancies.open_vacancies(entry)
    verdicts = [(vacancy, _is_kept(vacancy, match, forfeits)) for vacancy, match in found]
    for vacancy, is_kept in verdicts:
        match = fresh_match(vacancy.side.match_id)
        if not vacancies.is_open(vacancy, match):
            continue  # it followed from a forfeit that has just been undone
        obstacle = vacancies.obstacle_to(vacancy, match)
        if obstacle or is_kept:
            done.standing.append((match, obstacle))
        else:
            vacancies.give_back(vacancy, match)
            done.reopened.append(fresh_match(match.pk))
    entry.vacancies.all().delete()


def _is_kept(vacancy: Vacancy, match: Match, forfeits: Forfeits | None) -> bool:
    """Nobody has been away from a round that play has yet to reach."""
    if forfeits is None:
        return vacancies.has_play_moved_on(vacancy, match)
    if forfeits is Forfeits.UNDO:
        return False
    reached = round_in_play(vacancy.entry.tournament)
    is_ahead = bool(match.round and reached and match.round.number > reached.number)
    return bool(match.section) or not is_ahead


def _restore_voided(entry: Entry, stage: Stage, done: Return) -> None:
    left = stage.tournament.entries.exclude(status=Entry.Status.ACTIVE)
    voided = _published_matches(entry).filter(status=Match.Status.VOID)
    keeping = {each.pk for each in left if _keeps_results(each, stage)}
    for match in voided.exclude(sides__seats__entry__in=left.exclude(pk__in=keeping)):
        if match.round and match.round.stage_id == stage.pk:
            set_status(match, status_by_sheet(match))
            is_unplayed = match.status in Match.TO_BE_PLAYED
            if is_unplayed and not keeping.isdisjoint(chain(*match.entry_ids)):
                forfeit_for_leavers(fresh_match(match.pk))
            done.unvoided.append(match)
        else:
            done.standing.append((match, Obstacle.STAGE_OVER))


def _keeps_results(leaver: Entry, stage: Stage) -> bool:
    return isinstance(stage.engine, RoundRobin) and not voids_on_withdrawal(stage, leaver)
