from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import ClubAdmin, GameFilter, OrderedAsFetched, named_game, own
from league.admin.long_lists import list_of
from league.admin.matches import MatchInline
from league.admin.pages import kept_in_admin
from league.admin.people import seed
from league.admin.released_forms import ReleasedTournamentForm
from league.admin.site import site
from league.errors import Conflict
from league.models import Club, Entry, Match, Mode, Round, Tournament
from league.queries.access import Actor
from league.queries.dates_of_play import latest_tournaments
from league.queries.door import field_change
from league.queries.games import game_line
from league.queries.progress import draft_of, matches_still_out, warnings_of
from league.services.door import draw_those_present
from league.services.draws import draw_round
from league.services.rounds import publish_round, take_back_round
from league.services.seeding import seed_at_random
from league.services.stages import close_stage
from league.services.tournaments import delete_tournament
from league.web.door.first_draw import EVERYONE, ask_about_the_door
from league.web.shared.navigation import event_tabs
from league.web.shared.rendering import OUTER_FRAME
from league.web.tournaments.round_words import closing_effects, take_back_effects
from league.web.tournaments.tables_and_standings import standings_table

STANDINGS_SHOWN = 100


def _publish_draft(tournament: Tournament, *, by: Actor) -> None:
    draft = draft_of(tournament)
    if draft is None:
        raise Conflict("no_draft", gettext("There is no draft to publish."))
    publish_round(draft, by=by)


@admin.register(Tournament, site=site)
class TournamentAdmin(ReleasedTournamentForm):
    list_display = ("name", "status", named_game, "entry_count", "played_on", "mode", "club")
    list_filter = (own("club"), "status", ("game", GameFilter), "mode", "visibility")
    list_select_related = ("club",)
    search_fields = ("name",)
    date_hierarchy = "created_at"
    actions = ("draw", "publish", "draw_and_publish", "shuffle_seeds", seed, "end_stage")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        dated = latest_tournaments(super().get_queryset(request))
        # With a join, the date would be worked out again for each entry.
        entries = Entry.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
        counted = Subquery(entries.annotate(n=Count("pk")).values("n"))
        return dated.annotate(entry_count=Coalesce(counted, 0))

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[OrderedAsFetched]:
        return OrderedAsFetched

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.results_view)
        results = path("<int:pk>/results/", view, name="league_tournament_results")
        return [results, *super().get_urls()]

    def results_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """In place of the desk: the first open scoresheet, which leads on to the next."""
        tournament = get_object_or_404(self.get_queryset(request), pk=pk)
        match = matches_still_out(tournament).filter(status__in=Match.AT_A_TABLE).first()
        if match and tournament.mode == Mode.TABLE:
            return redirect("admin:league_match_change", match.pk)
        return redirect(list_of(Match, tournament=pk))

    def new_page(self, parent: Club) -> str:
        return reverse("tournament-new", args=[parent.slug])

    def own_page(self, obj: Tournament) -> str:
        return obj.get_absolute_url()

    def beside_own_page(self, obj: Tournament) -> dict[str, Any]:
        table = None if obj.status == Tournament.Status.OPEN else standings_table(obj)
        return {
            "below": "admin/standings.html",
            "leaders": table and table.only(table.lines[:STANDINGS_SHOWN]),
            "has_more_lines": table and len(table.lines) > STANDINGS_SHOWN,
        }

    def facts(self, obj: Tournament) -> list[object]:
        return [obj.club, game_line(obj)]

    def tabs(self, obj: Tournament) -> dict[str, str]:
        pages = {
            gettext("Overview"): "tournament",
            gettext("Entries"): "entries",
            gettext("Standings"): "standings",
            gettext("Settings"): "tournament-settings",
        }
        tabs = {label: reverse(name, args=[obj.pk]) for label, name in pages.items()}
        tabs |= {tab.label: tab.url for tab in event_tabs(obj) if kept_in_admin(tab.url) != tab.url}
        return tabs | {gettext("Matches"): list_of(Match, tournament=obj.pk)}

    def remove(self, stored: Tournament, by: Actor) -> None:
        delete_tournament(stored, by=by)

    @admin.display(description=_("date"), ordering="played_on")
    def played_on(self, tournament: Any) -> Any:
        return tournament.played_on

    @admin.display(description=_("entries"), ordering="entry_count")
    def entry_count(self, tournament: Any) -> int:
        return int(tournament.entry_count)

    @admin.action(description=_("Draw the next round, as a draft"))
    def draw(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> HttpResponse | None:
        return self._draw(request, chosen, publish=False)

    @admin.action(description=_("Publish the draft"))
    def publish(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        self.for_each(request, chosen, _publish_draft)

    @admin.action(description=_("Draw and publish the next round"))
    def draw_and_publish(
        self, request: HttpRequest, chosen: QuerySet[Tournament]
    ) -> HttpResponse | None:
        return self._draw(request, chosen, publish=True)

    @admin.action(description=_("Seed at random"))
    def shuffle_seeds(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        self.for_each(request, chosen, seed_at_random)

    @admin.action(description=_("End the running stage"))
    def end_stage(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> HttpResponse | None:
        return self.for_each_once_agreed(
            request, chosen, close_stage, effects_of=closing_effects, button=gettext("End it")
        )

    def _draw(
        self, request: HttpRequest, chosen: QuerySet[Tournament], *, publish: bool
    ) -> HttpResponse | None:
        """Where the door was used, it first offers to leave out the absent."""
        asked = [] if EVERYONE in request.POST else chosen
        changes = {each: change for each in asked if (change := field_change(each))}
        request.META[OUTER_FRAME] = self.frame(request)
        if changes and (asking := ask_about_the_door(request, changes, next(iter(changes)).club)):
            return asking

        def draw(tournament: Tournament, *, by: Actor) -> None:
            service = draw_those_present if tournament in changes else draw_round
            service(tournament, publish=publish, by=by)

        self.for_each(request, chosen, draw)
        return None


@admin.register(Round, site=site)
class RoundAdmin(ClubAdmin[Round]):
    club_path = "tournament__club"
    list_display = ("__str__", "tournament", "stage", "published_at")
    list_filter = (own("tournament"), ("published_at", admin.EmptyFieldListFilter))
    list_select_related = ("tournament", "stage")
    search_fields = ("tournament__name",)
    fields = ("tournament", "stage", "number", "published_at", "warnings")
    inlines = (MatchInline,)
    actions = ("publish", "take_back")

    @admin.display(description=_("compromises"))
    def warnings(self, round_: Round) -> str:
        return "\n".join(warning.message for warning in warnings_of(round_)) or "–"

    @admin.action(description=_("Publish"))
    def publish(self, request: HttpRequest, chosen: QuerySet[Round]) -> None:
        self.for_each(request, chosen, publish_round)

    @admin.action(description=_("Take back, if nothing was played"))
    def take_back(self, request: HttpRequest, chosen: QuerySet[Round]) -> HttpResponse | None:
        def effects(round_: Round) -> list[str]:
            foreseen = take_back_effects(round_)
            take_back_round(round_, by=request.user)
            return foreseen

        last_first = chosen.order_by("-number")
        return self.for_each_once_agreed(
            request, last_first, take_back_round, effects_of=effects, button=gettext("Take it back")
        )
