"""The pages' own views, run inside the admin.

A set-up, a season's rules and a tournament's next step depend on the game, the format and the
services' checks. The pages know all that, so the admin gives them its frame and its addresses,
and has no forms of its own for them.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import Resolver404, URLPattern, re_path, resolve, reverse
from django.utils.translation import gettext as _

from league.admin.base import ClubAdmin, ModelT
from league.errors import Conflict, InvalidInput
from league.models import Club, Role
from league.queries.access import clubs_of
from league.web.shared.problems import in_words
from league.web.shared.rendering import OUTER_FRAME, page_of
from league.web.shared.requests import whole_number

# An attribute with a path on this site. Users' text can't match, since its quotes are escaped.
LINK = re.compile(r'(\s(?:href|action|formaction)=")(/(?!/|static/|admin/)[^"]*)')
PARENTS_A_PAGE = 50

# For each model, the pages that run under its address in the admin, where they keep the end of
# their own: /tournaments/7/entries/ is /admin/league/tournament/7/entries/.
PAGES = {
    "tournament": """
        tournament-settings tournament-from-entries rules
        entries entries-add-bot entries-add-teams entries-seeding seed-by-rating
        round round-draw round-publish round-take-back round-swap round-by-hand
        stage-end stage-reopen stage-cut standings bracket cross-table teams working
        online-enter online-settings online-pause online-resume online-play-by
        event-settings prizes prize-settings categories
        sections sections-move sections-rejoin
        signups signups-add signups-pair signups-erase signups-one signups-decide
    """,
    "season": """
        season-table-new season-table-settings season-table-remove season-classes season-roster
        season-remove
    """,
    "league": "league-move league-settings league-next league-cup",
}
# The pages whose place is taken by one of the admin's own views.
STAND_INS = {
    "tournament": "tournament_change",
    "tournament-delete": "tournament_delete",
    "desk": "tournament_results",
    "entry": "entry_change",
    "match": "match_change",
    "season": "season_change",
    "season-settings": "season_change",
    "league": "league_change",
    "league-draft": "league_change",
    "league-delete": "league_delete",
}
# Saving an event's details leads to its public page, which only a link should open.
AFTER_SAVING = STAND_INS | {"event": "tournament_change"}
_MODEL_OF = {name: model for model, names in PAGES.items() for name in names.split()}


def kept_in_admin(url: str, stand_ins: Mapping[str, str] = STAND_INS) -> str:
    """The admin's address for a page, where it has one."""
    parts = urlsplit(url)
    try:
        page = resolve(parts.path)
    except Resolver404:
        return url
    name, pk = page.view_name, page.kwargs.get("pk")
    if pk and name in stand_ins:
        own = reverse(f"admin:league_{stand_ins[name]}", args=[pk])
    elif pk and name in _MODEL_OF:
        rest = parts.path.split("/", 3)[3]
        own = reverse(f"admin:league_{_MODEL_OF[name]}_page", args=[pk, rest])
    elif name == "seasons":
        own = reverse("admin:league_season_changelist")
    else:
        return url
    return parts._replace(path=own).geturl()


