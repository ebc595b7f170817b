from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, own
from league.admin.site import site
from league.models import ClubRuleBook, Role, Tournament
from league.queries.access import Actor, clubs_of
from league.services.rulebooks.saving import remove_rule_book, save_rule_book, update_rule_book


class RuleBookForm(forms.ModelForm[ClubRuleBook]):
    source = forms.ModelChoiceField(Tournament.objects.none(), label=_("Take the set-up of"))


@admin.register(ClubRuleBook, site=site)
class ClubRuleBookAdmin(ClubAdmin[ClubRuleBook]):
    form = RuleBookForm
    list_display = ("name", "club")
    list_filter = (own("club"),)
    list_select_related = ("club",)
    search_fields = ("name",)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("name", "source", *self.get_readonly_fields(request, obj))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("club", "setup") if obj else ()

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        clubs = [obj.club_id] if obj else clubs_of(request.user, Role.ORGANISER)
        form.base_fields["source"] = forms.ModelChoiceField(
            Tournament.objects.filter(club__in=clubs),
            label=form.base_fields["source"].label,
            required=obj is None,
        )
        return form

    def create(self, values: Changes, inlines: Any, by: Actor) -> ClubRuleBook:
        return save_rule_book(by=by, **values)

    def update(self, stored: ClubRuleBook, changes: Changes, inlines: Any, by: Actor) -> None:
        update_rule_book(stored, by=by, **changes)

    def remove(self, stored: ClubRuleBook, by: Actor) -> None:
        remove_rule_book(stored, by=by)
