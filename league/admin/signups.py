import json

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import own
from league.admin.pages import PagesAdmin
from league.admin.site import site
from league.models import Role, Signup, Tournament
from league.queries.access import Actor, clubs_of
from league.services.signups import cancelling, organising, waiting_list


@admin.register(Signup, site=site)
class SignupAdmin(PagesAdmin[Signup]):
    club_path = "tournament__club"
    list_display = ("__str__", "tournament", "state", "category", "email", "created_at")
    list_filter = (own("tournament"), "status", "needs_partner")
    list_select_related = ("tournament", "entry")
    search_fields = ("names", "links__player__name", "email")
    actions = ("approve", "admit", "decline")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Signup], search_term: str
    ) -> tuple[QuerySet[Signup], bool]:
        """SQLite holds the names as JSON text, with a code for each accented letter."""
        found, has_repeats = super().get_search_results(request, queryset, search_term)
        if search_term.isascii():
            return found, has_repeats
        coded = Q(names__icontains=json.dumps(search_term.strip())[1:-1])
        return queryset.filter(coded | Q(pk__in=found.values("pk"))), False

    def parents(self, request: HttpRequest) -> QuerySet[Tournament]:
        to_come = Q(status=Tournament.Status.OPEN, division=None)
        own_clubs = clubs_of(request.user, Role.ORGANISER)
        return Tournament.objects.filter(to_come, club__in=own_clubs).select_related("club")

    def new_page(self, parent: Tournament) -> str:
        return reverse("signups-add", args=[parent.pk])

    def own_page(self, obj: Signup) -> str:
        return reverse("signups-one", args=[obj.tournament_id, obj.pk])

    def heading(self, obj: Signup) -> str:
        return str(obj.tournament)

    def remove(self, stored: Signup, by: Actor) -> None:
        organising.erase_signup(stored, by=by)

    @admin.display(description=_("status"), ordering="status")
    def state(self, signup: Signup) -> str:
        return str(signup.current_status.label)

    @admin.action(description=_("Approve"))
    def approve(self, request: HttpRequest, chosen: QuerySet[Signup]) -> None:
        self.for_each(request, chosen.order_by("pk"), organising.approve)  # first come, first in

    @admin.action(description=_("Give a place"))
    def admit(self, request: HttpRequest, chosen: QuerySet[Signup]) -> None:
        self.for_each(request, chosen.order_by("pk"), waiting_list.admit)

    @admin.action(description=_("Decline"))
    def decline(self, request: HttpRequest, chosen: QuerySet[Signup]) -> HttpResponse | None:
        def effects(signup: Signup) -> list[str]:
            cancelling.check_declining(signup)
            return [gettext("The sign-up of %(name)s is cancelled.") % {"name": signup}]

        # The last first, or those who wait would be given a place on their way out.
        last_first = chosen.order_by("-pk")
        return self.for_each_once_agreed(
            request, last_first, cancelling.decline, effects_of=effects, button=gettext("Decline")
        )