class PagesAdmin(ClubAdmin[ModelT]):
    """Its forms to add and to change are `new_page` and `own_page`.

    In 0.1.0 they were model forms. A post with any of `released_fields` is still read by those,
    but they are never shown.
    """

    released_fields: Collection[str] = ()
    opens_in_popup = False

    def new_page(self, parent: Any) -> str:
        raise NotImplementedError

    def own_page(self, obj: ModelT) -> str:
        raise NotImplementedError

    def parents(self, request: HttpRequest) -> QuerySet[Any]:
        """What a new one can belong to."""
        return clubs_of(request.user, Role.ORGANISER)

    def tabs(self, obj: ModelT) -> Mapping[str, str]:
        """Each label's address."""
        return {}

    def heading(self, obj: ModelT) -> str:
        return str(obj)

    def facts(self, obj: ModelT) -> list[object]:
        """For the line under the heading."""
        return []

    def beside_own_page(self, obj: ModelT) -> dict[str, Any]:
        return {}

    def is_released_post(self, request: HttpRequest) -> bool:
        return any(name in request.POST for name in self.released_fields)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_urls(self) -> list[URLPattern]:
        *usual, any_other = super().get_urls()
        if (model := self.opts.model_name) in PAGES:
            view = self.admin_site.admin_view(self.page_view)
            pattern = r"^(?P<pk>[0-9]+)/(?P<rest>.+/)$"  # without the slash, Django adds it
            usual.append(re_path(pattern, view, name=f"league_{model}_page"))
        return [*usual, any_other]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if self.is_released_post(request) and type(self).create is not ClubAdmin.create:
            return self._without_form(request, super().add_view(request))
        parents, title = self.parents(request), _("Add %s") % self.opts.verbose_name
        if parents.model is Club and "club" in request.GET:
            parents = parents.filter(pk=whole_number(request.GET["club"]))
        if parents.model is not Club or parents.count() > 1:
            return self._ask_for_parent(request, parents, title)
        club = get_object_or_404(parents)
        return self._run(request, self.new_page(club), heading=str(club), crumb=title)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        obj = self.get_object(request, object_id)
        if obj is None or self.is_released_post(request):
            return self._without_form(request, super().change_view(request, object_id))
        return self._run_for(request, obj, self.own_page(obj), **self.beside_own_page(obj))

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django takes any post for a yes, but the pages' form has a box to tick."""
        if request.POST and not ("post" in request.POST or "sure" in request.POST):
            return redirect(request.path)
        return super().delete_view(request, *args, **kwargs)

    def page_view(self, request: HttpRequest, pk: str, rest: str) -> HttpResponse:
        obj: Any = get_object_or_404(self.get_queryset(request), pk=whole_number(pk))
        url = obj.get_absolute_url() + rest
        if resolve(url).view_name not in _MODEL_OF:  # which raises Http404 too
            raise Http404
        return self._run_for(request, obj, url)

    def _run_for(self, request: HttpRequest, obj: Any, url: str, **more: Any) -> HttpResponse:
        tabs = [(label, kept_in_admin(to)) for label, to in self.tabs(obj).items()]
        is_own = url == self.own_page(obj)
        return self._run(
            request,
            url,
            if_refused="" if is_own else kept_in_admin(self.own_page(obj)),
            heading=self.heading(obj),
            crumb=str(obj),
            original=obj,
            on_site=self.get_view_on_site_url(obj),
            facts=self.facts(obj),
            admin_tabs=tabs,
            # Under its parent's name, the link would seem to delete the parent.
            can_delete=self.heading(obj) == str(obj) and self.has_delete_permission(request, obj),
            **more,
        )

    def _run(
        self, request: HttpRequest, url: str, if_refused: str = "", **frame: Any
    ) -> HttpResponse:
        page = resolve(url)
        request.META[OUTER_FRAME] = self.frame(request) | frame
        try:
            response: HttpResponse = page.func(request, **page.kwargs)
        except (Conflict, InvalidInput) as refusal:
            messages.error(request, in_words(refusal))
            return redirect(if_refused or f"admin:league_{self.opts.model_name}_changelist")
        if "Location" in response.headers:
            response.headers["Location"] = kept_in_admin(response["Location"], AFTER_SAVING)
        elif response.get("Content-Type", "").startswith("text/html"):
            # Afterwards, since parts of a page are cached, and shared with visitors.
            response.content = LINK.sub(lambda x: x[1] + kept_in_admin(x[2]), response.text)
        return response

    def _ask_for_parent(
        self, request: HttpRequest, parents: QuerySet[Any], title: str
    ) -> HttpResponse:
        page = page_of(request, list(parents), PARENTS_A_PAGE, str)
        context = {
            "heading": title,
            "crumb": title,
            "parent_opts": parents.model._meta,
            "page": page,
            "choices": [(each, self._add_to(each)) for each in page],
        }
        return render(request, "admin/choose_parent.html", self.frame(request) | context)

    def _add_to(self, parent: Model) -> str:
        """A club's pages have no address in the admin."""
        is_club = isinstance(parent, Club)
        return f"?club={parent.pk}" if is_club else kept_in_admin(self.new_page(parent))

    def _without_form(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A refused model form gives only its reasons. To a script, a redirect means saved."""
        shown = getattr(response, "context_data", {})
        if "adminform" not in shown:
            return response
        formsets = [each.formset for each in shown["inline_admin_formsets"]]
        for formset in formsets:
            for error in formset.non_form_errors():
                messages.error(request, error)
        for form in (shown["adminform"].form, *(row for each in formsets for row in each)):
            for name, errors in form.errors.items():
                label = f"{form[name].label}: " if name in form.fields else ""
                messages.error(request, label + " ".join(errors))
        return render(request, "admin/page.html", self.frame(request))
