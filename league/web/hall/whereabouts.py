"""“Where do I sit?”: a player finds their name once, and their phone remembers it."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from datetime import timedelta
from functools import lru_cache, partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache

from league.engine.names import filed_as
from league.live.watchers import shared
from league.models import Entry, Match, Player, Tournament
from league.queries.access import account_of
from league.queries.hall.whereabouts import entered_players, whereabouts_of
from league.web.hall.clocks import table_clock_panel
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, tournament_for, whole_number

REMEMBERED_FOR = timedelta(days=365)
PARTS_KEPT = 8192  # three for each phone, which would push all else out of the fragment cache


@never_cache
@shows_a_form
def whereabouts_page(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    if request.method == "POST":
        return _remember(request, tournament)
    player = None if "change" in request.GET else _known_player(request, tournament)
    if player is None:
        players = [(x.pk, *filed_as(x.name, x.sort_name)) for x in entered_players(tournament)]
        return tournament_page(request, "league/hall/who.html", tournament, players=players)
    if response := shared(request, tournament, render=_regions, reader=player.pk):
        return response
    region = _regions(tournament, [player.pk])[player.pk]
    template = "league/hall/whereabouts.html"
    return tournament_page(request, template, tournament, player=player, region=region)


def _regions(tournament: Tournament, players: Collection[int]) -> dict[int, str]:
    """What each player's page shows. A result changes many ranks, but few seats."""
    everyone = whereabouts_of(tournament, players)
    seated = {
        you.player: you.now.match
        for you in everyone.values()
        if you.now and you.now.match and you.entry_status == Entry.Status.ACTIVE
    }
    clocks = _clocks(seated.values())
    is_over = tournament.status == Tournament.Status.FINISHED
    part = partial(_part, get_language())
    stream = f"/api/v1/tournaments/{tournament.pk}/events/"
    return {
        player: format_html(
            '<div id="whereabouts" class="stack" data-live="{}">{}{}{}{}</div>',
            stream,
            part(
                "own_seat",
                status=you.entry_status,
                now=you.now,
                is_out=you.is_out,
                is_over=is_over,
                has_won=is_over and you.rank and you.rank.leads,
            ),
            clocks.get(seated.get(player), ""),
            part("own_rank", tournament=tournament.pk, you=you.rank, is_over=is_over),
            part("own_rounds", later=you.later, earlier=you.earlier),
        )
        for player, you in everyone.items()
    }


@lru_cache(maxsize=PARTS_KEPT)
def _part(language: str, name: str, **context: Hashable) -> str:
    return render_to_string(f"league/hall/{name}.html", context)


def _clocks(match_ids: Collection[int]) -> dict[int | None, str]:
    """By match. A round's tables share one, except in a bracket."""
    matches = Match.objects.filter(pk__in=match_ids, status__in=Match.AT_A_TABLE)
    tables = defaultdict(list)
    for pk, round_, section in matches.values_list("pk", "round", "section"):
        tables[round_, pk if section else None].append(pk)
    clocks: dict[int | None, str] = {}
    with_rounds = Match.objects.select_related("round__stage")
    first_tables = with_rounds.in_bulk([sharing[0] for sharing in tables.values()])
    for sharing in tables.values():
        context = {"round_clock": table_clock_panel(first_tables[sharing[0]])}
        clocks |= dict.fromkeys(sharing, render_to_string("league/hall/clock.html", context))
    return clocks


def _cookie(tournament: Tournament) -> str:
    """One for each club, so that next week's tournament knows the player too."""
    return f"player-at-{tournament.club_id}"


def _remember(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    chosen = whole_number(request.POST.get("player"))
    player = get_object_or_404(entered_players(tournament), pk=chosen)
    response = redirect("where", tournament.pk)
    response.set_signed_cookie(
        _cookie(tournament),
        str(player.pk),
        max_age=REMEMBERED_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _known_player(request: HttpRequest, tournament: Tournament) -> Player | None:
    players = entered_players(tournament)
    remembered = request.get_signed_cookie(_cookie(tournament), None)
    if remembered and (player := players.filter(pk=remembered).first()):
        return player
    account = account_of(request.user)
    return players.filter(user=account).first() if account else None
