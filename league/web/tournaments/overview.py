"""The tournament's own page and each round's: the tables, under the one next step."""

from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.live.watchers import shared
from league.models import Entry, Match, Mode, OnlineRound, Round, Stage, Tournament
from league.queries.access import rounds_visible_to
from league.queries.advancing import ties_at_cut
from league.queries.bracket_picture import bracket_picture
from league.queries.draw_input import previous_stage
from league.queries.event_page import has_closed_by_itself
from league.queries.fixtures.dates import is_played_at_venues
from league.queries.match_cards import MatchCard, match_cards
from league.queries.matches import in_playing_order
from league.queries.progress import (
    NextAction,
    NextStep,
    draft_of,
    matches_still_out,
    next_step,
    warnings_of,
)
from league.queries.round_games import game_of_round
from league.services.draws import check_draw
from league.services.rounds import check_take_back
from league.web.event_page.panels import before_the_draw
from league.web.hall.clocks import clock_panel
from league.web.online.panels import on_tournament
from league.web.shared.offers import allows, why_not
from league.web.shared.rendering import page_of, tournament_page, viewer_in
from league.web.shared.requests import tournament_for
from league.web.tournaments.tables_and_standings import RoundTables, bye_cards, podium_of

TABLES_A_PAGE = 100
LARGEST_BRACKET_SHOWN = 64  # entries; a larger one has only its own page


@require_safe
def overview(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    tournament = tournament_for(request, pk)
    # Online, a member also sees their own matches.
    is_personal = tournament.mode == Mode.ONLINE and request.user.is_authenticated
    is_shared = not is_personal and not has_closed_by_itself(tournament)
    if is_shared and (response := shared(request, tournament)):
        return response
    viewer = viewer_in(request, tournament.club_id)
    visible = rounds_visible_to(request.user).filter(tournament=tournament)
    rounds = list(visible)
    step = next_step(tournament)
    if number is None:
        shown = step.round if step.round in rounds else _last_with_a_match(tournament, rounds)
    else:
        shown = get_object_or_404(visible, number=number)
    draft = next((each for each in rounds if each.is_draft), None)

    context = _progress(tournament, step, rounds) | {
        "viewer": viewer,
        "round": shown,
        "draft": draft,
        "round_clock": clock_panel(shown, controls=viewer.scorer),
        "online": on_tournament(tournament, request.user, viewer),
    }
    if tournament.is_event and tournament.status == Tournament.Status.OPEN:
        context |= before_the_draw(tournament, viewer)
    if viewer.organiser:
        context |= _choices(tournament, step, shown)
    if shown:
        context |= _tables(request, shown, step, is_front_page=number is None)
    template = "league/tournaments/overview.html"
    return tournament_page(request, template, tournament, tab="tournament", **context)


def _last_with_a_match(tournament: Tournament, rounds: list[Round]) -> Round | None:
    """A double knockout's last round is often a decider that was not needed."""
    counted = tournament.matches.filter(round__in=rounds).exclude(status=Match.Status.VOID)
    last = counted.aggregate(last=Max("round__number"))["last"]
    return next((each for each in rounds if each.number == last), rounds[-1] if rounds else None)


def _progress(tournament: Tournament, step: NextStep, rounds: list[Round]) -> dict[str, Any]:
    published = [each for each in rounds if not each.is_draft]
    context: dict[str, Any] = {
        "step": step,
        "rounds": rounds,
        "stages": list(tournament.stages.all()),
        "next_number": len(published) + 1,
        "entry_count": tournament.entries.filter(status=Entry.Status.ACTIVE).count(),
    }
    if step.action is NextAction.SCORE and step.round:
        matches = _in_play(step.round).exclude(status=Match.Status.VOID)
        context["results"] = matches.aggregate(
            all=Count("id"),
            done=Count("id", filter=Q(status=Match.Status.FINISHED)),
            reported=Count("id", filter=Q(status=Match.Status.REPORTED)),
        )
        context["at_venues"] = is_played_at_venues(tournament)
    if step.action is NextAction.CELEBRATE:
        context |= podium_of(tournament)
    return context


def _in_play(round_: Round) -> QuerySet[Match]:
    """A bracket's rounds overlap, so there the whole stage counts."""
    stage = round_.stage
    matches = Match.objects.filter(round__stage=stage) if stage.is_bracket else round_.matches
    return matches.meetings()


def _choices(tournament: Tournament, step: NextStep, shown: Round | None) -> dict[str, Any]:
    """What to offer an organiser, by the services' own checks."""
    context: dict[str, Any] = {}
    if step.action is NextAction.SCORE and not draft_of(tournament):
        context["can_draw_ahead"] = allows(check_draw, tournament, ahead=True)
    if step.stage and step.action is NextAction.DRAW:
        context |= _cut_before(step.stage)
        context["why_no_draw"] = why_not(check_draw, tournament)
    if shown and shown.is_draft:
        context["warnings"] = warnings_of(shown)
        context["why_no_draw"] = shown.is_outdated and why_not(check_draw, tournament, ahead=True)
    elif shown:
        context["can_take_back"] = allows(check_take_back, shown)
    return context


def _cut_before(stage: Stage) -> dict[str, Any]:
    previous = previous_stage(stage)
    if previous is None or stage.status != Stage.Status.WAITING:
        return {}
    return {"ended_stage": previous, "ties": ties_at_cut(previous)}


def _tables(
    request: HttpRequest, round_: Round, step: NextStep, *, is_front_page: bool
) -> dict[str, Any]:
    stage = round_.stage
    shows_now = is_front_page and stage.is_bracket and step.action is NextAction.SCORE
    if shows_now:
        matches = matches_still_out(round_.tournament).filter(status__in=Match.AT_A_TABLE)
    elif stage.is_bracket and round_.is_draft:
        # Those with a bye first sit in a later round, and can be swapped too.
        seated = Match.objects.filter(round__stage=stage, sides__seats__isnull=False)
        matches = Match.objects.filter(pk__in=seated).order_by("pk")  # as they are numbered
    else:
        matches = in_playing_order(round_.matches.meetings())
    ids = list(matches.values_list("pk", flat=True))
    searched = match_cards(stage, matches) if request.GET.get("q") else []
    names = {card.id: _names_at(card) for card in searched}
    page = page_of(request, ids, TABLES_A_PAGE, lambda pk: names.get(pk, ""))
    cards = match_cards(stage, matches.filter(pk__in=list(page)))
    context = {
        "seating": RoundTables(
            cards, bye_cards(round_), "" if shows_now else game_of_round(round_)
        ),
        "table_count": len(ids),
        "page": page,
        "shows_now": shows_now,
    }
    if stage.config.play_by_days:
        due = OnlineRound.objects.filter(round=round_, round__matches__status__in=Match.STILL_OUT)
        context["play_by"] = due.values_list("play_by", flat=True).first()
    if stage.is_bracket and stage.entrants.count() <= LARGEST_BRACKET_SHOWN:
        context["bracket"] = bracket_picture(stage, draft=round_.is_draft)
    return context


def _names_at(match: MatchCard) -> str:
    return " / ".join(side.name for side in match.sides if side.names)
