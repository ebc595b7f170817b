"""An admin that shows organisers their own clubs, and hands every change to a service."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import ORDER_VAR, ChangeList
from django.db.models import ForeignKey, Model, QuerySet
from django.forms import BaseFormSet, ModelForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, gettext_lazy, ngettext

from league.admin.long_lists import PageOfRows, SearchForOne, are_too_many
from league.errors import InvalidInput, Refused
from league.models import Club, ClubSession, Role, Season, Tournament
from league.queries.access import Actor, clubs_of
from league.queries.games import game_name
from league.queries.seasons.visibility import visibility_warnings
from league.services.changes import rehearsal
from league.web.shared.offers import ask_first
from league.web.shared.problems import add_problems, in_words
from league.web.shared.rendering import OUTER_FRAME

Done = TypeVar("Done")
ModelT = TypeVar("ModelT", bound=Model)
Changes = dict[str, Any]


class OrderedAsFetched(ChangeList):
    """Until a column is chosen. The model's own order, by id, would otherwise come first."""

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        if ORDER_VAR in self.params:
            return super().get_ordering(request, queryset)
        return list(queryset.query.order_by)


class ClubAdmin(admin.ModelAdmin[ModelT]):
    """Read-only until a subclass gives `create`, `update` or `remove`."""

    club_path = "club"  # from the model to its club
    list_per_page = 50
    fixed_once_added: tuple[str, ...] = ()  # fields that are read-only from then on
    opens_in_popup = True  # from the small buttons beside a choice on another form

    def create(self, values: Changes, inlines: Sequence[BaseFormSet[Any]], by: Actor) -> ModelT:
        raise NotImplementedError

    def update(
        self, stored: ModelT, changes: Changes, inlines: Sequence[BaseFormSet[Any]], by: Actor
    ) -> None:
        raise NotImplementedError

    def remove(self, stored: ModelT, by: Actor) -> None:
        raise NotImplementedError

    def for_each(
        self,
        request: HttpRequest,
        chosen: QuerySet[ModelT],
        service: Callable[..., Done],
        report: Callable[[Done], str] | None = None,
    ) -> None:
        """For an action: calls `service(each, by=...)`, and says how it went."""
        done = 0
        for each in chosen:
            try:
                result = service(each, by=request.user)
            except (InvalidInput, Refused) as refusal:
                self.message_user(request, f"{each}: {in_words(refusal)}", messages.ERROR)
                continue
            if report:
                self.message_user(request, report(result), messages.SUCCESS)
            else:
                done += 1
        if done:
            message = ngettext("Done for %(n)s item.", "Done for %(n)s items.", done)
            self.message_user(request, message % {"n": done}, messages.SUCCESS)

    def for_each_once_agreed(
        self,
        request: HttpRequest,
        chosen: QuerySet[ModelT],
        service: Callable[..., Done],
        report: Callable[[Done], str] | None = None,
        *,
        effects_of: Callable[[ModelT], Sequence[str]],
        button: str,
    ) -> HttpResponse | None:
        """For an action that forfeits or voids. `effects_of` may do it, as it is rolled back."""
        effects: list[str] = []
        with rehearsal():
            for each in chosen.all():
                with suppress(InvalidInput, Refused):  # the action itself will say why
                    effects += effects_of(each)
        request.META[OUTER_FRAME] = self.frame(request)
        if effects and (
            asking := ask_first(
                request,
                Club.objects.filter(pk__in=chosen.values(self.club_path)).earliest("pk"),
                question=gettext("Are you sure?"),
                effects=effects,
                button=button,
                back=request.get_full_path(),
            )
        ):
            return asking
        self.for_each(request, chosen, service, report)
        return None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not all(map(str.isdecimal, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise Http404
        return super().changelist_view(request, extra_context)

    # What is shown

    def frame(self, request: HttpRequest) -> dict[str, Any]:
        """What one of the pages needs to be shown in the admin."""
        own = {"outer_frame": "admin/page.html", "opts": self.opts, "is_nav_sidebar_enabled": False}
        return self.admin_site.each_context(request) | own

    def get_queryset(self, request: HttpRequest) -> QuerySet[ModelT]:
        own = clubs_of(request.user, Role.ORGANISER)
        return super().get_queryset(request).filter(**{f"{self.club_path}__in": own})

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return (*self.readonly_fields, *(self.fixed_once_added if obj else ()))

    def formfield_for_foreignkey(
        self, db_field: ForeignKey[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> Any:
        model = db_field.related_model
        kwargs["queryset"] = (
            self.admin_site.get_model_admin(model).get_queryset(request)
            if self.admin_site.is_registered(model)
            else model._default_manager.none()
        )
        if are_too_many(kwargs["queryset"]):
            kwargs["widget"] = SearchForOne(db_field, self.admin_site)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if self.admin_site.is_registered(db_field.related_model):
            other: Any = self.admin_site.get_model_admin(db_field.related_model)
            if not other.opens_in_popup:
                field.widget.can_add_related = field.widget.can_change_related = False
        return field

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True  # the site lets in only organisers

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return type(self).create is not ClubAdmin.create

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return type(self).update is not ClubAdmin.update

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is not None and type(self).remove is not ClubAdmin.remove

    # Saving

    def save_model(self, request: HttpRequest, obj: ModelT, form: Any, change: bool) -> None:
        """Nothing yet: a service takes the form and its inlines together."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        if change:
            stored = self.get_queryset(request).get(pk=form.instance.pk)
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            self.update(stored, changes, formsets, request.user)
        else:
            form.instance.pk = self.create(form.cleaned_data, formsets, request.user).pk
        if isinstance(form.instance, Tournament | ClubSession | Season):
            for warning in visibility_warnings(form.instance):
                self.message_user(request, warning, messages.WARNING)
        form.instance.refresh_from_db()

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except (InvalidInput, Refused) as refusal:
            # All was rolled back. Go round again, to show the form with what was typed.
            request.META["clubnight.refusal"] = refusal
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> type[ModelForm[ModelT]]:
        form = super().get_form(request, *args, **kwargs)
        refusal = request.META.get("clubnight.refusal")
        if refusal is None:
            return form

        def clean(refused: ModelForm[ModelT]) -> None:
            if isinstance(refusal, InvalidInput):
                add_problems(refused, refusal)
            else:
                refused.add_error(None, str(refusal))

        return type("RefusedForm", (form,), {"clean": clean})

    # Deleting

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The service knows what may go, and what goes with it."""
        return [str(each) for each in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: ModelT) -> None:
        self.remove(obj, request.user)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except (InvalidInput, Refused) as refusal:
            self.message_user(request, in_words(refusal), messages.ERROR)
            return redirect("../change/")

    # The services keep the audit log. The admin's own would hold on to people's names.

    def construct_change_message(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []

    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        return None

    log_change = log_deletions = log_addition


class ShownInline(admin.TabularInline[Any, Any]):
    """Rows to read, a page at a time, each with a link to its own page where it has one."""

    extra = 0
    show_change_link = True
    formset = PageOfRows
    template = "admin/paged_inline.html"

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)  # a new class each time
        formset.request = request
        return formset

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


def own(field: str) -> tuple[str, type[admin.FieldListFilter]]:
    """A filter that offers only what occurs in the rows that this organiser may see."""
    return field, admin.RelatedOnlyFieldListFilter


@admin.display(description=gettext_lazy("game"), ordering="game")
def named_game(row: Any) -> str:
    return game_name(row.game)


class NamingFilter(admin.AllValuesFieldListFilter):
    """Offers names, where Django would show keys."""

    def name_of(self, key: str) -> str:
        raise NotImplementedError

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        for choice in super().choices(changelist):
            key, space, count = str(choice["display"]).partition(" ")
            yield choice | {"display": self.name_of(key) + space + count}


class GameFilter(NamingFilter):
    def name_of(self, key: str) -> str:
        return game_name(key)
