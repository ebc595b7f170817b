from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, OrderedAsFetched, ShownInline, own
from league.admin.entries import EntryInline
from league.admin.matches import MatchInline
from league.admin.people import seed
from league.admin.site import site
from league.engine.formats import FORMATS
from league.errors import Conflict
from league.models import ClubGame, Entry, Role, Round, Stage, Tournament
from league.queries.access import Actor, clubs_of
from league.queries.dates_of_play import latest_tournaments
from league.queries.games import game_name, installed_games
from league.queries.progress import draft_of, warnings_of
from league.services.draws import draw_round
from league.services.rounds import publish_round, take_back_round
from league.services.seeding import seed_at_random
from league.services.stages import StagePlan, close_stage
from league.services.tournaments import create_tournament, delete_tournament, update_tournament
from league.web.tournaments.round_words import closing_effects, take_back_effects


class StageAdminForm(forms.ModelForm[Stage]):
    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [("", "–"), *((key, gettext(each.name)) for key, each in FORMATS.items())],
    )

    class Meta:
        model = Stage
        fields = ("format", "settings")
        widgets = {"settings": forms.Textarea({"rows": 4, "cols": 70})}


class StageInline(admin.TabularInline[Stage, Tournament]):
    model = Stage
    form = StageAdminForm
    readonly_fields = ("status",)
    min_num = 1
    extra = 0

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class RoundInline(ShownInline):
    model = Round
    fields = ("number", "published_at")


class TournamentForm(forms.ModelForm[Tournament]):
    game = forms.ChoiceField(label=_("Game"))

    class Meta:
        widgets = dict.fromkeys(["options", "online"], forms.Textarea({"rows": 3, "cols": 70}))

    def clean_options(self) -> object:
        return self.cleaned_data["options"] or {}

    def clean_online(self) -> object:
        return self.cleaned_data["online"] or {}


def _plans(stages: Any) -> list[StagePlan]:
    rows = [form.cleaned_data for form in stages.forms if form not in stages.deleted_forms]
    return [StagePlan(row["format"], row["settings"] or {}) for row in rows if row]


def _publish_draft(tournament: Tournament, *, by: Actor) -> None:
    draft = draft_of(tournament)
    if draft is None:
        raise Conflict("no_draft", gettext("There is no draft to publish."))
    publish_round(draft, by=by)


@admin.register(Tournament, site=site)
class TournamentAdmin(ClubAdmin[Tournament]):
    form = TournamentForm
    list_display = ("name", "club", "game", "mode", "status", "entry_count", "played_on")
    list_filter = (own("club"), "status", "game", "mode", "visibility")
    list_select_related = ("club",)
    search_fields = ("name",)
    date_hierarchy = "created_at"
    fields = ("club", "name", "game", "options", "mode", "online", "visibility", "status")
    inlines = (StageInline, RoundInline, EntryInline)
    actions = ("draw", "publish", "draw_and_publish", "shuffle_seeds", seed, "end_stage")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        dated = latest_tournaments(super().get_queryset(request))
        # With a join, the date would be worked out again for each entry.
        entries = Entry.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
        counted = Subquery(entries.annotate(n=Count("pk")).values("n"))
        return dated.annotate(entry_count=Coalesce(counted, 0))

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        clubs = [obj.club_id] if obj else clubs_of(request.user, Role.ORGANISER)
        choices = [(game.key, game_name(game.key)) for game in installed_games()]
        choices += ClubGame.objects.filter(club__in=clubs).values_list("key", "name")
        form.base_fields["game"] = forms.ChoiceField(label=_("Game"), choices=choices)
        return form

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[OrderedAsFetched]:
        return OrderedAsFetched

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("club", "status") if obj else ("status",)

    def create(self, values: Changes, inlines: Sequence[Any], by: Actor) -> Tournament:
        return create_tournament(values.pop("club"), stages=_plans(inlines[0]), by=by, **values)

    def update(
        self, stored: Tournament, changes: Changes, inlines: Sequence[Any], by: Actor
    ) -> None:
        stages = _plans(inlines[0]) if inlines[0].has_changed() else None
        update_tournament(stored, stages=stages, by=by, **changes)

    def remove(self, stored: Tournament, by: Actor) -> None:
        delete_tournament(stored, by=by)

    @admin.display(description=_("date"), ordering="played_on")
    def played_on(self, tournament: Any) -> Any:
        return tournament.played_on

    @admin.display(description=_("entries"), ordering="entry_count")
    def entry_count(self, tournament: Any) -> int:
        return int(tournament.entry_count)

    @admin.action(description=_("Draw the next round, as a draft"))
    def draw(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        self.for_each(request, chosen, draw_round)

    @admin.action(description=_("Publish the draft"))
    def publish(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        self.for_each(request, chosen, _publish_draft)

    @admin.action(description=_("Draw and publish the next round"))
    def draw_and_publish(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        self.for_each(request, chosen, partial(draw_round, publish=True))

    @admin.action(description=_("Seed at random"))
    def shuffle_seeds(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        self.for_each(request, chosen, seed_at_random)

    @admin.action(description=_("End the running stage"))
    def end_stage(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> HttpResponse | None:
        return self.for_each_once_agreed(
            request, chosen, close_stage, effects_of=closing_effects, button=gettext("End it")
        )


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
